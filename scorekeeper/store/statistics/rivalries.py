"""How two players, or two sides, stand against each other."""

from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import date, datetime, time, timedelta
from itertools import accumulate
from typing import Any, NamedTuple

import msgspec
from sqlalchemy import ColumnElement, Select, and_, case, exists, func, or_, select, true
from sqlalchemy.orm import aliased

from scorekeeper.store.db.models import Family, Game, LogEntry, Seat
from scorekeeper.store.families.family import local_time
from scorekeeper.store.keys import now

from .scope import ALL, OLDEST_FIRST, Scope, rows

DAWN = 6  # the hour at which one night's games end

_OURS, _THEIRS, _OUT = aliased(Seat), aliased(Seat), aliased(LogEntry)
_AHEAD, _BEHIND = _OURS.place < _THEIRS.place, _OURS.place > _THEIRS.place


class Rivals(NamedTuple):
    """Two rivals, as player ids. Each is one player, or the partners of one side."""

    one: Sequence[int]
    other: Sequence[int]


class Score(NamedTuple):
    one: int = 0
    other: int = 0
    level: int = 0

    @property
    def games(self) -> int:
        return sum(self)


class Rivalry(NamedTuple):
    tonight: Score
    this_year: Score
    ever: Score
    outs: tuple[int, int]
    tallies: tuple[Counter[str], Counter[str]]


def rivalry(family: Family, preset: str, rivals: Rivals) -> Rivalry:
    """Count how two rivals stand tonight, this year and ever. It is one query, since the table always shows it."""
    clock = local_time(family, now())
    periods = (_tonight(clock), Game.played_on >= date(clock.year, 1, 1), true())
    query = _meetings(family, preset, rivals).add_columns(
        *(func.count().filter(period, way) for period in periods for way in (_AHEAD, _BEHIND, true())),
        *(func.sum(seat.outs) for seat in (_OURS, _THEIRS)),
        *(func.aggregate_strings(seat.tallies, "\n") for seat in (_OURS, _THEIRS)),
    )
    *counts, our_outs, their_outs, ours, theirs = rows(query).one()
    tonight, this_year, ever = (Score(a, b, games - a - b) for a, b, games in (counts[:3], counts[3:6], counts[6:]))
    return Rivalry(tonight, this_year, ever, (our_outs or 0, their_outs or 0), (_added(ours), _added(theirs)))


def leads(family: Family, preset: str, rivals: Rivals) -> list[tuple[date | None, int]]:
    """Give, after each of their games, by how many wins the first rival was ahead."""
    query = _meetings(family, preset, rivals).add_columns(Game.played_on, case((_AHEAD, 1), (_BEHIND, -1), else_=0))
    games = rows(query.order_by(*OLDEST_FIRST)).all()
    return list(zip((day for day, _ in games), accumulate(step for _, step in games), strict=True))


def kinds_met(family: Family, rivals: Rivals) -> list[str]:
    """List the kinds of game at which two rivals have met, the most played first."""
    query = _meetings(family, ALL, rivals).add_columns(Game.preset).group_by(Game.preset)
    return list(rows(query.order_by(func.count().desc(), Game.preset)).scalars())


def _tonight(clock: datetime) -> ColumnElement[bool]:
    """Give the condition that a game began or ended since the last dawn."""
    evening = (clock - timedelta(hours=DAWN)).date()
    dawn = int(datetime.combine(evening, time(DAWN), clock.tzinfo).timestamp())
    began_tonight = (Game.started_at >= dawn) & (Game.played_on >= evening)
    # A correction doesn't make an old game one of tonight's. It replaces an entry, or adds a hand to an old round.
    in_old_round = exists().where(
        _OUT.game_id == LogEntry.game_id,
        _OUT.at < dawn,
        _OUT.slot.like("%.out"),
        LogEntry.slot.like(func.replace(_OUT.slot, "out", "hand.%")),
    )
    is_play = or_(LogEntry.slot.like("%.hand.%") & ~in_old_round, LogEntry.slot == "ending") & (LogEntry.replaces == "")
    played_on = exists().where(LogEntry.game_id == Game.id, LogEntry.at >= dawn, is_play)
    ended_tonight = (Game.scored_at >= 1000 * dawn) & (Game.started_at < dawn) & (Game.ending != "paper") & played_on
    return began_tonight | ended_tonight


def _meetings(family: Family, preset: str, rivals: Rivals) -> Select[*tuple[Any, ...]]:
    """Select a row for each game in which the rivals played against each other."""
    apart = func.coalesce(_OURS.side != _THEIRS.side, _OURS.number != _THEIRS.number)
    games = select().select_from(Game).where(Scope(family.id, preset).games, apart)
    for seat, player_ids in ((_OURS, rivals.one), (_THEIRS, rivals.other)):
        games = games.join(seat, seat.game_id == Game.id).where(seat.place.is_not(None), *_is_side(seat, player_ids))
    return games


def _is_side(seat: type[Seat], ids: Sequence[int]) -> Iterable[ColumnElement[bool]]:
    """Give the conditions under which a seat is this rival. One player may have had any partner."""
    yield seat.player_id == ids[0]
    if ids[1:]:
        beside = and_(Seat.game_id == seat.game_id, Seat.side == seat.side)
        yield from (exists().where(beside, Seat.player_id == id) for id in ids[1:])
        yield ~exists().where(beside, Seat.player_id.not_in(ids))


def _added(lines: str | None) -> Counter[str]:
    found: Counter[str] = Counter()
    for line, games in Counter(lines.split("\n") if lines else ()).items():
        for name, number in msgspec.json.decode(line).items():
            found[name] += number * games
    return found
