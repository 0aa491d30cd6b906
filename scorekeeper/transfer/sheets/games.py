"""Turns a Reading into games. Nothing here guesses."""

import datetime
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal, Self

from scorekeeper.rummy.rules.settings.parts import MOST_POINTS
from scorekeeper.rummy.sheet.scoring import scoring_of
from scorekeeper.transfer.errors import TransferError, quoted
from scorekeeper.transfer.paper import PaperGame, Scores

from .cells import WIN_MARK, is_away, is_out, number, score
from .lines import Line
from .tables import Table

RowsAre = Literal["rounds", "running", "final"]
ROWS_ARE: dict[RowsAre, str] = {"rounds": "One round", "running": "The running totals", "final": "A whole game"}
REMARK = re.compile(r"\d ?\([^\d()]+\)$")  # as in “95 (left early)”


@dataclass
class Stretch:
    """Lines that belong together, and their sums. Once the sheet has been split, each stretch is one game."""

    lines: list[Line] = field(default_factory=list)
    rounds: list[Line] = field(default_factory=list)
    sums: Counter[str] = field(default_factory=Counter)
    scored: Counter[str] = field(default_factory=Counter)  # how many rounds have a cell for each player
    date: datetime.date | None = None
    title: str = ""
    carries_on: bool = False  # its running totals go on from those of the game before

    def add(self, *lines: Line) -> Self:
        for line in lines:
            self.lines.append(line)
            self.sums.update({} if line.kind == "total" else line.scores)
            if line.kind == "round":
                self.rounds.append(line)
                self.scored.update(line.cells.keys())
        return self


@dataclass
class Reading:
    """How to read some tables that are laid out alike. Each table holds the roles of its own columns."""

    tables: list[Table]
    rows_are: RowsAre = "rounds"
    games: list[Stretch] = field(default_factory=list)

    @property
    def key(self) -> str:
        return f"{self.tables[0].heading.number}:{self.tables[0].tab}".rstrip(":")


def marks_a_win(scores: Scores) -> bool:
    """Tells whether these are no scores, but a 1 for the winner among 0s, or everyone's place."""
    values = sorted(scores.values())
    places = values[:1] == [1] and values[-1] > 1 and all(value <= at for at, value in enumerate(values, 1))
    return places or values == [0] * (len(values) - 1) + [1]


def read_games(reading: Reading) -> Iterator[PaperGame]:
    so_far: Scores = {}
    for found in reading.games:
        lines, rounds, first = found.lines, found.rounds, found.lines[0]
        so_far = so_far if found.carries_on else {}
        game = PaperGame(first.rules, [], found.date, exported=first.table.is_export, where=first.where())
        names, totals = {*found.scored}, rounds[0] if rounds and reading.rows_are == "final" else lines[-1]
        if not rounds or reading.rows_are == "final":
            game.final = _final(totals)
        elif reading.rows_are == "running":
            game.rounds = [_added(line, names, so_far) for line in rounds]
        else:
            game.rounds = [_round(line, names) for line in rounds]
        game.extras = [(line.label, _read(line)) for line in lines if line.kind == "extra" and rounds]
        playing = set().union(game.final, *game.rounds, *(scores for _, scores in game.extras))
        seating = (name for line in sorted(lines, key=lambda line: -len(line.cells)) for name in line.cells)
        game.players = [name for name in dict.fromkeys(seating) if name in playing]
        remarks = [f"{name} {text}" for name, text in first.cells.items() if game.final and REMARK.search(text)]
        game.note = "; ".join(dict.fromkeys(filter(None, [found.title, *(line.note for line in lines), *remarks])))
        said = [line.winner for line in lines if line.winner]
        if said and (len({*said}) == 1 or (lines[-1].kind == "total" and lines[-1].winner)):
            game.said_to_win = said[-1]
        elif said:  # these are the winners of rounds
            game.last_out = said[-1]
        if game.final or totals.kind == "total":
            game.marked = [name for name in game.players if WIN_MARK.search(totals.cells.get(name, ""))]
        yield game


def _read(line: Line) -> Scores:
    for name, text in line.cells.items():
        if score(text) is None and not is_away(text):
            fault = "is not a score. Write a whole number, or a dash for 0."
            if number(text) is not None:
                fault = f"is too big for a score. The most is {MOST_POINTS:,}."
            elif text.startswith("="):
                fault = "is a formula that was never worked out. Open the file in a spreadsheet and save it again."
            raise TransferError(f"{line.where(name)}: {name}’s {quoted(text)} {fault}")
    return line.scores


def _final(line: Line) -> Scores:
    """Reads final scores. Beside two or more of them, a dash is someone who didn't play."""
    figures = {name: points for name, points in _read(line).items() if not is_out(line.cells[name])}
    return figures if len(figures) > 1 else line.scores


def _round(line: Line, names: set[str]) -> Scores:
    """Reads a round. Where the lowest total wins, the only blank of a round with no 0 is whoever went out."""
    scores = _read(line)
    if scoring_of(line.rules).lowest_wins and "0" in line.cells.values():  # beside a 0, a dash is someone away
        return {name: points for name, points in scores.items() if line.cells[name].strip("-–—")}
    if scoring_of(line.rules).lowest_wins and len(line.cells) == len(names) - 1 and 0 not in scores.values():
        scores |= {name: 0 for name in names if name not in line.cells}
    return scores


def _added(line: Line, names: set[str], so_far: Scores) -> Scores:
    """Returns what a row of running totals adds to `so_far`, and brings that up to date. A dash adds nothing."""
    totals = _round(line, names)
    figures = {name: points for name, points in totals.items() if number(line.cells.get(name, "")) is not None}
    added = {name: figures[name] - so_far.get(name, 0) if name in figures else 0 for name in totals}
    so_far |= figures
    return added
