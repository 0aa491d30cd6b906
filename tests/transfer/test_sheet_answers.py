"""An ordinary sheet gets no question, and a question always has an answer that gives the right result."""

import pytest

from tests.transfer.test_sheets import read, read_asking, totals

ROUNDS = "Round,Ann,Bob,Cy\n1,0,25,40\n2,35,0,10\n3,20,60,0\n"


@pytest.mark.parametrize("note", ["Ann left early so Bob won", "Ann left early with Bob’s keys"])
def test_anyone_can_be_chosen_as_the_winner_after_a_remark(note):
    sheet = f"Date,Ann,Bob,Cy,Notes\n2024-03-14,95,215,310,{note}\n2024-03-21,330,185,270,\n"
    games, _ = read(sheet, "contract", **{"remark:row 2": "Bob"})
    assert games[0].winners == ["Bob"]


@pytest.mark.parametrize("rules", ["hand-and-foot", "plain"])
def test_rows_of_a_winner_and_a_loser_are_games(rules):
    sheet = "Winner,Loser,Winning score,Losing score\nAnn,Bob,9200,8100\nBob,Ann,9900,9450\nAnn,Bob,12100,10300\n"
    assert totals(sheet, rules) == [
        {"Ann": 9200, "Bob": 8100},
        {"Bob": 9900, "Ann": 9450},
        {"Ann": 12100, "Bob": 10300},
    ]


@pytest.mark.parametrize("name", ["Mom", "James"])
def test_a_player_who_often_goes_out_is_not_taken_for_a_count(name):
    sheet = f"Round,{name},Dad,May\n1,0,60,95\n2,0,55,65\n3,25,0,50\n4,0,75,50\n5,30,20,0\n"
    assert totals(sheet, "plain") == [{name: 55, "Dad": 210, "May": 260}]


def test_two_scores_that_happen_to_be_the_lead_are_not_asked_about():
    sheet = "Round,May,Dee,Bob,Jo,Cy\n1,5,85,35,0,50\n2,0,5,60,80,20\nTotal,5,90,95,80,70\n"
    assert totals(sheet) == [{"May": 5, "Dee": 90, "Bob": 95, "Jo": 80, "Cy": 70}]


@pytest.mark.parametrize(
    "remark",
    [
        "Cy wins with 50",
        "Cy won with 50 points",
        "Cy wins by 5",
        "Winner: Cy (50)",
        "Cy has won 5 in a row",
        "Ann vs Bob vs Cy - 7 rounds",
        "Ann and Bob’s 50 year anniversary",
        "Ann owes Cy 50 cents",
    ],
)
def test_the_winning_score_or_a_count_of_something_else_is_not_asked_about(remark):
    assert totals(f"{remark}\n{ROUNDS}", "contract") == [{"Ann": 55, "Bob": 85, "Cy": 50}]
    assert totals(f"{ROUNDS}{remark}\n", "contract") == [{"Ann": 55, "Bob": 85, "Cy": 50}]


def test_a_harmless_remark_does_not_hide_one_with_points():
    _, [question], _ = read_asking(f"{ROUNDS}Bob turns 70\nAdd 75 to Cy\n", "contract")
    assert "also goes for row 6 (“Add 75 to Cy”)" in question.detail
