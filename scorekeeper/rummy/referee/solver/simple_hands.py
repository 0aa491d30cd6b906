"""Quickly find the least deadwood in a hand like Gin's: small, with no wilds and no card twice.

Such a hand is one integer with a bit for each card, and every meld that it could hold is made beforehand.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations

from scorekeeper.rummy.cards import DECK, KING, RANKS, STANDARD, SUITS, Card
from scorekeeper.rummy.rules.settings import Rules
from scorekeeper.rummy.rules.settings.parts import Round
from scorekeeper.rummy.rules.values import card_values

from .meld_tables import meld_tables
from .results import Deadwood, Meld

MOST_CARDS = 14  # few enough that the search needs no budget
SUIT = 32  # bits to a suit: room for its ranks twice over, for runs that go on past the king
CLUBS = (1 << KING) - 1
POINTS = SUIT * len(SUITS)  # a card's value is stored from this bit up, so one sum gives the hand and its points
BIT = {card: 1 << SUIT * SUITS.index(card.suit) + card.rank - 1 for card in DECK}

Known = tuple[int, int, Meld]  # a meld's cards as bits, their points, and the meld


class SimpleHands:
    def __init__(self, rules: Rules, round: Round) -> None:
        tables, values = meld_tables(rules, round), card_values(rules, round.wild_rank)
        shortest_run = rules.run_min or 0
        simple = rules.cards is STANDARD and rules.run_suits == "same" and min(rules.set_min, shortest_run) >= 3
        simple = simple and not (rules.pure_runs_needed or rules.runs_needed)
        special = tables.wild | tables.unnatural["run"]
        self._codes = {
            card: values[card] << POINTS | BIT[card]
            for card in DECK
            if simple and card not in special and values.get(card, -1) >= 0
        }
        self._runs_from: dict[int, list[Known]] = {}
        self._sets_of: dict[int, list[Known]] = {}
        for suit in tables.lanes if simple else ():
            for length in range(shortest_run, min(tables.longest["run"], KING) + 1):
                for span in tables.spans(suit, length):
                    cards = tuple(Card(rank, suit) for rank in span.window.ranks)
                    if self._can_hold(cards):
                        self._runs_from.setdefault(BIT[cards[0]], []).append(self._known(Meld("run", cards, cards)))
        for rank in RANKS.values():
            sets = [
                self._known(Meld("set", cards, cards))
                for size in (4, 3)
                for cards in combinations(Card(rank).could_be, size)
                if max(rules.set_min, rules.min_naturals) <= size <= tables.longest_set and self._can_hold(cards)
            ]
            self._sets_of[1 << rank - 1] = sets

    def _can_hold(self, cards: Sequence[Card]) -> bool:
        return all(card in self._codes for card in cards)

    def _known(self, meld: Meld) -> Known:
        points, cards = divmod(sum(self._codes[card] for card in meld.cards), 1 << POINTS)
        return cards, points, meld

    def least_deadwood(self, cards: Sequence[Card]) -> Deadwood | None:
        """Find the least deadwood, or return None if the hand or the rules need the full search."""
        try:
            code = sum(map(self._codes.__getitem__, cards))
        except KeyError:
            return None
        points, held = code >> POINTS, code & (1 << POINTS) - 1
        if not held.bit_count() == len(cards) <= MOST_CARDS:  # adding a card twice carries, which leaves too few bits
            return None

        melds = []
        twice = held | held << KING
        starts = held & twice >> 1 & twice >> 2
        while starts:
            start = starts & -starts
            starts ^= start
            for run in self._runs_from.get(start, ()):
                if run[0] & ~held:
                    break
                melds.append(run)

        clubs, diamonds, hearts, spades = held & CLUBS, held >> SUIT, held >> 2 * SUIT, held >> 3 * SUIT
        ranks = clubs & diamonds & (hearts | spades) | hearts & spades & (clubs | diamonds)
        while ranks:
            rank = ranks & -ranks
            ranks ^= rank
            melds += [each for each in self._sets_of[rank] if not each[0] & ~held]
        if not melds:
            return Deadwood(points, (), tuple(cards))
        used, melded, best = _most_points(melds)
        return Deadwood(points - melded, best, tuple([card for card in cards if not BIT[card] & used]))


def _most_points(melds: list[Known]) -> tuple[int, int, tuple[Meld, ...]]:
    """Choose melds that share no card and are worth most, the fewest on a tie. Return (bits, points, melds)."""
    best: tuple[int, int, tuple[Meld, ...]] = (0, -1, ())
    for index, (cards, points, meld) in enumerate(melds, 1):
        if others := [other for other in melds[index:] if not other[0] & cards]:
            more_cards, more_points, more = _most_points(others)
            if (points + more_points, -len(more) - 1) > (best[1], -len(best[2])):
                best = cards | more_cards, points + more_points, (meld, *more)
        elif points >= best[1]:
            best = cards, points, (meld,)
    return best


@lru_cache(maxsize=64)
def simple_hands(rules: Rules, round: Round) -> SimpleHands:
    return SimpleHands(rules.in_force(round), round)
