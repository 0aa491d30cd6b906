"""Proposes which lines are totals, where games begin, and what a row is. What nothing confirms becomes a question."""

import re
from collections import Counter
from dataclasses import replace
from itertools import accumulate, pairwise
from operator import or_

from scorekeeper.rummy.rules.settings import Rules
from scorekeeper.rummy.rules.settings.parts import by_count
from scorekeeper.rummy.sheet.scoring import scoring_of
from scorekeeper.transfer.errors import TransferError, quoted
from scorekeeper.transfer.paper import Scores

from .cells import number, plain
from .choices import Asker
from .dates import date_in_column
from .games import ROWS_ARE, RowsAre, Stretch, marks_a_win
from .lines import Line
from .words import Kind, labels_a_line, round_number

KINDS: dict[Kind, str] = {"round": "Scores", "total": "The total", "extra": "A bonus", "skip": "Leave it out"}
RANK = re.compile(r"(?i)([jqk]|jack|queen|king|ace)(['’]?s)?")  # the wild card may name a round
UNTOLD = "Nothing says whether these are rounds or whole games."


def find_stretches(lines: list[Line], ask: Asker) -> list[Stretch]:
    """Settles the kind of each line, and parts the lines wherever the sheet shows that a game begins."""
    stretches, whole, part = list[Stretch](), Stretch(), Stretch()  # `part` has the lines since the last total
    labelled = 2 * sum(labels_a_line(line.label) for line in lines) >= len(lines)
    numbered = 3 * sum(bool(re.search(r"\d", line.date + line.game)) for line in lines) > len(lines)
    for at, line in enumerate(lines):
        above = stretches[-1] if stretches and not _leaves(line, stretches[-1]) else Stretch()
        word = line.label or line.date or line.game
        if labelled:
            odd = not (labels_a_line(line.label) or RANK.fullmatch(line.label.rstrip(".:)")))
        else:
            odd = numbered and not (line.label and line.game) and bool(re.fullmatch(r"\D{4,}", word))
        if line.kind == "round":
            line.kind = _kind(line, above, (whole, part), ask, odd=odd)
            if odd and line.kind in ("total", "extra"):  # such as “January”, which then begins no game of its own
                line.label, line.date, line.game = word, "", ""
        if line.kind != "skip":
            if not stretches or _begins_a_game(line, stretches[-1], lines[at + 1 : at + 40], ask):
                stretches.append(Stretch())
            stretches[-1].add(line)
            whole.add(line)
            part = Stretch() if line.kind == "total" else part.add(line)
    return stretches


def hands_apart(lines: list[Line], ask: Asker) -> list[Line]:
    """Parts a list such as “Ann 11, Bob 7, Bob 45” into hands, where only the winner of a hand scores."""
    rules, rounds = lines[0].rules, [line for line in lines if line.kind == "round"]
    is_a_list = all(line.rows and not line.label and not _reaches_target(line.scores, rules) for line in rounds)
    runs_on = any(not _leaves(below, Stretch([above])) for above, below in pairwise(rounds))
    _check_one_winner(rounds)
    if scoring_of(rules).losers_score or not (is_a_list and runs_on):
        return lines
    if all(len(line.cells) > 1 for line in rounds):
        if any(0 in line.scores.values() for line in rounds):  # the losers are listed too
            return lines
        text, answers = "Is each line one hand?", {"hands": "Yes", "games": "No, they are final scores"}
        if ask("hands", rounds[0].where(), text, f"No one has enough to win {rules.name}.", answers) == "games":
            return lines
    hands = []
    for line in lines:
        apart = [replace(line, row=line.rows[name], rows={}, cells={name: text}) for name, text in line.cells.items()]
        hands += apart if line.kind == "round" and all(line.scores.values()) else [line]
    return hands


def _check_one_winner(rounds: list[Line]) -> None:
    """Refuses a list of each hand's winner in which two have the same number, since they belong to two games."""
    hands = [line for line in rounds if not scoring_of(line.rules).losers_score and round_number(line.label)]
    if not any(len(line.rows) == 1 for line in hands):
        return
    for line, below in pairwise(hands):
        is_shared = len(line.rows) > 1 and all(line.scores.values()) and "hand" not in line.table.roles
        if is_shared and max(line.rows.values()) > below.row > line.row:
            advice = "If a new game begins here, write “Game 2” above it."
            raise TransferError(f"{line.where(next(reversed(line.rows)))}: this hand has a winner already. {advice}")


def _leaves(line: Line, stretch: Stretch) -> bool:
    """Tells whether a line has another date, game or heading than a stretch."""
    first = stretch.lines[0]
    dates = [date.days if (date := date_in_column(text)) else plain(text) for text in (line.date, first.date)]
    same = dates[0] in ("", dates[1]) and plain(line.game) in ("", plain(first.game))
    return not same or line.titles is not stretch.lines[-1].titles or line.rules is not first.rules


def _adds_up(line: Line, sums: Scores, slack: float = 0) -> bool:
    """Tells whether a line is these sums. Brackets round a total are no minus sign."""
    pairs = [(text, sums.get(name, 0)) for name, text in line.cells.items()]
    written = [(number(text.strip("()") if total > 0 else text) or 0, total) for text, total in pairs]
    # One number can match by chance, unless the line is called a total or is only going to be asked about.
    enough = 1 if line.kind == "total" or (slack and written[1:]) else 2
    close = all(abs(points - total) <= slack * abs(total) for points, total in written)
    return close and len({abs(points) for points, _ in written} - {0}) >= enough


def _kind(line: Line, above: Stretch, others: tuple[Stretch, ...], ask: Asker, *, odd: bool) -> Kind:
    """Returns what a line is whose label doesn't say. It is `odd` if it lacks the label or date that most have."""
    sums = [each.sums for each in (above, *others) if any(each.scored[name] > 1 for name in line.cells)]
    word, last = line.label or line.date or line.game, above.rounds[-1] if above.rounds else None
    may_be_a_sum = odd or not word or ("hand" in line.table.roles and word not in line.table.heading.cells)
    before, this = round_number(last.label) if last else None, round_number(line.label)
    if may_be_a_sum and any(_adds_up(line, each) for each in sums):
        return "total"
    if may_be_a_sum and (odd or len(above.rounds) != 2) and any(_adds_up(line, each, 0.2) for each in sums):
        proposed, why = "total", "It is close to the sum of those before it."
    elif odd:
        is_play = not word or (_is_a_round(line.scores, line.rules, 0) and above.lines[-1:] == [last])
        proposed, why = "round" if is_play else "skip", "The other rows have a number or a date, and this one has none."
    elif last and this and this == before and line.cells == last.cells:
        proposed, why = "skip", "It repeats the round before it."
    elif this and this == before and above.rounds[1:] and line.table.is_headed("round"):  # a phase may be played again
        proposed, why = "round", "It has the number of the round before it."
    elif before and this and this > before + 1 and round_number(above.rounds[0].label) in (0, 1):
        proposed, why = "round", f"Round {this} follows round {before}, so a number may be missing."
    else:
        return "round"
    key, name = (plain(word), quoted(word)) if odd and word else (f"{line.row}:{line.table.tab}", f"row {line.row}")
    return ask(f"line:{key if word else proposed}".rstrip(":"), line.where(), f"What is {name}?", why, KINDS, proposed)


def _begins_a_game(line: Line, stretch: Stretch, below: list[Line], ask: Asker) -> bool:
    """Weighs the signs of a new game against rounds that count on and totals that carry on."""
    if line.kind != "round" or not stretch.rounds:
        return _leaves(line, stretch)
    first, last = stretch.rounds[0], stretch.rounds[-1]
    labelled = next((each for each in reversed(stretch.rounds[-10:]) if each.label), last)  # a hand may take some rows
    before, this = round_number(labelled.label), round_number(line.label)
    comes_again = plain(line.label) == plain(first.label) != "" and (line.label != last.label or line.rows)
    after_total = stretch.lines[-1].kind == "total"
    carries_on = _carries_on(line, stretch, below) if after_total else None
    lowest_wins = scoring_of(line.rules).lowest_wins
    if this == 1 and (comes_again or (before or 0) > 2):
        return True
    if comes_again and carries_on:
        why = f"{quoted(line.label)} comes again, but the totals carry on."
        return _is_new("again-carried", line, why, ask, likely=lowest_wins)
    if _leaves(line, stretch):
        may_number_games = line.date and last is first and not line.label[:1].isalpha()
        if before is None or this != before + 1 or line.game != last.game or may_number_games:
            return True
        if not (line.titles or line.date) and line.table.heading.cells == last.table.heading.cells:
            return False  # the heading is only written again on a new page
        why = f"The rounds count on, but {'the date changes' if line.date else 'there is a new heading'}."
        return _is_new("counts-on", line, why, ask, likely=bool(line.date))
    if comes_again:  # where points are won, the labels may be the parts of each round, such as “Base” and “Count”
        same_second = len({each.label for each in (*stretch.rounds[1:2], *below[:1])}) == 1
        is_over = lowest_wins or _reaches_target(stretch.sums, line.rules)
        why = f"{quoted(line.label)} comes again."
        likely = is_over or (not line.rules.target and len({each.label for each in stretch.rounds[:4]}) > 3)
        return (same_second and is_over) or _is_new("again", line, why, ask, likely)
    if not after_total or None not in (before, this):
        return False
    total = plain(stretch.lines[-1].label)
    has_grand_total = any(one.kind == other.kind == "total" for one, other in pairwise(below))
    may_be_a_half = not carries_on and (total.startswith("sub") or line.label or has_grand_total)
    if carries_on is None or may_be_a_half:
        likely = carries_on is None and bool(total) and not (has_grand_total or total.startswith("sub"))
        return _is_new("after-total", line, "It comes after a total.", ask, likely)
    return not carries_on


def _carries_on(line: Line, stretch: Stretch, below: list[Line]) -> bool | None:
    """Tells whether the next total includes the stretch above. None if there is none, or there is one of each kind."""
    own = Counter(line.scores)
    for at, other in enumerate(below):
        both = {name: own[name] + stretch.sums[name] for name in other.cells}
        if _adds_up(other, both):
            return True
        if other.kind == "total" or _adds_up(other, own):
            return None if any(_adds_up(after, both) for after in below[at + 1 : at + 2]) else False
        own.update(other.scores)
    return None


def _is_new(key: str, line: Line, why: str, ask: Asker, likely: bool = True) -> bool:
    text, answers = f"Does a new game begin at row {line.row}?", {"new": "Yes", "same": "No, it goes on"}
    return ask(key, line.where(), text, why, answers, "new" if likely else "same") == "new"


def propose_rows(stretches: list[Stretch], ask: Asker) -> RowsAre:
    """Returns what each row is, and asks unless the sheet and the game's rules leave only one answer."""
    if not (stretches := [stretch for stretch in stretches if stretch.rounds]):
        return "rounds"
    (proposed, why), first = _likeliest(stretches), stretches[0].lines[0]
    text = f"What is each {'column' if 'hand' in first.table.roles else 'row'}?"
    return ask(f"scores-{proposed}", first.where(), text, why, ROWS_ARE, proposed, "--scores") if why else proposed


def _likeliest(stretches: list[Stretch]) -> tuple[RowsAre, str]:
    """Returns the likeliest answer, and the reason to doubt it unless something confirms it."""
    rows = [line for stretch in stretches for line in stretch.rounds]
    first, rules, lengths = rows[0], rows[0].rules, [len(stretch.rounds) for stretch in stretches]
    fits = Counter(_is_a_round(line.scores, line.rules, len(each.sums)) for each in stretches for line in each.rounds)
    labelled = any(labels_a_line(line.label) or (line.label and first.table.is_headed("round")) for line in rows)
    totals = [(each.lines[-1], each) for each in stretches if each.lines[-1].kind == "total"]
    summed, dated = any(_adds_up(line, each.sums) for line, each in totals), any(line.date for line in rows)
    says_who_played = not labelled and first.table.roles.count("name") > 1 and not fits[True]
    if says_who_played and all(line.winner for line in rows):
        return "final", ""
    if not labelled and rows[1:] and all(marks_a_win(line.scores) for line in rows):
        return "final", ""
    if max(lengths) == 1:
        changes = [points for step in _steps(rows) for points in step.values()]
        doubled = rows[2:] and all(rows[-1].scores.get(name, 0) > 2 * points for name, points in first.scores.items())
        if (rows[4:] or doubled) and any(changes) and min(changes) >= 0:
            return "running", "No one’s number ever goes down, so they may be running totals."
        is_one_round = labelled or (len(rows) == fits[True] == 1 and not (first.game or first.rows))
        return "rounds" if is_one_round and not dated else "final", ""
    if not summed and any(_adds_up(line, each.rounds[-1].scores) for line, each in totals):
        return "running", ""
    if not summed and (likelier := _running_or_not(stretches, labelled)):
        return likelier, "Each row could be the one above it and one more round, so they may be running totals."
    if says_who_played:
        sure = all(_is_a_round(line.scores, line.rules, 0) is False for line in rows)
        same_players = len({frozenset(line.cells) for line in rows}) == 1
        return "rounds" if same_players and not fits[False] else "final", "" if sure else UNTOLD
    endings = sum(_reaches_target(line.scores, line.rules) for line in rows)
    if labelled and not first.game and 2 * endings >= len(rows):
        return "final", f"Some have enough points to end a game of {rules.name}, so they may be whole games."
    is_one_game = first.game or (summed and fits[False] < len(rows))  # a total may also be that of a season
    if labelled and (is_one_game or 2 * fits[False] <= len(rows) or not scoring_of(rules).lowest_wins):
        return "rounds", ""
    if not labelled and not fits[True] and fits[False] >= max(fits[None], 1):
        sure = not fits[None] if rules.target else dated and max(lengths) < 5
        return "final", "" if sure else f"They can’t be rounds of {rules.name}, so they may be whole games."
    if fits[False] and not (first.game and rules.target):
        return "rounds", f"Some can’t be one round of {rules.name}, so they may be whole games."
    if not (labelled or first.game) and (name := _has_every_zero(rows)):
        return "final", f"Only {name} ever has 0, so they may be whole games that {name} didn’t play."
    # A whole game of Rummikub looks like one of its rounds. Where many days have one row, that row is a game.
    shown = rules.target or (fits[True] and not scoring_of(rules).sums_to_zero) or {*lengths} == {len(rules.rounds)}
    sure = bool(first.game or (shown and 3 * lengths.count(1) < len(lengths)))
    return "rounds", "" if sure else UNTOLD


def _has_every_zero(rows: list[Line]) -> str:
    """Returns the one name of three or more that would have gone out in every row, or ""."""
    zeros = {tuple(name for name, points in line.scores.items() if not points) for line in rows}
    is_one = len(zeros) == 1 and len(names := zeros.pop()) == 1
    return names[0] if is_one and len(rows[0].cells) > 2 and scoring_of(rows[0].rules).lowest_wins else ""


def _is_a_round(scores: Scores, rules: Rules, players: int) -> bool | None:
    """Tells whether the rules say that these scores are one round, or that they aren't. None if they can't tell."""
    scoring = scoring_of(rules)
    if not scoring.has_cards or not scores:
        return None
    if scoring.lowest_wins:  # someone goes out, and a blank may be for that or for being away
        return True if min(scores.values()) <= 0 else None if len(scores) < players else False
    if _reaches_target(scores, rules) or (
        sum(points > 0 for points in scores.values()) > 1 and not scoring.counts_melds
    ):
        return False
    return None if scoring.counts_melds else True


def _reaches_target(scores: Scores, rules: Rules) -> bool:
    return rules.target is not None and max(scores.values(), default=0) >= by_count(rules.target, max(len(scores), 2))


def _steps(rows: list[Line]) -> list[Scores]:
    """Returns the rounds after the first that these rows would stand for, if they were running totals."""
    figures = [{name: n for name, text in line.cells.items() if (n := number(text)) is not None} for line in rows[:200]]
    latest = accumulate(figures, or_)  # a blank or a dash leaves a total as it was
    pairs = zip(latest, figures[1:], strict=False)
    return [{name: now[name] - was[name] for name in now if name in was} for was, now in pairs]


def _running_or_not(stretches: list[Stretch], labelled: bool) -> RowsAre | None:
    """Returns the likelier reading of rows whose differences look like rounds. Returns None if they don't."""
    games = [stretch.rounds for stretch in stretches[:500]]
    rules, steps = games[0][0].rules, [step for rows in games for step in _steps(rows)]
    scoring, changes = scoring_of(rules), [points for step in steps for points in step.values()]
    if not labelled and all(_is_a_round(rows[0].scores, rules, len(rows[0].cells)) is False for rows in games):
        return None
    are_rounds = [_is_a_round(line.scores, rules, 0) for rows in games for line in rows]
    if scoring.goes_below_zero and not any(sum(line.scores.values()) for rows in games for line in rows):
        # Running totals move less than their own size, and rounds move more.
        moves = sum(points**2 for points in changes)
        size = sum(points**2 for rows in games for line in rows[1:200] for points in line.scores.values())
        if any(_is_a_round(step, rules, 0) is False for step in steps) or (steps[10:] and moves > 1.5 * size):
            return None
        return "running" if moves < size or False in are_rounds else "rounds"
    ends = [[_reaches_target(line.scores, rules) for line in rows] for rows in games if rows[2:]]
    if scoring.goes_below_zero and ends and all(each[-1] and not any(each[:-1]) for each in ends):
        return "running"
    rises, falls = sum(max(points, 0) for points in changes), sum(max(-points, 0) for points in changes)
    return "running" if rises > 3 * falls and not (all(are_rounds) and falls) else None


def split_games(stretch: Stretch, rows_are: RowsAre, ask: Asker) -> list[Stretch]:
    """Returns each game in a stretch. Only rows with no labels can hide the start of another."""
    games, first = [Stretch()], stretch.lines[0]
    unmarked = "game" not in first.table.roles and not first.label and not _adds_up(stretch.lines[-1], stretch.sums)
    usual_step = min((after.row - before.row for before, after in pairwise(stretch.lines)), default=1)
    for line in stretch.lines:
        if line.kind == "round" and games[-1].rounds:
            key, why = _why_over(games[-1], line, usual_step, rows_are) if unmarked else ("", "")
            if rows_are == "final":
                _check_border(games[-1].rounds[-1], line, ask)
            if rows_are == "final" or (why and _is_new(key, line, why, ask)):
                games.append(Stretch())
        games[-1].add(line)
    return games


def _check_border(before: Line, line: Line, ask: Asker) -> None:
    """Asks which of two games has the last name of the first, where a list runs on from one into the other."""
    name = next(reversed(before.cells))
    if len(before.rows) > 2 and line.rows and name not in line.cells and line.row == before.rows[name] + 1:
        key, text = f"border:{line.row}:{line.table.tab}".rstrip(":"), f"Which game did {name} play in?"
        answers = {"above": "The one above", "below": "The one below"}
        if ask(key, before.where(name), text, "Nothing parts the two games.", answers) == "below":
            line.cells[name], line.rows[name] = before.cells.pop(name), before.rows.pop(name)


def _why_over(game: Stretch, line: Line, usual_step: int, rows_are: RowsAre) -> tuple[str, str]:
    """Returns the key of a question, and a reason to think that a game ended before this line, or else no reason."""
    rules, totals = line.rules, game.rounds[-1].scores if rows_are == "running" else game.sums
    if not line.rows and line.row - game.lines[-1].row > usual_step:
        return "gap", "It comes after a gap."
    if len(game.rounds) == len(rules.rounds) and not rules.is_race:
        return "too-long", f"{rules.name} has {len(rules.rounds)} rounds, and they have all been played."
    if _reaches_target(totals, rules):
        return "target", f"Someone already has enough points to win {rules.name}."
    if rows_are == "running" and 2 * sum(line.scores.values()) < sum(totals.get(name, 0) for name in line.cells):
        return "falls", "The running totals go down."
    return "", ""
