"""Reading score sheets, with no database."""

import datetime
import io
import re

import pytest
from openpyxl import Workbook

from scorekeeper.rummy.rules.presets import preset
from scorekeeper.transfer.errors import TransferError
from scorekeeper.transfer.reading import rules_by_name
from scorekeeper.transfer.sheets import Asker, Choices, SheetFile
from scorekeeper.transfer.sheets.doubts.winners import check_winners

KNOWN = rules_by_name(None)
ROUNDS = [{"Ann": 0, "Bob": 30, "Cy": 15}, {"Ann": 25, "Bob": 0, "Cy": 45}, {"Ann": 5, "Bob": 55, "Cy": 0}]
TOTALS = {"Ann": 30, "Bob": 85, "Cy": 60}
CLEAN = "Round,Ann,Bob,Cy\n1,0,30,15\n2,25,0,45\n3,5,55,0\n"


def read_asking(sheet, rules="crummy", answers=(), players=()):
    """Returns the games under the proposed answers, the open questions and the warnings."""
    ask = Asker(Choices(rules and preset(rules).rules, dict(answers), KNOWN, frozenset(players)))
    games = SheetFile(sheet.encode() if isinstance(sheet, str) else sheet, ask).games()
    check_winners(games, ask)
    return games, ask.questions, ask.warnings


def read(sheet, rules="crummy", **answers):
    """Returns the games and the warnings of a sheet that must raise no question."""
    games, questions, warnings = read_asking(sheet, rules, answers)
    assert questions == []
    return games, warnings


def totals(sheet, rules="crummy", **answers):
    games, warnings = read(sheet, rules, **answers)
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
    "the dealers before each row of a note": "Ann Bob Cy\nAnn 0 30 15\nBob 25 0 45\nCy 5 55 0\n",
    "players in rows, lined up with spaces": "Name  R1  R2  R3\nAnn    0  25   5\nBob   30   0  55\nCy    15  45   0\n",
    "players in rows, with tabs": "Player\tR1\tR2\tR3\nAnn\t0\t25\t5\nBob\t30\t0\t55\nCy\t15\t45\t0\n",
    "numbered rounds across, with tabs": "Player\t1\t2\t3\nAnn\t0\t25\t5\nBob\t30\t0\t55\nCy\t15\t45\t0\n",
    "the same number of cards twice": "Cards,Ann,Bob,Cy\n9,0,30,15\n10,25,0,45\n10,5,55,0\n",
    "a last word under the scores": CLEAN + ",,Thanks\n",
    "who won, under the scores": CLEAN + "Result,won,lost,lost\n",
    "rounds named for the wild card": "Round,Ann,Bob,Cy\n10,0,30,15\nJack,25,0,45\nQueen,5,55,0\n",
    "names under “Player 1”": "Round,Player 1,Player 2,Player 3,Player 4\n,Ann,Bob,Cy,\n" + CLEAN.partition("\n")[2],
    "a round's number beside its first player": "Round,Player,Score\n1,Ann,0\n,Bob,30\n,Cy,15\n2,Ann,25\n,Bob,0\n"
    ",Cy,45\n3,Ann,5\n,Bob,55\n,Cy,0\n",
    "money beside the scores": "Round,Ann,Bob,Cy,Owed\n1,0,30,15,$1.50\n2,25,0,45,$2\n3,5,55,0,$3\n",
    "a row per score, in Finnish": "Kierros,Pelaaja,Pisteet\n"
    + "".join(f"{n},{name},{points}\n" for n, row in enumerate(ROUNDS, 1) for name, points in row.items()),
    "single spaces": "Ann Bob Cy\n0 30 15\n25 0 45\n5 55 0\n",
    "single spaces and labels": "Ann Bob Cy\nRound 1: 0 30 15\nRound 2: 25 - 45\nRound 3: 5 55 0\nTotal 30 85 60\n",
    "columns lined up with spaces": "Round    Ann  Bob   Cy\n-----------------\n2 sets         30   15\n"
    "run, set  25    0   45\n2 runs     5   55\n",
    "a line for each player": "Friday rummy\nAnn: 0, 25, 5\nBob: 30, 0, 55\nCy: 15, 45, 0\n",
    "names and scores in pairs": "Ann 0, Bob 30, Cy 15\nAnn 25, Bob 0, Cy 45\nBob 55, Ann 5, Cy 0\n",
}


@pytest.mark.parametrize("form", SAME_GAME)
def test_every_form_gives_the_same_game_as_the_clean_one(form):
    [game], warnings = read(SAME_GAME[form])
    assert (game.players, game.rounds, game.date) == (["Ann", "Bob", "Cy"], ROUNDS, None)
    assert warnings == []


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
    "a date in eight figures above each": "".join(f"2021030{n}\nAnn Bob Cy\n30 55 0\n0 30 60\n" for n in "12"),
    "dates under no heading": ",Ann,Bob,Cy\n2021-03-04,30,85,60\n2021-03-05,30,85,60\n",
    "a number beside each game's first row": "Game,Ann,Bob,Cy\n"
    + "".join(f"{n},0,30,15\n,25,0,45\n,5,55,0\n" for n in "12"),
    "roman numerals": "Round,Ann,Bob,Cy\n" + "I,0,30,15\nII,25,0,45\nIII,5,55,0\n" * 2,
    "a dash after each name": "4 March 2021\nAnn - 30\nBob - 85\nCy – 60\n5 March 2021\nAnn - 30\nBob - 85\nCy - 60\n",
    "dates across, under “Date”": "Date,2021-03-04,2021-03-05\nAnn,30,30\nBob,85,85\nCy,60,60\n",
    "dates across, with tabs": "Name\t2021-03-04\t2021-03-05\nAnn\t30\t30\nBob\t85\t85\nCy\t60\t60\n",
    "games across, under “Game”": "Game,1,2\nAnn,30,30\nBob,85,85\nCy,60,60\nHands,7,6\n",
    "a night with no game": "Date,Ann,Bob,Cy\n2021-03-04,30,85,60\n2021-03-11,no game\n2021-03-18,30,85,60\n",
    "a game still to be played": "Game,Ann,Bob,Cy\n1,30,85,60\n2,30,85,60\n3,0,0,0\n",
    "a date after the scores": "4 May 2021: Ann 30, Bob 85, Cy 60\nAnn 30, Bob 85, Cy 60 on 5 May 2021\n",
    "titles with numbers above lists": "Rummy night 7\nWeek 1\nAnn 30\nBob 85\nCy 60\nWeek 2\nAnn 30\nBob 85\nCy 60\n",
    "a game a week": "Week,Ann,Bob,Cy\n1,30,85,60\n2,30,85,60\n",
    "blocks with ragged tabs": "5 May 2021\nAnn\t\t30\nBob  85\nCy\t60\n\n6 May 2021 19:00\nAnn 30\nBob 85\nCy 60\n",
    "scores in parts": "game,player,score_books,score_cards\n"
    + "".join(f"{n},Ann,10,20\n{n},Bob,100,-15\n{n},Cy,,60\n" for n in "12"),
    "the total before the games": "Name,Total,Game 1,Game 2\nAnn,60,30,30\nBob,170,85,85\nCy,120,60,60\n",
    "dated games and their sum": "Date,Ann,Bob,Cy\n2021-03-04,30,85,60\n2021-03-05,30,85,60\n,60,170,120\n",
    "all time": "Date,Ann,Bob,Cy\n2021-03-04,30,85,60\n2021-03-05,30,85,60\nAll time,60,170,120\n",
    "a grand total": CLEAN + BODY + "Total,60,170,120\n",
    "side by side": "".join(f"{line},,{line}\n" for line in CLEAN.splitlines()),
    "side by side with no gap": "".join(f"{line},{line}\n" for line in CLEAN.splitlines()),
    "a caption in two cells": f"14 March 2021\nGame,1\n{CLEAN}Game,2\n{BODY}",
    "the standings below": "Date,Ann,Bob,Cy\n2021-03-04,30,85,60\n2021-03-05,30,85,60\n\n"
    "Player,Points\nAnn,60\nBob,170\n",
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


def test_a_title_gives_the_date_and_the_note_but_an_export_stamp_does_not():
    [game], _ = read("Exported on 2024-01-31\nChristmas at the lake, 25 Dec 2019\n" + CLEAN)
    assert (game.date, game.note) == (datetime.date(2019, 12, 25), "Christmas at the lake")


@pytest.mark.parametrize("month", ["4", "April"])
def test_day_month_and_year_may_each_have_a_column(month):
    [game], _ = read(f"Day,Month,Year,Ann,Bob\n3,{month},2021,10,20\n")
    assert game.date == datetime.date(2021, 4, 3)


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


def test_only_the_only_blank_of_a_penalty_round_is_zero():
    sheet = "Round,Ann,Bob,Cy,Dee\n1,,30,15,\n2,25,,,\n3,n/a,5,0,\n"
    assert read_asking(sheet)[0][0].rounds == [{"Ann": 0, "Bob": 30, "Cy": 15}, {"Ann": 25}, {"Bob": 5, "Cy": 0}]
    assert read_asking(sheet, "500")[0][0].rounds[0] == {"Bob": 30, "Cy": 15}


def test_na_is_someone_away_and_a_handicap_is_no_round():
    [game], _ = read("Round,Ann,Bob\nHandicap,20,0\n1,NA,30\n2,25,5\n", "500")
    assert (game.rounds, game.totals) == ([{"Bob": 30}, {"Ann": 25, "Bob": 5}], {"Ann": 45, "Bob": 35})


def test_negative_scores_and_thousands_are_read_in_every_style():
    assert totals('Ann,Bob,Cy,Dee,Max\n−200,(200),200-,"1,250",1.250\n', "canasta") == [
        {"Ann": -200, "Bob": -200, "Cy": -200, "Dee": 1250, "Max": 1250}
    ]


def test_a_dash_among_running_totals_adds_nothing():
    assert totals("Ann,Bob\n-,30\n25,-\n-,50\n", scores="running") == [{"Ann": 25, "Bob": 50}]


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
    "sheet", ["Player,R1,R2\nAnn,0,25\nMin,10,0\nCy,9,9\nMax,30,0\n", "Player,Score\nAnn,25\nMin,10\nCy,18\nMax,30\n"]
)
def test_max_and_min_can_play(sheet):
    assert totals(sheet, "500") == [{"Ann": 25, "Min": 10, "Cy": 18, "Max": 30}]


def test_a_right_total_may_be_more_than_any_one_score():
    assert totals("Round,Ann,Bob\n1,60000,0\n2,0,5\n3,60000,0\nTotal,120000,5\n") == [{"Ann": 120_000, "Bob": 5}]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("names", [["Zoë", "René"], ["Søren", "Åsa"], ["João", "Jürgen"]])
def test_western_names_survive_the_usual_encodings(names, encoding):
    [game], _ = read(f"Round,{','.join(names)}\n1,0,5\n".encode(encoding))
    assert game.players == names


@pytest.mark.parametrize("names", [["さくら", "たろう"], ["Ann ✓", "🐻🎉"], ["Łucja", "Наталья"]])
def test_utf8_is_never_taken_for_another_encoding(names):
    assert read(f"Round,{','.join(names)}\n1,0,5\n")[0][0].players == names


@pytest.mark.parametrize(
    "sheet", ["Ann (195)\nBob (140)\n", "Ann - 195, Bob - 140", "1. Ann: 195 pts\n2. Bob: 140 pts"]
)
def test_brackets_and_dashes_after_every_name_are_no_minus_signs(sheet):
    assert totals(sheet) == [{"Ann": 195, "Bob": 140}]


@pytest.mark.parametrize(
    ("sheet", "rules"),
    [
        ("Date,Ann,Bob,Cy\n2025-01-04,180,185,\n2025-01-04,110,165,190\n", "crummy"),
        ("Date,Ann,Bob,Cy\n2025-01-04,180,185,-\n2025-01-05,110,165,190\n", "crummy"),
        ("Ann,Bob,Cy\n580,185,\n110,565,190\n", "500"),
        ("Date,Game,Ann,Bob,Cy\n2025-01-04,1,180,185,\n,2,110,165,190\n", "crummy"),
    ],
)
def test_someone_absent_does_not_make_two_games_into_one(sheet, rules):
    games, _, _ = read_asking(sheet, rules)
    assert [(game.players, game.rounds) for game in games] == [(["Ann", "Bob"], []), (["Ann", "Bob", "Cy"], [])]


def test_a_date_beside_only_the_first_hand_holds_for_the_game():
    games, _ = read("Date,Ann,Bob\n2021-03-04,10,0\n,0,20\n,5,0\n2021-03-05,0,5\n,15,0\n")
    assert [(game.date.day, len(game.rounds)) for game in games] == [(4, 3), (5, 2)]


def test_a_gin_shutout_is_a_game():
    games = totals("Game,Sue,Tom\n1,25,\n1,,12\n1,80,\n2,,60\n2,,45\n", "gin")
    assert games == [{"Sue": 105, "Tom": 12}, {"Sue": 0, "Tom": 105}]


@pytest.mark.parametrize("given", ["crummy", None])
def test_a_tab_a_column_or_a_title_may_name_the_game(given):
    rows = [["Ann", "Bob"], [520, 45]]
    for sheet in (
        workbook(Gin=rows, **{"Rummy 500": rows}),
        "Game,Ann,Bob\nGin,520,45\n500,520,45\n",
        "Gin Rummy scores\nAnn,Bob\n520,45\n\nOur 500 games\nAnn,Bob\n520,45\n",
    ):
        assert [game.rules.preset for game in read(sheet, given)[0]] == ["gin", "500"]


@pytest.mark.parametrize(
    ("sheet", "games"),
    [
        ("Date,Ann,Guest,Guest name\n2024-01-14,180,160,Pat\n", [{"Ann": 180, "Pat": 160}]),
        ("Date,1st,Score,2nd,Score\n2024-01-14,Bob,160,Ann,180\n", [{"Bob": 160, "Ann": 180}]),
        (
            "Table,Player,Score\n1,Ann,120\n1,Bob,95\n2,Cy,80\n2,Di,145\n",
            [{"Ann": 120, "Bob": 95}, {"Cy": 80, "Di": 145}],
        ),
        ("Name,2019,2021\nAnn,185,210\nBob,220,95\n", [{"Ann": 185, "Bob": 220}, {"Ann": 210, "Bob": 95}]),
        ("Round,Tom,Tom Jr\n1,0,25\n2,30,0\n", [{"Tom": 30, "Tom Jr": 25}]),
        ("Round,Aunt Sue,Aunt Meg\n1,0,25\n2,30,0\n", [{"Aunt Sue": 30, "Aunt Meg": 25}]),
        (
            "Player 1,Partner 1,Score 1,Player 2,Partner 2,Score 2\n"
            "Ann,Cy,120,Bob,Di,85\nAnn,Bob,60,Cy,Di,185\nAnn,Cy,120,Bob,Di,85\n",
            [{"Ann & Cy": 120, "Bob & Di": 85}, {"Ann & Bob": 60, "Cy & Di": 185}, {"Ann & Cy": 120, "Bob & Di": 85}],
        ),
        ("Jack 120\nTom (late) 140\nPa 95\n", [{"Jack": 120, "Tom": 140, "Pa": 95}]),
        ("Ann: 0,100,25\nBob: 5,0,0\n", [{"Ann": 125, "Bob": 5}]),
    ],
)
def test_names_may_be_in_cells_in_many_ways(sheet, games):
    assert [game.totals for game in read(sheet)[0]] == games


def test_max_may_head_the_next_game():
    assert totals("Ann,Max\n0,25\n30,0\nMax,Ann\n0,10\n5,0\n") == [{"Ann": 30, "Max": 25}, {"Max": 5, "Ann": 10}]


def test_teams_may_be_named_after_cards():
    assert totals("Round,Kings,Aces\n1,0,25\n2,5,0\n") == [{"Kings": 5, "Aces": 25}]


@pytest.mark.parametrize("name", ["Low", "Best", "Tally", "Wild", "Day", "Jack", "Pa", "Champ", "May"])
def test_a_heading_that_could_be_a_name_is_judged_by_its_column(name):
    assert totals(CLEAN.replace("Cy", name)) == [{"Ann": 30, "Bob": 85, name: 60}]


def test_first_place_wins_even_where_the_highest_wins():
    games, _ = read("Game,Ann,Bob,Cy\n1,1,2,3\n2,3,1,2\n3,2,3,1\n", "500")
    assert [game.winners for game in games] == [["Ann"], ["Bob"], ["Cy"]]


def test_a_one_marks_the_winner_even_where_the_lowest_wins():
    games, _ = read("Game,Ann,Bob\n1,1,0\n2,0,1\n")
    assert [game.winners for game in games] == [["Ann"], ["Bob"]]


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
        ("Date,Ann,Bob\n31/2/2021,1,2\n", "Row 2: there is no such date as “31/2/2021”"),
        ("Ann Bob Cy\n0 30 15\n25 45\n", "Row 3 has too few scores"),
        ("Round,Player,Score\n1,Ann,5\n1,,0\n", "Row 3 has a score but no player"),
        (",".join(f"Ann {n}" for n in range(41)) + "\n" + "5," * 41, "41 players"),
        ("Round,Ann,Bob\n2 sets,0,10\nrun and set,?,?\n2 runs,25,0\n", "Row 3: Ann’s “?” is not"),
        ("Game,Round,Player,Score\n1,1,Ann,5\n1,1,Bob,0\n11,2,Ann,0\n1,2,Bob,10\n", "Row 4: Ann’s score has another"),
        ("Game,Round,Player,Score\n,1,Ann,5\n1,1,Bob,0\n1,2,Ann,0\n1,2,Bob,10\n", "Row 2: Ann’s score has another"),
        ("Hand,Ann,Bob\n1,25,\n2,30,\n", "fewer than two players"),
        ("playDate,durationMin,number_players,bggYear\n2021-03-05,45,3,1977\n", "players’ names"),
        ("Round,Ann,Bob,Cy\n1,0,Drop,64\n2,70,Drop,0\n", "Row 2: Bob’s “Drop” is not"),
        ("Round,Ann,Bob\n1,Game,Drop\n2,Middle Drop,Game\n3,12,8\n", "Row 2: Ann’s “Game” is not"),
        (CLEAN.replace("\n3", "\n,,,Dee\n3"), "Row 4: Cy’s “Dee” is not"),
        ("Date,Players,Scores\n2024-03-01,Ann+Bob,Ann77+Bob92\n", "“Ann77+Bob92” is not"),
        ("Player,Score\n" + "".join(f"Ann {chr(65 + n)},{100 + 5 * n}\n" for n in range(24)), "24 players"),
        ("4 May 2021 Ann 30, Bob 85\n5 May 2021 Bob beat Ann 40-75\n", "Row 2: write each name"),
        ("Date,Ann,Bob\n1/21/204,110,165\n", "no such date as “1/21/204”"),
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
