"""What the second release stored must open whole in every later one. The files in 2/ are never made again."""

import json
import shutil
from pathlib import Path

import pytest

from scorekeeper.store.db.connection import db
from scorekeeper.store.db.models import Game, RulesVersion, Seat
from scorekeeper.store.families.family import all_families
from scorekeeper.store.families.house_rules import houses
from scorekeeper.store.families.players import names_of
from scorekeeper.store.families.rule_versions import kept_rules
from scorekeeper.store.games.settlements import settlements_of
from scorekeeper.transfer.rules_file import read_rules_file
from scorekeeper.web.phones import COOKIE
from tests.cast import text_of
from tests.released.test_format_1 import PHONE, results

FILES = Path(__file__).with_name("2")
HOME = ("--family", "Lake house")
# By note: the final scores, and the winners.
FINISHED = {
    "Partners": ({"Ann & Cyril": 460 - 15 + 500 + 300 + 100 + 100, "Bob & Zoë": 140 - 75 + 300}, ["Ann & Cyril"]),
    "Tiles for stakes": ({"Ann": 18 + 60, "Bob": -18, "Cyril": -60}, ["Ann"]),
    "Out and back": ({"Ann": 9, "Bob": 26, "Cyril": 20 + 5 + 80}, ["Ann"]),
    "Just numbers": ({"Ann": -5, "Zoë": 12}, ["Ann"]),
}
EVERY_GAME = FINISHED | {
    "Stars, deleted": ({"Bob": 20 + 13 + 50, "Cyril": 0}, ["Cyril"]),
    "Still under way": ({"Ann": 0, "Bob": 10 + 15 + 25}, []),
}


@pytest.fixture
def old_database(data):
    data.mkdir()
    shutil.copy(FILES / "scorekeeper.sqlite", data)


def assert_whole():
    [family] = all_families()
    names = names_of(family.id)
    assert results() == EVERY_GAME
    assert [game.note for game in db.session.scalars(db.select(Game).filter_by(deleted=True))] == ["Stars, deleted"]
    assert [(house.rules.name, house.rules.pack) for house in houses(family.id)] == [("Porch tiles", "tiles")]
    won = db.select(Seat.player_id, db.func.sum(Seat.balance)).group_by(Seat.player_id)
    assert {names[id]: amount for id, amount in db.session.execute(won)} == {
        "Ann": 1080 + 5 * 78,
        "Bob": -1080 - 5 * 18,
        "Cyril": 1080 - 5 * 60,
        "Zoë": -1080,
    }
    paid = {
        (names[each.payer_id], names[each.payee_id], each.amount, each.undone) for each in settlements_of(family.id)
    }
    assert paid == {("Bob", "Ann", 500, False), ("Zoë", "Cyril", 980, True)}
    for version in db.session.scalars(db.select(RulesVersion)):
        assert kept_rules(family.id, version.digest).digest == version.digest


@pytest.mark.sqlite
def test_the_database_opens_and_knows_its_phone_and_its_own_archive(old_database, app, stranger, run):
    with app.app_context():
        assert_whole()
    stranger.set_cookie(COOKIE, PHONE)
    assert "Phase 10 · Round 2" in text_of(stranger.get("/", follow_redirects=True))
    merged = json.loads(run("import", FILES / "archive.json", *HOME, "--json").stdout)
    assert merged["warnings"] == ["Already in the history: 6 games."]


def test_the_archive_imports(app, run):
    run("import", FILES / "archive.json", *HOME)
    with app.app_context():
        assert_whole()


def test_the_spreadsheet_imports(app, run):
    run("import", FILES / "scores.csv", *HOME)
    with app.app_context():
        assert results() == FINISHED


def test_the_rules_file_loads():
    rules = read_rules_file((FILES / "rules.json").read_bytes())
    assert (rules.pack, rules.hand_cap, rules.opening, rules.word("set")) == (
        "tiles",
        60,
        {"0": 30, "100": 50},
        "family",
    )
