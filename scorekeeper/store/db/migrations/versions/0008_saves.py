"""Adds the record of what each save of house rules changed."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    op.add_column("house_rules", sa.Column("saves", sa.JSON(), nullable=False, server_default="{}"))
