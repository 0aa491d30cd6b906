"""The only writer of logs. `record` adds to a game; `record_games` adds whole games, drafted beforehand."""

import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple, cast

import sqlalchemy as sql

from scorekeeper.rummy.game import Sheet, Slot, make_sheet, read_game
from scorekeeper.rummy.game.slots import write_value
from scorekeeper.rummy.rules.settings import Rules
from scorekeeper.store.db.connection import db, writing
from scorekeeper.store.db.models import Entry, Game, Seat
from scorekeeper.store.errors import StoreError
from scorekeeper.store.families.rule_versions import digest, keep_rules, kept_rules
from scorekeeper.store.keys import new_key, now

from .log import RULES, Line, Log, read_log
from .results import NO_RESULT, Results, results
from .tables import Table, lay_table

MOST_ENTRIES = 50_000


class Change(NamedTuple):
    slot: Slot
    value: Any
    replaces: str | None = None  # the key that the writer saw in the slot, "" if none; None is whatever is there


class Action(NamedTuple):
    """What one tap changes. It is saved, and undone, as a whole."""

    key: str
    changes: Sequence[Change]
    phone: str = ""
    at: int | None = None
    undoes: str = ""


class Conflict(StoreError):
    """The slot holds something that the writer had not seen."""

    def __init__(self, mine: Change, theirs: Line) -> None:
        super().__init__("Another phone entered something else here.")
        self.mine, self.theirs = mine, theirs


class Draft(NamedTuple):
    """A whole game, checked and scored but not yet stored."""

    rules: Rules
    lines: list[Line]
    results: Results


class NewGame(NamedTuple):
    draft: Draft
    player_ids: Mapping[int, int]  # by seat
    columns: Mapping[str, Any]  # played_on, and any of key, note, deleted, house_rules_id, import_id


def record(game: Game, action: Action, check: Callable[[Table], None] | None = None) -> Table:
    """Appends an action, unless it is there already. `check` sees the outcome, and may raise to refuse it."""
    with writing():
        lock(game)
        log = read_log(game.id)
        known = len(log.lines)
        if action.key not in log.actions:
            _append(log, action)
        rules = kept_rules(game.family_id, log.facts[RULES])
        table = lay_table(game, log, rules, make_sheet(rules, read_game(log.facts)))
        if len(log.lines) > known:
            if check:
                check(table)
            _insert_lines([(game.id, *line) for line in log.lines[known:]])
            game.version += 1
            game.rules_digest, game.scored_at = log.facts[RULES], time.time_ns() // 1_000_000
            refresh_results(table)
    return table


def lock(game: Game) -> None:
    """Holds off other writers until the transaction ends, and rereads the game's row."""
    db.session.flush()
    db.session.refresh(game, with_for_update=True)


def refresh_results(table: Table) -> None:
    fresh = results(table.rules, table.sheet, table.log)
    for column, value in fresh.game.items():
        setattr(table.game, column, value)
    seats = [{"game_id": table.game.id, "number": seat, **fresh.seats.get(seat, NO_RESULT)} for seat in table.names]
    db.session.execute(sql.update(Seat), seats)


def draft(rules: Rules, actions: Iterable[Action]) -> tuple[Draft, Sheet]:
    """Needs no database. The first action sets "rules" and "seats" (see `games.opening`); `rules` are the last set."""
    log = Log()
    for action in actions:
        _append(log, action)
    if log.facts.get(RULES) != digest(rules) or not log.facts.get(Slot("seats")):
        raise StoreError("A game needs its rules and its seats.")
    sheet = make_sheet(rules, read_game(log.facts))
    return Draft(rules, log.lines, results(rules, sheet, log)), sheet


def record_games(family_id: int, games: Sequence[NewGame]) -> list[int]:
    """Stores whole games in bulk, and gives their ids."""
    if not games:
        return []
    rows = [_game_row(family_id, game) for game in games]
    with writing():
        for rules in {game.draft.rules for game in games}:
            keep_rules(family_id, rules)
        connection, table = db.session.connection(), cast(sql.Table, Game.__table__)
        by_key = {
            new.key: new.id for new in connection.execute(table.insert().returning(table.c.key, table.c.id), rows)
        }
        ids = [by_key[row["key"]] for row in rows]
        seats = [
            {"game_id": id, "number": seat, "player_id": player_id, **game.draft.results.seats.get(seat, NO_RESULT)}
            for id, game in zip(ids, games, strict=True)
            for seat, player_id in game.player_ids.items()
        ]
        connection.execute(cast(sql.Table, Seat.__table__).insert(), seats)
        _insert_lines([(id, *line) for id, game in zip(ids, games, strict=True) for line in game.draft.lines])
    return ids


def _game_row(family_id: int, game: NewGame) -> dict[str, Any]:
    rules, lines, fresh = game.draft
    usual = {"key": new_key(), "note": "", "deleted": False, "house_rules_id": None, "import_id": None, "version": 1}
    times = {"started_at": lines[0].at, "scored_at": lines[-1].at * 1000}
    return {**usual, **times, "family_id": family_id, "rules_digest": digest(rules), **fresh.game, **game.columns}


def _append(log: Log, action: Action) -> None:
    if len(log.lines) + len(action.changes) > MOST_ENTRIES:
        raise StoreError(f"A game can hold {MOST_ENTRIES:,} entries at most. Finish this one, and start another.")
    at = now() if action.at is None else action.at
    for change in action.changes:
        slot, value = change.slot, write_value(change.value)
        # Values are compared, not keys: the writer has missed nothing if the slot holds what they saw or meant.
        if change.replaces is not None and slot in log.newest:
            seen = log.text_written(change.replaces, str(slot))
            if log.text_in(slot) not in (value, seen):
                raise Conflict(Change(slot, slot.read(value)), log.newest[slot])
        number = len(log.lines) + 1
        log.append(Line(number, action.key, str(slot), value, log.key_in(slot), action.undoes, action.phone, at))


def _insert_lines(rows: list[tuple[Any, ...]]) -> None:
    # Straight to the driver: an import holds the lock while hundreds of thousands go in.
    columns = ("game_id", *Line._fields)
    marks = ", ".join(["?" if db.engine.dialect.paramstyle == "qmark" else "%s"] * len(columns))
    names = ", ".join(f'"{column}"' for column in columns)
    db.session.connection().exec_driver_sql(f"INSERT INTO {Entry.__tablename__} ({names}) VALUES ({marks})", rows)
