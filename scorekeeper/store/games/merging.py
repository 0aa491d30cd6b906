"""Bringing a stored game up to date from another copy of it, and taking that back."""

import datetime
from collections.abc import Mapping
from typing import Any, NamedTuple

from sqlalchemy import delete

from scorekeeper.rummy.game.log import Log
from scorekeeper.rummy.game.merging import without
from scorekeeper.store.db.connection import db
from scorekeeper.store.db.models import Game, LogEntry, Seat

from .record import append, lock
from .tables import open_table

Json = dict[str, Any]


class Details(NamedTuple):
    """What can be changed of a game outside its log."""

    date: datetime.date | None
    note: str
    deleted: bool
    changed_at: Mapping[str, int]  # for each of the three that has been

    @staticmethod
    def of(game: Game) -> "Details":
        return Details(game.played_on, game.note, game.deleted, game.changed_at)

    def merged(self, other: "Details") -> "Details":
        """Each goes by its later change. On a tie both copies make the same choice."""

        def later(name: str) -> Any:
            ways = ((each.changed_at.get(name, 0), getattr(each, name)) for each in (self, other))
            return max(ways, key=lambda way: (way[0], bool(way[1]), str(way[1])))[1]

        names = sorted({*self.changed_at, *other.changed_at})
        times = {name: max(self.changed_at.get(name, 0), other.changed_at.get(name, 0)) for name in names}
        return Details(later("date"), later("note"), later("deleted"), times)

    def put_on(self, game: Game) -> None:
        game.played_on, game.note, game.deleted, game.changed_at = *self[:3], dict(self.changed_at)


def bring_up_to_date(game: Game, log: Log, added: list[str], details: Details, seats: Mapping[int, int]) -> Json:
    """The game must be locked. `seats` are the new ones' players. Gives what `take_back` needs."""
    date, *rest = Details.of(game)
    before = {"details": [date and str(date), *rest], "import_id": game.import_id, "scored_at": game.scored_at}
    db.session.add_all(Seat(game_id=game.id, number=seat, player_id=player) for seat, player in seats.items())
    details.put_on(game)
    game.import_id = None  # or undoing the import that brought it would take all this away too
    if added:
        game.scored_at = max(game.scored_at, 1000 * max(entry.at for entry in log.entries))
    _rewrite(game, log)
    return before | {"added": added, "seats": [*seats], "entries": len(log.entries), "changed_at": game.changed_at}


def take_back(game: Game, merged: Json) -> bool:
    """False if the game has been changed since, and so stays as it is."""
    lock(game)
    log = open_table(game).log
    if len(log.entries) != merged["entries"] or game.changed_at != merged["changed_at"]:
        return False
    date, *rest = merged["details"]
    Details(date and datetime.date.fromisoformat(date), *rest).put_on(game)
    game.scored_at = merged["scored_at"]
    db.session.execute(delete(Seat).where(Seat.game_id == game.id, Seat.number.in_(merged["seats"])))
    _rewrite(game, without(log, merged["added"]))
    return True


def _rewrite(game: Game, log: Log) -> None:
    """The one time that a log is not just added to: the other copy's actions go in among its own, by time."""
    db.session.flush()
    db.session.execute(delete(LogEntry).where(LogEntry.game_id == game.id))
    append(open_table(game), log.entries)
