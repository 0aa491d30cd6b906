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
from .grants import grant, granted_family, granted_game
from .invites import invited_game, renew_invite


class Door(NamedTuple):
    """A door is what a link or a code opens: a whole family, or one of its games."""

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
    """Let a phone into whatever the secret opens, or give None if it opens nothing.

    Too many wrong codes raise TooMany. Links are too long to guess, so they have no limit.
    """
    is_code = len(secret) == CODE_LENGTH
    with writing():
        if is_code:
            rate_limits.check(rate_limits.WRONG_CODES, address)
        if door := door_of(secret):
            lock_family(door.family.id)
            door = door_of(secret)  # it may have been replaced while we waited
        # A guest's grant is renewed, so that they follow tonight's table into its next game.
        if door and not granted_family(phone, door.family.key):
            grant(phone, door.family.id, door.game.id if door.game else None)
        if is_code and not door:
            rate_limits.count(rate_limits.WRONG_CODES, address)
    return door


def replace_link(family: Family, phone: str) -> None:
    """Give the family a new link, shut out every phone but this one, and end every invitation."""
    with writing():
        lock_family(family.id)
        # Two phones that did this at once would shut each other out.
        if not granted_family(phone, family.key):
            raise StoreError("Another phone has just replaced the link. Ask them for the new one.")
        family.link = new_link()
        db.session.execute(delete(Grant).where(Grant.family_id == family.id, Grant.phone != phone))
        db.session.execute(delete(Invite).where(Invite.game_id.in_(select(Game.id).filter_by(family_id=family.id))))


def replace_invite(game: Game) -> None:
    """Give the game a new invitation, and shut its guests out of it and of the earlier games at the same table."""
    with writing():
        db.session.refresh(game, with_for_update=True)
        lock_family(game.family_id)
        games, guests = _games_at_table(game), select(Grant.phone).filter_by(game_id=game.id)
        db.session.execute(delete(Grant).where(Grant.game_id.in_(games), Grant.phone.in_(guests)))
        db.session.execute(delete(Invite).where(Invite.game_id.in_(games - {game.id})))
        renew_invite(game)


def _games_at_table(game: Game) -> set[int]:
    """Give the ids of the game, and of those that led to it by "Play again"."""
    followed = select(Game.next_key, Game.key, Game.id).where(
        Game.family_id == game.family_id, Game.next_key.is_not(None)
    )
    before = {next_key: (key, id) for next_key, key, id in db.session.execute(followed)}
    ids, key = {game.id}, game.key
    while key in before:
        key, id = before.pop(key)
        ids.add(id)
    return ids


def leave(phone: str, family: Family) -> None:
    with writing():
        db.session.execute(delete(Grant).filter_by(phone=phone, family_id=family.id))
