"""Gives games and players the ids by which copies of them merge, and adds payments between players."""

from collections import defaultdict

import sqlalchemy as sa
from alembic import op

from scorekeeper.store.lasting_ids import lasting_game_id, lasting_player_id

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.add_column("games", sa.Column("lasting_id", sa.String(), nullable=False, server_default=""))
    op.add_column("games", sa.Column("changed_at", sa.JSON(), nullable=False, server_default="{}"))
    op.add_column("players", sa.Column("lasting_ids", sa.String(), nullable=False, server_default=""))
    op.add_column("imports", sa.Column("merged", sa.JSON(), nullable=False, server_default="{}"))
    _add_settlements()
    _give_ids(op.get_bind())


def _add_settlements() -> None:
    def refers(column: str, table: str, on_delete: str = "CASCADE") -> sa.Column[int]:
        key = sa.ForeignKey(f"{table}.id", name=f"fk_settlements_{column}", ondelete=on_delete)
        return sa.Column(column, sa.Integer(), key, nullable=on_delete != "CASCADE")

    op.create_table(
        "settlements",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("key", sa.String(), nullable=False),
        refers("family_id", "families"),
        refers("payer_id", "players"),
        refers("payee_id", "players"),
        refers("import_id", "imports", "SET NULL"),
        sa.Column("amount", sa.BigInteger(), nullable=False),
        sa.Column("at", sa.BigInteger(), nullable=False),
        sa.Column("undone", sa.Boolean(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_settlements"),
        sa.UniqueConstraint("family_id", "key", name="uq_settlements_family_id_key"),
    )


def _give_ids(connection: sa.Connection) -> None:
    def rows(query: str) -> list[sa.Row]:  # type: ignore[type-arg]
        return list(connection.execute(sa.text(query)))

    openings, names = defaultdict(list), defaultdict(list)
    for game, slot, value in rows(
        'SELECT e.game_id, e.slot, e.value FROM entries e JOIN entries f ON f.game_id = e.game_id AND f."key" = e."key"'
        " WHERE f.number = 1"
    ):
        openings[game].append((slot, value))
    for game, name in rows("SELECT game_id, name FROM seats JOIN players ON id = player_id ORDER BY game_id, number"):
        names[game].append(name)
    games = [
        {"id": id, "lasting": lasting_game_id(at, openings[id], date, names[id])}
        for id, at, date in rows("SELECT id, started_at, played_on FROM games")
    ]
    players = [{"id": id, "lasting": lasting_player_id(name)} for id, name in rows("SELECT id, name FROM players")]
    for table, column, found in (("games", "lasting_id", games), ("players", "lasting_ids", players)):
        if found:
            connection.execute(sa.text(f"UPDATE {table} SET {column} = :lasting WHERE id = :id"), found)
