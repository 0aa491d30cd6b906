"""Finds the tables in a tab: the row that heads each, the titles above it, and the rows below."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby, pairwise

from scorekeeper.transfer.errors import TransferError, quoted

from .cells import has_figure, is_scored, number, plain
from .choices import Asker
from .dates import find_date
from .tabs import Row, Tab, place
from .words import Role, is_game_label, is_name, is_score_word, is_word, kind_of, labels_a_line, role_of

MOST_TABLES = 25_000
EXPORT = ["Date", "Game", "Rules", "Round", "Player", "Score", "Result", "Note"]


@dataclass
class Table:
    tab: str
    titles: list[Row]
    heading: Row
    rows: list[Row] = field(default_factory=list)
    roles: list[Role] = field(default_factory=list)  # of its columns, once they have been proposed

    @property
    def is_export(self) -> bool:
        """Whether this app wrote it, so that there is nothing to doubt."""
        return self.heading.cells == EXPORT

    def label(self, column: int) -> str:
        letters = (chr(ord("A") + column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)
        return self.heading.at(column) or f"Column {letters}"

    def used_columns(self) -> list[int]:
        return sorted({at for row in (self.heading, *self.rows) for at, cell in enumerate(row.cells) if cell})

    def row_key(self, number: int) -> str:
        return f"row:{number}:{self.tab}".rstrip(":")


def find_tables(tab: Tab, ask: Asker) -> list[Table]:
    tables: list[Table] = []
    waiting: list[Row] = []  # the rows since the last scores: titles, headings and remarks
    for at, row in enumerate(tab.rows):
        if not has_scores(row) or _numbers_the_rounds(row, tab.rows[at + 1 : at + 3]):
            waiting.append(row)
            continue
        found = _table_above(tab.name, waiting[-25:], tab.rows[at : at + 8], bool(tables)) if waiting else None
        if not found and not tables:
            waiting.append(row)
            continue
        if found and tables:  # a row such as “Winner, Ann” belongs to the table above
            tables[-1].rows += (title for title in found.titles if role_of(_first(title)) == "winner")
        tables += [found] if found else []
        tables[-1].rows += [row] if found else [*waiting, row]
        waiting = []
        if len(tables) > MOST_TABLES:
            raise TransferError(f"This sheet has more than {MOST_TABLES:,} tables. Split it, and import each part.")
    if tables:
        tables[-1].rows += waiting
    elif len(named := [row for row in tab.rows if has_scores(row) and is_name(_first(row))]) > 1:
        first = tab.rows.index(named[0])  # there is no heading, and each row is a name with its scores
        tables = [Table(tab.name, tab.rows[:first], Row(named[0].number, []), tab.rows[first:])]
    elif headed := [at for at, row in enumerate(tab.rows[:-1]) if _could_head(row, tab.rows[at + 1])]:
        tables = [Table(tab.name, [], tab.rows[headed[0]], tab.rows[headed[0] + 1 :])]  # so that its cells are named
    for row in tables[0].titles if tables else ():
        if sum(map(has_figure, row.cells)) > 1:
            ask.warnings.append(f"{place(tab.name, row.number)} has numbers but no names above it, so it is left out.")
    return [part for table in tables for part in _side_by_side(_with_corner(table), ask)]


def has_scores(row: Row) -> bool:
    # A lone X, or a formula, may be somebody's name, and “Went out” may be a heading.
    marks = [cell for cell in row.cells if is_scored(cell) and cell != "X" and cell[0] != "=" and not find_date(cell)]
    return bool(marks) and (len(marks) > 1 or not role_of(marks[0]) or sum(map(is_word, row.cells)) < 2)


def _could_head(row: Row, below: Row) -> bool:
    is_as_wide = sum(map(is_name, row.cells)) > 1 and len(below.cells) == len(row.cells) and not has_scores(row)
    return is_as_wide or {"name", "score"} <= {*map(role_of, row.cells)}


def _first(row: Row) -> str:
    return next((cell for cell in row.cells if cell), "")


def _numbers_the_rounds(row: Row, below: list[Row]) -> bool:
    """Tells whether this is a heading such as “Player, 1, 2, 3” or “Name, 2019, 2021”, above rows with names."""
    if role_of(row.cells[0]) is None or kind_of(row.cells[0]) != "round":
        return False
    figures = [number(cell) or 0 for cell in row.cells if not role_of(cell)]
    counts = {b - a for a, b in pairwise(figures)} in ({1}, {-1})
    years = len(figures) > 1 and all(1900 < figure < 2100 for figure in figures)
    return (counts or years) and any(is_name(_first(other)) or is_name(other.cells[-1]) for other in below)


def _table_above(tab: str, waiting: list[Row], below: list[Row], follows_another: bool) -> Table | None:
    """Returns the table that starts at these scores, if one of the rows just above them heads it."""
    scored = {at for row in below if has_scores(row) for at, cell in enumerate(row.cells) if is_scored(cell)}
    best, most = None, 1
    for index in range(max(0, len(waiting) - 5), len(waiting)):
        heading = _joined(waiting[index - 1], waiting[index]) if index else waiting[index]
        fit = len({plain(cell) for at, cell in enumerate(heading.cells) if cell and (at in scored or role_of(cell))})
        # Of two that fit as well, the lower is the heading, unless the upper numbers the rounds.
        is_better = fit > most or (fit == most and not (best and has_scores(best.heading)))
        if is_better and _heads(heading, below, scored, follows_another):
            titles = waiting[: index if heading is waiting[index] else index - 1]
            best, most = Table(tab, titles, heading, waiting[index + 1 :]), fit
    return best


def _heads(row: Row, below: list[Row], scored: set[int], follows_another: bool) -> bool:
    """Tells whether a row could be the heading of these scores."""
    if has_scores(row):
        return _numbers_the_rounds(row, below[:2])
    roles, corner = {role_of(cell) for cell in row.cells if cell}, _first(row)
    is_a_round = labels_a_line(row.at(0)) and not find_date(corner) and not is_game_label(corner)
    if follows_another and "name" not in roles and (kind_of(corner) != "round" or is_a_round):
        return False
    over = {plain(cell) for at, cell in enumerate(row.cells) if at in scored and is_word(cell) and cell != "?"}
    names = [cell for cell in over if role_of(cell) in (None, "name", "total") and not is_score_word(cell)]
    if len(names) > 1:
        return True
    names_below = any(is_name(cell) for other in below[:2] if has_scores(other) for cell in other.cells)
    if names_below and (roles & {"name", "score", "total"} or any(map(labels_a_line, row.cells[1:]))):
        return True
    # At first, one player may have won every hand.
    return bool(names) and not follows_another and not is_name(below[0].at(0)) and sum(map(is_name, row.cells)) > 1


def _joined(above: Row, row: Row) -> Row:
    """Makes one heading of two rows: names over “Score, Total”, or “Player 1, Player 2” over names."""
    columns = range(max(len(above.cells), len(row.cells)))
    if sum(role_of(above.at(at)) == "name" and is_name(row.at(at)) for at in columns) > 1:
        return Row(row.number, [row.at(at) or above.at(at) for at in columns])
    repeated = [cell for cell in row.cells if is_word(cell) and row.cells.count(cell) > 1]
    if not repeated or row.cells.count(repeated[0]) != sum(map(is_name, above.cells)):
        return row
    cells, name = [], ""
    for at in columns:
        name, part = above.at(at) or name, "score" if role_of(row.at(at)) == "round" else row.at(at)
        cells.append(f"{name} {part}" if row.at(at) in repeated and is_name(name) else row.at(at) or above.at(at))
    return Row(row.number, cells)


def _with_corner(table: Table) -> Table:
    """Moves along a heading that is one cell short, because it has left out the corner above the rows' labels."""
    heading = table.heading.cells
    if heading and max(len(row.cells) for row in table.rows) == len(heading) + 1 and heading[0]:
        labels = [row.at(0) for row in table.rows if has_scores(row) and kind_of(row.at(0)) == "round"]
        counts = len(labels) > 1 and any(labels == [str(start + n) for n in range(len(labels))] for start in (0, 1))
        worded = all(labels_a_line(label) and number(label) is None for label in labels)
        if (counts or worded) if role_of(heading[0]) is None else (counts and labels[0] == "0"):
            heading.insert(0, "")
    return table


def _side_by_side(table: Table, ask: Asker) -> Iterator[Table]:
    """Splits a table that is really several, laid next to each other."""
    headings = table.heading.cells
    starts, players = [0], [cell for cell in headings if is_name(cell)]
    used = set(table.used_columns())
    blocks = [list(run) for filled, run in groupby(range(len(headings)), used.__contains__) if filled]
    for before, block in pairwise(blocks):
        left, right = ([plain(headings[at]) for at in part] for part in (range(starts[-1], before[-1] + 1), block))
        ours, theirs = ([cell for cell in part if is_name(cell)] for part in (left, right))
        lists_players = len(ours) > 1 and any(is_name(row.at(block[0])) for row in table.rows) and len(block) > 1
        if len(block) > 1 and ({*left} & {*right} - {""} or (lists_players and role_of(right[0]) == "name")):
            starts.append(block[0])
        elif len(ours) > 1 and len(theirs) > 1:
            detail = f"An empty column stands before {quoted(headings[block[0]])}."
            where, answers = place(table.tab, table.heading.number), {"two": "Two games", "one": "One game"}
            if ask("side-by-side", where, "Are these two games, side by side?", detail, answers) == "two":
                starts.append(block[0])
    if len(starts) == 1 and headings and role_of(headings[0]) and len(set(players)) < len(players):
        starts = [at for at, heading in enumerate(headings) if heading == headings[0]]
    if len(starts) == 1:
        yield table
        return
    for left_edge, right_edge in zip(starts, [*starts[1:], None], strict=True):
        titles, [heading], rows = (
            [Row(row.number, row.cells[left_edge:right_edge]) for row in rows]
            for rows in (table.titles, [table.heading], table.rows)
        )
        yield Table(table.tab, [row for row in titles if any(row.cells)], heading, [r for r in rows if any(r.cells)])
