"""Rows from an xlsx workbook. openpyxl's own reader builds every cell and style before it can be stopped."""

import posixpath
import re
import string
from collections import defaultdict
from functools import lru_cache

from openpyxl.styles.numbers import BUILTIN_FORMATS, is_date_format
from openpyxl.utils.cell import column_index_from_string, range_boundaries
from openpyxl.utils.datetime import MAC_EPOCH, WINDOWS_EPOCH, from_excel

from scorekeeper.transfer.errors import TransferError, quoted

from .cells import tidy
from .packages import Attributes, Package, over
from .tabs import MOST_COLUMNS, CellLimit, SourceRow, Tab

MOST_TABS, MOST_LETTERS = 5_000, 20_000_000
# In tags. A cell, a style or a text has about three.
CELLS = 1_500_000, "500,000 cells or so"
TEXTS = 300_000, "100,000 different texts or so"
STYLES = 300_000, "100,000 styles or so"
NAMES = 150_000, "50,000 tabs, names and links or so"
EASTERN_DATES = {*range(27, 32), 36, *range(50, 55), 57, 58}  # built-in formats that openpyxl doesn't list
DAMAGED = "This workbook is damaged, or was cut short. Save it again as xlsx or CSV."


def read_workbook(data: bytes, warnings: list[str]) -> list[Tab]:
    """Every tab that is not hidden. A formula gives its saved value, or its own text if it was never worked out."""
    try:
        return Workbook(Package(data)).tabs(warnings)
    except TransferError:
        raise
    except Exception as fault:  # a broken file can fail anywhere in the zip, the XML and their numbers
        raise TransferError(DAMAGED) from fault


class Workbook:
    def __init__(self, package: Package) -> None:
        self.package, self.limit, self.letters = package, CellLimit(), 0
        book = next((name for name in package.zip.namelist() if re.fullmatch(r"xl/workbook\d*\.xml", name)), None)
        if not book:
            raise TransferError("This is not an xlsx workbook. In your spreadsheet, save or export it as xlsx or CSV.")
        self.parts = defaultdict[str, dict[str, str]](dict)  # by kind, and then by id
        for link in self._tags(f"xl/_rels/{posixpath.basename(book)}.rels", "Relationship"):
            path = posixpath.normpath(posixpath.join("/xl", link["Target"])).lstrip("/")
            self.parts[posixpath.basename(link["Type"])][link["Id"]] = path
        listed = self._tags(book, "sheet", "workbookPr")
        self.sheets = [sheet for sheet in listed if "name" in sheet]
        if len(self.sheets) > MOST_TABS:
            raise over(f"{MOST_TABS:,} tabs")
        self.epoch = MAC_EPOCH if any(tag.get("date1904") in ("1", "true") for tag in listed) else WINDOWS_EPOCH
        self.texts: list[str] = []
        self.date_styles: set[str] = set()

    def tabs(self, warnings: list[str]) -> list[Tab]:
        names = {}  # by part, so that none is read twice
        for sheet in self.sheets:
            part = self.parts["worksheet"].get(next(id for key, id in sheet.items() if key.endswith(":id")))
            if sheet.get("state", "visible") != "visible":
                warnings.append(f"The tab {quoted(sheet['name'])} is hidden, so it is left out.")
            elif part:
                names[part] = tidy(sheet["name"][:100])
        self.package.check_size(names, *CELLS)
        if texts := next(iter(self.parts["sharedStrings"].values()), None):
            self._read_texts(texts)
        if styles := next(iter(self.parts["styles"].values()), None):
            self._read_styles(styles)
        return [Tab(name, TabReader(self).rows(part)) for part, name in names.items()]

    def spend(self, text: str) -> str:
        """One long text can be used by any number of cells."""
        self.letters += len(text)
        if self.letters > MOST_LETTERS:
            raise over(f"{MOST_LETTERS:,} letters")
        return text

    def _tags(self, part: str, *wanted: str) -> list[Attributes]:
        found: list[Attributes] = []
        self.package.check_size([part], *NAMES)
        self.package.read(part, lambda tag, attributes: found.append(attributes) if tag in wanted else None)
        return found

    def _read_texts(self, part: str) -> None:
        runs: list[str] = []

        def end(tag: str, text: str) -> None:
            if tag == "t":
                runs.append(text)
            elif tag == "rPh":  # how the text is pronounced
                del runs[-1:]
            elif tag == "si":
                self.texts.append(_unescaped("".join(runs)))
                runs.clear()

        if self.package.zip.getinfo(part).file_size > MOST_LETTERS:
            raise over(f"{MOST_LETTERS:,} letters")
        self.package.check_size([part], *TEXTS)
        self.package.read(part, lambda *_: None, end)

    def _read_styles(self, part: str) -> None:
        """A date is a number whose style shows it as one."""
        formats, styles = dict(BUILTIN_FORMATS), list[int]()

        def start(tag: str, attributes: Attributes) -> None:
            if tag == "numFmt" and not styles:
                formats[int(attributes["numFmtId"])] = attributes.get("formatCode", "")[:100]
            elif tag == "cellXfs":  # the list that cells refer to comes last
                styles.clear()
            elif tag == "xf":
                styles.append(int(attributes.get("numFmtId", 0)))

        self.package.check_size([part], *STYLES)
        self.package.read(part, start)
        dates = {id for id in set(styles) if is_date_format(formats.get(id, ""))} | EASTERN_DATES - formats.keys()
        self.date_styles = {str(place) for place, id in enumerate(styles) if id in dates}


class TabReader:
    def __init__(self, workbook: Workbook) -> None:
        self.workbook = workbook
        self.found: list[SourceRow] = []
        self.merged: list[str] = []
        self.number = self.column = 0
        self.cells: list[str] = []
        self.cell: Attributes = {}
        self.runs: list[str] = []
        self.formula: str | None = None

    def rows(self, part: str) -> list[SourceRow]:
        self.workbook.package.read(part, self._start, self._end)
        _spread_merged(self.found, self.merged)
        return self.found

    def _start(self, tag: str, attributes: Attributes) -> None:
        if tag == "c":
            self.cell, self.runs, self.formula = attributes, [], None
            self.column = _column(attributes["r"].rstrip(string.digits)) if "r" in attributes else self.column + 1
            if self.column > 16_384:
                raise over("16,384 cells in a row")
        elif tag == "row":
            self.number, self.column, self.cells = int(attributes.get("r", self.number + 1)), 0, []
        elif tag == "mergeCell" and len(self.merged) < 100_000:
            self.merged.append(attributes["ref"][:30])

    def _end(self, tag: str, text: str) -> None:
        if tag in ("v", "t"):
            self.runs.append(self.workbook.spend(text))
        elif tag == "c" and (self.runs or self.formula is not None):
            if text := self._text("".join(self.runs)):
                self.cells += [""] * (min(self.column, MOST_COLUMNS + 1) - 1 - len(self.cells))
                self.cells.append(text)
        elif tag == "f":
            self.formula = self.workbook.spend(text)
        elif tag == "rPh":
            del self.runs[-1:]
        elif tag == "row" and self.cells:
            self.found.append(self.workbook.limit.row(self.number, self.cells))
            self.cells = []

    def _text(self, value: str) -> str:
        kind = self.cell.get("t", "n")
        if not value:  # a formula that can give "" has done so
            return "" if self.formula is None or kind == "str" or '""' in self.formula else tidy(f"={self.formula}")
        if kind == "s":
            return self.workbook.spend(self.workbook.texts[int(value)])
        if kind == "b":
            return "True" if value == "1" else "False"
        if kind == "d":
            return value.partition("T")[0] or value
        if kind != "n":
            return _unescaped(value)
        if self.cell.get("s", "0") in self.workbook.date_styles and 0 <= float(value) < 2_900_000:
            return str(from_excel(float(value), self.workbook.epoch))[:10]
        return tidy(f"{float(value):.12g}")


@lru_cache(maxsize=1024)
def _column(letters: str) -> int:
    return column_index_from_string(letters)


def _unescaped(text: str) -> str:
    """Excel writes a line break as _x000D_."""
    return tidy(re.sub(r"_x00[01][0-9A-F]_", " ", text))


def _spread_merged(rows: list[SourceRow], ranges: list[str]) -> None:
    """A date or a game's number in a cell merged down its rounds belongs to each of them."""
    by_number = {row.number: row for row in rows}
    steps = 2 * len(rows) + 1000
    for merged in ranges:
        left, top, right, bottom = (edge or 0 for edge in range_boundaries(merged))
        if left != right or left > 3 or top not in by_number or bottom - top > steps:
            continue
        steps -= abs(bottom - top)
        for number in range(top + 1, bottom + 1):
            if number in by_number and left <= len(by_number[number].cells):
                by_number[number].cells[left - 1] = by_number[top].at(left - 1)
