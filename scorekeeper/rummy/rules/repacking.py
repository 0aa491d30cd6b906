"""Move a game's rules to another pack, so that the game can still be played."""

from collections.abc import Mapping
from typing import Any

from scorekeeper.rummy.cards import Pack

from .normalising import SELECTOR_LISTS, pack_of, valued
from .settings import Rules
from .settings.parts import ROUND_WILD

SKIP_POINTS = 15


def moved_to(document: Mapping[str, Any], pack: Pack) -> dict[str, Any]:
    """Move a document to a pack: a jack may become an 11, and cards that the pack lacks are left out."""
    if (old := pack_of(document)) is pack:
        return dict(document)

    def moved(selector: str | None) -> str | None:
        return same_card(selector, old, pack) if selector else None

    def with_moved(item: dict[str, Any], key: str) -> dict[str, Any]:
        return {name: value for name, value in (item | {key: moved(item.get(key))}).items() if value is not None}

    values = {new: points for card, points in document["values"].items() if (new := moved(card))}
    return {
        **document,
        "pack": pack.key,
        **{setting: list(filter(None, map(moved, document[setting]))) for setting in SELECTOR_LISTS},
        "values": _for_every_rank(values, pack),
        "rounds": [with_moved(round, "wild_rank") for round in document["rounds"]],
        "events": {key: with_moved(event, "card") for key, event in document["events"].items()},
    }


def same_card(selector: str, old: Pack, new: Pack) -> str | None:
    """Give the new pack's selector for the same cards, or None if it lacks them."""
    names = dict(zip(old.rank_names, new.rank_names, strict=True))
    if old.numbered != new.numbered and selector not in (*names, ROUND_WILD):
        return None
    return name if (name := names.get(selector, selector)) in valued(new) else None


def left_out(rules: Rules, pack: Pack) -> set[tuple[str, object]]:
    """Find what moving to a pack would leave out. Each is a selector, and its points or the place that names it."""
    named: set[tuple[Any, object]] = {
        *rules.values.items(),
        *((card, setting) for setting in SELECTOR_LISTS for card in getattr(rules, setting)),
        *((round.wild_rank, "rounds") for round in rules.rounds),
        *((event.card, key) for key, event in rules.events.items()),
    }
    return {(card, said) for card, said in named if card and not same_card(card, rules.cards, pack)}


def _for_every_rank(values: dict[str, int], pack: Pack) -> dict[str, int]:
    """Give each of the pack's new ranks a value like that of the nearest rank."""
    known = {rank: values[name] for name, rank in pack.ranks.items() if name in values}
    for name, rank in pack.ranks.items():
        if known and name not in values:
            nearest = min(known, key=lambda other: abs(other - rank))
            values[name] = rank if known[nearest] == nearest else known[nearest]
    if known and pack.skips:
        values.setdefault("skip", SKIP_POINTS)
    return values
