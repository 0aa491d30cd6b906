"""Change the rules of a game under way. This happens only when its players ask for it."""

from contextlib import suppress
from typing import Any

from scorekeeper.rummy.log.actions import ChangeRules, Undo
from scorekeeper.rummy.log.applying import Envelope
from scorekeeper.rummy.referee.alternatives import allowing, also_allowing
from scorekeeper.rummy.rules.document import changed
from scorekeeper.rummy.rules.settings import Rules
from scorekeeper.rummy.rules.settings.parts import LONGEST_LABEL
from scorekeeper.store.db.connection import writing
from scorekeeper.store.db.models import Game
from scorekeeper.store.edits import with_edit
from scorekeeper.store.families.house_rules import (
    EditedMeanwhile,
    House,
    Save,
    add_house,
    find_house,
    find_save,
    free_name,
    house_games,
    note_save,
    save_house,
)
from scorekeeper.store.families.rule_versions import keep_rules
from scorekeeper.store.keys import new_key

from .record import lock, record
from .tables import Table, open_table


def adopt(game: Game, rules: Rules, phone: str = "", key: str = "") -> None:
    """Put a game under these rules. `key` is for the action in its log."""
    with writing():
        lock(game)
        if keep_rules(game.family_id, rules) != game.rules_digest:
            record(game, ChangeRules(rules), Envelope(key or new_key(), phone))


def follow(game: Game, house_id: int | None, key: str = "") -> None:
    """Link a game to house rules, or to none. The game is offered their newest version, and "Play again" uses it.

    `key` is that of the action that brings the link, and becomes the id of the edit.
    """
    with writing():
        lock(game)
        if game.house_rules_id != house_id:
            game.house_rules_id, game.edits = house_id, with_edit(game.edits, "house", key)
        game.version += 1


def homes_for_a_rule(game: Game, rules: Rules) -> list[House]:
    """List where a new rule could be saved: the game's own house rules, or else the family's versions of it."""
    if house := find_house(game.family_id, game.house_rules_id):
        return [house]
    return [house for house in house_games(game.family_id) if house.rules.preset == rules.preset]


def allow(game: Game, setting: str, value: Any, phone: str = "", chosen: str = "", step: int | None = None) -> Rules:
    """Save one changed setting in the family's house rules. If the game isn't over, apply just that change to it too.

    `chosen` is the id of one of `homes_for_a_rule`, or "new" for new house rules. The default is the first home.
    With `step`, the change is for that line of the list of rounds alone.
    """
    with writing():
        lock(game)
        table = open_table(game)
        rules, homes = allowing(table.rules, setting, value, step), homes_for_a_rule(game, table.rules)
        if game.house_rules_id or (homes and chosen != "new"):
            house = next((house for house in homes if str(house.id) == chosen), homes[0])
            ours = also_allowing(house.rules, table.rules, setting, value, step)
            before, house = house.rules, save_house(game.family_id, house.id, house.rules, ours)
        else:
            house = add_house(game.family_id, changed(rules, {"name": free_name(game.family_id, our_name(rules))}))
            before = changed(table.rules, {"name": house.rules.name})
        if game.house_rules_id != house.id:
            rules = changed(rules, {"name": house.rules.name})
        key = new_key()
        follow(game, house.id, key)
        if not table.sheet.over:
            adopt(game, rules, phone, key)
            note_save(game.family_id, key, Save(house.id, before, house.rules))
    return house.rules


def undo(game: Game, key: str, envelope: Envelope) -> Table:
    """Undo an action. If it was "We allow this", the rule also leaves the family's rules, unless edited there since.

    A game that the action linked to house rules is unlinked.
    """
    with writing():
        lock(game)
        allowed, table = open_table(game).rules, record(game, Undo(key), envelope)
        if table.rules == allowed:
            return table
        if key in game.edits.get("house", ()):
            follow(game, None)
        if save := find_save(game.family_id, key):
            with suppress(EditedMeanwhile):
                save_house(game.family_id, save.house_id, base=save.after, mine=save.before)
    return table


def our_name(rules: Rules) -> str:
    """Give what a family's version of a game is called until they name it."""
    return rules.name if rules.name.startswith("Our ") else f"Our {rules.name}"[:LONGEST_LABEL]
