"""Move a game's rules to another pack, so that the game can still be played."""

from collections.abc import Mapping
from typing import Any

from scorekeeper.rummy.cards import Pack

from .normalising import pack_of, repacked

SKIP_POINTS = 15


def moved_to(document: Mapping[str, Any], pack: Pack) -> dict[str, Any]:
    """Move a document to a pack. Cards that the pack lacks are left out, and new ranks are valued like the nearest."""
    if pack_of(document) is pack:
        return dict(document)
    moved = repacked(document, pack)
    moved["rounds"] = [_without_nulls(round) for round in moved["rounds"]]
    moved["events"] = {key: _without_nulls(event) for key, event in moved["events"].items()}
    values = moved["values"]
    known = {rank: values[name] for name, rank in pack.ranks.items() if name in values}
    for name, rank in pack.ranks.items():
        if known and name not in values:
            nearest = min(known, key=lambda other: abs(other - rank))
            values[name] = rank if known[nearest] == nearest else known[nearest]
    if known and pack.skips:
        values.setdefault("skip", SKIP_POINTS)
    return moved


def _without_nulls(item: Mapping[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in item.items() if value is not None}
