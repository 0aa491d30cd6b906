"""What a phone may see."""

from collections import namedtuple
from typing import cast

from sqlalchemy import bindparam, func, or_, select

from scorekeeper.store.db.connection import db, writing
from scorekeeper.store.db.models import Family, Game, Grant

from .invites import carry_invite

_grants, _games, _families = Grant.__table__, Game.__table__, Family.__table__
_COVERS_GAME = (
    (_grants.c.phone == bindparam("phone"))
    & (_grants.c.family_id == _games.c.family_id)
    & or_(_grants.c.game_id.is_(None), _grants.c.game_id == _games.c.id)
)
_GUEST = _grants.c.game_id.is_not(None).label("guest")
_GAME, _PLAIN_GAME = (
    select(game, family, _GUEST)
    .join_from(game, family)
    .join(_grants, _COVERS_GAME)
    .where(_games.c.key == bindparam("key"))
    .order_by("guest")
    for game, family in ((Game, Family), (_games, _families))
)
_GameRow = namedtuple("_GameRow", _games.c.keys())  # type: ignore[misc]
_FamilyRow = namedtuple("_FamilyRow", _families.c.keys())  # type: ignore[misc]
_VERSION = (
    select(_games.c.version).join(_grants, _COVERS_GAME).where(_games.c.key == bindparam("key"), ~_games.c.deleted)
)


def grant(phone: str, family_id: int, game_id: int | None = None) -> None:
    with writing():
        if not db.session.scalar(select(Grant).filter_by(phone=phone, family_id=family_id, game_id=game_id)):
            db.session.add(Grant(phone=phone, family_id=family_id, game_id=game_id))


def granted_game(phone: str, key: str) -> tuple[Game, Family, bool] | None:
    """The game, its family, and whether this phone is only a guest there."""
    found = db.session.execute(_GAME, {"phone": phone, "key": key}).first()
    return (found[0], found[1], bool(found[2])) if found else None


def glance_at_game(phone: str, key: str) -> tuple[Game, Family, bool] | None:
    """The same, as rows that can only be read. Making models of them is an eighth of the table page's time."""
    found = db.session.connection().execute(_PLAIN_GAME, {"phone": phone, "key": key}).first()
    if not found:
        return None
    game, family = found[: len(_games.c)], found[len(_games.c) : -1]
    return cast(Game, _GameRow._make(game)), cast(Family, _FamilyRow._make(family)), bool(found[-1])


def granted_version(phone: str, key: str) -> int | None:
    """All that a poll needs, in one query with no session."""
    with db.engine.connect() as connection:
        return connection.execute(_VERSION, {"phone": phone, "key": key}).scalar()


def granted_family(phone: str, key: str) -> Family | None:
    return next((family for family in families_of(phone) if family.key == key), None)


def families_of(phone: str) -> list[Family]:
    """The family that it joined last comes first."""
    mine = select(Family).join(Grant).where(Grant.phone == phone, Grant.game_id.is_(None))
    return list(db.session.scalars(mine.group_by(Family.id).order_by(func.max(Grant.id).desc())))


def guest_games(phone: str) -> list[Game]:
    invited = select(Game).join(Grant, Grant.game_id == Game.id).where(Grant.phone == phone, ~Game.deleted)
    return list(db.session.scalars(invited.order_by(Game.scored_at.desc())))


def count_phones(family_id: int, game_id: int | None = None) -> int:
    """How many have joined the family or, with `game_id`, are guests at that game."""
    joined = select(func.count(Grant.phone.distinct())).filter_by(family_id=family_id, game_id=game_id)
    return db.session.scalar(joined) or 0


def guests_at(game: Game) -> set[str]:
    return set(db.session.scalars(select(Grant.phone).filter_by(game_id=game.id)))


def carry_guests(old: Game, new: Game) -> None:
    """Guests follow the table into its next game, and so does their code."""
    for phone in guests_at(old):
        grant(phone, new.family_id, new.id)
    carry_invite(old, new)
