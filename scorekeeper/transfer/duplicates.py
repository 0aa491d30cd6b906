"""Which of a file's games the family has already. Each stored game answers for one at most."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Mapping
from typing import NamedTuple

from scorekeeper.rummy.words import counted
from scorekeeper.store.families.names import name_key
from scorekeeper.store.families.players import players_of
from scorekeeper.store.games.imports import Known, known_games

from .batch import Batch, IncomingGame


class Duplicates(NamedTuple):
    found: dict[int, Known]  # by the place of the file's game, from 0
    games: list[IncomingGame]  # all of the file's, with players under the names that they have now
    renamed: dict[str, str]  # those names, by the file's
    warnings: list[str]


def _totals(game: Known) -> frozenset[tuple[str, int]]:
    return frozenset((name_key(name), total) for name, total in game.seats)


def _players(game: Known) -> frozenset[str]:
    return frozenset(name_key(name) for name, _ in game.seats)


def _figures(game: Known) -> tuple[int, ...]:
    return tuple(total for _, total in game.seats)


class Sameness(NamedTuple):
    """Two games are one if they have the same `mark`, and the stored one and the file's then pass `check`."""

    mark: Callable[[Known], Hashable]
    check: Callable[[Known, Known], bool] = lambda _stored, _coming: True


SAME_LINES = Sameness(lambda game: game.fingerprint)
SAME_START = Sameness(lambda game: game.started_at and game.rounds and (game.started_at, *sorted(_figures(game))))
SAME_RESULT = Sameness(lambda game: (game.date, game.preset, game.rounds, _totals(game)))
# A sheet may have only the totals of a game that is here round by round, and often has no date.
SAME_TOTALS = Sameness(
    lambda game: max(map(abs, _figures(game)), default=0) > 1 and _totals(game),
    lambda stored, coming: (
        not coming.started_at
        and (
            coming.date in (None, stored.date)
            if stored.started_at
            else bool(coming.date) and (coming.date, coming.preset) == (stored.date, stored.preset)
        )
    ),
)
CHANGED_SINCE = Sameness(lambda game: game.started_at and (game.started_at, game.preset, _players(game)))
MOST_TRIED = 50  # stored games with one mark


def _same_but_for_names(family: set[str], *, archive: bool) -> Sameness:
    """The same result, where each name that differs has since left the family, by a rename or a merge."""

    def check(stored: Known, coming: Known) -> bool:
        pairs = [(name_key(old), name_key(new)) for (old, _), (new, _) in zip(coming.seats, stored.seats, strict=True)]
        telling = bool(coming.date or coming.rounds) and max(map(abs, _figures(coming)), default=0) > 1
        alike = archive or (telling and any(old == new for old, new in pairs))
        return alike and all(old == new or old not in family for old, new in pairs)

    return Sameness(lambda game: (game.date, game.preset, game.rounds, _figures(game)), check)


def find_duplicates(
    family_id: int | None, batch: Batch, *, typed: bool = False, known: Mapping[int, str] = {}
) -> Duplicates:
    """By what they hold. `known` are those already found by their ids: the stored game's key, by the file's place."""
    wanted, claimed = family_id and len(known) < len(batch.games), set(known.values())
    left = (
        {game.key: game for game in known_games(family_id) if game.key not in claimed} if family_id and wanted else {}
    )
    if not family_id or not left:
        return Duplicates({}, batch.games, {}, [])
    family = {name_key(player.name) for player in players_of(family_id)}
    nameless = _same_but_for_names(family, archive=batch.family is not None)
    games, found, renamed, changed = batch.games, dict[int, Known](), dict[str, str](), 0
    coming = {place: _as_known(game) for place, game in enumerate(games) if place not in known}
    # The surest come first.
    for same in [SAME_LINES] if typed else [SAME_LINES, SAME_START, SAME_RESULT, nameless, SAME_TOTALS, CHANGED_SINCE]:
        candidates = defaultdict(list)
        for game in reversed(left.values()):
            if mark := same.mark(game):
                candidates[mark].append(game)
        for place, game in list(coming.items()):
            matches = candidates.get(same.mark(game), [])
            # Two games that were scored at a table, and whose ids differ, are two games.
            by_id = batch.merges and game.started_at
            tried = (at for at in range(len(matches))[: -MOST_TRIED - 1 : -1] if not (by_id and matches[at].started_at))
            if (at := next((at for at in tried if same.check(matches[at], game)), None)) is not None:
                found[place] = left.pop(matches.pop(at).key)
                names = _renames(coming.pop(place), found[place], family, batch.matched)
                renamed |= {} if batch.merges else names
                changed += same is CHANGED_SINCE
        if renamed:
            games = [_under_new_names(game, renamed) for game in batch.games]
            coming = {place: _as_known(games[place]) for place in coming}
    still_used = {name for place in coming for name in batch.games[place].names.values()}
    warnings = [
        f"{old} is now called {new}, who gets the new games." for old, new in renamed.items() if old in still_used
    ]
    if changed:
        warnings.append(f"The scores here differ from the file’s in {counted(changed, 'game')}. They stay as they are.")
    if deleted := sum(stored.deleted and not games[place].deleted for place, stored in found.items()):
        warnings.append(f"The file has {counted(deleted, 'game')} that you deleted. Bring games back from History.")
    days = {(game.date, game.preset, _players(game)) for game in left.values() if game.date and not game.deleted}
    if near := sorted(
        {
            str(game.date)
            for game in coming.values()
            if (game.date, game.preset, _players(game)) in days and not (batch.merges and game.started_at)
        }
    ):
        warnings.append(
            f"The history has another game by the same players on {', '.join(near[:5])}{'…' * (len(near) > 5)},"
            " with other totals. If they are one game, keep the one that is right."
        )
    return Duplicates(found, games, renamed, warnings)


def _renames(coming: Known, stored: Known, family: set[str], matched: set[str]) -> dict[str, str]:
    """No list of old names is kept, but a game that is here already shows who sat in each seat."""
    old = [seat for seat in coming.seats if name_key(seat[0]) not in _players(stored)]
    new = [seat for seat in stored.seats if name_key(seat[0]) not in _players(coming)]
    if len(old) != len(new):
        return {}
    if sorted(total for _, total in old) == sorted(total for _, total in new):  # the columns may have been moved
        old, new = (sorted(seats, key=lambda seat: seat[1]) for seats in (old, new))
    pairs = zip(old, new, strict=True)
    return {was: now for (was, _), (now, _) in pairs if name_key(was) not in family and was not in matched}


def _under_new_names(game: IncomingGame, renamed: dict[str, str]) -> IncomingGame:
    now = {name: renamed.get(name, name) for name in game.names.values()}
    if len(set(map(name_key, now.values()))) < len(now):  # both played in this one, so they are two people
        return game
    return under_names(game, {seat: now[name] for seat, name in game.names.items()})


def under_names(game: IncomingGame, names: dict[int, str]) -> IncomingGame:
    now = {name: names[seat] for seat, name in game.names.items()}
    return game._replace(
        names=names,
        totals={now.get(name, name): total for name, total in game.totals.items()},
        winners=[now.get(name, name) for name in game.winners],
    )


def _as_known(game: IncomingGame) -> Known:
    seats = tuple((game.names[seat], result["total"]) for seat, result in sorted(game.scored.results.seats.items()))
    rules, started_at = game.scored.rules, game.scored.entries[0].at
    return Known("", game.fingerprint, game.date, started_at, rules.preset, game.rounds, game.deleted, seats)
