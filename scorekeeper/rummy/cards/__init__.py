"""Cards, and the selectors with which settings pick them out."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

JOKER_RANK, ACE, KING = 0, 1, 13
RANK_NAMES = ("joker", "A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
RANKS = {name: rank for rank, name in enumerate(RANK_NAMES) if rank}
SUITS = ("c", "d", "h", "s")
SUIT_SYMBOLS = {"c": "♣", "d": "♦", "h": "♥", "s": "♠"}
SUIT_NAMES = {"c": "clubs", "d": "diamonds", "h": "hearts", "s": "spades"}
COLOURS = {"c": "black", "d": "red", "h": "red", "s": "black"}
MOST_CARDS = 60


class Card(NamedTuple):
    """A rank from 1 (ace) to 13, or 0 for a joker. The suit is "" for a joker, or where nobody said."""

    rank: int
    suit: str = ""

    def __str__(self) -> str:
        return RANK_NAMES[self.rank] + self.suit

    @property
    def pretty(self) -> str:
        """As a player reads it: 10♥."""
        return RANK_NAMES[self.rank] + SUIT_SYMBOLS.get(self.suit, "")

    @property
    def is_joker(self) -> bool:
        return self.rank == JOKER_RANK

    @property
    def could_be(self) -> tuple["Card", ...]:
        """The real cards that this may be: all four suits where none was given."""
        if self.suit or self.is_joker:
            return (self,)
        return tuple(Card(self.rank, suit) for suit in SUITS)

    @property
    def selectors(self) -> tuple[str, ...]:
        """The selectors that pick this card, most specific first: Qs, black Q, Q."""
        name = RANK_NAMES[self.rank]
        return (name + self.suit, f"{COLOURS[self.suit]} {name}", name) if self.suit else (name,)


class MeldedCard(NamedTuple):
    """A card on the table. `ace` says which end of a run an ace lies at, if that is known."""

    card: Card
    ace: Literal["low", "high"] | None = None

    def __str__(self) -> str:
        return "low ace" if self.ace == "low" else str(self.card)


JOKER = Card(JOKER_RANK)
DECK = tuple(Card(rank, suit) for suit in SUITS for rank in RANKS.values())
SELECTORS = frozenset(selector for card in (*DECK, JOKER) for selector in card.selectors)


def write_cards(cards: Iterable[Card]) -> str:
    """The plain form: Ah 10s joker."""
    return " ".join(map(str, cards))
