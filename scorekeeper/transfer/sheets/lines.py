"""Any shape of table as the same lines: one for each round, total or bonus, with a cell for each player."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

from scorekeeper.transfer.errors import TransferError, quoted

from .cells import has_figure, is_scored, number, plain, score
from .columns import Column
from .dates import date_in_column, find_date, is_part_date
from .names import Names
from .tables import SourceTable
from .tabs import SourceRow, place
from .words import GAME, Kind, Role, is_word, kind_of, names_a_line, player_in, role_of, round_number, words

RULE = "-–—_="
DITTO = ('"', "''", "'", "“", "”", "„", "〃", "ditto", "same")
YES = ("won", "win", "w", "winner", "yes", "y", "true", "1", "x", "✓", "✔")


class GameLabels(NamedTuple):
    """What the lines of one game have in common."""

    date: str = ""
    game: str = ""
    rules: str = ""

    @property
    def meaning(self) -> tuple[object, ...]:
        date = date_in_column(self.date) if self.date else None
        return (date[1:4] if date else plain(self.date), plain(self.game), plain(self.rules))

    def may_continue(self, above: "GameLabels") -> bool:
        """True if it differs only by blanks. A date or a number is often written beside a game's first row alone."""
        return GameLabels(*(own or other for own, other in zip(self, above, strict=True))).meaning == above.meaning


@dataclass(slots=True)
class ScoreLine:
    row: int
    key: GameLabels
    label: str
    kind: Kind
    note: str = ""
    cells: dict[str, str] = field(default_factory=dict)
    rows: dict[str, int] | None = None  # where each player's cell is, if they are not on one row
    results: dict[str, str] | None = None
    winner: str = ""  # as the sheet says it


class Caption(NamedTuple):
    """A break between games, with the row that announces the next, if any does."""

    row: SourceRow | None = None


def read_lines(table: SourceTable, columns: list[Column], names: Names) -> Iterator[ScoreLine | Caption]:
    layout = Layout(table, columns, names)
    written_out = _without_dittos(table.rows, layout.at.get("date", []) + layout.at.get("game", []))
    for captions, rows in groupby(written_out, lambda row: "date" not in layout.at and _is_caption(row)):
        if captions:
            yield from map(Caption, rows)
        else:
            read = layout.wide if table.shape == "wide" else layout.gather
            yield from read(row for row in rows if not layout.is_ruled(row))


class LoneScore(NamedTuple):
    """One score of a table that has no row for each round."""

    row: SourceRow
    key: GameLabels
    label: str
    slot: object  # tells the lines of a game apart; None to count each player's scores
    name: str
    text: str


class Layout:
    def __init__(self, table: SourceTable, columns: list[Column], names: Names) -> None:
        self.table, self.columns, self.names = table, columns, names
        self.totals_last = sorted(columns, key=lambda column: column.role == "total")
        self.at: dict[Role, list[int]] = {}
        self.people: dict[str, bool] = {}
        for column in columns:
            self.at.setdefault(column.role, []).append(column.index)

    def cell(self, row: SourceRow, role: Role) -> str:
        """Of several columns with one role, the first that is filled."""
        return next(filter(None, map(row.at, self.at.get(role, ()))), "")

    def date(self, row: SourceRow) -> str:
        """Day, month and year may each have a column."""
        if len(self.at.get("date", ())) < 2:
            return self.cell(row, "date")
        parts = {words(self.table.heading.at(index)): row.at(index) for index in self.at["date"]}
        whole = "-".join(parts.get(part, "") for part in ("year", "month", "day"))
        found = next((text for text in (*parts.values(), whole) if date_in_column(text)), None)
        return found or " ".join(filter(None, parts.values()))

    def key_and_label(self, row: SourceRow) -> tuple[GameLabels, str]:
        date, label = self.date(row), self.cell(row, "round")
        game = " ".join(filter(None, map(row.at, self.at.get("game", ()))))
        if date and kind_of(date) != "round" and not find_date(date):
            date, game, label = "", "", date
        if not label and not date and game and kind_of(game) != "round":
            game, label = "", game
        if not (date or game or label):  # “Total” is written in whichever column was handy
            others = [row.at(index) for index in self.at.get("other", ()) if index < 2 or "round" in self.at]
            label = next((cell for cell in others if kind_of(cell) != "round"), "")
            label = label or next((cell for cell in row.cells if words(cell) in ("total", "totals")), "")
        return GameLabels(date, game, self.cell(row, "rules")), label

    def wide(self, rows: Iterable[SourceRow]) -> Iterator[ScoreLine]:
        players = [column for column in self.columns if column.role == "player"]
        seats = [(column.index, self.names(player_in(column.heading) or column.label)) for column in players]
        for row in rows:
            key, label = self.key_and_label(row)
            filled = [cell for cell in row.cells if cell]
            if len(filled) == 2 and role_of(filled[0]) == "result" and is_word(filled[1]):
                yield ScoreLine(row.number, key, label, "summary", winner=filled[1])
                continue
            line = ScoreLine(row.number, key, label, kind_of(label), self.cell(row, "note"))
            line.winner = winner if is_word(winner := self.cell(row, "result")) else ""
            for index, name in seats:
                if text := row.at(index):
                    if name in line.cells:
                        raise TransferError(
                            f"{self.where(row)}: two columns are both {name}’s. Give each its own name."
                        )
                    line.cells[name] = text
                    if not self.table.heading.at(index) and plain(name).startswith("column "):
                        raise TransferError(f"{self.where(row)}: {name} has {quoted(text)} but no name above it.")
            remark = not any(is_scored(text) or text[0] == "=" for text in line.cells.values())
            if line.cells and not (remark and not names_a_line(label) and not date_in_column(key.date)):
                yield line

    def entries(self, row: SourceRow, last: GameLabels) -> Iterator[LoneScore]:
        key, label = self.key_and_label(row)
        name = self.cell(row, "name")
        # Our own export, which has columns of rules and results, may hold a player with any name at all.
        if not {"result", "rules"} <= self.at.keys() and name and not self.is_player(name, row):
            return
        if not name:
            scores = [self.cell(row, role) for role in ("score", "player")]
            if any(map(has_figure, scores)) and kind_of(label) == "round" and (self.table.shape == "long" or any(key)):
                raise TransferError(f"{self.where(row)} has a score but no player’s name.")
            return
        if not any(map(is_scored, row.cells)) and len(row.cells) < 3 and role_of(self.table.heading.at(0)) != "name":
            return
        name = self.names(name)
        if self.table.shape == "long":
            text = self.score(row)
            key = last if kind_of(label) != "round" and not any(key) else key
            yield LoneScore(row, key, label, round_number(label) or plain(label) or None, name, text)
            return
        for column in self.totals_last:
            heading, text = column.heading, row.at(column.index)
            if column.role == "player" and (find_date(heading) or is_part_date(heading)):
                yield LoneScore(row, key._replace(date=heading), "", None, name, text)
            elif column.role == "player" and GAME.match(words(heading)):
                yield LoneScore(row, key._replace(game=heading), "", None, name, text)
            elif column.role in ("player", "total", "score"):
                yield LoneScore(row, key, heading if column.role == "player" else "Total", column.index, name, text)
            elif kind_of(heading) == "extra":
                yield LoneScore(row, key, heading, column.index, name, text)

    def score(self, row: SourceRow) -> str:
        """A score in parts is their sum. A part that can't be read is given as it is, to be reported."""
        if "score" not in self.at and "total" not in self.at:
            raise TransferError(f"{self.where(self.table.heading)}: head the column of each player’s score “Score”.")
        parts = [cell for index in self.at.get("score", ()) if (cell := row.at(index))]
        if len(parts) < 2:
            return self.cell(row, "score" if "score" in self.at else "total")
        return next((part for part in parts if score(part) is None), str(sum(score(part) or 0 for part in parts)))

    def is_ruled(self, row: SourceRow) -> bool:
        """True of a line drawn across the sheet. Where rows have no labels, single dashes are a round of zeros."""
        if not "".join(row.cells).strip(RULE):
            return len(self.at) > 1 or max(map(len, row.cells)) > 1
        scores = [row.at(index) for index in self.at.get("player", ())]
        return bool(scores) and all(len(cell) > 2 and not cell.strip(RULE) for cell in scores)

    def is_player(self, name: str, row: SourceRow) -> bool:
        """Max and Min are people, unless their first row just picks from the rows above it."""
        pick = {"max": max, "min": min}.get(words(name))
        if not pick:
            return kind_of(name) == "round" and not role_of(name)
        if name not in self.people:
            above = [other for other in self.table.rows if other.number < row.number]
            above = [other for other in above if kind_of(self.cell(other, "name")) == "round"]
            columns = [[number(line.at(index)) or 0 for line in (row, *above)] for index in self.at.get("player", ())]
            self.people[name] = len(above) < 2 or not columns or any(own != pick(rest) for own, *rest in columns)
        return self.people[name]

    def gather(self, rows: Iterable[SourceRow]) -> Iterator[ScoreLine | Caption]:
        entries: list[LoneScore] = []
        for row in rows:
            entries += self.entries(row, entries[-1].key if entries else GameLabels())
        stretches = [list(stretch) for _, stretch in groupby(_carried_down(entries), lambda entry: entry.key.meaning)]
        if 2 * sum(len({entry.name for entry in stretch}) == 1 for stretch in stretches) > len(stretches):
            games: dict[object, list[LoneScore]] = {}  # sorted by player, so a game's scores are scattered
            for stretch in stretches:
                games.setdefault(stretch[0].key.meaning, []).extend(stretch)
            stretches = list(games.values())
        for stretch in stretches:
            lines: dict[object, ScoreLine] = {}
            counts: dict[str, int] = {}
            for row, key, label, slot, name, text in stretch:
                counts[name] = counts.get(name, 0) + 1
                slot = ("count", counts[name]) if slot is None else slot
                if slot in lines and name in (lines[slot].rows or ()):
                    if slot != next(iter(lines)) or (len(lines) == 1 and self.table.shape == "long"):
                        raise TransferError(f"{self.where(row)}: {name} already has a score for round {quoted(label)}.")
                    yield from _in_order(lines.values())
                    yield Caption()
                    lines = {}
                if slot not in lines:
                    lines[slot] = ScoreLine(row.number, key, label, kind_of(label), rows={})
                self.add(lines[slot], row, name, text)
            yield from _in_order(lines.values())

    def add(self, line: ScoreLine, row: SourceRow, name: str, text: str) -> None:
        if line.rows is not None:
            line.rows[name] = row.number
        if text:
            line.cells[name] = text
        line.note = line.note or self.cell(row, "note")
        if result := self.cell(row, "result"):
            line.results = (line.results or {}) | {name: plain(result)}
            if plain(result) in YES:
                line.winner = f"{line.winner} and {name}" if line.winner else name
            elif role_of(result) is None and self.names.knows(result):
                line.winner = result

    def where(self, row: SourceRow) -> str:
        return place(self.table.tab, row.number)


def _without_dittos(rows: list[SourceRow], columns: list[int]) -> Iterator[SourceRow]:
    above: dict[int, str] = {}
    for row in rows:
        for column in columns:
            if column in above and row.at(column).lower() in DITTO:
                row = row._replace(cells=[*row.cells[:column], above[column], *row.cells[column + 1 :]])
            elif row.at(column):
                above[column] = row.at(column)
        yield row


def _carried_down(entries: list[LoneScore]) -> Iterator[LoneScore]:
    """Fills in a blank date or game while the game's number stays, or no score of the game comes a second time."""
    above, seen = GameLabels(), set[tuple[str, object]]()
    for entry in entries:
        stays = entry.key.game or (entry.name, entry.slot) not in seen
        if entry.key != above and stays and entry.key.may_continue(above):
            entry = entry._replace(key=above)
        elif entry.key != above:
            above, seen = entry.key, set()
        seen.add((entry.name, entry.slot))
        yield entry


def _in_order(lines: Iterable[ScoreLine]) -> list[ScoreLine]:
    """A round that the first player missed is met late, so numbered rounds are sorted."""
    filled = [line for line in lines if line.cells]
    rounds = [line for line in filled if line.kind == "round"]
    if all(round_number(line.label) for line in rounds):
        ordered = iter(sorted(rounds, key=lambda line: round_number(line.label) or 0))
        return [next(ordered) if line.kind == "round" else line for line in filled]
    return filled


def _is_caption(row: SourceRow) -> bool:
    """True of “Game 2”, or of a date, on a row with no scores."""
    filled = [cell for cell in row.cells if cell]
    if len(filled) == 2 and role_of(filled[0]) in ("date", "game"):
        return True
    if len(filled) > 3 or any(is_scored(cell) and not find_date(cell) for cell in filled):
        return False
    return bool(GAME.match(words(filled[0])) or any(map(find_date, filled)))
