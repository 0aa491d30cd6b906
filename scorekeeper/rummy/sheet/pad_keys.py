"""The keys of the counting pad: one for each card that has a value of its own."""

from collections import defaultdict
from typing import NamedTuple

from scorekeeper.rummy.cards import ACE, JOKER, KING, SKIP_RANK, Card, MeldedCard
from scorekeeper.rummy.rules.settings import Rules
from scorekeeper.rummy.rules.settings.parts import Round
from scorekeeper.rummy.rules.values import card_values

from .events import is_counter
from .scoring import scoring_of

LOW_ACE_KEY = str(MeldedCard(Card(ACE), "low"))


class PadKey(NamedTuple):
    card: Card  # what a tap writes down
    label: str
    points: int
    wild: bool
    cards: tuple[Card, ...]  # the real cards that it serves for
    held_only: bool = False  # they are never melded, so they can't be on the table


def pad_keys(rules: Rules, round: Round, jokers: int) -> list[PadKey]:
    """List the pad's keys: low cards first, and what is always wild last. A round's wild rank keeps its usual place."""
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
            held_only = rules.barred_cards.issuperset(cards)
            keys.append(PadKey(card, _label(cards), points, wild.issuperset(cards), tuple(cards), held_only))
    if (skip := pack.card(SKIP_RANK)) in values:
        keys.append(PadKey(skip, "Skip", values[skip], False, (skip,), held_only=True))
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


def counts_by_value(rules: Rules) -> bool:
    """Whether the pad has a key for each value and not for each card, as the big tables of Canasta need."""
    return scoring_of(rules).counts_melds and any(map(is_counter, rules.events.values()))


def value_keys(keys: list[PadKey]) -> dict[int, str]:
    """Give each value with the cards that have it: {5: "4 to 7", 20: "A, 2"}."""
    by_value: dict[int, list[list[PadKey]]] = defaultdict(list)
    for key in sorted(keys, key=lambda key: key.card.rank):
        runs = by_value[key.points]
        if (
            runs
            and key.card.lacks_suit
            and runs[-1][-1].card.lacks_suit
            and runs[-1][-1].card.rank == key.card.rank - 1
        ):
            runs[-1].append(key)
        else:
            runs.append([key])

    def words(run: list[PadKey]) -> str:
        return f"{run[0].label} to {run[-1].label}" if len(run) > 2 else ", ".join(key.label for key in run)

    return {points: ", ".join(map(words, by_value[points])) for points in sorted(by_value) if points > 0}


def quick_sums(keys: list[PadKey]) -> list[int]:
    """Choose three of the game's card values for the number pad's + keys, round ones first."""
    values = {key.points for key in keys if key.points > 0}
    return sorted(sorted(values, key=lambda value: (value % 5 != 0, value))[:3])
