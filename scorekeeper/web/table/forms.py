"""Reading a form into an action and its envelope. The pad fills in the same fields that a person does."""

import re
from collections.abc import Callable
from hashlib import sha256
from typing import Any

from flask import g, request
from wtforms import Field, HiddenField, StringField
from wtforms.validators import Length, Regexp

from scorekeeper.rummy.cards import write_cards
from scorekeeper.rummy.cards.notation import read_cards
from scorekeeper.rummy.errors import NotationError, RummyError, ScoreError
from scorekeeper.rummy.log import actions
from scorekeeper.rummy.log.applying import Envelope
from scorekeeper.rummy.log.entries import Log
from scorekeeper.rummy.log.slots import Slot
from scorekeeper.rummy.log.typed_cards import each_card, rank_named, tapped_table, typed_held, typed_table
from scorekeeper.rummy.rules.settings import Rules
from scorekeeper.rummy.rules.settings.parts import Round
from scorekeeper.rummy.sheet import Hand
from scorekeeper.store.keys import new_key
from scorekeeper.web.errors import wants_json
from scorekeeper.web.forms import PlainForm, PostedForm
from scorekeeper.web.phones import this_phone

from .numbers import SumField, read_sum

LONGEST_CARDS = 1500
SAT_OUT, BLANK, MISSES, PLAYS = "sat out", "blank", "misses", "plays"
PREFIXES = ("", *(f"{number}-" for number in range(1, 40)))
COURSES = {
    "skipped": actions.Skip,
    "struck": actions.ThrowIn,
    "replayed": actions.Replay,
    "repeated": actions.Repeat,
    "": actions.PutBack,
}
_KEY = r"[\w-]{8,40}"
_ODD_ROUND = r"\b[1-9][0-9]{0,3}\.(?:struck|skipped|repeated)"
_NOT_TOO_LONG = Length(max=LONGEST_CARDS, message="That is too long for a hand: %(max)d letters at most.")
_CARDS = {"autocomplete": "off", "autocapitalize": "off", "autocorrect": "off", "spellcheck": "false"}
Reader = Callable[[str, Rules, Round], str]


class ActionForm(PostedForm):
    """A form that changes a game. Its id is made before the tap, so that sending it twice records it once."""

    id = HiddenField(default=new_key, validators=[Regexp(rf"{_KEY}\Z", re.ASCII, "The entry has no proper id.")])

    def envelope(self, log: Log) -> Envelope:
        """Say who sends the action, and which earlier actions they had seen.

        Each field named "replaces" lists actions that the page knew of. With no such field, it knew of them all.
        """
        form, key = request.form, str(self.id.data)
        lists = [text for name, text in form.items(multi=True) if name.endswith("replaces")]
        # A plain form can be reached again with Back, and sent with other answers. Those correct its earlier ones.
        sent = [earlier for earlier in log.actions if earlier.startswith(f"{key}.")]
        if not wants_json():
            answers = sorted(item for item in form.items(multi=True) if item[0] not in ("csrf_token", "sure", "choice"))
            mark = sha256(repr(answers).encode()).hexdigest()[:8]
            key = sent[-1] if sent and sent[-1].endswith(mark) else f"{key}.{len(sent)}.{mark}"
        return Envelope(
            key,
            this_phone(),
            guest=g.guest,
            seen=frozenset([*" ".join(lists).split(), *sent]) if lists else None,
            odd_rounds=frozenset(re.findall(_ODD_ROUND, form["odd_rounds"])) if "odd_rounds" in form else None,
            instead_of=frozenset(re.findall(_KEY, form.get("instead_of", ""), re.ASCII)[:200]),
            sure=bool(form.get("sure")),
            choice=form.get("choice", ""),
        )


class EntryForm(ActionForm):
    undoes = HiddenField(validators=[Regexp(r"[\w.-]{0,60}\Z", re.ASCII)])


class SlotForm(PlainForm):
    """One slot's new value. A hand has fields of its own, because "7" might be a card or a total."""

    slot = HiddenField()
    replaces = HiddenField()
    value = StringField(validators=[_NOT_TOO_LONG])
    melded_total = SumField("On the table: the total")
    melded_cards = StringField("or the cards", [_NOT_TOO_LONG], description="Put / between melds.", render_kw=_CARDS)
    total = SumField("The total")
    cards = StringField("or the cards", [_NOT_TOO_LONG], render_kw=_CARDS | {"placeholder": "K 5 A"})
    score = SumField("The score", signed=True)
    # Cards from the pad's keys, already in the log's notation, so they need no interpreting.
    exact = HiddenField(validators=[_NOT_TOO_LONG])
    melded_exact = HiddenField(validators=[_NOT_TOO_LONG])

    def action(self, log: Log) -> actions.Action | None:
        """Read the form into an action, or give None and put an error on the field at fault."""
        slot = Slot.named(self.slot.data or "")
        if not self.validate():
            return None
        self._at_fault: Field = self.value
        try:
            return self._action(log, slot, (self.value.data or "").strip())
        except RummyError as error:
            self._at_fault.errors = [str(error)]
            return None

    def _action(self, log: Log, slot: Slot, text: str) -> actions.Action:
        kind, round, seat = slot
        match kind:
            case "hand" if text == SAT_OUT:
                return actions.SitOut(round, seat)
            case "hand" if text in (MISSES, PLAYS):
                return actions.MissRound(round, seat, text == MISSES)
            case "hand":
                return actions.CountHand(round, seat, None if text == BLANK else self._hand(log, slot))
            case "out":
                return actions.WentOut(round, read_sum(text) if text else None)
            case "dealer":
                return actions.Deals(round, read_sum(text) if text else None)
            case "dealt":
                return actions.MoveOn(round)
            case "buys":
                return actions.SetBuys(round, seat, read_sum(text) if text else None)
            case "made":
                return actions.MarkDown(round, seat, text == "yes" if text else None)
            case "events":
                return actions.SetEvents(round, seat, _event_keys(" ".join(self.value.raw_data or ())))
            case "rejoin":
                return actions.ComeBack(round, seat, text == "yes")
            case "cut":
                return actions.Cut(round, rank_named(text, log.rules) if text else None)
            case "upcard":
                return actions.TurnUp(round, read_cards(text, pack=log.rules.cards) if text else None)
            case "course" if text in COURSES:
                return COURSES[text](round)
        raise ScoreError("That is changed from the menu.")

    def _hand(self, log: Log, slot: Slot) -> Hand:
        if self.score.data is not None:
            return Hand(score=self.score.data)
        if not log.scoring.has_cards:
            self._at_fault = self.score
            raise NotationError("Type the score, even if it is 0.")

        def either(total: SumField, cards: StringField, read: Reader) -> str | int | None:
            self._at_fault = cards
            if not (cards.data or "").strip():
                return total.data  # type: ignore[no-any-return]
            if total.data is not None:
                raise NotationError("Fill in the total or the cards, but not both.")
            return read(cards.data or "", log.rules, log.round_of(slot))

        melded = None
        if log.scoring.counts_melds:
            exact = tapped_table(self.melded_exact.data or "", log.rules.cards)
            melded = exact or either(self.melded_total, self.melded_cards, typed_table)
        tapped = write_cards(read_cards(self.exact.data or "", pack=log.rules.cards))
        held = tapped or either(self.total, self.cards, typed_held)
        if held is None and melded is None:
            raise NotationError("Type the total or the cards. For no cards, type 0 as the total.")
        return Hand(held, melded)


def _event_keys(text: str) -> tuple[str, ...]:
    """Read a list of events: "mixed*2 concealed" is mixed, mixed and concealed."""
    counted = re.findall(r"([^\s*]+)(?:\*([0-9]{1,2}))?", text[:LONGEST_CARDS])
    return tuple(key for key, count in counted for _ in range(int(count or 1)))


def hand_fields(hand: Hand | None, cards: str = "cards") -> dict[str, Any]:
    """Give the fields that would enter this hand again. `cards` is "exact" where no person will edit them."""
    if hand is None or hand.sat_out:
        return {"value": SAT_OUT if hand else BLANK}
    fields: dict[str, Any] = {} if hand.score is None else {"score": hand.score}
    for prefix, part in (("", hand.held), ("melded_", hand.melded)):
        if prefix and part and isinstance(part, str) and cards == "cards":
            part = " / ".join(each_card(part))  # separated, so that they aren't read as a meld
        if part is not None:
            fields[prefix + (cards if part and isinstance(part, str) else "total")] = part or 0
    return fields
