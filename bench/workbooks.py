"""How soon, and in how much memory, the importer refuses small workbooks that unpack to something huge."""

import resource
import sys
import tempfile
import time
import zipfile
from collections.abc import Iterable
from concurrent.futures import ProcessPoolExecutor
from itertools import chain, repeat
from pathlib import Path

from openpyxl.xml.constants import CONTYPES_NS, PKG_REL_NS, REL_NS, SHEET_MAIN_NS

import scorekeeper.transfer.sheets.workbooks  # noqa: F401  (a running server has loaded it)
from scorekeeper.rummy.rules.presets import preset
from scorekeeper.transfer.errors import TransferError
from scorekeeper.transfer.reading import ImportFile
from scorekeeper.transfer.sheets import Choices

SECONDS, MEGABYTES = 3, 300
TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml"
KINDS = {"workbook": "sheet.main", "worksheet": "worksheet", "styles": "styles", "sharedStrings": "sharedStrings"}
TYPES = "".join(
    f'<Override PartName="/xl/{part}.xml" ContentType="{TYPE}.{kind}+xml"/>' for part, kind in KINDS.items()
)
LINKS = "".join(f'<Relationship Id="{kind}" Type="{REL_NS}/{kind}" Target="{kind}.xml"/>' for kind in [*KINDS][1:])
SPACES = f'xmlns="{SHEET_MAIN_NS}" xmlns:r="{REL_NS}"'
TAB = '<sheet name="Scores" sheetId="1" r:id="worksheet"/>'
# Each part, as what comes before and after its filling.
PARTS = {
    "workbook.xml": (f"<workbook {SPACES}><sheets>{TAB}", "</sheets></workbook>"),
    "_rels/workbook.xml.rels": (f'<Relationships xmlns="{PKG_REL_NS}">{LINKS}', "</Relationships>"),
    "worksheet.xml": (f"<worksheet {SPACES}><sheetData>", "</sheetData></worksheet>"),
    "styles.xml": (f"<styleSheet {SPACES}><cellXfs>", "</cellXfs></styleSheet>"),
    "sharedStrings.xml": (f"<sst {SPACES}><si><t>{'long ' * 6000}</t></si>", "</sst>"),
}


def many(text: str, times: int, before: str = "", after: str = "") -> Iterable[str]:
    return chain([before], repeat(text * 1000, times // 1000), [after])


CASES = {
    "a row of 20 million empty cells": ("worksheet.xml", many("<c/>", 20_000_000, "<row>", "</row>")),
    "4 million cells": ("worksheet.xml", many(f"<row>{'<c><v>5</v></c>' * 10}</row>", 400_000)),
    "3 million empty rows": ("worksheet.xml", many("<row/>", 3_000_000)),
    "a far cell in 100,000 rows": ("worksheet.xml", many('<row><c r="ALL1"><v>5</v></c></row>', 100_000)),
    "one long text in every cell": ("worksheet.xml", many('<row><c t="s"><v>0</v></c></row>', 100_000)),
    "a cell of 190 MB": ("worksheet.xml", many("a" * 100, 1_900_000, "<row><c><v>", "</v></c></row>")),
    "an attribute of 190 MB": ("worksheet.xml", many("a" * 100, 1_900_000, '<row a="', '"/>')),
    "2 million levels": ("worksheet.xml", many("<a>", 2_000_000)),
    "4 million merged cells": ("worksheet.xml", many('<mergeCell ref="A1:A9"/>', 4_000_000)),
    "2 million styles": ("styles.xml", many('<xf numFmtId="0"/>', 2_000_000)),
    "5 million shared texts": ("sharedStrings.xml", many("<si><t>Ann</t></si>", 5_000_000)),
    "150 MB of shared texts": ("sharedStrings.xml", many(f"<si><t>{'a ' * 500}</t></si>", 150_000)),
    "100,000 tabs": ("workbook.xml", many(TAB, 100_000)),
    "2 million links": ("_rels/workbook.xml.rels", many('<Relationship Id="a"/>', 2_000_000)),
    "1 GB": ("worksheet.xml", many(" " * 1000, 1_000_000)),
}


def write(path: Path, filled: str, filling: Iterable[str]) -> None:
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as package:
        package.writestr("[Content_Types].xml", f'<Types xmlns="{CONTYPES_NS}">{TYPES}</Types>')
        for name, (start, end) in PARTS.items():
            with package.open(f"xl/{name}", "w") as part:
                for text in chain([start], filling if name == filled else (), [end]):
                    part.write(text.encode())


def measure(label: str, file: Path) -> bool:
    began, cpu, said = time.perf_counter(), time.process_time(), "Not refused"
    try:
        ImportFile(file.read_bytes(), Choices(preset("crummy").rules)).batch(uploaded=True)
    except TransferError as refusal:
        said = str(refusal).partition(". ")[0]
    seconds, cpu = time.perf_counter() - began, time.process_time() - cpu
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (1e6 if sys.platform == "darwin" else 1e6 / 1024)
    met = seconds < SECONDS and megabytes < MEGABYTES and ("limit" in said or "more than" in said)
    print(
        f"{label:<32} {seconds:5.2f} s ({cpu:.2f} of CPU)  {megabytes:3.0f} MB  {said}{'' if met else '  MISSED'}",
        flush=True,
    )
    return met


def main() -> None:
    print(f"Targets: {SECONDS} s and {MEGABYTES} MB.")
    met = []
    with tempfile.TemporaryDirectory() as folder:
        for label, (part, filling) in CASES.items():
            write(file := Path(folder, "scores.xlsx"), part, filling)
            with ProcessPoolExecutor(1) as fresh:  # so that each has its own peak of memory
                met.append(fresh.submit(measure, label, file).result())
    sys.exit(not all(met))


if __name__ == "__main__":
    main()
