"""Proposes which lines are totals, and where games begin. What nothing confirms becomes a question."""

import re
from collections import Counter
from itertools import pairwise

from scorekeeper.rummy.rules.settings import Rules
from scorekeeper.rummy.rules.settings.parts import by_count
from scorekeeper.rummy.sheet.scoring import scoring_of
from scorekeeper.transfer.errors import quoted
from scorekeeper.transfer.paper import Scores

from .cells import number, plain
from .choices import Asker
from .dates import date_in_column
from .games import RowsAre
from .lines import Line
from .words import Kind, labels_a_line, role_of, round_number

KINDS: dict[Kind, str] = {"round": "A round", "total": "The total", "extra": "A bonus", "skip": "Leave it out"}


class Stretch:
    """Lines that nothing on the sheet sets apart, and their sums. They are one game, unless each row is a game."""

    def __init__(self) -> None:
        self.lines: list[Line] = []
        self.rounds: list[Line] = []
        self.sums: Counter[str] = Counter()
        self.summed = False  # a total is the sum of the lines above it

    def add(self, line: Line) -> None:
        self.lines.append(line)
        if line.kind == "round":
            self.rounds.append(line)
        if line.kind != "total":
            self.sums.update(line.scores)
        elif len(self.rounds) > 1:
            self.summed |= adds_up(line, self.sums)

    def is_left_by(self, line: Line) -> bool:
        """Tells whether a line has another date, game or heading."""
        first = self.lines[0]
        dates = [date.days if (date := date_in_column(text)) else plain(text) for text in (line.date, first.date)]
        same = dates[0] in ("", dates[1]) and plain(line.game) in ("", plain(first.game))
        return not same or line.titles is not self.lines[-1].titles or line.rules is not first.rules


def find_stretches(lines: list[Line], ask: Asker) -> list[Stretch]:
    stretches: list[Stretch] = []
    whole, in_figures = Stretch(), 3 * sum(bool(re.search(r"\d", line.date + line.game)) for line in lines) > len(lines)
    for at, line in enumerate(lines):
        below = lines[at + 1 : at + 40]
        if line.kind == "round" and in_figures and re.fullmatch(r"\D{4,}", word := line.date + line.game):
            text, why = f"Is {quoted(word)} a game?", "It has no date or number, as the others have."
            if ask("wordy", line.where(), text, why, {"no": "No, leave it out", "yes": "Yes"}) == "no":
                continue
        elif line.kind == "round" and stretches and stretches[-1].rounds and not stretches[-1].is_left_by(line):
            line.kind = _kind(line, stretches[-1], whole, ask)
        elif line.kind == "round" and _is_wordy(line) and below and round_number(below[0].label) == 1:
            line.kind = _asked_kind(line, "It has no round’s number, as those after it have.", "skip", ask)
        if line.kind != "skip":
            if not stretches or _begins_a_game(line, stretches[-1], below, ask):
                stretches.append(Stretch())
            stretches[-1].add(line)
            whole.add(line)
    return stretches


def adds_up(line: Line, sums: Counter[str], slack: float = 0) -> bool:
    """Tells whether a line is these sums. Brackets round a total are no minus sign."""
    written = {name: number(text.strip("()") if sums[name] > 0 else text) or 0 for name, text in line.cells.items()}
    close = all(abs(points - sums[name]) <= slack * abs(sums[name]) for name, points in written.items())
    return close and sum(map(bool, written.values())) > 1


def ends_a_game(scores: Scores, rules: Rules) -> bool:
    return rules.target is not None and max(scores.values(), default=0) >= by_count(rules.target, max(len(scores), 2))


def _kind(line: Line, stretch: Stretch, whole: Stretch, ask: Asker) -> Kind:
    """Returns what a line is whose label doesn't say, since paper needs no word “Total”."""
    last, sums = stretch.rounds[-1], [each.sums for each in (stretch, whole) if len(each.rounds) > 1]
    before, this = round_number(last.label), round_number(line.label)
    wordy = before is not None and _is_wordy(line)
    odd = wordy or bool(last.label and not line.label)
    unlabelled = not (line.label or line.date) or (
        "hand" in line.table.roles and line.label not in line.table.heading.cells
    )
    proposed: Kind = "round"
    by_chance = len(line.cells) == 2 and not sum(line.scores.values()) and not odd  # one number must match, not two
    if (odd or unlabelled) and not by_chance and any(adds_up(line, each) for each in sums):
        return "total"
    if (odd or (unlabelled and len(stretch.rounds) != 2)) and any(adds_up(line, each, 0.2) for each in sums):
        proposed, why = "total", "It is close to the sum of those before it."
    elif odd:
        proposed, why = "skip" if wordy else "round", "It has no round’s number, as those before it have."
    elif (
        line.label
        and line.label == last.label
        and (line.cells == last.cells or (_numbers_rounds(line) and stretch.rounds[1:]))
    ):
        proposed, why = "skip", "It repeats the round before it."
    elif before and this and this > before + 1 and round_number(stretch.rounds[0].label) in (0, 1) and not line.rows:
        why = f"Round {this} follows round {before}, so a number may be missing."
    else:
        return "round"
    return _asked_kind(line, why, proposed, ask)


def _is_wordy(line: Line) -> bool:
    is_rank = plain(line.label) in ("jack", "queen", "king", "ace")
    return len(line.label) > 1 and not labels_a_line(line.label) and not is_rank


def _asked_kind(line: Line, why: str, proposed: Kind, ask: Asker) -> Kind:
    """Asks what a line is. The answer goes for all lines with the same word, or with no label and the same doubt."""
    key = plain(line.label) if _is_wordy(line) else f"{line.row}:{line.table.tab}" if line.label else proposed
    text = f"What is {quoted(line.label) if _is_wordy(line) else f'row {line.row}'}?"
    return ask(f"line:{key}".rstrip(":"), line.where(), text, why, KINDS, proposed)


def _begins_a_game(line: Line, stretch: Stretch, below: list[Line], ask: Asker) -> bool:
    if line.kind != "round" or not stretch.rounds:
        return stretch.is_left_by(line)
    first, last = stretch.rounds[0], stretch.rounds[-1]
    before, this = round_number(last.label), round_number(line.label)
    if stretch.is_left_by(line):
        if before is None or this != before + 1 or line.game != last.game or (line.date and last is first):
            return True
        same_heading = line.titles == [line.table.heading] and line.table.heading.cells == last.table.heading.cells
        if same_heading and line.date in ("", stretch.lines[0].date):
            return False  # it is only written again on a new page
        why = f"The rounds count on, but {'the date changes' if line.date else 'there is a new heading'}."
        return _is_new("counts-on", line, why, ask, likely=bool(line.date))
    if line.label and plain(line.label) == plain(first.label) and (line.label != last.label or _numbers_rounds(line)):
        seconds = {each.label for each in (*stretch.rounds[1:2], *below[:1])}
        sure = (this == 1 and (before != 1 or line.rows)) or (
            len(seconds) == 1 and (labels_a_line(line.label) or line.table.heading.at(0))
        )
        return bool(sure) or _is_new("again", line, f"{quoted(line.label)} comes again.", ask)
    if before is not None and this is not None:
        return this == 1 and before > 2
    if stretch.lines[-1].kind != "total":
        return False
    own = Counter(line.scores)  # a later total tells whether that one ended a game, or was only the total so far
    for other in below:
        if adds_up(other, Counter({name: own[name] + stretch.sums[name] for name in other.cells})):
            return False
        if other.kind == "total" or adds_up(other, own):
            return True
        own.update(other.scores)
    return _is_new("after-total", line, "It comes after a total.", ask, likely=bool(stretch.lines[-1].label))


def _numbers_rounds(line: Line) -> bool:
    """Tells whether no two rounds should have this line's label. A phase or a contract may be played again."""
    return bool(line.rows) or (
        round_number(line.label) is not None and "round" in map(role_of, line.table.heading.cells)
    )


def _is_new(key: str, line: Line, why: str, ask: Asker, likely: bool = True) -> bool:
    text, answers = f"Does a new game begin at row {line.row}?", {"new": "Yes", "same": "No, it goes on"}
    return ask(key, line.where(), text, why, answers, "new" if likely else "same") == "new"


def split_games(stretch: Stretch, rows_are: RowsAre, ask: Asker) -> list[list[Line]]:
    """Returns the lines of each game in a stretch. Only rows with no labels can hide the start of another."""
    games, first = [Stretch()], stretch.lines[0]
    unmarked = "game" not in first.table.roles and not first.label and not adds_up(stretch.lines[-1], stretch.sums)
    usual_step = min((after.row - before.row for before, after in pairwise(stretch.lines)), default=1)
    for line in stretch.lines:
        if line.kind == "round" and games[-1].rounds:
            why = _why_over(games[-1], line, usual_step, rows_are) if unmarked else None
            if rows_are == "final":
                _check_border(games[-1].rounds[-1], line, ask)
            if rows_are == "final" or (why and _is_new(why[0], line, why[1], ask)):
                games.append(Stretch())
        games[-1].add(line)
    return [game.lines for game in games]


def _check_border(before: Line, line: Line, ask: Asker) -> None:
    """Asks which of two games has the last name of the first, where a list runs on from one into the other."""
    name = next(reversed(before.cells))
    if len(before.rows) > 2 and line.rows and name not in line.cells and line.row == before.rows[name] + 1:
        key, answers = (
            line.table.row_key(line.row).replace("row", "border"),
            {"above": "The one above", "below": "The one below"},
        )
        if (
            ask(key, before.where(name), f"Which game did {name} play in?", "Nothing parts the two games.", answers)
            == "below"
        ):
            line.cells[name], line.rows[name] = before.cells.pop(name), before.rows.pop(name)


def _why_over(game: Stretch, line: Line, usual_step: int, rows_are: RowsAre) -> tuple[str, str] | None:
    """Returns a reason to think that a game ended before this line, with the key of its question."""
    rules, totals = line.rules, game.rounds[-1].scores if rows_are == "running" else game.sums
    if not line.rows and line.row - game.lines[-1].row > usual_step:
        return "gap", "It comes after a gap."
    if len(game.rounds) == len(rules.rounds) and not rules.is_race:
        return "too-long", f"{rules.name} has {len(rules.rounds)} rounds, and they have all been played."
    if ends_a_game(totals, rules):
        return "target", f"Someone already has enough points to win {rules.name}."
    if (
        rows_are == "running"
        and not scoring_of(rules).sums_to_zero
        and 2 * sum(line.scores.values()) < sum(totals.values())
    ):
        return "falls", "The running totals go down."
    return None
