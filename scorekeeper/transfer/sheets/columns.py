"""Proposes what each column of a table is, from its heading and its cells, unless the user has said."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from itertools import pairwise

from scorekeeper.store.names import name_key
from scorekeeper.transfer.errors import quoted

from .cells import has_figure, is_away, is_scored, number, plain
from .choices import Asker
from .dates import date_in_column, find_date, is_part_date
from .tables import Table, has_scores
from .titles import game_in
from .words import (
    ALSO_NAMES,
    CONTRACT,
    EXTRA,
    FIRST,
    PLACES,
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

TAKEN_OFF = re.compile(r"(?i)\b(left|minus|in.hand|deadwood)\b| [-−]$")
ALSO_POINTS = ("cards", "jokers", "wilds", "out", "went out")  # as parts of a score in Canasta
LABELS_ROUNDS = re.compile(r"cards( dealt)?|.* of cards|wilds?|wild cards?|contract|phase|step|level|goal|no|nr|id|")


class Column:
    def __init__(self, at: int, heading: str, cells: list[str], chosen: str | None) -> None:
        self.at, self.heading, self.said = at, heading, words(heading)
        self.owner, _, self.part = re.sub(r"(['’]s)?[ _]", " ", plain(player_in(heading))).rpartition(" ")
        self.cells, self.filled = cells[:200], [cell for cell in cells if cell][:200]
        self.role = self.chosen = next((role for role in ROLES if role == chosen), None)
        self.numeric = self.mostly(lambda cell: is_scored(cell) or is_away(cell))
        self.has_names = self.mostly(lambda cell: is_name(cell) and not is_score_word(cell))
        self.figures = [number(cell) or 0 for cell in self.filled]
        # It counts 1, 2, 3, perhaps starting again, as rounds do in any language.
        counts = [number(cell) or 0 for cell in self.filled if not is_name(cell)]
        steps = all(after in (before, before + 1, 1) for before, after in pairwise(counts))
        self.counts_up = steps and counts[:1] == [1] and sum(counts) > 4

    def mostly(self, test: Callable[[str], object]) -> bool:
        return 2 * sum(bool(test(cell)) for cell in self.filled) > len(self.filled)


def propose_roles(table: Table, ask: Asker) -> list[Role]:
    """Goes by the headings first. The columns that they leave are names, labels of rounds, or else scores."""
    if table.is_export:
        return ["date", "game", "rules", "round", "name", "score", "winner", "note"]
    rows = [row for row in table.rows if has_scores(row) and kind_of(row.at(0)) == kind_of(row.at(1)) == "round"]
    rows = [row for row in rows or table.rows if table.row_key(row.number) not in ask.answers]
    columns = []
    for at in range(max(len(row.cells) for row in (table.heading, *table.rows))):
        chosen = ask.answers.get(f"column:{plain(table.label(at))}")
        columns.append(Column(at, table.heading.at(at), [row.at(at) for row in rows], chosen))
    for column in columns:
        column.role = column.chosen or _by_heading(column, table, ask)
    _choose_dates(columns, table, ask)
    _find_names(columns)
    _find_labels(columns)
    names = _having(columns, "name")
    if not names:
        _give("other", _having(columns, "score"))
    if names and not re.search("opponent|guest|visitor", names[0].said):
        _find_scores_beside_names(columns, ask)
    else:
        _find_players(columns, ask)
    return [column.role or "other" for column in columns]


def _having(columns: list[Column], *roles: Role | None) -> list[Column]:
    return [column for column in columns if column.role in roles]


def _give(role: Role, columns: Iterable[Column]) -> None:
    for column in columns:
        column.role = column.chosen or role


def _by_heading(column: Column, table: Table, ask: Asker) -> Role | None:
    role = role_of(column.heading)
    if role != "note" and column.mostly(date_in_column if role == "date" else find_date):
        return "date"
    if (role and role != "date" and not column.filled) or column.mostly(re.compile("[$£€¢%]").search):
        return "other"
    if role == "round" and column.has_names and {*column.filled} <= {*table.heading.cells}:
        return "other"  # whose deal it was
    may_be_a_part = column.said in ALSO_POINTS and not table.is_headed("score")
    is_scores = (_may_be_a_name(column, table) or may_be_a_part) and max(column.figures, default=0) > 31
    if is_scores or (column.numeric and name_key(column.heading) in ask.choices.players):
        return None
    if column.at == 0 and labels_a_line(column.heading) and not column.has_names:
        return "round"  # “Game 2” or a date, in the corner
    if column.said in ("rounds", "hands", "games") and column.numeric and not column.counts_up:
        return "other"  # how many there were
    if role == "name" and (column.numeric or column.mostly(labels_a_line)):
        return None if re.search(r"[ \d]\w?$", column.heading) else "round"  # “Player 1” may head scores
    named = [cell for cell in column.filled if number(cell) is None and (plain(cell) == "rummy" or game_in(cell)[1])]
    if role == "game" and (named or {*column.filled} == {"500"}):
        return "rules"
    return "rules" if not role and 2 * len(named) > len(column.filled) else role


def _may_be_a_name(column: Column, table: Table) -> bool:
    """Tells whether a heading such as “Low” or “Jo Place” may be a player's. Beside “Jo”, “Jo Place” is her place."""
    own = column.said.split()
    rest = [word for word in own if word not in (*ALSO_NAMES, "place", "rank", "sum")]
    if len(own) == 2 and len(rest) == 1 and column.heading.istitle() and is_name(rest[0]):
        return sum(bool({*own} & {*words(cell).split()}) for cell in table.heading.cells) == 1
    return column.said in ALSO_NAMES and table.heading.cells.count(column.heading) == 1


def _choose_dates(columns: list[Column], table: Table, ask: Asker) -> None:
    """Asks which column has the day of play, if several have whole dates that differ. A timestamp is a last resort."""
    dated = [each for each in _having(columns, "date") if each.said != "timestamp" and each.mostly(date_in_column)]
    labels = {each: table.label(each.at) for each in dated}
    if len({*map(plain, labels.values())}) < len(dated):
        labels = {each: f"{label} (column {each.at + 1})" for each, label in labels.items()}
    by_name = {plain(label): each for each, label in labels.items()}
    rows = zip(*(map(date_in_column, each.cells) for each in by_name.values()), strict=True)
    if any(one.days != other.days for row in rows for one, other in pairwise(filter(None, row))):
        answers = {name: labels[each] for name, each in by_name.items()}
        proposed = next((name for name in answers if "date" in name), "")
        chosen = ask("date-column", "", "Which column has the day of play?", "Their dates differ.", answers, proposed)
        _give("other", (each for each in dated if each is not by_name[chosen]))


def _find_names(columns: list[Column]) -> None:
    """Looks for the players' names in the rows, if the headings don't have them: one name for each score."""
    scores = {words(player_in(each.heading)): each for each in _having(columns, None) if each.numeric}
    for column in columns:  # “Guest name” goes with “Guest”, and “Team 1” with “Team 1 score”
        is_a_seat = column.has_names and re.search(r"( name|\d| [ab])$", column.said) and not column.numeric
        if is_a_seat and (owner := scores.get(column.said.removesuffix(" name"))):
            _give("name", [column])
            _give("score", [owner])
    if not _having(columns, "name"):
        teams = [column for column in columns if re.fullmatch(r"team( ?\d| [ab])?", column.said) and column.has_names]
        _give("name", teams if _having(columns, "score", "round", "total") else [])
    players = [each for each in _having(columns, None) if each.numeric and is_name(each.heading) and not each.counts_up]
    if any(column.heading == "10" for column in columns):  # then J, Q and K are wild cards, and not initials
        players = [each for each in players if each.heading not in ("J", "Q", "K")]
    wanted = max(len(_having(columns, "score")), 1) if any(column.heading for column in columns) else len(columns)
    if len(players) < 2 and len(_having(columns, "name")) < wanted:
        _give("name", [column for column in columns if column.has_names and column.role != "note"][:wanted])


def _find_labels(columns: list[Column]) -> None:
    """Finds the rounds, games and dates that no heading names, among the columns before the first scores."""
    headings = {column.heading for column in columns}
    for column in _having(columns[:-1], None, "other"):
        counts = column.counts_up and (column.at == 0 or not is_name(column.heading))
        has_contracts = column.mostly(lambda cell: CONTRACT.search(words(cell)))
        if (column.numeric and not column.role and not counts) or (_having(columns, "name") and not column.heading):
            break
        if not column.said and column.mostly(is_part_date) and not {*column.filled} <= headings:
            _give("date", [column])
        elif (counts or LABELS_ROUNDS.fullmatch(column.said) or has_contracts) and not {*column.filled} <= headings:
            # Beside dates or games, numbers that never start again are ids.
            is_id = column.numeric and len({*column.filled}) == len(column.filled) and _having(columns, "date", "game")
            _give("other" if is_id or _having(columns, "round") else "round", [column])
    _give("game", (column for column in _having(columns, "round") if column.mostly(is_game_label)))


def _find_scores_beside_names(columns: list[Column], ask: Asker) -> None:
    """Finds a column for each round, or else one score for each column of names."""
    if not _having(columns, "name")[1:]:
        _give("other", (column for column in _having(columns, "score") if re.match("winn|los", column.said)))
    has_games = any(is_game_label(c.heading) or find_date(c.heading) or is_part_date(c.heading) for c in columns)
    if not (has_games or _having(columns, "winner", "name")[1:]):  # places over several games name no game's winner
        _give("winner", [each for each in _having(columns, "other") if each.said in PLACES and FIRST & {*each.cells}])
    names, scores, totals = (_having(columns, role) for role in ("name", "score", "total"))
    unknown = [c for c in columns if not c.role or (not c.heading and c.at > names[0].at and c.role == "other")]
    unknown = [column for column in unknown if any(map(has_figure, column.filled)) and not column.chosen]
    scores = scores or [column for column in unknown if re.search(r"\b(scores?|points|pts)\b", column.said)]
    labelled = any(labels_a_line(c.heading) or is_part_date(c.heading) for c in unknown if c not in scores)
    rounds = _having(columns, "round")
    if labelled:  # unless it is headed as rounds, a column that counts up only numbers the players
        rounds = [column for column in rounds if column.chosen or role_of(column.heading) == "round"]
    if _having(columns, "hand") or (not rounds and (labelled or (unknown[1:] and not (scores or names[1:])))):
        _give("total", scores)
        _give("hand", unknown)
        return
    _give("other", totals)
    _give("score", scores or totals[-len(names) :] or unknown[: len(names)])
    for column in unknown:
        is_one_of_several = column in scores and scores[1:] and not names[1:]
        is_the_only_part = column.said == "minus" and not unknown[1:]  # beside “Plus”, it may be in the score already
        may_be_taken_off = is_the_only_part or (is_one_of_several and TAKEN_OFF.search(column.heading))
        may_be_points = column.said == "minus" or (column.numeric and max(map(abs, column.figures)) > 12)
        if may_be_taken_off or (column.role != "score" and (EXTRA.match(column.said) or not (scores or totals))):
            column.role = _part_of_a_score(column, column.heading, ask)
        elif column.role != "score" and scores and may_be_points and not names[1:]:
            column.role = _part_of_a_score(column, column.heading, ask, "other")


def _find_players(columns: list[Column], ask: Asker) -> None:
    """Takes each column that is left for a player, unless it holds words, or a running total, or part of a score."""
    if not any(column.numeric for column in _having(columns, None)):  # as in “Ann total, Bob total”
        _give("player", (column for column in _having(columns, "total") if " " in column.heading))
    _give("other", _having(columns, "total"))
    numeric = [column.at for column in _having(columns, None, "player") if column.numeric] or [0]
    owners = Counter(column.owner or column.part for column in _having(columns, None))
    parts = Counter(column.part for column in columns)
    for before, column in pairwise([columns[0], *columns]):
        owner, part = column.owner, column.part
        # “Ann melds” is a part of a score, but “Aunt Sue” and “Tom Jr” are not.
        is_part = owners[owner] > 1 and (parts[part] > 1 or (parts[owner] and len(part) > 2))
        if column.chosen or (column.role and (column.heading or not column.numeric or column.at < numeric[0])):
            continue
        if not column.numeric:
            has_scores = any(has_figure(cell) or is_score_word(cell) or cell[0] == "=" for cell in column.filled)
            among = len(numeric) < 2 or numeric[0] < column.at < numeric[-1]
            among = among and not {*column.filled} <= {each.heading for each in columns}  # such as who went out
            column.role = "player" if has_scores or among or not column.filled else "other"
        elif column.said[:1].isalpha() and round_number(column.heading) is not None:
            column.role = "other"  # “R2” is a round, and nobody's name
        elif column is not before and _is_running_total(column, before):
            column.role = _running_total_or_player(column, before, ask)
        elif (EXTRA.match(column.said) or is_part) and name_key(column.heading) not in ask.choices.players:
            has_own_score = {f"{owner} score", f"{owner} net"} & ({each.said for each in columns} - {column.said})
            proposed: Role = "other" if has_own_score and not EXTRA.match(column.said) else "score"
            column.role = _part_of_a_score(column, part, ask, proposed)
        else:
            column.role = "player"


def _is_running_total(column: Column, before: Column) -> bool:
    added = [number(cell) or 0 for cell, own in zip(before.cells, column.cells, strict=True) if own]
    steps = zip([0, *column.figures], added, column.figures, strict=False)
    is_enough = not column.heading or (len(added) > 2 and added != column.figures)
    return is_enough and any(added) and all(now in (was + points, points) for was, points, now in steps)


def _running_total_or_player(column: Column, before: Column, ask: Asker) -> Role:
    """Asks about a running total that is headed like another player, since a few scores may add up by chance."""
    if not is_name(column.heading) or before.said in column.said.split():
        return "other"
    text, why = f"Is {quoted(column.heading)} a player?", "Its numbers may be the running total of the column before."
    answers: dict[Role, str] = {"other": "No, leave it out", "player": "Yes"}
    return ask(f"column:{plain(column.heading)}", "", text, why, answers)


def _part_of_a_score(column: Column, part: str, ask: Asker, proposed: Role = "score") -> Role:
    text, why = f"Does {quoted(column.heading)} count in the score?", "Any columns like it are read in the same way."
    answers: dict[Role, str] = {"score": "Yes, add it on", "minus": "Yes, take it off"}
    answers |= {"other": "No, leave it out", "player": "It is a player"}
    proposed = "minus" if proposed == "score" and TAKEN_OFF.search(column.heading) else proposed
    return ask(f"part:{plain(part)}", "", text, why, answers, proposed)
