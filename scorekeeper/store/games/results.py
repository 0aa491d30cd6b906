"""Work out the result columns that history and statistics read. All of them can be rebuilt from the log."""

from typing import Any, NamedTuple

import msgspec

from scorekeeper.rummy.log.entries import Log
from scorekeeper.rummy.log.slots import SEATS, STAKE
from scorekeeper.rummy.rules.settings import Rules
from scorekeeper.rummy.sheet import NO_ONE, Paper, Row, Sheet
from scorekeeper.rummy.sheet.scoring import scoring_of
from scorekeeper.rummy.sheet.stakes import balances, shares
from scorekeeper.rummy.sheet.tallies import tallies
from scorekeeper.store.lasting_ids import log_digest

from .comparability import has_fixed_rounds, terms_of

NO_RESULT: dict[str, Any] = {
    "place": None,
    "side": None,
    "balance": None,
    "total": 0,
    "won": False,
    "rounds": 0,
    "outs": 0,
    "chance": 0,
    "place_points": 0,
    "tallies": None,
    **dict.fromkeys(("whole_total", "best_round", "worst_round", "comeback", "margin", "scores")),
}


class Results(NamedTuple):
    game: dict[str, Any]
    seats: dict[int, dict[str, Any]]


def results(log: Log) -> Results:
    rules, sheet, paper = log.rules, log.sheet, log.paper
    done = sheet.done
    counts = bool(sheet.winners and (done or (paper and paper.totals)))
    terms = terms_of(rules, sheet, paper) if counts else None
    game = {
        "log_digest": log_digest((entry.slot, entry.value, entry.at) for entry in log.entries),
        "preset": rules.preset,
        "rules_name": rules.name,
        "ending": sheet.ending,
        "rounds_played": len(done),
        "counts": counts,
        "terms": terms and str(terms),
        "stake": (stake := log.facts.get(STAKE)),
    }
    winners = sheet.winners if counts else ()
    seats = {
        seat: NO_RESULT | {"place": sheet.places[seat], "total": sheet.final[seat], "won": seat in winners}
        for seat in sheet.seats
    }
    for row in done if counts else ():
        if (out := log.scoring.who_went_out(row)) is not None:
            for seat in row.playing:
                seats[seat]["rounds"] += 1
                seats[seat]["outs"] += seat == out
    for seat, tally in tallies(rules, sheet).items() if counts else ():
        seats[seat] |= _placing(sheet, seat) | {"tallies": msgspec.json.encode(tally).decode() if tally else None}
    if terms:
        whole = _played_whole(sheet, log.facts[SEATS] if paper and not sheet.sides else sheet.seats)
        for seat in whole:
            seats[seat] |= _points(rules, done, seat) | {"whole_total": sheet.final[seat]}
            if seat in winners and rules.winner == "points" and not sheet.played_off:
                seats[seat] |= _finish(rules, sheet, paper, whole, seat)
    if sheet.sides:
        seats = {seat: seats[side] | {"side": side} for side, partners in sheet.sides.items() for seat in partners}
    if counts and stake:
        for seat, amount in shares(sheet, balances(rules, sheet, stake) or {}).items():
            seats[seat]["balance"] = amount
    return Results(game, seats)


def _placing(sheet: Sheet, seat: int) -> dict[str, Any]:
    """Give a seat's chance of winning and its points for its place. Those who tie share their places' points."""
    places, own = list(sheet.places.values()), sheet.places[seat]
    points = sum(place > own for place in places) + (places.count(own) + 1) / 2
    return {"chance": len(sheet.winners) / len(places), "place_points": points}


def _played_whole(sheet: Sheet, began: tuple[int, ...]) -> list[int]:
    seats = set(began) - sheet.left
    for row in sheet.done:
        seats = {seat for seat in seats if seat in row.cells and not row.cells[seat].sat_out}
    return sorted(seats)


def _points(rules: Rules, done: list[Row], seat: int) -> dict[str, Any]:
    scored = [(row, score) for row in done if (score := row.cells[seat].score) is not None and seat in row.playing]
    best, worst = (min, max) if scoring_of(rules).lowest_wins else (max, min)
    if scoring_of(rules).losers_score:
        counted = (score for row, score in scored if row.out != NO_ONE or scoring_of(rules).counts_void)
        worst_round = worst(counted, default=None)
    else:
        worst_round = max((held for row, score in scored if not score and (held := row.cells[seat].held)), default=None)
    scores = None
    if scored and has_fixed_rounds(rules):
        by_step = {row.step: score for row, score in scored}
        scores = msgspec.json.encode([by_step.get(step) for step in range(1, len(rules.rounds) + 1)]).decode()
    # A stalemate is lost by all, so it is no one's best round.
    best_round = best((score for row, score in scored if row.out != NO_ONE), default=None)
    return {"best_round": best_round, "worst_round": worst_round, "scores": scores}


def _finish(rules: Rules, sheet: Sheet, paper: Paper | None, whole: list[int], winner: int) -> dict[str, Any]:
    """Give the winner's comeback and margin, in the points that decide the game, which are before Gin's bonuses."""
    sign = -1 if scoring_of(rules).lowest_wins else 1
    lines = [{seat: row.cells[seat].total for seat in whole} for row in sheet.done]
    if paper:
        lines.append(paper.totals)
    behind = max(sign * (line.get(seat, 0) - line.get(winner, 0)) for line in lines for seat in whole)
    others = [seat for seat in sheet.places if seat != winner]
    margin = sign * (sheet.totals[winner] - sheet.totals[others[0]]) if others and others[0] in whole else None
    if margin is not None and (margin < 0 or (margin == 0 and sheet.places[others[0]] > 1)):
        return {}  # the paper names a winner that its totals don't explain
    return {"comeback": behind or None, "margin": margin}
