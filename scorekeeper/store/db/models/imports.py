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
    # What it changed: "games" as they were, by key; "people" and "houses", each before and after;
    # the keys of the payments "undone"; and the keys of the "staked" games that it added
    merged: Mapped[dict[str, Any]] = mapped_column(JSON, server_default="{}")
