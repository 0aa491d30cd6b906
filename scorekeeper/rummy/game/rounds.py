"""Scoring one round, as far as its entries allow."""

from functools import lru_cache
from math import prod

from scorekeeper.rummy.cards.notation import read_cards
from scorekeeper.rummy.errors import RummyError
from scorekeeper.rummy.rules.settings import Round, Rules
from scorekeeper.rummy.rules.values import points

from .facts import NO_ONE
from .melded import Melded
from .scoring import Scoring, scoring_of
from .sheet import Row


def score_round(rules: Rules, row: Row) -> bool:
    """Fills in the row's cells, and says whether the round is finished."""
    scoring, playing = scoring_of(rules), row.playing
    if row.out == NO_ONE and not scoring.counts_void:
        finished, cards = True, dict.fromkeys(playing, 0)
    else:
        for seat in playing:
            _count(scoring, row, seat)
        waits = any(row.cells[seat].wanted for seat in playing) or (scoring.needs_upcard and not row.upcard)
        finished = row.out is not None and not waits
        counted = {seat: cell for seat in playing if (cell := row.cells[seat]).held is not None and not cell.problem}
        cards = scoring.card_points(row, counted, finished)
    for seat, card_points in cards.items():
        row.cells[seat].score = _with_events(rules, row, seat, card_points) if rules.events else card_points
    for cell in row.cells.values():
        if cell.hand and cell.hand.score is not None:
            cell.score = cell.hand.score
    if finished and len(playing) < len(row.seats):
        cost = missed_round(rules, row)
        for cell in row.cells.values():
            if cell.sat_out:
                cell.score = cost
    return finished


def missed_round(rules: Rules, row: Row) -> int:
    """What it costs to have no cards in a round, so that no one gains by it."""
    return worst_score(rules, row) if scoring_of(rules).lowest_wins else 0


def worst_score(rules: Rules, row: Row) -> int:
    return scoring_of(rules).worst([row.cells[seat].score or 0 for seat in row.playing])


@lru_cache(maxsize=4096)
def held_points(cards: str, rules: Rules, round: Round) -> int:
    return points(read_cards(cards, pack=rules.cards), rules, round)


@lru_cache(maxsize=1024)
def melded_points(cards: str, rules: Rules, round: Round) -> int:
    return Melded.read(cards, rules.cards).points(rules, round)


def _count(scoring: Scoring, row: Row, seat: int) -> None:
    rules, cell, parts = scoring.rules, row.cells[seat], scoring.parts(row.out, seat)
    hand = cell.hand
    if hand and hand.score is not None:
        return
    if not parts:
        cell.held = 0
    elif hand is None or ("held" in parts and hand.held is None):
        cell.wanted = True
    else:
        round = rules.round(cell.step)
        try:
            held = (hand.held or 0) if "held" in parts else 0
            cell.held = held if isinstance(held, int) else held_points(held, rules, round)
            if "melded" in parts:
                melded = hand.melded or 0
                cell.melded = melded if isinstance(melded, int) else melded_points(melded, rules, round)
            if seat == row.out:
                scoring.check_out(row, cell)
        except RummyError as problem:
            cell.problem, cell.wanted = str(problem), True


def _with_events(rules: Rules, row: Row, seat: int, card_points: int) -> int:
    events = [
        event
        for earner in row.playing
        for key in row.cells[earner].events
        if (event := rules.events[key]).applies_to in ("everyone", "player" if earner == seat else "others")
    ]
    return card_points * prod(event.times for event in events) + sum(event.points for event in events)


def events_earned(rules: Rules, tapped: tuple[str, ...], is_out: bool) -> tuple[str, ...]:
    """The tapped events that these rules allow this player, the last of each group, and those that need no tap."""
    keys = [
        key for key in tapped if (event := rules.events.get(key)) and not event.when and (is_out or not event.only_out)
    ]
    last_of_group = {rules.events[key].group: place for place, key in enumerate(keys)}
    earned = [
        key for place, key in enumerate(keys) if not (group := rules.events[key].group) or last_of_group[group] == place
    ]
    return (*earned, *(key for key, event in rules.events.items() if event.when == "out" and is_out))
