"""The solver returns its answers in these types."""

from typing import NamedTuple

from msgspec import Struct

from scorekeeper.rummy.cards import Card
from scorekeeper.rummy.rules.settings.parts import Kind


class Meld(NamedTuple):
    """A meld, in table order. In `stands_for`, a natural is itself, and a wild's card has no suit if any would do.

    In a colour meld, or a set of wilds, every card is given as itself.
    """

    kind: Kind
    cards: tuple[Card, ...]
    stands_for: tuple[Card, ...]
    missing: tuple[int, ...] = ()  # the places in `cards` of those that the hand does not hold yet


class Contract(Struct, frozen=True):
    """The melds that make the contract, or that would make it once the `missing` cards are added.

    `melds` is empty if no cards could ever make the contract, or if what an `all_cards` contract lacks can't be
    counted. In an `all_cards` round, each card of `left` must be swapped for a missing one.
    """

    ok: bool
    melds: tuple[Meld, ...]
    missing: tuple[Card, ...]
    left: tuple[Card, ...]


class LayOff(NamedTuple):
    onto: int  # the index of the meld on the table
    cards: tuple[Card, ...]


class Deadwood(Struct, frozen=True):
    points: int
    melds: tuple[Meld, ...]
    left: tuple[Card, ...]
    lay_offs: tuple[LayOff, ...] = ()
    discard: Card | None = None
