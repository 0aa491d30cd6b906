"""What is refused or doubted as it is entered."""

import pytest

from scorekeeper.rummy.log import actions as do
from scorekeeper.rummy.log.applying import Doubt, Refusal
from scorekeeper.rummy.log.slots import Slot
from scorekeeper.rummy.log.wording import describe
from scorekeeper.rummy.sheet import Hand, Paper
from tests.rummy.game.evening import ANN, BOB, CAT, DAN, OUT, Evening


@pytest.mark.parametrize(("game", "cards"), [("canasta", "K K K 3h"), ("hand-and-foot", "3d"), ("hand-and-foot", "3s")])
def test_a_card_that_is_never_melded_cannot_be_on_the_table(game, cards):
    evening = Evening(game, players=2)
    assert isinstance(evening.send(do.CountHand(1, BOB, Hand(0, cards)), sure=True), Refusal)
    assert evening.do(do.CountHand(1, BOB, Hand(cards, 50))).totals[1] < 50


@pytest.mark.parametrize(("melded", "outcome"), [(0, Doubt), (65, Doubt), (70, list)])
def test_two_canastas_put_fourteen_cards_on_the_table(melded, outcome):
    hand = do.Several((do.CountHand(1, BOB, Hand(20, melded)), do.SetEvents(1, BOB, ("natural", "mixed"))))
    assert isinstance(Evening("canasta", players=2).send(hand), outcome)


@pytest.mark.parametrize(
    ("held", "made", "outcome"),
    [
        ("1 2", False, Doubt),
        (45, False, Doubt),
        ("1 2 3 4 5 6 7 8 9 10", True, Doubt),
        (105, True, Doubt),
        ("1 2 3 4", True, list),
        (100, True, list),
        ("1 2 3 4 5 6 7 8 9 10", False, list),
        (50, False, list),
    ],
)
def test_the_cards_left_must_fit_whether_the_phase_was_made(held, made, outcome):
    hand = do.Several((do.CountHand(1, BOB, Hand(held)), do.MarkDown(1, BOB, made)))
    assert isinstance(Evening("phase-10").do(do.WentOut(1, ANN)).send(hand), outcome)


@pytest.mark.parametrize(
    ("game", "total", "outcome"),
    [("crummy", 3, Doubt), ("crummy", 12_500, Doubt), ("crummy", 395, list), ("gin", 3, list), ("canasta", 4505, list)],
)
def test_a_total_from_paper_is_one_that_cards_can_make(game, total, outcome):
    assert isinstance(Evening(game, players=2).send(do.FromPaper(Paper({ANN: 0, BOB: total}, 3))), outcome)


def test_sitting_out_from_a_stale_page_takes_no_score_away():
    evening = Evening().do(do.WentOut(1, DAN), do.CountHand(1, BOB, Hand(5)))
    assert all(isinstance(evening.send(do.MissRound(1, seat)), Refusal) for seat in (DAN, BOB))
    evening.play([10, 5, 15, OUT])
    assert isinstance(evening.send(do.MissRound(1, DAN)), Refusal)


def test_a_correction_asks_before_it_sits_out_whoever_another_phone_says_went_out():
    evening = Evening()
    seen = evening.seen()
    question = evening.do(do.WentOut(1, DAN)).send(do.SitOut(1, DAN), seen=seen)
    assert "Dan went out" in question.theirs.words


def test_a_first_score_after_playing_after_all_is_no_correction():
    evening = Evening().do(do.MissRound(1, BOB), do.MissRound(1, BOB, misses=False), do.CountHand(1, BOB, Hand(5)))
    assert not evening.log.is_corrected(Slot("hand", 1, BOB))


def test_a_hand_counted_on_the_phone_that_was_right_about_who_went_out_stays():
    evening = Evening(players=3).do(do.WentOut(1, BOB), do.CountHand(1, BOB, Hand(10)), do.WentOut(1, ANN))
    assert evening.totals == [0, 10, 0]


@pytest.mark.parametrize(("hands_missed", "outcome"), [(0, list), (1, Refusal)])
def test_someone_knocked_out_comes_back_for_the_very_next_hand_or_not_at_all(hands_missed, outcome):
    evening = Evening("indian-pool", players=3).play([OUT, 80, 5], [OUT, 80, 5], *[[OUT, None, 5]] * hands_missed)
    row = evening.do(do.ThrowIn(3 + hands_missed)).sheet.current
    assert (BOB in row.may_return, CAT in row.may_return) == (outcome is list, False)
    assert isinstance(evening.send(do.ComeBack(row.number, BOB)), outcome)


@pytest.mark.parametrize(("game", "said"), [("rummikub", "Finished"), ("crummy", "Finished early")])
def test_a_game_with_no_set_end_is_not_finished_early(game, said):
    log = Evening(game).do(do.Finish("stopped")).log
    assert describe(log, log.entries[-1:]) == said
