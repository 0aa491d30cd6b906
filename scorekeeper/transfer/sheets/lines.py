"""Turns a table of any layout into lines: one for each round, game or total, with a cell for each player."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import groupby
from typing import NamedTuple

from scorekeeper.rummy.rules.presets import preset
from scorekeeper.rummy.rules.settings import Rules
from scorekeeper.store.names import name_key
from scorekeeper.transfer.errors import TransferError

from .cells import has_figure, is_scored, plain, score
from .choices import Asker
from .dates import date_in_column, find_date, is_part_date
from .tables import Table
from .tabs import MOST_CELLS, Row, place
from .words import Kind, Role, is_game_label, is_name, is_score_word, kind_of, player_in, role_of, round_number, words

DITTO = ('"', "''", "'", "“", "”", "„", "〃", "ditto", "same")
YES = ("won", "win", "w", "winner", "yes", "y", "true", "1", "x", "✓", "✔")
NO = ("lost", "loss", "l", "no", "n", "false", "0")
WINNER = re.compile(r"(?i)winner\W+(\D+)|(\D+) (?:won|wins)\W*")


@dataclass(slots=True)
class Line:
    table: Table
    row: int
    titles: list[Row]  # the same list for every line under one heading or caption
    date: str = ""
    game: str = ""
    label: str = ""
    variant: str = ""  # the sheet's word for which game it is
    note: str = ""
    winner: str = ""
    cells: dict[str, str] = field(default_factory=dict)
    rows: dict[str, int] = field(default_factory=dict)  # where each player's cell is, if each has rows of their own
    kind: Kind = "round"
    rules: Rules = field(default_factory=lambda: preset("plain").rules)

    def where(self, name: str = "") -> str:
        return place(self.table.tab, self.rows.get(name, self.row))

    @property
    def scores(self) -> dict[str, int]:
        return {name: points for name, text in self.cells.items() if (points := score(text)) is not None}


class Seat(NamedTuple):
    """Where a row has one player's score. The name is in a heading, or else in the row."""

    heading: str
    names: list[int]
    scores: list[int]  # these add up


def read_lines(table: Table, ask: Asker) -> list[Line]:
    """Reads a table by the roles of its columns. It guesses nothing."""
    layout = _Layout(table, ask)
    if len(table.rows) * len(layout.hands) > MOST_CELLS // 6:  # each such cell costs as much as a row
        raise TransferError(f"This sheet has more than {MOST_CELLS // 6:,} scores. Split it, and import each part.")
    lines = _gathered(list(layout.lines())) if layout.row_each else list(layout.lines())
    for line in lines:
        line.kind = "skip" if line.label and ask.ignores(line.label) else kind_of(line.label)
    return [line for line in lines if line.cells and line.kind != "skip"]


class _Layout:
    def __init__(self, table: Table, ask: Asker) -> None:
        self.table, self.ask = table, ask
        self.at = {role: [at for at, own in enumerate(table.roles) if own == role] for role in table.roles}
        self.hands = self.at.get("hand", []) + self.at.get("total", [])
        self.scoring = self.at.get("player", []) + self.at.get("score", []) + self.hands
        self.seats = self._seats()
        self.row_each = len(self.seats) == 1 and "name" in self.at  # each player has rows of their own

    def _seats(self) -> list[Seat]:
        label, names, scores = self.table.label, self.at.get("name", []), self.at.get("score", [])
        seats = [Seat(player_in(label(at)), [], [at]) for at in self.at.get("player", [])]
        if len(names) >= len(scores) > 1:  # each score has its own names: by heading, or else in order
            whose = {words(player_in(label(at))): at for at in scores}
            owned, size = [whose.get(words(label(at)), -1) for at in names], len(names) // len(scores)
            ordered = enumerate(owned if {*owned} == {*scores} else scores)
            return seats + [Seat("", names[size * side : size * side + size], [at]) for side, at in ordered]
        for at in [] if names else scores:  # part of a score, such as “Ann bonus”, or “Bonus” after Ann's column
            owner = player_in(label(at)).replace("_", " ").rpartition(" ")[0]
            own = [seat for seat in seats if seat.heading == owner or (not owner and seat.scores[0] < at)]
            if own:
                own[-1].scores.append(at)
            else:
                seats.append(Seat(owner or label(at), [], [at]))
        return [*seats, Seat("", names, scores)] if names else seats

    def cell(self, row: Row, role: Role) -> str:
        return next(filter(None, map(row.at, self.at.get(role, ()))), "")

    def lines(self) -> Iterator[Line]:
        """Gives a line for each row, or for each cell of a row that is one player's."""
        titles, label, above = [*self.table.titles, self.table.heading], "", None
        for row in self.table.rows:
            filled = [cell for cell in row.cells if cell]
            is_dated = filled == row.cells[-2:] and filled[1:] and role_of(filled[0]) in ("date", "game")
            if self.table.row_key(row.number) in self.ask.answers or self._is_ruled(row):
                continue
            if len(filled) < 4 and (said := WINNER.fullmatch(" ".join(filled))):
                if above:
                    above.winner = said[1] or said[2]
            elif not is_dated and self._has_scores(row, filled):
                line = self._line(row, titles, above)
                line.label = line.label or label
                label = line.label if self.row_each and kind_of(line.label) == "round" else label
                for above in self._filled(line, row):
                    yield above
            elif is_dated or is_part_date(" ".join(filled)) or any(find_date(c) or is_game_label(c) for c in filled):
                titles, label = [row, self.table.heading] if above else [*titles[:-1], row, titles[-1]], ""
            elif self.row_each and len(filled) == 1 and (round_number(filled[0]) or kind_of(filled[0]) == "total"):
                label = filled[0]

    def _is_ruled(self, row: Row) -> bool:
        """Tells whether a row is a line drawn across the sheet. With no labels, single dashes are a round of zeros."""
        scores = [row.at(at) for at in self.scoring]
        if not "".join(row.cells).strip("-–—_="):
            return len(self.at) > 1 or max(map(len, row.cells)) > 1
        return bool(scores) and all(len(cell) > 2 and not cell.strip("-–—_=") for cell in scores)

    def _has_scores(self, row: Row, filled: list[str]) -> bool:
        """Tells scores, even unreadable ones, from a caption or a remark."""
        scores = [cell for at in self.scoring if (cell := row.at(at))]
        if not scores or any(is_scored(cell) and not find_date(cell) for cell in scores):
            return bool(scores)
        if len(filled) == 1:  # a name among the scores may be someone who took over the seat
            return not row.at(0) and row is not self.table.rows[-1] and is_name(filled[0]) and " " not in filled[0]
        if len(scores) == 1 and " " in scores[0] and self.cell(row, "date") and not re.search(r"\d", scores[0]):
            return False  # “No game this week”
        labelled = self.cell(row, "round") or self.cell(row, "name") or self.cell(row, "date")
        return not is_game_label(filled[0]) and bool(
            labelled or any(c[0] in "0123456789=" or is_score_word(c) for c in scores)
        )

    def _line(self, row: Row, titles: list[Row], above: Line | None) -> Line:
        date, label = self.cell(row, "date"), self.cell(row, "round")
        game = " ".join(filter(None, map(row.at, self.at.get("game", ()))))
        if len(self.at.get("date", ())) > 1:  # day, month and year may each have a column
            parts = {words(self.table.label(at)): row.at(at) for at in self.at["date"] if row.at(at)}
            whole = "-".join(parts.get(part, "") for part in ("year", "month", "day"))
            date = next(filter(date_in_column, (*parts.values(), whole)), " ".join(parts.values()))
        if above:
            date, game = above.date if date.lower() in DITTO else date, above.game if game.lower() in DITTO else game
        handy = (date, game) if date or game or label else map(row.at, self.at.get("other", ()))
        if said := next((cell for cell in handy if kind_of(cell) != "round" and not find_date(cell)), ""):
            date, game, label = "", "", said  # “Total” is written in whichever column was handy
        variant, note, winner = self.cell(row, "rules"), self.cell(row, "note"), self.cell(row, "winner")
        return Line(self.table, row.number, titles, date, game, label, variant, note, winner)

    def _filled(self, line: Line, row: Row) -> Iterator[Line]:
        for heading, names, columns in self.seats:
            written = heading or " & ".join(filter(None, map(row.at, names)))
            parts = [cell for at in columns if (cell := row.at(at))]
            if not written and any(map(has_figure, parts)) and kind_of(line.label) == "round":
                raise TransferError(f"{line.where()} has a score but no player’s name.")
            is_known = heading or self.table.is_export or name_key(written) in self.ask.choices.players
            may_play = is_known or (kind_of(written) == "round" and role_of(written) in (None, "name"))
            if not (written and may_play and (parts or self.hands)) or self.ask.ignores(written):
                continue
            name = self.ask.player(written)
            if names and (plain(line.winner) in YES or role_of(self.table.heading.at(names[0])) == "winner"):
                line.winner = written
            elif names and plain(line.winner) in NO:
                line.winner = ""
            yield from (self._hand(line, name, at, row.at(at)) for at in self.hands if names)
            if name in line.cells:
                raise TransferError(f"{line.where()}: two columns are both {name}’s. Give each its own name.")
            if parts:  # a part that can't be read is kept as it is, to be reported
                whole = parts[0] if len(parts) == 1 else str(sum(score(part) or 0 for part in parts))
                line.cells[name] = next((part for part in parts if score(part) is None), whole)
        if line.cells:
            yield line

    def _hand(self, line: Line, name: str, column: int, text: str) -> Line:
        """Returns one cell of a player's row as a line. Its heading is its round, its game or its date."""
        heading = "Total" if self.table.roles[column] == "total" else self.table.heading.at(column)
        line = replace(line, cells={name: text}, rows={}, label="")
        if find_date(heading) or is_part_date(heading):
            line.date = heading
        elif is_game_label(heading) or (
            round_number(heading) and role_of(self.table.label(self.at["name"][0])) == "game"
        ):
            line.game = heading
        else:
            line.label = heading or str(self.hands.index(column) + 1)
        return line


def _gathered(singles: list[Line]) -> list[Line]:
    """Puts together the scores of each round, where each line has only one player's."""
    runs = [list(run) for _, run in groupby(singles, lambda line: [*line.cells])]
    by_player = len(runs) == len({name for line in singles for name in line.cells})
    if by_player and any(len({(line.date, line.game) for line in run}) > 1 for run in runs):
        games = {key: at for at, key in enumerate(dict.fromkeys((line.date, line.game) for line in singles))}
        singles.sort(key=lambda line: games[line.date, line.game])
    blocks: list[dict[str, Line]] = []  # the lines of a stretch in which no one has a round twice, by their labels
    for single in singles:
        [(name, text)] = single.cells.items()
        first = next(iter(blocks[-1].values())) if blocks else single
        line = blocks[-1].get(plain(single.label)) if blocks else None
        same_game = (
            single.date in ("", first.date) and single.game in ("", first.game) and single.titles is first.titles
        )
        after_gap = line and not line.label and len(line.rows) > 1 and single.row > max(line.rows.values()) + 1
        if not (blocks and same_game) or after_gap or (line and name in line.rows):
            blocks.append({})
            first = single
        line = blocks[-1].setdefault(plain(single.label), single)
        line.date, line.game, line.note = first.date, first.game, line.note or single.note
        line.rows[name], line.cells[name] = single.row, text
        if not text:
            del line.cells[name]
        if single.winner not in line.winner.split("\n"):
            line.winner = f"{line.winner}\n{single.winner}".strip()
    return [line for block in blocks for line in _in_order(list(block.values()))]


def _in_order(lines: list[Line]) -> list[Line]:
    """Sorts numbered rounds, since one that the first player missed is met late."""
    numbered = all(round_number(line.label) for line in lines if kind_of(line.label) == "round")
    return sorted(lines, key=lambda line: round_number(line.label) or 9999) if numbered else lines
