"""Asks who won, wherever the totals may not tell."""

import re
from collections import Counter
from collections.abc import Mapping

from scorekeeper.rummy.sheet.scoring import scoring_of
from scorekeeper.rummy.words import counted, listed
from scorekeeper.transfer.errors import quoted
from scorekeeper.transfer.paper import PaperGame, said_to_win
from scorekeeper.transfer.sheets.cells import plain
from scorekeeper.transfer.sheets.choices import Asker
from scorekeeper.transfer.sheets.lines import Line

from .remarks import part_timers, remarked_winners

TOTAL = {True: "Whoever has the lowest total", False: "Whoever has the highest total"}  # by whether the lowest wins


def check_who_wins(game: PaperGame, first: Line, ask: Asker) -> None:
    """Asks about a title such as “Lowest score wins”, if the rules say otherwise."""
    said = re.search(r"(?i)\b(low|high)\w* (\w+ )?wins\b", " ".join(first.titles))
    if said and (is_low := said[1].lower() == "low") != scoring_of(game.rules).lowest_wins:
        why = f"The sheet says {quoted(said[0])}, but in {game.rules.name} it is the other way round."
        answers = {"sheet": TOTAL[is_low], "rules": TOTAL[not is_low]}
        if ask("who-wins", game.where, "Who won?", why, answers) == "sheet":
            game.winners = _best(game.totals, lowest=is_low)


def check_winners(games: list[PaperGame], ask: Asker) -> None:
    """Asks who won, wherever the totals may not tell."""
    as_written, sharing, seen = ask.as_written(), Counter(game.where for game in games), Counter[str]()
    for game in games:
        seen[game.where] += 1  # games that are side by side begin on one row, but each has its own winner
        where = f"{game.where}, game {seen[game.where]}" if sharing[game.where] > 1 else game.where
        if game.winners:
            continue
        lowest, totals, named = scoring_of(game.rules).lowest_wins, game.totals, said_to_win(game, as_written)
        best, word = _best(totals, lowest=lowest), "lowest" if lowest else "highest"
        stayed = {name: totals[name] for name in totals if all(name in row for row in game.rounds)}
        answers, proposed, winners = {"totals": TOTAL[lowest]}, "totals", dict[str, list[str]]()
        untold = _why_totals_cannot_tell(game)
        if untold and named:
            game.winners = named
            continue
        if untold:  # with many games, it asks only once
            key, why = "race", f"{untold}, and the sheet doesn’t say who won."
            if game.last_out:
                why = f"{untold}, and the sheet has a “Winner” of each round, but not of the game."
            if len(games) < 6:
                key, winners = f"race:{plain(where)}", {name: [name] for name in game.players}
                answers |= {name: name for name in game.players}
                proposed = game.last_out if game.last_out in answers else proposed
        elif (written := named or remarked_winners(game, as_written) or game.marked) and {*best} - {*written}:
            has = f"{listed(best)} share" if best[1:] else f"{best[0]} has"
            key, why = "winner", f"The winner is written as {listed(written)}, but {has} the {word} total."
            answers["written"], winners["written"] = "Whoever is written down", written
        elif lowest and stayed and not named and not {*best} & {*stayed}:
            missed = counted(sum(best[0] not in row for row in game.rounds), "round")
            key, why = "missed", f"{best[0]} has the lowest total, but missed {missed} of {len(game.rounds)}."
            answers["stayed"] = "The best who played every round"
            proposed = "totals" if best[0] in game.rounds[-1] else "stayed"
            winners["stayed"] = _best(stayed, lowest=True)
        elif lowest and not named and {*best} & {*(remarks := part_timers(game, best[0], as_written))}:
            key, doubted = f"remark:{plain(where)}", next(name for name in best if name in remarks)
            why = f"{doubted} has the lowest total, but a note says {quoted(remarks[doubted])}."
            answers["stayed"] = "The best of the others"
            others = {name: totals[name] for name in totals if name not in remarks}
            others = others or {name: totals[name] for name in totals if name != doubted}
            winners["stayed"] = _best(others, lowest=True)
            answers |= {name: name for name in game.players}  # a note may also name someone who stayed
            winners |= {name: [name] for name in game.players}
        else:
            continue
        game.winners = winners.get(ask(key, where, "Who won?", why, answers, proposed), [])


def _best(totals: Mapping[str, int], *, lowest: bool) -> list[str]:
    """Returns whoever has the lowest total, or the highest."""
    best = (min if lowest else max)(totals.values(), default=0)
    return [name for name, total in totals.items() if total == best]


def _why_totals_cannot_tell(game: PaperGame) -> str:
    if game.rules.is_race:
        return f"{game.rules.name} goes to whoever finishes first"
    if game.rounds and scoring_of(game.rules).games > 1 and not (game.exported and game.extras):
        return f"In {game.rules.name} a hand may count in three games, but here it counts once"
    return ""
