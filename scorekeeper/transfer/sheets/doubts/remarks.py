"""Reads a sheet's titles, notes and remarks for hints that a score is missing, or that someone missed some play."""

import re
from collections.abc import Mapping
from itertools import pairwise

from scorekeeper.transfer.errors import TransferError, quoted
from scorekeeper.transfer.paper import PaperGame
from scorekeeper.transfer.sheets.cells import is_scored
from scorekeeper.transfer.sheets.choices import Asker
from scorekeeper.transfer.sheets.dates import find_date, is_part_date
from scorekeeper.transfer.sheets.games import REMARK
from scorekeeper.transfer.sheets.lines import Line
from scorekeeper.transfer.sheets.tables import Table
from scorekeeper.transfer.sheets.tabs import place
from scorekeeper.transfer.sheets.words import HEADINGS, PART_TIME, is_name, is_score_word, mentions, role_of, words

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


def part_timers(game: PaperGame, best: str, as_written: Mapping[str, str]) -> dict[str, str]:
    """Returns who may have missed some of a game, with the note that hints at it. One that names no one is `best`'s."""
    found: dict[str, str] = {}
    for part in filter(PART_TIME.search, game.note.split("; ")):
        said = words(part.replace("(", " "))
        about = {name for name in game.players if mentions(part, name) or mentions(part, as_written.get(name, name))}
        if about or not re.search(r"\b(late|early) (night|start|finish|game)|\w left$", said):  # as in “no pie left”
            found |= dict.fromkeys(about or [best], part)
    return found
