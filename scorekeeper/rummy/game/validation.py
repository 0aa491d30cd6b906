"""What no action may do, whichever it is. Each check raises a ScoreError that says why."""

from scorekeeper.rummy.cards.notation import read_cards
from scorekeeper.rummy.errors import RummyError, ScoreError

from .actions.base import Stale
from .facts import NO_ONE
from .log import Log
from .seating import check_players
from .sheet import Row
from .slots import ENDING, RULES, TARGET, Changes, Slot
from .wording import round_words

MOST_AHEAD = 30  # a phone that was offline may have scored rounds past what the sheet shows


def check_slots(log: Log, changes: Changes) -> None:
    """Before anything is scored: they must be places on this sheet."""
    furthest = len(log.sheet.rows) + MOST_AHEAD + len({slot.round for slot in changes})
    for slot, value in changes.items():
        if slot.round > furthest:
            raise ScoreError(f"This game has not got as far as round {slot.round}.")
        seat = value if slot.kind in ("out", "dealer") else slot.seat
        if seat and seat not in log.names:
            raise ScoreError("That is not one of this game’s players.")
    if log.sheet.copied and changes.keys() & {ENDING, TARGET}:
        raise ScoreError("This game was copied from paper, so it ends where the paper does.")


def check_entries(before: Log, after: Log, changes: Changes) -> None:
    if after.rules != before.rules:
        _check_new_rules(before, after)
    for slot, value in changes.items():
        if value and (row := after.sheet.row(slot.round)):
            try:
                _check_entry(after, row, slot)
            except RummyError as error:
                raise ScoreError(str(error), slot) from None


def _check_new_rules(before: Log, after: Log) -> None:
    if before.sheet.over:
        raise ScoreError("This game is over, so it keeps the rules that it was played by.", RULES)
    try:
        check_players(after.rules, len(before.sheet.seats) - len(before.sheet.left))
    except ScoreError as error:
        raise ScoreError(f"This table can’t use these rules: {error}", RULES) from None


def _check_entry(log: Log, row: Row, slot: Slot) -> None:
    value = log.facts[slot]
    seat = value if slot.kind == "out" else slot.seat
    if seat and seat not in row.cells:
        raise ScoreError(f"{log.names[seat]} was not at the table in that round.")
    if slot.kind == "out" and seat not in row.playing:
        raise ScoreError(f"{log.names[seat]} sat that round out.")
    if slot.kind == "upcard" and row.out != NO_ONE:
        log.scoring.check_upcard(read_cards(value, pack=log.rules.cards)[0])
    if slot.kind == "hand":
        if problem := row.cells[seat].problem:
            raise ScoreError(problem)
        if value.sat_out and (len(row.playing) < 2 or seat in row.playing):
            raise ScoreError("A round needs two players.")


def check_nothing_lost(before: Log, after: Log, changes: Changes) -> None:
    """A score may be corrected or struck out, but never drops off the sheet, or moves under another contract."""
    kinds = {slot.kind for slot in changes}
    for was in before.sheet.rows if kinds & {"seats", "course"} else ():
        row = after.sheet.row(was.number)
        if "course" in kinds and was.begun and row and row.step != was.step and after.rules.progress == "together":
            raise Stale(f"{round_words(before, was.number)} has been played since, so that can’t change now.")
        scored = [seat for seat in was.playing if seat == was.out or was.cells[seat].hand]
        gone = [seat for seat in scored if row and seat not in row.cells]
        if gone := gone or [seat for seat in was.adjustments if seat not in after.sheet.totals]:
            raise ScoreError(
                f"{before.names[gone[0]]} has a score in {round_words(before, was.number).lower()}, which that would "
                "wipe out. Finish counting first."
            )
