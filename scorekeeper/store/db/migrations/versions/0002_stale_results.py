"""Lets a migration ask for a game's results to be worked out again, and asks it where an adjustment may be lost."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.add_column("games", sa.Column("stale", sa.Boolean(), nullable=False, server_default=sa.false()))
    op.execute(
        "UPDATE games SET stale = true WHERE id IN (SELECT game_id FROM entries WHERE slot LIKE '%.adjustments.%')"
    )
