"""A database that is cut, emptied or overwritten, at the start and under a running app."""

import os
import sqlite3
from contextlib import closing

import pytest

from scorekeeper.store.db.backups import back_up, restore
from scorekeeper.store.db.connection import db
from scorekeeper.store.db.copies import keep_copy
from scorekeeper.store.db.damage import Damaged
from scorekeeper.store.db.folder import database_file
from scorekeeper.web import create_app, hosted_app
from tests.cast import text_of
from tests.wire import hand

pytestmark = pytest.mark.sqlite


def overwrite_the_entries(path):
    with closing(sqlite3.connect(path)) as connection:
        [(page,)] = connection.execute("SELECT rootpage FROM sqlite_master WHERE name = 'entries'")
        connection.execute("PRAGMA user_version = 1")  # any write makes other connections read the file again
    with path.open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(b"\xff" * 4096)


HARMS = {
    "emptied": lambda path: os.truncate(path, 0),
    "halved": lambda path: os.truncate(path, path.stat().st_size // 8192 * 4096),
    "its end cut": lambda path: os.truncate(path, path.stat().st_size - 100),
    "overwritten": overwrite_the_entries,
    "not a database": lambda path: path.write_bytes(b"Dear Ann" * 1024),
}


@pytest.fixture(params=HARMS)
def harmed(request, data, home):
    """A game, and the good copy that was made before the harm."""
    game = home.start()
    good = keep_copy(database_file(data), "before-upgrade")
    HARMS[request.param](database_file(data))
    return game, good


def test_the_server_refuses_to_start_and_points_to_the_backup(data, harmed):
    with pytest.raises(Damaged, match=rf"(damaged|emptied).*scorekeeper restore.*{harmed[1].name}"):
        hosted_app(data)


def test_it_is_never_copied_over_a_good_backup(data, harmed):
    good = harmed[1].read_bytes()
    with pytest.raises(Damaged):
        back_up(database_file(data), harmed[1])
    with pytest.raises(Damaged):
        keep_copy(database_file(data), "daily")
    assert [path.read_bytes() for path in data.glob("backups/*")] == [good]


def test_a_running_app_names_it_and_takes_the_entry_once_it_is_restored(app, data, home, harmed):
    (game, good), entry = harmed, hand(1, 2, 35)

    def send(**how):
        return home.phone.send(f"/games/{game.key}/entries?assets=any", entry, **how)

    reply = send(headers={"Accept": "application/json"})
    assert (reply.status_code, "database is damaged" in reply.json["error"]) == (503, True)
    assert "Try again" in text_of(send())
    health = home.phone.get("/healthz")
    assert (health.status_code, health.text) == (503, "The database is damaged.\n")

    restore(database_file(data), good)
    with app.app_context():
        db.engine.dispose()  # as a restart would
    assert (home.phone.get("/healthz").status_code, send().status_code) == (200, 303)


def test_a_missing_database_beside_its_backups_is_no_first_start(data, home):
    keep_copy(database_file(data), "daily")
    database_file(data).unlink()
    with pytest.raises(Damaged, match="is missing"):
        create_app(data)


@pytest.mark.parametrize("secret", ["", "a secret from the environment"])
def test_an_empty_file_is_a_first_start_only_in_a_folder_that_was_never_used(data, monkeypatch, secret):
    monkeypatch.setenv("SCOREKEEPER_SECRET", secret)
    data.mkdir()
    database_file(data).touch()  # as a first start that was killed leaves it
    create_app(data)
    os.truncate(database_file(data), 0)
    with pytest.raises(Damaged, match="damaged: it has been emptied"):
        hosted_app(data)
    assert database_file(data).stat().st_size == 0
    database_file(data).unlink()  # as the message says
    assert create_app(data).test_client().get("/healthz").status_code == 200
