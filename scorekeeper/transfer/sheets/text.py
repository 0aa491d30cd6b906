"""Rows from text: CSV with any separator, a table copied from a page, or scores typed in a note."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from typing import Final

from scorekeeper.transfer.errors import TransferError

from .cells import is_scored, number, tidy
from .dates import WrittenDate, find_date
from .tabs import CellLimit, Tab
from .words import is_word, names_a_line, role_of, round_number

SEPARATORS = "\t;,|"
PAIR = re.compile(r"([^\W\d][^\d,;:=]{0,40}?) ?[:= ] ?([-−]?\d+)(?:[,;.]? |[,;.]?$|[,;])")
LABEL = re.compile(r"(?i)^\W*(\d+[.):] |(round|hand|game|r) ?\d+\W+|(totals?|final)\W+)?")
LISTED = re.compile(r"(?m)^[^\W\d][^\d,;:\t\n]*: *-?\d+[,;] *-?\d")  # “Ann: 0, 25, 5”
ONE_PAIR = re.compile(r"([^\W\d][^\d,;:=|]{0,40}?) ?[:= ] ?([-−]?\d+)")
TITLE = re.compile(r"[^\d:]+ (19|20)\d\d")  # “Christmas 2024”
BULLET = re.compile(r"(?i)^ {0,8}[-*•] (?!out\b)(?=[^\W\d]{2})")
DASHED = re.compile(r"(?m)(?<=[^\W\d]) [-–—] (?=-?\d{1,6} ?($|[,;]))")  # “Ann - 520”
MOST_LINES = 1_000_000
Lines = Iterator[tuple[int, list[str]]]


def read_text(text: str) -> Tab:
    text = text.replace("\r\n", "\n").replace("\r", "\n").replace("\x00", "").rstrip("\x1a")
    if text.count("\n") > MOST_LINES:
        raise TransferError(f"This sheet has more than {MOST_LINES:,} rows. Split it, and import each part.")
    text = "\n".join("" if _is_decoration(line) else BULLET.sub("", line) for line in text.split("\n"))
    if 2 * len(DASHED.findall(text[:20_000])) > len(re.findall(r"\d.*", text[:20_000])):  # else it may be a minus
        text = DASHED.sub(": ", text)
    sample = "\n".join(line[:2000] for line in text.lstrip().split("\n", 200)[:200])
    figures = {mark: _figures(_separated(sample, mark)) for mark in SEPARATORS}
    separator = max(figures, key=lambda mark: figures[mark])
    if _is_a_list(sample, separator):
        lines = _listed(text)
    elif sum(len(_pairs(line)) for line in sample.split("\n")) > figures[separator]:
        lines = _paired(text)
    elif figures[separator] and len(LISTED.findall(sample)) < 2:
        lines = _separated(text, separator)
    else:
        lines = _spaced(text)
    limit = CellLimit()
    rows = (limit.row(at, [tidy(cell) for cell in cells]) for at, cells in lines)
    return Tab("", [row for row in rows if row.cells])


def _is_decoration(line: str) -> bool:
    """A code fence, Excel's hint of the separator, or a ruled line."""
    if line.startswith(("```", "sep=", '"sep=')):
        return True
    return ("---" in line or "===" in line or "___" in line or "──" in line) and not line.strip(" \t|+:-=_─")


def _date_in(line: str) -> WrittenDate | None:
    """“May 25 10” is a player and her scores."""
    date = find_date(line)
    return date if date and (" " not in date.text or str(date.year) in date.text) else None


def _figures(lines: Lines) -> int:
    return sum(number(cell.strip()) is not None for _, cells in lines if len(cells) > 1 for cell in cells)


def _separated(text: str, separator: str) -> Lines:
    def reader(lines: io.StringIO | list[str], strict: bool, quotes: bool = True) -> Iterator[list[str]]:
        quoting: Final = csv.QUOTE_MINIMAL if quotes else csv.QUOTE_NONE
        return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict, quoting=quoting)

    mark = re.escape(separator)
    if '"' in text and not re.search(rf'[^{mark}\n ] ?"|" ?[^{mark}\n ]', text):  # ditto marks, which quote nothing
        text = text.replace('"', "〃")
    try:
        for _ in reader(io.StringIO(text), strict=True):
            pass
        rows = reader(io.StringIO(text), strict=True)
    except csv.Error:  # a stray quotation mark must not swallow the cells after it, or the rows below
        rows = (next(reader([line], strict=False, quotes=line.count('"') != 1), []) for line in text.split("\n"))
    try:
        yield from enumerate(rows, 1)
    except csv.Error:
        raise TransferError("This is not a score sheet: one of its cells is far too long.") from None


def _one_pair(line: str) -> list[str]:
    """The name and the number of “Ann 195”, however they are spaced."""
    line = " ".join(line[:500].split())
    found = ONE_PAIR.fullmatch(line)
    return list(found.groups()) if found and not names_a_line(line) else []


def _is_a_list(sample: str, separator: str) -> bool:
    """True if each score has a line of its own, and the separator doesn't line them up."""
    lines = [line.strip() for line in sample.split("\n") if re.search(r"\d", line)]
    others = [line for line in lines if not _one_pair(line)]
    if any(
        len(re.findall(r"\d+", line.replace(date.text, "") if (date := _date_in(line)) else line)) > 2
        for line in others
    ):
        return False
    rows = (cells for _, cells in _separated(sample, separator))
    columns = Counter(at for cells in rows for at, cell in enumerate(cells) if at and number(cell.strip()) is not None)
    pairs = len(lines) - len(others)
    return all(map(names_a_line, others)) and pairs > max(len(others), 1, *columns.values())


def _listed(text: str) -> Lines:
    """Blocks of names and scores, each under its date, its game or its round."""
    label = ""
    for at, line in enumerate(text.split("\n"), 1):
        if pair := _one_pair(line):
            yield at, [label, *pair] if label else pair
        elif round_number(line.strip()) is not None and not _date_in(line):
            if not label:
                yield at, ["Round", "Player", "Score"]
            label = line
        else:
            yield at, line.split() if all(map(role_of, line.split()[:9])) else [line]


def _pairs(line: str) -> list[tuple[str, str]]:
    """The names and numbers of “Ann 195, Bob 140”, which may follow a date or a round."""
    if len(line) > 500:
        return []
    date = _date_in(line)
    rest = LABEL.sub("", line.replace(date.text, "") if date else line).strip()
    pairs = [] if PAIR.sub("", rest).strip() else PAIR.findall(rest)
    pairs = [(name, points) for name, points in pairs if role_of(name) is None and not names_a_line(f"{name} {points}")]
    return pairs if len(pairs) > 1 else []


def _paired(text: str) -> Lines:
    """Each line of pairs becomes a row under the names that it has, as if the table had been ruled."""
    names: list[str] = []
    dated = False
    for at, line in enumerate(text.split("\n"), 1):
        pairs = dict(_pairs(line))
        if not pairs:
            if re.search(r"\d", line) and not _date_in(line) and not names_a_line(line.strip()):
                raise TransferError(f"Row {at}: write each name and then its score, like “Ann 25, Bob 0”.")
            yield at, [line]
            continue
        date = _date_in(line)
        if set(pairs) != set(names) or (date and not dated):
            names, dated = list(pairs), bool(date)
            yield at, ["Date" if dated else "", "Round", *names]
        label = (LABEL.findall(line) or [("",)])[0][0].strip(" .:)")
        yield at, [date.text if date else "", label, *(pairs[name] for name in names)]


def _spaced(text: str) -> Lines:
    """Columns kept apart by spaces. A label may have spaces of its own, so cells are counted from the right."""
    headings: list[re.Match[str]] = []
    by_player = len(LISTED.findall(text[:20_000])) > 1
    for at, line in enumerate(text.expandtabs().split("\n"), 1):
        if len(line) > 5000:
            raise TransferError(f"Row {at} is too long to be a row of scores.")
        date = _date_in(line)
        masked = line.replace(date.text, "D" * len(date.text)) if date else line
        tokens = list(re.finditer(r"[^\s:]+(?:(?<=\d):\d+)*", re.sub(r"[,;](?= |$)", " ", masked)))
        cells = [line[token.start() : token.end()] for token in tokens]
        scored = sum(map(is_scored, cells))
        if by_player and TITLE.fullmatch(line.strip()):
            yield at, [line]
        elif not scored and not date and len(cells) > 1 and not by_player:
            wide = list(re.finditer(r"\S+(?: \S+)*", line))
            headings = wide if len(wide) > 2 else tokens
            names = [heading[0] for heading in headings]
            if role_of(names[0]):
                headings = headings[1:]
                yield at, names
            else:
                yield at, ["", *names]
        elif not scored or len(cells) < 2 or (len(cells) == 2 and names_a_line(line.strip()) and is_word(cells[0])):
            yield at, [line]
        elif not headings or (is_word(cells[0]) and not _is_label(cells) and scored != len(headings)):
            first = next(index for index, cell in enumerate(cells) if is_scored(cell))
            yield at, [" ".join(cells[:first]), *cells[first:]]
        else:
            yield at, _under(headings, tokens, cells, at)


def _is_label(cells: list[str]) -> bool:
    return role_of(cells[0]) is not None or names_a_line(cells[0])


def _under(headings: list[re.Match[str]], tokens: list[re.Match[str]], cells: list[str], at: int) -> list[str]:
    """A row's label, then a cell for each heading: by position if the columns line up, or else by count."""
    if "  " in tokens[0].string.strip() or tokens[0].start() > 1:
        row = [""] * (len(headings) + 1)
        for token, cell in zip(tokens, cells, strict=True):
            above = [
                i for i, head in enumerate(headings, 1) if token.start() < head.end() and head.start() < token.end()
            ]
            if not above and token.end() > headings[0].start():
                break
            column = above[0] if above else 0
            if column and is_scored(row[column]) and is_scored(cell):
                break
            row[column] = f"{row[column]} {cell}".strip()
        else:
            return row
    labelled = role_of(headings[0].string.split()[0]) is not None
    extra = len(cells) - len(headings)
    if extra < labelled:
        raise TransferError(f"Row {at} has too few scores to tell whose they are. Put a 0 or a dash in each gap.")
    return [" ".join(cells[:extra]), *cells[extra:]]
