"""A family's records, and those that a game broke."""

from collections.abc import Callable, Iterator
from datetime import date
from itertools import compress
from typing import Any, NamedTuple

from sqlalchemy import Select, func, or_, select

from scorekeeper.rummy.words import listed, signed
from scorekeeper.store.db.models import Game, Player, Seat
from scorekeeper.store.games.comparability import Terms

from .scope import OLDEST_FIRST, Scope, before, kept, rows
from .streaks import streak_broken

TOO_FEW = 10  # in a family's first games nearly everything is a record


class Measure(NamedTuple):
    key: str
    title: str
    words: str  # "lowest total"
    column: Any  # of Seat
    least: bool  # the record is the smallest value

    @property
    def pick(self) -> Callable[..., Any]:
        return min if self.least else max


class Holder(NamedTuple):
    names: list[str]
    game_key: str
    played_on: date | None


class Record(NamedTuple):
    measure: Measure
    value: int
    holders: list[Holder]  # one for each game that reached it, the earliest first


def measures(terms: Terms) -> list[Measure]:
    low = terms.lowest_wins
    worst = "worst hand" if terms.losers_score else "most points left in hand"
    # Where the lowest score wins, the best hand is 0 and someone has it in every round, so it is no record.
    best_hand = [] if low else [Measure("best_round", "Best hand", "best hand", Seat.best_round, False)]
    return [
        Measure("total", "Best game", "lowest total" if low else "highest total", Seat.whole_total, low),
        Measure("comeback", "Biggest comeback", "biggest comeback", Seat.comeback, False),
        Measure("margin", "Closest finish", "closest finish", Seat.margin, True),
        *best_hand,
        Measure("worst_round", "Worst hand", worst, Seat.worst_round, terms.losers_score and not low),
    ]


def records(scope: Scope, terms: Terms) -> list[Record]:
    every = measures(terms)
    extremes = [(func.min if measure.least else func.max)(measure.column) for measure in every]
    values = rows(_among(scope, terms, *extremes)).one()
    found = [Record(measure, value, []) for measure, value in zip(every, values, strict=True) if value is not None]
    if not found:
        return []
    holds = [record.measure.column == record.value for record in found]
    holding = _among(scope, terms, Game.key, Game.played_on, Player.name, *holds).join(Player).where(or_(*holds))
    for game_key, played_on, name, *held in rows(holding.order_by(*OLDEST_FIRST, Seat.number)):
        for record in compress(found, held):
            if not record.holders or record.holders[-1].game_key != game_key:
                record.holders.append(Holder([], game_key, played_on))
            record.holders[-1].names.append(name)
    return found


def records_set(game: Game) -> list[str]:
    """Give a sentence for each record that this game took from an earlier one, the most notable first."""
    earlier = select(Game.id).where(kept(game.family_id), Game.counts, before(game)).offset(TOO_FEW - 1).limit(1)
    if not game.counts or game.deleted or not rows(earlier).first():
        return []
    scope = Scope(game.family_id, game.preset)
    sentences = list(_points_broken(scope, game, Terms.read(game.terms))) if game.terms else []
    if streak := streak_broken(scope, game):
        names, length = streak
        sentences.append(f"A family record: {length} wins in a row for {listed(names)}")
    return sentences


def _points_broken(scope: Scope, game: Game, terms: Terms) -> Iterator[str]:
    seats = rows(select(Player.name, Seat).join(Seat).where(Seat.game_id == game.id).order_by(Seat.number)).all()
    for measure in measures(terms):
        values = {seat.name: value for seat in seats if (value := getattr(seat, measure.column.key)) is not None}
        if (best := measure.pick(values.values(), default=None)) is None:
            continue
        # A winner who missed a round sets no record. Don't then announce a worse total than theirs as the best.
        if measure.key == "total" and measure.pick(best, *(seat.total for seat in seats if seat.won)) != best:
            continue
        # This stops at the first game that was as good, so an ordinary game costs the same in a history of any length.
        as_good = measure.column <= best if measure.least else measure.column >= best
        if rows(_among(scope, terms, Game.id).where(before(game), as_good).limit(1)).first():
            continue
        counts = _among(scope, terms, func.count(Game.id.distinct()), func.count(measure.column))
        games, held_before = rows(counts.where(before(game))).one()
        if held_before:
            feat = _feat(measure, terms, best, [name for name in values if values[name] == best])
            yield f"A family record: {measure.words} in {games + 1:,} games ({feat})"


def _feat(measure: Measure, terms: Terms, value: int, names: list[str]) -> str:
    if measure.key == "margin":
        return f"by {value}{' before bonuses' if terms.has_end_bonuses else ''}" if value else "a tie"
    return f"{listed(names)}, {f'from {value} behind' if measure.key == 'comeback' else signed(value)}"


def _among(scope: Scope, terms: Terms, *columns: Any) -> Select[*tuple[Any, ...]]:
    return select(*columns).select_from(Game).join(Seat).where(scope.games, Game.terms == str(terms))
