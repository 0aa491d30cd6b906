"""Questions about scores, with their model-labelled answers."""

import json
from pathlib import Path

import pytest

from scorekeeper.ask import answer

CASES = [json.loads(line) for line in Path(__file__).with_name("cases.jsonl").read_text("utf-8").splitlines()]


def shaped_like(expected, got):
    return {key: shaped_like(expected[key], got.get(key)) for key in expected} if isinstance(expected, dict) else got


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["note"])
def test_the_answer_is_right(case):
    got = answer(case["ask"])
    if "error" in case["expect"]:
        assert case["expect"]["error"].lower() in got["error"].lower()
    else:
        assert shaped_like(case["expect"], got) == case["expect"]


def sheet(rules, *rounds, players=("Ann", "Bob"), **more):
    return answer({"ask": "sheet", "rules": rules, "players": list(players), "rounds": list(rounds), **more})


@pytest.mark.parametrize(
    ("rules", "round", "named"),
    [
        ("crummy", {"out": "Ann", "held": {"Ann": 5, "Bob": 5}}, "Ann went out"),
        ("crummy", {"out": "Ann", "held": {"Bob": -5}}, "whole number"),
        ("crummy", {"out": "Ann", "held": {"Bob": True}}, "whole number"),
        ("crummy", {"out": "Ann", "held": {"Bob": 5}, "melded": {"Bob": 5}}, "melded"),
        ("crummy", {"out": "Ann", "held": {"Bob": "35"}}, "no quotation marks"),
        ("crummy", {"out": "Ann", "hold": {"Bob": 5}}, "hold"),
        ("basic", {"out": "Ann", "held": {"Bob": "joker"}}, "no joker"),
        ("basic", {"out": "Ann", "held": {"Bob": 5}, "events": {"Bob": ["rummy"]}}, "went out"),
        ("gin", {"out": "Ann", "held": {"Ann": 3, "Bob": 5}, "events": {"Ann": ["big_gin"]}}, "Big gin"),
        ("oklahoma", {"out": "Ann", "held": {"Ann": 3, "Bob": 5}}, "upcard"),
        ("oklahoma", {"out": "Ann", "held": {"Ann": 3, "Bob": 5}, "upcard": "9"}, "suit"),
    ],
)
def test_a_round_that_cannot_be_scored_says_why(rules, round, named):
    assert named in sheet(rules, round)["error"]


def test_a_player_gets_only_one_of_shanghais_two():
    round = {"out": "A", "held": {"B": 5, "C": 5}, "events": {"A": ["shanghai", "clean_shanghai"]}}
    assert "only one" in sheet("shanghai", round, players="ABC")["error"]


@pytest.mark.parametrize(
    ("held", "doubted"), [(37, "37"), (35, None), ("joker joker joker", "3 jokers"), ("Qs Qs", "Q♠"), (9000, "9000")]
)
def test_an_odd_hand_is_scored_with_a_warning(held, doubted):
    got = sheet("crummy", {"out": "Ann", "held": {"Bob": held}})
    assert doubted in got["warnings"][0] if doubted else "warnings" not in got


def test_the_round_that_takes_every_card_doubts_a_short_hand():
    rounds = [{"out": "Ann", "held": {"Bob": "K 5"}}] * 7
    assert sheet("crummy", *rounds)["warnings"] == [
        "round 7, Bob: That is 2 cards, but this round leaves everyone 13 or more."
    ]


@pytest.mark.parametrize(
    ("group", "worth"),
    [("A 2 3", 6), ("Ah joker 3h", 19), ("Ah joker joker", 45), ("Ah 2h", 17), ("3h 2h Ah 4h", 10), ("A A A", 45)],
)
def test_an_ace_is_low_only_in_what_reads_as_a_low_run_and_no_set(group, worth):
    assert sheet("500", {"out": "Ann", "held": {"Bob": 0}, "melded": {"Ann": [group]}})["totals"]["Ann"] == worth


def test_more_groups_than_any_evening_holds_are_refused():
    round = {"out": "Ann", "held": {"Bob": 0}, "melded": {"Ann": ["2"] * 50}}
    assert "2000 groups" in sheet({"preset": "500", "target": None}, *[round] * 41)["error"]


@pytest.mark.parametrize(
    ("rules", "cards", "worth"),
    [
        ("kalooki", "a red ace and a black ace", 16),
        ("kalooki", "four red aces", 4),
        ("kalooki", "Ad Ad, red ace, red 7", 10),
        ({"preset": "kalooki", "values": {"Qs": 40}}, "red queen", 10),
    ],
)
def test_a_colour_will_do_where_it_settles_a_cards_value(rules, cards, worth):
    assert answer({"ask": "points", "rules": rules, "cards": cards}) == {"points": worth}
    got = sheet(rules, {"out": "A", "held": {"B": cards, "C": 5}}, players="ABC")
    assert (got["totals"]["B"], got.get("warnings")) == (worth, None)


def test_a_colour_that_leaves_the_value_open_is_not_guessed():
    rules = {"preset": "crummy", "values": {"Qs": 40}}
    assert "Which suit is the Q?" in answer({"ask": "points", "rules": rules, "cards": "black queen"})["error"]


def test_a_low_ace_with_no_value_of_its_own_is_worth_what_its_suit_says():
    rules = {"preset": "500", "values": {"low A": None, "red A": 3}}
    round = {"out": "Ann", "held": {"Bob": 0}, "melded": {"Ann": ["low ace of hearts", "low As"]}}
    assert sheet(rules, round)["totals"]["Ann"] == 18


@pytest.mark.parametrize(
    ("melded", "held", "warning"),
    [
        (["Ah 2h 3h"], "Ah", "round 1: That is 2 of the A♥, but the deck holds only 1."),
        (["low ace of hearts", "Ah Ad As"], "5", "round 1: That is 2 of the A♥, but the deck holds only 1."),
        (["A 2 3", "A A A A"], "5", "round 1, Ann: That is 5 aces, but the deck holds only 4."),
    ],
)
def test_copies_are_counted_over_the_whole_round_with_low_aces_too(melded, held, warning):
    assert sheet("500", {"out": "Ann", "held": {"Bob": held}, "melded": {"Ann": melded}})["warnings"] == [warning]


def test_a_void_hands_upcard_needs_no_suit():
    assert sheet("oklahoma", {"out": None, "upcard": "K"})["scores"] == [{"Ann": 0, "Bob": 0}]


@pytest.mark.parametrize(("target", "final"), [(100, 4), (4, 229), (None, 229)])
def test_gin_that_runs_out_of_rounds_short_of_its_target_has_no_bonuses(target, final):
    rules = {"preset": "gin", "rounds": [{}], "target": target}
    assert sheet(rules, {"out": "Ann", "held": {"Ann": 4, "Bob": 8}})["final"]["Ann"] == final
