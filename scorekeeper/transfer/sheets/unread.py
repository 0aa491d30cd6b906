"""Asks about numbers that are not read as scores, but may mean that a score is wrong or missing."""

import re
from collections import Counter
from itertools import pairwise

from scorekeeper.transfer.errors import TransferError, quoted

from .cells import is_scored, number
from .choices import Asker
from .dates import find_date, is_part_date
from .games import REMARK
from .lines import Line
from .tables import Table
from .tabs import place
from .words import HEADINGS, PART_TIME, is_name, is_score_word, mentions, role_of, words

# A number that stands by itself, unless it is a year or a count as small as that of “2 jokers”.
POINTS = re.compile(r"(?<![\w$£€#/.'’])(?!(?:19|20)\d\d)(?:[+−]\d+|\d\d+|[5-9])(?![\w/%°'’]|[.:]\d| ?[ap]m\b)")
NO_POINTS = re.compile(
    rf"(?i)\b({HEADINGS['game']}|{HEADINGS['round']}|rummy|phase|(won|wins) (by|with)) ?\d+|\b500 rum|\b\d\d?:\d\d"
    r"|^winner\W+\w+\W+\d+|\b\d+ (rounds|hands|games|years?|cents|in a row)\b"
)


def check_words(table: Table, lines: list[Line], ask: Asker) -> None:
    """Asks about a title, a note or a remark that may hold points, such as “Add 75 to Ann”."""
    read = {row for line in lines for row in (line.row, *line.rows.values())}
    names = {words(name) for name in {name for line in lines[:2000] for name in line.cells} if is_name(name)}
    asides, scoring = table.columns("note", "other"), table.columns("player", "score", "hand")
    for row in (*table.titles, *table.rows):
        if table.row_key(row.number) in ask.answers:
            continue
        is_skipped = row.number not in read and row.number > table.heading.number
        for at in asides if row.number in read else range(len(row.cells)):
            if not (figures := _points_in(text := row.at(at), names)):
                continue
            is_named = any(mentions(text, name) for name in names)
            if is_named or re.search(r"(?<!\S)\+\d", text) or (is_skipped and (figures > 1 or at in scoring)):
                _ask_about(text, place(table.tab, row.number), ask)
        for text in filter(REMARK.search, map(row.at, scoring if row.number in read else ())):
            aside = text.rpartition("(")[2].removesuffix(")")
            if not (PART_TIME.search(aside) or is_score_word(aside) or is_scored(aside) or role_of(aside)):
                _ask_about(text, place(table.tab, row.number), ask)  # such as “40 (doubled)”


def _ask_about(text: str, where: str, ask: Asker) -> None:
    why, answers = "Remarks are not counted.", {"remark": "No, it is only a remark", "points": "Yes"}
    if ask("words", f"{where} ({quoted(text)})", f"Does {quoted(text)} change a score?", why, answers) == "points":
        raise TransferError(f"{where}: {quoted(text)} can’t be counted. Write its points as scores.")


def _points_in(text: str, names: set[str]) -> int:
    """Counts the numbers among the words of a cell that could be points."""
    if not POINTS.search(text := text[:300]) or is_scored(text) or is_part_date(text) or text[0] == "=":
        return 0
    text = text.replace(date.text, "") if (date := find_date(text)) else text
    for pair in pairwise(re.findall(r"\w+", text)):  # “March 14” is a day, unless March is a player
        if is_part_date(day := " ".join(pair)) and not names & {*map(words, pair)}:
            text = text.replace(day, "")
    return len(POINTS.findall(NO_POINTS.sub("", text)))


def check_total_columns(lines: list[Line], totals: dict[str, int], before: Counter[str], ask: Asker) -> None:
    """Asks about a total beside a score that is not the sum of its row, its game so far, its game or all the games."""
    sums = Counter[str]()
    for line in (line for line in lines if line.kind != "total"):
        sums.update(scores := line.scores)
        for name in (name for name in line.totals if name in scores):
            could_be = (None, scores[name], sums[name], totals.get(name), before[name] + sums[name])
            if number(line.totals[name]) not in could_be:
                why = (
                    f"{name}’s total is written as {quoted(line.totals[name])}, but the scores add up to {sums[name]}."
                )
                answers = {"sum": "The scores", "written": "The total"}
                if ask("total-column", line.where(name), "Which is right?", why, answers) == "written":
                    raise TransferError(f"{line.where(name)}: {why} Correct the scores, or leave their column out.")
                return
