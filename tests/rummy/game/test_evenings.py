"""People come and go, and rounds go wrong."""

from random import Random

import pytest

from scorekeeper.rummy.log.slots import Slot, read_game, write_value
from scorekeeper.rummy.rules.document import read_rules
from scorekeeper.rummy.sheet import make_sheet
from scorekeeper.rummy.sheet.guide import pack_advice

SAT_OUT = {"sat_out": True}


def sheet(rules, *rounds, seats=(1, 2, 3), **facts):
    """Each round is a hand for each seat, or "out", or None. Other facts are named like r3_seats."""
    named = {"seats": seats} | {name.removeprefix("r").replace("_", "."): value for name, value in facts.items()}
    for number, hands in enumerate(rounds, 1):
        for seat, hand in enumerate(hands, 1):
            if hand == "out":
                named[f"{number}.out"] = seat
            elif hand is not None:
                named[f"{number}.hand.{seat}"] = hand if isinstance(hand, dict) else {"held": hand}
    slots = {Slot.named(name): value for name, value in named.items()}
    return make_sheet(read_rules(rules), read_game({slot: slot.read(write_value(v)) for slot, v in slots.items()}))


TWO_ROUNDS = (["out", 30, 10], [20, "out", 45])


@pytest.mark.parametrize(("rule", "start"), [("worst_total", 55), ("worst_hands", 75), ("average", 35), ("zero", 0)])
def test_a_latecomer_starts_on_what_the_rules_say(rule, start):
    late = sheet({"preset": "crummy", "late_joiner": rule}, *TWO_ROUNDS, r3_seats=(1, 2, 4, 3))
    assert late.totals == {1: 20, 2: 30, 3: 55, 4: start}
    assert (late.seats, late.current.dealer) == ((1, 2, 4, 3), 4)


def test_where_high_wins_the_worst_total_is_the_lowest_and_the_target_stays():
    late = sheet("basic", ["out", 30], [20, "out"], seats=(1, 2), r3_seats=(1, 2, 3))
    assert (late.totals[3], late.target, late.current.deal) == (20, 100, 7)


def test_a_fifth_player_calls_for_another_deck():
    late = sheet("crummy", ["out", 5, 5, 5], seats=(1, 2, 3, 4), r2_seats=(1, 2, 3, 4, 5))
    assert pack_advice(read_rules("crummy"), late, late.rows[0]) == "Get out 2 decks, with 4 jokers."
    assert pack_advice(read_rules("crummy"), late, late.current) == "For 5 players, add 1 deck and 2 jokers."
    assert pack_advice(read_rules("crummy"), late, late.rows[2]) == ""


def test_a_round_sat_out_costs_its_worst_hand_and_the_deal_passes_by():
    played = sheet("crummy", ["out", 30, 10], [25, SAT_OUT, "out"])
    assert played.totals == {1: 25, 2: 55, 3: 10}
    assert [row.dealer for row in played.rows[:3]] == [1, 3, 1]


def test_where_high_wins_a_round_sat_out_scores_nothing():
    assert sheet("basic", ["out", 30, SAT_OUT]).totals == {1: 30, 2: 0, 3: 0}


def test_one_who_left_cannot_win():
    stopped = sheet("crummy", ["out", 30, 10], [None, "out", 45], r2_seats=(2, 3), ending="stopped")
    assert (stopped.totals, stopped.winners, stopped.places) == ({1: 0, 2: 30, 3: 55}, (2,), {2: 1, 3: 2, 1: 3})


def test_one_who_comes_back_pays_for_the_rounds_missed():
    back = sheet("crummy", ["out", 30, 10], [None, "out", 45], r2_seats=(2, 3), r3_seats=(1, 2, 3))
    assert (back.totals[1], back.left) == (45, set())


def test_the_deal_goes_on_from_a_dealer_who_has_left():
    assert sheet("crummy", ["out", 5, 5], r1_dealer=2, r2_seats=(1, 3)).current.dealer == 3


def test_a_chosen_dealer_moves_all_later_deals():
    assert [row.dealer for row in sheet("crummy", ["out", 5, 5], r2_dealer=3).rows[:4]] == [1, 3, 1, 2]


@pytest.mark.parametrize(
    ("course", "total", "step", "dealer", "rows"),
    [("skipped", 0, 2, 1, 7), ("struck", 0, 1, 1, 8), ("repeated", 30, 1, 2, 8)],
)
def test_a_rounds_number_is_not_its_contracts(course, total, step, dealer, rows):
    odd = sheet("crummy", ["out", 30, 10], r1_course=course)
    assert (odd.totals[2], odd.current.step, odd.current.dealer, len(odd.rows)) == (total, step, dealer, rows)


def test_an_adjustment_counts_even_in_a_round_thrown_in():
    assert sheet("crummy", r1_course="struck", r1_adjustments_2=[{"points": 25, "reason": "misdeal"}]).totals[2] == 25


def test_finishing_now_leaves_out_a_round_that_is_partly_counted():
    rounds = (["out", 30, 10], [50, "out", None])
    assert sheet("crummy", *rounds).totals[1] == 50
    assert sheet("crummy", *rounds, ending="stopped").winners == (1,)


def test_an_abandoned_game_has_no_winner():
    abandoned = sheet("crummy", *TWO_ROUNDS, ending="abandoned")
    assert (abandoned.over, abandoned.winners) == (True, ())


def test_rounds_after_the_end_are_kept_but_not_counted():
    early = sheet("basic", ["out", 100], [150, "out"], seats=(1, 2))
    assert (early.winners, early.totals, early.rows[1].state) == ((1,), {1: 100, 2: 0}, "uncounted")


def test_a_game_does_not_end_past_a_blank():
    gap = sheet("basic", ["out", None], ["out", 100], seats=(1, 2))
    assert (gap.over, gap.current.number) == (False, 1)


def test_an_evenings_own_target_replaces_the_usual():
    assert not sheet("basic", ["out", 100], seats=(1, 2), target=150).over
    assert not sheet("basic", ["out", 900], seats=(1, 2), target=0).over


def test_a_game_goes_on_from_paper():
    paper = {"totals": {1: 40, 2: 10, 3: 75}, "rounds": 6}
    assert sheet("crummy", paper=paper).current.shown == 7
    assert sheet("crummy", ["out", 100, 100], paper=paper).winners == (1,)


def test_hands_won_on_paper_earn_their_boxes_and_stop_a_shutout():
    paper = {"totals": {1: 90, 2: 12}, "hands_won": {1: 3, 2: 1}}
    gin = sheet("gin", [0, 10], seats=(1, 2), r1_out=1, paper=paper)
    assert gin.final == {1: 125 + 100 + 4 * 25, 2: 12 + 25}


def test_a_copied_game_is_only_the_sum_of_its_cells():
    copied = sheet("gin", [{"score": 200}, None], [{"score": 5}, {"score": -3}], seats=(1, 2), ending="paper")
    assert (copied.final, copied.winners) == ({1: 205, 2: -3}, (1,))


def test_a_hand_that_new_rules_cannot_score_reopens_its_round():
    changed = sheet({"preset": "crummy", "values": {"Qs": 40}}, ["out", "Q", 5])
    assert "suit" in changed.current.cells[2].problem


@pytest.mark.parametrize(
    ("own", "other", "outcome", "working"),
    [(3, 21, "Knock", "21 − 3 = 18"), (0, 14, "Gin", "25 + 14 = 39"), (7, 5, "Undercut", "25 + 7 − 5 = 27")],
)
def test_gin_shows_its_sum(own, other, outcome, working):
    row = sheet("gin", [own, other], seats=(1, 2), r1_out=1).rows[0]
    assert (row.reckoning.name, row.reckoning.working) == (outcome, working)


@pytest.mark.parametrize("preset", ["crummy", "basic", "500", "twelve-step"])
def test_however_people_come_and_go_the_sheet_adds_up_and_only_those_present_win(preset):
    chance = Random(preset)
    for _ in range(60):
        rules = {"preset": preset, "late_joiner": chance.choice(["worst_total", "worst_hands", "average", "zero"])}
        rules["next_dealer"] = chance.choice(["left", "winner", "loser"])
        seats, rounds, facts = [1, 2, 3], [], {"ending": "stopped"}
        for number in range(1, 7):
            if number > 1 and chance.random() < 0.4:
                facts[f"r{number}_seats"] = seats = chance.sample(range(1, 6), chance.randint(3, 5))
            if chance.random() < 0.2:
                facts[f"r{number}_course"] = chance.choice(["skipped", "struck", "repeated"])
            out, away, *others = chance.sample(seats, len(seats))
            hands = {seat: 5 * chance.randint(1, 8) for seat in (away, *others)} | {out: "out"}
            hands |= {away: SAT_OUT} if chance.random() < 0.3 else {}
            facts[f"r{number}_hand_{out}"] = {"melded": 40}
            rounds.append([hands.get(seat) for seat in range(1, 6)])
        played = sheet(rules, *rounds, **facts)
        assert played.winners
        assert played.left.isdisjoint(played.winners)
        assert all(row.dealer in row.playing and row.starts in row.playing for row in played.rows)
        for seat, total in played.totals.items():
            brought = sum(row.cells[seat].brought or 0 for row in played.rows if seat in row.cells)
            assert total == brought + sum(row.cells[seat].score for row in played.done if seat in row.cells)
