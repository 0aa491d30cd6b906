"""What cards are worth."""

from collections.abc import Iterable
from functools import lru_cache

from scorekeeper.rummy.cards import ACE, Card
from scorekeeper.rummy.errors import ScoreError, SuitNeeded

from .settings import Rules
from .settings.parts import LOW_ACE, ROUND_WILD, Round


def points(cards: Iterable[Card], rules: Rules, round: Round) -> int:
    """Add up what these cards count if they are left in hand."""
    values = card_values(rules, round.wild_rank)
    try:
        return sum(values[card] for card in cards)
    except KeyError as missing:
        card = missing.args[0]
        if not any(real in values for real in card.could_be):
            raise ScoreError(f"There is no {card.pretty} in {rules.name}.") from None
        suit = rules.cards.suit_noun
        raise SuitNeeded(f"Which {suit} is the {card}? In these rules its {suit} changes its value.") from None


def low_aces_differ(rules: Rules, round: Round) -> bool:
    """Whether an ace melded low has a value of its own."""
    return LOW_ACE in rules.values and not (round.wild_rank == "A" and ROUND_WILD in rules.values)


def low_ace_points(rules: Rules, round: Round) -> int:
    return rules.values[LOW_ACE] if low_aces_differ(rules, round) else points([Card(ACE)], rules, round)


@lru_cache(maxsize=512)
def card_values(rules: Rules, wild_rank: str | None) -> dict[Card, int]:
    """Give each card's value. A rank with no suit is included where all its suits agree."""
    values, pack = {}, rules.cards
    for card in pack.faces:
        selectors = (ROUND_WILD, *card.selectors) if card.rank == pack.ranks.get(wild_rank or "") else card.selectors
        if found := [rules.values[selector] for selector in selectors if selector in rules.values]:
            values[card] = found[0]
    for rank in pack.ranks.values():
        first, *others = (values.get(card) for card in pack.card(rank).could_be)
        if first is not None and all(other == first for other in others):
            values[pack.card(rank)] = first
    return values
