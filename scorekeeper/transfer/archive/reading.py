"""Reading an archive of any version as a batch."""

from collections.abc import Callable
from functools import cache
from typing import Any

import msgspec
from msgspec import Raw

from scorekeeper.rummy.errors import RummyError
from scorekeeper.rummy.log.entries import MOST_ENTRIES, Write
from scorekeeper.rummy.log.slots import SEATS, SIDES, Slot, write_value
from scorekeeper.rummy.rules.document import from_document
from scorekeeper.rummy.rules.settings import Rules
from scorekeeper.rummy.sheet.sides import Sides, check_sides, sides_of
from scorekeeper.store.errors import StoreError
from scorekeeper.store.families.house_rules import new_house
from scorekeeper.store.families.roster import Person
from scorekeeper.store.games.settlements import Paid
from scorekeeper.store.games.whole_games import ScoredGame, score_whole
from scorekeeper.store.lasting_ids import free_id, lasting_game_id, log_digest, old_name_edits, old_payment_id
from scorekeeper.store.names import clean_name, name_key
from scorekeeper.transfer.batch import Batch, IncomingGame, Progress, fingerprint_of
from scorekeeper.transfer.errors import TransferError
from scorekeeper.transfer.json_faults import line_of, reason

from .format import FORMAT, VERSION, Archive, ArchivedGame, Label, Payment, Player, Tap, in_order

_FAULTS = (msgspec.DecodeError, RecursionError, RummyError, StoreError)
_decode_game = msgspec.json.Decoder(ArchivedGame).decode


def read_archive(text: bytes, rename: Callable[[str], str], progress: Progress, most_games: int | None) -> Batch:
    """Check a whole archive. `rename` gives the name that the user has chosen for each of its players."""
    try:
        label = Label() if text.lstrip().startswith(b"[") else msgspec.json.decode(text, type=Label)
        if label.format != FORMAT:
            raise TransferError(
                "This JSON file is not a family archive or a BG Stats export. House rules are opened under Rules."
            )
        if label.version > VERSION:
            raise TransferError("This archive comes from a newer scorekeeper. Update this one, then import it.")
        archive = msgspec.json.decode(text, type=Archive)
        people = sum(len(player.ids) or 1 for player in (*archive.players, *archive.merged_players))
        size = max(len(archive.games), people, 10 * len(archive.rules), 50 * len(archive.house_rules))
        if most_games and size > most_games:
            raise TransferError("This archive is too long to upload. It can be imported with the command line.")
        reader = _Reader(archive, rename, progress, rounds_allowed=100_000 + len(text) // 20)
    except _FAULTS as fault:
        raise TransferError(f"This archive is damaged, or was cut short: {reason(fault, text)}.") from None
    for number, raw in enumerate(archive.games, 1):
        try:
            reader.batch.games.append(reader.game(number, raw))
        except _FAULTS as fault:
            where = f"Game {number} of this archive, from line {line_of(text, text.find(bytes(raw)))},"
            raise TransferError(f"{where} can’t be read: {reason(fault)}.") from None
        progress("Checking", number, len(archive.games))
    return reader.batch


class _Reader:
    """Fills a batch from an archive: at once with all but its games, and then game by game."""

    def __init__(self, archive: Archive, rename: Callable[[str], str], progress: Progress, rounds_allowed: int) -> None:
        clean_name(archive.family.name)  # It is refused now, and not after its preview has looked right.
        self.archive, self.rename, self.progress, self.rounds_allowed = archive, rename, progress, rounds_allowed
        self.batch = Batch(family=archive.family, merges=archive.version > 1)
        self.batch.versions = [from_document(msgspec.json.decode(rules)) for rules in archive.rules]
        self.listed: dict[str, tuple[str, str]] = {}  # each player's id and chosen name, by the key of their name
        self.player = cache(self._player)
        for player in (*archive.players, *archive.merged_players):
            self._add_player(player)
        if self.batch.people.circle():
            raise StoreError("one of its players is merged into no one")
        house_ids: set[str] = set()
        for house in archive.house_rules:
            record = new_house(self._rules(house.rules), house_ids, house.retired)
            if house.id and house.id not in house_ids:
                record = record.but(id=house.id, edits=in_order(house.edits))
            house_ids.add(record.id)
            self.batch.houses.append(record)
        self.batch.payments = list({paid.id: paid for paid in map(self._payment, archive.settlements)}.values())

    def _add_player(self, player: Player) -> None:
        people, name = self.batch.people, clean_name(player.name)
        if not player.into and name_key(name) in self.listed:
            raise StoreError(f"it has two players called {name}")
        id, *older = [id for id in dict.fromkeys(player.ids) if id not in people] or [free_id(name, people)]
        edits = in_order(player.edits) if self.archive.version > 2 else old_name_edits(id, name)
        people[id] = Person(name, player.retired, player.into, player.colour, id=id, edits=edits)
        # Version 2 shows a merge only as a player with several ids.
        people |= {each: Person("", merged_into=id, id=each, edits={"merged_into": ["old"]}) for each in older}
        if not player.into:
            if not name or not (chosen := clean_name(self.rename(player.name))):
                raise StoreError("every player needs a name")
            self.listed[name_key(name)] = id, chosen
            if chosen != name:
                self.batch.known_as[id] = chosen

    def _player(self, name: str) -> tuple[str, str]:
        """Return the id and the chosen name of a seat's player, who need not be in the list of players."""
        if name_key(clean_name(name)) not in self.listed:
            self._add_player(Player(name))
        return self.listed[name_key(clean_name(name))]

    def _payment(self, paid: Payment) -> Paid:
        keys = (name_key(clean_name(name)) for name in (paid.payer, paid.payee))
        parties = paid.paid_as or [self.listed[key][0] for key in keys if key in self.listed]
        if len(parties) < 2 or not {*parties} <= self.batch.people.keys():
            raise StoreError("a settlement is between people who are not among its players")
        id = paid.id if self.archive.version > 2 else old_payment_id(paid.id, paid.at)
        return Paid(id, parties[0], parties[1], paid.amount, paid.at, paid.undone)

    def _rules(self, place: int) -> Rules:
        if not 0 < place <= len(self.batch.versions):
            raise StoreError(f"it has no rules number {place}")
        return self.batch.versions[place - 1]

    def game(self, number: int, raw: Raw) -> IncomingGame:
        game = _decode_game(raw)
        players = {seat: self.player(name) for seat, name in sorted(game.seats.items())}
        names = {seat: name for seat, (_, name) in players.items()}
        people = {seat: game.seated_as.get(seat, id) for seat, (id, _) in players.items()}
        if len({*map(name_key, names.values())}) < len(names) or not {*people.values()} <= self.batch.people.keys():
            raise StoreError("each seat needs a player of its own")
        if (game.house_rules or 0) > len(self.batch.houses):
            raise StoreError(f"it has no house rules number {game.house_rules}")
        played_by = self._use_rules_digests(game)
        if "rules" not in game.log[0].set or bytes(game.log[0].set.get("seats", b"null")) == b"null":
            raise StoreError("its log must begin with the rules and the seats")
        lines = [(slot, str(value, "utf-8"), tap.at) for tap in game.log for slot, value in tap.set.items()]
        self._check_log(game, lines, played_by[0])

        @cache
        def score() -> ScoredGame:
            game = _decode_game(raw)  # again, so that no decoded log is held in memory
            self._use_rules_digests(game)
            self.progress("Scoring", number, len(self.archive.games))
            return score_whole(played_by[-1], (_write(place, tap) for place, tap in enumerate(game.log, 1)))[0]

        id, fingerprint = game.id, ""
        if not id:
            opening = ((str(slot), write_value(value)) for slot, value in _write(1, game.log[0]).changes.items())
            id = lasting_game_id(game.log[0].at, opening, game.date, names.values())
        if not self.batch.merges:
            for tap in game.log:
                tap.set.pop("rules", None)
            content = [played_by[0].preset, [*game.seats.values()], [(tap.at, tap.set) for tap in game.log]]
            fingerprint = fingerprint_of(game.date, content)
        edits = in_order({field: [str(at)] for field, at in game.changed.items()} | game.edits)
        house = game.house_rules - 1 if game.house_rules else None
        return IncomingGame(
            score, names, game.date, game.note, fingerprint, id, log_digest(lines), house, game.deleted, edits, people
        )

    def _use_rules_digests(self, game: ArchivedGame) -> list[Rules]:
        """Put the digest of each version of the rules in place of its number, and return those versions."""
        played_by = []
        for tap in game.log:
            if "rules" in tap.set:
                played_by.append(self._rules(msgspec.json.decode(tap.set["rules"], type=int)))
                tap.set["rules"] = Raw(f'"{played_by[-1].digest}"'.encode())
        return played_by

    def _check_log(self, game: ArchivedGame, lines: list[tuple[str, str, int]], rules: Rules) -> None:
        first, sides = _write(1, game.log[0]).changes, Sides()
        if len(lines) > MOST_ENTRIES:
            raise StoreError(f"a game can hold {MOST_ENTRIES:,} entries at most")
        if count := first.get(SIDES):
            check_sides(rules, len(first[SEATS]), count)
            sides = sides_of(first[SEATS], count)
        last_round = 0
        for place, (name, text, _) in enumerate(lines):
            kind, round, _ = slot = Slot.named(name)
            value = slot.read(text)
            if round > last_round:
                last_round = round
            if kind in ("seats", "sides", "paper"):
                if place >= len(first) and (slot == SIDES or (slot == SEATS and (sides or not value))):
                    raise StoreError("its sides and its first seats must be given at the start")
                if not _seats_in(slot, value) <= {*game.seats, *(sides if kind == "paper" else ())}:
                    raise StoreError("one of its seats has no player")
        self.rounds_allowed -= last_round  # One entry for a far round makes a sheet of thousands.
        if self.rounds_allowed < 0:
            raise StoreError("its rounds are far more than its scores")


def _write(place: int, tap: Tap) -> Write:
    changes = {(slot := Slot.named(name)): slot.read(str(raw, "utf-8")) for name, raw in tap.set.items()}
    return Write(str(place), changes, at=tap.at, undoes=str(tap.undoes or ""))


def _seats_in(slot: Slot, value: Any) -> set[int]:
    if slot.kind == "paper" and value:
        papers = (value, *value.games)
        return {seat for each in papers for seat in (*each.totals, *each.steps, *each.hands_won, *each.winners)}
    return set(value or ()) if slot.kind == "seats" else set()
