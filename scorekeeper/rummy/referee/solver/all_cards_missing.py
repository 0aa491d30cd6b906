"""Find the fewest cards to add, or to swap one for one, so that a contract uses the whole hand.

That is the fewest cards missing from melds with at least as many places as the hand has cards, since each card left
over can then be swapped for one that is missing. The search allows one card, then two, and so on. It chooses where
the melds lie by counting holes alone (see partial_contracts.py), and only then shares out the cards.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from scorekeeper.rummy.cards import ACE, KING, MOST_CARDS
from scorekeeper.rummy.rules.meld_shapes import HIGH_ACE
from scorekeeper.rummy.rules.settings.parts import Need

from .budget import Budget
from .meld_tables import ACES, LAYERS, Span
from .partial_contracts import NEVER, sizes_of, spreads
from .pooled_hand import Counts, Frame, PooledHand
from .runs import Run, clashes, most_in_a_lane, share_out
from .sets import every_take, piles_of

Plan = tuple[tuple[int, int], ...]  # each run's lane and least size
Placed = tuple[tuple[int, Span], ...]  # each run's lane, and where it lies
SetShapes = tuple[tuple[int, int], ...]  # each set's rank and length


class Tally(NamedTuple):
    """The running totals for the melds chosen so far."""

    kept: int = 0  # how many of the hand's plain cards they use
    holes: int = 0
    gaps: int = 0  # a lower bound


class AllCardsMissing:
    def __init__(self, hand: PooledHand, needs: tuple[Need, ...], places: int, budget: Budget) -> None:
        """`places` is the least total length of the melds: the hand's size, less the length of any colour melds."""
        self._hand, self._places, self._budget = hand, places, budget
        self._tables = tables = hand.tables
        self._run_sizes, self._set_sizes = sizes_of(needs, "run"), sizes_of(needs, "set")
        self._lanes = hand.lanes(hand.counts)
        self._plain = Counter(
            card.rank for card in hand.cards if card not in tables.wild and card not in tables.unnatural["set"]
        )
        self._as_themselves = sum(count for card, count in hand.counts.items() if card in tables.wild)
        room = len(self._run_sizes) * max(tables.run_wilds) + len(self._set_sizes) * max(tables.set_wilds)
        self._wilds = min(len(hand.wilds), max(room, 0) + self._as_themselves)  # the wilds that could be melded
        self._in_sets = sum(count for _, count in self._plain.most_common(len(self._set_sizes)))
        self._options, self._hopes = cache(self._find_options), cache(self._find_hopes)
        self._fewest_gaps = cache(self._find_fewest_gaps)
        self._missing = self._most_holes = self._fewest_kept = 0

    def nearest(self, to_beat: int = NEVER) -> list[Frame] | None:
        """Find the melds that lack the fewest cards, or None if not under `to_beat`. Try AllCardsSearch first."""
        tables, cards = self._tables, self._places
        if cards > self._longest(len(self._run_sizes), len(self._set_sizes)):
            return None
        stacks = [lane.plain for lane in self._lanes]
        plans = []
        for spread in spreads(self._run_sizes, len(stacks), most_in_a_lane(tables, self._run_sizes)):
            self._budget.spend(30)
            lanes = sorted(enumerate(spread), key=lambda each: len(each[1]))  # busiest last, for the tightest bounds
            plan = tuple((lane, size) for lane, sizes in lanes for size in sizes)
            plans.append((self._most_kept(plan, stacks), plan))
        plans.sort(key=lambda each: -each[0])
        fewest = int(cards == len(self._hand.cards))
        for self._missing in range(fewest, min(to_beat, MOST_CARDS + 1)):
            self._most_holes = self._missing + self._wilds
            self._fewest_kept = cards - self._most_holes
            for most, plan in plans:
                if most < self._fewest_kept:
                    break
                self._budget.spend(3)
                if self._hopes(plan)[self._most_holes] >= self._fewest_kept and (
                    frames := self._place_runs(plan, (), stacks, Tally(), 0)
                ):
                    return frames
        return None

    def _longest(self, runs: int, sets: int) -> int:
        return runs * self._tables.longest_run + sets * self._tables.longest_set

    def _most_kept(self, plan: Plan, stacks: Sequence[int]) -> int:
        """Return an upper bound on the plain cards melded. A run takes one copy of a card, or two of an ace."""
        lanes, kept = [lane for lane, _ in plan], self._in_sets
        for lane in set(lanes):
            layers = (1 << KING * lanes.count(lane)) - 1
            aces = ACES & layers << KING * lanes.count(lane) if self._tables.longest_run == HIGH_ACE else 0
            kept += (stacks[lane] & (layers | aces)).bit_count()
        return kept

    def _find_options(self, lane: int, size: int) -> list[tuple[int, int, int, Span]]:
        """List (plain cards used, holes, gaps, span) for each possible run, alone in its lane. Most used come first."""
        suit, held, plain = self._lanes[lane]
        options = [
            (kept := (plain & span.ranks).bit_count(), length - kept, span.gaps(span.held(held)), span)
            for length in range(size, self._tables.longest_run + 1)
            for span in self._tables.spans(suit, length)
        ]
        self._budget.spend(30 + 4 * len(options))
        return sorted(options, key=lambda option: (-option[0], option[1]))

    def _find_fewest_gaps(self, plan: Plan) -> int:
        if not plan:
            return 0
        return min((gaps for _, _, gaps, _ in self._options(*plan[0])), default=NEVER) + self._fewest_gaps(plan[1:])

    def _find_hopes(self, plan: Plan) -> list[int]:
        """For each number of holes allowed, give an upper bound on the plain cards in these runs and all the sets."""
        size = MOST_CARDS + self._wilds + 1
        most = self._most_kept(plan, [lane.plain for lane in self._lanes])
        fewest_holes = min(size, max(0, sum(self._set_sizes) + sum(size for _, size in plan) - most))
        if not plan:
            return [-NEVER] * fewest_holes + [most] * (size - fewest_holes)
        later, hopes, steps = self._hopes(plan[1:]), [-NEVER] * fewest_holes, [(0, NEVER)]
        for kept, holes, _, _ in self._options(*plan[0]):
            if holes < steps[-1][1]:
                steps.append((kept, holes))
        while len(hopes) < size and hopes[-1:] != [most]:
            allowed = len(hopes)
            self._budget.spend(2 + len(steps))
            best = max((kept + later[allowed - holes] for kept, holes in steps if holes <= allowed), default=-NEVER)
            hopes.append(min(best, most))
            if steps[1:] and best == steps[1][0] + later[-1]:
                break
        return hopes + hopes[-1:] * (size - len(hopes))

    def _place_runs(
        self, plan: Plan, placed: Placed, stacks: list[int], tally: Tally, first: int
    ) -> list[Frame] | None:
        """Place the planned runs, then the sets. Like runs are tried in only one order, from option `first` onward."""
        if not plan:
            return self._place_sets(placed, (), self._left_by(placed), tally)
        (lane, _), rest = plan[0], plan[1:]
        later, options, stack = self._hopes(rest), self._options(*plan[0]), stacks[lane]
        spare, wanted = self._most_holes - tally.holes, self._fewest_kept - tally.kept
        self._budget.spend(12)
        if tally.gaps + self._fewest_gaps(plan) > self._missing or self._most_kept(plan, stacks) < wanted:
            return None
        shortest = self._places - tally.kept - tally.holes - self._longest(len(rest), len(self._set_sizes))
        for index in range(first, len(options)):
            kept, _, gaps, span = options[index]
            if kept + later[spare] < wanted:
                break
            self._budget.spend(1)
            kept = (stack & span.ranks).bit_count()
            holes = span.length - kept
            if holes > spare or kept + later[spare - holes] < wanted or span.length < shortest:
                continue
            self._budget.spend(8)
            gaps = tally.gaps + max(gaps, holes - span.most_wilds - self._as_themselves)
            if gaps > self._missing or clashes(self._tables, span, [other for at, other in placed if at == lane]):
                continue
            left = [*stacks[:lane], span.take_from(stack), *stacks[lane + 1 :]]
            now, twin = Tally(tally.kept + kept, tally.holes + holes, gaps), rest[:1] == plan[:1]
            if frames := self._place_runs(rest, (*placed, (lane, span)), left, now, index if twin else 0):
                return frames
        return None

    def _left_by(self, placed: Placed) -> Counter[int]:
        """Count the plain cards of each rank that the runs leave for the sets."""
        left, stacks = self._plain.copy(), [lane.plain for lane in self._lanes]
        for lane, span in placed if self._set_sizes else ():
            self._budget.spend(4 + span.length)
            for rank in set(span.window.ranks):
                left[rank] -= (stacks[lane] & span.ranks & LAYERS << rank - 1).bit_count()
            stacks[lane] = span.take_from(stacks[lane])
        return left

    def _place_sets(self, placed: Placed, sets: SetShapes, left: Counter[int], tally: Tally) -> list[Frame] | None:
        tables, sizes = self._tables, self._set_sizes[len(sets) :]
        if not sizes:
            return next(self._shared_out(placed, sets, self._hand.counts, 0, 0), None)
        self._budget.spend(25)
        most = sum(sorted(left.values())[-len(sizes) :])
        if tally.kept + most < self._fewest_kept or tally.holes + sum(sizes) - most > self._most_holes:
            return None
        cards = self._places - tally.kept - tally.holes
        shortest = max(sizes[0], cards - self._longest(0, len(sizes) - 1))
        twin = sets and self._set_sizes[len(sets) - 1] == sizes[0]
        for rank in range(sets[-1][0] if twin else ACE, KING + 1):
            if not tables.rules.same_rank_sets and any(rank == other for other, _ in sets):
                continue
            for length in range(shortest, tables.longest_set + 1):
                self._budget.spend(8)
                kept = min(length, left[rank])
                gaps = tally.gaps + max(0, length - self._plain[rank] - self._as_themselves - tables.set_wilds[length])
                now = Tally(tally.kept + kept, tally.holes + length - kept, gaps)
                if now.holes > self._most_holes:
                    break
                if gaps <= self._missing and tables.set_room(rank, length):
                    left[rank] -= kept
                    frames = self._place_sets(placed, (*sets, (rank, length)), left, now)
                    left[rank] += kept
                    if frames:
                        return frames
        return None

    def _shared_out(
        self, placed: Placed, sets: SetShapes, left: Counts, holes: int, gaps: int
    ) -> Iterator[list[Frame]]:
        """Yield each way to share the cards among these melds without exceeding the allowed holes and gaps."""
        hand, tables = self._hand, self._tables
        if holes > self._most_holes or gaps > self._missing:
            return
        self._budget.spend(40 + 4 * len(left))
        if sets:
            rank, length = sets[0]
            for naturals in every_take(tables, piles_of(tables, left)[rank]):
                self._budget.spend(10 + len(left))
                if len(naturals) <= length and (room := tables.set_room(rank, length, naturals)):
                    rest = {card: count - naturals.count(card) for card, count in left.items()}
                    own_holes = length - sum(card not in tables.wild for card in naturals)
                    own_gaps = max(0, length - len(naturals) - room.most_wilds)
                    for frames in self._shared_out(placed, sets[1:], rest, holes + own_holes, gaps + own_gaps):
                        yield [hand.set_frame(rank, naturals, length), *frames]
            return
        runs: list[Run] = []
        for index, lane in enumerate(hand.lanes(left)):
            spans, plain = [span for at, span in placed if at == index], lane.plain
            for span in spans:
                holes += span.length - (plain & span.ranks).bit_count()
                plain = span.take_from(plain)
            if not (shared := share_out(lane, spans, self._missing - gaps + 1, self._budget)):
                return
            gaps += shared[0]
            runs += shared[1]
        if holes <= self._most_holes:
            yield hand.run_frames(runs, left)
