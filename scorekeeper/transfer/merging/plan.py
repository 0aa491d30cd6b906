"""Pairing a file's games with the family's, and making the plan that the preview shows and `save` carries out."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, partial
from itertools import chain
from typing import Any, NamedTuple

from scorekeeper.rummy.log.entries import Log
from scorekeeper.rummy.words import counted
from scorekeeper.store.families.roster import Roster, load_roster
from scorekeeper.store.games.imports import Details, Known, entries_of, known_games
from scorekeeper.store.games.results import Results, results
from scorekeeper.store.games.settlements import Paid, load_payments
from scorekeeper.store.games.whole_games import ScoredGame
from scorekeeper.store.names import name_key
from scorekeeper.transfer.batch import Batch, IncomingGame
from scorekeeper.transfer.duplicates import Finder
from scorekeeper.transfer.questions import NO_ANSWERS, Answers, Clashes, Question

from .games import Copy, merge_game
from .houses import Houses
from .payments import merge_payments, strike_doubles
from .people import merge_people, player_news
from .seats import WhoIsWho
from .wording import change_words

MOST_COPIES = 20  # games with one id that are all compared with each other
Seats = dict[int, dict[str, Any]]  # the result of each seat that has a place


class Update(NamedTuple):
    """What a stored game becomes."""

    game: Known
    details: Details
    log: Log | None  # None if its log stays as it is
    words: str


class Plan(NamedTuple):
    games: list[IncomingGame]  # all of the file's, with players under the names that they have here
    here: dict[int, str]  # the keys of those that the family has, by their place in the file, from 0
    new: dict[int, Details]  # the others
    changes: dict[str, Update]  # by the stored game's key
    roster_before: Roster
    roster: Roster
    houses: Houses
    payments: Sequence[Paid]  # those that are new, or newly undone
    renamed: dict[str, str]  # the family's names for players, by the file's, where they differ
    news: list[str]  # sentences on what changes for players and house rules
    warnings: list[str]
    questions: Sequence[Question]  # those still open. The rest of the plan takes their proposed answers.

    @property
    def added(self) -> int:
        return len(self.new)

    @property
    def changes_anything(self) -> bool:
        family_differs = self.roster != self.roster_before or self.houses.records != self.houses.before
        return bool(self.new or self.changes or self.payments or family_differs)

    @property
    def updates(self) -> dict[int, Update]:
        """The changes to the file's games, by their place in it."""
        return {place: self.changes[key] for place, key in self.here.items() if key in self.changes}

    def besides(self, *, done: bool) -> str:
        """Say what the import does, other than adding games."""
        counts = {
            "Brought up to date" if done else "To bring up to date": (len(self.changes), "game"),
            "Already in the history": (len(self.here) - len(self.updates), "game"),
            "New or undone": (len(self.payments), "payment"),
        }
        return " ".join([*(f"{words}: {counted(*count)}." for words, count in counts.items() if count[0]), *self.news])


def plan_import(family_id: int | None, batch: Batch, *, typed: bool = False, answers: Answers = NO_ANSWERS) -> Plan:
    """Work out what a batch would change. A `typed` game is here already only if the same form was sent twice."""
    return _Planner(family_id, batch, answers).plan(typed)


class _Planner:
    """Merges players and house rules first, then games, which name them, and last payments, which need the games."""

    def __init__(self, family_id: int | None, batch: Batch, answers: Answers) -> None:
        self.family_id, self.batch, self.clashes = family_id, batch, Clashes(answers)
        self.stored, self.before = {game.key: game for game in known_games(family_id)}, load_roster(family_id)
        self.houses = Houses(family_id, batch, self.clashes)
        self.roster = Roster(self.before)
        if batch.merges:
            self.roster = merge_people(self.before, batch, [*self.stored.values()], self.clashes)
        self.games = list(batch.games)
        self.unpaired = dict(self.stored)
        self.here: dict[int, str] = {}
        self.new: dict[int, Details] = {}
        self.changes: dict[str, Update] = {}

    def plan(self, typed: bool) -> Plan:
        batch, roster = self.batch, self.roster
        finder = Finder(self.games, self.unpaired, self.here, roster, self.houses.rules_for)
        if batch.merges:
            self.pair_by_id()
            for place, game in enumerate(self.games):
                self.games[place] = game._replace(names=roster.names(game.people))
            for place, key in finder.twins():
                self.merge(place, key)
        else:
            finder.repeats(batch, typed=typed)
            self.find_people()
            for place, key in () if typed else chain(finder.near_repeats(), self.with_shared_rounds(finder)):
                self.merge(place, key)
        self.new = {place: self.details(game) for place, game in enumerate(self.games) if place not in self.here}
        paid = load_payments(self.family_id)
        payments = merge_payments(paid, batch.payments, roster)
        self.seat_apart()
        roster.number_namesakes()
        strike_doubles(payments, paid, {each.id for each in batch.payments}, roster, self.winnings, self.clashes)
        by_id = {name: roster.name(each.id) for name, each in batch.players.items() if batch.merges}
        return Plan(
            [self.shown(place, game) for place, game in enumerate(self.games)],
            self.here,
            self.new,
            self.changes,
            self.before,
            roster,
            self.houses,
            [each for id, each in payments.items() if each != paid.get(id)],
            {name: ours for name, ours in (by_id | finder.renamed).items() if ours != name},
            [*player_news(self.before, roster), *self.houses.news()],
            finder.warnings(),
            self.clashes.open,
        )

    def with_shared_rounds(self, finder: Finder) -> Iterator[tuple[int, str]]:
        """Yield pairs of one night that agree in most rounds. In Gin, one correction can move both totals."""
        mine, theirs = cache(lambda key: self.mine(key).rounds), cache(lambda place: self.theirs(place).rounds)
        for place, key in finder.same_nights():
            if 2 * len(mine(key) & theirs(place)) > max(2, min(len(mine(key)), len(theirs(place)))):
                yield place, key

    def find_people(self) -> None:
        """Give ids to the players of a file that has none, adding those who are new."""
        ids, coming = self.roster.by_name(), [place for place in range(len(self.games)) if place not in self.here]
        names = [name for place in coming for name in self.games[place].names.values()]
        listed = self.batch.players
        if coming or not self.here:
            # A player whose games are all here may have been renamed since, and must not come back as a stranger.
            seated = {name for game in self.batch.games for name in game.names.values()}
            names += (name for name in listed if name not in seated)
        for name in dict.fromkeys(names):
            if name_key(name) not in ids:
                ids[name_key(name)] = self.roster.add(name, name in listed and listed[name].retired)
        for place in coming:
            people = {seat: ids[name_key(name)] for seat, name in self.games[place].names.items()}
            self.games[place] = self.games[place]._replace(people=people)

    def details(self, game: IncomingGame) -> Details:
        house = None if game.house is None else self.houses.ids[game.house]
        seats, edits = dict(game.people), dict(game.edits)
        return Details(game.date, game.note, game.deleted, house, seats, id=game.lasting_id, edits=edits)

    def mine(self, key: str) -> Copy:
        game = self.stored[key]
        return Copy(game.details, game.log_digest, partial(entries_of, key), self.roster, self.houses.rules_for)

    def theirs(self, place: int) -> Copy:
        game = self.games[place]
        return Copy(
            self.details(game), game.log_digest, lambda: game.scored.entries, self.roster, self.houses.rules_for
        )

    def pair_by_id(self) -> None:
        """Pair games one to one. Where several have one id, the most alike go first, and any left over are new."""
        ours: dict[str, dict[str, Known]] = defaultdict(dict)
        for game in self.stored.values():
            for id in game.details.ids:
                ours[id][game.key] = game
        differing = []
        for place, details in enumerate(map(self.details, self.games)):
            coming, copies = self.games[place], ours[details.id]
            equal = (key for key, game in copies.items() if game.details == details and coming.has_log(game.log_digest))
            if key := next(equal, None):
                self.here[place] = key
                del self.unpaired[key], copies[key]
            else:
                differing.append((place, details.ids))
        pairs, turns = [], Counter[str]()
        for place, ids in differing:
            keys = [*dict.fromkeys(key for id in sorted(ids) for key in ours[id] if key in self.unpaired)]
            if len(keys) > MOST_COPIES:
                keys = keys[turns[min(ids)] :][:1]
                turns[min(ids)] += 1
            theirs = self.theirs(place)
            pairs += [(self.mine(key).distance(theirs), self.stored[key].log_digest, place, key) for key in keys]
        for *_, place, key in sorted(pairs):
            self.merge(place, key)

    def merge(self, place: int, key: str) -> None:
        """Pair one of the file's games with a stored one, if both are free and they prove to be one game."""
        if place in self.here or key not in self.unpaired:
            return
        mine = self.mine(key)
        if merged := merge_game(mine, self.theirs(place), self.clashes):
            self.here[place], details = key, merged[0]
            log = Log(merged[1].entries, self.roster.names(details.seats), self.houses.rules_for)
            is_new = log.entries != mine.log.entries
            if is_new or details != mine.details:
                words = change_words(mine.log, log, mine.details, details)
                self.changes[key] = Update(self.stored[key], details, log if is_new else None, words)
            del self.unpaired[key]

    def stored_after(self, key: str) -> tuple[Details, Seats]:
        """Return a stored game's details and results as the import will leave them."""
        game, update = self.stored[key], self.changes.get(key)
        return (update or game).details, results(update.log).seats if update and update.log else game.results

    def seat_apart(self) -> None:
        """See that no one has two seats in a game, now that both copies' merges of players apply to all games."""
        who_is_who = WhoIsWho(self.roster, self.before, self.clashes)
        for place, details in self.new.items():
            seats, copy = self.games[place].scored.results.seats, self.theirs(place)
            self.new[place] = who_is_who.seat_apart(details, seats, copy.read_log)
        for key in self.stored if self.roster != self.before else list(self.changes):
            details, seats = self.stored_after(key)
            if (apart := who_is_who.seat_apart(details, seats, self.mine(key).read_log)) != details:
                only_this = Update(self.stored[key], apart, None, "One of its players proves to be someone else.")
                self.changes[key] = self.changes.get(key, only_this)._replace(details=apart)

    def winnings(self) -> Counter[str]:
        """Add up what each player has won or lost at stakes, in all the games that there will be."""
        games = [(details, self.games[place].scored.results.seats) for place, details in self.new.items()]
        won = Counter[str]()
        for details, seats in (*games, *map(self.stored_after, self.stored)):
            for seat, result in seats.items() if not details.deleted else ():
                won[self.roster.keeper(details.seats[seat])] += result["balance"] or 0
        return won

    def shown(self, place: int, game: IncomingGame) -> IncomingGame:
        """Name a game's players as they will be named here. If its log is stored already, take its result too."""
        if place in self.new:
            return game._replace(names=self.roster.names(self.new[place].seats))
        known = self.stored[self.here[place]]
        if known.log_digest != game.log_digest:
            return game
        rules = self.houses.rules_for(known.rules_digest)
        scored = ScoredGame(rules, [], Results({"rounds_played": known.rounds}, known.results))
        return game._replace(score=lambda: scored)
