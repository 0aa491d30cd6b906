"""Grant phones access to families and games, and look up what a phone may open."""

from sqlalchemy import and_, bindparam, func, or_, select

from scorekeeper.store.db.connection import db, writing
from scorekeeper.store.db.models import Family, Game, Grant, LogEntry
from scorekeeper.store.keys import now

from .invites import carry_invite, played_on_since

# The phone has a grant for the game's whole family, or for the game alone.
_OPENS_GAME = and_(
    Game.key == bindparam("key"),
    Grant.phone == bindparam("phone"),
    Grant.family_id == Game.family_id,
    or_(Grant.game_id.is_(None), Grant.game_id == Game.id),
)
_GUEST = Grant.game_id.is_not(None).label("guest")
_GAME = select(Game, Family, _GUEST).join_from(Game, Family).join(Grant, _OPENS_GAME).order_by(_GUEST)
_VERSION = select(Game.version).join(Grant, _OPENS_GAME).where(~Game.deleted)


def grant(phone: str, family_id: int, game_id: int | None = None) -> None:
    """Let a phone into a family, or into one of its games. A grant that it has already is dated afresh."""
    with writing():
        if held := db.session.scalar(select(Grant).filter_by(phone=phone, family_id=family_id, game_id=game_id)):
            held.at = now()
        else:
            db.session.add(Grant(phone=phone, family_id=family_id, game_id=game_id))


def granted_game(phone: str, key: str) -> tuple[Game, Family, bool] | None:
    """Find a game that this phone may open, with its family and whether the phone is only a guest there."""
    found = db.session.execute(_GAME, {"phone": phone, "key": key}).first()
    return (found[0], found[1], bool(found[2])) if found else None


def granted_version(phone: str, key: str) -> int | None:
    """Give a game's version if this phone may open it, in the one query that a poll needs."""
    return db.session.connection().scalar(_VERSION, {"phone": phone, "key": key})


def granted_family(phone: str, key: str) -> Family | None:
    return next((family for family in families_of(phone) if family.key == key), None)


def families_of(phone: str) -> list[Family]:
    """List a phone's families, the one that it joined last first."""
    mine = select(Family).join(Grant).where(Grant.phone == phone, Grant.game_id.is_(None))
    return list(db.session.scalars(mine.group_by(Family.id).order_by(func.max(Grant.id).desc())))


def guest_games(phone: str) -> list[Game]:
    invited = select(Game).join(Grant, Grant.game_id == Game.id).where(Grant.phone == phone, ~Game.deleted)
    return list(db.session.scalars(invited.order_by(Game.scored_at.desc())))


def count_phones(family_id: int, game_id: int | None = None) -> int:
    """Count the phones that have joined the family or, with `game_id`, that are guests at that game."""
    joined = select(func.count(Grant.phone.distinct())).filter_by(family_id=family_id, game_id=game_id)
    return db.session.scalar(joined) or 0


def carry_guests(old: Game, new: Game) -> None:
    """Let this evening's guests, and their code, into the table's next game."""
    for guest in db.session.scalars(select(Grant).filter_by(game_id=old.id)).all():
        scored = db.session.scalar(select(func.max(LogEntry.at)).filter_by(game_id=old.id, phone=guest.phone))
        if played_on_since(old.id, max(guest.at, scored or 0)):
            grant(guest.phone, new.family_id, new.id)
    carry_invite(old, new)
