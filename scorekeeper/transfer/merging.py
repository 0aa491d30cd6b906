"""What an import would do to a family's history. Only an archive with ids can bring a stored game up to date."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from scorekeeper.rummy.errors import RummyError
from scorekeeper.rummy.game.log import Entry, Log
from scorekeeper.rummy.game.merging import Merged, action_ids, merge
from scorekeeper.rummy.game.slots import RULES, SEATS, STAKE, TARGET
from scorekeeper.rummy.game.wording import tell
from scorekeeper.rummy.rules.settings import Rules
from scorekeeper.rummy.words import counted, listed, signed
from scorekeeper.store.db.models import Game
from scorekeeper.store.families.players import players_of
from scorekeeper.store.families.rule_versions import kept_rules
from scorekeeper.store.families.settlements import settlements_of
from scorekeeper.store.games.imports import StoredGame, stored_games
from scorekeeper.store.games.merging import Details

from .batch import Batch, IncomingGame, Payment
from .duplicates import find_duplicates, under_names
from .people import People
from .questions import NO_ANSWERS, Answers, Question

MOST_COPIES = 20  # games with one id that are compared with each other


class Update(NamedTuple):
    game: Game
    merged: Merged
    details: Details
    seats: dict[int, str]  # who has sat down since, in the other copy
    words: str


class Plan(NamedTuple):
    games: list[IncomingGame]  # all of the file's, with players under the names that they have here
    here: dict[int, str]  # the keys of those that the family has, by their place in the file, from 0
    updates: dict[int, Update]  # some of those
    renamed: dict[str, str]  # the family's names for players, by the file's, where they differ
    warnings: list[str]
    payments: Sequence[Payment] = ()  # those that are new, or newly undone
    questions: Sequence[Question] = ()  # those still open. The rest of the plan takes their proposed answers.

    @property
    def added(self) -> int:
        return len(self.games) - len(self.here)

    def besides(self, *, done: bool) -> str:
        """What it does with the games that it doesn't add, and with settlements."""
        said = {
            "Brought up to date" if done else "To bring up to date": (len(self.updates), "game"),
            "Already in the history": (len(self.here) - len(self.updates), "game"),
            "New or undone": (len(self.payments), "payment"),
        }
        return " ".join(f"{words}: {counted(*count)}." for words, count in said.items() if count[0])


def plan_import(family_id: int | None, batch: Batch, *, typed: bool = False, answers: Answers = NO_ANSWERS) -> Plan:
    """A `typed` game is here already only if the same form was sent twice."""
    if not (family_id and batch.merges):
        found, games, renamed, warnings = find_duplicates(family_id, batch, typed=typed)
        return Plan(
            games,
            {place: known.key for place, known in found.items()},
            {},
            renamed,
            warnings,
            batch.payments if batch.merges else (),
        )

    ours, theirs = defaultdict(list), defaultdict(list)
    for stored in stored_games(family_id, {game.lasting_id for game in batch.games}):
        ours[stored.game.lasting_id].append(stored)
    for place, game in enumerate(batch.games):
        theirs[game.lasting_id].append(place)
    sure = [
        (batch.games[theirs[id][0]], copies[0]) for id, copies in ours.items() if len(copies) == len(theirs[id]) == 1
    ]
    people = People(players_of(family_id), batch, (pair for each in sure for pair in _first_seats(*each)))
    versions = {rules.digest: rules for rules in batch.versions}

    def rules_for(digest: str) -> Rules:
        return versions.get(digest) or kept_rules(family_id, digest)

    plan = Plan([], {}, {}, {}, [])
    for id, copies in ours.items():
        free = {stored.game.key for stored in copies}
        for place, stored in _closest_first([(place, batch.games[place]) for place in theirs[id]], copies):
            if place in plan.here or stored.game.key not in free:
                continue
            if (update := _update(stored, batch.games[place], people, rules_for)) is not None:
                free.remove(plan.here.setdefault(place, stored.game.key))
                if update.merged.added or update.details != Details.of(stored.game):
                    plan.updates[place] = update
        for place in (place for place in theirs[id] if place not in plan.here and free):
            plan.warnings.append(
                f"{_called(batch.games[place])} went on in two ways that can’t be joined, so both are kept."
                " Delete the one that is wrong."
            )
    for place, update in sorted(plan.updates.items()):
        if clashes := update.merged.clashes:
            said = "; ".join(clashes[:5]) + "; and more" * (len(clashes) > 5)
            plan.warnings.append(f"{_called(batch.games[place])} was changed on both sides. The later counts: {said}.")
        if update.merged.cut_short:
            plan.warnings.append(
                f"{_called(batch.games[place])} was ended early in one copy, but went on in the other."
                " It stays ended. To count all of it, open it and tap “Keep playing”."
            )

    games = [
        game if at in plan.here else under_names(game, people.seated(game.names)) for at, game in enumerate(batch.games)
    ]
    # A paper game may have been typed in on both sides, or have come from a spreadsheet.
    found, games, _, warnings = find_duplicates(
        family_id, Batch(games, family=batch.family, merges=True), known=plan.here
    )
    plan.here.update({place: known.key for place, known in found.items()})
    renamed = {name: ours for name, ours in people.called.items() if ours != name}
    undone = {paid.key: paid.undone for paid in settlements_of(family_id)}
    payments = [paid for paid in batch.payments if paid.id not in undone or paid.undone > undone[paid.id]]
    return plan._replace(games=games, renamed=renamed, warnings=[*plan.warnings, *warnings], payments=payments)


def _first_seats(coming: IncomingGame, stored: StoredGame) -> Iterator[tuple[str, str]]:
    opening = next((entry for entry in stored.entries if entry.slot == str(SEATS)), None)
    for seat in SEATS.read(opening.value) if opening else ():
        if seat in coming.names and seat in stored.names:
            yield coming.names[seat], stored.names[seat]


def _closest_first(coming: list[tuple[int, IncomingGame]], copies: list[StoredGame]) -> list[tuple[int, StoredGame]]:
    """One id is several games if two copies of it couldn't be joined, or if a paper game was played twice."""
    if len(coming) == len(copies) == 1 or max(len(coming), len(copies)) > MOST_COPIES:
        return [(place, stored) for (place, _), stored in zip(coming, copies, strict=False)]
    ids = {stored.game.key: action_ids(stored.entries).keys() for stored in copies}
    pairs = [
        (len(action_ids(game.scored.entries).keys() ^ ids[stored.game.key]), game.note != stored.game.note, place, at)
        for place, game in coming
        for at, stored in enumerate(copies)
    ]
    return [(place, copies[at]) for *_, place, at in sorted(pairs)]


def _lines(entries: list[Entry]) -> list[tuple[str, str, int]]:
    return [(entry.slot, entry.value, entry.at) for entry in entries]


def _update(
    stored: StoredGame, coming: IncomingGame, people: People, rules_for: Callable[[str], Rules]
) -> Update | None:
    """None if they can't be one game."""
    game, names, entries = stored
    if any(names[seat] not in people.may_be[name] for seat, name in coming.names.items() if seat in names):
        return None
    seats = {seat: people.called[name] for seat, name in coming.names.items() if seat not in names}
    if len({*names.values(), *seats.values()}) < len(names) + len(seats):
        return None
    was, details = Details.of(game), Details.of(game).merged(coming.details)
    if _lines(entries) == _lines(coming.scored.entries) and details == was:  # as nearly all are, so no log is read
        return Update(game, Merged(Log((), names, rules_for), [], []), details, {}, "")
    log = Log(entries, names, rules_for)
    try:
        merged = merge(log, Log(coming.scored.entries, names | seats, rules_for))
    except RummyError:  # together they are longer than a game may be
        return None
    return merged and Update(
        game, merged, details, seats if merged.added else {}, _changes(log, merged.log, was, details)
    )


def _changes(before: Log, after: Log, was: Details, now: Details) -> str:
    totals = [
        f"{after.names[seat]} {signed(before.sheet.final.get(seat, 0))} → {signed(total)}"
        for seat, total in after.sheet.final.items()
        if total != before.sheet.final.get(seat)
    ]
    terms = [after.newest[slot] for slot in (RULES, TARGET, STAKE) if after.facts.get(slot) != before.facts.get(slot)]
    old, new = before.sheet, after.sheet
    said = {
        ", ".join(totals) or "New entries": after is not before,
        **{tell(after, [entry]): True for entry in terms},
        "It is now finished": bool(new.winners and not old.winners),
        "It is now abandoned": new.ending == "abandoned" != old.ending,
        f"It is now won by {listed(after.names[seat] for seat in new.winners)}": bool(
            old.winners and new.winners and set(old.winners) != set(new.winners)
        ),
        "It is open again": old.over and not new.over,
        f"Its date becomes {now.date or 'unknown'}": now.date != was.date,
        f"Its note becomes “{now.note}”" if now.note else "Its note is rubbed out": now.note != was.note,
        "It is deleted" if now.deleted else "It is brought back": now.deleted != was.deleted,
    }
    return " ".join(f"{words}." for words, so in said.items() if so) or "No score changes."


def _called(game: IncomingGame) -> str:
    day = f" of {game.date.day} {game.date:%b %Y}" if game.date else ""
    return f"The {game.scored.rules.name}{day} between {listed(game.names.values())}"
