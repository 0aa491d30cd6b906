"""Reading score sheets, with no database."""

import datetime
import io
import re

import pytest
from openpyxl import Workbook

from scorekeeper.rummy.rules.presets import preset
from scorekeeper.transfer.errors import AmbiguousFile, TransferError
from scorekeeper.transfer.sheets import Choices, SheetFile

ROUNDS = [{"Ann": 0, "Bob": 30, "Cy": 15}, {"Ann": 25, "Bob": 0, "Cy": 45}, {"Ann": 5, "Bob": 55, "Cy": 0}]
TOTALS = {"Ann": 30, "Bob": 85, "Cy": 60}
CLEAN = "Round,Ann,Bob,Cy\n1,0,30,15\n2,25,0,45\n3,5,55,0\n"


def read(sheet, rules="crummy", **choices):
    sheet = SheetFile(sheet.encode() if isinstance(sheet, str) else sheet, Choices(preset(rules).rules, **choices))
    return sheet.games(), sheet.warnings


def totals(sheet, rules="crummy", **choices):
    games, warnings = read(sheet, rules, **choices)
    assert warnings == []
    return [game.totals for game in games]


def workbook(merged=None, **tabs):
    book, file = Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, rows in tabs.items():
        tab = book.create_sheet(name)
        for row in rows:
            tab.append(row)
        if merged:
            tab.merge_cells(merged)
    book.save(file)
    return file.getvalue()


SAME_GAME = {
    "clean": CLEAN,
    "semicolons": CLEAN.replace(",", ";"),
    "tabs and old Mac line ends": CLEAN.replace(",", "\t").replace("\n", "\r"),
    "Excel's hint": "sep=;\n" + CLEAN.replace(",", ";"),
    "a title with a year, above a list for each player": "Christmas 2024\nAnn: 0, 25, 5\nBob: 30, 0, 55\nCy: 15, 45, 0",
    "a quotation mark that opens a row": CLEAN.replace("\n2,", '\n"2,'),
    "totals in brackets": "Ann: 0, 25, 5 (30)\nBob: 30, 0, 55 (85)\nCy: 15, 45, 0 (60)\n",
    "a total row in brackets": CLEAN + "Total,(30),(85),(60)\n",
    "a code fence": f"```csv\n{CLEAN}```\n",
    "a Markdown table": "| Round | Ann | Bob | Cy |\n|---|--:|--:|--:|\n| 1 | 0 | 30 | 15 |\n| 2 | 25 | - | 45 |\n"
    "| 3 | 5 | 55 | 0 |\n",
    "titles and blank rows": "Our game,by Oma\nRows,3\n\n" + CLEAN.replace("\n2", "\n,,,\n\n2"),
    "no column of rounds": "Ann,Bob,Cy\n0,30,15\n25,0,45\n5,55,0\n",
    "rounds headed in another language": CLEAN.replace("Round", "Kierros"),
    "cards dealt under no heading": ",Ann,Bob,Cy\n7,0,30,15\n8,25,0,45\n9,5,55,0\n",
    "a dealer, a wild and a sum": "Hand,Wild,Dealer,Ann,Bob,Cy,Total\n1,3,Ann,0,30,15,45\n2,4,Bob,25,0,45,70\n"
    "3,5,Cy,5,55,0,60\n",
    "marks and a blank for going out": "Round,Ann,Bob,Cy\n1,✓,30,15\n2,25,,45\n3,5,55,OUT\n",
    "numbers dressed up": "Round;Ann;Bob;Cy\n1;0,0;30 pts;+15\n2;10+15;0;=50-5\n3;５;55.0;0\n",
    "rounds never played": CLEAN + "4,,,\n5,,,\nTotal,30,85,60\n",
    "a total with no label": CLEAN + ",30,85,60\n",
    "a total on top": "Round,Ann,Bob,Cy\nTotal,30,85,60\n1,0,30,15\n2,25,0,45\n3,5,55,0\n",
    "a total after every round": "Round,Ann,Bob,Cy\n1,0,30,15\n2,25,0,45\nTotal,25,30,60\n3,5,55,0\nTotal,30,85,60\n",
    "a total part of the way down": ",Ann,Bob,Cy\n,0,30,15\n,25,0,45\nTotal,25,30,60\n,5,55,0\nTotal,30,85,60\n",
    "sums between the rounds": "Ann,Bob,Cy\n0,30,15\n25,0,45\n25,30,60\n5,55,0\n30,85,60\n",
    "places and a winner below": CLEAN + "Total,30,85,60\nPlace,1,3,2\nAverage,10,28.3,20\nWinner,Ann\n",
    "a ruled line and units": CLEAN.replace("Cy\n", "Cy\n,pts,pts,pts\n,-,-,-\n"),
    "standings in the margin": "Round,Ann,Bob,Cy,,Player,Total\n1,0,30,15,,Ann,30\n2,25,0*,45,,Bob,85\n3,5,55,0\n",
    "a remark between rounds": CLEAN.replace("\n3", "\nStopped for tea\n3"),
    "a total column beside each player": "Round,Ann,Ann total,Bob,Bob total,Cy,Cy total\n1,0,0,30,30,15,15\n"
    "2,25,25,0,30,45,60\n3,5,30,55,85,0,60\n",
    "unheaded totals": "Round,Ann,,Bob,,Cy,\n1,0,0,30,30,15,15\n2,25,25,0,30,45,60\n3,5,30,55,85,0,60\n",
    "two rows of headings": ",Ann,,Bob,,Cy,\nRound,Score,Total,Score,Total,Score,Total\n1,0,0,30,30,15,15\n"
    "2,25,25,0,30,45,60\n3,5,30,55,85,0,60\n",
    "headings with a unit": CLEAN.replace("Ann,Bob,Cy", "Ann's score,Bob (points),Cy pts"),
    "a stray quotation mark": 'Round,Ann,Bob,Cy,Notes\n1,0,30,15,"close\n2,25,0,45\n3,5,55,0\n',
    "players in rows": "Player,1,2,3,Total\nAnn,0,25,5,30\nBob,30,0,55,85\nCy,15,45,0,60\n",
    "players in rows, right to left": "Total,R3,R2,R1,Player\n30,5,25,0,Ann\n85,55,0,30,Bob\n60,0,45,15,Cy\n",
    "players in rows under contracts": ",2 sets,run and set,2 runs\nAnn,0,25,5\nBob,30,,55\nCy,15,45,0\n",
    "all turned round": "Round,1,2,3\nContract,2 sets,run and set,2 runs\nAnn,0,25,5\nBob,30,0,55\nCy,15,45,0\n",
    "players in rows with no heading": "Ann,0,25,5\nBob,30,0,55\nCy,15,45,0\n",
    "a row per score, sorted by player": "Name,Hand,Points\nAnn,1,0\nAnn,2,25\nAnn,3,5\nBob,1,30\nBob,2,0\nbob,3,55\n"
    "Cy,1,15\nCy,2,45\nCy,3,0\n",
    "a line ruled above the sum": "Ann,Bob,Cy\n0,30,15\n25,0,45\n5,55,0\n---,---,---\n30,85,60\n",
    "a double line": CLEAN + "===,===,===,===\nTotal,30,85,60\n",
    "“Player” in the corner and the totals on top": "Player,Ann,Bob,Cy\nTotal,30,85,60\nRound 1,0,30,15\n"
    "Round 2,25,0,45\nRound 3,5,55,0\n",
    "buys beside each player": "Round,Ann,Ann's buys,Bob,Bob buys,Cy\n1,0,1,30,2,15\n2,25,0,0,3,45\n3,5,2,55,1,0\n",
    "the cards, the decks and the pot": "# of cards,Ann,Bob,Cy,No. of decks,Pot\n7,0,30,15,2,1\n8,25,0,45,2,2\n"
    "9,5,55,0,2,3\n",
    "money under the total": CLEAN + "Total,30,85,60\nOwes,0,$5.50,$3\n",
    "the heading again on a new page": CLEAN.replace("\n3", "\nRound,Ann,Bob,Cy\n3") + "Total,30,85,60\n",
    "phases": "Phase,Ann,Level,Bob,Cy\n1,0,1,30,15\n1,25,2,0,45\n2,5,2,55,0\n",
    "the most and least of each round": "Player,R1,R2,R3\nAnn,0,25,5\nBob,30,0,55\nCy,15,45,0\n"
    "Max,30,45,55\nMin,0,0,0\n",
    "a total in a word that we don't know": CLEAN + "Yhteensä,30,85,60\n",
    "a ruled line under wild cards": "Wild,Ann,Bob,Cy\n-,-,-,-\n3,0,30,15\n4,25,0,45\n5,5,55,0\n",
    "“Player” in the far corner": "Ann,Bob,Cy,Player\n30,85,60,Total\n0,30,15,R1\n25,0,45,R2\n5,55,0,R3\n",
    "who went out": "Round,Ann,Bob,Cy,Went out\n1,0,30,15,Ann\n2,25,0,45,Bob\n3,5,55,0,Cy\n",
    "a heading with no corner": "Ann,Bob,Cy\n0,0,30,15\n1,25,0,45\n2,5,55,0\n",
    "an id and the lowest of each row": "Id,Ann,Bob,Cy,Low\n7,0,30,15,0\n8,25,0,45,0\n9,5,55,0,0\n",
    "a block for each round": "Round 1\nAnn 0\nBob 30\nCy 15\n\nRound 2\nAnn 25\nBob 0\nCy 45\n\n"
    "Round 3\nAnn\t5\nBob: 55\nCy 0\n",
    "a row per score, with cards left": "roundNumber,playerName,Penalty points,Cards\n"
    + "".join(f"{n},{name},{points},2\n" for n, row in enumerate(ROUNDS, 1) for name, points in row.items()),
    "a bullet before each player": "- Ann: 0, 25, 5\n- Bob: 30, 0, 55\n* Cy: 15, 45, 0\n",
    "contracts in short under no heading": ",Ann,Bob,Cy\n3/3,0,30,15\n3/4,25,0,45\n4/4,5,55,0\n",
    "a blank row under every round": "Ann,Bob,Cy\n\n0,30,15\n\n25,0,45\n\n5,55,0\n",
    "the dealers under no heading": ",Ann,Bob,Cy\nAnn,0,30,15\nBob,25,0,45\nAnn,5,55,0\n",
    "rounds named for the wild card": "Round,Ann,Bob,Cy\n10,0,30,15\nJack,25,0,45\nQueen,5,55,0\n",
    "single spaces": "Ann Bob Cy\n0 30 15\n25 0 45\n5 55 0\n",
    "single spaces and labels": "Ann Bob Cy\nRound 1: 0 30 15\nRound 2: 25 - 45\nRound 3: 5 55 0\nTotal 30 85 60\n",
    "columns lined up with spaces": "Round    Ann  Bob   Cy\n-----------------\n2 sets         30   15\n"
    "run, set  25    0   45\n2 runs     5   55\n",
    "a line for each player": "Friday rummy\nAnn: 0, 25, 5\nBob: 30, 0, 55\nCy: 15, 45, 0\n",
    "names and scores in pairs": "Ann 0, Bob 30, Cy 15\nAnn 25, Bob 0, Cy 45\nBob 55, Ann 5, Cy 0\n",
}


NOT_COUNTED = {
    "titles and blank rows": "in row 2 (“Rows”)",
    "a dealer, a wild and a sum": "under “Wild”",
    "places and a winner below": "in rows 6 (“Place”) and 7 (“Average”)",
    "standings in the margin": "under “Total”",
    "buys beside each player": "under “Ann's buys” and “Bob buys”",
    "the cards, the decks and the pot": "under “# of cards”, “No. of decks” and “Pot”",
    "money under the total": "in row 6 (“Owes”)",
    "phases": "under “Level”",
    "the most and least of each round": "in rows 5 (“Max”) and 6 (“Min”)",
    "a ruled line under wild cards": "under “Wild”",
    "a row per score, with cards left": "under “Cards”",
}


@pytest.mark.parametrize("form", SAME_GAME)
def test_every_form_gives_the_same_game_as_the_clean_one(form):
    [game], warnings = read(SAME_GAME[form])
    assert (game.players, game.rounds, game.date) == (["Ann", "Bob", "Cy"], ROUNDS, None)
    assert warnings == ([f"The numbers {NOT_COUNTED[form]} are not counted."] if form in NOT_COUNTED else [])


@pytest.mark.parametrize("mark", ['"', '""""', "”", "Ditto"])
def test_a_ditto_mark_repeats_the_date(mark):
    [game], warnings = read(f"Date,Ann,Bob,Cy\n2021-03-14,0,30,15\n{mark},25,0,45\n{mark},5,55,0\n")
    assert (game.rounds, game.date, warnings) == (ROUNDS, datetime.date(2021, 3, 14), [])


def test_a_round_that_everyone_lost_is_no_total():
    assert totals("Ann,Bob\n60,30\n25,10\n(20),(15)\n", "500") == [{"Ann": 65, "Bob": 25}]


BODY = CLEAN.partition("\n")[2]
TWO_GAMES = {
    "the heading again": CLEAN + "\n" + CLEAN,
    "rounds start again": CLEAN + BODY,
    "a caption": "Game 1\nAnn,Bob,Cy\n0,30,15\n25,0,45\n5,55,0\nGame 2\n0,30,15\n25,0,45\n5,55,0\n",
    "a total": ",Ann,Bob,Cy\n" + ",0,30,15\n,25,0,45\n,5,55,0\nTotal,30,85,60\n" * 2,
    "a caption in the corner": "".join(CLEAN.replace("Round", f"Game {number}") for number in "12"),
    "names beside their scores": "Player 1,Score 1,Player 2,Score 2,Player 3,Score 3\nAnn,30,Bob,85,Cy,60\n"
    "Cy,60,Ann,30,Bob,85\n",
    "names, and then their scores": "Player 1,Player 2,Player 3,Score 1,Score 2,Score 3\nAnn,Bob,Cy,30,85,60\n"
    "Cy,Ann,Bob,60,30,85\n",
    "a number beside each game's first round": "Game,Round,Ann,Bob,Cy\n"
    + "".join(f"{n},1,0,30,15\n,2,25,0,45\n,3,5,55,0\n" for n in "12"),
    "a date beside each game's first round": "Date,Round,Ann,Bob,Cy\n"
    + "".join(f"2021-03-0{n},1,0,30,15\n,2,25,0,45\n,3,5,55,0\n" for n in "12"),
    "a date beside each game's first player": "Date,Player,R1,R2,R3\n"
    + "".join(f"2021-03-0{n},Ann,0,25,5\n,Bob,30,0,55\n,Cy,15,45,0\n" for n in "12"),
    "a date beside each game's first score": "Date,Player,Score\n"
    + "".join(f"2021-03-0{n},Ann,30\n,Bob,85\n,Cy,60\n" for n in "12"),
    "home and away": "Home,Away,P3,Away score,Home score,P3 score\nAnn,Bob,Cy,85,30,60\nCy,Ann,Bob,30,60,85\n",
    "names and scores headed by letters": "p1,p2,p3,s1,s2,s3\nAnn,Bob,Cy,30,85,60\nCy,Ann,Bob,60,30,85\n",
    "a team beside each name": "Game,Team,Player,Score\n"
    + "".join(f"{n},Red,Ann,30\n{n},Red,Bob,85\n{n},Blue,Cy,60\n" for n in "12"),
    "rounds that count down": "Round,Ann,Bob,Cy\n" + "3,0,30,15\n2,25,0,45\n1,5,55,0\n" * 2,
    "the wild cards start again": "Wild,Ann,Bob,Cy\n" + "Q,0,30,15\nJ,25,0,45\n10,5,55,0\n" * 2,
    "a date in eight figures above each": "".join(f"2021030{n}\nAnn Bob Cy\n30 55 45\n0 30 15\n" for n in "12"),
    "dates under no heading": ",Ann,Bob,Cy\n2021-03-04,30,85,60\n2021-03-05,30,85,60\n",
    "a number beside each game's first row": "Game,Ann,Bob,Cy\n"
    + "".join(f"{n},0,30,15\n,25,0,45\n,5,55,0\n" for n in "12"),
    "roman numerals": "Round,Ann,Bob,Cy\n" + "I,0,30,15\nII,25,0,45\nIII,5,55,0\n" * 2,
    "a dash after each name": "4 March 2021\nAnn - 30\nBob - 85\nCy – 60\n5 March 2021\nAnn - 30\nBob - 85\nCy - 60\n",
    "a game a week": "Week,Ann,Bob,Cy\n1,30,85,60\n2,30,85,60\n",
    "blocks with ragged tabs": "5 May 2021\nAnn\t\t30\nBob  85\nCy\t60\n\n6 May 2021 19:00\nAnn 30\nBob 85\nCy 60\n",
    "scores in parts": "game,player,score_books,score_cards\n"
    + "".join(f"{n},Ann,10,20\n{n},Bob,100,-15\n{n},Cy,,60\n" for n in "12"),
    "the total before the games": "Name,Total,Game 1,Game 2\nAnn,60,30,30\nBob,170,85,85\nCy,120,60,60\n",
    "dated games and their sum": "Date,Ann,Bob,Cy\n2021-03-04,30,85,60\n2021-03-05,30,85,60\n,60,170,120\n",
    "all time": "Date,Ann,Bob,Cy\n2021-03-04,30,85,60\n2021-03-05,30,85,60\nAll time,60,170,120\n",
    "a grand total": CLEAN + BODY + "Total,60,170,120\n",
    "side by side": "".join(f"{line},,{line}\n" for line in CLEAN.splitlines()),
    "a row per player and game": "Game,Player,R1,R2,R3\n"
    + "".join(f"{n},Ann,0,25,5\n{n},Bob,30,0,55\n{n},Cy,15,45,0\n" for n in "12"),
    "players in rows, twice": "Player,R1,R2,R3\n" + "Ann,0,25,5\nBob,30,0,55\nCy,15,45,0\n" * 2,
    "final scores by number": "Game,Ann,Bob,Cy,Dee\n1,30,85,60,\n2,30,85,60,\nTotal,60,170,120\n",
    "final scores, a column each": "Player,2021-03-04,2021-03-05\nAnn,30,30\nBob,85,85\nCy,60,60\n",
    "final scores in a note": "4 March 2021: Ann 30, Bob 85, Cy 60\n5 March 2021: Ann 30, Bob 85, Cy 60\n",
}


@pytest.mark.parametrize("form", TWO_GAMES)
def test_a_game_ends_where_the_sheet_ends_it(form):
    assert totals(TWO_GAMES[form]) == [TOTALS, TOTALS]


@pytest.mark.parametrize("sheet", ["Ann: 30\nBob: 85\nCy: 60", "Player,Total\nAnn,30\nBob,85\nCy,60"])
def test_a_list_of_names_and_totals_is_one_game(sheet):
    [game], _ = read(sheet)
    assert (game.final, game.rounds) == (TOTALS, [])


@pytest.mark.parametrize(
    ("names", "encoding"),
    [
        *((["Zoë", "René"], name) for name in ("utf-8-sig", "utf-16", "utf-16-be", "cp1252", "mac_roman", "cp850")),
        (["Jürgen", "Käthe"], "mac_roman"),
        (["Søren", "Åsa"], "cp1252"),
        (["Paweł", "Małgorzata"], "cp1250"),
        (["Jiří", "Věra", "Kříž"], "cp1250"),
        (["Ayşe", "Çağrı", "Işık"], "cp1254"),
        (["Þóra", "Guðrún"], "cp1252"),
        (["Наталья", "Сергей"], "cp1251"),
        (["さくら", "たろう"], "cp932"),
    ],
)
def test_names_survive_any_encoding(names, encoding):
    [game], _ = read(f"Round,{','.join(names)}\n1{',5' * len(names)}\n".encode(encoding))
    assert game.players == names


@pytest.mark.parametrize(
    ("name", "encoding"), [("Ondřej", "cp1250"), ("Doğan", "cp1254"), ("Jānis", "cp1257"), ("Eglė", "cp1257")]
)
def test_a_name_that_two_code_pages_spell_differently_is_warned_of(name, encoding):
    _, [warning] = read(f"Round,{name},Bob\n1,0,5\n".encode(encoding))
    assert "CSV UTF-8" in warning


@pytest.mark.parametrize(
    "date",
    [
        *("2019-12-25", "2019/12/25", "2019-12-25T19:30:00", "25/12/19", "12/25/2019 7:30 PM", "25.12.2019", "43824"),
        *(
            "25-Dec-19",
            "Wed, Dec 25th, 2019",
            "25. Dezember 2019",
            "25 déc. 2019",
            "25 de diciembre de 2019",
            "20191225",
        ),
    ],
)
def test_a_date_is_read_however_it_is_spelt(date):
    [game], _ = read(f"Date;Ann;Bob\n{date};10;20\n")
    assert game.date == datetime.date(2019, 12, 25)


def test_day_and_month_are_asked_unless_some_date_settles_them():
    sheet = "Date,Ann,Bob\n3/4/2021,1,2\n"
    with pytest.raises(AmbiguousFile, match="3 April or March 4") as asked:
        read(sheet)
    assert asked.value.option == "dates"
    assert read(sheet, dates="dmy")[0][0].date.month == 4
    assert read(sheet + "4/13/2021,1,2\n")[0][0].date.month == 3
    assert read("Date,Ann,Bob\n4/4/2021,1,2\n")[0][0].date.month == 4
    with pytest.raises(AmbiguousFile, match="can only have the month first"):
        read(sheet + "4/13/2021,1,2\n", dates="dmy")


def test_a_title_gives_the_date_and_the_note_but_an_export_stamp_does_not():
    [game], _ = read("Exported on 2024-01-31\nChristmas at the lake, 25 Dec 2019\n" + CLEAN)
    assert (game.date, game.note) == (datetime.date(2019, 12, 25), "Christmas at the lake")


@pytest.mark.parametrize("month", ["4", "April"])
def test_day_month_and_year_may_each_have_a_column(month):
    [game], _ = read(f"Day,Month,Year,Ann,Bob\n3,{month},2021,10,20\n")
    assert game.date == datetime.date(2021, 4, 3)


def test_a_last_row_that_is_nearly_the_total_is_reported():
    _, [warning] = read("Ann,Bob,Cy\n0,30,15\n25,0,45\n5,55,0\n30,80,60\n")
    assert warning.startswith("Row 5 is counted as a round")


def test_a_game_for_each_year_keeps_the_year_as_its_note():
    games, _ = read("Year,Ann,Bob\n2018,100,130\n2019,250,40\n")
    assert [(game.note, game.final["Ann"]) for game in games] == [("2018", 100), ("2019", 250)]


@pytest.mark.parametrize("when", [("2018", "2019"), ("Jan 3", "10th Feb"), ("3/14", "3/21")])
@pytest.mark.parametrize("form", [",Ann,Bob\n{},100,130\n{},250,40\n", "Name,{},{}\nAnn,100,250\nBob,130,40\n"])
def test_part_of_a_date_marks_a_game_even_with_no_heading(form, when):
    games, _ = read(form.format(*when))
    assert [(game.note, game.final["Ann"]) for game in games] == [(when[0], 100), (when[1], 250)]


def test_a_players_number_and_the_winning_score_give_way_to_the_name_and_the_total():
    [game], _ = read("game_id,player_id,player_name,final_score,winning_score\n1,1,Ann,60,60\n1,2,Bob,40,60\n", "500")
    assert game.totals == {"Ann": 60, "Bob": 40}


def test_dealers_named_like_months_are_no_dates():
    assert totals(",Jan,May\nJan,10,0\nMay,0,30\nJan,5,0\n") == [{"Jan": 15, "May": 30}]


def test_half_a_date_is_kept_as_the_note():
    [game], [warning] = read("Date,Ann,Bob\nEaster 1987,10,20\n")
    assert (game.date, game.note) == (None, "Easter 1987")
    assert "not a whole date" in warning


def test_a_blank_date_with_nothing_to_tie_it_to_the_row_above_starts_a_game():
    games, [warning] = read("Date,Ann,Bob\n2021-03-04,10,0\n,0,20\n,5,0\n")
    assert [(game.date, len(game.rounds)) for game in games] == [(datetime.date(2021, 3, 4), 1), (None, 2)]
    assert warning.startswith("Row 3 has no date")


def test_only_the_only_blank_of_a_penalty_round_is_zero():
    sheet = "Round,Ann,Bob,Cy,Dee\n1,,30,15,\n2,25,,,\n3,n/a,5,0,\n"
    assert read(sheet)[0][0].rounds == [{"Ann": 0, "Bob": 30, "Cy": 15}, {"Ann": 25}, {"Bob": 5, "Cy": 0}]
    assert read(sheet, "500")[0][0].rounds[0] == {"Bob": 30, "Cy": 15}


def test_na_is_someone_away_and_a_handicap_is_no_round():
    [game], _ = read("Round,Ann,Bob\nHandicap,20,0\n1,NA,30\n2,25,5\n", "500")
    assert (game.rounds, game.totals) == ([{"Bob": 30}, {"Ann": 25, "Bob": 5}], {"Ann": 45, "Bob": 35})


def test_negative_scores_and_thousands_are_read_in_every_style():
    assert totals('Ann,Bob,Cy,Dee,Max\n−20,(20),20-,"1,250",1.250\n', "500") == [
        {"Ann": -20, "Bob": -20, "Cy": -20, "Dee": 1250, "Max": 1250}
    ]


def test_running_totals_are_asked_about_unless_a_total_row_settles_it():
    sheet = "Round,Ann,Bob\n1,0,30\n2,25,30\n3,30,30\n4,30,50\n"
    with pytest.raises(AmbiguousFile) as asked:
        read(sheet)
    assert asked.value.option == "scores"
    assert totals(sheet, scores="running") == totals(sheet + "Total,30,50\n") == [{"Ann": 30, "Bob": 50}]
    assert totals(sheet, scores="rounds") == totals(sheet + "Total,85,140\n") == [{"Ann": 85, "Bob": 140}]


def test_a_dash_among_running_totals_adds_nothing():
    assert totals("Ann,Bob\n-,30\n25,-\n-,50\n", scores="running") == [{"Ann": 25, "Bob": 50}]


@pytest.mark.parametrize(
    ("sheet", "row"),
    [
        (CLEAN + "Total,30,80,60\n", 5),
        (CLEAN + ",30,80,60\n", 5),
        ("Player,R1,R2,R3,Total\nAnn,0,25,5,30\nBob,30,0,55,80\nCy,15,45,0,60\n", 3),
    ],
)
def test_a_wrong_total_is_set_aside_and_reported_with_its_row(sheet, row):
    [game], warnings = read(sheet)
    assert game.totals == TOTALS
    assert warnings == [f"Row {row}: Bob’s total is written as “80”, but the scores add up to 85. The sum is used."]


def test_a_bonus_counts_but_is_no_round():
    [game], warnings = read("Hand,Ann,Bob\n1,60,\n2,,12\n3,45,\nGame bonus,100,\nTotal,205,12\n", "gin")
    assert (len(game.rounds), game.totals, warnings) == (3, {"Ann": 205, "Bob": 12}, [])


@pytest.mark.parametrize("scores", ["Winner score,Loser score", "Winning score,Losing score"])
def test_winner_and_loser_are_not_names(scores):
    sheet = f"Date,Winner,Loser,{scores}\n2020-01-04,Ann,Bob,105,60\n2020-01-05,Bob,Ann,110,85\n"
    assert totals(sheet, "gin") == [{"Ann": 105, "Bob": 60}, {"Bob": 110, "Ann": 85}]


def test_a_score_headed_by_a_name_is_that_players_whoever_won():
    assert totals("Winner,Loser,Ann's score,Bob's score\nBob,Ann,60,105\n", "gin") == [{"Ann": 60, "Bob": 105}]


@pytest.mark.parametrize(
    "sheet",
    [
        "Hand,Ann,Ann bonus,Bob\n1,60,25,0\n2,0,,12\n",
        "Hand,Player,Score,Bonus\n1,Ann,60,25\n1,Bob,0,\n2,Ann,0,\n2,Bob,12,\n",
    ],
)
def test_a_column_of_bonuses_is_no_player_and_is_not_dropped_in_silence(sheet):
    [game], [warning] = read(sheet, "gin")
    assert (game.totals, "onus” are not counted" in warning) == ({"Ann": 60, "Bob": 12}, True)


@pytest.mark.parametrize(
    "sheet", ["Player,R1,R2\nAnn,0,25\nMin,5,5\nCy,9,9\nMax,30,0\n", "Player,Score\nAnn,25\nMin,10\nCy,18\nMax,30\n"]
)
def test_max_and_min_can_play(sheet):
    assert totals(sheet) == [{"Ann": 25, "Min": 10, "Cy": 18, "Max": 30}]


def test_a_right_total_may_be_more_than_any_one_score():
    assert totals("Round,Ann,Bob\n1,60000,0\n2,0,5\n3,60000,0\nTotal,120000,5\n") == [{"Ann": 120_000, "Bob": 5}]


def test_max_may_head_the_next_game():
    assert totals("Ann,Max\n0,25\n30,0\nMax,Ann\n0,10\n5,0\n") == [{"Ann": 30, "Max": 25}, {"Max": 5, "Ann": 10}]


def test_teams_may_be_named_after_cards():
    assert totals("Round,Kings,Aces\n1,0,25\n2,5,0\n") == [{"Kings": 5, "Aces": 25}]


def test_new_names_above_rounds_that_count_on_are_reported():
    games, [warning] = read("Round,Ann,Bob\n1,0,25\n2,30,0\nRound,Ann,Bob,Cy\n3,5,0,5\n")
    assert (len(games), warning.startswith("Row 5 starts another game")) == (2, True)


def test_a_row_under_the_total_begins_no_game():
    [game], warnings = read(CLEAN + "Total,30,85,60\nLast week,120,95,200\n")
    assert (game.totals, warnings) == (TOTALS, ["The numbers in row 6 (“Last week”) are not counted."])


def test_columns_and_names_can_be_matched():
    sheet = "Round,Mum,Bob,,Pot\n1,0,30,15,2\n2,25,0,45,4\n3,5,55,0,1\n"
    [game], _ = read(sheet, columns={"pot": "other"}, names={"mum": "Ann", "column d": "Cy"})
    assert game.totals == TOTALS


@pytest.mark.parametrize("name", ["Low", "Best", "Tally", "Wild", "Day"])
def test_a_heading_that_could_be_a_name_is_judged_by_its_column(name):
    assert totals(CLEAN.replace("Cy", name)) == [{"Ann": 30, "Bob": 85, name: 60}]


@pytest.mark.parametrize(("rules", "rows"), [("crummy", ["120,200", "210,95"]), ("500", ["1,0", "0,1"])])
def test_rows_of_one_date_that_cannot_be_rounds_are_asked_about(rules, rows):
    sheet = "Date,Ann,Bob\n" + "".join(f"2021-03-04,{row}\n" for row in rows)
    with pytest.raises(AmbiguousFile, match="whole game"):
        read(sheet, rules)
    assert len(read(sheet, rules, scores="final")[0]) == 2


@pytest.mark.parametrize("total", ["", "Total,930,805\n"])
def test_rows_that_each_reach_the_target_are_asked_about(total):
    with pytest.raises(AmbiguousFile, match="whole game"):
        read(f",Ann,Bob\n,520,300\n,410,505\n{total}", "500")


def test_rounds_headed_as_totals_are_asked_about():
    with pytest.raises(AmbiguousFile, match="total so far"):
        read("Round,Player,Total\n1,Ann,50\n1,Bob,30\n2,Ann,90\n2,Bob,20\n", "500")


def test_first_place_wins_even_where_the_highest_wins():
    games, [warning] = read("Game,Ann,Bob,Cy\n1,1,2,3\n2,3,1,2\n3,2,3,1\n", "500")
    assert ([game.winners for game in games], "places" in warning) == ([["Ann"], ["Bob"], ["Cy"]], True)


def test_a_one_marks_the_winner_even_where_the_lowest_wins():
    games, _ = read("Game,Ann,Bob\n1,1,0\n2,0,1\n")
    assert [game.winners for game in games] == [["Ann"], ["Bob"]]


@pytest.mark.parametrize(
    ("sheet", "said"),
    [
        ("Round,Ann,Bob\n1,0,30\n2,25,30\n3,35,50\n", "running totals"),
        ("Round,Ann,Bob\n1,50,30\n2,25,40\n3,35,10\n", "a 0 for going out in 3 of 3 rounds"),
        ("Date,Ann,Bob\n2162-03-08,40,105\n", "8 March 2162 hasn’t come yet"),
        ("Player,R1,R2,Stars\nAnn,0,25,3\nBob,30,0,1\n", "“Stars” are counted as rounds"),
        ("Round,Ann,Bob,Both\n1,0,30,30\n2,25,0,25\n3,5,0,5\n", "under “Both” are not counted"),
        ("Round,Ann,Ann meld,Bob\n1,0,30,30\n2,25,0,5\n", "Check that “Ann meld” played"),
        ("Round,Ann,Bob\n1,0,30\n2,25,0\n2,25,0\n", "Row 4 is the same as the round above"),
        ("Game,Ann,Bob\nRummy,10,30\nChess,2,1\n", "“Chess” are read as Crummy Rummy"),
        ("Ann,Bob\n0,30\n25,0\n\n5,0\n0,15\n", "Row 5 comes after a gap"),
        ("Ann,Bob\n0,30\n25,0\nRematch\n5,0\n0,15\n", "Row 5 comes after a gap"),
        ("Ann,Bob\n50,30\n20,95\n110,140\n180,120\n260,200\n", "running totals"),
        (",Ann,Bob\n" + "First,0,30\nSecond,25,0\n" * 2, "Row 4: “First” comes again"),
        ("March 14\nAnn 120\nBob 85\n", "Check that “March” played"),
        ("Player 1,Player 2,Score 1,Player 3,Player 4,Score 2\nAnn,Bob,50,Cy,Dee,30\n", "“Player 3” are not used"),
        (CLEAN + "Outs,1,1,1\n", "Row 5 (“Outs”) has no round’s number"),
        (CLEAN.replace("\n3", "\n,,,Dee\n3"), "under “Dee” are still Cy’s"),
        ("Date,Opponent,My score,Their score\n2021-03-04,Bob,20,30\n", "names under “Opponent” are not used"),
        ("Game,North,South,North score,South score\n1,Ann,Bob,20,30\n", "“North” and “South” are not used"),
        ("Ann 0\nBob 30\n\nAnn 25\nBob 0\n", "as if it were one round"),
        ("Round,Ann,Bob,,Cy,Dee\n1,0,30,,15,0\n2,25,0,,0,40\n", "parts “Ann” and “Bob” from “Cy” and “Dee”"),
        (
            "Date,Round,Ann,Bob\n2021-03-14,1,0,30\n2021-03-14,2,25,0\n2021-03-15,3,5,0\n2021-03-15,4,0,15\n",
            "Row 4 starts another game, though its rounds count on. If it is the same game, give all its rows one date",
        ),
        ("Round,Ann,Bob,Cy\n1,0,30,15\n25,5,0\n", "Row 3: round 25 follows round 1"),
        ("Round,Ann,Bob\n1,0,30\n2,25,0\n4,5,0\n", "Row 4: round 4 follows round 2"),
        ("Christmas 2024\nAnn 195\nBob 140\n", "Check that “Christmas” played"),
        ("Christmas 2024\nAnn 195\nBob 140\nEaster 2025\nAnn 95\nBob 240\n", "“Christmas” and “Easter” played"),
        ("Ann (195)\nBob (140)\n", "read as minus signs"),
        ("Round,Ann,Bob\n1,0,-30\n2,-25,0\n", "read as minus signs"),
        ("Ann,Bob\n0,30\n25 gin,10 knock\n25,0\n", "row 3 (“25 gin”)"),
    ],
)
def test_what_is_read_with_a_doubt_is_warned_of(sheet, said):
    assert said in read(sheet)[1][0]


@pytest.mark.parametrize(
    ("sheet", "message"),
    [
        *(
            (CLEAN.replace("55", cell), f"Row 4: Bob’s “{cell}” is not")
            for cell in ("5?", "5.5", "NaN", "#REF!", "1.000", "5O")
        ),
        ("Round,Ann,Bob,Cy\n1,1O,25,5\n2,3O,0,10\n", "Row 2: Ann’s “1O” is not"),
        ("Round,Ann,Bob\n1,5 (5),0 (0)\n2,0 (5),9 (9)\n", "Row 2: Ann’s “5 (5)” is not"),
        (CLEAN.replace("55", "100000"), "too big"),
        (CLEAN.replace("Cy", "ann"), "two columns are both Ann’s"),
        (CLEAN.replace("Bob", ""), "Column C has “30” but no name"),
        ("Date,Ann,Bob\n31/2/2021,1,2\n", "Row 2: there is no such date as “31/2/2021”"),
        ("Ann Bob Cy\n0 30 15\n25 45\n", "Row 3 has too few scores"),
        ("Round,Player,Score\n1,Ann,5\n1,Bob,0\n2,Ann,5\n2,Ann,6\n", "Row 5: Ann already has a score"),
        ("Round,Player,Score\n1,Ann,5\n1,,0\n", "Row 3 has a score but no player"),
        (",".join(f"Ann {n}" for n in range(41)) + "\n" + "5," * 41, "41 players"),
        ("Round,Ann,Bob\n2 sets,0,10\nrun and set,?,?\n2 runs,25,0\n", "Row 3: Ann’s “?” is not"),
        ("Hand,Ann,Bob\n1,25,\n2,30,\n", "fewer than two players"),
        ("playDate,durationMin,number_players,bggYear\n2021-03-05,45,3,1977\n", "players’ names"),
        ("Round,Player,Up,Down\n1,Ann,5,1\n1,Bob,0,2\n", "head the column of each player’s score"),
        ("", "empty"),
        ("Round,Ann,Bob\n", "No scores were found"),
        ("Dear Oma,\nthank you for the cake.", "No scores were found"),
        (b"%PDF-1.7", "PDF"),
        (b"\xd0\xcf\x11\xe0", "old Excel"),
        (b"PK\x03\x04 cut short", "damaged"),
        *((CLEAN + start + "a" * 200_000, "one of its cells is far too long") for start in ("", '"')),
        ("1," * 2000, "more than 1,000 columns"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_what_cannot_be_read_is_refused_with_its_cause(sheet, message):
    with pytest.raises(TransferError, match=re.escape(message)):
        read(sheet)
