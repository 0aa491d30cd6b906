"""Counting a whole hand once play has ended."""

import pytest

from scorekeeper.rummy.cards.notation import part_melds, read_cards
from scorekeeper.rummy.errors import RummyError
from scorekeeper.rummy.referee.whole_hand import HandJudge
from scorekeeper.rummy.rules.document import read_rules
from scorekeeper.rummy.sheet import Game, Hand, Played, make_sheet
from scorekeeper.rummy.sheet.scoring import scoring_of

KNOCKER, OTHER = 1, 2
NINE = "Ah 2h 3h 7s 7d 7c 9c 10c Jc"
DEFENDER = "4h 5h 7h Qc Kc 2s 3s 4s 8d 8s"


def count(seat, cards, shown="", rules="gin", knocked_with=None):
    rules = read_rules(rules)
    played = Played(out=KNOCKER, hand={KNOCKER: Hand(knocked_with)} if knocked_with else {})
    row = make_sheet(rules, Game(seats=(KNOCKER, OTHER), rounds={1: played})).rows[0]
    groups = [read_cards(part) for part in part_melds(shown) if part]
    return HandJudge(rules, row.round, row.deal, row, seat).count(read_cards(cards), groups)


@pytest.mark.parametrize(
    ("shown", "deadwood"),
    [
        ("Ah 2h 3h / 7s 7d 7c / 9c 10c Jc / 4d", 16),
        ("Ah 2h 3h / 7s 7d 7c / 9c 10c Jc", 16),
        ("7s 7d 7c / 9c 10c Jc / Ah 2h 3d 4c", 25),
        ("Ah 2h 3h / 7s 7d 7c / 8c 9c 10c Jc", 52),
        ("", 52),
    ],
)
def test_cards_are_laid_off_only_on_melds_and_never_on_gin(shown, deadwood):
    ruling = count(OTHER, DEFENDER, shown)
    assert (ruling.found.points, ruling.can_be_scored) == (deadwood, True)


@pytest.mark.parametrize(
    ("shown", "asked"),
    [
        ("Ah 2h 3h / 7s 7d 7c / 9c 10c Jc 4d", "9♣ 10♣ J♣ 4♦ is not one meld"),
        ("Ah 2h 3h 7s 7d 7c", "is not one meld"),
        ("Ah 2h 3h / 9c 10c Jd", "9♣ 10♣ J♦ is no meld, and 29 is too much to knock"),
        ("Ah 2h 3h / 7s 7d 7c / 8c 9c 10c Jc / 4d", "11 cards"),
        ("Ah 2h 3h / 7s 7d 7c / 8c 9c 10c Jc", "the sheet gives the knocker 4"),
    ],
)
def test_cards_that_no_knocker_could_have_spread_are_asked_about(shown, asked):
    with pytest.raises(RummyError, match=asked):
        count(OTHER, DEFENDER, shown, knocked_with=4)


@pytest.mark.parametrize(
    ("seat", "cards", "call", "scored"),
    [
        (KNOCKER, NINE, None, False),
        (KNOCKER, f"{NINE} 4d", "knock", True),
        (KNOCKER, f"{NINE} Qc", "gin", True),
        (KNOCKER, f"{NINE} Qc Kc", "big_gin", True),
        (KNOCKER, f"{NINE} Qc Kd", None, False),
        (KNOCKER, DEFENDER, "too_much", False),
        (OTHER, NINE, None, False),
        (OTHER, f"{NINE} Qc Kc", None, False),
    ],
)
def test_only_a_whole_hand_is_scored(seat, cards, call, scored):
    ruling = count(seat, cards)
    assert (ruling.call, ruling.can_be_scored) == (call, scored)


@pytest.mark.parametrize(("last_discard", "scored"), [("optional", True), ("required", False)])
def test_a_last_turn_may_meld_the_drawn_card_only_where_no_discard_is_needed(last_discard, scored):
    rules = {"preset": "three-thirteen", "last_discard": last_discard}
    assert count(OTHER, "9h 9d 9c 9s", rules=rules).can_be_scored == scored


@pytest.mark.parametrize(("preset", "stay"), [("gin", True), ("three-thirteen", True), ("basic", False)])
def test_forbidding_lay_offs_does_not_keep_melds_in_the_hand(preset, stay):
    assert scoring_of(read_rules({"preset": preset, "lay_off": "never"})).melds_stay_in_hand == stay
