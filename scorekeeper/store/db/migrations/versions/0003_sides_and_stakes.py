"""Adds the side that each seat is on, a game's stake, and what each player won or lost by it."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.add_column("games", sa.Column("stake", sa.Integer(), nullable=True))
    op.add_column("seats", sa.Column("side", sa.Integer(), nullable=True))
    op.add_column("seats", sa.Column("balance", sa.BigInteger(), nullable=True))
