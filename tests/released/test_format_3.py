"""What the third release stored must open whole in every later one. The files in 3/ are never made again."""

import json
import shutil
from pathlib import Path

import pytest

from scorekeeper.store.db.connection import db
from scorekeeper.store.db.models import Game, Player, RulesVersion, Seat
from scorekeeper.store.families.family import all_families
from scorekeeper.store.families.house_rules import find_save, houses
from scorekeeper.store.families.players import names_of, players_of
from scorekeeper.store.families.rule_versions import kept_rules
from scorekeeper.store.games.settlements import settlements_of
from scorekeeper.transfer.rules_file import read_rules_file
from scorekeeper.web.phones import COOKIE
from tests.cast import text_of
from tests.released.test_format_1 import PHONE, results

FILES = Path(__file__).with_name("3")
HOME = ("--family", "Lake house")
HOLLYWOOD = 60 + 50 + 50 + 200 + 2 * 25  # two games' points, a shutout, and two hands won
# By note: the final scores, and the winners.
FINISHED = {
    "Three games at once": ({"Ann": HOLLYWOOD, "Bob": 9}, ["Ann"]),
    "Our own rounds": ({"Ann": 12, "Bob": 30 + 7, "Zoë": 20 + 10 + 2 + 18}, ["Ann"]),
    "Played under another name": ({"Ann": 11 + 20, "Cyril": 8}, ["Cyril"]),
}
EVERY_GAME = FINISHED | {
    "Deleted": ({"Bob": 0, "Cyril": 15}, ["Bob"]),
    "Still under way": ({"Ann": 0, "Bob": 15, "Zoë": 20}, []),
}


@pytest.fixture
def old_database(data):
    data.mkdir()
    shutil.copy(FILES / "scorekeeper.sqlite", data)


def assert_our_rules(rules):
    assert (rules.name, rules.direction, rules.word("run")) == ("Porch Carioca", "right", "ladder")
    assert (rules.wild_melds, list(rules.no_wilds_with)) == (True, ["7"])
    first, second = map(rules.in_force, rules.rounds)
    assert [(each.wild_limit, each.ace) for each in (first, second)] == [(0, "wrap"), (1, "either")]


def assert_whole():
    [family] = all_families()
    names, players = names_of(family.id), {player.name: player for player in players_of(family.id)}
    assert results() == EVERY_GAME
    assert [game.note for game in db.session.scalars(db.select(Game).filter_by(deleted=True))] == ["Deleted"]
    [house] = houses(family.id)
    assert_our_rules(house.rules)
    assert ([name for name in players if players[name].retired], players["Zoë"].colour) == (["Cyril"], 7)
    [merged] = db.session.scalars(db.select(Player).filter_by(merged_into=players["Ann"].lasting_id))
    assert merged.name == "Annie"
    won = db.session.execute(db.select(Seat.player_id, Seat.balance).where(Seat.balance != 0))
    assert {names[id]: amount for id, amount in won} == {"Ann": 2 * (HOLLYWOOD - 9), "Bob": -2 * (HOLLYWOOD - 9)}
    paid = {
        (names[each.payer_id], names[each.payee_id], each.amount, each.undone) for each in settlements_of(family.id)
    }
    assert paid == {("Bob", "Ann", 802, True), ("Bob", "Ann", 802, False)}
    for version in db.session.scalars(db.select(RulesVersion)):
        assert kept_rules(family.id, version.digest).digest == version.digest


@pytest.mark.sqlite
def test_the_database_opens_and_knows_its_phone_and_its_own_archive(old_database, app, stranger, run):
    with app.app_context():
        assert_whole()
        [family] = all_families()
        assert (family.stakes, family.season) == (True, {"since": "2026-09-01", "until": "", "rank": "points"})
        save = find_save(family.id, "sample-save")
        assert (save.before.direction, save.after.direction) == ("left", "right")
    stranger.set_cookie(COOKIE, PHONE)
    assert "Carioca · Round 2" in text_of(stranger.get("/", follow_redirects=True))
    merged = json.loads(run("import", FILES / "archive.json", *HOME, "--json").stdout)
    assert merged["warnings"] == ["Already in the history: 5 games."]


def test_the_archive_imports(app, run):
    run("import", FILES / "archive.json", *HOME)
    with app.app_context():
        assert_whole()


def test_the_spreadsheet_imports(app, run):
    run("import", FILES / "scores.csv", *HOME)
    with app.app_context():
        assert results() == FINISHED


def test_the_rules_file_loads():
    assert_our_rules(read_rules_file((FILES / "rules.json").read_bytes()))
