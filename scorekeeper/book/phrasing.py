"""The kinds of play that change how a rule is told, and small turns of phrase."""

from collections.abc import Callable, Iterable, Iterator
from itertools import groupby
from statistics import mode
from typing import TypeVar

from msgspec.structs import replace

from scorekeeper.rummy.cards import JOKER, STANDARD, Card, Pack
from scorekeeper.rummy.rules.settings import Rules
from scorekeeper.rummy.rules.settings.parts import ByCount, Round, Term, by_count
from scorekeeper.rummy.rules.terms import selector_words
from scorekeeper.rummy.rules.validation import has_jokers, table_sizes
from scorekeeper.rummy.sheet.sides import why_no_sides
from scorekeeper.rummy.words import capital, listed, number_word, signed

from .blocks import Sentence

T = TypeVar("T")
RANK_WORDS = {0: "joker", 1: "ace", 11: "jack", 12: "queen", 13: "king"}


def all_rounds(rules: Rules) -> list[tuple[int, Round]]:
    return list(enumerate(rules.all_rounds, 1))


def has_contracts(rules: Rules) -> bool:
    return any(round.contract or round.says for round in rules.rounds)


def for_two_only(rules: Rules) -> bool:
    return rules.players[1] == 2


def first_wild_round(rules: Rules) -> int | None:
    """The first round in which a card on the table can be wild."""
    if rules.cut_wild:
        return 1
    absent = set() if has_jokers(rules) else {JOKER}
    return next((number for number, round in all_rounds(rules) if rules.wild_cards(round) - absent), None)


def has_own_wilds(rules: Rules) -> bool:
    """Whether some round has a wild rank of its own."""
    return rules.cut_wild or any(round.wild_rank for round in rules.rounds)


def only_jokers(rules: Rules) -> bool:
    """Whether the book can call a wild card by its own name, as those who play with numbers do."""
    return rules.cards.numbered and rules.wild == ("joker",) and not has_own_wilds(rules)


def has_opening(rules: Rules) -> bool:
    return rules.opening is not None or any(round.opening is not None for round in rules.rounds)


def could_have_sides(rules: Rules) -> bool:
    """Whether anything but `partners` itself rules them out."""
    return rules.players[1] >= 4 and not why_no_sides(replace(rules, partners="optional"))


def in_sides(rules: Rules) -> bool:
    """Whether the book is written for partners."""
    return rules.partners == "usual" and could_have_sides(rules)


def you(rules: Rules) -> str:
    return "your side" if in_sides(rules) else "you"


def you_have(rules: Rules) -> str:
    return "your side has" if in_sides(rules) else "you have"


def cards_named(rules: Rules, selectors: Iterable[str]) -> str:
    """ "red 3s and the Q♠"."""
    names = (selector_words(selector, rules.cards) for selector in selectors)
    return listed(name if name.endswith("s") else f"the {name}" for name in names)


def by_players(rules: Rules, value: ByCount, words: Callable[[int], str]) -> str:
    """ "one card", or "one card (two cards with two players)". The commonest comes first."""
    groups = [*by_table_size(rules, lambda players: by_count(value, players))]
    usual = mode(by_count(value, players) for players in table_sizes(rules))
    others = [f"{words(number)} with {spell_numbers(size)} players" for _, size, number in groups if number != usual]
    return words(usual) + (f" ({'; '.join(others)})" if others else "")


def round_word(rules: Rules) -> str:
    """What one line of the list is called. Where players move at their own pace, it is not a round."""
    return rules.own_words.get("contract", "step") if rules.progress == "each_player" else "round"


def how_many(count: int, noun: str) -> str:
    """how_many(3, "card") is "three cards"."""
    return f"{number_word(count)} {noun}{'' if count == 1 else 's'}"


def times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{number_word(count)} times")


def points_words(points: int) -> str:
    return f"{signed(points)} point{'' if abs(points) == 1 else 's'}"


def rank_word(rank: int, pack: Pack = STANDARD) -> str:
    return pack.rank_names[rank] if pack.numbered else RANK_WORDS.get(rank, pack.rank_names[rank])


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


def also_called(rules: Rules, term: Term) -> Sentence | None:
    """A verb can't be swapped into every sentence, as a noun can, so it is introduced."""
    word = rules.own_words.get(term)
    return Sentence(("In this game that is called ", word, "."), ("own_words",)) if word else None
