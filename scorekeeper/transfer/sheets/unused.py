"""Every number in a sheet is used, or a warning names its row or its column."""

import re
from collections.abc import Iterable

from scorekeeper.rummy.words import listed
from scorekeeper.transfer.errors import quoted

from .cells import has_figure, number
from .columns import Column, is_derived
from .dates import find_date
from .drafts import GameLines
from .tables import SourceTable
from .tabs import SourceRow, Tab
from .words import CONTRACT, is_word, kind_of, role_of, words

MOST_NAMED = 8
LABELS = ("date", "game", "round", "rules", "note", "name", "result")
WORDY_SCORE = re.compile(r"[-+−]?\d+ ?\(?[^\W\d]+\)?")  # “25 gin”


class Unused:
    """Starts with each row that holds a number. What is not struck off by the end is reported."""

    def __init__(self, tabs: Iterable[Tab]) -> None:
        self.rows = {tab.name: {row.number: row for row in tab.rows if _holds_numbers(row)} for tab in tabs}
        self.columns: dict[str, None] = {}

    def strike_table(self, table: SourceTable, columns: list[Column]) -> None:
        """Its heading, and the rows whose numbers are only labels, or in columns that are reported."""
        rows, aside = self.rows[table.tab], set()
        self.columns |= dict.fromkeys(table.margin)
        for column in columns:
            if column.role in LABELS:
                aside.add(column.index)
            elif not _is_read(table, column, columns):
                aside.add(column.index)
                cells = [cell for row in table.rows if has_figure(cell := row.at(column.index))]
                if cells and not _numbers_the_rows(column, cells) and not _is_a_checked_sum(table, column, columns):
                    self.columns[column.label] = None
        rows.pop(table.heading.number, None)
        for row in table.rows:
            if not any(_is_number(cell) for index, cell in enumerate(row.cells) if index not in aside):
                rows.pop(row.number, None)

    def strike_game(self, draft: GameLines) -> None:
        rows = self.rows[draft.table.tab]
        for line in draft.lines if draft.rounds else draft.lines[-1:]:
            for row in line.rows.values() if line.rows else [line.row]:
                rows.pop(row, None)

    def warnings(self) -> list[str]:
        found = []
        if self.columns:
            found.append(f"The numbers under {_some([quoted(label) for label in self.columns])} are not counted.")
        for tab, rows in self.rows.items():
            if named := [_named(row) for row in rows.values()]:
                where = f"row{'s' * (len(named) > 1)} {_some(named)}{f' of the tab “{tab}”' if tab else ''}"
                found.append(f"The numbers in {where} are not counted.")
        return found


def _is_number(cell: str) -> bool:
    return has_figure(cell) or (WORDY_SCORE.fullmatch(cell) is not None and not CONTRACT.search(cell))


def _holds_numbers(row: SourceRow) -> bool:
    """“Game, 2” and “Date, 43824” are captions."""
    filled = [cell for cell in row.cells if cell]
    caption = len(filled) == 2 and role_of(filled[0]) in ("date", "game")
    return not caption and any(_is_number(cell) and not find_date(cell) for cell in filled)


def _is_read(table: SourceTable, column: Column, columns: list[Column]) -> bool:
    if table.shape == "wide":
        return column.role == "player"
    if table.shape == "across":
        return column.role != "other" or kind_of(column.heading) == "extra"
    return column.role == ("score" if any(other.role == "score" for other in columns) else "total")


def _is_a_checked_sum(table: SourceTable, column: Column, columns: list[Column]) -> bool:
    """Under a heading that could be anybody's name, even a right sum is reported."""
    return len(columns) < 100 and role_of(column.heading) is not None and is_derived(table, column.index, columns)


def _numbers_the_rows(column: Column, cells: list[str]) -> bool:
    if words(column.heading) not in ("", "id", "no", "nr", "num", "number", "row", "index", "unnamed 0"):
        return False
    return all(number(cell) == figure for figure, cell in enumerate(cells, number(cells[0]) or 0))


def _named(row: SourceRow) -> str:
    label = next(filter(is_word, row.cells), "")
    return f"{row.number} ({quoted(label)})" if label else str(row.number)


def _some(names: list[str]) -> str:
    return listed([*names[:MOST_NAMED], f"{len(names) - MOST_NAMED:,} more"] if len(names) > MOST_NAMED else names)
