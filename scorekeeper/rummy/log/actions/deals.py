"""Who deals, and rounds that don't take their usual course."""

from scorekeeper.rummy.log.entries import Log
from scorekeeper.rummy.log.slots import Changes, Slot
from scorekeeper.rummy.log.wording import round_words
from scorekeeper.rummy.sheet.facts import Course

from .base import TABLE_CHANGED, Action, Stale, being_played


class Deals(Action):
    round: int
    seat: int | None

    def changes(self, log: Log) -> Changes:
        if self.seat not in (None, *being_played(log, self.round).dealt):
            raise Stale(TABLE_CHANGED)
        return {Slot("dealer", self.round): self.seat}


class MoveOn(Action):
    """The table is playing this round, whatever an earlier one still lacks."""

    round: int

    def changes(self, log: Log) -> Changes:
        return {Slot("dealt", self.round): True}


class _OddRound(Action):
    round: int

    def _unfinished(self, log: Log, course: Course, done: str) -> Changes:
        row = log.sheet.row(self.round)
        if row and row.state == "done":
            raise Stale(f"{round_words(log, self.round)} has ended and been scored, so it was not {done}.")
        if not row or row.course != course:
            being_played(log, self.round)
        return {Slot("course", self.round): course}

    def _just_before(self, log: Log, course: Course | None) -> Changes:
        if not (row := log.sheet.row(self.round)) or row.course != course:
            being_played(log, self.round + 1)
        return {Slot("course", self.round): course}


class Skip(_OddRound):
    """The round being played is never dealt."""

    def changes(self, log: Log) -> Changes:
        return self._unfinished(log, "skipped", "skipped")


class ThrowIn(_OddRound):
    """Nothing counts from the deal being played, and it is dealt again."""

    def changes(self, log: Log) -> Changes:
        return self._unfinished(log, "struck", "thrown in")


class Replay(_OddRound):
    """The round just finished is struck out, and dealt again."""

    def changes(self, log: Log) -> Changes:
        return self._just_before(log, "struck")


class Repeat(_OddRound):
    """The round just finished stands, and its contract is played once more."""

    def changes(self, log: Log) -> Changes:
        return self._just_before(log, "repeated")


class PutBack(_OddRound):
    """The round just before takes its usual course after all."""

    def changes(self, log: Log) -> Changes:
        return self._just_before(log, None)
