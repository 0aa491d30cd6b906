"""Find the melds of a contract that lack the fewest cards.

A *plain* card is one that is not wild. A meld's *holes* are the places that no plain card fills: each takes a wild from
the hand, or is missing. Its *gaps* are the holes where no wild is allowed. So a contract lacks max(holes - wilds, gaps)
cards. The search allows none to be missing, then one, and so on. It chooses where the melds lie by counting holes
alone, and only then shares out the cards.

Where the contract must use the whole hand, the melds need at least as many places as the hand has cards. Each card that
is left over can then be swapped for one that is missing.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache, lru_cache
from itertools import combinations
from typing import NamedTuple

from scorekeeper.rummy.cards import KING, MOST_CARDS
from scorekeeper.rummy.errors import TooHard
from scorekeeper.rummy.referee.round_view import without
from scorekeeper.rummy.rules.meld_shapes import HIGH_ACE, Window, runs_clash, windows
from scorekeeper.rummy.rules.settings.parts import Need

from .bitsets import bits
from .budget import GLANCE, Budget
from .meld_tables import ACES, Heap, MeldTables, Span, kind_of
from .pooled_hand import Counts, Frame, Pile, PooledHand, Run, takes
from .sharing import share_out

NEVER = 999
Sizes = tuple[int, ...]  # the runs that a contract asks for, longest first
Needs = tuple[Need, ...]  # its heaps: the sets and then the colour melds, longest first
Plan = tuple[tuple[int, int], ...]  # each run's lane and least size
Placed = tuple[tuple[int, Span], ...]  # each run's lane, and where it lies
Heaps = tuple[tuple[Heap, int], ...]  # each heap that is chosen, and its length


class Tally(NamedTuple):
    """The running totals for the melds chosen so far."""

    kept: int = 0  # how many of the hand's plain cards they use
    holes: int = 0
    gaps: int = 0  # those that each would have even if it had first pick of the cards
    naturals: int = 0  # how many of their places no wild may fill

    def plus(self, length: int, kept: int, gaps: int, most_wilds: int) -> "Tally":
        return Tally(
            self.kept + kept, self.holes + length - kept, self.gaps + gaps, self.naturals + length - most_wilds
        )


class ContractSearch:
    def __init__(self, hand: PooledHand, budget: Budget) -> None:
        self._hand, self._budget = hand, budget
        self._tables = tables = hand.tables
        needs = sorted(tables.round.needs, reverse=True)
        least = sum(need.size for need in needs)
        self._places = max(least, len(hand.cards)) if tables.round.all_cards else least  # the melds' least length
        self._run_sizes = tuple(need.size for need in needs if need.kind == "run")
        self._needs = tuple(need for need in needs if need.kind != "run")
        self._lengths = {need: tables.useful_lengths(need, len(hand.wilds), self._places - least) for need in needs}
        self._lanes = hand.lanes(hand.counts)
        self._stacks = [lane.plain for lane in self._lanes]
        plain = [card for card in hand.cards if card not in tables.wild and card not in tables.unnatural["set"]]
        self._copies = Counter(plain)
        self._plain: Counter[Heap] = Counter(heap for card in plain for heap in (card.rank, card.suit))
        every_heap: dict[str, Sequence[Heap]] = {"set": tables.set_ranks, "colour": tables.pack.suits}
        kinds = {need.kind for need in self._needs}
        self._heaps = {kind: sorted(every_heap[kind], key=lambda heap: -self._plain[heap]) for kind in kinds}
        self._most_in_one = {heap: len(hand.pile(heap)) for heaps in self._heaps.values() for heap in heaps}
        self._as_themselves = sum(count for card, count in hand.counts.items() if card in tables.wild)
        room = sum(max((tables.most_wilds[need.kind][n] for n in self._lengths[need]), default=0) for need in needs)
        room = len(hand.wilds) if tables.rules.wild_melds else room
        self._wilds = min(len(hand.wilds), room + self._as_themselves)  # the wilds that could be melded
        self._in_heaps = self._most_in_heaps(self._plain, self._needs)
        self._options, self._hopes = cache(self._find_options), cache(self._find_hopes)
        self._floor, self._heap_options = cache(self._find_floor), cache(self._find_heap_options)
        self._missing = self._most_holes = 0
        self.melds_listed = 0  # work that is done before the first step

    def nearest(self, to_beat: int = NEVER) -> list[Frame] | None:
        """Find the melds that lack the fewest cards. Return None unless fewer than `to_beat` are missing."""
        if not all(self._lengths.values()) or self._places > self._longest(len(self._run_sizes), self._needs):
            return None
        plans = sorted(
            _plans(self._tables, self._run_sizes, 0), key=lambda plan: -self._most_in_runs(plan, self._stacks)
        )
        is_whole_hand = self._tables.round.all_cards
        for missing in range(min(to_beat, MOST_CARDS + self._places + 1)):
            self._missing = missing
            if frames := self._search(plans, missing + self._wilds):
                with suppress(TooHard):  # a player would keep back any wild that is not needed
                    while not is_whole_hand and (better := self._search(plans, self._holes_in(frames) - 1)):
                        frames = better
                return frames
        return None

    def _search(self, plans: Sequence[Plan], most_holes: int) -> list[Frame] | None:
        self._most_holes = most_holes
        return next(filter(None, (self._place_runs(plan, (), self._stacks, Tally(), 0) for plan in plans)), None)

    def _holes_in(self, frames: Sequence[Frame]) -> int:
        return sum(card is None or card in self._tables.wild for frame in frames for card in frame.naturals)

    def _longest(self, runs: int, needs: Needs) -> int:
        return runs * self._tables.longest["run"] + sum(self._tables.longest[need.kind] for need in needs)

    def _most_in_heaps(self, plain: Counter[Heap], needs: Needs) -> int:
        """Return an upper bound on the plain cards in heaps that meet these needs."""
        most = 0
        for kind, heaps in self._heaps.items():
            longest = [max(self._lengths[need], default=0) for need in needs if need.kind == kind]
            most += min(sum(longest), sum(sorted(map(plain.__getitem__, heaps), reverse=True)[: len(longest)]))
        return most

    def _most_in_runs(self, plan: Plan, stacks: Sequence[int]) -> int:
        """Return an upper bound on the plain cards in these runs. A run takes one copy of a card, or two of an ace."""
        lanes, kept = [lane for lane, _ in plan], 0
        for lane in set(lanes):
            layers = (1 << KING * lanes.count(lane)) - 1
            aces = ACES & layers << KING * lanes.count(lane) if self._tables.longest["run"] == HIGH_ACE else 0
            kept += (stacks[lane] & (layers | aces)).bit_count()
        return kept

    def _find_options(self, lane: int, size: int) -> list[tuple[int, int, int, Span]]:
        """List (plain cards used, holes, gaps, span) for each possible run, alone in its lane. Most used come first."""
        suit, held, plain = self._lanes[lane]
        options = [
            (kept := (plain & span.ranks).bit_count(), length - kept, span.gaps(span.held(held)), span)
            for length in self._lengths[Need("run", size)]
            for span in self._tables.spans(suit, length)
        ]
        return sorted(options, key=lambda option: (-option[0], option[1]))

    def _find_heap_options(self, heap: Heap, need: Need, shortest: int = 0) -> list[tuple[int, int, int]]:
        """List (length, gaps, most wilds) for each length of a heap, if it had first pick of the cards."""
        return [
            (length, max(0, length - self._most_in_one[heap] - room.most_wilds), room.most_wilds)
            for length in self._lengths[need]
            if length >= shortest and (room := self._tables.room(heap, length))
        ]

    def _find_floor(self, plan: Plan, needs: Needs) -> tuple[int, int]:
        """Return lower bounds on the gaps of these runs and heaps, and on their places that no wild may fill."""
        if plan:
            own = [(gaps, span.length - span.most_wilds) for _, _, gaps, span in self._options(*plan[0])]
        elif needs:
            options = (each for heap in self._heaps[needs[0].kind] for each in self._heap_options(heap, needs[0]))
            own = [(gaps, length - most_wilds) for length, gaps, most_wilds in options]
        else:
            return 0, 0
        self.melds_listed += len(own)
        gaps, naturals = self._floor(plan[1:], needs if plan else needs[1:])
        gaps += min((each for each, _ in own), default=NEVER)
        naturals += min((each for _, each in own), default=NEVER)
        kept = self._most_in_runs(plan, self._stacks) + self._most_in_heaps(self._plain, needs)
        return max(gaps, naturals - kept - self._as_themselves), naturals

    def _find_hopes(self, plan: Plan, holes: int) -> int:
        """Return an upper bound on the plain cards in these runs and all the heaps, if they have no more holes."""
        self._budget.spend()
        most = self._most_in_runs(plan, self._stacks) + self._in_heaps
        if holes < max(0, sum(need.size for need in self._needs) + sum(size for _, size in plan) - most):
            return -NEVER
        if not plan:
            return most
        best, fewest = -NEVER, holes + 1
        for kept, own, _, _ in self._options(*plan[0]):
            if own < fewest:
                best, fewest = max(best, kept + self._hopes(plan[1:], holes - own)), own
        return min(best, most)

    def _wanted(self, tally: Tally, plan: Plan, needs: Needs) -> int:
        """Return how many more plain cards the remaining runs and heaps must use, or NEVER if none would be enough."""
        gaps, naturals = self._floor(plan, needs)
        fewest = max(self._places - self._most_holes, tally.naturals + naturals - self._as_themselves - self._missing)
        return NEVER if tally.gaps + gaps > self._missing or fewest > self._copies.total() else fewest - tally.kept

    def _place_runs(
        self, plan: Plan, placed: Placed, stacks: list[int], tally: Tally, first: int
    ) -> list[Frame] | None:
        """Place the planned runs, then the heaps. Like runs are tried in only one order, from option `first` onward."""
        self._budget.spend()
        spare, wanted = self._most_holes - tally.holes, self._wanted(tally, plan, self._needs)
        if self._most_in_runs(plan, stacks) + self._in_heaps < wanted or self._hopes(plan, spare) < wanted:
            return None
        if not plan:
            return self._place_heaps(placed, (), self._left_by(placed), tally)
        (lane, _), rest = plan[0], plan[1:]
        options, stack = self._options(*plan[0]), stacks[lane]
        spare_gaps = self._missing - tally.gaps - self._floor(rest, self._needs)[0]
        shortest = self._places - tally.kept - tally.holes - self._longest(len(rest), self._needs)
        others, at_best = [span.window for at, span in placed if at == lane], self._hopes(rest, spare)
        for index in range(first, len(options)):
            kept, _, gaps, span = options[index]
            if kept + at_best < wanted:
                break
            kept = (stack & span.ranks).bit_count()
            holes = span.length - kept
            if holes > spare or gaps > spare_gaps or span.length < shortest:
                continue
            if kept + self._hopes(rest, spare - holes) < wanted:
                continue
            if any(runs_clash(self._tables.rules, span.window, other) for other in others):
                self._budget.spend(GLANCE)
                continue
            now = tally.plus(span.length, kept, gaps, span.most_wilds)
            left = [*stacks[:lane], span.take_from(stack), *stacks[lane + 1 :]]
            if frames := self._place_runs(
                rest, (*placed, (lane, span)), left, now, index if rest[:1] == plan[:1] else 0
            ):
                return frames
        return None

    def _left_by(self, placed: Placed) -> Counter[Heap]:
        """Count the plain cards that the runs leave for each heap. Runs of mixed suits count against no suit."""
        left, stacks = self._plain.copy(), list(self._stacks)
        for lane, span in placed if self._needs else ():
            taken = stacks[lane] & span.ranks
            for bit in bits(taken):
                left[bit % KING + 1] -= 1
            left[self._lanes[lane].suit] -= taken.bit_count()
            stacks[lane] = span.take_from(stacks[lane])
        return left

    def _place_heaps(self, placed: Placed, heaps: Heaps, left: Counter[Heap], tally: Tally) -> list[Frame] | None:
        """Choose each heap that is still needed, and its length. Like heaps are tried in only one order."""
        self._budget.spend()
        needs = self._needs[len(heaps) :]
        most, least = self._most_in_heaps(left, needs), sum(need.size for need in needs)
        if most < self._wanted(tally, (), needs) or tally.holes + least - most > self._most_holes:
            return None
        if not needs:
            return next(self._shared_out(placed, heaps, self._hand.counts, 0, 0), None)
        need, shortest = needs[0], self._places - tally.kept - tally.holes - self._longest(0, needs[1:])
        spare_holes, spare_gaps = self._most_holes - tally.holes, self._missing - tally.gaps
        choices = self._heaps[need.kind]
        if heaps and self._needs[len(heaps) - 1] == need:
            choices = choices[choices.index(heaps[-1][0]) :]
        for heap in choices:
            if need.kind == "set" and not self._tables.rules.same_rank_sets and heap in dict(heaps):
                continue
            held = min(left[heap], self._most_in_one[heap])
            if need.kind == "colour":  # runs and sets may have used up some of its ranks
                self._budget.spend()
                held = min(held, sum(min(n, left[card.rank]) for card, n in self._copies.items() if card.suit == heap))
            for length, gaps, most_wilds in self._heap_options(heap, need, shortest):
                kept = min(length, held)
                if length - kept > spare_holes:
                    break
                if gaps <= spare_gaps:
                    now = tally.plus(length, kept, gaps, most_wilds)
                    left[heap] -= kept
                    frames = self._place_heaps(placed, (*heaps, (heap, length)), left, now)
                    left[heap] += kept
                    if frames:
                        return frames
        return None

    def _takes(self, placed: Placed, heaps: Heaps, left: Counts) -> Iterator[Pile]:
        """Yield each choice of naturals for the first heap. It always takes the cards that no later meld could use."""
        (heap, length), tables = heaps[0], self._tables
        later = {*dict(heaps[1:]), *(rank for _, span in placed for rank in span.window.ranks)}
        pile = self._hand.pile(heap, left)
        plain = (card for card in pile if card not in tables.wild and card not in tables.no_wilds)
        own = [card for card in plain if later.isdisjoint((card.rank, card.suit))][:length]
        return ((*own, *others) for others in takes(tuple(without(pile, own)), length - len(own)))

    def _shared_out(self, placed: Placed, heaps: Heaps, left: Counts, holes: int, gaps: int) -> Iterator[list[Frame]]:
        """Yield each way to share the cards among these melds without exceeding the allowed holes and gaps."""
        hand, tables = self._hand, self._tables
        self._budget.spend()
        if holes > self._most_holes or gaps > self._missing:
            return
        if heaps:
            heap, length = heaps[0]
            for naturals in self._takes(placed, heaps, left):
                if holes + length - len(naturals) > self._most_holes:
                    break
                if kind_of(heap) == "colour":  # it has very many choices, and each goes through the whole hand
                    self._budget.spend(GLANCE * len(left))
                if room := tables.room(heap, length, naturals):
                    rest = {card: count - naturals.count(card) for card, count in left.items()}
                    own_holes = length - sum(card not in tables.wild for card in naturals)
                    own_gaps = max(0, length - len(naturals) - room.most_wilds)
                    for frames in self._shared_out(placed, heaps[1:], rest, holes + own_holes, gaps + own_gaps):
                        yield [*frames, hand.heap_frame(heap, naturals, length)]
            return
        runs: list[Run] = []
        for index, lane in enumerate(hand.lanes(left)):
            spans, plain = [span for at, span in placed if at == index], lane.plain
            if not spans:
                continue
            for span in spans:
                holes += span.length - (plain & span.ranks).bit_count()
                plain = span.take_from(plain)
            if not (shared := share_out(lane, spans, self._missing - gaps + 1, self._budget)):
                return
            gaps += shared[0]
            runs += shared[1]
        if holes <= self._most_holes:
            yield hand.run_frames(runs, left)


@lru_cache(maxsize=1024)
def _plans(tables: MeldTables, sizes: Sizes, lane: int) -> list[Plan]:
    """List each way to share runs among this lane and the later ones. The busiest goes last, for tighter bounds."""
    if not sizes or lane == len(tables.lanes):
        return [] if sizes else [()]
    plans = (
        (*((lane, size) for size in here), *others)
        for here in dict.fromkeys(each for count in range(len(sizes) + 1) for each in combinations(sizes, count))
        if _fit_one_lane(tables, here, ())
        for others in _plans(tables, tuple(without(sizes, here)), lane + 1)
    )
    return [tuple(sorted(plan, key=lambda run: [at for at, _ in plan].count(run[0]))) for plan in plans]


def _fit_one_lane(tables: MeldTables, sizes: Sizes, placed: tuple[Window, ...]) -> bool:
    """Return whether runs of these sizes can lie in one lane beside those placed, whatever the cards."""
    return not sizes or any(
        _fit_one_lane(tables, sizes[1:], (*placed, window))
        for length in tables.useful_lengths(Need("run", sizes[0]), 0, 0)
        for window in windows(tables.rules, length)
        if not any(runs_clash(tables.rules, window, other) for other in placed)
    )
