"""Everything that one file brings, checked and scored, with nothing yet saved."""

import datetime
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from hashlib import sha256
from itertools import takewhile
from typing import Annotated, NamedTuple

import msgspec
from msgspec import Meta

from scorekeeper.rummy.game import Sheet
from scorekeeper.rummy.game.sides import side_name
from scorekeeper.rummy.rules.settings import Rules
from scorekeeper.store.games.merging import Details
from scorekeeper.store.games.whole_games import ScoredGame
from scorekeeper.store.lasting_ids import lasting_game_id

LastingId = Annotated[str, Meta(pattern=r"^[\w.-]{1,64}\Z")]
Moment = Annotated[int, Meta(ge=0, le=2**33)]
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
    lasting_id: str
    deleted: bool = False
    changed_at: Mapping[str, int] = {}
    house: int | None = None  # its place in `Batch.houses`

    @property
    def details(self) -> Details:
        return Details(self.date, self.note, self.deleted, self.changed_at)


def incoming_game(
    whole: tuple[ScoredGame, Sheet], names: dict[int, str], date: datetime.date | None, note: str, content: object
) -> IncomingGame:
    """`content` is what makes it the same game when its file comes again."""
    scored, sheet = whole
    fingerprint = sha256(msgspec.json.encode([date, content], order="deterministic")).hexdigest()[:32]
    called = {column: side_name(names[seat] for seat in sheet.players_in(column)) for column in sheet.seats}
    totals = {called[column]: sheet.final[column] for column in sheet.seats}
    winners = [called[column] for column in sheet.winners]
    first = scored.entries[0]
    opening = ((entry.slot, entry.value) for entry in takewhile(lambda entry: entry.key == first.key, scored.entries))
    id = lasting_game_id(first.at, opening, date, (names[seat] for seat in sorted(names)))
    return IncomingGame(scored, names, date, note, fingerprint, len(sheet.done), totals, winners, id)


class FamilyDetails(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    name: str = ""
    time_zone: str = ""
    hides_my_hand: bool = False


class Payment(msgspec.Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """A settlement, as the archive has it."""

    id: LastingId
    payer: str
    payee: str
    amount: Annotated[int, Meta(ge=1, le=2**53)]
    at: Moment
    undone: bool = False


@dataclass
class Batch:
    games: list[IncomingGame] = field(default_factory=list)
    players: dict[str, bool] = field(default_factory=dict)  # whether each is retired
    houses: list[tuple[Rules, bool]] = field(default_factory=list)  # likewise
    versions: list[Rules] = field(default_factory=list)  # all that the logs name
    family: FamilyDetails | None = None  # only an archive has them
    merges: bool = False  # its games and players have ids, so it can bring stored games up to date
    player_ids: dict[str, list[str]] = field(default_factory=dict)
    payments: list[Payment] = field(default_factory=list)
    matched: set[str] = field(default_factory=set)  # names that the user gave in place of the file's
    warnings: list[str] = field(default_factory=list)
