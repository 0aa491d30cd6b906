"""What each sort of evening counts for."""

import pytest
from sqlalchemy import select

from scorekeeper.rummy.sheet import Adjustment, Paper
from scorekeeper.store.db.connection import db
from scorekeeper.store.db.models import Seat
from tests.past import AWAY, CABIN, OUT, SHORT, add

pytestmark = pytest.mark.usefixtures("store")

ROUNDS = ([OUT, 10], [20, OUT], [OUT, 30])
STOPPED = {"ending": "stopped"}


def column(game, name):
    return list(db.session.scalars(select(getattr(Seat, name)).filter_by(game_id=game.id).order_by(Seat.number)))


@pytest.mark.parametrize(
    ("changes", "same"),
    [
        (CABIN, True),
        ({"buying": False, "notes": "No phones", "wild_limit": "unlimited"}, True),
        ({"values": {"joker": 15}}, True),
        ({"values": {"joker": 50}}, False),
        ({"target": 500}, False),
        ({"rounds": [*SHORT["rounds"][:2], {"deal": 12, "contract": "R4 R4"}]}, False),
        ({"rounds": [*SHORT["rounds"][:2], {"deal": 9, "contract": "S3 S3 S3"}]}, False),
        ({"events": {"out": {"label": "Out", "points": -25, "when": "out"}}}, False),
    ],
)
def test_points_compare_across_house_rules_that_leave_the_scoring_alone(home, changes, same):
    usual, changed = add(home, "Ann Bob", *ROUNDS), add(home, "Ann Bob", *ROUNDS, rules=SHORT | changes)
    assert changed.terms
    assert (changed.terms == usual.terms) == same


def test_an_evenings_own_target_and_a_target_by_count_are_other_terms(home):
    usual = add(home, "Ann Bob", [OUT, 200], rules="basic")
    evening = add(home, "Ann Bob", [OUT, 200], rules="basic", facts={"target": 150})
    three = add(home, "Ann Bob Cy", [OUT, 200, 5], rules="basic")
    assert usual.terms != evening.terms == three.terms


def test_games_with_no_end_compare_with_those_of_as_many_rounds(home):
    endless = {"rules": "basic", "facts": STOPPED | {"target": 0}}
    two, other, three = (add(home, "Ann Bob", *ROUNDS[:count], **endless) for count in (2, 2, 3))
    assert None is not two.terms == other.terms != three.terms


def test_a_game_stopped_with_nothing_scored_has_no_winner(home):
    game = add(home, "Ann Bob", facts=STOPPED)
    assert (game.counts, column(game, "won")) == (False, [False, False])


@pytest.mark.parametrize(("course", "whole"), [("skipped", False), ("repeated", False), ("struck", True)])
def test_a_round_more_or_fewer_spoils_a_game_but_one_thrown_in_does_not(home, course, whole):
    game = add(home, "Ann Bob", [OUT, 99], *ROUNDS, facts={"1.course": course})
    assert (game.counts, bool(game.terms)) == (True, whole)
    assert column(game, "worst_round") == ([20, 30] if whole else [None, None])


def test_someone_who_sat_out_or_left_has_no_points_to_compare(home):
    rounds = ([OUT, 10, 5, 1], [20, OUT, AWAY, 1], [OUT, 30, 5])
    game = add(home, "Ann Bob Cy Dee", *rounds, facts={"3.seats": (1, 2, 3)})
    assert column(game, "whole_total") == [20, 40, None, None]
    assert column(game, "rounds") == [3, 3, 2, 2]
    assert column(game, "won") == [True, False, False, False]
    assert column(game, "margin") == [None] * 4  # Cy came second


def test_a_latecomer_can_win_but_sets_no_record(home):
    game = add(home, "Ann Bob Cy", [OUT, 10], [20, 20, OUT], [5, 5, OUT], seated=2, facts={"2.seats": (1, 2, 3)})
    assert column(game, "won") == [False, False, True]
    assert column(game, "whole_total") == [25, 35, None]
    assert column(game, "margin") == column(game, "comeback") == [None] * 3


def test_an_adjustment_is_in_the_total_and_in_no_hand(home):
    game = add(home, "Ann Bob", *ROUNDS, facts={"2.adjustments.1": [Adjustment(100, "Peeked")]})
    assert (column(game, "whole_total"), column(game, "worst_round")) == ([120, 40], [20, 30])


def test_a_stalemate_is_a_round_lost_by_all(home):
    game = add(home, "Ann Bob", [None, None], [OUT, 100], rules="basic")
    assert (column(game, "rounds"), column(game, "outs")) == ([2, 2], [1, 0])
    game = add(home, "Ann Bob", [5, 5], [OUT, 30], [OUT, 40])
    assert column(game, "best_round") == [0, 30]


def test_a_game_begun_on_paper_is_whole_for_those_who_began_it(home):
    facts = {"paper": Paper({1: 90, 2: 10}, rounds=2), "1.seats": (1, 2, 3)}
    game = add(home, "Ann Bob Cy", [OUT, 100, 50], seated=2, facts=facts)
    assert game.terms == add(home, "Ann Bob", *ROUNDS).terms
    assert column(game, "whole_total") == [90, 110, None]
    assert column(game, "comeback") == [80, None, None]
    assert column(game, "scores") == ["[null,null,0]", "[null,null,100]", None]


@pytest.mark.parametrize(
    ("rules", "rounds", "whole"),
    [
        (SHORT, [[0, 10]] * 2, False),
        (SHORT, [[0, 10]] * 3, True),
        (SHORT, [[0, 10]] * 4, False),
        ("500", [[250, 10]], False),
        ("500", [[250, 10]] * 2, True),
        ("500", [[250, 10]] * 3, False),
        ("500", [[500, 500], [10, 20]], True),
    ],
)
def test_a_paper_game_is_whole_if_it_ends_where_the_rules_would_end_it(home, rules, rounds, whole):
    game = add(home, "Ann Bob", *rounds, rules=rules, paper=True)
    assert (game.counts, bool(game.terms)) == (True, whole)


def test_final_totals_alone_give_a_total_and_a_finish_but_no_hands(home):
    game = add(home, "Ann Bob", paper=True, facts={"paper": Paper({1: 90, 2: 120})})
    assert game.terms == add(home, "Ann Bob", *ROUNDS).terms
    assert (column(game, "whole_total"), column(game, "margin")) == ([90, 120], [30, None])
    assert column(game, "worst_round") == column(game, "comeback") == [None, None]


def test_on_paper_the_only_zero_went_out_and_a_blank_was_not_playing(home):
    game = add(home, "Ann Bob Cy", [0, 10, 5], [0, 0, 5], [20, 0, None], paper=True)
    assert (column(game, "outs"), column(game, "rounds")) == ([1, 1, 0], [2, 2, 1])
    assert column(game, "whole_total") == [20, 10, None]


def test_a_winner_that_the_paper_names_against_its_totals_has_no_finish(home):
    game = add(home, "Ann Bob", paper=True, facts={"paper": Paper({1: 90, 2: 120}, winners=(2,))})
    assert (column(game, "won"), column(game, "margin")) == ([False, True], [None, None])


def test_a_race_through_the_contracts_has_no_finish_in_points(home):
    race = {"preset": "twelve-step", "rounds": [{"contract": "S3 S3"}, {"contract": "R4 R4"}]}
    game = add(home, "Ann Bob", [OUT, 5], [90, OUT], [OUT, 5], rules=race)
    assert (column(game, "won"), column(game, "whole_total")) == ([True, False], [90, 10])
    assert column(game, "margin") == column(game, "comeback") == [None, None]


def test_reopening_a_game_takes_back_all_that_it_counted_for(home):
    game = add(home, "Ann Bob", *ROUNDS)
    game = home.enter(game, {"3.hand.2": None}).game
    assert (game.counts, game.terms) == (False, None)
    assert column(game, "whole_total") == column(game, "margin") == [None, None]
