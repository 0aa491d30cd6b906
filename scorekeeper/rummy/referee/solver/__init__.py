"""The solver finds the melds in a hand that make the round's contract, or that leave the least deadwood.

Every answer is exact. A question that would take too long raises TooHard, and one whose answer depends on a suit that
was not given raises SuitNeeded.

contract.py counts the cards that a contract lacks.
deadwood.py (with groups.py) finds the least deadwood, and simple_hands.py does so faster for hands like Gin's.
"""

from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache, partial

from msgspec.structs import replace

from scorekeeper.rummy.cards import MOST_CARDS, Card
from scorekeeper.rummy.errors import RummyError, SuitNeeded, TooHard
from scorekeeper.rummy.referee.contracts import check_has_contract
from scorekeeper.rummy.referee.layoffs import readings_as_laid
from scorekeeper.rummy.referee.round_view import check_size, without
from scorekeeper.rummy.rules.settings import Rules
from scorekeeper.rummy.rules.settings.parts import Round
from scorekeeper.rummy.rules.values import card_values, points

from .budget import GLANCE, MOST_STEPS, RULING, Budget
from .contract import NEVER, ContractSearch
from .deadwood import DeadwoodSearch
from .meld_tables import MeldTables, meld_tables
from .opening import find_opening
from .pooled_hand import Dealer, PooledHand
from .results import Contract, Deadwood, LayOff, Meld
from .simple_hands import simple_hands
from .suits import could_meld_by_suit, whatever_the_suits, with_no_suit

__all__ = [
    "Contract",
    "Deadwood",
    "LayOff",
    "Meld",
    "best_discard",
    "can_be_made",
    "find_contract",
    "find_opening",
    "least_deadwood",
]


def find_contract(cards: Sequence[Card], rules: Rules, round: Round) -> Contract:
    """Find melds that make the round's contract, or else the fewest missing cards and the melds they would complete."""
    check_size(len(cards))
    check_has_contract(rules, round)
    budget = Budget()

    def solve(cards: Sequence[Card], tables: MeldTables, count: bool = False) -> Contract:
        melds = _nearest(cards, tables, budget, NEVER if count or not round.all_cards else 1)
        missing = tuple(meld.cards[place] for meld in melds for place in meld.missing)
        held = (card for meld in melds for place, card in enumerate(meld.cards) if place not in meld.missing)
        return Contract(bool(melds) and not missing, melds, missing, tuple(without(cards, held)))

    tables = meld_tables(rules.in_force(round), round)
    found = whatever_the_suits(solve, cards, tables, with_no_suit(cards, tables))
    if round.all_cards and not found.ok:
        with suppress(SuitNeeded, TooHard):  # the hand still fails, even if its missing cards can't be counted
            return whatever_the_suits(partial(solve, count=True), cards, tables, with_no_suit(cards, tables))
    return found


def least_deadwood(
    cards: Sequence[Card], rules: Rules, round: Round, lay_off_on: Sequence[Sequence[Card]] = ()
) -> Deadwood:
    """Find the melds, and the lay-offs on the melds in `lay_off_on`, that leave the fewest points in hand.

    A wild that a lay-off frees is not played again. Only melds that count are returned, and `hand_cap` limits `points`.
    """
    if not lay_off_on and (found := simple_hands(rules, round).least_deadwood(cards)):
        return found if rules.hand_cap is None else _capped(found, rules)
    return _search_deadwood(cards, rules, round, lay_off_on, discard=False)


def best_discard(cards: Sequence[Card], rules: Rules, round: Round) -> Deadwood:
    """Find the discard that leaves the least deadwood, and return it with that deadwood and the melds."""
    if not cards:
        raise RummyError("There is no card to discard.")
    return _search_deadwood(cards, rules, round, (), discard=True)


@lru_cache(maxsize=1024)
def can_be_made(rules: Rules, round: Round, decks: int, jokers: int, steps: int = MOST_STEPS // 20) -> bool:
    """Return whether any hand from these decks can make the round's contract, or True if that is too hard to tell."""
    if not round.needs:
        return True
    rules = rules.in_force(round)
    shoe = rules.cards.deck * min(decks, MOST_CARDS) + (rules.cards.joker,) * min(jokers, MOST_CARDS)
    tables = meld_tables(
        replace(rules, contract_sizes="at_least") if round.all_cards else rules, replace(round, all_cards=False)
    )
    try:
        return bool(_nearest(shoe, tables, Budget(steps), to_beat=1))
    except TooHard:
        return True


def _nearest(cards: Sequence[Card], tables: MeldTables, budget: Budget, to_beat: int) -> tuple[Meld, ...]:
    """Find the contract's melds with the fewest cards missing, or none unless fewer than `to_beat` are missing."""
    budget.spend(RULING)
    by_suit = {"set": tables.distinct, "run": len(tables.lanes) > 1, "colour": True}
    suits_matter = any(by_suit[need.kind] for need in tables.round.needs)
    hand = PooledHand(cards, tables, lambda card: suits_matter and card.suit)
    search = ContractSearch(hand, budget)
    frames = search.nearest(to_beat)
    budget.left -= GLANCE * (len(cards) + search.melds_listed)  # this answer stands, but fewer searches can follow
    return Dealer(hand).melds(frames or ())


def _capped(found: Deadwood, rules: Rules) -> Deadwood:
    return found if rules.hand_cap is None else replace(found, points=min(found.points, rules.hand_cap))


def _search_deadwood(
    cards: Sequence[Card], rules: Rules, round: Round, melds: Sequence[Sequence[Card]], discard: bool
) -> Deadwood:
    check_size(len(cards) + sum(map(len, melds)))
    values = card_values(rules, round.wild_rank)
    points((real for card in cards for real in card.could_be), rules, round)  # refuses a card with no value
    # A card worth no points gets a small weight, so that the search still melds it if it can.
    weights = {card: value * (MOST_CARDS + 1) or 1 for card, value in values.items()}
    budget = Budget()
    table = []
    for meld in melds:
        table.append(readings_as_laid(meld, rules, round))
        budget.spend(RULING * len(table[-1]))

    def solve(cards: Sequence[Card], tables: MeldTables) -> Deadwood:
        budget.spend(RULING)
        found = DeadwoodSearch(cards, tables, weights, budget, table, discard).least()
        return _capped(replace(found, points=sum(values[card] for card in found.left)), rules)

    tables = meld_tables(rules.in_force(round), round)
    unvalued = {card for card in cards if card not in values}
    open_cards = {card for card in with_no_suit(cards, tables) if table or could_meld_by_suit(card, cards, tables)}
    return whatever_the_suits(solve, cards, tables, open_cards | unvalued, bounded=not table and not unvalued)
