"""What a sheet leaves in doubt is asked, and each answer gives its own games."""

import pytest

from scorekeeper.transfer.errors import TransferError
from tests.transfer.test_sheets import CLEAN, TOTALS, read, read_asking, totals, workbook


def two(ann, bob):
    return {"Ann": ann, "Bob": bob}


# The sheet, its game, the key of its one question, and the totals that some answers give. The first is proposed.
ASKED = {
    "numbers that no cards add up to": (
        "Round,Ann,Bob,Turns\n1,0,25,3\n2,40,0,4\n3,0,35,2\n",
        "crummy",
        "column:turns",
        {"other": [two(40, 60)], "player": [two(40, 60) | {"Turns": 9}]},
    ),
    "numbers far smaller than the scores": (
        "Date,Ann,Bob,Turns\n2024-01-05,520,385,9\n",
        "500",
        "column:turns",
        {"other": [two(520, 385)]},
    ),
    "a column that would win every game": (
        "Date,Temp,Ann,Bob\n2023-06-10,78,212,187\n2023-06-17,84,143,298\n2023-07-01,91,248,239\n",
        "contract",
        "column:temp",
        {"other": [two(212, 187), two(143, 298), two(248, 239)]},
    ),
    "a heading that is unlike a name": (
        "Date,Ann,Bob,Length (min)\n2024-01-14,520,385,195\n",
        "500",
        "column:length (min)",
        {"other": [two(520, 385)]},
    ),
    "numbers on the far side of the notes": (
        "Date,Ann,Bob,Notes,Miles\n2024-01-14,520,385,Cabin,240\n",
        "500",
        "column:miles",
        {"other": [two(520, 385)]},
    ),
    "the same number in every row": (
        "Game,To,Ann,Bob\n1,500,520,385\n2,500,410,505\n",
        "500",
        "column:to",
        {"other": [two(520, 385), two(410, 505)]},
    ),
    "a word among the dates": (
        "Date,Ann,Bob\n2024-01-14,180,185\nBest game,110,165\n",
        "crummy",
        "line:best game",
        {"skip": [two(180, 185)], "round": [two(180, 185), two(110, 165)]},
    ),
    "a count of wins under the games": (
        "Game,Ann,Bob\n1,520,385\n2,410,505\n3,1,1\n",
        "500",
        "small",
        {"no": [two(520, 385), two(410, 505)]},
    ),
    "a name between two games of one day": (
        "Date,Name,Points\n"
        + "".join(f"2024-01-14,{row}\n" for row in ("Ann,95", "Bob,140", "Cy,85", "Ann,200", "Bob,110")),
        "crummy",
        "border:5",
        {"above": [two(95, 140) | {"Cy": 85}, two(200, 110)], "below": [two(95, 140), two(200, 110) | {"Cy": 85}]},
    ),
    "a note with both names on each line": (
        "Ann 50, Bob 75\nAnn 120, Bob -30\nAnn 85, Bob 140\n",
        "500",
        "scores-rounds",
        {"rounds": [two(255, 185)], "final": [two(50, 75), two(120, -30), two(85, 140)]},
    ),
    "such a note with a total": (
        "Ann 1250, Bob 800\nAnn 940, Bob 2100\nTotal: Ann 2190, Bob 2900\n",
        "canasta",
        "scores-rounds",
        {"rounds": [two(2190, 2900)]},
    ),
    "such a note with running totals": (
        "Ann 50, Bob 75\nAnn 170, Bob 145\nAnn 355, Bob 185\nAnn 510, Bob 200\n",
        "500",
        "scores-running",
        {"running": [two(510, 200)]},
    ),
    "names in the rows, and a game that stopped short": (
        "Player 1,Score 1,Player 2,Score 2\nAnn,510,Bob,475\nAnn,320,Bob,130\n",
        "500",
        "scores-final",
        {"final": [two(510, 475), two(320, 130)]},
    ),
    "other names on the next line": (
        "Ann 320, Bob 275\nCy 420, Di 130\n",
        "500",
        "scores-final",
        {"final": [two(320, 275), {"Cy": 420, "Di": 130}]},
    ),
    "whole games that are only numbered": (
        "1. Ann 104, Bob 75\n2. Ann 30, Bob 115\n",
        "gin",
        "scores-final",
        {"final": [two(104, 75), two(30, 115)], "rounds": [two(134, 190)]},
    ),
    "numbered games with a total under them": (
        "#,Ann,Bob\n1,520,175\n2,130,545\nTotal,650,720\n",
        "500",
        "scores-final",
        {"final": [two(520, 175), two(130, 545)], "rounds": [two(650, 720)]},
    ),
    "numbered rows with a total, where no one ever goes out": (
        "#,Ann,Bob\n1,125,98\n2,109,121\n3,117,84\nTotal,351,303\n",
        "five-crowns",
        "scores-rounds",
        {"rounds": [two(351, 303)], "final": [two(125, 98), two(109, 121), two(117, 84)]},
    ),
    "whole games listed after each name": (
        "Ann: 520, 430, 505\nBob: 375, 545, 185\n",
        "500",
        "scores-final",
        {"final": [two(520, 375), two(430, 545), two(505, 185)]},
    ),
    "a title like a name and a score": (
        "March 15\nAnn 20\nBob 35\n",
        "contract",
        "column:march",
        {"other": [two(20, 35)]},
    ),
    "a title with a number": ("Cabin 12\nAnn 95\nBob 142\n", "contract", "column:cabin", {"other": [two(95, 142)]}),
    "a summary of the games above": (
        "Round,Ann,Bob\n1,0,25\n2,35,0\n\nGame,Ann,Bob\n1,35,25\n",
        "crummy",
        "repeat",
        {"no": [two(35, 25)], "yes": [two(35, 25)] * 2},
    ),
    "a game twice on one day": (
        "Date,Ann,Bob\n" + "2024-01-14,180,185\n" * 2,
        "crummy",
        "repeat",
        {"no": [two(180, 185)]},
    ),
    "a third column in a game for two": (
        "Date,Ann,Bob,Cents\n2024-01-14,104,67,74\n",
        "gin",
        "column:cents",
        {"other": [two(104, 67)]},
    ),
    "a title with a year": ("Easter 2025\nAnn 95\nBob 140\n", "crummy", "column:easter", {"other": [two(95, 140)]}),
    "scores with no name above them": (
        CLEAN.replace("Bob", ""),
        "crummy",
        "column:column c",
        {"player": [{"Ann": 30, "Column C": 85, "Cy": 60}]},
    ),
    "a column of bonuses": (
        "Hand,Ann,Ann bonus,Bob\n1,60,25,0\n2,0,,12\n",
        "gin",
        "part:bonus",
        {"score": [two(85, 12)], "other": [two(60, 12)]},
    ),
    "bonuses beside each score": (
        "Hand,Player,Score,Bonus\n1,Ann,60,25\n1,Bob,0,\n2,Ann,0,\n2,Bob,12,\n",
        "gin",
        "part:bonus",
        {"score": [two(85, 12)], "other": [two(60, 12)]},
    ),
    "0 for a whole game": (
        "Date,Ann,Bob,Cy\n2025-01-14,180,185,0\n",
        "crummy",
        "zeros",
        {"away": [two(180, 185)], "played": [two(180, 185) | {"Cy": 0}]},
    ),
    "0 in every round": ("Ann,Bob,Cy\n0,30,0\n25,0,0\n", "crummy", "zeros", {"away": [two(25, 30)]}),
    "no score where only winners score": (
        "Ann,Bob,Cy\n40,,\n,30,\n15,,\n",
        "basic",
        "blank:cy",
        {"no": [two(55, 30)], "yes": [two(55, 30) | {"Cy": 0}]},
    ),
    "columns that never fall": (
        "Round,Ann,Bob\n1,0,30\n2,25,30\n3,30,30\n4,30,50\n",
        "crummy",
        "scores-running",
        {"running": [two(30, 50)], "rounds": [two(85, 140)]},
    ),
    "running totals that fall now and then": (
        "Ann,Bob\n50,30\n20,95\n110,140\n180,120\n260,200\n",
        "500",
        "scores-running",
        {"running": [two(260, 200)]},
    ),
    "rounds in which no one went out": (
        "Ann,Bob\n120,200\n210,95\n",
        "crummy",
        "scores-final",
        {"final": [two(120, 200), two(210, 95)], "rounds": [two(330, 295)]},
    ),
    "rows of one day, with no rules to tell": (
        "Date,Ann,Bob\n2021-03-04,12,20\n2021-03-04,21,9\n",
        "plain",
        "scores-rounds",
        {"rounds": [two(33, 29)], "final": [two(12, 20), two(21, 9)]},
    ),
    "whole games of Rummikub that could be its rounds": (
        "Ann,Bob\n34,-34\n-52,52\n17,-17\n",
        "rummikub",
        "scores-rounds",
        {"rounds": [two(-1, 1)], "final": [two(34, -34), two(-52, 52), two(17, -17)], "running": [two(17, -17)]},
    ),
    "running totals of Rummikub that could be its rounds": (
        "Round,Ann,Bob\n1,34,-34\n2,20,-20\n3,41,-41\n",
        "rummikub",
        "scores-running",
        {"running": [two(41, -41)], "rounds": [two(95, -95)]},
    ),
    "a count beside players who score as little": (
        "Round,Ann,Bob,Turns\n1,1,10,6\n2,6,2,7\n3,1,10,3\n",
        "plain",
        "column:turns",
        {"other": [two(8, 22)]},
    ),
    "a player who scores as little as a count": (
        "Round,Ann,Bob,Cy\n1,0,14,6\n2,5,0,17\n3,0,22,9\n",
        "five-crowns",
        "column:cy",
        {"player": [two(5, 36) | {"Cy": 32}], "other": [two(5, 36)]},
    ),
    "the parts of each round, with totals that carry on": (
        ",Ann,Bob\nBase,1100,600\nCount,435,310\nTotal,1535,910\nBase,1400,900\nCount,520,385\nTotal,3455,2195\n",
        "canasta",
        "again-carried",
        {"same": [two(3455, 2195)], "new": [two(1535, 910), two(1920, 1285)]},
    ),
    "the parts of each round, with no totals": (
        "Hand,Ann,Bob\nBase,1100,600\nCount,435,310\nBase,1400,900\nCount,520,385\n",
        "hand-and-foot",
        "again",
        {"same": [two(3455, 2195)], "new": [two(1535, 910), two(1920, 1285)]},
    ),
    "the parts of each round, under a heading of their own": (
        "Hand 1,Ann,Bob\nBase,1100,600\nCount,435,310\nTotal,1535,910\n\n"
        "Hand 2,Ann,Bob\nBase,1400,900\nCount,520,385\nTotal,3455,2195\n",
        "canasta",
        "again-carried",
        {"same": [two(3455, 2195)]},
    ),
    "two rows for each round": (
        "Hand,,Ann,Bob\n1,Base,1100,600\n1,Count,435,310\n2,Base,1400,900\n2,Count,520,385\n",
        "canasta",
        "line:5",
        {"round": [two(3455, 2195)]},
    ),
    "a line of numbers under the total": (
        "Round,Ann,Bob\n1,0,25\n2,30,0\n3,0,45\nTotal,30,70\nBehind by,0,40\n",
        "crummy",
        "line:behind by",
        {"skip": [two(30, 70)]},
    ),
    "a column with no date, after those of the games": (
        "Name,2025-01-17,2025-01-24,Form\nAnn,520,275,90\nBob,245,530,40\n",
        "500",
        "line:form",
        {"skip": [two(520, 245), two(275, 530)]},
    ),
    "a kitty that grows": (
        "Round,Ann,Bob,Kitty\n1,0,25,10\n2,30,0,20\n3,0,15,30\n",
        "crummy",
        "column:kitty",
        {"other": [two(30, 40)]},
    ),
    "a column that has no total": (
        "Round,Ann,Bob,Temp\n1,95,0,60\n2,15,80,85\nTotal,110,80\n",
        "500",
        "column:temp",
        {"other": [two(110, 80)]},
    ),
    "a column that a total with no label leaves out": (
        "Ann,Bob,Temp\n95,0,60\n15,80,85\n110,80\n",
        "canasta",
        "column:temp",
        {"other": [two(110, 80)]},
    ),
    "numbers that don't go up in fives, as the scores do": (
        "Round,Ann,Bob,Clock\n1,0,95,21\n2,45,0,44\n3,0,10,20\n4,30,0,37\n",
        "contract",
        "column:clock",
        {"other": [two(75, 105)]},
    ),
    "a count that is sometimes 0": (
        "Round,Ann,Bob,Beers\n1,0,16,3\n2,7,0,0\n3,0,23,4\n4,9,0,2\n",
        "five-crowns",
        "column:beers",
        {"other": [two(16, 39)]},
    ),
    "a kitty that starts again with each game": (
        "Round,Ann,Bob,Kitty\n1,0,25,10\n2,30,0,20\n3,0,15,30\n1,5,0,10\n2,0,45,20\n",
        "crummy",
        "column:kitty",
        {"other": [two(30, 40), two(5, 45)]},
    ),
    "a lone winning score that is far below the rest": (
        "2022-03-01: Ann 195, Bob 140, Cy 20\n",
        "crummy",
        "column:cy",
        {"player": [two(195, 140) | {"Cy": 20}], "other": [two(195, 140)]},
    ),
    "numbers that keep to a band of their own": (
        "Round,Ann,Bob,Temp\n1,130,75,88\n2,10,0,66\n3,30,105,80\n4,95,0,72\n5,40,30,67\n6,55,45,76\n",
        "500",
        "column:temp",
        {"other": [two(360, 255)]},
    ),
    "a new game whose rounds count on": (
        "Round,Ann,Bob\n1,0,25\n2,30,0\nNew game\n3,0,5\n4,10,0\n",
        "crummy",
        "counts-on",
        {"same": [two(40, 30)], "new": [two(30, 25), two(10, 5)]},
    ),
    "running totals with a blank for each lost hand": (
        "Ann,Bob\n25,\n,12\n55,\n110,\n",
        "gin",
        "scores-running",
        {"running": [two(110, 12)]},
    ),
    "a count beside a round in which no one scored": (
        "Round,Ann,Bob,Turns\n1,60,5,10\n2,0,0,12\n3,55,145,0\n4,95,105,8\n",
        "500",
        "column:turns",
        {"other": [two(210, 255)]},
    ),
    "a column beside scores that already add up to 0": (
        "Round,Ann,Bob,Beer\n1,-24,24,2\n2,7,-7,0\n3,-5,5,4\nTotal,-22,22,6\n",
        "rummikub",
        "column:beer",
        {"other": [two(-22, 22)]},
    ),
    "a wrong total": (
        CLEAN + "Total,30,80,60\n",
        "crummy",
        "totals",
        {"sum": [TOTALS], "written": [TOTALS | {"Bob": 80}]},
    ),
    "a word among numbered rounds": (
        CLEAN + "Total,30,85,60\nLast week,120,95,200\n",
        "crummy",
        "line:last week",
        {"skip": [TOTALS]},
    ),
    "a word among numbered columns": (
        "Player,R1,R2,Stars\nAnn,0,25,3\nBob,30,0,1\n",
        "crummy",
        "line:stars",
        {"skip": [two(25, 30)], "extra": [two(28, 31)]},
    ),
    "a word before numbered columns": (
        "Player,Age,R1,R2\nAnn,78,0,25\nBob,12,30,0\n",
        "crummy",
        "line:age",
        {"skip": [two(25, 30)]},
    ),
    "a round twice": (
        "Round,Ann,Bob\n1,0,30\n2,25,0\n2,25,0\n",
        "crummy",
        "line:4",
        {"skip": [two(25, 30)], "round": [two(50, 30)]},
    ),
    "a missing round": ("Round,Ann,Bob\n1,0,30\n2,25,0\n4,0,5\n", "crummy", "line:4", {"round": [two(25, 35)]}),
    "a gap": (
        "Ann,Bob\n0,30\n25,0\n\n5,0\n0,15\n",
        "crummy",
        "gap",
        {"new": [two(25, 30), two(5, 15)], "same": [two(30, 45)]},
    ),
    "more rounds than the game has": (
        "Ann,Bob\n" + "0,30\n25,0\n" * 7,
        "crummy",
        "too-long",
        {"new": [two(75, 120), two(100, 90)], "same": [two(175, 210)]},
    ),
    "hands after the target": ("Ann,Bob\n70,\n,9\n40,\n,20\n", "gin", "target", {"new": [two(110, 9), two(0, 20)]}),
    "play past midnight": (
        "Date,Round,Ann,Bob\n2021-03-14,1,0,30\n2021-03-14,2,25,0\n2021-03-15,3,5,0\n2021-03-15,4,0,15\n",
        "crummy",
        "counts-on",
        {"new": [two(25, 30), two(5, 15)], "same": [two(30, 45)]},
    ),
    "an empty column between players": (
        "Round,Ann,Bob,,Cy,Dee\n1,0,30,,15,0\n2,25,0,,0,40\n",
        "crummy",
        "side-by-side",
        {"two": [two(25, 30), {"Cy": 15, "Dee": 40}], "one": [two(25, 30) | {"Cy": 15, "Dee": 40}]},
    ),
    "nothing but minus signs": (
        "Round,Ann,Bob\n1,0,-30\n2,-25,0\n",
        "crummy",
        "signs",
        {"turn": [two(25, 30)], "keep": [two(-25, -30)]},
    ),
    "no minus signs where losers lose points": ("Ann,Bob\n0,30\n", "rummikub", "signs", {"turn": [two(0, -30)]}),
    "a game that we don't know": (
        "Game,Ann,Bob\nGin,110,30\nChess,20,10\n",
        "gin",
        "game:chess",
        {"gin": [two(110, 30), two(20, 10)], "none": [two(110, 30)]},
    ),
}


@pytest.mark.parametrize("doubt", ASKED)
def test_a_doubt_is_one_question_and_its_answer_decides(doubt):
    sheet, rules, key, outcomes = ASKED[doubt]
    games, [question], warnings = read_asking(sheet, rules)
    assert (question.key, question.proposed, warnings) == (key, next(iter(outcomes)), [])
    assert [game.totals for game in games] == outcomes[question.proposed]
    for answer, expected in outcomes.items():
        assert answer in question.answers
        assert [game.totals for game in read(sheet, rules, **{key: answer})[0]] == expected


@pytest.mark.parametrize(
    ("sheet", "rules", "answer", "winner"),
    [
        ("Round,Ann,Bob,Cy\n1,0,30,\n2,25,0,5\n", "crummy", "stayed", "Ann"),
        ("Round,Ann,Bob,Cy\n1,0,30,-\n2,25,0,5\n", "crummy", "stayed", "Ann"),
        ("Date,Ann,Bob,Cy\n2021-03-04,180,220,95 (left early)\n", "crummy", "stayed", "Ann"),
        ("Date,Ann,Bob,Cy,Notes\n2021-03-04,180,220,95,Cy came late\n", "crummy", "stayed", "Ann"),
        ("Jan 19 2024: Ann 180, Bob 220, Cy (left early) 95\n", "crummy", "stayed", "Ann"),
        ("Jan 19 2024: Ann 180, Bob 220, Cy 95 (left early)\n", "crummy", "stayed", "Ann"),
        ("Lowest score wins\nRound,Ann,Bob\n1,0,30\n2,25,0\n", "plain", "sheet", "Ann"),
        ("Ann 180\nBob 220\nCy 95\nCy left early\n", "crummy", "stayed", "Ann"),
        ("Ann,Bob,Cy\n180,220,95\nCy went home early\n", "crummy", "stayed", "Ann"),
        ("Player,Score,Notes\nAnn,180,hosted\nBob,220,\nCy,95,left early\n", "crummy", "stayed", "Ann"),
        ("Ann (host) 180\nBob 220\nCy (late) 95\n", "crummy", "stayed", "Ann"),
        ("Ann,Bob,Cy,Notes\n180,220,95,Cy had to leave\n", "crummy", "stayed", "Ann"),
        ("Ann,Bob,Cy,Notes\n180,220,95,Cy only played 3 hands\n", "crummy", "stayed", "Ann"),
        ("Ann,Bob,Cy,Notes\n180,220,95,Cy sat out two rounds\n", "crummy", "stayed", "Ann"),
        ("Ann,Bob,Cy,Notes\n180,220,95,Cy dropped out\n", "crummy", "stayed", "Ann"),
        ("Ann,Bob,Cy,Notes\n180,110,95,Bob and Cy left early\n", "crummy", "stayed", "Ann"),
        ("Ann,Bob,Cy,Notes\n180,220,180,Cy left early\n", "crummy", "stayed", "Ann"),
        ("Date,Ann,Bob,Winner\n2021-03-04,120,60,Ann\n", "crummy", "written", "Ann"),
        ("Player,Score,Won\nAnn,120,yes\nBob,60,no\n", "crummy", "written", "Ann"),
        ("Winner,Loser,Winning score,Losing score\nAnn,Bob,120,60\n", "crummy", "written", "Ann"),
        ("Round,Ann,Bob\n1,0,30\n2,45,0\nWinner,Ann\n", "crummy", "written", "Ann"),
        ("Date,Ann,Bob\n2021-03-04,110,220\n", "phase-10", "Bob", "Bob"),
        ("Hand,Winner,Ann,Bob\n1,Ann,0,5\n2,Ann,0,50\n3,Bob,15,0\n", "phase-10", "Bob", "Bob"),
    ],
)
def test_a_doubtful_winner_is_asked(sheet, rules, answer, winner):
    _, [question], _ = read_asking(sheet, rules)
    assert read(sheet, rules, **{question.key: answer})[0][0].winners == [winner]


def test_the_familys_own_player_is_not_doubted():
    _, questions, _ = read_asking(ASKED["numbers that no cards add up to"][0], players=["turns"])
    assert questions == []


def test_a_total_row_settles_whether_totals_are_running():
    sheet = ASKED["columns that never fall"][0]
    assert (totals(sheet + "Total,30,50\n"), totals(sheet + "Total,85,140\n")) == ([two(30, 50)], [two(85, 140)])


def test_running_totals_may_carry_on_across_days():
    sheet = "Date,Ann,Bob\n2024-03-01,1,0\n2024-03-01,2,0\n2024-03-01,3,0\n2024-03-02,3,1\n2024-03-02,3,2\n"
    games, [question], _ = read_asking(sheet, "plain", {"scores": "running"})
    assert ([game.totals for game in games], question.key) == ([two(3, 0), two(0, 2)], "carried")


def test_day_and_month_are_asked_unless_some_date_settles_them():
    sheet = "Date,Ann,Bob\n3/4/2021,100,200\n"
    _, [question], _ = read_asking(sheet)
    assert (question.option, question.answers) == ("--dates", {"dmy": "3 April 2021", "mdy": "4 March 2021"})
    assert read(sheet, dates="dmy")[0][0].date.month == 4
    assert read(sheet + "4/13/2021,100,200\n")[0][0].date.month == 3
    assert read(sheet.replace("3/4", "4/4"))[0][0].date.month == 4
    with pytest.raises(TransferError, match="can only have the month first"):
        read(sheet + "4/13/2021,100,200\n", dates="dmy")


@pytest.mark.parametrize(
    ("second", "key", "days"),
    [("", "undated", {"same": 4, "none": None}), ("2162-03-08", "future", {"keep": 8, "drop": None})],
)
def test_a_missing_or_future_date_is_asked(second, key, days):
    sheet = f"Date,Ann,Bob\n2021-03-04,100,200\n{second},150,95\n"
    assert [question.key for question in read_asking(sheet)[1]] == [key]
    for answer, day in days.items():
        date = read(sheet, **{key: answer})[0][1].date
        assert (date and date.day) == day


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("Paweł", "cp1250"),
        ("Ondřej", "cp1250"),
        ("Doğan", "cp1254"),
        ("René", "mac_roman"),
        ("Zoë", "cp850"),
        ("Наталья", "cp1251"),
        ("さくら", "cp932"),
    ],
)
def test_a_name_in_another_code_page_is_offered_spelt_right(name, encoding):
    sheet = f"Round,{name},Bob\n1,0,5\n".encode(encoding)
    _, [question], _ = read_asking(sheet)
    [answer] = [value for value, label in question.answers.items() if label == name]
    assert read(sheet, alphabet=answer)[0][0].players == [name, "Bob"]


def test_no_game_is_assumed():
    _, [question], _ = read_asking(CLEAN, None)
    assert (question.option, question.proposed) == ("--rules", "")


def test_a_title_that_only_mentions_another_game_is_asked_about():
    games, [question], _ = read_asking("Holiday in Liverpool\n" + CLEAN)
    assert games[0].rules.preset == question.proposed == "liverpool"
    assert read("Holiday in Liverpool\n" + CLEAN, **{question.key: "crummy"})[0][0].rules.preset == "crummy"


def test_columns_names_rows_and_tabs_can_be_corrected():
    rows = [["Round", "Mum", "Bob", "Pot"], [1, 0, 30, 15], [2, 25, 0, 45], [3, 5, 55, 0], [4, "?", 5, 0]]
    answers = {"column:pot": "player", "name:mum": "Ann", "name:pot": "Cy", "row:5:One": "out", "tab:two": "out"}
    games, _ = read(workbook(One=rows, Two=rows), **answers, **{"rules:one": "shanghai"})
    assert [(game.totals, game.rules.preset) for game in games] == [(TOTALS, "shanghai")]


def test_someone_with_the_only_0_of_every_row_does_not_win_unasked():
    sheet = "Ann,Bob,Cy\n150,220,0\n250,65,0\n"
    games, questions, _ = read_asking(sheet)
    assert [question.key for question in questions] == ["scores-final", "zeros"]
    assert [game.totals for game in games] == [two(150, 220), two(250, 65)]
    assert totals(sheet, scores="rounds") == [two(400, 285) | {"Cy": 0}]


def test_one_question_says_where_else_its_answer_goes():
    _, [question], _ = read_asking("Game,Ann,Bob,Cy\n" + "".join(f"{n},180,185,0\n" for n in range(1, 9)))
    assert question.detail.endswith("also goes for row 3, row 4, row 5 and 4 more.")
