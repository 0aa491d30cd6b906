"""Copies of one family's history, each with its own clock, that swap archives."""

import json
from datetime import date

import pytest

from scorekeeper.rummy.log import actions as do
from scorekeeper.rummy.log.applying import Envelope
from scorekeeper.rummy.rules.document import read_rules
from scorekeeper.rummy.sheet import Hand
from scorekeeper.store.db.connection import db
from scorekeeper.store.db.models import Game
from scorekeeper.store.families.family import make_family
from scorekeeper.store.families.house_rules import houses
from scorekeeper.store.families.players import names_of, players_named, players_of
from scorekeeper.store.games.imports import imports_of
from scorekeeper.store.games.merging_players import merge_players, merges_of, unmerge_player
from scorekeeper.store.games.record import join_game, record
from scorekeeper.store.games.settlements import ledger_of, settle, settlements_of, times_paid
from scorekeeper.store.games.starting import start_game
from scorekeeper.store.games.tables import open_table
from scorekeeper.store.games.undoing_imports import undo_import
from scorekeeper.store.keys import new_key
from scorekeeper.transfer.archive import read_archive, write_archive
from scorekeeper.transfer.batch import no_progress
from scorekeeper.transfer.merging import plan_import
from scorekeeper.transfer.paper import PaperGame
from scorekeeper.transfer.reading import paper_batch
from scorekeeper.transfer.saving import save
from tests.cast import NAMES

YEAR = 365 * 86_400


class Clock:
    """A second passes at each look. It tells the time of the copy that was used last."""

    now, offset = 1_800_000_000, 0

    def __call__(self):
        self.now += 1
        return self.now + self.offset


class Copy:
    def __init__(self, clock, offset=0):
        self.clock, self.offset, self._family = clock, offset, make_family("Lake house", "UTC")
        self.id = self._family.id

    @property
    def family(self):
        self.clock.offset = self.offset
        return self._family

    @property
    def games(self):
        return db.session.scalars(db.select(Game).filter_by(family_id=self.family.id).order_by(Game.id)).all()

    @property
    def players(self):
        return {player.name: player for player in players_of(self.id)}

    @property
    def houses(self):
        return {house.rules.name: house for house in houses(self.id)}

    def start(self, rules="crummy", names=NAMES, **options):
        return start_game(self.family, read_rules(rules), players_named(self.id, names), **options)

    def act(self, *actions, game=-1):
        for action in actions:
            record(self.games[game], action, Envelope(new_key(), "a phone", sure=True))

    def play(self, round, *hands, game=-1):
        """The first seat goes out, and the others hold these hands."""
        counts = (do.CountHand(round, seat, Hand(held)) for seat, held in enumerate(hands, 2))
        self.act(do.WentOut(round, 1), *counts, game=game)

    def finished(self, names, *hands, **options):
        self.start(names=names, **options)
        self.play(1, *hands)
        self.act(do.Finish("stopped"))

    def join(self, name, round, game=-1):
        join_game(self.games[game], round, name, 1, Envelope(new_key(), "a phone"))

    def type_in(self, *rounds):
        save(self.family, paper(rounds), None)

    def merge(self, double, keeper):
        merge_players(self.players[double], self.players[keeper])

    def unmerge(self):
        unmerge_player(merges_of(self.id)[-1][0])

    def settle_up(self):
        for payment in ledger_of(self.id).owed:
            settle(self.id, payment, times_paid(self.id, payment))

    def owed(self):
        names = names_of(self.id)
        return [(names[payer], names[payee], amount) for payer, payee, amount in ledger_of(self.id).owed]

    def paid(self):
        return sorted(each.amount for each in settlements_of(self.id) if not each.undone)

    def totals(self, game=0):
        return list(open_table(self.games[game]).sheet.totals.values())

    def results(self):
        """The totals by name of each game that is not deleted, in an order that is the same in every copy."""
        tables = (open_table(game) for game in self.games if not game.deleted)
        found = [{table.names[seat]: total for seat, total in table.sheet.final.items()} for table in tables]
        return sorted(found, key=lambda totals: sorted(totals.items()))

    def archive(self):
        return b"".join(write_archive(self.family))

    def plan(self, file, **answers):
        return plan_import(self.id, batch_of(file), answers=answers)

    def take(self, file, clash=None, **answers):
        """Import another copy, an archive or a batch. With no answer given, it must ask nothing."""
        batch = batch_of(file)
        return save(self.family, batch, "a file", answers={"clash": clash, **answers}).plan

    def undo(self):
        return undo_import(imports_of(self.id)[0][0])

    def history(self):
        """The archive, without what depends on the order in which games arrived."""
        archive = json.loads(self.archive())
        rules = archive.pop("rules")
        for part in (*archive["house_rules"], *(tap["set"] for game in archive["games"] for tap in game["log"])):
            if "rules" in part:
                part["rules"] = rules[part["rules"] - 1]
        archive["games"].sort(key=json.dumps)
        return archive


def paper(*games, day=date(2020, 5, 1)):
    """Each game is its rounds, and each round is scores by name."""
    return paper_batch(PaperGame(read_rules("crummy"), list(rounds[0]), day, rounds=list(rounds)) for rounds in games)


def batch_of(file):
    file = file.archive() if isinstance(file, Copy) else file
    return read_archive(file, str, no_progress, None) if isinstance(file, bytes) else file


def bring_together(one, other, clash=None):
    """One copy imports the other's archive, and answers. The other must then agree, with nothing to ask."""
    archive = other.archive()
    plan = one.take(archive, clash)
    after = one.archive()
    one.take(archive)
    assert one.archive() == after
    other.take(after)
    one.take(other)
    assert one.history() == other.history()
    return plan


@pytest.fixture
def clock(store, monkeypatch):
    clock = Clock()
    for module in ("store.games.record", "store.games.starting", "store.games.merging", "transfer.saving"):
        monkeypatch.setattr(f"scorekeeper.{module}.now", clock)
    return clock


@pytest.fixture
def copies(clock):
    return Copy(clock), Copy(clock)


@pytest.fixture
def begun(copies):
    """One round is scored on the server, and the game is taken to a phone."""
    server, phone = copies
    server.start()
    server.play(1, 10, 15, 20)
    phone.take(server)
    return copies
