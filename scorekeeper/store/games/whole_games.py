"""Storing whole games in bulk. They are scored beforehand, so that the lock is short."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple, cast

import sqlalchemy as sql

from scorekeeper.rummy.log.entries import Entry, Log, Write
from scorekeeper.rummy.log.slots import RULES, SEATS
from scorekeeper.rummy.rules.settings import Rules
from scorekeeper.rummy.sheet import Sheet
from scorekeeper.store.db.connection import db, writing
from scorekeeper.store.db.models import Game, Seat
from scorekeeper.store.errors import StoreError
from scorekeeper.store.families.rule_versions import keep_rules
from scorekeeper.store.keys import new_key

from .record import insert_entries
from .results import NO_RESULT, Results, results

AT_A_TIME = 500  # games whose rows are in memory at once


class ScoredGame(NamedTuple):
    """A game that has been scored, and is not yet stored."""

    rules: Rules
    entries: list[Entry]
    results: Results


class NewGame(NamedTuple):
    scored: ScoredGame
    player_ids: Mapping[int, int]  # by seat
    columns: Mapping[str, Any]  # `played_on`, and any column whose default in `_game_row` should be replaced


def score_whole(rules: Rules, writes: Iterable[Write]) -> tuple[ScoredGame, Sheet]:
    """Score a game with no database. The first write is an `opening`, and `rules` are the last that the log names."""
    log = Log((), {}, lambda _: rules).written(*writes)
    if log.facts.get(RULES) != rules.digest or not log.facts.get(SEATS):
        raise StoreError("A game needs its rules and its seats.")
    return ScoredGame(rules, log.entries, results(log)), log.sheet


def record_games(family_id: int, games: Sequence[NewGame]) -> list[int]:
    """Store the games, and return their ids."""
    with writing():
        for rules in {game.scored.rules for game in games}:
            keep_rules(family_id, rules)
        return [
            id
            for start in range(0, len(games), AT_A_TIME)
            for id in _insert(family_id, games[start : start + AT_A_TIME])
        ]


def _insert(family_id: int, games: Sequence[NewGame]) -> list[int]:
    rows = [_game_row(family_id, game) for game in games]
    connection, table = db.session.connection(), cast(sql.Table, Game.__table__)
    by_key = {new.key: new.id for new in connection.execute(table.insert().returning(table.c.key, table.c.id), rows)}
    ids = [by_key[row["key"]] for row in rows]
    seats = [
        {"game_id": id, "number": seat, "player_id": player_id, **game.scored.results.seats.get(seat, NO_RESULT)}
        for id, game in zip(ids, games, strict=True)
        for seat, player_id in game.player_ids.items()
    ]
    connection.execute(cast(sql.Table, Seat.__table__).insert(), seats)
    insert_entries([(id, *entry) for id, game in zip(ids, games, strict=True) for entry in game.scored.entries])
    return ids


def _game_row(family_id: int, game: NewGame) -> dict[str, Any]:
    rules, entries, fresh = game.scored
    usual = {"key": new_key(), "lasting_id": new_key(), "note": "", "deleted": False, "edits": {}, "version": 1}
    usual |= {"house_rules_id": None, "import_id": None}
    times = {"started_at": entries[0].at, "scored_at": entries[-1].at * 1000}
    return {**usual, **times, "family_id": family_id, "rules_digest": rules.digest, **fresh.game, **game.columns}
