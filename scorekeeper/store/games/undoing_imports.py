"""Taking an import back."""

from typing import NamedTuple

from sqlalchemy import delete, exists, func, select, update

from scorekeeper.rummy.words import counted
from scorekeeper.store.db.connection import db, writing
from scorekeeper.store.db.models import Game, HouseRules, Import, LogEntry, Player, Seat, Settlement
from scorekeeper.store.families.family import lock_family
from scorekeeper.store.families.players import players_of

from .merging import take_back


class Undone(NamedTuple):
    removed: int
    kept: int
    put_back: int  # games that it had brought up to date
    updated: int = 0  # games that it had added, which stay because a later import has brought them up to date

    @property
    def besides(self) -> str:
        put_back = f" Put {counted(self.put_back, 'game')} back as before." * bool(self.put_back)
        updated = f" Kept {counted(self.updated, 'game')} that a later import brought up to date." * bool(self.updated)
        return put_back + f" Kept {counted(self.kept, 'game')} scored on since." * bool(self.kept) + updated


def updated_since(noted: Import) -> int:
    """How many of the games that it added a later import has brought up to date, and so taken over."""
    later = db.session.scalars(select(Import.merged).where(Import.family_id == noted.family_id, Import.id > noted.id))
    keys = {key for merged in later for key, was in merged.get("games", {}).items() if was["import_id"] == noted.id}
    return len(keys)


def undo_import(noted: Import) -> Undone:
    """Takes back what it did, except to games that have been scored on since, and whatever another game now uses."""
    with writing():
        lock_family(noted.family_id)
        if not db.session.scalar(select(Import.id).filter_by(id=noted.id, key=noted.key)):
            return Undone(0, 0, 0)  # another phone got there first
        brought = Game.import_id == noted.id
        touched = exists().where(LogEntry.game_id == Game.id, LogEntry.phone != "")
        count = select(func.count()).select_from(Game).where(brought)
        before = db.session.execute(count).scalar_one()
        quickly = {"synchronize_session": False}
        db.session.execute(delete(Game).where(brought, ~touched), execution_options=quickly)
        kept = db.session.execute(count).scalar_one()
        put_back, updated = _unmerge(noted), updated_since(noted)
        db.session.execute(delete(Settlement).filter_by(import_id=noted.id))
        paid = exists().where((Settlement.payer_id == Player.id) | (Settlement.payee_id == Player.id))
        for model, ids, used in (
            (Player, noted.players, exists().where(Seat.player_id == Player.id) | paid),
            (HouseRules, noted.house_rules, exists().where(Game.house_rules_id == HouseRules.id)),
        ):
            unused = delete(model).where(model.family_id == noted.family_id, model.id.in_(ids), ~used)
            db.session.execute(unused, execution_options=quickly)
        db.session.execute(delete(Import).filter_by(id=noted.id))
    return Undone(before - kept, kept + put_back.count(False), put_back.count(True), updated)


def _unmerge(noted: Import) -> list[bool]:
    """For each game that it brought up to date, whether that could be taken back."""
    merged, put_back = noted.merged, []
    for key, before in merged.get("games", {}).items():
        if game := db.session.scalar(select(Game).filter_by(family_id=noted.family_id, key=key)):
            put_back.append(take_back(game, before))
            earlier = select(Import.id).filter_by(id=before["import_id"], family_id=noted.family_id)
            if put_back[-1]:
                game.import_id = db.session.scalar(earlier.where(Import.id < noted.id))
    for player in players_of(noted.family_id):
        player.lasting_ids = " ".join(id for id in player.lasting_ids.split() if id not in merged.get("ids", ()))
    undone = update(Settlement).where(
        Settlement.family_id == noted.family_id, Settlement.key.in_(merged.get("undone", ()))
    )
    db.session.execute(undone.values(undone=False))
    db.session.flush()
    return put_back
