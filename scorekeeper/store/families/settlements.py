"""Payments between a family's players."""

from sqlalchemy import select

from scorekeeper.store.db.connection import db
from scorekeeper.store.db.models import Settlement


def settlements_of(family_id: int) -> list[Settlement]:
    """Undone ones too, oldest first."""
    return list(
        db.session.scalars(select(Settlement).filter_by(family_id=family_id).order_by(Settlement.at, Settlement.key))
    )
