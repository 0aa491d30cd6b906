"""A field for a small table typed on one line, used where rows of fields would crowd a round or a bonus."""

import re
from typing import Any

from wtforms import Field, ValidationError
from wtforms.widgets import TextInput

from scorekeeper.rummy.words import signed

from .fields import number

LONGEST, MOST_PAIRS = 400, 20
_NUMBER = r"[-+−–]?\d+(?:,\d{3}(?!\d))?"
_PAIR = re.compile(rf"({_NUMBER})\s*[:=]\s*((?:{_NUMBER})(?!\d|\s*[:=]))[\s,;.]*")


def pairs(text: str | None) -> int | dict[str, int] | None:
    """Read "50" as 50, "0: 50, 1,500: 90" as {"0": 50, "1500": 90} and a blank as None, or raise ValueError."""
    text = (text or "").strip()
    if len(text) > LONGEST:
        raise ValueError(text)
    if not re.search("[:=]", text):
        return number(text)
    found = _PAIR.findall(text)
    table = {str(number(key)): number(value) or 0 for key, value in found}
    if _PAIR.sub("", text) or not len(found) == len(table) <= MOST_PAIRS:
        raise ValueError(text)
    return table


def pairs_text(value: int | dict[str, int] | None) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{key}: {value[key]}" for key in sorted(value, key=int))
    return "" if value is None else str(value)


class PairsField(Field):
    widget = TextInput()

    def __init__(self, label: str, keys: range, values: range, *, advice: str, bare: bool, **options: Any) -> None:
        """Make a field whose keys and values must be in these ranges. `bare` allows one number in place of a table."""
        super().__init__(label, **options)
        self.keys, self.values, self.advice, self.bare = keys, values, advice, bare

    def _value(self) -> str:
        return self.raw_data[0] if self.raw_data else pairs_text(self.data)

    def process_formdata(self, valuelist: list[str]) -> None:
        try:
            self.data = pairs(valuelist[0] if valuelist else "")
        except ValueError:
            raise ValueError(self.advice) from None

    def pre_validate(self, form: Any) -> None:
        found = self.data
        if isinstance(found, int) and not self.bare:
            raise ValidationError(self.advice)
        table = found if isinstance(found, dict) else {}
        amounts = [found] if isinstance(found, int) else table.values()
        for numbers, allowed in ((map(int, table), self.keys), (amounts, self.values)):
            if (wrong := next((each for each in numbers if each not in allowed), None)) is not None:
                raise ValidationError(f"{signed(wrong)} must be from {signed(allowed[0])} to {allowed[-1]:,}.")
