"""Turns the bytes of a user's file into text."""

from charset_normalizer import from_bytes

# A file as short as a score sheet is too little to tell any more encodings apart.
ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]


def decode(data: bytes) -> str | None:
    """Returns the text, or None if the bytes are in none of the usual encodings."""
    # Rows of figures look like noise to the library. So it must put up with any amount, and not prefer a misreading
    # of UTF-8 that looks tidier.
    matches = from_bytes(data, cp_isolation=ENCODINGS, threshold=100)
    found = min(matches, key=lambda match: "utf_8" not in match.could_be_from_charset or 0 in data[:4], default=None)
    return None if found is None else str(found)
