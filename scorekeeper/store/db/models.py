"""The database's tables."""

from datetime import date
from typing import Annotated, Any

from sqlalchemy import JSON, BigInteger, ForeignKey, Index, MetaData, UniqueConstraint, false
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column

from scorekeeper.store.keys import new_key, new_link, now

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


class Family(Base):
    __tablename__ = "families"

    id: Mapped[Id]
    key: Mapped[str] = mapped_column(unique=True, default=new_key)  # used in URLs; it grants no access
    link: Mapped[str] = mapped_column(unique=True, default=new_link)  # the secret that lets a phone join
    name: Mapped[str] = mapped_column(default="")
    time_zone: Mapped[str] = mapped_column(default="")  # "" is the server's own
    hides_my_hand: Mapped[bool] = mapped_column(default=False)
    stakes: Mapped[bool | None]  # whether to offer stakes; None offers them if some game has had one
    season: Mapped[dict[str, str] | None] = mapped_column(JSON)  # the dates and the ranking that the standings last had
    created_at: Mapped[Moment] = mapped_column(default=now)


class Player(Base):
    __tablename__ = "players"

    id: Mapped[Id]
    family_id: Mapped[FamilyId] = mapped_column(index=True)
    name: Mapped[str]
    lasting_id: Mapped[LastingId]
    retired: Mapped[bool] = mapped_column(default=False)
    colour: Mapped[int] = mapped_column(server_default="0", default=0)  # from 1, or 0 if none was chosen
    merged_into: Mapped[str | None]  # the lasting id of the player who has this one's games now
    edits: Mapped[Edits]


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
    # The digests before and after each save, by the key of the editor's page or the game's action that made it
    saves: Mapped[dict[str, list[str]]] = mapped_column(JSON, default=dict, server_default="{}")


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


class Import(Base):
    """An import, kept so that it can be undone."""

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
