"""Each setting is declared whole."""

import pytest
from msgspec import inspect
from msgspec.structs import replace

from docs import settings_table
from scorekeeper.rummy.rules.document import read_rules
from scorekeeper.rummy.rules.sentences import sentence, sentences_by_round
from scorekeeper.rummy.rules.settings import SETTINGS
from scorekeeper.rummy.rules.terms import Terms


def named_values(kind):
    """The values of a type that are not numbers, lists or text."""
    if isinstance(kind, inspect.UnionType):
        return {value for each in kind.types for value in named_values(each)}
    if isinstance(kind, inspect.LiteralType):
        return set(kind.values)
    return {inspect.BoolType: {True, False}, inspect.NoneType: {None}}.get(type(kind), set())


@pytest.mark.parametrize("setting", SETTINGS.values(), ids=SETTINGS)
def test_every_value_has_an_answer_whose_sentence_is_whole(setting):
    assert named_values(inspect.type_info(setting.holds)) <= setting.answers.keys()
    terms = Terms(read_rules("rummikub"))
    assert terms.fill(setting.question).endswith("?")
    for answer in filter(None, [*setting.answers.values(), setting.other]):
        said = terms.fill(answer.says, amount="3 things", these="these")
        assert said[0].isupper() and said.endswith("."), said


def test_a_house_word_is_filled_in_with_its_article_and_its_plural():
    rules = read_rules({"preset": "crummy", "own_words": {"set": "box", "hand": "armful"}})
    assert "two boxes" in sentence("same_rank_sets", rules)
    assert Terms(rules).fill("{A_hand}") == "An armful"


def test_a_rounds_own_value_is_in_force_in_that_round_alone():
    rules = read_rules({"preset": "hand-and-foot", "opening": 60})
    rules = replace(rules, rounds=(replace(rules.rounds[0], opening=None), *rules.rounds[1:]))
    assert [rules.in_force(round).opening_needed(0) for round in rules.rounds] == [60, 90, 120, 150]
    assert list(sentences_by_round("opening", rules).values()) == [[1], [2], [3], [4]]


def test_a_table_of_openings_never_speaks_of_a_total_of_minus_1():
    assert "15 points if your total so far is below 0, 50 points" in sentence("opening", read_rules("canasta"))


def test_the_manuals_table_of_settings_is_up_to_date():
    assert settings_table.PAGE.read_text("utf-8") == settings_table.page(), "Run docs/settings_table.py."
