"""A stored game, opened for reading."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import partial
from typing import Any, NamedTuple

from sqlalchemy import BindParameter, bindparam, select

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


ENTRY_COLUMNS = [getattr(LogEntry, column) for column in Entry._fields]
_ENTRIES = select(*ENTRY_COLUMNS).where(LogEntry.game_id == bindparam("game")).order_by(LogEntry.number)
_PLAYERS = select(Seat.number, Player.id, Player.name).join(Player).where(Seat.game_id == bindparam("game"))


def open_table(game: Game) -> Table:
    # The seats are read after the log, so that whoever joins meanwhile has a name.
    entries, players = (db.session.connection().execute(each, {"game": game.id}).all() for each in (_ENTRIES, _PLAYERS))
    return _table(game, entries, players)


def open_tables(games: Sequence[Game]) -> list[Table]:
    """Open several games in two queries, however many there are."""
    ids: BindParameter[Any] = bindparam(None, [game.id for game in games], literal_execute=True)
    entries: dict[int, list[Sequence[Any]]] = defaultdict(list)
    players: dict[int, list[Sequence[Any]]] = defaultdict(list)
    for found, query in (
        (entries, select(LogEntry.game_id, *ENTRY_COLUMNS).where(LogEntry.game_id.in_(ids)).order_by(LogEntry.number)),
        (players, select(Seat.game_id, Seat.number, Player.id, Player.name).join(Player).where(Seat.game_id.in_(ids))),
    ):
        for game_id, *row in db.session.connection().execute(query):
            found[game_id].append(row)
    return [_table(game, entries[game.id], players[game.id]) for game in games]


def _table(game: Game, entries: Iterable[Sequence[Any]], players: Sequence[Sequence[Any]]) -> Table:
    log = Log(map(Entry._make, entries), {seat: name for seat, _, name in players}, partial(kept_rules, game.family_id))
    return Table(game, log, {seat: player_id for seat, player_id, _ in players})
