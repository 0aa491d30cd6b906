"""Taking an import back."""

from typing import Any, NamedTuple, TypeVar

import msgspec
from sqlalchemy import delete, exists, func, select, update

from scorekeeper.rummy.words import counted
from scorekeeper.store.db.connection import db, writing
from scorekeeper.store.db.models import Game, HouseRules, Import, LogEntry, Seat, Settlement
from scorekeeper.store.families.house_rules import load_houses, save_houses
from scorekeeper.store.families.roster import load_roster, player_rows

from .imports import known_games, lock_history
from .merging import take_back
from .merging_players import apply_roster
from .settlements import load_payments

Records = TypeVar("Records", bound=dict[str, Any])


class Undone(NamedTuple):
    removed: int
    kept: int  # games that have been changed here since
    put_back: int  # games that the import had updated, and that are now restored
    updated: int = 0  # games that the import added, which stay because a later import has updated them
    payments: int = 0  # payments that stay, because a game that they may have paid for stays

    @property
    def besides(self) -> str:
        sentences = {
            f" Put {counted(self.put_back, 'game')} back as before.": self.put_back,
            f" Kept {counted(self.kept, 'game')} scored on since.": self.kept,
            f" Kept {counted(self.updated, 'game')} that a later import brought up to date.": self.updated,
            f" Kept {counted(self.payments, 'payment')} for games that stay.": self.payments,
        }
        return "".join(sentence for sentence, count in sentences.items() if count)


def updated_since(noted: Import) -> int:
    """Count the games that this import added, and that a later one has brought up to date."""
    later = db.session.scalars(select(Import.merged).where(Import.family_id == noted.family_id, Import.id > noted.id))
    keys = {key for merged in later for key, was in merged.get("games", {}).items() if was["import_id"] == noted.id}
    return len(keys)


def undo_import(noted: Import) -> Undone:
    """Undo an import, except for whatever has been changed since or is needed by a game that stays."""
    family_id = noted.family_id
    with writing():
        key, id = noted.key, noted.id
        lock_history(family_id)
        if not db.session.scalar(select(Import.id).filter_by(id=id, key=key)):
            return Undone(0, 0, 0)  # Another phone got there first.
        scored_on = exists().where(LogEntry.game_id == Game.id, LogEntry.phone != "")
        count = select(func.count()).select_from(Game).filter_by(import_id=id)
        brought = db.session.execute(count).scalar_one()
        quickly = {"synchronize_session": False}
        db.session.execute(delete(Game).where(Game.import_id == id, ~scored_on), execution_options=quickly)
        kept = db.session.execute(count).scalar_one()
        changed_since = _put_games_back(noted)
        payments = _take_payments_out(noted, changed_since)

        apply_roster(family_id, _put_back(load_roster(family_id), noted.merged.get("people", [])))
        _take_players_out(noted)
        save_houses(family_id, _put_back(load_houses(family_id), noted.merged.get("houses", [])))
        unused = HouseRules.id.in_(noted.house_rules) & ~exists().where(Game.house_rules_id == HouseRules.id)
        db.session.execute(delete(HouseRules).filter_by(family_id=family_id).where(unused), execution_options=quickly)

        put_back, updated = len(noted.merged.get("games", {})) - len(changed_since), updated_since(noted)
        db.session.execute(delete(Import).filter_by(id=id))
    return Undone(brought - kept, kept + len(changed_since), put_back, updated, payments)


def _put_games_back(noted: Import) -> list[str]:
    """Restore the games that the import brought up to date. Return the keys of those that have changed since."""
    changed_since, row_ids = [], {id: row.id for id, row in player_rows(noted.family_id).items()}
    for known in known_games(noted.family_id):
        if before := noted.merged.get("games", {}).get(known.key):
            if game := take_back(known, before, row_ids):
                earlier = select(Import.id).filter_by(id=before["import_id"], family_id=noted.family_id)
                game.import_id = db.session.scalar(earlier.where(Import.id < noted.id))
            else:
                changed_since.append(known.key)
    return changed_since


def _take_payments_out(noted: Import, changed_since: list[str]) -> int:
    """Remove the import's payments, unless a party played for stakes in one of its games that stays. Count the rest."""
    ours = Settlement.family_id == noted.family_id
    struck = update(Settlement).where(ours, Settlement.key.in_(noted.merged.get("undone", ())))
    db.session.execute(struck.values(undone=False))
    stays = (Game.import_id == noted.id) | Game.key.in_([*changed_since, *noted.merged.get("staked", ())])
    players = select(Seat.player_id).join(Game).where(stays, Seat.balance != 0)
    needed = Settlement.payer_id.in_(players) | Settlement.payee_id.in_(players)
    db.session.execute(delete(Settlement).filter_by(import_id=noted.id).where(~needed))
    return db.session.execute(select(func.count()).where(Settlement.import_id == noted.id)).scalar_one()


def _put_back(records: Records, changes: list[list[Any]]) -> Records:
    """Restore each player or house rules that the import changed, if they are still as it left them."""
    for before, after in changes:
        if msgspec.to_builtins(record := records.get(after["id"])) == after:
            records[after["id"]] = msgspec.convert(before, type(record))
    return records


def _take_players_out(noted: Import) -> None:
    """Remove the players who came with the import, unless a game, a payment or a merge still names them."""
    roster, rows = load_roster(noted.family_id), player_rows(noted.family_id)
    used = {id for id, row in rows.items() if row.id not in noted.players}
    used |= {id for game in known_games(noted.family_id) for id in game.details.seats.values()}
    used |= {id for paid in load_payments(noted.family_id).values() for id in (paid.payer, paid.payee)}
    used |= {keeper for id in used for keeper in roster.chain(id)}
    for id in rows.keys() - used:
        db.session.delete(rows[id])
