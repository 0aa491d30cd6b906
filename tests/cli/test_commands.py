import os
import sqlite3
import sys
from contextlib import closing

import pytest

from scorekeeper.cli import COMMANDS, main
from tests.servers import free_port

pytestmark = pytest.mark.sqlite
SERVE = "serve --host 127.0.0.1 --port 0"


@pytest.fixture
def run(data, tmp_path, monkeypatch, capsys):
    """run("backup x") gives what the command printed, or raises SystemExit."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SCOREKEEPER_DATA", str(data))

    def run_command(words):
        monkeypatch.setattr(sys, "argv", ["scorekeeper", *words.split()])
        main()
        return capsys.readouterr().out

    return run_command


@pytest.mark.parametrize("name", COMMANDS)
def test_every_command_has_help_and_those_that_store_take_a_data_folder(run, name):
    assert ("--data" in run(f"{name} --help")) == (name != "ask")


@pytest.mark.parametrize(
    ("words", "settings", "said"),
    [
        ("sreve", {}, "sreve"),
        ("serve --port http", {}, "“http” is not a whole number from 0 to 65535"),
        ("serve --colour", {}, "--colour"),
        (f"{SERVE} --data letter.txt", {}, "letter.txt"),
        (f"{SERVE} --data letter.txt/inside", {}, "as the data folder"),
        (SERVE, {"SCOREKEEPER_SECRET": "hush"}, "16 characters"),
        (SERVE, {"SCOREKEEPER_PROXIES": "yes"}, "number of proxies"),
        (SERVE, {"DATABASE_URL": "what"}, "postgresql://"),
        (SERVE, {"DATABASE_URL": "postgres://ann:hush@127.0.0.1:{port}/games"}, "Can't open the database"),
        ("backup", {}, "FILE"),
        ("backup copy", {}, "There are no games"),
        ("backup copy", {"DATABASE_URL": "postgresql:///games"}, "pg_dump"),
        ("restore missing", {}, "missing"),
        ("restore letter.txt", {}, "not a backup"),
    ],
)
def test_a_mistake_gets_one_line(run, tmp_path, monkeypatch, words, settings, said):
    (tmp_path / "letter.txt").write_text("Dear Ann")
    for name, value in settings.items():
        monkeypatch.setenv(name, value.format(port=free_port()))
    with pytest.raises(SystemExit) as stopped:
        run(words)
    assert said in stopped.value.code
    assert "\n" not in stopped.value.code
    assert "hush" not in stopped.value.code


def test_restore_asks_nothing_and_says_where_the_replaced_games_are(run, home):
    game = home.start()
    then = home.table(game).log.entries
    assert run("backup copy") == "Backed up to copy\n"
    home.play(game, ["out", 5, 10, 15])
    assert "before-restore" in run("restore copy")
    assert home.table(game).log.entries == then


@pytest.mark.parametrize("command", ["families", "backup copy"])
def test_a_command_that_only_reads_does_not_make_a_misspelt_folder(run, tmp_path, command):
    with pytest.raises(SystemExit, match="There are no games in"):
        run(f"{command} --data mispelt")
    assert not (tmp_path / "mispelt").exists()


def test_a_backup_never_replaces_another_programs_database(run, home, tmp_path):
    with closing(sqlite3.connect(tmp_path / "recipes.db")) as recipes:
        recipes.execute("CREATE TABLE cakes (name)")
    before = (tmp_path / "recipes.db").read_bytes()
    with pytest.raises(SystemExit, match="is not a backup"):
        run("backup recipes.db")
    assert (tmp_path / "recipes.db").read_bytes() == before


@pytest.mark.parametrize("command", [SERVE, "demo", "restore copy"])
def test_a_database_that_cannot_be_written_is_refused_at_the_start(run, home, monkeypatch, command):
    run("backup copy")
    # File modes don't bind root, as whom tests may run.
    monkeypatch.setattr(os, "access", lambda path, mode: mode != os.W_OK or not str(path).endswith(".sqlite"))
    with pytest.raises(SystemExit, match=r"can't write to .*scorekeeper\.sqlite"):
        run(command)


def test_ask_with_its_input_closed_says_so(run, monkeypatch):
    monkeypatch.setattr(sys, "stdin", None)
    with pytest.raises(SystemExit, match="must be open"):
        run("ask")


def test_a_damaged_secret_is_named(run, home, data):
    (data / "secret").write_bytes(b"\xff\xfe")
    with pytest.raises(SystemExit, match="secret is damaged"):
        run("families")


def test_an_imports_question_has_each_answer_on_a_line_of_its_own(run, tmp_path):
    (tmp_path / "scores.csv").write_text("Date,Ann,Bob\n3/4/2024,50,120\n")
    with pytest.raises(SystemExit) as stopped:
        run("import scores.csv --family Lees --rules crummy")
    assert {"dmy", "mdy"} <= {line.split()[1] for line in stopped.value.code.splitlines() if line.startswith("  --")}
