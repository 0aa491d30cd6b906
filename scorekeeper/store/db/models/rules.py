"""Rules as they were played, and a family's own games."""

from sqlalchemy.orm import Mapped, mapped_column

from .base import Base, Edits, FamilyId, Id, LastingId


class RulesVersion(Base):
    """One version of some rules, stored under the digest of its document. It is never changed."""

    __tablename__ = "rules"

    family_id: Mapped[FamilyId] = mapped_column(primary_key=True)
    digest: Mapped[str] = mapped_column(primary_key=True)
    document: Mapped[str]


class HouseRules(Base):
    """A family's own rules for a game. Editing them points this row at a new RulesVersion."""

    __tablename__ = "house_rules"

    id: Mapped[Id]
    family_id: Mapped[FamilyId] = mapped_column(index=True)
    lasting_id: Mapped[LastingId]
    rules_digest: Mapped[str]
    edits: Mapped[Edits]
    retired: Mapped[bool] = mapped_column(default=False)
