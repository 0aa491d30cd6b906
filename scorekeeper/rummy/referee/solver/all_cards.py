"""Find a contract that uses the whole hand: every plain card has a place, and the wilds exactly fill the holes.

The runs' suits are chosen first. That leaves few choices for the sets, which must take what the runs have no room for.
partial_contracts.py defines plain cards and holes.
"""

from collections import Counter
from collections.abc import Iterator, Sequence

from scorekeeper.rummy.cards import ACE, KING
from scorekeeper.rummy.rules.meld_shapes import HIGH_ACE
from scorekeeper.rummy.rules.settings.parts import Need

from .bitsets import bits, bitset, pick, sums, up_to
from .budget import Budget
from .meld_tables import ACES, ANY_SUIT, LAYER, Span
from .partial_contracts import Sizes, sizes_of, splits, spreads
from .pooled_hand import Frame, Lane, PooledHand
from .runs import Run, clashes, most_in_a_lane, share_out
from .sets import Pile, every_take, piles_of, wilds_for_set, without

OpenSet = tuple[int, Pile, int]  # the rank, the naturals, and a bitset of the holes that it may have


class AllCardsSearch:
    def __init__(self, hand: PooledHand, needs: tuple[Need, ...], budget: Budget) -> None:
        self._hand, self._tables, self._budget = hand, hand.tables, budget
        self._wilds = len(hand.wilds)
        self._run_sizes, self._set_sizes = sizes_of(needs, "run"), sizes_of(needs, "set")
        self._piles = piles_of(hand.tables, hand.counts)
        self._covers: dict[tuple[Lane, Sizes, int, bool], dict[int, tuple[Run, ...]]] = {}

    def find(self) -> list[Frame] | None:
        hand, tables = self._hand, self._tables
        too_few = len(hand.cards) < sum(self._run_sizes) + sum(self._set_sizes)
        if too_few or any(card in tables.unnatural["set"] and card not in tables.wild for card in hand.counts):
            return None
        for spread in spreads(self._run_sizes, len(tables.lanes), most_in_a_lane(tables, self._run_sizes)):
            self._budget.spend(40 + len(hand.cards))
            room = dict(zip(tables.lanes, map(len, spread), strict=True))
            crowded = [rank for rank, pile in self._piles.items() if not self._fits(rank, pile, room)]
            for sets, holes in self._sets(ACE, self._set_sizes, 1, crowded, room):
                if frames := self._with_runs(sets, holes, spread):
                    return frames
        return None

    def _fits(self, rank: int, pile: Pile, room: dict[str, int]) -> bool:
        """Return whether the runs can take all these cards of one rank. `room` is the number of runs in each suit."""
        if not self._tables.last.isdisjoint(pile):
            return False
        suits = [ANY_SUIT if ANY_SUIT in room else card.suit for card in pile if card not in self._tables.wild]
        each = 2 if rank == ACE and self._tables.longest_run == HIGH_ACE else 1
        return all(suits.count(suit) <= room.get(suit, 0) * each for suit in set(suits))

    def _sets(
        self, lowest: int, sizes: Sizes, holes: int, crowded: list[int], room: dict[str, int]
    ) -> Iterator[tuple[tuple[OpenSet, ...], int]]:
        """Yield each choice of sets from rank `lowest` up, with a bitset of holes. Each `crowded` rank gets a set."""
        if len(crowded) > len(sizes):
            return
        if not sizes:
            yield (), holes
            return
        for rank in range(lowest, (crowded[0] if crowded else KING) + 1):
            still_crowded = [other for other in crowded if other > rank]
            for here, rest in splits(sizes, len(sizes) if self._tables.rules.same_rank_sets else 1)[1:]:
                self._budget.spend(2)
                if len(still_crowded) > len(rest):
                    continue
                for sets, holes_now in self._sets_of_rank(rank, self._piles[rank], here, holes, room):
                    for later, holes_in_all in self._sets(rank + 1, rest, holes_now, still_crowded, room):
                        yield sets + later, holes_in_all

    def _sets_of_rank(
        self, rank: int, pile: Pile, sizes: Sizes, holes: int, room: dict[str, int]
    ) -> Iterator[tuple[tuple[OpenSet, ...], int]]:
        self._budget.spend(8 + len(pile) // 2)
        if not sizes:
            if self._fits(rank, pile, room):
                yield (), holes
            return
        for naturals in every_take(self._tables, pile):
            self._budget.spend(10 + len(pile) // 2 + self._wilds // 2)
            own = wilds_for_set(self._tables, rank, naturals, sizes[0], self._wilds) << self._as_themselves(naturals)
            if holes_now := sums(holes, own) & up_to(self._wilds):
                for later, holes_in_all in self._sets_of_rank(
                    rank, without(pile, naturals), sizes[1:], holes_now, room
                ):
                    yield ((rank, naturals, own), *later), holes_in_all

    def _as_themselves(self, naturals: Pile) -> int:
        return sum(card in self._tables.wild for card in naturals)

    def _with_runs(self, sets: Sequence[OpenSet], holes: int, spread: Sequence[Sizes]) -> list[Frame] | None:
        hand = self._hand
        self._budget.spend(60 + 4 * len(hand.counts) + 2 * self._wilds)
        taken = Counter(card for _, naturals, _ in sets for card in naturals)
        left = {card: count - taken[card] for card, count in hand.counts.items()}
        # The lane with the most runs is slowest to search, so it goes last, when one answer is enough.
        lanes = sorted(
            (each for each in zip(hand.lanes(left), spread, strict=True) if each[1]), key=lambda each: len(each[1])
        )
        covers: list[dict[int, tuple[Run, ...]]] = []
        for lane, sizes in lanes:
            spare = bitset(self._wilds - count for count in bits(holes))
            last = len(covers) == len(lanes) - 1
            key = lane, sizes, spare if last else up_to(spare.bit_length() - 1), last
            if key not in self._covers:
                self._covers[key] = self._cover(*key)
            covers.append(self._covers[key])
            if not (holes := sums(holes, bitset(covers[-1])) & up_to(self._wilds)):
                return None
        if not holes >> self._wilds:
            return None
        counts = pick([*map(bitset, covers), *(own for _, _, own in sets)], self._wilds)
        frames = hand.run_frames(
            (run for cover, count in zip(covers, counts, strict=False) for run in cover[count]), left
        )
        for (rank, naturals, _), count in zip(sets, counts[len(covers) :], strict=True):
            frames.append(hand.set_frame(rank, naturals, len(naturals) + count - self._as_themselves(naturals)))
        return frames

    def _cover(self, lane: Lane, sizes: Sizes, wanted: int, just_one: bool) -> dict[int, tuple[Run, ...]]:
        """Find runs that use all of a lane's plain cards, for each number of holes in the bitset `wanted`."""
        tables, found = self._tables, {}
        spans = [
            span
            for length in range(tables.longest_run, sizes[-1] - 1, -1)
            for span in tables.spans(lane.suit, length)
            if length - (lane.plain & span.ranks).bit_count() < wanted.bit_length()
            and not span.gaps(span.held(lane.held))
        ]
        self._budget.spend(300)

        def place(chosen: tuple[Span, ...], sizes: Sizes, plain: int, holes: int) -> None:
            nonlocal wanted
            if not sizes:
                if wanted >> holes & 1 and (shared := share_out(lane, chosen, 1, self._budget)):
                    found[holes] = shared[1]
                    wanted = 0 if just_one else wanted ^ 1 << holes
                return
            # This run must take the lowest card, and each card that has a copy for every run still to be placed.
            needed = plain >> KING * (len(sizes) - 1) & LAYER & ~ACES | plain & -plain
            self._budget.spend(3 + len(spans) // 4)
            for span in [span for span in spans if span.ranks & needed == needed]:
                self._budget.spend(2)
                holes_now = holes + span.length - (plain & span.ranks).bit_count()
                if not wanted >> holes_now or span.length < sizes[-1]:
                    continue
                # Count this run as the longest required run that it is long enough for.
                served = next(index for index, size in enumerate(sizes) if size <= span.length)
                rest, left = sizes[:served] + sizes[served + 1 :], span.take_from(plain)
                self._budget.spend(4 + 2 * len(chosen))
                fewest_later = max(0, sum(rest) - left.bit_count())
                if (
                    wanted >> holes_now + fewest_later
                    and _could_take(left, len(rest))
                    and not clashes(tables, span, chosen)
                ):
                    place((*chosen, span), rest, left, holes_now)

        place((), sizes, lane.plain, 0)
        return found


def _could_take(plain: int, runs: int) -> bool:
    """Return whether that many runs have room for every copy. A run takes one copy of a card, or two of an ace."""
    return not (plain & ~ACES) >> KING * runs and not plain >> KING * runs * 2
