"""A stored game, opened for reading."""

from collections.abc import Iterable
from functools import partial
from typing import NamedTuple

from sqlalchemy import bindparam, select

from scorekeeper.rummy.log.entries import Entry, Log
from scorekeeper.rummy.rules.settings import Rules
from scorekeeper.rummy.sheet import Paper, Sheet
from scorekeeper.rummy.sheet.scoring import Scoring
from scorekeeper.rummy.sheet.sides import side_name
from scorekeeper.store.db.connection import db
from scorekeeper.store.db.models import Game, LogEntry, Player, Seat
from scorekeeper.store.families.rule_versions import kept_rules

LONGEST_WHOLE_NAME = 12


class Table(NamedTuple):
    game: Game
    log: Log
    player_ids: dict[int, int]  # by seat

    @property
    def rules(self) -> Rules:
        return self.log.rules

    @property
    def scoring(self) -> Scoring:
        return self.log.scoring

    @property
    def sheet(self) -> Sheet:
        return self.log.sheet

    @property
    def names(self) -> dict[int, str]:
        return self.log.names

    @property
    def short_names(self) -> dict[int, str]:
        """The name of each seat and each side, shortened for where there is little room."""
        short = shortened(self.log.players)
        return short | {side: side_name(short[seat] for seat in seats) for side, seats in self.sheet.sides.items()}

    def players_in(self, column: int) -> list[int]:
        """Give the ids of a side's partners, or of one who plays alone."""
        return [self.player_ids[seat] for seat in self.sheet.players_in(column)]

    @property
    def paper(self) -> Paper | None:
        return self.log.paper


def shortened(names: dict[int, str]) -> dict[int, str]:
    """Cut the last word of each long name to its initial, so long as that tells everyone apart: "Christopher M."."""

    def cut(name: str) -> str:
        first, _, last = name.rpartition(" ")
        return (
            f"{first}\N{NO-BREAK SPACE}{last[0]}."
            if len(name) > LONGEST_WHOLE_NAME and first and last[2:] and last[0].isupper()
            else name
        )

    short = [cut(name) for name in names.values()]
    return {seat: cut(name) if short.count(cut(name)) == 1 else name for seat, name in names.items()}


_GAMES = bindparam("games", type_=Game.id.type, expanding=True, literal_execute=True)
_ENTRIES = select(LogEntry.game_id, *(getattr(LogEntry, column) for column in Entry._fields))
_ENTRIES = _ENTRIES.where(LogEntry.game_id.in_(_GAMES)).order_by(LogEntry.game_id, LogEntry.number)
_SEATS = select(Seat.game_id, Seat.number, Player.id, Player.name).join(Player).where(Seat.game_id.in_(_GAMES))
_SEATS = _SEATS.order_by(Seat.game_id, Seat.number)


class StoredGame(NamedTuple):
    """A game as the database has it, with its log not yet read by the engine."""

    game: Game
    entries: list[Entry]
    names: dict[int, str]  # by seat
    player_ids: dict[int, int]

    def opened(self) -> Table:
        log = Log(self.entries, self.names, partial(kept_rules, self.game.family_id))
        return Table(self.game, log, self.player_ids)


def load_games(games: Iterable[Game]) -> list[StoredGame]:
    """Load the logs and seats of any number of games, in two queries."""
    found = {game.id: StoredGame(game, [], {}, {}) for game in games}
    # The seats are read after the logs, so that whoever joins meanwhile has a name.
    entries, seats = (db.session.connection().execute(each, {"games": [*found]}).all() for each in (_ENTRIES, _SEATS))
    for line in entries:
        found[line[0]].entries.append(Entry._make(line[1:]))
    for id, seat, player_id, name in seats:
        found[id].names[seat], found[id].player_ids[seat] = name, player_id
    return list(found.values())


def open_table(game: Game) -> Table:
    return load_games([game])[0].opened()
