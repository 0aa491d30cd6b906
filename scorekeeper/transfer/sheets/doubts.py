"""Asks about players, totals and winners that the sheet or the game's rules make unlikely."""

from collections import Counter, defaultdict
from functools import lru_cache
from math import gcd
from statistics import fmean, median

from scorekeeper.rummy.log.doubts import hand_limits
from scorekeeper.rummy.log.entries import Write, opening
from scorekeeper.rummy.rules.settings import Rules
from scorekeeper.rummy.rules.settings.parts import MOST_PLAYERS
from scorekeeper.rummy.sheet.scoring import scoring_of
from scorekeeper.rummy.words import counted, listed
from scorekeeper.store.games.whole_games import score_whole
from scorekeeper.store.names import name_key
from scorekeeper.transfer.errors import TransferError, quoted
from scorekeeper.transfer.paper import PaperGame, Scores, said_to_win

from .cells import is_away, number, plain
from .choices import Asker
from .columns import is_player
from .dates import is_part_date
from .lines import Line
from .words import player_in


@lru_cache(maxsize=64)
def _step(rules: Rules) -> int:
    """Returns the number of which the engine says that every hand is a multiple."""
    row = score_whole(rules, [Write("1", opening(rules, rules.players[0]), at=0)])[1].rows[0]
    steps = {limit.part: limit.step for limit in reversed(hand_limits(rules, row, 1))}  # the first for each part
    return gcd(*steps.values()) or 1


def leave_out_non_players(lines: list[Line], ask: Asker) -> None:
    """Asks about each name whose numbers are unlike a player's, and takes out the cells of those that aren't."""
    rows, scoring = [line.scores for line in lines if line.kind == "round"], scoring_of(lines[0].rules)
    columns = defaultdict(list)
    for name, points in (cell for row in rows for cell in row.items() if cell[1]):
        columns[name].append(points)
    if not 2 < len(columns) < 200 or (scoring.sums_to_zero and not any(sum(row.values()) for row in rows)):
        return
    zeros = [[name for name, points in row.items() if not points] for row in rows]
    go_out = scoring.lowest_wins and 2 * sum(map(bool, zeros)) > len(rows)
    sure = {line.winner for line in lines} | {names[0] for names in zeros if go_out and len(names) == 1}
    for name in [name for name in columns if name not in sure]:
        is_known = name_key(name) in ask.choices.players or len(columns) < 3
        why = "" if is_known else _why_no_player(name, columns, rows, lines[0], go_out)
        if why and not is_player(name, why, ask, likely=False):
            del columns[name]
            ask.names = {written: player for written, player in ask.names.items() if player != name}
            for line in lines:
                line.cells.pop(name, None)


def _why_no_player(name: str, columns: dict[str, list[int]], rows: list[Scores], first: Line, go_out: bool) -> str:
    own, others, rules = columns[name], [column for other, column in columns.items() if other != name], first.rules
    size, usual = fmean(map(abs, own)), median(fmean(map(abs, column)) for column in others)
    is_year = 1900 < min(own) <= max(own) < 2100 and usual < 1500
    if first.rows and (is_year or (is_part_date(name) and 0 < max(own) < 32)):
        return f"{quoted(f'{name} {own[0]}')} may be a date or a title."
    uneven = [[points for points in column if points % _step(rules)] for column in (own, *others)]
    if 2 * len(uneven[0]) >= len(own) and 2 * uneven.count([]) > len(others):
        return f"No cards add up to {uneven[0][0]} in {rules.name}."
    if plain(name) in ("max", "min") and rows[1:] and all([*row.values()].count(row.get(name, 0)) > 1 for row in rows):
        return "Each of its numbers is also someone else’s."
    everywhere = len(own) == len(rows)
    if everywhere and name == [*columns][-1] and rules.players == (2, 2) and all(len(row) > 2 for row in rows):
        return f"{rules.name} is for two players."
    rests = [[points for other, points in row.items() if other != name and points] for row in rows]
    one_scores = len(rows) > 1 and not scoring_of(rules).losers_score and not scoring_of(rules).goes_below_zero
    if everywhere and all(rest and (not sum(rest) or (one_scores and len(rest) == 1)) for rest in rests):
        return f"Each row is a whole round of {rules.name} without it."
    # Counts of turns or hands are small, and are in every row. Multiples of a game's step are more likely cards.
    on_top = all(name == next(iter(row)) for row in rows if name in row)  # of a list, where a title would be
    small = 0 < min(own) <= max(own) < 32 and (on_top if first.rows else everywhere) and (len(own) > 2 or not go_out)
    counts = small and (uneven[0] or _step(rules) == 1 or 6 * size < usual)
    if (
        go_out
        and everywhere
        and (len(own) > 4 * len(columns) or (counts and 1.5 * max(own) < median(map(max, others))))
    ):
        return "It has no 0 for going out in any round."
    # A real player's scores vary a good deal, and the fewer there are, the less their size says.
    steady = len({*own}) > 2 and max(own) < 3 * min(own)
    always_least = everywhere and all(points < min(rest, default=0) for points, rest in zip(own, rests, strict=True))
    times = 2 if steady and always_least else 3 if steady or counts else 4 if always_least and own[1:] else 15
    if size * times < usual or size > (4 if steady else 15) * usual:
        return f"Its numbers, such as {own[0]}, are much {'smaller' if size < usual else 'larger'} than the others."
    return ""


def check_game(game: PaperGame, lines: list[Line], whole: Counter[str], ask: Asker) -> bool:
    """Asks what a game leaves in doubt, and changes it by the answers. Returns whether it is to be imported."""
    if game.exported:
        game.winners = [ask.player(name) for name in lines[-1].winner.split("\n") if name in ask.names]
    elif not game.winners:
        _check_blanks(game, lines[0], ask)
        _check_zeros(game, lines[0], ask)
        _check_signs(game, lines, ask)
    _check_totals(game, lines, whole, ask)
    count = len(game.players)
    if count > MOST_PLAYERS and not game.exported:
        raise TransferError(
            f"{game.where}: this game has {count} players, and the most is {MOST_PLAYERS}."
            " Leave out the columns that aren’t players, or give each game a number."
        )
    if count < 2 or game.said_to_win == "unfinished":
        why = "fewer than two players have a score" if count < 2 else "it is marked as unfinished"
        ask.warnings.append(f"{game.where}: {why}, so this game is left out.")
        return False
    if count > 2 and game.rules.players == (2, 2) and not game.exported:
        text, answers = f"Did {listed(game.players)} play one game?", {"keep": "Yes", "drop": "No, leave out the game"}
        return ask("crowd", game.where, text, f"{game.rules.name} is for two players.", answers) == "keep"
    return True


def _check_blanks(game: PaperGame, first: Line, ask: Asker) -> None:
    """Seats someone who has no score at all, in a game where only the winner of each hand scores."""
    scoring, table = scoring_of(game.rules), first.table
    if scoring.losers_score or scoring.goes_below_zero or len(game.players) >= game.rules.players[1]:
        return
    headed = [ask.player(player_in(table.label(at))) for at, role in enumerate(table.roles) if role == "player"]
    for name in [name for name in headed if name not in game.players and (game.rounds or len(headed) == 2)]:
        key, text, answers = f"blank:{plain(name)}", f"Did {name} play?", {"no": "No", "yes": "Yes, and won no hand"}
        if len(headed) == 2 or ask(key, game.where, text, f"{name} has no score.", answers) == "yes":
            game.players.insert(headed.index(name), name)
            (game.rounds or [game.final])[0][name] = 0


def _check_zeros(game: PaperGame, first: Line, ask: Asker) -> None:
    """Asks about someone with nothing but 0s, where the sheet has a place for them whether or not they played."""
    scoring, rows, several = scoring_of(game.rules), game.rounds or [game.final], len(game.players) > 2
    if not ({"player", "hand"} & {*first.table.roles} and (several or scoring.lowest_wins)):
        return
    for name in [name for name in game.players if not any(row.get(name) for row in rows)]:
        went_out = any([*row.values()].count(0) == 1 and scoring.lowest_wins for row in game.rounds if name in row)
        if game.rounds and (went_out or len(rows) < 2 or not (scoring.losers_score or scoring.goes_below_zero)):
            continue
        answers = {"away": "No, 0 means away", "played": "Yes, and scored 0"}
        text, proposed = f"Did {name} play?", "away" if several and scoring.losers_score else "played"
        if ask("zeros", game.where, text, f"{name} has 0 for a whole game.", answers, proposed) == "away":
            game.players.remove(name)
            for row in rows:
                row.pop(name, None)


def _check_signs(game: PaperGame, lines: list[Line], ask: Asker) -> None:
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


def _check_totals(game: PaperGame, lines: list[Line], whole: Counter[str], ask: Asker) -> None:
    """Asks about a written total that is not the sum of its game, nor of all the games down to it."""
    whole.update(totals := game.totals)
    line = next((line for line in (lines[-1], lines[0]) if line.kind == "total"), None)
    if not (line and game.rounds):
        return
    cells = {name: text for name, text in line.cells.items() if name in totals and text[0] != "=" and not is_away(text)}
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
        pick, word = (min, "lowest") if lowest else (max, "highest")
        best = [name for name in totals if totals[name] == pick(totals.values())]
        stayed = {name: totals[name] for name in totals if all(name in row for row in game.rounds)}
        answers, proposed, winners = {"totals": f"Whoever has the {word} total"}, "totals", {"written": named}
        if game.rules.is_race and named:
            game.winners = named
            continue
        if game.rules.is_race:  # with many games, it asks only once
            key, why = "race", f"{game.rules.name} goes to whoever finishes first, and the game has no one “Winner”."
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
            winners["stayed"] = [name for name in stayed if stayed[name] == min(stayed.values())]
        else:
            continue
        game.winners = winners.get(ask(key, game.where, "Who won?", why, answers, proposed), [])
