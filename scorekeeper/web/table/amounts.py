"""Reading a stake or a payment as people type it."""

import re
import unicodedata
from typing import Any

from wtforms import Field
from wtforms.validators import NumberRange, Optional
from wtforms.widgets import TextInput

from scorekeeper.rummy.errors import NotationError
from scorekeeper.rummy.log.wording import amount_words
from scorekeeper.rummy.numbers import plain_text
from scorekeeper.rummy.sheet.facts import HIGHEST_STAKE

_HUNDREDTHS = re.compile(r"([0-9]{1,9}) ?(?:¢|c|p|cents?|pence|penny|pennies)")
_AMOUNT = re.compile(r"([0-9]{0,9}|[1-9][0-9]{0,2}(?:,[0-9]{3})+(?=\.))(?:[.,]([0-9]{0,2}))?")
_A_POINT = re.compile(r" ?(?:a|per|/) ?(?:point|pt)$")


def read_amount(text: str) -> int:
    """Read an amount of money, in hundredths: "0.05", "$.05", "0,05" and "5¢" are all 5."""
    typed = _A_POINT.sub("", plain_text(text).rstrip("."))
    if small := _HUNDREDTHS.fullmatch(typed):
        return int(small[1])
    bare = "".join(letter for letter in typed if unicodedata.category(letter) != "Sc" or letter == "¢").strip()
    if not (amount := _AMOUNT.fullmatch(bare)) or not (amount[1] or amount[2]):
        raise NotationError(f"“{text.strip()[:40]}” is not an amount in whole hundredths, such as 0.05 or 2.")
    return int(amount[1].replace(",", "") or 0) * 100 + int((amount[2] or "").ljust(2, "0"))


class AmountField(Field):
    """An amount of money, in hundredths. Blank is None, and what was typed is shown again after an error."""

    widget = TextInput()

    def __init__(self, label: str | None = None, **options: Any) -> None:
        super().__init__(label, render_kw={"inputmode": "decimal", "autocomplete": "off", "maxlength": 40}, **options)

    def _value(self) -> str:
        return str(self.raw_data[0]) if self.raw_data else amount_words(self.data) if self.data else ""

    def process_formdata(self, valuelist: list[Any]) -> None:
        self.data = None
        if valuelist and valuelist[0].strip():
            self.data = read_amount(valuelist[0][:80])


def stake_field() -> AmountField:
    return AmountField(
        "Stakes: how much a point?",
        description="Such as 0.01. Leave it empty to play for nothing.",
        validators=[Optional(), NumberRange(max=HIGHEST_STAKE, message=f"{amount_words(HIGHEST_STAKE)} is the most.")],
    )
