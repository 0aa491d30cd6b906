"""What `scorekeeper import` prints, and how its options answer questions."""

import json
import shlex

from scorekeeper.store.families.family import all_families
from tests.transfer.test_sheets import workbook

HOME = ("-", "--family", "Lake house")
CRUMMY = (*HOME, "--rules", "crummy")
TURNS = "Round,Ann,Zed,Turns\n1,0,25,3\n2,40,0,4\n3,0,35,2\n"


def test_an_open_question_saves_nothing_and_names_its_options(run, app):
    asked = run("import", *CRUMMY, given=TURNS, fails=True).stderr
    assert all(words in asked for words in ("Is “Turns” a player?", "--ignore turns", "--yes", "Ann 40, Zed 60"))
    with app.app_context():
        assert all_families() == []


def test_each_option_that_is_named_answers_its_question(run):
    sheet = TURNS + "Total,40,55,9\n"
    lines = run("import", *CRUMMY, given=sheet, fails=True).stderr.splitlines()
    options = [shlex.split(line.strip().partition("  ")[0]) for line in lines if line.startswith("  --")]
    assert len(options) == 4
    said = run("import", *CRUMMY, *options[1], *options[3], "--json", given=sheet).stdout
    assert json.loads(said)["games"][0]["totals"] == {"Ann": 40, "Zed": 55}


def test_yes_takes_the_proposed_answers_and_says_who_played_and_won(run, home):
    home.start(names=["Ann", "Bob"])
    result = run("import", *CRUMMY, "--yes", given=TURNS)
    assert result.stdout.splitlines()[:2] == ["Players: Ann, Zed (new)", "no date     Ann 40, Zed 60  (Ann won)"]
    assert "Taken as: No, leave it out" in result.stderr


def test_yes_never_chooses_the_game(run):
    assert "--rules crummy" in run("import", *HOME, "--yes", given=TURNS, fails=True).stderr


def test_ignore_leaves_out_tabs_and_columns_that_exist(run):
    rows = [["Ann", "Bob", "Pot"], [0, 25, 40]]
    book = workbook(Gin=rows, Canasta=rows)
    [game] = json.loads(run("import", *HOME, "--ignore", "canasta", "--ignore", "Pot", "--json", given=book).stdout)[
        "games"
    ]
    assert game["totals"] == {"Ann": 0, "Bob": 25}
    assert "“Poker”" in run("import", *HOME, "--ignore", "Poker", given=book, fails=True).stderr


def test_clash_answers_a_question_about_two_copies(run, home):
    game = home.start(names=["Ann", "Bob"])
    home.play(game, ["out", 30])
    archive = json.loads(run("export", *HOME[1:]).stdout)
    archive["games"][0]["log"].append({"set": {"1.hand.2": {"held": 45}}, "at": 2_000_000_000})
    home.enter(game, {"1.hand.2": {"held": 35}})
    assert "--clash theirs" in run("import", *HOME, given=json.dumps(archive), fails=True).stderr
    assert "Bob 35 → 45" in run("import", *HOME, "--clash", "theirs", given=json.dumps(archive)).stdout


def test_a_sheet_that_is_refused_before_its_game_is_known_names_the_option(run):
    assert "--rules crummy" in run("import", *HOME, given="Name,Games,Points\nAnn,4,180\nBob,4,95\n", fails=True).stderr
