"""The pocket edition in WebKit, which every iPhone has."""

from contextlib import suppress

import pytest

from tests.browser.other_browsers import Refused, webkit
from tests.browser.pocket.test_flight_mode import SHEETS
from tests.browser.test_other_browsers import ANSWER, NAME, RANK, TOTAL, Player
from tests.servers import wait_until

pytestmark = pytest.mark.slow

UPDATE = """
navigator.serviceWorker.oncontrollerchange = async () => {
  const result = (request) => new Promise((done) => { request.onsuccess = () => done(request.result); });
  const database = await result(indexedDB.open((await indexedDB.databases())[0].name));
  const notes = await result(database.transaction("notes").objectStore("notes").getAllKeys());
  self.failures = notes.filter((name) => /snapshot|restore/.test(name)).join() || "none";
};
navigator.serviceWorker.getRegistration().then((registration) => registration.update());
"""


def is_installed(browser):
    with suppress(Refused):
        return browser.run("return !document.querySelector('.step')")


def test_a_game_is_played_to_its_end_in_flight_mode(host, tmp_path):
    with webkit(tmp_path, host.server_port) as browser:
        player = Player(browser)
        browser.go(host.url)
        wait_until(lambda: is_installed(browser))
        host.is_on = False
        for line, name in enumerate(["Sue", "Tom"]):
            browser.type(player.find(NAME.format(line)), name)
        player.tap("Start the game", "Sue went out", "Tap the cards")
        player.count("K", "5")
        player.sees(TOTAL, "0 15")

        # A worker with one byte changed is an update, and starts from the snapshot that the first one made.
        host.is_on, host.spoil = True, lambda name, content: content[:-1] + b" " if name == "worker.js" else content
        browser.run(UPDATE)
        wait_until(lambda: browser.run("return self.failures"))
        assert browser.run("return self.failures") == "none"
        host.is_on = False

        player.tap("Referee")
        for _ in range(3):
            player.press(RANK.format(7))
        player.tap("Ask")
        player.sees(ANSWER, "Yes, a set")
        player.tap("Scores")
        for _ in range(6):
            player.tap("Sue went out")
            player.count("Q")
        player.tap("Yes, it’s right")  # the last round leaves everyone more cards
        player.sees("h1", "Sue wins by 75")
        browser.run("localStorage.clear()")
        browser.go(host.url)
        player.sees(TOTAL, "0 75")

        player.tap("Menu", "On this phone", "Choose a file")
        browser.type(player.find('input[type="file"]'), str(SHEETS / "evening.csv"))
        player.tap("Preview", "Import 1 game", "History")
        player.sees("h1", "2 games")
