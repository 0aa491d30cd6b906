"""Saving a batch: all of it or none, in one short transaction."""

from typing import NamedTuple

from scorekeeper.rummy.rules.document import changed
from scorekeeper.rummy.rules.settings import Rules
from scorekeeper.store.db.connection import writing
from scorekeeper.store.db.models import Family
from scorekeeper.store.families.family import lock_family, zone_named
from scorekeeper.store.families.house_rules import free_name, houses
from scorekeeper.store.families.names import clean_name, name_key
from scorekeeper.store.families.players import players_named, players_of
from scorekeeper.store.families.rule_versions import keep_rules
from scorekeeper.store.games.imports import add_house_as_it_is, has_games, note_import
from scorekeeper.store.games.whole_games import NewGame, record_games
from scorekeeper.store.keys import new_key

from .batch import Batch, FamilyDetails
from .duplicates import find_duplicates


class Saved(NamedTuple):
    added: int
    keys: list[str]  # of every game of the batch, whether it was added or was there already
    warnings: list[str]


def save(family: Family, batch: Batch, source: str | None) -> Saved:
    """`source` names the import in the list from which it can be undone; None is a game typed in."""
    with writing():
        lock_family(family.id)  # two imports of one file must not both find its games new
        if batch.family and not has_games(family.id):
            _take_details(family, batch.family)
        duplicates, coming, _, warnings = find_duplicates(family.id, batch, typed=source is None)
        keys = [duplicates[place].key if place in duplicates else new_key() for place in range(len(batch.games))]
        new = {keys[place]: game for place, game in enumerate(coming) if place not in duplicates}

        # A player whose games are all here may have been renamed since, and must not come back as a stranger.
        seated = {name for game in batch.games for name in game.names.values()}
        wanted = [name for game in new.values() for name in game.names.values()]
        idle = [name for name in batch.players if name not in seated and (new or not duplicates)]
        names = list(dict.fromkeys([*wanted, *idle]))
        before = {player.id for player in players_of(family.id)}
        players = dict(zip(names, players_named(family.id, names), strict=True))
        new_players = [player for player in players.values() if player.id not in before]
        for player in new_players:
            player.retired = batch.players.get(player.name, False)

        house_ids, new_houses = _house_ids(family.id, batch.houses, warnings)
        for rules in batch.versions if new else ():
            keep_rules(family.id, rules)
        import_id = None
        if source is not None and (new or new_players or new_houses):
            import_id = note_import(family.id, source, [player.id for player in new_players], new_houses)
        games = [
            NewGame(
                game.scored,
                {seat: players[name].id for seat, name in game.names.items()},
                {
                    "key": key,
                    "played_on": game.date,
                    "note": game.note,
                    "deleted": game.deleted,
                    "house_rules_id": None if game.house is None else house_ids[game.house],
                    "import_id": import_id,
                    "fingerprint": game.fingerprint,
                },
            )
            for key, game in new.items()
        ]
        record_games(family.id, games)
    return Saved(len(new), keys, warnings)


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
