"""Joining two copies of one game's log. Times put the actions in order, but never choose between two values."""

from collections import Counter, deque
from collections.abc import Iterable, Iterator
from hashlib import sha256
from typing import Any, NamedTuple

from scorekeeper.rummy.rules.differences import what_changed
from scorekeeper.rummy.sheet.facts import Adjustment
from scorekeeper.rummy.sheet.rows import Sheet

from .entries import Entry, Log, Write, value_of
from .slots import ENDING, RULES, Changes, Slot
from .wording import describe_changes, round_words


class Joined(NamedTuple):
    """Every action of both copies in one log, made once for each answer to "mine or theirs?"."""

    mine: Log
    theirs: Log
    disputed: list[Slot]  # what the copies changed in different ways; if nothing, the two logs are the same
    whole: bool = False  # the copies' rounds don't fit together, so each answer takes one copy's whole sheet


def action_ids(entries: Iterable[Entry]) -> dict[str, str]:
    """Return each action's key by an id that all copies share, made from its time, what it set and what it undid."""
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


def scoring_actions(log: Log) -> set[str]:
    """Return the ids of the actions that scored something, and were not undone. A blank game has none."""

    def scores(slot: Slot, entry: Entry) -> bool:
        value = value_of(entry) if slot.kind in ("out", "hand", "paper") and not entry.undoes else None
        return value is not None and not (slot.kind == "hand" and value.sat_out)

    keys = action_ids(log.entries).items()
    return {id for id, key in keys if key not in log.undone and any(scores(*each) for each in log.actions[key].items())}


def join(ours: Log, theirs: Log, *, whole: bool = False) -> Joined:
    """Join two copies of a game. Both logs must be able to find each other's rules.

    What one copy changed and the other didn't is taken. Where the order of the actions would give anything else,
    or a choice is needed, one more action is added at the end. It travels with the log, so no copy asks again.
    """
    own, other = action_ids(ours.entries), action_ids(theirs.entries)
    if other.keys() < own.keys() and not whole:
        return Joined(ours, ours, [])
    keys = {id: own.get(id, f"merged.{id}") for id in (*own, *other)}
    their_keys = {key: keys[id] for id, key in other.items()}
    writes = {id: _write(theirs, key, their_keys) for id, key in other.items()}
    writes |= {id: _write(ours, key, {}) for id, key in own.items()}
    behind = own.keys() < other.keys()
    order = other if behind else _interleaved(own, other, {id: write.at for id, write in writes.items()})
    log = Log((), theirs.players | ours.players, ours.rules_for).written(*(writes[id] for id in order))
    if behind and not whole:
        return Joined(log, log, [])

    changed = _changed(ours, own, other), _changed(theirs, other, own)
    shared = {keys[id] for id in own.keys() & other.keys()}
    agreed, disputed = _compare(log, ours, theirs, changed, shared)
    mine, their = (_settled(log, agreed, {slot: copy.facts.get(slot) for slot in disputed}) for copy in (ours, theirs))
    both_moved = all(any(slot.kind == "seats" for slot in slots) for slots in changed)
    fits = not (both_moved and _seatings(ours) != _seatings(theirs)) and all(
        _has_the_rounds(answer.sheet, copy.sheet, slots)
        for answer in (mine, their)
        for copy, slots in zip((ours, theirs), changed, strict=True)
    )
    if fits and not whole:
        return Joined(mine, their, disputed)
    disputed = [slot for slot in log.facts if not ours.facts.get(slot) == theirs.facts.get(slot) == log.facts[slot]]
    mine, their = (_settled(log, {}, {slot: copy.facts.get(slot) for slot in disputed}) for copy in (ours, theirs))
    return Joined(mine, their, disputed, whole=True)


def slot_words(log: Log, slot: Slot, other: Log) -> str:
    """Say what this copy has in a disputed slot, such as "Bob 25 in round 1"."""
    said = describe_changes(log, {slot: log.facts.get(slot)})
    if slot == RULES:
        return f"{said}, with its own {what_changed(log.rules, other.rules) or 'name'}"
    return f"{said} in {round_words(log, slot.round).lower()}" if slot.round else said


def renumbered(entries: Iterable[Entry]) -> list[Entry]:
    """Number some of a log's entries from 1, and point each at the one that it now replaces."""
    newest: dict[str, str] = {}
    log = []
    for number, entry in enumerate(entries, 1):
        log.append(entry._replace(number=number, replaces=newest.get(entry.slot, "")))
        newest[entry.slot] = entry.key
    return log


def _write(log: Log, key: str, new_keys: dict[str, str]) -> Write:
    entries = log.actions[key]
    first = next(iter(entries.values()))
    changes = {slot: value_of(entry) for slot, entry in entries.items()}
    return Write(new_keys.get(key, key), changes, first.phone, first.at, new_keys.get(first.undoes, first.undoes))


def _interleaved(one: Iterable[str], other: Iterable[str], times: dict[str, int]) -> Iterator[str]:
    """Interleave two logs by time, the same way whichever comes first. An action stays after all that led to it."""
    queues, done = [deque(one), deque(other)], set[str]()
    while heads := [queue[0] for queue in queues if queue]:
        id = min(heads, key=lambda id: (times[id], id))
        yield id
        done.add(id)
        for queue in queues:
            while queue and queue[0] in done:
                queue.popleft()


def _changed(log: Log, own: dict[str, str], other: dict[str, str]) -> set[Slot]:
    """Return the slots that this copy has written unknown to the other. A slip and its undoing don't count."""
    new = {key for id, key in own.items() if id not in other}
    return {
        slot
        for key in new - log.undone
        for slot, entry in log.actions[key].items()
        if entry.undoes not in new and slot.kind != "nothing"
    }


def _compare(
    log: Log, ours: Log, theirs: Log, changed: tuple[set[Slot], set[Slot]], shared: set[str]
) -> tuple[Changes, list[Slot]]:
    """Return the value that each slot should have, where that is clear, and the slots that are disputed."""
    agreed: Changes = {}
    disputed = []
    for slot, joined in log.facts.items():
        mine, their = ours.facts.get(slot), theirs.facts.get(slot)
        if mine == their or (slot in changed[0]) != (slot in changed[1]):
            agreed[slot] = mine if slot in changed[0] else their
        elif slot.kind == "adjustments":
            agreed[slot] = _both_adjustments(log.value_seen(slot, shared), mine, their)
        elif slot.kind in ("rules", "paper") or describe_changes(ours, {slot: mine}) != describe_changes(
            theirs, {slot: their}
        ):
            disputed.append(slot)
        elif joined not in (mine, their):  # They mean the same, as a hand's cards and their total do.
            agreed[slot] = min(mine, their, key=repr)
    for ended, other, slots in ((ours, theirs, changed[0]), (theirs, ours, changed[1])):
        cut_short = ended.facts.get(ENDING) and not other.facts.get(ENDING) and ENDING in slots
        if cut_short and not scoring_actions(ended) and scoring_actions(other):
            agreed[ENDING] = None
        elif cut_short and len(other.sheet.done) > len(ended.sheet.done):
            disputed.append(ENDING)
    # If the copies differ on who went out, the hands of one make no sense with those of the other.
    rounds = {slot.round for slot in disputed if slot.kind == "out"}
    disputed += (slot for slot in log.facts if slot.round in rounds and ours.facts.get(slot) != theirs.facts.get(slot))
    return agreed, [slot for slot in dict.fromkeys(disputed) if slot.kind != "adjustments"]


def _both_adjustments(*values: Any) -> tuple[Adjustment, ...] | None:
    """Given the adjustments from before and in each copy, keep what either added and drop what either removed."""
    was, mine, theirs = (Counter(value or ()) for value in values)
    added, removed = (mine - was) | (theirs - was), (was - mine) | (was - theirs)
    return tuple(sorted((was + added - removed).elements(), key=repr)) or None


def _settled(log: Log, agreed: Changes, chosen: Changes) -> Log:
    """Add the action that gives the slots these values. Every copy that makes the same choice adds the same one."""
    changes = {slot: value for slot, value in agreed.items() if log.facts[slot] != value} | chosen
    key = sha256(repr((len(log.entries), list(log.actions))).encode()).hexdigest()[:16]
    return log.written(Write(f"settled.{key}", changes, at=max(entry.at for entry in log.entries)))


def _seatings(log: Log) -> dict[Slot, object]:
    return {slot: value for slot, value in log.facts.items() if slot.kind == "seats" and value}


def _has_the_rounds(joined: Sheet, copy: Sheet, changed: set[Slot]) -> bool:
    """Tell whether each round that only this copy scored is still the same round, with the same players."""
    for number in {slot.round for slot in changed if slot.kind in ("out", "hand")}:
        was, row = copy.row(number), joined.row(number)
        if was and was.begun and was.state != "uncounted":
            if not row or (row.shown, row.round.contract, row.seats) != (was.shown, was.round.contract, was.seats):
                return False
            if was.state == "done" and row.state not in ("done", "open"):
                return False
    return True
