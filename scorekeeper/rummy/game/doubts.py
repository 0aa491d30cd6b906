"""Hands that can be scored, but are probably slips. The table may overrule each doubt."""

from functools import lru_cache
from math import gcd
from typing import NamedTuple

from scorekeeper.rummy.cards.notation import read_cards
from scorekeeper.rummy.rules.decks import copies_warning
from scorekeeper.rummy.rules.settings import Round, Rules
from scorekeeper.rummy.rules.values import card_values
from scorekeeper.rummy.words import counted

from .melded import Melded
from .scoring import scoring_of
from .sheet import Row


class Totals(NamedTuple):
    """The totals that cards can make: multiples of `step`, but for a few small `gaps`, and none over `most`."""

    step: int
    gaps: tuple[int, ...]
    most: int

    def allows(self, total: int) -> bool:
        return total % self.step == 0 and total not in self.gaps and total <= self.most


@lru_cache(maxsize=256)
def possible_totals(rules: Rules, wild_rank: str | None, decks: int, jokers: int) -> Totals:
    values = card_values(rules, wild_rank)
    pack = [
        value for card, value in values.items() for _ in range(jokers if card.is_joker else decks if card.suit else 0)
    ]
    sizes = sorted({abs(value) for value in pack} - {0}) or [1]
    step, most = gcd(*sizes), sum(value for value in pack if value > 0)
    if any(value < 0 for value in pack):
        return Totals(step, (), most)
    made, small = {0}, range(step, min(most, 200) + 1, step)
    for total in small:
        if any(total - size in made for size in sizes):
            made.add(total)
    return Totals(step, tuple(total for total in small if total not in made), most)


def fewest_cards(round: Round, deal: int | None) -> int:
    """Where the contract takes every card, no one else has put any down."""
    return (deal or 0) if round.all_cards else 0


def doubts(rules: Rules, row: Row, seat: int) -> list[str]:
    cell = row.cells[seat]
    if not cell.hand or cell.held is None:
        return []
    round, holds = rules.round(cell.step), "held" in scoring_of(rules).parts(row.out, seat)
    fewest = fewest_cards(round, row.deal) if holds and not cell.made else 0
    held, found = cell.hand.held if holds else None, []
    cards = read_cards(held) if isinstance(held, str) else ()
    if isinstance(held, str) and len(cards) < fewest:
        found.append(f"That is {counted(len(cards), 'card')}, but this round leaves everyone {fewest} or more.")
    if isinstance(held, int):
        if not possible_totals(rules, round.wild_rank, row.decks, row.jokers).allows(held):
            found.append(f"No hand adds up to {held} in this game.")
        elif held < fewest * min(card_values(rules, round.wild_rank).values()):
            found.append(f"{held} is too little for the {fewest} cards that this round leaves.")
    if isinstance(cell.hand.melded, str):
        cards += Melded.read(cell.hand.melded).cards
    if too_many := copies_warning(cards, rules, len(row.seats)):
        found.append(too_many)
    return found
