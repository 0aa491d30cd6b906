"""A typed note comes in unasked only if it is plainly names and scores."""

from io import BytesIO

import pytest
from openpyxl import Workbook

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
        "[21:30, 14/03/2024] Cy: Me 120, Bob 95\n[21:30, 15/03/2024] Bob: Me 80, Cy 195\n",
        "Cy, [14.03.2024 21:30]\nMe 120, Bob 95\n\nBob, [15.03.2024 21:30]\nMe 80, Cy 195\n",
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
        "14  29   0    21\n15  34   27   0\n16  0    2    1\n63  29   22\n",
    ],
)
def test_a_row_of_totals_that_is_not_lined_up_keeps_its_first_number(rows):
    assert totals(f"    Ann  Bob  Cy\n{rows}", "five-crowns") == [two(63, 29) | {"Cy": 22}]


def test_a_gap_is_not_placed_where_the_columns_do_not_line_up():
    with pytest.raises(TransferError, match="Row 4 has too few scores"):
        read("Round  Ann  Bob  Cy\n1  0  25  10\n2  40  0  5\n3       15   20\n")


@pytest.mark.parametrize(
    "sheet",
    [
        "     Ann   Bob\n1    25\n2          30\n3    40\n4          12\n65 42\n",
        "     Ann   Bob\n1    25\n2          30\n3    40\n4          12\nGrand total 65 42\n",
        "     Ann   Bob\n1    25\n2          30\n3    40\n4 0 12\n",
        "     Ann   Bob\n12   25\n13         30\n     Ann   Bob\n14   40\n15         12\n",
    ],
)
def test_one_row_out_of_line_or_a_high_round_does_not_turn_round_numbers_into_scores(sheet):
    assert totals(sheet, "gin") == [two(65, 42)]


def test_a_high_label_beside_a_gap_is_no_score_where_the_first_label_is_high():
    sheet = "      Ann  Bob  Cy\n20         95   200\n23    120       180\n27    130  175  80\n"
    assert totals(sheet, scores="final")[:2] == [{"Bob": 95, "Cy": 200}, {"Ann": 120, "Cy": 180}]


@pytest.mark.parametrize(
    ("sheet", "row"),
    [
        ("Ann Bob\n1 25\n2      30\n3 40\n4      12\n", 2),
        ("    Ann  Bob\n1   0    25\n2   40   0\n3 15\n4   0    5\n", 4),
    ],
)
def test_the_number_of_a_round_does_not_fill_a_gap(sheet, row):
    with pytest.raises(TransferError, match=f"Row {row} has too few scores"):
        read(sheet, "gin")


@pytest.mark.parametrize("below", ["Ann: 45\nBob: 40\n", "\nAnn: 15\nBob: 0\n"])
def test_a_wrong_total_or_a_last_round_under_the_scores_does_not_become_a_game_unasked(below):
    above = "Ann: 0, 25, 10\nBob: 40, 0, 0\n"
    assert asked(above + below) == ["second-line"]
    assert totals(f"{above}Ann: 35\nBob: 40\n") == [two(35, 40)]


def test_numbered_hands_are_not_taken_for_places_because_a_total_parts_them():
    sheet = "1. Ann 25\n2. Bob 30\nTotal: Ann 25, Bob 30\n3. Ann 80\n4. Bob 42\nTotal: Ann 105, Bob 72\n"
    assert totals(sheet, "gin") == [two(105, 72)]


def test_a_name_in_a_headed_column_is_not_taken_for_talk():
    sheet = "Date,Player,Score\n3/14/2024,Ann de Vries,120\n3/14/2024,Bob (Jr),95\n"
    assert totals(sheet) == [{"Ann de Vries": 120, "Bob (Jr)": 95}]


@pytest.mark.parametrize(
    "sheet",
    [
        "3/14/2024 Ann 120 (winner), Bob 95\n",
        "3/14/2024 Ann 120, Bob 95 - Ann won\n",
        "Date,Ann,Bob,Notes\n3/14/2024,120,95,Ann won\n",
        'Date,Ann,Bob,Notes\n3/14/2024,120,95,"Ann won again, Bob sulked"\n',
        "Ann 120 - winner\nBob 95\n",
        "Round,Ann,Bob,Notes\n1,0,25,\n2,40,0,Ann won\n",
    ],
)
def test_a_remark_that_names_another_winner_is_asked_about(sheet):
    assert asked(sheet) == ["winner"]
    assert read(sheet, winner="written")[0][0].winners == ["Ann"]


@pytest.mark.parametrize(
    "sheet", ["3/14/2024 Ann 120, Bob 95 (Ann won)\n", "Date,Ann,Bob\n3/14/2024,120 (winner),95\n"]
)
def test_a_winner_in_brackets_is_asked_about(sheet):
    assert asked(sheet) == ["winner"]


def test_a_tie_for_which_the_sheet_names_one_winner_is_asked_about():
    sheet = "Date,Ann,Bob,Cy,Winner\n3/14/2024,95,95,125,Ann\n"
    assert asked(sheet) == ["winner"]
    assert read(sheet, winner="written")[0][0].winners == ["Ann"]
    assert not asked(sheet.replace(",Ann\n", ",Ann and Bob\n"))


@pytest.mark.parametrize("word", ["dealer", "winner"])
def test_two_remarks_in_brackets_do_not_swallow_the_name_between_them(word):
    [game] = read_asking(f"3/14/2024 Ann 100 ({word}), Bob (late) 145, Cy 130\n", "crummy")[0]
    assert game.totals == {"Ann": 100, "Bob": 145, "Cy": 130}
    assert "Bob (late)" in game.note


@pytest.mark.parametrize(
    "rows",
    [
        "Ann,60,20\nAnn minus,10,5\nBob,15,90\nBob minus,0,20\n",
        "Ann melds,60,20\nAnn hand,-10,0\nBob melds,15,70\nBob hand,0,-20\n",
        "Ann Melds,60,20\nAnn Hand,-10,0\nBob Melds,15,70\nBob Hand,0,-20\n",
        "Ann,60,20\nBob (left early),15,70\n",
    ],
)
def test_a_name_and_a_remark_in_a_headed_column_is_asked_about(rows):
    assert any(key.startswith("column:") for key in asked(f"Player,R1,R2\n{rows}", "500"))


@pytest.mark.parametrize(
    "sheet",
    [
        "Player,R1,R2\nAnn,60,20\nAnn bonus,50,\nBob,15,90\n",
        "Player,R1,R2\nAnn,60,20\nBonus,50,\nBob,15,90\n",
        "Player,Score\nAnn,520\nAnn penalty,-50\nBob,510\n",
    ],
)
def test_a_bonus_in_the_column_of_names_is_not_dropped(sheet):
    with pytest.raises(TransferError, match=r"Row 3: .* is not a player"):
        read(sheet, "500")


@pytest.mark.parametrize(
    "sheet", ["3/14/2024\nAnn wins 80\nBob 95\nCy 140\n", "Player,Score\nAnn wins,80\nBob,95\nCy,140\n"]
)
def test_a_score_that_is_given_only_in_a_remark_is_asked_about(sheet):
    assert asked(sheet) == ["words"]


def test_numbered_hands_that_start_again_with_another_winner_begin_a_game():
    sheet = "1. Ann 25\n2. Bob 14\n3. Ann 31\n4. Ann 60\n\n1. Bob 60\n2. Ann 12\n3. Bob 45\n"
    assert totals(sheet, "gin") == [two(116, 14), two(12, 105)]


@pytest.mark.parametrize("more", ["Round 4\nAnn: 35\nBob: 0\n", "continued\nAnn: 35, 0\nBob: 0, 15\n"])
def test_mere_words_do_not_part_a_players_two_lines(more):
    assert "second-line" in asked(f"Ann: 0, 25, 5\nBob: 10, 0, 40\n{more}")


@pytest.mark.parametrize("caption", ["Game 2", "Rematch", "Easter 2019", "\nAt the lake"])
def test_a_caption_of_a_game_parts_a_players_two_lines(caption):
    assert not asked(f"Ann: 0, 25, 5\nBob: 10, 0, 40\n{caption}\nAnn: 35, 0\nBob: 0, 15\n")


@pytest.mark.parametrize(
    "sheet",
    [
        "Ann 120\nBob 95\n3/14/2024\n\nAnn 80\nBob 195\n3/21/2024\n",
        "Round,Ann,Bob\n1,0,25\n2,40,0\nPlayed,3/14/2024\n\nRound,Ann,Bob\n1,0,5\n2,10,0\nPlayed,3/21/2024\n",
    ],
)
def test_dates_under_their_games_are_not_given_to_the_next(sheet):
    with pytest.raises(TransferError, match="write each date above its game"):
        read(sheet)
    assert asked(f"3/7/2024\n{sheet}") == ["date-below"]


def test_a_remark_under_the_last_date_does_not_hide_it():
    with pytest.raises(TransferError, match="Row 7: write each date above"):
        read("Ann 120\nBob 95\n3/14/2024\n\nAnn 80\nBob 195\n3/21/2024\nGood game\n")


def test_a_date_under_the_only_game_is_not_dropped_unasked():
    sheet = "Ann 120\nBob 95\n3/14/2024\n"
    assert asked(sheet) == ["date-below"]
    assert totals(sheet, **{"date-below": "no"}) == [two(120, 95)]
    assert str(read_asking(sheet)[0][0].date) == "2024-03-14"


@pytest.mark.parametrize(
    "sheet",
    [
        "Date,Ann,Bob\n,120,95\n3/21/2024,80,195\n4/18/2024,,\n",
        "Round,Ann,Bob\n1,0,25\n2,40,0\n\n3/21/2024\nRound,Ann,Bob\n1,0,5\n2,10,0\nLast updated 4/18/2024\n",
    ],
)
def test_the_date_of_a_game_to_come_or_of_the_file_may_stand_last(sheet):
    assert len(totals(sheet)) == 2


def test_scores_that_are_sorted_by_player_are_one_game_though_the_first_player_came_late():
    rows = "2,Ann,45\n3,Ann,70\n1,Bob,40\n2,Bob,30\n3,Bob,10\n1,Cy,50\n2,Cy,35\n3,Cy,15\n"
    assert totals(f"Round,Player,Score\n{rows}", "500") == [two(115, 80) | {"Cy": 100}]


@pytest.mark.parametrize("second", ["1. Bob 60\n2. Ann 12\n3. Bob 45\n", "1. Bob 60\n2. Bob 45\n"])
def test_the_hands_of_a_shutout_are_not_joined_to_those_of_the_next_game(second):
    first = "1. Ann 25\n2. Ann 40\n3. Ann 45\n\n"
    with pytest.raises(TransferError, match="Row 5: this hand has a winner already"):
        read(first + second, "gin")
    assert len(read_asking(f"{first}Game 2\n{second}", "gin")[0]) == 2


def test_a_numbered_round_under_runs_of_scores_is_refused():
    with pytest.raises(TransferError, match="Row 3: put all"):
        read("Ann: 0, 25, 5\nBob: 10, 0, 40\nRound 4: Ann 35, Bob 0\n")


def test_a_margin_under_a_list_is_not_proposed_as_a_player():
    [game] = read_asking("3/14/2024\nAnn 120\nBob 95\nBob won by 25\n", "crummy")[0]
    assert game.totals == two(120, 95)


def test_a_title_and_a_tab_with_different_dates_are_asked_about():
    book, file = Workbook(), BytesIO()
    book.active.title = "2024-03-21"
    for row in (["Club founded 2019-01-05"], ["Round", "Ann", "Bob"], [1, 0, 25], [2, 40, 0]):
        book.active.append(row)
    book.save(file)
    assert asked(file.getvalue()) == ["tab-date"]
    for answer, day in (("tab", "2024-03-21"), ("title", "2019-01-05")):
        assert str(read(file.getvalue(), **{"tab-date": answer})[0][0].date) == day


def test_a_dash_after_a_name_is_no_part_of_it():
    assert totals("Ann- 0 25 10\nKerry-Ann- 40 0 0\n") == [{"Ann": 35, "Kerry-Ann": 40}]


def test_a_weekday_and_a_day_may_head_each_game():
    days = "Friday 6/26", "Sat, 6/27"
    games, _ = read("{}\nAnn 245\nBob 415\n\n{}\nAnn 225\nBob 105\n".format(*days))
    assert [(game.note, game.totals) for game in games] == [(days[0], two(245, 415)), (days[1], two(225, 105))]


@pytest.mark.parametrize("last", ["3/21/2024\n", ""])
def test_dates_under_their_games_are_asked_about_though_the_last_is_repeated_or_missing(last):
    sheet = f"Ann 120\nBob 95\n3/14/2024\n\nAnn 80\nBob 195\n3/21/2024\n\nAnn 60\nBob 175\n{last}"
    with pytest.raises(TransferError, match="write each date above its game"):
        read(sheet)


def test_a_date_under_a_game_is_asked_about_on_every_tab():
    book, file = Workbook(), BytesIO()
    for tab, below in ((book.active, ["Played 3/14/2024"]), (book.create_sheet("Later"), [])):
        for row in (["Round", "Ann", "Bob"], [1, 0, 25], [2, 40, 0], below):
            tab.append(row)
    book.save(file)
    assert asked(file.getvalue()) == ["date-below"]
    assert [str(game.date) for game in read_asking(file.getvalue())[0]] == ["2024-03-14", "None"]


@pytest.mark.parametrize(
    "title", ["Aug 13-19", "Lake July 14-21 2023", "July 14/15, 2023", "Dec 25, 10am", "14 March, 50th birthday"]
)
def test_a_second_day_an_hour_or_an_age_is_not_a_year(title):
    [game], _ = read(f'"{title}"\nRound,Ann,Bob\n1,0,25\n2,40,0\n')
    assert (game.date, game.note) == (None, title)


def test_columns_with_different_dates_are_asked_about():
    sheet = "Start time,Date of game,Ann,Bob\n3/20/2024 10:00,3/14/2024,120,95\n"
    assert asked(sheet) == ["date-column"]
    for answer, day in (("date of game", "2024-03-14"), ("start time", "2024-03-20")):
        assert str(read(sheet, **{"date-column": answer})[0][0].date) == day
    assert asked(sheet.replace("3/20", "3/14")) == []


def test_a_player_whose_scores_look_like_a_running_total_is_not_dropped_unasked():
    sheet = "Round,Ann,Bob,Cy\n1,0,0,25\n2,15,15,0\n3,0,15,5\n"
    assert asked(sheet) == ["column:bob"]
    assert totals(sheet, **{"column:bob": "player"}) == [two(15, 30) | {"Cy": 30}]


@pytest.mark.parametrize(("heading", "guest"), [("Guest,Score", "Cy,60"), ("Others", "Cy 60")])
def test_a_guests_score_beside_the_players_is_not_dropped_unasked(heading, guest):
    assert asked(f"Date,Ann,Bob,{heading}\n3/14/2024,120,95,{guest}\n3/21/2024,80,195\n") == ["words"]


@pytest.mark.parametrize("end", [" ({})", " = {}", ", total {}"])
def test_a_total_after_runs_of_different_lengths_is_not_counted_as_a_score(end):
    sheet = f"Ann - 21, 38{end}\nBob - 33{end.replace(', total', ' =')}\nCy - 20, 35, 44, 8{end}\n"
    assert totals(sheet.format(59, 33, 107), "basic") == [two(59, 33) | {"Cy": 107}]
    assert asked(sheet.format(259, 33, 107), "basic") == ["totals"]


@pytest.mark.parametrize(
    "sheet",
    [
        "Round,Ann,Bob,Notes\n1,0,25,at the lake on 8/22/2026\n2,40,0,\n",
        "Round,Ann,Bob,,8/22/2026\n1,0,25\n2,40,0\n",
        "Round,Ann,Bob\n1,0,25\n2,40,0\nTotal,40,25,8/22/2026\n",
    ],
)
def test_a_date_beside_a_game_is_not_dropped_unasked(sheet):
    [game], [question], _ = read_asking(sheet)
    assert (question.key, str(game.date), game.totals) == ("date-beside", "2026-08-22", two(40, 25))
    assert read(sheet, **{"date-beside": "no"})[0][0].date is None


def test_a_guests_score_among_the_notes_is_asked_about():
    assert asked("Date,Ann,Bob,Notes\n2024-03-14,120,95,Cy 60\n") == ["words"]


@pytest.mark.parametrize(
    ("sheet", "ann", "bob"),
    [
        ("Ann: 21, 38, 10 = 69\nBob: 33\n", 69, 33),
        ("Ann: 21, 38, 10 (69)\nBob: 0\n", 69, 0),
        ("Ann: 21, 38 = 59\nBob: 20, 35, 4, 8\n", 59, 67),
        ("Ann: 21, 38 = 59\nBob: 33, (5), 10 = 38\n", 59, 38),
        ("Ann: 21, -38 = −17\nBob: 33, 5, 10 = 48\n", -17, 48),
        ("Ann 21+38=59, Bob 33+5+10=48\n", 59, 48),
        ("Christmas 2023\nAnn: 21, 38 = 59\nBob: 33, 5, 10 = 48\n", 59, 48),
    ],
)
def test_a_total_is_not_counted_as_a_score_however_the_other_lines_are_written(sheet, ann, bob):
    assert asked(sheet, "basic") == []
    assert totals(sheet, "basic") == [two(ann, bob)]


def test_scores_after_an_equals_sign_are_refused():
    with pytest.raises(TransferError, match="Row 1: write only the total after an equals sign"):
        read("Ann 59 = 21 + 38\nBob 48 = 33 + 5 + 10\n", "basic")


@pytest.mark.parametrize(
    "sheet",
    [
        "Ann: 21, 38, 10 = 69\nBob: 33, 5, 10, 48\n",
        "Ann: 21, 38, 10 (69)\nBob: 33, 5, 4, 7\n",
        "Ann: 21, 38, 10, 69\nBob: 33, 5, 38\n",
    ],
)
def test_a_last_number_that_may_be_an_unmarked_total_is_refused(sheet):
    with pytest.raises(TransferError, match="last number may be a total"):
        read(sheet, "basic")


def test_one_run_may_add_up_by_chance():
    assert totals("Ann: 10, 15, 25\nBob: 33, 5\n", "basic") == [two(50, 38)]


def test_a_column_that_is_called_a_date_is_proposed_over_the_time_of_entry():
    [game], _, _ = read_asking("Start time,Date of game,Ann,Bob\n3/20/2024 10:00,3/14/2024,120,95\n")
    assert str(game.date) == "2024-03-14"
