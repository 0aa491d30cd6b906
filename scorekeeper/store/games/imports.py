"""Read a family's games for an export or a merge, and keep its list of imports."""

import datetime
from collections import defaultdict
from collections.abc import Iterator
from typing import Any, NamedTuple

from sqlalchemy import exists, func, select

from scorekeeper.rummy.log.entries import Entry
from scorekeeper.store.db.connection import db
from scorekeeper.store.db.models import Family, Game, HouseRules, Import, Player, Seat
from scorekeeper.store.edits import Record, with_choice
from scorekeeper.store.families.family import lock_family

from .tables import StoredGame, load_games

AT_A_TIME = 200


class Details(Record, frozen=True):
    """The parts of a game that are not in its log.

    `edits` may also hold "twins", the ids of games found to be the same as this one, and "log", their actions' ids.
    """

    date: datetime.date | None
    note: str
    deleted: bool
    house: str | None  # the lasting id of its house rules
    seats: dict[int, str]  # by seat, the lasting id of the player who was first entered there

    @property
    def ids(self) -> set[str]:
        return {self.id, *self.edits.get("twins", ())}

    def seating(self, seat: int, player: str) -> "Details":
        """Return these details with someone else in a seat, so that other copies take the change."""
        return self.but(seats=self.seats | {seat: player}, edits=with_choice(self.edits, f"seat {seat}", player))


class Known(NamedTuple):
    """A stored game without its log."""

    key: str
    fingerprint: str
    log_digest: str
    rules_digest: str
    started_at: int  # 0 for a paper game
    rounds: int
    details: Details
    results: dict[int, dict[str, Any]]  # for each seat that has a place: its total, side and balance, and who won


def stored_games(family_id: int) -> Iterator[StoredGame]:
    """Yield every game, oldest first. Each query is short, so that no table is kept waiting."""
    order = Game.played_on.is_not(None), Game.played_on, Game.started_at, Game.id
    ids = db.session.scalars(select(Game.id).filter_by(family_id=family_id).order_by(*order)).all()
    for start in range(0, len(ids), AT_A_TIME):
        some = select(Game).where(Game.id.in_(ids[start : start + AT_A_TIME]), Game.family_id == family_id)
        # A game that is erased meanwhile, by undoing its import, has no seats by the time that they are read.
        yield from (game for game in load_games(db.session.scalars(some.order_by(*order))) if game.names)


def known_games(family_id: int | None) -> list[Known]:
    """Return every game without its log, the deleted ones last."""
    rows = db.session.connection().execute
    seats: dict[int, dict[int, str]] = defaultdict(dict)
    results: dict[int, dict[int, dict[str, Any]]] = defaultdict(dict)
    figures = select(
        Seat.game_id, Seat.number, Player.lasting_id, Seat.place, Seat.total, Seat.won, Seat.side, Seat.balance
    ).join(Player, Player.id == func.coalesce(Seat.seated_as, Seat.player_id))
    figures = figures.join(Game).where(Game.family_id == family_id).order_by(Seat.game_id, Seat.number)
    games = select(
        *(Game.id, Game.lasting_id, Game.edits, Game.played_on, Game.note, Game.deleted, HouseRules.lasting_id),
        *(Game.key, Game.fingerprint, Game.log_digest, Game.rules_digest, Game.started_at, Game.rounds_played),
    ).outerjoin(HouseRules)
    found = rows(games.where(Game.family_id == family_id).order_by(Game.deleted, Game.id)).all()
    for id, seat, player, place, total, won, side, balance in rows(figures).all():
        seats[id][seat] = player
        if place:
            results[id][seat] = {"total": total, "won": won, "side": side, "balance": balance}
    return [
        Known._make((*rest, Details(date, note, deleted, house, seats[id], id=lasting_id, edits=edits), results[id]))
        for id, lasting_id, edits, date, note, deleted, house, *rest in found
    ]


def game_keyed(key: str) -> Game:
    return db.session.scalars(select(Game).filter_by(key=key)).one()


def entries_of(key: str) -> list[Entry]:
    return load_games([game_keyed(key)])[0].entries


def merged_seats(family_id: int) -> dict[int, dict[int, str]]:
    """Return, by game and seat, the lasting id of each player whose seat a merge has given to another."""
    seats = select(Seat.game_id, Seat.number, Player.lasting_id).join(Player, Player.id == Seat.seated_as)
    seats = seats.where(Player.family_id == family_id, Player.id != Seat.player_id).order_by(Seat.number)
    found: dict[int, dict[int, str]] = defaultdict(dict)
    for game, seat, id in db.session.execute(seats):
        found[game][seat] = id
    return found


def has_games(family_id: int) -> bool:
    return bool(db.session.scalar(select(exists().where(Game.family_id == family_id))))


def lock_history(family_id: int) -> None:
    """Lock the family and its games until the transaction ends, and expire loaded rows so that they are read again."""
    db.session.flush()
    db.session.execute(select(Game.id).filter_by(family_id=family_id).order_by(Game.id).with_for_update())
    db.session.expire_all()
    lock_family(family_id)


def key_is_taken(family_key: str) -> bool:
    return bool(db.session.scalar(select(exists().where(Family.key == family_key))))


def note_import(family_id: int, source: str, players: list[int], house_rules: list[int]) -> Import:
    """Add an import to the list from which it can be undone, under a name that no other has."""
    source = "".join(filter(str.isprintable, source))[:100]
    taken = set(db.session.scalars(select(Import.source).filter_by(family_id=family_id)))
    source = next(name for name in (source, *(f"{source} ({n + 2})" for n in range(len(taken)))) if name not in taken)
    noted = Import(family_id=family_id, source=source, players=players, house_rules=house_rules)
    db.session.add(noted)
    db.session.flush()
    return noted


def imports_of(family_id: int) -> list[tuple[Import, int]]:
    """Return the imports, newest first, each with its number of games."""
    games = select(func.count()).where(Game.import_id == Import.id).scalar_subquery()
    rows = db.session.execute(select(Import, games).where(Import.family_id == family_id).order_by(Import.id.desc()))
    return [(noted, count) for noted, count in rows]
