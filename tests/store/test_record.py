from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scorekeeper.rummy.cards import DECK, write_cards
from scorekeeper.rummy.errors import ScoreError
from scorekeeper.rummy.game import Hand, Slot
from scorekeeper.rummy.rules.presets import presets
from scorekeeper.rummy.rules.values import points
from scorekeeper.store.db.connection import db
from scorekeeper.store.db.models import Game
from scorekeeper.store.games.evening import undoing
from scorekeeper.store.games.record import Action, Change, Conflict, draft, record
from scorekeeper.store.games.starting import opening, play_again

BOB = Slot("hand", 1, 2)


@pytest.fixture
def game(home):
    return home.start()


@pytest.fixture
def write(app, game):
    def write(key, *changes, **more):
        with app.app_context():
            return record(db.session.get_one(Game, game.id), Action(key, changes, **more))

    return write


def test_a_repeated_id_records_nothing_more(write):
    first = write("a", Change(BOB, Hand(30), ""))
    write("b", Change(BOB, Hand(35), "a"))
    again = write("a", Change(BOB, Hand(30), ""))
    assert (again.log.facts[BOB], again.game.version) == (Hand(35), first.game.version + 1)


def test_a_stale_entry_is_refused_with_both_values(write, home, game):
    write("a", Change(BOB, Hand(30), ""))
    with pytest.raises(Conflict) as refused:
        write("b", Change(Slot("out", 1), 1, ""), Change(BOB, Hand(35), ""))
    assert (refused.value.mine.value, refused.value.theirs.value) == (Hand(35), '{"held":30}')
    assert Slot("out", 1) not in home.table(game).log.facts


def test_two_phones_that_agree_do_not_conflict_and_undo_takes_the_score_away(write):
    write("a", Change(BOB, Hand(30), ""))
    log = write("b", Change(BOB, Hand(30), "")).log
    assert log.corrected() == set()
    last = log.standing()[-1][0].key
    assert write("c", *undoing(log, last), undoes=last).log.facts[BOB] is None


def test_undo_walks_back_through_the_log_by_appending(write):
    write("a", Change(BOB, Hand(30)))
    log = write("b", Change(BOB, Hand(0))).log
    assert log.corrected() == {"1.hand.2"}
    log = write("c", *undoing(log, "b"), undoes="b").log
    assert (log.facts[BOB], log.corrected(), undoing(log, "b")) == (Hand(30), set(), [])
    log = write("d", *undoing(log, "a"), undoes="a").log
    assert (log.facts[BOB], log.standing(), len(log.actions)) == (None, [], 5)


def test_a_value_that_its_slot_cannot_hold_is_refused(write):
    with pytest.raises(ScoreError):
        write("a", Change(BOB, {"held": -5}))


def test_writers_at_once_lose_nothing(write, home, game):
    changes = [Change(Slot("hand", round, seat), Hand(5), "") for round in range(1, 8) for seat in range(1, 5)]
    with ThreadPoolExecutor(6) as pool:
        list(pool.map(lambda change: write(str(change.slot), change), changes))
    table = home.table(game)
    assert (table.sheet.totals, table.game.version) == (dict.fromkeys(range(1, 5), 35), 29)


def test_starting_twice_with_one_key_makes_one_game(home):
    assert home.start(key="k" * 16).id == home.start(key="k" * 16).id


def test_playing_again_passes_the_deal_left_once_for_every_phone(app, home):
    game = home.start("basic", ["Ann", "Bob", "Cy"], dealer=2, target=20)
    home.play(game, ["out", 10, 10])
    with app.app_context():
        first, second = (play_again(db.session.get_one(Game, game.id)) for _ in range(2))
    sheet = home.table(first).sheet
    assert (first.id, sheet.current.dealer, sheet.target) == (second.id, 3, 20)


def evening(rules, luck):
    """The final facts of some rounds, once with cards and once with their totals."""
    seats = range(1, rules.players[0] + 1)
    with_cards, with_totals = {}, {}
    for number in range(1, luck.randint(2, 8)):
        facts = {Slot("out", number): luck.choice([*seats, 0]), Slot("upcard", number): str(luck.choice(DECK))}
        for seat in seats:
            facts[Slot("made", number, seat)] = luck.random() < 0.5
            facts[Slot("events", number, seat)] = luck.sample(
                list(rules.events), min(len(rules.events), luck.randint(0, 1))
            )
            held, melded = luck.sample(DECK, luck.randint(0, 3)), luck.sample(DECK, luck.randint(0, 9))
            with_cards[Slot("hand", number, seat)] = Hand(write_cards(held), write_cards(melded))
            totals = (points(cards, rules, rules.round(number)) for cards in (held, melded))
            with_totals[Slot("hand", number, seat)] = Hand(*totals)
        with_cards, with_totals = with_cards | facts, with_totals | facts
    return with_cards, with_totals


def sheet_after(rules, changes):
    actions = [Action(str(number), [Change(*change)]) for number, change in enumerate(changes)]
    return draft(rules, [Action("first", opening(rules, rules.players[0])), *actions])[1]


@pytest.mark.parametrize("key", presets())
@settings(max_examples=15)
@given(luck=st.integers().map(Random))
def test_any_order_of_entering_and_correcting_gives_the_same_sheet(key, luck):
    rules = presets()[key].rules
    final, slips = evening(rules, luck)[0], evening(rules, luck)[1]
    slipped = [change for change in slips.items() if luck.random() < 0.5]
    # Each slip comes before its correction, and a slip with no correction is rubbed out.
    timed = [(luck.random(), change) for change in slipped]
    slipped_at = {change[0]: at for at, change in timed}
    timed += [(luck.uniform(slipped_at.get(slot, 0), 1.01), (slot, final.get(slot))) for slot in final | slipped_at]
    muddled = [change for _, change in sorted(timed, key=lambda each: each[0])]
    assert sheet_after(rules, muddled) == sheet_after(rules, final.items())


@pytest.mark.parametrize("key", presets())
@settings(max_examples=15)
@given(luck=st.integers().map(Random))
def test_cards_give_the_same_sheet_as_their_totals(key, luck):
    rules = presets()[key].rules
    by_cards, by_totals = (sheet_after(rules, facts.items()) for facts in evening(rules, luck))
    for cell in (cell for sheet in (by_cards, by_totals) for row in sheet.rows for cell in row.cells.values()):
        cell.hand = None
    assert by_cards == by_totals


def test_a_phone_that_slept_through_a_game_is_led_to_the_one_being_played(app, home):
    games = [home.start("basic", ["Ann", "Bob"])]
    for _ in range(2):
        home.play(games[-1], ["out", 100])
        with app.app_context():
            games.append(play_again(db.session.get_one(Game, games[-1].id)))
    with app.app_context():
        assert play_again(db.session.get_one(Game, games[0].id)).id == games[2].id
