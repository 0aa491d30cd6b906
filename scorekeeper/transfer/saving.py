"""Saving a batch: all of it or none, in one short transaction."""

from typing import Any, NamedTuple

from scorekeeper.rummy.rules.document import changed
from scorekeeper.rummy.rules.settings import Rules
from scorekeeper.store.db.connection import db, writing
from scorekeeper.store.db.models import Family, Import, Player, Settlement
from scorekeeper.store.families.family import lock_family, zone_named
from scorekeeper.store.families.house_rules import free_name, houses
from scorekeeper.store.families.names import clean_name, name_key
from scorekeeper.store.families.players import players_named, players_of
from scorekeeper.store.families.rule_versions import keep_rules
from scorekeeper.store.families.settlements import settlements_of
from scorekeeper.store.games.imports import add_house_as_it_is, has_games, lock_games, note_import
from scorekeeper.store.games.merging import bring_up_to_date
from scorekeeper.store.games.whole_games import NewGame, record_games
from scorekeeper.store.keys import new_key

from .batch import Batch, FamilyDetails
from .merging import Plan, plan_import
from .questions import NO_ANSWERS, Answers, OpenQuestions


class Saved(NamedTuple):
    plan: Plan
    keys: list[str]  # of every game of the batch, whether it was added or was there already


def save(family: Family, batch: Batch, source: str | None, *, answers: Answers = NO_ANSWERS) -> Saved:
    """`source` names the import in the list from which it can be undone; None is a game typed in."""
    with writing():
        if batch.merges:
            lock_games(family.id)  # no entry may come between reading a log and writing it again
        lock_family(family.id)  # two imports of one file must not both find its games new
        if batch.family and not has_games(family.id):
            _take_details(family, batch.family)
        plan = plan_import(family.id, batch, typed=source is None, answers=answers)
        if plan.questions:
            raise OpenQuestions(list(plan.questions))
        keys = [plan.here.get(place) or new_key() for place in range(len(batch.games))]
        new = {keys[place]: game for place, game in enumerate(plan.games) if place not in plan.here}
        players, new_players = _players(family.id, batch, plan)
        house_ids, new_houses = _house_ids(family.id, batch.houses, plan.warnings)
        for rules in batch.versions if new or plan.updates else ():
            keep_rules(family.id, rules)
        learnt = _learn_ids(family.id, batch, plan, players, new_players)
        noted = None
        if source is not None and (new or new_players or new_houses or plan.updates or plan.payments):
            noted = note_import(family.id, source, [player.id for player in new_players], new_houses)
            noted.merged = {"ids": learnt, **_merge(noted, plan, players)}
        games = [
            NewGame(
                game.scored,
                {seat: players[name].id for seat, name in game.names.items()},
                {
                    "key": key,
                    "lasting_id": game.lasting_id,
                    "played_on": game.date,
                    "note": game.note,
                    "deleted": game.deleted,
                    "changed_at": dict(game.changed_at),
                    "house_rules_id": None if game.house is None else house_ids[game.house],
                    "import_id": noted and noted.id,
                    "fingerprint": game.fingerprint,
                },
            )
            for key, game in new.items()
        ]
        record_games(family.id, games)
    return Saved(plan, keys)


def _players(family_id: int, batch: Batch, plan: Plan) -> tuple[dict[str, Player], list[Player]]:
    """Everyone that it needs, by their name here, and which of them are new."""
    wanted = [name for place, game in enumerate(plan.games) if place not in plan.here for name in game.names.values()]
    if batch.merges:
        wanted += (plan.renamed.get(name, name) for name in batch.player_ids)
    elif plan.added or not plan.here:
        # A player whose games are all here may have been renamed since, and must not come back as a stranger.
        seated = {name for game in batch.games for name in game.names.values()}
        wanted += (name for name in batch.players if name not in seated)
    names, before = list(dict.fromkeys(wanted)), {player.id for player in players_of(family_id)}
    players = dict(zip(names, players_named(family_id, names), strict=True))
    new_players = [player for player in players.values() if player.id not in before]
    for player in new_players:
        player.retired = batch.players.get(player.name, False)
    return players, new_players


def _learn_ids(family_id: int, batch: Batch, plan: Plan, players: dict[str, Player], new: list[Player]) -> list[str]:
    """So that someone who was matched by name is still known after a rename. Gives the ids that were new."""
    theirs = {
        players[plan.renamed.get(name, name)]: ids for name, ids in batch.player_ids.items() if ids and batch.merges
    }
    held = {id for player in players_of(family_id) if player not in new for id in player.lasting_ids.split()}
    learnt: list[str] = []
    for player, ids in theirs.items():
        fresh = [id for id in dict.fromkeys(ids) if id not in held]
        held.update(fresh)
        if player in new:
            player.lasting_ids = " ".join(fresh) or new_key()
        else:
            player.lasting_ids, learnt = " ".join([*player.lasting_ids.split(), *fresh]), learnt + fresh
    return learnt


def _merge(noted: Import, plan: Plan, players: dict[str, Player]) -> dict[str, Any]:
    """Gives what undoing needs."""
    games, undone = {}, []
    for game, merged, details, seats, _ in plan.updates.values():
        seated = {seat: players[name].id for seat, name in seats.items()}
        games[game.key] = bring_up_to_date(game, merged.log, merged.added, details, seated)
    ours = {paid.key: paid for paid in settlements_of(noted.family_id)}
    for paid in plan.payments:
        if paid.id in ours:
            ours[paid.id].undone = True
            undone.append(paid.id)
        else:
            payer, payee = (players[plan.renamed.get(name, name)].id for name in (paid.payer, paid.payee))
            told = {"key": paid.id, "amount": paid.amount, "at": paid.at, "undone": paid.undone}
            db.session.add(
                Settlement(family_id=noted.family_id, import_id=noted.id, payer_id=payer, payee_id=payee, **told)
            )
    return {"games": games, "undone": undone}


def pasted_name(batch: Batch) -> str:
    """Text has no file name, so its import is called after what it holds."""
    names = list(dict.fromkeys(name for game in batch.games for name in game.names.values()))
    day = next((f", {game.date.day} {game.date:%b %Y}" for game in batch.games if game.date), "")
    return f"Pasted: {', '.join(names[:4])}{'…' * (len(names) > 4)}{day}" if names else "Pasted scores"


def _take_details(family: Family, details: FamilyDetails) -> None:
    family.name = family.name or clean_name(details.name)
    family.hides_my_hand = details.hides_my_hand
    if zone_named(details.time_zone):
        family.time_zone = details.time_zone


def _house_ids(family_id: int, coming: list[tuple[Rules, bool]], warnings: list[str]) -> tuple[list[int], list[int]]:
    """The family's own house rules for each of these, and which of them had to be added."""
    ours, ids, added = houses(family_id), [], []
    for rules, retired in coming:
        free = [house for house in ours if house.id not in ids and house.rules.preset == rules.preset]
        named = [house for house in free if name_key(house.rules.name) == name_key(rules.name)]
        renamed = (house for house in free if changed(rules, {"name": house.rules.name}) == house.rules)
        if house := next(iter(named), None) or next(renamed, None):
            if named and house.rules != rules:
                warnings.append(f"Your “{rules.name}” differ from the file’s. Yours stay; old games keep their own.")
            ids.append(house.id)
        else:
            free_rules = changed(rules, {"name": free_name(family_id, rules.name)})
            added.append(add_house_as_it_is(family_id, free_rules, retired))
            ids.append(added[-1])
    return ids, added
