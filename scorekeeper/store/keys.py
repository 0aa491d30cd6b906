"""Make random keys, and read the clock."""

import secrets
import time

# Crockford's base 32: no I, L, O or U, so that it can be read from a card.
ALPHABET = "0123456789abcdefghjkmnpqrstvwxyz"


def new_key(length: int = 16) -> str:
    """Make a random key, with five bits to each character."""
    return "".join(ALPHABET[byte % 32] for byte in secrets.token_bytes(length))


def new_link() -> str:
    return new_key(26)


def now() -> int:
    """Give the present moment as it is stored: in whole seconds since 1970, UTC."""
    return int(time.time())
