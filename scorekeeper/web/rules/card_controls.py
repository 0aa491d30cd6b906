"""Controls that pick out cards: what each is worth, and which are wild."""

from itertools import groupby
from typing import Any

from wtforms import FieldList, FormField, SelectMultipleField, ValidationError

from scorekeeper.rummy.cards import DECK, RANKS, SELECTORS
from scorekeeper.rummy.rules.settings import LOW_ACE, ROUND_WILD
from scorekeeper.rummy.words import capital, listed, selector_words, signed

from .controls import Control, DropDown, NumberField, form_of, number

_UPWARDS = (*list(RANKS)[1:], "A")
_NAMES = {"A": "Ace", "J": "Jack", "Q": "Queen", "K": "King", "joker": "Joker"}
_SPECIAL = {LOW_ACE: "Low ace", ROUND_WILD: "Round’s wild"}
_COLOURED = [f"{colour} {rank}" for rank in _UPWARDS for colour in ("red", "black")]
_SINGLE = [str(card) for rank in _UPWARDS for card in DECK if card.rank == RANKS[rank]]


def card_name(selector: str) -> str:
    return selector if selector.isdigit() else (_NAMES | _SPECIAL).get(selector) or capital(selector_words(selector))


def _named(*selectors: str) -> dict[str, str]:
    return {selector: card_name(selector) for selector in selectors}


_BY_SUIT = {"One colour": _named(*_COLOURED), "One card": _named(*_SINGLE)}


def _own_number(selector: str) -> int | None:
    return RANKS[selector] if selector in RANKS and RANKS[selector] <= 10 else None


class Values(Control):
    """Lines such as "3 to 9: 5". A line inside a wider one wins, and blank points mean each card's own number."""

    macro = "values"

    def field(self, label: str) -> Any:
        firsts = {"": "Choose", **_named(*_UPWARDS, "joker", *_SPECIAL), **_BY_SUIT}
        row = form_of(
            first=DropDown("Card", choices=firsts),
            last=DropDown("Up to", choices={"": "–", **_named(*_UPWARDS)}, default=""),
            points=NumberField("Points", -1000, 1000, optional=True),
        )
        return FieldList(FormField(row), label, max_entries=100)

    def form_data(self, value: dict[str, int]) -> list[dict[str, str]]:
        ranks = _UPWARDS[:-1]
        own = [value.get(rank, "none") == _own_number(rank) for rank in ranks]
        # A 5 worth 5 among others worth 5 belongs with them; it takes two neighbours to count by number.
        by_number = [mine and sum(own[max(at - 1, 0) : at + 2]) > 1 for at, mine in enumerate(own)]
        points = {rank: "" if by_number[at] else str(value.get(rank)) for at, rank in enumerate(ranks)}
        spans = [list(span) for _, span in groupby(ranks, points.get)]
        rows = [
            {"first": span[0], "last": span[-1] if span[1:] else "", "points": points[span[0]]}
            for span in spans
            if span[0] in value
        ]
        others = ("A", "joker", *_SPECIAL, *_COLOURED, *_SINGLE)
        return rows + [{"first": card, "last": "", "points": str(value[card])} for card in others if card in value]

    def read_over(self, data: list[dict[str, str]], before: dict[str, int]) -> dict[str, int]:
        """Where two lines overlap, as when "3 to 8" is stretched over the 9 of "9 to king", the new value wins."""
        lines = [(self._cards(row), number(row["points"])) for row in data if any(row.values())]
        values: dict[str, int] = {}
        set_by: dict[str, set[str]] = {}
        for cards, points in sorted(lines, key=lambda line: -len(line[0])):
            for card in cards:
                worth = _own_number(card) if points is None else points
                if worth is None:
                    raise ValidationError(f"Type the points for “{card_name(card)}”.")
                if values.get(card, worth) != worth and not set(cards) < set_by[card]:
                    if set(cards) == set_by[card] or before.get(card) not in (values[card], worth):
                        raise ValidationError(
                            f"“{card_name(card)}” is on two lines, worth both {values[card]} and {worth}. Change one."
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
        if first not in RANKS:
            raise ValidationError(f"“{card_name(first)}” goes on a line of its own. Set its “Up to” to “–”.")
        order = tuple(RANKS) if first == "A" else _UPWARDS
        if order.index(first) > order.index(last):
            raise ValidationError(f"“{card_name(first)} up to {card_name(last)}” runs backwards. Put the lower first.")
        return order[order.index(first) : order.index(last) + 1]

    def words(self, value: int | None) -> str:
        return "no value of its own" if value is None else signed(value)

    def new_row(self, rows: list[Any]) -> dict[str, str]:
        return {"first": "", "last": "", "points": ""}


class Wilds(Control):
    """Ticks for the usual wild cards and those already chosen, and a list from which to add any other."""

    macro = "wilds"

    def field(self, label: str) -> Any:
        ranks = {rank: capital(selector_words(rank)) for rank in _UPWARDS[1:]}
        parts = form_of(
            ticked=SelectMultipleField(label, choices=_named(*SELECTORS)),
            another=DropDown("Another wild card", choices={"": "None", **ranks, **_BY_SUIT}),
        )
        return FormField(parts, label)

    def offered(self, data: dict[str, Any]) -> list[tuple[str, str, bool]]:
        """Each tick's selector, its words, and whether it is ticked."""
        ticked = [card for card in data["ticked"] or () if card in SELECTORS]
        return [
            (card, capital(selector_words(card)), card in ticked) for card in dict.fromkeys(["joker", "2", *ticked])
        ]

    def form_data(self, value: list[str]) -> dict[str, Any]:
        return {"ticked": value, "another": ""}

    def read(self, data: dict[str, Any]) -> list[str]:
        return [*(data["ticked"] or ()), *filter(None, [data["another"]])]

    def words(self, value: list[str]) -> str:
        return listed(map(selector_words, sorted(value, key="joker".__eq__))) or "none"
