"""Turns text into a grid: CSV with any separator, a table copied from a page, or scores typed in a note."""

import csv
import io
import re
from collections.abc import Iterator
from typing import NamedTuple

from scorekeeper.transfer.errors import TransferError

from .cells import has_figure, is_scored, tidy
from .dates import find_date, is_part_date
from .tabs import MOST_CELLS, CellLimit, Tab
from .words import is_game_label, is_name, role_of

MOST_ROWS, LONGEST_NOTE = MOST_CELLS // 6, 1_000_000
DECORATION = re.compile(r'(?m)^(```.*|"?sep=.*|(?=[-=_─|+: \t]*$).*?(?:---|===|___|──).*)$|^ {0,8}[-*•] (?=[^\W\d]{2})')
LABEL = re.compile(r"(?i)\W*?(\d+[.):] |(round|hand|game|rd|r|h) ?#?\d+\b|(totals?|final( scores?)?|bonus)\b)")
# A name and its numbers: “Ann 195”, “Ann - 195”, “Ann (195)”, “Ann: 0, 25, 5 = 30”.
FIGURE = r"\(?[-−+]?(?:(?<!\d,)[1-9]\d?,\d{3}(?!,\d)|\d{1,6})\)?(?![\d/]|:\d)(?: ?(?:points|pts)\b)?"
SCORES = re.compile(rf"([^\W\d][^\d,;:=|(]{{0,40}}?)(?: [-–—] |[:= ]+)({FIGURE}(?:[,;+= ]+(?:{FIGURE}|[-–](?!\w)))*)")
Lines = Iterator[tuple[int, list[str]]]


class NoteLine(NamedTuple):
    date: str
    label: str
    scores: list[tuple[str, list[str]]]  # each name, with its numbers
    rest: str


def read_text(text: str) -> Tab:
    text = text.replace("\r\n", "\n").replace("\r", "\n").replace("\x00", "").rstrip("\x1a")
    if text.count("\n") > 2 * MOST_ROWS or len(re.findall(r"[^\n]\n", text)) > MOST_ROWS:
        raise TransferError(f"This sheet has more than {MOST_ROWS:,} rows. Split it, and import each part.")
    text = DECORATION.sub("", text)
    sample = [line[:2000] for line in text.lstrip().split("\n", 200)[:200]]
    # csv.Sniffer gives up on a title or a short row, so the separator is whichever sets most numbers apart.
    apart = {mark: sum(_cells_apart(line, mark) for line in sample) for mark in "\t;,|"}
    separator = max(apart, key=apart.__getitem__)
    is_table = not _lists_names(sample, separator) and any(apart.values())
    if not is_table and len(text) > LONGEST_NOTE:
        raise TransferError(f"This note has more than {LONGEST_NOTE:,} letters. Split it, or save it as CSV.")
    limit, lines = CellLimit(), _separated(text, separator) if is_table else _note(text.expandtabs().split("\n"))
    rows = (limit.row(at, [tidy(cell) for cell in cells]) for at, cells in lines)
    return Tab("", [row for row in rows if row.cells])


def _cells_apart(line: str, separator: str) -> int:
    """Counts the numbers and headings that a separator sets apart. The comma of “May 4, 2021” sets none apart."""
    cells = [tidy(cell) for cell in next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])[1:]]
    if len(cells) < 2 and find_date(line):
        return 0
    return sum(bool(has_figure(cell) or re.fullmatch(r"[-\d/]+", cell) or (cell and role_of(cell))) for cell in cells)


def _lists_names(sample: list[str], separator: str) -> bool:
    """Tells whether most lines are like “Ann 195” or “Ann: 0, 25, 5”, with no row of headings above them."""
    lines = [line for line in map(_note_line, sample) if line.scores or re.search(r"\d", line.rest)]
    headed = any(line.count(separator) > 1 and not re.search(r"\d", line) for line in sample[:5])
    return not headed and 2 * sum(bool(line.scores) for line in lines) > len(lines)


def _separated(text: str, separator: str) -> Lines:
    mark = re.escape(separator)
    if '"' in text and not re.search(rf'[^{mark}\n ] ?"|" ?[^{mark}\n ]', text):  # ditto marks, which quote nothing
        text = text.replace('"', "〃")
    if text.count('"') % 2:  # a stray quotation mark must not swallow the rows below it
        text = re.sub(r'(?m)^([^"\n]*)"([^"\n]*)$', r"\1\2", text)
    try:
        yield from enumerate(csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True), 1)
    except csv.Error:
        raise TransferError("This is not a score sheet: one of its cells is far too long.") from None


def _date_in(line: str) -> str:
    """Returns the date in a line of a note. “May 25 10” is no date, but a player and her scores."""
    date = find_date(line)
    return date.text if date and re.search(r"\d{4}|^\S+$", date.text) else ""


def _note_line(line: str) -> NoteLine:
    rest = " ".join(re.sub(r"\(\D+\)(?=[: ]+\d)", "", line[:500]).split())  # as in “Tom (late) 140”
    date = _date_in(rest)
    start, colon, after = rest.partition(": ")
    if not date and colon and len(SCORES.findall(after)) > 1 and (is_part_date(start) or not LABEL.match(start)):
        date = start  # as in “Christmas: Ann 195, Bob 140”
    before, _, after = rest.partition(date) if date else ("", "", rest)
    rest = re.sub(r"\b\d\d?:\d\d\b", "", f"{before} {after}" if SCORES.search(before) else after).strip(" ,:-–")
    label = found[0] if (found := LABEL.match(rest)) else ""
    rest = rest.removeprefix(label)
    scores = [
        (name, re.findall(rf"{FIGURE}|[-–]", figures))
        for name, figures in ((name.removeprefix("and ").strip(), figures) for name, figures in SCORES.findall(rest))
    ]
    left = SCORES.sub("", rest).strip(" ,;.:-–/|")
    if not scores or re.search(r"\d", left) or not all(_may_be_a_player(name) for name, _ in scores):
        return NoteLine(date, label, [], rest)
    return NoteLine(date, label.strip(" .:)"), scores, left)


def _may_be_a_player(name: str) -> bool:
    return is_name(name) and name.count(" ") < 3 and "rummy" not in name.lower()


def _note(lines: list[str]) -> Lines:
    """Reads lines of names with their scores, and columns that are kept apart by spaces."""
    if long := next((at for at, line in enumerate(lines, 1) if len(line) > 5000), None):
        raise TransferError(f"Row {long} is too long to be a row of scores.")
    filled = [(at, line, _note_line(line)) for at, line in enumerate(lines, 1) if line.strip()]
    runs = any(len(figures) > 1 for *_, said in filled for _, figures in said.scores)
    most = max((len(said.scores) for *_, said in filled), default=0)
    headings: list[re.Match[str]] = []
    listing = False
    for (at, line, said), (*_, below) in zip(filled, [*filled[1:], *filled[-1:]], strict=True):
        masked = line.replace(date, "D" * len(date)) if (date := _date_in(line)) else line
        tokens = list(re.finditer(r"[^\s:]+(?:(?<=\d):\d+)*", re.sub(r"[,;](?= |$)", " ", masked)))
        cells = [line[token.start() : token.end()] for token in tokens]
        scored = sum(is_scored(cell) and cell != date for cell in cells)
        has_a_year = (runs or not said.scores) and re.fullmatch(r"\D+ (19|20)\d\d\s*", line)
        is_title = has_a_year or (not said.scores and scored < 2 and (is_game_label(line) or "rummy" in line.lower()))
        if headings and scored and (scored > 1 or not (said.label and len(cells) == 2)) and not is_title:
            yield at, _under(headings, tokens, cells, at)
        elif said.scores and not is_title:
            if not listing:
                yield at, ["Date", "Round", "Note", "Player", *([] if runs else ["Score", "Player"] * most)[:-1]]
            listing, start = True, [said.date, said.label, said.rest]
            if runs:
                yield from ((at, [*start, name, *figures]) for name, figures in said.scores)
            else:
                yield at, [*start, *(cell for name, figures in said.scores for cell in (name, *figures))]
        elif not scored and not date and len(cells) > 1 and _is_heading(cells, below):
            wide = list(re.finditer(r"\S+(?: \S+)*", line))
            headings, listing = wide if len(wide) > 1 and len(wide) >= len(below.rest.split()) - 1 else tokens, False
            names = [heading[0] for heading in headings]
            headings = headings[1:] if role_of(names[0]) else headings
            yield at, names if role_of(names[0]) else ["", *names]
        elif len(re.findall(r"\d+", said.rest)) > (not listing) and most and not (is_part_date(said.rest) or is_title):
            raise TransferError(f"Row {at}: write each name and then its score, like “Ann 25, Bob 0”.")
        else:
            yield at, [line]


def _is_heading(cells: list[str], below: NoteLine) -> bool:
    if below.scores:  # it is a title, unless it heads the names or they are the dealers
        return role_of(cells[0]) == "name" or (below.scores[0][0] in cells and len(below.scores[0][1]) == len(cells))
    alike = len({cell[0].isupper() for cell in cells if cell[0].isalpha() and cell != "and"}) < 2
    return alike and role_of(cells[0]) != "winner" and any(map(is_scored, below.rest.split()))


def _under(headings: list[re.Match[str]], tokens: list[re.Match[str]], cells: list[str], at: int) -> list[str]:
    """Returns a row's label, then a cell for each heading: by position if the columns line up, or else by count."""
    if "  " in tokens[0].string.strip() or tokens[0].start() > 1:
        row = [""] * (len(headings) + 1)
        for token, cell in zip(tokens, cells, strict=True):
            above = (i for i, h in enumerate(headings, 1) if token.start() < h.end() and h.start() < token.end())
            column = next(above, 0)
            if (not column and token.end() > headings[0].start()) or (column and is_scored(row[column])):
                break
            row[column] = f"{row[column]} {cell}".strip()
        else:
            return row
    extra = len(cells) - len(headings)
    if extra < (role_of(headings[0].string.split()[0]) is not None or not is_scored(cells[0])):
        raise TransferError(f"Row {at} has too few scores to tell whose they are. Put a 0 or a dash in each gap.")
    return [" ".join(cells[:extra]), *cells[extra:]]
