"""What the solver finds."""

from typing import NamedTuple

from scorekeeper.rummy.cards import Card
from scorekeeper.rummy.rules.settings.parts import Kind


class Meld(NamedTuple):
    """A meld in table order. A natural stands for itself, and a wild for a card with no suit where any will do."""

    kind: Kind
    cards: tuple[Card, ...]
    stands_for: tuple[Card, ...]
    missing: tuple[int, ...] = ()  # the places in `cards` of those that the hand does not hold yet


class Contract(NamedTuple):
    """The melds that make the contract, or that would with the fewest more cards.

    There are none if no cards could ever make the contract, or if what an `all_cards` contract lacks can't be counted.
    In such a round, each card of `left` must be swapped for one of those missing.
    """

    ok: bool
    melds: tuple[Meld, ...]
    missing: tuple[Card, ...]
    left: tuple[Card, ...]


class LayOff(NamedTuple):
    onto: int  # which of the melds on the table, from 0
    cards: tuple[Card, ...]


class Deadwood(NamedTuple):
    points: int
    melds: tuple[Meld, ...]
    left: tuple[Card, ...]
    lay_offs: tuple[LayOff, ...] = ()
    discard: Card | None = None
