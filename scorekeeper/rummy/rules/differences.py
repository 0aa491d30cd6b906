"""Compare two sets of rules, and merge two people's changes to the same rules."""

from typing import Any, NamedTuple

from scorekeeper.rummy.cards import Pack
from scorekeeper.rummy.words import listed

from .document import MERGED, to_document
from .presets import preset
from .repacking import moved_to
from .settings import SETTINGS, Rules
from .settings.parts import LONGEST_PROSE, PROSE

MOST_NAMED = 3


class Difference(NamedTuple):
    """A setting as JSON, before and after. `key` names the entry in `values`, `events` or `gin`; None is "absent"."""

    setting: str
    key: str | None
    before: Any
    after: Any


def differences(rules: Rules, base: Rules | None = None) -> list[Difference]:
    """List the settings that differ from `base`, apart from the name. By default, `base` is the rules' own preset."""
    before, after = _entries(base or preset(rules.preset).rules, rules.cards), _entries(rules, rules.cards)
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


def merge(base: Rules, mine: Rules, theirs: Rules) -> tuple[dict[str, Any], list[Difference]]:
    """Merge both people's changes to `base`, and list the clashes. In each, `before` is theirs and `after` is kept."""
    pack = (theirs if mine.pack == base.pack else mine).cards
    was, my, their = (_entries(rules, pack) for rules in (base, mine, theirs))
    document: dict[str, Any] = {setting: {} for setting in MERGED}
    clashes = []
    for place in my | their:
        setting, key = place
        value, is_clash = _settled(was.get(place), my.get(place), their.get(place))
        if setting == "rounds" and len(was[place]) == len(my[place]) == len(their[place]):
            lines = list(map(_settled, was[place], my[place], their[place]))
            # If both changed one line, a round may have moved, so the lists can't be mixed.
            if not any(clash for _, clash in lines):
                value, is_clash = [line for line, _ in lines], False
        if is_clash:
            if setting in PROSE:
                value = _both(was[place], my[place], their[place])
            clashes.append(Difference(setting, key, their.get(place), value))
        if key is None:
            document[setting] = value
        elif value is not None:
            document[setting][key] = value
    return document, clashes


def _settled(was: Any, mine: Any, theirs: Any) -> tuple[Any, bool]:
    """Give whichever value was changed, and whether both were changed differently. Then it is mine."""
    value = theirs if mine == was else mine
    return value, theirs not in (was, value)


def _both(was: str, mine: str, theirs: str) -> str:
    """Add my new lines to their text. If the result would be too long, return only my text."""
    known = {*was.splitlines(), *theirs.splitlines()}
    both = "\n".join([theirs, *(line for line in mine.splitlines() if line not in known)])
    return both if len(both) <= LONGEST_PROSE else mine


def _entries(rules: Rules, pack: Pack) -> dict[tuple[str, str | None], Any]:
    """Flatten rules by (setting, key). Cards take their names in `pack`, so that a new pack counts as one change."""
    document = moved_to(to_document(rules), pack)
    document["pack"] = rules.pack
    entries: dict[tuple[str, str | None], Any] = {
        (setting, key): item for setting in MERGED for key, item in document.pop(setting).items()
    }
    return entries | {(setting, None): value for setting, value in document.items()}
