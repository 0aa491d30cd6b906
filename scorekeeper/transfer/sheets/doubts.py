"""Asks about the games, totals and winners that the sheet or the game's rules make unlikely."""

import re
from collections import Counter
from collections.abc import Mapping
from itertools import takewhile

from scorekeeper.rummy.sheet.scoring import scoring_of
from scorekeeper.rummy.words import counted, listed
from scorekeeper.transfer.errors import TransferError, quoted
from scorekeeper.transfer.paper import PaperGame, said_to_win

from .cells import number, plain
from .choices import Asker
from .lines import Line
from .words import PART_TIME, mentions, player_in, words


def check_games_at_once(lines: list[Line], ask: Asker) -> None:
    """Refuses Hollywood with its three games written apart, since they are one game here."""
    first = lines[0]
    if (games := scoring_of(first.rules).games) == 1:
        return
    tables = {id(line.table): (line.table.tab, line.table.heading.number) for line in lines}
    columns = first.table.columns("player", "score")
    is_wide = len(columns) >= 2 * games and any(len([*filter(row.at, columns)]) > 2 for row in first.table.rows)
    apart = is_wide or len({*tables.values()}) < len(tables)
    if not apart and {re.sub(r"\D", "", line.game) for line in lines} - {""} == {*map(str, range(1, games + 1))}:
        text, answers = f"Are these the {games} parts of one game?", {"one": "Yes", "several": "No, they are whole"}
        apart = ask("at-once", first.where(), text, f"{first.rules.name} scores {games} at once.", answers) == "one"
    if apart:
        raise TransferError(
            f"{first.where()}: {first.rules.name} is one game here, though it is scored in {games} parts."
            " Give each player one total, or type it in with “Enter a paper game”."
        )


def check_blanks(game: PaperGame, first: Line, ask: Asker) -> None:
    """Seats someone who has no score at all, in a game where only the winner of each hand scores."""
    scoring, table = scoring_of(game.rules), first.table
    if scoring.losers_score or len(game.players) >= game.rules.players[1]:
        return
    headed = [ask.player(player_in(table.label(at))) for at in table.columns("player")]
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


def check_who_wins(game: PaperGame, first: Line, ask: Asker) -> None:
    """Asks about a title such as “Lowest score wins”, if the rules say otherwise."""
    said = re.search(r"(?i)\b(low|high)\w* (\w+ )?wins\b", " ".join(first.titles))
    if said and (is_low := said[1].lower() == "low") != scoring_of(game.rules).lowest_wins:
        why = f"The sheet says {quoted(said[0])}, but in {game.rules.name} it is the other way round."
        answers = {"sheet": "Whoever the sheet means", "rules": "Whoever the rules mean"}
        if ask("who-wins", game.where, "Who won?", why, answers) == "sheet":
            game.winners = _best(game.totals, lowest=is_low)


def check_extras(game: PaperGame, last: Line, ask: Asker) -> None:
    """Asks about a penalty that helps its player, or a bonus that hurts, unless the total shows which way it counts."""
    helps, written = -1 if scoring_of(game.rules).lowest_wins else 1, last.scores if last.kind == "total" else {}
    for label, scores in game.extras:
        meant = helps * (("bonus" in plain(label)) - ("penalt" in plain(label)))
        for name in [name for name in scores if scores[name] * meant < 0]:
            kept, turned = game.totals[name], game.totals[name] - 2 * scores[name]
            if written.get(name) == kept:
                continue
            text, answers = f"Should {quoted(label)} count the other way?", {"turn": "Yes", "keep": "No, as written"}
            why = f"As it is written, {name}’s total is {kept}. The other way, it is {turned}."
            if written.get(name) == turned or ask("backwards", game.where, text, why, answers) == "turn":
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
        text, answers = f"Which is {name}’s total?", {"sum": "The sum of the scores", "written": "The total as written"}
        if written[name] != totals[name] and ask("totals", line.where(name), text, why, answers) == "written":
            game.extras.append(("The total as it was written", {name: written[name] - totals[name]}))


def check_winners(games: list[PaperGame], ask: Asker) -> None:
    """Asks who won, wherever the totals may not tell."""
    as_written = ask.as_written()
    for game in (game for game in games if not game.winners):
        lowest, totals, named = scoring_of(game.rules).lowest_wins, game.totals, said_to_win(game, as_written)
        best, word = _best(totals, lowest=lowest), "lowest" if lowest else "highest"
        stayed = {name: totals[name] for name in totals if all(name in row for row in game.rounds)}
        answers, proposed, winners = {"totals": f"Whoever has the {word} total"}, "totals", {"written": named}
        untold = _why_totals_cannot_tell(game)
        if untold and named:
            game.winners = named
            continue
        if untold:  # with many games, it asks only once
            key, why = "race", f"{untold}, and the game has no one “Winner”."
            if len(games) < 6:
                key, winners = f"race:{plain(game.where)}", {name: [name] for name in game.players}
                answers |= {name: name for name in game.players}
                proposed = game.last_out if game.last_out in answers else proposed
        elif named and not {*named} & {*best}:
            key, why = "winner", f"The winner is written as {listed(named)}, but {best[0]} has the {word} total."
            answers["written"] = "Whoever is written down"
        elif lowest and stayed and not named and not {*best} & {*stayed}:
            missed = counted(sum(best[0] not in row for row in game.rounds), "round")
            key, why = "missed", f"{best[0]} has the lowest total, but missed {missed} of {len(game.rounds)}."
            answers["stayed"] = "The best who played every round"
            winners["stayed"] = _best(stayed, lowest=True)
        elif lowest and game.final and not named and {*best} & {*(remarks := _part_timers(game, best[0], as_written))}:
            key, doubted = f"remark:{plain(game.where)}", next(name for name in best if name in remarks)
            why = f"{doubted} has the lowest total, but a note says {quoted(remarks[doubted])}."
            answers["stayed"] = "The best of the others"
            others = {name: totals[name] for name in totals if name not in remarks}
            others = others or {name: totals[name] for name in totals if name != doubted}
            winners["stayed"] = _best(others, lowest=True)
            answers |= {name: name for name in game.players}  # a note may also name someone who stayed
            winners |= {name: [name] for name in game.players}
        else:
            continue
        game.winners = winners.get(ask(key, game.where, "Who won?", why, answers, proposed), [])


def _best(totals: Mapping[str, int], *, lowest: bool) -> list[str]:
    """Returns whoever has the lowest total, or the highest."""
    best = (min if lowest else max)(totals.values(), default=0)
    return [name for name, total in totals.items() if total == best]


def _part_timers(game: PaperGame, best: str, as_written: Mapping[str, str]) -> dict[str, str]:
    """Returns who may have missed some of a game, with the note that hints at it. One that names no one is `best`'s."""
    found: dict[str, str] = {}
    for part in filter(PART_TIME.search, game.note.split("; ")):
        said = words(part.replace("(", " "))
        about = {name for name in game.players if mentions(part, name) or mentions(part, as_written.get(name, name))}
        if about or not re.search(r"\b(late|early) (night|start|finish|game)|\w left$", said):  # as in “no pie left”
            found |= dict.fromkeys(about or [best], part)
    return found


def _why_totals_cannot_tell(game: PaperGame) -> str:
    if game.rules.is_race:
        return f"{game.rules.name} goes to whoever finishes first"
    if game.rounds and scoring_of(game.rules).games > 1 and not (game.exported and game.extras):
        return f"In {game.rules.name} a hand may count in three games, but here it counts once"
    return ""
