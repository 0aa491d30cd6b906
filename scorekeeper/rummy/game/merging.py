"""Two copies of one game, each of which has gone its own way, as one log."""

from collections import Counter, deque
from collections.abc import Iterable, Iterator
from hashlib import sha256
from typing import NamedTuple

from .log import Entry, Log, Write, value_of
from .sheet import Sheet
from .slots import ENDING, Slot
from .wording import round_words, tell_changes

_UNSAID = ("dealt", "nothing")  # slots that mean nothing to a player


class Merged(NamedTuple):
    log: Log
    added: list[str]  # the keys of the actions that came from the other copy
    clashes: list[str]  # where both changed one slot, in words
    cut_short: bool = False  # one copy ended the game early, and the other played on


def action_ids(entries: Iterable[Entry]) -> dict[str, str]:
    """Each action's key, by an id that every copy agrees on: when it was made, what it set and what it undid."""
    actions: dict[str, list[Entry]] = {}
    for entry in entries:
        actions.setdefault(entry.key, []).append(entry)
    ids: dict[str, str] = {}
    times: Counter[str] = Counter()
    for key, (first, *rest) in actions.items():
        content = repr((first.at, sorted((each.slot, each.value) for each in (first, *rest)), ids.get(first.undoes)))
        times[content] += 1
        ids[key] = sha256(f"{content} {times[content]}".encode()).hexdigest()[:16]
    return {id: key for key, id in ids.items()}


def merge(ours: Log, theirs: Log) -> Merged | None:
    """Every action of both, each side's in its own order, and otherwise by time. None if they can't be one game.

    Both logs must find each other's rules, and agree on who has each seat.
    """
    own, other = action_ids(ours.entries), action_ids(theirs.entries)
    if other.keys() <= own.keys():
        return Merged(ours, [], [])
    keys = {id: own.get(id, f"merged.{id}") for id in (*own, *other)}
    their_keys = {key: keys[id] for id, key in other.items()}
    writes = {id: _write(theirs, key, their_keys) for id, key in other.items()}
    writes |= {id: _write(ours, key, {}) for id, key in own.items()}
    order = _interleaved(list(own), list(other), {id: write.at for id, write in writes.items()})
    log = Log((), theirs.players | ours.players, ours.rules_for).written(*(writes[id] for id in order))

    changed = [
        {slot for id in ids.keys() - rest for slot in writes[id].changes} for ids, rest in ((own, other), (other, own))
    ]
    disputed = [
        slot for slot in log.facts if slot in changed[0] & changed[1] and ours.facts[slot] != theirs.facts[slot]
    ]
    both_moved = all(any(slot.kind == "seats" for slot in slots) for slots in changed)
    if both_moved and _seatings(ours) != _seatings(theirs):
        return None
    if all(changed) and not (_keeps(log.sheet, ours.sheet) and _keeps(log.sheet, theirs.sheet)):
        return None
    clashes = [said for slot in disputed if slot.kind not in _UNSAID and (said := _clash(log, slot, ours, theirs))]
    cut_short = log.sheet.ending in ("stopped", "abandoned") and any(
        not copy.facts.get(ENDING) and any(slot.kind in ("out", "hand") for slot in slots)
        for copy, slots in zip((ours, theirs), changed, strict=True)
    )
    return Merged(log, [keys[id] for id in other if id not in own], clashes, cut_short)


def without(log: Log, keys: Iterable[str]) -> Log:
    """The log as it was before those actions were merged into it."""
    gone = set(keys)
    return Log((), log.players, log.rules_for).written(
        *(_write(log, key, {}) for key in log.actions if key not in gone)
    )


def _write(log: Log, key: str, new_keys: dict[str, str]) -> Write:
    entries = log.actions[key]
    first = next(iter(entries.values()))
    changes = {slot: value_of(entry) for slot, entry in entries.items()}
    return Write(new_keys.get(key, key), changes, first.phone, first.at, new_keys.get(first.undoes, first.undoes))


def _interleaved(one: list[str], other: list[str], times: dict[str, int]) -> Iterator[str]:
    """The same whichever list comes first. What both have waits for whatever either did before it."""
    shared, done = set(one) & set(other), set[str]()
    queues = [deque(one), deque(other)]
    while heads := [queue[0] for queue in queues if queue]:
        id = min(heads, key=lambda id: (id in shared, times[id], id))
        yield id
        done.add(id)
        for queue in queues:
            while queue and queue[0] in done:
                queue.popleft()


def _seatings(log: Log) -> dict[Slot, object]:
    return {slot: value for slot, value in log.facts.items() if slot.kind == "seats" and value}


def _keeps(merged: Sheet, copy: Sheet) -> bool:
    """Whether each round that a copy scored is still the same round, with a place for all who scored in it."""
    for was in (row for row in copy.rows if row.begun):
        row = merged.row(was.number)
        scored = {seat for seat, cell in was.cells.items() if cell.hand or seat == was.out}
        if not row or row.shown != was.shown or row.round.contract != was.round.contract or scored - row.cells.keys():
            return False
    return True


def _clash(log: Log, slot: Slot, *copies: Log) -> str:
    """Empty where they come to the same, as a hand's cards and their total do."""
    lost = next(copy.facts[slot] for copy in copies if copy.facts[slot] != log.facts[slot])
    stands, gives_way = (tell_changes(log, {slot: value}) for value in (log.facts[slot], lost))
    where = f" in {round_words(log, slot.round).lower()}" if slot.round else ""
    return f"“{stands}” stands{where}, and not “{gives_way}”" if stands != gives_way else ""
