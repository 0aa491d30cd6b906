"""Checks each game that was read, and asks about any that may not be a game."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby
from statistics import median

from scorekeeper.rummy.rules.settings.parts import MOST_PLAYERS
from scorekeeper.rummy.sheet.scoring import scoring_of
from scorekeeper.transfer.errors import TransferError, quoted
from scorekeeper.transfer.paper import PaperGame
from scorekeeper.transfer.sheets.cells import plain
from scorekeeper.transfer.sheets.choices import Asker
from scorekeeper.transfer.sheets.games import Reading, marks_a_win, read_games
from scorekeeper.transfer.sheets.lines import Line

from .scores import check_blanks, check_extras, check_signs, check_total_columns, check_totals, check_zeros
from .winners import check_who_wins

STANDINGS = re.compile(r"(?i)\W*(summary|standings|totals|stats|statistics|leader ?board|overview|league table)\W*")
A_ROUND = re.compile(r"(?i)(?<=“)(round|hand|deal) ?\d+(?=”)")  # as a tab's name
IS_A_GAME = {"no": "No, leave it out", "yes": "Yes"}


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
        text, answers = f"Are these the {games} parts of one game?", {"one": "Yes", "several": "No, separate games"}
        apart = ask("at-once", first.where(), text, f"{first.rules.name} scores {games} at once.", answers) == "one"
    if apart:
        raise ask.refusal(
            "at-once",
            f"{first.where()}: {first.rules.name} is one game here, though it is scored in {games} parts."
            " Give each player one total, or type it in with “Enter a paper game”.",
        )


def check_games_as_rounds(lines: list[Line], ask: Asker) -> None:
    """Asks about numbered “games” above a total, where a whole game looks just like a round, as in Rummikub."""
    first, rounds = lines[0], [line for line in lines if line.kind == "round"]
    one_each = all(line.game and not line.label for line in rounds) and rounds[1:] and rounds[0].game != rounds[1].game
    runs = groupby(lines, lambda line: line.kind)
    by_the_day = all(len({line.date for line in run} - {""}) < 2 for _, run in runs)  # and not a season's total
    if scoring_of(first.rules).sums_to_zero and one_each and by_the_day and lines[-1].kind == "total":
        text, why = "Is each numbered game a round of one long game?", "They are added up at the end."
        answers = {"rounds": "Yes, the total decides who won", "games": "No, each has its own winner"}
        if ask("games-as-rounds", first.where(), text, why, answers) == "rounds":
            for line in rounds:
                line.label, line.game = re.sub(r"\D", "", line.game) or line.game, ""


def checked_games(reading: Reading, ask: Asker, *, is_only: bool) -> Iterator[tuple[PaperGame, bool]]:
    """Gives each game, changed by the answers about it, and whether it is a bare list of names and numbers."""
    games, so_far = list(read_games(reading)), Counter[str]()
    everyone = list(dict.fromkeys(name for game in games for name in game.players))
    only_wins = len(games) > 1 and all(marks_a_win(game.final) for game in games)
    while games and not (any(games[-1].totals.values()) or games[-1].exported) and (games[1:] or not is_only):
        games.pop()  # a form that was never filled in
    for game, lines in zip(games, (found.lines for found in reading.games), strict=False):
        if game.exported:
            if lines[-1].kind != "total":
                why = "It has no “Total” rows, so the file may have been cut short or filtered."
                if ask("no-total", game.where, "Is this a whole game?", why, IS_A_GAME) == "no":
                    ask.warnings.append(f"{game.where}: this game has no “Total” rows, so it is left out.")
                    continue
            elif game.totals.items() <= lines[-1].scores.items():  # a changed score puts the winner in doubt
                game.winners = [ask.player(name) for name in lines[-1].winner.split("\n") if name in ask.names]
        elif only_wins:
            game.winners = [name for name, points in game.final.items() if points == 1]
        else:
            check_blanks(game, lines[0], everyone, ask)
            check_zeros(game, lines[0], ask)
            check_total_columns(lines, game.totals, so_far, ask)
            check_signs(game, lines, ask)
            check_extras(game, lines, ask)
        check_totals(game, lines, so_far, ask)
        check_who_wins(game, lines[0], ask)
        if len(game.players) > MOST_PLAYERS and not game.exported:
            raise TransferError(
                f"{game.where}: this game has {len(game.players)} players, and the most is {MOST_PLAYERS}."
                " Leave out the columns that aren’t players, or give each game a number."
            )
        if len(game.players) == 1 and games[1:] and not game.exported:
            _check_lone_score(game, ask)
        elif len(game.players) < 2 or game.said_to_win == "unfinished":
            why = "it is marked as unfinished" if game.players[1:] else "fewer than two players have a score"
            ask.warnings.append(f"{game.where}: {why}, so this game is left out.")
        else:
            is_listed = lines[0].rows and not (game.date or lines[0].game or lines[0].label[-1:].isdigit())
            yield game, bool(is_listed) and len(games) == 1


def _check_lone_score(game: PaperGame, ask: Asker) -> None:
    """Asks about one player's score that stands by itself among games, since it may be a correction."""
    [(name, points)] = game.totals.items()
    text, why = f"Is {name}’s {points} part of a game?", "It stands by itself, and may be a correction."
    if ask("lone", game.where, text, why, {"no": "No, leave it out", "yes": "Yes"}) == "yes":
        raise ask.refusal("lone", f"{game.where}: move {name}’s {points} into its game, and try again.")


def real_games(games: list[tuple[PaperGame, bool]], readings: list[Reading], ask: Asker) -> Iterator[PaperGame]:
    """Gives the games, and asks about each that may be a summary, a repeat, or two games."""
    seen: dict[object, PaperGame] = {frozenset(game.totals.items()): game for game, _ in games if game.rounds}
    sizes = [max(map(abs, game.totals.values())) for game, _ in games]
    headings = {plain(cell) for each in readings for cell in each.tables[0].heading.cells}
    usual, only_lists = median(sizes or [0]), all(is_a_list for _, is_a_list in games)
    sums = Counter[str]()
    for game in (game for game, is_a_list in games if not is_a_list):
        sums.update(game.totals)
    for (game, is_a_list), size in zip(games, sizes, strict=True):
        if is_a_list and sums and (game.totals.items() <= sums.items() or STANDINGS.fullmatch(game.note)):
            continue
        totals, key, why = frozenset(game.totals.items()), "", ""
        first = seen.get(totals) or (game.date and seen.setdefault((game.date, totals), game))
        if is_a_list and (not only_lists or headings & {"games", "games played", "played", "wins"}):
            key, why = "list", "It may be the standings."
        elif game.final and first and first is not game and not game.winners:
            key, why = "repeat", f"It has the same totals as the game at {first.where[0].lower()}{first.where[1:]}."
        elif game.final and 15 * size < usual:
            key, why = "small", "Its numbers are far smaller than the rest."
        elif games[1:] and (named := A_ROUND.search(game.where)) and not game.rounds[1:]:
            key, why = "one-round", f"{quoted(named[0])} may be only a round. Put a game’s rounds in one table."
        elif game.players[2:] and game.rules.players == (2, 2):
            key, why = "crowd", f"It has {len(game.players)} players, and {game.rules.name} is for two."
        if game.exported or not why or ask(key, game.where, "Is this a game?", why, IS_A_GAME) == "yes":
            yield game
