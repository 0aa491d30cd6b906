"""Everything that one file brings, checked and scored, with nothing yet saved."""

import datetime
from collections.abc import Callable
from dataclasses import dataclass, field
from hashlib import sha256
from typing import NamedTuple

import msgspec

from scorekeeper.rummy.game import Sheet
from scorekeeper.rummy.game.sides import side_name
from scorekeeper.rummy.rules.settings import Rules
from scorekeeper.store.games.whole_games import ScoredGame

# Called with what is being done, how many games are through, and of how many.
Progress = Callable[[str, int, int], None]


def no_progress(_doing: str, _done: int, _of: int) -> None:
    pass


class IncomingGame(NamedTuple):
    """One game."""

    scored: ScoredGame
    names: dict[int, str]  # by seat
    date: datetime.date | None
    note: str
    fingerprint: str
    rounds: int
    totals: dict[str, int]  # by player or side, as are the winners
    winners: list[str]
    deleted: bool = False
    house: int | None = None  # its place in `Batch.houses`


def incoming_game(
    whole: tuple[ScoredGame, Sheet], names: dict[int, str], date: datetime.date | None, note: str, content: object
) -> IncomingGame:
    """`content` is what makes it the same game when its file comes again."""
    scored, sheet = whole
    fingerprint = sha256(msgspec.json.encode([date, content], order="deterministic")).hexdigest()[:32]
    called = {column: side_name(names[seat] for seat in sheet.players_in(column)) for column in sheet.seats}
    totals = {called[column]: sheet.final[column] for column in sheet.seats}
    winners = [called[column] for column in sheet.winners]
    return IncomingGame(scored, names, date, note, fingerprint, len(sheet.done), totals, winners)


class FamilyDetails(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    name: str = ""
    time_zone: str = ""
    hides_my_hand: bool = False


@dataclass
class Batch:
    games: list[IncomingGame] = field(default_factory=list)
    players: dict[str, bool] = field(default_factory=dict)  # whether each is retired
    houses: list[tuple[Rules, bool]] = field(default_factory=list)  # likewise
    versions: list[Rules] = field(default_factory=list)  # all that the logs name
    family: FamilyDetails | None = None  # only an archive has them
    matched: set[str] = field(default_factory=set)  # names that the user gave in place of the file's
    warnings: list[str] = field(default_factory=list)
