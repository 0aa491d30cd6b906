"""Save a batch in one short transaction, so that all of it is stored or none."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import msgspec

from scorekeeper.store.db.connection import writing
from scorekeeper.store.db.models import Family
from scorekeeper.store.edits import Record
from scorekeeper.store.families.family import lock_family, zone_named
from scorekeeper.store.families.house_rules import save_houses
from scorekeeper.store.families.roster import follow_merges, save_roster
from scorekeeper.store.families.rule_versions import keep_rules
from scorekeeper.store.games.imports import has_games, lock_history, note_import
from scorekeeper.store.games.merging import bring_up_to_date
from scorekeeper.store.games.settlements import save_payments
from scorekeeper.store.games.starting import last_game
from scorekeeper.store.games.whole_games import NewGame, record_games
from scorekeeper.store.keys import new_key, now
from scorekeeper.store.names import clean_name

from .batch import Batch, FamilyDetails
from .merging import Plan, plan_import
from .merging.wording import day_words
from .questions import NO_ANSWERS, Answers, OpenQuestions


class Saved(NamedTuple):
    plan: Plan
    keys: list[str]  # of every game of the batch, whether it was added or was there already


def save(
    family: Family, batch: Batch, source: str | None, *, answers: Answers = NO_ANSWERS, plan: Plan | None = None
) -> Saved:
    """Import a batch. `source` names it in the list from which it can be undone, and is None for a typed game.

    Call `plan_import` first. It scores an archive's new games, which would otherwise be done under the lock.
    Its `plan` is made again under the lock, unless it changes nothing.
    """
    with writing():
        if source is None:
            lock_family(family.id)  # Two taps on Save must not both find a typed game new.
        else:
            lock_history(family.id)  # No entry may come between reading a log and writing it again.
        if plan is None or plan.changes_anything:
            plan = plan_import(family.id, batch, typed=source is None, answers=answers)
        if plan.questions:
            raise OpenQuestions(list(plan.questions))
        if batch.family:
            _take_details(family, batch.family)
        keys = [plan.here.get(place) or new_key() for place in range(len(batch.games))]
        if plan.changes_anything:
            _write(family.id, plan, keys, source)
    return Saved(plan, keys)


def _write(family_id: int, plan: Plan, keys: list[str], source: str | None) -> None:
    for rules in plan.houses.versions.values():
        keep_rules(family_id, rules)
    player_ids, house_ids = save_roster(family_id, plan.roster), save_houses(family_id, plan.houses.records)
    import_id = None
    if source is not None:
        new_players = [row for id, row in player_ids.items() if id not in plan.roster_before]
        new_houses = [row for id, row in house_ids.items() if id not in plan.houses.before]
        noted = note_import(family_id, source, new_players, new_houses)
        import_id = noted.id
        noted.merged = {
            "games": {key: bring_up_to_date(*update[:3], player_ids) for key, update in plan.changes.items()},
            "people": _changes(plan.roster_before, plan.roster),
            "houses": _changes(plan.houses.before, plan.houses.records),
            "undone": save_payments(family_id, plan.payments, player_ids, import_id),
            "staked": [keys[place] for place in plan.new if plan.games[place].scored.results.game["stake"]],
        }
    # A game dated in the future by a fast clock must not become the family's latest game.
    last = last_game(family_id)
    before_the_last = last.scored_at - 1 if last else now() * 1000
    games = []
    for place, details in plan.new.items():
        game = plan.games[place]
        columns = {
            "key": keys[place],
            "lasting_id": details.id,
            "played_on": details.date,
            "note": details.note,
            "deleted": details.deleted,
            "edits": details.edits,
            "house_rules_id": house_ids.get(details.house or ""),
            "import_id": import_id,
            "fingerprint": game.fingerprint,
            "scored_at": at * 1000 if (at := game.scored.entries[-1].at) <= now() else before_the_last,
        }
        games.append(NewGame(game.scored, {seat: player_ids[id] for seat, id in details.seats.items()}, columns))
    record_games(family_id, games)
    follow_merges(plan.roster, player_ids)


def _changes(before: Mapping[str, Record], after: Mapping[str, Record]) -> Any:
    return msgspec.to_builtins([[was, after[id]] for id, was in before.items() if was != after[id]])


def pasted_name(batch: Batch) -> str:
    """Name an import of pasted text after what it holds."""
    names = list(dict.fromkeys(name for game in batch.games for name in game.names.values()))
    day = next((f", {day_words(game.date)}" for game in batch.games if game.date), "")
    return f"Pasted: {', '.join(names[:4])}{'…' if names[4:] else ''}{day}" if names else "Pasted scores"


def _take_details(family: Family, details: FamilyDetails) -> None:
    """Copy the archive's settings to a family that has no games. Any other family takes only a missing time zone."""
    is_new = not has_games(family.id)
    if is_new:
        family.name, family.hides_my_hand = family.name or clean_name(details.name), details.hides_my_hand
        family.stakes = details.stakes
    if zone_named(details.time_zone) and (is_new or not family.time_zone):
        family.time_zone = details.time_zone
