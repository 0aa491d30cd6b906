"""Reading cards as people type or dictate them. docs/ask.md lists the forms."""

from collections.abc import Mapping

from scorekeeper.rummy.cards import DECK, JOKER, MOST_CARDS, RANKS, Card
from scorekeeper.rummy.errors import NotationError

from .phrases import read_phrases

MOST_LETTERS = 2000

_PLAIN = {str(card): card for card in (*DECK, JOKER, *map(Card, RANKS.values()))}


def read_cards(text: str, values: Mapping[Card, int] | None = None) -> tuple[Card, ...]:
    """read_cards("Kh 5 joker") gives K♥, a five of no stated suit, and a joker. So does "king of hearts, 5, jk".

    Give `values` where the cards are only to be counted: "red ace" then gets a suit, if it needs one to have a value.
    """
    cards, low_aces = read_with_low_aces(text, values)
    if low_aces:
        raise NotationError("“low” is only for an ace melded on the table. Write just “ace” here.")
    return cards


def read_melded(text: str) -> tuple[tuple[Card, ...], int]:
    """A hand's `melded` text, in which a low ace needs no suit: the other cards, and how many low aces."""
    cards, low_aces = read_with_low_aces(text)
    return cards, len(low_aces)


def read_with_low_aces(
    text: str, values: Mapping[Card, int] | None = None
) -> tuple[tuple[Card, ...], tuple[Card, ...]]:
    """Cards on the table, where an ace may be written "low ace": the other cards, and the low aces."""
    if len(text) > MOST_LETTERS:
        raise NotationError(f"That is too long: {MOST_CARDS} cards at most, in {MOST_LETTERS:,} letters.")
    low_aces: list[Card] = []
    try:
        cards = [_PLAIN[word] for word in text.split()]
    except KeyError:
        cards, low_aces = read_phrases(text, values or {})
    if (count := len(cards) + len(low_aces)) > MOST_CARDS:
        raise NotationError(f"That is {count} cards, and {MOST_CARDS} is the most.")
    return tuple(cards), tuple(low_aces)
