"""An entry says which deal it was made for."""

import pytest

from scorekeeper.rummy.log.actions import CountHand, Deals, PutBack, Repeat, Replay, Skip, ThrowIn, WentOut
from scorekeeper.rummy.log.applying import Refusal
from scorekeeper.rummy.sheet import Hand
from tests.rummy.game.evening import ANN, BOB, OUT, Evening

NONE_KNOWN = frozenset()


def after_round_1():
    return Evening(players=3).play([OUT, 5, 10])


@pytest.mark.parametrize(
    ("meanwhile", "deals"),
    [
        ([ThrowIn(2)], {0: "Round 2 (run, set), the deal that was thrown in", 1: "Round 2 (run, set), dealt again"}),
        ([Skip(2)], {0: "Round 2 (run, set), which was skipped", 1: "Round 3 (2 runs)"}),
        ([Repeat(1)], {0: "Round 2 (2 sets), the one played once more", 1: "Round 3 (run, set)"}),
        ([Replay(1)], {0: "Round 1 (2 sets), dealt again", 1: "Round 2 (run, set)"}),
        (
            [ThrowIn(2), ThrowIn(3)],
            {0: "Round 2 (run, set), the deal that was thrown in", 2: "Round 2 (run, set), dealt again"},
        ),
    ],
)
def test_a_phone_that_missed_an_odd_round_is_asked_which_deal_it_means(meanwhile, deals):
    evening = after_round_1().do(*meanwhile)
    before = evening.sheet
    question = evening.send(WentOut(2, ANN), odd_rounds=NONE_KNOWN)
    assert ({deal.rows_on: deal.words for deal in question.deals}, evening.sheet) == (deals, before)
    for deal in question.deals:
        evening.do(WentOut(2 + deal.rows_on, ANN), odd_rounds=frozenset(deal.odd_rounds))


def test_only_an_answer_that_names_a_deal_which_counts_settles_the_later_rounds():
    question = after_round_1().do(ThrowIn(2)).send(WentOut(2, ANN), odd_rounds=NONE_KNOWN)
    assert [deal.and_later for deal in question.deals] == [False, True]


def test_a_round_that_was_put_back_may_move_an_entry_up():
    evening = after_round_1().do(ThrowIn(2), PutBack(2))
    question = evening.send(WentOut(3, ANN), odd_rounds=frozenset({"2.struck"}))
    assert [(deal.rows_on, deal.odd_rounds) for deal in question.deals] == [(-1, []), (0, [])]


def test_a_correction_to_an_earlier_round_raises_no_question():
    evening = after_round_1().do(Repeat(1), ThrowIn(2)).do(CountHand(1, BOB, Hand(20)), odd_rounds=NONE_KNOWN)
    assert evening.totals == [0, 20, 10]


@pytest.mark.parametrize("action", [Skip(2), Deals(2, BOB)])
def test_a_stale_page_changes_nothing_about_another_deal(action):
    assert isinstance(after_round_1().do(Replay(1)).send(action, odd_rounds=NONE_KNOWN), Refusal)


def test_two_phones_that_throw_in_the_same_deal_throw_in_one():
    evening = after_round_1().do(ThrowIn(2)).do(ThrowIn(2), odd_rounds=NONE_KNOWN)
    assert evening.sheet.current.number == 3
