"""Reads score sheets as families keep them: bytes become a grid, the grid gets a Reading, and that gives games."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain, groupby, pairwise
from statistics import median

from scorekeeper.transfer.errors import TransferError, quoted
from scorekeeper.transfer.paper import PaperGame

from .cells import has_figure, plain
from .choices import Asker, Choices
from .columns import propose_roles
from .dates import date_in_column, find_date
from .doubts import check_game, leave_out_non_players
from .files import read_tabs
from .games import ROWS_ARE, GameLines, Reading, read_games
from .lines import Line, read_lines
from .rows import marks_a_win, propose_rows
from .splitting import find_stretches, split_games
from .tables import find_tables
from .titles import date_above, name_and_date, title_cells, with_rules

__all__ = ["Asker", "Choices", "SheetFile"]

MOST_KEPT = 2000  # rows and games, once they have been read. No more are shown, and a long sheet is large.
STANDINGS = re.compile(r"(?i)\W*(summary|standings|totals|stats|statistics|leader ?board|overview|league table)\W*")
NO_SCORES = (
    "No scores were found. Put the players’ names in one row, like “Round, Ann, Bob”,"
    " and under each name one number for each round or game."
)


class SheetFile:
    """One file of scores. Its `readings` are there to be shown and corrected even when `games` refuses it."""

    def __init__(self, data: bytes, ask: Asker) -> None:
        self.ask, self.tabs = ask, read_tabs(data, ask)
        self.readings: list[Reading] = []
        self.left_out: list[str] = []  # the names of tabs that could be brought in
        for tab in self.tabs:
            tables, wanted = find_tables(tab, ask), ask.answers.get(f"tab:{plain(tab.name)}")
            aside = tab.hidden or (len(self.tabs) > 1 and STANDINGS.fullmatch(tab.name))
            if tables and (wanted == "in" or not (wanted or aside)):
                for table in tables:
                    table.roles = propose_roles(table, ask)
                alike = groupby(tables, lambda table: {*table.roles} - {"other"})
                self.readings += (Reading(list(tables)) for _, tables in alike)
                continue
            self.left_out += [tab.name] if tables else []
            if tab.name and not wanted and any(has_figure(cell) for row in tab.rows for cell in row.cells):
                why = "is hidden" if tab.hidden else "doesn’t look like a game"
                ask.warnings.append(f"The tab {quoted(tab.name)} {why}, so it is left out.")

    def mentions(self, name: str) -> bool:
        """Tells whether a tab, a column, a player or any cell is called this."""
        cells = (cell for tab in self.tabs for row in tab.rows for cell in row.cells)
        labels = (table.label(at) for each in self.readings for table in each.tables for at in range(len(table.roles)))
        return plain(name) in map(plain, chain((tab.name for tab in self.tabs), labels, self.ask.names, cells))

    def games(self) -> list[PaperGame]:
        """Proposes how to read the file, and returns its games. To be called once."""
        found = [
            (each, [line for table in each.tables for line in read_lines(table, self.ask)]) for each in self.readings
        ]
        for rows in (*(tab.rows for tab in self.tabs), *(t.rows for each in self.readings for t in each.tables)):
            del rows[MOST_KEPT:]
        every = [line for _, lines in found for line in lines]
        dates = [*map(date_in_column, {line.date for line in every}), *(find_date(tab.name) for tab in self.tabs)]
        dates += map(date_above, {id(line.titles): line for line in every}.values())
        orders = {min(date.days) for date in dates if date and len(date.days) == 1}
        games: list[PaperGame] = []
        sums: Counter[str] = Counter()  # of the games that are more than a bare list
        for reading, lines in sorted(found, key=lambda each: _is_a_bare_list(each[1])):
            is_bare = _is_a_bare_list(lines)
            if lines and not (sums and is_bare and self._are_standings(lines, sums)):
                self._propose(reading, with_rules(lines, self.ask), orders)
                for game in self._checked(reading):
                    games.append(game)
                    sums.update({} if is_bare else game.totals)
        if not games:
            why = next((warning for warning in reversed(self.ask.warnings) if "left out" in warning), None)
            raise TransferError(f"There is no game to import. {why}" if why else NO_SCORES)
        return self._without_repeats(games)

    def _without_repeats(self, games: list[PaperGame]) -> list[PaperGame]:
        """Asks about final scores that the file also has round by round, or has twice on one day."""
        seen: dict[object, PaperGame] = {frozenset(game.totals.items()): game for game in games if game.rounds}
        kept = []
        for game in games:
            totals = frozenset(game.totals.items())
            first = seen.get(totals) or (game.date and seen.setdefault((game.date, totals), game))
            if first and first is not game and game.final and not (game.winners or game.exported):
                why = f"It has the same totals as the game at {first.where[0].lower()}{first.where[1:]}."
                answers = {"same": "Yes, count it once", "other": "No, it is another game"}
                if self.ask("repeat", game.where, "Is this game in the file twice?", why, answers) == "same":
                    continue
            kept.append(game)
        return kept

    def _are_standings(self, lines: list[Line], sums: Counter[str]) -> bool:
        titled = any(map(STANDINGS.fullmatch, title_cells(lines[0].titles[:-1])))
        if titled or any(line.scores.items() <= sums.items() for line in lines):
            return True
        answers = {"no": "No, leave it out", "yes": "Yes"}
        return self.ask("list", lines[0].where(), "Is this list a game?", "It may be the standings.", answers) == "no"

    def _propose(self, reading: Reading, lines: list[Line], orders: set[str]) -> None:
        ask = self.ask
        for rules in {id(line.rules): line.rules for line in lines if not line.table.is_export}.values():
            leave_out_non_players([line for line in lines if line.rules is rules], ask)
        stretches = find_stretches([line for line in lines if line.cells], ask)
        given = ask.answers.get(f"scores:{reading.key}") or ask.answers.get("scores")
        chosen = [each for each in ROWS_ARE if each == given]
        reading.rows_are = chosen[0] if chosen else propose_rows(stretches, ask)
        reading.games = [GameLines(game) for each in stretches for game in split_games(each, reading.rows_are, ask)]
        if reading.games:
            name_and_date(reading.games, orders, ask)
        for before, game in pairwise(reading.games if reading.rows_are == "running" else ()):
            ended, line = before.lines[-1].scores, game.lines[0]
            if any(ended.values()) and all(line.scores.get(name, points) >= points for name, points in ended.items()):
                text, answers = "Do the totals carry on from game to game?", {"yes": "Yes", "no": "No, they start at 0"}
                why = f"Those of {line.date or 'this game'} begin no lower than the last ones ended."
                game.carries_on = ask("carried", line.where(), text, why, answers) == "yes"

    def _checked(self, reading: Reading) -> Iterator[PaperGame]:
        games, whole = list(read_games(reading)), Counter[str]()
        only_wins = len(games) > 1 and all(marks_a_win(game.final) for game in games)
        sizes = [max(map(abs, game.totals.values()), default=0) for game in games]
        usual = median(sizes or [0])
        for game, found, size in zip(games, reading.games, sizes, strict=True):
            if (
                not size and not game.exported and (len(games) > 1 or self.readings[1:])
            ):  # a form that was never filled in
                continue
            if game.final and 0 < 15 * size < usual and not game.exported:
                text, answers = f"Is row {found.lines[0].row} a game?", {"no": "No, leave it out", "yes": "Yes"}
                if self.ask("small", game.where, text, "Its numbers are far smaller than the rest.", answers) == "no":
                    continue
            game.winners = [name for name, points in game.final.items() if points == 1 and only_wins]
            if check_game(game, found.lines, whole, self.ask):
                yield game
        del reading.games[MOST_KEPT:]


def _is_a_bare_list(lines: list[Line]) -> bool:
    """Tells whether lines have only names and numbers, with no dates, games or rounds."""
    return not any(
        not line.rows or line.date or line.game or line.label[-1:].isdigit() or date_above(line) for line in lines[:20]
    )
