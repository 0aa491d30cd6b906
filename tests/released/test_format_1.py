"""What the first release stored must open whole in every later one. The files in 1/ are never made again."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from scorekeeper.store.db.connection import db
from scorekeeper.store.db.models import Game, Seat
from scorekeeper.store.families.family import all_families
from scorekeeper.store.families.house_rules import houses
from scorekeeper.store.families.players import players_of
from scorekeeper.store.games.tables import open_table
from scorekeeper.transfer.rules_file import read_rules_file
from scorekeeper.web import create_app
from scorekeeper.web.phones import COOKIE
from tests.cast import text_of
from tests.servers import command

FILES = Path(__file__).with_name("1")
PHONE = "the-phone-that-kept-these-scores"
# By note: the final scores, and the winners.
FINISHED = {
    "": ({"Ann": 45, "Bob": 30}, ["Bob"]),
    "Corrected, then scored by our own rules": ({"Ann": 25, "Bob": 130, "Zoë": 205}, ["Ann"]),
    "Coming and going": ({"Ann": 25, "Bob": 55, "Cy": 40, "=1+1": 30}, ["=1+1"]),
    "Begun on paper": ({"Ann": 100 + (31 + 14) * 2 + 100 + 4 * 25, "Bob": 12 + 25}, ["Ann"]),
    "A short 500": ({"Bob": 66, "Zoë": -4}, ["Bob"]),
}
EVERY_GAME = FINISHED | {
    "Abandoned": ({"Ann": -25, "Bob": 10, "Cy": 25}, []),
    "Still under way": ({"Ann": 0, "Bob": 15}, []),
}


@pytest.fixture
def old_database(data):
    data.mkdir()
    shutil.copy(FILES / "scorekeeper.sqlite", data)


def results():
    tables = map(open_table, db.session.scalars(db.select(Game)).all())
    return {
        table.game.note: (
            {table.names[seat]: total for seat, total in table.sheet.final.items()},
            [table.names[seat] for seat in table.sheet.winners],
        )
        for table in tables
    }


def assert_whole():
    [family] = all_families()
    assert results() == EVERY_GAME
    assert [game.note for game in db.session.scalars(db.select(Game).filter_by(deleted=True))] == ["Abandoned"]
    assert [player.name for player in players_of(family.id) if player.retired] == ["Cy"]
    assert {house.rules.name: house.retired for house in houses(family.id)} == {"Cabin rules": False, "Long gin": True}


@pytest.mark.sqlite
def test_the_database_opens_and_still_knows_its_phone(old_database, app, stranger):
    with app.app_context():
        assert_whole()
    stranger.set_cookie(COOKIE, PHONE)
    assert "12-Step Rummy · Round 2" in text_of(stranger.get("/", follow_redirects=True))


def test_the_archive_imports(app, data):
    command("import", FILES / "archive.json", "--family", "Lake house", "--data", data, check=True)
    with app.app_context():
        assert_whole()


def test_the_spreadsheet_imports(app, data):
    command("import", FILES / "scores.csv", "--family", "Lake house", "--data", data, check=True)
    with app.app_context():
        assert results() == FINISHED


def test_the_rules_file_loads():
    rules = read_rules_file((FILES / "rules.json").read_bytes())
    assert (rules.name, rules.values["joker"], rules.ace, rules.wild_swap) == ("Cabin rules", 50, "either", "jokers")


@pytest.mark.sqlite
def test_an_adjustment_that_release_1_dropped_counts_again_in_history(old_database, data):
    """Ann left this game in round 4, and release 1 lost what she was given in that round."""
    with closing(sqlite3.connect(data / "scorekeeper.sqlite")) as old, old:
        game, seat = old.execute(
            "SELECT game_id, number FROM seats JOIN games ON games.id = game_id JOIN players ON players.id = player_id "
            "WHERE note = 'Coming and going' AND name = ?",
            ["Ann"],
        ).fetchone()
        entry = (game, f"4.adjustments.{seat}", '[{"points":25,"reason":"misdeal"}]')
        old.execute("INSERT INTO entries VALUES (?, 999, 'late', ?, ?, '', '', '', 0)", entry)
    with create_app(data).app_context():
        assert db.session.get_one(Seat, (game, seat)).total == FINISHED["Coming and going"][0]["Ann"] + 25
        assert not db.session.get_one(Game, game).stale
        db.engine.dispose()
