"""Letting a phone in by a link or a code, and shutting phones out."""

from typing import NamedTuple

from sqlalchemy import delete, select

from scorekeeper.store.db.connection import db, writing
from scorekeeper.store.db.models import Family, Game, Grant, Invite
from scorekeeper.store.errors import StoreError
from scorekeeper.store.families.family import lock_family
from scorekeeper.store.keys import new_link

from . import rate_limits
from .codes import CODE_LENGTH
from .grants import grant, granted_family, granted_game, guests_at
from .invites import invited_game, renew_invite


class Door(NamedTuple):
    """What a secret opens: a whole family, or one of its games."""

    family: Family
    game: Game | None = None

    def is_open_to(self, phone: str) -> bool:
        return bool(granted_game(phone, self.game.key) if self.game else granted_family(phone, self.family.key))


def door_of(secret: str) -> Door | None:
    if family := db.session.scalar(select(Family).filter_by(link=secret)):
        return Door(family)
    game = invited_game(secret)
    return Door(db.session.get_one(Family, game.family_id), game) if game else None


def join(phone: str, secret: str, address: str | None) -> Door | None:
    """None if the secret opens nothing. Only codes are short enough to guess, so only they can meet TooMany."""
    is_code = len(secret) == CODE_LENGTH
    with writing():
        if is_code:
            rate_limits.check(rate_limits.WRONG_CODES, address)
        if door := door_of(secret):
            lock_family(door.family.id)
            door = door_of(secret)  # it may have been replaced while we waited
        if door and not door.is_open_to(phone):
            grant(phone, door.family.id, door.game.id if door.game else None)
        if is_code and not door:
            rate_limits.count(rate_limits.WRONG_CODES, address)
    return door


def replace_link(family: Family, phone: str) -> None:
    """Shuts out every phone but this one, and ends every invitation."""
    with writing():
        lock_family(family.id)
        # Two phones that did this at once would shut each other out.
        if not granted_family(phone, family.key):
            raise StoreError("Another phone has just replaced the link. Ask them for the new one.")
        family.link = new_link()
        db.session.execute(delete(Grant).where(Grant.family_id == family.id, Grant.phone != phone))
        db.session.execute(delete(Invite).where(Invite.game_id.in_(select(Game.id).filter_by(family_id=family.id))))


def replace_invite(game: Game) -> None:
    """Shuts out the game's guests, from the games before it too: "Play again" there would lead back to the table."""
    with writing():
        db.session.refresh(game, with_for_update=True)
        lock_family(game.family_id)
        theirs = delete(Grant).where(Grant.family_id == game.family_id, Grant.phone.in_(guests_at(game)))
        db.session.execute(theirs.where(Grant.game_id.is_not(None)))
        renew_invite(game)


def leave(phone: str, family: Family) -> None:
    with writing():
        db.session.execute(delete(Grant).filter_by(phone=phone, family_id=family.id))
