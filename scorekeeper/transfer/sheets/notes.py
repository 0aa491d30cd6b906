"""Turns scores that were typed in a note into rows of cells: “Ann 195, Bob 140”, or columns kept apart by spaces."""

import re
from collections.abc import Iterator
from itertools import pairwise

from scorekeeper.transfer.errors import TransferError, quoted

from .cells import is_scored, number, plain
from .choices import Asker
from .dates import find_date, is_part_date
from .words import CONTRACT, is_game_label, is_name, kind_of, role_of, round_number

LONGEST_NOTE, LONGEST_LINE = 1_000_000, 5000
CORNERS = ("name", "date", "game", "round", "other")  # what may head a column of names
LABEL = re.compile(r"(?i)\W*?((round|hand|game|rd|r|h) ?#?\d+\b|(totals?|final( scores?)?|bonus)\b)|\d+[.):] ")
TITLE = re.compile(r"(?i)^\D+ (19|20)\d\d\s*$|rummy\D*\d*\s*$")
NUMBER = re.compile(r"\d+(?:\.\d\d)?(?!\d|(?:st|nd|rd|th)\b)")  # but not “the 14th”
NO_SPACE = re.compile(r"([^\W\d]+)[-–.]?(?!(?:19|20)\d\d)\d+")  # as in “Ann120”, but not a year
SENTENCE = re.compile(r"\b(wins|won)\b|\b[^\W\d]+ [^\W\d]+ [^\W\d]+")
WENT_OUT = re.compile(r"(?:^|[,;:-] )([^\W\d]+) out(?=[,;]|$)")  # as in “Ann 25, Bob out”
RESULT = re.compile(r"(?i)\W*(winner|loser)\b")
TIME = r"\b\d\d?:\d\d(:\d\d( [+-]\d{4})?)?(\s?[AaPp]\.?[Mm]\b\.?|\b)"
ASIDE = r"\(\D+\)(?=[: ]+\d)"  # as in “Tom (late) 140”
# A name and its numbers: “Ann 195”, “Ann - 195”, “Ann (195)”, “Ann: 0, 25, 5 = 30”.
FIGURE = r"\(?[-−+]?(?:(?<!\d,)[1-9]\d?,\d{3}(?!,\d)|\d{1,6})\)?(?![\d/]|:\d|(?:st|nd|rd|th)\b)(?: ?(?:points|pts)\b)?"
SCORES = re.compile(rf"([^\W\d][^\d,;:=|(]{{0,40}}?)(?: [-–—] |[:= ]+)({FIGURE}(?:[,;+= ]+(?:{FIGURE}|[-–](?!\w)))*)")


class NoteLine:
    """A line taken apart: its date, its label, each name with its numbers, and whatever is left."""

    def __init__(self, line: str) -> None:
        rest = " ".join(re.sub(rf"{ASIDE}|{TIME}", "", line[:500]).split())
        rest = re.sub(r"(?i)(\d[ ,+-]+\d+)[ ,]+total:? (?=-?\d+$)", r"\1 = ", rest)  # after two or more scores
        found = find_date(rest)  # but “May 25 10” is a player and her scores
        self.date = found.text if found and re.search(r"\d{4}|['’]|^\S+$", found.text) else ""
        start, _, after = rest.partition(": ")
        if not self.date and len(SCORES.findall(after)) > 1 and not LABEL.match(start):
            self.date = start  # as in “Christmas: Ann 195, Bob 140”
        before, _, after = rest.partition(self.date) if self.date else ("", "", rest)
        rest = (f"{before} {after}" if SCORES.search(before) else after).strip(" ,:-–")
        label = marked[0] if (marked := LABEL.match(rest)) else ""
        self.label, self.rest = label.strip(" .:)"), rest.removeprefix(label)
        pairs = [
            (re.sub("^(and|Winner|Loser) ", "", name).strip(), figures) for name, figures in SCORES.findall(self.rest)
        ]
        self.scores, left = [], SCORES.sub("", self.rest).strip(" ,;.:-–/|")
        are_names = all(_could_be_a_name(name) for name, _ in pairs)
        if pairs and are_names and not re.search(r"\d", left):
            self.scores = [[name, *re.findall(rf"{FIGURE}|[-–]", figures)] for name, figures in pairs]
            self.rest = " ".join([left, *re.findall(rf"\w* ?{ASIDE}", line[:500])]).strip()

    def count_numbers(self) -> int:
        """Counts the numbers that are left. One such as “1st” counts only beside a name and a score."""
        has_a_score = any(_could_be_a_name(name) for name, _ in SCORES.findall(self.rest))
        return len(re.findall(r"\d+" if has_a_score else NUMBER, self.rest))


def _could_be_a_name(text: str) -> bool:
    """Tells a name from a sentence, which is long and has words with no capital."""
    is_sentence = text.count(" ") > 2 and not text.replace(" and ", " ").istitle()
    return is_name(text) and not is_sentence and "rummy" not in text.lower()


def is_a_list(sample: list[str], separator: str | None = None) -> bool:
    """Tells whether the lines are like “Ann 195” or “Ann: 0, 25, 5”, with no row of headings above them."""
    for line, below in pairwise(sample[:6]):
        if not separator and NoteLine(line).scores[1:]:
            break  # below these scores, a line such as “Who dealt that” is only talk
        cells = line.split(separator)
        could_head = cells[2:] and (not re.search(r"\b\d", line) or (separator and role_of(cells[0]) in CORNERS))
        if could_head and (separator or role_of(cells[0]) == "name" or below.split()[0] in cells):
            return False
    lines = [line for line in map(NoteLine, sample) if line.scores or re.search(r"\d", line.rest)]
    return 2 * sum(bool(line.scores) for line in lines) > len(lines) - (separator is None)


def read_note(text: str, ask: Asker) -> Iterator[tuple[int, list[str]]]:
    """Gives each row's number and cells."""
    lines = [(at, line) for at, line in enumerate(text.expandtabs().split("\n"), 1) if line.strip()]
    if len(text) > LONGEST_NOTE or any(len(line) > LONGEST_LINE for _, line in lines):
        raise TransferError("This note, or one of its lines, is too long. Split it, or save it as CSV.")
    return _list(lines, ask) if lines and is_a_list([line for _, line in lines[:200]]) else _columns(lines)


def _list(lines: list[tuple[int, str]], ask: Asker) -> Iterator[tuple[int, list[str]]]:
    """Reads names with their scores, under a heading that is made up to suit them."""
    # A lone dash is a score, but it is a minus sign in “10, 25, - 5”, and in a note of sums such as “10 + 25 - 5”.
    has_sums = any(re.search(r"\d ?\+ ?\d", line) for _, line in lines)
    minus = r"(?<=[\d,;]) [-–−] (?=\d)" if has_sums else r"(?<=\d[,;]) [-–−] (?=\d)"
    said = [NoteLine(re.sub(minus, " -", line)) for _, line in lines]
    runs = any(cells[2:] for line in said for cells in line.scores)  # each name has a number for each round
    named = [(at, cells) for (at, _), line in zip(lines, said, strict=True) for cells in line.scores]
    _check_dashes(named)
    _check_running_totals(named)
    _settle_captions(said, ask)
    _add_outs(said)
    pairs = 0 if runs else max(len(line.scores) for line in said)
    heading = ["Date", "Round", "Note", "Player", *["Score", "Player"] * pairs][: 3 + max(2 * pairs, 1)]
    first = next((text for (_, text), line in zip(lines, said, strict=True) if line.scores), "")
    for (at, text), line in zip(lines, said, strict=True):
        if is_part_date(line.rest) or ((runs or not line.scores) and TITLE.search(text) and not line.scores[1:]):
            yield at, [text]
        elif len(line.scores) == 1 and RESULT.match(text) and not (pairs == 1 and RESULT.match(first)):
            ask.about_remark(text.strip(), f"Row {at}")  # beside the scores, “Winner: Ann 120” only repeats a total
            yield at, [text]
        elif line.scores or (round_number(line.label) and not line.rest):
            rows = line.scores if runs and line.scores else [[cell for pair in line.scores for cell in pair]]
            yield from ((at, row) for row in (heading, *([line.date, line.label, line.rest, *row] for row in rows)))
            heading = []
        elif line.count_numbers() > bool(heading) and not is_game_label(text):
            if not SENTENCE.search(text) or (line.date and line.count_numbers() > 1):  # that may be a whole game
                raise TransferError(f"Row {at}: write each name and then its score, like “Ann 25, Bob 0”.")
            ask.about_remark(text.strip(), f"Row {at}")
            yield at, [text]
        else:
            if (joined := NO_SPACE.fullmatch(line.rest)) and _could_be_a_name(joined[1]):
                ask.about_remark(text.strip(), f"Row {at}")
            yield at, [text]


def _settle_captions(said: list[NoteLine], ask: Asker) -> None:
    """Asks whether words before the scores name games, as “Christmas:” does, or rounds, as “2 sets:” does."""
    worded = [line for line in said if line.scores and line.date and kind_of(line.date) == "round"]
    worded = [line for line in worded if not (_is_a_day(line.date) or is_game_label(line.date))]
    if worded and sum(bool(line.scores) for line in said) > 1:
        first, answers = worded[0].date, {"games": "A whole game", "rounds": "One round"}
        proposed = "rounds" if CONTRACT.search(plain(first)) or re.search(r"(?i)\b(round|hand)\b", first) else "games"
        why = "Any lines like it are read in the same way."
        if ask("captions", "", f"What is {quoted(first)}?", why, answers, proposed) == "rounds":
            for line in worded:
                line.date, line.label = "", line.date


def _is_a_day(text: str) -> bool:
    return bool(find_date(text) or is_part_date(text) or TITLE.search(text))


def _add_outs(said: list[NoteLine]) -> None:
    """Takes “Bob out” for a cell, if Bob has a score in some other line. So “dropped out” stays a remark."""
    players = {plain(cells[0]) for line in said for cells in line.scores}
    for line in said:
        for found in WENT_OUT.finditer(line.rest if line.scores else ""):
            if plain(found[1]) in players and all(plain(found[1]) != plain(cells[0]) for cells in line.scores):
                line.scores.append([found[1], "out"])
                line.rest = line.rest.replace(found[0], "").strip(" ,;")


def _check_running_totals(runs: list[tuple[int, list[str]]]) -> None:
    """Refuses scores with a running total or a place beside them, as in “Ann 40 (95)”, which would pass for a round."""
    so_far, rows, bracketed = dict[str, int](), [], []
    for at, (name, *cells) in runs:
        figures = [number(cell.strip("()")) or 0 for cell in cells]
        if plain(name) in so_far and figures[-1] and figures[1:] == [so_far[plain(name)] + figures[0]]:
            rows.append(at)
        if [cell.startswith("(") for cell in cells] == [False, True]:
            bracketed.append(at)
        so_far[plain(name)] = figures[-1]
    if rows[1:]:
        raise TransferError(
            f"Row {rows[0]}: a score has a running total beside it. Keep only the scores of each round."
        )
    if bracketed[1:]:
        advice = "Keep only the scores, and write a loss with a minus sign."
        raise TransferError(f"Row {bracketed[0]}: a number in brackets may be a total or a place. {advice}")


def _check_dashes(runs: list[tuple[int, list[str]]]) -> None:
    """Refuses the one longest run of scores if a dash in it may be a minus sign, as in “65 80 - 25”."""
    at, longest = max(runs, key=lambda run: len(run[1]), default=(0, []))
    if {"-", "–"} & {*longest[:-1]} and sum(len(cells) == len(longest) for _, cells in runs) == 1 < len(runs):
        advice = "Give each player as many, and write a minus sign with no space after it."
        raise TransferError(f"Row {at}: {longest[0]} has more scores than the others. {advice}")


def _columns(lines: list[tuple[int, str]]) -> Iterator[tuple[int, list[str]]]:
    """Reads a table with spaces between its cells. A line of words just above numbers is a heading."""
    headings: list[re.Match[str]] = []
    tables: list[dict[int, str]] = []  # the label of each row of numbers that starts under the names
    for (at, line), (_, below) in pairwise([*lines, (0, "")]):
        date, bare = (re.sub(r"[,;:](?= |$)", " ", text) for text in (NoteLine(line).date, line))
        cells = list(re.finditer(rf"{re.escape(date)}|\S+" if date else r"\S+", bare))
        scored = sum(is_scored(cell[0]) and cell[0] != date for cell in cells)
        is_title = scored < 2 and (is_game_label(line) or re.search(r"(?i)rummy|\b(19|20)\d\d\b|^winner", line))
        if headings and scored and not (is_title or is_part_date(line.strip())):
            yield at, (row := _under(headings, cells, at))
            if cells[0].end() > headings[0].start() and re.search(r"\d", line):
                tables[-1][at] = row[0]
        elif cells[1:] and not (scored or date or is_title) and any(map(is_scored, below.split())):
            wide = list(re.finditer(r"\S+(?: \S+)*", line))  # if the columns line up, a name may have a space in it
            headings = wide if len(wide) > 1 and len(wide) >= len(below.split()) - 1 else cells
            corner = headings.pop(0)[0] if role_of(headings[0][0]) else ""
            tables.append({})
            yield at, [corner, *(heading[0] for heading in headings)]
        else:
            yield at, [line]
    for labels in tables:
        _check_labels(labels)


def _check_labels(labels: dict[int, str]) -> None:
    """Refuses a row whose first number was taken for a label, where most rows have no label."""
    strays = [at for at, label in labels.items() if label and all(map(is_scored, label.split()))]
    if strays and 2 * sum(map(bool, labels.values())) < len(labels):
        advice = "Give each player one number, and write a minus sign with no space after it."
        raise TransferError(f"Row {strays[0]} has more scores than names. {advice}")


def _under(headings: list[re.Match[str]], cells: list[re.Match[str]], at: int) -> list[str]:
    """Returns a row's label, then a cell for each heading: by position if the columns line up, or else by count."""
    label = [cell[0] for cell in cells if cell.end() <= headings[0].start()]
    placed = [[cell[0] for cell in cells if cell.start() < h.end() and h.start() < cell.end()] for h in headings]
    is_spaced = "  " in cells[0].string.rstrip() and all(len(each) < 2 for each in placed)
    if is_spaced and len(label) + sum(map(len, placed)) == len(cells):
        return [" ".join(each) for each in (label, *placed)]
    texts, extra = [cell[0] for cell in cells], len(cells) - len(headings)
    if extra < (role_of(headings[0].string.split()[0]) is not None or not is_scored(texts[0])):
        raise TransferError(f"Row {at} has too few scores to tell whose they are. Put a 0 or a dash in each gap.")
    return [" ".join(texts[:extra]), *texts[extra:]]
