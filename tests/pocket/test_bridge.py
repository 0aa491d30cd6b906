"""The pocket edition's Python, asked as its worker asks it."""

import json
import re
import shutil
from urllib.parse import urlencode

import pytest

from scorekeeper.pocket import pages
from scorekeeper.pocket.app import NEEDS_A_SERVER
from scorekeeper.pocket.bridge import Bridge
from scorekeeper.store.keys import new_key

ROOT = "https://games.example/our%20games/"


class Worker:
    def __init__(self, bridge):
        self.bridge, self.phone, self.cookies = bridge, new_key(32), {}
        self.token = re.findall(r'name="csrf_token"[^>]*value="([^"]+)', self.ask("/"))[0]

    def ask(self, path, fields=None, **more):
        path, _, query = path.removeprefix("/our%20games").partition("?")
        asked = {"root": ROOT, "path": path, "query": query, "phone": self.phone, "cookies": self.cookies}
        asked |= {"method": "GET" if fields is None else "POST"}
        asked |= {"headers": {"content-type": "application/x-www-form-urlencoded"}}
        body = b"" if fields is None else urlencode({"csrf_token": self.token, **fields}).encode()
        said, content = self.bridge.answer(json.dumps(asked | more), body)
        self.status, self.headers, self.cookies = json.loads(said).values()
        return content.decode()

    def start(self, path="/start"):
        self.ask(path, {"id": new_key(), "game": "crummy", "names-0": "Sue", "names-1": "Tom"})
        assert self.status == 303
        game = self.headers["location"]
        self.family = re.findall(r"/families/\w+", self.ask(f"{game}/menu"))[0]
        return game

    def another_game(self):
        return self.start(f"{self.family}/new")

    def about(self):
        return self.ask(f"{self.family}/phone")


@pytest.fixture(scope="module")
def bridge(tmp_path_factory, first_start):
    bridge = Bridge(shutil.copytree(first_start, tmp_path_factory.mktemp("pocket"), dirs_exist_ok=True))
    yield bridge
    bridge.close()


@pytest.fixture
def worker(bridge):
    return Worker(bridge)


@pytest.mark.sqlite
def test_it_has_every_page_of_the_hosted_edition_but_those_that_need_a_server(bridge, app):
    hosted, pocket = set(app.view_functions), set(bridge.app.view_functions)
    assert hosted - pocket == NEEDS_A_SERVER
    assert pocket - hosted == {"pocket.phone", "pocket.sent"}


@pytest.mark.parametrize("path", ["/join", "/games/0123456789abcdef", "/families/0123456789abcdef/phone"])
def test_what_is_not_there_is_said_without_a_word_of_joining(worker, path):
    page = worker.ask(path)
    assert worker.status == 404
    assert "no such page or game on this phone" in page and "Join" not in page


def test_a_notice_is_shown_once_and_a_form_needs_its_token(worker):
    worker.start()
    settings = f"{worker.family}/settings"
    worker.ask(settings, {"name": "Lake house", "time_zone": ""})
    assert "Saved." in worker.ask(settings)
    assert "Saved." not in worker.ask(settings)
    assert worker.cookies == {}
    worker.ask(settings, {"name": "Other", "time_zone": "", "csrf_token": ""})
    assert worker.status == 400


def test_a_request_in_trouble_changes_nothing_and_keeps_what_was_typed(worker):
    worker.start()
    settings = f"{worker.family}/settings"
    page = worker.ask(settings, {"name": "Lake house", "time_zone": ""}, trouble="No room.")
    assert worker.status == 503
    assert "No room." in page and 'value="Lake house"' in page
    assert 'value="Lake house"' not in worker.ask(settings)


def test_a_copy_is_due_after_three_games_and_counts_only_once_it_is_sent(worker):
    worker.start()
    assert "Your game is kept" in worker.about()
    assert "Time to send a copy" not in worker.ask(f"{worker.another_game()}/menu")
    game = worker.another_game()
    assert "Time to send a copy" in worker.ask(f"{game}/menu")

    worker.ask(f"{worker.family}/archive.json")
    when_sent = worker.headers["x-when-sent"]
    assert "You have no copy yet" in worker.about()
    worker.ask(when_sent, {})
    assert "Your last copy has every game" in worker.about()
    assert "Time to send a copy" not in worker.ask(f"{game}/menu")
    worker.another_game()
    assert "1 game since your last copy" in worker.about()


def test_one_game_is_enough_after_a_fortnight_and_the_end_of_a_game_says_so(worker, monkeypatch):
    game = worker.start()
    worker.ask(f"{game}/finish", {"id": new_key(), "ending": "abandoned"})
    page = worker.ask(game)
    assert "Play again" in page and "Time to send a copy" not in page
    later = pages._now() + pages.DUE_AFTER_MS
    monkeypatch.setattr(pages, "_now", lambda: later)
    assert "Time to send a copy" in worker.ask(game)
