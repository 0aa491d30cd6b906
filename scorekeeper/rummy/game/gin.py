"""Knocks, undercuts and the bonuses at the end of a game of gin."""

from collections import Counter

from scorekeeper.rummy.cards import ACE, Card
from scorekeeper.rummy.cards.notation import read_cards
from scorekeeper.rummy.errors import SuitNeeded
from scorekeeper.rummy.rules.settings import Rules

from .sheet import Bonus, Row

BIG_GIN = "big_gin"


def upcard_limit(upcard: Card) -> int:
    """An ace means gin only."""
    return 0 if upcard.rank == ACE else min(upcard.rank, 10)


def needs_upcard(rules: Rules) -> bool:
    return rules.scoring == "gin" and (rules.gin.knock_limit == "upcard" or rules.gin.spade_doubles)


def knock_limit(rules: Rules, upcard: str | None) -> int | None:
    """None while it waits for the upcard."""
    if rules.gin.knock_limit != "upcard":
        return rules.gin.knock_limit
    return upcard_limit(read_cards(upcard)[0]) if upcard else None


def check_upcard(rules: Rules, upcard: Card) -> None:
    if rules.gin.spade_doubles and not upcard.suit:
        raise SuitNeeded(f"Which suit is the upcard, the {upcard}? A spade doubles the score.")


def knock_refusal(limit: int) -> str:
    """Follows the deadwood: "11 is too much to knock: …"."""
    return f"is too much to knock: {f'the limit is {limit}' if limit else 'only gin will do'}."


def settle_knock(rules: Rules, row: Row, knocker: int, defender: int) -> dict[int, int]:
    """Each seat's points for the hand. The row is told how they came about."""
    gin = rules.gin
    own, other = row.cells[knocker].held or 0, row.cells[defender].held or 0
    winner = knocker
    if own == 0:
        big = BIG_GIN in row.cells[knocker].events
        bonus = gin.big_gin_bonus if big else gin.gin_bonus
        row.outcome, working, points = "Big gin" if big else "Gin", f"{bonus} + {other}", bonus + other
    elif other < own or (other == own and gin.tie_undercuts):
        winner, points = defender, gin.undercut_bonus + own - other
        row.outcome, working = "Undercut", f"{gin.undercut_bonus} + {own} − {other}"
    else:
        row.outcome, working, points = "Knock", f"{other} − {own}", other - own
    if gin.spade_doubles and (row.upcard or "").endswith("s"):
        working, points = f"({working}) × 2", points * 2
    row.working = f"{working} = {points}"
    row.won_by = winner if points else None
    return {knocker: 0, defender: 0} | {winner: points}


def end_bonuses(rules: Rules, totals: dict[int, int], won: Counter[int], winners: list[int]) -> tuple[Bonus, ...]:
    gin = rules.gin
    shutout = all(totals[seat] <= 0 and not won[seat] for seat in totals if seat not in winners)
    label, game = "Game bonus", gin.game_bonus
    if shutout and gin.shutout != "double":
        label, game = "Shutout bonus", gin.shutout
    bonuses = [
        Bonus(label, dict.fromkeys(winners, game)),
        Bonus(f"Boxes, {gin.box_bonus} a hand", {seat: won[seat] * gin.box_bonus for seat in totals if won[seat]}),
    ]
    if shutout and gin.shutout == "double":
        so_far = {seat: totals[seat] + game + won[seat] * gin.box_bonus for seat in winners}
        bonuses.append(Bonus("Shutout doubles it", so_far))
    return tuple(bonus for bonus in bonuses if any(bonus.points.values()))
