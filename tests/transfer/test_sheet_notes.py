"""A typed note comes in unasked only if it is plainly names and scores."""

import pytest

from scorekeeper.transfer.errors import TransferError
from tests.transfer.test_sheet_questions import two
from tests.transfer.test_sheets import read, read_asking, totals


def asked(sheet, rules="crummy"):
    return [question.key for question in read_asking(sheet, rules)[1]]


@pytest.mark.parametrize(
    "sheet",
    [
        "[14/03/2024, 23:50] Cy: Ann 0, Bob 25\n[15/03/2024, 00:10] Cy: Ann 40, Bob 0\n",
        "[14/03/2024, 21:30] Cy: Me 120, Bob 95\n[15/03/2024, 21:30] Bob: Me 80, Cy 195\n",
        "3/14/24, 9:30 AM - Cy: Last night: Ann 120, Bob 95\n",
    ],
)
def test_a_chat_is_not_saved_until_it_has_been_checked(sheet):
    assert "chat" in asked(sheet)
    with pytest.raises(TransferError, match="Keep only each game’s date"):
        read(sheet, chat="no")


@pytest.mark.parametrize("words", [", Cy nil", " (doubled)", " - other way round"])
def test_words_beside_the_scores_are_asked_about(words):
    assert asked(f"3/14/2024 Ann 120, Bob 95{words}\n") == ["words"]


@pytest.mark.parametrize("words", [" - Bob won", " (winner)", " 🎉", "!"])
def test_a_winner_beside_the_scores_is_not_asked_about(words):
    assert totals(f"3/14/2024 Ann 120, Bob 95{words}\n") == [two(120, 95)]


def test_a_word_after_a_name_does_not_become_part_of_it_unasked():
    assert "column:ann - phase 10" in asked("Ann - phase 10, 145\nBob - phase 8, 230\n", "phase-10")


def test_a_title_may_end_in_a_number_in_brackets():
    assert totals("Rummy with the kids (first to 150)\nAnn: 0, 25, 10\nBob: 40, 0, 0\n") == [two(35, 40)]


def test_a_second_line_of_a_players_scores_does_not_begin_a_game_unasked():
    first, second = "Ann: 0, 25, 10\nBob: 40, 0, 0\n", "Ann: 0, 5, 0\nBob: 15, 0, 30\n"
    assert asked(first + second) == ["second-line"]
    assert totals(f"{first}\n{second}") == totals(first + second, **{"second-line": "new"}) == [two(35, 40), two(5, 45)]
    with pytest.raises(TransferError, match="Row 3: put all"):
        read(first + second, **{"second-line": "same"})


def test_places_in_a_list_are_not_rounds():
    [game], _ = read("1. Bob 95\n2. Ann 120\n")
    assert (game.final, game.rounds) == (two(120, 95), [])


@pytest.mark.parametrize(
    "rows",
    [
        "9:  29  0  21\n10:  34  27  0\nJ:  0  2  1\n63  29  22\n",
        "9   29   0    21\n10  34   27   0\nJ   0    2    1\n63  29   22\n",
        "1   29   0    21\n2   34   27   0\n3   0    2    1\n63  29   22\n",
    ],
)
def test_a_row_of_totals_that_is_not_lined_up_keeps_its_first_number(rows):
    assert totals(f"    Ann  Bob  Cy\n{rows}", "five-crowns") == [two(63, 29) | {"Cy": 22}]


def test_a_gap_is_not_placed_where_the_columns_do_not_line_up():
    with pytest.raises(TransferError, match="Row 4 has too few scores"):
        read("Round  Ann  Bob  Cy\n1  0  25  10\n2  40  0  5\n3       15   20\n")
