"""Who has won most at one kind of game, or at all of them."""

from operator import attrgetter
from typing import NamedTuple

from sqlalchemy import case, func, select

from scorekeeper.store.db.models import Game, Player, Seat
from scorekeeper.store.games.comparability import Terms
from scorekeeper.store.names import name_key

from .scope import NEWEST_FIRST, Scope, rows

WINS = func.count(case((Seat.won, 1)))


class Standing(NamedTuple):
    player_id: int
    name: str
    games: int
    wins: int
    outs: int
    rounds: int  # those in which it is known who went out
    whole_games: int
    points: int  # in the whole games
    chance: int = 0  # the wins that chance would give, in tenths
    place_points: int = 0  # in tenths

    @property
    def above_chance(self) -> int:
        return 10 * self.wins - self.chance

    @property
    def win_rate(self) -> int:
        return rounded(100 * self.wins, self.games)

    @property
    def average(self) -> int | None:
        return rounded(self.points, self.whole_games) if self.whole_games else None


def rounded(amount: int, count: int) -> int:
    """Divide, and round as people do: a half goes away from zero."""
    return (2 * abs(amount) + count) // (2 * count) * (-1 if amount < 0 else 1)


def standings(scope: Scope, terms: Terms | None = None, *, last: int | None = None) -> list[Standing]:
    """List the players by most wins, then fewest games, then best average.

    Averages are of the games played on `terms`. `last` limits the standings to that many of the latest games.
    """
    games = select(Game.id, Game.terms).where(scope.games)
    chosen = (games.order_by(*NEWEST_FIRST).limit(last) if last else games).subquery()
    points = case((chosen.c.terms == str(terms), Seat.whole_total))
    figures = (func.count(), WINS, func.sum(Seat.outs), func.sum(Seat.rounds), func.count(points), func.sum(points))
    query = select(Player.id, Player.name, *figures, func.sum(Seat.chance), func.sum(Seat.place_points))
    query = query.join_from(chosen, Seat, Seat.game_id == chosen.c.id).join(Player)
    found = [
        Standing._make([player_id, name, *(int(number or 0) for number in numbers), _tenths(chance), _tenths(places)])
        for player_id, name, *numbers, chance, places in rows(query.where(Seat.place.is_not(None)).group_by(Player.id))
    ]
    sign = 1 if terms and terms.lowest_wins else -1
    found.sort(key=lambda line: (line.average is None, sign * (line.average or 0), name_key(line.name)))
    return sorted(found, key=lambda line: (-line.wins, line.games if line.wins else -line.games))


def ranked(lines: list[Standing], by: str) -> list[tuple[int, Standing]]:
    """Order the standings by "wins", "chance" or "points", and give each its place. Equal figures share a place."""
    figure = attrgetter({"wins": "wins", "chance": "above_chance", "points": "place_points"}[by])
    lines = sorted(lines, key=figure, reverse=True)
    figures = list(map(figure, lines))
    return [(figures.index(figure(line)) + 1, line) for line in lines]


def _tenths(total: float) -> int:
    """Round to millionths and then to tenths, so that floating-point error can't change which way a half rounds."""
    return rounded(round(total * 1_000_000), 100_000)
