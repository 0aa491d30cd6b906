"""Games, their seats and their logs."""

from datetime import date

from sqlalchemy import BigInteger, ForeignKey, Index, false
from sqlalchemy.orm import Mapped, mapped_column

from scorekeeper.store.keys import new_key

from .base import Base, Edits, FamilyId, GameId, Id, LastingId, Moment


class Game(Base):
    __tablename__ = "games"
    __table_args__ = (
        Index(None, "family_id", "ending", "scored_at"),
        Index(None, "family_id", "scored_at"),
        Index(None, "family_id", "stake"),
        Index(None, "family_id", "deleted", "played_on", "started_at"),
        Index(None, "family_id", "deleted", "preset", "played_on", "started_at"),
    )

    id: Mapped[Id]
    key: Mapped[str] = mapped_column(unique=True, default=new_key)
    lasting_id: Mapped[LastingId]  # shared by games that began as copies of one game
    family_id: Mapped[FamilyId]
    house_rules_id: Mapped[int | None] = mapped_column(ForeignKey("house_rules.id", ondelete="SET NULL"), index=True)
    import_id: Mapped[int | None] = mapped_column(ForeignKey("imports.id", ondelete="SET NULL"), index=True)
    fingerprint: Mapped[str] = mapped_column(default="")  # a digest of an imported game as it was in its file
    next_key: Mapped[str | None]  # the game that "Play again" started
    played_on: Mapped[date | None]  # in the family's time zone
    note: Mapped[str] = mapped_column(default="")
    deleted: Mapped[bool] = mapped_column(default=False)
    edits: Mapped[Edits]  # it has "date" if someone has set the date
    version: Mapped[int] = mapped_column(default=0)  # grows with every change that phones should show

    # games/record.py derives these from the log.
    rules_digest: Mapped[str]
    started_at: Mapped[Moment]
    scored_at: Mapped[int] = mapped_column(BigInteger)  # milliseconds: it says which game was scored last

    # games/results.py derives these from the sheet.
    stale: Mapped[bool] = mapped_column(server_default=false())  # a migration sets this to have the results redone
    log_digest: Mapped[str] = mapped_column(server_default="")  # equal for equal logs
    preset: Mapped[str]
    rules_name: Mapped[str]
    ending: Mapped[str | None]
    rounds_played: Mapped[int]
    counts: Mapped[bool]  # it was finished, with something scored
    terms: Mapped[str | None]  # equal for games with comparable points; None unless it was played whole
    stake: Mapped[int | None]  # in hundredths a point


class Seat(Base):
    __tablename__ = "seats"
    __table_args__ = ({"sqlite_with_rowid": False},)  # stores a game's seats together, for quick statistics

    game_id: Mapped[GameId] = mapped_column(primary_key=True)
    number: Mapped[int] = mapped_column(primary_key=True)
    player_id: Mapped[int] = mapped_column(ForeignKey("players.id", ondelete="CASCADE"), index=True)
    seated_as: Mapped[int | None]  # the player who first had the seat, if a merge has moved it

    # games/results.py derives these from the sheet. A seat whose arrival was undone has no place.
    place: Mapped[int | None]
    side: Mapped[int | None]  # each partner's row has the side's figures, except for `balance`
    balance: Mapped[int | None] = mapped_column(BigInteger)  # what the stake won or lost them, in hundredths
    total: Mapped[int] = mapped_column(BigInteger, default=0)
    won: Mapped[bool] = mapped_column(default=False)
    rounds: Mapped[int] = mapped_column(default=0)  # the rounds played in which it is known who, if anyone, went out
    outs: Mapped[int] = mapped_column(default=0)
    chance: Mapped[float] = mapped_column(server_default="0")  # the share of the game's players or sides that won
    place_points: Mapped[float] = mapped_column(server_default="0")  # 1 for last, and 1 more for each place above
    tallies: Mapped[str | None]  # JSON: how many gins, canastas and so on, by name

    # Only for a player who played all of a whole game
    whole_total: Mapped[int | None] = mapped_column(BigInteger)
    best_round: Mapped[int | None] = mapped_column(BigInteger)
    worst_round: Mapped[int | None] = mapped_column(BigInteger)
    comeback: Mapped[int | None] = mapped_column(BigInteger)  # the furthest that a winner was behind
    margin: Mapped[int | None] = mapped_column(BigInteger)  # a winner's lead at the end
    scores: Mapped[str | None]  # JSON, one for each of a fixed list of rounds; null for those kept on paper


class LogEntry(Base):
    """One line of a game's log. It is never edited, though a merge may insert other lines before it."""

    __tablename__ = "entries"
    __table_args__ = ({"sqlite_with_rowid": False},)

    game_id: Mapped[GameId] = mapped_column(primary_key=True)
    number: Mapped[int] = mapped_column(primary_key=True)
    key: Mapped[str]  # made by the phone, and shared by the entries of one action
    slot: Mapped[str]
    value: Mapped[str]  # JSON
    replaces: Mapped[str]  # the key of the entry that was in this slot, or ""
    undoes: Mapped[str]  # the key of the action that this takes back, or ""
    phone: Mapped[str]
    at: Mapped[Moment]
