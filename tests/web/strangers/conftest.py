from typing import NamedTuple

import pytest
from flask import url_for
from sqlalchemy import select

from scorekeeper.rummy.rules.document import changed, read_rules
from scorekeeper.store.db.connection import db, writing
from scorekeeper.store.db.models import Base
from scorekeeper.store.families.house_rules import add_house
from scorekeeper.store.games.imports import note_import
from tests.cast import NAMES
from tests.web.strangers.map import QUERIES


class Route(NamedTuple):
    endpoint: str
    method: str
    url: str


class World:
    """A family with one of everything that an address can name, and every way to ask for it."""

    def __init__(self, home):
        self.app, self.home = home.app, home
        with self.app.app_context(), writing():
            house = add_house(home.family.id, changed(read_rules("crummy"), {"name": "Boathouse rules"}))
            imported = note_import(home.family.id, "attic.csv", [], [])
        self.other_game = home.start("crummy", ["Rosalind", *NAMES[:2]], house_rules_id=house.id)
        home.play(self.other_game, *[["out", 10, "K 5 A"]] * 7)
        self.game = home.start(names=["Wilhelmina", *NAMES[1:]])
        table = home.play(self.game, ["out", "K 5 A", 10, 40])
        home.enter(self.game, {"1.hand.3": {"held": 15}})
        self.arguments = {"family": home.family, "link": home.family.link, "game": self.game}
        self.arguments |= {"house": house.id, "player": table.player_ids[1], "other": table.player_ids[2]}
        self.keys = {"/games/<key:key>": self.game.key, "/imports/<key:key>": imported.key}
        self.arguments |= {"page": "card", "topic": "README.md", "filename": "style.css", "version": "0"}
        # Words that tell of a leak: the first set is for no guest, and the second for no stranger.
        self.familys_own = {"Rosalind", "Boathouse rules", "attic.csv", home.family.link, self.other_game.key}
        self.tables_own = self.familys_own | {"Wilhelmina", home.family.name}

    def routes(self, endpoints, **instead):
        """Every method of every rule of these endpoints."""
        found = []
        for rule in self.app.url_map.iter_rules():
            if rule.endpoint not in endpoints:
                continue
            key = next((key for part, key in self.keys.items() if part in rule.rule), "crummy")
            known = self.arguments | {"key": key} | instead
            values = {name: known[name] for name in rule.arguments} | QUERIES.get(rule.endpoint, {})
            with self.app.test_request_context():
                for method in sorted(rule.methods - {"HEAD", "OPTIONS"}):
                    found.append(Route(rule.endpoint, method, url_for(rule.endpoint, _method=method, **values)))
        return found

    def stored(self):
        with self.app.app_context():
            return {
                name: db.session.execute(select(table).order_by(*table.primary_key)).all()
                for name, table in Base.metadata.tables.items()
            }


@pytest.fixture
def world(home):
    return World(home)
