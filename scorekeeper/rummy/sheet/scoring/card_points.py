"""The ways of scoring that only add up the points of the cards."""

from collections.abc import Mapping

from scorekeeper.rummy.sheet.rows import Cell, Row

from .base import Scoring, Words


class Penalty(Scoring):
    """Cards left in hand count against their holder, and the lowest total wins."""

    key = "penalty"
    lowest_wins = losers_score = takes_sides = takes_drops = True
    adds_own_hand = True

    def card_points(self, row: Row, counted: Mapping[int, Cell], finished: bool) -> dict[int, int]:
        return {seat: cell.held or 0 for seat, cell in counted.items()}

    def shows_going_out(self, score: int | None) -> bool:
        return score == 0


class WinnerCollects(Scoring):
    """Whoever goes out scores all the other hands."""

    key = "winner_collects"

    def card_points(self, row: Row, counted: Mapping[int, Cell], finished: bool) -> dict[int, int]:
        if not row.out:
            return {}
        return dict.fromkeys(counted, 0) | {row.out: sum(cell.held or 0 for cell in counted.values())}

    def shows_going_out(self, score: int | None) -> bool:
        return score != 0


class MeldedMinusHeld(Scoring):
    """Everyone scores their cards on the table, less those still in hand."""

    key = "melded_minus_held"
    words = Words(
        ask_cards="What did {name} have?", ask_total="What did {name} have?", ask_out="What did {name} put down?"
    )
    losers_score = counts_melds = takes_sides = True
    adds_own_hand = True

    def card_points(self, row: Row, counted: Mapping[int, Cell], finished: bool) -> dict[int, int]:
        return {seat: (cell.melded or 0) - (cell.held or 0) for seat, cell in counted.items()}


class ZeroSum(Scoring):
    """Each loses their hand, and the round's winner gains all that."""

    key = "zero_sum"
    losers_score = sums_to_zero = True

    @property
    def counts_void(self) -> bool:
        return True

    def card_points(self, row: Row, counted: Mapping[int, Cell], finished: bool) -> dict[int, int]:
        """Move the losers' points to the winner.

        With no one out, the lowest hand wins what the others have above it. If several share it, no one scores.
        """
        held = {seat: cell.held or 0 for seat, cell in counted.items()}
        if row.out:
            winners, least = [row.out], 0
        elif finished:
            least = min(held.values(), default=0)
            winners = [seat for seat in held if held[seat] == least]
        else:
            return {}
        if len(winners) != 1:
            return dict.fromkeys(held, 0)
        lost = {seat: least - points for seat, points in held.items() if seat not in winners}
        return lost | {winners[0]: -sum(lost.values())}

    def shows_going_out(self, score: int | None) -> bool:
        return (score or 0) > 0
