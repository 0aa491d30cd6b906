"""Reading numbers as people type them."""

import re
import unicodedata
from typing import Any

from wtforms import Field
from wtforms.widgets import TextInput

from scorekeeper.rummy.errors import NotationError
from scorekeeper.rummy.rules.settings.parts import MOST_POINTS

_DASHES = str.maketrans("−–—‐", "----")
_NUMBER = r"(?:[0-9]{1,3}(?:,[0-9]{3})+|[0-9]{1,9})"
_UNIT = re.compile(r" ?(?:points?|pts?)$")
_SUM = re.compile(rf"[+-]? ?{_NUMBER}(?: ?[+-] ?{_NUMBER})*")


def read_sum(text: str, *, signed: bool = False) -> int:
    """Read a whole number or a sum: "35+60" is 95."""
    typed = _plain(text)
    if not _SUM.fullmatch(typed):
        raise NotationError(f"“{text.strip()[:40]}” is not a whole number, or a sum such as 35+60.")
    total = sum(int(term) for term in re.findall(r"[+-]?[0-9]+", re.sub("[ ,]", "", typed)))
    if total < 0 and not signed:
        raise NotationError("This can’t be less than 0.")
    if abs(total) > MOST_POINTS:
        raise NotationError(f"A score can be {MOST_POINTS:,} at most.")
    return total


def _plain(text: str) -> str:
    """Strip what dictation, a spreadsheet or a copied message adds: "= 35 plus 60 points." is "35 + 60"."""
    seen = "".join(letter for letter in text if unicodedata.category(letter) != "Cf")
    typed = unicodedata.normalize("NFKC", seen).translate(_DASHES).lower().replace("plus", "+").replace("minus", "-")
    return _UNIT.sub("", " ".join(typed.split()).rstrip("+=. ").lstrip("= "))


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
