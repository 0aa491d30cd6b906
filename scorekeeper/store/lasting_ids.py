"""A lasting id identifies a player, a game or house rules in every copy of a family's history.

These ids are made from content, so that separate copies agree on them. No release may change how they are made.
"""

import datetime
from collections.abc import Container, Iterable
from hashlib import sha256
from itertools import count

from .names import name_key


def lasting_player_id(name: str) -> str:
    return digest(name_key(name))


def free_id(name: str, taken: Container[str]) -> str:
    """Return the id for a new player or new house rules. Whatever had this name before keeps its own id."""
    ids = (digest(f"{name_key(name)}\n{number}") if number else lasting_player_id(name) for number in count())
    return next(id for id in ids if id not in taken)


def lasting_game_id(
    at: int, opening: Iterable[tuple[str, str]], date: datetime.date | None, names: Iterable[str]
) -> str:
    """Make an id from the slots and values of a game's first action.

    A paper game has no time, so its date and players count too.
    """
    paper = () if at else (str(date), *map(name_key, names))
    return digest("\n".join([str(at), *sorted(f"{slot}={value}" for slot, value in opening), *paper]))


def log_digest(entries: Iterable[tuple[str, str, int]]) -> str:
    """Digest each entry's slot, value and time, so that equal logs are found without being read."""
    return digest("\n".join([f"{slot}={value}@{at}" for slot, value, at in entries]))


def old_payment_id(id: str, at: int) -> str:
    """Make a unique id for a payment from release 2, which gave equal payments between two people the same id."""
    return digest(f"{id} {at}")


def old_name_edits(id: str, name: str) -> dict[str, list[str]]:
    """Infer a player's edits for release 2, which recorded none. An id that doesn't fit the name shows a rename."""
    return {} if id == lasting_player_id(name) else {"name": [digest(name)[:8]]}


def digest(text: str) -> str:
    return sha256(text.encode()).hexdigest()[:16]
