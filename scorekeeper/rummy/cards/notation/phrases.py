"""Reading words into cards, a phrase at a time: [the] [count] [low] [colour] rank [of suit [and suit ...]].

Two phrases with "to" between them are the ends of a run.
"""

from collections.abc import Mapping
from typing import Literal

from scorekeeper.rummy.cards import ACE, JOKER_RANK, KING, PACKS, Card, MeldedCard
from scorekeeper.rummy.errors import NotationError

from .tokens import END, Kind, Token, not_a_card

SUIT_NAMES = PACKS["stars"].suit_names  # which has them all


def read_phrases(tokens: list[Token], values: Mapping[Card, int]) -> list[MeldedCard]:
    reader = _Reader(tokens, values)
    while reader.place < len(reader.tokens):
        if not reader.take("break"):
            reader.read_phrase_or_range()
    return [MeldedCard(card, reader.heights.get(place)) for place, card in enumerate(reader.cards)]


class _Reader:
    def __init__(self, tokens: list[Token], values: Mapping[Card, int]) -> None:
        self.tokens, self.values = tokens, values
        self.place = 0
        self.cards: list[Card] = []
        self.heights: dict[int, Literal["low", "high"]] = {}  # of aces, by their place in `cards`

    def peek(self, ahead: int = 0) -> Token:
        return self.tokens[self.place + ahead] if self.place + ahead < len(self.tokens) else END

    def take(self, *kinds: Kind) -> Token | None:
        token = self.peek()
        if token.kind not in kinds:
            return None
        self.place += 1
        return token

    def read_phrase_or_range(self) -> None:
        start = len(self.cards)
        self.read_phrase()
        if not (link := self.take("to")):
            return
        if self.peek().kind != "break":
            self.read_phrase()
        ends = self.cards[start:]
        suits = {card.suit for card in ends} - {""}
        if len(ends) != 2 or len({card.rank for card in ends} - {JOKER_RANK}) != 2 or len(suits) > 1:
            raise NotationError(f"“{link.text}” goes between the two ends of a run in one suit, as in “5h to 8h”.")
        heights = [self.heights.pop(place, None) for place in (start, start + 1)]
        self.cards[start:] = _run_between(ends[0].rank, ends[1].rank, "".join(suits), heights[0] or heights[1])
        for place, height in zip((start, len(self.cards) - 1), heights, strict=True):
            if height:
                self.heights[place] = height

    def read_phrase(self) -> None:
        first = self.peek()
        self.take("the")
        count = self._count()
        height, colour = self.take("low", "high"), self.take("colour")
        named = self.take("rank", "plural")
        if named is None:
            raise _stray(first if self.peek().kind == "break" else self.peek())
        suits, spelt = ([named.suit], False) if named.suit else self._suits(named)
        if (
            named.rank == ACE
            and not height
            and not (self.peek(1).kind in ("rank", "plural") and self.peek(1).rank == ACE)
        ):
            height = self.take("low", "high")
        if height and named.rank != ACE:
            raise NotationError(f"Only an ace can be “{height.text}”.")
        if colour and (odd := [suit for suit in suits if suit not in colour.suit]):
            raise NotationError(f"{SUIT_NAMES[odd[0]].capitalize()} are not “{colour.text}”.")

        cards = _copies(named, count, suits)
        if colour and not suits:
            cards = self._of_colour(cards, colour.suit)
        if height:
            for place in range(len(self.cards), len(self.cards) + len(cards)):
                self.heights[place] = "low" if height.kind == "low" else "high"
        self.cards += cards
        if spelt and len(cards) == 1:
            _share_suit_along_run(self.cards)

    def _of_colour(self, cards: list[Card], suits: str) -> list[Card]:
        """Give a card of this colour. If the colour settles its value, either suit of that colour can stand for it."""
        either = [Card(cards[0].rank, suit) for suit in suits]
        one, other = map(self.values.get, either)
        if cards[0] in self.values or one is None or one != other:
            return cards
        either.sort(key=self.cards.count)  # by turns, so that no suit seems to have too many copies
        return [either[number % 2] for number in range(len(cards))]

    def _count(self) -> int | None:
        token = self.peek()
        ahead = 1 + (token.kind == "count" and self.peek(1).kind == "of")
        skipped = ahead
        while self.peek(ahead).kind in ("low", "high", "colour"):
            ahead += 1
        counted, after = self.peek(ahead), self.peek(ahead + 1)
        if token.number == 1:  # "one king" is a count, but "1 2 3" may begin with an ace
            in_a_row = counted.number and after.kind == "rank" and self.peek(ahead + 2).kind != "plural"
            in_words = token.spoken or counted.spoken or counted.rank == JOKER_RANK
            if counted.kind != "rank" or in_a_row or not in_words or skipped > 1:
                return None
        elif not token.number or counted.kind != "plural":
            return None
        self.place += skipped
        return token.number

    def _suits(self, named: Token) -> tuple[list[str], bool]:
        """Read the suits that follow, as in "of hearts, clubs and spades", and say whether they came after "of"."""
        of = self.take("of")
        first = self.take("suit")
        if first is None:
            if of:
                raise NotationError(f"“{named.text} {of.text}” needs a suit after it.")
            return [], False
        if named.rank == JOKER_RANK:
            raise NotationError(f"A joker has no suit, so “{first.text}” needs a card before it.")
        suits = [first.suit]
        while of:
            ahead = 0
            while self.peek(ahead).kind == "break" and self.peek(ahead) is not END:
                ahead += 1
            if self.peek(ahead).kind != "suit":
                break
            suits.append(self.peek(ahead).suit)
            self.place += ahead + 1
        return suits, bool(of)


def _run_between(first: int, last: int, suit: str, height: str | None) -> list[Card]:
    """List the cards from one to another. An ace not called low or high is at the end that gives the shorter run."""
    high = height == "high" if height else max(first, last) > 7
    first, last = (KING + 1 if rank == ACE and high else rank for rank in (first, last))
    step = 1 if first < last else -1
    return [Card((place - 1) % KING + 1, suit) for place in range(first, last + step, step)]


def _copies(named: Token, count: int | None, suits: list[str]) -> list[Card]:
    if len(suits) > 1:
        if count not in (None, len(suits)):
            raise NotationError(f"That is {count} “{named.text}”, but {len(suits)} suits.")
        return [Card(named.rank, suit) for suit in suits]
    if count is None and named.kind == "plural":
        raise NotationError(f"How many “{named.text}”? Put a number first, as in “two {named.text.lower()}”.")
    return [Card(named.rank, *suits)] * (count or 1)


def _share_suit_along_run(cards: list[Card]) -> None:
    """Give a suit to each card in a row before it, so that "five, six and seven of hearts" are all hearts."""
    last = cards[-1]
    for step in (1, -1):
        run = []
        for back, card in enumerate(reversed(cards[:-1]), 1):
            if card == Card((last.rank - step * back - 1) % KING + 1):
                run.append(-1 - back)
            elif not card.is_joker:
                break
        if run and run[-1] <= -3:
            for place in run:
                cards[place] = Card(cards[place].rank, last.suit)


def _stray(token: Token) -> NotationError:
    if token.kind == "suit":
        return NotationError(f"“{token.text}” needs a card before it, as in “five of {SUIT_NAMES[token.suit]}”.")
    return not_a_card(token.text)
