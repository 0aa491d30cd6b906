"""A number that may be part of a score is never dropped, or counted the wrong way, without a question."""

import pytest

from scorekeeper.transfer.errors import TransferError
from tests.transfer.test_sheets import read_asking, totals

LOW = "Round,Ann,Bob,Cy\n1,0,25,40\n2,35,0,10\n3,20,60,0\n"
HIGH = "Round,Ann,Bob\n1,65,40\n2,20,115\n3,120,35\n"


def asked(sheet, rules="contract"):
    return [question.key for question in read_asking(sheet, rules)[1]]


@pytest.mark.parametrize(
    "sheet",
    [
        LOW + "Add 75 to Ann for a misdeal,,,\n",
        LOW + ",,,,Ann +2\n",
        LOW + ",,5 + joker\n",
        LOW + "Penalty Ann:50\n",
        LOW + "4,0,5,5,+25 misdeal\n",
        LOW + "4,0,5 (doubled),5\n",
        LOW + "4;0;20;30\n",
        LOW + "Game 2: Ann 100 Bob 200 Cy 300\n",
        LOW + "4,0,5,5,+50 Ann\n",
        "Ann starts with 50\n" + LOW,
        "Round,Ann,Bob,Notes\n1,0,25,\n2,80,0,Ann should be 180\n3,0,5,\n",
    ],
)
def test_points_among_words_are_asked_about(sheet):
    assert asked(sheet) == ["words"]
    assert totals(sheet, "contract", words="remark")
    with pytest.raises(TransferError, match="Write its points"):
        read_asking(sheet, "contract", {"words": "points"})


@pytest.mark.parametrize(
    "remark",
    [
        "Ann had 2 jokers",
        "March 14 at Ann’s",
        "Bob’s 80th",
        "Ann dealt at 9:30",
        "Bob dealt round 12",
        "Cy owes $10",
        "Ann’s 1998 deck",
    ],
)
def test_other_numbers_among_words_are_not(remark):
    assert totals(f"{LOW}{remark}\n", "contract") == [{"Ann": 55, "Bob": 85, "Cy": 50}]


@pytest.mark.parametrize(
    "sheet",
    [
        "Round,Ann,Total,Bob,Total\n1,65,65,40,40\n2,20,85,115,155\n3,120,255,35,190\n",
        "Date,Player,Score,Total\n2024-03-14,Ann,505,505\n2024-03-14,Bob,490,540\n",
    ],
)
def test_a_column_of_totals_is_checked(sheet):
    assert asked(sheet, "500") == ["total-column"]
    with pytest.raises(TransferError, match="Correct the"):
        read_asking(sheet, "500", {"total-column": "written"})


def test_a_total_above_a_penalty_is_checked():
    assert asked(LOW + "Total,55,85,50\nPenalty,25,,\n") == []
    sheet = LOW + "Total,65,85,50\nPenalty,25,,\n"
    assert asked(sheet) == ["totals"]
    assert totals(sheet, "contract", totals="written") == [{"Ann": 90, "Bob": 85, "Cy": 50}]


@pytest.mark.parametrize(
    ("sheet", "rules", "turned", "kept"),
    [(HIGH + "Penalty,50,\n", "500", 155, 255), (LOW + "Bonus,25,,\n", "contract", 30, 80)],
)
def test_a_penalty_that_helps_or_a_bonus_that_hurts_is_asked_about(sheet, rules, turned, kept):
    assert asked(sheet, rules) == ["backwards"]
    assert totals(sheet, rules, backwards="turn")[0]["Ann"] == turned
    assert totals(sheet, rules, backwards="keep")[0]["Ann"] == kept


@pytest.mark.parametrize("ann", [155, 255])
def test_a_total_shows_which_way_a_penalty_counts(ann):
    assert totals(f"{HIGH}Penalty,50,\nTotal,{ann},190\n", "500") == [{"Ann": ann, "Bob": 190}]


def test_a_second_column_of_points_beside_the_names_is_asked_about():
    sheet = "Round,Player,Melds,Points\n1,We,800,245\n1,They,300,410\n2,We,100,90\n2,They,200,35\n"
    assert asked(sheet, "canasta") == ["part:melds"]
    assert totals(sheet, "canasta", **{"part:melds": "score"}) == [{"We": 1235, "They": 945}]


def test_a_long_name_at_the_top_of_a_list_is_no_title():
    assert totals("Great Aunt Mary Jo 90\nAnn 100\nBob 200\n", "contract") == [
        {"Great Aunt Mary Jo": 90, "Ann": 100, "Bob": 200}
    ]


def test_a_name_and_a_word_is_not_taken_for_another_player():
    sheet = "Round 1: Sam 65, Jo 40\nRound 2: Jo 15, Sam 10\nRound 3: Sam 20, Jo minus 25\nRound 4: Sam 5, Jo 90\n"
    assert asked(sheet, "500") == ["column:jo minus"]


def test_a_dash_that_gives_one_player_an_extra_round_is_refused():
    with pytest.raises(TransferError, match="Row 1: Ann has more scores"):
        read_asking("Ann: 65 80 - 25 20\nBob: 40 10 30 90\n", "500")
    assert totals("Ann: 65 80 - 20\nBob: 40 10 30 90\n", "500") == [{"Ann": 165, "Bob": 170}]


@pytest.mark.parametrize("title", ["Family Reunion", "Our Big Family Reunion"])
def test_a_title_with_a_year_is_asked_about_among_scores_of_that_size(title):
    assert asked(f"{title} 2015\nAnn 5100\nBob 2200\nCy 3000\n", "plain") == [f"column:{title.lower()}"]
