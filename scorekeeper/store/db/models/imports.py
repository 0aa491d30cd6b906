"""Imports, so that one can be undone."""

from typing import Any

from sqlalchemy import JSON
from sqlalchemy.orm import Mapped, mapped_column

from scorekeeper.store.keys import new_key, now

from .base import Base, FamilyId, Id, Moment


class Import(Base):
    __tablename__ = "imports"

    id: Mapped[Id]
    key: Mapped[str] = mapped_column(default=new_key)
    family_id: Mapped[FamilyId] = mapped_column(index=True)
    source: Mapped[str]
    at: Mapped[Moment] = mapped_column(default=now)

    # What it added besides games, by id
    players: Mapped[list[int]] = mapped_column(JSON)
    house_rules: Mapped[list[int]] = mapped_column(JSON)
    # What it changed, for undoing. "games" has their earlier state, by key. "people" and "houses" have (before, after)
    # pairs. "undone" has the keys of payments that it undid, and "staked" the keys of games for stakes that it added.
    merged: Mapped[dict[str, Any]] = mapped_column(JSON, server_default="{}")
