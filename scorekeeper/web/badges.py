"""Each player's colour and initial, which are the same on every page."""

from collections import Counter
from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple, cast
from unicodedata import category

from flask import g

from scorekeeper.store.families.players import names_of

COLOURS = 12  # .p0 to .p11 in style.css


class Badge(NamedTuple):
    initial: str
    colour: int


def badge_of(player_id: int) -> Badge:
    return _badges().get(player_id, Badge("?", 0))


def badge_named(name: str) -> Badge:
    return _badges().get(name, Badge("?", 0))


def _badges() -> dict[int | str, Badge]:
    """By id and by name. Colours go round in the order that players joined the family, so regulars differ."""
    if "badges" not in g:
        names, g.badges = names_of(g.family.id), {}
        for place, ((id, name), initial) in enumerate(zip(names.items(), initials([*names.values()]), strict=True)):
            g.badges[id] = g.badges[name] = Badge(initial, place % COLOURS)
    return cast(dict[int | str, Badge], g.badges)


def initials(names: Sequence[str]) -> list[str]:
    """One letter where that is enough. Margaret and Michael are Ma and Mi, and Ann B and Ann C are AB and AC."""
    ways = [(_letter(name), _letter(name) + _second(name), _letter(name) + _last(name)) for name in names]
    taken = Counter(way for each in ways for way in set(each))
    return [next((way for way in each if taken[way] == 1), each[0]) for each in ways]


def _letter(text: str) -> str:
    """With the marks that belong to it."""
    return text[:1].upper() + "".join(takewhile(lambda mark: category(mark) in ("Mn", "Mc", "Sk"), text[1:]))


def _second(name: str) -> str:
    return name[1:2] if name[:2].isalpha() else ""


def _last(name: str) -> str:
    *others, last = name.split() or [""]
    return _letter(last) if others else name[1:][-1:] if name.isalnum() else ""
