"""Tables that hold more than one thing across their width, made into plain ones."""

import re
from collections.abc import Iterator

from .cells import has_figure, number, plain
from .tables import SourceTable
from .tabs import SourceRow
from .words import SOMEONE, is_word, kind_of, names_a_line, role_of, words

SOMEONES_SCORE = re.compile(r"\b(score|points|pts|total)(?![a-z])|^s(?=\d$)")


def split_table(table: SourceTable) -> Iterator[SourceTable]:
    return _side_by_side(_unpaired(_without_margin(_with_corner(table))))


def _with_corner(table: SourceTable) -> SourceTable:
    """A heading that is one cell short has left out the corner, above the rows' own labels."""
    heading = table.heading
    if max(len(row.cells) for row in table.rows) != len(heading.cells) + 1 or table.shape == "across":
        return table
    labels = [row.at(0) for row in table.rows if kind_of(row.at(0)) == "round"]
    counts = len(labels) > 1 and any(labels == [str(start + n) for n in range(len(labels))] for start in (0, 1))
    worded = all(names_a_line(label) and number(label) is None for label in labels)
    corner = role_of(heading.at(0))
    if (corner is None and (counts or worded)) or (corner in ("date", "name") and counts and labels[0] == "0"):
        table.heading = SourceRow(heading.number, ["" if corner is None else "Id", *heading.cells])
    return table


def _without_margin(table: SourceTable) -> SourceTable:
    """Drops a list of standings that is kept beside the scores."""
    headings = table.heading.cells
    for gap in (column for column, heading in enumerate(headings) if not heading):
        players = [heading for heading in headings[:gap] if role_of(heading) is None and not names_a_line(heading)]
        if len(players) > 1 and "name" in map(role_of, headings[gap:]) and "name" not in map(role_of, headings[:gap]):
            heading, *rows = (SourceRow(row.number, row.cells[:gap]) for row in (table.heading, *table.rows))
            cut = {at for row in table.rows for at, cell in enumerate(row.cells) if at >= gap and has_figure(cell)}
            margin = [table.heading.at(at) or "no heading" for at in sorted(cut)]
            rows = [row for row in rows if any(row.cells)]
            return SourceTable(table.tab, table.titles, heading, "wide", rows, margin)
    return table


def _unpaired(table: SourceTable) -> SourceTable:
    """“Player 1, Score 1, Player 2, Score 2”, in that order or with the names first, becomes a row for each score."""
    headings, pairs = table.heading.cells, _pairs(table)
    if len(pairs) < 2:
        return table
    winners = [name for name, _ in pairs if role_of(headings[name]) == "result"]
    rest = [column for column in range(len(headings)) if not any(column in pair for pair in pairs)] + winners
    by_round = "round" in map(role_of, headings)  # if not, each row is a game
    heading = SourceRow(table.heading.number, [*(headings[column] for column in rest), "Player", "Score", "Game"])
    rows = [
        SourceRow(row.number, [*map(row.at, (*rest, name, score)), "" if by_round else str(row.number)])
        for row in table.rows
        for name, score in pairs
        if row.at(score)
    ]
    return SourceTable(table.tab, table.titles, heading, "long", rows, table.margin)


def _pairs(table: SourceTable) -> list[tuple[int, int]]:
    """Columns of names, each with its column of scores: by heading, side by side or in order, whichever pairs most."""
    headings = [words(heading) for heading in table.heading.cells]
    scores = [column for column, heading in enumerate(headings) if SOMEONES_SCORE.search(heading)]
    whose = [SOMEONES_SCORE.sub("", heading).strip() for heading in headings]
    names = [
        column
        for column, heading in enumerate(headings)
        if column not in scores and SOMEONE.search(heading) and any(is_word(row.at(column)) for row in table.rows)
    ]
    # “Score 1” and “Winning score” have their player in another column, but “Ann’s score” has not.
    nameless = all(SOMEONE.search(whose[at]) or re.fullmatch(r"p?\d*|[ab]|winning|losing", whose[at]) for at in scores)
    by_heading = {headings[column]: column for column in names}
    candidates = (
        [(by_heading[whose[column]], column) for column in scores if whose[column] in by_heading],
        [(column - 1, column) for column in scores if column - 1 in names],
        list(zip(names, scores, strict=True)) if nameless and len(names) == len(scores) else [],
    )
    return max(candidates, key=lambda pairs: len(dict(pairs)))


def _side_by_side(table: SourceTable) -> Iterator[SourceTable]:
    """Games laid next to each other repeat their headings."""
    headings = [plain(cell) for cell in table.heading.cells]
    names = [heading for heading in headings if role_of(heading) is None]
    starts = [0]
    if len(set(names)) < len(names) or sum(role_of(heading) == "round" for heading in headings) > 1:
        used = {column for row in table.rows for column, cell in enumerate(row.cells) if cell}
        starts += [column + 1 for column in range(1, len(headings)) if not headings[column] and column not in used]
        if len(starts) == 1 and role_of(headings[0]):
            starts = [column for column, heading in enumerate(headings) if heading == headings[0]]
    if len(starts) == 1:
        yield table
        return
    for left, right in zip(starts, [*starts[1:], None], strict=True):
        titles, [heading], rows = (
            [SourceRow(row.number, row.cells[left:right]) for row in rows]
            for rows in (table.titles, [table.heading], table.rows)
        )
        if any(heading.cells):
            yield SourceTable(
                table.tab, titles, heading, table.shape, [row for row in rows if any(row.cells)], table.margin
            )
