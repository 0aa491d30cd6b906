"""The basic fields of the rules editor. A field is filled with a setting's JSON value, and its `data` is that value.

A field shows its text exactly as it was typed, so that a page can always be shown again with nothing lost.
Its `macro` names the macro in rules/controls.html that draws it.
Labels and units are as declared, such as "Only in {a_run}", and get the game's own words when they are shown.
"""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, ClassVar

import msgspec
from markupsafe import Markup
from wtforms import Field, FieldList, FormField, IntegerField, RadioField, SelectField, TextAreaField, ValidationError
from wtforms.utils import unset_value
from wtforms.widgets import HiddenInput, Select, TextInput

from scorekeeper.rummy.errors import SettingsError
from scorekeeper.rummy.numbers import plain_text, read_number
from scorekeeper.rummy.rules.document import draft_rules
from scorekeeper.rummy.rules.normalising import one_line
from scorekeeper.rummy.rules.settings.declaring import Amount
from scorekeeper.rummy.rules.settings.parts import MOST_PLAYERS, MOST_POINTS
from scorekeeper.rummy.words import plural, signed
from scorekeeper.web.forms import PlainForm

OTHER = "other"


def fill(field: Field, value: Any) -> None:
    """Put a value in a field, in place of whatever was typed there."""
    field.raw_data = None
    field.process(None, value)


def slips_in(field: Field) -> Iterator[str]:
    """Yield the errors of a field and of its parts. A list's rows are left out, since each shows its own."""
    if not isinstance(field, FormField):
        yield from (error for error in field.errors if isinstance(error, str))
    if isinstance(field, FormField | FieldList) and not isinstance(field, Rows):
        yield from (error for part in field for error in slips_in(part))


def number(text: str | None) -> int | None:
    """Read a whole number, or give None for a blank. Raises ValueError for anything else."""
    typed = plain_text(text or "")
    if typed and ((found := read_number(typed)) is None or re.search(r"[0-9] ?-", typed)):  # "5-7" may be a range
        raise ValueError(text)
    return found if typed else None


class NumberField(IntegerField):
    macro, widget = "number", TextInput()

    def __init__(self, label: str, least: int, most: int, *, optional: bool = False, **options: Any) -> None:
        super().__init__(label, **options)
        self.least, self.most, self.optional = least, most, optional
        self.advice = f"Type a whole number from {signed(least)} to {most:,}."

    def process_formdata(self, valuelist: list[str]) -> None:
        try:
            self.data = number(valuelist[0] if valuelist else "")
        except ValueError:
            raise ValueError(self.advice) from None

    def pre_validate(self, form: Any) -> None:
        fits = self.optional if self.data is None else self.least <= self.data <= self.most
        if not (fits or self.errors):
            raise ValidationError(self.advice)


@lru_cache(maxsize=1024)
def _option(value: str, label: str, selected: bool) -> Markup:
    return Markup('<option value="{}"{}>{}</option>').format(value, " selected" if selected else "", label)


class _Options(Select):
    @classmethod
    def render_option(cls, choice: Any, **_: Any) -> Markup:
        return _option(choice.value, choice.label, choice.selected)


class DropDown(SelectField):
    """A select field that caches each option's HTML, since a page has over a thousand options and most repeat."""

    widget = _Options()


@dataclass(frozen=True)
class AtMost:
    """A validator of a text's length. Unlike `maxlength`, it never cuts short what is pasted."""

    most: int

    def __call__(self, form: Any, field: Any) -> None:
        if (length := len((field.data or "").replace("\r\n", "\n").strip())) > self.most:
            raise ValidationError(f"That is {length:,} characters, and there is room for {self.most:,}.")


class Prose(TextAreaField):
    macro = "text"


class Name(Prose):
    macro, widget = "name", TextInput()

    def pre_validate(self, form: Any) -> None:
        if not one_line(self.data or ""):
            raise ValidationError("Give your rules a name, such as “Cabin rules”.")


class HiddenRules(Field):
    """A whole set of rules that the page remembers. Its `data` is None if it is blank or can't be read."""

    widget = HiddenInput()

    def _value(self) -> str:
        return self.data.text if self.data else ""

    def process_formdata(self, valuelist: list[str]) -> None:
        with suppress(msgspec.DecodeError, RecursionError, SettingsError):
            self.data = draft_rules(msgspec.json.decode(valuelist[0])) if valuelist else None


class Choice(RadioField):
    """A choice among `answers`, which has the label of each value."""

    macro = "choice"

    def __init__(self, answers: Mapping[Any, str], **options: Any) -> None:
        values = {str(value): value for value in answers}
        choices = {str(value): words for value, words in answers.items()}
        super().__init__(choices=choices, coerce=lambda given: values.get(str(given), given), **options)
        self.answers = answers

    def process_formdata(self, valuelist: list[str]) -> None:
        super().process_formdata(valuelist or [""])  # so that no answer is not taken for the answer None


class Part(PlainForm):
    """Several inputs that together hold one value. A subclass that has `inputs_for` also overrides `data`."""

    macro: ClassVar[str]

    @staticmethod
    def inputs_for(value: Any) -> Any:
        """Split a value into the value of each input, by name."""
        return value

    @classmethod
    def field(cls, **attributes: Any) -> Any:
        """Make a field of this part, with these further inputs or other attributes."""
        return _PartField(type(cls.__name__, (cls,), attributes))


class _PartField(FormField):  # type: ignore[type-arg]
    def process(self, formdata: Any, data: Any = unset_value, extra_filters: Any = None) -> None:
        super().process(formdata, data if data is unset_value else self.form_class.inputs_for(data))


class Rows(FieldList):  # type: ignore[type-arg]
    """A list whose rows can be added, moved and removed."""

    max_entries: int

    def add_row(self) -> None:
        self.append_entry({})


class Players(Part):
    macro = "players"
    _COUNTS: ClassVar = {str(count): str(count) for count in range(2, MOST_PLAYERS + 1)}
    fewest = DropDown("Fewest", choices=_COUNTS, coerce=int)
    most = DropDown("Most", choices=_COUNTS, coerce=int)

    @staticmethod
    def inputs_for(value: list[int]) -> dict[str, int]:
        return {"fewest": value[0], "most": value[1]}

    @property
    def data(self) -> Any:
        return [self.fewest.data, self.most.data]


def amount_field(amount: Amount, label: str = "") -> Any:
    """Make a field for a number, or for a table if the amount may be one. By default, its label is the unit."""
    units = amount.unit.replace("}", "s}") if amount.unit.endswith("}") else plural(amount.unit)
    field = NumberField(label or units, amount.least, amount.most)
    if not amount.by:
        return field
    of, counts = ("points", (-MOST_POINTS, MOST_POINTS)) if amount.by == "total" else (amount.by, (1, 99))
    row = Part.field(count=NumberField(f"From this many {of}", *counts, optional=True), amount=field)
    return Table(row, of, min_entries=1, max_entries=99)


class Table(Rows):
    """One number, or a table of numbers by the count of players or of a meld's cards, or by a total of points."""

    macro = "table"

    def __init__(self, row: Any, of: str, **options: Any) -> None:
        super().__init__(row, validators=[Table._check_counts], **options)
        self.of, self.by_total = of, of == "points"

    def process(self, formdata: Any, data: Any = unset_value, extra_filters: Any = None) -> None:
        rows = [{"amount": data}]
        if isinstance(data, dict):
            rows = [{"count": count, "amount": data[count]} for count in sorted(data, key=int)]
        super().process(formdata, rows)

    def _counts(self) -> list[int | None]:
        """List each line's count. By total, the first line is for any total below the others, whatever its number."""
        first, *others = (row["count"].data for row in self)
        starts = [start for start in others if start is not None]
        return [min(starts) - 1 if self.by_total and starts and (first or 0) >= min(starts) else first, *others]

    @staticmethod
    def _check_counts(form: Any, table: "Table") -> None:
        counts = table._counts()
        if counts[1:] and not table.errors and (None in counts or len(set(counts)) < len(counts)):
            raise ValidationError(f"Give each line a different number of {table.of}.")

    @property
    def data(self) -> Any:
        table = {str(count): row["amount"].data for count, row in zip(self._counts(), self, strict=True)}
        return self[0]["amount"].data if self._counts() == [None] else table

    def add_row(self) -> None:
        if self[0]["count"].data is None and not self[0]["count"].errors:
            fill(self[0]["count"], 0 if self.by_total else 2)
        self.append_entry({"amount": self[-1]["amount"].data})


class ChoiceOr(Part):
    """Some named answers, or else a number. Its inputs are `pick` and `other`."""

    macro = "choice_or"

    @staticmethod
    def inputs_for(value: Any) -> dict[str, Any]:
        return {"pick": OTHER, "other": value} if isinstance(value, int | dict) else {"pick": value}

    def validate(self, extra_validators: Any = None) -> bool:
        """Validate the choice, and the number only if it was picked, since it is otherwise hidden."""
        return super().validate() if self["pick"].data == OTHER else self["pick"].validate(self)

    @property
    def data(self) -> Any:
        return self["other"].data if self["pick"].data == OTHER else self["pick"].data
