"""What counts as a name, and when two are the same."""

import unicodedata

from scorekeeper.store.errors import StoreError

LONGEST_NAME = 40
# Joiners hold emoji and some scripts together; other invisible marks only make equal names differ.
JOINERS = "\u200c\u200d"


def clean_name(text: str) -> str:
    """Trimmed, with single spaces and no invisible marks. It may come out empty."""
    spaced = " ".join(unicodedata.normalize("NFC", text).split())
    seen = "".join(c for c in spaced if c in JOINERS or unicodedata.category(c) not in ("Cc", "Cf", "Cs"))
    name = " ".join(seen.split()).strip(JOINERS + " ")
    if len(name) > LONGEST_NAME:
        raise StoreError(f"A name can have {LONGEST_NAME} letters at most, and that one has {len(name)}.")
    return name


def name_key(name: str) -> str:
    """Equal for names that differ only in letter case, or in the kind of apostrophe."""
    return unicodedata.normalize("NFKC", name).casefold().replace("’", "'")
