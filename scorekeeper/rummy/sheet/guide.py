"""What the table needs to know before a round is dealt."""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from scorekeeper.rummy.cards import STANDARD, Card
from scorekeeper.rummy.rules.sentences import reminder, sentence
from scorekeeper.rummy.rules.settings import SETTINGS, Rules
from scorekeeper.rummy.rules.settings.parts import Round
from scorekeeper.rummy.rules.terms import contract_words, example_melds, wild_words
from scorekeeper.rummy.words import capital, counted, listed

from .rows import Row, Sheet
from .scoring import scoring_of


class Guide(NamedTuple):
    title: str
    examples: list[tuple[Card, ...]]
    wild: str
    special: list[str]


@lru_cache(maxsize=1024)
def round_guide(rules: Rules, round: Round) -> Guide:
    """Give a round's title, example melds, wilds and reminders. The title is empty if it has nothing of its own."""
    title = capital(contract_words(rules, round))
    examples = [] if round.says else example_melds(rules, round)
    if not title and isinstance(round.opening, int):
        title = f"Open with {round.opening}"
    if not title and round.wild_rank:
        title = f"{capital(wild_words(rules, round)[0])} are wild"
    special = []
    if round.all_cards:
        special.append("It takes every card: no discard, and no laying off.")
    if rules.second_hand != "none":
        size = rules.second_hand_size
        special.append(
            f"Deal {size} more each, for the foot." if rules.second_hand == "foot" else f"Put by two pots of {size}."
        )
    if not (scoring := scoring_of(rules)).has_cards:
        special.append(f"{scoring.goal(None)}.")
    special += exceptions_in(rules, round, "This round")
    in_force = rules.in_force(round)
    special += filter(None, (reminder(name, in_force) for name, each in SETTINGS.items() if each.bears_on(scoring)))
    return Guide(title, examples, capital(", ".join(wild_words(rules, round))), special)


def exceptions_in(rules: Rules, round: Round, called: str) -> list[str]:
    """Say the rules of melds that a round has of its own: "This round only: A run may hold no wild cards." """
    own = rules.in_force(round)
    return [
        f"{called} only: {sentence(name, own)}" for name in round.excepted if getattr(own, name) != getattr(rules, name)
    ]


def opening_words(row: Row, names: Mapping[int, str]) -> str:
    """Say what the first melds must be worth: "To open: Ann & Cy 90, Bob & Dee 50." """
    if len(set(row.opening.values())) > 1:
        return f"To open: {', '.join(f'{names[seat]} {least}' for seat, least in row.opening.items())}."
    return next((f"First melds must be worth {least}." for least in row.opening.values() if least), "")


def who_is_in(row: Row, names: Mapping[int, str]) -> str:
    """Say why not everyone is dealt in, or why the game goes on."""
    if row.play_off:
        return f"A play-off for {listed(names[seat] for seat in row.playing)}: whoever goes out wins."
    if out := [names[seat] for seat, cell in row.cells.items() if cell.benched]:
        may = [names[seat] for seat in row.may_return if seat in row.cells and row.cells[seat].benched]
        who = ", and" if may == out else f". {listed(may)}"
        back = f"{who} may come back on {row.comeback}" if may else ""
        return f"{listed(out)} {'are' if out[1:] else 'is'} out{back}."
    return ""


def pack_advice(rules: Rules, sheet: Sheet, row: Row) -> str:
    """Say which cards to get out before the first round, or to add or take out when the table has changed."""
    before, pack = sheet.row(row.number - 1), rules.cards
    if not scoring_of(rules).has_cards:
        return ""
    if before is None and pack is not STANDARD:
        jokers = f", with {counted(row.jokers, pack.joker_noun)}" if row.jokers else ""
        return f"Mix all {len(pack.deck) * row.decks + row.jokers} {pack.card_noun}s{jokers}."
    if before is None:
        jokers = f"with {counted(row.jokers, 'joker')}" if row.jokers else "with no jokers"
        return f"Get out {counted(row.decks, 'deck')}, {jokers}."
    changes = {pack.deck_noun: row.decks - before.decks, pack.joker_noun: row.jokers - before.jokers}
    add = listed(counted(change, thing) for thing, change in changes.items() if change > 0)
    take = listed(counted(-change, thing) for thing, change in changes.items() if change < 0)
    advice = listed(filter(None, [add and f"add {add}", take and f"take out {take}"]))
    return f"For {len(row.table)} players, {advice}." if advice else ""
