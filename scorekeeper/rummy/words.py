"""Settings in a player's words, and example melds to draw beside them."""

from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import cycle, islice, pairwise

from .cards import ACE, KING, RANKS, SUIT_SYMBOLS, Card
from .rules.settings import Need, Round, Rules

NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
PLURALS = {"A": "aces", "J": "jacks", "Q": "queens", "K": "kings", "joker": "jokers"}


def number_word(number: int) -> str:
    return NUMBERS[number] if 0 <= number < len(NUMBERS) else str(number)


def signed(points: int, *, plus: bool = False) -> str:
    """With a real minus sign, which is easier to see than a hyphen."""
    return f"−{-points}" if points < 0 else f"+{points}" if plus else str(points)


def counted(number: int, noun: str) -> str:
    """counted(2, "deck") is "2 decks"."""
    return f"{number} {noun}{'' if number == 1 else 's'}"


def listed(things: Iterable[str], last: str = "and") -> str:
    """listed("ABC") is "A, B and C"."""
    *others, final = list(things) or [""]
    return f"{', '.join(others)} {last} {final}" if others else final


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def by_count_words(table: Mapping[str, int]) -> list[tuple[str, int]]:
    """{"3": 1, "5": 2} is [("3 or 4", 1), ("5 or more", 2)]."""
    starts = sorted(map(int, table))
    ends = [{1: "", 2: f" or {to - 1}"}.get(to - start, f" to {to - 1}") for start, to in pairwise(starts)]
    return [(f"{start}{end}", table[str(start)]) for start, end in zip(starts, [*ends, " or more"], strict=True)]


def wild_table_words(limit: Mapping[str, int]) -> str:
    """ "A meld of 3 or 4 cards may hold one wild card. With 5 or more, it may hold two." """
    (sizes, most), *others = by_count_words(limit)
    first = f"A meld of {sizes} cards may hold {number_word(most)} wild card{'s' * (most != 1)}."
    return " ".join(
        [first, *(f"With {sizes}, it may hold {number_word(most) if most else 'none'}." for sizes, most in others)]
    )


def selector_words(selector: str) -> str:
    """ "2s", "jokers", "red aces" or "Q♠"."""
    colour, _, rank = selector.rpartition(" ")
    if rank in RANKS or rank == "joker":
        return f"{colour} {PLURALS.get(rank, rank + 's')}".strip()
    return rank[:-1] + SUIT_SYMBOLS[rank[-1]]


def wild_words(rules: Rules, round: Round) -> list[str]:
    """What is wild, jokers last: ["2s", "jokers"]."""
    selectors = dict.fromkeys([*filter(None, [round.wild_rank]), *rules.wild])
    return [selector_words(selector) for selector in sorted(selectors, key="joker".__eq__)]


def contract_words(rules: Rules, round: Round) -> str:
    """ "a run of 7 and a set", or "" where there is no contract. A set of 3 is just a set."""
    if round.says:
        return round.says
    parts = []
    for need, count in Counter(round.needs).items():
        size = "" if need == ("set", 3) else f" of {need.size}"
        parts.append(f"a {need.kind}{size}" if count == 1 else f"{number_word(count)} {need.kind}s{size}")
    return listed(parts)


def contract_short(rules: Rules, round: Round) -> str:
    """For the margin of a score sheet: "run 7, set", "2 runs", "5s wild"."""
    if round.says:
        return round.says
    usual = {"set": rules.set_min, "run": rules.run_min}
    parts = []
    for need, count in Counter(round.needs).items():
        size = "" if need.size == usual[need.kind] else f" {need.size}" if count == 1 else f" of {need.size}"
        parts.append(f"{need.kind}{size}" if count == 1 else f"{count} {need.kind}s{size}")
    return ", ".join(parts) or (f"{round.wild_rank}s wild" if round.wild_rank else "")


def example_melds(rules: Rules, round: Round) -> list[tuple[Card, ...]]:
    """Cards that make the contract, with no wild unless the run is too long to avoid one."""
    wild = {card.rank for card in rules.wild_cards(round)}
    set_ranks = cycle([rank for rank in (12, 7, 9, 5, 11, 3, 13, 6, 8, 4, 10, 1, 2) if rank not in wild] or [12])
    run_starts = cycle(zip("hsdc", (4, 8, 3, 6), strict=True))
    return [
        tuple(Card(rank, suit) for rank in [next(set_ranks)] for suit in islice(cycle("sdch"), need.size))
        if need.kind == "set"
        else _example_run(need, *next(run_starts), wild, rules)
        for need in round.needs
    ]


def _example_run(need: Need, suit: str, liked: int, wild: set[int], rules: Rules) -> tuple[Card, ...]:
    lowest = 3 if rules.runs_from_3 else 2 if rules.ace == "high" else ACE
    highest = KING if rules.ace == "low" else KING + 1

    def ranks(start: int) -> list[int]:
        return [(place - 1) % KING + 1 for place in range(start, start + need.size)]

    starts = range(lowest, max(lowest, highest - need.size + 1) + 1)
    best = min(starts, key=lambda start: (len(wild.intersection(ranks(start))), abs(start - liked)))
    return tuple(Card(rank, suit) for rank in ranks(best))
