"""Reads score sheets as families keep them: bytes become a grid, the grid gets a Reading, and that gives games."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby, pairwise
from statistics import median

from scorekeeper.rummy.rules.settings.parts import MOST_PLAYERS
from scorekeeper.transfer.errors import TransferError, quoted
from scorekeeper.transfer.paper import PaperGame

from .cells import has_figure, plain
from .choices import Asker, Choices
from .columns import propose_roles
from .doubts import (
    check_blanks,
    check_extras,
    check_games_at_once,
    check_signs,
    check_totals,
    check_who_wins,
    check_zeros,
)
from .games import ROWS_ARE, Reading, Stretch, marks_a_win, read_games
from .lines import Line, read_lines
from .players import leave_out_non_players
from .splitting import find_stretches, propose_rows, split_games
from .tables import Table, find_tables
from .text import WORKBOOK, read_text, text_of
from .titles import date_games, with_rules
from .unread import check_total_columns, check_words

__all__ = ["Asker", "Choices", "SheetFile"]

MOST_SHOWN = 2000  # rows. The rest are dropped once they have been read, since a long sheet is large.
STANDINGS = re.compile(r"(?i)\W*(summary|standings|totals|stats|statistics|leader ?board|overview|league table)\W*")
A_ROUND = re.compile(r"(?i)(?<=“)(round|hand|deal) ?\d+(?=”)")  # as a tab's name
IS_A_GAME = {"no": "No, leave it out", "yes": "Yes"}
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
            self.tabs = [read_text(text_of(data, ask))]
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
        games = list(self._real(found := [game for reading in self.readings for game in self._checked(reading)]))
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
            leave_out_non_players(alike, ask)
        stretches = find_stretches([line for line in lines if line.cells], ask)
        given = ask.answers.get(f"scores:{reading.key}") or ask.answers.get("scores")
        reading.rows_are = given if given in ROWS_ARE else propose_rows(stretches, ask)
        reading.games = [game for each in stretches for game in split_games(each, reading.rows_are, ask)]
        for before, game in pairwise(reading.games if reading.rows_are == "running" else ()):
            ended, line = before.lines[-1].scores, game.lines[0]
            if any(ended.values()) and all(line.scores.get(name, points) >= points for name, points in ended.items()):
                text, answers = "Do the totals carry on from game to game?", {"yes": "Yes", "no": "No, they start at 0"}
                why = f"Those of {line.date or 'this game'} begin no lower than the last ones ended."
                game.carries_on = ask("carried", line.where(), text, why, answers) == "yes"

    def _checked(self, reading: Reading) -> Iterator[tuple[PaperGame, bool]]:
        """Gives each game, changed by the answers about it, and whether it is a bare list of names and numbers."""
        games, so_far, ask = list(read_games(reading)), Counter[str](), self.ask
        only_wins = len(games) > 1 and all(marks_a_win(game.final) for game in games)
        while games and not (any(games[-1].totals.values()) or games[-1].exported) and (games[1:] or self.readings[1:]):
            games.pop()  # a form that was never filled in
        for game, lines in zip(games, (found.lines for found in reading.games), strict=False):
            if game.exported:
                if lines[-1].kind != "total":
                    why = "It has no “Total” rows, so the file may have been cut short or filtered."
                    if ask("no-total", game.where, "Is this a whole game?", why, IS_A_GAME) == "no":
                        continue
                elif game.totals.items() <= lines[-1].scores.items():  # a changed score puts the winner in doubt
                    game.winners = [ask.player(name) for name in lines[-1].winner.split("\n") if name in ask.names]
            elif only_wins:
                game.winners = [name for name, points in game.final.items() if points == 1]
            else:
                check_blanks(game, lines[0], ask)
                check_zeros(game, lines[0], ask)
                check_total_columns(lines, game.totals, so_far, ask)
                check_signs(game, lines, ask)
                check_extras(game, lines[-1], ask)
            check_totals(game, lines, so_far, ask)
            check_who_wins(game, lines[0], ask)
            if len(game.players) > MOST_PLAYERS and not game.exported:
                raise TransferError(
                    f"{game.where}: this game has {len(game.players)} players, and the most is {MOST_PLAYERS}."
                    " Leave out the columns that aren’t players, or give each game a number."
                )
            if len(game.players) < 2 or game.said_to_win == "unfinished":
                why = "it is marked as unfinished" if game.players[1:] else "fewer than two players have a score"
                ask.warnings.append(f"{game.where}: {why}, so this game is left out.")
            else:
                is_listed = lines[0].rows and not (game.date or lines[0].game or lines[0].label[-1:].isdigit())
                yield game, bool(is_listed) and len(games) == 1
        del reading.games[MOST_SHOWN:]

    def _real(self, games: list[tuple[PaperGame, bool]]) -> Iterator[PaperGame]:
        """Gives the games, and asks about each that may be a summary, a repeat, or two games."""
        seen: dict[object, PaperGame] = {frozenset(game.totals.items()): game for game, _ in games if game.rounds}
        sizes = [max(map(abs, game.totals.values())) for game, _ in games]
        headings = {plain(cell) for each in self.readings for cell in each.tables[0].heading.cells}
        usual, only_lists = median(sizes or [0]), all(is_a_list for _, is_a_list in games)
        sums = Counter[str]()
        for game in (game for game, is_a_list in games if not is_a_list):
            sums.update(game.totals)
        for (game, is_a_list), size in zip(games, sizes, strict=True):
            if is_a_list and sums and (game.totals.items() <= sums.items() or STANDINGS.fullmatch(game.note)):
                continue
            totals, key, why = frozenset(game.totals.items()), "", ""
            first = seen.get(totals) or (game.date and seen.setdefault((game.date, totals), game))
            if is_a_list and (not only_lists or headings & {"games", "games played", "played", "wins"}):
                key, why = "list", "It may be the standings."
            elif game.final and first and first is not game and not game.winners:
                key, why = "repeat", f"It has the same totals as the game at {first.where[0].lower()}{first.where[1:]}."
            elif game.final and 15 * size < usual:
                key, why = "small", "Its numbers are far smaller than the rest."
            elif games[1:] and (named := A_ROUND.search(game.where)) and not game.rounds[1:]:
                key, why = "one-round", f"{quoted(named[0])} may be only a round. Put a game’s rounds in one table."
            elif game.players[2:] and game.rules.players == (2, 2):
                key, why = "crowd", f"It has {len(game.players)} players, and {game.rules.name} is for two."
            if game.exported or not why or self.ask(key, game.where, "Is this a game?", why, IS_A_GAME) == "yes":
                yield game
