"""The built-in games: one JSON file each, named for its key."""

from functools import cache
from importlib.resources import files
from typing import Any

import msgspec

from scorekeeper.rummy.errors import SettingsError
from scorekeeper.rummy.rules.settings import Rules

DEFAULT = "crummy"


class Variant(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A well-known way to play, as changes to the preset."""

    label: str
    changes: dict[str, Any]


class Preset(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    order: int
    about: str
    group: str  # its heading in lists of games
    rules: Rules
    also_called: tuple[str, ...] = ()
    trade_mark: bool = False  # the name belongs to the game's publisher
    ours: tuple[str, ...] = ()  # settings, or parts such as "target.5", where published rules are silent
    earned: dict[str, str] = {}  # for the rule book: what a player does to get each event
    caveat: str = ""
    variants: tuple[Variant, ...] = ()

    @property
    def names(self) -> tuple[str, ...]:
        return self.rules.name, *self.also_called


@cache
def presets() -> dict[str, Preset]:
    """Every built-in game by its key, in the order offered."""
    paths = (path for path in files(__name__).iterdir() if path.name.endswith(".json"))
    found = (msgspec.json.decode(path.read_bytes(), type=Preset) for path in paths)
    return {game.rules.preset: game for game in sorted(found, key=lambda game: game.order)}


def preset(key: str) -> Preset:
    try:
        return presets()[key]
    except KeyError:
        raise SettingsError(f"There is no game “{key[:60]}”. Choose from {', '.join(presets())}.", "preset") from None
