"""The editor's fields for bonuses and penalties, and for those that going out needs or is barred by."""

import re
from itertools import count
from typing import Any

from wtforms import BooleanField, HiddenField, SelectMultipleField, StringField, ValidationError
from wtforms.utils import unset_value
from wtforms.validators import DataRequired

from scorekeeper.rummy.cards import Pack
from scorekeeper.rummy.rules.normalising import one_line
from scorekeeper.rummy.rules.settings.declaring import Amount
from scorekeeper.rummy.rules.settings.parts import LONGEST_LABEL, MOST_EVENTS, MOST_TIMES
from scorekeeper.rummy.rules.terms import selector_words
from scorekeeper.rummy.words import signed

from .card_fields import by_suit, plurals, unranked, upwards
from .fields import AtMost, DropDown, NumberField, Part, Rows, amount_field
from .pairs_field import PairsField, pairs_text

_MOST_EVENT_POINTS = 10_000
_TIMES = {1: "No", 2: "Doubled", 3: "Tripled", **{times: f"Times {times}" for times in range(4, 11)}, 0: "Wiped out"}
_WHO = {"player": "That player", "others": "Everyone else", "everyone": "Everyone"}
_WHEN = {"tap": "When we tap it", "only_out": "When we tap it, on going out", "out": "Always, on going out"}

Event = dict[str, Any]  # as JSON, which may leave out a key that has its default


class EventRow(Part):
    key = HiddenField(validators=[AtMost(40)])
    title = StringField("What do you call it?", [AtMost(LONGEST_LABEL)])
    sign = DropDown("Add or take off", choices={"+": "Add", "-": "Take off"})
    points = NumberField("Points", -_MOST_EVENT_POINTS, _MOST_EVENT_POINTS, optional=True)
    when = DropDown("When does it count?", choices=_WHEN)
    applies_to = DropDown("Whose score changes?", choices=_WHO, default="player")
    times = DropDown(
        "Are the round’s points multiplied?", choices={str(n): _TIMES[n] for n in _TIMES}, coerce=int, default=1
    )
    group = StringField("If a player may get only one of several, type the same word in each", [AtMost(LONGEST_LABEL)])
    most = NumberField("If it can be earned several times in a round, how many at most?", 1, MOST_TIMES, optional=True)
    points_for = PairsField(
        "If a certain number of them is worth something else, type both, as in “4:\u00a0800”",
        range(1, MOST_TIMES + 1),
        range(-_MOST_EVENT_POINTS, _MOST_EVENT_POINTS + 1),
        advice="Type how many, a colon, and the points for them all, such as “4: 800”.",
        bare=False,
    )
    unmelded = BooleanField("It counts against anyone who has melded nothing")

    @staticmethod
    def inputs_for(value: Event) -> dict[str, Any]:
        points = value.get("points", 0)
        return value | {
            "title": value.get("label"),
            "sign": "-" if points < 0 else "+",
            "points": abs(points) or None,
            "when": _when(value),
        }

    @property
    def data(self) -> Event:
        points = self.points.data or 0
        return {
            "label": one_line(self.title.data or ""),
            "points": -abs(points) if self.sign.data == "-" else points,
            "times": self.times.data,
            "applies_to": self.applies_to.data,
            "when": "out" if self.when.data == "out" else None,
            "only_out": self.when.data == "only_out",
            "group": one_line(self.group.data or "") or None,
            "most": self.most.data,
            "points_for": self.points_for.data or {},
            "unmelded": "minus" if self.unmelded.data else None,
            "card": self["card"].data or None,
        }

    def validate_title(self, field: StringField) -> None:
        if not one_line(field.data or "") and (self.points.data is not None or self.times.data != 1):
            raise ValidationError("Give it a name. That is what its key will say when you score.")


def _when(event: Event) -> str:
    return event.get("when") or ("only_out" if event.get("only_out") else "tap")


def worth_words(event: Event) -> str:
    """Say what a bonus is worth: "+100", "−50" or "doubled"."""
    times, points = event.get("times", 1), event.get("points")
    return ", ".join(filter(None, [times != 1 and _TIMES[times].lower(), points and signed(points, plus=True)]))


def extra_words(event: Event, pack: Pack) -> str:
    """Summarise the settings of a bonus that are hidden behind "More"."""
    card = event.get("card") and f"for {selector_words(event['card'], pack)}"
    most = event.get("most") and ("once" if event["most"] == 1 else f"up to {event['most']}")
    unmelded = event.get("unmelded") and "minus with no melds"
    return ", ".join(filter(None, [card, most, pairs_text(event.get("points_for")), unmelded]))


def event_words(event: Event, pack: Pack) -> str:
    """Describe a bonus whole: "+25 for that player, when we tap it"."""
    effect = (worth := worth_words(event)) and f"{worth} for {_WHO[event.get('applies_to', 'player')].lower()}"
    return ", ".join(filter(None, [effect, _WHEN[_when(event)].lower(), extra_words(event, pack)]))


class Events(Rows):
    macro = "events"

    @classmethod
    def of(cls, pack: Pack) -> Any:
        cards = {"": "No", **plurals(pack, *upwards(pack), *unranked(pack)), **by_suit(pack)}
        row = EventRow.field(card=DropDown("Is it for a card that is laid aside?", choices=cards, default=""))
        # Two people's lists, merged, must still fit on the page to be cut down.
        return cls(row, validators=[_check_room], max_entries=2 * MOST_EVENTS)

    def process(self, formdata: Any, data: Any = unset_value, extra_filters: Any = None) -> None:
        super().process(formdata, [event | {"key": key} for key, event in (data or {}).items()])

    @property
    def data(self) -> Any:
        return {row["key"].data: row.data for row in self if row.data["label"]}

    def give_keys(self, ticked: set[str], known: dict[str, str]) -> None:
        """Give each newly named bonus a key that no other has, and that is not `ticked` for one that was removed.

        Scores and the conditions for going out name a bonus by its key, so the key outlives a change of label.
        A bonus that is typed again under its `known` label gets its key back.
        """
        for row in self:
            if not row["key"].data and (label := row.data["label"]):
                taken = {other["key"].data for other in self}
                same = (key for key in known if key not in taken and known[key].casefold() == label.casefold())
                row["key"].data = next(same, None) or _new_key(label, taken | (ticked & known.keys()))


def _check_room(form: Any, events: Events) -> None:
    if len(events.data) > MOST_EVENTS:
        raise ValidationError(f"There is room for {MOST_EVENTS}, and that makes {len(events.data)}. Remove some.")


def _new_key(label: str, taken: set[str]) -> str:
    stem = "_".join(re.findall(r"\w+", label.lower()))[:36] or "bonus"
    return next(key for key in (stem if n == 1 else f"{stem}_{n}" for n in count(1)) if key not in taken)


class EventTicks(SelectMultipleField):
    """A tick for each bonus. Any key is accepted, since the same form may be changing the bonuses."""

    macro = "event_ticks"

    def __init__(self, **options: Any) -> None:
        super().__init__(validate_choice=False, default=(), filters=[lambda keys: [*dict.fromkeys(keys)]], **options)


class OutNeeds(Rows):
    macro = "out_needs"
    COUNT = Amount("time", 1, MOST_TIMES, by="players")

    @classmethod
    def of(cls) -> Any:
        ticks = EventTicks(validators=[DataRequired("Tick what this condition counts, or remove it.")])
        row = Part.field(any_of=ticks, count=amount_field(cls.COUNT, "at least"))
        return cls(row, max_entries=MOST_EVENTS)

    def add_row(self) -> None:
        self.append_entry({"count": 1})
