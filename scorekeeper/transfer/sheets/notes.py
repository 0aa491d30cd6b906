"""Turns scores that were typed as a list, such as “Ann 195, Bob 140”, into rows of cells."""

import re
from collections.abc import Iterator
from itertools import pairwise

from scorekeeper.transfer.errors import TransferError, quoted

from .cells import number, plain, score
from .choices import Asker
from .dates import find_date, is_part_date
from .words import CONTRACT, PART_TIME, is_game_label, is_name, kind_of, role_of, round_number

CORNERS = ("name", "date", "game", "round", "other")  # what may head a column of names
LABEL = re.compile(r"(?i)\W*?((round|hand|game|rd|r|h) ?#?\d+\b|(totals?|final( scores?)?|bonus)\b)|\d+[.):] ")
TITLE = re.compile(r"(?i)^\D+ (19|20)\d\d\s*$|rummy\D*(\d+\W*)?$")
NUMBER = re.compile(r"\d+(?:\.\d\d)?(?!\d|(?:st|nd|rd|th)\b)")  # but not “the 14th”
NO_SPACE = re.compile(r"([^\W\d]+)[-–.]?(?!(?:19|20)\d\d)\d+")  # as in “Ann120”, but not a year
WON = re.compile(r"\b(wins|won)\b")
SENTENCE = re.compile(rf"{WON.pattern}|\b[^\W\d]+ [^\W\d]+ [^\W\d]+")
WENT_OUT = re.compile(r"(?:^|[,;:-] )([^\W\d]+) out(?=[,;]|$)")  # as in “Ann 25, Bob out”
HARMLESS = re.compile(r"(?i)\W*((\w+ )?(won|wins|winner|loser|out)|on)?\W*")  # what may stand beside a line’s scores
MARKED_WINNER = re.compile(r"(?i)[ (-]*(winner|won|wins)\b(?!:| \w)")  # after a score, as in “Ann 120 (winner)”
RESULT = re.compile(r"(?i)\W*(winner|loser)\b")
TIME = r"\b\d\d?:\d\d(:\d\d( [+-]\d{4})?)?(\s?[AaPp]\.?[Mm]\b\.?|\b)"
ASIDE = r"\([^\d()]+\)(?=[: ]+\d)"  # as in “Tom (late) 140”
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
            (re.sub("^(and|Winner|Loser) ", "", name).strip(" -–—"), figures)
            for name, figures in SCORES.findall(self.rest)
        ]
        self.scores, self.beside = [], SCORES.sub("", self.rest).strip(" ,;.:-–/|")
        self.after_equals = {name: re.findall(FIGURE, figures.partition("=")[2]) for name, figures in pairs}
        are_names = all(_could_be_a_name(name) for name, _ in pairs)
        if pairs and are_names and not re.search(r"\d", self.beside):
            self.scores = [[name, *re.findall(rf"{FIGURE}|[-–]", figures)] for name, figures in pairs]
            marks = [found for found in SCORES.finditer(rest) if MARKED_WINNER.match(rest, found.end())]
            remark = f"{marks[0][1].strip()} won" if marks and HARMLESS.fullmatch(self.beside) else self.beside
            self.rest = "; ".join(filter(None, [remark, *map(str.strip, re.findall(rf"\w* ?{ASIDE}", line[:500]))]))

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


def read_list(lines: list[tuple[int, str]], ask: Asker) -> Iterator[tuple[int, list[str]]]:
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
    _drop_places(said)
    if runs:
        _check_second_lines(lines, said, ask)
    pairs = 0 if runs else max(len(line.scores) for line in said)
    heading = ["Date", "Round", "Note", "Player", *["Score", "Player"] * pairs][: 3 + max(2 * pairs, 1)]
    if runs and _put_totals_first(lines, said):
        heading.append("Total")
    first = next((text for (_, text), line in zip(lines, said, strict=True) if line.scores), "")
    for (at, text), line in zip(lines, said, strict=True):
        if is_part_date(line.rest) or ((runs or not line.scores) and TITLE.search(text) and not line.scores[1:]):
            yield at, [text]
        elif len(line.scores) == 1 and RESULT.match(text) and not (pairs == 1 and RESULT.match(first)):
            ask.about_remark(text.strip(), f"Row {at}")  # beside the scores, “Winner: Ann 120” only repeats a total
            yield at, [text]
        elif line.scores or (round_number(line.label) and not line.rest):
            if not (HARMLESS.fullmatch(line.beside) or PART_TIME.search(line.beside)):
                ask.about_remark(line.beside, f"Row {at}")
            rows = line.scores if runs and line.scores else [[cell for pair in line.scores for cell in pair]]
            yield from ((at, row) for row in (heading, *([line.date, line.label, line.rest, *row] for row in rows)))
            heading = []
        elif line.count_numbers() > bool(heading and not WON.search(text)) and not is_game_label(text):
            if not SENTENCE.search(text) or (line.date and line.count_numbers() > 1):  # that may be a whole game
                raise TransferError(f"Row {at}: write each name and then its score, like “Ann 25, Bob 0”.")
            ask.about_remark(text.strip(), f"Row {at}")
            yield at, [text]
        else:
            if (joined := NO_SPACE.fullmatch(line.rest)) and _could_be_a_name(joined[1]):
                ask.about_remark(text.strip(), f"Row {at}")
            yield at, [text]


def _put_totals_first(lines: list[tuple[int, str]], said: list[NoteLine]) -> bool:
    """Puts each total, or a blank, before its scores, since runs may differ in length. Tells whether there are any.

    A total follows an equals sign. A last number in brackets is one too, if every run ends in that way.
    Any other last number that is the sum is refused, if there is a further sign that it is a total.
    """
    runs = [(at, line, cells) for (at, _), line in zip(lines, said, strict=True) for cells in line.scores]
    in_brackets = all(cells[-1].startswith("(") for _, _, cells in runs if cells[2:])
    has_totals = in_brackets or any(line.after_equals.get(cells[0]) for _, line, cells in runs)
    lengths = dict[int, int]()  # of the unmarked runs that end in their own sum, by row
    for at, line, cells in runs:
        after = line.after_equals.get(cells[0], [])
        is_marked = after or (in_brackets and cells[2:])
        if after[1:]:
            raise TransferError(f"Row {at}: write only the total after an equals sign, like “Ann 10, 25 = 35”.")
        if not is_marked and _ends_in_its_sum(cells[1:]):
            lengths[at] = len(cells)
            if has_totals or cells[-1].startswith("(") or lengths.get(at - 1, len(cells)) != len(cells):
                advice = "End each line with an equals sign and its total, like “Ann 10, 25 = 35”."
                raise TransferError(f"Row {at}: {cells[0]}’s last number may be a total. {advice}")
        if has_totals:
            cells.insert(1, cells.pop() if is_marked else "")
    return has_totals


def _ends_in_its_sum(cells: list[str]) -> bool:
    return len(cells) > 2 and number(cells[-1].strip("()")) == sum(score(cell) or 0 for cell in cells[:-1]) != 0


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
                line.rest, line.beside = (text.replace(found[0], "").strip(" ,;") for text in (line.rest, line.beside))


def _drop_places(said: list[NoteLine]) -> None:
    """Takes the numbers off a list such as “1. Bob 95, 2. Ann 120”. They are places, since no name comes twice."""
    lists = list[list[NoteLine]]()
    for line in (line for line in said if line.label.isdecimal() and len(line.scores) == 1):
        if not lists or int(line.label) < int(lists[-1][-1].label):
            lists.append([])
        lists[-1].append(line)
    for lines in lists:
        if len({plain(line.scores[0][0]) for line in lines}) == len(lines) > 1:
            for line in lines:
                line.label = ""


def _check_second_lines(lines: list[tuple[int, str]], said: list[NoteLine], ask: Asker) -> None:
    """Asks whether a player's second line begins a game, unless it is their total. A gap may part two runs."""
    seen, above, after_gap = dict[str, list[int]](), 0, False
    for (at, text), line in zip(lines, said, strict=True):
        own = {plain(name): [number(cell) or 0 for cell in cells] for name, *cells in line.scores}
        runs = {name: figures for name, figures in own.items() if figures[1:]}
        advice = f"Row {at}: put all of a player’s scores for one game on one line."
        if round_number(line.label) and not runs and own.keys() & seen.keys():
            raise TransferError(advice)
        after_gap = after_gap or at > above + 1
        is_caption = not runs and (is_game_label(text) or _is_a_day(text) or kind_of(text) == "total")
        if (runs and after_gap) or line.date or (own and line.label) or is_caption:
            seen.clear()
        if any(own[name] not in ([sum(seen[name])], seen[name][-1:]) for name in own.keys() & seen.keys()):
            asks, answers = f"Does a new game begin at row {at}?", {"new": "Yes", "same": "No, it goes on"}
            if ask("second-line", f"Row {at}", asks, "A player has a second line of scores.", answers) == "same":
                raise ask.refusal("second-line", advice)
            seen.clear()
        seen, above, after_gap = seen | runs, at, after_gap and not own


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
