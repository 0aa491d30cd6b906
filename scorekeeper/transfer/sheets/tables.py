"""Finding the tables in a tab: where each starts, what heads it, and which way round it lies."""

from dataclasses import dataclass, field
from itertools import pairwise, takewhile
from typing import Literal

from scorekeeper.transfer.errors import TransferError

from .cells import is_scored, number, plain
from .dates import find_date
from .tabs import SourceRow, Tab
from .words import GAME, NAMED_SCORE, comes_next, is_word, kind_of, names_a_line, role_of, words

MOST_TABLES = 25_000
# A column for each player; a row for each player; a row for each score.
Shape = Literal["wide", "across", "long"]


@dataclass
class SourceTable:
    tab: str
    titles: list[SourceRow]
    heading: SourceRow
    shape: Shape
    rows: list[SourceRow] = field(default_factory=list)
    margin: list[str] = field(default_factory=list)  # the headings of numbers that were cut off its side


def find_tables(tab: Tab) -> list[SourceTable]:
    tables: list[SourceTable] = []
    waiting: list[SourceRow] = []  # rows since the last scores: titles, headings and remarks
    for at, row in enumerate(tab.rows):
        table = tables[-1] if tables else None
        if not _has_scores(row) or _heads_rounds(row, table):
            waiting.append(row)
            continue
        found = _start(tab, waiting, at, table) if waiting else None
        if found and table and _turns_the_page(table, found, row):
            table.rows += found.rows
        elif found:
            if table:
                table.rows += filter(_sums_up, found.titles)
            found.titles = [title for title in found.titles if not _sums_up(title)]
            tables.append(found)
            if len(tables) > MOST_TABLES:
                raise TransferError(f"This sheet has more than {MOST_TABLES:,} tables. Split it, and import each part.")
        elif table:
            table.rows += waiting
        else:
            waiting.append(row)
            continue
        tables[-1].rows.append(row)
        waiting = []
    if tables:
        tables[-1].rows += waiting
    return tables


def _turns_the_page(table: SourceTable, found: SourceTable, row: SourceRow) -> bool:
    """True if the heading is only written again, and the rounds count on."""
    if found.titles or list(map(plain, found.heading.cells)) != list(map(plain, table.heading.cells)):
        return False
    rounds = (column for column, heading in enumerate(table.heading.cells) if role_of(heading) == "round")
    return any(comes_next(table.rows[-1].at(column), row.at(column)) for column in rounds)


def bare_table(tab: Tab) -> list[SourceTable]:
    """A table with no heading at all: each row is a name and then its scores."""
    rows = [row for row in tab.rows if _has_scores(row)]
    if len(rows) < 2 or not all(is_word(row.at(0)) and not names_a_line(row.at(0)) for row in rows):
        return []
    titles = [row for row in tab.rows if row.number < rows[0].number]
    return [SourceTable(tab.name, titles, SourceRow(rows[0].number, ["Player"]), "across", tab.rows[len(titles) :])]


def _first(row: SourceRow) -> str:
    return next((cell for cell in row.cells if cell), "")


def _sums_up(row: SourceRow) -> bool:
    """True of a row of words such as “Winner, Ann”. With no numbers beside it, Max is a person."""
    return kind_of(_first(row)) != "round" and words(_first(row)) not in ("max", "min")


def _has_scores(row: SourceRow) -> bool:
    # A lone X, or a formula, may be somebody's name, and “Went out” may be a heading.
    marks = [cell for cell in row.cells if is_scored(cell) and cell != "X" and cell[0] != "=" and not find_date(cell)]
    return bool(marks) and (len(marks) > 1 or not role_of(marks[0]) or sum(map(is_word, row.cells)) < 2)


def _heads_rounds(row: SourceRow, table: SourceTable | None) -> bool:
    """True of “Player, 1, 2, 3” and of “ , R1, R2”."""
    corner = role_of(row.cells[0])
    if corner is None or (not row.cells[0] and table and table.shape != "across"):
        return False
    labels = [cell for cell in row.cells if role_of(cell) is None]
    figures = [figure for figure in map(number, labels) if figure is not None]
    if any(abs(after - before) != 1 for before, after in pairwise(figures)) or kind_of(row.cells[0]) != "round":
        return False
    return len(labels) > 1 and 2 * sum(map(names_a_line, labels)) > len(labels)


def _start(tab: Tab, waiting: list[SourceRow], at: int, table: SourceTable | None) -> SourceTable | None:
    """The table that starts at these scores, if one of the rows just above them heads it."""
    below = list(takewhile(_has_scores, tab.rows[at : at + 8]))
    scored = {column for row in below for column, cell in enumerate(row.cells) if is_scored(cell)}
    best, most = None, 0
    for index in range(max(0, len(waiting) - 5), len(waiting)):
        heading = _joined(waiting[index - 1], waiting[index]) if index else waiting[index]
        shape = _shape(heading, below, scored, table)
        fit = len({plain(cell) for column, cell in enumerate(heading.cells) if column in scored or role_of(cell)})
        if shape and (fit > most or (fit == most and not (best and best.shape == "across"))):
            titles = waiting[: index if heading is waiting[index] else index - 1]
            best, most = SourceTable(tab.name, titles[-20:], heading, shape, waiting[index + 1 :]), fit
    return best


def _joined(above: SourceRow, row: SourceRow) -> SourceRow:
    """One heading from two rows: names, and “Score, Total” under each."""
    if sum(role_of(cell) == "score" for cell in row.cells) < 2:
        return row
    cells, name = [], ""
    for column in range(max(len(above.cells), len(row.cells))):
        name = above.at(column) or name
        cells.append(name if role_of(row.at(column)) == "score" else row.at(column) or above.at(column))
    return SourceRow(row.number, cells)


def _lists_rounds(rows: list[SourceRow], column: int) -> bool:
    cells = [cell for row in rows if (cell := row.at(column)) and kind_of(cell) == "round"]
    return 2 * sum(map(names_a_line, cells)) > len(cells)


def _shape(heading: SourceRow, below: list[SourceRow], scored: set[int], table: SourceTable | None) -> Shape | None:
    if _heads_rounds(heading, table):
        # Above numbered rounds, “Kings” and “Aces” are teams.
        numbered = role_of(heading.at(0)) == "round" and all(number(row.at(0)) for row in below[:2])
        return "wide" if numbered and not _has_scores(heading) else "across"
    if _has_scores(heading) or (table and _sums_up(heading) and not _sums_up(table.heading)):
        return None
    roles = [role_of(cell) for cell in heading.cells]
    unknown = [column for column, role in enumerate(roles) if role is None]
    filled = [column for column in unknown if column in scored]
    # Under “Player”, a number or “Kings” is a round, unless the rounds and scores have columns of their own.
    names = [column for column, role in enumerate(roles) if role == "name"]
    if any({"round", "score"} <= set(roles) or not _lists_rounds(below, column) for column in names):
        parts = [column for column in filled if NAMED_SCORE.fullmatch(words(heading.cells[column]))]
        rounds = [column for column in filled if column not in parts and names_a_line(heading.cells[column])]
        by_round = "round" in roles and bool(filled) and any(row.at(roles.index("round")) for row in below)
        if by_round or (not rounds and (parts or "score" in roles or ("total" in roles and not filled))):
            return "long"
        return "across" if filled else None
    corner = _first(heading)
    if table and names_a_line(corner) and not (find_date(corner) or GAME.match(words(corner))):  # a smudged round
        return None
    if all(names_a_line(heading.cells[column]) for column in filled):
        return None
    if len(filled) > 1:
        return "wide"
    # One player may have won every hand at first, but “Rows, 7” under a title is no game.
    return "wide" if not table and sum(not is_word(below[0].at(column)) for column in unknown) > 1 else None
