"""What every table shares."""

from typing import Annotated

from sqlalchemy import JSON, BigInteger, ForeignKey, MetaData
from sqlalchemy.orm import DeclarativeBase, mapped_column

Id = Annotated[int, mapped_column(primary_key=True)]
Moment = Annotated[int, mapped_column(BigInteger)]
LastingId = Annotated[str, mapped_column(server_default="")]  # the same in every copy of a history
Edits = Annotated[dict[str, list[str]], mapped_column(JSON, default=dict, server_default="{}")]  # see store/edits.py
FamilyId = Annotated[int, mapped_column(ForeignKey("families.id", ondelete="CASCADE"))]
GameId = Annotated[int, mapped_column(ForeignKey("games.id", ondelete="CASCADE"))]


class Base(DeclarativeBase):
    # Later migrations can only change a constraint that has a name.
    metadata = MetaData(
        naming_convention={
            "ix": "ix_%(table_name)s_%(column_0_N_name)s",
            "uq": "uq_%(table_name)s_%(column_0_N_name)s",
            "fk": "fk_%(table_name)s_%(column_0_name)s",
            "pk": "pk_%(table_name)s",
        }
    )
