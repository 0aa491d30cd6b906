"""Reading cards as people type or dictate them. docs/ask.md lists the forms."""

import re
from collections.abc import Mapping
from contextlib import suppress

from scorekeeper.rummy.cards import DECK, JOKER, MOST_CARDS, RANKS, Card, MeldedCard
from scorekeeper.rummy.errors import NotationError

from .ambiguity import settle, settle_figures
from .phrases import read_phrases
from .tokens import tokens

MOST_LETTERS = 2000

_PLAIN = {str(card): MeldedCard(card) for card in (*DECK, JOKER, *map(Card, RANKS.values()))}
_DASH = r" ?(?:[-‐‑‒–—―−…]|\.\.\.) ?"
_CARD = r"(?:(?:10|[2-9ajqkt])(?:[cdhs♣♦♥♠][\ufe0e\ufe0f]?)?|joker|jk)"
_CHAIN = re.compile(rf"(?<!\w){_CARD}(?:{_DASH}{_CARD}(?!\w))+", re.IGNORECASE)
_BETWEEN_MELDS = re.compile(r"[/;|\n]|\bnext(?: meld)?\b", re.IGNORECASE)


def read_cards(text: str, values: Mapping[Card, int] | None = None, *, counts: bool = False) -> tuple[Card, ...]:
    """read_cards("Kh 5 joker") gives K♥, a five of no stated suit, and a joker. So does "king of hearts, 5, jk".

    Give `values` where the cards are only to be counted: "red ace" then gets a suit, if it needs one to have a value.
    Give `counts` where a person can be asked: they may mean three tens by "3 10s", or four cards by "5h-8h".
    """
    found = read_melded_cards(text, values, counts=counts)
    if any(each.ace == "low" for each in found):
        raise NotationError("“low” is only for an ace melded on the table. Write just “ace” here.")
    return tuple(each.card for each in found)


def read_melded_cards(
    text: str, values: Mapping[Card, int] | None = None, *, counts: bool = False
) -> tuple[MeldedCard, ...]:
    """As read_cards, for cards on the table, where an ace may be called low or high."""
    if len(text) > MOST_LETTERS:
        raise NotationError(f"That is too long: {MOST_CARDS} cards at most, in {MOST_LETTERS:,} letters.")
    if counts and (doubt := dash_doubt(text)):
        raise NotationError(doubt)
    values = values or {}
    words = settle_figures(tokens(text), values, plain=is_plain(text)) if counts else None
    try:
        cards = [_PLAIN[word] for word in text.split()]
    except KeyError:
        cards = read_phrases(settle(words or tokens(text)), values)
    if len(cards) > MOST_CARDS:
        raise NotationError(f"That is {len(cards)} cards, and {MOST_CARDS} is the most.")
    return tuple(cards)


def dash_doubt(text: str) -> str | None:
    """A question if "5h-8h" may mean four cards. It is read as two, as the cards of "5h-6h-7h" are read as three."""
    for chain in _CHAIN.findall(text):
        with suppress(NotationError):
            one, other, *more = (card for end in re.split(_DASH, chain) for card in read_cards(end))
            if not more and one.suit == other.suit != "" and len(run := read_cards(f"{one} to {other}")) > 2:
                return f"Is “{chain}” two cards, or a run of {len(run)}? Write “{one} {other}” or “{one} to {other}”."
    return None


def is_plain(text: str) -> bool:
    """Whether it is just as the pad and the log write cards, so that a person may not have typed it."""
    return all(word in _PLAIN for word in text.replace("low ace", "A").split())


def part_melds(text: str) -> list[str]:
    """Melds are parted by a slash, a semicolon or the word "next"; or by commas, if each has three cards or more."""
    parts = _BETWEEN_MELDS.split(text)
    if len(parts) == 1 and "," in text:
        with suppress(NotationError):
            if all(len(read_melded_cards(part)) >= 3 for part in text.split(",")):
                return text.split(",")
    return parts
