"""A game's log: every entry that was made, what now counts in each slot, and the sheet that follows from it."""

from collections.abc import Callable, Collection, Iterable
from copy import copy
from typing import Any, NamedTuple

from scorekeeper.rummy.errors import ScoreError
from scorekeeper.rummy.rules.settings import Rules
from scorekeeper.rummy.rules.settings.parts import Round
from scorekeeper.rummy.sheet.facts import Hand, Paper
from scorekeeper.rummy.sheet.rounds import round_played
from scorekeeper.rummy.sheet.rows import Sheet
from scorekeeper.rummy.sheet.scoring import Scoring, scoring_of
from scorekeeper.rummy.sheet.sides import check_sides, side_name, sides_of
from scorekeeper.rummy.sheet.stakes import check_stake
from scorekeeper.rummy.sheet.totalling import make_sheet

from .slots import PAPER, RULES, SEATS, SIDES, STAKE, Changes, Slot, read_game, write_value

BLANK = "null"
MOST_ENTRIES = 50_000
AGREED = "agreed."  # goes before an action's key, for the part of it that only agrees with what was there


class Entry(NamedTuple):
    """One slot's new value. The entries of one action share a key, and are saved and undone together."""

    number: int
    key: str
    slot: str
    value: str  # JSON
    replaces: str  # the key of the entry that was in this slot, or ""
    undoes: str  # the key of the action that this takes back, or ""
    phone: str
    at: int


class Write(NamedTuple):
    """Values to put in a log unchecked: a game's opening, a copied game, or what `apply` has already checked."""

    key: str
    changes: Changes
    phone: str = ""
    at: int = 0
    undoes: str = ""


def opening(rules: Rules, players: int, dealer: int = 1, sides: int | None = None, stake: int | None = None) -> Changes:
    """Give the changes that begin every log. Seats are numbered from 1, in order."""
    check_sides(rules, players, sides)
    check_stake(rules, stake)
    chosen = {slot: value for slot, value in {SIDES: sides, STAKE: stake}.items() if value}
    return {RULES: rules.digest, SEATS: tuple(range(1, players + 1)), Slot("dealer", 1): dealer, **chosen}


class Log:
    """A game's entries, which never change once it is made.

    `rules_for` finds rules by their digest, and `players` says who has each seat.
    """

    def __init__(self, entries: Iterable[Entry], players: dict[int, str], rules_for: Callable[[str], Rules]) -> None:
        self.players, self.rules_for = players, rules_for
        self.entries: list[Entry] = []
        self.actions: dict[str, dict[Slot, Entry]] = {}
        self.newest: dict[Slot, Entry] = {}
        self.facts: Changes = {}
        self.undone: set[str] = set()
        self._sheet: Sheet | None = None
        # The newest sheet of this log or its copies, since an action is first tried and then stored, with equal facts.
        self._latest: dict[str, Any] = {}
        for entry in entries:
            self._append(entry)

    def plus(self, entries: Iterable[Entry]) -> "Log":
        longer = self._copy()
        for entry in entries:
            longer._append(entry)
        return longer

    def written(self, *writes: Write) -> "Log":
        longer = self._copy()
        for key, changes, phone, at, undoes in writes:
            for slot, value in changes.items():
                number = len(longer.entries) + 1
                replaces = longer.newest[slot].key if slot in longer.newest else ""
                longer._append(Entry(number, key, str(slot), write_value(value), replaces, undoes, phone, at))
        if len(longer.entries) > MOST_ENTRIES:
            raise ScoreError(f"A game can hold {MOST_ENTRIES:,} entries at most. Finish this one, and start another.")
        return longer

    def _copy(self) -> "Log":
        other = copy(self)
        other.entries, other.actions, other.newest = [*self.entries], {**self.actions}, {**self.newest}
        other.facts, other.undone, other._sheet = {**self.facts}, {*self.undone}, None
        return other

    def _append(self, entry: Entry) -> None:
        slot = Slot.named(entry.slot)
        self.facts[slot], self.newest[slot] = slot.read(entry.value), entry
        self.entries.append(entry)
        self.actions.setdefault(entry.key, {})[slot] = entry
        if entry.undoes:
            self.undone.add(entry.undoes)

    @property
    def names(self) -> dict[int, str]:
        """The name of each seat and of each side."""
        if not (count := self.facts.get(SIDES)):
            return self.players
        sides = sides_of(self.facts[SEATS], count).items()
        return self.players | {side: side_name(self.players.get(seat, "") for seat in seats) for side, seats in sides}

    @property
    def rules(self) -> Rules:
        return self.rules_for(self.facts[RULES])

    @property
    def scoring(self) -> Scoring:
        return scoring_of(self.rules)

    @property
    def paper(self) -> Paper | None:
        return self.facts.get(PAPER)

    @property
    def sheet(self) -> Sheet:
        if self._sheet is None:
            if self._latest.get("facts") != self.facts:
                self._latest.update(facts=self.facts, sheet=make_sheet(self.rules, read_game(self.facts)))
            self._sheet = self._latest["sheet"]
        return self._sheet

    def round_of(self, slot: Slot) -> Round:
        """Give the contract and the wild rank under which this slot's hand is played."""
        row = self.sheet.row(slot.round)
        if not row:
            step = slot.round - len(self.sheet.rows) + self.sheet.next_step - 1
            return round_played(self.rules, step, self.facts.get(Slot("cut", slot.round)))
        return row.cells[slot.seat].round if slot.seat in row.cells else self.rules.round(row.step)

    def key_in(self, slot: Slot) -> str:
        """Give what a form for this slot sends as "replaces": the key of the newest action in each part of its hand."""
        return " ".join({self.newest[each].key: None for each in slot.whole_hand if each in self.newest})

    def history(self, slot: Slot) -> Iterable[Entry]:
        """Go through a slot's entries, newest first."""
        entry = self.newest.get(slot)
        while entry:
            yield entry
            entry = self.before(entry)

    def before(self, entry: Entry) -> Entry | None:
        return self.actions[entry.replaces][Slot.named(entry.slot)] if entry.replaces else None

    def value_before(self, entry: Entry) -> Any:
        return value_of(self.before(entry))

    def value_on_undo(self, entry: Entry) -> Any:
        """Give what undoing an entry puts back. In a merged log, the entry before it may itself have been undone."""
        earlier = self.before(entry)
        while earlier and earlier.key in self.undone:
            earlier = self.before(earlier)
        return value_of(earlier)

    def value_at_start(self, slot: Slot) -> Any:
        return value_of(self.actions[self.entries[0].key].get(slot))

    def value_seen(self, slot: Slot, seen: Collection[str]) -> Any:
        """Give what a slot held for someone who knew of just those actions."""
        return value_of(next((entry for entry in self.history(slot) if entry.key in seen), None))

    def changed_by(self, key: str) -> dict[Slot, Entry]:
        """Give an action's entries, but for those that only repeat what was there."""
        entries = self.actions.get(key, {}).items()
        return {slot: e for slot, e in entries if e.value != (was.value if (was := self.before(e)) else BLANK)}

    def can_undo(self, key: str) -> bool:
        """Whether an action can be undone. The start of the game can't be, nor an undoing, nor an agreement."""
        if key.startswith(AGREED):
            return False
        changed = list(self.changed_by(key).values())
        return bool(changed) and key not in self.undone and key != self.entries[0].key and not changed[0].undoes

    def undoable(self) -> Iterable[str]:
        """Go through the keys of the actions that Undo would take back, one after another."""
        return filter(self.can_undo, reversed(self.actions))

    def is_corrected(self, slot: Slot) -> bool:
        """Whether one value has been put in place of another, and not taken back. Sitting out is no value."""
        return any(
            self.value_before(entry) not in (None, Hand(sat_out=True), value_of(entry)) and self.can_undo(entry.key)
            for entry in self.history(slot)
        )


def value_of(entry: Entry | None) -> Any:
    return Slot.named(entry.slot).read(entry.value) if entry else None
