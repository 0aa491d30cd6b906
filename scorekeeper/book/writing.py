"""Putting the chapters together, and finding the house rules among them."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import zip_longest

from scorekeeper.rummy.rules.differences import changes, differences
from scorekeeper.rummy.rules.presets import Preset, preset
from scorekeeper.rummy.rules.settings import Rules
from scorekeeper.rummy.rules.settings.parts import LOW_ACE, ROUND_WILD
from scorekeeper.rummy.rules.values import card_values
from scorekeeper.rummy.sheet.scoring import scoring_of
from scorekeeper.rummy.words import capital

from . import (
    contracts,
    glossary,
    going_out,
    laying_off,
    melds,
    opening,
    playing,
    scoring,
    setting_up,
    special_cards,
    wilds,
    winning,
)
from .blocks import Blocks, BookRow, Chapter, Paragraph, Statement
from .contents import CHAPTERS, anchor
from .phrasing import in_sides
from .scoring_words import scoring_words
from .table_card import Panel, table_card
from .vocabulary import vocabulary

WRITERS: dict[str, Callable[[Rules], Blocks]] = {
    "idea": setting_up.idea,
    "need": setting_up.need,
    "partners": setting_up.partners,
    "deal": setting_up.deal,
    "turn": playing.turn,
    "pile": playing.pile,
    "sets": melds.sets,
    "runs": melds.runs,
    "colours": melds.colours,
    "wilds": wilds.wilds,
    "special": special_cards.special_cards,
    "long-melds": special_cards.long_melds,
    "rounds": contracts.rounds,
    "opening": opening.opening,
    "going-down": contracts.going_down,
    "buying": playing.buying,
    "laying-off": laying_off.laying_off,
    "second-hand": special_cards.second_hand,
    "going-out": going_out.going_out,
    "scoring": scoring.scoring,
    "bonuses": scoring.bonuses,
    "winning": winning.winning,
    "manners": winning.manners,
    "notes": winning.notes,
    "words": glossary.words,
}
# Where a link goes when its chapter has nothing to say.
STAND_INS = {
    "partners": "need",
    "pile": "turn",
    "runs": "sets",
    "colours": "sets",
    "special": "sets",
    "long-melds": "sets",
    "opening": "turn",
    "second-hand": "deal",
    "wilds": "need",
    "rounds": "winning",
    "going-down": "turn",
    "buying": "turn",
    "bonuses": "scoring",
    "notes": "manners",
}
WITHOUT_CARDS = ("idea", "bonuses", "winning", "manners", "notes")
MOST_ROWS_QUOTED = 3


@dataclass(frozen=True)
class HouseRule:
    """One way in which a family differs: what their book says, and what the built-in game's says instead."""

    anchor: str
    here: str  # empty where a rule was only dropped
    usually: str


@dataclass(frozen=True)
class Book:
    rules: Rules
    base: Preset
    chapters: tuple[Chapter, ...]
    changes: tuple[HouseRule, ...]
    house_rules: frozenset[Statement]
    our_defaults: frozenset[Statement]  # where published rules are silent, and the family has not chosen either
    card: tuple[Panel, ...]


@lru_cache(maxsize=128)
def write_book(rules: Rules) -> Book:
    """The whole book of these rules."""
    base = preset(rules.preset)
    chapters = _chapters(rules)
    changed = list(_changed(rules, base.rules))
    usual = _chapters(base.rules) if changed else chapters
    added, dropped = _only_in(chapters, usual, changed), _only_in(usual, chapters, changed)
    # Where a whole chapter has gone, it is enough to say so once.
    gone = {chapter.anchor for chapter in usual} - {chapter.anchor for chapter in chapters}
    dropped = {said: at for said, at in dropped.items() if at not in gone or anchor(_cause(said, changed) or "") == at}
    chosen = {name.partition(".")[0] for name in changed}
    ours = {name for name in base.ours if name.partition(".")[0] not in chosen}
    card = _card(rules)
    return Book(
        rules,
        base,
        chapters,
        tuple(
            sorted(_changes(added, dropped, changed, changes(rules)), key=lambda rule: [*CHAPTERS].index(rule.anchor))
        ),
        frozenset(added | _only_in(_as_chapters(card), _as_chapters(_card(base.rules)), changed)),
        frozenset(said for chapter in chapters for said in chapter.statements if ours & set(said.settings[:1])),
        card,
    )


@lru_cache(maxsize=128)
def _chapters(rules: Rules) -> tuple[Chapter, ...]:
    own, cards = vocabulary(rules), scoring_of(rules).has_cards
    written = {}
    for key in _in_order(rules):
        blocks = filter(None, WRITERS[key](rules) if cards or key in WITHOUT_CARDS else ())
        written[key] = tuple(blocks if key == "words" else map(own.block, blocks))
    titles = {key: title for key, (title, _) in CHAPTERS.items()} | _own_titles(rules)
    absent = {key: STAND_INS[key] if cards else "idea" for key in written if not written[key]}
    return tuple(
        Chapter(key, own(titles[key]), blocks, tuple(other for other in absent if absent[other] == key))
        for key, blocks in written.items()
        if blocks
    )


def _in_order(rules: Rules) -> list[str]:
    order = list(WRITERS)

    def move(key: str, before: str) -> None:
        order.remove(key)
        order.insert(order.index(before), key)

    if rules.lay_off == "after_knock":  # laying off then comes after the end of play
        move("going-out", before="laying-off")
    if not in_sides(rules):  # a beginner has no need of them
        move("partners", before="manners")
    return order


def chapter_title(setting: str, rules: Rules) -> str:
    return vocabulary(rules)(_own_titles(rules).get(anchor(setting), CHAPTERS[anchor(setting)][0]))


def _own_titles(rules: Rules) -> dict[str, str]:
    titles = {"long-melds": capital(f"{rules.word('long meld')}s"), "second-hand": f"The {rules.second_hand}"}
    if title := scoring_words(rules).ending_title:
        titles["going-out"] = title
    if rules.progress == "each_player":
        titles["rounds"] = "The contracts"
    return titles


def _card(rules: Rules) -> tuple[Panel, ...]:
    own, rounds = vocabulary(rules), _own_titles(rules).get("rounds", "The rounds")
    return tuple(
        Panel(
            own(rounds if title == "The rounds" else title), tuple(map(own.sentence, lines)), table and own.block(table)
        )
        for title, lines, table in table_card(rules)
    )


def _as_chapters(card: Iterable[Panel]) -> list[Chapter]:
    return [Chapter("", panel.title, (Paragraph(panel.lines), *filter(None, [panel.table]))) for panel in card]


def _changed(rules: Rules, base: Rules) -> Iterator[str]:
    """Names such as "ace", "gin.box_bonus", "rounds.3" and "values.Qs". A value is named by its card."""
    for setting, key, *_ in differences(rules, base):
        if setting == "rounds":
            pairs = enumerate(zip_longest(rules.rounds, base.rounds), 1)
            yield from (f"rounds.{number}" for number, (ours, usual) in pairs if ours != usual)
        elif setting != "values" or key in (LOW_ACE, ROUND_WILD):
            yield f"{setting}.{key}" if key else setting
    here, there = card_values(rules, None), card_values(base, None)
    yield from (f"values.{card}" for card in rules.cards.faces if here.get(card) != there.get(card))


def _cause(said: Statement, changed: Iterable[str]) -> str | None:
    """The changed setting that a statement was written from, if any."""
    for tag in said.settings:
        for name in changed:
            if f"{tag}.".startswith(f"{name}.") or name.startswith(f"{tag}."):
                return name.partition(".")[0] if name.startswith(("values.", "rounds.")) else name
    return None


def _only_in(one: Iterable[Chapter], other: Iterable[Chapter], changed: list[str]) -> dict[Statement, str]:
    """What one book says of the changed settings that the other does not, and in which chapter."""
    known = {said.text for chapter in other for said in chapter.statements}
    return {
        said: chapter.anchor
        for chapter in one
        for said in chapter.statements
        if said.text not in known and _cause(said, changed)
    }


def _changes(
    added: dict[Statement, str], dropped: dict[Statement, str], changed: list[str], names: dict[str, str]
) -> Iterator[HouseRule]:
    """One for each of `names`, so that the book counts what the editor counts."""
    causes = {said: _cause(said, changed) for said in added | dropped}
    for cause, name in names.items():
        here = [said for said in added if causes[said] == cause]
        usually = [said for said in dropped if causes[said] == cause]
        at = next((at for said, at in (added | dropped).items() if causes[said] == cause), anchor(cause))
        if cause == "rounds" and sum(isinstance(said, BookRow) for said in here + usually) > 2 * MOST_ROWS_QUOTED:
            yield HouseRule("rounds", "We play our own list of rounds.", "")
        elif cause in ("notes", "manners") and here:
            yield HouseRule(at, f"We have written down some {cause} of our own.", "")
        elif here or usually:
            yield HouseRule(at, " ".join(said.text for said in here), " ".join(said.text for said in usually))
        else:
            yield HouseRule(at, f"We have also changed this: {name}.", "")
