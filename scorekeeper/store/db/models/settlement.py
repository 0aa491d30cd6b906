"""Payments between players, which settle what they have won and lost in games for stakes."""

from sqlalchemy import BigInteger, ForeignKey, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column

from scorekeeper.store.keys import new_key, now

from .base import Base, FamilyId, Id, Moment


class Settlement(Base):
    """A payment between two players. It can be marked as undone, permanently, but is never edited."""

    __tablename__ = "settlements"
    __table_args__ = (UniqueConstraint("family_id", "key"),)

    id: Mapped[Id]
    key: Mapped[str] = mapped_column(default=new_key)  # random, and the same in every copy
    family_id: Mapped[FamilyId]
    payer_id: Mapped[int] = mapped_column(ForeignKey("players.id", ondelete="CASCADE"))
    payee_id: Mapped[int] = mapped_column(ForeignKey("players.id", ondelete="CASCADE"))
    payer_as: Mapped[int | None]  # whom it was first recorded for, if a merge of players has moved it
    payee_as: Mapped[int | None]
    import_id: Mapped[int | None] = mapped_column(ForeignKey("imports.id", ondelete="SET NULL"))
    amount: Mapped[int] = mapped_column(BigInteger)  # in hundredths
    at: Mapped[Moment] = mapped_column(default=now)
    undone: Mapped[bool] = mapped_column(default=False)
