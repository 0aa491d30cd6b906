"""The checks that every action must pass. Each raises a ScoreError that says what is wrong."""

from scorekeeper.rummy.cards.notation import read_cards
from scorekeeper.rummy.errors import RummyError, ScoreError
from scorekeeper.rummy.rules.settings import Rules
from scorekeeper.rummy.sheet.facts import NO_ONE, Hand
from scorekeeper.rummy.sheet.melded import Melded
from scorekeeper.rummy.sheet.rows import Row
from scorekeeper.rummy.sheet.seating import check_players
from scorekeeper.rummy.sheet.sides import check_sides
from scorekeeper.rummy.sheet.stakes import check_stake

from .actions.base import Stale
from .entries import Log
from .slots import ENDING, RULES, STAKE, TARGET, Changes, Slot, SlotError
from .wording import benched_words, round_words

MOST_AHEAD = 30  # a phone that was offline may have scored rounds past what the sheet shows


def check_slots(log: Log, changes: Changes) -> None:
    """Check that the slots are places on this sheet."""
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
    """Check that the rules can score each new value."""
    if after.rules != before.rules:
        _check_new_rules(before, after)
    for slot, value in changes.items():
        if value and (row := after.sheet.row(slot.round)):
            try:
                _check_entry(after, row, slot)
            except RummyError as error:
                raise SlotError(str(error), slot) from None


def _check_new_rules(before: Log, after: Log) -> None:
    if before.sheet.over:
        raise SlotError("This game is over, so it keeps the rules that it was played by.", RULES)
    try:
        check_players(after.rules, len(before.sheet.table))
        check_sides(after.rules, len(before.sheet.table), len(before.sheet.sides))
        check_stake(after.rules, after.facts.get(STAKE))
    except ScoreError as error:
        raise SlotError(f"This table can’t use these rules: {error}", RULES) from None


def _check_entry(log: Log, row: Row, slot: Slot) -> None:
    value = log.facts[slot]
    seat = value if slot.kind == "out" else slot.seat
    if seat and seat not in row.cells:
        raise ScoreError(f"{log.names[seat]} was not at the table in that round.")
    if slot.kind == "out" and not log.scoring.has_cards:
        raise ScoreError(f"No one goes out in {log.rules.name}.")
    if slot.kind == "rejoin":
        _check_comeback(log, row, seat)
    elif seat and row.cells[seat].benched and slot.kind != "adjustments" and value != Hand(sat_out=True):
        raise ScoreError(f"{benched_words(log, row, seat)}, and so is not dealt in.")
    if slot.kind == "cut" and not log.rules.cut_wild:
        raise ScoreError(f"No rank is cut to be wild in {log.rules.name}.")
    if slot.kind == "events":
        for key, event in log.rules.events.items():
            if event.most and value.count(key) > event.most:
                times = "once" if event.most == 1 else f"{event.most} times"
                raise ScoreError(f"“{event.label}” can count {times} at most in a round, not {value.count(key)}.")
    if slot.kind == "out" and seat not in row.playing:
        raise ScoreError(f"{log.names[seat]} sat that round out.")
    if slot.kind == "upcard" and row.out != NO_ONE:
        log.scoring.check_upcard(read_cards(value, pack=log.rules.cards)[0])
    if slot.kind == "hand":
        if problem := row.cells[seat].problem:
            raise ScoreError(problem)
        if isinstance(value.melded, str):
            _check_melded(log.rules, value.melded)
        if value.sat_out and row.sides:
            raise ScoreError("Partners can’t sit a round out.")
        if not (log.scoring.has_cards or value.sat_out or value.score is not None):
            raise ScoreError(f"{log.rules.name} takes a score for each player, and no cards.")
        if value.sat_out and (len(row.playing) < 2 or seat in row.playing):
            raise ScoreError("A round needs two players.")


def _check_melded(rules: Rules, cards: str) -> None:
    for card in Melded.read(cards, rules.cards).cards:
        if rules.barred_cards.issuperset(card.could_be):
            counters = (event.label for event in rules.events.values() if event.card in card.selectors)
            instead = "".join(f" Count it under “{label}” instead." for label in counters)
            raise ScoreError(
                f"The {card.pretty} is never melded, so it can’t be among the cards on the table.{instead}"
            )


def _check_comeback(log: Log, row: Row, seat: int) -> None:
    name, below = log.names[seat], log.rules.rejoin_below
    if row.cells[seat].came_back:
        return
    if row.state == "uncounted":
        raise ScoreError(f"The game is over, so {name} can’t come back.")
    if not row.cells[seat].benched:
        raise ScoreError(f"{name} is still in, and has no need to come back.")
    if below is None or row.play_off:
        raise ScoreError(
            f"{name} can’t come back: {'this is a play-off' if row.play_off else 'these rules don’t allow it'}."
        )
    highest = min(below, (log.rules.knock_out or 0) - 1)
    raise ScoreError(f"It is too late for {name} to come back: someone who is still in has {highest} or more.")


def check_nothing_lost(before: Log, after: Log, changes: Changes) -> None:
    """Check that no score would drop off the sheet, or move under another contract."""
    kinds = {slot.kind for slot in changes}
    for was in before.sheet.rows if kinds & {"seats", "course"} else ():
        row = after.sheet.row(was.number)
        if "course" in kinds and was.begun and row and row.step != was.step and after.rules.progress == "together":
            raise Stale(f"{round_words(before, was.number)} has been played since, so that can’t change now.")
        scored = [seat for seat, cell in was.cells.items() if not cell.sat_out and (seat == was.out or cell.hand)]
        gone = [seat for seat in scored if row and seat not in row.cells]
        if gone := gone or [seat for seat in was.adjustments if seat not in after.sheet.totals]:
            raise ScoreError(
                f"{before.names[gone[0]]} has a score in {round_words(before, was.number).lower()}, which that would "
                "wipe out. Finish counting first."
            )
