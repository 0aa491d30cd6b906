"""A game opened for reading: its log, rules, sheet and names."""

from typing import NamedTuple

from sqlalchemy import bindparam, select

from scorekeeper.rummy.game import Paper, Sheet, Slot, make_sheet, read_game
from scorekeeper.rummy.game.scoring import Scoring, scoring_of
from scorekeeper.rummy.rules.settings import Rules
from scorekeeper.store.db.connection import db
from scorekeeper.store.db.models import Game, Player, Seat
from scorekeeper.store.families.rule_versions import kept_rules

from .log import RULES, Log, read_log


class Table(NamedTuple):
    game: Game
    log: Log
    rules: Rules
    sheet: Sheet
    names: dict[int, str]  # by seat
    player_ids: dict[int, int]  # by seat

    @property
    def scoring(self) -> Scoring:
        return scoring_of(self.rules)

    @property
    def paper(self) -> Paper | None:
        return self.log.facts.get(Slot("paper"))


_seats, _players = Seat.__table__, Player.__table__
_PLAYERS = (
    select(_seats.c.number, _players.c.id, _players.c.name)
    .join_from(_seats, _players)
    .where(_seats.c.game_id == bindparam("game"))
)


def open_table(game: Game) -> Table:
    log = read_log(game.id)
    rules = kept_rules(game.family_id, log.facts[RULES])
    return lay_table(game, log, rules, make_sheet(rules, read_game(log.facts)))


def lay_table(game: Game, log: Log, rules: Rules, sheet: Sheet) -> Table:
    players = db.session.connection().execute(_PLAYERS, {"game": game.id}).all()
    names = {seat: name for seat, _, name in players}
    return Table(game, log, rules, sheet, names, {seat: player_id for seat, player_id, _ in players})
