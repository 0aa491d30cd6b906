"""A game as it stands on paper: names and bare numbers."""

import datetime
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from scorekeeper.rummy.log.entries import Write, opening
from scorekeeper.rummy.log.slots import ENDING, PAPER, Slot
from scorekeeper.rummy.rules.settings import Rules
from scorekeeper.rummy.sheet import Adjustment, Hand, Paper, Sheet
from scorekeeper.rummy.sheet.scoring import scoring_of
from scorekeeper.rummy.sheet.sides import side_name, sides_of
from scorekeeper.rummy.words import counted, listed
from scorekeeper.store.errors import StoreError
from scorekeeper.store.families.names import clean_name, name_key
from scorekeeper.store.games.history import LONGEST_NOTE
from scorekeeper.store.games.whole_games import ScoredGame, score_whole

from .batch import IncomingGame, incoming_game
from .errors import quoted

Scores = dict[str, int]  # by player; someone who did not play is missing


@dataclass(slots=True)
class PaperGame:
    rules: Rules
    players: list[str]
    date: datetime.date | None = None
    partners: dict[str, list[str]] = field(default_factory=dict)  # for each of `players`, if they are sides
    rounds: list[Scores] = field(default_factory=list)
    final: Scores = field(default_factory=dict)  # in place of rounds, when only the totals were kept
    extras: list[tuple[str, Scores]] = field(default_factory=list)  # bonuses and penalties, each with its label
    winners: list[str] = field(default_factory=list)  # only where the sheet marks them
    said_to_win: str = ""  # the sheet's own word, which the scores overrule, except in a race
    finished: bool = True
    note: str = ""
    where: str = ""  # its place in the file, for messages

    @property
    def totals(self) -> Scores:
        lines = [*self.rounds, self.final, *(scores for _, scores in self.extras)]
        return {player: sum(line.get(player, 0) for line in lines) for player in self.players}


def from_paper(game: PaperGame, as_written: Mapping[str, str] | None = None) -> IncomingGame:
    """Scores the game with the engine. `as_written` gives the file's own name for a renamed player."""
    # Partners sit apart, in turn.
    table = [name for turn in zip(*game.partners.values(), strict=True) for name in turn] or game.players
    columns_are = sides_of(range(len(table)), len(game.partners)) or range(1, len(table) + 1)
    seats = dict(zip(game.players, columns_are, strict=True))
    changes = opening(game.rules, len(table), sides=len(game.partners))
    last_round = {}
    for number, scores in enumerate(game.rounds, 1):
        for name, points in scores.items():
            changes[Slot("hand", number, seats[name])] = Hand(score=points)
            last_round[name] = number
    totals = {seats[name]: points for name, points in game.final.items()}
    for name, seat in seats.items():
        extras = tuple(Adjustment(scores[name], label[:80]) for label, scores in game.extras if scores.get(name))
        if extras and name in last_round:
            changes[Slot("adjustments", last_round[name], seat)] = extras
        elif extras:
            totals[seat] = totals.get(seat, 0) + sum(extra.points for extra in extras)
    changes[ENDING] = "paper"

    def scored(winners: tuple[int, ...]) -> tuple[ScoredGame, Sheet]:
        paper = {PAPER: Paper(totals, winners=winners)} if totals or winners else {}
        # Nobody knows at what hour it was played, and the hour of the import is no part of the history.
        return score_whole(game.rules, [Write("1", changes | paper, at=0)])

    # A race is not won on points, so there the sheet's word is all that can tell.
    named = game.winners or (_said_to_win(game, as_written or {}) if game.rules.is_race else [])
    whole, marked = scored(()), tuple(seats[name] for name in named)
    if marked and marked != whole[1].winners:
        whole = scored(marked)
    lines = [*game.rounds, game.totals]
    columns = {name_key((as_written or {}).get(name, name)): [line.get(name) for line in lines] for name in seats}
    names = {seat: clean_name(name) for seat, name in enumerate(table, 1)}
    if len(set(map(name_key, names.values()))) < len(names):
        raise StoreError("Two of its players have the same name.")
    return incoming_game(whole, names, game.date, game.note[:LONGEST_NOTE], [game.rules.preset, columns])


def _said_to_win(game: PaperGame, as_written: Mapping[str, str]) -> list[str]:
    said = name_key(game.said_to_win)
    spellings = {name: re.escape(name_key(as_written.get(name, name))) for name in game.players if said}
    named = [name for name, spelt in spellings.items() if re.search(rf"(?<!\w){spelt}(?!\w)", said)]
    return named or [name for name, spelt in spellings.items() if spelt.startswith(said)]  # an initial


def doubts_about_sums(game: PaperGame) -> Iterator[str]:
    """A pad often has just what each was left with, and no minus signs, which makes the loser look like the winner."""
    totals = game.totals.values()
    if scoring_of(game.rules).sums_to_zero and any(totals) and min(totals) >= 0:
        yield (
            f"No total is below 0, but in {game.rules.name} the losers’ points are taken off, and the highest total"
            " wins. Are minus signs missing?"
        )


def doubts_about_winners(game: PaperGame, winners: list[str], as_written: Mapping[str, str]) -> Iterator[str]:
    yield from (f"{game.where}: {why}" for why in doubts_about_sums(game))
    scoring, said = scoring_of(game.rules), name_key(game.said_to_win)
    columns = {side_name(map(clean_name, partners)): column for column, partners in game.partners.items()}
    winners = [columns.get(name, name) for name in winners]  # the sheet may write a side as “Ann/Cy”
    named, best = _said_to_win(game, as_written), "lowest" if scoring.lowest_wins else "highest"
    if said and not {*named} & set(winners) and len(winners) < len(game.players) and not game.winners:
        yield (
            f"{game.where}: the winner is written as {quoted(game.said_to_win)}, but the"
            f" {best} total wins {game.rules.name}, so {listed(winners)} won."
        )
    if game.rules.is_race and not said and not game.winners:
        yield (
            f"{game.rules.name} goes to whoever finishes first. Where the file names no winner, the"
            f" {best} total is taken to have won. In a sheet, name the winner in a column headed “Winner”."
        )
    if scoring.losers_score or scoring.counts_melds:  # elsewhere, a blank is just a hand that was lost
        for name in winners:
            if missed := sum(name not in scores for scores in game.rounds):
                yield f"{game.where}: {name} wins, but missed {counted(missed, 'round')} of {len(game.rounds)}."
