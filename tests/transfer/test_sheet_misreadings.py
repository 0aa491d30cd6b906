"""Sheets that are easy to misread come in right, or are asked about or refused."""

import pytest

from scorekeeper.transfer.errors import TransferError
from tests.transfer.test_sheet_questions import two
from tests.transfer.test_sheets import read, read_asking, totals, workbook


def test_a_table_of_standings_is_not_taken_for_a_game():
    sheet = "Player,Games,Wins,Points\nAnn,12,5,1840\nBob,12,7,1610\n"
    with pytest.raises(TransferError, match="What may not be a game is left out"):
        read(sheet)
    assert totals(sheet, list="yes") == [two(1840, 1610)]


def test_two_columns_for_each_player_are_not_taken_for_four_players():
    [game], questions, _ = read_asking("Hand,Al +,Al -,Bo +,Bo -\n1,150,0,90,-35\n2,60,-20,20,0\n", "500")
    assert ([question.key for question in questions], game.totals) == (["part:+", "part:-"], {"Al": 190, "Bo": 75})


def test_a_tab_for_each_round_is_not_taken_for_a_game_each():
    tabs = {f"Round {n}": [["Player", "Score"], ["Ann", 0], ["Bob", 25 * n]] for n in (1, 2)}
    with pytest.raises(TransferError, match="What may not be a game is left out"):
        read(workbook(**tabs))
    assert totals(workbook(**tabs), **{"one-round": "yes"}) == [two(0, 25), two(0, 50)]


def test_a_row_for_each_score_may_be_sorted_by_round():
    rows = ["1,1,Ann,0", "1,1,Bob,25", "2,1,Ann,30", "2,1,Bob,0", "1,2,Ann,40", "1,2,Bob,0", "2,2,Ann,0", "2,2,Bob,15"]
    assert totals("\n".join(["Game,Round,Player,Score", *rows])) == [two(40, 25), two(30, 15)]


@pytest.mark.parametrize("ruled", [",-,-,,-", "----,----,----,----,----"])
def test_a_line_under_the_heading_does_not_hide_the_games_of_a_row_for_each_score(ruled):
    rows = [f"2022-01-15,{row}" for row in ("1,1,Ann,0", "1,1,Bob,25", "2,1,Ann,30", "2,1,Bob,0")]
    assert totals("\n".join(["Date,Game,Round,Player,Score", ruled, *rows])) == [two(0, 25), two(30, 0)]


def test_the_hands_of_hollywood_do_not_tell_who_won(run):
    """Ann's hands are fewer points than Bob's, but they are written in more games."""
    sheet = "Round,Ann,Bob\n1,0,95\n2,10,0\n3,10,0\n4,35,0\n5,35,0\n"
    command = ("import", "-", "--family", "Copy", "--rules", "hollywood")
    assert "Who won? Row 2. In Hollywood Gin" in run(*command, given=sheet, fails=True).stderr
    assert "(Ann won)" in run(*command, "--answer", "race:row 2", "Ann", given=sheet).stdout


@pytest.mark.parametrize(
    "sheet",
    [
        "Ann 1,Bob 1,Ann 2,Bob 2,Ann 3,Bob 3\n25,,,,,\n,30,,,,\n40,,40,,,\n40,,40,,40,\n",
        "Ann,,,Bob,,\nGame 1,Game 2,Game 3,Game 1,Game 2,Game 3\n25,,,,,\n,,,30,,\n40,40,,,,\n40,40,40,,,\n",
        "Ann,Bob,,Ann,Bob,,Ann,Bob\n105,50,,130,45,,120,25\n",
        "Ann1,Bob1,Ann2,Bob2,Ann3,Bob3\n105,50,130,45,120,25\n",
    ],
)
def test_the_three_games_of_hollywood_side_by_side_are_refused(sheet):
    with pytest.raises(TransferError, match="Hollywood Gin is one game here"):
        read_asking(sheet, "hollywood")


def test_three_numbered_games_of_hollywood_may_be_one():
    sheet = "Game,Ann,Bob\n1,105,50\n2,130,45\n3,120,25\n"
    with pytest.raises(TransferError, match="Give each player one total"):
        read_asking(sheet, "hollywood")
    assert totals(sheet, "hollywood", **{"at-once": "several"}) == [two(105, 50), two(130, 45), two(120, 25)]


def test_a_short_tally_across_days_is_asked_about():
    sheet = "Date,Ann,Bob\n2024-01-15,510,385\n2024-01-22,905,900\n2024-01-29,1430,1240\n"
    games, questions, _ = read_asking(sheet, "500")
    assert [question.key for question in questions] == ["scores-running", "carried"]
    assert [game.totals for game in games] == [two(510, 385), two(395, 515), two(525, 340)]


def test_final_scores_may_be_sorted_by_player():
    scores = {"Ann": (145, 260), "Bob": (210, 95), "Cy": (305, 180)}
    rows = [f"2024-04-1{day + 3},{name},{each[day]}" for name, each in scores.items() for day in (0, 1)]
    assert totals("\n".join(["Date,Player,Score", *rows])) == [two(145, 210) | {"Cy": 305}, two(260, 95) | {"Cy": 180}]


def test_a_table_number_that_comes_again_is_another_game():
    sheet = "Table,Player,Score\n1,Ann,120\n1,Bob,95\n2,Cy,80\n2,Ann,145\n1,Di,110\n1,Ed,75\n"
    assert totals(sheet) == [two(120, 95), {"Cy": 80, "Ann": 145}, {"Di": 110, "Ed": 75}]


def test_a_remark_about_someone_who_did_not_win_raises_no_question():
    sheet = "Date,Ann,Bob,Cy,Notes\n2021-03-04,180,220,295 (left early),Bob came late\n"
    assert totals(sheet) == [two(180, 220) | {"Cy": 295}]


@pytest.mark.parametrize("note", ["Late night", "no pie left", "Ann won by 40"])
def test_a_remark_about_the_evening_raises_no_question(note):
    assert totals(f"Date,Ann,Bob,Notes\n2021-03-04,180,220,{note}\n") == [two(180, 220)]


def test_a_newcomer_is_not_doubted_for_having_no_total_in_an_earlier_game():
    first = "Ann,Bob\n120,85\n200,95\n190,130\n510,310\n"
    second = "Ann,Bob,Cy\n60,140,35\n75,180,110\n90,195,80\n225,515,225\n"
    assert totals(f"{first}\n{second}", "500") == [two(510, 310), two(225, 515) | {"Cy": 225}]


def test_wild_cards_may_head_the_rounds():
    sheet = "Player,3,4,5,6,7,8,9,10,J,Q,K\nAnn,0,5,12,0,8,20,0,4,9,0,15\nBob,7,0,0,18,0,0,25,0,0,30,0\n"
    assert totals(sheet, "three-thirteen") == [two(73, 80)]


def test_rounds_that_a_sheet_puts_in_games_may_pass_the_target():
    assert totals("Game,Round,Ann,Bob\n1,1,620,385\n1,2,45,1010\n", "500") == [two(665, 1395)]


def test_each_players_row_may_have_a_note():
    [game], _ = read("Player,Score,Notes\nAnn,180,hosted\nBob,220,birthday\nCy,295,hosted\n")
    assert game.note == "hosted; birthday"


@pytest.mark.parametrize(
    ("heading", "column"),
    [
        ("Lead", (35, -20, 45, 95, 60)),
        ("Ahead", (35, -20, 45, 95, 60)),
        ("Gap", (35, 20, 45, 95, 60)),
        ("Net", (35, -55, 65, 50, -35)),
        ("Spread", (-35, 55, -65, -50, 35)),
    ],
)
def test_how_far_one_of_two_players_is_ahead_is_not_a_third_player(heading, column):
    rows = zip(range(1, 6), (90, 70, 145, 110, 100), (55, 125, 80, 60, 135), column, strict=True)
    sheet = "\n".join(",".join(map(str, row)) for row in [("Hand", "Ann", "Bob", heading), *rows])
    [game], [question], _ = read_asking(sheet, "500")
    assert (question.key, game.totals) == (f"column:{heading.lower()}", two(515, 455))


@pytest.mark.parametrize(
    ("heading", "column"), [("Lead", (80, 45, 145)), ("Gap", (80, 45, 145)), ("Best", (120, 120, 110))]
)
def test_a_winning_margin_or_a_record_is_not_a_player(heading, column):
    rows = ("2024-01-06,120,200,340", "2024-02-03,310,145,190", "2024-03-02,255,280,110")
    sheet = f"Date,Ann,Bob,Cy,{heading}\n" + "".join(map("{},{}\n".format, rows, column))
    games, [question], _ = read_asking(sheet)
    assert (question.key, games[0].players) == (f"column:{heading.lower()}", ["Ann", "Bob", "Cy"])


@pytest.mark.parametrize(
    ("ann", "total"),
    [
        ("145 + 110 - 95 + 30", 190),
        ("145 - 110 + 95 + 30", 160),
        ("145, 110, - 95, 30", 190),
        ("145, 110, -, 30", 285),
        ("145 110 - 30", 285),
        ("+145 - +110 +30", 285),
    ],
)
def test_a_minus_sign_in_a_note_may_stand_apart_from_its_number(ann, total):
    assert totals(f"Ann: {ann}\nBob: 180, 65, 25, 70\n", "500") == [two(total, 340)]


def test_a_note_of_sums_may_have_a_line_that_only_takes_away():
    assert totals("Ann 145 + 110 + 95\nBob 180 - 65 − 25\n", "500") == [two(350, 90)]


@pytest.mark.parametrize("row", ["120   - 15", "- 20  15", "120 15 30"])
def test_a_number_too_many_among_spaced_columns_is_not_taken_for_a_label(row):
    with pytest.raises(TransferError, match="Row 3 has more scores than names"):
        read_asking(f"Ann   Bob\n85    40\n{row}\n65    110\n", "500")


@pytest.mark.parametrize("name", ["Tot", "Low", "Champ"])
@pytest.mark.parametrize(
    "sheet", ["Player,Score\nAnn,180\nBob,220\n{},95\n", "Date,Ann,Bob,{}\n2024-01-05,180,220,95\n"]
)
def test_a_player_who_is_called_like_a_heading_is_not_dropped(sheet, name):
    [game], questions, _ = read_asking(sheet.format(name))
    assert name in game.players or [question.key for question in questions] == [f"column:{name.lower()}"]
    assert totals(sheet.format(name), **{f"column:{name.lower()}": "player"}) == [two(180, 220) | {name: 95}]


@pytest.mark.parametrize(
    "sheet",
    [
        "Player,R1,R2,R3,Tot\nAnn,0,40,25,65\nBob,35,0,0,35\n",
        "Round,Ann,Tot,Bob,Tot\n1,0,0,35,35\n2,40,40,0,35\n3,25,65,0,35\n",
        "Round,Ann,Bob\n1,0,35\n2,40,0\n3,25,0\nTot,65,35\n",
    ],
)
def test_tot_is_still_short_for_total(sheet):
    assert totals(sheet) == [two(65, 35)]


def test_the_one_column_that_the_family_does_not_know_is_asked_about():
    sheet = "Date,Ann,Bob,Kitty\n2024-01-05,180,220,95\n2024-01-12,140,110,260\n"
    _, [question], _ = read_asking(sheet, players={"ann", "bob"})
    assert (question.key, question.proposed) == ("column:kitty", "player")


@pytest.mark.parametrize(
    "sheet",
    [
        "Round,Ann,Bob,Kitty\n1,20,35,0\n2,0,40,55\n",
        "Date,Ann,Bob,Kitty\n2024-01-05,180,220,95\n2024-01-12,140,110,\n",
        "Date,Ann,Bob,Kitty,Winner\n2024-01-05,180,220,95,Kitty\n",
    ],
)
def test_a_guest_who_goes_out_or_wins_or_stays_away_is_not_asked_about(sheet):
    games, questions, _ = read_asking(sheet, players={"ann", "bob"})
    assert (questions, games[0].players) == ([], ["Ann", "Bob", "Kitty"])


@pytest.mark.parametrize(
    "sheet",
    [
        "Player,Score,Rank\nAnn,220,1\nBob,180,2\n",
        "Place,Player,Score\n1st,Ann,220\n2nd,Bob,180\n",
        "Round,Ann,Bob\n1,0,180\n2,220,0\nTotal,220,180\nPlace,1,2\n",
    ],
)
def test_places_that_disagree_with_the_rules_are_asked_about(sheet):
    [game], [question], _ = read_asking(sheet)
    assert (question.key, game.totals) == ("winner", two(220, 180))
    assert read(sheet, winner="written")[0][0].winners == ["Ann"]
    assert totals(sheet, "500") == [two(220, 180)]


def test_numbered_games_of_rummikub_above_a_total_may_be_rounds():
    sheet = "Game,Ann,Bob,Cy\n1,24,-5,-19\n2,-6,17,-11\n3,-32,-13,45\nTotal,-14,-1,15\n"
    [game], [question], _ = read_asking(sheet, "rummikub")
    assert (question.key, game.totals) == ("games-as-rounds", two(-14, -1) | {"Cy": 15})
    assert len(totals(sheet, "rummikub", **{"games-as-rounds": "games"})) == 3


@pytest.mark.parametrize(
    "sheet",
    [
        "Hand,Ann melds,Ann left,Bob melds,Bob left\n1,150,0,90,35\n2,60,20,20,0\n",
        "Hand,Player,Melds,Left in hand\n1,Ann,150,0\n1,Bob,90,-35\n2,Ann,60,20\n2,Bob,20,0\n",
    ],
)
def test_the_cards_left_in_a_hand_can_be_taken_off(sheet):
    [game], questions, _ = read_asking(sheet, "500")
    assert (questions[-1].proposed, game.totals) == ("minus", two(190, 75))


def test_points_that_are_spelt_out_in_a_remark_are_asked_about():
    _, [question], _ = read_asking("Round,Ann,Bob\n1,0,35\n2,40,0\nAdd fifty to Bob for a false call\n")
    assert question.key == "words"


@pytest.mark.parametrize(
    "sheet",
    [
        "Date,Ann,Bob,Cy,Notes\n2024-01-05,180,220,45,Cy had to fetch the kids\n",
        "Date,Ann,Bob,Cy\n2024-01-05,180,220,45\nCy fell asleep\n",
        "Round,Ann,Bob,Cy\n1,0,35,20\n2,40,0,0\n3,0,25,0\nCy went home\n",
    ],
)
def test_a_remark_about_someone_with_a_suspiciously_low_total_is_asked_about(sheet):
    _, [question], _ = read_asking(sheet)
    assert (question.text, question.answers["stayed"]) == ("Who won?", "The best of the others")


@pytest.mark.parametrize("note", ["Cy won easily", "Cy’s birthday", "Bob was unlucky", "Played late"])
def test_a_big_win_with_an_ordinary_remark_raises_no_question(note):
    assert totals(f"Date,Ann,Bob,Cy,Notes\n2024-01-05,180,220,45,{note}\n") == [two(180, 220) | {"Cy": 45}]


def test_a_shutout_is_kept_where_only_the_winner_of_each_hand_is_named():
    sheet = "Game,Winner,Points\n1,Ann,53\n,Ann,52\n2,Bob,34\n,Ann,60\n,Ann,52\n"
    assert totals(sheet, "gin") == [two(105, 0), two(112, 34)]


def test_a_list_of_who_won_each_hand_of_gin_has_a_round_for_each_line():
    [game], _ = read("Ann 11\nBob 7\nBob 45\nBob 11\nAnn 96\n", "gin")
    assert (game.totals, len(game.rounds)) == (two(107, 63), 5)


def test_a_list_in_which_two_take_turns_may_be_hands_or_short_games():
    sheet = "Ann 11\nBob 7\nAnn 5\nBob 45\nBob 11\nAnn 91\n"
    [game], [question], _ = read_asking(sheet, "gin")
    assert (question.key, game.totals) == ("hands", two(107, 63))
    assert totals(sheet, "gin", hands="games") == [two(11, 7), two(5, 45), two(91, 11)]


def test_a_day_of_the_month_in_a_message_is_no_score():
    assert totals("Game 1\nAnn 215\nBob 260\n\nRematch on the 14th, you in?\n") == [two(215, 260)]


def test_numbered_rounds_may_head_a_table_with_other_columns():
    sheet = ",1,2,3,Penalty,Total,Paid?\nAnn,40,0,55,,95,y\nBob,0,10,0,50,60,owes\n"
    assert totals(sheet) == [two(95, 60)]


def test_a_blank_form_in_a_workbook_is_left_out():
    heading, needs = ["#", "Need", "Ann", "Bob"], ([1, "2 sets"], [2, "2 runs"])
    blank = [heading, *needs, ["", "Total", 0, 0]]
    games, _ = read(workbook(Friday=[heading, [*needs[0], 0, 25], [*needs[1], 40, 0]], Blank=blank))
    assert [game.totals for game in games] == [two(40, 25)]


def test_a_title_that_mentions_the_pad_names_no_game():
    assert totals("From the pad in the drawer\nRound,Ann,Bob\n1,0,25\n2,40,0\n") == [two(40, 25)]


@pytest.mark.parametrize("dates", [["24-03-14"], ["24-03-14", "24-03-21"], ["24/03/14", "24/04/02"]])
def test_short_dates_may_begin_with_the_year(dates):
    sheet = "Date,Ann,Bob\n" + "".join(f"{date},120,{200 + 5 * n}\n" for n, date in enumerate(dates))
    assert [question.key for question in read_asking(sheet)[1]] == ["year-first"]
    for answer, day in (("yes", "2024-03-14"), ("no", "2014-03-24")):
        assert str(read(sheet, **{"year-first": answer})[0][0].date) == day


@pytest.mark.parametrize("dates", [("14-03-24", "21-03-24"), ("25/12/23", "26/12/23"), ("12-25-23", "12-25-24")])
def test_short_dates_that_plainly_end_with_the_year_raise_no_question(dates):
    games, _ = read("Date,Ann,Bob\n{},120,200\n{},310,150\n".format(*dates))
    assert [f"{game.date:%y}" for game in games] == [date[-2:] for date in dates]


def test_two_columns_of_dates_may_have_the_same_heading():
    sheet = "Date,Date,Ann,Bob\n2024-02-01,2024-01-05,120,200\n"
    [question] = read_asking(sheet)[1]
    days = [str(read(sheet, **{question.key: answer})[0][0].date) for answer in question.answers]
    assert days == ["2024-02-01", "2024-01-05"]


@pytest.mark.parametrize("name", ["Jo Place", "Sum Yi", "Tally Jones"])
def test_a_name_may_have_a_word_that_heads_other_columns(name):
    assert totals(f"Round,Ann,Bob,{name}\n1,0,25,60\n2,40,0,35\n3,15,70,0\n") == [two(55, 95) | {name: 95}]


def test_a_players_own_sum_is_no_player():
    assert totals("Round,Ann,Sum Ann,Bob,Sum Bob\n1,0,0,45,45\n2,40,40,0,45\n") == [two(40, 45)]


@pytest.mark.parametrize(
    "sheet",
    [
        "Date,Ann,Bob\n2024-01-05,120 W,95\n",
        "Player,Score\nAnn,120*\nBob,95\n",
        "Round,Ann,Bob\n1,0,25\n2,40,0\nTotal,40 🏆,25\n",
        "Round,Ann,Bob\n1,0,25\n2,40,0\nTotal,40,25\n,winner,\n",
    ],
)
def test_a_winners_mark_that_disagrees_with_the_totals_is_asked_about(sheet):
    assert [question.key for question in read_asking(sheet)[1]] == ["winner"]
    assert read(sheet, winner="written")[0][0].winners == ["Ann"]


def test_a_star_may_be_a_footnote_so_it_settles_nothing():
    assert totals("Date,Ann,Bob\n2024-01-05,120,95*\n") == [two(120, 95)]
    [question] = read_asking("Date,Ann,Bob\n2024-01-05,120*,95\n", "phase-10")[1]
    assert question.key.startswith("race")
