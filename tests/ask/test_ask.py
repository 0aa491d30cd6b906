import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scorekeeper.ask import QUESTIONS, answer, answer_json
from scorekeeper.ask.text import MOST_BYTES, write_json

POINTS = {"ask": "points", "rules": "crummy", "cards": "K 5 A"}


@pytest.mark.parametrize(
    ("changes", "points"),
    [
        ({}, 30),
        ({"cards": ""}, 0),
        ({"round": None}, 30),
        ({"rules": {"preset": "crummy", "values": {"joker": 50}}, "cards": "joker 2h 5d"}, 70),
        ({"rules": {"preset": "crummy", "values": {"black Q": 20, "Qs": 40}}, "cards": "Qs Qc Qh"}, 70),
        ({"rules": {"preset": "three-thirteen", "values": {"round wild": 20}}, "round": 3, "cards": "5 K 6"}, 36),
        ({"rules": {"preset": "crummy", "tie": "play_on"}, "round": 8}, 30),
        ({"rules": "gin", "round": 40}, 16),
    ],
)
def test_points_are_what_the_cards_are_worth_in_that_round(changes, points):
    assert answer(POINTS | changes) == {"points": points}


@pytest.mark.parametrize(
    ("changes", "error"),
    [
        ({"ask": "pints"}, "ask: There is no question “pints”"),
        ({"ask": ["points"]}, "ask: Say which"),
        ({"card": "K"}, "“card” is not known here"),
        ({"rules": None}, "needs “rules”"),
        ({"rules": "poker"}, "poker"),
        ({"rules": {"preset": "crummy", "wilds": ["joker"]}}, "wilds"),
        ({"round": 8}, "round: Give a whole number from 1 to 7"),
        ({"round": 0}, "round:"),
        ({"round": True}, "round:"),
        ({"cards": None}, "needs “cards”"),
        ({"cards": ["K"]}, "cards: Write the cards as one text"),
        ({"cards": "K zz"}, "cards: “zz”"),
        ({"cards": "K " * 61}, "60"),
        ({"rules": "kalooki", "cards": "A 7"}, "cards: Which suit is the A?"),
    ],
)
def test_an_error_says_what_is_wrong_and_where(changes, error):
    assert error in answer(POINTS | changes)["error"]


def test_the_limit_of_cards_is_for_the_whole_question():
    question = {"ask": "contract", "rules": "crummy", "melds": ["5 " * 30, "6 " * 31]}
    assert answer(question) == {"error": "melds, number 2: A question can hold 60 cards at most."}


def test_more_copies_than_the_decks_hold_is_answered_with_a_warning():
    assert answer({"ask": "points", "rules": "gin", "cards": "5h 5h"}) == {
        "points": 10,
        "warnings": ["That is 2 of the 5♥, but the deck holds only 1."],
    }


@pytest.mark.parametrize(
    ("text", "error"),
    [
        (b'{"ask": "points"', "not JSON"),
        (b"[]", "A question is an object"),
        (b'{"cards": "K\xe9"}', "not UTF-8 text, at byte 13"),
        (b'{"cards": "K", "cards": "Q"}', "“cards” is given twice"),
        (b'{"cards": "\\ud800"}', "half of a character"),
        (b'{"\\ud800": 1, "\\ud800": 2}', "half of a character"),
        (b'{"round": ' + b"9" * 5000 + b"}", "too long"),
        (b"[" * 13 + b"]" * 13, "12 deep"),
        (b"[" * 100_000, "12 deep"),
        (b" " * (MOST_BYTES + 1), "128 KB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_text_that_is_no_question_gets_an_error(text, error):
    assert error in answer_json(text)["error"]


leaves = st.sampled_from([None, True, -1, 3, 10**19, 1.5, float("nan"), "", "Ann", "set", "5h 6h 7h", "5 5 joker"])
keys = st.sampled_from(["out", "held", "melded", "events", "made", "upcard", "Ann", "Bob"])
anything = st.recursive(leaves, lambda inner: st.lists(inner, max_size=3) | st.dictionaries(keys, inner), max_leaves=8)


USUAL = {"cards": "8h", "meld": "4h 5h 6h 7h", "melds": ["5h 5d 5s"], "kind": "run", "lay_off_on": []}
USUAL |= {"players": ["Ann", "Bob"], "first_dealer": "Ann", "rounds": [], "stopped": False}
ANSWERED_BY = {"points": {"points"}, "hand": {"ok", "deadwood"}, "sheet": {"totals"}}


def test_an_answer_is_written_as_one_line_of_ascii():
    reply = {"totals": {"Zoë 🎴": 5, 'Bo "B"\n': -5}, "winners": ["Zoë 🎴"], "next": None}
    assert write_json(reply) == json.dumps(reply).encode("ascii") + b"\n"


@pytest.mark.parametrize("name", QUESTIONS)
@settings(derandomize=True, deadline=None, max_examples=60, database=None)
@given(st.data())
def test_a_field_of_any_shape_gets_an_answer_or_an_error_and_one_of_the_wrong_type_an_error(name, data):
    rules = data.draw(st.sampled_from(["crummy", "500", "oklahoma", "twelve-step"]))
    fields = {key: data.draw(st.just(USUAL.get(key)) | anything) for key in QUESTIONS[name][1]}
    reply = json.loads(write_json(answer_json(json.dumps({"ask": name, "rules": rules, **fields}).encode())))
    if "error" in reply:
        assert list(reply) == ["error"]
        assert reply["error"].endswith((".", "?", "”")), "An error is a sentence."
    else:
        assert reply.keys() & ANSWERED_BY.get(name, {"ok"})
        assert [key for key in fields.keys() & USUAL if type(fields[key]) not in (type(None), type(USUAL[key]))] == []
