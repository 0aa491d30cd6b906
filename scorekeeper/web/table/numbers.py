"""A form's field for a score."""

from typing import Any

from wtforms import Field
from wtforms.widgets import TextInput

from scorekeeper.rummy.errors import NotationError
from scorekeeper.rummy.numbers import read_number
from scorekeeper.rummy.rules.settings.parts import MOST_POINTS


def read_sum(text: str, *, signed: bool = False) -> int:
    """Read a whole number or a sum: "35+60" is 95."""
    if (total := read_number(text)) is None:
        raise NotationError(f"“{text.strip()[:40]}” is not a whole number, or a sum such as 35+60.")
    if total < 0 and not signed:
        raise NotationError("This can’t be less than 0.")
    if abs(total) > MOST_POINTS:
        raise NotationError(f"A score can be {MOST_POINTS:,} at most.")
    return total


class SumField(Field):
    """A number or a sum. Blank is None, and what was typed is shown again after an error."""

    widget = TextInput()

    def __init__(self, label: str | None = None, *, signed: bool = False, **options: Any) -> None:
        # An iPhone's number pad has no minus.
        keys = {"inputmode": "text" if signed else "tel", "autocomplete": "off", "maxlength": 200}
        super().__init__(label, render_kw=keys, **options)
        self.signed = signed

    def _value(self) -> str:
        return str(self.raw_data[0]) if self.raw_data else "" if self.data is None else str(self.data)

    def process_formdata(self, valuelist: list[Any]) -> None:
        self.data = None
        if valuelist and valuelist[0].strip():
            self.data = read_sum(valuelist[0][:400], signed=self.signed)
