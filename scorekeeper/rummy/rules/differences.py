"""Compare two sets of rules."""

from typing import Any, NamedTuple

from scorekeeper.rummy.cards import Pack
from scorekeeper.rummy.words import listed

from .document import MERGED, to_document
from .presets import preset
from .repacking import moved_to
from .settings import SETTINGS, Rules

MOST_NAMED = 3


class Difference(NamedTuple):
    """A setting as JSON, before and after. `key` names the entry in `values`, `events` or `gin`; None is "absent"."""

    setting: str
    key: str | None
    before: Any
    after: Any


def differences(rules: Rules, base: Rules | None = None) -> list[Difference]:
    """List the settings that differ from `base`, apart from the name. By default, `base` is the rules' own preset."""
    before, after = by_place(base or preset(rules.preset).rules, rules.cards), by_place(rules, rules.cards)
    places = sorted(before | after, key=lambda place: Rules.__struct_fields__.index(place[0]))
    return [
        Difference(*place, before.get(place), after.get(place))
        for place in places
        if before.get(place) != after.get(place) and place[0] not in ("name", "preset")
    ]


def changes(rules: Rules, base: Rules | None = None) -> dict[str, str]:
    """Name each difference that a player would count, such as {"ace": "the ace", "values": "card values"}."""
    found = {}
    for setting, key, before, after in differences(rules, base):
        if setting == "events":
            found[f"events.{key}"] = f"“{(after or before)['label']}”"
        elif rules.buying or not setting.startswith("buy_"):
            name = f"gin.{key}" if setting == "gin" else setting
            found[name] = SETTINGS[name].called
    return found


def what_changed(rules: Rules, base: Rules | None = None) -> str:
    """Sum up the differences in a phrase, such as "card values and the ace", or return "" if there are none."""
    names = list(changes(rules, base).values())
    if len(names) > MOST_NAMED:
        names[MOST_NAMED - 1 :] = [f"{len(names) - MOST_NAMED + 1} more"]
    return listed(names)


def by_place(rules: Rules, pack: Pack) -> dict[tuple[str, str | None], Any]:
    """Flatten rules by (setting, key). Cards take their names in `pack`, so that a new pack counts as one change."""
    document = moved_to(to_document(rules), pack)
    document["pack"] = rules.pack
    entries: dict[tuple[str, str | None], Any] = {
        (setting, key): item for setting in MERGED for key, item in document.pop(setting).items()
    }
    return entries | {(setting, None): value for setting, value in document.items()}
