"""What each column of a table is: by its heading, else by what is in it, unless the user has said."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from itertools import pairwise
from statistics import fmean

from .cells import has_figure, is_out, number, plain
from .dates import find_date, is_part_date
from .tables import SourceTable
from .words import (
    ASIDE,
    DEALT,
    NAMED_SCORE,
    PART_OF_A_SCORE,
    Role,
    is_word,
    kind_of,
    names_a_line,
    role_of,
    words,
)

MOST_CHECKED = 200  # rows, to tell how a column is worked out
# Headings that are also names. The first kind is worked out from its row; the second holds small numbers.
SUMS_OR_NAMES = ("low", "high", "best", "mean", "sum", "tot", "tally")
SMALL_OR_NAMES = ("wild", "joker", "trump", "count", "day", "deal", "hand", "week", "gin")


@dataclass(frozen=True)
class Column:
    index: int
    heading: str
    role: Role  # in a table with a row for each player, "player" is any column of their scores
    sample: tuple[str, ...]

    @property
    def label(self) -> str:
        return self.heading or f"Column {_letters(self.index)}"


def read_columns(table: SourceTable, chosen: Mapping[str, Role]) -> list[Column]:
    """`chosen` holds the user's answers, by the `plain` form of a column's label."""
    columns: list[Column] = []
    rows = [row for row in table.rows if all(kind_of(cell) == "round" for cell in row.cells[:2])] or table.rows
    for index in range(max(len(row.cells) for row in (table.heading, *table.rows))):
        heading = table.heading.at(index)
        cells = [row.at(index) for row in rows]
        filled = [cell for cell in cells if cell]
        if not heading and not any(row.at(index) for row in table.rows):
            continue
        guess = Column(index, heading, "other", tuple(dict.fromkeys(filled[:3])))
        role = chosen.get(plain(guess.label)) or _by_heading(table, index) or _by_content(table, guess, cells, columns)
        columns.append(replace(guess, role=role))
    guessed = [column for column in columns if plain(column.label) not in chosen]
    roles = _second_thoughts(table, columns, guessed)
    return [replace(column, role=roles.get(column.index, column.role)) for column in columns]


def _second_thoughts(table: SourceTable, columns: list[Column], guessed: list[Column]) -> dict[int, Role]:
    """New roles, by index, for the columns that can only be judged beside the others."""
    roles: dict[int, Role] = {}
    found = {column.role: column for column in sorted(columns, key=_stands_in)[::-1]}  # the first of each
    single = ("name",) if table.shape == "across" else ("name", "round", "score")
    for column in guessed:
        if column.role in single and column is not found[column.role]:
            roles[column.index] = "other"
        if column.role == "game" and "date" not in found and column.sample and all(map(find_date, column.sample)):
            roles[column.index] = "date"
        if table.shape == "wide" and _is_a_person(table, column, columns):
            roles[column.index] = "player"
    players = [column for column in columns if column.role == "player"]
    if table.shape == "wide" and len(players) > 2 and players[-1] in guessed and _sums_up(table, players):
        roles[players[-1].index] = "other"
    if table.shape == "long" and "score" not in found:
        numbers = [column for column in guessed if column.role == "other" and any(map(has_figure, column.sample))]
        unknown = [column for column in numbers if role_of(column.heading) is None]
        parts = [column for column in unknown if NAMED_SCORE.fullmatch(words(column.heading))]
        if len(parts) > 1 or "total" not in found or "round" in found:
            lone = unknown if len(unknown) == 1 and "total" not in found else []
            roles |= {column.index: "score" for column in parts or lone}
    return roles


def _stands_in(column: Column) -> bool:
    """True of a player's number or team, which gives way to a column of their names."""
    return column.role == "name" and (words(column.heading) == "team" or all(map(has_figure, column.sample)))


def _sums_up(table: SourceTable, players: list[Column]) -> bool:
    """True if, row after row, the last column is the sum of the others or the gap between them."""
    rows = ([number(row.at(column.index)) or 0 for column in players] for row in table.rows)
    matches = 0
    for *scores, last in rows:
        if abs(last) not in (abs(sum(scores)), max(scores) - min(scores)) or last == -sum(scores) != 0:
            return False
        matches += bool(last) and sorted([*scores, last]) != [1, 2, 3]  # places always fit
    return matches > 3 or (matches == 3 and len(players) == 3)


def _is_a_person(table: SourceTable, column: Column, columns: list[Column]) -> bool:
    said = words(column.heading)
    if said not in (*SUMS_OR_NAMES, *SMALL_OR_NAMES) or sum(words(other.heading) == said for other in columns) > 1:
        return False
    cells = [row.at(column.index) for row in table.rows if kind_of(row.at(0)) == "round"]
    figures = [figure for cell in cells if (figure := number(cell)) is not None]
    if said in SMALL_OR_NAMES:
        return 0 in figures[1:] and 31 < max(figures) < 10_000
    return bool(figures) and not is_derived(table, column.index, columns, share=0.6)


def is_derived(table: SourceTable, index: int, columns: list[Column], share: float = 1) -> bool:
    """True if the column only restates the scores: as a running total, or as each row's sum, least, most or mean."""
    sources = [column.index for column in columns if column.role in ("player", "score")]
    if table.shape == "wide" and index - 1 in sources and _keeps_total(table, index):
        return True
    rows = [
        (written, scores)
        for row in table.rows[:MOST_CHECKED]
        if (written := number(row.at(index))) is not None
        and (scores := [points for at in sources if (points := number(row.at(at))) is not None])
    ]
    ways: list[Callable[[list[int]], float]] = [sum, min, max, fmean] if table.shape == "wide" else [sum]
    return bool(rows) and any(
        sum(abs(way(scores) - written) < 1 for written, scores in rows) >= share * len(rows) for way in ways
    )


def _by_heading(table: SourceTable, index: int) -> Role | None:
    headings, heading = table.heading.cells, table.heading.at(index)
    said = words(heading)
    across = table.shape == "across" and names_a_line(table.heading.at(1))
    if index == 0 and across and "name" not in map(role_of, headings):
        return "name"  # “Round” there heads the row, not the column
    if index == 0 and table.shape == "wide" and (names_a_line(heading) or said in ("phase", "step", "level")):
        return "round"  # “Game 2”, a date or “Phase”, in the corner
    if (
        table.shape == "wide"
        and said in DEALT
        and "round" not in map(role_of, headings)
        and _starts_again(table, index)
    ):
        return "round"
    if said in ("year", "month") and "date" not in map(words, headings):
        return "date"
    if table.shape == "wide" and (ASIDE.fullmatch(said) or PART_OF_A_SCORE.fullmatch(said)):
        return role_of(heading) or "other"
    return role_of(heading) if heading else None


def _starts_again(table: SourceTable, index: int) -> bool:
    """True if the column's first three cells differ, and come again in that order."""
    cells = [row.at(index) for row in table.rows]
    return len(set(cells[:3])) == 3 and any(cells[at : at + 3] == cells[:3] for at in range(3, len(cells)))


def _by_content(table: SourceTable, column: Column, cells: list[str], before: list[Column]) -> Role:
    filled = [cell for cell in cells if cell]
    roles = {other.role for other in before}
    headed = {role_of(heading) for heading in table.heading.cells}
    if (
        filled
        and "date" not in roles | headed
        and 2 * sum(find_date(cell) is not None for cell in filled) > len(filled)
    ):
        return "date"
    if table.shape == "long":
        return "other"
    if table.shape == "across":
        if "name" not in roles | headed and any(map(is_word, filled)):
            return "name"
        return "player" if names_a_line(column.heading) or any(map(has_figure, filled)) else "other"
    figures, marks = sum(map(has_figure, filled)), sum(map(is_out, filled))
    leading = not roles & {"player", "round"} and "round" not in headed
    if not column.heading:
        if "player" not in roles:
            dates = [cell for cell in filled if is_part_date(cell)]  # unless Jan is playing, and these are the dealers
            if "date" not in roles | headed and 2 * len(dates) > len(filled) and not {*dates} & {*table.heading.cells}:
                return "date"
            return "round" if leading and filled else "other"
        return "player" if figures and not _keeps_total(table, column.index) else "other"
    if leading and _counts_up(filled) and len(table.heading.cells) - column.index > 2:
        return "round"
    if (figures and 2 * (figures + marks) >= len(filled)) or (marks and marks == len(cells)):
        return "player"
    if any(cell[0] == "=" for cell in filled):  # formulas that were never worked out: to be reported, not passed over
        return "player"
    return "round" if leading and filled and all(map(names_a_line, filled)) else "other"


def _counts_up(cells: list[str]) -> bool:
    """1, 2, 3 and so on, perhaps starting again: a count of rounds, in whatever language it is headed."""
    figures = [number(cell) or 0 for cell in cells if has_figure(cell)]
    return figures[:3] == [1, 2, 3] and all(after in (before + 1, 1) for before, after in pairwise(figures))


def _keeps_total(table: SourceTable, index: int) -> bool:
    """True if the column is a running total of the one to its left."""
    total = 0
    for row in table.rows:
        points, written = number(row.at(index - 1)) or 0, number(row.at(index))
        if written not in (None, total + points, points, total):
            return False
        total = total + points if written is None else written
    return True


def _letters(index: int) -> str:
    """A column as a spreadsheet names it."""
    return (_letters(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)
