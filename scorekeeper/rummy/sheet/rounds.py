"""Scoring one round, as far as its entries allow."""

from collections.abc import Iterable
from functools import lru_cache

from msgspec.structs import replace

from scorekeeper.rummy.cards import Card
from scorekeeper.rummy.cards.notation import read_cards
from scorekeeper.rummy.errors import RummyError, ScoreError
from scorekeeper.rummy.rules.settings import Rules
from scorekeeper.rummy.rules.settings.parts import ROUND_WILD, RankName, Round
from scorekeeper.rummy.rules.values import points

from .events import stand_ins, with_events
from .facts import NO_ONE
from .melded import Melded
from .rows import Row
from .scoring import Scoring, scoring_of

NO_CUT = "Which rank was cut to be wild? Cards can’t be counted until that is known."


def score_round(rules: Rules, row: Row) -> bool:
    """Fill in the scores of a row's cells, and say whether the round is finished."""
    scoring, playing = scoring_of(rules), row.playing
    if row.out == NO_ONE and not scoring.counts_void:
        finished, cards = True, dict.fromkeys(playing, 0)
    else:
        for seat in playing:
            _count(scoring, row, seat)
        waits = any(row.cells[seat].wanted for seat in playing) or (scoring.needs_upcard and not row.upcard)
        finished = (row.out is not None or not scoring.has_cards) and not waits
        counted = {seat: cell for seat in playing if (cell := row.cells[seat]).held is not None and not cell.problem}
        cards = scoring.card_points(row, counted, finished)
    for seat, card_points in cards.items():
        row.cells[seat].score = with_events(rules, row, seat, card_points) if rules.events else card_points
    for cell in row.cells.values():
        if cell.benched:
            cell.score = 0
        elif cell.hand and cell.hand.score is not None:
            cell.score = cell.hand.score
    if finished and len(playing) < len(row.seats):
        cost = missed_round(rules, row)
        for cell in row.cells.values():
            if cell.sat_out:
                cell.score = cost
    return finished


@lru_cache(maxsize=2048)
def round_played(rules: Rules, step: int, cut: RankName | None) -> Round:
    return replace(rules.round(step), wild_rank=cut) if cut else rules.round(step)


def capped(rules: Rules, points: int, holders: int = 1) -> int:
    return points if rules.hand_cap is None else min(points, rules.hand_cap * holders)


def held_between(held: Iterable[str | int], rules: Rules, round: Round) -> int:
    """Add up partners' hands into their side's one. A cap on a hand applies to each."""
    return sum(capped(rules, each if isinstance(each, int) else held_points(each, rules, round)) for each in held)


def missed_round(rules: Rules, row: Row) -> int:
    """Give the score of someone who had no cards in a round, which is such that no one gains by missing it."""
    return worst_score(rules, row) if scoring_of(rules).lowest_wins else 0


def worst_score(rules: Rules, row: Row) -> int:
    return scoring_of(rules).worst([row.cells[seat].score or 0 for seat in row.playing])


@lru_cache(maxsize=4096)
def held_points(cards: str, rules: Rules, round: Round) -> int:
    return points(_with_cut_known(read_cards(cards, pack=rules.cards), rules, round), rules, round)


@lru_cache(maxsize=1024)
def melded_points(cards: str, rules: Rules, round: Round) -> int:
    melded = Melded.read(cards, rules.cards)
    _with_cut_known(melded.cards, rules, round)
    return melded.points(rules, round)


def needs_cut(rules: Rules) -> bool:
    """Whether cards can't be counted until it is known which rank was cut."""
    return rules.cut_wild and ROUND_WILD in rules.values


def _with_cut_known(cards: tuple[Card, ...], rules: Rules, round: Round) -> tuple[Card, ...]:
    ranked = [card for card in cards if not (card.is_joker or card.is_skip)] if needs_cut(rules) else []
    if not round.wild_rank and any(points([card], rules, round) != rules.values[ROUND_WILD] for card in ranked):
        raise ScoreError(NO_CUT)
    return cards


def _count(scoring: Scoring, row: Row, seat: int) -> None:
    rules, cell, parts = scoring.rules, row.cells[seat], scoring.parts(row, seat)
    hand = cell.hand
    if hand and hand.score is not None:
        return
    is_blank = hand is None or "score" in parts or ("held" in parts and hand.held is None)
    if not parts or (is_blank and stand_ins(rules, cell.events)):
        cell.held = 0
    elif hand is None or is_blank:
        cell.wanted = True
    else:
        round = cell.round
        try:
            held = (hand.held or 0) if "held" in parts else 0
            held = held if isinstance(held, int) else held_points(held, rules, round)
            cell.held = capped(rules, held, row.holders(seat))
            if "melded" in parts:
                melded = hand.melded or 0
                cell.melded = melded if isinstance(melded, int) else melded_points(melded, rules, round)
            if seat == row.out:
                scoring.check_out(row, cell)
        except RummyError as problem:
            cell.problem, cell.wanted = str(problem), True
