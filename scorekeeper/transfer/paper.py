"""Hold a game as it was written on paper, with only names and numbers, and score it for an import."""

import datetime
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from scorekeeper.rummy.log.entries import Write, opening
from scorekeeper.rummy.log.slots import ENDING, PAPER, Changes, Slot
from scorekeeper.rummy.rules.settings import Rules
from scorekeeper.rummy.sheet import Adjustment, Hand, Paper, Sheet
from scorekeeper.rummy.sheet.scoring import scoring_of
from scorekeeper.rummy.sheet.sides import sides_of
from scorekeeper.store.errors import StoreError
from scorekeeper.store.games.whole_games import ScoredGame, score_whole
from scorekeeper.store.names import clean_name, name_key
from scorekeeper.store.statistics.history import LONGEST_NOTE

from .batch import IncomingGame, incoming_game

Scores = dict[str, int]  # by player; someone who did not play is missing
ADJUSTED = "Adjustment"  # the label of our own spreadsheet's row for adjustments


@dataclass(slots=True)
class PaperGame:
    rules: Rules
    players: list[str]
    date: datetime.date | None = None
    partners: dict[str, list[str]] = field(default_factory=dict)  # for each of `players`, if they are sides
    rounds: list[Scores] = field(default_factory=list)
    final: Scores = field(default_factory=dict)  # in place of rounds, when only the totals were kept
    extras: list[tuple[str, Scores]] = field(default_factory=list)  # bonuses and penalties, each with its label
    winners: list[str] = field(default_factory=list)  # only where the totals don't decide
    said_to_win: str = ""  # the text in which the sheet names the winner
    last_out: str = ""  # who won the last hand, where the sheet names the winner of each
    marked: list[str] = field(default_factory=list)  # whose totals have a mark, as in “120 W” or “120*”
    exported: bool = False  # it comes from our own spreadsheet
    note: str = ""
    where: str = ""  # its place in the file, for messages

    @property
    def totals(self) -> Scores:
        lines = [*self.rounds, self.final, *(scores for _, scores in self.extras)]
        return {player: sum(line.get(player, 0) for line in lines) for player in self.players}


def from_paper(game: PaperGame, as_written: Mapping[str, str] | None = None) -> IncomingGame:
    """Scores the game with the engine. `as_written` gives the file's own name for a renamed player."""
    # Seat the sides alternately, so that partners sit apart.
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
    adjustments = {}
    for name, seat in seats.items():
        extras = tuple(Adjustment(scores[name], label[:80]) for label, scores in game.extras if scores.get(name))
        if extras and name in last_round:
            adjustments[Slot("adjustments", last_round[name], seat)] = extras
        elif extras:
            totals[seat] = totals.get(seat, 0) + sum(extra.points for extra in extras)

    def scored(besides: Changes, paper: Paper) -> tuple[ScoredGame, Sheet]:
        written = changes | besides | {ENDING: "paper"} | ({PAPER: paper} if paper != Paper({}) else {})
        # Nobody knows at what hour it was played, and the hour of the import is no part of the history.
        return score_whole(game.rules, [Write("1", written, at=0)])

    whole, marked = scored(adjustments, Paper(totals)), tuple(seats[name] for name in game.winners)
    if marked and marked != whole[1].winners:
        whole = scored(adjustments, Paper(totals, winners=marked))
    if game.exported and game.rounds and (at_once := scoring_of(game.rules).games) > 1:
        # If the rules give Hollywood's result, they work it out, so that a correction reaches every game.
        adjusted = {slot: (each,) for slot, extras in adjustments.items() for each in extras if each.reason == ADJUSTED}
        by_hands = scored({**adjusted}, Paper({}, games=(Paper({}),) * at_once))
        if (by_hands[1].final, by_hands[1].winners) == (whole[1].final, whole[1].winners):
            whole = by_hands
    lines = [*game.rounds, game.totals]
    columns = {name_key((as_written or {}).get(name, name)): [line.get(name) for line in lines] for name in seats}
    names = {
        seat: clean_name(name.replace("\uff06", "&") if game.exported else name) for seat, name in enumerate(table, 1)
    }
    if len(set(map(name_key, names.values()))) < len(names):
        raise StoreError("Two of its players have the same name.")
    return incoming_game(whole, names, game.date, game.note[:LONGEST_NOTE], [game.rules.preset, columns])


def said_to_win(game: PaperGame, as_written: Mapping[str, str]) -> list[str]:
    """Returns the players whom the sheet names as winners, in full or by an initial."""
    said = name_key(game.said_to_win)
    spellings = {name: name_key(as_written.get(name, name)) for name in game.players if said}
    named = [name for name, spelt in spellings.items() if re.search(rf"(?<!\w){re.escape(spelt)}(?!\w)", said)]
    return named or [name for name, spelt in spellings.items() if spelt.startswith(said) or said in spelt.split()]


def doubts_about_sums(game: PaperGame) -> Iterator[str]:
    """Warns of a zero-sum game with no minus signs, which makes the loser look like the winner."""
    totals = game.totals.values()
    if scoring_of(game.rules).sums_to_zero and any(totals) and min(totals) >= 0:
        yield (
            f"No total is below 0, but in {game.rules.name} the losers’ points are taken off, and the highest total"
            " wins. Are minus signs missing?"
        )
