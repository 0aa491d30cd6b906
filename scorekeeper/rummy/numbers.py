"""Reading a whole number as people type, say or save it. Every form and every score sheet goes through here."""

import re
import unicodedata

LONGEST = 400
_DASHES = str.maketrans(dict.fromkeys("‐‑‒–—―−", "-"))
_UNIT = re.compile(r" ?(points?|pts?)$")
_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}([,'’ ])[0-9]{3}(\1[0-9]{3})*")
_WHOLE = re.compile(r"([0-9]{1,15})(?:[.,](?!000$)0*)?")


def plain_text(text: str) -> str:
    """Give text in lower case, with ordinary digits and hyphens, single spaces, and no invisible marks."""
    seen = "".join(letter for letter in text if unicodedata.category(letter) != "Cf")
    return " ".join(unicodedata.normalize("NFKC", seen).translate(_DASHES).casefold().split())


def read_number(text: str) -> int | None:
    """Read a whole number or a sum, or give None. "1,500", "1 500", "1500.0" and "= 900 plus 600 points" are 1500."""
    typed = plain_text(text[: LONGEST + 1]).replace("plus", "+").replace("minus", "-")
    typed = _UNIT.sub("", typed.rstrip("+=. ").lstrip("= "))
    first, *rest = re.split(r" ?([+-]) ?", typed if typed.startswith(("+", "-")) else f"+{typed}")
    terms = [_read_term(term) for term in rest[1::2]]
    if first or len(text) > LONGEST or None in terms:
        return None
    return sum(-term if sign == "-" else term for sign, term in zip(rest[::2], terms, strict=True) if term)


def _read_term(text: str) -> int | None:
    """Read one number of a sum. "1.000" is refused, since it could be one or one thousand."""
    if _THOUSANDS.fullmatch(text):
        return int(re.sub(r"[^0-9]", "", text))
    return int(whole[1]) if (whole := _WHOLE.fullmatch(text)) else None
