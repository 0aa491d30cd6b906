"""Find the best ways to make a contract's runs. Their positions are chosen first, and the cards are shared out last."""

from collections.abc import Sequence
from itertools import combinations
from operator import itemgetter
from typing import NamedTuple

from scorekeeper.rummy.cards import KING
from scorekeeper.rummy.rules.meld_shapes import runs_clash

from .bitsets import bits
from .budget import Budget
from .meld_tables import ANY_SUIT, LAYER, LAYERS, MeldTables, Span
from .partial_contracts import ANY_COST, NEVER, Costs, Sizes, Ways, useful_lengths
from .pooled_hand import Lane

Run = tuple[str, Span, int]  # the lane's suit, where the run lies, and the places that naturals fill


def most_in_a_lane(tables: MeldTables, sizes: Sizes) -> int:
    return 1 if tables.rules.same_suit_runs == "never" and ANY_SUIT not in tables.lanes else len(sizes)


def clashes(tables: MeldTables, span: Span, others: Sequence[Span]) -> bool:
    return any(runs_clash(tables.rules, span.window, other.window) for other in others)


def share_out(lane: Lane, spans: Sequence[Span], to_beat: int, budget: Budget) -> tuple[int, tuple[Run, ...]] | None:
    """Share a lane's cards among runs to leave the fewest gaps. Return (gaps, runs), or None if not under `to_beat`."""
    held = [span.held(lane.held) for span in spans]
    gaps = [span.gaps(places) for span, places in zip(spans, held, strict=True)]
    contests = _contests(lane, spans)
    budget.spend(20 + 12 * len(spans) + 8 * len(contests))
    filled = sum(places.bit_count() for places in held) - sum(losers for _, losers in contests)
    floor = max(sum(gaps), sum(span.length - span.most_wilds for span in spans) - filled)
    best = None

    def settle(contest: int, held: list[int], gaps: list[int]) -> None:
        nonlocal best, to_beat
        if contest == len(contests):
            to_beat = sum(gaps)
            best = to_beat, tuple((lane.suit, span, places) for span, places in zip(spans, held, strict=True))
            return
        claims, count = contests[contest]
        for losers in combinations(claims, count):
            budget.spend(3 + 3 * count)
            held_now, gaps_now = held[:], gaps[:]
            for run, place in losers:
                held_now[run] ^= place
                gaps_now[run] = spans[run].gaps(held_now[run])
            if sum(gaps_now) < to_beat:
                settle(contest + 1, held_now, gaps_now)
                if to_beat <= floor:
                    return

    if floor < to_beat:
        settle(0, held, gaps)
    return best


def _contests(lane: Lane, spans: Sequence[Span]) -> list[tuple[list[tuple[int, int]], int]]:
    """For each card with too few copies, list the (run, place) pairs that want it, and how many must go without."""
    left, contested = lane.held, 0
    for span in spans:
        unmet = span.ranks & ~left
        contested |= unmet | unmet >> KING
        left = span.take_from(left)
    contests = []
    for column in bits(contested & lane.held & LAYER):
        claims = [
            (run, 1 << place)
            for run, span in enumerate(spans)
            for place in range((column + 1 - span.window.start) % KING, span.length, KING)
        ]
        contests.append((claims, len(claims) - (lane.held >> column & LAYERS).bit_count()))
    return contests


class RunOption(NamedTuple):
    """One position for a run, with the costs that it would have as the only run in its lane."""

    holes: int
    gaps: int
    span: Span


class Runs:
    """Finds runs, and caches each lane's answers, since the contract search asks again with a card or two changed."""

    def __init__(self, tables: MeldTables, sizes: Sizes, exact: bool, wilds: int, budget: Budget) -> None:
        self._tables, self._wilds, self._budget = tables, wilds, budget
        self._lengths = {size: useful_lengths(tables, tables.run_wilds, size, exact, wilds) for size in sizes}
        # Of two runs that touch, one may have to grow until they overlap.
        self._may_grow = tables.rules.same_suit_runs == "not_touching" and ANY_SUIT not in tables.lanes and not exact
        self._options: dict[tuple[Lane, int, bool], list[RunOption]] = {}
        self._ways: dict[tuple[Lane, Sizes, Costs], Ways[Run]] = {}

    def floor(self, lane: Lane, sizes: Sizes) -> Costs:
        """Return a quick lower bound on the holes and gaps of these runs in this lane."""
        holes = gaps = 0
        for size in sizes:
            alone = self.ways(lane, (size,)).kept
            holes += min((way[0] for way in alone), default=NEVER)
            gaps += min((way[1] for way in alone), default=NEVER)
        naturals = sum(map(self._fewest_naturals, sizes))
        return max(holes, sum(sizes) - lane.plain.bit_count()), max(gaps, naturals - lane.held.bit_count())

    def ways(self, lane: Lane, sizes: Sizes, most: Costs = ANY_COST) -> Ways[Run]:
        """Find the best ways to make these runs in one lane. Those that cost more than `most` may be left out."""
        key = lane, sizes, most if len(sizes) > 1 else ANY_COST
        if key not in self._ways:
            self._ways[key] = self._search(*key)
        return self._ways[key]

    def _fewest_naturals(self, size: int) -> int:
        return min((length - self._tables.run_wilds[length] for length in self._lengths[size]), default=0)

    def _options_for(self, lane: Lane, size: int, crowded: bool) -> list[RunOption]:
        """List the positions for one run, with the fewest holes first. `crowded` means that its lane has other runs."""
        key = lane, size, crowded and self._may_grow
        if key not in self._options:
            lengths = range(size, self._tables.longest_run + 1) if key[2] else self._lengths[size]
            options = [
                RunOption(length - (lane.plain & span.ranks).bit_count(), span.gaps(span.held(lane.held)), span)
                for length in lengths
                for span in self._tables.spans(lane.suit, length)
            ]
            self._budget.spend(30 + 4 * len(options))
            self._options[key] = sorted(options, key=itemgetter(0, 1))
        return self._options[key]

    def _search(self, lane: Lane, sizes: Sizes, most: Costs) -> Ways[Run]:
        ways: Ways[Run] = Ways(self._wilds, most)
        options = [
            [option for option in self._options_for(lane, size, len(sizes) > 1) if option.gaps <= most[1]]
            for size in sizes
        ]
        self._budget.spend(40 * len(sizes))
        if not all(options):
            return ways
        fewest_gaps = [min(option.gaps for option in each) for each in options]
        # For each run, lower bounds for the runs after it: holes, gaps, places, and places that only naturals fill.
        later = [
            (
                sum(each[0].holes for each in options[run:]),
                sum(fewest_gaps[run:]),
                sum(sizes[run:]),
                sum(map(self._fewest_naturals, sizes[run:])),
            )
            for run in range(1, len(sizes) + 1)
        ]

        def place(chosen: tuple[Span, ...], first: int, plain: int, holes: int, gaps: int, room: int) -> None:
            """Place the next run. Wilds could fill `room` holes. Starting at `first` skips reorderings of like runs."""
            run = len(chosen)
            if run == len(sizes):
                if shared := share_out(lane, chosen, ways.gaps_to_beat(holes), self._budget):
                    ways.add(holes, *shared)
                return
            later_holes, later_gaps, later_places, later_naturals = later[run]
            twin = sizes[run + 1 : run + 2] == (sizes[run],)
            cards, index = plain.bit_count(), first
            for index in range(first, len(options[run])):
                own_holes, own_gaps, span = options[run][index]
                if gaps + fewest_gaps[run] + later_gaps >= ways.gaps_to_beat(holes + own_holes + later_holes):
                    break
                taken = (plain & span.ranks).bit_count()
                holes_now, room_now = holes + span.length - taken, room + span.most_wilds
                to_beat = ways.gaps_to_beat(holes_now + max(later_holes, later_places - cards + taken))
                if (
                    gaps + own_gaps + later_gaps < to_beat
                    and holes_now - room_now + max(later_gaps, later_naturals - cards + taken) < to_beat
                ):
                    self._budget.spend(6 + 3 * run)
                    if not clashes(self._tables, span, chosen):
                        left = span.take_from(plain)
                        place((*chosen, span), index if twin else 0, left, holes_now, gaps + own_gaps, room_now)
            self._budget.spend(6 + 3 * (index - first))

        place((), 0, lane.plain, 0, 0, room=(lane.held ^ lane.plain).bit_count())
        return ways
