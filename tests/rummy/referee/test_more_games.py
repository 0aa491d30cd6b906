"""Rulings under other packs, colour melds, openings and a cut wild. more_cases.jsonl is model-labelled or generated."""

import json
from pathlib import Path

import pytest

from scorekeeper.ask import answer
from scorekeeper.rummy.referee.alternatives import also_allowing
from scorekeeper.rummy.rules.document import read_rules

CASES = [json.loads(line) for line in Path(__file__).with_name("more_cases.jsonl").read_text("utf-8").splitlines()]


def ask(question, rules, **fields):
    return answer({"ask": question, "rules": rules, **fields})


def test_each_case_gets_its_answer():
    for case in CASES:
        got = answer(case["ask"])
        for key, expected in case["expect"].items():
            assert expected in got[key] if key == "error" else got.get(key) == expected, (case, got)


@pytest.mark.parametrize(
    ("rules", "cards", "says"),
    [
        ("five-crowns", "8c 8t", "A book needs at least 3 cards"),
        ("five-crowns", "9t 10s Jt", "The 10♠ is not a star. Swap the 10♠ for the 10★."),
        ("five-crowns", "Qh Kh 4h 5h joker", "A run can’t go on from the king to the 3."),
        ("rummikub", "7r 7r 7k", "The red 7 is there twice, and a group’s colours must all differ."),
        ("rummikub", "11o 12k 13o", "The black 12 is not orange."),
        ("rummikub", "12o 13o 1o", "A run can’t go on from the 13 to the 1."),
        ("phase-10", "joker joker", "a meld needs at least 1 natural card"),
        ("canasta", "5h 6h 7h", "There are no runs in this game, only sets."),
        ("canasta", "3c 3s 3h", "The 3♥ is never melded."),
        ("canasta", "3c 3s joker", "The 3♣ goes only in a set with no wild."),
    ],
)
def test_a_refusal_is_in_the_games_own_words(rules, cards, says):
    assert says in ask("meld", rules, cards=cards)["message"]


def test_a_phase_of_one_colour_names_the_odd_card_and_how_to_mend_it():
    got = ask("contract", "phase-10", round=8, melds=["1g 1g 4g 7b 12g joker 9g"])
    assert got["message"] == "The blue 7 is not green. Swap the blue 7 for any card in green."


def test_a_meld_is_a_colour_meld_only_when_the_question_says_so():
    question = {"meld": "1g 2g 3g 4g 5g 6g 7g", "cards": "12g", "round": 8}
    assert not ask("layoff", "phase-10", **question)["ok"]
    assert ask("layoff", "phase-10", **question, kind="colour")["ok"]
    assert ask("layoff", "phase-10", **question | {"round": 2}, kind="colour")["ok"]
    assert "no suit melds" in ask("layoff", "crummy", meld="3h 4h 5h", cards="9h", kind="colour")["error"]


@pytest.mark.parametrize("fields", [{"ask": "meld"}, {"ask": "hand"}])
def test_black_threes_are_allowed_with_a_warning(fields):
    said = answer({"rules": "canasta", "cards": "3c 3s 3c", **fields})
    assert said["warnings"] == ["Black 3s may be melded only in going out."]


def test_black_threes_do_not_open():
    said = answer({"rules": "canasta", "ask": "opening", "melds": ["A A A", "3c 3s 3c"]})
    assert (said["ok"], said["at_fault"]) == (False, 2)


def test_a_suit_is_asked_for_where_it_decides_whether_a_card_may_be_melded():
    assert "Which suits are the 3s?" in ask("meld", "canasta", cards="3 3 3")["error"]
    assert ask("meld", "canasta", cards="3 3 joker")["ok"] is False


def test_the_cut_is_asked_for_only_where_it_could_matter():
    assert ask("meld", "indian-pool", cards="2h 3h 4h")["ok"]
    assert ask("points", "indian-pool", cards="joker") == {"points": 0}
    for question, cards in (("meld", "2h 3h 9c"), ("points", "K 5"), ("hand", "2h 3h 4h 9c")):
        assert ask(question, "indian-pool", cards=cards)["error"].startswith("wild_rank: Which rank was cut")
    assert ask("points", "indian-pool", cards="K 5", wild_rank="kings") == {"points": 5}
    assert "“14” is not one of" in ask("points", "indian-pool", cards="K", wild_rank=14)["error"]
    assert "No rank is cut" in ask("points", "crummy", cards="K", wild_rank="K")["error"]


def test_an_opening_counts_a_low_ace_as_low_and_needs_nothing_where_there_is_none():
    got = ask("opening", "500", melds=["Ah 2h 3h", "Qs Ks As"])
    assert (got["ok"], got["needs"], got["points"]) == (True, 0, 1 + 2 + 3 + 10 + 10 + 15)
    assert "total:" in ask("opening", "canasta", melds=[], total="lots")["error"]


@pytest.mark.parametrize(
    ("question", "rules", "fields", "setting"),
    [
        ("meld", "canasta", {"cards": "5h 6h 7h"}, "run_min"),
        ("meld", "canasta", {"cards": "3c 3s joker"}, "melded_last"),
        ("meld", "hand-and-foot", {"cards": "3c 3s 3c"}, "never_melded"),
        ("meld", "burraco", {"cards": "2h 2s 2d"}, "wild_as_itself"),
        ("layoff", "rummikub", {"meld": "7r 7b 7k", "cards": "7r"}, "suits_last"),
        ("opening", "rummikub", {"melds": ["3r 3b joker"]}, "opening_wilds"),
        ("opening", "canasta", {"melds": ["Ah As Ad", "Ac Ah 2c"]}, "same_rank_sets"),
    ],
)
def test_a_refusal_knows_the_setting_that_would_allow_it(question, rules, fields, setting):
    value = {each["setting"]: each["value"] for each in ask(question, rules, **fields)["allowed_by"]}[setting]
    assert ask(question, {"preset": rules, setting: value}, **fields)["ok"]
    ours = read_rules(rules)
    assert also_allowing(ours, ours, setting, value) == read_rules({"preset": rules, setting: value})


def test_a_game_with_no_cards_says_so():
    assert "Just keep score has no cards" in ask("meld", "plain", cards="5h 5d 5s")["error"]
