"""How the referee sees cards, above all those given with no suit."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TypeVar

from scorekeeper.rummy.cards import MOST_CARDS, Card
from scorekeeper.rummy.errors import RummyError, SuitNeeded
from scorekeeper.rummy.rules.settings import Rules
from scorekeeper.rummy.rules.settings.parts import Round, by_count
from scorekeeper.rummy.rules.terms import Terms
from scorekeeper.rummy.words import listed

from .verdict import Verdict

Item = TypeVar("Item")


@dataclass(frozen=True)
class RoundView:
    """The rules in force in a round. A hopeful view takes an unnamed suit to be whichever helps."""

    rules: Rules
    round: Round
    hopeful: bool = False

    @cached_property
    def wild_cards(self) -> frozenset[Card]:
        return self.rules.wild_cards(self.round)

    @cached_property
    def _without_wilds(self) -> frozenset[Card]:
        return self.rules.without_wilds(self.round)

    @cached_property
    def unnamed_suits_differ(self) -> bool:
        """Whether cards of one rank must be of different suits, as they are with one deck."""
        fewest, most = self.rules.players
        return self.hopeful or all(by_count(self.rules.decks, players) == 1 for players in range(fewest, most + 1))

    def is_wild(self, card: Card) -> bool:
        return self.rules.is_wild(card, self.round) if card.lacks_suit else card in self.wild_cards

    @cached_property
    def terms(self) -> Terms:
        return Terms(self.rules)

    def is_barred(self, card: Card) -> bool:
        """Whether it goes in no meld at all."""
        return (card.is_joker and not self.is_wild(card)) or self._is_among(card, self.rules.barred_cards)

    def is_last(self, card: Card) -> bool:
        """Whether it is one of `melded_last`, if it goes in a meld at all."""
        rules = self.rules
        return bool(rules.last_cards) and self._is_among(card, rules.last_cards | rules.barred_cards)

    def takes_no_wild(self, card: Card) -> bool:
        """Whether it is one of `no_wilds_with`, if it goes in a meld at all."""
        return bool(self._without_wilds) and self._is_among(card, self._without_wilds | self.rules.barred_cards)

    def _is_among(self, card: Card, cards: frozenset[Card]) -> bool:
        return bool(cards) and (all if self.hopeful else any)(real in cards for real in card.could_be)

    def in_sets(self, rank: int) -> list[Card]:
        """List the cards of a rank that a set may hold, or that its wilds may stand for."""
        return [card for card in self.rules.cards.card(rank).could_be if card not in self.rules.barred_cards]

    def split(self, cards: Sequence[Card]) -> tuple[list[Card], list[Card]]:
        """Part the natural cards from the wild ones."""
        parts: tuple[list[Card], list[Card]] = [], []
        for card in cards:
            parts[self.is_wild(card)].append(card)
        return parts

    def follows(self, card: Card, suit: str) -> bool:
        """Whether the card's suit will do in a run of that suit."""
        return self.rules.run_suits == "any" or self.is_of(card, suit)

    def is_of(self, card: Card, suit: str) -> bool:
        return card.suit == suit if card.suit else self.hopeful


def whatever_the_suits(
    judge: Callable[[RoundView], Verdict], cards: Sequence[Card], rules: Rules, round: Round
) -> Verdict:
    """Give the verdict if it is the same whether the unnamed suits help or not, or else raise SuitNeeded."""
    check_size(len(cards))
    view = RoundView(rules, round)
    verdict = judge(view)
    if not unnamed(cards):
        return verdict
    hoped = judge(replace(view, hopeful=True))
    if (hoped.ok, hoped.frees, hoped.points) != (verdict.ok, verdict.frees, verdict.points):
        raise suit_needed(cards, view)
    return verdict if verdict.ok else hoped


def unnamed(cards: Sequence[Card]) -> list[Card]:
    return [card for card in cards if card.lacks_suit]


def suit_needed(cards: Sequence[Card], view: RoundView) -> SuitNeeded:
    matter = [card for card in unnamed(cards) if view.rules.wild_as_itself or not view.is_wild(card)]
    return SuitNeeded(f"{which_suits(matter)} It changes the answer.")


def which_suits(cards: Sequence[Card]) -> str:
    """Ask for the missing suits: "Which suit is the 9?", or "Which suits are the 5s and K?"."""
    names = [f"{card.pretty}s" if count > 1 else card.pretty for card, count in Counter(cards).items()]
    suit = cards[0].pack.suit_noun if cards else "suit"
    return f"Which {suit}{' is' if len(cards) == 1 else 's are'} the {listed(names)}?"


def by_rank_where_all(cards: Iterable[Card]) -> set[Card]:
    """Put a bare rank in place of the cards of any rank that is there in every suit."""
    held = set(cards)
    return {rank if held.issuperset((rank := card.pack.card(card.rank)).could_be) else card for card in held}


def check_size(cards: int) -> None:
    if cards > MOST_CARDS:
        raise RummyError(f"That is {cards} cards. The referee looks at {MOST_CARDS} at most.")


def without(cards: Sequence[Item], gone: Iterable[Item]) -> list[Item]:
    """Take one copy of each card that has gone out of these cards."""
    rest = list(cards)
    for card in gone:
        rest.remove(card)
    return rest
