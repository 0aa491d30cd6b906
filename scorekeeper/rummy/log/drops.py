"""A player can drop out of a round or sit it out, but not both. Whichever is said last replaces the other."""

from collections import ChainMap

from scorekeeper.rummy.rules.settings import Rules
from scorekeeper.rummy.sheet.events import stand_ins
from scorekeeper.rummy.sheet.facts import Hand

from .slots import Changes


def displaced(rules: Rules, facts: Changes, changes: Changes) -> Changes:
    """Give the changes that take off each drop or "sat out" that these replace. It may be an earlier one of these."""
    now = ChainMap(changes, facts)
    found: Changes = {}
    for slot in reversed(changes):
        if slot.kind not in ("hand", "events") or slot in found:
            continue
        hand, _, events = slot.whole_hand
        if now.get(hand) == Hand(sat_out=True) and (drops := stand_ins(rules, now.get(events) or ())):
            rest = tuple(key for key in now[events] if key not in drops)
            found |= {events: rest or None} if slot == hand else {hand: None}
    return found
