"""The form behind every entry. The pad fills in the same fields that a person does with scripts off."""

import re
from hashlib import sha256
from typing import Any

from flask import request
from flask_wtf import FlaskForm
from wtforms import BooleanField, Form, HiddenField, StringField
from wtforms.validators import Length, Regexp

from scorekeeper.rummy.cards.notation import read_cards
from scorekeeper.rummy.errors import NotationError, RummyError, ScoreError
from scorekeeper.rummy.game import NO_ONE, Hand, Slot
from scorekeeper.rummy.game.scoring import scoring_of
from scorekeeper.rummy.game.typed_cards import typed_held, typed_table
from scorekeeper.rummy.rules.settings import Round, Rules
from scorekeeper.store.games.record import Change
from scorekeeper.store.games.tables import Table
from scorekeeper.store.keys import new_key

from .numbers import SumField, read_sum

LONGEST_CARDS = 1500
MOST_AHEAD = 30  # a phone that was offline may have scored rounds past what the sheet shows
SAT_OUT, BLANK = "sat out", "blank"
PREFIXES = ("", "1-", "2-", "3-")
_CARDS = {"autocomplete": "off", "autocapitalize": "off", "spellcheck": "false"}


class ActionForm(FlaskForm):  # type: ignore[misc]
    """The id is made before the tap, so that a second tap or a second sending records nothing."""

    id = HiddenField(default=new_key, validators=[Regexp(r"[\w-]{8,40}\Z", re.ASCII, "The entry has no proper id.")])

    @property
    def key(self) -> str:
        return str(self.id.data)

    @property
    def answers_key(self) -> str:
        """The same for a second tap, but not for going back to the page and sending other answers."""
        answers = sorted(item for item in request.form.items() if item[0] not in ("csrf_token", "sure"))
        return sha256(repr(answers).encode()).hexdigest()[:24]


class EntryForm(ActionForm):
    sure = BooleanField()
    undoes = HiddenField(validators=[Length(max=40)])


class ChangeForm(Form):
    """One slot's new value. A hand has fields of its own, because "7" might be a card or a total."""

    slot = HiddenField()
    replaces = HiddenField(validators=[Length(max=40)])
    value = StringField(validators=[Length(max=LONGEST_CARDS)])
    melded_total = SumField("On the table: the total")
    melded_cards = StringField(
        "or the cards", [Length(max=LONGEST_CARDS)], description="Put / between melds.", render_kw=_CARDS
    )
    total = SumField("The total")
    cards = StringField("or the cards", [Length(max=LONGEST_CARDS)], render_kw=_CARDS | {"placeholder": "K 5 A"})
    score = SumField("The score", signed=True)

    def change(self, table: Table) -> Change | None:
        """None if a field has an error, which it then shows."""
        slot = Slot.named(self.slot.data or "")
        if not self.validate():
            return None
        if not slot.round or (slot.seat and slot.seat not in table.names):
            raise ScoreError("That is not a place on this sheet.")
        if slot.round > len(table.sheet.rows) + MOST_AHEAD:
            raise ScoreError(f"This game has not got as far as round {slot.round}.")
        row = table.sheet.row(slot.round)
        round = table.rules.round(row.cells[slot.seat].step if row and slot.seat in row.cells else slot.round)
        self.at_fault = self.value
        try:
            value = self._hand(table.rules, round) if slot.kind == "hand" else self._value(table, slot)
        except RummyError as error:
            self.at_fault.errors = [str(error)]
            return None
        return Change(slot, value, self.replaces.data or "")

    def _hand(self, rules: Rules, round: Round) -> Hand | None:
        if self.value.data in (SAT_OUT, BLANK):
            return Hand(sat_out=True) if self.value.data == SAT_OUT else None
        if self.score.data is not None:
            return Hand(score=self.score.data)
        melded = None
        if rules.scoring == "melded_minus_held":
            melded = self._either(self.melded_total, self.melded_cards, lambda text: typed_table(text, rules, round))
        held = self._either(self.total, self.cards, lambda text: typed_held(text, rules, round))
        if held is None and melded is None:
            raise NotationError("Type the total or the cards. For no cards, type 0 as the total.")
        return Hand(held, melded)

    def _either(self, total: SumField, cards: StringField, read: Any) -> str | int | None:
        self.at_fault = cards
        if not (cards.data or "").strip():
            number: int | None = total.data
            return number
        if total.data is not None:
            raise NotationError("Fill in the total or the cards, but not both.")
        return str(read(cards.data))

    def _value(self, table: Table, slot: Slot) -> Any:
        text = (self.value.data or "").strip()
        if not text:
            return None
        match slot.kind:
            case "out" | "dealer":
                seat = read_sum(text)
                if seat not in table.names and (seat, slot.kind) != (NO_ONE, "out"):
                    raise ScoreError("That is not one of this game’s players.")
                return seat
            case "buys":
                return read_sum(text)
            case "made":
                return text == "yes"
            case "events":
                if unknown := [key for key in text.split() if key not in table.rules.events]:
                    raise ScoreError(f"These rules have no bonus or penalty “{unknown[0][:40]}”.")
                return text.split()
            case "upcard":
                cards = read_cards(text)
                if len(cards) != 1 or cards[0].is_joker:
                    raise NotationError("Give one card, such as 9s.")
                scoring_of(table.rules).check_upcard(cards[0])
                return str(cards[0])
            case "course":
                return text
        raise ScoreError("That is changed from the menu.")


def hand_fields(hand: Hand | None) -> dict[str, Any]:
    """The fields that would enter this hand again."""
    if hand is None or hand.sat_out:
        return {"value": SAT_OUT if hand else BLANK}
    fields: dict[str, Any] = {} if hand.score is None else {"score": hand.score}
    for prefix, part in (("", hand.held), ("melded_", hand.melded)):
        if part is not None:
            fields[prefix + ("cards" if part and isinstance(part, str) else "total")] = part or 0
    return fields
