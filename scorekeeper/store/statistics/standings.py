"""Who has won most at one kind of game."""

from typing import NamedTuple

from sqlalchemy import case, func, select

from scorekeeper.store.db.models import Game, Player, Seat
from scorekeeper.store.families.names import name_key
from scorekeeper.store.games.comparability import Terms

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

    @property
    def win_rate(self) -> int:
        return rounded(100 * self.wins, self.games)

    @property
    def average(self) -> int | None:
        return rounded(self.points, self.whole_games) if self.whole_games else None


def rounded(amount: int, count: int) -> int:
    """The quotient as people round it: a half goes away from zero."""
    return (2 * abs(amount) + count) // (2 * count) * (-1 if amount < 0 else 1)


def standings(scope: Scope, terms: Terms | None = None, *, last: int | None = None) -> list[Standing]:
    """By most wins, fewest games and best average. Averages are of games on `terms`. `last` keeps only so many."""
    games = select(Game.id, Game.terms).where(scope.games)
    chosen = (games.order_by(*NEWEST_FIRST).limit(last) if last else games).subquery()
    points = case((chosen.c.terms == str(terms), Seat.whole_total))
    figures = (func.count(), WINS, func.sum(Seat.outs), func.sum(Seat.rounds), func.count(points), func.sum(points))
    query = select(Player.id, Player.name, *figures).join_from(chosen, Seat, Seat.game_id == chosen.c.id).join(Player)
    found = [
        Standing(player_id, name, *(int(number or 0) for number in numbers))
        for player_id, name, *numbers in rows(query.where(Seat.place.is_not(None)).group_by(Player.id))
    ]
    sign = 1 if terms and terms.lowest_wins else -1
    found.sort(key=lambda line: (line.average is None, sign * (line.average or 0), name_key(line.name)))
    return sorted(found, key=lambda line: (-line.wins, line.games if line.wins else -line.games))
