"""Score sheets as families keep them. Bytes become tabs, then tables, lines, drafts, and at last paper games."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field

from scorekeeper.rummy.rules.settings import Rules
from scorekeeper.rummy.sheet.facts import MOST_SEATS
from scorekeeper.rummy.words import listed
from scorekeeper.transfer.errors import TransferError, quoted
from scorekeeper.transfer.paper import PaperGame

from .cells import has_figure, plain
from .columns import Column, read_columns
from .dates import DateReader, Order
from .doubts import doubts_about_breaks, doubts_about_columns, doubts_about_players, doubts_about_signs
from .drafts import GameLines, split_games
from .encodings import decode
from .lines import read_lines
from .names import Names
from .scoring import Cells, check_totals, doubt_finals, mark_wins, score_game, what_cells_are
from .splitting import split_table
from .tables import SourceTable, bare_table, find_tables
from .tabs import Tab
from .text import read_text
from .titles import date_of, note_of, written_date
from .unused import Unused
from .words import Role

NOT_SHEETS = {
    b"\xd0\xcf\x11\xe0": "This is an old Excel file, or one with a password. Save it as plain xlsx or CSV.",
    b"%PDF": "This is a PDF. Copy the scores out of it and paste them, or type them in.",
    b"\xff\xd8\xff": "This is a photo. Its scores have to be typed in.",
    b"\x89PNG": "This is a picture. Its scores have to be typed in.",
    b"{\\rtf": "This is a word processor’s file. Copy the scores out of it and paste them.",
}
SUMMARY_TAB = re.compile(r"(?i)\W*(summary|standings|totals|stats|statistics|leader ?board|overview|league table)\W*")
NO_SCORES = (
    "No scores were found. Put the players’ names in one row, like “Round, Ann, Bob”,"
    " and under each name one number for each round or game."
)


@dataclass(frozen=True)
class Choices:
    """What the user has said about a sheet. Each mapping is keyed by the `plain` form of what the sheet has."""

    rules: Rules
    scores: Cells | None = None
    dates: Order | None = None
    columns: Mapping[str, Role] = field(default_factory=dict)
    names: Mapping[str, str] = field(default_factory=dict)
    known_rules: Mapping[str, Rules] = field(default_factory=dict)  # for a sheet that names the rules of each game
    players: frozenset[str] = frozenset()  # the keys of the family's names
    played: str | None = None  # which game to take from an export of many


class SheetFile:
    """A file's tables. Its `columns` and `names` are there to be matched even when `games` refuses."""

    def __init__(self, data: bytes, choices: Choices, names: Names | None = None) -> None:
        self.choices = choices
        self.warnings: list[str] = []
        self.cells: Cells | None = choices.scores
        self.names = names or Names(choices.names)
        tabs = self._tabs(data)
        self.size = sum(len(row.cells) for tab in tabs for row in tab.rows)
        tables = self._find_tables(tabs)
        used = {table.tab for table in tables}
        self._unused = Unused(tab for tab in tabs if tab.name in used)
        self._tables = [(table, read_columns(table, choices.columns)) for table in tables]
        for table, columns in self._tables:
            self.warnings += doubts_about_columns(table, columns, choices.columns)
            roles = {column.role for column in columns}
            if table.shape == "wide" and "name" in roles and choices.columns:  # the user knows better
                table.shape = "long" if "score" in roles else "across"

    @property
    def columns(self) -> list[Column]:
        """Each heading once."""
        found: dict[str, Column] = {}
        for _, columns in self._tables:
            for column in columns:
                found.setdefault(plain(column.label), column)
        return list(found.values())

    def games(self) -> list[PaperGame]:
        """To be called once."""
        row_each = self.choices.scores == "final"
        tables = [
            split_games(table, read_lines(table, columns, self.names), row_each=row_each)
            for table, columns in self._tables
        ]
        all_drafts = [draft for drafts in tables for draft in drafts]
        for draft in all_drafts:
            self._unused.strike_game(draft)
        for table, columns in self._tables:
            self._unused.strike_table(table, columns)
            table.rows.clear()  # their lines are all that is needed now, and a long sheet is large
        calendar = DateReader((date[0] for date in map(written_date, all_drafts) if date), self.choices.dates)
        finals = [self.choices.scores is None and _are_final(drafts) for drafts in tables]
        others = [draft for drafts, final in zip(tables, finals, strict=True) if not final for draft in drafts]
        cells = self.choices.scores or what_cells_are(others, self.choices.rules, self.warnings)
        self.cells = cells if others else "final"
        games = [
            game
            for drafts, final in zip(tables, finals, strict=True)
            for game in self._games(drafts, "final" if final else cells, calendar)
        ]
        if not games:
            why = next((warning for warning in reversed(self.warnings) if "left out" in warning), None)
            raise TransferError(f"There is no game to import. {why}" if why else NO_SCORES)
        self.warnings += doubts_about_breaks(all_drafts)
        self.warnings += doubts_about_players(games)
        self.warnings += doubts_about_signs(games)
        mark_wins(games, self.warnings)
        if self.choices.scores is None:
            doubt_finals(games, self.warnings)
        self._doubt_kinds([draft.key.game for draft in all_drafts])
        self.warnings[:] = dict.fromkeys([*self._unused.warnings(), *self.warnings])
        return games

    def _tabs(self, data: bytes) -> list[Tab]:
        for start, message in NOT_SHEETS.items():
            if data.startswith(start):
                raise TransferError(message)
        if data.startswith(b"PK\x03\x04"):
            from .workbooks import read_workbook  # openpyxl is slow to load, and seldom needed

            tabs = read_workbook(data, self.warnings)
        else:
            tabs = [read_text(decode(data, self.warnings))]
        if not any(tab.rows for tab in tabs):
            raise TransferError("This file is empty.")
        return tabs

    def _find_tables(self, tabs: list[Tab]) -> list[SourceTable]:
        wanted = [tab for tab in tabs if not SUMMARY_TAB.fullmatch(tab.name)]
        for some, find in ((wanted, find_tables), (tabs, find_tables), (tabs, bare_table)):
            if tables := [part for tab in some for table in find(tab) for part in split_table(table)]:
                used = {table.tab for table in tables}
                for tab in tabs:
                    if tab.name not in used and any(has_figure(cell) for row in tab.rows for cell in row.cells):
                        self.warnings.append(f"The tab “{tab.name}” doesn’t look like a game, so it is left out.")
                return tables
        raise TransferError(NO_SCORES)

    def _games(self, drafts: list[GameLines], cells: Cells, calendar: DateReader) -> list[PaperGame]:
        scored = [(draft, score_game(draft, cells, self._rules(draft), self.warnings)) for draft in drafts]
        whole_table: Counter[str] = Counter()
        for _, game in scored:
            whole_table.update(game.totals)
        under_title = Counter(id(draft.titles) for draft in drafts)
        games: list[PaperGame] = []
        for draft, game in scored:
            if len(game.players) > MOST_SEATS:
                raise TransferError(
                    f"{draft.where()}: this game has {len(game.players)} players, and the most is {MOST_SEATS}."
                )
            if len(game.players) < 2:
                self.warnings.append(f"{draft.where()}: fewer than two players have a score, so this game is left out.")
                continue
            if not game.finished:
                self.warnings.append(f"{draft.where()}: this game is marked as unfinished, so it is left out.")
                continue
            game.where = draft.where()
            check_totals(draft, game, whole_table, self.warnings)
            game.date = date_of(draft, calendar, self.warnings)
            game.note = note_of(draft, alone=under_title[id(draft.titles)] == 1)
            if games and games[-1].date and len(games[-1].rounds) == 1 and not draft.key.date and game.rounds:
                self.warnings.append(
                    f"{draft.where()} has no date, so it starts another game. To keep a game whole, date every row."
                )
            games.append(game)
        if cells == "rounds" and not self.choices.scores and _mostly_single(drafts):
            self.warnings.append(
                "Most games here have one row. If every row is a whole game, read them as final scores."
            )
        return games

    def _doubt_kinds(self, labels: list[str]) -> None:
        """A column of games may name them, and some may be no rummy at all."""
        named = [label for label in dict.fromkeys(labels) if len(label) > 2 and not re.search(r"\d", label)]
        unknown = [quoted(label) for label in named if plain(label) not in self.choices.known_rules]
        if unknown and len(named) > 1:
            self.warnings.append(f"The games called {listed(unknown[:8])} are read as {self.choices.rules.name}.")

    def _rules(self, draft: GameLines) -> Rules:
        if not draft.key.rules:
            named = None if has_figure(draft.key.game) else self.choices.known_rules.get(plain(draft.key.game))
            return named or self.choices.rules
        # Our own export writes house rules as “Cabin rules (Crummy Rummy)”.
        name, _, built_on = plain(draft.key.rules).rpartition(" (")
        for key in (plain(draft.key.rules), name, built_on.removesuffix(")")):
            if key in self.choices.known_rules:
                return self.choices.known_rules[key]
        self.warnings.append(
            f"There are no rules called “{draft.key.rules[:60]}”, so {self.choices.rules.name} is used."
        )
        return self.choices.rules


def _are_final(drafts: list[GameLines]) -> bool:
    """True if each line of scores is a game of its own, by its date or its number."""
    if not drafts or any(len(draft.rounds) > 1 for draft in drafts):
        return False
    if all(draft.key.date and not draft.key.game for draft in drafts):
        return True
    listed = drafts[0].table.shape != "wide" or any(any(draft.key) for draft in drafts)
    return listed and not any(line.label for draft in drafts for line in draft.rounds)


def _mostly_single(drafts: list[GameLines]) -> bool:
    single = sum(len(draft.rounds) == 1 and not draft.rounds[0].label for draft in drafts)
    return 2 * single > len(drafts) > 1
