"""Asks about the scores and totals that the sheet or the game's rules make unlikely."""

import re
from collections import Counter
from itertools import takewhile

from scorekeeper.rummy.sheet.scoring import scoring_of
from scorekeeper.transfer.errors import TransferError, quoted
from scorekeeper.transfer.paper import PaperGame
from scorekeeper.transfer.sheets.cells import number, plain
from scorekeeper.transfer.sheets.choices import Asker
from scorekeeper.transfer.sheets.lines import Line
from scorekeeper.transfer.sheets.words import player_in

MOST_EXTRAS = 20  # for one player, since a round holds no more adjustments


def check_blanks(game: PaperGame, first: Line, everyone: list[str], ask: Asker) -> None:
    """Seats someone who has no score at all, in a game where only the winner of each hand scores."""
    scoring, table = scoring_of(game.rules), first.table
    if scoring.losers_score or len(game.players) >= game.rules.players[1]:
        return
    headed = [ask.player(player_in(table.label(at))) for at in table.columns("player")]
    if not headed and table.columns("score") and len(everyone) == 2 and game.rounds[1:]:  # a row for each hand's winner
        headed = everyone
    for name in [name for name in headed if name not in game.players and (game.rounds or len(headed) == 2)]:
        key, text, answers = f"blank:{plain(name)}", f"Did {name} play?", {"no": "No", "yes": "Yes, and won no hand"}
        if len(headed) == 2 or ask(key, game.where, text, f"{name} has no score.", answers) == "yes":
            game.players.insert(headed.index(name), name)
            (game.rounds or [game.final])[0][name] = 0


def check_zeros(game: PaperGame, first: Line, ask: Asker) -> None:
    """Asks about someone with nothing but 0s, where the sheet has a place for them whether or not they played."""
    scoring, rows, several = scoring_of(game.rules), game.rounds or [game.final], len(game.players) > 2
    if not ({"player", "hand"} & {*first.table.roles} and (several or scoring.lowest_wins)):
        return
    for name in [name for name in game.players if not any(row.get(name) for row in rows)]:
        went_out = any([*row.values()].count(0) == 1 and scoring.lowest_wins for row in game.rounds if name in row)
        if game.rounds and (went_out or len(rows) < 2 or not scoring.losers_score):
            continue
        answers = {"away": "No, 0 means away", "played": "Yes, and scored 0"}
        text, proposed = f"Did {name} play?", "away" if several and scoring.losers_score else "played"
        if ask("zeros", game.where, text, f"{name} has 0 for a whole game.", answers, proposed) == "away":
            game.players.remove(name)
            for row in rows:
                row.pop(name, None)


def check_signs(game: PaperGame, lines: list[Line], ask: Asker) -> None:
    """Asks about minus signs that are missing, or that may be only brackets or dashes."""
    scores = [points for row in (game.final, *game.rounds) for points in row.values()]
    if scoring_of(game.rules).sums_to_zero and any(scores) and min(scores) >= 0:
        text, why = "Are these the points that each player lost?", f"In {game.rules.name}, those are taken off."
    elif not scoring_of(game.rules).sums_to_zero and any(scores) and max(scores) <= 0:
        text, why = "Should these scores be above 0?", "Every score has a minus sign or brackets."
    else:
        return
    bracketed = not game.rounds and all(text[0] == "(" for line in lines for text in line.cells.values())
    if bracketed or ask("signs", game.where, text, why, {"turn": "Yes", "keep": "No, leave them"}) == "turn":
        for row in (game.final, *game.rounds):
            row.update({name: -points for name, points in row.items()})


def check_extras(game: PaperGame, lines: list[Line], ask: Asker) -> None:
    """Asks about a penalty that helps its player, or a bonus that hurts, unless the total shows which way it counts."""
    counts = Counter(name for _, scores in game.extras for name in scores if scores[name])
    if name := next((name for name in counts if counts[name] > MOST_EXTRAS), ""):
        raise TransferError(
            f"{game.where}: {name} has more than {MOST_EXTRAS} bonuses and penalties. Add some together."
        )
    last, extras = lines[-1], [line for line in lines if line.kind == "extra"]
    helps, written = -1 if scoring_of(game.rules).lowest_wins else 1, last.scores if last.kind == "total" else {}
    for line, (label, scores) in zip(extras, game.extras, strict=False):
        meant = helps * (("bonus" in plain(label)) - ("penalt" in plain(label)))
        for name in [name for name in scores if scores[name] * meant < 0]:
            kept, turned = game.totals[name], game.totals[name] - 2 * scores[name]
            if written.get(name) == kept:
                continue
            text, answers = f"Should {quoted(label)} count the other way?", {"turn": "Yes", "keep": "No, as written"}
            why = f"As it is written, {name}’s total is {kept}. The other way, it is {turned}."
            if written.get(name) == turned or ask("backwards", line.where(name), text, why, answers) == "turn":
                scores[name] = -scores[name]


def check_totals(game: PaperGame, lines: list[Line], whole: Counter[str], ask: Asker) -> None:
    """Asks about a written total that is not the sum of its game, nor of all the games down to it."""
    whole.update(totals := game.totals)
    below = len([*takewhile(lambda line: line.kind == "extra", reversed(lines[1:]))])  # bonuses under the total
    line = next((line for line in (lines[-1 - below], lines[0]) if line.kind == "total"), None)
    if not (line and game.rounds):
        return
    if below and line is not lines[0] and not line.scores.items() <= totals.items():
        totals = {name: totals[name] - sum(each.get(name, 0) for _, each in game.extras[-below:]) for name in totals}
    cells = {name: text for name, text in line.cells.items() if name in totals and re.match(r"(?!=).*\d", text)}
    written = {name: number(text.strip("()") if totals[name] > 0 else text) or 0 for name, text in cells.items()}
    for name in cells if any(points != whole[name] for name, points in written.items()) else ():
        why = f"It is written as {quoted(cells[name])}, but the scores add up to {totals[name]}."
        text = f"Which is {name}’s total?"
        answers = {"sum": f"{totals[name]}, the sum", "written": f"{written[name]}, as written"}
        if written[name] != totals[name] and ask("totals", line.where(name), text, why, answers) == "written":
            game.extras.append(("The total as it was written", {name: written[name] - totals[name]}))


def check_total_columns(lines: list[Line], totals: dict[str, int], before: Counter[str], ask: Asker) -> None:
    """Asks about a total beside a score that is not the sum of its row, its game so far, its game or all the games."""
    sums = Counter[str]()
    for line in (line for line in lines if line.kind != "total"):
        sums.update(scores := line.scores)
        for name in (name for name in line.totals if name in scores):
            could_be = (None, scores[name], sums[name], totals.get(name), before[name] + sums[name])
            if number(line.totals[name]) not in could_be:
                why = (
                    f"{name}’s total is written as {quoted(line.totals[name])}, but the scores add up to {sums[name]}."
                )
                answers = {"sum": f"{sums[name]}, the sum", "written": f"{line.totals[name]}, as written"}
                if ask("total-column", line.where(name), "Which is right?", why, answers) == "written":
                    advice = "Correct the scores, or leave their column out."
                    raise ask.refusal("total-column", f"{line.where(name)}: {why} {advice}")
                return
