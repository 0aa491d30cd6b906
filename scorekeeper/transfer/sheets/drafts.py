"""Where one game ends and the next begins."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from .cells import plain, score
from .lines import Caption, GameLabels, ScoreLine
from .tables import SourceTable
from .tabs import SourceRow, place
from .words import CONTRACT, DEALT, comes_next, names_a_line, role_of, round_number, words

RANKS = ("jack", "queen", "king", "ace")


@dataclass(slots=True)
class GameLines:
    """The lines of one game, still as text."""

    table: SourceTable
    titles: list[SourceRow]
    key: GameLabels
    lines: list[ScoreLine] = field(default_factory=list)
    rounds: list[ScoreLine] = field(default_factory=list)
    sums: dict[str, int] = field(default_factory=dict)
    winner: str = ""  # from a row of its own

    def add(self, line: ScoreLine) -> None:
        self.lines.append(line)
        if line.kind == "round":
            self.rounds.append(line)
        if line.kind in ("round", "extra"):
            for name, text in line.cells.items():
                self.sums[name] = self.sums.get(name, 0) + (score(text) or 0)

    def where(self, line: ScoreLine | None = None, name: str = "") -> str:
        line = line or self.lines[0]
        return place(self.table.tab, (line.rows or {}).get(name, line.row))


def count_matching_totals(line: ScoreLine, sums: dict[str, int]) -> int:
    """For how many players this line is the sum."""
    return sum(score(text) == sums.get(name, 0) for name, text in line.cells.items())


def split_games(table: SourceTable, lines: Iterable[ScoreLine | Caption], *, row_each: bool) -> list[GameLines]:
    """With `row_each`, every line of scores is a game of its own."""
    drafts: list[GameLines] = []
    draft: GameLines | None = None
    titles = table.titles
    whole_table: Counter[str] = Counter()
    for line in lines:
        if isinstance(line, Caption):
            if line.row:
                titles = [line.row] if draft else [line.row, *titles]
            draft = None
            continue
        if line.kind == "summary":
            if draft and line.winner:
                draft.winner = line.winner
            continue
        if draft and _is_afterthought(line, draft):
            continue
        if draft and _is_bracketed_sum(line, draft):
            line.cells = {name: text[1:-1] for name, text in line.cells.items()}
            line.kind = "so far" if line.kind == "round" else line.kind
        elif draft and _is_unlabelled_sum(line, draft):
            line.kind = "so far"
        elif draft and len(drafts) > 1 and any(draft.key) and _adds_up_the_games(line, whole_table):
            line.kind = "total"
        if line.kind in ("round", "extra"):
            for name, text in line.cells.items():
                whole_table[name] += score(text) or 0
        if draft is None or (row_each and line.kind == "round") or _starts_anew(line, draft):
            draft = GameLines(table, titles, line.key)
            drafts.append(draft)
        if line.kind == "total" and len(drafts) > 1 and _carries_on(drafts[-2], draft, line):
            for moved in drafts.pop().lines:
                drafts[-1].add(moved)
            draft = drafts[-1]
        draft.add(line)
    return drafts


def _is_afterthought(line: ScoreLine, draft: GameLines) -> bool:
    """True of a row such as “Last week” under the total of numbered rounds. It begins no game."""
    return line.kind == "round" and not any(line.key) and draft.lines[-1].kind == "total" and is_wordy(line, draft)


def is_wordy(line: ScoreLine, draft: GameLines) -> bool:
    """True if the rounds are numbered, and this line has a word instead."""
    numbered = bool(draft.rounds) and round_number(draft.rounds[0].label) is not None
    return numbered and len(line.label) > 2 and not names_a_line(line.label) and words(line.label) not in RANKS


def _is_bracketed_sum(line: ScoreLine, draft: GameLines) -> bool:
    """Brackets mean a minus, except around everyone's total."""
    if (line.label and line.kind not in ("total", "so far")) or any(line.key) or len(line.cells) < 2:
        return False
    if not all(text[0] + text[-1] == "()" for text in line.cells.values()):
        return False
    right = sum(score(text[1:-1]) == draft.sums.get(name) != 0 for name, text in line.cells.items())
    return 2 * right >= len(line.cells)


def _is_unlabelled_sum(line: ScoreLine, draft: GameLines) -> bool:
    """Paper needs no word “Total”: the sum is just written underneath."""
    if len(draft.rounds) < 2 or len(line.cells) < 2 or any(line.key) or line.kind == "extra":
        return False
    if line.label:  # a word that we don't know, where a round's number would be
        odd = line.kind == "round" and is_wordy(line, draft)
        return odd and count_matching_totals(line, draft.sums) == len(line.cells) and all(draft.sums.values())
    right = count_matching_totals(line, draft.sums)
    if draft.rounds[-1].label or any(draft.key):  # the rounds have labels, so one slip in the adding is no disguise
        return 2 * right >= len(line.cells) and sum(bool(score(text)) for text in line.cells.values()) > 1
    return right == len(line.cells) and all(draft.sums.values())


def _adds_up_the_games(line: ScoreLine, whole_table: dict[str, int]) -> bool:
    """True of a sum with no label under dated or numbered games."""
    return not line.label and not any(line.key) and count_matching_totals(line, whole_table) == len(line.cells) > 1


def _starts_anew(line: ScoreLine, draft: GameLines) -> bool:
    if line.kind != "round" and not any(line.key):
        return False
    if line.key != draft.key and line.key.meaning != draft.key.meaning:
        counts_on = draft.rounds and comes_next(draft.rounds[-1].label, line.label)
        same_number = line.key.game or (draft.key.game and not any(line.key) and not line.label)
        if not (line.key.may_continue(draft.key) and (counts_on or same_number or line.kind != "round")):
            return True
    if line.kind != "round" or not draft.rounds:
        return False
    first, last = draft.rounds[0].label, draft.rounds[-1].label
    number, before = round_number(line.label), round_number(last)
    if number is not None and before is not None:
        start = round_number(first) or 1  # Three Thirteen's rounds are often numbered from 3
        counts_down = before < start and number > before + 1 and (number == start or before == 1)
        return counts_down or (number <= start < before) or (number <= before and draft.lines[-1].kind == "total")
    if plain(line.label) == plain(first) != plain(last):  # with no heading, the labels may only be the dealers
        headed = any(role_of(cell) == "round" or words(cell) in DEALT for cell in draft.table.heading.cells)
        if headed or number is not None or CONTRACT.search(plain(first)):
            return True
    return draft.lines[-1].kind == "total"


def _carries_on(before: GameLines, draft: GameLines, total: ScoreLine) -> bool:
    """True if the total that seemed to end a game was only the total so far, since this one includes it."""
    if (
        before.key != draft.key
        or before.lines[-1].kind != "total"
        or not draft.rounds
        or draft.lines[-1].kind != "round"
    ):
        return False
    both = {name: before.sums.get(name, 0) + draft.sums.get(name, 0) for name in total.cells}
    return count_matching_totals(total, both) == len(total.cells) > count_matching_totals(total, draft.sums)
