"""Asks whether a name is a player's, when nothing confirms it and it is unlike the others."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import accumulate, groupby, pairwise
from math import gcd
from statistics import fmean, median_high, median_low

from scorekeeper.rummy.log.doubts import hand_limits
from scorekeeper.rummy.log.entries import Write, opening
from scorekeeper.rummy.rules.settings import Rules
from scorekeeper.rummy.sheet.scoring import scoring_of
from scorekeeper.store.games.whole_games import score_whole
from scorekeeper.store.names import name_key
from scorekeeper.transfer.errors import quoted
from scorekeeper.transfer.sheets.cells import is_away, is_scored, plain
from scorekeeper.transfer.sheets.choices import Asker
from scorekeeper.transfer.sheets.dates import is_part_date
from scorekeeper.transfer.sheets.lines import Line
from scorekeeper.transfer.sheets.words import role_of

from .remarks import WINNING

CAPITALS = re.compile(r"[^\Wa-z][\w.’'-]*(( | ?[&+/] ?| and )[^\Wa-z][\w.’'-]*)*")
SELDOM = 0.02  # a band is doubted if its chance, weighted by its width, is below this


def leave_out_non_players(lines: list[Line], ask: Asker) -> None:
    """Asks about each doubtful name in lines of one kind of game, and takes out those that aren't players."""
    rounds, winners = [line for line in lines if line.kind == "round"], {line.winner for line in lines}
    totals = [line for _, table in groupby(lines, lambda line: id(line.table)) for line in _totals([*table])]
    names = list(dict.fromkeys(name for line in rounds for name in line.cells))[:200]
    for name in names if lines[0].rows else reversed(names):  # a title comes first in a list, and a count last in a row
        own = [line for line in rounds if name in line.cells]
        cells, proposed, why = [line.cells[name] for line in own], "player", ""
        if re.fullmatch("Column [A-Z]+", name):
            why = "It has numbers, but no name above them."
        elif re.search(r"\d[ ,]+\d", name):
            proposed, why = "other", "It has scores in it."
        elif not any(is_scored(cell) or is_away(cell) or cell[0] == "=" for cell in cells):
            why = f"It has {quoted(cells[0])} where a score should be."
        elif owner := _owner(name, names, own):
            why = f"It may be {owner} and a remark. If so, correct the file: write a loss with a minus sign."
        elif name_key(name) not in ask.choices.players and (why := _may_be_talk(name, names, own, rounds)):
            proposed = "player" if any(len(line.cells) > 1 for line in own) and not WINNING.search(name) else "other"
        elif not (name in winners or name_key(name) in ask.choices.players or _goes_out(name, rounds)):
            tables = {id(line.table) for line in own}
            totalled = {each for line in totals if id(line.table) in tables for each in line.cells}
            proposed, why = next(_doubts(name, own[:500], totalled), ("", ""))
            if not why and name not in totalled and _is_a_stranger(name, rounds, ask):
                proposed, why = "player", "It is the only name here that your family doesn’t have."
        answers = {"player": "Yes", "other": "No, leave it out"}
        if why and ask(f"column:{plain(name)}", "", f"Is {quoted(name)} a player?", why, answers, proposed) == "other":
            ask.names = {written: player for written, player in ask.names.items() if player != name}
            for line in lines:
                line.cells.pop(name, None)


def _owner(name: str, names: list[str], lines: list[Line]) -> str:
    """Returns Jo for “Jo minus”, if Jo plays but has no score in these lines, or else ""."""
    owner, _, word = name.rpartition(" ")
    return owner if owner in names and word.islower() and not any(owner in line.cells for line in lines) else ""


def _may_be_talk(name: str, names: list[str], own: list[Line], rounds: list[Line]) -> str:
    """Returns a reason to think that a name in a list is talk, such as “Sorry Ann”, “Ann phase” or “Ouch”, or ""."""
    if not own[0].table.columns("name"):
        return ""
    before, _, last = name.rpartition(" ")
    is_prefixed = last in names and not any(last in line.cells for line in own)
    is_mixed = name != name.lower() and not CAPITALS.fullmatch(name)
    is_headed = own[0].table.heading.number < own[0].table.rows[0].number  # a note has no heading of its own
    is_a_remark = is_mixed and last.islower() if is_headed else is_prefixed or is_mixed
    if before and (is_a_remark or _is_a_part(last, names)):
        return "It may be a name and a remark. If so, correct the file."
    if all(len(line.cells) == 1 for line in own) and 2 * sum(len(line.cells) > 1 for line in rounds) > len(rounds):
        return "It never has a score beside anyone else’s."
    return ""


def _is_a_part(word: str, names: list[str]) -> bool:
    """Tells whether a word such as “Melds” follows several names, each of which also stands without it."""
    owners = [name.removesuffix(word) for name in names if name.endswith(f" {word}")]
    return len(owners) > 1 and all(sum(f"{name} ".startswith(owner) for name in names) > 1 for owner in owners)


def _is_a_stranger(name: str, rounds: list[Line], ask: Asker) -> bool:
    """Tells whether a name stands first or last in every line, beside two or more that are all the family's."""
    for line in rounds[:500]:
        names = [*line.cells]
        ours = [each for each in names if name_key(each) in ask.choices.players]
        if line.rows or not ours[1:] or names not in ([name, *ours], [*ours, name]):
            return False
    return True


def _totals(lines: list[Line]) -> Iterator[Line]:
    """Gives the lines that are labelled as totals, and any near the top that adds up all those above it."""
    yield from (line for line in lines if line.kind == "total")
    sums = Counter[str]()
    for above, line in enumerate(lines[:100]):
        if above > 1 and line.scores.items() <= sums.items():
            yield line
        sums.update(line.scores)


def _goes_out(name: str, rounds: list[Line]) -> bool:
    """Tells whether a name has some round's only 0, or its only points where only winners score."""
    scoring, rows = scoring_of(rounds[0].rules), [line.scores for line in rounds[:2000]]
    went_out = ([each for each, points in row.items() if (points == 0) == scoring.lowest_wins] for row in rows)
    tells = scoring.has_cards and (scoring.lowest_wins or not scoring.losers_score)
    return tells and [name] in went_out and not all(row.get(name) for row in rows)


def _doubts(name: str, lines: list[Line], totalled: set[str]) -> Iterator[tuple[str, str]]:
    """Gives each reason to doubt a name that stands beside two others, with the answer to propose."""
    first, rows = lines[0], [line.scores for line in lines]
    own, others = [row.pop(name, 0) for row in rows], {other for row in rows for other in row}
    rests, rules = [[*row.values()] for row in rows], first.rules
    theirs = [points for rest in rests for points in rest]
    if len(others) < 2 or not (any(own) and any(theirs)) or (scoring_of(rules).sums_to_zero and not sum(own + theirs)):
        return
    *together, last = first.table.columns("player") or [0]
    if not CAPITALS.fullmatch(name) and all(map(CAPITALS.fullmatch, others)) and all(own):
        yield "other", "It isn’t written like the other names."
    if together[1:] and together[0] + len(together) == together[-1] + 1 < last and first.table.label(last) == name:
        yield "other", "It stands apart from the other players."
    is_unlike = max(theirs) < 1500 or name.count(" ") > max(other.count(" ") for other in others)
    if first.rows and ((is_part_date(name) and 0 < max(own) < 32) or (1900 < own[0] < 2100 and is_unlike)):
        yield "other", f"{quoted(f'{name} {own[0]}')} may be a date or a title."
    if others <= totalled and name not in totalled:
        yield "other", "The others have a total, and it has none."
    if name == next(reversed(first.cells)) and rules.players == (2, 2) and all(rest[1:] for rest in rests):
        yield "other", f"{rules.name} is for two players."
    uneven, step = [points for points in own if points % _step(rules)], _step(rules)
    could_be_cards = step > 1 and not uneven
    if 2 * len(uneven) >= len(own) and 4 * sum(points % step > 0 for points in theirs) < len(theirs):
        yield "other", f"No cards add up to {uneven[0]} in {rules.name}."
    if 3 * sum(points % 5 > 0 for points in own) >= len(own) and gcd(*theirs) % 5 == 0 and len({*theirs}) > 4:
        yield "other", "The others go up in fives, and its numbers don’t."
    if role_of(name) in ("other", "total"):
        yield "other", "That word often stands for something else on a score sheet."
    if _is_worked_out(own, rests, is_column=not first.rows) or _is_a_lead(own, rests):
        yield "other", "Its numbers can be worked out, from the others or from the row above."
    if _is_out_of_scale(own, rests, [_size([row.get(other, 0) for row in rows]) for other in others]):
        proposed = "player" if could_be_cards and not own[1:] else "other"
        yield proposed, f"Its numbers, such as {own[0]}, are much smaller or larger than the others."
    has_only_zero = any(not points and all(rest) for points, rest in zip(own, rests, strict=True))
    if min(own) < 0 or has_only_zero or name not in (next(iter(first.cells)), next(reversed(first.cells))):
        return
    # A count, such as of turns or minutes, stands first or last in a row, and keeps to a band of its own.
    in_band = (1 + sum(min(own) <= points <= max(own) for points in theirs)) / (1 + len(theirs))
    chance = len(own) * in_band ** (len(own) - 1)
    if name not in totalled and own != sorted(own) and chance * max(own) ** 2 < SELDOM * min(own) ** 2:
        proposed = "other" if any(points % 5 for points in own + theirs) else "player"
        yield proposed, f"Its numbers keep between {min(own)} and {max(own)}, as no one else’s do."
    if max(own) < 32:
        is_plural = name[-1] in "sS"
        is_like_hands = could_be_cards or first.rows or (0 in own and max(own) > 12)
        if is_plural or (own[2:] and max(theirs) > 12 and not is_like_hands):
            yield "other" if is_plural else "player", "Its numbers could be a count of something."


def _is_worked_out(own: list[int], rests: list[list[int]], *, is_column: bool) -> bool:
    """Tells whether some numbers follow from the rest of their rows, or go by even steps, or aren't needed."""
    # A new game starts the steps again.
    steps = {after - before for before, after in pairwise([0, *own]) if not before > after == own[0]}
    is_even = (len({*own}) == 1 and own[0] > 1 and len({*map(frozenset, rests)}) > 1) or (own[2:] and len(steps) == 1)
    ways = (sum, min, max, fmean, lambda rest: max(rest) - min(rest)) if len({*own}) > 1 and max(own) > 4 else ()
    pairs = list(zip(own, rests, strict=True))
    follows = any(all(rest[1:] and abs(way(rest) - points) < 1 for points, rest in pairs) for way in ways)
    return bool(is_even and is_column) or follows or all(rest and not sum(rest) for rest in rests)


def _is_a_lead(own: list[int], rests: list[list[int]]) -> bool:
    """Tells whether some numbers are how far the best is ahead in each row, or how far apart two others are so far."""
    ranked = [sorted(rest) for rest in rests if rest[1:]]
    by_lowest, by_highest = [row[1] - row[0] for row in ranked], [row[-1] - row[-2] for row in ranked]
    so_far = accumulate(rest[0] - rest[1] for rest in rests if len(rest) == 2)
    return len({*own}) > 2 and [*map(abs, own)] in (by_lowest, by_highest, [*map(abs, so_far)])


def _is_out_of_scale(own: list[int], rests: list[list[int]], sizes: list[float]) -> bool:
    """Tells whether some numbers are far from the others' `sizes`. It takes less if they are always the lowest."""
    always_least = all(0 < points < min(rest, default=0) for points, rest in zip(own, rests, strict=True))
    times = 15 if not always_least else 2 if len({*own}) > 2 and max(own) < 2 * min(own) else 4
    return not median_low(filter(None, sizes)) / times <= _size(own) <= 15 * median_high(filter(None, sizes))


def _size(scores: list[int]) -> float:
    return fmean([abs(points) for points in scores if points] or [0])


@lru_cache(maxsize=64)
def _step(rules: Rules) -> int:
    """Returns the number of which the engine says that every hand is a multiple."""
    row = score_whole(rules, [Write("1", opening(rules, rules.players[0]), at=0)])[1].rows[0]
    steps = {limit.part: limit.step for limit in reversed(hand_limits(rules, row, 1))}  # the first for each part
    return gcd(*steps.values()) or 1
