"""The cards shown to the referee. The pad writes in the same fields that a person types in."""

from typing import Any

from flask_wtf import FlaskForm
from wtforms import HiddenField, StringField
from wtforms.validators import ValidationError

from scorekeeper.rummy.cards import MOST_CARDS, Card, write_cards
from scorekeeper.rummy.cards.notation import dash_doubt, part_melds, read_cards
from scorekeeper.rummy.errors import NotationError

LONGEST_TEXT = 1500
Melds = list[tuple[Card, ...]]


class CardsField(StringField):
    """Cards, or with `several`, melds. `groups` is what was read."""

    def __init__(self, label: str, example: str, several: bool = False, **kwargs: Any) -> None:
        # With autocomplete on, the browser would keep a hand and offer it to whoever holds the phone next.
        keyboard = dict.fromkeys(("autocomplete", "autocapitalize", "autocorrect"), "off")
        keyboard |= {"spellcheck": "false", "enterkeyhint": "go"}
        super().__init__(label, render_kw=keyboard | {"placeholder": f"type: {example}"}, **kwargs)
        self.several = several
        self.groups: Melds = []

    @property
    def cards(self) -> tuple[Card, ...]:
        return tuple(card for group in self.groups for card in group)

    @property
    def plain(self) -> str:
        return " / ".join(map(write_cards, self.groups))

    def pre_validate(self, form: Any) -> None:
        text = self.data or ""
        if len(text) > LONGEST_TEXT:
            raise ValidationError(f"That is more than {LONGEST_TEXT:,} letters.")
        if doubt := dash_doubt(text):
            raise ValidationError(doubt)
        try:
            groups = [cards for cards in map(read_cards, part_melds(text)) if cards]
        except NotationError as error:
            raise ValidationError(str(error)) from None
        cards = tuple(card for group in groups for card in group)
        if len(cards) > MOST_CARDS:
            raise ValidationError(f"That is {len(cards)} cards. The referee looks at {MOST_CARDS} at most.")
        self.groups = groups if self.several or not cards else [cards]


class CardsForm(FlaskForm):  # type: ignore[misc]
    @property
    def trays(self) -> list[CardsField]:
        return [field for field in self if isinstance(field, CardsField)]


class MeldForm(CardsForm):
    cards = CardsField("The cards", "5h 6h joker 8h")


class ContractForm(CardsForm):
    melds = CardsField("The melds", "5h 5d 5s / Kh Kc joker", several=True)


class LayOffForm(CardsForm):
    meld = CardsField("On the table", "the meld, as it lies")
    cards = CardsField("To lay off", "the cards to add")
    kind = HiddenField()


class HandForm(CardsForm):
    cards = CardsField("The hand", "Ah 2h 3h 7s 7d Kc")


class DefenderForm(HandForm):
    melds = CardsField("Knocker’s melds", "5h 6h 7h / Qs Qd Qc", several=True)
