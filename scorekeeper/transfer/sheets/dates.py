"""Finds and reads dates as people write them."""

import datetime
import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from dateutil import parser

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
DAY, MONTH, YEAR = r"\d\d?(?:st|nd|rd|th|er|\.)?", r"(?P<month>[^\W\d_]{3,10})\.?", r"['’]?(?:\d{4}|\d\d)(?!\d|:\d)"
SPAN = rf" {DAY}[-/]\d\d(?!\d)"  # as in “Aug 13-19”
NO_YEAR = r"\d\d(?:st|nd|rd|th| ?[ap]m)\b"  # as in “Dec 25, 10am”
FORMS = [
    re.compile(rf"(?i)(?<![\d/.]){form}")
    for form in (
        r"\d{4} ?[-/.年년] ?\d\d? ?[-/.月월] ?\d\d?(?!\d)[日일]?|^(?:19|20)\d{6}$",
        rf"\d\d?(?P<mark>[-/.]) ?\d\d?(?P=mark) ?{YEAR}",
        rf"\d{{4}}[-/ ]{MONTH}[-/ ]{DAY}(?!\d)",
        rf"{DAY}[-/ ]?(?:of |de )?{MONTH},?[-/ ]?(?:de )?(?!{NO_YEAR}){YEAR}",
        rf"\b{MONTH}(?!{SPAN})[-/ ]?{DAY}(?:, ?|[-/ ])(?!{NO_YEAR}){YEAR}",
    )
]
WEEKDAY = r"(mon|tues?|wed(nes)?|thu(rs?)?|fri|sat(ur)?|sun)(day)?"
PART = re.compile(
    rf"(19|20)\d\d|((?i:{WEEKDAY}),? |(?![34]/[34]$))\d\d?/\d\d?|({DAY}[- ])?{MONTH}([- ]\d{{1,4}}\w{{0,2}})?"
)


class WrittenDate(NamedTuple):
    text: str
    days: dict[str, datetime.date]  # what it means in each order that is possible, "dmy" and "mdy"


class _Calendar(parser.parserinfo):
    def month(self, name: str) -> int | None:
        word = unicodedata.normalize("NFKD", name.casefold()).encode("ascii", "ignore").decode()
        months = [month for month, names in enumerate(MONTHS, 1) if f" {word}" in f" {names}"]
        return months[0] if len(months) == 1 and len(word) >= 3 else None

    def convertyear(self, year: int, century_specified: bool = False) -> int:
        latest = datetime.date.today().year + 1  # it may be next year already where the sheet was written
        return year if year > 99 else latest - (latest - year) % 100


CALENDAR = _Calendar()


@lru_cache(maxsize=32_768)
def find_date(text: str) -> WrittenDate | None:
    """Returns the first whole date in a cell or a title. One that doesn't exist, such as 31/2/2021, has no `days`."""
    for found in (found for form in FORMS for found in form.finditer(text[:300])):
        if "month" in found.re.groupindex and not CALENDAR.month(found["month"]):
            continue
        either_way, days = "mark" in found.re.groupindex, dict[str, datetime.date]()
        spelt = " ".join(re.findall(r"\d+|(?!de\b|er\b)\b[^\W\d]{3,}|(?<=\d)[^\W\d]{3,}", found[0]))
        for order in ("dmy", "mdy") if either_way else ("",):
            try:
                day = parser.parse(spelt, CALENDAR, dayfirst=order == "dmy").date()
            except (ValueError, OverflowError):
                continue
            # The parser turns day and month round where it must, and then the date is not in this order.
            if not either_way or int(spelt.split()[0]) == (day.day if order == "dmy" else day.month):
                days |= dict.fromkeys([order] if either_way else ["dmy", "mdy"], day)
        return WrittenDate(found[0], {order: day for order, day in days.items() if 1900 <= day.year <= 2200})
    return None


def date_in_column(text: str) -> WrittenDate | None:
    """Reads a cell in a column of dates, where five figures are a spreadsheet's count of days."""
    if serial := re.fullmatch(r"([1-6]\d{4})([.,]\d+)?", text):
        text = str(datetime.date(1899, 12, 30) + datetime.timedelta(int(serial[1])))
    return find_date(text)


def is_part_date(text: str) -> bool:
    """Tells whether this is a year, a month, or a day with no year. “3/4” and “1 set” are more likely contracts."""
    found = PART.fullmatch(text)
    if found and found["month"]:
        return found["month"].lower() not in ("set", "out") and CALENDAR.month(found["month"]) is not None
    return found is not None


def date_words(day: datetime.date) -> str:
    return f"{day.day} {day:%B %Y}"
