"""Compare ways to make part of a contract, before the wilds are assigned to melds. A *plain* card is not wild.

A way has two costs, and both add up from meld to meld. Its *holes* are the places that no plain card fills: each takes
a wild from the pool, or is missing. Its *gaps* are the holes where no wild is allowed. So the whole contract misses
max(holes - wilds, gaps) cards, and a way is worth keeping only if no other beats it on both.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import combinations
from typing import Generic, Self, TypeVar

from scorekeeper.rummy.rules.settings.parts import Kind, Need

from .meld_tables import MeldTables

Part = TypeVar("Part")
Sizes = tuple[int, ...]  # the melds of one kind that a contract asks for, longest first
Costs = tuple[int, int]  # holes and gaps
NEVER = 999
ANY_COST = NEVER, NEVER


class Ways(Generic[Part]):
    """Keeps the ways that no other beats on both holes and gaps, and that cost no more than `most`."""

    def __init__(self, wilds: int, most: Costs = ANY_COST) -> None:
        self._wilds = wilds
        self._most_holes, self._most_gaps = most
        self.kept: list[tuple[int, int, tuple[Part, ...]]] = []

    @classmethod
    def nothing(cls, wilds: int) -> Self:
        """Return the starting point: a single way, with no melds and no cost."""
        ways = cls(wilds)
        ways.add(0, 0, ())
        return ways

    def copy(self) -> "Ways[Part]":
        copy: Ways[Part] = Ways(self._wilds, (self._most_holes, self._most_gaps))
        copy.kept = self.kept  # add() makes a new list
        return copy

    def gaps_to_beat(self, holes: int) -> int:
        """Return the number of gaps that a way with this many holes must stay under to be worth keeping."""
        fewest = self._most_gaps + 1
        for other_holes, gaps, _ in self.kept:
            if other_holes <= holes and gaps < fewest:
                fewest = gaps
        return 0 if holes > self._most_holes or holes - self._wilds >= fewest else fewest

    def add(self, holes: int, gaps: int, parts: tuple[Part, ...]) -> None:
        if gaps < self.gaps_to_beat(holes):
            gaps = max(gaps, holes - self._wilds)
            self.kept = [way for way in self.kept if way[0] < holes or way[1] < gaps]
            self.kept.append((holes, gaps, parts))

    def add_pairs(self, first: "Ways[Part]", second: "Ways[Part]") -> None:
        for holes, gaps, parts in first.kept:
            for more_holes, more_gaps, more_parts in second.kept:
                self.add(holes + more_holes, gaps + more_gaps, parts + more_parts)


def sizes_of(needs: Sequence[Need], kind: Kind) -> Sizes:
    return tuple(sorted((need.size for need in needs if need.kind == kind), reverse=True))


def useful_lengths(tables: MeldTables, most_wilds: Sequence[int], size: int, exact: bool, wilds: int) -> list[int]:
    """List the lengths worth trying for one meld of a contract. A longer meld helps only if it may hold more wilds."""
    lengths, most = [], -1
    for length in range(size, len(most_wilds))[: 1 if exact else None]:
        if most_wilds[length] > most:
            lengths.append(length)
            most = most_wilds[length]
            if most >= length - min(1, tables.rules.min_naturals) or most >= wilds + tables.most_wild_only:
                break
    return lengths


@lru_cache(maxsize=1024)
def splits(sizes: Sizes, most: int) -> tuple[tuple[Sizes, Sizes], ...]:
    """Return each way to take up to `most` of the melds, as (those taken, those that remain)."""
    found = {}
    for count in range(min(most, len(sizes)) + 1):
        for taken in combinations(range(len(sizes)), count):
            rest = tuple(size for index, size in enumerate(sizes) if index not in taken)
            found[tuple(sizes[index] for index in taken)] = rest
    return tuple(found.items())


def spreads(sizes: Sizes, lanes: int, most: int) -> Iterator[tuple[Sizes, ...]]:
    """Yield each way to share the runs among the lanes, with up to `most` in each."""
    if lanes > 1:
        for here, rest in splits(sizes, most):
            for others in spreads(rest, lanes - 1, most):
                yield (here, *others)
    elif len(sizes) <= most:
        yield (sizes,)
