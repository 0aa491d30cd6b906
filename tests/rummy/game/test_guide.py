import pytest

from scorekeeper.rummy.referee import judge_contract
from scorekeeper.rummy.rules.document import read_rules
from scorekeeper.rummy.rules.presets import presets
from scorekeeper.rummy.sheet.guide import round_guide
from scorekeeper.rummy.sheet.pad_keys import pad_keys, quick_sums


def labels(rules, round=1):
    rules = read_rules(rules)
    return {key.label: key.points for key in pad_keys(rules, rules.round(round), jokers=2)}


@pytest.mark.parametrize("key", presets())
def test_the_example_cards_make_the_contract(key):
    rules = presets()[key].rules
    refused = [
        round.contract
        for round in rules.rounds
        if round.contract and not judge_contract(round_guide(rules, round).examples, rules, round).ok
    ]
    assert refused == []


@pytest.mark.parametrize(
    ("key", "number", "title"),
    [("crummy", 1, "Two sets"), ("crummy", 5, "A run of 7 and a set"), ("three-thirteen", 9, "Jacks are wild")],
)
def test_a_round_is_named_in_words(key, number, title):
    rules = read_rules(key)
    assert round_guide(rules, rules.round(number)).title == title


def test_crummys_keys_run_from_3_to_the_wilds():
    assert " ".join(labels("crummy")) == "3 4 5 6 7 8 9 10 J Q K A 2 Joker"


def test_a_card_with_a_value_of_its_own_has_a_key_of_its_own():
    assert labels("kalooki").items() >= {"red A": 1, "black A": 15}.items()
    assert labels({"preset": "500", "values": {"Qs": 40}}).items() >= {"Q♠": 40, "Q": 10}.items()


def test_no_key_moves_when_the_wild_rank_does():
    assert list(labels("three-thirteen", 1)) == list(labels("three-thirteen", 9))


@pytest.mark.parametrize(("key", "sums"), [("crummy", [5, 10, 15]), ("gin", [1, 5, 10])])
def test_the_number_pad_offers_the_games_values(key, sums):
    rules = read_rules(key)
    assert quick_sums(pad_keys(rules, rules.round(1), 0)) == sums


def test_the_guide_names_a_rounds_own_rule_and_the_familys_unusual_ones():
    rules = read_rules({"preset": "carioca", "no_wilds_with": ["7"], "extra_for_starter": True})
    ordinary, last = (round_guide(rules, rules.round(number)).special for number in (1, 10))
    assert ordinary == ["Whoever starts gets one more.", "Trios of 7s take no wild card."]
    assert "This round only: A trio or escala may hold no wild cards." in last


def test_a_rule_that_the_whole_game_has_taken_is_not_called_the_rounds_own():
    rules = read_rules({"preset": "carioca", "run_suits": "any"})
    assert [line for line in round_guide(rules, rules.round(9)).special if "only" in line] == []


def test_a_round_of_sets_does_not_remind_anyone_of_a_pure_run():
    rules = read_rules({"preset": "crummy", "opening_pure_runs": 1})
    reminded = ["To open" in " ".join(round_guide(rules, round).special) for round in rules.rounds]
    assert reminded == [any(need.kind == "run" for need in round.needs) for round in rules.rounds]
    assert set(reminded) == {True, False}
