"""The editor's controls for cards: the pack, what each card is worth, and which cards have rules of their own."""

from dataclasses import dataclass, replace
from itertools import groupby
from typing import Any

from wtforms import FieldList, FormField, HiddenField, SelectMultipleField, ValidationError
from wtforms.validators import AnyOf

from scorekeeper.rummy.cards import ACE, STANDARD, Pack
from scorekeeper.rummy.rules.settings.parts import LOW_ACE, ROUND_WILD
from scorekeeper.rummy.rules.terms import selector_words
from scorekeeper.rummy.words import capital, listed, signed

from .controls import Choice, Control, DropDown, NumberField, form_of, number

_NAMES = {
    "A": "Ace",
    "J": "Jack",
    "Q": "Queen",
    "K": "King",
    "skip": "Skip",
    LOW_ACE: "Low ace",
    ROUND_WILD: "Round’s wild",
}


def card_name(selector: str, pack: Pack = STANDARD) -> str:
    if selector == "joker":
        return capital(pack.joker_noun)
    return selector if selector.isdigit() else _NAMES.get(selector) or capital(selector_words(selector, pack))


class PackChoice(Choice):
    """A choice of pack. It is drawn as buttons, since choosing one redraws every list of cards on the page."""

    macro = "pack"

    def field(self, label: str) -> Any:
        return HiddenField(label, [AnyOf(list(self.options), "Choose one of these packs.")])


@dataclass(frozen=True)
class CardControl(Control):
    pack: Pack = STANDARD

    def for_pack(self, pack: Pack) -> Control:
        return replace(self, pack=pack)

    @property
    def upwards(self) -> tuple[str, ...]:
        """The ranks, with an ace last."""
        ranks = tuple(self.pack.ranks)
        return (*ranks[1:], ranks[0]) if self.pack.has_aces else ranks

    @property
    def unranked(self) -> tuple[str, ...]:
        return ("joker", "skip") if self.pack.skips else ("joker",)

    @property
    def by_suit(self) -> dict[str, dict[str, str]]:
        """Selectors for one colour or one suit of a rank, in groups for a drop-down list."""
        pack = self.pack
        coloured = [f"{colour} {rank}" for rank in self.upwards for colour in ("red", "black")]
        single = self.named(*(rank + suit for rank in self.upwards for suit in pack.suits))
        return ({} if pack.numbered else {"One colour": self.named(*coloured)}) | {f"One {pack.card_noun}": single}

    def named(self, *selectors: str) -> dict[str, str]:
        return {selector: card_name(selector, self.pack) for selector in selectors}

    def plurals(self, *selectors: str) -> dict[str, str]:
        return {selector: capital(selector_words(selector, self.pack)) for selector in selectors}


class Values(CardControl):
    """Card values, as lines such as "3 to 9: 5". A line inside a wider one wins. Blank points mean face value."""

    macro = "values"

    @property
    def _not_ranks(self) -> tuple[str, ...]:
        return (*self.unranked, *([LOW_ACE] if self.pack.has_aces else []), ROUND_WILD)

    def _own_number(self, selector: str) -> int | None:
        return int(selector) if selector.isdigit() else ACE if selector == "A" else None

    def field(self, label: str) -> Any:
        firsts = {"": "Choose", **self.named(*self.upwards, *self._not_ranks), **self.by_suit}
        row = form_of(
            first=DropDown("Card", choices=firsts),
            last=DropDown("Up to", choices={"": "–", **self.named(*self.upwards)}, default=""),
            points=NumberField("Points", -1000, 1000, optional=True),
        )
        return FieldList(FormField(row), label, max_entries=100)

    def form_data(self, value: dict[str, int]) -> list[dict[str, str]]:
        ranks = [rank for rank in self.upwards if rank != "A"]
        own = [value.get(rank, "none") == self._own_number(rank) for rank in ranks]
        # A 5 worth 5 among others worth 5 belongs with them; it takes two neighbours to count by number.
        by_number = [mine and sum(own[max(at - 1, 0) : at + 2]) > 1 for at, mine in enumerate(own)]
        points = {rank: "" if by_number[at] else str(value.get(rank)) for at, rank in enumerate(ranks)}
        spans = [list(span) for _, span in groupby(ranks, points.get)]
        rows = [
            {"first": span[0], "last": span[-1] if span[1:] else "", "points": points[span[0]]}
            for span in spans
            if span[0] in value
        ]
        others = ("A", *self._not_ranks, *(card for group in self.by_suit.values() for card in group))
        return rows + [{"first": card, "last": "", "points": str(value[card])} for card in others if card in value]

    def read_over(self, data: list[dict[str, str]], before: dict[str, int]) -> dict[str, int]:
        """Read each card's value. Where lines overlap, such as "3 to 9" and "9 to king", the newly typed value wins."""
        lines = [(self._cards(row), number(row["points"])) for row in data if any(row.values())]
        values: dict[str, int] = {}
        set_by: dict[str, set[str]] = {}
        for cards, points in sorted(lines, key=lambda line: -len(line[0])):
            for card in cards:
                worth = self._own_number(card) if points is None else points
                if worth is None:
                    raise ValidationError(f"Type the points for “{card_name(card, self.pack)}”.")
                if values.get(card, worth) != worth and not set(cards) < set_by[card]:
                    if set(cards) == set_by[card] or before.get(card) not in (values[card], worth):
                        raise ValidationError(
                            f"“{card_name(card, self.pack)}” is on two lines, worth both {values[card]} and {worth}. "
                            "Change one."
                        )
                    if worth == before[card]:
                        continue
                values[card], set_by[card] = worth, set(cards)
        return values

    def _cards(self, row: dict[str, str]) -> tuple[str, ...]:
        first, last = row["first"], row["last"]
        if not first:
            raise ValidationError("One line has no card. Choose its card, or remove the line.")
        if last in ("", first):
            return (first,)
        if first not in self.pack.ranks:
            raise ValidationError(f"“{card_name(first, self.pack)}” goes on a line of its own. Set its “Up to” to “–”.")
        order = tuple(self.pack.ranks) if first == "A" else self.upwards
        if order.index(first) > order.index(last):
            raise ValidationError(
                f"“{card_name(first, self.pack)} up to {card_name(last, self.pack)}” runs backwards. "
                "Put the lower first."
            )
        return order[order.index(first) : order.index(last) + 1]

    def words(self, value: int | None) -> str:
        return "no value of its own" if value is None else signed(value)

    def new_row(self, rows: list[Any]) -> dict[str, str]:
        return {"first": "", "last": "", "points": ""}


@dataclass(frozen=True)
class Cards(CardControl):
    """A choice of cards: ticks for the usual ones and those already chosen, and a list for adding any other."""

    macro = "cards"
    usual: tuple[str, ...] = ()

    def field(self, label: str) -> Any:
        ranks = self.plurals(*(rank for rank in self.upwards if rank not in self.usual))
        parts = form_of(
            ticked=SelectMultipleField(label, choices=self.named(*self.pack.selectors)),
            another=DropDown("Another card", choices={"": "None", **ranks, **self.by_suit}),
        )
        return FormField(parts, label)

    def offered(self, data: dict[str, Any]) -> list[tuple[str, str, bool]]:
        """List each tick's selector, its label, and whether it is ticked."""
        ticked = data["ticked"] or ()
        cards = self.plurals(*(card for card in (*self.usual, *ticked) if card in self.pack.selectors))
        return [(card, words, card in ticked) for card, words in cards.items()]

    def form_data(self, value: list[str]) -> dict[str, Any]:
        return {"ticked": value, "another": ""}

    def read(self, data: dict[str, Any]) -> list[str]:
        return [*(data["ticked"] or ()), *filter(None, [data["another"]])]

    def words(self, value: list[str]) -> str:
        return listed(selector_words(card, self.pack) for card in sorted(value, key="joker".__eq__)) or "none"
