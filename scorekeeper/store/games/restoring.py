"""Putting an earlier value back. Like every change, it is added to the end of the log."""

from collections.abc import Sequence

from scorekeeper.rummy.game import Slot
from scorekeeper.store.errors import StoreError
from scorekeeper.store.families.rule_versions import kept_rules

from .log import FAMILY_ONLY, RULES, Line, Log
from .record import Action, Change, record
from .rule_changes import rescored
from .tables import Table


def steps(log: Log) -> list[list[Line]]:
    """What each tap did, oldest first. The choices that began the game stand alone, since each can change alone."""
    first, *rest = log.actions.values()
    return [[line] for line in first] + rest


def stands(log: Log, step: Sequence[Line]) -> bool:
    return all(log.text_in(Slot.named(line.slot)) == line.value for line in step)


def can_restore(table: Table, step: Sequence[Line], *, guest: bool) -> bool:
    """Not an old seating, which later rounds may have been dealt on, nor the rules of a game that is over."""
    kinds = {Slot.named(line.slot).kind for line in step}
    barred = {"seats"} | (FAMILY_ONLY if guest else {"rules"} if table.sheet.over else set())
    if table.sheet.ending == "paper":
        barred.add("ending")
    return not kinds & barred


def restore(table: Table, step: Sequence[Line], seen: int, key: str, phone: str) -> None:
    """`seen` is how many lines the log had when it was shown. A Conflict says that a later one is in the way."""
    shown = Log(table.log.lines[:seen])
    slots = [Slot.named(line.slot) for line in step]
    changes = [Change(slot, slot.read(line.value), shown.key_in(slot)) for slot, line in zip(slots, step, strict=True)]
    for change in changes:
        if change.slot == RULES:
            rescored(table, kept_rules(table.game.family_id, change.value))

    def check(after: Table) -> None:
        for slot in slots:
            row = after.sheet.row(slot.round)
            if slot.kind == "hand" and row and (cell := row.cells.get(slot.seat)) and cell.problem:
                raise StoreError(f"That hand can’t be scored by the rules now in use. {cell.problem}")

    record(table.game, Action(key, changes, phone), check)
