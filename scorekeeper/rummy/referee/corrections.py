"""The smallest change that turns some cards into a meld."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import cycle, islice
from typing import NamedTuple

from scorekeeper.rummy.cards import ACE, RANKS, SUITS, Card
from scorekeeper.rummy.rules.meld_shapes import HIGH_ACE, Window, longest_set, most_wilds, wilds_may_touch, windows
from scorekeeper.rummy.rules.settings import Kind

from .readings import ANY_SIZE, readings
from .round_view import RoundView, without
from .verdict import Reading

Sizes = Mapping[Kind, Sequence[int]]
MOST_JUDGED = 120


class Correction(NamedTuple):
    kind: Kind
    remove: tuple[Card, ...]
    add: tuple[Card, ...]

    @property
    def steps(self) -> int:
        """To swap one card for another is one step."""
        return max(len(self.remove), len(self.add))


def smallest_corrections(
    cards: Sequence[Card], view: RoundView, sizes: Sizes, wanted: Callable[[Reading], bool] = bool
) -> list[Correction]:
    """The changes of fewest steps that give a wanted meld of one of these sizes. Each has been judged."""
    changes = {*_to_sets(cards, view, sizes.get("set", ())), *_to_runs(cards, view, sizes.get("run", ()))}
    found: list[Correction] = []
    for change in sorted(changes, key=lambda change: (change.steps, len(change.add), change))[:MOST_JUDGED]:
        if found and change.steps > found[0].steps:
            break
        mended = readings([*without(cards, change.remove), *change.add], view, ANY_SIZE)
        if any(reading.kind == change.kind and wanted(reading) for reading in mended):
            found.append(change)
    return found


def _natural_cards(rank: int, suits: Sequence[str], view: RoundView) -> list[Card]:
    """The cards of that rank and those suits that count as natural; the bare rank if any suit will do."""
    real = [Card(rank, suit) for suit in suits]
    wild = [card for card in real if view.is_wild(card)]
    natural = real if view.rules.wild_as_itself else without(real, wild)
    return [Card(rank)] if len(natural) == len(SUITS) and len(wild) in (0, len(SUITS)) else natural


def _counts_as(card: Card, rank: int, view: RoundView) -> bool:
    return card.rank == rank and (view.rules.wild_as_itself or not view.is_wild(card))


def _to_sets(cards: Sequence[Card], view: RoundView, sizes: Sequence[int]) -> Iterator[Correction]:
    distinct = view.rules.set_suits == "distinct"
    for rank in RANKS.values():
        kept = [card for card in cards if _counts_as(card, rank, view)]
        if distinct:
            kept = [card for index, card in enumerate(kept) if not card.suit or card not in kept[:index]]
        wilds = view.split(without(cards, kept))[1]
        taken = {card.suit for card in kept} if distinct else set()
        options = _natural_cards(rank, [suit for suit in SUITS if suit not in taken], view)
        for size in sizes:
            if size > min(longest_set(view.rules) or size, max(sizes[0], 2 * len(cards), HIGH_ACE)):
                break
            room = max(0, min(most_wilds(view.rules, "set", size), size - len(kept)))
            keep = [*kept[:size], *wilds[:room]]
            short = size - len(keep)
            adds = [(card,) for card in options] if short == 1 else [tuple(islice(cycle(options), short))]
            yield from (Correction("set", tuple(without(cards, keep)), add) for add in adds if len(add) == short)


def _to_runs(cards: Sequence[Card], view: RoundView, sizes: Sequence[int]) -> Iterator[Correction]:
    named = [suit for suit in SUITS if any(card.suit == suit for card in cards)]
    for suit in [""] if view.rules.run_suits == "any" else named or ["h"]:
        options = {rank: _natural_cards(rank, suit if named and suit else SUITS, view) for rank in RANKS.values()}
        fitting = {
            rank: [card for card in cards if _counts_as(card, rank, view) and view.follows(card, suit)][:2]
            for rank in RANKS.values()
        }
        for size in sizes:
            for window in windows(view.rules, size) if size <= HIGH_ACE else ():
                yield from _to_run(cards, window, fitting, options, view)


def _to_run(
    cards: Sequence[Card],
    window: Window,
    fitting: Mapping[int, Sequence[Card]],
    options: Mapping[int, Sequence[Card]],
    view: RoundView,
) -> Iterator[Correction]:
    ranks = window.ranks
    copy = [int(index > 0 and rank == ranks[0] == ACE) for index, rank in enumerate(ranks)]
    kept = {index: fitting[rank][copy[index]] for index, rank in enumerate(ranks) if len(fitting[rank]) > copy[index]}
    wilds = view.split(without(cards, kept.values()))[1]
    empty = [index for index in range(window.length) if index not in kept]
    # Where the card itself is always wild, only a wild can go.
    places = [index for index in empty if not options[ranks[index]]]
    room = min(len(wilds), most_wilds(view.rules, "run", window.length))
    for index in empty:
        apart = wilds_may_touch(view.rules, "run") or {index - 1, index + 1}.isdisjoint(places)
        if len(places) < room and index not in places and apart:
            places.append(index)
    remove = tuple(without(cards, [*kept.values(), *wilds[: len(places)]]))
    wanted = [index for index in empty if index not in places[: len(wilds)]]

    def card_at(index: int) -> Card:
        return next(iter(options[ranks[index]]), None) or min(view.wild_cards)

    for indexes in [[index] for index in empty] if len(wanted) == 1 else [wanted]:
        yield Correction("run", remove, tuple(map(card_at, indexes)))
