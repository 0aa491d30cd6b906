"""Messages, keys and extra columns around the scores change nothing."""

import pytest

from scorekeeper.transfer.errors import TransferError
from tests.transfer.test_sheet_questions import two
from tests.transfer.test_sheets import read, read_asking, totals


@pytest.mark.parametrize("stamp", ["[11/28/24, 8:00:51 PM] Cy: ", "28/11/2024, 20:00 - Aunt Cy: "])
def test_messages_copied_from_a_chat_keep_their_date(stamp):
    messages = ("R1 Ann 0, Bob 25", "R2 Ann 40, Bob 0", "who shuffled these", "R3 Ann 0, Bob 15")
    [game], _ = read("".join(f"{stamp}{message}\n" for message in messages))
    assert (str(game.date), game.totals) == ("2024-11-28", two(40, 40))


def test_a_sentence_with_a_number_in_it_is_asked_about_and_not_refused():
    sheet = "Ann: 0, 30, 105\nBob: 45, 0, 0\n\nShall we play again in 2 weeks?\n"
    [game], [question], _ = read_asking(sheet)
    assert (question.key, game.totals) == ("words", two(135, 45))
    with pytest.raises(TransferError, match="Row 4"):
        read(sheet, words="points")


def test_a_title_may_say_who_the_sides_are():
    sheet = "We = Ann & Cy,They = Bob & Di\nHand,We,They\n1,1440,930\n2,310,1300\n"
    assert totals(sheet, "canasta") == [{"Ann & Cy": 1750, "Bob & Di": 2230}]


def test_a_column_of_teams_has_the_names():
    sheet = "Hand,Team,Red 3s,Hand score\n1,Us,200,1085\n1,Them,0,390\n2,Us,0,350\n2,Them,100,935\n"
    assert totals(sheet, "canasta", **{"part:red 3s": "other"}) == [{"Us": 1435, "Them": 1325}]


def test_the_parts_of_a_score_are_not_added_to_that_score():
    sheet = (
        ",Ann,,,Bob,,\nHand,Melded,In hand,Score,Melded,In hand,Score\n1,120,0,120,75,20,55\n2,15,35,-20,155,0,155\n"
    )
    [game], _, _ = read_asking(sheet, "500")
    assert game.totals == two(100, 210)


def test_rounds_are_found_by_their_numbers_above_a_total_in_another_language():
    assert totals("Omgång,Ann,Bob\n1,0,25\n2,40,0\n3,0,10\nSumma,40,35\n") == [two(40, 35)]


def test_a_column_of_who_went_out_is_not_a_player():
    assert totals("Round,Ann,Finished first,Bob\n1,0,Ann,25\n2,40,Bob,0\n") == [two(40, 25)]


def test_a_child_who_went_to_bed_is_not_proposed_as_the_winner():
    [game], [question], _ = read_asking("Round,Ann,Bob,Cy\n1,0,25,10\n2,40,0,bed\n3,0,30,\n")
    assert (question.key, game.winners) == ("missed", ["Ann"])


def test_running_totals_that_start_again_are_not_carried_on():
    sheet = "Game,Ann,Bob\n1,53,\n1,98,\n1,108,\n2,,28\n2,5,\n2,46,\n2,104,\n"
    assert totals(sheet, "gin", scores="running") == [two(108, 0), two(104, 28)]


def test_the_parts_of_a_hand_that_come_again_go_on_until_someone_wins():
    sheet = ",Us,Them\nBase,800,300\nCount,270,115\nBase,500,1100\nCount,315,240\n"
    [game], _, _ = read_asking(sheet, "canasta")
    assert game.totals == {"Us": 1885, "Them": 1755}


def test_a_row_among_dated_games_that_is_called_a_bonus_makes_no_game_of_its_own():
    sheet = "Date,Ann,Bob\n2024-01-07,150,120\n2024-01-14,180,185\nBest game,10,20\n"
    assert totals(sheet, **{"line:best game": "extra"}) == [two(150, 120), two(190, 205)]


def test_a_penalty_that_counts_the_wrong_way_is_asked_about_by_its_own_row():
    _, [question], _ = read_asking("Round,Ann,Bob\n1,0,25\n2,40,0\nPenalty,,-25\n")
    assert question.detail.startswith("Row 4.")
