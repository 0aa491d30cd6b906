"""A game's code and link for guests. They last until the table has gone a day with no play."""

from itertools import pairwise

from sqlalchemy import select

from scorekeeper.store.db.connection import db, writing
from scorekeeper.store.db.models import Game, Invite, LogEntry
from scorekeeper.store.keys import new_link, now

from .codes import new_code

IDLE_SECONDS = 24 * 3600


def invite_to(game: Game) -> Invite:
    """Give the game's invitation, and make a new one if it has none or the last has lapsed."""
    if invite := living_invite(game):
        return invite
    with writing():
        db.session.refresh(game, with_for_update=True)  # two phones that ask at once get one code
        return living_invite(game) or renew_invite(game)


def renew_invite(game: Game) -> Invite:
    with writing():
        while db.session.scalar(select(Invite).filter_by(code=(code := new_code()))):
            pass
        return db.session.merge(Invite(game_id=game.id, code=code, link=new_link(), since=now()))


def invited_game(secret: str) -> Game | None:
    """Find the game that a code or a link opens."""
    found = select(Invite, Game).join(Game).where((Invite.code == secret) | (Invite.link == secret), ~Game.deleted)
    rows = db.session.execute(found).all()
    return next((game for invite, game in rows if played_on_since(game.id, invite.since)), None)


def carry_invite(old: Game, new: Game) -> None:
    """Move an invitation to the table's next game, so that the code that people were told goes on working."""
    if invite := living_invite(old):
        with writing():
            invite.game_id, invite.since = new.id, now()


def living_invite(game: Game) -> Invite | None:
    invite = db.session.get(Invite, game.id, populate_existing=True)
    return invite if invite and played_on_since(game.id, invite.since) else None


def played_on_since(game_id: int, since: int) -> bool:
    """Return whether the game has had no pause of a day or more between `since` and now."""
    # Every pause counts, or picking up last month's game would bring its old code back to life.
    played = select(LogEntry.at).where(LogEntry.game_id == game_id, LogEntry.at > since).distinct()
    moments = [since, *db.session.scalars(played.order_by(LogEntry.at)), now()]
    return all(later - earlier < IDLE_SECONDS for earlier, later in pairwise(moments))
