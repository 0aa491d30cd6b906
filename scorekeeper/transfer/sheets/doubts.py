"""Columns and rounds that were read in the likeliest way, but that someone should look at."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import groupby, islice, pairwise

from scorekeeper.rummy.words import listed
from scorekeeper.transfer.errors import quoted
from scorekeeper.transfer.paper import PaperGame

from .cells import has_figure, number, plain
from .columns import Column
from .dates import is_part_date
from .drafts import GameLines, is_wordy
from .tables import SourceTable
from .tabs import place
from .words import SOMEONE, Role, comes_next, is_word, kind_of, names_a_line, player_in, role_of, round_number, words


def doubts_about_columns(table: SourceTable, columns: list[Column], chosen: Mapping[str, Role]) -> Iterator[str]:
    guessed = [column for column in columns if plain(column.label) not in chosen]
    headings = [column.heading for column in guessed if column.role == "player" and column.heading]
    if table.shape == "across":
        if odd := [heading for heading in headings if not names_a_line(heading) and not is_part_date(heading)]:
            yield f"The numbers under {_some(odd)} are counted as rounds. Check that they are scores."
    elif table.shape == "wide":
        if odd := _doubtful_players(headings):
            yield f"Check that {_some(odd)} played. If not, leave out the column."
        if odd := _unused_names(columns, guessed):
            yield f"The names under {_some(odd)} are not used. The headings are taken for the players."
        if len(groups := _groups_of_players(columns)) > 1:
            yield (
                f"An empty column parts {_some(groups[0])} from {_some(groups[1])}, but they are read as one game."
                " If they are two games, put one under the other."
            )
        yield from islice(_stand_ins(table, columns), 8)
    elif odd := [column.heading for column in guessed if _is_another_player(column)]:
        yield f"The names under {_some(odd)} are not used. For a team, write all its names in one cell."


def doubts_about_players(games: list[PaperGame]) -> Iterator[str]:
    """In a list of names and scores, “March 14” or “Christmas 2024” looks like one more."""
    scores = [(name, points) for game in games for name, points in game.final.items()]
    people = {name for name, points in scores if not 0 < points < 32}
    if months := [name for name in dict(scores) if name not in people and is_part_date(name)]:
        yield f"Check that {_some(months)} played. If it is a date, write its year too."
    if titles := list(dict.fromkeys(name for game in games for name in _scoring_a_year(game.totals))):
        yield f"Check that {_some(titles)} played. If it is a title, take out its year."


def _scoring_a_year(totals: Mapping[str, int]) -> list[str]:
    """Where others score thousands too, as in Canasta, it is only a score."""
    years = [name for name, points in totals.items() if 1900 <= points < 2100]
    others = [points for name, points in totals.items() if name not in years]
    return years if len(others) > 1 and max(others) < 1000 else []


def doubts_about_signs(games: list[PaperGame]) -> Iterator[str]:
    """“Ann (195)” and “Ann -195” may not mean a minus, and a minus turns the result round."""
    each_game = (game.totals.values() for game in games)
    if all(min(totals) < 0 and max(totals) <= 0 for totals in each_game):
        yield "No total is above 0. Brackets and dashes were read as minus signs, so check who won."


def doubts_about_breaks(drafts: list[GameLines]) -> Iterator[str]:
    """Rounds that count on into the next game, as when someone has joined, or play has gone past midnight."""
    redated = []
    for before, draft in pairwise(drafts):
        if not (before.rounds and draft.rounds and before.table.tab == draft.table.tab):
            continue
        if not comes_next(before.rounds[-1].label, draft.rounds[0].label):
            continue
        said = f"{draft.where()} starts another game, though its rounds count on. If it is the same game,"
        if before.key == draft.key and before.table is not draft.table:
            yield f"{said} put all of it under one row of names."
        elif before.key.date != draft.key.date and draft.key.game in ("", before.key.game) and len(before.rounds) > 1:
            redated.append(f"{said} give all its rows one date.")
    yield from redated[:3]  # some sheets number every hand ever played


def _groups_of_players(columns: list[Column]) -> list[list[str]]:
    """Those between one empty column and the next, where they are enough for a game."""
    stretches = groupby(enumerate(columns), lambda each: each[1].index - each[0])
    groups = ([column.label for _, column in stretch if column.role == "player"] for _, stretch in stretches)
    return [group for group in groups if len(group) > 1]


def _some(headings: list[str]) -> str:
    return listed([quoted(heading) for heading in headings[:8]])


def _unused_names(columns: list[Column], guessed: list[Column]) -> list[str]:
    """Such as “Opponent” beside “My score”, or “North” beside “North score”."""
    players = " ".join(words(column.heading) for column in columns if column.role == "player")
    return [
        column.heading
        for column in guessed
        if column.role in ("other", "name")
        and (SOMEONE.search(said := words(column.heading)) or f"{said} score" in players)
        and column.heading
        and any(_is_name(cell) and words(cell) not in players for cell in column.sample)
    ]


def _is_another_player(column: Column) -> bool:
    headed = re.search(r"player|partner", words(column.heading))
    return column.role == "other" and headed is not None and any(map(_is_name, column.sample))


def _is_name(cell: str) -> bool:
    return is_word(cell) and not names_a_line(cell) and kind_of(cell) == "round" and not role_of(cell)


def _stand_ins(table: SourceTable, columns: list[Column]) -> Iterator[str]:
    """A word among a player's scores, on a row of its own, may be whoever took the seat."""
    players = [column for column in columns if column.role == "player"]
    scored = [any(map(has_figure, row.cells)) for row in table.rows]
    for row, above, own, below in zip(table.rows[1:], scored, scored[1:], scored[2:], strict=False):
        if above and below and not own and not row.at(0):
            for column in players:
                if _is_name(cell := row.at(column.index)):
                    yield f"{place(table.tab, row.number)}: the scores under {quoted(cell)} are still {column.label}’s."


def _doubtful_players(headings: list[str]) -> list[str]:
    """Such as “Ann meld”, beside “Ann” or “Ann runs”."""
    parts = {heading: player_in(heading).replace("_", " ").partition(" ") for heading in headings}
    firsts = Counter(first for first, _, _ in parts.values())
    return [heading for heading, (first, _, rest) in parts.items() if rest.islower() and firsts[first] > 1]


def doubts_about_rounds(draft: GameLines, *, running: bool) -> Iterator[str]:
    if not running and _may_be_total(draft):
        yield f"{draft.where(draft.rounds[-1])} is counted as a round. If it is the total, say so beside it."
    for before, line in pairwise(draft.rounds):
        if line.label and (line.label, line.cells) == (before.label, before.cells):
            yield f"{draft.where(line)} is the same as the round above it. Both are counted."
        if is_wordy(line, draft) and round_number(before.label) is not None:
            yield f"{draft.where(line)} ({quoted(line.label)}) has no round’s number, but is counted as a round."
    yield from islice(_skipped_rounds(draft), 1)
    first = draft.rounds[0].label
    if len(first) > 2 and not any(plain(name).startswith(plain(first)) for name in draft.sums):
        again = [line for before, line in pairwise(draft.rounds) if line.label == first != before.label]
        if again:
            yield f"{draft.where(again[0])}: {quoted(first)} comes again, but is counted in the same game."
    if draft.table.shape == "wide" and not any(draft.key) and not any(line.label for line in draft.rounds):
        steps = [(line.row - before.row, line) for before, line in pairwise(draft.lines) if line.kind == "round"]
        usual = min((step for step, _ in steps), default=0)
        if after_gap := next((line for step, line in steps if step > usual), None):
            yield (
                f"{draft.where(after_gap)} comes after a gap, but is counted in the same game."
                " If another game starts there, write the names again above it."
            )


def _skipped_rounds(draft: GameLines) -> Iterator[str]:
    """A row that lacks its number has every score under the wrong name. Numbers that start higher may be cards."""
    if round_number(draft.rounds[0].label) not in (0, 1):
        return
    for before, line in pairwise(draft.rounds):
        last, this = round_number(before.label), round_number(line.label)
        if last is not None and this is not None and abs(this - last) > 1:
            yield f"{draft.where(line)}: round {this} follows round {last}. Check that no row or number is missing."


def _may_be_total(draft: GameLines) -> bool:
    """True if the last line is the sum of the others for most players."""
    last = draft.rounds[-1]
    if len(draft.rounds) < 3 or names_a_line(last.label):
        return False
    right = sum(2 * (number(text) or 0) == draft.sums[name] != 0 for name, text in last.cells.items())
    return not any(draft.key) and 2 * right > len(last.cells)
