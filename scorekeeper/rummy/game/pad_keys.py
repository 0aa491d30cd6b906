"""The keys of the counting pad: one for each card that has a value of its own."""

from collections import defaultdict
from typing import NamedTuple

from scorekeeper.rummy.cards import ACE, JOKER, KING, SKIP_RANK, Card, MeldedCard
from scorekeeper.rummy.rules.settings import Round, Rules
from scorekeeper.rummy.rules.values import card_values

LOW_ACE_KEY = str(MeldedCard(Card(ACE), "low"))


class PadKey(NamedTuple):
    card: Card  # what a tap writes down
    label: str
    points: int
    wild: bool
    cards: tuple[Card, ...]  # the real cards that it serves for


def pad_keys(rules: Rules, round: Round, jokers: int) -> list[PadKey]:
    """Low cards first, and what is always wild last. A round's own wild rank keeps its place, so no key moves."""
    values, wild = card_values(rules, round.wild_rank), rules.wild_cards(round)
    usual, always_wild = card_values(rules, None), rules.wild_cards(Round())
    pack = rules.cards
    ace_is_dear = pack.has_aces and usual[Card(ACE, "s")] >= usual[Card(KING, "s")]
    ranks = [*range(2, KING + 1), ACE] if ace_is_dear else pack.ranks.values()
    keys = []
    for rank in sorted(ranks, key=lambda rank: always_wild.issuperset(pack.card(rank).could_be)):
        by_value = defaultdict(list)
        for card in pack.card(rank).could_be:
            by_value[values[card]].append(card)
        for points, cards in by_value.items():
            card = pack.card(rank) if len(cards) == len(pack.suits) else cards[-1]
            keys.append(PadKey(card, _label(cards), points, wild.issuperset(cards), tuple(cards)))
    if (skip := pack.card(SKIP_RANK)) in values:
        keys.append(PadKey(skip, "Skip", values[skip], False, (skip,)))
    if jokers and JOKER in values:
        keys.append(PadKey(pack.joker, pack.joker_noun.capitalize(), values[JOKER], JOKER in wild, (pack.joker,)))
    return keys


def _label(cards: list[Card]) -> str:
    pack = cards[0].pack
    rank, colours = pack.rank_names[cards[0].rank], {pack.colours[card.suit] for card in cards}
    if len(cards) >= len(pack.suits) - 1:
        return rank
    if len(cards) == 2 and len(colours) == 1:
        return f"{colours.pop()} {rank}"
    return rank + "".join(pack.symbols[card.suit] for card in cards)


def quick_sums(keys: list[PadKey]) -> list[int]:
    """Three values for the number pad's + keys: the game's own, round ones first."""
    values = {key.points for key in keys if key.points > 0}
    return sorted(sorted(values, key=lambda value: (value % 5 != 0, value))[:3])
