"""Find the best ways to make a contract's sets."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import product

from scorekeeper.rummy.cards import ACE, KING, Card

from .budget import Budget
from .meld_tables import MeldTables
from .partial_contracts import Sizes, Ways, splits, useful_lengths
from .pooled_hand import Counts

Set = tuple[int, tuple[Card, ...], int]  # the rank, the naturals, and the length
Pile = tuple[Card, ...]  # the cards of one rank, plain ones first


def piles_of(tables: MeldTables, counts: Counts) -> dict[int, Pile]:
    piles: dict[int, Pile] = dict.fromkeys(range(ACE, KING + 1), ())
    for card, count in counts.items():
        if card not in tables.unnatural["set"]:
            piles[card.rank] += (card,) * count
    return piles


def without(pile: Pile, taken: Iterable[Card]) -> Pile:
    left = list(pile)
    for card in taken:
        left.remove(card)
    return tuple(left)


def for_one_set(tables: MeldTables, pile: Pile) -> Pile:
    """Return the cards of a pile that one set could hold, dropping repeated suits if a set's suits must differ."""
    if not tables.distinct:
        return pile
    return tuple(
        card
        for index, card in enumerate(pile)
        if (card not in pile[:index] if card.suit else tables.unnamed_suits_differ)
    )


def every_take(tables: MeldTables, pile: Pile) -> Iterator[Pile]:
    """Yield each different choice of naturals for one set, from the whole pile down to none."""
    copies = Counter(for_one_set(tables, pile))
    for counts in product(*(range(count, -1, -1) for count in copies.values())):
        yield tuple(card for card, count in zip(copies, counts, strict=True) for _ in range(count))


def wilds_for_set(tables: MeldTables, rank: int, naturals: Pile, size: int, wilds: int) -> int:
    """Return a bitset of the numbers of wilds that could join these naturals to make a set of `size` or more."""
    held, counts = len(naturals), 0
    for length in range(max(size, held), min(held + wilds, tables.longest_set) + 1):
        if (room := tables.set_room(rank, length, naturals)) and length - held <= room.most_wilds:
            counts |= 1 << length - held
    return counts


class Sets:
    """Finds sets, and caches each rank's answers, since the contract search asks again with a card or two changed."""

    def __init__(self, tables: MeldTables, sizes: Sizes, exact: bool, wilds: int, budget: Budget) -> None:
        self._tables, self._sizes, self._wilds, self._budget = tables, sizes, wilds, budget
        self._lengths = {size: useful_lengths(tables, tables.set_wilds, size, exact, wilds) for size in sizes}
        self._in_rank: dict[tuple[int, Pile, Sizes], Ways[Set]] = {}
        self._up_to_rank: dict[tuple[Pile, ...], dict[Sizes, Ways[Set]]] = {}

    def ways(self, counts: Counts) -> Ways[Set]:
        """Find the best ways to make all the sets. Go rank by rank, keeping the best for each choice of sets left."""
        start: Ways[Set] = Ways.nothing(self._wilds)
        if not self._sizes:
            return start
        self._budget.spend(60 + 2 * len(counts))
        to_make = {self._sizes: start}
        piles: tuple[Pile, ...] = ()
        for rank, pile in piles_of(self._tables, counts).items():
            piles += (pile,)
            if piles not in self._up_to_rank:
                self._up_to_rank[piles] = self._with_rank(to_make, rank, pile)
            to_make = self._up_to_rank[piles]
        return to_make.get((), Ways(self._wilds))

    def _with_rank(self, before: dict[Sizes, Ways[Set]], rank: int, pile: Pile) -> dict[Sizes, Ways[Set]]:
        after = {sizes: ways.copy() for sizes, ways in before.items()}
        for sizes, ways in before.items():
            for here, rest in splits(sizes, len(sizes) if self._tables.rules.same_rank_sets else 1)[1:]:
                own = self._ways_in_rank(rank, pile, here)
                self._budget.spend(8 + 3 * len(ways.kept) * len(own.kept))
                if rest not in after:
                    after[rest] = Ways(self._wilds)
                after[rest].add_pairs(ways, own)
        return after

    def _ways_in_rank(self, rank: int, pile: Pile, sizes: Sizes) -> Ways[Set]:
        if (rank, pile, sizes) in self._in_rank:
            return self._in_rank[rank, pile, sizes]
        tables = self._tables
        ways: Ways[Set] = Ways(self._wilds)
        self._in_rank[rank, pile, sizes] = ways
        for length in self._lengths[sizes[0]]:
            self._budget.spend(2)
            if not tables.set_room(rank, length):
                continue
            for naturals in self._takes(pile, length, greedy=len(sizes) == 1):
                self._budget.spend(14 + len(pile) // 2)
                if not (room := tables.set_room(rank, length, naturals)):
                    continue
                holes = length - sum(card not in tables.wild for card in naturals)
                gaps = max(0, length - len(naturals) - room.most_wilds)
                made = ((rank, naturals, length),)
                if len(sizes) == 1:
                    ways.add(holes, gaps, made)
                    continue
                for more_holes, more_gaps, more in self._ways_in_rank(rank, without(pile, naturals), sizes[1:]).kept:
                    ways.add(holes + more_holes, gaps + more_gaps, made + more)
        return ways

    def _takes(self, pile: Pile, length: int, greedy: bool) -> Iterable[Pile]:
        """List the choices of naturals for one set. The last set of a rank is `greedy`: it need not leave any."""
        pile = for_one_set(self._tables, pile)
        has_last = not self._tables.last.isdisjoint(pile)  # a card of `melded_last` bars wilds from its set
        if greedy and not has_last:
            return [pile[:length]]
        if self._tables.distinct or has_last:
            return [taken for taken in every_take(self._tables, pile) if len(taken) <= length]
        return [pile[:count] for count in range(min(length, len(pile)), -1, -1)]
