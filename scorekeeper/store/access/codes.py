"""Make and show invitation codes, and read the codes and links that people type.

>>> read_secret("Join us! http://192.168.1.5:8000/join/0123456789abcdefghjkmnpqrs.")
'0123456789abcdefghjkmnpqrs'
>>> read_secret("k7m-2qo")
'k7m2q0'
"""

import re
import secrets
import unicodedata
from itertools import pairwise
from urllib.parse import unquote

from scorekeeper.store.errors import StoreError

CODE_LENGTH, LINK_LENGTH = 6, 26
LONGEST_TEXT = 2000  # room for the whole message that a link came in
# One letter from each group that rhymes (B C D P T V, J K, M N), and no vowel to spell a word with.
CODE_ALPHABET = "0123456789fhkmqrtwxy"
# What someone may type for a character that they saw or heard. None of these is itself ever in a code or a link.
CODE_SLIPS = str.maketrans("oilszbgn", "0115286m")
LINK_SLIPS = str.maketrans("oilu", "011v")
DIGIT_WORDS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")


def new_code() -> str:
    return "".join(secrets.choice(CODE_ALPHABET) for _ in range(CODE_LENGTH))


def in_groups(secret: str) -> list[str]:
    """Space out a secret for reading: a code as 3 + 3, and a link as four groups of 4 and two of 5."""
    cuts = (0, 3, 6) if len(secret) == CODE_LENGTH else (0, 4, 8, 12, 16, 21, 26)
    return [secret[start:end].upper() for start, end in pairwise(cuts)]


def read_secret(text: str) -> str:
    """Find a code or a link's secret in what was typed. Their lengths tell them apart."""
    if len(text) > LONGEST_TEXT:
        raise StoreError(f"That is more than {LONGEST_TEXT:,} characters. Paste only the link.")
    # A mail service may wrap a link in one of its own.
    plain = unicodedata.normalize("NFKC", unquote(text)).casefold()
    if links := {link[1].translate(LINK_SLIPS) for link in re.finditer(r"/join/([0-9a-z]{26})(?![0-9a-z])", plain)}:
        if len(links) > 1:
            raise StoreError("There is more than one link there. Paste only the one that you want.")
        return links.pop()
    _, is_link, plain = plain.rpartition("/join/")
    if not is_link and re.search(r"://|/games/|/families/", plain):
        raise StoreError("That is a page’s address, which lets no one in. Ask for the link under “Invite” in the menu.")
    words = re.findall(r"[^\W_]+", plain)
    typed = "".join(words)
    if len(typed) not in (CODE_LENGTH, LINK_LENGTH):
        typed = "".join(str(DIGIT_WORDS.index(word)) if word in DIGIT_WORDS else word for word in words)
    if not typed.isascii():
        raise StoreError("Links and codes have only digits and the letters A to Z.")
    if len(typed) == LINK_LENGTH:
        return typed.translate(LINK_SLIPS)
    if is_link:
        raise StoreError(f"That link isn’t whole: it should end in {LINK_LENGTH} letters and digits. Copy it again.")
    if len(typed) == CODE_LENGTH:
        return typed.translate(CODE_SLIPS)
    if not typed:
        raise StoreError("Type a game’s code, or paste a link.")
    raise StoreError(
        f"A game’s code has {CODE_LENGTH} letters and digits, and a family’s card has {LINK_LENGTH}. "
        f"That has {len(typed)}."
    )
