"""Messages, remarks and extra columns around the scores change nothing."""

import pytest

from scorekeeper.transfer.errors import TransferError
from tests.transfer.test_sheet_questions import two
from tests.transfer.test_sheets import read, read_asking, totals


@pytest.mark.parametrize("stamp", ["[11/28/24, 8:00:51 PM] Cy: ", "28/11/2024, 20:00 - Aunt Cy: "])
def test_messages_copied_from_a_chat_keep_their_date(stamp):
    messages = ("R1 Ann 0, Bob 25", "R2 Ann 40, Bob 0", "who shuffled these", "R3 Ann 0, Bob 15")
    [game], _ = read("".join(f"{stamp}{message}\n" for message in messages), chat="yes")
    assert (str(game.date), game.totals) == ("2024-11-28", two(40, 40))


def test_a_sentence_with_a_number_in_it_is_asked_about_and_not_refused():
    sheet = "Ann: 0, 30, 105\nBob: 45, 0, 0\n\nShall we play again in 2 weeks?\n"
    [game], [question], _ = read_asking(sheet)
    assert (question.key, game.totals) == ("words", two(135, 45))
    with pytest.raises(TransferError, match="Row 4"):
        read(sheet, words="points")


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


@pytest.mark.parametrize("corner", ["#", "No", "Seat"])
def test_numbers_beside_the_names_are_not_taken_for_rounds(corner):
    sheet = f"{corner},Player,Game 1,Game 2,Total\n1,Ann,100,230,330\n2,Bob,225,90,315\n3,Cy,110,315,425\n"
    assert totals(sheet) == [{"Ann": 100, "Bob": 225, "Cy": 110}, {"Ann": 230, "Bob": 90, "Cy": 315}]


@pytest.mark.parametrize("title", ["Ann = Dealer", "Ann = Red; Bob = Blue", "Bob = CHAMPION!!"])
def test_a_title_about_a_player_does_not_rename_them(title):
    assert totals(f"{title}\nRound,Ann,Bob\n1,0,25\n2,40,0\n") == [two(40, 25)]


@pytest.mark.parametrize("first", ["1st Ann 120", "Ann 120 (1st)", "Ann 120 - her 3rd win"])
def test_a_first_score_with_its_place_is_not_taken_for_a_title(first):
    with pytest.raises(TransferError, match="Row 1: write each name"):
        read(f"{first}\nBob 140\nCy 200\nDi 230\n")


@pytest.mark.parametrize("remark", ["Cy left early so her total is low", "Cy left before the runs"])
def test_a_remark_that_someone_left_is_asked_about_whatever_else_it_says(remark):
    _, [question], _ = read_asking(f"Date,Ann,Bob,Cy\n2024-01-15,195,140,60\n{remark}\n2024-01-22,95,240,160\n")
    assert question.key == "remark:row 2"


@pytest.mark.parametrize(
    "sheet",
    [
        "Player,Game 1,Game 2,Total,Rank\nAnn,100,130,230,1\nBob,225,90,315,2\n",
        "Game,Ann,Bob\n1,100,225\n2,130,90\nTotal,230,315\nRank,1,2\n",
    ],
)
def test_places_over_several_games_name_the_winner_of_none(sheet):
    assert totals(sheet) == [two(100, 225), two(130, 90)]
    assert [question.key[:4] for question in read_asking(sheet, "phase-10")[1]] == ["race", "race"]


def test_talk_between_the_rounds_in_a_chat_does_not_begin_a_game_unasked():
    messages = ("Ann 0, Bob 25", "Ann 40, Bob 0", "who shuffled these", "Ann 0, Bob 15", "Ann 20, Bob 0")
    sheet = "".join(f"3/14/24, 9:31 PM - Cy: {message}\n" for message in messages)
    assert [question.key for question in read_asking(sheet, answers={"chat": "yes"})[1]] == ["gap"]
    assert totals(sheet, chat="yes", gap="same") == [two(60, 40)]


@pytest.mark.parametrize(
    "sheet", ["[14/03/2024, 21:30] Ann: 195\n[14/03/2024, 21:31] Bob: 140\n", "3/14/2024 19:30 - Ann: 195, Bob: 140\n"]
)
def test_a_name_between_a_time_and_a_score_is_a_player(sheet):
    assert totals(sheet, chat="yes") == [two(195, 140)]


@pytest.mark.parametrize(
    ("columns", "key", "expected"),
    [
        ("Books,Cards", "part:cards", two(215, 230)),
        ("Melds,Went out", "part:went out", two(215, 230)),
        ("Points on table,Points in hand", "part:points in hand", two(105, 170)),
        ("Points,Minus", "part:minus", two(105, 170)),
    ],
)
def test_a_part_of_a_score_is_neither_dropped_nor_added_the_wrong_way_unasked(columns, key, expected):
    sheet = f"Hand,Player,{columns}\n1,Ann,120,0\n1,Bob,65,30\n2,Ann,40,55\n2,Bob,135,0\n"
    [game], [question], _ = read_asking(sheet, "500", {"scores": "rounds"})
    assert (question.key, game.totals) == (key, expected)


@pytest.mark.parametrize("pair", ["This hand,So far", "Hand score,Total score", "Scored,Total"])
def test_the_words_under_a_name_are_no_part_of_it(pair):
    assert totals(f",Ann,,Bob,\nHand,{pair},{pair}\n1,120,120,65,65\n2,40,160,135,200\n", "500") == [two(160, 200)]


def test_a_column_called_tot_beside_each_player_is_a_total():
    assert totals("Hand,Ann,Tot,Bob,Tot\n1,25,25,,\n2,,,40,40\n3,55,80,,\n4,30,110,,\n", "gin") == [two(110, 40)]


def test_races_that_begin_on_one_row_each_have_their_own_winner():
    sheet, answers = "Player,Game 1,Game 2\nAnn,100,130\nBob,225,90\n", {"race:row 2, game 1": "Bob"}
    games, _ = read(sheet, "phase-10", **answers, **{"race:row 2, game 2": "Ann"})
    assert [game.winners for game in games] == [["Bob"], ["Ann"]]


def test_a_race_with_a_winner_of_each_round_says_why_those_do_not_tell():
    _, [question], _ = read_asking("Hand,Winner,Ann,Bob\n1,Ann,0,50\n2,Bob,15,0\n", "phase-10")
    assert "has a “Winner” of each round, but not of the game" in question.detail


@pytest.mark.parametrize("first", ["Ann120", "Ann-120"])
def test_a_first_score_with_no_space_before_it_is_not_dropped_unasked(first):
    _, [question], _ = read_asking(f"{first}\nBob 140\nCy 200\nDi 230\n")
    assert question.text == f"Does “{first}” change a score?"
    assert totals("Xmas2019\nAnn 120\nBob 140\n") == [two(120, 140)]


@pytest.mark.parametrize(
    "heading", ["Player 1 name,Player 1 score,Player 2 name,Player 2 score", "Team 1,Team 1 Score,Team 2,Team 2 Score"]
)
def test_a_form_may_have_a_name_and_a_score_for_each_seat(heading):
    assert totals(f"Date,{heading}\n2025-01-15,Ann,180,Bob,220\n2025-01-22,Bob,95,Ann,140\n") == [
        two(180, 220),
        two(140, 95),
    ]


def test_a_player_who_goes_out_with_an_x_in_most_rounds_keeps_a_column():
    assert totals("M,Ann,Bob\n40,70,X\nX,35,35\nX,50,45\nX,95,10\n") == [{"M": 40} | two(250, 90)]


def test_a_hand_that_takes_several_rows_and_has_two_totals_does_not_end_the_game():
    first = "Hand 1,Base,600,200\n,Count,405,175\n,Hand total,1005,375\n,Running,1005,375\n"
    second = "Hand 2,Base,500,1200\n,Count,365,770\n,Hand total,865,1970\n,Running,1870,2345\n"
    assert totals(f",,Ann,Bob\n{first}{second}", "canasta") == [two(1870, 2345)]


def test_the_commas_of_dates_and_thousands_part_no_columns():
    games = (f"Mar. {day}, 1998\n       Ann     Bob\n1    1,315     -30\n2      490   1,210\n" for day in (14, 21))
    found, _ = read("\n".join(games), "canasta")
    assert [(game.date.day, game.totals) for game in found] == [(14, two(1805, 1180)), (21, two(1805, 1180))]


def test_a_score_that_stands_by_itself_may_be_a_correction():
    sheet = "Date,Player,Score\n2024-01-05,Ann,120\n2024-01-05,Bob,95\n2024-01-05,Bob,195\n"
    [game], [question], _ = read_asking(sheet)
    assert (question.key, game.totals) == ("lone", two(120, 95))
    with pytest.raises(TransferError, match="Row 4: move Bob’s 195"):
        read(sheet, lone="yes")


@pytest.mark.parametrize("labels", [("", "", ""), ("2 sets", "1 set 1 run", "2 runs")])
def test_a_grand_total_does_not_make_two_games_one(labels):
    game = "{0},0,25\n{1},40,0\n{2},0,30\nTotal,40,55\n{0},20,0\n{1},0,35\n{2},50,0\nTotal,70,35\n"
    sheet = f",Ann,Bob\n{game.format(*labels)}Grand total,110,90\n"
    answers = {} if labels[0] else {"after-total": "new"}  # with no labels, they may be the halves of one game
    assert totals(sheet, **answers) == [two(40, 55), two(70, 35)]


def test_a_caption_is_asked_about_where_the_rounds_of_one_day_count_on():
    rows = "2024-01-05,1,0,25\n2024-01-05,2,40,0\nGame 2\n2024-01-05,3,0,10\n2024-01-05,4,20,0\n"
    games, [question], _ = read_asking(f"Date,Round,Ann,Bob\n{rows}")
    assert (question.key, [game.totals for game in games]) == ("counts-on", [two(40, 25), two(20, 10)])


@pytest.mark.parametrize("first", ["195 pts", "195!", "195 for me"])
def test_players_who_each_send_their_own_score_are_all_kept(first):
    assert totals(f"[14/03/2024, 21:30] Ann: {first}\n[14/03/2024, 21:31] Bob: 140\n", chat="yes", words="remark") == [
        two(195, 140)
    ]


@pytest.mark.parametrize(
    "messages",
    [
        ("Ann: 0, 25, 10", "Bob: 40, 0, 0"),
        ("Ann: 35 / Bob: 40",),
        ("Round 1: Ann 0, Bob 40", "Round 2: Ann 35, Bob 0", "Total: Ann 35, Bob 40"),
    ],
)
def test_what_follows_the_time_in_a_log_is_not_taken_for_a_sender(messages):
    assert totals("".join(f"3/14/2024 19:30 - {message}\n" for message in messages), chat="yes") == [two(35, 40)]


def test_a_list_of_gin_hands_with_a_zero_for_the_loser_is_not_asked_about():
    assert totals("Ann 25\nBob 0\nAnn 0\nBob 30\nAnn 80\nBob 0\n", "gin") == [two(105, 30)]


def test_a_gap_in_a_list_of_gin_hands_may_begin_a_game():
    games, [question], _ = read_asking("Ann 15\nBob 20\nAnn 30\nAnn 25\n\nBob 40\nBob 30\nAnn 12\n", "gin")
    assert (question.key, [game.totals for game in games]) == ("gap", [two(70, 20), two(12, 70)])


def test_a_minus_is_not_taken_off_a_score_that_already_allows_for_it():
    rows = "1,Ann,120,0,120\n1,Bob,65,30,35\n2,Ann,40,55,-15\n2,Bob,135,0,135\n"
    [game], _, _ = read_asking(f"Hand,Player,Plus,Minus,Score\n{rows}", "500")
    assert game.totals == two(105, 170)


@pytest.mark.parametrize("last", ["Winner Bob 30", "Winner: Bob 30"])
@pytest.mark.parametrize("scores", ["Ann 40\nBob 30", "Ann 0, Bob 25\nAnn 40, Bob 0\nAnn 0, Bob 5"])
def test_a_line_that_gives_the_winner_and_their_total_is_not_counted(scores, last):
    [game], [question], _ = read_asking(f"{scores}\n{last}\n")
    assert (question.key, game.totals) == ("words", two(40, 30))


@pytest.mark.parametrize("first", ["Winner Bob 30", "Winner: Bob 30"])
def test_a_list_may_begin_with_its_winner(first):
    assert totals(f"{first}\nAnn 40\n") == [two(40, 30)]


def test_more_penalties_than_a_player_can_have_are_refused_plainly():
    rounds = "Round,Ann,Bob\n1,0,25\n2,40,0\n"
    assert totals(rounds + "Penalty,5,\nPenalty,,5\n" * 20) == [two(140, 125)]
    with pytest.raises(TransferError, match="Ann has more than 20 bonuses and penalties"):
        read(rounds + "Penalty,-5,\n" * 21)


def test_a_list_may_begin_with_its_loser():
    assert totals("Loser: Ann 40\nWinner: Bob 30\n") == [two(40, 30)]


def test_a_reply_that_repeats_a_score_is_not_added_to_it():
    messages = ("Cy: Ann 0, Bob 25", "Cy: Ann 40, Bob 0", "Bob: 40!", "Cy: Ann 0, Bob 10")
    with pytest.raises(TransferError, match="Row 3"):
        read("".join(f"[14/03/2024, 21:30] {message}\n" for message in messages))


def test_games_of_rummikub_that_are_added_up_each_day_may_be_rounds():
    days = "15.10.2023;1;61;-49;-12\n;2;-40;58;-18\n;Summe;21;9;-30\n29.10.2023;1;-10;-62;72\n;2;58;-24;-34\n"
    games, [question], _ = read_asking(f"Datum;Spiel;Ann;Bob;Cy\n{days};Summe;48;-86;38\n", "rummikub")
    assert (question.key, [game.totals["Ann"] for game in games]) == ("games-as-rounds", [21, 48])


def test_a_total_may_be_written_after_a_run_of_scores():
    assert totals("Ann - 80 0 15  total 95\nUncle Bob - 0 30 0  total 30\n") == [{"Ann": 95, "Uncle Bob": 30}]


def test_a_name_with_scores_in_it_is_asked_about():
    _, questions, _ = read_asking("Player,Score\nAnn,95\nBob,30\nCy 10 25,35\n")
    assert [question.key for question in questions] == ["column:cy 10 25"]


@pytest.mark.parametrize(("corner", "start"), [("Date,Player", "2025-01-12,"), ("Table 1", ""), ("", "")])
def test_wild_cards_may_head_the_rounds_whatever_stands_before_them(corner, start):
    sheet = f"{corner},9,10,J,Q,Total\n{start}Ann,0,10,0,0,10\n{start}Bob,9,0,11,5,25\n"
    assert totals(sheet, "five-crowns") == [two(10, 25)]


def test_a_heading_that_comes_again_above_a_shutout_begins_a_game():
    assert totals("Ann,Bob\n63,\n,22\n48,\nAnn,Bob\n75,\n39,\n", "gin") == [two(111, 22), two(114, 0)]


def test_left_may_head_a_part_of_each_players_score():
    [game], _, _ = read_asking(",Ann,,Bob,\nHand,Melds,Left,Melds,Left\n1,125,0,110,15\n2,70,20,90,0\n", "500")
    assert game.totals == two(175, 185)


def test_a_dealer_who_deals_again_begins_no_game():
    sheet = "Wild,Ann,Bob,Deal\n3s,6,0,Ann\n4s,0,14,Bob\n5s,3,0,Ann\n6s,0,2,Bob\n"
    assert totals(sheet, "three-thirteen") == [two(9, 16)]


def test_a_date_may_stand_in_the_corner_of_a_heading_of_two_rows():
    [game], _ = read("8/18/2024,Ann,,Bob,\nHand,Score,Total,Score,Total\n1,15,15,160,160\n2,75,90,-30,130\n", "500")
    assert (str(game.date), game.totals) == ("2024-08-18", two(90, 130))


def test_out_in_a_note_is_a_score_of_0():
    sheet = "Rd 1 - Ann 30, Bob out, Cy 10\nRd 2 - Ann out, Bob 5, Cy 75\nFinal - Ann 30, Bob 5, Cy 85\n"
    assert totals(sheet) == [two(30, 5) | {"Cy": 85}]


def test_someone_who_only_goes_out_together_with_others_is_a_player():
    sheet = "Round,Ann,Bob,Cy\n1,0,17,25\n2,14,0,0\n3,32,0,6\n4,0,11,17\n"
    assert totals(sheet, "five-crowns") == [two(46, 28) | {"Cy": 48}]


@pytest.mark.parametrize("remark", [" - went out", ", dropped out", "; sat out", ", Dee out"])
def test_a_remark_that_ends_in_out_adds_no_player(remark):
    [game], _, _ = read_asking(f"3/14/2024 Ann 120, Bob 95{remark}\n")
    assert game.totals == two(120, 95)


@pytest.mark.parametrize(
    ("labels", "part"),
    [
        (("2 sets", "1 set 1 run", "2 runs", "3 sets"), "Subtotal"),
        (("9", "10", "J", "Q"), "Total"),
        (("", "", "", ""), "Subtotal"),
    ],
)
def test_a_game_that_is_added_up_in_halves_is_not_split_unasked(labels, part):
    halves = "{0},0,25\n{1},40,0\n{part},40,25\n{2},0,30\n{3},20,0\n{part},20,30\n".format(*labels, part=part)
    games, [question], _ = read_asking(f"Round,Ann,Bob\n{halves}Grand total,60,55\n")
    assert (question.key, [game.totals for game in games]) == ("after-total", [two(60, 55)])


def test_a_total_so_far_beside_each_score_does_not_make_each_round_a_game():
    sheet = "Round 1\nAnn 25\nBob 0\nRound 2\nAnn 0, total 25\nBob 20, total 20\n"
    with pytest.raises(TransferError):
        read(sheet + "Round 3\nAnn 0, total 25\nBob 15, total 35\n")


@pytest.mark.parametrize(("heading", "lost"), [("Minus", -30), ("Minus", 10), ("In hand", -30)])
def test_points_that_may_be_taken_off_are_not_left_out_unasked(heading, lost):
    sheet = f"Hand,Player,Points,{heading},Bonus\n1,Ann,120,0,25\n1,Bob,65,{lost},0\n2,Ann,40,0,0\n2,Bob,135,0,25\n"
    key = f"part:{heading.lower()}"
    assert key in [question.key for question in read_asking(sheet, "500")[1]]
    assert totals(sheet, "500", **{key: "minus", "part:bonus": "score"}) == [two(185, 225 - abs(lost))]


@pytest.mark.parametrize("first", ["Winner Ann 40", "Winner: Ann 40"])
@pytest.mark.parametrize("scores", ["Ann 0, Bob 25\nAnn 40, Bob 0\nAnn 0, Bob 30", "Ann 0 40 0\nBob 25 0 30"])
def test_the_winners_total_above_the_rounds_is_not_counted(first, scores):
    [game], [question], _ = read_asking(f"{first}\n{scores}\n")
    assert (question.key, game.totals) == ("words", two(40, 55))


def test_someone_who_is_out_beside_final_scores_did_not_play():
    sheet = "3/14/2024 Ann 120, Bob 95, Cy out\n3/21/2024 Ann 50, Bob 130, Cy 80\n"
    assert totals(sheet) == [two(120, 95), two(50, 130) | {"Cy": 80}]


def test_a_note_may_say_who_went_out_after_their_score():
    assert totals("Round 1: Ann 20, Bob 80, Bob out\nRound 2: Ann 70, Bob 15, Ann out\n", "500") == [two(90, 95)]


@pytest.mark.parametrize("form", ["{} ({})", "{} = {}"])
def test_running_totals_in_a_note_do_not_make_each_round_a_game(form):
    rounds = f"Ann {form}, Bob {form}\n".format(40, 95, 80, 110)
    with pytest.raises(TransferError, match=r"Row 2: .* running total"):
        read(f"Ann 55, Bob 30\n{rounds}", "500")


@pytest.mark.parametrize("reply", ["40", "40 points ouch"])
def test_a_reply_to_the_one_who_keeps_score_is_not_counted(reply):
    messages = ("Ann: Ann 0, Bob 25", "Ann: Ann 40, Bob 0", f"Bob: {reply}", "Ann: Ann 0, Bob 10")
    with pytest.raises(TransferError, match=f"“Bob: {reply}”"):
        read("".join(f"[14/03/2024, 21:30] {message}\n" for message in messages))


def test_a_subtotal_does_not_end_a_game_unasked():
    games, [question], _ = read_asking(",Ann,Bob\n,0,25\n,40,0\nSubtotal,40,25\n,0,30\n,20,0\nSubtotal,20,30\n,60,55\n")
    assert (question.key, [game.totals for game in games]) == ("after-total", [two(60, 55)])


@pytest.mark.parametrize("stamp", ["3/14/24, 8:50 PM - ", "[3/14/24, 8:50:11 PM] ", "14/03/2024, 8:50 p.m. - "])
def test_the_time_of_a_message_is_no_part_of_its_senders_name(stamp):
    assert totals(f"{stamp}Ann: 120\n{stamp}Bob: 95\n", chat="yes") == [two(120, 95)]


def test_numbered_rounds_on_two_days_are_not_split_unasked():
    _, questions, _ = read_asking("14/03/2024 R1 Ann 0, Bob 25\n15/03/2024 R2 Ann 40, Bob 0\n")
    assert "counts-on" in [question.key for question in questions]


@pytest.mark.parametrize(
    "sheet",
    [
        ",Ann,Bob\n,0,25\n,40,0\nTotal,40,25\n,0,30\n,20,0\nTotal,20,30\nGrand total,60,55\n",
        "Ann,Bob\n0,25\n40,0\n40,25\n0,30\n20,0\n20,30\n60,55\n",
        "Contract,Ann,Bob\n2 sets,0,25\n1 set 1 run,40,0\nTotal,40,25\n2 runs,0,30\n3 sets,20,0\nTotal,20,30\n",
        ",Ann,Bob\n,0,25\n,40,0\nHand total,40,25\nGame total,40,25\n,0,30\n,20,0\nHand total,20,30\nGame total,60,55",
    ],
)
def test_a_total_that_may_be_of_part_of_a_game_does_not_end_it_unasked(sheet):
    assert "after-total" in [question.key for question in read_asking(sheet)[1]]
    [game], _, _ = read_asking(sheet, answers={"after-total": "same"})
    assert game.totals == two(60, 55)


@pytest.mark.parametrize("labels", [("2 sets", "2 runs"), ("3s", "4s"), ("First hand", "Second hand")])
def test_words_before_the_scores_do_not_make_each_round_a_game(labels):
    sheet = "{}: Ann 0, Bob 25\n{}: Ann 40, Bob 0\n".format(*labels)
    assert "captions" in [question.key for question in read_asking(sheet)[1]]
    assert [game.totals for game in read_asking(sheet, answers={"captions": "rounds"})[0]] == [two(40, 25)]


@pytest.mark.parametrize(
    ("sheet", "name"),
    [
        ("3/14/2024 Bob 95 beat Ann 120\n", "beat ann"),
        ("3/14/2024 Bob 95 vs Ann 120\n", "vs ann"),
        ("Ann 0, Bob 25\nAnn 40, Bob 0\nSorry Ann 45, Bob 0\n", "sorry ann"),
        ("Ann 0, Bob 25\nAnn 40, Bob 0\nBack in 5\nAnn 0, Bob 15\n", "back in"),
        ("Ann 0, Bob 25\nAnn 40, Bob 0\nOuch 40\nAnn 0, Bob 15\n", "ouch"),
    ],
)
def test_talk_among_the_scores_does_not_become_a_player_unasked(sheet, name):
    assert f"column:{name}" in [question.key for question in read_asking(sheet)[1]]


@pytest.mark.parametrize(
    "sheet",
    [
        "Ann 0 (0), Bob 30 (30)\nAnn 40 (40), Bob 0 (30)\nAnn 0 (40), Bob 15 (45)\n",
        "Ann 0 = 0, Bob 30 = 30\nAnn 40 = 40, Bob 0 = 30\nAnn 0 = 40, Bob 15 = 45\n",
        "3/14/2024 Ann 120 (2), Bob 95 (1), Cy 150 (3)\n",
    ],
)
def test_a_total_or_a_place_beside_each_score_is_not_taken_for_a_round(sheet):
    with pytest.raises(TransferError, match="Keep only the scores"):
        read(sheet)
