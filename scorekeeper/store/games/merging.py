"""Bringing a stored game up to date from another copy of it, and taking that back."""

from collections.abc import Mapping
from typing import Any

import msgspec
from sqlalchemy import delete, select

from scorekeeper.rummy.log.entries import Entry, Log
from scorekeeper.rummy.log.merging import renumbered
from scorekeeper.store.db.connection import db
from scorekeeper.store.db.models import Game, HouseRules, LogEntry, Seat
from scorekeeper.store.keys import now

from .imports import Details, Known, entries_of, game_keyed
from .record import append
from .tables import open_table

Json = dict[str, Any]


def update_game(key: str, details: Details, entries: list[Entry] | None, row_ids: Mapping[str, int]) -> Game:
    """Store a locked game's details, and its log if one is given. Call `follow_merges` afterwards.

    This is the one place where a stored log is written again, and not just added to.
    """
    game = game_keyed(key)
    game.lasting_id, game.played_on, game.note, game.deleted = details.id, details.date, details.note, details.deleted
    house = select(HouseRules.id).filter_by(family_id=game.family_id, lasting_id=details.house)
    game.edits, game.house_rules_id = details.edits, db.session.scalar(house)
    db.session.execute(delete(Seat).filter_by(game_id=game.id))
    db.session.add_all(Seat(game_id=game.id, number=seat, player_id=row_ids[id]) for seat, id in details.seats.items())
    if entries:
        db.session.execute(delete(LogEntry).filter_by(game_id=game.id))
        game.started_at = entries[0].at
    db.session.flush()
    append(open_table(game), entries or ())
    return game


def bring_up_to_date(known: Known, details: Details, log: Log | None, row_ids: Mapping[str, int]) -> Json:
    """Update a game for an import, and return what `take_back` needs."""
    game = game_keyed(known.key)
    before = {
        "details": msgspec.to_builtins(known.details, str_keys=True),
        "entries": entries_of(known.key) if log else None,
        "import_id": game.import_id,
        "scored_at": game.scored_at,
    }
    update_game(known.key, details, log.entries if log else None, row_ids)
    game.import_id = None  # Otherwise, undoing the import that first brought the game would delete these changes too.
    if log and (latest := max(entry.at for entry in log.entries)) <= now():
        game.scored_at = max(game.scored_at, 1000 * latest)
    return before | {"left_as": [game.log_digest, game.edits]}


def take_back(known: Known, before: Json, row_ids: Mapping[str, int]) -> Game | None:
    """Put a game back as it was before an import. Return None if it has changed since, and so stays as it is."""
    fields = msgspec.to_builtins(known.details, str_keys=True) | before["details"]
    details = msgspec.convert(fields, Details, str_keys=True)
    if before["left_as"] != [known.log_digest, known.details.edits] or not {*details.seats.values()} <= row_ids.keys():
        return None
    entries = before["entries"] and renumbered(map(Entry._make, before["entries"]))
    game = update_game(known.key, details, entries, row_ids)
    game.scored_at = before["scored_at"]
    return game
