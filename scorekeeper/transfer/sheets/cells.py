"""Reads one cell of a score sheet."""

import re
import unicodedata
from decimal import Decimal
from functools import lru_cache

from scorekeeper.rummy.numbers import read_number
from scorekeeper.rummy.rules.settings.parts import MOST_POINTS

DASHES = str.maketrans(dict.fromkeys("‐‑‒–—―−", "-"))
OUT = re.compile(r"-+|[x×✗✘✓✔*★/]|(went )?out[.!]?")
AWAY = re.compile(r"n/?a|dnp|away|absent|sick|sat out|left|quit|dnf|(to )?bed|went home|did(n['’]t| not) play")
SMUDGE = re.compile(r"\W*\d[\d.,?]*\W*|(?=.*\d)[\dOolI]{2,4}|-?\d+ ?\(-?\d+\)")
WON = "[*★✓✔🏆👑]|(won|win|w)!?"
WIN_MARK = re.compile(rf"(?i)\d ?({WON}|\((w|win)\))$")
UNSEEN = re.compile(r"\x1b\[[0-9;]*m|[\x00-\x08\x0e-\x1f\x7f\u200b\u2060\ufeff]")
# A spreadsheet runs a cell that starts with one of these, unless an apostrophe comes first.
ACTIVE = "=+-@'"


@lru_cache(maxsize=4096)  # equal cells then share one string
def tidy(text: str) -> str:
    """Returns a cell without stray spaces, hidden characters, or the apostrophe that keeps it from being a formula."""
    text = " ".join(unicodedata.normalize("NFC", UNSEEN.sub("", text)).split())
    if len(text) > 4 and text[:2] == text[-2:] == "**":  # bold, in a table copied from a chat
        text = text[2:-2]
    return text[1:] if len(text) > 1 and text[0] == "'" and text[1] in ACTIVE else text


def as_text(text: str) -> str:
    """Returns the cell to write so that a spreadsheet shows this text, and `tidy` gives it back."""
    text = " ".join(text.split())
    return f"'{text}" if text and text[0] in ACTIVE else text


@lru_cache(maxsize=4096)
def plain(text: str) -> str:
    """Returns the form in which two spellings of a word, a name or a number are equal."""
    return unicodedata.normalize("NFKC", text).translate(DASHES).casefold()


@lru_cache(maxsize=4096)
def number(text: str) -> int | None:
    """Reads a whole number however it is written: 25, +25, 25.0, (25), 25-, 1,250, 25 pts, or 10+15."""
    if len(text) > 60:
        return None
    text = re.sub(rf" ?(points?|pts?\.?|{WON}|(out|gin|knock|undercut)!?|\([^\d()]+\))$", "", plain(text))
    if negative := re.fullmatch(r"\(([\d.,]+)\)|([\d.,]+)-", text):
        text = f"-{negative[1] or negative[2]}"
    # A spreadsheet may write 1,250 as 1.250, or as 1.25E+03.
    if re.fullmatch(r"[+-]?[1-9]\d{0,2}\.(?!000)\d{3}", text):
        text = text.replace(".", ",")
    elif re.fullmatch(r"[+-]?\d+([.,]\d*)?e[+-]?\d{1,2}", text):
        text = f"{Decimal(text.replace(',', '.')):f}"
    # Without an equals sign, "105-60" may be two players' scores and "3-14" a date.
    is_pair = re.search(r"\d ?-", text) and not text.startswith("=")
    return None if is_pair or text.endswith(("+", "=")) else read_number(text)


def is_out(text: str) -> bool:
    return OUT.fullmatch(plain(text)) is not None


def is_away(text: str) -> bool:
    return AWAY.fullmatch(plain(text)) is not None


@lru_cache(maxsize=4096)
def score(text: str) -> int | None:
    """Returns the points in a cell that is not blank, or None if it holds no score."""
    points = number(text)
    if points is None:
        return 0 if is_out(text) else None
    return points if abs(points) <= MOST_POINTS else None


@lru_cache(maxsize=4096)
def has_figure(text: str) -> bool:
    """Tells whether a cell holds a number, even a smudged one such as “5?”, “12.5” or “3O”."""
    return number(text) is not None or SMUDGE.fullmatch(text) is not None


@lru_cache(maxsize=4096)
def is_scored(text: str) -> bool:
    return has_figure(text) or is_out(text)
