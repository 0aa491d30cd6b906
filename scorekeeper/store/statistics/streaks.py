"""Find streaks of wins among the games of one kind that a player was in. Undated games are left out."""

from collections import Counter
from datetime import date
from itertools import takewhile
from typing import NamedTuple

from sqlalchemy import String, cast, func, select

from scorekeeper.store.db.models import Game, Player, Seat

from .scope import NEWEST_FIRST, OLDEST_FIRST, Scope, before, rows

SHORTEST = 2


class Streak(NamedTuple):
    player_id: int
    length: int
    game_key: str  # its last game
    ended_on: date
    going: bool  # the player has lost no game since


def streaks(scope: Scope) -> list[Streak]:
    """List the runs of wins, the longest first, and of equal ones the earliest."""
    found: list[Streak] = []
    running: dict[str, tuple[int, str, date]] = {}

    def close(player: str, going: bool) -> None:
        if (run := running.pop(player))[0] >= SHORTEST:
            found.append(Streak(int(player), *run, going))

    # One row for each game, which is several times quicker to read than one for each seat.
    seated = select(func.aggregate_strings(cast(Seat.player_id, String), " ")).where(Seat.game_id == Game.id)
    sides = (seated.where(side).scalar_subquery() for side in (Seat.won, ~Seat.won & Seat.place.is_not(None)))
    games = select(Game.key, Game.played_on, *sides).where(scope.games, Game.played_on.is_not(None))
    order: dict[str, int] = {}
    for key, day, winners, losers in rows(games.order_by(*OLDEST_FIRST)):
        order[key] = len(order)
        for player in running.keys() & (losers or "").split():
            close(player, going=False)
        for player in winners.split():
            running[player] = (running[player][0] + 1 if player in running else 1, key, day)
    for player in list(running):
        close(player, going=True)
    return sorted(found, key=lambda streak: (-streak.length, order[streak.game_key], streak.player_id))


def wins_in_a_row(game: Game, player_id: int) -> int:
    """Count a player's wins in a row, ending with this game, which they won."""
    if game.played_on is None or not game.counts or game.deleted:
        return 0
    seats = select(Seat.won).join(Game).where(Scope(game.family_id, game.preset).games, Seat.place.is_not(None))
    earlier = seats.where(Seat.player_id == player_id, Game.played_on <= game.played_on, before(game))
    with rows(earlier.order_by(*NEWEST_FIRST)) as found:
        return 1 + sum(takewhile(bool, found.scalars()))


def streak_broken(scope: Scope, game: Game) -> tuple[list[str], int] | None:
    """Say who passed the longest earlier streak by winning this game, and how long theirs is."""
    won = select(Player.id, Player.name).join(Seat).where(Seat.game_id == game.id, Seat.won).order_by(Seat.number)
    lengths = {winner.name: wins_in_a_row(game, winner.id) for winner in rows(won).all()}
    if (length := max(lengths.values())) <= SHORTEST:
        return None
    running: Counter[int] = Counter()
    # Read backwards, and only until an earlier run is as long: nearly always a few games.
    seats = select(Seat.player_id, Seat.won).join(Game).where(scope.games, Seat.place.is_not(None))
    with rows(seats.where(Game.played_on <= game.played_on, before(game)).order_by(*NEWEST_FIRST)) as earlier:
        for player_id, was_won in earlier:
            running[player_id] = running[player_id] + 1 if was_won else 0
            if running[player_id] >= length:
                return None
    return [name for name in lengths if lengths[name] == length], length
