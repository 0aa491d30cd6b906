"""The family archive: one JSON document that holds a whole history. docs/developing/files.md describes it.

Things refer to each other by name or by their place in a list, from 1, so equal histories give equal bytes.
"""

import datetime
from collections.abc import Callable, Iterator
from typing import Annotated, Any, Literal, cast

import msgspec
from msgspec import Meta, Raw, Struct

from scorekeeper.rummy.errors import RummyError
from scorekeeper.rummy.game import Slot
from scorekeeper.rummy.game.facts import Seat
from scorekeeper.rummy.game.log import Write
from scorekeeper.rummy.game.sides import Sides, check_sides, sides_of
from scorekeeper.rummy.game.slots import PAPER, RULES, SEATS, SIDES, Changes
from scorekeeper.rummy.rules.document import from_document
from scorekeeper.rummy.rules.settings import Rules
from scorekeeper.store.db.models import Family
from scorekeeper.store.errors import StoreError
from scorekeeper.store.families.house_rules import houses
from scorekeeper.store.families.names import clean_name, name_key
from scorekeeper.store.families.players import players_of
from scorekeeper.store.families.rule_versions import kept_rules
from scorekeeper.store.families.settlements import settlements_of
from scorekeeper.store.games.imports import StoredGame, stored_games
from scorekeeper.store.games.whole_games import score_whole

from .batch import Batch, FamilyDetails, IncomingGame, LastingId, Moment, Payment, Progress, incoming_game
from .errors import TransferError
from .json_faults import line_of, reason

FORMAT, VERSION = "scorekeeper-archive", 2
Place = Annotated[int, Meta(ge=1)]


class Part(Struct, forbid_unknown_fields=True, omit_defaults=True, gc=False):
    pass


class Tap(Part):
    """One action of a log."""

    set: Annotated[dict[str, Raw], Meta(min_length=1)]
    at: Moment = 0
    undoes: Place | None = None


class ArchivedGame(Part, kw_only=True):
    id: LastingId | None = None
    date: datetime.date | None
    note: Annotated[str, Meta(max_length=4000, pattern=r"^[^\x00]*\Z")] = ""
    deleted: bool = False
    changed: dict[Literal["date", "note", "deleted"], Moment] = {}
    house_rules: Place | None = None
    seats: dict[Seat, str]
    log: Annotated[list[Tap], Meta(min_length=1)]


class Player(Part):
    name: str
    retired: bool = False
    ids: Annotated[list[LastingId], Meta(max_length=1000)] = []


class House(Part):
    rules: Place
    retired: bool = False


class Label(Struct):
    format: str = ""
    version: int = 0


class Archive(Part):
    format: str
    version: int
    family: FamilyDetails
    players: list[Player]
    games: list[Raw]  # read one at a time, to spare memory
    house_rules: list[House]
    rules: list[Raw]
    settlements: list[Payment] = []


def write_archive(family: Family) -> Iterator[bytes]:
    """A line for each game."""
    encode = msgspec.json.encode
    versions: dict[Rules, int] = {}

    def place_of(rules: Rules) -> int:
        return versions.setdefault(rules, len(versions) + 1)

    ours = houses(family.id)
    house_places = {house.id: place for place, house in enumerate(ours, 1)}
    details = FamilyDetails(family.name, family.time_zone, family.hides_my_hand)
    yield b'{"format":"%s","version":%d,\n"family":%s,\n"games":[' % (FORMAT.encode(), VERSION, encode(details))
    for count, stored in enumerate(stored_games(family.id)):
        yield (b",\n" if count else b"\n") + encode(_write_game(stored, house_places, place_of))
    settlements, players = settlements_of(family.id), players_of(family.id)
    yield b'\n],\n"players":' + encode([Player(each.name, each.retired, each.lasting_ids.split()) for each in players])
    names = {player.id: player.name for player in players}
    payments = [
        Payment(paid.key, names[paid.payer_id], names[paid.payee_id], paid.amount, paid.at, paid.undone)
        for paid in settlements
    ]
    yield b',\n"settlements":' + encode(payments)
    yield b',\n"house_rules":' + encode([House(place_of(house.rules), house.retired) for house in ours])
    yield b',\n"rules":[\n' + b",\n".join(rules.text.encode() for rules in versions) + b"\n]}\n"


def _write_game(stored: StoredGame, house_places: dict[int, int], place_of: Callable[[Rules], int]) -> ArchivedGame:
    game, taps = stored.game, list[Tap]()
    places: dict[str, int] = {}
    for entry in stored.entries:
        if entry.key not in places:
            taps.append(Tap({}, entry.at, places.get(entry.undoes)))
            places[entry.key] = len(taps)
        value = entry.value
        if entry.slot == str(RULES):
            value = str(place_of(kept_rules(game.family_id, RULES.read(value))))
        taps[-1].set[entry.slot] = Raw(value)
    house = house_places.get(game.house_rules_id or 0)
    return ArchivedGame(
        id=game.lasting_id,
        date=game.played_on,
        note=game.note,
        deleted=game.deleted,
        changed=cast(Any, game.changed_at),
        house_rules=house,
        seats=stored.names,
        log=taps,
    )


def read_archive(text: bytes, rename: Callable[[str], str], progress: Progress, most_games: int | None) -> Batch:
    try:
        label = Label() if text.lstrip().startswith(b"[") else msgspec.json.decode(text, type=Label)
        if label.format != FORMAT:
            raise TransferError(
                "This JSON file is not a family archive or a BG Stats export. House rules are opened under Rules."
            )
        if label.version > VERSION:
            raise TransferError("This archive comes from a newer scorekeeper. Update this one, then import it.")
        archive = msgspec.json.decode(text, type=Archive)
        if most_games and max(len(archive.games), 10 * len(archive.rules), len(archive.players)) > most_games:
            raise TransferError("This archive is too long to upload. Ask whoever runs this server to import it there.")
        versions = [from_document(msgspec.json.decode(rules)) for rules in archive.rules]
        batch = Batch(family=archive.family, versions=versions, merges=archive.version > 1)
        batch.houses = [(_at(versions, house.rules, "rules"), house.retired) for house in archive.house_rules]
        batch.players = {clean_name(rename(player.name)): player.retired for player in archive.players}
        for player in archive.players:
            batch.player_ids.setdefault(clean_name(rename(player.name)), []).extend(player.ids)
        for paid in {paid.id: paid for paid in archive.settlements}.values():
            payer, payee = (clean_name(rename(name)) for name in (paid.payer, paid.payee))
            if not {payer, payee} <= batch.players.keys():
                raise StoreError("a settlement is between people who are not among its players")
            batch.payments.append(msgspec.structs.replace(paid, payer=payer, payee=payee))
        if "" in batch.players:
            raise StoreError("every player needs a name")
        clean_name(archive.family.name)  # refused now, and not after its preview has looked right
    except (msgspec.DecodeError, RecursionError, RummyError, StoreError) as fault:
        raise TransferError(f"This archive is damaged, or was cut short: {reason(fault, text)}.") from None
    decoder, rounds_allowed = msgspec.json.Decoder(ArchivedGame), 100_000 + len(text) // 20
    for number, raw in enumerate(archive.games, 1):
        try:
            game = decoder.decode(raw)
            # One entry for a far round makes a sheet of thousands.
            rounds_allowed -= max(Slot.named(slot).round for tap in game.log for slot in tap.set)
            if rounds_allowed < 0:
                raise StoreError("its rounds are far more than its scores")
            batch.games.append(_read_game(game, batch, rename))
        except (msgspec.DecodeError, RecursionError, RummyError, StoreError) as fault:
            where = f"Game {number} of this archive, from line {line_of(text, text.find(bytes(raw)))},"
            raise TransferError(f"{where} can’t be read: {reason(fault)}.") from None
        progress("Checking", number, len(archive.games))
    return batch


def _at(versions: list[Rules], place: int, what: str) -> Rules:
    if not 0 < place <= len(versions):
        raise StoreError(f"it has no {what} number {place}")
    return versions[place - 1]


def _seats_in(slot: Slot, value: Any) -> set[int]:
    if value is None:
        return set()
    if slot.kind == "paper":
        return {*value.totals, *value.steps, *value.hands_won, *value.winners}
    return set(value) if slot.kind == "seats" else set()


def _read_game(game: ArchivedGame, batch: Batch, rename: Callable[[str], str]) -> IncomingGame:
    names = {seat: clean_name(rename(name)) for seat, name in game.seats.items()}
    if len({name_key(name) for name in names.values() if name}) < len(names):
        raise StoreError("each seat needs a player of its own")
    if game.house_rules:
        _at([rules for rules, _ in batch.houses], game.house_rules, "house rules")
    if not {"rules", "seats"} <= game.log[0].set.keys():
        raise StoreError("its log must begin with the rules and the seats")
    writes, played_by, sides = [], [], Sides()
    for place, tap in enumerate(game.log, 1):
        changes: Changes = {}
        for name, raw in tap.set.items():
            slot = Slot.named(name)
            if slot == RULES:
                played_by.append(_at(batch.versions, msgspec.json.decode(raw, type=int), "rules"))
                value = played_by[-1].digest
            else:
                value = slot.read(str(raw, "utf-8"))
            changes[slot] = value
        if place == 1 and (count := changes.get(SIDES)):
            check_sides(played_by[0], len(changes[SEATS] or ()), count)
            sides = sides_of(changes[SEATS], count)
        elif SIDES in changes or (sides and SEATS in changes):
            raise StoreError("its sides must be given once, at the start")
        for slot, value in changes.items():
            if not {*names, *(sides if slot == PAPER else ())} >= _seats_in(slot, value):
                raise StoreError("one of its seats has no player")
        writes.append(Write(str(place), changes, at=tap.at, undoes=str(tap.undoes or "")))
    scores = [(tap.at, {slot: raw for slot, raw in tap.set.items() if slot != "rules"}) for tap in game.log]
    content = [played_by[0].preset, list(game.seats.values()), scores]
    found = incoming_game(score_whole(played_by[-1], writes), names, game.date, game.note, content)
    for name in names.values():
        batch.player_ids.setdefault(name, [])
    house, changed_at = game.house_rules - 1 if game.house_rules else None, cast(dict[str, int], game.changed)
    return found._replace(
        lasting_id=game.id or found.lasting_id, deleted=game.deleted, changed_at=changed_at, house=house
    )
