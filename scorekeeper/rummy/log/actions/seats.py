"""People who arrive, leave or change places, from the round being played."""

from collections.abc import Sequence

from scorekeeper.rummy.errors import ScoreError
from scorekeeper.rummy.log.entries import Log
from scorekeeper.rummy.log.slots import SEATS, Changes, Slot
from scorekeeper.rummy.sheet.facts import MOST_SEATS
from scorekeeper.rummy.sheet.rows import Row

from .base import TABLE_CHANGED, Action, Stale, being_played


class Join(Action):
    """A newcomer, or someone who had left, sits on the left of another player."""

    when_overtaken = "go on"
    round: int
    seat: int
    after: int

    def changes(self, log: Log) -> Changes:
        row, rules = _with_seat(log, self.round, self.after), log.rules
        if row.out is not None or (row.begun and not log.scoring.has_cards):
            raise Stale(TABLE_CHANGED)
        if self.seat in row.seats:
            raise ScoreError(
                f"{log.names[self.seat]} is already playing. For someone else of that name, add an initial."
            )
        if self.seat > MOST_SEATS:
            raise ScoreError(f"A game can seat {MOST_SEATS} different people at most.")
        if len(row.seats) >= rules.players[1]:
            raise ScoreError(f"{rules.name} is for {rules.players[1]} players at most.")
        place = row.seats.index(self.after) + 1
        return _seated(log, row, (*row.seats[:place], self.seat, *row.seats[place:]))


class Leave(Action):
    when_overtaken = "go on"
    round: int
    seat: int

    def changes(self, log: Log) -> Changes:
        row = _with_seat(log, self.round, self.seat)
        if len(set(row.playing) - {self.seat}) < 2:
            raise ScoreError("A game needs two players. To end it, choose “Finish now” in the menu.")
        return _seated(log, row, [seat for seat in row.seats if seat != self.seat])


class MoveUp(Action):
    when_overtaken = "refuse"
    round: int
    seat: int

    def changes(self, log: Log) -> Changes:
        row = _with_seat(log, self.round, self.seat)
        order = [seat for seat in row.seats if seat != self.seat]
        order.insert(max(row.seats.index(self.seat) - 1, 0), self.seat)
        return _seated(log, row, order)


def _with_seat(log: Log, round: int, seat: int) -> Row:
    if log.sheet.sides:
        raise ScoreError("Partners keep their seats for the whole game. For other sides, start a new one.")
    if seat not in (row := being_played(log, round)).seats:
        raise Stale(TABLE_CHANGED)
    return row


def _seated(log: Log, row: Row, seats: Sequence[int]) -> Changes:
    """Give the change that sets who sits where. Until anyone has a total, it corrects how the game began."""
    own = Slot("seats", row.number)
    has_totals = row.number > 1 or log.paper or row.adjustments or log.facts.get(own)
    return {own if has_totals else SEATS: tuple(seats)}
