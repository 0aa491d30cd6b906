"""Scoring one round, as far as its entries allow."""

from functools import lru_cache
from math import prod

from scorekeeper.rummy.cards.notation import read_cards
from scorekeeper.rummy.errors import RummyError, ScoreError
from scorekeeper.rummy.rules.settings import Round, Rules
from scorekeeper.rummy.rules.values import points

from .facts import NO_ONE
from .gin import BIG_GIN, knock_limit, knock_refusal, needs_upcard, settle_knock
from .melded import Melded
from .sheet import Cell, Row


def score_round(rules: Rules, row: Row) -> bool:
    """Fills in the row's cells, and says whether the round is finished."""
    playing = row.playing
    if rules.scoring == "gin":
        row.knock_limit = knock_limit(rules, row.upcard)
    void = row.out == NO_ONE and not rules.void_is_counted
    if not void:
        for seat in playing:
            _count(rules, row, seat)
    finished = row.out is not None and not any(row.cells[seat].wanted for seat in playing)
    if needs_upcard(rules) and not void and not row.upcard:
        finished = False

    cards = dict.fromkeys(playing, 0) if void else _card_points(rules, row, finished)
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
    return worst_score(rules, row) if rules.lowest_wins else 0


def worst_score(rules: Rules, row: Row) -> int:
    scores = [row.cells[seat].score or 0 for seat in row.playing] or [0]
    return max(scores) if rules.lowest_wins else min(scores)


def holds_cards(rules: Rules, out: int | None, seat: int) -> bool:
    """Whoever is out has an empty hand, whatever was entered before we knew; but a knocker keeps deadwood."""
    return seat != out or rules.scoring == "gin"


@lru_cache(maxsize=4096)
def held_points(cards: str, rules: Rules, round: Round) -> int:
    return points(read_cards(cards), rules, round)


@lru_cache(maxsize=1024)
def melded_points(cards: str, rules: Rules, round: Round) -> int:
    return Melded.read(cards).points(rules, round)


def _count(rules: Rules, row: Row, seat: int) -> None:
    cell, melds_score = row.cells[seat], rules.scoring == "melded_minus_held"
    hand, holds = cell.hand, holds_cards(rules, row.out, seat)
    if hand and hand.score is not None:
        return
    if not holds and not melds_score:
        cell.held = 0
    elif hand is None or (holds and hand.held is None):
        cell.wanted = True
    else:
        round = rules.round(cell.step)
        try:
            held = (hand.held or 0) if holds else 0
            cell.held = held if isinstance(held, int) else held_points(held, rules, round)
            if melds_score:
                melded = hand.melded or 0
                cell.melded = melded if isinstance(melded, int) else melded_points(melded, rules, round)
            if seat == row.out and rules.scoring == "gin":
                _check_knock(cell, cell.held, row.knock_limit)
        except RummyError as problem:
            cell.problem, cell.wanted = str(problem), True


def _check_knock(cell: Cell, deadwood: int, limit: int | None) -> None:
    if limit is not None and deadwood > limit:
        raise ScoreError(f"{deadwood} {knock_refusal(limit)}")
    if deadwood and BIG_GIN in cell.events:
        raise ScoreError(f"Big gin leaves no deadwood, but this hand has {deadwood}.")


def _card_points(rules: Rules, row: Row, finished: bool) -> dict[int, int]:
    """Points from the cards alone, for each seat whose points are known."""
    counted = {seat: cell for seat in row.playing if (cell := row.cells[seat]).held is not None and not cell.problem}
    if rules.scoring == "penalty":
        return {seat: cell.held or 0 for seat, cell in counted.items()}
    if rules.scoring == "melded_minus_held":
        return {seat: (cell.melded or 0) - (cell.held or 0) for seat, cell in counted.items()}
    nothing = dict.fromkeys(counted, 0)
    if not row.out:
        return {}
    if rules.scoring == "winner_collects":
        return nothing | {row.out: sum(cell.held or 0 for cell in counted.values())}
    defenders = [seat for seat in counted if seat != row.out]
    if not finished or not defenders:
        return {}
    return nothing | settle_knock(rules, row, row.out, min(defenders, key=lambda seat: counted[seat].held or 0))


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
