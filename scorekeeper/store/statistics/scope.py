"""Choose and order the games from which a statistic is worked out."""

from collections.abc import Iterable
from datetime import date
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Executable, Result, and_, func, or_, select, tuple_

from scorekeeper.rummy.rules.presets import presets
from scorekeeper.store.db.connection import db
from scorekeeper.store.db.models import Game, Player, Seat
from scorekeeper.store.games.comparability import Terms

ALL = "all"  # used in place of a preset's key, to mean every kind of game

# Undated games come before all others.
NEWEST_FIRST = (Game.played_on.desc().nulls_last(), Game.started_at.desc(), Game.id.desc())
OLDEST_FIRST = (Game.played_on.asc().nulls_first(), Game.started_at, Game.id)


class Comparable(NamedTuple):
    """A group of whole games of one kind, whose points can be compared."""

    terms: Terms
    name: str  # of the rules that most of them were played by
    games: int
    since: date | None


class Scope(NamedTuple):
    family_id: int
    preset: str
    year: int | None = None
    since: date | None = None
    until: date | None = None

    @property
    def games(self) -> ColumnElement[bool]:
        """The condition that picks the games in this scope that count."""
        wanted = [kept(self.family_id), Game.counts.expression]
        if self.preset != ALL:
            wanted.append(Game.preset == self.preset)
        if self.year:
            wanted.append(Game.played_on.between(date(self.year, 1, 1), date(self.year, 12, 31)))
        if self.since:
            wanted.append(Game.played_on >= self.since)
        if self.until:
            wanted.append(Game.played_on <= self.until)
        return and_(*wanted)


def rows(query: Executable) -> Result[*tuple[Any, ...]]:
    """Run a query without the ORM's session, which would slow the reading of thousands of rows."""
    return db.session.connection().execute(query)


def kept(family_id: int, *, deleted: bool = False) -> ColumnElement[bool]:
    return and_(Game.family_id == family_id, Game.deleted == deleted)


def before(game: Game) -> ColumnElement[bool]:
    sooner = tuple_(Game.started_at, Game.id) < (game.started_at, game.id)
    if game.played_on is None:
        return Game.played_on.is_(None) & sooner
    return or_(Game.played_on.is_(None), Game.played_on < game.played_on, (Game.played_on == game.played_on) & sooner)


def kind_name(preset: str) -> str:
    """Name a kind of game, which is a built-in game with all its house versions."""
    return presets()[preset].rules.name if preset in presets() else "All games" if preset == ALL else preset


def kinds_played(family_id: int) -> dict[str, int]:
    """Count the finished games of each kind, the most played first."""
    query = select(Game.preset, func.count()).where(kept(family_id), Game.counts).group_by(Game.preset)
    return {row[0]: row[1] for row in sorted(rows(query), key=lambda row: (-row[1], row[0]))}


def years_played(scope: Scope) -> list[int]:
    year = func.extract("year", Game.played_on)
    found = rows(select(year).where(scope.games, Game.played_on.is_not(None)).distinct())
    return sorted(map(int, found.scalars()), reverse=True)


def comparables(scope: Scope, player: Player | None = None) -> list[Comparable]:
    """Group the games whose points can be compared, the largest group first.

    Given a player, it takes only the games that they played whole.
    """
    query = select(Game.terms, Game.rules_name, func.count(), func.min(Game.played_on))
    if player:
        query = query.join(Seat).where(Seat.player_id == player.id, Seat.whole_total.is_not(None))
    groups = rows(query.where(scope.games, Game.terms.is_not(None)).group_by(Game.terms, Game.rules_name))
    found: dict[str, Comparable] = {}
    for terms, name, games, since in sorted(groups, key=lambda group: (-group[2], group[1])):
        known = found.get(terms, Comparable(Terms.read(terms), name, 0, None))
        found[terms] = known._replace(games=known.games + games, since=earliest([known.since, since]))
    return sorted(found.values(), key=lambda group: (-group.games, group.terms))


def earliest(days: Iterable[date | None]) -> date | None:
    return min(filter(None, days), default=None)
