"""How partners have done together."""

from collections import defaultdict
from itertools import groupby
from typing import NamedTuple

from sqlalchemy import case, select

from scorekeeper.rummy.sheet.sides import side_name
from scorekeeper.store.db.models import Game, Seat
from scorekeeper.store.families.players import names_of
from scorekeeper.store.games.comparability import Terms

from .scope import Scope, rows
from .standings import rounded


class Pair(NamedTuple):
    """The results of one side: two partners, or now and then three."""

    player_ids: tuple[int, ...]
    name: str
    games: int
    wins: int
    average: int | None

    @property
    def win_rate(self) -> int:
        return rounded(100 * self.wins, self.games)


def pairs(scope: Scope, terms: Terms | None = None) -> list[Pair]:
    """List the sides by most wins, and then by fewest games. Averages are of the games played on `terms`."""
    points = case((Game.terms == str(terms), Seat.whole_total))
    query = select(Seat.game_id, Seat.side, Seat.won, points, Seat.player_id).join(Game)
    seats = rows(query.where(scope.games, Seat.side.is_not(None)).order_by(Seat.game_id, Seat.side, Seat.player_id))
    played = defaultdict(list)
    for (_, _, won, total), partners in groupby(seats, key=lambda seat: seat[:4]):
        played[tuple(seat.player_id for seat in partners)].append((won, total))
    found, names = [], names_of(scope.family_id) if played else {}
    for player_ids, games in played.items():
        totals = [total for _, total in games if total is not None]
        average = rounded(sum(totals), len(totals)) if totals else None
        found.append(
            Pair(
                player_ids, side_name(names[id] for id in player_ids), len(games), sum(won for won, _ in games), average
            )
        )
    return sorted(found, key=lambda pair: (-pair.wins, pair.games if pair.wins else -pair.games, pair.player_ids))
