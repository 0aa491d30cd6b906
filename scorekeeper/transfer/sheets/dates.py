"""Dates as people write them. Day and month are never guessed."""

import datetime
import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from typing import Literal, NamedTuple

from scorekeeper.transfer.errors import AmbiguousFile, TransferError, quoted

Order = Literal["dmy", "mdy"]

# English, German, French, Spanish, Italian, Dutch and Portuguese, without accents.
MONTHS = (
    "january januar janvier enero gennaio januari janeiro",
    "february februar fevrier febrero febbraio februari fevereiro",
    "march marz maerz mrz mars marzo maart mrt marco",
    "april avril abril aprile",
    "may mai mayo maggio mei maio",
    "june juni juin junio giugno junho",
    "july juli juillet julio luglio julho",
    "august aout agosto augustus",
    "september septembre septiembre settembre setembro",
    "october oktober octobre octubre ottobre outubro",
    "november novembre noviembre novembro",
    "december dezember decembre diciembre dicembre dezembro",
)
DAY = r"(?P<day>\d{1,2})(?:st|nd|rd|th|er|\.)?"
MONTH = r"(?P<name>[^\W\d_]{3,10})\.?"
YEAR = r"['’]?(?P<year>\d{4}|\d\d)(?!\d|:\d)"
FORMS = [
    re.compile(rf"(?<![\d/.]){form}", re.IGNORECASE)
    for form in (
        r"(?P<year>\d{4}) ?[-/.年년] ?(?P<month>\d{1,2}) ?[-/.月월] ?(?P<day>\d{1,2})(?!\d)[日일]?",
        rf"(?P<day>\d{{1,2}})(?P<mark>[-/.]) ?(?P<either>\d{{1,2}})(?P=mark) ?{YEAR}",
        rf"(?P<year>\d{{4}})[-/ ]{MONTH}[-/ ]{DAY}(?!\d)",
        rf"{DAY}[-/ ]?(?:of |de )?{MONTH},?[-/ ]?(?:de )?{YEAR}",
        rf"\b{MONTH}[-/ ]?{DAY}(?:, ?|[-/ ]){YEAR}",
        r"^(?P<year>(?:19|20)\d\d)(?P<month>\d\d)(?P<day>\d\d)$",
    )
]
PART = re.compile(rf"(19|20)\d\d|(?![34]/[34]$)\d\d?/\d\d?|({DAY}[- ])?{MONTH}([- ]\d{{1,4}}\w{{0,2}})?")
SERIAL_ZERO = datetime.date(1899, 12, 30)


class WrittenDate(NamedTuple):
    """A date found in some text. If `either_way`, it was all figures, and `day` is merely the first of them."""

    text: str
    year: int
    month: int
    day: int
    either_way: bool = False

    @property
    def settles(self) -> Order | None:
        if not self.either_way or (self.day > 12) == (self.month > 12):
            return None
        return "dmy" if self.day > 12 else "mdy"


@lru_cache(maxsize=8192)
def find_date(text: str) -> WrittenDate | None:
    """The first date in a cell or a title."""
    for form in FORMS:
        for found in form.finditer(text[:300]):
            parts = found.groupdict()
            month = _month(parts["name"]) if "name" in parts else int(parts.get("month") or parts["either"])
            if month is not None:
                return WrittenDate(found[0], _year(parts["year"]), month, int(parts["day"]), "either" in parts)
    return None


def is_part_date(text: str) -> bool:
    """True of a year, a month, or a day with no year. “3/4” and “1 set” are more likely contracts."""
    found = PART.fullmatch(text)
    if found and found["name"]:
        return found["name"].lower() not in ("set", "out") and _month(found["name"]) is not None
    return found is not None


def date_in_column(text: str) -> WrittenDate | None:
    """In a column of dates, five figures are a spreadsheet's count of days."""
    if serial := re.fullmatch(r"([1-6]\d{4})([.,]\d+)?", text):
        day = SERIAL_ZERO + datetime.timedelta(int(serial[1]))
        return WrittenDate(text, day.year, day.month, day.day)
    return find_date(text)


class DateReader:
    """Reads all the dates of one file in the same order of day and month."""

    def __init__(self, dates: Iterable[WrittenDate], given: Order | None) -> None:
        settled = {date.settles: date for date in dates if date.settles}
        self.order = given
        if len(settled) == 1:
            [(order, proof)] = settled.items()
            self.order = order
            if given and given != self.order:
                first = "day" if self.order == "dmy" else "month"
                raise AmbiguousFile(
                    f"The date {quoted(proof.text)} can only have the {first} first.",
                    "dates",
                    {order: f"{first.title()} first"},
                )

    def read(self, date: WrittenDate, where: str) -> datetime.date:
        month, day = date.month, date.day
        if date.either_way and month != day:
            order = date.settles or self.order
            if order is None and max(month, day) <= 12 and min(month, day) > 0:
                dmy, mdy = f"{day} {_name(month)}", f"{_name(day)} {month}"
                asked = f"{where}: {quoted(date.text)} could be {dmy} or {mdy}."
                raise AmbiguousFile(asked, "dates", {"dmy": f"Day first: {dmy}", "mdy": f"Month first: {mdy}"})
            if order == "mdy":
                month, day = day, month
        try:
            if 1900 <= date.year <= 2200:
                return datetime.date(date.year, month, day)
        except ValueError:
            pass
        raise TransferError(f"{where}: there is no such date as {quoted(date.text)}.")


def _name(month: int) -> str:
    return MONTHS[month - 1].split()[0].title()


def _month(word: str) -> int | None:
    word = unicodedata.normalize("NFKD", word.casefold()).encode("ascii", "ignore").decode()
    months = [month for month, names in enumerate(MONTHS, 1) if f" {word}" in f" {names}"]
    return months[0] if len(months) == 1 and len(word) >= 3 else None


def _year(figures: str) -> int:
    """Two figures mean the latest such year that has begun."""
    if len(figures) == 4:
        return int(figures)
    latest = datetime.date.today().year + 1  # it may be next year already where the sheet was written
    return latest - (latest - int(figures)) % 100
