"""Proposes whether each row is a round, the running totals or a whole game, by what the game's rules allow."""

from collections import Counter, defaultdict
from itertools import pairwise
from statistics import pvariance

from scorekeeper.rummy.sheet.scoring import scoring_of
from scorekeeper.transfer.paper import Scores

from .cells import number
from .choices import Asker
from .games import ROWS_ARE, RowsAre
from .lines import Line
from .splitting import Stretch, adds_up, ends_a_game
from .words import labels_a_line, role_of


def propose_rows(stretches: list[Stretch], ask: Asker) -> RowsAre:
    stretches = [stretch for stretch in stretches if stretch.rounds]
    if not stretches or stretches[0].lines[0].table.is_export:
        return "rounds"
    (proposed, doubt), first = _likeliest(stretches), stretches[0].lines[0]
    text = f"What is each {'column' if 'hand' in first.table.roles else 'row'}?"
    return ask(f"scores-{proposed}", first.where(), text, doubt, ROWS_ARE, proposed, "--scores") if doubt else proposed


def marks_a_win(scores: Scores) -> bool:
    """Tells whether these are no scores, but a 1 for the winner among 0s, or everyone's place."""
    values = sorted(scores.values())
    places = values[:1] == [1] and values[-1] > 1 and all(value <= at for at, value in enumerate(values, 1))
    return places or values == [0] * (len(values) - 1) + [1]


def _likeliest(stretches: list[Stretch]) -> tuple[RowsAre, str]:
    """Returns the likeliest answer, and the reason to doubt it unless something confirms it."""
    rows = [line for stretch in stretches for line in stretch.rounds]
    table, rules = rows[0].table, rows[0].rules
    verdicts = Counter(_is_a_round(line, len(stretch.sums)) for stretch in stretches for line in stretch.rounds)
    labelled, dated = any(labels_a_line(line.label) for line in rows), any(line.date for line in rows)
    numbered, longest = any(line.game for line in rows), max(len(stretch.rounds) for stretch in stretches)
    totals = [(line, stretch) for stretch in stretches for line in stretch.lines if line.kind == "total"]
    summed = any(stretch.summed or adds_up(line, stretch.sums) for line, stretch in totals)
    heads_rounds = "round" in map(role_of, table.heading.cells)
    labelled = labelled or (heads_rounds and any(line.label for line in rows))

    if not labelled and len(rows) > 1 and all(marks_a_win(line.scores) for line in rows):
        return "final", ""
    if table.roles.count("name") > 1 and not heads_rounds and not verdicts[True]:  # each row says who played
        return "final", ""
    if longest == 1 and len(rows) > 4 and _may_be_running([rows], strictly=True):
        return "running", "No one’s number ever goes down, so they may be running totals."
    if longest == 1:
        a_round = labelled or (len(rows) == verdicts[True] == 1 and not (numbered or rows[0].rows))
        return "rounds" if a_round and not dated else "final", ""
    if not summed and any(adds_up(line, Counter(stretch.rounds[-1].scores)) for line, stretch in totals):
        return "running", ""
    all_go_out = verdicts[True] and not verdicts[False]
    starts_as_rounds = labelled or any(_is_a_round(each.rounds[0], len(each.sums)) is not False for each in stretches)
    if (
        starts_as_rounds
        and not summed
        and _may_be_running([stretch.rounds for stretch in stretches], strictly=bool(all_go_out))
    ):
        return "running", "Each number is above the one before it, or close to it, so they may be running totals."
    if verdicts[False] and scoring_of(rules).sums_to_zero and labelled and not summed:
        return "running", f"Only one player gains in a round of {rules.name}, so they may be running totals."
    if labelled and (numbered or summed or 2 * verdicts[False] <= len(rows) or len(rows) < 3):
        return "rounds", ""
    none_is = not labelled and not verdicts[True] and verdicts[False] >= max(verdicts[None], 1)
    if none_is and (not verdicts[None] if rules.target else dated and not numbered and longest < 5):
        return "final", ""
    if 4 * verdicts[False] > len(rows) and not (numbered and rules.target):
        why = "Some have no 0 for going out" if scoring_of(rules).lowest_wins else "Some can’t be one round"
        return "final" if none_is else "rounds", f"{why} in {rules.name}, so they may be whole games."
    fits = verdicts[True] or rules.target or all(len(stretch.rounds) == len(rules.rounds) for stretch in stretches)
    if not (fits or numbered) and (
        dated or rules.rounds or rows[0].rows or rows[0].label or any(line.winner for line in rows[:-1])
    ):
        return "rounds", "Nothing says whether these are rounds or whole games."
    return "rounds", ""


def _is_a_round(line: Line, players: int) -> bool | None:
    """Tells whether the rules say that a line is one round, or that it isn't. None if they can't tell."""
    scoring, values = scoring_of(line.rules), line.scores.values()
    if not scoring.has_cards or not values:
        return None
    if scoring.lowest_wins:  # someone goes out, and a blank may be for that or for being away
        return True if min(values) <= 0 else None if len(line.cells) < players else False
    if ends_a_game(line.scores, line.rules):
        return False
    if sum(points > 0 for points in values) > 1 and not scoring.counts_melds:
        return False
    return None if scoring.goes_below_zero else True


def _may_be_running(games: list[list[Line]], *, strictly: bool) -> bool:
    """Tells whether the columns never fall. Unless `strictly`, it is enough that they seldom fall, or only drift."""
    columns = defaultdict(list)
    for at, lines in enumerate(games[:500]):
        for name, text in (cell for line in lines for cell in line.cells.items()):
            if (points := number(text)) is not None:
                columns[at, name].append(points)
    # Any score rises from 0, so that says nothing.
    falls = [after < before for column in columns.values() for before, after in pairwise(column) if before or after < 0]
    if strictly or not any(falls):
        return bool(falls) and not any(falls) and any(len({*column}) > 1 for column in columns.values())
    scoring = scoring_of(games[0][0].rules)
    longer = [column for column in columns.values() if len(column) > 3]
    # Steps over spread is von Neumann's ratio, which is about 2 for numbers that have nothing to do with each other.
    steps = sum((after - before) ** 2 for column in longer for before, after in pairwise(column))
    if scoring.sums_to_zero:
        return steps < 0.7 * sum(points**2 for column in longer for points in column)
    drifts = steps < sum(pvariance(column) * len(column) * (0.9 if len(column) == 4 else 1.2) for column in longer)
    return 6 * sum(falls) <= len(falls) or (drifts and scoring.goes_below_zero)
