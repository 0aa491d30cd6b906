"""Gin's way: knocks, undercuts, and bonuses at the end of the game."""

from collections import Counter
from collections.abc import Mapping, Sequence

from scorekeeper.rummy.cards import ACE, Card
from scorekeeper.rummy.cards.notation import read_cards
from scorekeeper.rummy.errors import ScoreError, SuitNeeded
from scorekeeper.rummy.sheet.limits import Limit
from scorekeeper.rummy.sheet.rows import Bonus, Cell, Reckoning, Row

from .base import Scoring, Words

HIGHEST_UPCARD = 10
_DEADWOOD = "What is {name}’s deadwood?"


def knock_refusal(limit: int) -> str:
    """Give the rest of a sentence that begins with the deadwood: "is too much to knock: the limit is 10." """
    return f"is too much to knock: {f'the limit is {limit}' if limit else 'only gin will do'}."


class Knocks(Scoring):
    key = "gin"
    words = Words("knocked", "knocked", _DEADWOOD, _DEADWOOD, _DEADWOOD, no_cards="No deadwood", out_with_none="Gin")
    knocks = has_end_bonuses = True
    own_event = "big_gin"
    feats = ("Gins", "Undercuts")

    @property
    def games(self) -> int:
        return self.rules.gin.games

    @property
    def needs_upcard(self) -> bool:
        return self.rules.gin.knock_limit == "upcard" or self.rules.gin.spade_doubles

    @property
    def needs_upcard_suit(self) -> bool:
        return self.rules.gin.spade_doubles

    def upcard_words(self, upcard: str | None) -> str:
        if (most := self.knock_limit(upcard)) is None:
            return ""
        return (f"knock on {most} or less" if most else "gin only") + (", doubled" if self.doubles(upcard) else "")

    def knock_limit(self, upcard: str | None) -> int | None:
        """Give the most deadwood for a knock, or None until the upcard is known. An ace means gin only."""
        if self.rules.gin.knock_limit != "upcard":
            return self.rules.gin.knock_limit
        if not upcard:
            return None
        rank = read_cards(upcard, pack=self.rules.cards)[0].rank
        return 0 if rank == ACE else min(rank, HIGHEST_UPCARD)

    def doubles(self, upcard: str | None) -> bool:
        return self.rules.gin.spade_doubles and (upcard or "").endswith("s")

    def out_limit(self, upcard: str | None) -> Limit | None:
        most = self.knock_limit(upcard)
        return None if most is None else Limit("held", "points", f"{{n}} {knock_refusal(most)}", most=most)

    def check_out(self, row: Row, cell: Cell) -> None:
        if (limit := self.out_limit(row.upcard)) and (objection := limit.objection(cell.held or 0)):
            raise ScoreError(objection)
        if cell.held and self.own_event in cell.events:
            raise ScoreError(f"Big gin leaves no deadwood, but this hand has {cell.held}.")

    def check_upcard(self, upcard: Card) -> None:
        if self.rules.gin.spade_doubles and not upcard.suit:
            raise SuitNeeded(f"Which suit is the upcard, the {upcard}? A spade doubles the score.")

    def card_points(self, row: Row, counted: Mapping[int, Cell], finished: bool) -> dict[int, int]:
        """Score a knock, and note on the row how the points came about."""
        defenders = [seat for seat in counted if seat != row.out]
        if not (row.out and finished and defenders):
            return {}
        gin, defender = self.rules.gin, min(defenders, key=lambda seat: counted[seat].held or 0)
        own, other, winner = row.cells[row.out].held or 0, counted[defender].held or 0, row.out
        if own == 0:
            big = self.own_event in row.cells[row.out].events
            bonus = gin.big_gin_bonus if big else gin.gin_bonus
            name, working, points = "Big gin" if big else "Gin", f"{bonus} + {other}", bonus + other
        elif other < own or (other == own and gin.tie_undercuts):
            winner, points = defender, gin.undercut_bonus + own - other
            name, working = "Undercut", f"{gin.undercut_bonus} + {own} − {other}"
        else:
            name, working, points = "Knock", f"{other} − {own}", other - own
        if self.doubles(row.upcard):
            working, points = f"({working}) × 2", points * 2
        row.reckoning = Reckoning(name, f"{working} = {points}", winner if points else None)
        return dict.fromkeys([*counted, row.out], 0) | {winner: points}

    def feat_in(self, row: Row) -> tuple[int, str] | None:
        if not (row.out and row.reckoning) or row.reckoning.name == "Knock":
            return None
        if not row.cells[row.out].held:
            return row.out, "Gins"
        return row.reckoning.winner or next(seat for seat in row.playing if seat != row.out), "Undercuts"

    def end_bonuses(self, totals: Mapping[int, int], won: Counter[int], winners: Sequence[int]) -> tuple[Bonus, ...]:
        gin = self.rules.gin
        shutout = all(totals[seat] <= 0 and not won[seat] for seat in totals if seat not in winners)
        label, game = "Game bonus", gin.game_bonus
        if shutout and gin.shutout != "double":
            label, game = "Shutout bonus", gin.shutout
        boxes = {seat: won[seat] * gin.box_bonus for seat in totals if won[seat]}
        bonuses = [Bonus(label, dict.fromkeys(winners, game)), Bonus(f"Boxes, {gin.box_bonus} a hand", boxes)]
        if shutout and gin.shutout == "double":
            so_far = {seat: totals[seat] + game + boxes.get(seat, 0) for seat in winners}
            bonuses.append(Bonus("Shutout doubles it", so_far))
        return tuple(bonus for bonus in bonuses if any(bonus.points.values()))

    def goal(self, target: int | None) -> str:
        if self.games > 1 and target:
            return f"Three games to {target}"
        return f"First to {target}" if target else super().goal(target)
