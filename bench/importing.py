"""`scorekeeper import` of 5,000 four-player games of seven rounds, from each kind of file: time, memory and lock."""

import csv
import datetime
import json
import os
import random
import sqlite3
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from openpyxl import Workbook

from scorekeeper.rummy.rules.presets import preset

GAMES, SECONDS, MEGABYTES, LOCKED = 5000, 30, 300, 3
REPEATED = 1 / 3  # of the first import's CPU time, for an archive that changes nothing
NAMES = ["Ann", "Bob", "Cy", "Dee"]
SCOREKEEPER = [sys.executable, "-m", "scorekeeper"]
FIRST_DAY = datetime.date(2005, 1, 1)


class Run(NamedTuple):
    met: bool
    cpu: float


def rows() -> Iterator[list[object]]:
    chance = random.Random(1)
    yield ["Date", "Round", *NAMES]
    for game in range(GAMES):
        for round in range(1, 8):
            scores = [5 * chance.randint(1, 30) for _ in NAMES]
            scores[chance.randrange(4)] = 0
            yield [FIRST_DAY + datetime.timedelta(game), round, *scores]


def write_csv(path: Path) -> None:
    with path.open("w", newline="") as file:
        csv.writer(file).writerows(rows())


def write_xlsx(path: Path) -> None:
    workbook = Workbook(write_only=True)
    tab = workbook.create_sheet()
    for row in rows():
        tab.append(row)
    workbook.save(path)


def write_archive(path: Path) -> None:
    """Games as a table plays them: a tap for who went out, and one for each hand of cards."""
    chance, ranks = random.Random(1), [*"A23456789JQK", "10", "joker"]
    with path.open("w") as file:
        file.write('{"format": "scorekeeper-archive", "version": 1, "family": {}, "house_rules": [], "players": [],')
        file.write(f'"rules": [{preset("crummy").rules.text}], "games": [')
        for game in range(GAMES):
            taps: list[dict[str, object]] = [{"rules": 1, "seats": [1, 2, 3, 4], "1.dealer": 1}]
            for round in range(1, 8):
                out, *others = chance.sample(range(1, 5), 4)
                taps.append({f"{round}.out": out})
                for seat in others:
                    held = " ".join(chance.choices(ranks, k=chance.randint(1, 6 + round)))
                    taps.append({f"{round}.hand.{seat}": {"held": held}})
            log = [{"set": tap, "at": 1_104_600_000 + game * 86_400 + 90 * n} for n, tap in enumerate(taps)]
            day, seats = str(FIRST_DAY + datetime.timedelta(game)), dict(enumerate(NAMES, 1))
            file.write("," * bool(game) + json.dumps({"date": day, "seats": seats, "log": log}, separators=(",", ":")))
        file.write("]}")


def measure(label: str, file: Path, data: Path, adds: int) -> Run:
    """Imports the file. The lock is timed from outside, by a second writer that keeps asking for it."""
    family = ["--family", "Bench", "--data", str(data)]
    subprocess.run([*SCOREKEEPER, "demo", "--games", "0", "--data", str(data)], check=True, capture_output=True)
    began = free = time.perf_counter()
    locked = 0.0
    with (
        closing(sqlite3.connect(data / "scorekeeper.sqlite", timeout=0, isolation_level=None)) as other,
        tempfile.TemporaryFile("w+") as log,
        subprocess.Popen(
            [*SCOREKEEPER, "import", str(file), "--rules", "crummy", *family], stdout=log, stderr=log
        ) as program,
    ):
        while not (ended := os.wait4(program.pid, os.WNOHANG))[0]:
            try:
                other.execute("BEGIN IMMEDIATE")
                other.execute("ROLLBACK")
                free = time.perf_counter()
            except sqlite3.OperationalError:
                locked = max(locked, time.perf_counter() - free)
            time.sleep(0.02)
        seconds = time.perf_counter() - began
        log.seek(0)
        said = log.read()
    if f"Imported {adds} games" not in said or "Checking 2,500 of 5,000" not in said:
        sys.exit(f"{label}: {said}")
    usage = ended[2]
    megabytes = usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e6 / 1024)
    met = seconds < SECONDS and megabytes < MEGABYTES and locked < LOCKED
    size, cpu = file.stat().st_size / 1e6, usage.ru_utime + usage.ru_stime
    figures = f"{seconds:5.1f} s ({cpu:.1f} of CPU)  {megabytes:3.0f} MB  locked {locked:.2f} s"
    print(f"{label:<22} {size:4.1f} MB file  {figures}{'' if met else '  MISSED'}", flush=True)
    return Run(met, cpu)


def export(data: Path, form: str, to: Path) -> Path:
    words = ["export", "--family", "Bench", "--format", form, "--output", str(to), "--data", str(data)]
    subprocess.run([*SCOREKEEPER, *words], check=True)
    return to


def main() -> None:
    os.environ.pop("DATABASE_URL", None)
    print(f"Importing {GAMES:,} games. Targets: {SECONDS} s, {MEGABYTES} MB, locked for under {LOCKED} s.")
    print(f"An archive that changes nothing should take {REPEATED:.2f} of the time of its first import.")
    runs = {}
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for kind, write in (("csv", write_csv), ("xlsx", write_xlsx), ("archive", write_archive)):
            write(folder / f"{kind}.file")
            runs[kind] = measure(kind, folder / f"{kind}.file", folder / kind, GAMES)
        ours = export(folder / "archive", "json", folder / "export.json")
        runs["ours"] = measure("exported archive", ours, folder / "ours", GAMES)
        for first, label, file in (("archive", "archive", folder / "archive.file"), ("ours", "exported archive", ours)):
            again = measure(f"{label} again", file, folder / first, 0)
            share = again.cpu / runs[first].cpu
            print(f"  {share:.2f} of its first import's CPU time{'' if share <= REPEATED else '  MISSED'}")
            runs[f"{first} again"] = again._replace(met=again.met and share <= REPEATED)
        spreadsheet = export(folder / "archive", "csv", folder / "export.csv")
        runs["export"] = measure("exported csv", spreadsheet, folder / "export", GAMES)
    sys.exit(not all(run.met for run in runs.values()))


if __name__ == "__main__":
    main()
