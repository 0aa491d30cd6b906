from concurrent.futures import ThreadPoolExecutor

import pytest

from scorekeeper.rummy.log.actions import CountHand, Several, WentOut
from scorekeeper.rummy.log.applying import Envelope
from scorekeeper.rummy.log.slots import Slot
from scorekeeper.rummy.sheet import Hand
from scorekeeper.store.db.connection import db
from scorekeeper.store.db.models import Game
from scorekeeper.store.families.players import players_of
from scorekeeper.store.games.record import NotRecorded, join_game, record
from scorekeeper.store.games.starting import play_again

BOB = Slot("hand", 1, 2)


@pytest.fixture
def game(home):
    return home.start()


@pytest.fixture
def write(app, game):
    def write(key, action, **more):
        with app.app_context():
            return record(db.session.get_one(Game, game.id), action, Envelope(key, sure=True, **more))

    return write


def test_a_repeated_id_records_nothing_more(write):
    first = write("a", CountHand(1, 2, Hand(30)))
    write("b", CountHand(1, 2, Hand(35)))
    again = write("a", CountHand(1, 2, Hand(30)))
    assert (again.log.facts[BOB], again.game.version) == (Hand(35), first.game.version + 1)


def test_nothing_is_stored_of_an_action_that_is_in_question(write, home, game):
    write("a", CountHand(1, 2, Hand(30)))
    with pytest.raises(NotRecorded) as refused:
        write("b", Several((WentOut(1, 1), CountHand(1, 2, Hand(35)))), seen=frozenset())
    assert refused.value.outcome.theirs.words == "Ann went out, Bob 30"
    assert Slot("out", 1) not in home.table(game).log.facts


def test_writers_at_once_lose_nothing(write, home, game):
    hands = [CountHand(round, seat, Hand(5)) for round in range(1, 8) for seat in range(1, 5)]
    with ThreadPoolExecutor(6) as pool:
        list(pool.map(lambda hand: write(f"{hand.round}.{hand.seat}", hand, seen=frozenset()), hands))
    table = home.table(game)
    assert (table.sheet.totals, table.game.version) == (dict.fromkeys(range(1, 5), 35), 29)


def test_a_refused_newcomer_leaves_no_player_behind(app, home):
    game = home.start("gin", ["Ann", "Bob"])
    with app.app_context():
        with pytest.raises(NotRecorded, match="2 players at most"):
            join_game(db.session.get_one(Game, game.id), 1, "Cy", 1, Envelope("a"))
        assert [player.name for player in players_of(home.family.id)] == ["Ann", "Bob"]


def test_starting_twice_with_one_key_makes_one_game(home):
    assert home.start(key="k" * 16).id == home.start(key="k" * 16).id


def test_playing_again_passes_the_deal_left_once_for_every_phone(app, home):
    game = home.start("basic", ["Ann", "Bob", "Cy"], dealer=2, target=20)
    home.play(game, ["out", 10, 10])
    with app.app_context():
        first, second = (play_again(db.session.get_one(Game, game.id)) for _ in range(2))
    sheet = home.table(first).sheet
    assert (first.id, sheet.current.dealer, sheet.target) == (second.id, 3, 20)


def test_a_phone_that_slept_through_a_game_is_led_to_the_one_being_played(app, home):
    games = [home.start("basic", ["Ann", "Bob"])]
    for _ in range(2):
        home.play(games[-1], ["out", 100])
        with app.app_context():
            games.append(play_again(db.session.get_one(Game, games[-1].id)))
    with app.app_context():
        assert play_again(db.session.get_one(Game, games[0].id)).id == games[2].id
