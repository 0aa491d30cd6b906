"""Changing the rules of a game under way, which only the table can choose to do."""

from typing import Any

from scorekeeper.rummy.game.actions import ChangeRules
from scorekeeper.rummy.game.applying import Envelope
from scorekeeper.rummy.rules.document import changed
from scorekeeper.rummy.rules.settings import LONGEST_LABEL, Rules
from scorekeeper.store.db.connection import writing
from scorekeeper.store.db.models import Game
from scorekeeper.store.families.house_rules import add_house, find_house, save_house
from scorekeeper.store.families.rule_versions import keep_rules
from scorekeeper.store.keys import new_key

from .record import lock, record
from .tables import open_table


def adopt(game: Game, rules: Rules, phone: str = "") -> None:
    with writing():
        lock(game)
        if keep_rules(game.family_id, rules) != game.rules_digest:
            record(game, ChangeRules(rules), Envelope(new_key(), phone))


def follow(game: Game, house_id: int) -> None:
    """Makes these the house rules whose newest version the game is offered, and which "Play again" uses."""
    with writing():
        lock(game)
        game.house_rules_id = house_id
        game.version += 1


def allowing(rules: Rules, setting: str, value: Any) -> Rules:
    """These rules with one setting changed. An ace that may go low takes runs below the 3 with it."""
    return changed(rules, {setting: value} | ({"runs_from_3": False} if setting == "ace" and value != "high" else {}))


def allow(game: Game, setting: str, value: Any, phone: str = "") -> Rules:
    """Saves one change as the family's rule, and adopts it (and no other) if the game is still on."""
    with writing():
        lock(game)
        table = open_table(game)
        rules = allowing(table.rules, setting, value)
        if house := find_house(game.family_id, game.house_rules_id):
            house = save_house(game.family_id, house.id, house.rules, allowing(house.rules, setting, value))
        else:
            house = add_house(game.family_id, changed(rules, {"name": our_name(rules)}), rename=True)
            rules = house.rules
        follow(game, house.id)
        if not table.sheet.over:
            adopt(game, rules, phone)
    return house.rules


def our_name(rules: Rules) -> str:
    """What a family's version of a game is called until they name it."""
    return rules.name if rules.name.startswith("Our ") else f"Our {rules.name}"[:LONGEST_LABEL]
