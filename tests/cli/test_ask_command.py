import json
import os
import subprocess
import sys

from scorekeeper.ask.text import MOST_BYTES

ASK = [sys.executable, "-m", "scorekeeper", "ask"]
QUESTION = '{"ask": "points", "rules": "crummy", "cards": "K♥ 5 A"}'


def ask(lines, **environment):
    run = subprocess.run(ASK, input=lines, capture_output=True, env=os.environ | environment, check=True)
    assert run.stderr == b""
    return [json.loads(line) for line in run.stdout.splitlines()]


def test_each_answer_comes_before_the_next_question():
    with subprocess.Popen(ASK, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as program:
        for _ in range(2):
            program.stdin.write(QUESTION.encode() + b"\n")
            program.stdin.flush()
            assert program.stdout.readline() == b'{"points": 30}\n'


def test_a_file_saved_on_windows_reads_the_same():
    lines = f"\ufeff{QUESTION}\r\n\r\n{QUESTION}".encode()
    assert ask(lines, PYTHONIOENCODING="cp1252") == [{"points": 30}] * 2


def test_the_line_after_a_bad_one_is_still_read():
    bad = [b"{", b"\xff\xfe", b"[" * 50_000, b"x" * MOST_BYTES, b"x" * (3 * MOST_BYTES)]
    answers = ask(b"".join(line + b"\n" + QUESTION.encode() + b"\n" for line in bad))
    assert [list(reply) for reply in answers] == [["error"], ["points"]] * len(bad)


def test_asking_loads_neither_flask_nor_a_database(tmp_path):
    environment = os.environ | {"PYTHONPROFILEIMPORTTIME": "1", "SCOREKEEPER_DATA": str(tmp_path / "data")}
    run = subprocess.run(ASK, input=QUESTION.encode(), capture_output=True, env=environment, check=True)
    loaded = {line.rpartition("|")[2].strip() for line in run.stderr.decode().splitlines()}
    assert "msgspec" in loaded
    assert not loaded & {"flask", "sqlalchemy", "sqlite3"}
    assert not (tmp_path / "data").exists()
