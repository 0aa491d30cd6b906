"""Random cards under random settings, judged by the referee and by plain_referee."""

from collections import Counter
from itertools import product
from random import Random

import pytest

from scorekeeper.rummy.cards import DECK, JOKER, Card
from scorekeeper.rummy.errors import RummyError, SuitNeeded
from scorekeeper.rummy.referee import (
    advise_contract,
    advise_layoff,
    advise_meld,
    fitting_cards,
    judge_contract,
    judge_layoff,
    judge_meld,
)
from scorekeeper.rummy.referee.corrections import smallest_corrections
from scorekeeper.rummy.referee.round_view import RoundView, without
from scorekeeper.rummy.rules.settings import Round
from tests.rummy.chance import nearly_a_meld, seeds, some_rules
from tests.rummy.referee import plain_referee as plain

# The wilds that nearly_a_meld deals, and decks enough for any cards.
CHOICES = {
    "wild": [("joker",), ("joker", "2"), ("joker", "2"), ("joker", "red A"), ("joker", "A", "Qh")],
    "set_min": [2, 3, 3],
    "run_min": [3, 3, 4],
    "decks": [6],
}

ROUND = Round()
SEEDS = seeds(2)


def tables(seed, count):
    random = Random(seed)
    return ((random, some_rules(random, **CHOICES)) for _ in range(count))


@pytest.mark.parametrize("seed", SEEDS)
def test_a_meld_has_just_the_readings_that_brute_force_finds(seed):
    seen = Counter()
    for random, rules in tables(seed, 500):
        cards = nearly_a_meld(random, random.randint(2, 5))
        random.shuffle(cards)
        round = Round(wild_rank=random.choice([None, None, "3"]))
        verdict = judge_meld(cards, rules, round)
        found = {(each.kind, each.suit, tuple(card.rank for card in each.stands_for)) for each in verdict.readings}
        assert found == {(kind, suit, ranks) for kind, suit, _, ranks in plain.melds(cards, rules, round)}
        assert all(sorted(reading.cards) == sorted(cards) for reading in verdict.readings)
        seen[verdict.ok] += 1
        if verdict.refusal:
            assert advise_meld(verdict.refusal, cards, rules, round).rule
    assert min(seen[True], seen[False]) > 100


@pytest.mark.parametrize("seed", SEEDS)
def test_a_contract_is_made_just_when_brute_force_makes_it(seed):
    seen = Counter()
    for random, rules in tables(seed, 600):
        contract = random.choice(["S3 S3", "R3 R3", "R3 R4", "R3 R4", "S2 R4", "R3 R3 R3", "S3 S4"])
        round = Round(contract=contract, all_cards=random.random() < 0.2)
        melds = [nearly_a_meld(random, size + (random.random() < 0.1), kind) for kind, size in round.needs]
        random.shuffle(melds)
        verdict = judge_contract(melds, rules, round)
        assert verdict.ok == plain.makes_contract(melds, rules, round), (melds, rules)
        seen[verdict.refusal.reason if verdict.refusal else "ok"] += 1
        if verdict.refusal and seen[verdict.refusal.reason] < 20:
            assert advise_contract(verdict.refusal, melds, rules, round).rule
    assert seen["ok"] > 50 and seen["same_suit_runs"] > 5


def lay_offs(seed, count):
    """A meld as it lies, and cards that are likely to fit it."""
    for random, rules in tables(seed, count):
        size = random.choice([3, 3, 4, 4, 5, 12, 13])
        whole = nearly_a_meld(random, size + 2, "run" if size > 4 else None)
        meld = whole[1:-1]
        if size > 5:
            first = random.choice([0, 1])
            meld = [JOKER if random.random() < 0.12 else Card((first + step) % 13 + 1, "h") for step in range(size)]
        if bases := on_the_table(meld, rules):
            (_, suit, _, ranks), row, marks = random.choice(bases)
            replacing = [Card(rank, suit or "s") for rank, wild in zip(ranks, marks, strict=True) if wild]
            likely = [whole[0], whole[-1], JOKER, Card(1, "h"), Card(2, "h"), *replacing, *replacing]
            yield rules, meld, bases, random.sample(likely, random.randint(1, 2 if len(row) > 3 else 3))


def on_the_table(meld, rules):
    """None of the melds that also read from the top down, which plain_referee knows nothing of."""
    bases = plain.on_the_table(meld, rules, ROUND)
    upside_down = plain.on_the_table(meld[::-1], rules, ROUND)
    runs, runs_down = ([base for base in each if base[0][0] == "run"] for each in (bases, upside_down))
    return bases if runs or not runs_down else []


@pytest.mark.parametrize("seed", SEEDS)
def test_a_lay_off_fits_and_frees_as_brute_force_says(seed):
    seen = Counter()
    for rules, meld, bases, cards in lay_offs(seed, 700):
        verdict = judge_layoff(meld, cards, rules, ROUND)
        freed = len(verdict.frees) if verdict.ok else -1
        assert freed == max(plain.most_freed(base, cards, rules, ROUND) for base in bases), (meld, cards, rules)
        seen[min(freed, 1)] += 1
        if verdict.refusal:
            assert seen[-1] > 60 or advise_layoff(verdict.refusal, meld, cards, rules, ROUND).rule
        else:
            assert sorted(verdict.readings[0].cards + verdict.frees) == sorted(meld + cards)
    assert min(seen[-1], seen[0], seen[1]) > 10


@pytest.mark.parametrize("seed", SEEDS)
def test_a_lay_off_has_just_the_ways_that_brute_force_finds(seed):
    seen = Counter()
    for rules, meld, bases, cards in lay_offs(seed, 250):
        ways = judge_layoff(meld, cards, rules, ROUND).ways
        runs = [(base, gone) for base in bases if base[0][0] == "run" for gone in plain.leavers(base, rules)]
        expected = {run for base, gone in runs for run in plain.runs_made(base, gone, cards, rules, ROUND)}
        assert {(way.suit, way.window.ranks) for way in ways} == expected, (meld, cards, rules)
        seen[min(len(ways), 2)] += 1
    assert min(seen[0], seen[1], seen[2]) > 3


def test_the_cards_that_would_fit_are_those_that_may_be_laid_off():
    for rules, meld, _, _ in lay_offs(5, 60):
        fitting = tuple(card for card in (*DECK, JOKER) if judge_layoff(meld, [card], rules, ROUND).ok)
        assert fitting_cards(meld, rules, ROUND) == fitting


@pytest.mark.parametrize("seed", SEEDS)
def test_a_mend_makes_a_meld_and_takes_one_step_whenever_one_will_do(seed):
    for random, rules in tables(seed, 50):
        cards = nearly_a_meld(random, random.randint(2, 5))
        if judge_meld(cards, rules, ROUND).ok:
            continue
        sizes = {"set": range(rules.set_min, 61), "run": range(rules.run_min, 61)}
        changes = smallest_corrections(cards, RoundView(rules, ROUND), sizes)
        for change in changes:
            assert judge_meld([*without(cards, change.remove), *change.add], rules, ROUND).ok
        steps = product([[], *([card] for card in set(cards))], [[], *([card] for card in (*DECK, JOKER))])
        one_will_do = any(judge_meld([*without(cards, out), *new], rules, ROUND).ok for out, new in steps)
        assert (changes[0].steps == 1) == one_will_do, (cards, rules)


@pytest.mark.parametrize("seed", SEEDS)
def test_an_answer_given_without_suits_holds_for_every_suit(seed):
    seen = Counter()
    for random, rules in tables(seed, 300):
        cards = nearly_a_meld(random, 6)
        hidden = [index for index in random.sample(range(6), 2) if cards[index] != JOKER]
        unnamed = [Card(card.rank) if index in hidden else card for index, card in enumerate(cards)]
        question = random.choice(["meld", "contract", "layoff"])
        try:
            answer = judged(question, unnamed, rules)
        except SuitNeeded:
            seen["asked"] += 1
        else:
            seen[answer] += 1
            assert {judged(question, real, rules) for real in product(*(card.could_be for card in unnamed))} == {answer}
    assert min(seen["asked"], seen[True], seen[False]) > 5


def judged(question, cards, rules):
    if question == "meld":
        return judge_meld(cards[:4], rules, ROUND).ok
    if question == "contract":
        return judge_contract([cards[:3], cards[3:]], rules, Round(contract="R3 R3")).ok
    try:
        return judge_layoff(cards[:4], cards[4:], rules, ROUND).ok
    except SuitNeeded:
        raise
    except RummyError:
        return False
