"""Adds what lets copies merge with no clock: records of edits, merges that can be undone, and digests of logs."""

import json
import time
from collections import defaultdict
from typing import Any

import sqlalchemy as sa
from alembic import op

from scorekeeper.store.lasting_ids import free_id, log_digest, old_name_edits, old_payment_id

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.execute("ALTER TABLE games RENAME COLUMN changed_at TO edits")
    op.execute("ALTER TABLE players RENAME COLUMN lasting_ids TO lasting_id")
    op.add_column("games", sa.Column("log_digest", sa.String(), nullable=False, server_default=""))
    op.add_column("house_rules", sa.Column("lasting_id", sa.String(), nullable=False, server_default=""))
    op.add_column("players", sa.Column("merged_into", sa.String()))
    for table in ("players", "house_rules"):
        op.add_column(table, sa.Column("edits", sa.JSON(), nullable=False, server_default="{}"))
    for table, column in (("seats", "seated_as"), ("settlements", "payer_as"), ("settlements", "payee_as")):
        op.add_column(table, sa.Column(column, sa.Integer()))
    _convert_games()
    _convert_players()
    _convert_house_rules()
    _convert_imports()
    for id, key, at in _rows('SELECT id, "key", at FROM settlements'):
        _update("settlements", id, key=old_payment_id(key, at))


def _convert_games() -> None:
    now = int(time.time()) * 1000
    for id, changed_at, scored_at in _rows("SELECT id, edits, scored_at FROM games"):
        digest = log_digest(_rows(f"SELECT slot, value, at FROM entries WHERE game_id = {id} ORDER BY number"))
        # A game from a fast clock would stay on the first page until its time came.
        _update("games", id, edits=_edits(_json(changed_at)), log_digest=digest, scored_at=min(scored_at, now))


def _convert_players() -> None:
    """Leave each player one id. Each further id becomes a nameless player who has been merged into them."""
    taken: dict[int, set[str]] = defaultdict(set)
    merged = sa.text(
        "INSERT INTO players (family_id, name, retired, lasting_id, merged_into, edits)"
        """ VALUES (:family, '', false, :id, :into, '{"merged_into": ["old"]}')"""
    )
    for id, family, name, ids in _rows("SELECT id, family_id, name, lasting_id FROM players ORDER BY id"):
        own = [each for each in dict.fromkeys(ids.split()) if each not in taken[family]]
        first, *others = own or [free_id(name, taken[family])]
        taken[family].update([first, *others])
        _update("players", id, lasting_id=first, edits=old_name_edits(first, name))
        for other in others:
            op.get_bind().execute(merged, {"family": family, "id": other, "into": first})


def _convert_house_rules() -> None:
    taken: dict[int, set[str]] = defaultdict(set)
    for id, family, digest, document in _rows(
        "SELECT id, h.family_id, digest, document FROM house_rules h"
        " JOIN rules r ON r.family_id = h.family_id AND digest = rules_digest ORDER BY id"
    ):
        taken[family].add(lasting_id := free_id(json.loads(document)["name"], taken[family]))
        _update("house_rules", id, lasting_id=lasting_id, edits={"rules": [digest[:8]]})


def _convert_imports() -> None:
    """Keep earlier imports undoable. They listed the actions that they added, and now hold the log from before."""
    logs: dict[str, list[Any]] = {}
    for id, family, stored in _rows("SELECT id, family_id, merged FROM imports ORDER BY id DESC"):
        merged, games = _json(stored), {}
        for key, was in merged.get("games", {}).items():
            if key not in logs:
                logs[key] = _rows(
                    'SELECT number, e."key", slot, value, replaces, undoes, phone, at FROM entries e'
                    ' JOIN games g ON g.id = game_id WHERE g."key" = :key ORDER BY number',
                    key=key,
                )
            after, (date, note, deleted, changed_at) = logs[key], was["details"]
            logs[key] = [entry for entry in after if entry.key not in was["added"]]
            digest = log_digest((entry.slot, entry.value, entry.at) for entry in after)
            games[key] = {
                "details": {"date": date, "note": note, "deleted": deleted, "edits": _edits(changed_at)},
                "entries": [list(entry) for entry in logs[key]],
                "import_id": was["import_id"],
                "scored_at": was["scored_at"],
                "left_as": [digest if len(after) == was["entries"] else "", _edits(was["changed_at"])],
            }
        payments = _rows(f'SELECT "key", at FROM settlements WHERE family_id = {family}')
        undone = [old_payment_id(key, at) for key, at in payments if key in merged.get("undone", ())]
        _update("imports", id, merged={"games": games, "undone": undone})


def _edits(changed_at: dict[str, int]) -> dict[str, list[str]]:
    return {field: [str(at)] for field, at in changed_at.items()}


def _json(stored: Any) -> Any:
    """SQLite gives a JSON column as text, and PostgreSQL as its value."""
    return json.loads(stored) if isinstance(stored, str) else stored


def _rows(query: str, **values: str) -> list[Any]:
    return list(op.get_bind().execute(sa.text(query), values))


def _update(name: str, id: int, **values: Any) -> None:
    columns = (sa.column(column, sa.JSON if isinstance(value, dict) else None) for column, value in values.items())
    table = sa.table(name, sa.column("id"), *columns)
    op.get_bind().execute(table.update().where(table.c.id == id).values(values))
