"""A whole book: its chapters, its table card, and which of their statements are house rules or our own defaults."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import zip_longest
from typing import NamedTuple

from scorekeeper.rummy.rules.differences import changes
from scorekeeper.rummy.rules.presets import Preset, preset
from scorekeeper.rummy.rules.settings import Rules
from scorekeeper.rummy.rules.settings.parts import LOW_ACE, PROSE, ROUND_WILD
from scorekeeper.rummy.rules.values import card_values

from .blocks import Chapter, Statement
from .table_card import Panel, table_card
from .writing import CHAPTERS, anchor, chapters

MOST_ROWS_QUOTED = 6


class HouseRule(NamedTuple):
    """One way in which a family differs: what their book says, and what the built-in game's says instead."""

    anchor: str
    here: str  # empty where a rule was only dropped
    usually: str = ""


@dataclass(frozen=True)
class Book:
    rules: Rules
    base: Preset
    chapters: tuple[Chapter, ...]
    card: tuple[Panel, ...]
    changes: tuple[HouseRule, ...]
    house_rules: frozenset[Statement]
    our_defaults: frozenset[Statement]  # where published rules are silent, and the family has not chosen either


@lru_cache(maxsize=128)
def write_book(rules: Rules) -> Book:
    base, names = preset(rules.preset), changes(rules)
    changed = {*names, *_changed_rows(rules, base.rules)}
    added, dropped = _only_in(rules, base.rules, changed), _only_in(base.rules, rules, changed)
    house_rules = [_house_rule(name, called, added, dropped) for name, called in names.items()]
    ours = {name for name in base.ours if _setting_of(name) not in names}
    statements = (said for chapter in chapters(rules) for said in chapter.statements)
    return Book(
        rules,
        base,
        chapters(rules),
        table_card(rules),
        changes=tuple(sorted(house_rules, key=lambda rule: list(CHAPTERS).index(rule.anchor))),
        house_rules=frozenset(added),
        our_defaults=frozenset(said for said in statements if not ours.isdisjoint(_marked_by(said))),
    )


def _setting_of(tag: str) -> str:
    return tag.partition(".")[0]


def _marked_by(said: Statement) -> list[str]:
    """List the names in a preset's `ours` that give a statement its †. A table is marked in its rows."""
    if said.cells:
        return [*said.about, *map(_setting_of, said.about)]
    return [tag for tag in said.about if tag != "rounds"]


def _changed_rows(rules: Rules, base: Rules) -> Iterator[str]:
    """Name the rounds and the card values that differ, as their rows are tagged: "rounds.3", "values.Qs"."""
    for number, (ours, usual) in enumerate(zip_longest(rules.rounds, base.rounds), 1):
        if ours != usual:
            yield f"rounds.{number}"
    here, there = card_values(rules, None), card_values(base, None)
    yield from (f"values.{card}" for card in rules.cards.faces if here.get(card) != there.get(card))
    yield from (f"values.{key}" for key in (LOW_ACE, ROUND_WILD) if rules.values.get(key) != base.values.get(key))


def _only_in(rules: Rules, other: Rules, changed: set[str]) -> list[Statement]:
    """List what one book says of the changed settings, and the other book does not."""
    known = {said.html for chapter in chapters(other) for said in chapter.statements}
    statements = (said for chapter in chapters(rules) for said in chapter.statements)
    return [said for said in statements if said.html not in known and not changed.isdisjoint(said.about)]


def _house_rule(name: str, called: str, added: list[Statement], dropped: list[Statement]) -> HouseRule:
    here, usually = (
        [said for said in statements if any(name in (tag, _setting_of(tag)) for tag in said.about)]
        for statements in (added, dropped)
    )
    if name == "rounds" and len(here + usually) > MOST_ROWS_QUOTED:
        return HouseRule(anchor(name), "We play our own list of rounds.")
    if name in PROSE and here:
        return HouseRule(anchor(name), f"We have written down some {name} of our own.")
    if not (here or usually):
        return HouseRule(anchor(name), f"We have also changed this: {called}.")
    return HouseRule(anchor(name), " ".join(said.text for said in here), " ".join(said.text for said in usually))
