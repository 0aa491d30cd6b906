"""Turns a table that was typed with spaces between its columns into rows of cells."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from scorekeeper.transfer.errors import TransferError

from .cells import is_scored, number
from .dates import is_part_date
from .notes import NoteLine
from .words import is_game_label, kind_of, role_of

USUAL_ROUNDS = 13  # few games have more
Cells = list[re.Match[str]]  # each knows where in its line it stands


class _Table(NamedTuple):
    headings: Cells
    rows: dict[int, Cells]


def read_spaced(lines: list[tuple[int, str]]) -> Iterator[tuple[int, list[str]]]:
    """Gives each row's number and cells. A line of words just above numbers is a heading."""
    rows, tables = dict[int, list[str]](), list[_Table]()
    for (at, line), (_, below) in pairwise([*lines, (0, "")]):
        date, bare = (re.sub(r"[,;:](?= |$)", " ", text) for text in (NoteLine(line).date, line))
        cells = list(re.finditer(rf"{re.escape(date)}|\S+" if date else r"\S+", bare))
        scored = sum(is_scored(cell[0]) and cell[0] != date for cell in cells)
        is_title = scored < 2 and (is_game_label(line) or re.search(r"(?i)rummy|\b(19|20)\d\d\b|^winner", line))
        if tables and scored and not (is_title or is_part_date(line.strip())):
            tables[-1].rows[at] = cells
        elif cells[1:] and not (scored or date or is_title) and any(map(is_scored, below.split())):
            wide = list(re.finditer(r"\S+(?: \S+)*", line))  # if the columns line up, a name may have a space in it
            headings = wide if len(wide) > 1 and len(wide) >= len(below.split()) - 1 else cells
            corner = headings.pop(0)[0] if role_of(headings[0][0]) else ""
            tables.append(_Table(headings, {}))
            rows[at] = [corner, *(heading[0] for heading in headings)]
        else:
            rows[at] = [line]
    for table in tables:
        rows |= _read_table(table)
    yield from sorted(rows.items())


def _read_table(table: _Table) -> dict[int, list[str]]:
    """Returns each row's label, then a cell for each heading: by position if most rounds line up, or else by count."""
    placed = {at: _by_position(table.headings, cells) for at, cells in table.rows.items()}
    rounds = [at for at, cells in table.rows.items() if kind_of(cells[0][0]) == "round"]
    lines_up = 2 * sum(bool(placed[at]) for at in rounds) >= len(rounds)
    firsts = {at: number(cells[0][0]) or 0 for at, cells in table.rows.items()}
    steps = [(above, below) for above, below in pairwise(firsts) if firsts[below] == firsts[above] + 1 > 1]
    counting, is_numbered = {at for step in steps for at in step}, 2 * len(steps) >= len(firsts)
    large_is_odd = is_numbered or next(iter(firsts.values()), 0) <= USUAL_ROUNDS
    rows = {}
    for at, cells in table.rows.items():
        row = placed[at] if lines_up else []
        if len(cells) == len(table.headings) and row and _is_large(row[0]) and large_is_odd and at not in counting:
            row = []  # these are totals that weren't lined up
        rows[at] = row or _by_count(table.headings, cells, at, is_labelled=is_numbered and at in counting)
    under_names = [at for at, cells in table.rows.items() if cells[0].end() > table.headings[0].start()]
    _check_labels({at: rows[at][0] for at in under_names if re.search(r"\d", table.rows[at][0].string)})
    return rows


def _by_position(headings: Cells, cells: Cells) -> list[str]:
    """Returns a row if each of its cells stands to the left of the headings or under one of its own, or else []."""
    label = [cell[0] for cell in cells if cell.end() <= headings[0].start()]
    placed = [[cell[0] for cell in cells if cell.start() < h.end() and h.start() < cell.end()] for h in headings]
    is_spaced = "  " in cells[0].string.rstrip() and all(len(each) < 2 for each in placed)
    fits = is_spaced and len(label) + sum(map(len, placed)) == len(cells)
    return [" ".join(each) for each in (label, *placed)] if fits else []


def _is_large(text: str) -> bool:
    """Tells whether text is a number above that of the last round of most games, and no year."""
    return text.isdecimal() and int(text[:9]) > USUAL_ROUNDS and not is_part_date(text)


def _by_count(headings: Cells, cells: Cells, at: int, *, is_labelled: bool) -> list[str]:
    texts, extra = [cell[0] for cell in cells], len(cells) - len(headings)
    if extra < (is_labelled or role_of(headings[0].string.split()[0]) is not None or not is_scored(texts[0])):
        raise TransferError(f"Row {at} has too few scores to tell whose they are. Put a 0 or a dash in each gap.")
    return [" ".join(texts[:extra]), *texts[extra:]]


def _check_labels(labels: dict[int, str]) -> None:
    """Refuses a row whose first number was taken for a label, where most rows have no label."""
    strays = [at for at, label in labels.items() if label and all(map(is_scored, label.split()))]
    if strays and 2 * sum(map(bool, labels.values())) < len(labels):
        advice = "Give each player one number, and write a minus sign with no space after it."
        raise TransferError(f"Row {strays[0]} has more scores than names. {advice}")
