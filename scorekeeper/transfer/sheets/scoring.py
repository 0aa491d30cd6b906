"""From the cells of a game to its scores. The paper is the truth, but a total is always the sum of its cells."""

from collections import Counter
from itertools import pairwise
from typing import Literal

from scorekeeper.rummy.rules.settings import Rules
from scorekeeper.rummy.rules.settings.parts import MOST_POINTS, by_count
from scorekeeper.rummy.sheet.scoring import scoring_of
from scorekeeper.transfer.errors import AmbiguousFile, TransferError, quoted
from scorekeeper.transfer.paper import PaperGame, Scores

from .cells import has_figure, is_away, is_out, number, score
from .doubts import doubts_about_rounds
from .drafts import GameLines, count_matching_totals
from .lines import ScoreLine
from .words import role_of

Cells = Literal["rounds", "running", "final"]
CELLS: dict[Cells, str] = {"rounds": "Each round’s score", "running": "The total so far", "final": "Final scores"}


def what_cells_are(drafts: list[GameLines], rules: Rules, warnings: list[str]) -> Cells:
    """For the games of one file that are not plainly final scores."""
    evidence: Counter[Cells] = Counter()
    for draft in drafts:
        for line in draft.lines[-1:]:
            if line.results and line.kind == "total" and line.key.rules:  # our own export
                return "rounds"
            if line.kind == "total" and len(draft.rounds) > 1:
                last = {name: number(text) or 0 for round in draft.rounds for name, text in round.cells.items()}
                as_rounds, as_running = count_matching_totals(line, draft.sums), count_matching_totals(line, last)
                if as_rounds != as_running and 2 * max(as_rounds, as_running) >= len(line.cells):
                    evidence["rounds" if as_rounds > as_running else "running"] += 1
    longest = max((len(draft.rounds) for draft in drafts), default=0)
    if longest < 2:
        return "rounds"
    if all(not line.label and _ends_a_game(_figures(line), rules) for draft in drafts for line in draft.rounds):
        raise _question("Each row has enough points to end a game, so each may be a whole game.", "final", "rounds")
    if evidence:
        return evidence.most_common(1)[0][0]
    games = [[_round(draft, line, rules) for line in draft.rounds] for draft in drafts]
    rows = [scores for rounds in games for scores in rounds]
    numbered = any(line.label for draft in drafts for line in draft.rounds)
    no_one_out = sum(0 not in scores.values() for scores in rows) if scoring_of(rules).lowest_wins else 0
    if not numbered and all(map(_marks_a_win, rows)):
        raise _question("Each row has a 1 and otherwise 0s, so each may be a whole game.", "final", "rounds")
    if (
        not numbered
        and no_one_out == len(rows)
        and any(draft.key.date and not has_figure(draft.key.game) for draft in drafts)
    ):
        raise _question("No row has a 0 for going out, so each may be a whole game.", "final", "rounds", "running")
    if all(_is_headed_total(draft) for draft in drafts):
        raise _question("The scores are headed as totals, so each may be the total so far.", "running", "rounds")
    if longest >= 4 and not any(fall for rounds in games for fall in _falls(rounds)):
        raise _question("No column ever goes down, so each number may be the total so far.", "running", "rounds")
    falls = [fall for draft in drafts for fall in _falls([_figures(line) for line in draft.rounds])]
    if falls and 4 * sum(falls) <= len(falls):  # where a round can lose points, a total falls now and then
        warnings.append("Each number was read as one round’s score, though they may be running totals.")
    elif no_one_out > 2 and 3 * no_one_out > len(rows):
        warnings.append(
            f"No one has a 0 for going out in {no_one_out:,} of {len(rows):,} rounds."
            f" Check that the game is {rules.name}, where the lowest total wins, and that these aren’t final scores."
        )
    return "rounds"


def _question(why: str, *answers: Cells) -> AmbiguousFile:
    return AmbiguousFile(why, "scores", {answer: CELLS[answer] for answer in answers})


def _ends_a_game(scores: Scores, rules: Rules) -> bool:
    return rules.target is not None and any(points >= by_count(rules.target, len(scores)) for points in scores.values())


def _is_headed_total(draft: GameLines) -> bool:
    return draft.table.shape == "long" and not {None, "score"} & set(map(role_of, draft.table.heading.cells))


def _are_places(scores: Scores) -> bool:
    return sorted(scores.values()) == list(range(1, max(len(scores), 2) + 1))


def _marks_a_win(scores: Scores) -> bool:
    return sorted(scores.values()) == [0] * (len(scores) - 1) + [1]


def doubt_finals(games: list[PaperGame], warnings: list[str]) -> None:
    """For scores that were taken to be final without the user's word."""
    out = [scoring_of(game.rules).lowest_wins and 0 in game.final.values() and not game.winners for game in games]
    if len(games) > 1 and all(out):
        warnings.append("Each game has a total of 0, as if it were one round. Check that these are final scores.")


def mark_wins(games: list[PaperGame], warnings: list[str]) -> None:
    """A sheet of only 1s and 0s, or of places, records who won, whichever total wins."""
    for marks, what in ((_marks_a_win, "1s and 0s"), (_are_places, "places")):
        if len(games) > 1 and all(marks(game.final) for game in games):
            warnings.append(f"The sheet has only {what}, so each 1 is taken for a win.")
            for game in games:
                game.winners = [name for name, points in game.final.items() if points == 1]


def _figures(line: ScoreLine) -> Scores:
    return {name: points for name, text in line.cells.items() if (points := number(text)) is not None}


def _falls(rounds: list[Scores]) -> list[bool]:
    """For each step down each column, whether the number falls. Any score rises from 0, so that says nothing."""
    columns = ([scores[name] for scores in rounds if name in scores] for name in set().union(*rounds))
    return [after < before for column in columns for before, after in pairwise(column) if before or after < 0]


def score_game(draft: GameLines, cells: Cells, rules: Rules, warnings: list[str]) -> PaperGame:
    game = PaperGame(rules, [])
    if not draft.rounds or cells == "final":
        line = draft.rounds[0] if draft.rounds else draft.lines[-1]
        game.final = _read(draft, line)
        if scoring_of(rules).lowest_wins and (marked := [name for name, text in line.cells.items() if is_out(text)]):
            warnings.append(
                f"{draft.where(line, marked[0])}: {marked[0]}’s {quoted(line.cells[marked[0]])} is a final score of 0."
                " Leave the cell empty for someone who didn’t play."
            )
    else:
        game.rounds = [_round(draft, line, rules) for line in draft.rounds]
        if cells == "running":
            game.rounds = _differences(draft, game.rounds)
        warnings += doubts_about_rounds(draft, running=cells == "running")
    if draft.rounds:
        game.extras = [(line.label, _read(draft, line)) for line in draft.lines if line.kind == "extra"]
    playing = set().union(game.final, *game.rounds, *(scores for _, scores in game.extras))
    game.players = [name for name in _seating(draft) if name in playing]
    results = {
        name: result for line in draft.lines if line.kind == "total" for name, result in (line.results or {}).items()
    }
    game.winners = [name for name in game.players if results.get(name) == "won"]
    said = {line.winner for line in draft.lines if line.winner}  # if they differ, they are the winners of rounds
    game.said_to_win = draft.winner or (said.pop() if len(said) == 1 else "")
    game.finished = "unfinished" not in results.values()
    return game


def _seating(draft: GameLines) -> dict[str, None]:
    """Players in the order of the sheet's fullest line."""
    lines = sorted(draft.lines, key=lambda line: -len(line.cells))
    return {name: None for line in lines for name in line.cells}


def _read(draft: GameLines, line: ScoreLine) -> Scores:
    scores = {}
    for name, text in line.cells.items():
        points = score(text)
        if points is not None:
            scores[name] = points
        elif not is_away(text):
            raise TransferError(f"{draft.where(line, name)}: {name}’s {quoted(text)} {_fault(text)}")
    return scores


def _fault(text: str) -> str:
    if number(text) is not None:
        return f"is too big for a score. The most is {MOST_POINTS:,}."
    if text.startswith("="):
        return "is a formula that was never worked out. Open the file in a spreadsheet and save it again."
    return "is not a score. Write a whole number, or a dash for 0."


def _round(draft: GameLines, line: ScoreLine, rules: Rules) -> Scores:
    """Where the lowest total wins, the only blank of a round with no 0 is whoever went out."""
    scores = _read(draft, line)
    if scoring_of(rules).lowest_wins and len(line.cells) == len(draft.sums) - 1 and 0 not in scores.values():
        scores |= {name: 0 for name in draft.sums if name not in line.cells}
    return scores


def _differences(draft: GameLines, totals: list[Scores]) -> list[Scores]:
    """A dash among running totals is a round that added nothing."""
    rounds: list[Scores] = []
    so_far: Scores = {}
    for line, written in zip(draft.rounds, totals, strict=True):
        figures = _figures(line)
        rounds.append({name: figures[name] - so_far.get(name, 0) if name in figures else 0 for name in written})
        so_far |= figures
    return rounds


def check_totals(draft: GameLines, game: PaperGame, whole_table: Scores, warnings: list[str]) -> None:
    """Reports each written total that is not the sum of the cells above it, in its game or in the whole table."""
    if not draft.rounds:
        return
    rounds, extras = iter(game.rounds or [game.final]), (scores for _, scores in game.extras)
    sums: Counter[str] = Counter()
    for line in draft.lines:
        if line.kind in ("round", "extra"):
            sums.update(next(rounds if line.kind == "round" else extras, {}))
            continue
        right = max(dict(sums) or game.totals, whole_table, key=lambda sums: count_matching_totals(line, sums))
        if game.final and not any(line.key):
            right = whole_table
        for name, text in line.cells.items():
            written = number(text) or score(text)  # a sum may be more than any one score can be
            if written != right.get(name, 0) and not text.startswith("=") and not is_away(text):
                warnings.append(
                    f"{draft.where(line, name)}: {name}’s total is written as {quoted(text)},"
                    f" but the scores add up to {right.get(name, 0)}. The sum is used."
                )
