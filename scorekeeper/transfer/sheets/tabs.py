"""A file as rows of text, whatever it was saved as."""

from typing import NamedTuple

from scorekeeper.transfer.errors import TransferError

MOST_CELLS = 3_000_000
MOST_COLUMNS = 1_000


class SourceRow(NamedTuple):
    number: int  # as the spreadsheet or the editor shows it
    cells: list[str]

    def at(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""


class Tab(NamedTuple):
    name: str  # empty for a text file
    rows: list[SourceRow]  # none of them blank


class CellLimit:
    """Counts the cells of a file as they are read, so that a huge one is refused early."""

    def __init__(self) -> None:
        self.cells = MOST_CELLS

    def row(self, number: int, cells: list[str]) -> SourceRow:
        while cells and not cells[-1]:
            cells.pop()
        # A row costs as much to keep as several cells do.
        self.cells -= max(len(cells), 6) if cells else 1
        if len(cells) > MOST_COLUMNS:
            raise TransferError(f"Row {number} has more than {MOST_COLUMNS:,} columns, too many for a score sheet.")
        if self.cells < 0:
            raise TransferError(f"This sheet has more than {MOST_CELLS:,} cells. Split it, and import each part.")
        return SourceRow(number, cells)


def place(tab: str, row: int) -> str:
    return f"Tab “{tab}”, row {row}" if tab else f"Row {row}"
