import os
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import date
from itertools import takewhile
from pathlib import PureWindowsPath

import pytest

from scorekeeper.store.db import copies
from scorekeeper.store.db.backups import back_up, restore
from scorekeeper.store.db.damage import Damaged, file_uri
from scorekeeper.store.db.folder import database_file
from scorekeeper.store.errors import StoreError
from tests.servers import wait_until

pytestmark = pytest.mark.sqlite
ROUND = ["out", "K 5 A", 10, 40]


@pytest.fixture
def game(home):
    game = home.start()
    home.play(game, ROUND)
    return game


@pytest.fixture
def database(data, game):
    return database_file(data)


@pytest.fixture
def backup(database, tmp_path):
    path = tmp_path / "Nana's games? #1 100%.sqlite"
    back_up(database, path)
    return path


def sql(path, statement):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        return connection.execute(statement).fetchall()


def entries(path):
    return sql(path, "SELECT * FROM entries")


def test_restoring_under_a_running_app_goes_back_and_keeps_what_it_replaced(home, game, database, backup):
    then = home.table(game).log.entries
    home.play(game, ROUND)
    later = entries(database)
    kept = restore(database, backup)
    assert home.table(game).log.entries == then
    assert entries(kept) == later != entries(database)


def test_a_phone_that_slept_through_a_restore_hears_of_the_scores_entered_since(home, game, database, backup):
    slept_at = home.play(game, ["out", 7, 8, 9]).game.version
    restore(database, backup)
    home.play(game, ["out", 30, 40, 50])
    news = home.phone.get(f"/games/{game.key}/news?version={slept_at}").json
    assert news["state"]["totals"] == {"1": 0, "2": 60, "3": 50, "4": 90}
    assert news["state"]["version"] > slept_at  # so that the phone sends its refused entries again


def test_a_backup_restores_into_an_empty_folder(database, backup, tmp_path):
    assert restore(database_file(tmp_path), backup) is None
    assert entries(database_file(tmp_path)) == entries(database)


def test_only_their_owner_can_read_the_files_that_hold_secrets(data, database, backup, tmp_path):
    restore(database_file(tmp_path), backup)
    files = (database, data / "secret", backup, database_file(tmp_path), copies.keep_copy(database, "daily"))
    assert {path.stat().st_mode & 0o077 for path in files} == {0}


def test_a_damaged_database_is_kept_as_it_was_and_replaced(database, backup):
    damaged = database.read_bytes()[:6000]
    database.write_bytes(damaged)
    assert restore(database, backup).read_bytes() == damaged
    assert entries(database) == entries(backup)


def test_backups_taken_during_play_hold_only_whole_actions(home, game, database, tmp_path):
    def play():
        for total in takewhile(lambda _: len(taken) < 10, range(2000)):
            home.enter(game, {"1.hand.3": {"held": total}, "1.hand.4": {"held": total}})

    taken = set()
    with ThreadPoolExecutor() as pool:
        playing = pool.submit(play)
        while not playing.done():
            back_up(database, tmp_path / "copy")
            taken.update(sql(tmp_path / "copy", "SELECT count(*) - 2 * version, version FROM entries, games"))
        playing.result()
    assert len(taken) >= 10
    assert len({difference for difference, _ in taken}) == 1


@pytest.mark.parametrize(
    ("spoil", "reason"),
    [
        (lambda path: path.write_bytes(b""), "not a backup"),
        (lambda path: path.write_text('{"format": 1}'), "scorekeeper import"),
        (lambda path: path.write_bytes(path.read_bytes()[:-5000]), "damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:-4096] + b"\xff" * 4096), "damaged"),
        (lambda path: sql(path, "DROP TABLE alembic_version"), "not a whole backup"),
        (lambda path: sql(path, "DROP TABLE entries"), "not a whole backup"),
        (lambda path: sql(path, "UPDATE alembic_version SET version_num = '9999'"), "newer version"),
    ],
)
def test_a_bad_file_is_refused_and_nothing_changes(data, database, backup, spoil, reason):
    spoil(backup)
    before = {path: path.read_bytes() for path in (backup, *data.iterdir())}
    with pytest.raises(StoreError, match=reason):
        restore(database, backup)
    assert {path: path.read_bytes() for path in (backup, *data.iterdir())} == before


def test_a_backup_replaces_no_file_but_an_earlier_backup(database, tmp_path):
    letter = tmp_path / "letter.txt"
    letter.write_text("Dear Ann")
    with pytest.raises(StoreError, match="is not a backup"):
        back_up(database, letter)
    assert letter.read_text() == "Dear Ann"
    with pytest.raises(StoreError, match="the database itself"):
        back_up(database, database)


def test_old_copies_are_pruned_by_kind_and_other_files_are_left(database):
    folder = copies.kept_path(database, "daily").parent
    old = [f"daily-2001-01-{day:02}.sqlite" for day in range(1, 21)]
    others = ["before-upgrade-2000-01-01-000000-000000.sqlite", "daily-mine.sqlite"]
    for name in old + others:
        (folder / name).touch()
    today = copies.keep_copy(database, "daily")
    assert {path.name for path in folder.iterdir()} == {*old[-13:], *others, today.name}


def test_a_damaged_database_never_pushes_out_a_good_copy(database):
    database.write_bytes(database.read_bytes()[:-4096] + b"\xff" * 4096)
    with pytest.raises(Damaged):
        copies.keep_copy(database, "daily")
    assert list(database.with_name("backups").iterdir()) == []


def test_a_server_that_stays_on_makes_a_copy_each_day(database, monkeypatch):
    class Calendar:
        today = staticmethod(lambda: date(2030, 1, day))

    day = 1
    monkeypatch.setattr(copies, "date", Calendar)
    copier = copies.DailyCopies(database, every=0.01)
    copier.start()
    try:
        for day in (1, 2):
            copy = database.parent / f"backups/daily-2030-01-0{day}.sqlite"
            wait_until(copy.exists)
            assert entries(copy) == entries(database)
    finally:
        copier.stop.set()
        # A copy that is under way must end before the next test empties the folder.
        copier.join()


def test_what_a_killed_restore_left_is_swept_up_but_not_a_copy_under_way(data, database, backup):
    left, under_way = data / "scorekeeper-aaaaaaaa.part", data / "scorekeeper-bbbbbbbb.part"
    left.touch()
    under_way.touch()
    os.utime(left, (0, 0))
    restore(database, backup)
    assert list(data.glob("*.part")) == [under_way]


def test_a_windows_share_is_named_as_sqlite_wants_it():
    assert file_uri(PureWindowsPath(r"\\nas\our games\copy")) == "file:////nas/our%20games/copy"
    assert file_uri(PureWindowsPath(r"C:\games\copy")) == "file:///C:/games/copy"
