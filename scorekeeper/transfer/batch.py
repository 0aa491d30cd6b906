"""A batch is everything that has been read from one file. It is checked, but not yet saved."""

import datetime
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from hashlib import sha256
from itertools import takewhile
from typing import NamedTuple

import msgspec

from scorekeeper.rummy.rules.settings import Rules
from scorekeeper.rummy.sheet import Sheet
from scorekeeper.rummy.sheet.sides import side_name
from scorekeeper.store.families.house_rules import HouseRecord
from scorekeeper.store.families.roster import Person, Roster
from scorekeeper.store.games.settlements import Paid
from scorekeeper.store.games.whole_games import ScoredGame
from scorekeeper.store.lasting_ids import lasting_game_id

# A callback that takes the name of the step, the number of games done, and the number in all.
Progress = Callable[[str, int, int], None]


def no_progress(_doing: str, _done: int, _of: int) -> None:
    pass


class IncomingGame(NamedTuple):
    """One game of a file. An archive's game is scored only when it is needed, since the family has most already."""

    score: Callable[[], ScoredGame]
    names: dict[int, str]  # by seat
    date: datetime.date | None
    note: str
    fingerprint: str
    lasting_id: str
    log_digest: str  # a digest of the log as the file spells it
    house: int | None = None  # its place in `Batch.houses`
    deleted: bool = False
    edits: Mapping[str, list[str]] = {}
    people: Mapping[int, str] = {}  # by seat, the lasting ids that an archive gives its players

    @property
    def scored(self) -> ScoredGame:
        return self.score()

    def has_log(self, digest: str) -> bool:
        """Tell whether the game's log has this digest. If the archive was reformatted, that takes scoring the game."""
        return digest == self.log_digest or digest == self.scored.results.game["log_digest"]

    @property
    def rounds(self) -> int:
        return int(self.scored.results.game["rounds_played"])

    @property
    def totals(self) -> dict[str, int]:
        """The total of each player or side, by name."""
        return {name: self.scored.results.seats[seat]["total"] for name, seat in self._columns.items()}

    @property
    def winners(self) -> list[str]:
        return [name for name, seat in self._columns.items() if self.scored.results.seats[seat]["won"]]

    @property
    def _columns(self) -> dict[str, int]:
        """Maps the name of each player or side to one of their seats."""
        columns: dict[int, list[int]] = {}
        for seat, result in self.scored.results.seats.items():
            columns.setdefault(result["side"] or seat, []).append(seat)
        return {side_name(self.names[seat] for seat in seats): seats[0] for seats in columns.values()}


def incoming_game(
    whole: tuple[ScoredGame, Sheet], names: dict[int, str], date: datetime.date | None, note: str, content: object
) -> IncomingGame:
    """Wrap a game from a spreadsheet. `content` goes into its fingerprint, by which a repeated import is noticed."""
    scored, first = whole[0], whole[0].entries[0]
    opening = ((entry.slot, entry.value) for entry in takewhile(lambda entry: entry.key == first.key, scored.entries))
    id = lasting_game_id(first.at, opening, date, (names[seat] for seat in sorted(names)))
    digest = scored.results.game["log_digest"]
    return IncomingGame(lambda: scored, names, date, note, fingerprint_of(date, content), id, digest)


def fingerprint_of(date: datetime.date | None, content: object) -> str:
    return sha256(msgspec.json.encode([date, content], order="deterministic")).hexdigest()[:32]


class FamilyDetails(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    name: str = ""
    time_zone: str = ""
    hides_my_hand: bool = False
    stakes: bool | None = None


@dataclass
class Batch:
    games: list[IncomingGame] = field(default_factory=list)
    houses: list[HouseRecord] = field(default_factory=list)
    versions: list[Rules] = field(default_factory=list)  # every version that its house rules or archived logs name
    matched: set[str] = field(default_factory=set)  # names that the user gave in place of the file's
    warnings: list[str] = field(default_factory=list)

    # Only an archive has the rest.
    family: FamilyDetails | None = None
    merges: bool = False  # whether it has ids, and so can update what is stored
    people: Roster = field(default_factory=Roster)
    known_as: dict[str, str] = field(default_factory=dict)  # the names that the user gave, by lasting id
    payments: list[Paid] = field(default_factory=list)

    @property
    def players(self) -> dict[str, Person]:
        """An archive's players who are not merged, by the names that the user has chosen for them."""
        return {self.known_as.get(id, each.name): each for id, each in self.people.items() if not each.merged_into}
