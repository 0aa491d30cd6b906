"""Rows from an xlsx workbook."""

import datetime
import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import closing
from typing import Any

from openpyxl import load_workbook
from openpyxl.utils.cell import range_boundaries

from scorekeeper.transfer.errors import TransferError

from .cells import tidy
from .tabs import MOST_CELLS, CellLimit, SourceRow, Tab

MOST_UNPACKED = 200 * 1024 * 1024
MOST_TABS = 5_000
DAMAGED = "This workbook is damaged, or was cut short. Save it again as xlsx or CSV."


def read_workbook(data: bytes) -> list[Tab]:
    """Every tab that is not hidden. A formula gives its saved value, or its own text if it was never worked out."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as package, warnings.catch_warnings():
            warnings.simplefilter("ignore")  # openpyxl lists the styling that it skips
            _check(package)
            tabs = list(_tabs(data, package, values=False))
            if any(cell.startswith("=") for tab in tabs for row in tab.rows for cell in row.cells):
                for tab, values in zip(tabs, _tabs(data, package, values=True), strict=True):
                    _fill_in(tab, values)
            return tabs
    except TransferError:
        raise
    except Exception as fault:  # a broken file can fail anywhere in the zip, XML and openpyxl readers
        raise TransferError(DAMAGED) from fault


def _check(package: zipfile.ZipFile) -> None:
    # zipfile never unpacks more than the size that a part declares.
    if sum(part.file_size for part in package.infolist()) > MOST_UNPACKED:
        raise TransferError("This workbook unpacks to over 200 MB. Save just the scores, as CSV.")
    names = package.namelist()
    if not any(re.fullmatch(r"xl/workbook\d*\.xml", name) for name in names):
        raise TransferError("This is not an xlsx workbook. In your spreadsheet, save or export it as xlsx or CSV.")
    if sum(name.startswith("xl/worksheets/sheet") for name in names) > MOST_TABS:
        raise TransferError(f"This workbook has more than {MOST_TABS:,} tabs. Split it, and import each part.")


def _tabs(data: bytes, package: zipfile.ZipFile, *, values: bool) -> Iterator[Tab]:
    limit, padding = CellLimit(), 10 * MOST_CELLS
    with closing(load_workbook(io.BytesIO(data), read_only=True, data_only=values, keep_links=False)) as workbook:
        sheet: Any
        for sheet in workbook.worksheets:
            if sheet.sheet_state != "visible":
                continue
            sheet.reset_dimensions()  # some programs write a wrong size
            rows = []
            for number, cells in enumerate(sheet.iter_rows(values_only=True), 1):
                padding -= len(cells) + 10
                if padding < 0:
                    raise TransferError("This workbook has too many empty cells. Save just the scores, as CSV.")
                if any(cell is not None for cell in cells):
                    rows.append(limit.row(number, [_text(cell) for cell in cells]))
            rows = [row for row in rows if row.cells]
            _spread_merged(rows, package.read(sheet._worksheet_path))
            yield Tab(tidy(sheet.title), rows)


def _text(value: object) -> str:
    if value is None:
        return ""
    if isinstance(value, datetime.date):
        return value.isoformat()[:10]
    if isinstance(value, float):
        return f"{value:.12g}"
    return tidy(str(getattr(value, "text", value)))  # an array formula keeps its text apart


def _fill_in(tab: Tab, values: Tab) -> None:
    saved = {row.number: row for row in values.rows}
    for row in tab.rows:
        for column, cell in enumerate(row.cells):
            if cell.startswith("="):
                value = saved[row.number].at(column) if row.number in saved else ""
                # A formula that can give "" has done so.
                row.cells[column] = value or ("" if '""' in cell else cell)


def _spread_merged(rows: list[SourceRow], xml: bytes) -> None:
    """A date or a game's number in a cell merged down its rounds belongs to each of them."""
    by_number = {row.number: row for row in rows}
    steps = 2 * len(rows) + 1000
    for merged in re.finditer(rb'<(?:\w+:)?mergeCell ref="([A-Z]{1,3}\d+:[A-Z]{1,3}\d+)"', xml):
        left, top, right, bottom = (edge or 0 for edge in range_boundaries(merged[1].decode()))
        if left != right or left > 3 or top not in by_number or bottom - top > steps:
            continue
        steps -= abs(bottom - top)
        for number in range(top + 1, bottom + 1):
            if number in by_number and left <= len(by_number[number].cells):
                by_number[number].cells[left - 1] = by_number[top].at(left - 1)
