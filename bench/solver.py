"""Times the solver against its targets: `python bench/solver.py`. Needs the `bench` extra.

Times are the process's own CPU time. Each hand is timed three times and its best kept, so that a worst case is the
hand's doing and not the machine's. Exits with 1 if a target is missed.
"""

import json
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from random import Random
from time import process_time

import pyspiel
from msgspec.structs import replace
from rlcard.games.base import Card as RlCard
from rlcard.games.gin_rummy.utils import melding, utils

from scorekeeper.ask import answer_json
from scorekeeper.ask.text import write_json
from scorekeeper.rummy.cards import DECK, JOKER, MOST_CARDS, STANDARD, Card, Pack, write_cards
from scorekeeper.rummy.errors import SuitNeeded, TooHard
from scorekeeper.rummy.referee.solver import best_discard, find_contract, least_deadwood
from scorekeeper.rummy.rules.document import read_rules
from scorekeeper.rummy.rules.presets import presets
from scorekeeper.rummy.rules.settings import Rules
from scorekeeper.rummy.rules.settings.parts import Round

LETTERS = " A23456789TJQK"
ODD_SETTINGS = {
    "wild": [(), ("joker",), ("joker", "2"), ("joker", "red A", "black 7", "Q")],
    "wild_limit": ["unlimited", "half", "under_half", 1, {"2": 2, "4": 0, "5": 3, "9": 6}],
    "min_naturals": [0, 1, 2, 3],
    "wilds_touch": ["anywhere", "sets_only", "nowhere"],
    "wild_as_itself": [True, False, "runs"],
    "never_melded": [(), (), ("red 3",)],
    "melded_last": [(), (), ("black 3",)],
    "wild_melds": [False, True],
    "no_wilds_with": [(), (), ("7", "red K")],
    "pure_runs_needed": [0, 0, 1, 3],
    "runs_needed": [0, 0, 2, 6],
    "ace": ["high", "low", "either", "wrap"],
    "set_min": [2, 3, 4],
    "set_max": [None, 4, 9],
    "run_min": [2, 3, 4, 7],
    "set_suits": ["any", "distinct"],
    "run_suits": ["same", "any"],
    "same_suit_runs": ["never", "any", "not_touching", "gap_2"],
    "same_rank_sets": [True, False],
}


def seconds(work: Callable[[], object], tries: int = 3) -> float:
    times = []
    for _ in range(tries):
        start = process_time()
        work()
        times.append(process_time() - start)
    return min(times)


def report(line: str, met: bool) -> bool:
    print(f"{'ok    ' if met else 'MISSED'} {line}", flush=True)
    return met


def near_each_other(chance: Random, ranks: int, suits: int, pack: Pack = STANDARD) -> list[Card]:
    ranks = min(ranks, len(pack.ranks))
    low = chance.randint(pack.lowest, pack.highest + 1 - ranks)
    return [pack.card(rank, suit) for suit in chance.sample(pack.suits, suits) for rank in range(low, low + ranks)]


def rlcard_deadwood(hand: list[RlCard]) -> int:
    best = melding.get_best_meld_clusters(hand)
    return int(utils.get_deadwood_count(hand, best[0] if best else []))


def gin(name: str, hands: list[list[Card]], times_rlcard: int) -> bool:
    rules, spiel = read_rules("gin"), pyspiel.gin_rummy.GinRummyUtils(13, 4, 10)
    round = rules.round(1)
    rl_hands = [[RlCard(card.suit.upper(), LETTERS[card.rank]) for card in hand] for hand in hands]
    spiel_hands = [[spiel.card_int(LETTERS[card.rank] + card.suit) for card in hand] for hand in hands]
    questions = [json.dumps({"ask": "hand", "rules": "gin", "cards": write_cards(hand)}).encode() for hand in hands]
    engines = (
        lambda: [least_deadwood(hand, rules, round).points for hand in hands],
        lambda: [rlcard_deadwood(hand) for hand in rl_hands],
        lambda: [spiel.min_deadwood(hand) for hand in spiel_hands],
        lambda: [write_json(answer_json(question)) for question in questions],
    )
    if not engines[0]() == engines[1]() == engines[2]() == [json.loads(line)["deadwood"] for line in engines[3]()]:
        return report(f"Gin, {name}: the engines disagree", met=False)
    ours, rlcard, open_spiel, asked = (seconds(engine, tries=5) / len(hands) * 1e6 for engine in engines)
    return report(
        f"Gin, {len(hands)} {name} hands: {ours:.1f} µs; rlcard {rlcard:.1f} µs ({rlcard / ours:.1f}× ours, target "
        f"{times_rlcard}×); OpenSpiel {open_spiel:.1f} µs (ours is {ours / open_spiel:.2f}× that, target 5×); "
        f"through ask, with its JSON, {asked:.1f} µs ({asked / rlcard:.2f}× rlcard, target 1.2×)",
        rlcard > times_rlcard * ours and ours <= 5 * open_spiel and asked < 1.2 * rlcard,
    )


def deal(chance: Random, rules: Rules, round: Round, size: int, wilds: int) -> list[Card]:
    """From three decks: half of the time at random, and otherwise from few suits or ranks, so that melds compete."""
    wild = sorted(rules.wild_cards(round))
    wilds = min(wilds, size) if wild else 0
    cards: Sequence[Card] = rules.cards.deck
    if chance.random() >= 0.5:
        cards = near_each_other(chance, chance.randint(5, 13), chance.randint(1, 4), rules.cards)
    plain = [card for card in cards if card not in wild]
    plain *= max(3, size // len(plain) + 1)
    return [*chance.sample(plain, size - wilds), *chance.choices(wild or [JOKER], k=wilds)]


def spread(name: str, questions: Sequence[Callable[[], object]], p99_target: int, worst_target: int = 1000) -> bool:
    times = sorted(seconds(question) * 1000 for question in questions)
    median, p99, worst = times[len(times) // 2], times[len(times) * 99 // 100], times[-1]
    return report(
        f"{name}, {len(times)} hands: median {median:.2f} ms, p99 {p99:.2f} ms (target {p99_target}), "
        f"worst {worst:.1f} ms (target {worst_target})",
        p99 <= p99_target and worst <= worst_target,
    )


def contracts(chance: Random) -> Iterator[Callable[[], object]]:
    for rules in (game.rules for game in presets().values()):
        for round in (round for round in rules.rounds if round.contract):
            for _ in range(100):
                cards = deal(chance, rules, round, chance.randint(7, 30), chance.randint(0, 8))
                yield partial(find_contract, cards, rules, round)


def deadwoods(chance: Random) -> Iterator[Callable[[], object]]:
    for rules in map(read_rules, ("three-thirteen", "500", "crummy")):
        for _ in range(1000):
            round = rules.round(chance.randint(1, 11))
            yield partial(least_deadwood, deal(chance, rules, round, 14, chance.randint(0, 6)), rules, round)


def whole_hands(chance: Random, key: str) -> Iterator[Callable[[], object]]:
    """The largest hands of a game whose wild rank changes, with the card just drawn or without."""
    rules = read_rules(key)
    for _ in range(1500):
        round = Round(wild_rank=chance.choice(list(rules.cards.ranks)))
        yield partial(
            least_deadwood, deal(chance, rules, round, chance.randint(13, 14), chance.randint(0, 5)), rules, round
        )


def phases(chance: Random) -> Iterator[Callable[[], object]]:
    rules = read_rules("phase-10")
    for round in rules.rounds * 200:
        yield partial(
            find_contract, deal(chance, rules, round, chance.randint(10, 11), chance.randint(0, 3)), rules, round
        )


def odd_question(chance: Random) -> Callable[[], object]:
    """Up to 60 cards under settings that no table uses, some of them with no suit."""
    rules = replace(read_rules("500"), **{name: chance.choice(values) for name, values in ODD_SETTINGS.items()})
    contract = " ".join(chance.choice("SSRRRRC") + str(chance.randint(2, 11)) for _ in range(chance.randint(3, 6)))
    round = chance.choice([Round(), Round(contract=contract), Round(contract=contract, all_cards=True)])
    cards = deal(chance, rules, round, chance.choice([25, 40, MOST_CARDS]), chance.choice([0, 2, 4, 8, 12, 20, 45]))
    bare = chance.choice([0, 0, 0, 12])
    cards[:bare] = [Card(card.rank) for card in cards[:bare]]
    return partial(
        find_contract if round.contract else chance.choice([least_deadwood, best_discard]), cards, rules, round
    )


def limit_of_work(chance: Random, count: int) -> bool:
    refused = 0

    def ask(question: Callable[[], object]) -> None:
        nonlocal refused
        try:
            with suppress(SuitNeeded):
                question()
        except TooHard:
            refused += 1

    worst = max(seconds(partial(ask, odd_question(chance)), tries=1) for _ in range(count))
    return report(
        f"Odd settings and up to 60 cards, {count} hands timed once: {refused} past the limit of work, "
        f"worst {worst * 1000:.0f} ms (target 500, to leave room for a machine half as fast)",
        worst <= 0.5,
    )


def main() -> int:
    chance = Random(1)
    blocks = [(4, 4), (5, 4), (6, 3), (7, 2)]
    rich = [chance.sample(near_each_other(chance, *chance.choice(blocks)), 10) for _ in range(2000)]
    met = [
        gin("random", [chance.sample(DECK, 10) for _ in range(2000)], times_rlcard=1),
        gin("meld-rich", rich, times_rlcard=3),
        spread("Contracts of every preset, 7 to 30 cards, up to 8 wilds", list(contracts(chance)), 5, 50),
        spread("Least deadwood, 14 cards, up to 6 wilds", list(deadwoods(chance)), 10),
        spread("Five Crowns, 13 or 14 cards, up to 5 wilds", list(whole_hands(chance, "five-crowns")), 10),
        spread("Indian pool, 13 or 14 cards, up to 5 wilds", list(whole_hands(chance, "indian-pool")), 10),
        spread("Each phase with what it lacks, 10 or 11 cards, up to 3 wilds", list(phases(chance)), 5),
        limit_of_work(chance, 200),
    ]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
