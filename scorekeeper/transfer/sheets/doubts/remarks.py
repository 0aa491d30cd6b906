"""Reads a sheet's remarks for hints that a score is missing, that someone missed play, or of who won."""

import re
from collections.abc import Mapping
from itertools import pairwise

from scorekeeper.transfer.paper import PaperGame
from scorekeeper.transfer.sheets.cells import is_scored
from scorekeeper.transfer.sheets.choices import Asker
from scorekeeper.transfer.sheets.dates import find_date, is_part_date
from scorekeeper.transfer.sheets.games import REMARK
from scorekeeper.transfer.sheets.lines import Line
from scorekeeper.transfer.sheets.tables import Table
from scorekeeper.transfer.sheets.tabs import place
from scorekeeper.transfer.sheets.words import HEADINGS, PART_TIME, is_name, is_score_word, role_of, words

# A number that stands by itself, in figures or in words, unless it is a year or a count as small as that of “2 jokers”.
POINTS = re.compile(
    r"(?<![\w$£€#/.'’])(?!(?:19|20)\d\d)(?:[+−]\d+|\d\d+|[5-9])(?![\w/%°'’]|[.:]\d| ?[ap]m\b)"
    r"|(?i:\b(?:five|ten|fifteen|twenty|thirty|forty|fifty|sixty|seventy|eighty|ninety|hundred)\b)"
)
NO_POINTS = re.compile(
    rf"(?i)\b({HEADINGS['game']}|{HEADINGS['round']}|rummy|phase|(won|wins) (by|with)) ?\d+|\b500 rum|\b\d\d?:\d\d"
    r"|\b(won|wins) \d+-\d+|^winner\W+\w+\W+\d+|\b\d+ (rounds|hands|games|years?|cents|in a row)\b"
)
GUEST = re.compile(r"([^\W\d]+[: ]+-?\d+[,; ]*)+")
WINNING = re.compile(r"(?i)\b(won|wins|winner)\b(?!’t|'t)")
HARMLESS = re.compile(r"(?i)\b(won|wins?|winner|at)\b|['’]s\b")  # as in “Ann won” and “Ann’s birthday”
ABOUT_THE_EVENING = re.compile(r"\b(late|early) (night|start|finish|game)|\b(played|ran|up) late|\w left$")


def check_words(table: Table, lines: list[Line], ask: Asker) -> None:
    """Asks about a title, a note or a remark that may hold points, such as “Add 75 to Ann”."""
    read = {row for line in lines for row in (line.row, *line.rows.values())}
    names = {words(name) for name in {name for line in lines[:2000] for name in line.cells} if is_name(name)}
    asides, scoring = table.columns("note", "other"), table.columns("player", "score", "minus", "hand")
    unknown = table.columns("note") + [
        at for at in table.columns("other") if is_name(heading := table.heading.at(at)) and not ask.ignores(heading)
    ]
    spare = [at for at in table.columns("other") if role_of(table.heading.at(at)) == "score"]
    for row in (*table.titles, *table.rows):
        if table.row_key(row.number) in ask.answers:
            continue
        is_skipped = row.number not in read and row.number > table.heading.number
        for at in asides if row.number in read else range(len(row.cells)):
            if not (figures := _points_in(text := row.at(at), names)):
                continue
            is_named = any(_mentions(text, name) for name in names)
            if is_named or re.search(r"(?<!\S)\+\d", text) or (is_skipped and (figures > 1 or at in scoring)):
                ask.about_remark(text, place(table.tab, row.number))
        for at in unknown if row.number in read else ():  # such as “Cy, 60” under “Guest, Score”
            text = f"{row.at(at)} {row.at(at + 1)}" if at + 1 in spare else row.at(at)
            if GUEST.fullmatch(text) and _points_in(text, names):
                ask.about_remark(text, place(table.tab, row.number))
        for text in filter(REMARK.search, map(row.at, scoring if row.number in read else ())):
            aside = text.rpartition("(")[2].removesuffix(")")
            if not (PART_TIME.search(aside) or is_score_word(aside) or is_scored(aside) or role_of(aside)):
                ask.about_remark(text, place(table.tab, row.number))  # such as “40 (doubled)”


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
    """Returns who may have missed some of a game that the lowest total wins, each with the note that hints at it.

    A note of that kind that names no one is `best`'s. So is any note about `best`, if that total is suspiciously low.
    """
    found, totals = dict[str, str](), sorted(game.totals.values())
    is_far_ahead = totals[1:] and 2 * totals[0] < totals[1]
    for part in filter(None, game.note.split("; ")):
        about = {name for name in game.players if _mentions(part, name) or _mentions(part, as_written.get(name, name))}
        if PART_TIME.search(part):
            is_bests = game.final and not ABOUT_THE_EVENING.search(words(part.replace("(", " ")))
            found |= dict.fromkeys(about or ([best] if is_bests else []), part)
        elif game.final and is_far_ahead and best in about and not HARMLESS.search(part):
            found[best] = part
    return found


def remarked_winners(game: PaperGame, as_written: Mapping[str, str]) -> list[str]:
    """Returns the players in each remark that speaks of winning, such as “Ann won again” or “Ann 120 (winner)”."""
    parts = [part for part in re.split("[;,.] ", game.note) if WINNING.search(part)]
    return [name for name in game.players if any(_mentions(part, as_written.get(name, name)) for part in parts)]


def _mentions(text: str, name: str) -> bool:
    """Tells whether a remark has a name among its words, even in brackets."""
    return f" {words(name)} " in f" {words(text.replace('(', ' '))} "
