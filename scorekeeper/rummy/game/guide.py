"""What the table needs to know before a round is dealt."""

from typing import NamedTuple

from scorekeeper.rummy.cards import Card
from scorekeeper.rummy.rules.settings import Round, Rules
from scorekeeper.rummy.words import capital, contract_words, counted, example_melds, listed, wild_words

from . import Row, Sheet


class Guide(NamedTuple):
    title: str
    examples: list[tuple[Card, ...]]
    wild: str
    special: list[str]


def round_guide(rules: Rules, round: Round) -> Guide:
    """`title` is empty where a round has nothing of its own."""
    title = capital(contract_words(rules, round))
    examples = [] if round.says else example_melds(rules, round)
    if not title and round.wild_rank:
        title = f"{capital(wild_words(rules, round)[0])} are wild"
    special = []
    if round.all_cards:
        special.append("It takes every card: no discard, and no laying off.")
    if rules.last_turn:
        special.append("When someone goes out, everyone else gets one more turn.")
    return Guide(title, examples, capital(", ".join(wild_words(rules, round))), special)


def pack_advice(sheet: Sheet, row: Row) -> str:
    """What to fetch before the first round, or to add or take out when the table has changed."""
    before = sheet.row(row.number - 1)
    if before is None:
        jokers = f"with {counted(row.jokers, 'joker')}" if row.jokers else "with no jokers"
        return f"Fetch {counted(row.decks, 'deck')}, {jokers}."
    changes = {"deck": row.decks - before.decks, "joker": row.jokers - before.jokers}
    add = listed(counted(change, thing) for thing, change in changes.items() if change > 0)
    take = listed(counted(-change, thing) for thing, change in changes.items() if change < 0)
    advice = listed(filter(None, [add and f"add {add}", take and f"take out {take}"]))
    return f"For {len(row.seats)} players, {advice}." if advice else ""
