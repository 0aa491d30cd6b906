"""Scoring a round, and correcting it. A value of None leaves a blank."""

from scorekeeper.rummy.cards import Card
from scorekeeper.rummy.errors import ScoreError
from scorekeeper.rummy.log.entries import Log
from scorekeeper.rummy.log.slots import RULES, Changes, Slot, SlotError
from scorekeeper.rummy.sheet.events import stand_ins
from scorekeeper.rummy.sheet.facts import MOST_EVENTS_EARNED, Adjustment, Hand
from scorekeeper.rummy.words import signed

from .base import TABLE_CHANGED, Action, Stale, being_played


class WentOut(Action):
    round: int
    seat: int | None  # or NO_ONE

    def changes(self, log: Log) -> Changes:
        return {Slot("out", self.round): self.seat}


class TurnUp(Action):
    round: int
    cards: tuple[Card, ...] | None  # as they were read, so there may not be just one

    def changes(self, log: Log) -> Changes:
        if self.cards is not None and (len(self.cards) != 1 or self.cards[0].is_joker):
            raise SlotError("Give one card, such as 9s.", Slot("upcard", self.round))
        return {Slot("upcard", self.round): str(self.cards[0]) if self.cards else None}


class Cut(Action):
    """Says which rank was cut to be wild."""

    round: int
    rank: str | None

    def changes(self, log: Log) -> Changes:
        return {Slot("cut", self.round): self.rank}


class _ForSeat(Action):
    round: int
    seat: int


class CountHand(_ForSeat):
    hand: Hand | None

    def changes(self, log: Log) -> Changes:
        return {Slot("hand", self.round, self.seat): self.hand}


class SitOut(_ForSeat):
    """Corrects a hand to say that its player sat the round out, and so did not go out either."""

    def changes(self, log: Log) -> Changes:
        out = Slot("out", self.round)
        not_out = {out: None} if log.facts.get(out) == self.seat else {}
        return {Slot("hand", self.round, self.seat): Hand(sat_out=True), **not_out}


class MissRound(_ForSeat):
    """Someone sits out the round being played, or plays it after all. It never takes a score away."""

    when_overtaken = "go on"
    misses: bool = True

    def changes(self, log: Log) -> Changes:
        row, slot = being_played(log, self.round), Slot("hand", self.round, self.seat)
        dropped = self.misses and stand_ins(log.rules, log.facts.get(slot._replace(kind="events")) or ())
        if dropped or self.seat == row.out or log.facts.get(slot) not in (None, Hand(sat_out=True)):
            raise Stale(f"{log.names[self.seat]} has already been scored in this round. Tap the score to change it.")
        return {slot: Hand(sat_out=True) if self.misses else None}


class ComeBack(_ForSeat):
    """Someone who was knocked out is dealt in again, from this round.

    At a table it must be the very next round. A whole sheet that is entered at once is taken as it was played.
    """

    back: bool = True

    def changes(self, log: Log) -> Changes:
        row = log.sheet.row(self.round)
        is_out = row and row.comeback is not None and self.seat in row.cells and row.cells[self.seat].benched
        if self.back and row and is_out and self.seat not in row.may_return:
            raise ScoreError(f"It is too late for {log.names[self.seat]} to come back: a hand was played without them.")
        return {Slot("rejoin", self.round, self.seat): self.back or None}


class MarkDown(_ForSeat):
    """Says whether a player made their contract."""

    made: bool | None

    def changes(self, log: Log) -> Changes:
        return {Slot("made", self.round, self.seat): self.made}


class SetBuys(_ForSeat):
    buys: int | None

    def changes(self, log: Log) -> Changes:
        return {Slot("buys", self.round, self.seat): self.buys}


class SetEvents(_ForSeat):
    events: tuple[str, ...]

    def changes(self, log: Log) -> Changes:
        slot = Slot("events", self.round, self.seat)
        # One that was entered under earlier rules may stay: it counts again if they come back.
        if unknown := [key for key in self.events if key not in (*log.rules.events, *(log.facts.get(slot) or ()))]:
            raise SlotError(f"{log.rules.name} has no bonus or penalty “{_former_label(log, unknown[0])}”.", slot)
        if len(self.events) > MOST_EVENTS_EARNED:
            raise SlotError(f"A hand can have {MOST_EVENTS_EARNED} bonuses and penalties at most.", slot)
        return {slot: self.events or None}


def _former_label(log: Log, key: str) -> str:
    """Name an event as this game's earlier rules did, or by its key if they never had it."""
    earlier = (log.rules_for(RULES.read(entry.value)) for entry in reversed(log.entries) if entry.slot == str(RULES))
    return next((rules.events[key].label for rules in earlier if key in rules.events), key[:60])


class Adjust(_ForSeat):
    when_overtaken = "go on"
    adjustment: Adjustment

    def changes(self, log: Log) -> Changes:
        if not (row := log.sheet.row(self.round)) or self.seat not in row.seats:
            raise Stale(TABLE_CHANGED)
        slot = Slot("adjustments", self.round, self.seat)
        return {slot: (*(log.facts.get(slot) or ()), self.adjustment)}

    def doubt(self, log: Log) -> str:
        """Ask whether this repeats a recent adjustment, as when two people enter the same misdeal."""
        for row in log.sheet.rows[max(self.round - 2, 0) :]:
            for other in row.adjustments.get(self.seat, ()):
                if other.points == self.adjustment.points:
                    had = f"{signed(other.points, plus=True)} for “{other.reason}”"
                    return f"{log.names[self.seat]} has just had {had}. Is this another?"
        return ""


class RemoveAdjustment(_ForSeat):
    when_overtaken = "refuse"
    place: int

    def changes(self, log: Log) -> Changes:
        slot = Slot("adjustments", self.round, self.seat)
        return {
            slot: tuple(each for place, each in enumerate(log.facts.get(slot) or ()) if place != self.place) or None
        }
