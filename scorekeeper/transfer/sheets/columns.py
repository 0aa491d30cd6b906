"""Proposes what each column of a table is, from its heading and its cells, unless the user has said."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import pairwise
from statistics import fmean

from scorekeeper.rummy.words import listed
from scorekeeper.store.names import name_key
from scorekeeper.transfer.errors import quoted

from .cells import has_figure, is_away, is_scored, number, plain
from .choices import Asker
from .dates import date_in_column, find_date, is_part_date
from .tables import Table, has_scores
from .titles import game_in
from .words import (
    EXTRA,
    ROLES,
    Role,
    is_game_label,
    is_name,
    is_score_word,
    kind_of,
    labels_a_line,
    player_in,
    role_of,
    round_number,
    words,
)

ALSO_NAMES = ("low", "high", "best", "wild", "day", "tally", "lead", "home")
LABELS_ROUNDS = re.compile(r"cards( dealt)?|.* of cards|wilds?|wild cards?|contract|phase|step|level|goal|no|nr|id|")
CAPITALS = re.compile(r"[^\Wa-z][\w.’'-]*(( | ?[&+/] ?| and )[^\Wa-z][\w.’'-]*)*")
SCORE_OF_A_ROLE = re.compile(r"(winning|losing|their|winner|loser|opponent)( s)? (score|points|pts|total)")


@dataclass(eq=False)
class Column:
    at: int
    heading: str
    label: str  # its heading, or else its letter
    cells: list[str]  # one for each row of scores
    role: Role | None = None  # None until it is known
    chosen: bool = False  # by the user

    def __post_init__(self) -> None:
        self.said, self.filled = words(self.heading), [cell for cell in self.cells if cell][:200]
        self.numeric = self.mostly(lambda cell: is_scored(cell) or is_away(cell))
        self.has_names = self.mostly(lambda cell: is_name(cell) and not is_score_word(cell))

    def mostly(self, test: Callable[[str], object]) -> bool:
        return 2 * sum(bool(test(cell)) for cell in self.filled) > len(self.filled)

    @property
    def counts_up(self) -> bool:
        """Whether it counts 1, 2, 3, perhaps starting again, as rounds do in any language."""
        figures = [number(cell) or 0 for cell in self.filled]
        counts = figures[:1] == [1] and sum(figures) > 4 and all(b in (a, a + 1, 1) for a, b in pairwise(figures))
        return counts and (self.at == 0 or not is_name(self.heading))  # or it may be someone's wins so far


def propose_roles(table: Table, ask: Asker) -> list[Role]:
    if table.is_export:
        return ["date", "game", "rules", "round", "name", "score", "winner", "note"]
    rows = [row for row in table.rows if has_scores(row) and table.row_key(row.number) not in ask.answers]
    rows = [row for row in rows if kind_of(row.at(0)) == kind_of(row.at(1)) == "round"] or rows or table.rows
    width = max(len(row.cells) for row in (table.heading, *table.rows))
    columns = [Column(at, table.heading.at(at), table.label(at), [row.at(at) for row in rows]) for at in range(width)]
    headings = {column.said for column in columns}
    for column in columns:
        chosen = next((role for role in ROLES if role == ask.answers.get(f"column:{plain(column.label)}")), None)
        column.role, column.chosen = chosen or _by_heading(column, headings, ask), bool(chosen)
    _find_names(columns)
    _find_labels(columns)
    if _having(columns, "name") and not _having(columns, "hand"):
        _find_scores_beside_names(columns, ask)
    _find_players(columns, ask)
    return [column.role or "other" for column in columns]


def is_player(name: str, why: str, ask: Asker, *, likely: bool) -> bool:
    answers = {"player": "Yes", "other": "No, leave it out"}
    proposed = "player" if likely else "other"
    return ask(f"column:{plain(name)}", "", f"Is {quoted(name)} a player?", why, answers, proposed) == "player"


def _having(columns: list[Column], *roles: Role | None) -> list[Column]:
    return [column for column in columns if column.role in roles]


def _give(role: Role | None, columns: Iterable[Column]) -> None:
    for column in columns:
        column.role = column.role if column.chosen else role


def _by_heading(column: Column, headings: set[str], ask: Asker) -> Role | None:
    role = role_of(column.heading)
    if not column.filled:
        return role if role in (None, "date") else "other"
    if role != "note" and column.mostly(date_in_column if role == "date" else find_date):
        return "date"
    if column.mostly(re.compile("[$£€¢%]").search):
        return "other"
    if column.at == 0 and labels_a_line(column.heading) and not column.has_names:
        return "round"  # “Game 2” or a date, in the corner
    if column.said in ("table", "group") and all(len(cell) < 3 for cell in column.filled):
        return "game"
    if column.said in ("rounds", "hands", "games") and column.numeric and not column.counts_up:
        return "other"  # how many there were
    is_large = (column.said in ALSO_NAMES or role in ("winner", "note")) and 31 < max(
        number(cell) or 0 for cell in column.filled
    ) < 10_000
    if is_large or (column.numeric and name_key(column.heading) in ask.choices.players):
        return None
    if column.said == "day" and "month" not in headings and not column.mostly(is_part_date):
        return "other" if "date" in headings else "game"
    if role in ("game", None) and any(map(_names_a_game, column.filled)) and (role or not column.numeric):
        return "rules" if role or column.mostly(_names_a_game) else None
    if role == "game" and {*column.filled} == {"500"}:
        return "rules"
    if SCORE_OF_A_ROLE.fullmatch(column.said):
        return "other" if "final score" in headings else "score"
    return role


def _names_a_game(cell: str) -> bool:
    return number(cell) is None and (plain(cell) == "rummy" or game_in(cell)[1])


def _find_names(columns: list[Column]) -> None:
    """Settles which columns hold players' names, and so whether the players are in rows."""
    owners = {words(player_in(column.heading)): column for column in columns if column.numeric}
    for column in columns:
        if column.has_names and column.said and (owner := owners.get(column.said.removesuffix(" name"))):
            _give("name", [column])  # “Home” and “Home score”, or “Guest name” and “Guest”
            _give("score", [owner])
    if len(_having(columns, "score")) > 1 and not _having(columns, "name"):  # “1st, Score, 2nd, Score”
        _give("name", (column for column, after in pairwise(columns) if column.has_names and after.role == "score"))
    names, scores = _having(columns, "name"), _having(columns, "score")
    players = [column for column in _having(columns, None) if column.numeric and not column.counts_up]
    for column in names:
        if column.numeric and not _having(columns, "score", "total"):
            _give(None if re.search(r"[ \d]\w?$", column.heading) else "round", [column])  # “Team 1” heads scores
        elif (column.said == "team" or not column.has_names) and any(o.has_names for o in names if o is not column):
            _give("other", [column])
        elif not scores and (column.said == "loser" or column.mostly(labels_a_line)):
            _give("other" if column.has_names else "round", [column])
    if len(scores) > len(_having(columns, "name")) and not players:  # “Winner, Loser, Winning score, Losing score”
        _give("name", (column for column in _having(columns, "winner") if column.has_names))
    free = [
        c for c in columns if c.has_names and (c.role in (None, "other", "round") or (c.at == 0 and c.role != "name"))
    ]
    if not any(column.heading for column in columns):
        _give("name", free)
    elif not _having(columns, "name") and sum(is_name(column.heading) for column in players) < 2:
        _give("name", free[:1])


def _find_labels(columns: list[Column]) -> None:
    """Finds the rounds, games and dates that no heading names, among the columns before the first scores."""
    headings, named = {column.heading for column in columns}, bool(_having(columns, "name"))
    for column in _having(columns[:-1], None, "other"):
        if not column.filled or {*column.filled} <= headings:  # those are the dealers
            continue
        is_a_tally = not named and is_name(column.heading) and any(a == b for a, b in pairwise(column.filled))
        if (named and not column.heading) or (
            not column.role and column.numeric and (is_a_tally or not column.counts_up)
        ):
            break
        if not column.said and column.mostly(is_part_date) and not _having(columns, "date"):
            _give("date", [column])
        elif (LABELS_ROUNDS.fullmatch(column.said) or (column.counts_up and not column.role)) and not _having(
            columns, "round"
        ):
            # Numbers that never start again may count games as well as rounds.
            endless = column.numeric and len({*column.filled}) == len(column.filled)
            is_id = endless and (column.said == "id" or _having(columns, "date", "game"))
            _give("other" if is_id else "round", [column])
    _give("game", (column for column in _having(columns, "round") if column.mostly(is_game_label)))


def _find_scores_beside_names(columns: list[Column], ask: Asker) -> None:
    names, totals = _having(columns, "name"), _having(columns, "total")
    if _having(columns, "score") and re.search("opponent|guest|visitor", names[0].said):
        return  # the others have columns of their own
    unknown = [column for column in _having(columns, None) if any(map(has_figure, column.filled))]
    bare = [c for c in columns[names[0].at :] if not c.heading and c.numeric and c.role == "other"]
    parts = [column for column in unknown if re.search(r"\b(scores?|points|pts)\b", column.said)]
    labelled = any(labels_a_line(c.heading) or is_part_date(c.heading) for c in unknown if c not in parts)
    _give("other", (column for column in _having(columns, None) if column not in unknown))
    if labelled or (not parts and not _having(columns, "score", "round") and len(unknown) > 1):
        _give("total", _having(columns, "score"))
        _give("hand", unknown)
    elif not _having(columns, "score") and len(bare) > len(names):
        _give("hand", bare)
    else:
        if not _having(columns, "score"):
            _give("score", parts or bare or totals[-len(names) :] or unknown[: len(unknown) == 1])
        found = bool(_having(columns, "score"))
        for column in (column for column in unknown if column.role is None):
            column.role = _part_of_a_score(column, ask) if EXTRA.match(column.said) or not found else "other"


def _find_players(columns: list[Column], ask: Asker) -> None:
    if not _having(columns, "name"):
        _give("other", _having(columns, "score"))
        if not any(column.numeric for column in _having(columns, None)):  # “Ann total, Bob total”
            _give("player", (column for column in _having(columns, "total") if is_name(player_in(column.heading))))
    numeric = [column for column in _having(columns, None, "player") if column.numeric]
    headings = [player_in(column.heading).replace("_", " ") for column in columns]
    split = [heading.rpartition(" ") for heading in headings]  # “Ann bonus” is an owner and a part
    owners, parts = Counter(owner for owner, _, _ in split), Counter(part for owner, _, part in split if owner)
    several = sum(count > 1 for owner, count in owners.items() if owner)
    for at, (column, (owner, _, part)) in enumerate(zip(columns, split, strict=True)):
        follows_players = not column.heading and column.numeric and numeric and numeric[0].at < at
        if column.chosen or (column.role and not follows_players):
            continue
        if not column.numeric:
            column.role = _with_words(column, headings, numeric, ask)
        elif _restates(column, columns[headings.index(owner) if owner and owner in headings else at - 1], numeric):
            column.role = "other"
        elif follows_players or round_number(column.heading) is not None:
            why, likely = "It has numbers, but no name above them.", columns[at - 1].role == "player"
            column.role = "player" if is_player(column.label, why, ask, likely=likely) else "other"
        elif EXTRA.match(column.said) or (
            owner and (owner in headings or (owners[owner] > 1 and parts[part] == several > 1))
        ):
            column.role = _part_of_a_score(column, ask, part)
        elif name_key(column.heading) not in ask.choices.players and (why := _stands_out(column, columns, numeric)):
            column.role = "player" if is_player(column.label, why, ask, likely=False) else "other"
        else:
            column.role = "player"
    if not _having(columns, "hand"):
        _give("other", _having(columns, "total"))


def _stands_out(column: Column, columns: list[Column], numeric: list[Column]) -> str:
    """Returns a reason why a column of numbers is unlike the players' columns, or ""."""
    rest = [other for other in numeric[:40] if other is not column and other.role in (None, "player")]
    if len(rest) < 2 or "0" in column.cells:  # it has gone out, or lost a hand
        return ""
    if not CAPITALS.fullmatch(player_in(column.heading)) and all(CAPITALS.fullmatch(other.heading) for other in rest):
        return "It isn’t written like the other names."
    together = rest[-1].at - rest[0].at == len(rest) - 1
    if together and any(other.filled and not other.numeric for other in columns[rest[-1].at : column.at]):
        return "It stands apart from the other players."
    if len(column.cells) > 1 and len({*column.cells}) == 1 and number(column.cells[0]) and len({*rest[0].cells}) > 1:
        return f"It is {column.cells[0]} in every row."
    return ""


def _with_words(column: Column, headings: list[str], numeric: list[Column], ask: Asker) -> Role:
    """Returns the role of a column that is mostly words. It may still be a player's, with “Drop” or “Gin”."""
    cells = [*dict.fromkeys(column.filled)]
    if not cells or any(cell[0] == "=" for cell in cells):  # a formula that was never worked out must be reported
        return "player"
    likely = len(numeric) < 2 or numeric[0].at < column.at < numeric[-1].at or any(map(has_figure, cells))
    if not (likely or any(map(is_score_word, cells))) or cells[0] in headings:
        return "other"
    why = f"Its column has {listed(map(quoted, cells[:3]))}."
    return "player" if is_player(column.label, why, ask, likely=likely) else "other"


def _part_of_a_score(column: Column, ask: Asker, part: str = "") -> Role:
    text, detail = f"Does {quoted(column.heading)} count in the score?", "Any columns like it are read in the same way."
    answers: dict[Role, str] = {"score": "Yes, add it on", "other": "No, leave it out"}
    if part and not EXTRA.match(column.said):
        answers["player"] = "It is another player"
    return ask(f"part:{plain(part or column.heading)}", "", text, detail, answers)


def _restates(column: Column, before: Column, numeric: list[Column]) -> bool:
    """Tells whether a column is a running total of the one before it, or each row's sum, gap, least or most."""
    rows = [at for at, cell in enumerate(column.cells[:200]) if cell]
    written, added = ([number(each.cells[at]) or 0 for at in rows] for each in (column, before))
    steps = zip(written, added, [0, *written], strict=False)
    runs = any(written) and before is not column and all(now in (was + points, points) for now, points, was in steps)
    if runs and (len(rows) > 2 or not column.heading) and (written != added or not column.heading):
        return True
    if len({*written}) < 2 or len(numeric) < 2 or column.at < numeric[-1].at or max(written) < 4:
        return False
    others = [[number(other.cells[at]) or 0 for other in numeric[:40] if other is not column] for at in rows]
    ways: list[Callable[[list[int]], float]] = [sum, lambda scores: max(scores) - min(scores), fmean]
    ways += [min, max] if column.said in ("min", "max") or role_of(column.heading) else []
    pairs = list(zip(others, written, strict=True))
    return len(others[0]) > 1 and any(all(abs(way(row) - own) < 1 for row, own in pairs) for way in ways)
