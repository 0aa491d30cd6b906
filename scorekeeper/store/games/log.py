"""A game's log in memory: what counts in each slot, and what can be undone."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from sqlalchemy import bindparam, select

from scorekeeper.rummy.game import Slot
from scorekeeper.store.db.connection import db
from scorekeeper.store.db.models import Entry

RULES = Slot("rules")
BLANK = "null"
FAMILY_ONLY = frozenset({"rules", "target"})  # the kinds of slot that a guest may not change


class Line(NamedTuple):
    """An entry, in the order of its table's columns."""

    number: int
    key: str
    slot: str
    value: str
    replaces: str
    undoes: str
    phone: str
    at: int


class Log:
    def __init__(self, lines: Iterable[Line] = ()) -> None:
        self.lines: list[Line] = []
        self.actions: dict[str, list[Line]] = {}
        self.newest: dict[Slot, Line] = {}
        self.facts: dict[Slot, Any] = {}
        self._standing: dict[str, list[Line]] = {}
        self._corrections: list[Line] = []
        for line in lines:
            self.append(line)

    def append(self, line: Line) -> None:
        slot = Slot.named(line.slot)
        self.facts[slot] = slot.read(line.value)
        before = self.newest[slot].value if slot in self.newest else BLANK
        self.newest[slot] = line
        self.lines.append(line)
        action = self.actions.setdefault(line.key, [])
        action.append(line)
        if line.undoes:
            self._standing.pop(line.undoes, None)
        elif line.value != before and line.key != self.lines[0].key:
            self._standing[line.key] = action
            if before != BLANK:
                self._corrections.append(line)

    def key_in(self, slot: Slot) -> str:
        """What a change to this slot must say that it replaces."""
        return line.key if (line := self.newest.get(slot)) else ""

    def text_in(self, slot: Slot) -> str:
        return line.value if (line := self.newest.get(slot)) else BLANK

    def text_written(self, key: str, slot: str) -> str | None:
        """The value that an action put in a slot. No action at all left it blank."""
        return next((line.value for line in self.actions.get(key, ()) if line.slot == slot), None) if key else BLANK

    def text_before(self, line: Line) -> str:
        return self.text_written(line.replaces, line.slot) or BLANK

    def standing(self) -> list[list[Line]]:
        """The actions that changed something and were not undone, oldest first. Starting the game is not one."""
        return list(self._standing.values())

    def corrected(self) -> set[str]:
        """The slots in which one value has been put in place of another."""
        return {line.slot for line in self._corrections if line.key in self._standing}


_LINES = (
    select(*(Entry.__table__.c[column] for column in Line._fields))
    .where(Entry.__table__.c.game_id == bindparam("game"))
    .order_by(Entry.__table__.c.number)
)


def read_log(game_id: int) -> Log:
    return Log(map(Line._make, db.session.connection().execute(_LINES, {"game": game_id}).all()))
