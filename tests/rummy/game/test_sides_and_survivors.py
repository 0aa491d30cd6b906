"""Partners, counted bonuses, knock-outs, play-offs and stakes, one step off the straight path."""

import pytest

from scorekeeper.ask import answer
from scorekeeper.rummy.log import actions as do
from scorekeeper.rummy.log.applying import Doubt, Refusal
from scorekeeper.rummy.log.entries import Write
from scorekeeper.rummy.log.notices import set_aside
from scorekeeper.rummy.log.slots import Slot
from scorekeeper.rummy.sheet import NO_ONE, Adjustment, Hand, Paper
from scorekeeper.rummy.sheet.stakes import balances, shares
from tests.rummy.game.evening import ANN, BOB, CAT, DAN, ELI, OUT, Evening

WE, THEY = 5, 6
PAIRS = {"players": ["Ann", "Bob", "Cy", "Dee"], "sides": [["Ann", "Cy"], ["Bob", "Dee"]]}


def ask(rules, *rounds, **more):
    return answer({"ask": "sheet", "rules": rules, "rounds": list(rounds), **PAIRS, **more})


def refusal(evening, action):
    outcome = evening.send(action, sure=True)
    assert isinstance(outcome, Refusal), outcome
    return outcome.message


def test_the_deal_goes_round_the_players_and_the_scores_go_to_their_sides():
    evening = Evening("crummy", sides=2).play([OUT, 30]).do(do.CountHand(1, WE, Hand(5))).play([20, OUT])
    assert evening.sheet.current.wanted == [THEY]
    evening.do(do.CountHand(2, THEY, Hand(0)))
    assert evening.sheet.totals == {WE: 25, THEY: 30}
    assert [row.dealer for row in evening.sheet.rows[:5]] == [ANN, BOB, CAT, DAN, ANN]
    assert evening.log.names[WE] == "Ann & Cat"


@pytest.mark.parametrize("action", [do.Join(1, ELI, WE), do.Leave(1, WE), do.MoveUp(1, THEY), do.SitOut(1, WE)])
def test_no_one_comes_or_goes_among_partners(action):
    assert "Partners" in refusal(Evening("500", sides=2), action)


@pytest.mark.parametrize(
    ("rules", "sides", "named"),
    [
        ("500", [["Ann", "Bob"], ["Cy", "Dee"]], "sit apart"),
        ("500", [["Ann", "Cy"], ["Bob"]], "Dee is on none"),
        ("500", [["Ann", "Cy"], ["Bob", "Eve"]], "Eve"),
        ("500", [["Ann", "Bob", "Cy", "Dee"]], "1 equal"),
        ("basic", PAIRS["sides"], "share a score"),
        ("twelve-step", PAIRS["sides"], "moves on alone"),
        ("indian-pool", PAIRS["sides"], "knocked out"),
    ],
)
def test_sides_that_cant_be_are_refused(rules, sides, named):
    assert named in ask(rules, sides=sides)["error"]


def test_a_cap_is_on_each_partners_hand():
    round = {"out": "Ann", "held": {"Cy": 70, "Bob": 70, "Dee": 10}}
    assert ask({"preset": "crummy", "hand_cap": 50}, round)["scores"] == [{"Ann & Cy": 50, "Bob & Dee": 60}]


def test_a_table_of_more_cards_than_a_hand_can_hold_is_added_up():
    books = [" ".join([rank] * 7) for rank in "456789JQKA"]
    round = {"out": "Ann", "held": {"Cy": 0, "Bob & Dee": 0}, "melded": {"Ann": books}}
    assert ask("hand-and-foot", round)["scores"][0]["Ann & Cy"] == 100 + 7 * (4 * 5 + 5 * 10 + 20)


@pytest.mark.parametrize(
    ("rules", "ours", "theirs", "doubt"),
    [
        ("canasta", [], [], "Going out takes one of"),
        ("canasta", ["mixed", "red_three", "red_three"], ["red_three"] * 3, "5 × “Red three”"),
        ("hand-and-foot", ["clean", "clean", "dirty"], [], "two of “Dirty book”"),
        ("burraco", ["dirty", "no_pot"], [], "Pot not taken"),
    ],
)
def test_unlikely_bonuses_are_doubted(rules, ours, theirs, doubt):
    evening = Evening(rules, sides=2).do(do.WentOut(1, WE), do.SetEvents(1, THEY, tuple(theirs)))
    outcome = evening.send(do.Several((do.CountHand(1, WE, Hand(5, 200)), do.SetEvents(1, WE, tuple(ours)))))
    assert isinstance(outcome, Doubt)
    assert doubt in outcome.message


def bob_is_out():
    return Evening("indian-pool").play([OUT, 80, 5, 5], [OUT, 30, 5, 5])


def test_someone_who_is_out_has_no_hand():
    evening = bob_is_out()
    assert evening.sheet.current.playing == [ANN, CAT, DAN]
    for action in (do.CountHand(3, BOB, Hand(5)), do.WentOut(3, BOB), do.SetEvents(3, BOB, ("drop",))):
        assert refusal(evening, action) == "Bob is knocked out, and so is not dealt in."


def test_a_correction_that_knocks_someone_out_strikes_their_later_hands_until_it_is_put_back():
    evening = Evening("indian-pool").play([OUT, 80, 5, 5], [OUT, 10, 5, 5], [5, OUT, 5, 5], [OUT, 7, 5, 5])
    before = evening.sheet
    evening.send(do.CountHand(2, BOB, Hand(30)), "slip")
    assert (evening.totals, evening.sheet.current.number, evening.sheet.gaps) == ([5, 110, 20, 20], 5, ())
    assert set_aside(evening.log, "slip").startswith("Bob is knocked out by hand 3")
    evening.do(do.CountHand(2, BOB, Hand(10)))
    assert evening.sheet.totals == before.totals


def test_a_correction_that_lets_someone_back_in_asks_for_their_hands():
    evening = bob_is_out().play([OUT, None, 5, 5]).do(do.CountHand(2, BOB, Hand(3)))
    assert [(row.number, row.wanted) for row in evening.sheet.gaps] == [(3, [BOB])]
    assert evening.sheet.current.number == 4


def test_coming_back_follows_a_correction_and_leaves_the_deal_alone():
    evening = bob_is_out().play([OUT, None, 5, 5], [OUT, None, 5, 5], [OUT, None, 5, 5])
    assert evening.sheet.current.dealer == CAT
    evening.log = evening.log.written(Write("as stored games may have it", {Slot("rejoin", 6, BOB): True}))
    assert (evening.totals[1], evening.sheet.current.dealer) == (26, CAT)
    assert evening.do(do.CountHand(1, CAT, Hand(45))).totals[1] == 66
    assert evening.do(do.CountHand(1, CAT, Hand(65))).sheet.current.playing == [ANN, CAT, DAN]
    assert "too late" in refusal(evening, do.ComeBack(6, BOB))


def test_a_latecomer_starts_on_the_worst_total_of_those_still_in():
    assert bob_is_out().do(do.Join(3, ELI, ANN)).sheet.totals[ELI] == 10


def test_an_adjustment_or_a_paper_total_can_put_someone_out():
    evening = Evening("indian-pool", 3).do(do.FromPaper(Paper({ANN: 0, BOB: 101, CAT: 90}, 4)))
    assert evening.sheet.current.playing == [ANN, CAT]
    evening.do(do.Adjust(1, CAT, Adjustment(20, "misdeal"))).play([5, None, OUT])
    assert list(evening.sheet.places) == [ANN, CAT, BOB]


@pytest.mark.parametrize(("tie", "winners"), [("shared", (ANN, BOB)), ("play_on", (BOB,)), ("play_off", (BOB,))])
def test_the_last_all_go_out_together(tie, winners):
    evening = Evening({"preset": "indian-pool", "tie": tie, "knock_out": 50, "rejoin_below": 40}, 3)
    evening.do(do.WentOut(1, NO_ONE), *(do.CountHand(1, seat, Hand(held)) for seat, held in enumerate((60, 60, 61), 1)))
    if tie != "shared":
        assert evening.sheet.current.playing == [ANN, BOB]
        evening.play([30, OUT])
    assert evening.sheet.winners == winners


def test_a_play_off_goes_on_until_someone_goes_out_whatever_the_hands_come_to():
    evening = Evening({"preset": "crummy", "tie": "play_off", "rounds": [{"deal": 7, "contract": "S3 S3"}]}, 3)
    evening.play([OUT, 0, 5]).do(do.WentOut(2, NO_ONE), do.CountHand(2, ANN, Hand(90)), do.CountHand(2, BOB, Hand(5)))
    assert evening.sheet.current.playing == [ANN, BOB]
    assert (evening.play([OUT, 5]).sheet.places, evening.totals) == ({ANN: 1, BOB: 2, CAT: 3}, [90, 10, 5])


def test_cards_wait_for_the_cut_and_totals_dont():
    evening = Evening("indian-pool", 3).do(do.WentOut(1, ANN), do.CountHand(1, CAT, Hand(12)))
    assert "Which rank was cut" in refusal(evening, do.CountHand(1, BOB, Hand("7 K")))
    assert evening.do(do.Cut(1, "7"), do.CountHand(1, BOB, Hand("7 K"))).totals == [0, 10, 12]
    assert evening.do(do.Cut(1, "K")).totals == [0, 7, 12]


@pytest.mark.parametrize(("scoring", "winner"), [("highest_score", "Bob"), ("lowest_score", "Ann")])
def test_just_keeping_score(scoring, winner):
    rules, rounds = {"preset": "plain", "scoring": scoring, "target": 50}, [{"scores": {"Ann": -5, "Bob": 25}}] * 2
    got = ask(rules, *rounds, players=["Ann", "Bob"], sides=None)
    assert (got["final"], got["winners"]) == ({"Ann": -10, "Bob": 50}, [winner])
    assert "Bob" in ask("plain", {"scores": {"Ann": 1}}, players=["Ann", "Bob"], sides=None)["error"]


@pytest.mark.parametrize("rules", ["crummy", "basic", "rummikub"])
@pytest.mark.parametrize("hands", [[7, 11, 2], [1, 1, 30]])
def test_stakes_are_what_each_would_pay_each_other_and_someone_who_left_is_out_of_it(rules, hands):
    evening = Evening(rules).play([OUT, *hands]).do(do.Leave(2, DAN), do.Finish("stopped"))
    final, sign = evening.sheet.final, -1 if rules == "crummy" else 1
    paid = {seat: sum(sign * 5 * (final[seat] - final[other]) for other in (1, 2, 3)) for seat in (1, 2, 3)}
    owed = balances(evening.log.rules, evening.sheet, 5)
    assert (sum(owed.values()), owed.pop(DAN)) == (0, 0)
    for seat, amount in owed.items():
        assert abs(amount - paid[seat] / (3 if rules == "rummikub" else 1)) < 1


def test_partners_share_alike_to_the_last_hundredth():
    evening = Evening("crummy", sides=2).play([OUT, 30]).do(do.CountHand(1, WE, Hand(5)), do.Finish("stopped"))
    owed = balances(evening.log.rules, evening.sheet, 1)
    assert (owed, shares(evening.sheet, owed)) == ({WE: 25, THEY: -25}, {ANN: 13, CAT: 12, BOB: -12, DAN: -13})


@pytest.mark.parametrize("rules", ["phase-10", "indian-pool"])
def test_races_and_knock_outs_take_no_stakes(rules):
    assert "no stakes" in ask(rules, sides=None, stake=1)["error"]


def test_under_zero_sum_the_lowest_hand_wins_in_a_game_whose_stalemates_scored_nothing():
    rules, held = {"preset": "basic", "scoring": "zero_sum"}, {"Ann": 5, "Bob": 10, "Cy": 20, "Dee": 6}
    assert ask(rules, {"held": held}, sides=None)["totals"] == {"Ann": 21, "Bob": -5, "Cy": -15, "Dee": -1}


def test_cards_with_no_cut_name_the_key_that_is_missing():
    reply = ask("indian-pool", {"out": "Ann", "held": {"Bob": "K 5", "Cy": 5, "Dee": 5}}, sides=None)
    assert reply["error"].startswith("round 1: wild_rank: Which rank was cut")


def test_one_partners_drop_is_the_whole_sides_and_a_hand_beside_it_is_warned_of():
    rules, dropped = {"preset": "indian-pool", "knock_out": None, "rejoin_below": None}, {"Bob": ["drop"]}
    alone, beside = (
        ask(rules, {"out": "Ann", "held": {"Cy": 5} | dee, "events": dropped}) for dee in ({}, {"Dee": 35})
    )
    assert alone["totals"] == beside["totals"] == {"Ann & Cy": 5, "Bob & Dee": 20}
    assert "warnings" not in alone
    assert beside["warnings"] == [
        "round 1: “First drop” counts for Bob & Dee, in place of the hand of 35 that was also entered."
    ]
