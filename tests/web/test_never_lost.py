"""A real server process under many writers, `kill -9`, a full disk and a locked database."""

import json
import random
import sqlite3
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from http.client import HTTPException
from itertools import chain, count, islice

import pytest
from sqlalchemy import select

from scorekeeper.store.db.connection import db
from scorekeeper.store.db.folder import database_file
from scorekeeper.store.db.models import Seat
from tests.servers import serving, wait_until
from tests.wire import deliver, hand, send

EIGHT = ("Ann", "Bob", "Cy", "Dee", "Eve", "Flo", "Gus", "Hal")
# While the file named first exists, SQLite has no room for one more page, and says what it says of a full disk.
ON_A_SMALL_DISK = """
import os, sys, sqlalchemy
from scorekeeper.cli import main

full = sys.argv.pop(1)

@sqlalchemy.event.listens_for(sqlalchemy.Pool, "checkout")
def measure(connection, *_):
    connection.execute(f"PRAGMA max_page_count = {1 if os.path.exists(full) else 1_000_000}")

main()
"""


def corrections(seat, seed):
    """One player's hands for all seven rounds, entered and then corrected without end."""
    chance, newest = random.Random(seed), {}
    for turn in count():
        round = turn % 7 + 1
        newest[round] = hand(round, seat, 5 * chance.randrange(1, 40), newest.get(round, {}).get("id", ""))
        yield newest[round]


def assert_holds_exactly(home, game, entries):
    """Each entry is in the log once, and the sheet, the version and history's totals all agree with it."""
    table = home.table(game)
    _, *actions = table.log.actions.values()
    stored = [
        (each.key, each.slot, json.loads(each.value)["held"], each.replaces) for [each] in map(dict.values, actions)
    ]
    assert sorted(stored) == sorted((each["id"], each["slot"], each["total"], each["replaces"]) for each in entries)
    replaced = {entry["replaces"] for entry in entries}
    counting = {entry["slot"]: entry["total"] for entry in entries if entry["id"] not in replaced}
    cells = {f"{row.number}.hand.{seat}": cell.held for row in table.sheet.rows for seat, cell in row.cells.items()}
    assert {slot: held for slot, held in cells.items() if held is not None} == counting
    assert table.game.version == game.version + len(entries)
    with home.app.app_context():
        totals = db.session.execute(select(Seat.number, Seat.total).filter_by(game_id=game.id)).all()
    assert dict(totals) == table.sheet.final


@pytest.mark.slow
def test_8_writers_make_2000_entries_with_none_lost_or_doubled(data, home):
    games = [home.start(names=EIGHT) for _ in range(10)]
    phones = {(game.id, seat): home.guest(game) for game in games for seat in range(1, 9)}

    def write(game, seat):
        entries = list(islice(corrections(seat, game.id * 8 + seat), 25))
        for entry in entries:
            assert deliver(server.port, phones[game.id, seat], game, entry)[0] == 200
        # A reply can be lost, so an entry can come again, long after it was corrected.
        for entry in entries[::20]:
            assert deliver(server.port, phones[game.id, seat], game, entry)[0] == 200
        return entries

    with serving("--data", data) as server, ThreadPoolExecutor(8) as pool:
        made = {game: list(chain(*pool.map(write, [game] * 8, range(1, 9)))) for game in games}

    assert sum(map(len, made.values())) == 2000
    for game, entries in made.items():
        assert_holds_exactly(home, game, entries)


def test_in_a_race_for_one_hand_one_phone_wins_and_the_rest_are_shown_its_score(data, home):
    game, saved = home.start(), []
    with serving("--data", data) as server, ThreadPoolExecutor(8) as pool:

        def race(entries):
            return list(pool.map(lambda entry: deliver(server.port, home.phone, game, entry), entries))

        for turn in range(10):
            rivals = [hand(1, 2, 5 * (8 * turn + place), saved[-1]["id"] if saved else "") for place in range(1, 9)]
            replies = race(rivals)
            [winner] = [entry for entry, (status, _) in zip(rivals, replies, strict=True) if status == 200]
            shown = [reply["question"]["theirs"]["words"] for status, reply in replies if status == 409]
            assert shown == [f"Bob {winner['total']}"] * 7
            saved.append(winner)
        saved.append(hand(1, 3, 10))
        assert [status for status, _ in race(saved[-1:] * 8)] == [200] * 8
    assert_holds_exactly(home, game, saved)


@pytest.mark.slow
def test_every_acknowledged_entry_survives_20_kills(data, home):
    game, chance = home.start(), random.Random(7)
    hands = {seat: corrections(seat, seat) for seat in (1, 2, 3, 4)}
    waiting = {seat: next(hands[seat]) for seat in hands}
    acknowledged = []

    def score_until_cut_off(port, seat):
        with suppress(OSError, HTTPException):
            for _ in range(1000):
                assert deliver(port, home.phone, game, waiting[seat])[0] == 200
                acknowledged.append(waiting[seat])
                waiting[seat] = next(hands[seat])

    for _ in range(20):
        with serving("--data", data) as server, ThreadPoolExecutor(4) as pool:
            assert {entry["id"] for entry in acknowledged} <= set(home.table(game).log.actions)
            enough = len(acknowledged) + chance.randint(2, 8)
            phones = [pool.submit(score_until_cut_off, server.port, seat) for seat in hands]
            wait_until(lambda enough=enough, phones=phones: len(acknowledged) >= enough or phones[0].done())
            time.sleep(chance.random() / 50)
            server.kill()
        assert [phone.result() for phone in phones] == [None] * 4

    with serving("--data", data) as server:
        assert [deliver(server.port, home.phone, game, entry)[0] for entry in waiting.values()] == [200] * 4
    assert len(acknowledged) >= 40
    assert_holds_exactly(home, game, [*acknowledged, *waiting.values()])


def assert_kept_in_a_form(page, entry):
    for field in ("id", "slot", "total"):
        assert f'name="{field}" value="{entry[field]}"' in page


@pytest.mark.sqlite
def test_a_full_disk_is_named_and_the_entry_is_saved_once_there_is_room(data, home, tmp_path):
    game, saved, full = home.start(), [], tmp_path / "full"
    with serving("--data", data, scorekeeper=(sys.executable, "-c", ON_A_SMALL_DISK, full)) as server:
        full.touch()
        for entry in corrections(2, seed=1):
            status, reply = send(server.port, home.phone, game, entry)
            if status != 200 or len(saved) > 200:
                break
            saved.append(entry)
        assert status == 503
        assert "disk is full" in reply["error"]
        status, page = send(server.port, home.phone, game, entry, as_outbox=False)
        assert (status, "disk is full" in page) == (503, True)
        assert_kept_in_a_form(page, entry)
        assert_holds_exactly(home, game, saved)

        full.unlink()
        assert send(server.port, home.phone, game, entry)[0] == 200
    assert_holds_exactly(home, game, [*saved, entry])


@pytest.mark.slow
@pytest.mark.sqlite
@pytest.mark.parametrize("lock", ["IMMEDIATE", "EXCLUSIVE"], ids=["against writers", "against readers too"])
def test_a_locked_database_is_named_and_the_entry_is_saved_once_it_is_free(data, home, lock):
    game, entry = home.start(), hand(1, 2, 35)
    with serving("--data", data) as server, ThreadPoolExecutor(2) as pool:
        with closing(sqlite3.connect(database_file(data), isolation_level=None)) as other_program:
            other_program.execute(f"BEGIN {lock}")
            (status, reply), (form_status, page) = pool.map(
                lambda as_outbox: send(server.port, home.phone, game, entry, as_outbox=as_outbox), (True, False)
            )
        assert (status, form_status) == (503, 503)
        assert "database is busy" in reply["error"]
        assert "database is busy" in page
        assert_kept_in_a_form(page, entry)
        assert send(server.port, home.phone, game, entry)[0] == 200
    assert_holds_exactly(home, game, [entry])
