"""Random meld settings, and hands that are near to melding under them."""

import pytest
from msgspec.structs import replace

from scorekeeper.rummy.cards import DECK, JOKER, RANKS, SUITS, Card
from scorekeeper.rummy.rules.document import read_rules
from scorekeeper.rummy.rules.settings import Round

SETTINGS = {
    "wild": [(), ("joker",), ("joker",), ("joker", "2"), ("joker", "red A"), ("2", "3"), ("joker", "Qs", "black 4")],
    "wild_limit": ["unlimited", "unlimited", "half", "under_half", 0, 1, 2, {"3": 1, "5": 2}, {"2": 2, "4": 0, "5": 3}],
    "min_naturals": [0, 0, 1, 1, 1, 2, 3],
    "wild_limit_lasts": [True, False],
    "wilds_touch": ["anywhere", "anywhere", "sets_only", "nowhere"],
    "wild_as_itself": [True, False],
    "wild_swap": ["any", "jokers", "none", "fixed"],
    "wild_swap_in_sets": [True, False],
    "ace": ["high", "low", "either", "wrap"],
    "set_min": [2, 3, 3, 3, 4],
    "set_max": [None, None, 4, 5],
    "run_min": [2, 3, 3, 4],
    "set_suits": ["any", "distinct"],
    "run_suits": ["same", "same", "any"],
    "contract_sizes": ["at_least", "at_least", "exact"],
    "same_suit_runs": ["never", "any", "not_touching", "gap_2"],
    "same_rank_sets": [True, False],
    "decks": [1, 2],
}


def seeds(count):
    """`make test` runs the first, and `make test-slow` the rest."""
    return [pytest.param(seed, marks=pytest.mark.slow if seed else ()) for seed in range(count)]


def some_rules(chance, **choices):
    settings = {setting: chance.choice(values) for setting, values in (SETTINGS | choices).items()}
    settings["runs_from_3"] = settings["ace"] == "high" and chance.random() < 0.3
    values = {name: chance.randint(1, 15) for name in (*RANKS, "joker")}
    values |= chance.choice([{}, {}, {"red A": 30, "Qs": 40}, {"joker": -5, "3": -8, "4": 0}, {"round wild": 25}])
    return replace(read_rules("basic"), values=values, **settings)


def some_round(chance, melds=0, sizes=(2, 3, 3, 4, 4, 5), all_cards=False):
    contract = " ".join(chance.choice("SR") + str(chance.choice(sizes)) for _ in range(melds))
    return Round(contract=contract or None, all_cards=all_cards, wild_rank=chance.choice([None, None, None, "3", "K"]))


def some_hand(chance, rules, round, size, ranks=(2, 4, 6, 9)):
    """Cards of a few suits and neighbouring ranks, mostly about the ace and the wilds, where the rules bite."""
    low = chance.choice([0, 0, 1, 9, 10, 11, chance.randrange(13)])
    suits = chance.sample(SUITS, chance.randint(1, 4))
    near = [Card((low + step) % 13 + 1, suit) for step in range(chance.choice(ranks)) for suit in suits]
    wilds, share = sorted({JOKER, *rules.wild_cards(round)}), chance.choice([0, 0.15, 0.3, 0.5])
    return [
        chance.choice(wilds if chance.random() < share else near if chance.random() < 0.95 else DECK)
        for _ in range(size)
    ]


def hand_for_contract(chance, rules, round):
    """The contract, perhaps with longer melds, in which wilds and strays have taken some places."""
    suits, low = chance.sample(SUITS, chance.randint(1, 4)), chance.randrange(13)
    cards = []
    for kind, size in round.needs:
        start, suit = low + chance.randrange(5), chance.choice(suits)
        for step in range(size + chance.choice([0, 0, 1, 2])):
            cards.append(
                Card((start + step) % 13 + 1, suit) if kind == "run" else Card(start % 13 + 1, chance.choice(SUITS))
            )
    for index in chance.sample(range(len(cards)), chance.randint(0, len(cards) // 2)):
        cards[index] = chance.choice(sorted(rules.wild_cards(round)) or DECK if chance.random() < 0.9 else DECK)
    return cards


def nearly_a_meld(chance, size, kind=None):
    """A set or run, often near the ace, with some cards wild and a few spoilt."""
    rank, suit = chance.choice([1, 1, 2, 2, 3, 5, 7, 10, 11, 12, 13]), chance.choice("hhhs")
    if (kind or chance.choice(["set", "run", "run"])) == "set":
        cards = [Card(rank, chance.choice("cdhs")) for _ in range(size)]
    else:
        cards = [Card((rank + step - 1) % 13 + 1, suit) for step in range(size)]
    for index in range(size):
        luck = chance.random()
        if luck < 0.3:
            cards[index] = chance.choice([JOKER, JOKER, JOKER, Card(2, "h"), Card(2, "c"), Card(1, "h")])
        elif luck < 0.34:
            cards[index] = Card(chance.randint(1, 13), chance.choice("hs"))
    return cards
