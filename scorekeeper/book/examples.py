"""Makes sets and runs from a game's own pack, and has the referee judge them as examples."""

from collections.abc import Collection, Iterable, Iterator
from itertools import chain, cycle, islice

from msgspec.structs import replace

from scorekeeper.rummy.cards import JOKER, Card
from scorekeeper.rummy.errors import RummyError
from scorekeeper.rummy.referee import Verdict, judge_contract, judge_layoff, judge_meld, readings_as_laid
from scorekeeper.rummy.rules.decks import copies_warning
from scorekeeper.rummy.rules.meld_shapes import Window, rank_at, windows
from scorekeeper.rummy.rules.settings import Rules
from scorekeeper.rummy.rules.settings.parts import Kind, RankName

from .blocks import Cards, Example

SUITS = "hsdc"
SET_RANKS = (12, 8, 5, 13, 9, 7, 4, 11, 6, 10, 3, 1, 2)
MOST_TRIES = 24
CUT_RANK: RankName = "10"  # in every pack, and in few examples

Groups = tuple[Cards, ...]


def spread(length: int, wilds: int) -> tuple[int, ...]:
    """Choose places for wilds in a meld, keeping them apart and off its ends for as long as possible."""
    inner, outer = range(1, length, 2), range(0, length, 2)
    return tuple(islice(chain(inner, outer) if wilds <= len(inner) else chain(outer, inner), wilds))


class ExampleFinder:
    """Finds examples for one round. A refusal is an example only if its reason is the rule that is being shown."""

    def __init__(self, rules: Rules, round_number: int = 1) -> None:
        self.rules, self.round_number, self.round = rules, round_number, rules.round(round_number)
        if rules.cut_wild and not self.round.wild_rank:
            self.round = replace(self.round, wild_rank=CUT_RANK)
        self.pack = pack = rules.cards
        self.wild = rules.wild_cards(self.round)
        self._special = self.wild | pack.picked((*rules.never_melded, *rules.melded_last))
        self._suits = dict(zip(SUITS, pack.suits, strict=False)) if pack.numbered else {}
        # Black wilds first: most examples are in hearts, where a wild heart might be read as itself.
        order = [*map(self.suit, "csdht"), *pack.suits]
        ranked = sorted(self.wild - {JOKER}, key=lambda card: (order.index(card.suit), card.rank))
        if JOKER not in self.wild or copies_warning([JOKER], rules):
            self.wilds = ranked
        else:
            self.wilds = [pack.joker, *ranked[:2], pack.joker, *ranked[2:]] if ranked else [pack.joker]

    def suit(self, letter: str) -> str:
        """Give this pack's counterpart of one of the four usual suits, in which examples are written."""
        return self._suits.get(letter, letter)

    def card(self, rank: int, suit: str) -> Card:
        """Give the nearest card that the pack has."""
        return self.pack.card(min(max(rank, self.pack.lowest), self.pack.highest), self.suit(suit))

    def run(self, window: Window, suit: str) -> Cards:
        return tuple(self.card(rank_at(place), suit) for place in window.places)

    def after(self, card: Card) -> Card:
        """Give the next card in the same suit."""
        return self.pack.card(rank_at(card.rank + 1), card.suit)

    def natural(self, cards: Iterable[Card]) -> bool:
        return self._special.isdisjoint(cards)

    def with_wilds(self, cards: Cards, places: Collection[int]) -> Iterator[Cards]:
        """Give these cards with wilds put at those places, or nothing if another of them is wild too."""
        if self.natural(card for at, card in enumerate(cards) if at not in places) and (self.wilds or not places):
            wilds = cycle(self.wilds)
            yield tuple(next(wilds) if at in places else card for at, card in enumerate(cards))

    def sets(self, size: int, wilds_at: Collection[int] = (), suits: str = "shcd") -> Iterator[Cards]:
        if len(set(suits)) == len(suits) and "t" in self.pack.suits:
            suits = f"{suits[:2]}t{suits[2:]}"
        for rank in (rank for rank in SET_RANKS if rank in self.pack.ranks.values()):
            yield from self.with_wilds(tuple(self.card(rank, suit) for suit in islice(cycle(suits), size)), wilds_at)

    def runs(self, length: int, wilds_at: Collection[int] = (), suits: str = SUITS) -> Iterator[Cards]:
        choices = windows(self.rules, length) if self.rules.run_min else ()
        for window in sorted(choices, key=lambda window: abs(window.start - 5.2)):
            for suit in suits:
                yield from self.with_wilds(self.run(window, suit), wilds_at)

    def meld(self, tries: Iterable[Cards], kind: Kind | None, *reasons: str) -> Example | None:
        """Find cards that make this kind of meld just as they are drawn, or that are refused for one of the reasons."""
        for (cards,) in self._in_the_decks((cards,) for cards in tries):
            verdict = judge_meld(cards, self.rules, self.round)
            if self._lies_as(cards, kind) if verdict.ok else _refused_for(verdict, reasons):
                return Example("meld", (cards,), verdict.ok, self.round_number, self.wild)
        return None

    def contract(self, tries: Iterable[Groups], *reasons: str) -> Example | None:
        if self.round.all_cards:  # its melds alone are not a whole hand
            return None
        for melds in self._in_the_decks(tries):
            verdict = judge_contract(melds, self.rules, self.round)
            if verdict.ok or _refused_for(verdict, reasons):
                return Example("contract", melds, verdict.ok, self.round_number, self.wild)
        return None

    def layoff(self, tries: Iterable[Groups], *reasons: str) -> Example | None:
        for meld, cards in self._in_the_decks(tries):
            if judge_meld(meld, self.rules, self.round).ok and self._lies_as(meld, None):
                verdict = judge_layoff(meld, cards, self.rules, self.round)
                if verdict.ok or _refused_for(verdict, reasons):
                    return Example("layoff", (meld, cards), verdict.ok, self.round_number, self.wild)
        return None

    def hand(self, *groups: Cards) -> Example:
        return Example("hand", groups, None, self.round_number, self.wild)

    def _lies_as(self, cards: Cards, kind: Kind | None) -> bool:
        if kind == "colour":  # in any order
            return True
        try:
            return any(kind in (None, reading.kind) for reading in readings_as_laid(cards, self.rules, self.round))
        except RummyError:
            return False

    def _in_the_decks(self, tries: Iterable[Groups]) -> Iterator[Groups]:
        return (groups for groups in islice(tries, MOST_TRIES) if not copies_warning(chain(*groups), self.rules))


def _refused_for(verdict: Verdict, reasons: Collection[str]) -> bool:
    return verdict.refusal is not None and verdict.refusal.reason in reasons
