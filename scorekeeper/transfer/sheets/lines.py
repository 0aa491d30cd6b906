"""Reads a table of any layout as lines: one for each round, game or total, with a cell for each player."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import groupby, pairwise

from scorekeeper.rummy.rules.presets import preset
from scorekeeper.rummy.rules.settings import Rules
from scorekeeper.store.names import name_key
from scorekeeper.store.statistics.history import LONGEST_NOTE
from scorekeeper.transfer.errors import TransferError, quoted

from .cells import has_figure, is_scored, plain, score
from .choices import Asker
from .dates import date_in_column, find_date, is_part_date
from .tables import Table
from .tabs import MOST_CELLS, Row, place
from .words import (
    ALSO_NAMES,
    FIRST,
    PART_TIME,
    PLACES,
    Kind,
    Role,
    is_game_label,
    is_name,
    kind_of,
    player_in,
    role_of,
    round_number,
    winner_in,
    words,
)

DITTO = ('"', "''", "'", "“", "”", "„", "〃", "ditto", "same")
YES = ("won", "win", "w", "winner", "yes", "y", "true", *FIRST, "x", "✓", "✔")
NO = ("lost", "loss", "l", "no", "n", "false")
ABOUT_THE_FILE = re.compile(r"(?i)\b(export|print|creat|generat|updat|modif|download|saved|report|source|version)")


@dataclass(slots=True)
class Line:
    table: Table
    row: int
    titles: list[str]  # the very same list for all the lines under one heading or caption
    date: str = ""
    game: str = ""
    label: str = ""
    variant: str = ""  # the sheet's word for which game it is
    note: str = ""
    winner: str = ""
    cells: dict[str, str] = field(default_factory=dict)
    rows: dict[str, int] = field(default_factory=dict)  # where each player's cell is, if each has rows of their own
    totals: dict[str, str] = field(default_factory=dict)  # what a column of totals has beside each score
    kind: Kind = "round"
    rules: Rules = field(default_factory=lambda: preset("plain").rules)

    def where(self, name: str = "") -> str:
        return place(self.table.tab, self.rows.get(name, self.row))

    @property
    def last_row(self) -> int:
        return max([self.row, *self.rows.values()])

    @property
    def scores(self) -> dict[str, int]:
        return {name: points for name, text in self.cells.items() if (points := score(text)) is not None}


def read_lines(table: Table, ask: Asker) -> list[Line]:
    """Reads a table by the roles of its columns."""
    if len(table.rows) * table.roles.count("hand") > MOST_CELLS // 6:  # each such cell costs as much as a row
        raise TransferError(f"This sheet has more than {MOST_CELLS // 6:,} scores. Split it, and import each part.")
    layout = _Layout(table, ask)
    lines = _gathered(table, list(layout.lines())) if layout.row_each else list(layout.lines())
    for line in lines:
        line.kind = "skip" if line.label and ask.ignores(line.label) else kind_of(line.label)
    _read_places(lines)
    return [line for line in lines if line.cells and line.kind != "skip"]


def _read_places(lines: list[Line]) -> None:
    """Takes the winner from each row of places, unless it stands under several games."""
    dates, games = set[str](), set[str]()
    for above, line in pairwise(lines):
        dates.add(above.date)
        games.add(above.game)
        if words(line.label) in PLACES:
            if len(dates - {""}) < 2 and len(games - {""}) < 2:
                above.winner = above.winner or "\n".join(name for name, text in line.cells.items() if text in FIRST)
            dates, games = set(), set()


def _texts(rows: list[Row]) -> list[str]:
    """Returns the cells of some titles. Beside the word “Date”, a spreadsheet's count of days is made a date."""
    cells = [cell for row in rows if not ABOUT_THE_FILE.search(" ".join(row.cells)) for cell in row.cells if cell]
    dates = {cell: date_in_column(cell) for word, cell in pairwise(cells) if cell.isdigit() and role_of(word) == "date"}
    return [date.text if (date := dates.get(cell)) else cell for cell in cells]


def _is_caption(row: Row, filled: list[str]) -> bool:
    """Tells whether a row is only something like “Game, 2” or “March 2021”."""
    is_pair = len(filled) == 2 and filled == row.cells[-2:] and role_of(filled[0]) in ("date", "game")
    return is_pair or (not filled[1:] and is_part_date(filled[0]) and (row.at(0) != "" or " " in filled[0]))


class _Layout:
    def __init__(self, table: Table, ask: Asker) -> None:
        self.table, self.ask = table, ask
        self.at = {role: [at for at, own in enumerate(table.roles) if own == role] for role in table.roles}
        self.hands = self.at.get("hand", []) + self.at.get("total", [])
        self.scoring = table.columns("player", "score", "minus") + self.hands
        self.seats = self._seats()
        self.row_each = len(self.seats) == 1 and "name" in self.at  # each player has rows of their own
        totals = [at for at in self.at.get("other", []) if role_of(table.heading.at(at)) == "total"]
        has_one_each = len(totals) == len(self.seats) and not self.hands
        self.totals = {whose: at for (whose, _), at in zip(self.seats, totals, strict=False) if has_one_each}

    def _seats(self) -> list[tuple[str | tuple[int, ...], list[int]]]:
        """Returns, for each score in a row, its player's name or the columns that have it, and the columns to add."""
        label, names, scores = self.table.label, self.at.get("name", []), self.table.columns("score", "minus")
        seats: dict[str | tuple[int, ...], list[int]] = {player_in(label(at)): [at] for at in self.at.get("player", [])}
        if len(seats) < len(self.at.get("player", [])) or (names[1:] and len(names) % max(len(scores), 1)):
            where = place(self.table.tab, self.table.heading.number)
            raise TransferError(f"{where}: each player needs a name of their own, and one column of scores.")
        whose = {words(player_in(label(at))): at for at in scores}
        if names[1:] and scores[1:]:  # each score goes with the name that is headed alike, or else in order
            alike, partners = [whose.get(words(label(at)), -1) for at in names], len(names) // len(scores)
            for side, at in enumerate(alike if sorted(alike) == scores else scores):
                seats[*names[side * partners : (side + 1) * partners]] = [at]
        elif names:
            seats[*names,] = scores
        for at in () if names else scores:  # part of a score, such as “Ann bonus”, or “Bonus” after Ann's column
            before = [name for name, columns in seats.items() if columns[0] < at] or [label(at)]
            owner = re.sub("['’]s$", "", label(at).replace("_", " ").rpartition(" ")[0])
            seats.setdefault(owner or before[-1], []).append(at)
        return list(seats.items())

    def lines(self) -> Iterator[Line]:
        """Gives a line for each row, or for each cell of a row that is one player's."""
        corner = [cell for cell in self.table.heading.cells[:1] if find_date(cell) and not self.hands]
        titles, label, above = [*_texts(self.table.titles), *corner], "", None
        for row in self.table.rows:
            filled = [cell for cell in row.cells if cell]
            if self.table.row_key(row.number) in self.ask.answers or self._is_ruled(row):
                continue
            if row.cells == self.table.heading.cells:  # a new game, if no caption has just begun one
                titles = [] if above and above.titles is titles else titles
            elif said := winner_in(filled) or self._marked_winner(row, filled):
                if above:
                    above.winner = said
            elif not (is_caption := _is_caption(row, filled)) and self._has_scores(row, filled):
                line = self._line(row, titles, above)
                line.label = line.label or label
                label = line.label if self.row_each and kind_of(line.label) == "round" else label
                for above in self._filled(line, row):
                    yield above
            elif is_caption or any(find_date(cell) or is_game_label(cell) for cell in filled):
                titles, label = _texts([row]) if above else titles + _texts([row]), ""
            elif self.row_each and (round_number(filled[0]) or kind_of(filled[0]) == "total"):
                label = filled[0]
            elif above and len(above.note) < LONGEST_NOTE:
                remarks = [cell for cell in filled if is_name(cell) and " " in cell]
                if PART_TIME.search(whole := " ".join(filled)):  # such as “Cy left early”
                    remarks = [whole]
                above.note = "; ".join(filter(None, [above.note, *remarks]))

    def _marked_winner(self, row: Row, filled: list[str]) -> str:
        """Returns the player whose column has a row's only word, if that is “Winner”. In column A it is a label."""
        at = len(row.cells) - 1
        is_marked = len(filled) == 1 and at in self.at.get("player", ()) and words(row.at(at)) in ("winner", "won")
        return player_in(self.table.label(at)) if at and is_marked else ""

    def _is_ruled(self, row: Row) -> bool:
        """Tells whether a row is a line drawn across the sheet. With no labels, single dashes are a round of zeros."""
        return not "".join(row.cells).strip("-–—_=") and (len(self.at) > 1 or max(map(len, row.cells)) > 1)

    def _has_scores(self, row: Row, filled: list[str]) -> bool:
        """Tells scores, even unreadable ones, from a caption or a remark such as “No game this week”."""
        scores = [cell for at in self.scoring if (cell := row.at(at)) and not find_date(cell)]
        if any(map(is_scored, scores)):
            return True
        is_remark = len(scores) == 1 and (scores[0] == row.at(0) or re.fullmatch(r"\D+ \D+", scores[0]))
        is_remark = is_remark or (len(filled) == 1 and row is self.table.rows[-1])
        return not (is_remark or is_game_label(filled[0]) or all(role_of(cell) == "score" for cell in scores))

    def _cell(self, row: Row, role: Role) -> str:
        return " ".join(filter(None, map(row.at, self.at.get(role, ()))))

    def _date(self, row: Row) -> str:
        """Returns a row's date. Day, month and year may each have a column."""
        parts = {words(self.table.label(at)): row.at(at) for at in self.at.get("date", ())}
        whole = "-".join(parts.get(part, "") for part in ("year", "month", "day"))
        entered = parts.pop("timestamp", "")  # a form may be filled in after the day
        return next(filter(date_in_column, (*parts.values(), whole, entered)), self._cell(row, "date"))

    def _line(self, row: Row, titles: list[str], above: Line | None) -> Line:
        date, game, label = self._date(row), self._cell(row, "game"), self._cell(row, "round")
        if above:
            date, game = above.date if date.lower() in DITTO else date, above.game if game.lower() in DITTO else game
        handy = (date, game) if date or game or label else map(row.at, self.at.get("other", ()))
        if said := next((cell for cell in handy if kind_of(cell) != "round" and not find_date(cell)), ""):
            date, game, label = "", "", said  # “Total” is written in whichever column was handy
        variant, note, winner = self._cell(row, "rules"), self._cell(row, "note"), self._cell(row, "winner")
        return Line(self.table, row.number, titles, date, game, label, variant, note, winner)

    def _filled(self, line: Line, row: Row) -> Iterator[Line]:
        for whose, columns in self.seats:
            written = whose if isinstance(whose, str) else " & ".join(filter(None, map(row.at, whose)))
            parts = [self._part(row, at) for at in columns if row.at(at)]
            if not written and any(map(has_figure, parts)) and kind_of(line.label) == "round":
                raise TransferError(f"{line.where()} has a score but no player’s name.")
            if not (written and (parts or self.hands)) or self.ask.ignores(written):
                continue
            if not isinstance(whose, str):
                if not self._may_be_a_player(written):
                    if any(score(row.at(at)) for at in columns + self.hands):
                        self._check_left_out(written, line.where())
                    continue
                if plain(line.winner) in YES or role_of(self.table.label(whose[0])) == "winner":
                    line.winner = written
                elif plain(line.winner) in NO or line.winner[:1].isdigit():
                    line.winner = ""
            if (name := self.ask.player(written)) in line.cells:
                raise TransferError(f"{line.where()}: two columns are both {name}’s. Give each its own name.")
            yield from (self._hand(line, name, at, row.at(at)) for at in self.hands if self.row_each)
            if parts:  # a part that can't be read is kept as it is, to be reported
                whole = parts[0] if len(parts) == 1 else str(sum(score(part) or 0 for part in parts))
                line.cells[name] = next((part for part in parts if score(part) is None), whole)
                if whose in self.totals:
                    line.totals[name] = row.at(self.totals[whose])
        if line.cells:
            yield line

    def _part(self, row: Row, column: int) -> str:
        """Returns a cell. One that is taken off gets a minus sign, whether or not it was written with one."""
        points = score(row.at(column)) if self.table.roles[column] == "minus" else None
        return str(-abs(points)) if points else row.at(column)

    def _may_be_a_player(self, written: str) -> bool:
        """Tells a name from a word such as “Total” or “Hands”, in a column of names."""
        if self.table.is_export or name_key(written) in self.ask.choices.players or plain(written) in ALSO_NAMES:
            return True
        return kind_of(written) == "round" and role_of(written) in (None, "name")

    def _check_left_out(self, written: str, where: str) -> None:
        """Refuses a bonus in a column of names, and asks about a name with a word, such as “Ann wins”."""
        if kind_of(written) == "extra":
            advice = "Add its points to a player’s score, or leave the row out."
            raise TransferError(f"{where}: {quoted(written)} is not a player. {advice}")
        if role_of(written) == "other" and is_name(written.split()[0]):
            self.ask.about_remark(written, where)

    def _hand(self, line: Line, name: str, column: int, text: str) -> Line:
        """Returns one cell of a player's row as a line. Its heading is its round, its game or its date."""
        heading = "Total" if self.table.roles[column] == "total" else self.table.heading.at(column)
        line = replace(line, cells={name: text}, rows={}, label="")
        if find_date(heading) or is_part_date(heading):
            line.date = heading
        elif is_game_label(heading) or (heading.isdigit() and role_of(self.table.label(self.at["name"][0])) == "game"):
            line.game = heading
        else:
            line.label = heading or str(self.hands.index(column) + 1)
        return line


def _gathered(table: Table, singles: list[Line]) -> list[Line]:
    """Puts together the scores of each round, where each line has only one player's."""
    if len({line.date for line in singles}) == len(singles):  # a form stamps each row with a time of its own
        for single in singles:
            single.date = date.text if (date := find_date(single.date)) else single.date
    gaps = {(above.row, below.row) for above, below in pairwise(singles) if below.row > above.row + 1}
    blocks: list[dict[str, Line]] = [{}]  # each holds the lines, by label, of rows in which no one has a round twice
    for single in _by_game(table, singles):
        [(name, text)] = single.cells.items()
        first, line = next(iter(blocks[-1].values()), single), blocks[-1].get(plain(single.label))
        same_game = single.date in ("", first.date) and single.game in ("", first.game)
        after_gap = line and not line.label and len(line.rows) > 1 and (max(line.rows.values()), single.row) in gaps
        starts_over = line is first and round_number(single.label) == 1 and _has_only_winners([*blocks[-1].values()])
        is_again = starts_over or (line and name in line.rows)
        if not same_game or single.titles is not first.titles or after_gap or is_again:
            blocks.append({})
            first = single
        line = blocks[-1].setdefault(plain(single.label), single)
        line.date, line.game = first.date, first.game
        if f"; {single.note};" not in f"; {line.note};" and len(line.note) < LONGEST_NOTE:
            line.note = "; ".join(filter(None, (line.note, single.note)))
        line.rows[name], line.cells[name] = single.row, text
        line.totals |= single.totals
        if not text:
            del line.cells[name]
        if single.winner not in line.winner.split("\n"):
            line.winner = f"{line.winner}\n{single.winner}".strip()
    for [line] in (block.values() for block in blocks if len(block) == 1 < len(blocks)):
        if len(line.rows) == 1 and round_number(line.label):
            fault = f"{next(iter(line.rows))}’s score has another date or game than the rest of its round"
            raise TransferError(f"{line.where()}: {fault}. Correct the row, or leave it out.")
    return [line for block in blocks for line in _in_order(list(block.values()))]


def _has_only_winners(lines: list[Line]) -> bool:
    """Tells whether each round has one player's score, and not always the same player's."""
    return all(len(line.rows) == 1 for line in lines) and len({(*line.rows,) for line in lines}) > 1


def _by_game(table: Table, singles: list[Line]) -> list[Line]:
    """Puts each game's scores together, if they are sorted by player or by round, or are our own in any order."""
    games = defaultdict(list)
    for line in singles:
        games[id(line.titles), line.date, line.game].append(line)
    is_full = all(getattr(line, role) for role in {"date", "game"} & {*table.roles} for line in singles)
    by_player, by_round = [(*line.cells,) for line in singles], [(line.date, line.game, line.label) for line in singles]
    is_sorted = any(len([*groupby(keys)]) == len({*keys}) for keys in (by_player, by_round))
    return [line for game in games.values() for line in game] if table.is_export or (is_full and is_sorted) else singles


def _in_order(lines: list[Line]) -> list[Line]:
    """Sorts numbered rounds, since one that the first player missed is met late."""
    if not all(round_number(line.label) for line in lines if kind_of(line.label) == "round"):
        return lines
    return sorted(lines, key=lambda line: (kind_of(line.label) == "total", round_number(line.label) or 9999))
