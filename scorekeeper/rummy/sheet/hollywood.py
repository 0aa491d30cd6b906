"""Hollywood scoring, in which the same hands of Gin are written in three games at once."""

from collections import Counter
from collections.abc import Sequence

from .facts import Paper
from .rows import Bonus, SubGame
from .scoring import Scoring


class Hollywood:
    def __init__(self, count: int, seats: Sequence[int], paper: Paper, target: int | None) -> None:
        """A paper that was copied before the rules had three games is taken as the first of them."""
        self._target = target
        self._papers = [*(paper.games or [paper]), *[Paper({})] * count][:count]
        self._hands_won = [Counter(paper.hands_won) for paper in self._papers]
        self.games = tuple(
            SubGame(number, {seat: paper.totals.get(seat, 0) for seat in seats})
            for number, paper in enumerate(self._papers, 1)
        )
        self.end_games(0)

    @property
    def over(self) -> bool:
        return all(game.winners for game in self.games)

    def write(self, seat: int, points: int, *, won: bool = False) -> tuple[int, ...]:
        """Write a player's points, and give the numbers of the games in which they went.

        A hand that was won goes in each open game that its winner has scored in, and in the first that they have not.
        Anything else, such as an adjustment, goes in the first open game alone.
        """
        still_open = [game for game in self.games if not game.winners] or self.games[-1:]  # a tie is played on there
        chosen = list(still_open[:1])
        if won:
            first_new = next((game for game in still_open if not self._has_scored(seat, game)), None)
            chosen = [game for game in still_open if game is first_new or self._has_scored(seat, game)]
        for game in chosen:
            game.totals[seat] = game.totals.get(seat, 0) + points
            if won:
                self._hands_won[game.number - 1][seat] += 1
        return tuple(game.number for game in chosen)

    def end_games(self, round: int) -> None:
        """End each game in which someone has now reached the target."""
        for game in self.games:
            if not game.winners and self._target is not None and max(game.totals.values()) >= self._target:
                game.winners, game.ended_in = _leaders(game), round

    def bonuses(self, scoring: Scoring, *, played_out: bool) -> tuple[Bonus, ...]:
        """Give the bonuses of the games that have ended. With no target, they all end with the last round."""
        return tuple(
            Bonus(f"Game {game.number}: {bonus.label.lower()}", bonus.points)
            for game, hands_won in zip(self.games, self._hands_won, strict=True)
            if (winners := _leaders(game) if played_out and self._target is None else game.winners)
            for bonus in scoring.end_bonuses(game.totals, hands_won, winners)
        )

    def _has_scored(self, seat: int, game: SubGame) -> bool:
        return self._papers[game.number - 1].totals.get(seat, 0) > 0 or self._hands_won[game.number - 1][seat] > 0


def _leaders(game: SubGame) -> tuple[int, ...]:
    return tuple(seat for seat, total in game.totals.items() if total == max(game.totals.values()))
