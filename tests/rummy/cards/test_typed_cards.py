"""Cards as they are typed on the score pad."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scorekeeper.rummy.cards import write_cards
from scorekeeper.rummy.errors import NotationError
from scorekeeper.rummy.log.typed_cards import held_text, melded_text, typed_held, typed_table
from scorekeeper.rummy.rules.document import read_rules
from scorekeeper.rummy.rules.settings.parts import Round
from scorekeeper.rummy.sheet.melded import Melded
from scorekeeper.rummy.sheet.pad_keys import pad_keys

ROUND = Round()
FIVES = read_rules({"preset": "shanghai"})
BLACK_LADY = read_rules({"preset": "shanghai", "values": {"Qs": 40, "red A": 3}})
FIVE_HUNDRED = read_rules({"preset": "500"})
seeded = settings(derandomize=True, deadline=None, max_examples=150, database=None)


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("2 kings, 3 4s", "K K 4 4 4"),
        ("two 5s and 3 10s", "5 5 10 10 10"),
        ("3 4s 2 kings", "4 4 4 K K"),
        ("three 10s", "10 10 10"),
        ("2h 5s", "2h 5s"),
        ("2 3s 4s", "2 3s 4s"),
        ("K 10s", "K 10s"),
        ("3, 10s", "10s 3"),
        ("3 10♠", "10s 3"),
    ],
)
def test_the_words_around_a_figure_say_whether_it_counts(typed, kept):
    assert typed_held(typed, FIVES, ROUND) == kept
    assert typed_held(kept, FIVES, ROUND) == kept


@pytest.mark.parametrize("typed", ["3 10s", "3 10S", "K 3 10s", "3 10s 2 4s", "3 10s, Kh", "2 kings, 2 3 10s"])
def test_a_figure_that_may_be_a_count_or_a_card_is_asked_about(typed):
    for read in (typed_held, typed_table):
        with pytest.raises(NotationError, match="three tens, or the 3 and the 10♠"):
            read(typed, FIVES, ROUND)


def test_a_suit_given_for_its_value_does_not_settle_another_card():
    with pytest.raises(NotationError, match="three tens"):
        typed_held("Ah 3 10s", BLACK_LADY, ROUND)


def test_ask_takes_the_plain_form_at_its_word():
    assert held_text("3 10s", FIVES, ROUND) == "3 10s"
    assert melded_text(["Ah 2h 3h Ks Kd Kc"], FIVE_HUNDRED, ROUND) == "Ah 2h 3h Ks Kd Kc"


@seeded
@given(st.lists(st.sampled_from([key.card for key in pad_keys(BLACK_LADY, ROUND, 2)]), max_size=8))
def test_whatever_is_tapped_is_kept_as_it_is(cards):
    for tapped in (write_cards(cards), "3 Qs 5 As " + write_cards(cards)):
        assert typed_held(tapped, BLACK_LADY, ROUND) == tapped.strip()


@pytest.mark.parametrize(
    ("typed", "points"),
    [
        ("ace two three of hearts and three kings", 36),
        ("Ah 2h 3h Ks Kd Kc", 36),
        ("Ks, Kd, Kc, 3h, 2h, Ah", 36),
        ("ace two three next three kings", 36),
        ("A 2 3, K K K", 36),
        ("Ah 2h 3h Ks Kd Kc / 5d", 41),
        ("Ah 2h 3h 4h 5h 6h 7h 9d", 37),
        ("Ah joker 3h Ac 2c 3c", 25),
        ("A A A A 2 3", 51),
        ("A A A 2 3 4", 54),
        ("Q K A 2 3 4", 44),
        ("Jh Qh Kh Ah 2c 3c 4c", 54),
        ("J Q K A / 2 3 4", 54),
        ("J Q K / A 2 3 4", 40),
        ("J Q K high ace 2 3 4", 54),
        ("J Q K low ace 2 3 4", 40),
        ("2h 3h 4h / Ks Kd Kc / Ah", 54),
        ("2 3 4 K K K A", 54),
        ("A / low ace", 16),
    ],
)
def test_an_ace_is_worth_what_its_meld_makes_it_however_often_it_is_sent(typed, points):
    kept = typed_table(typed, FIVE_HUNDRED, ROUND)
    assert Melded.read(kept).points(FIVE_HUNDRED, ROUND) == points
    assert typed_table(kept, FIVE_HUNDRED, ROUND) == kept


@pytest.mark.parametrize("typed", ["J Q K A 2 3 4", "A A A A 2 3 4", "Ah Ks 2h Kd 3h Kc", "three kings / ace two"])
def test_an_ace_that_could_lie_either_way_is_asked_about(typed):
    with pytest.raises(NotationError, match="low or high"):
        typed_table(typed, FIVE_HUNDRED, ROUND)


def test_the_logs_text_is_read_and_written_as_it_is():
    melded = Melded.read("Ks low ace 2h 3h")
    assert (str(melded), melded.words) == ("Ks low ace 2h 3h", ["Ks", "low ace", "2h", "3h"])
    assert write_cards(melded.cards) == "Ks A 2h 3h"
