"""Turn one round's meld settings into look-up tables for the searches.

Runs are sought one *lane* at a time: a suit, or all the cards together where a run may mix suits. A lane's cards are
a *stack*: an integer with 13 bits to a layer, one for each rank, in which a second copy lies in the second layer.
A run's *places* are bits too, its lowest card being bit 0.

Sets and colour melds have no order, and are both *heaps*. A heap is named by what its cards share: a rank, or a suit.
"""

from collections.abc import Collection, Sequence
from functools import lru_cache
from typing import NamedTuple

from scorekeeper.rummy.cards import ACE, JOKER_RANK, KING, MOST_CARDS, Card
from scorekeeper.rummy.referee.readings import KINDS
from scorekeeper.rummy.referee.round_view import RoundView, by_rank_where_all
from scorekeeper.rummy.rules.meld_shapes import (
    HIGH_ACE,
    Window,
    exact_sizes,
    longest_run,
    longest_set,
    most_wilds,
    wilds_may_touch,
    windows,
)
from scorekeeper.rummy.rules.settings import Rules
from scorekeeper.rummy.rules.settings.parts import Kind, Need, Round

LAYER = (1 << KING) - 1
LAYERS = sum(1 << KING * layer for layer in range(MOST_CARDS))
ACES = LAYERS
ANY_SUIT = ""
Heap = int | str


def kind_of(heap: Heap) -> Kind:
    return "set" if isinstance(heap, int) else "colour"


def stacked(rank: int, copies: int) -> int:
    return (LAYERS & (1 << KING * copies) - 1) << rank - 1


class Span(NamedTuple):
    """A span is one position that a run may take in a lane."""

    window: Window
    length: int
    ranks: int  # its cards, as a stack
    columns: int  # its ranks, in every layer
    wild_only: int  # the places whose own card can't be natural
    most_wilds: int
    apart: bool  # wilds may not touch

    def held(self, stack: int) -> int:
        """Return the places that these cards could fill. One ace counts for both ends of a run of 14."""
        present = stack & LAYER
        return (present | present << KING) >> self.window.start - 1 & (1 << self.length) - 1

    def take_from(self, stack: int) -> int:
        """Return the cards left when this run has taken all that it can."""
        stack = stack & ~self.columns | (stack & self.columns) >> KING
        return stack & ~ACES | (stack & ACES) >> KING if self.length == HIGH_ACE else stack

    def open_to_wilds(self, held: int) -> int:
        """Return the empty places. If wilds may not touch, return only as many as wilds could fill at once."""
        empty = held ^ (1 << self.length) - 1
        return _kept_apart(empty, self.wild_only) if self.apart else empty

    def gaps(self, held: int) -> int:
        """Count the places that stay empty however many wilds there are."""
        empty = self.length - held.bit_count()
        return empty - min(self.most_wilds, self.open_to_wilds(held).bit_count() if self.apart else empty)


@lru_cache(maxsize=1 << 14)
def _kept_apart(empty: int, chosen: int) -> int:
    empty &= ~(chosen | chosen << 1 | chosen >> 1)
    while empty:
        lowest = empty & -empty
        chosen |= lowest
        empty &= ~(lowest * 3)
    return chosen


class Room(NamedTuple):
    """Describes what may fill the empty places of one heap."""

    wild_only: int  # how many places no natural could fill
    most_wilds: int
    naturals: tuple[Card, ...]


class MeldTables:
    def __init__(self, rules: Rules, round: Round) -> None:
        self.rules, self.round = rules, round
        self.pack = pack = rules.cards
        self.wild = self._with_whole_ranks(rules.wild_cards(round))
        self.lanes = pack.suits if rules.run_suits == "same" else (ANY_SUIT,)
        self.distinct = rules.set_suits == "distinct"
        self.sets_may_touch = wilds_may_touch(rules, "set")
        self.unnamed_suits_differ = RoundView(rules, round).unnamed_suits_differ
        self.longest_set = longest_set(rules) or MOST_CARDS
        self.set_ranks = (*pack.ranks.values(), *([JOKER_RANK] if rules.wild_melds and self.wild else []))
        of_sets = MOST_CARDS if JOKER_RANK in self.set_ranks else self.longest_set  # wilds have no limit
        self.longest = longest = {"set": of_sets, "run": longest_run(rules), "colour": MOST_CARDS}
        self.most_wilds = {kind: [most_wilds(rules, kind, size) for size in range(longest[kind] + 1)] for kind in KINDS}
        limits = rules.wild_limit, rules.min_naturals, rules.wilds_touch, rules.melded_last, rules.no_wilds_with
        self.wilds_are_free = limits == ("unlimited", 0, "anywhere", (), ())
        self.always_wild = frozenset() if rules.wild_as_itself else self.wild
        self.no_wilds = self._with_any_rank(rules.last_cards | rules.without_wilds(round))  # their sets take none
        # `unnatural` has the cards that can't be natural in each kind of meld, and any suitless card that might be one.
        barred = {*rules.barred_cards, pack.joker}
        self.unnatural = {
            kind: self._with_any_rank(barred.union(() if kind == "set" else rules.last_cards))
            | (frozenset() if rules.as_itself(kind) else self.wild)
            for kind in KINDS
        }
        self._only_by_wild = self._with_whole_ranks(self.unnatural["run"].intersection(pack.suited))
        # The most places of a meld that only a wild could fill: one for each such rank, and one for a second ace.
        ranks = {card.rank for card in self._only_by_wild}
        self._most_wild_only = len(ranks) + (ACE in ranks)
        self._rooms: dict[tuple[Heap, int, bool], Room | None] = {}
        self._spans: dict[tuple[str, int], tuple[Span, ...]] = {}

    def useful_lengths(self, need: Need, wilds: int, spare: int) -> list[int]:
        """List the lengths worth trying for one meld of a contract, with that many wilds and `spare` cards to place."""
        rules, most = self.rules, self.most_wilds[need.kind]
        of_wilds = need.kind == "set" and JOKER_RANK in self.set_ranks
        lengths = [length for length in range(need.size, len(most)) if most[length] >= 0 or of_wilds]
        if exact_sizes(rules, self.round):
            return [length for length in lengths if length == need.size]
        # Of two runs that touch, one may have to grow until they overlap.
        runs = sum(other.kind == need.kind == "run" for other in self.round.needs)
        if runs > 1 and rules.same_suit_runs == "not_touching" and len(self.lanes) > 1:
            return lengths
        useful = lengths[: max(0, spare) + 1]
        for length in lengths[len(useful) :]:  # a longer meld helps only if it may hold more wilds
            if most[useful[-1]] >= min(useful[-1] - min(1, rules.min_naturals), wilds + self._most_wild_only):
                break
            if most[length] > most[useful[-1]]:
                useful.append(length)
        return useful

    def spans(self, lane: str, length: int) -> tuple[Span, ...]:
        """Return every position for a run of this length. Those that need no wild come first."""
        if (lane, length) not in self._spans:
            spans = (self._span(lane, window) for window in windows(self.rules, length))
            self._spans[lane, length] = tuple(
                span
                for span in sorted(spans, key=lambda span: span.wild_only.bit_count())
                if span.wild_only.bit_count() <= span.most_wilds
                and (self.wild or not span.wild_only)
                and not (span.apart and span.wild_only & span.wild_only >> 1)
            )
        return self._spans[lane, length]

    def room(self, heap: Heap, length: int, naturals: Sequence[Card] = ()) -> Room | None:
        """Return what may complete a heap of this length with these naturals, or None if it can't be made."""
        key = heap, length, not self.no_wilds.isdisjoint(naturals)
        if key not in self._rooms:
            self._rooms[key] = self._room(*key) or self._room(heap, length, clean=True)
        return self._rooms[key]

    def _room(self, heap: Heap, length: int, clean: bool) -> Room | None:
        """Work out a heap's room. A `clean` set may hold the `no_wilds` cards, and so may hold no wild."""
        if heap == JOKER_RANK:
            return Room(length, length, ())
        kind = kind_of(heap)
        cards = [
            card for card in self.pack.suited if heap in (card.rank, card.suit) and card not in self.rules.barred_cards
        ]
        naturals = [card for card in cards if card not in self.unnatural[kind]]
        most_wilds = self.most_wilds[kind][length] if self.wild else min(0, self.most_wilds[kind][length])
        distinct = self.distinct and kind == "set"
        if kind == "set":
            if len(cards) < (length if distinct else 1) or length > self.longest_set:
                return None
            naturals = [card for card in naturals if clean or card not in self.no_wilds]
            most_wilds = min(0, most_wilds) if clean else most_wilds
        wild_only = max(0, length - len(naturals)) if distinct or not naturals else 0
        return Room(wild_only, most_wilds, tuple(naturals)) if wild_only <= most_wilds else None

    def naturals(self, kind: Kind, meant: Card) -> tuple[Card, ...]:
        """Return the real cards that `meant` could be, leaving out those that can't be natural in this kind of meld."""
        return tuple(card for card in meant.could_be if card not in self.unnatural[kind])

    def _with_whole_ranks(self, cards: frozenset[Card]) -> frozenset[Card]:
        """Add the suitless card of each rank that `cards` has in every suit."""
        return cards | by_rank_where_all(cards)

    def _with_any_rank(self, cards: Collection[Card]) -> frozenset[Card]:
        """Add the suitless card of each rank that `cards` has in any suit."""
        return frozenset((*cards, *(self.pack.card(card.rank) for card in cards)))

    def _span(self, lane: str, window: Window) -> Span:
        ranks = window.ranks
        present = sum(1 << rank - 1 for rank in set(ranks))
        return Span(
            window,
            window.length,
            ranks=present | (window.length == HIGH_ACE) << KING,
            columns=present * LAYERS,
            wild_only=sum(1 << place for place, rank in enumerate(ranks) if Card(rank, lane) in self._only_by_wild),
            most_wilds=self.most_wilds["run"][window.length],
            apart=not wilds_may_touch(self.rules, "run"),
        )


@lru_cache(maxsize=64)
def meld_tables(rules: Rules, round: Round) -> MeldTables:
    return MeldTables(rules, round)
