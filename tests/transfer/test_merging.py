"""Two copies of a history go their own ways, and swap archives."""

import json
from datetime import date, timedelta
from itertools import count
from pathlib import Path
from random import Random

import pytest

from scorekeeper.rummy.game import Hand
from scorekeeper.rummy.game import actions as do
from scorekeeper.rummy.game.applying import Envelope
from scorekeeper.rummy.game.merging import action_ids
from scorekeeper.rummy.rules.document import read_rules
from scorekeeper.store.db.connection import db, writing
from scorekeeper.store.db.models import Family, Game, Settlement
from scorekeeper.store.errors import StoreError
from scorekeeper.store.families.players import merge_players, players_named, players_of, rename_player
from scorekeeper.store.families.settlements import settlements_of
from scorekeeper.store.games.history import delete_game, describe_game
from scorekeeper.store.games.imports import imports_of
from scorekeeper.store.games.record import join_game, record
from scorekeeper.store.games.starting import start_game
from scorekeeper.store.games.tables import open_table
from scorekeeper.store.games.undoing_imports import undo_import
from scorekeeper.store.keys import new_key
from scorekeeper.transfer.archive import write_archive
from scorekeeper.transfer.merging import plan_import
from scorekeeper.transfer.reading import ImportFile
from scorekeeper.transfer.saving import save
from scorekeeper.transfer.sheets import Choices
from tests.cast import NAMES
from tests.rummy.game.random_actions import anything

RELEASED = Path(__file__).parents[1] / "released/1/archive.json"


class Copy:
    def __init__(self, household):
        self.family = db.session.get_one(Family, household.family.id)

    @property
    def games(self):
        return db.session.scalars(db.select(Game).filter_by(family_id=self.family.id).order_by(Game.id)).all()

    @property
    def players(self):
        return {player.name: player for player in players_of(self.family.id)}

    def start(self, rules="crummy", names=NAMES, **options):
        return start_game(self.family, read_rules(rules), players_named(self.family.id, names), **options)

    def act(self, *actions, game=0):
        for action in actions:
            record(self.games[game], action, Envelope(new_key(), "a phone", sure=True))

    def join(self, name, round, game=0):
        join_game(self.games[game], round, name, 1, Envelope(new_key(), "a phone"))

    def totals(self, game=0):
        return list(open_table(self.games[game]).sheet.totals.values())

    def archive(self):
        return b"".join(write_archive(self.family))

    def take(self, archive):
        return save(self.family, batch_of(archive), "a file").plan

    def undo(self):
        return undo_import(imports_of(self.family.id)[0][0])

    def history(self):
        """All that must be the same in both, which leaves out how each spells a name."""
        found = []
        for game in self.games:
            log = open_table(game).log
            scores = [[cell.score for cell in row.cells.values()] for row in log.sheet.rows]
            details = (game.played_on, game.note, game.deleted, game.ending, game.rounds_played)
            found.append((game.lasting_id, list(action_ids(log.entries)), scores, log.sheet.final, details))
        paid = [(each.key, each.amount, each.undone) for each in settlements_of(self.family.id)]
        return sorted(found, key=repr), paid, len(self.players)

    def actions(self):
        return {(game.lasting_id, id) for game in self.games for id in action_ids(open_table(game).log.entries)}


def batch_of(archive):
    return ImportFile(archive, Choices(read_rules("crummy"))).batch()


@pytest.fixture
def clock(monkeypatch):
    """A second passes at each look, unless a test sets `step`."""

    class Clock:
        now, step = 1_800_000_000, staticmethod(lambda: 1)

        def __call__(self):
            self.now += self.step()
            return self.now

    clock = Clock()
    for module in ("record", "starting", "history"):
        monkeypatch.setattr(f"scorekeeper.store.games.{module}.now", clock)
    return clock


@pytest.fixture
def copies(app, home, neighbours, clock):
    with app.app_context():
        yield Copy(home), Copy(neighbours)


@pytest.fixture
def begun(copies):
    """One round is scored on the server, and the game is taken to a phone."""
    server, phone = copies
    server.start()
    server.act(do.WentOut(1, 1), *(do.CountHand(1, seat, Hand(5 * seat)) for seat in (2, 3, 4)))
    phone.take(server.archive())
    return copies


def swap(one, other):
    archives = one.archive(), other.archive()
    return one.take(archives[1]), other.take(archives[0])


def test_a_game_begun_on_a_server_is_finished_on_a_phone_and_brought_home(begun):
    server, phone = begun
    phone.join("Eli", 2)
    phone.act(do.WentOut(2, 5), *(do.CountHand(2, seat, Hand(10)) for seat in range(1, 5)), do.Finish("stopped"))
    before, archive = server.archive(), phone.archive()
    [update] = plan_import(server.family.id, batch_of(archive)).updates.values()
    assert update.words == "Ann 0 → 10, Bob 10 → 20, Cy 15 → 25, Dee 20 → 30, Eli 0 → 20. It is now finished."
    assert server.archive() == before

    assert server.take(archive).warnings == []
    assert server.history() == phone.history()
    assert (server.take(archive).updates, len(imports_of(server.family.id))) == ({}, 1)
    assert (server.undo().put_back, server.archive()) == (1, before)


def test_where_both_changed_a_hand_the_later_stands_and_both_are_in_the_log(begun):
    server, phone = begun
    phone.act(do.CountHand(1, 2, Hand(40)), do.CountHand(1, 3, Hand(45)))
    server.act(do.CountHand(1, 2, Hand(25)))
    for copy, plan in zip(begun, swap(server, phone), strict=True):
        assert copy.totals() == [0, 25, 45, 20]
        assert "“Bob 25” stands in round 1, and not “Bob 40”" in plan.warnings[0]
    server.act(do.Undo(next(iter(open_table(server.games[0]).log.undoable()))))
    assert server.totals() == [0, 40, 45, 20]


def test_a_hand_given_as_cards_in_one_copy_and_as_their_total_in_the_other_is_no_clash(begun):
    server, phone = begun
    server.act(do.CountHand(1, 2, Hand(25)))
    phone.act(do.CountHand(1, 2, Hand("A K")))
    assert [plan.warnings for plan in swap(server, phone)] == [[], []]


def test_a_game_abandoned_at_home_and_played_out_elsewhere_does_not_lose_its_result_unsaid(begun):
    server, phone = begun
    server.act(do.Finish("abandoned"))
    for round in range(2, 8):
        phone.act(do.WentOut(round, 1), *(do.CountHand(round, seat, Hand(5)) for seat in (2, 3, 4)))
    plans = swap(server, phone)
    assert all("tap “Keep playing”" in plan.warnings[0] for plan in plans)
    assert plans[1].updates[0].words == "New entries. It is now abandoned."
    server.act(do.Finish(None))
    assert phone.take(server.archive()).warnings == []
    assert open_table(phone.games[0]).sheet.winners == (1,)


def test_the_preview_tells_of_a_new_stake_and_a_new_winner(begun):
    server, phone = begun
    server.act(do.Finish("stopped"))
    phone.take(server.archive())
    phone.act(do.PlayFor(5), do.WentOut(1, 2), do.CountHand(1, 1, Hand(10)))
    words = server.take(phone.archive()).updates[0].words
    assert words == "Ann 0 → 10, Bob 10 → 0. Playing for 0.05 a point. It is now won by Bob."


def test_a_correction_stands_over_what_it_corrects_though_the_other_clock_is_fast(begun, clock):
    server, phone = begun
    clock.now += 3600
    phone.act(do.CountHand(1, 2, Hand(40)))
    clock.now -= 3600
    server.take(phone.archive())
    server.act(do.CountHand(1, 2, Hand(25)))
    phone.take(server.archive())
    assert phone.totals()[1] == 25


def test_date_note_and_deletion_each_go_by_their_later_change(begun):
    server, phone = begun
    describe_game(server.games[0], "At the lake", date(2020, 1, 1))
    delete_game(server.games[0])
    describe_game(phone.games[0], "At the cabin", phone.games[0].played_on)
    swap(server, phone)
    for copy in begun:
        assert (copy.games[0].note, copy.games[0].played_on, copy.games[0].deleted) == (
            "At the cabin",
            date(2020, 1, 1),
            True,
        )
    delete_game(phone.games[0], False)
    server.take(phone.archive())
    assert not server.games[0].deleted


@pytest.mark.parametrize("parting", ["latecomers", "a round thrown in"])
def test_copies_that_cant_be_joined_are_kept_as_two_games(begun, parting):
    server, phone = begun
    if parting == "latecomers":
        server.join("Eli", 2)
        phone.join("Fay", 2)
    else:
        server.act(do.ThrowIn(2), do.WentOut(3, 1))
        phone.act(do.WentOut(2, 1), *(do.CountHand(2, seat, Hand(5)) for seat in (2, 3, 4)), do.WentOut(3, 2))
    assert all("can’t be joined" in plan.warnings[0] for plan in swap(server, phone))
    phone.act(do.CountHand(1, 2, Hand(90)))
    assert [plan.added for plan in swap(server, phone)] == [0, 0]
    assert [server.totals(game)[1] >= 90 for game in (0, 1)] == [False, True]


def test_a_rename_or_a_merge_on_either_side_doubles_no_one(begun):
    server, phone = begun
    rename_player(server.players["Ann"], "Annie")
    server.start(names=["Annie", "Robert"])
    phone.take(server.archive())
    merge_players(phone.players["Robert"], phone.players["Bob"])
    rename_player(phone.players["Cy"], "Cyril")
    phone.start(names=["Ann", "Bob", "Cyril"])
    swap(server, phone)
    assert (list(server.players), list(phone.players)) == (
        ["Annie", "Bob", "Cy", "Dee", "Robert"],
        ["Ann", "Bob", "Cyril", "Dee"],
    )
    assert list(open_table(server.games[2]).names.values()) == ["Annie", "Bob", "Cy"]
    assert len(server.games) == len(phone.games) == 3


def test_someone_new_with_a_name_that_was_given_up_is_not_taken_for_its_old_owner(begun):
    server, phone = begun
    rename_player(phone.players["Ann"], "Grandma")
    phone.start(names=["Grandma", "Ann"])
    server.take(phone.archive())
    assert list(open_table(server.games[1]).names.values()) == ["Ann", "Ann 2"]


def test_undoing_an_import_leaves_a_game_that_has_been_scored_on_since(begun):
    server, phone = begun
    phone.act(do.CountHand(1, 2, Hand(40)))
    server.take(phone.archive())
    server.act(do.WentOut(2, 2))
    assert (server.undo().kept, server.totals()[1]) == (1, 40)


def test_copies_made_from_a_version_1_archive_agree_and_it_changes_neither(copies):
    one, other = copies
    for copy in copies:
        copy.take(RELEASED.read_bytes())
    rename_player(other.players["Ann"], "Annie")
    other.act(do.CountHand(1, 2, Hand(55)), game=1)
    changed = other.history()
    other.take(RELEASED.read_bytes())
    assert other.history() == changed
    one.take(other.archive())
    assert one.history() == changed


def test_version_2_keeps_every_key_of_version_1(copies):
    def within(old, new):
        if isinstance(old, dict):
            return all(within(value, new.get(key)) for key, value in old.items())
        return all(map(within, old, new)) and len(old) == len(new) if isinstance(old, list) else old == new

    copies[0].take(RELEASED.read_bytes())
    old, new = json.loads(RELEASED.read_bytes()), json.loads(copies[0].archive())
    assert within(old | {"version": 2}, new)


def change_at_random(copy, luck, names):
    for _ in range(luck.randint(0, 14)):
        draw, place = luck.random(), luck.randrange(len(copy.games))
        game, players = copy.games[place], list(copy.players.values())
        log = open_table(game).log
        try:
            if draw < 0.7:
                copy.act(anything(luck, log), game=place)
            elif draw < 0.76:
                copy.act(do.Undo(next(iter(log.undoable()), "nothing")), game=place)
            elif draw < 0.8:
                copy.join(next(names), (log.sheet.current or log.sheet.rows[-1]).number, place)
            elif draw < 0.84:
                describe_game(game, luck.choice(["", "Rain", "Sun"]), date(2026, 1, 1) + timedelta(luck.randint(0, 1)))
            elif draw < 0.88:
                delete_game(game, luck.random() < 0.6)
            elif draw < 0.92:
                rename_player(luck.choice(players), next(names))
            elif draw < 0.96:
                copy.start(
                    luck.choice(["crummy", "500", "indian-pool"]), [each.name for each in luck.sample(players, 3)]
                )
            else:
                with writing():
                    for paid in settlements_of(copy.family.id)[: luck.randint(0, 1)]:
                        paid.undone = True
                    payer, payee = (each.id for each in luck.sample(players, 2))
                    db.session.add(Settlement(family_id=copy.family.id, payer_id=payer, payee_id=payee, amount=25))
        except StoreError:
            pass  # as a page would be told


@pytest.mark.parametrize("seed", [*range(4), *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(4, 30))])
def test_two_copies_end_the_same_with_nothing_lost_whichever_goes_first(copies, clock, seed):
    luck, names, (one, other) = Random(seed), (f"Guest {number}" for number in count()), copies
    clock.step = lambda: luck.choice([0, 0, 1, 60])
    for rules, sides in (("crummy", None), (luck.choice(["canasta", "500"]), 2), ("phase-10", None)):
        one.start(rules, sides=sides, stake=sides)
    change_at_random(one, luck, names)
    other.take(one.archive())
    for _ in range(3):
        for copy in copies:
            change_at_random(copy, luck, names)
        everything, before = one.actions() | other.actions(), one.history()
        if one.take(other.archive()).updates:
            one.undo()
            assert one.history() == before
        if luck.random() < 0.5:
            swap(one, other)
        else:
            first, second = luck.sample(copies, 2)
            first.take(second.archive())
            second.take(first.archive())
        merged = one.history()
        assert other.history() == merged
        assert one.actions() == everything
        swap(one, other)
        assert one.history() == other.history() == merged


def test_undoing_an_import_says_why_a_game_that_a_later_one_updated_stays(begun):
    server, phone = begun
    server.act(do.CountHand(1, 2, Hand(40)))
    phone.take(server.archive())
    undone = undo_import(imports_of(phone.family.id)[1][0])
    assert (undone.removed, undone.besides) == (0, " Kept 1 game that a later import brought up to date.")
    assert phone.totals()[1] == 40
