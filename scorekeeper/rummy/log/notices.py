"""Notices about what was entered, and is stored, but doesn't count. The table is told, and `ask` gives an error."""

from collections.abc import Iterator

from scorekeeper.rummy.sheet.events import stand_ins
from scorekeeper.rummy.sheet.rows import Row

from .entries import Log
from .slots import Slot
from .wording import benched_words, hand_words, round_words

_STRUCK = "so what was entered for it is struck out."


def not_counted(log: Log, key: str) -> Iterator[tuple[Slot, str]]:
    """Give each slot of that action which the sheet leaves out, with the reason."""
    for slot, entry in log.actions.get(key, {}).items():
        row = log.sheet.row(slot.round)
        if row and log.facts[slot] and not entry.undoes and (why := _why(log, row, slot)):
            yield slot, why


def set_aside(log: Log, key: str) -> str:
    """Say whose later hands a correction has struck out, by changing who was dealt in."""
    first = min((slot.round for slot in log.changed_by(key)), default=len(log.sheet.rows))
    for row in log.sheet.rows[first:]:
        for seat, cell in row.cells.items():
            if cell.benched and (cell.hand or seat == row.out or log.facts.get(Slot("events", row.number, seat))):
                since = round_words(log, row.number).lower()
                return f"{benched_words(log, row, seat)} by {since}, so their hands from then on are struck out."
    return ""


def hands_dropped(log: Log, key: str) -> Iterator[tuple[Slot, str]]:
    """Give a notice for each seat that now has a drop, and also has a hand or went out. The drop counts."""
    places = [
        (slot.round, log.facts[slot] if slot.kind == "out" else slot.seat)
        for slot in log.actions.get(key, {})
        if slot.kind in ("out", "hand", "events")
    ]
    for number, seat in dict.fromkeys(places):
        row, slot = log.sheet.row(number), Slot("hand", number, seat)
        if not (row and (cell := row.cells.get(seat)) and (drops := stand_ins(log.rules, cell.events))):
            continue
        counts = f"“{log.rules.events[drops[0]].label}” counts for {log.names[seat]}"
        if cell.held:
            yield slot, f"{counts}, in place of the hand of {hand_words(log, slot, cell.hand)} that was also entered."
        elif seat == row.out:
            yield Slot("events", number, seat), f"{counts}, who also went out. Take it off, or change who went out."


def _why(log: Log, row: Row, slot: Slot) -> str:
    if slot.kind not in ("out", "hand", "events"):
        return ""
    if row.state in ("skipped", "struck"):
        return f"{round_words(log, row.number)} was {'skipped' if row.state == 'skipped' else 'thrown in'}, {_STRUCK}"
    if row.state == "uncounted":
        return f"The game was already over before {round_words(log, row.number).lower()} ended, {_STRUCK}"
    if slot.kind == "events":
        return _unearned(log, row, slot)
    if (
        slot.seat == row.out
        and slot.kind == "hand"
        and log.facts[slot].held
        and "held" not in log.scoring.parts(row, slot.seat)
    ):
        return f"{log.names[slot.seat]} went out, and so holds no cards."
    return ""


def _unearned(log: Log, row: Row, slot: Slot) -> str:
    groups: dict[str, str] = {}
    for event in filter(None, map(log.rules.events.get, log.facts[slot])):
        if (event.only_out or event.when) and slot.seat != row.out:
            return f"Only the player who went out can have “{event.label}”."
        if event.group and (other := groups.get(event.group)) and not (other == event.label and event.most):
            if other == event.label:
                return f"A player gets “{other}” only once in a round."
            return f"A player gets only one of “{other}” and “{event.label}”."
        if event.group:
            groups[event.group] = event.label
    return ""
