"""Which of a file's games the family has already. Each stored game answers for one at most."""

from collections import defaultdict
from collections.abc import Callable, Hashable
from typing import NamedTuple

from scorekeeper.rummy.words import counted
from scorekeeper.store.families.names import name_key
from scorekeeper.store.games.imports import Known, known_games

from .batch import IncomingGame


class Duplicates(NamedTuple):
    found: dict[int, Known]  # by the place of the file's game, from 0
    warnings: list[str]


def _result(game: Known) -> Hashable:
    return game.date, game.preset, game.rounds, game.totals


def _players(game: Known) -> frozenset[str]:
    return frozenset(name for name, _ in game.totals)


# Surest first: imported from the same lines; begun in the same second with the same scores, whatever the players are
# called now; the same result on the same day; begun in the same second by the same players, and changed since.
SAME: list[Callable[[Known], Hashable]] = [
    lambda game: game.fingerprint,
    lambda game: game.started_at and game.rounds and (game.started_at, *sorted(total for _, total in game.totals)),
    _result,
    lambda game: game.started_at and (game.started_at, game.preset, _players(game)),
]


def find_duplicates(family_id: int | None, games: list[IncomingGame], *, typed: bool = False) -> Duplicates:
    """A `typed` game is a duplicate only if the same form was sent twice."""
    left = {game.key: game for game in known_games(family_id)} if family_id else {}
    coming = dict(enumerate(map(_as_known, games))) if left else {}
    found: dict[int, Known] = {}
    changed = 0
    for same in SAME[:1] if typed else SAME:
        candidates = defaultdict(list)
        for game in reversed(left.values()):
            if mark := same(game):
                candidates[mark].append(game)
        for place, game in list(coming.items()):
            if matches := candidates.get(same(game)):
                found[place] = left.pop(matches.pop().key)
                del coming[place]
                changed += same is SAME[-1]
    warnings = []
    if changed:
        warnings.append(f"The scores here differ from the file’s in {counted(changed, 'game')}. They stay as they are.")
    if deleted := sum(known.deleted and not games[place].deleted for place, known in found.items()):
        warnings.append(f"The file has {counted(deleted, 'game')} that you deleted. Bring games back from History.")
    days = {(game.date, game.preset, _players(game)) for game in left.values() if game.date and not game.deleted}
    if near := sorted({str(game.date) for game in coming.values() if (game.date, game.preset, _players(game)) in days}):
        warnings.append(
            f"The history has another game by the same players on {', '.join(near[:5])}{'…' * (len(near) > 5)}."
            " If the file corrects it, delete the old one."
        )
    return Duplicates(found, warnings)


def _as_known(game: IncomingGame) -> Known:
    totals = frozenset((name_key(name), total) for name, total in game.totals.items())
    rules, started_at = game.scored.rules, game.scored.entries[0].at
    return Known("", game.fingerprint, game.date, started_at, rules.preset, game.rounds, game.deleted, totals)
