"""Families and their players."""

from sqlalchemy.orm import Mapped, mapped_column

from scorekeeper.store.keys import new_key, new_link, now

from .base import Base, Edits, FamilyId, Id, LastingId, Moment


class Family(Base):
    __tablename__ = "families"

    id: Mapped[Id]
    key: Mapped[str] = mapped_column(unique=True, default=new_key)  # used in URLs; it grants no access
    link: Mapped[str] = mapped_column(unique=True, default=new_link)  # the secret that lets a phone join
    name: Mapped[str] = mapped_column(default="")
    time_zone: Mapped[str] = mapped_column(default="")  # "" is the server's own
    hides_my_hand: Mapped[bool] = mapped_column(default=False)
    created_at: Mapped[Moment] = mapped_column(default=now)


class Player(Base):
    __tablename__ = "players"

    id: Mapped[Id]
    family_id: Mapped[FamilyId] = mapped_column(index=True)
    name: Mapped[str]
    lasting_id: Mapped[LastingId]
    retired: Mapped[bool] = mapped_column(default=False)
    merged_into: Mapped[str | None]  # the lasting id of the player who has this one's games now
    edits: Mapped[Edits]
