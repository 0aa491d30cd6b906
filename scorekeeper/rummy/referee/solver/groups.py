"""List every group of natural cards that a hand could meld or lay off, with the numbers of wilds that it could take."""

from collections.abc import Iterator, Sequence
from itertools import combinations, product
from typing import NamedTuple

from scorekeeper.rummy.cards import KING, MOST_CARDS, Card
from scorekeeper.rummy.errors import SuitNeeded
from scorekeeper.rummy.referee.layoff_rules import freeable, grown_windows, moves_home, replaceable_places
from scorekeeper.rummy.referee.round_view import RoundView
from scorekeeper.rummy.referee.verdict import Reading
from scorekeeper.rummy.rules.meld_shapes import lay_off_rules, most_wilds, rank_at, wilds_may_touch

from .bitsets import bits, bitset, up_to
from .budget import Budget
from .meld_tables import ANY_SUIT, LAYER, meld_tables
from .pooled_hand import Frame, Lane, Pile, PooledHand, Run, takes


class Group(NamedTuple):
    naturals: Pile
    wilds: int  # a bitset of how many wilds it could take
    rank: int = 0  # only for a set
    runs: dict[int, Run] | None = None  # only for a run: where it lies, by number of wilds


class Groups:
    def __init__(self, hand: PooledHand, budget: Budget) -> None:
        self._hand, self._tables, self._budget = hand, hand.tables, budget
        self._wilds = len(hand.wilds)
        self._lanes = {lane.suit: lane for lane in hand.lanes(hand.counts)}
        self._for_runs = [card for card in hand.counts if card not in hand.tables.unnatural["run"]]

    def melds(self) -> Iterator[Group]:
        for rank in self._tables.set_ranks:
            for naturals in takes(self._hand.pile(rank), MOST_CARDS):
                self._budget.spend()
                if wilds := self._wilds_for_set(rank, naturals):
                    yield Group(naturals, wilds, rank)
        for lane in self._lanes.values():
            for ranks, runs in self._runs(lane).items():
                for naturals in self._cards(lane.suit, ranks):
                    yield Group(naturals, bitset(runs), runs=runs)

    def frame(self, group: Group, wilds: int) -> Frame:
        if group.runs is None:
            return self._hand.heap_frame(group.rank, group.naturals, len(group.naturals) + wilds)
        counts = {card: group.naturals.count(card) for card in group.naturals}
        return self._hand.run_frames([group.runs[wilds]], counts)[0]

    def _wilds_for_set(self, rank: int, naturals: Pile) -> int:
        """Return a bitset of the numbers of wilds that make a set with these naturals."""
        tables, held = self._tables, len(naturals)
        lengths = range(max(tables.rules.set_min, held), min(held + self._wilds, tables.longest["set"]) + 1)
        rooms = ((length - held, tables.room(rank, length, naturals)) for length in lengths)
        return bitset(wilds for wilds, room in rooms if room and wilds <= room.most_wilds)

    def _runs(self, lane: Lane) -> dict[int, dict[int, Run]]:
        """Map each stack of naturals to the runs that it can make, keyed by their number of wilds."""
        tables = self._tables
        found: dict[int, dict[int, Run]] = {}
        longest = min(tables.longest["run"], lane.held.bit_count() + self._wilds)
        for length in range(tables.rules.run_min or longest + 1, longest + 1):
            most = min(self._wilds, tables.most_wilds["run"][length])
            for span in tables.spans(lane.suit, length):
                held = span.held(lane.held)
                if length - held.bit_count() > most:
                    continue
                for places in self._some_of(held, length - most):
                    ranks = _stack(places << span.window.start - 1)
                    if not ranks & ~lane.held and not (span.apart and span.gaps(places)):
                        found.setdefault(ranks, {}).setdefault(length - places.bit_count(), (lane.suit, span, places))
        return found

    def _some_of(self, places: int, fewest: int) -> Iterator[int]:
        """Yield each choice of at least `fewest` of the places, since a card may be worth more to another meld."""
        each = [1 << place for place in bits(places)]
        for spared in range(min(len(each), len(each) - fewest) + 1):
            for others in combinations(each, spared):
                self._budget.spend()
                yield places - sum(others)

    def _cards(self, suit: str, ranks: int) -> Iterator[Pile]:
        """Yield each tuple of cards that a stack may mean. There are several only where a run may mix suits."""
        wanted = [rank_at(bit + 1) for bit in bits(ranks)]
        choices = [
            [Card(rank, suit)] if suit != ANY_SUIT else [card for card in self._for_runs if card.rank == rank]
            for rank in wanted
        ]
        for cards in product(*choices):
            self._budget.spend()
            if ranks <= LAYER or cards.count(cards[0]) <= self._hand.counts[cards[0]]:  # an ace used twice needs two
                yield cards

    def lay_offs(self, readings: Sequence[Reading]) -> Iterator[Group]:
        """Find the groups that could be laid off on a meld with these readings. Wilds are counted but not placed."""
        found: dict[Pile, int] = {}
        for reading in readings:
            for naturals, wilds in self._on_set(reading) if reading.kind == "set" else self._on_run(reading):
                found[naturals] = found.get(naturals, 0) | wilds
        return (Group(naturals, wilds) for naturals, wilds in found.items() if wilds)

    def _on_set(self, meld: Reading) -> Iterator[tuple[Pile, int]]:
        tables = meld_tables(lay_off_rules(self._tables.rules), self._tables.round)
        pile = self._hand.pile(meld.rank, tables=tables)
        if meld.of_wilds:
            yield (), up_to(self._wilds)
            return
        if tables.distinct:
            holds_some = any(card.rank == meld.rank for card in self._hand.counts)
            if holds_some and not tables.unnamed_suits_differ and not all(card.suit for card in meld.naturals):
                raise SuitNeeded(self._which_suit(tables.pack.card(meld.rank)))
            pile = tuple(card for card in pile if not card.suit or card not in meld.naturals)
        loose = len(freeable(meld.wilds, "set", tables.rules))
        for naturals in takes(pile, MOST_CARDS):
            self._budget.spend()
            held = len(meld.naturals) + len(naturals)
            stay = range(len(meld.wilds) - min(loose, len(naturals)), len(meld.wilds) + 1)
            longest = len(RoundView(tables.rules, tables.round).in_sets(meld.rank)) if tables.distinct else MOST_CARDS
            most = self._wilds + stay[-1] if tables.no_wilds.isdisjoint((*meld.naturals, *naturals)) else 0
            allowed = bitset(
                wilds
                for wilds in range(stay[0], min(most, min(longest, tables.longest_set) - held) + 1)
                if wilds <= most_wilds(tables.rules, "set", held + wilds, laying_off=True)
            )
            added = 0
            for wilds in stay:
                added |= allowed >> wilds
            yield naturals, added & up_to(self._wilds)

    def _on_run(self, meld: Reading) -> Iterator[tuple[Pile, int]]:
        rules = lay_off_rules(self._tables.rules)
        if rules.run_suits == "same" and meld.suit not in self._lanes:
            raise SuitNeeded(self._which_suit(meld.naturals[0]))
        [lane], apart = self._hand.lanes(self._hand.counts, [meld.suit]), not wilds_may_touch(rules, "run")
        present = lane.held & LAYER
        old_wilds = bitset(place for place, wild in enumerate(meld.wild) if wild)
        replaceable, view = bitset(replaceable_places(meld, rules)), RoundView(rules, self._tables.round)
        found: dict[int, int] = {}
        for window, below in grown_windows(meld.window, 0, len(self._hand.cards), rules):
            most = most_wilds(rules, "run", window.length, laying_off=True)
            ends = up_to(window.length - 1) ^ up_to(len(meld.cards) - 1) << below
            held = (present | present << KING) >> window.start - 1 & (ends | replaceable << below)
            # A replaced wild moves to an end, so each new place takes one card from the hand.
            for places in self._some_of(held, ends.bit_count() - self._wilds):
                ranks = _stack(places << window.start - 1)
                if ranks & ~lane.held:
                    continue
                replaced = [meld.cards[place - below] for place in bits(places & ~ends)]
                fewest = ends.bit_count() - places.bit_count()
                for at_home, moving in moves_home(replaced, window, meld.suit, bits(ends & ~places), view):
                    wilds = (ends | old_wilds << below) & ~places & ~bitset(at_home)
                    if wilds.bit_count() <= most and not (apart and wilds & wilds >> 1):
                        added = bitset(range(max(0, fewest), fewest + len(freeable(moving, "run", rules)) + 1))
                        found[ranks] = found.get(ranks, 0) | added & up_to(self._wilds)
        for ranks, wilds in found.items():
            for naturals in self._cards(meld.suit, ranks):
                yield naturals, wilds

    def _which_suit(self, card: Card) -> str:
        return f"Which {self._tables.pack.suit_noun} is the {card} on the table? It changes the answer."


def _stack(places: int) -> int:
    """Convert places, counted from the low ace, to a stack of cards."""
    low, high = places & LAYER, places >> KING
    return low | high | (low & high) << KING
