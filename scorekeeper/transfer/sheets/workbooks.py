"""Reads an xlsx workbook with openpyxl. A small file can unpack to any size, so its size is checked first."""

import datetime
import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from itertools import repeat
from typing import Any

from openpyxl import load_workbook

from scorekeeper.transfer.errors import TransferError

from .cells import tidy
from .tabs import CellLimit, Row, Tab

MOST_UNPACKED, MOST_XML, MOST_LETTERS, MOST_PARTS, MOST_TABS = 200 << 20, 60 << 20, 20_000_000, 20_000, 5_000
# For the parts whose names match, the most tags in all. A cell, a style or a text has about three.
MOST_TAGS = {
    "(?i)sharedStrings": (300_000, "100,000 different texts or so"),
    "styles": (300_000, "100,000 styles or so"),
    r"workbook|\.rels|Content_Types": (150_000, "50,000 tabs, names and links or so"),
    "": (1_500_000, "500,000 cells or so"),
}
NEEDED = re.compile(r"(?!.*(calcChain|drawings/|pivot|comments|theme/)).*\.(xml|rels)")
# openpyxl doesn't know Strict Open XML, which differs in these names.
STRICT = {
    b"purl.oclc.org/ooxml/spreadsheetml": b"schemas.openxmlformats.org/spreadsheetml/2006",
    b"purl.oclc.org/ooxml/officeDocument": b"schemas.openxmlformats.org/officeDocument/2006",
}
MERGED_DOWN = re.compile(rb'mergeCell ref="([A-C])(\d{1,7}):\1(\d{1,7})"')

warnings.filterwarnings("ignore", module="openpyxl")  # it warns of each feature that it wouldn't save again


def read_workbook(data: bytes) -> list[Tab]:
    """Returns every tab. A formula gives its saved value, or its own text if it was never worked out."""
    try:
        return list(_tabs(_checked(data)))
    except TransferError:
        raise
    except Exception as fault:  # a broken file can fail anywhere in the zip, the XML and their numbers
        raise TransferError("This workbook is damaged, or was cut short. Save it again as xlsx or CSV.") from fault


def _over(limit: str) -> TransferError:
    return TransferError(f"This workbook has over {limit}, which is the limit. Save just the scores, as CSV.")


class _Package(io.BytesIO):
    """A zip that can be read only a few times over, since any number of tabs can point at one large part."""

    spent = 0

    def read(self, size: int | None = -1) -> bytes:
        data = super().read(size)
        self.spent += len(data)
        if self.spent > 6 * self.getbuffer().nbytes + 500_000:
            raise _over("500,000 cells or so")
        return data


def _checked(data: bytes) -> _Package:
    """Returns the parts that hold the cells, unpacked, once they are known to be within the limits."""
    if data.count(b"PK\x01\x02") > MOST_PARTS:
        raise _over(f"{MOST_PARTS:,} parts")
    package, tags = _Package(), dict.fromkeys(MOST_TAGS, 0)
    with zipfile.ZipFile(io.BytesIO(data)) as source, zipfile.ZipFile(package, "w") as unpacked:
        parts = [part for part in source.infolist() if NEEDED.fullmatch(part.filename)]
        if not any(part.filename.startswith("xl/") for part in parts):
            raise TransferError("This is not an xlsx workbook. In your spreadsheet, save or export it as xlsx or CSV.")
        if sum(part.file_size for part in source.infolist()) > MOST_UNPACKED:
            raise _over("200 MB when unpacked")
        if sum(part.file_size for part in parts) > MOST_XML:
            raise _over("60 MB of cells when unpacked")
        for part in parts:
            if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):  # others ignore a declared size
                raise zipfile.BadZipFile
            with source.open(part) as file:
                xml = file.read(part.file_size)
            kind = next(kind for kind in MOST_TAGS if re.search(kind, part.filename))
            tags[kind] += xml.count(b"<") - xml.count(b"</") + 2 * xml.count(b"/>") + xml.count(b"=") // 4
            if tags[kind] > MOST_TAGS[kind][0]:
                raise _over(MOST_TAGS[kind][1])
            if xml.count(b"<sheet ") > MOST_TABS:
                raise _over(f"{MOST_TABS:,} tabs")
            if b"<!DOCTYPE" in xml or b"\0" in xml:  # entities could make it any size
                raise zipfile.BadZipFile
            for strict, usual in STRICT.items():
                xml = xml.replace(strict, usual)
            unpacked.writestr(part.filename, xml)
    return package


def _tabs(package: _Package) -> Iterator[Tab]:
    limit, letters = CellLimit(), 0
    has_formulas = re.search(rb"[<:]f[ >]", package.getvalue())
    values: Any = load_workbook(package, read_only=True, data_only=True, keep_links=False)
    formulas: Any = load_workbook(package, read_only=True, keep_links=False) if has_formulas else values
    for sheet, written in zip(values.worksheets, formulas.worksheets, strict=True):
        sheet.reset_dimensions()  # some programs declare too few rows, or millions
        written.reset_dimensions()
        rows = {}
        for at, (cells, typed) in enumerate(
            zip(sheet, written.values if has_formulas else repeat(()), strict=False), 1
        ):
            texts = ["" if cell.value is None else _text(cell.value) for cell in cells]
            for column, formula in enumerate(typed):
                if formula and not texts[column] and cells[column].data_type == "n" and '""' not in str(formula):
                    texts[column] = tidy(str(formula))
            if (letters := letters + sum(map(len, texts))) > MOST_LETTERS:
                raise _over(f"{MOST_LETTERS:,} letters")
            if (row := limit.row(at, texts)).cells:
                rows[at] = row
        with sheet._get_source() as xml:  # a workbook that is opened only for reading has no merged cells
            _spread_merged(rows, xml.read())
        yield Tab(tidy(sheet.title[:100]), list(rows.values()), sheet.sheet_state != "visible")


def _text(value: object) -> str:
    if isinstance(value, datetime.datetime):
        return str(value.date())
    return f"{value:.12g}" if isinstance(value, float) else tidy(re.sub(r"_x00[01][0-9A-F]_", " ", str(value)[:40_000]))


def _spread_merged(rows: dict[int, Row], xml: bytes) -> None:
    """Copies a date or a game's number, in a cell that is merged down its rounds, into each of them."""
    for letter, top, bottom in MERGED_DOWN.findall(xml)[: len(rows)]:
        column, first = letter[0] - ord("A"), rows.get(int(top))
        for at in range(int(top) + 1, min(int(bottom), int(top) + 100) + 1):
            if first and at in rows and column < len(rows[at].cells):
                rows[at].cells[column] = first.at(column)
