"""Rulings, as `ask` gives them. cases.jsonl is model-labelled from the rules."""

import json
from pathlib import Path

import pytest

from scorekeeper.ask import answer
from scorekeeper.rummy.referee import contracts

CASES = [json.loads(line) for line in Path(__file__).with_name("cases.jsonl").read_text("utf-8").splitlines()]


def house(preset="crummy", **settings):
    return {"preset": preset, **settings}


def meld(cards, rules="crummy", **more):
    return answer({"ask": "meld", "rules": rules, "cards": cards, **more})


def contract(melds, rules="crummy", **more):
    return answer({"ask": "contract", "rules": rules, "melds": melds.split(" / "), **more})


def layoff(meld, cards, rules="crummy", **more):
    return answer({"ask": "layoff", "rules": rules, "meld": meld, "cards": cards, **more})


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["note"])
def test_a_written_case_gets_its_answer(case):
    got = answer(case["ask"])
    for key, expected in case["expect"].items():
        if key == "error":
            assert expected in got[key]
        elif key == "reason" and isinstance(expected, list):
            assert got[key] in expected
        else:
            assert got[key] == expected


def test_each_reading_says_what_its_wilds_stand_for_and_the_order_given_comes_first():
    assert meld("9h 10h Jh joker")["readings"] == [
        {"kind": "run", "cards": "9h 10h Jh joker", "stands_for": "9h 10h Jh Qh"},
        {"kind": "run", "cards": "joker 9h 10h Jh", "stands_for": "8h 9h 10h Jh"},
    ]
    assert meld("9h 9d 9s joker", "500")["readings"][0]["stands_for"] == "9h 9d 9s 9c"


def test_a_lone_ace_in_a_run_of_fourteen_may_be_at_either_end():
    readings = meld("Ah 2h 3h 4h 5h 6h 7h 8h 9h 10h Jh Qh Kh joker", "contract")["readings"]
    assert [reading["cards"].split()[0] for reading in readings] == ["Ah", "joker"]


@pytest.mark.parametrize(
    ("cards", "message"),
    [
        ("5h 5d", "A set needs at least 3 cards, and this has only 2. Add a 5."),
        ("5h 6h 7s 8h", "The 7♠ is not a heart. Swap the 7♠ for the 7♥."),
        ("5h 6h 8h 9h", "The 7♥ is missing. Add the 7♥."),
        ("6h 8h 9h 7h Jh", "The 10♥ is missing. Take out the J♥. Or add the 10♥."),
        ("Kh Kd 3h 2s joker", "The 3♥ does not match the kings. Take out the 3♥."),
        ("5h 6h 6h 7h 8h", "There is more than one 6, and a run has one card of each rank. Take out one 6♥."),
        (
            "5h 2c joker 2h 9h",
            "3 of these 5 cards are wild, and at most half may be. "
            "Swap one wild for the 6♥, 7♥ or 8♥. Or add the 4♥ or 10♥.",
        ),
    ],
)
def test_a_refusal_gives_the_reason_and_the_smallest_change(cards, message):
    assert meld(cards)["message"] == message


@pytest.mark.parametrize(
    ("refused", "setting", "value"),
    [
        (meld("Ah 2c 3h 4h"), "ace", "either"),
        (meld("Kh Ah 2c 3h"), "ace", "wrap"),
        (meld("Ah 2c 3h 4h", house(runs_from_3=True)), "ace", "either"),
        (meld("5h 6h 7h"), "run_min", 3),
        (meld("9h 2c Jh Qh", "contract", round=2), "wild", ["joker", "2"]),
        (meld("5h joker joker 8h", "shanghai"), "wild_limit", "half"),
        (contract("3c 4c 5c 6c / 10c Jc Qc Kc", round=3), "same_suit_runs", "not_touching"),
        (contract("3c 4c 5c 6c / 7c 8c 9c 10c", round=3), "same_suit_runs", "any"),
        (layoff("5h 5d joker 2s", "2c"), "wild_limit_lasts", False),
        (layoff("5h joker 7h", "6h", "500"), "wild_swap", "any"),
    ],
)
def test_a_refusal_names_the_least_change_of_setting_that_allows_it(refused, setting, value):
    assert (setting, value) in [(other["setting"], other["value"]) for other in refused["allowed_by"]]


def test_what_no_table_allows_names_no_setting():
    assert meld("3h 8s Kd")["allowed_by"] == []


def test_a_contract_marks_the_meld_at_fault():
    assert contract("3c 4c 5c 6c / Qh joker 2s", round=2)["at_fault"] == 2
    assert contract("4h 4d 4s / 4c 4c joker / 9h 9d 9s", round=4)["at_fault"] == 2
    assert "at_fault" not in contract("5h 5d 5s")


def test_a_mend_for_one_meld_never_clashes_with_another():
    assert contract("4h 4d 4s / 4c 9c joker")["message"].endswith("Swap the 4♣ for a 9.")
    assert contract("3h 4h 5h 6h / 7h 8h 9h 10h", "contract", round=3)["message"].endswith("the 7♥ for the J♥.")


def test_the_contracts_own_size_is_the_minimum():
    assert contract("5h 6h 7h", house(rounds=[{"contract": "R3", "deal": 7}]))["ok"]


def test_a_contract_in_words_or_none_is_not_judged():
    assert "seven of a colour" in contract("5h 5d 5s", house(rounds=[{"says": "seven of a colour"}]))["error"]
    assert "no contract" in contract("5h 5d 5s", "gin")["error"]


def test_too_few_cards_for_a_whole_hand_is_a_warning():
    got = contract("3h 4h 5h 6h / 8s 9s 10s Js / Jd Qd Kd Ad", round=7)
    assert got["ok"] and "14 or more" in got["warnings"][0]


def test_past_its_limit_of_work_the_referee_gives_no_verdict(monkeypatch):
    monkeypatch.setattr(contracts, "MOST_WORK", 1)
    assert "too many ways" in contract("3h 4h 5h joker / 7h 8h 9h joker", "contract", round=3)["error"]


def test_kind_settles_a_meld_that_reads_both_ways():
    both = ("9h joker joker joker", "9s", "contract")
    assert layoff(*both)["ok"] and layoff(*both, kind="set")["ok"]
    assert not layoff(*both, kind="run")["ok"]
    assert "kind" in layoff(*both, kind="book")["error"]
    assert "a set, not a run" in layoff("9h 9d 9s", "9c", kind="run")["error"]


def test_a_run_may_lie_from_the_top_down():
    assert layoff("joker 7h 6h 5h", "9h")["ok"]
    assert not layoff("7h 6h 5h joker", "9h")["ok"]


def test_a_run_out_of_order_is_taken_only_if_it_has_one_reading():
    assert layoff("5h 7h 8h joker", "6h")["frees"] == ["joker"]
    assert "order" in layoff("6h 5h 7h joker", "9h")["error"]


def test_a_wild_that_could_be_itself_is_still_what_its_place_makes_it():
    rules = house(wild_as_itself=True)
    assert layoff("3h 4h 5h 2h", "6h", rules)["frees"] == ["2h"]
    assert layoff("3h 4h 5h 2h", "7h", rules)["ok"]
    assert not layoff("2h 3h 4h 5h", "7h", rules)["ok"]


def test_a_replaced_wild_that_moves_to_its_own_place_is_natural():
    rules = house(wild_as_itself=True, wild_swap="none", wild_limit=1)
    assert layoff("3h 4h 2h 6h", "5h joker", rules)["readings"][0]["cards"] == "2h 3h 4h 5h 6h joker"


def test_nothing_is_laid_off_on_what_is_no_meld():
    assert "not a meld" in layoff("5h 6h", "7h")["error"]


def test_of_two_replaced_wilds_the_joker_leaves_and_the_other_bridges():
    assert layoff("5h 2c joker 8h", "6h 7h 10h")["frees"] == ["joker"]


@pytest.mark.parametrize(
    ("got", "ok"),
    [
        (meld("5 9 K"), False),
        (meld("5h 6h 2 8h"), True),
        (meld("7 7 7", "gin"), True),
        (meld("7 7 7", "500"), None),
        (meld("5 6 7 8", house(run_suits="any")), True),
        (meld("5 5 A", house(wild=["red A"])), None),
        (layoff("5h 6h 7h 8h", "9"), None),
        (layoff("5h 6h 7h 8h", "K"), False),
        (contract("9 joker joker joker / 3h 4h 5h 6h", house("contract", same_suit_runs="never"), round=3), None),
    ],
)
def test_a_suit_is_asked_for_just_when_it_changes_the_answer(got, ok):
    assert got.get("ok") == ok
    assert ("suit" in got.get("error", "")) == (ok is None)


@pytest.mark.parametrize(
    ("cards", "reason", "message"),
    [
        ("5 5 6", "not_a_meld", "The 6 does not match the 5s."),
        ("5 9 K", "not_a_meld", "These cards are neither of one rank nor in sequence."),
        ("5 6 7 9", "not_in_sequence", "The 8 is missing."),
    ],
)
def test_ranks_alone_are_taken_for_a_run_only_if_they_look_like_one(cards, reason, message):
    got = meld(cards)
    assert got["reason"] == reason
    assert got["message"].startswith(message)


def test_where_runs_go_round_the_corner_two_aces_make_one_too_long():
    got = meld("Ah 2h 3h 4h 5h 6h 7h 8h 9h 10h Jh Qh Kh Ah", house("contract", ace="wrap"))
    assert got["reason"] == "too_long"


@pytest.mark.parametrize(("card", "said"), [("6h", "A wild already stands for the 6♥"), ("6d", "The set is of 5s")])
def test_a_meld_that_reads_both_ways_is_explained_as_the_player_meant_it(card, said):
    assert layoff("5h joker joker", card, "500")["message"].startswith(said)
