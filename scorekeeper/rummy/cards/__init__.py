"""Cards, the packs that they come from, and the selectors with which settings pick them out."""

from collections.abc import Iterable, Mapping
from typing import ClassVar, Literal, NamedTuple

JOKER_RANK, ACE, KING, SKIP_RANK = 0, 1, 13, 14
MOST_CARDS = 60


class _Face(NamedTuple):
    rank: int
    suit: str = ""


class Card(_Face):
    """A rank from 1 (ace) to 13, a joker or a skip. The suit is "" for those two, or where nobody said.

    Card(…) is of the standard pack, and `pack.card(…)` of any. The pack gives a card its name, and no part of its
    identity: every pack's joker equals JOKER.
    """

    __slots__ = ()
    pack: ClassVar["Pack"]

    def __str__(self) -> str:
        return self.pack.rank_names[self.rank] + self.suit

    @property
    def pretty(self) -> str:
        """The card as a player reads it: 10♥, red 7, Wild."""
        pack = self.pack
        name = pack.joker_noun if self.is_joker else pack.rank_names[self.rank]
        if not self.suit:
            return name
        return f"{pack.suit_names[self.suit]} {name}" if pack.numbered else name + pack.symbols[self.suit]

    @property
    def is_joker(self) -> bool:
        return self.rank == JOKER_RANK

    @property
    def is_skip(self) -> bool:
        return self.rank == SKIP_RANK

    @property
    def lacks_suit(self) -> bool:
        """Whether it has a suit that nobody said."""
        return not self.suit and JOKER_RANK < self.rank < SKIP_RANK

    @property
    def could_be(self) -> tuple["Card", ...]:
        """The real cards that this may be: every suit where none was given."""
        return tuple(type(self)(self.rank, suit) for suit in self.pack.suits) if self.lacks_suit else (self,)

    @property
    def selectors(self) -> tuple[str, ...]:
        """The selectors that pick this card, most specific first: Qs, black Q, Q."""
        name = self.pack.rank_names[self.rank]
        if not self.suit:
            return (name,)
        if self.pack.numbered or self.suit == "t":
            return (name + self.suit, name)
        return (name + self.suit, f"{self.pack.colours[self.suit]} {name}", name)


class Suit(NamedTuple):
    name: str
    symbol: str  # so that colour is never the only sign
    colour: str


class Pack:
    """What a game is played with. In a `numbered` pack ranks are plain numbers, and suits are colours."""

    def __init__(
        self,
        key: str,
        ranks: range,
        suits: Mapping[str, Suit],
        *,
        numbered: bool = False,
        skips: int = 0,
        card_noun: str = "card",
        joker_noun: str = "joker",
    ) -> None:
        self.key, self.numbered, self.skips = key, numbered, skips
        self.card_noun, self.joker_noun = card_noun, joker_noun
        self.suit_noun, self.rank_noun = ("colour", "number") if numbered else ("suit", "rank")
        self.deck_noun = "set" if card_noun == "tile" else "deck"

        numbers = [str(rank) for rank in range(ACE, KING + 1)]
        self.rank_names = ("joker", *(numbers if numbered else ("A", *numbers[1:10], "J", "Q", "K")), "skip")
        self.ranks = {self.rank_names[rank]: rank for rank in ranks}
        self.lowest, self.highest = ranks[0], ranks[-1]
        self.has_aces = not numbered and ACE in ranks

        self.suits = tuple(suits)
        self.suit_names = {letter: suit.name for letter, suit in suits.items()}
        self.symbols = {letter: suit.symbol for letter, suit in suits.items()}
        self.colours = {letter: suit.colour for letter, suit in suits.items()}

        self.card: type[Card] = Card if key == "standard" else type("Card", (Card,), {"__slots__": ()})
        self.card.pack = self
        self.joker = self.card(JOKER_RANK)
        self.suited = tuple(self.card(rank, suit) for suit in suits for rank in ranks)
        self.one_of_each = frozenset(self.suited)
        self.deck = (*self.suited, *[self.card(SKIP_RANK)] * skips)  # one deck, with no jokers
        self.faces = (*dict.fromkeys(self.deck), self.joker)  # each different card
        self.selectors = frozenset(selector for card in self.faces for selector in card.selectors)

    def __repr__(self) -> str:
        return f"PACKS[{self.key!r}]"

    def picked(self, selectors: Iterable[str]) -> frozenset[Card]:
        """Give the real cards that any of these selectors picks."""
        wanted = set(selectors)
        return frozenset(card for card in self.faces if not wanted.isdisjoint(card.selectors))


class MeldedCard(NamedTuple):
    """A card on the table. `ace` says which end of a run an ace lies at, if that is known."""

    card: Card
    ace: Literal["low", "high"] | None = None

    def __str__(self) -> str:
        return "low ace" if self.ace == "low" else str(self.card)


_FOUR_SUITS = {
    "c": Suit("clubs", "♣", "black"),
    "d": Suit("diamonds", "♦", "red"),
    "h": Suit("hearts", "♥", "red"),
    "s": Suit("spades", "♠", "black"),
}


def _colours(**names: str) -> dict[str, Suit]:
    return {letter: Suit(name, shape, name) for (letter, name), shape in zip(names.items(), "●■▲◆", strict=True)}


STANDARD = Pack("standard", range(ACE, KING + 1), _FOUR_SUITS)
PACKS = {
    pack.key: pack
    for pack in (
        STANDARD,
        Pack("stars", range(3, KING + 1), _FOUR_SUITS | {"t": Suit("stars", "★", "yellow")}),
        Pack(
            "numbers",
            range(1, 13),
            _colours(r="red", b="blue", g="green", y="yellow"),
            numbered=True,
            skips=2,
            joker_noun="Wild",
        ),
        Pack(
            "tiles", range(1, 14), _colours(r="red", b="blue", k="black", o="orange"), numbered=True, card_noun="tile"
        ),
    )
}

# The standard pack's. Whatever has rules to hand asks `rules.cards`.
JOKER, DECK, SUITS = STANDARD.joker, STANDARD.deck, STANDARD.suits
RANK_NAMES, RANKS = STANDARD.rank_names[:SKIP_RANK], STANDARD.ranks


def write_cards(cards: Iterable[Card]) -> str:
    """Write cards in their plain form: "Ah 10s joker"."""
    return " ".join([card.pack.rank_names[card.rank] + card.suit for card in cards])
