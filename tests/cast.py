"""The people in our tests, and short ways to put them at a table."""

import re
import time
from html import unescape

from flask.testing import FlaskClient

from scorekeeper.rummy.log.applying import Envelope
from scorekeeper.rummy.log.entries import Write
from scorekeeper.rummy.log.slots import Slot
from scorekeeper.rummy.rules.document import read_rules
from scorekeeper.rummy.sheet import Hand
from scorekeeper.store.access.grants import grant
from scorekeeper.store.db.connection import db, writing
from scorekeeper.store.db.models import Family, Game
from scorekeeper.store.families.family import make_family
from scorekeeper.store.families.players import players_named
from scorekeeper.store.games.record import append, lock, record
from scorekeeper.store.games.starting import start_game
from scorekeeper.store.games.tables import open_table
from scorekeeper.store.keys import new_key, now
from scorekeeper.web.phones import COOKIE, this_phone

NAMES = ("Ann", "Bob", "Cy", "Dee")
SIX = ("Grandma", "Margaret", "Michael", "Christopher", "Sue", "Tom")


class Phone(FlaskClient):
    """A test client with a cookie of its own. `send` posts a form with its CSRF token, as a page would."""

    def __init__(self, *args, **kwargs):
        super().__init__(*args, **kwargs)
        self.cookie = new_key(32)
        self.set_cookie(COOKIE, self.cookie)
        with self.application.test_request_context(headers={"Cookie": f"{COOKIE}={self.cookie}"}):
            self.id = this_phone()
            self.token = self.application.jinja_env.globals["csrf_token"]()

    def send(self, url, data=None, **kwargs):
        return self.post(url, data={"csrf_token": self.token, **(data or {})}, **kwargs)


class Household:
    """A family and one of its phones. Each call is a visit to the store of its own, like a request."""

    def __init__(self, app, name="Lake house"):
        self.app, self.phone = app, app.test_client()
        with app.app_context():
            self.family = make_family(name, "UTC")
            grant(self.phone.id, self.family.id)

    def start(self, rules="crummy", names=NAMES, **options):
        with self.app.app_context():
            family = db.session.get_one(Family, self.family.id)
            return start_game(family, read_rules(rules), players_named(family.id, names), **options)

    def enter(self, game, facts, **write):
        """enter(game, {"1.out": 1, "1.hand.2": {"held": "K 5"}}) is one action, with no questions asked."""
        with self.app.app_context(), writing():
            lock(game := db.session.get_one(Game, game.id))
            table, changes = open_table(game), {Slot.named(slot): value for slot, value in facts.items()}
            written = table.log.written(Write(new_key(), changes, self.phone.id, now())._replace(**write))
            game.scored_at = time.time_ns() // 1_000_000
            return append(table, written.entries[len(table.log.entries) :])

    def act(self, game, action):
        """An action, as a page would send it."""
        with self.app.app_context():
            return record(db.session.get_one(Game, game.id), action, Envelope(new_key(), self.phone.id, sure=True))

    def play(self, game, *rounds):
        """play(game, ["out", "K 5 A", 10, 40]) scores the next round: what each seat held, or "out"."""
        table = self.table(game)
        for hands in rounds:
            number = table.sheet.current.number
            for seat, held in enumerate(hands, 1):
                fact = {f"{number}.out": seat} if held == "out" else {f"{number}.hand.{seat}": Hand(held)}
                table = self.enter(game, fact)
        return table

    def table(self, game):
        with self.app.app_context():
            table = open_table(db.session.get_one(Game, game.id))
            assert table.sheet  # made now, while its rules can be loaded
            return table

    def guest(self, game):
        phone = self.app.test_client()
        with self.app.app_context():
            grant(phone.id, self.family.id, game.id)
        return phone


def text_of(response):
    """A page's words, with no tags and single spaces."""
    page = re.sub(r"<(script|template)\b.*?</\1>", " ", response.text, flags=re.S)
    return " ".join(unescape(re.sub(r"<[^>]+>", " ", page)).split())
