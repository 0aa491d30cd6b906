"""The kinds of play that change how a rule is told, and small turns of phrase."""

from collections.abc import Callable, Iterator
from itertools import groupby
from typing import TypeVar

from scorekeeper.rummy.cards import JOKER, RANK_NAMES, Card
from scorekeeper.rummy.rules.settings import Round, Rules, by_count
from scorekeeper.rummy.rules.validation import has_jokers, table_sizes
from scorekeeper.rummy.words import capital, number_word, signed

T = TypeVar("T")
RANK_WORDS = {0: "joker", 1: "ace", 11: "jack", 12: "queen", 13: "king"}


def all_rounds(rules: Rules) -> list[tuple[int, Round]]:
    return list(enumerate(rules.rounds or (Round(),), 1))


def has_contracts(rules: Rules) -> bool:
    return any(round.contract or round.says for round in rules.rounds)


def for_two_only(rules: Rules) -> bool:
    return rules.players[1] == 2


def first_wild_round(rules: Rules) -> int | None:
    """The first round in which a card on the table can be wild."""
    absent = set() if has_jokers(rules) else {JOKER}
    return next((number for number, round in all_rounds(rules) if rules.wild_cards(round) - absent), None)


def round_word(rules: Rules) -> str:
    """What one line of the list is called. Where players move at their own pace, it is not a round."""
    return "step" if rules.progress == "each_player" else "round"


def how_many(count: int, noun: str) -> str:
    """how_many(3, "card") is "three cards"."""
    return f"{number_word(count)} {noun}{'' if count == 1 else 's'}"


def points_words(points: int) -> str:
    return f"{signed(points)} point{'' if abs(points) == 1 else 's'}"


def rank_word(rank: int) -> str:
    return RANK_WORDS.get(rank, RANK_NAMES[rank])


def the(card: Card) -> str:
    return f"the {card.pretty}"


def by_table_size(rules: Rules, value: Callable[[int], T]) -> Iterator[tuple[int, str, T]]:
    """Sizes of table that share a value: the smallest of them, words such as "3 or 4", and the value."""
    for shared, group in groupby(table_sizes(rules), value):
        first, *others = group
        yield first, f"{first} {'or' if len(others) == 1 else 'to'} {others[-1]}" if others else str(first), shared


def targets(rules: Rules) -> list[tuple[int, str, int]]:
    target = rules.target
    return [] if target is None else list(by_table_size(rules, lambda players: by_count(target, players)))


def sentence(words: str) -> str:
    """Words that may be a family's own, with a capital and a stop."""
    return capital(words) + ("" if words.endswith((".", "!", "?")) else ".")


def spell_numbers(players: str) -> str:
    """spell_numbers("3 or 4") is "three or four"."""
    return " ".join(number_word(int(word)) if word.isdigit() else word for word in players.split())
