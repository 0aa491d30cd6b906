"""Finds the tables in a tab: the row that heads each, the titles above it, and the rows below."""

from dataclasses import dataclass, field
from itertools import groupby, pairwise

from scorekeeper.transfer.errors import TransferError, quoted

from .cells import has_figure, is_away, is_scored, number, plain
from .choices import Asker
from .dates import find_date
from .tabs import Row, Tab, place
from .words import Role, is_game_label, is_name, is_score_word, is_word, kind_of, labels_a_line, role_of, winner_in

MOST_TABLES = 25_000
EXPORT = ["Date", "Game", "Rules", "Round", "Player", "Score", "Result", "Note"]


@dataclass
class Table:
    tab: str
    titles: list[Row]
    heading: Row
    rows: list[Row]
    roles: list[Role] = field(default_factory=list)  # of its columns, once they have been proposed

    @property
    def is_export(self) -> bool:
        """Whether this app wrote it, so that there is nothing to doubt."""
        return self.heading.cells == EXPORT

    def label(self, column: int) -> str:
        """Returns a column's heading, or else its letter."""
        letters = (chr(ord("A") + column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)
        return self.heading.at(column) or f"Column {letters}"

    def columns(self, *roles: Role) -> list[int]:
        return [at for role in roles for at, own in enumerate(self.roles) if own == role]

    def is_headed(self, role: Role) -> bool:
        return role in map(role_of, self.heading.cells)

    def used_columns(self) -> list[int]:
        return sorted({at for row in (self.heading, *self.rows) for at, cell in enumerate(row.cells) if cell})

    def shown_columns(self) -> list[int]:
        """Returns the columns for the preview: the players', and any other with a cell under its heading."""
        return sorted(
            {*self.columns("player"), *(at for row in self.rows for at, cell in enumerate(row.cells) if cell)}
        )

    def row_key(self, number: int) -> str:
        """Returns the key of the answer that leaves a row out."""
        return f"row:{number}:{self.tab}".rstrip(":")


def find_tables(tab: Tab, ask: Asker) -> list[Table]:
    """Starts a table at each run of scores that has a heading above it. Other rows stay with the table before."""
    tables: list[Table] = []
    above: list[Row] = []
    for scored, run in groupby(pairwise([*tab.rows, Row(0, [])]), lambda pair: _is_body(*pair)):
        rows = [row for row, _ in run]
        if scored and (table := _headed(tab.name, above[-25:], rows, is_first=not tables)):
            tables.append(table)
        elif scored and tables:
            tables[-1].rows += above + rows
        else:
            above += rows
            continue
        above = []
    if len(tables) > MOST_TABLES:
        raise TransferError(f"This sheet has more than {MOST_TABLES:,} tables. Split it, and import each part.")
    if tables:
        tables[-1].rows += above
    elif len(named := [at for at, row in enumerate(above) if has_scores(row) and any(map(is_name, row.cells))]) > 1:
        tables = [Table(tab.name, above[: named[0]], Row(above[named[0]].number, []), above[named[0] :])]
    elif above[1:] and sum(map(is_word, above[0].cells)) > 2:  # so that a refusal can name the cell that is no score
        tables = [Table(tab.name, [], above[0], above[1:])]
    for row in tables[0].titles if tables else ():
        if sum(map(has_figure, row.cells)) > 1 and not role_of(row.cells[0]):
            ask.warnings.append(f"{place(tab.name, row.number)} has numbers but no names above it, so it is left out.")
    return [part for table in tables for part in _side_by_side(_with_corner(table), ask)]


def has_scores(row: Row) -> bool:
    """Tells whether a row has a score. “Went out” among several words is a heading."""
    marks = [cell for cell in row.cells if is_scored(cell) and not (is_word(cell) or cell[0] == "=" or find_date(cell))]
    return bool(marks) and (len(marks) > 1 or not role_of(marks[0]) or sum(map(is_word, row.cells)) < 2)


def _is_body(row: Row, below: Row) -> bool:
    """Tells scores from a title or a heading, even one such as “Player, 1, 2, 3” or “Name, 2019, 2021”."""
    at = next((at for at, cell in enumerate(row.cells[:4]) if role_of(cell) == "name"), 0)  # where names would be
    corner, under = row.cells[at], below.at(at)
    if (role_of(corner) or is_game_label(corner)) and kind_of(corner) == "round" and is_word(under):
        figures = [figure for figure in map(number, row.cells) if figure is not None]
        counts = {b - a for a, b in pairwise(figures)} in ({1}, {-1}) or 1900 < min(figures or [0]) < 2100
        if counts and (is_name(under) or role_of(under) == "other"):
            return False
    return has_scores(row) or bool(winner_in(row.cells))


def _headed(tab: str, above: list[Row], rows: list[Row], *, is_first: bool) -> Table | None:
    """Returns the table of these rows, if one of the few rows above could head it. The one with most names does."""
    scored = [at for row in rows[:8] for at, cell in enumerate(row.cells) if is_scored(cell)]
    best, most = None, (0, 0)
    first = next((row for row in rows if any(map(str.isalnum, "".join(row.cells)))), rows[0])  # under any ruled line
    for at in range(len(above))[-5:]:
        heading = _joined(above[at - 1], above[at]) if at else above[at]
        said = {cell for cell in heading.cells if cell not in ("", "?") and not is_score_word(cell)}
        over, roles = said & {*map(heading.at, scored)}, {*map(role_of, said)}
        names, seats = sum(map(is_name, over)), [*map(role_of, over)].count("name")
        lists_names = any(map(is_name, first.cells)) and (roles & {"name", "score"} or any(map(labels_a_line, over)))
        lists_names = lists_names or roles >= {"name", "score"}
        # At first, one player may have won every hand.
        one_sided = is_first and names and len(scored) > 1 and not is_name(rows[0].cells[0])
        if (
            len(said) > 1
            and (names + seats > 1 or lists_names or one_sided or "total" in roles)
            and (names, len(said)) >= most
        ):
            titles = above[: at if heading is above[at] else at - 1]
            if heading is not above[at] and find_date(corner := above[at - 1].at(0)):
                titles.append(Row(above[at - 1].number, [corner]))
            best, most = Table(tab, titles, heading, [*above[at + 1 :], *rows]), (names, len(said))
    return best


def _joined(above: Row, row: Row) -> Row:
    """Makes one heading of two rows, where each name stands over the same words, such as “Score, Total”."""
    repeated = [cell for cell in row.cells if (is_word(cell) or is_away(cell)) and row.cells.count(cell) > 1]
    if not repeated or row.cells.count(repeated[0]) != sum(map(is_name, above.cells)):
        return row
    cells, name, parts = [], "", {cell for cell in repeated if role_of(cell) != "total"}
    for at, cell in enumerate(row.cells):
        is_only_part = parts == {cell} != {*repeated} and not role_of(cell)  # as in “This hand, Total”
        is_score = is_only_part or role_of(cell) in ("round", "score")
        name, part = above.at(at) or name, "score" if is_score else cell.replace(" ", "-")
        cells.append(f"{name} {part}" if cell in repeated and is_name(name) else cell or above.at(at))
    return Row(row.number, cells)


def _with_corner(table: Table) -> Table:
    """Moves along a heading that is one cell short, because it has left out the corner above the rows' labels."""
    heading = table.heading.cells
    if heading and not role_of(heading[0]) and max(len(row.cells) for row in table.rows) == len(heading) + 1:
        labels = [row.at(0) for row in table.rows if has_scores(row) and kind_of(row.at(0)) == "round"]
        counts = any(labels == [str(start + n) for n in range(len(labels))] for start in (0, 1))
        if (counts and labels[1:]) or all(labels_a_line(label) and number(label) is None for label in labels):
            heading.insert(0, "")
    return table


def _side_by_side(table: Table, ask: Asker) -> list[Table]:
    """Splits a table that is really several: an empty column parts them, or the headings start again."""
    headings, used, starts = [*map(plain, table.heading.cells)], table.used_columns(), [0]
    for gap in (at for before, at in pairwise(used) if at > before + 1):
        left, right = headings[starts[-1] : gap], headings[gap:]
        lists_names = sum(map(is_name, left)) > 1 and "name" in map(role_of, right[:1])
        if lists_names or len({*left} & {*right} - {""}) > 1:
            starts.append(gap)
        elif min(sum(map(is_name, left)), sum(map(is_name, right))) > 1:
            why = f"An empty column stands before {quoted(table.label(gap))}."
            where, answers = place(table.tab, table.heading.number), {"two": "Two games", "one": "One game"}
            if ask("side-by-side", where, "Are these two games, side by side?", why, answers) == "two":
                starts.append(gap)
    if not starts[1:] and any(headings.count(cell) > 1 for cell in headings if is_name(cell)) and role_of(headings[0]):
        starts = [at for at, heading in enumerate(headings) if heading == headings[0]]

    def cut(rows: list[Row], start: int, end: int) -> list[Row]:
        return [Row(row.number, row.cells[start:end]) for row in rows if any(row.cells[start:end])]

    if not starts[1:]:
        return [table]
    edges = pairwise([*starts, used[-1] + 1])
    return [Table(table.tab, cut(table.titles, *e), cut([table.heading], *e)[0], cut(table.rows, *e)) for e in edges]
