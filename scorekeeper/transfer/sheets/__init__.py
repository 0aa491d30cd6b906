"""Reads score sheets as families keep them: bytes become a grid, the grid gets a Reading, and that gives games."""

from itertools import groupby, pairwise

from scorekeeper.transfer.errors import TransferError, quoted
from scorekeeper.transfer.paper import PaperGame

from .cells import has_figure, plain
from .choices import Asker, Choices
from .columns import propose_roles
from .dating import date_games
from .doubts.games import STANDINGS, check_games_as_rounds, check_games_at_once, checked_games, real_games
from .doubts.players import leave_out_non_players
from .doubts.remarks import check_words
from .games import ROWS_ARE, Reading, Stretch
from .lines import Line, read_lines
from .splitting import find_stretches, hands_apart, propose_rows, split_games
from .tables import Table, find_tables
from .text import WORKBOOK, read_text, text_of
from .titles import with_rules

__all__ = ["Asker", "Choices", "SheetFile"]

MOST_SHOWN = 2000  # rows. The rest are dropped once they have been read, since a long sheet is large.
NO_SCORES = (
    "No scores were found. Put the players’ names in one row, like “Round, Ann, Bob”,"
    " and under each name one number for each round or game."
)


class SheetFile:
    """One file of scores. Its `readings` are there to be shown and corrected even when `games` refuses it."""

    def __init__(self, data: bytes, ask: Asker) -> None:
        if data.startswith(WORKBOOK):
            from .workbooks import read_workbook  # openpyxl is slow to load, and seldom needed

            self.tabs = read_workbook(data)
        else:
            self.tabs = [read_text(text_of(data, ask), ask)]
        if not any(tab.rows for tab in self.tabs):
            raise TransferError("This file is empty.")
        self.ask, self.readings = ask, list[Reading]()
        self.left_out: list[str] = []  # the names of tabs that could be brought in
        for tab in self.tabs:
            tables, wanted = find_tables(tab, ask), ask.answers.get(f"tab:{plain(tab.name)}")
            aside = tab.hidden or (len(self.tabs) > 1 and STANDINGS.fullmatch(tab.name))
            if tables and (wanted == "in" or not (wanted or aside)):
                for table in tables:
                    table.roles = propose_roles(table, ask)
                self.readings += (Reading([*alike]) for _, alike in groupby(tables, lambda t: {*t.roles} - {"other"}))
                continue
            self.left_out += [tab.name] if tables else []
            if tab.name and not wanted and any(has_figure(cell) for row in tab.rows for cell in row.cells):
                why = "is hidden" if tab.hidden else "doesn’t look like a game"
                ask.warnings.append(f"The tab {quoted(tab.name)} {why}, so it is left out.")

    def games(self) -> list[PaperGame]:
        """Proposes how to read the file, and returns its games. To be called once."""
        for reading in self.readings:
            if lines := [line for table in reading.tables for line in self._lines(table)]:
                self._propose(reading, with_rules(lines, self.ask))
        date_games(self.readings, self.ask)
        found: list[tuple[PaperGame, bool]] = []
        for reading in self.readings:
            found += checked_games(reading, self.ask, is_only=not self.readings[1:])
            del reading.games[MOST_SHOWN:]
        games = list(real_games(found, self.readings, self.ask))
        for rows in (*(tab.rows for tab in self.tabs), *(t.rows for each in self.readings for t in each.tables)):
            del rows[MOST_SHOWN:]
        if not games:
            warned = next((warning for warning in reversed(self.ask.warnings) if "left out" in warning), None)
            why = "What may not be a game is left out, unless you say that it is one." if found else warned
            raise TransferError(f"There is no game to import. {why}" if why else NO_SCORES)
        return games

    def _lines(self, table: Table) -> list[Line]:
        lines = read_lines(table, self.ask)
        if not table.is_export:
            check_words(table, lines, self.ask)
        return lines

    def _propose(self, reading: Reading, lines: list[Line]) -> None:
        ask = self.ask
        if reading.tables[0].is_export:
            reading.games = [Stretch().add(*game) for _, game in groupby(lines, lambda line: (line.date, line.game))]
            return
        for rules in {id(line.rules): line.rules for line in lines}.values():
            alike = [line for line in lines if line.rules is rules]
            check_games_at_once(alike, ask)
            check_games_as_rounds(alike, ask)
            leave_out_non_players(alike, ask)
        stretches = find_stretches(hands_apart([line for line in lines if line.cells], ask), ask)
        given = ask.answers.get(f"scores:{reading.key}") or ask.answers.get("scores")
        reading.rows_are = given if given in ROWS_ARE else propose_rows(stretches, ask)
        reading.games = [game for each in stretches for game in split_games(each, reading.rows_are, ask)]
        for before, game in pairwise(reading.games if reading.rows_are == "running" else ()):
            ended, line = before.lines[-1].scores, game.lines[0]
            begun = {name: points for each in reversed(game.lines) for name, points in each.scores.items()}
            if any(ended.values()) and all(begun.get(name, points) >= points for name, points in ended.items()):
                text, answers = "Do the totals carry on from game to game?", {"yes": "Yes", "no": "No, they start at 0"}
                why = f"Those of {line.date or 'this game'} begin no lower than the last ones ended."
                game.carries_on = ask("carried", line.where(), text, why, answers) == "yes"
