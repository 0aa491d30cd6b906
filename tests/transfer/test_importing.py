"""`scorekeeper import`, with score sheets."""

import json
from pathlib import Path

import pytest
from sqlalchemy.exc import OperationalError

from scorekeeper.rummy.rules.document import read_rules
from scorekeeper.store.db.connection import db
from scorekeeper.store.db.models import Game, Player
from scorekeeper.store.families.family import all_families
from scorekeeper.store.families.house_rules import add_house
from scorekeeper.store.families.players import players_of, rename_player
from scorekeeper.store.games.merging_players import merge_players
from scorekeeper.store.statistics.history import describe_game
from tests.servers import command

SHEETS = Path(__file__).with_name("sheets")
CASES = [json.loads(line) for line in (SHEETS / "expected.jsonl").read_text("utf-8").splitlines()]
FINALS = "Date,Ann,Bob\n2021-03-04,10,20\n2021-03-05,30,5\n"
HOME = ("--family", "Lake house")
CRUMMY = (*HOME, "--rules", "crummy")


def games_in(app):
    with app.app_context():
        return db.session.scalars(db.select(Game).order_by(Game.id)).all()


def names_in(home):
    with home.app.app_context():
        return [player.name for player in players_of(home.family.id)]


@pytest.mark.parametrize("case", CASES, ids=lambda case: " ".join([case["file"], *case["options"]]))
def test_each_sample_sheet_gives_its_written_result(run, case):
    options = "--rules", case["rules"], "--dry-run", "--json", *case["options"]
    result = run("import", SHEETS / case["file"], *HOME, *options, fails="error" in case)
    if "error" in case:
        assert case["error"] in result.stderr
        return
    said = json.loads(result.stdout)
    assert said["games"] == [{"rounds": 0} | game for game in case["games"]]
    assert [case["warning"] in warning for warning in said["warnings"]] == [True] * ("warning" in case)


def test_neither_a_dry_run_nor_a_refused_file_makes_a_family(run, app):
    assert "2021-03-05  Ann 30, Bob 5  (Bob won)" in run("import", "-", *CRUMMY, "--dry-run", given=FINALS).stdout
    run("import", "-", *CRUMMY, given=FINALS + "2021-03-06,1,2?\n", fails=True)
    with app.app_context():
        assert all_families() == []


def test_a_fault_while_saving_leaves_nothing_behind(run, home, monkeypatch):
    def full_disk(*_):
        raise OperationalError("INSERT", (), Exception("database or disk is full"))

    monkeypatch.setattr("scorekeeper.store.games.whole_games.insert_entries", full_disk)
    run("import", "-", *CRUMMY, given=FINALS, fails=True)
    assert (games_in(home.app), names_in(home)) == ([], [])
    assert "no import to undo" in run("import", "--undo", *HOME, fails=True).stderr


def test_a_paper_game_ends_where_the_sheet_does_whatever_its_target(run):
    sheet = "Ann,Bob\n300,10\n300,20\n-400,900\n"
    [game] = json.loads(
        run(
            "import",
            "-",
            *HOME,
            "--rules",
            "500",
            "--answer",
            "target",
            "same",
            "--scores",
            "rounds",
            "--json",
            given=sheet,
        ).stdout
    )["games"]
    assert game == {"date": None, "rounds": 3, "totals": {"Ann": 200, "Bob": 930}, "winners": ["Bob"]}


def test_a_sheet_that_has_grown_adds_only_its_new_games(run, app):
    run("import", "-", *CRUMMY, given=FINALS)
    said = run("import", "-", *CRUMMY, given=FINALS.replace(",", ";").upper() + "2021-03-06;1;2\n").stdout
    assert said.endswith("Imported 1 game of Crummy Rummy. Already in the history: 2 games.\n")
    assert len(games_in(app)) == 3


def test_a_repeat_doubles_nothing_after_a_rename_a_new_date_or_a_deletion(run, home):
    run("import", "-", *CRUMMY, given=FINALS)
    with home.app.app_context():
        db.session.execute(db.update(Player).filter_by(name="Ann").values(name="Annie"))
        db.session.execute(db.update(Game).values(played_on=None, deleted=True))
        db.session.commit()
    assert "2 games that you deleted" in run("import", "-", *CRUMMY, given=FINALS).stderr
    assert (len(games_in(home.app)), names_in(home)) == (2, ["Annie", "Bob"])


def change_ann(home, how):
    with home.app.app_context():
        players = {player.name: player for player in players_of(home.family.id)}
        if how == "rename":
            rename_player(players["Ann"], "Annie")
        else:
            merge_players(players["Ann"], players["Annie"])


@pytest.mark.parametrize("how", ["rename", "merge"])
@pytest.mark.parametrize("form", ["json", "csv"])
def test_an_export_from_before_a_rename_or_a_merge_brings_nothing(run, home, how, form):
    run("import", "-", *CRUMMY, given=FINALS)
    run("import", "-", *CRUMMY, given=f"Date,{'Annie' if how == 'merge' else 'Cy'},Bob\n2021-04-01,7,8\n")
    run("import", "-", *CRUMMY, given=FINALS)
    exported = run("export", *HOME, "--format", form).stdout_bytes
    change_ann(home, how)
    assert "Imported 0 games" in run("import", "-", *CRUMMY, given=exported).stdout
    assert "Ann" not in names_in(home)


def test_the_new_games_of_a_grown_sheet_go_to_the_renamed_player(run, home):
    run("import", "-", *CRUMMY, given=FINALS)
    change_ann(home, "rename")
    assert "Ann is now called Annie" in run("import", "-", *CRUMMY, given=FINALS + "2021-03-06,1,2\n").stderr
    assert (len(games_in(home.app)), names_in(home)) == (3, ["Annie", "Bob"])


@pytest.mark.parametrize("dated", [True, False])
def test_a_sheet_that_repeats_a_game_scored_at_the_table_is_skipped(run, home, dated):
    game = home.start(names=["Ann", "Bob"])
    home.play(game, ["out", 30], [25, "out"])
    sheet = f"Date,Bob,Ann\n{game.played_on if dated else ''},30,25\n"
    assert "Imported 0 games" in run("import", "-", *CRUMMY, "--scores", "final", given=sheet).stdout


def bgstats(*plays):
    def play(scores, **more):
        scored = [{"playerRefId": id, "score": score, "team": str(id % 2)} for id, score in enumerate(scores, 1)]
        return {"gameRefId": 7, "playDate": "2021-03-05 20:15:00", "playerScores": scored, "rating": 0} | more

    return json.dumps(
        {
            "players": [{"id": id, "name": name} for id, name in enumerate(["Ann", "Bob", "Cy"], 1)],
            "games": [{"id": 7, "name": "Rummy", "highestWins": False}, {"id": 8, "name": "Chess"}],
            "plays": [play([None, None], gameRefId=8), *(play(scores, **more) for scores, more in plays)],
        }
    )


def test_a_bg_stats_export_gives_the_plays_of_one_game(run):
    export = bgstats(
        (["88", "120+23-3", ""], {}),
        ([10, "20", None], {"usesTeams": True}),
        (["1", "2"], {"ignored": True}),
        (["1", "2.5"], {}),
        ([None, None], {}),
    )
    assert "--played Chess" in run("import", "-", *CRUMMY, given=export, fails=True).stderr
    said = json.loads(
        run("import", "-", *CRUMMY, "--played", "rummy", "--json", given=f"```json\n{export}\n```").stdout
    )
    assert [game["totals"] for game in said["games"]] == [{"Ann": 88, "Bob": 140}, {"Ann": 10, "Bob": 20, "Cy": 10}]
    for reason, warning in zip(["without Cy", "teams", "ignored", "“2.5”", "fewer"], said["warnings"], strict=True):
        assert reason in warning


@pytest.mark.parametrize("start", ['{"a":', '{"gameRefId":', '{"format":"scorekeeper-archive","games":'])
def test_deep_json_is_refused_in_plain_words(run, start):
    assert "recursion" not in run("import", "-", *CRUMMY, given=start + "[" * 100_000, fails=True).stderr


def test_an_export_can_be_written_to_a_file(run, home, tmp_path):
    run("import", "-", *CRUMMY, given=FINALS.replace("Ann", "Łucja"))
    run("export", *HOME, "--output", tmp_path / "ours.json")
    assert (tmp_path / "ours.json").read_bytes() == run("export", *HOME).stdout_bytes
    assert "Can’t write" in run("export", *HOME, "--output", tmp_path / "no/such", fails=True).stderr


def test_undo_keeps_a_game_whose_date_or_note_was_changed(run, home):
    run("import", "-", *CRUMMY, given=FINALS)
    with home.app.app_context():
        describe_game(db.session.scalars(db.select(Game)).first(), "At the lake", None)
    assert "Took out 1 game" in run("import", "--undo", *HOME).stdout
    assert [game.note for game in games_in(home.app)] == ["At the lake"]


def test_two_games_with_the_same_scores_are_two_games(run, app):
    for _ in range(2):
        run("import", "-", *CRUMMY, given="Game,Ann,Bob\n1,10,20\n2,10,20\n")
    run("import", "-", *CRUMMY, given="Game,Cy,Dee\n1,10,20\n")
    assert len(games_in(app)) == 3


def test_a_sheet_with_other_totals_for_a_night_that_is_here_gets_a_warning(run):
    run("import", "-", *CRUMMY, given=FINALS)
    assert "same players on 2021-03-05" in run("import", "-", *CRUMMY, given=FINALS.replace("30,5", "35,15")).stderr


def test_one_familys_games_are_not_anothers_doubles(run, app):
    for family in ("Lake house", "Next door"):
        run("import", "-", "--family", family, "--rules", "crummy", given=FINALS)
    assert len(games_in(app)) == 4


def test_undo_takes_out_the_last_import_and_its_new_players(run, home):
    played = home.start(names=["Ann", "Cy"])
    before = run("export", *HOME).stdout_bytes
    run("import", "-", *CRUMMY, given=FINALS)
    assert names_in(home) == ["Ann", "Bob", "Cy"]
    assert "Took out 2 games" in run("import", "--undo", *HOME).stdout
    assert run("export", *HOME).stdout_bytes == before
    assert [game.key for game in games_in(home.app)] == [played.key]
    assert "Imported 2 games" in run("import", "-", *CRUMMY, given=FINALS).stdout


def test_undo_keeps_a_game_that_was_scored_on_since(run, home):
    run("import", "-", *CRUMMY, given=FINALS)
    home.enter(games_in(home.app)[0], {"1.hand.1": {"score": 5}})
    assert "Kept 1 game" in run("import", "--undo", *HOME).stdout
    assert (len(games_in(home.app)), names_in(home)) == (1, ["Ann", "Bob"])


def test_rules_may_be_the_familys_own(run, home):
    with home.app.app_context():
        house = add_house(home.family.id, read_rules({"preset": "crummy", "name": "Cabin rules", "ace": "either"}))
    run("import", "-", *HOME, "--rules", "cabin RULES", given=FINALS)
    assert {game.house_rules_id for game in games_in(home.app)} == {house.id}
    assert "There is no game “poker”" in run("import", "-", *HOME, "--rules", "poker", given=FINALS, fails=True).stderr


def test_a_long_import_shows_progress_apart_from_its_json(run):
    sheet = "Game,Ann,Bob\n" + "".join(f"{number},{number % 90 + 10},7\n" for number in range(1, 501))
    result = run("import", "-", *CRUMMY, "--json", given=sheet)
    assert len(json.loads(result.stdout)["games"]) == 500
    assert "Checking 250 of 500 games" in result.stderr


@pytest.mark.slow
def test_the_real_program_imports_and_exports_under_an_ascii_locale(data, monkeypatch):
    for name, value in {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}.items():
        monkeypatch.setenv(name, value)
    imported = command("import", SHEETS / "as-on-paper.csv", *CRUMMY, "--data", data)
    assert imported.returncode == 0, imported.stderr
    assert (
        "2019-12-25,1,Crummy Rummy,Total,Zoë,245,lost,"
        in command("export", *HOME, "--format", "csv", "--data", data).stdout
    )
