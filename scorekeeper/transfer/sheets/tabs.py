"""Holds a file as a grid of text, whatever it was saved as, and keeps it within the limits of size."""

from typing import NamedTuple

from scorekeeper.transfer.errors import TransferError

MOST_CELLS = 3_000_000
MOST_COLUMNS = 1_000


class Row(NamedTuple):
    number: int  # as the spreadsheet or the editor shows it
    cells: list[str]

    def at(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


class Tab(NamedTuple):
    name: str  # empty for a text file
    rows: list[Row]  # none of them blank
    hidden: bool = False


class CellLimit:
    """Counts the cells of a file as they are read, so that a huge one is refused early."""

    def __init__(self) -> None:
        self.cells = MOST_CELLS

    def row(self, number: int, cells: list[str]) -> Row:
        self.cells -= max(len(cells), 6 if any(cells) else 1)  # a row costs as much to keep as several cells do
        while cells and not cells[-1]:
            cells.pop()
        if len(cells) > MOST_COLUMNS:
            raise TransferError(f"Row {number} has more than {MOST_COLUMNS:,} columns, too many for a score sheet.")
        if self.cells < 0:
            raise TransferError(f"This sheet has more than {MOST_CELLS:,} cells. Split it, and import each part.")
        return Row(number, cells)


def place(tab: str, row: int) -> str:
    return f"Tab “{tab}”, row {row}" if tab else f"Row {row}"
