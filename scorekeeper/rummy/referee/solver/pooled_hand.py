"""Reduce a hand to counts for the searches, and deal its real cards into the melds that they find."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from scorekeeper.rummy.cards import JOKER_RANK, Card
from scorekeeper.rummy.rules.settings.parts import Kind

from .bitsets import bits
from .meld_tables import ANY_SUIT, Heap, MeldTables, Span, kind_of, stacked
from .results import Meld

Counts = Mapping[Card, int]
Pile = tuple[Card, ...]  # cards that may be natural in one meld, plain ones first
Run = tuple[str, Span, int]  # the lane's suit, where the run lies, and the places that naturals fill


class Frame(NamedTuple):
    """A frame is a meld before its wilds are dealt. Each place holds a natural card, or None."""

    kind: Kind
    stands_for: tuple[Card, ...]
    naturals: tuple[Card | None, ...]
    wild_only: tuple[int, ...] = ()  # the empty places that no natural could fill
    wild_too: tuple[int, ...] = ()  # other empty places, which wilds may fill all at the same time
    examples: tuple[Card, ...] = ()  # the naturals that could fill a place, where `stands_for` doesn't say


class Lane(NamedTuple):
    """The cards for runs of one suit, as stacks (see meld_tables.py). `plain` is `held` without any wild cards."""

    suit: str
    held: int
    plain: int


class PooledHand:
    """A hand, held as a pool of wilds and `counts` of the cards that can be natural.

    A wild that may stand as itself is in both. Cards of one rank for which `likeness` returns the same value are
    counted as copies of the first, so that the searches need not try each in turn.
    """

    def __init__(self, cards: Iterable[Card], tables: MeldTables, likeness: Callable[[Card], Hashable]) -> None:
        self.tables = tables
        self.cards = tuple(cards)
        self.wilds = [card for card in self.cards if card in tables.wild]
        alike: dict[Hashable, list[Card]] = {}
        for card in self.cards:
            wild = card in tables.wild
            if not wild or (tables.rules.wild_as_itself and not card.is_joker):
                limits = card in tables.unnatural["set"], card in tables.no_wilds
                alike.setdefault((wild, card.rank, limits, likeness(card)), []).append(card)
        # Cards that aren't wild come first, so that taking the first few cards of a rank uses a wild only if it must.
        groups = sorted(alike.values(), key=lambda group: group[0] in tables.wild)
        self.copies = {group[0]: group for group in groups}
        self.counts = {group[0]: len(group) for group in groups}

    def pile(self, heap: Heap, counts: Counts | None = None, tables: MeldTables | None = None) -> Pile:
        """Return the cards that can all be natural in one heap, out of `counts` or the whole hand."""
        tables, kind, pile = tables or self.tables, kind_of(heap), list[Card]()
        for card, count in (counts or self.counts).items():
            if heap in (card.rank, card.suit) and card not in tables.unnatural[kind]:
                if tables.distinct and kind == "set":
                    count = min(count, 1) if card.suit else count * tables.unnamed_suits_differ
                pile += [card] * count
        return tuple(pile)

    def lanes(self, counts: Counts, suits: Sequence[str] = ()) -> tuple[Lane, ...]:
        held, plain = dict.fromkeys(suits or self.tables.lanes, 0), dict.fromkeys(suits or self.tables.lanes, 0)
        copies: dict[tuple[str, int], int] = {}
        mixed, unnatural = ANY_SUIT in held, self.tables.unnatural["run"]
        for card, count in counts.items():
            suit, rank = ANY_SUIT if mixed else card.suit, card.rank
            if suit in held and card not in unnatural:
                copies[suit, rank] = count = copies.get((suit, rank), 0) + count
                stack = stacked(rank, count)
                held[suit] |= stack
                if card not in self.tables.wild:
                    plain[suit] |= stack
        return tuple(Lane(suit, held[suit], plain[suit]) for suit in held)

    def run_frames(self, runs: Iterable[Run], counts: Counts) -> list[Frame]:
        """Build a frame for each run. Its naturals are drawn from `counts`."""
        left = {card: count for card, count in counts.items() if card not in self.tables.unnatural["run"]}

        def draw(wanted: Card) -> Card:
            if wanted.suit == ANY_SUIT:
                wanted = next(card for card, count in left.items() if count and card.rank == wanted.rank)
            left[wanted] -= 1
            return wanted

        frames = []
        for suit, span, held in runs:
            stands_for = tuple(self.tables.pack.card(rank, suit) for rank in span.window.ranks)
            naturals = tuple(draw(card) if held >> place & 1 else None for place, card in enumerate(stands_for))
            wild_only = bits(span.wild_only)
            wild_too = bits(span.open_to_wilds(held) & ~span.wild_only)[: span.most_wilds - len(wild_only)]
            frames.append(Frame("run", stands_for, naturals, wild_only, wild_too))
        return frames

    def heap_frame(self, heap: Heap, naturals: Sequence[Card], length: int) -> Frame:
        room = self.tables.room(heap, length, naturals)
        assert room, "the searches make only such heaps as can be"
        # Wilds go last, or in every other place if they may not touch.
        order = sorted(range(length), key=lambda place: -place if self.tables.sets_may_touch else place % 2)
        empty, held = tuple(order[: length - len(naturals)]), iter(sorted(naturals, key=lambda card: card.rank))
        row = tuple(None if place in empty else next(held) for place in range(length))
        wilds = empty[: room.wild_only], empty[room.wild_only : room.most_wilds]
        meant = self.tables.pack.card(heap if isinstance(heap, int) else JOKER_RANK)  # a joker is no card in particular
        return Frame(kind_of(heap), (meant,) * length, row, *wilds, room.naturals)


def takes(pile: Pile, most: int) -> Iterator[Pile]:
    """Yield each different choice of a pile's cards, from `most` of them down to none."""

    def choices(pile: Pile, size: int) -> Iterator[Pile]:
        if not size:
            yield ()
            return
        for at in range(len(pile) - size + 1):
            if not at or pile[at] != pile[at - 1]:
                yield from ((pile[at], *rest) for rest in choices(pile[at + 1 :], size - 1))

    for size in range(min(most, len(pile)), -1, -1):
        yield from choices(pile, size)


class Dealer:
    """Deals the hand's real cards into frames, each once. Wilds go in the order of `PooledHand.wilds`."""

    def __init__(self, hand: PooledHand) -> None:
        self._hand = hand
        self._copies = {card: list(copies) for card, copies in hand.copies.items()}
        self._wilds = list(hand.wilds)
        self.left = list(hand.cards)

    def melds(self, frames: Sequence[Frame]) -> tuple[Meld, ...]:
        """Fill the frames with cards. Where the hand runs out, add a card that would fit and mark it as missing."""
        # Deal the naturals first, since a wild may be needed as itself.
        rows = [[self._natural(like) if like else None for like in frame.naturals] for frame in frames]
        meanings = [
            [card or meant for card, meant in zip(row, frame.stands_for, strict=True)]
            for row, frame in zip(rows, frames, strict=True)
        ]
        places = [(row, place) for row, frame in zip(rows, frames, strict=True) for place in frame.wild_only]
        places += [(row, place) for row, frame in zip(rows, frames, strict=True) for place in frame.wild_too]
        for (row, place), wild in zip(places, self._wilds, strict=False):
            row[place] = wild
            self.left.remove(wild)
        seen = Counter(self._hand.cards)
        return tuple(self._completed(*meld, seen) for meld in zip(frames, rows, meanings, strict=True))

    def _natural(self, like: Card) -> Card:
        card = self._copies[like].pop(0)
        if card in self._hand.tables.wild:
            self._wilds.remove(card)
        self.left.remove(card)
        return card

    def _completed(self, frame: Frame, row: list[Card | None], meanings: list[Card], seen: Counter[Card]) -> Meld:
        """Fill each empty place with an example card. Naturals that the hand has fewest of are likeliest to come."""
        tables = self._hand.tables
        missing = tuple(place for place, card in enumerate(row) if card is None)
        for place in missing:
            if place in frame.wild_only:
                example = min(card for card in tables.wild if not card.lacks_suit)
            else:
                choices = frame.examples or tables.naturals(frame.kind, meanings[place])
                unused = [card for card in choices if card not in meanings]
                example = meanings[place] = min(unused or choices, key=seen.__getitem__)
            row[place] = example
            seen[example] += 1
        cards = tuple(card for card in row if card)
        return Meld(frame.kind, cards, cards if any(card.is_joker for card in meanings) else tuple(meanings), missing)
