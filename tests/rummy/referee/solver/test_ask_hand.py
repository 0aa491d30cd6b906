import json
from pathlib import Path

import pytest

from scorekeeper.ask import answer

# Model-labelled from the rules.
CASES = [json.loads(line) for line in Path(__file__).with_name("hands.jsonl").read_text("utf-8").splitlines()]


def hand(rules, cards, **more):
    return answer({"ask": "hand", "rules": rules, "cards": cards, **more})


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["note"])
def test_known_hands_get_their_answers(case):
    got = answer(case["ask"])
    assert {key: got.get(key) for key in case["expect"]} == case["expect"]
    if got.get("ok"):
        declared = {key: value for key, value in case["ask"].items() if key != "cards"}
        assert answer(declared | {"ask": "contract", "melds": got["melds"], "left": got["left"]})["ok"]


def test_a_hand_that_is_short_gets_an_example():
    assert hand("crummy", "4h 5h 7h 9s 9d 9c", round=2) == {
        "ok": False,
        "reason": "wrong_contract",
        "message": "The hand is 1 card short. For example, the 6♥ would do it.",
        "missing": 1,
        "example": {"cards": "6h", "melds": ["4h 5h 6h 7h", "9s 9d 9c"]},
    }


def test_a_round_that_takes_every_card_counts_what_is_missing_and_warns_of_a_part_hand():
    got = hand("crummy", "3h 4h 5h", round=7)
    assert (got["ok"], got["reason"], got["missing"]) == (False, "cards_left", 9)
    assert "only 3 cards" in got["warnings"][0]


def test_a_stray_card_is_swapped_in_a_round_that_takes_every_card():
    got = hand("crummy", "3h 4h 5h 6h 7h 8s 9s 10s Js 3d 4d 6d 7d Kc", round=7)
    assert (got["missing"], got["example"]["cards"], got["example"]["swapped_out"]) == (1, "5d", "Kc")


def test_lay_offs_are_listed_for_each_meld_on_the_table():
    got = hand("gin", "8h 9h Kd Kh Ks 2c", lay_off_on=["Qs Qd Qc", "5h 6h 7h"])
    assert (got["deadwood"], got["left"], got["lay_offs"]) == (2, "2c", ["", "8h 9h"])


@pytest.mark.parametrize(
    ("rules", "more", "error"),
    [
        ("gin", {"lay_off_on": ["Qs Qd Qc", "5h 6h 9h"]}, "lay_off_on, number 2"),
        ("crummy", {"lay_off_on": ["Qs Qd Qc"]}, "only for a round with no contract"),
        ({"preset": "crummy", "rounds": [{"deal": 7, "says": "Seven red cards"}]}, {}, "can’t judge"),
    ],
)
def test_a_question_that_cannot_be_answered_says_why(rules, more, error):
    assert error in hand(rules, "8h", **more)["error"]
