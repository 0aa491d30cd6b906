"""The editor's fields for cards: what each card is worth, and which cards have rules of their own."""

from typing import Any, ClassVar

import msgspec
from wtforms import HiddenField, RadioField, SelectMultipleField, ValidationError

from scorekeeper.rummy.cards import ACE, Pack
from scorekeeper.rummy.rules.normalising import valued
from scorekeeper.rummy.rules.settings.parts import LOW_ACE, ROUND_WILD
from scorekeeper.rummy.rules.terms import selector_words
from scorekeeper.rummy.words import capital, signed

from .fields import DropDown, NumberField, Part

ANY = "any"
_NAMES = {
    "A": "Ace",
    "J": "Jack",
    "Q": "Queen",
    "K": "King",
    "skip": "Skip",
    LOW_ACE: "Low ace",
    ROUND_WILD: "Round’s wild",
}


def card_name(selector: str, pack: Pack) -> str:
    if selector == "joker":
        return capital(pack.joker_noun)
    return selector if selector.isdigit() else _NAMES.get(selector) or capital(selector_words(selector, pack))


def plurals(pack: Pack, *selectors: str) -> dict[str, str]:
    return {selector: capital(selector_words(selector, pack)) for selector in selectors}


def upwards(pack: Pack) -> tuple[str, ...]:
    """List the ranks, with an ace last."""
    ranks = tuple(pack.ranks)
    return (*ranks[1:], ranks[0]) if pack.has_aces else ranks


def unranked(pack: Pack) -> tuple[str, ...]:
    return ("joker", "skip") if pack.skips else ("joker",)


def by_suit(pack: Pack) -> dict[str, dict[str, str]]:
    """Name the selectors for one colour or one suit of a rank, in groups for a drop-down list."""
    coloured = [f"{colour} {rank}" for rank in upwards(pack) for colour in ("red", "black")]
    single = plurals(pack, *(rank + suit for rank in upwards(pack) for suit in pack.suits))
    return ({} if pack.numbered else {"One colour": plurals(pack, *coloured)}) | {f"One {pack.card_noun}": single}


class Values(Part):
    """Card values, set with keys like the pad's: tap some `cards`, choose their `suit`, and type their points.

    The form holds the whole table as JSON, and beside it the cards and points that have not been set in it yet.
    """

    macro = "values"
    pack: ClassVar[Pack]
    keys: ClassVar[tuple[str, ...]]  # the selectors that always have a key
    special: ClassVar[tuple[str, ...]]  # those that have a value of their own only in some games
    table = HiddenField()
    points = NumberField("Points for each", -1000, 1000, optional=True)

    @classmethod
    def of(cls, pack: Pack) -> Any:
        keys, special = (*upwards(pack), *unranked(pack)), (LOW_ACE, ROUND_WILD) if pack.has_aces else (ROUND_WILD,)
        suits = {suit: capital(pack.suit_names[suit]) for suit in pack.suits}
        colours = {} if pack.numbered else {"red": "Red", "black": "Black"}
        cards = SelectMultipleField(choices={card: card_name(card, pack) for card in (*keys, *special)})
        suit = RadioField(choices={ANY: f"Any {pack.suit_noun}", **colours, **suits}, default=ANY)
        return cls.field(pack=pack, keys=keys, special=special, cards=cards, suit=suit)

    @staticmethod
    def inputs_for(value: dict[str, int]) -> dict[str, Any]:
        return {"table": msgspec.json.encode(value).decode(), "cards": []}

    def validate_points(self, points: NumberField) -> None:
        if points.data is None and self["cards"].data and not points.errors:
            raise ValidationError("Type the points for the cards that you tapped.")
        if points.data is not None and not (self["cards"].data or points.errors):
            raise ValidationError(f"Tap the cards that count {signed(points.data)}.")

    @property
    def data(self) -> Any:
        return self.already_set | self._typed

    @property
    def _typed(self) -> dict[str, Any]:
        return dict.fromkeys(map(self._selector, self["cards"].data), self.points.data)

    @property
    def already_set(self) -> dict[str, int]:
        """The values in the table. One that can't be read is empty, which the rules then refuse."""
        try:
            return msgspec.json.decode(self.table.data or "", type=dict[str, int])
        except msgspec.DecodeError:
            return {}

    def _selector(self, card: str) -> str:
        suit = self["suit"].data
        if suit == ANY or card not in self.pack.ranks:
            return card
        return card + suit if suit in self.pack.suits else f"{suit} {card}"

    def by_number(self) -> dict[str, int]:
        """Give the values with each tapped card worth its own number.

        With none tapped, all the numbers are. If points have been typed, the tapped cards get those instead.
        """
        if self.points.data is not None:
            numbers = {card: int(card) for card in self.keys if card.isdigit()}
            return self.already_set | numbers | self._typed
        tapped = self["cards"].data or filter(str.isdigit, self.keys)
        own = {card: int(card) if card.isdigit() else ACE for card in tapped if card.isdigit() or card == "A"}
        return self.already_set | {self._selector(card): own[card] for card in own}

    def remove(self, selector: str) -> None:
        """Take one of the exceptions out of the table, and leave the other inputs as they are."""
        kept = {card: points for card, points in self.already_set.items() if card != selector}
        self.table.data = self.inputs_for(kept)["table"]

    @property
    def exceptions(self) -> list[tuple[str, str, int]]:
        """The values that have no key of their own: each one's selector, name and points."""
        others = valued(self.pack).difference(self.keys)
        return [(card, card_name(card, self.pack), worth) for card, worth in self.already_set.items() if card in others]


class Cards(Part):
    """A choice of cards: the usual ones and those already chosen can be `ticked`, and `another` adds any other."""

    macro = "cards"
    pack: ClassVar[Pack]
    usual: ClassVar[tuple[str, ...]]

    @classmethod
    def of(cls, pack: Pack, usual: tuple[str, ...]) -> Any:
        ranks = plurals(pack, *(rank for rank in upwards(pack) if rank not in usual))
        another = DropDown("Another card", choices={"": "None", **ranks, **by_suit(pack)}, default="")
        ticked = SelectMultipleField(choices=plurals(pack, *pack.selectors))
        return cls.field(pack=pack, usual=usual, ticked=ticked, another=another)

    @staticmethod
    def inputs_for(value: list[str]) -> dict[str, Any]:
        return {"ticked": value}

    @property
    def data(self) -> Any:
        return [*self["ticked"].data, *filter(None, [self["another"].data])]

    @property
    def offered(self) -> dict[str, str]:
        """The label of each tick, by its selector."""
        return plurals(
            self.pack, *(card for card in (*self.usual, *self["ticked"].data) if card in self.pack.selectors)
        )
