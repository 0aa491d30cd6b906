"""Where each mark of a line chart goes. templates/history/charts.html draws them."""

from collections import Counter
from collections.abc import Sequence
from datetime import date
from itertools import groupby
from math import ceil
from typing import NamedTuple
from unicodedata import combining, east_asian_width

from scorekeeper.rummy.words import signed
from scorekeeper.store.games.tables import Table
from scorekeeper.web.badges import badge_of

WIDTH, LEAST_HEIGHT, TOP, FOOT = 320, 190, 12, 24
LINE_HEIGHT, LETTER, DIGIT = 16, 8.6, 7.8  # the room that text takes, in the widest of the usual fonts
LONGEST_LABEL = 9
MOST_MARKS = 15
STYLES = 12

Point = tuple[float, float]


class Series(NamedTuple):
    name: str
    values: Sequence[int | None]  # one for each column; None where the player was away
    colour: int = 5


class PlottedLine(NamedTuple):
    label: str
    style: int
    colour: int
    points: list[Point]
    marks: list[Point]
    label_y: float


class Chart(NamedTuple):
    columns: Sequence[str]
    series: Sequence[Series]
    width: int
    height: int
    left: float
    right: float
    across: list[tuple[float, str]]
    up: list[tuple[float, str]]
    lines: list[PlottedLine]


def totals_of(table: Table) -> Chart | None:
    """Give each player's total after each round, or None until a round is finished."""
    sheet, paper = table.sheet, table.paper
    columns = [(str(row.shown), {seat: cell.total for seat, cell in row.cells.items()}) for row in sheet.done]
    if not columns:
        return None
    if paper and paper.totals:
        columns.insert(0, (str(paper.rounds or "Start"), paper.totals))
    elif len(columns) == 1:
        columns.insert(0, ("Start", dict.fromkeys(columns[0][1], 0)))
    colours = {seat: badge_of(table.players_in(seat)[0]).colour for seat in sheet.seats}
    series = [
        Series(table.names[seat], [totals.get(seat) for _, totals in columns], colours[seat])
        for seat in sorted(sheet.seats)
    ]
    return line_chart([label for label, _ in columns], series)


def line_chart(columns: Sequence[str], series: Sequence[Series]) -> Chart:
    series = [one for one in series if any(value is not None for value in one.values)]
    values = [value for one in series for value in one.values if value is not None]
    levels = _levels(min(0, *values), max(0, *values))
    labels = short_names([one.name for one in series])
    height = max(LEAST_HEIGHT, TOP + FOOT + (LINE_HEIGHT + 8) * len(series))
    left = round(8 + DIGIT * max(len(signed(level)) for level in levels))
    right = round(WIDTH - 26 - LETTER * max(map(_width, labels)))

    def x(column: int) -> float:
        return round(left + 4 + (right - left - 4) * column / max(1, len(columns) - 1), 1)

    def y(value: int) -> float:
        return round(TOP + (height - TOP - FOOT) * (levels[-1] - value) / (levels[-1] - levels[0]), 1)

    paths = [[(x(column), y(value)) for column, value in enumerate(one.values) if value is not None] for one in series]
    label_ys = _spread([path[-1][1] for path in paths], TOP, height - FOOT)
    marked = len(columns) <= MOST_MARKS and len(series) <= 6
    lines = [
        PlottedLine(label, place % STYLES, series[place].colour, path, path if marked else path[-1:], label_y)
        for place, (label, path, label_y) in enumerate(zip(labels, paths, label_ys, strict=True))
    ]
    room = max(1, (right - left) // (DIGIT * max(map(len, columns)) + 10))
    shown = range(len(columns) - 1, -1, -max(1, ceil((len(columns) - 1) / room)))
    # Several games may have one date, which is said once.
    across = [(x(next(same)), label) for label, same in groupby(reversed(shown), columns.__getitem__)]
    return Chart(columns, series, WIDTH, height, left, right, across, [(y(at), signed(at)) for at in levels], lines)


def day_labels(days: Sequence[date | None]) -> list[str]:
    """Label a chart's dates: as days within one year, and as months across several."""
    years = {day.year for day in days if day}
    return [(f"{day:%b %Y}" if len(years) > 1 else f"{day.day} {day:%b}") if day else "no date" for day in days]


def short_names(names: Sequence[str]) -> list[str]:
    """Cut names to fit a chart. Names that would then look alike keep their ends instead."""
    cut = [name if _width(name) <= LONGEST_LABEL else _start(name, LONGEST_LABEL - 1) + "…" for name in names]
    alike = Counter(cut)
    return [
        f"{name[0]}…{_start(name.rpartition(' ')[2][::-1], LONGEST_LABEL - 3)[::-1]}" if alike[short] > 1 else short
        for name, short in zip(names, cut, strict=True)
    ]


def _start(name: str, room: int) -> str:
    return next(name[:end].rstrip() for end in range(len(name), -1, -1) if _width(name[:end]) <= room)


def _width(text: str) -> float:
    """Estimate how wide some text is, in ordinary letters."""
    return sum(
        0 if combining(c) else 2 if east_asian_width(c) in "WF" else 1.6 if c in "MWmw…" else 1.2 if c.isupper() else 1
        for c in text
    )


def _levels(low: int, high: int) -> range:
    """Choose round numbers for an axis that covers both values, in five steps at most."""
    steps = (digit * 10**power for power in range(20) for digit in (1, 2, 5))
    step = next(step for step in steps if ceil(high / step) - low // step <= 5)
    return range(low // step * step, max(ceil(high / step), low // step + 1) * step + 1, step)


def _spread(wanted: list[float], top: float, bottom: float) -> list[float]:
    """Move labels apart by a line's height, keeping each as near as it can be to where it is wanted."""
    order = sorted(range(len(wanted)), key=wanted.__getitem__)
    placed = list(wanted)
    edge = top
    for index in order:
        placed[index] = max(placed[index], edge)
        edge = placed[index] + LINE_HEIGHT
    edge = bottom
    for index in reversed(order):
        placed[index] = round(min(placed[index], edge), 1)
        edge = placed[index] - LINE_HEIGHT
    return placed
