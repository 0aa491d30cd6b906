"""Which phone may see what, how it gets in, and how often it may try."""

from sqlalchemy import ForeignKey, Index
from sqlalchemy.orm import Mapped, mapped_column

from scorekeeper.store.keys import now

from .base import Base, FamilyId, GameId, Id, Moment


class Grant(Base):
    """Ties a phone to a family or, for a guest, to one of its games."""

    __tablename__ = "grants"

    id: Mapped[Id]
    phone: Mapped[str] = mapped_column(index=True)  # a digest of its cookie
    family_id: Mapped[FamilyId] = mapped_column(index=True)
    game_id: Mapped[int | None] = mapped_column(ForeignKey("games.id", ondelete="CASCADE"), index=True)
    at: Mapped[Moment] = mapped_column(default=now)


class Invite(Base):
    """A game's two ways in for guests: a code to say aloud, and a link too long to guess."""

    __tablename__ = "invites"

    game_id: Mapped[GameId] = mapped_column(primary_key=True)
    code: Mapped[str] = mapped_column(unique=True)
    link: Mapped[str] = mapped_column(unique=True)
    since: Mapped[Moment]  # when it was made, or moved to this game


class Try(Base):
    """One attempt that counts towards a rate limit."""

    __tablename__ = "tries"
    __table_args__ = (Index(None, "kind", "at"),)

    id: Mapped[Id]
    kind: Mapped[str]
    address: Mapped[str]
    at: Mapped[Moment]
