"""Made-up sheets, as families might keep them. Each has model-labelled dates and totals."""

import datetime

import pytest

from scorekeeper.transfer.errors import TransferError
from tests.transfer.test_sheets import read_asking, workbook

# Each has its game, its text, and then the date and the totals of each game in it.
SHEETS = {
    "a cabin's log": (
        "crummy",
        "Lake cabin scorebook,,,,,\nWhen,Who dealt first,Nana,Pop,Jules,Weather\n"
        '"July 3, 2022",Pop,215,180,305,rain\n"July 4, 2022",Jules,140,260,195,hot!\n"Aug 12, 2023",Nana,330,,175,\n',
        [
            ("2022-07-03", {"Nana": 215, "Pop": 180, "Jules": 305}),
            ("2022-07-04", {"Nana": 140, "Pop": 260, "Jules": 195}),
            ("2023-08-12", {"Nana": 330, "Jules": 175}),
        ],
    ),
    "Gin in a phone's notes": (
        "gin",
        "Gin with Dad\n\nMe / Dad\n23 / 0\n0 / 41\n38 / 0\n52 / 0\n",
        [(None, {"Me": 113, "Dad": 41})],
    ),
    "a printed pad for Five Crowns": (
        "five-crowns",
        "FIVE CROWNS SCORE SHEET\nWild Card\tMeg\tOwen\tPriya\n3's\t0\t12\t7\n4's\t9\t0\t21\n"
        "5's\t0\t0\t33\n6's\t18\t4\t0\n7's\t\t\t\n8's\t\t\t\nTOTAL\t27\t16\t61\n",
        [(None, {"Meg": 27, "Owen": 16, "Priya": 61})],
    ),
    "Canasta with a base and a count": (
        "canasta",
        "Hand,,We,They\n1,Base,800,300\n,Count,245,410\n2,Base,1100,1500\n,Count,390,-35\n,Total,2535,2175\n",
        [(None, {"We": 2535, "They": 2175})],
    ),
    "a form's answers": (
        "contract",
        "Timestamp,Email Address,Your name,Your score,Game date\n"
        "2/18/2024 21:04:11,a@example.com,Alma,145,2/17/2024\n2/18/2024 21:30:52,b@example.com,Bea,210,2/17/2024\n"
        "2/19/2024 08:02:40,c@example.com,Carl,95,2/17/2024\n",
        [("2024-02-17", {"Alma": 145, "Bea": 210, "Carl": 95})],
    ),
    "a German evening": (
        "plain",
        "Rommé am 14.01.2023;;;\nSpiel;Oma;Opa;Jörg\n1;0;34;12\n2;56;0;8\n3;21;17;0\nSumme;77;51;20\n",
        [("2023-01-14", {"Oma": 77, "Opa": 51, "Jörg": 20})],
    ),
    "messages in a chat": (
        "500",
        "[13/04/2024, 21:15] Mum: Tonight: Mum 515, Dad 430\n[20/04/2024, 22:02] Mum: Tonight: Mum 385, Dad 540\n",
        [("2024-04-13", {"Mum": 515, "Dad": 430}), ("2024-04-20", {"Mum": 385, "Dad": 540})],
    ),
    "a score and the total so far in each cell": (
        "crummy",
        "Round,Lou,Kit\n1,15/15,0/0\n2,0/15,40/40\n3,30/45,0/40\n",
        [(None, {"Lou": 45, "Kit": 40})],
    ),
    "a running total under each hand": (
        "500",
        "Ida,Walt\n65,40\n80,-15\n145,25\n55,120\n200,145\n-20,95\n180,240\n",
        [(None, {"Ida": 180, "Walt": 240})],
    ),
    "Rummikub on holiday": (
        "rummikub",
        "Day,Gran,Theo,Isla\nSat,41,-23,-18\nSun,-9,30,-21\nMon,-14,-33,47\n",
        [
            (None, {"Gran": 41, "Theo": -23, "Isla": -18}),
            (None, {"Gran": -9, "Theo": 30, "Isla": -21}),
            (None, {"Gran": -14, "Theo": -33, "Isla": 47}),
        ],
    ),
    "a club's table with fees": (
        "contract",
        "Tuesday club 16 May 2023\n\nName,Paid,1,2,3,4,Total,Pos\nEdna,Y,0,45,20,65,130,2\nFrank,Y,35,0,0,50,85,1\n"
        "Gwen,N,60,25,75,0,160,3\n",
        [("2023-05-16", {"Edna": 130, "Frank": 85, "Gwen": 160})],
    ),
    "a tab for each year, with a total": (
        "crummy",
        workbook(
            **{
                str(year): [
                    ["Date", "Rosa", "Hal", "Winner"],
                    [datetime.date(year, 11, 24), rosa, 205, "Rosa"],
                    [datetime.date(year, 12, 25), 260, 145, "Hal"],
                    ["Year total", rosa + 260, 350],
                    ["Games won", 1, 1],
                ]
                for year, rosa in ((2021, 150), (2022, 95))
            }
        ),
        [
            (f"{year}-{day}", {"Rosa": rosa, "Hal": hal})
            for year, first in ((2021, 150), (2022, 95))
            for day, rosa, hal in (("11-24", first, 205), ("12-25", 260, 145))
        ],
    ),
    "initials, and a star for the dealer": (
        "liverpool",
        "   J    M    R\n1  0*   25   40\n2  15   0*   10\n3  55   30   0*\n   70   55   50\n",
        [(None, {"J": 70, "M": 55, "R": 50})],
    ),
    "a pool with someone out": (
        "indian-pool",
        "Deal,Amma,Ravi,Anu\n1,0,20,64\n2,40,0,80\n3,0,12,80\n4,25,0,OUT\n",
        [(None, {"Amma": 65, "Ravi": 32, "Anu": 224})],
    ),
    "the winner first": (
        "gin",
        "2024-06-14 Ruth beat Sol 112-87\n2024-06-21 Sol beat Ruth 104-33\n",
        [("2024-06-14", {"Ruth": 112, "Sol": 87}), ("2024-06-21", {"Sol": 104, "Ruth": 33})],
    ),
    "wins kept beside the scores": (
        "500",
        "Date,Bev,Don,Bev wins,Don wins\n15 Jan 2024,505,320,1,0\n22 Jan 2024,410,530,1,1\n29 Jan 2024,555,470,2,1\n",
        [
            ("2024-01-15", {"Bev": 505, "Don": 320}),
            ("2024-01-22", {"Bev": 410, "Don": 530}),
            ("2024-01-29", {"Bev": 555, "Don": 470}),
        ],
    ),
    "sums written out": (
        "shanghai",
        "Thanksgiving\nVera: 10 + 0 + 45 + 20 = 75\nMax: 0 + 35 + 60 + 0 = 95\nUncle Ed: 25 + 15 + 0 + 5 = 45\n",
        [(None, {"Vera": 75, "Max": 95, "Uncle Ed": 45})],
    ),
    "the number of guests among the columns": (
        "crummy",
        "Year,Host,Guests,Nell,Abe,Tess\n2019,Nell,14,185,240,130\n2021,Abe,6,220,95,310\n2022,Tess,11,75,160,205\n",
        [
            (None, {"Nell": 185, "Abe": 240, "Tess": 130}),
            (None, {"Nell": 220, "Abe": 95, "Tess": 310}),
            (None, {"Nell": 75, "Abe": 160, "Tess": 205}),
        ],
    ),
    "Hand and Foot, with the points to meld": (
        "hand-and-foot",
        "Round,Meld,Girls,Boys\n1,50,1850,2215\n2,90,3120,1475\n3,120,-340,2660\n4,150,2905,3010\n",
        [(None, {"Girls": 7535, "Boys": 9360})],
    ),
    "a form with a time for each score": (
        "crummy",
        "Timestamp,Player,Round,Points\n9/18/2021 19:02:11,Eve,1,35\n9/18/2021 19:02:40,Gus,1,0\n"
        "9/18/2021 19:20:03,Eve,2,0\n9/18/2021 19:20:31,Gus,2,25\n",
        [("2021-09-18", {"Eve": 35, "Gus": 25})],
    ),
    "the year's totals beside each game": (
        "500",
        "Date,Me,Hubby,Me YTD,Hubby YTD\n18/04/2020,520,430,520,430\n19/04/2020,385,505,905,935\n",
        [("2020-04-18", {"Me": 520, "Hubby": 430}), ("2020-04-19", {"Me": 385, "Hubby": 505})],
    ),
    "a column for each evening, and one for the season": (
        "crummy",
        "Name,2025-01-17,2025-01-24,Season\nPat,160,275,435\nLee,245,230,475\n",
        [("2025-01-17", {"Pat": 160, "Lee": 245}), ("2025-01-24", {"Pat": 275, "Lee": 230})],
    ),
    "a month's name beside its totals": (
        "500",
        "Date,Al,Bo\n2024-01-15,510,300\n2024-01-22,400,520\nJanuary,910,820\n",
        [("2024-01-15", {"Al": 510, "Bo": 300}), ("2024-01-22", {"Al": 400, "Bo": 520})],
    ),
    "a rematch below": (
        "three-thirteen",
        "Sunday 17 March 2024\n,Jo,Kim\n3s,0,14\n4s,22,0\n5s,0,9\nTotal,22,23\nJo wins!\n\nRematch\n,Jo,Kim\n"
        "3s,11,0\n4s,6,0\n5s,0,13\nTotal,17,13\n",
        [("2024-03-17", {"Jo": 22, "Kim": 23}), ("2024-03-17", {"Jo": 17, "Kim": 13})],
    ),
    "years of two figures": (
        "crummy",
        "3 May '24 Ann 120, Bob 140\n10 May '24 Ann 90, Bob 60\n",
        [("2024-05-03", {"Ann": 120, "Bob": 140}), ("2024-05-10", {"Ann": 90, "Bob": 60})],
    ),
    "a day under names that are lined up with spaces": (
        "crummy",
        "Ann  Bob  Cy\nMarch 3\n10   0    25\n0    15   5\n",
        [(None, {"Ann": 10, "Bob": 15, "Cy": 30})],
    ),
    "rounds across, and no names": ("crummy", "R1,R2,R3\n10,0,25\n0,15,5\n", []),
    "running totals with gaps": ("gin", "Al,Bo\n23,\n,41\n61,\n,70\n104,\n", [(None, {"Al": 104, "Bo": 70})]),
    "a weekday in the title": (None, "Friday Gin\nAl,Bo\n23,0\n0,41\n", [(None, {"Al": 23, "Bo": 41})]),
    "a place in the title": (
        None,
        "Canasta at the lake\nWe,They\n800,300\n245,410\n",
        [(None, {"We": 1045, "They": 710})],
    ),
}
# What the family answers, where something is asked.
ANSWERS = {
    "messages in a chat": {"chat": "yes", "words": "remark"},
    "running totals with gaps": {"scores-running": "running"},
    "a German evening": {"column:spiel": "round", "game:rommé am 14.01.2023": "romme"},
    "the number of guests among the columns": {"column:guests": "other"},
    "Hand and Foot, with the points to meld": {"column:meld": "other"},
}
REFUSALS = {
    "rounds across, and no names": "Put the players’ names in one row",
    "Gin in a phone's notes": "Row 3",
    "a score and the total so far in each cell": "Row 2: Lou’s “15/15”",
    "the winner first": "Put the players’ names in one row",
}


@pytest.mark.parametrize("name", [name for name in SHEETS if name not in REFUSALS])
def test_a_sheet_comes_in_right_or_asks_until_it_does(name):
    rules, sheet, expected = SHEETS[name]
    assert bool(read_asking(sheet, rules)[1]) == (name in ANSWERS)
    games, questions, _ = read_asking(sheet, rules, ANSWERS.get(name, {}))
    assert ([(game.date and str(game.date), game.totals) for game in games], questions) == (expected, [])


@pytest.mark.parametrize("name", REFUSALS)
def test_a_sheet_that_cannot_be_read_is_refused(name):
    rules, sheet, _ = SHEETS[name]
    with pytest.raises(TransferError, match=REFUSALS[name]):
        read_asking(sheet, rules)
