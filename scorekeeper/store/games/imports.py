"""What export and import ask of the database."""

import datetime
from collections import defaultdict
from collections.abc import Container, Iterator
from typing import NamedTuple

from sqlalchemy import exists, func, select

from scorekeeper.rummy.game.log import Entry
from scorekeeper.rummy.rules.settings import Rules
from scorekeeper.store.db.connection import db
from scorekeeper.store.db.models import Family, Game, HouseRules, Import, LogEntry, Player, Seat
from scorekeeper.store.families.rule_versions import keep_rules

from .tables import ENTRY_COLUMNS

AT_A_TIME = 200


class StoredGame(NamedTuple):
    game: Game
    names: dict[int, str]  # by seat
    entries: list[Entry]


class Known(NamedTuple):
    """Enough of a game to know it again."""

    key: str
    fingerprint: str
    date: datetime.date | None
    started_at: int
    preset: str
    rounds: int
    deleted: bool
    seats: tuple[tuple[str, int], ...]  # each one's name and total, in order


def stored_games(family_id: int, lasting_ids: Container[str] | None = None) -> Iterator[StoredGame]:
    """Every game, or those with these ids, oldest first. Each query is short, so that no table is kept waiting."""
    order = Game.played_on.is_not(None), Game.played_on, Game.started_at, Game.id
    found = db.session.execute(select(Game.id, Game.lasting_id).filter_by(family_id=family_id).order_by(*order))
    ids = [id for id, lasting_id in found if lasting_ids is None or lasting_id in lasting_ids]
    for start in range(0, len(ids), AT_A_TIME):
        some = ids[start : start + AT_A_TIME]
        lines, names = defaultdict(list), defaultdict[int, dict[int, str]](dict)
        entries = select(LogEntry.game_id, *ENTRY_COLUMNS)
        entries = entries.where(LogEntry.game_id.in_(some)).order_by(LogEntry.game_id, LogEntry.number)
        for id, *line in db.session.connection().execute(entries).all():
            lines[id].append(Entry._make(line))
        # Seats are read after logs, so whoever joins meanwhile has a name.
        seats = select(Seat.game_id, Seat.number, Player.name).join(Player).where(Seat.game_id.in_(some))
        for id, seat, name in db.session.execute(seats.order_by(Seat.number)).all():
            names[id][seat] = name
        games = select(Game).where(Game.id.in_(some), Game.family_id == family_id).order_by(*order)
        for game in db.session.scalars(games).all():
            yield StoredGame(game, names[game.id], lines[game.id])


def known_games(family_id: int) -> list[Known]:
    connection, totals = db.session.connection(), defaultdict(list)
    seats = select(Seat.game_id, Player.name, Seat.total).join(Player).order_by(Seat.game_id, Seat.number)
    for id, name, total in connection.execute(
        seats.where(Player.family_id == family_id, Seat.place.is_not(None))
    ).all():
        totals[id].append((name, total))
    games = select(
        Game.id,
        Game.key,
        Game.fingerprint,
        Game.played_on,
        Game.started_at,
        Game.preset,
        Game.rounds_played,
        Game.deleted,
    )
    rows = connection.execute(games.filter_by(family_id=family_id).order_by(Game.deleted, Game.id)).all()
    return [Known._make((*game, tuple(totals[id]))) for id, *game in rows]


def has_games(family_id: int) -> bool:
    return bool(db.session.scalar(select(exists().where(Game.family_id == family_id))))


def lock_games(family_id: int) -> None:
    """Until the transaction ends. Games that were read before are read again."""
    db.session.flush()
    db.session.execute(select(Game.id).filter_by(family_id=family_id).order_by(Game.id).with_for_update())
    db.session.expire_all()


def key_is_taken(family_key: str) -> bool:
    return bool(db.session.scalar(select(exists().where(Family.key == family_key))))


def add_house_as_it_is(family_id: int, rules: Rules, retired: bool) -> int:
    """Rules that a family once saved are not reviewed again."""
    house = HouseRules(family_id=family_id, rules_digest=keep_rules(family_id, rules), retired=retired)
    db.session.add(house)
    db.session.flush()
    return house.id


def note_import(family_id: int, source: str, players: list[int], house_rules: list[int]) -> Import:
    source = "".join(filter(str.isprintable, source))[:100]
    taken = set(db.session.scalars(select(Import.source).filter_by(family_id=family_id)))
    source = next(name for name in (source, *(f"{source} ({n + 2})" for n in range(len(taken)))) if name not in taken)
    noted = Import(family_id=family_id, source=source, players=players, house_rules=house_rules)
    db.session.add(noted)
    db.session.flush()
    return noted


def imports_of(family_id: int) -> list[tuple[Import, int]]:
    """Newest first, each with its number of games."""
    games = select(func.count()).where(Game.import_id == Import.id).scalar_subquery()
    rows = db.session.execute(select(Import, games).where(Import.family_id == family_id).order_by(Import.id.desc()))
    return [(noted, count) for noted, count in rows]
