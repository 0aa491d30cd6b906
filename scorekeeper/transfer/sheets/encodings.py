"""Text from bytes, in whichever encoding a spreadsheet saved it."""

import codecs
import re

from scorekeeper.transfer.errors import TransferError

MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
LATIN = ("cp1252", "mac_roman", "cp1250", "cp850")
OTHERS = ["cp1251", "cp1253", "cp1255", "cp1256", "cp932", "cp949", "gb18030", "big5"]


def decode(data: bytes, warnings: list[str]) -> str:
    for mark, encoding in MARKS.items():
        if data.startswith(mark):
            try:
                return data.decode(encoding)
            except UnicodeDecodeError:
                raise TransferError("This file is damaged, or was cut short. Save it again.") from None
    start = data[:2000]
    for encoding, high_bytes in (("utf-16-le", start[1::2]), ("utf-16-be", start[::2])):
        if high_bytes.count(0) > len(high_bytes) / 2:
            return data.decode(encoding, "replace")
    if len(re.findall(rb"[\x00-\x08\x0e-\x19]", start)) > max(len(start) / 20, 12):
        raise TransferError("This is not a score sheet. Choose a CSV, TSV or xlsx file, or paste the scores.")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        encoding = _likeliest(data)
    if encoding != "cp1252":
        warnings.append("The file doesn’t say which alphabet it uses. If names look wrong, save it as “CSV UTF-8”.")
    return data.decode(encoding, "replace")


def _likeliest(data: bytes) -> str:
    """A sheet is mostly figures, and too short for statistics, so only its words with accents are judged."""
    accented = [word for word in re.findall(rb"[A-Za-z\x80-\xff]+", data[:100_000]) if not word.isascii()]
    if any(re.search(rb"[\x80-\xff]{3}|^([\x81-\x9f][A-Za-z\x80-\xff]){2,}$", word) for word in accented):
        from charset_normalizer import from_bytes

        words = b" ".join(dict.fromkeys(accented))
        if best := from_bytes(b" ".join([words] * 8), cp_isolation=OTHERS).best():
            return best.encoding
    return min(LATIN, key=lambda encoding: sum(_is_odd(word.decode(encoding, "replace")) for word in accented))


def _is_odd(text: str) -> bool:
    """True if this can't be a word as a person would type it."""
    for word in re.split(r"[\xa0–—]|(?<=\w)’(?=\w)", text.strip("“”„«»…€£°×½·•")):
        cased = word.islower() or word.isupper() or word.istitle()
        if word and not (word.isalpha() and cased and not re.search("[ƒªºµ]|.[šžŽŸ]$", word)):
            return True
    return False
