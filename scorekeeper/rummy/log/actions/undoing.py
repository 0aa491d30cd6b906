"""Undoing an action, and restoring an earlier value. Both add to the end of the log, as every change does."""

from collections.abc import Sequence

from scorekeeper.rummy.errors import ScoreError
from scorekeeper.rummy.log.entries import Entry, Log, value_of
from scorekeeper.rummy.log.slots import FAMILY_ONLY, NOTHING, Changes, Slot
from scorekeeper.rummy.log.wording import describe, meant

from .base import Action, Stale


class Undo(Action):
    """Takes back an action, unless a later one that still stands has changed the same slots or the same hands.

    Nothing stands after the newest action that can be undone, so tapping Undo again and again never sticks.
    """

    when_overtaken = "go on"
    key: str

    def changes(self, log: Log) -> Changes:
        changed = log.changed_by(self.key) if log.can_undo(self.key) else {}
        since = [
            later
            for slot, entry in changed.items()
            for part in slot.whole_hand
            for later in log.history(part)
            if later.number > entry.number and later.key != self.key
            if log.can_undo(later.key) and part in log.changed_by(later.key)
        ]
        if since:
            raise Stale(f"That can’t be undone, because it has been changed since: {describe(log, since[:1])}.")
        return {slot: log.value_on_undo(entry) for slot, entry in changed.items()}


class Restore(Action):
    """Puts back what one of the log's `steps` said. `number` is that of its first entry."""

    when_overtaken = "refuse"
    number: int

    def changes(self, log: Log) -> Changes:
        step = next((step for step in steps(log) if step[0].number == self.number), None)
        if not step or not can_restore(log, step):
            raise ScoreError("That entry can’t be restored.")
        return {Slot.named(entry.slot): value_of(entry) for entry in step}


def steps(log: Log) -> list[list[Entry]]:
    """Group the log's entries by the tap that made them, oldest first.

    Each choice that began the game is a step of its own, since each can be changed alone.
    """
    first, *rest = log.actions.values()
    return [[entry] for entry in first.values()] + [meant([*each.values()]) for each in rest if NOTHING not in each]


def stands(log: Log, step: Sequence[Entry]) -> bool:
    """Whether all that this step wrote is still in its slots."""
    return all(log.newest[Slot.named(entry.slot)].value == entry.value for entry in step)


def can_restore(log: Log, step: Sequence[Entry], *, guest: bool = False) -> bool:
    """Whether a step may be restored. An old seating may not, and nor may the rules of a game that is over."""
    barred = {"seats", "sides"} | (FAMILY_ONLY if guest else {"rules"} if log.sheet.over else set())
    if log.sheet.copied:
        barred.add("ending")
    return barred.isdisjoint(Slot.named(entry.slot).kind for entry in step)
