"""Find the fewest cards that a hand lacks for a contract. partial_contracts.py defines holes and gaps.

Runs and sets are each solved as if the other took nothing, which gives a lower bound. Where both want the same card,
the search forks: either the runs have a copy fewer, or the sets have only what the runs leave.
"""

from collections import Counter
from heapq import heapify, heappop, heappush
from typing import NamedTuple

from scorekeeper.rummy.cards import Card
from scorekeeper.rummy.rules.settings.parts import Need

from .budget import Budget
from .partial_contracts import ANY_COST, NEVER, Costs, Sizes, Ways, sizes_of, spreads
from .pooled_hand import Counts, Frame, Lane, PooledHand
from .runs import Run, Runs, most_in_a_lane
from .sets import Set, Sets

QUICK_TRIES = 3


class BestCase(NamedTuple):
    """A lower bound on the costs of one way to spread the runs over the lanes. The most promising sorts first."""

    missing: int
    failures: int
    empty_lanes: int  # runs in different suits are the quickest to work out
    holes: int
    gaps: int
    parts: list[tuple[Lane, Sizes, Costs]]  # each lane's runs, and a lower bound on their costs


class ContractSearch:
    def __init__(self, hand: PooledHand, needs: tuple[Need, ...], exact: bool, budget: Budget) -> None:
        self._hand, self._budget, self._wilds = hand, budget, len(hand.wilds)
        tables, run_sizes = hand.tables, sizes_of(needs, "run")
        self._runs = Runs(tables, run_sizes, exact, self._wilds, budget)
        self._sets = Sets(tables, sizes_of(needs, "set"), exact, self._wilds, budget)
        self._spreads = list(spreads(run_sizes, len(tables.lanes), most_in_a_lane(tables, run_sizes)))
        # Each card fills at most one place, so at least this many are missing.
        plain = sum(count for card, count in hand.counts.items() if card not in tables.wild)
        self._floor = max(0, sum(need.size for need in needs) - plain - self._wilds)
        self._to_beat = NEVER
        self._best: list[Frame] | None = None

    def nearest(self, to_beat: int = NEVER) -> list[Frame] | None:
        """Find the melds with the fewest cards missing. Return None unless fewer than `to_beat` are missing."""
        self._to_beat = to_beat
        self._explore(self._hand.counts, self._hand.counts)
        return self._best

    def _explore(self, for_runs: Counts, for_sets: Counts) -> None:
        hand = self._hand
        self._budget.spend(250 + 8 * len(hand.counts))
        sets = self._sets.ways(for_sets)
        if not (found := self._best_runs(for_runs, sets)):
            return
        holes, gaps, runs = found
        floor, _, hoped_for = self._with_sets(holes, gaps, sets)
        frames = hand.run_frames(runs, for_runs)
        used = Counter(card for frame in frames for card in frame.naturals if card)
        left = {card: count - used[card] for card, count in hand.counts.items()}
        missing, _, made = self._with_sets(holes, gaps, self._sets.ways(left))
        if missing < self._to_beat:
            self._to_beat, self._best = missing, [*frames, *(hand.set_frame(*each) for each in made)]
        if self._to_beat <= max(floor, self._floor):
            return
        card = self._wanted_twice(hoped_for, left)
        self._explore({**for_runs, card: used[card] - 1}, for_sets)
        if self._to_beat > max(floor, self._floor):
            self._explore(for_runs, {**for_sets, card: left[card]})

    def _with_sets(self, holes: int, gaps: int, sets: Ways[Set]) -> tuple[int, int, tuple[Set, ...]]:
        """Choose the best sets for runs with these costs. Return (cards missing, total holes, the sets)."""
        best: tuple[int, int, tuple[Set, ...]] = (NEVER, NEVER, ())
        for set_holes, set_gaps, made in sets.kept:
            costs = max(holes + set_holes - self._wilds, gaps + set_gaps), holes + set_holes
            if costs < best[:2]:
                best = *costs, made
        return best

    def _best_runs(self, counts: Counts, sets: Ways[Set]) -> tuple[int, int, tuple[Run, ...]] | None:
        """Find the runs that go best with these sets, or None if together they can't beat the best answer so far.

        The most promising spread of runs over the suits is searched only for answers that meet its lower bound, which
        is quick. If there are none, it goes back in the queue with a higher bound.
        """
        queue = self._hopes(self._hand.lanes(counts), sets)
        heapify(queue)
        while queue and queue[0].missing < self._to_beat:
            hope = heappop(queue)
            in_full = hope.failures >= QUICK_TRIES
            spare_holes = hope.missing + self._wilds - hope.holes - min(way[0] for way in sets.kept)
            spare_gaps = hope.missing - hope.gaps - min(way[1] for way in sets.kept)
            runs: Ways[Run] = Ways.nothing(self._wilds)
            for lane, sizes, (holes, gaps) in hope.parts:
                own = self._runs.ways(lane, sizes, ANY_COST if in_full else (holes + spare_holes, gaps + spare_gaps))
                self._budget.spend(20 + 4 * len(runs.kept) * len(own.kept))
                before, runs = runs, Ways(self._wilds)
                runs.add_pairs(before, own)
            results = [(self._with_sets(way[0], way[1], sets)[0], way) for way in runs.kept]
            missing, best = min(results, default=(NEVER, None))
            if missing <= hope.missing:
                return best
            heappush(queue, hope._replace(missing=missing if in_full else hope.missing + 1, failures=hope.failures + 1))
        return None

    def _hopes(self, lanes: tuple[Lane, ...], sets: Ways[Set]) -> list[BestCase]:
        floors: dict[tuple[Lane, Sizes], Costs] = {}
        hopes = []
        for spread in self._spreads:
            self._budget.spend(18 + 2 * len(sets.kept))
            holes = gaps = 0
            parts = []
            for lane, sizes in zip(lanes, spread, strict=True):
                if not sizes:
                    continue
                if not (floor := floors.get((lane, sizes))):
                    self._budget.spend(15 * len(sizes))
                    floor = floors[lane, sizes] = self._runs.floor(lane, sizes)
                parts.append((lane, sizes, floor))
                holes, gaps = holes + floor[0], gaps + floor[1]
            hopes.append(
                BestCase(self._with_sets(holes, gaps, sets)[0], 0, len(lanes) - len(parts), holes, gaps, parts)
            )
        return hopes

    @staticmethod
    def _wanted_twice(sets: tuple[Set, ...], left: Counts) -> Card:
        """Pick a card that the sets want and the runs took, preferring a rank with the fewest spare cards."""
        wanted = Counter(card for _, naturals, _ in sets for card in naturals)

        def spare(card: Card) -> int:
            return sum(count - wanted[other] for other, count in left.items() if other.rank == card.rank)

        return min((card for card, count in wanted.items() if count > left[card]), key=spare)
