"""Ids by which a game or a player is known in every copy of a history.

They come from content, so that copies which were made before there were ids agree. No release may change how.
"""

import datetime
from collections.abc import Iterable
from hashlib import sha256

from .families.names import name_key


def lasting_player_id(name: str) -> str:
    return _digest(name_key(name))


def lasting_game_id(
    at: int, opening: Iterable[tuple[str, str]], date: datetime.date | None, names: Iterable[str]
) -> str:
    """From its first action's slots and values. A paper game has no time, so it goes by its date and players too."""
    paper = () if at else (str(date), *map(name_key, names))
    return _digest("\n".join([str(at), *sorted(f"{slot}={value}" for slot, value in opening), *paper]))


def _digest(text: str) -> str:
    return sha256(text.encode()).hexdigest()[:16]
