"""The editor's controls for what going out needs or is barred by, and for a game's own words."""

from typing import Any, get_args

from wtforms import FieldList, FormField, SelectMultipleField, StringField

from scorekeeper.rummy.rules.normalising import one_line
from scorekeeper.rummy.rules.settings import Rules
from scorekeeper.rummy.rules.settings.parts import LONGEST_LABEL, MOST_EVENTS, MOST_TIMES, Term
from scorekeeper.rummy.words import capital, listed
from scorekeeper.web.forms import PlainForm

from .controls import AtMost, ByCount, Control, form_of

_FIELDS = {term: term.replace(" ", "_") for term in get_args(Term)}


class EventTicks(Control):
    """A control with a tick for each bonus. Any key is accepted, since the same form may be changing the bonuses."""

    macro = "event_ticks"

    def field(self, label: str) -> Any:
        return SelectMultipleField(label, choices={}, validate_choice=False)

    def read(self, data: list[str] | None) -> list[str]:
        return list(dict.fromkeys(data or ()))

    def read_over(self, data: list[str] | None, before: list[str]) -> list[str]:
        return before if set(before) == set(data or ()) else self.read(data)

    def words(self, value: list[str]) -> str:
        return listed(value, "or") or "nothing"

    def words_in(self, rules: Rules, value: list[str]) -> str:
        return self.words([f"“{rules.events[key].label}”" for key in value if key in rules.events])


class OutNeeds(Control):
    macro = "out_needs"
    ticks, inner = EventTicks(), ByCount(1, MOST_TIMES, "at least")

    def field(self, label: str) -> Any:
        row = form_of(any_of=self.ticks.field("Any of these"), count=self.inner.field("How many"))
        return FieldList(FormField(row), label, max_entries=MOST_EVENTS)

    def form_data(self, value: list[dict[str, Any]]) -> list[dict[str, Any]]:
        return [{"any_of": need["any_of"], "count": self.inner.form_data(need.get("count", 1))} for need in value]

    def read_over(self, data: list[dict[str, Any]], before: list[dict[str, Any]]) -> list[dict[str, Any]]:
        known = {frozenset(need["any_of"]): need["any_of"] for need in before}  # in the order that they had
        return [
            {"any_of": known.get(frozenset(keys), keys), "count": self.inner.read(row["count"])}
            for row in data
            if (keys := self.ticks.read(row["any_of"]))
        ]

    def words_in(self, rules: Rules, value: list[dict[str, Any]]) -> str:
        needs = (f"{self.ticks.words_in(rules, need['any_of'])}: {self.inner.words(need['count'])}" for need in value)
        return "; ".join(needs) or "nothing"

    def new_row(self, rows: list[Any]) -> dict[str, Any]:
        return self.form_data([{"any_of": []}])[0]


class OwnWords(Control):
    macro = "own_words"

    def field(self, label: str) -> Any:
        fields = {name: StringField(capital(term), [AtMost(LONGEST_LABEL)]) for term, name in _FIELDS.items()}
        return FormField(form_of(PlainForm, **fields), label)

    def form_data(self, value: dict[str, str]) -> dict[str, str]:
        return {name: value.get(term, "") for term, name in _FIELDS.items()}

    def read(self, data: dict[str, str | None]) -> dict[str, str]:
        return {term: word for term, name in _FIELDS.items() if (word := one_line(data[name] or ""))}

    def words(self, value: dict[str, str]) -> str:
        return listed(f"“{word}” for “{term}”" for term, word in value.items()) or "the usual words"
