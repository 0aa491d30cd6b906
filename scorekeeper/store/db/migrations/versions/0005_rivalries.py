"""Adds what standings and rivalries read: each seat's chance of winning, points for its place, and tallies."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.add_column("seats", sa.Column("chance", sa.Double(), nullable=False, server_default="0"))
    op.add_column("seats", sa.Column("place_points", sa.Double(), nullable=False, server_default="0"))
    op.add_column("seats", sa.Column("tallies", sa.String()))
    op.create_index("ix_games_family_id_stake", "games", ["family_id", "stake"])

    def sides(that: str) -> str:
        return (
            "(SELECT count(DISTINCT coalesce(s.side, s.number)) FROM seats s"
            f" WHERE s.game_id = seats.game_id AND {that})"
        )

    # These two follow from the places, so only games that have something to tally need be scored again.
    op.execute(
        f"UPDATE seats SET chance = 1.0 * {sides('s.won')} / {sides('s.place IS NOT NULL')},"
        f" place_points = {sides('s.place > seats.place')} + ({sides('s.place = seats.place')} + 1) / 2.0"
        " WHERE place IS NOT NULL AND game_id IN (SELECT id FROM games WHERE counts)"
    )
    op.execute(
        "UPDATE games SET stale = true WHERE counts AND ending <> 'paper' AND ("
        """rules_digest IN (SELECT digest FROM rules WHERE document LIKE '%"scoring"_"gin"%')"""
        " OR id IN (SELECT game_id FROM entries WHERE slot LIKE '%.events.%'))"
    )
