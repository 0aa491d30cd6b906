"""Solve a hand in which some cards were given with no suit."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import suppress
from itertools import chain, combinations, combinations_with_replacement, product
from typing import TypeVar

from msgspec.structs import replace

from scorekeeper.rummy.cards import Card
from scorekeeper.rummy.errors import SuitNeeded, TooHard
from scorekeeper.rummy.referee.round_view import unnamed, which_suits
from scorekeeper.rummy.rules.meld_shapes import longest_set, windows

from .meld_tables import MeldTables, meld_tables
from .results import Contract, Deadwood, Meld

Answer = TypeVar("Answer", Contract, Deadwood)


def whatever_the_suits(
    solve: Callable[[Sequence[Card], MeldTables], Answer],
    cards: Sequence[Card],
    tables: MeldTables,
    open_cards: Collection[Card],
    *,
    bounded: bool = True,
) -> Answer:
    """Solve the hand, or raise SuitNeeded if the suits of `open_cards` could change the answer.

    The caller must put in `open_cards` every suitless card whose suit might matter. The searches fit such a card only
    where any suit would fit, which is the worst case. Rules that ignore suits are the best case. If the two agree,
    there is no need to try each suit. Pass `bounded=False` where a suit changes more than the melds, such as a card's
    value.
    """
    if not open_cards:
        return solve(cards, tables)
    rules, worst = tables.rules, None
    named: list[Card] = [card for card in cards if card not in open_cards]
    bare = [card for card in cards if card in open_cards]
    if (
        bounded
        and not any(need.kind == "colour" for need in tables.round.needs)
        and not any(depends_on_suit(card, tables) for card in bare)
    ):
        worst = solve(cards, tables)
    blind = replace(rules, run_suits="any", set_suits="any", set_max=longest_set(rules))
    with suppress(TooHard):  # ask for the suits instead, since the search may be easy with them
        if worst and (blind == rules or _cost(solve(cards, meld_tables(blind, tables.round))) == _cost(worst)):
            return worst
        guesses: Iterator[list[Card]] = _guesses(bare, named, tables)
        guess: list[Card] = next(guesses)
        first = solve([*named, *guess], tables)
        if _all_cost(_cost(first), lambda guess: solve([*named, *guess], tables), guesses):
            return worst if worst and _cost(worst) == _cost(first) else _without_suits(first, guess)
    raise SuitNeeded(f"{which_suits(bare)} It could change the answer.")


def with_no_suit(cards: Sequence[Card], tables: MeldTables) -> set[Card]:
    """Return the cards that have no suit, except those that are wild in every suit."""
    return set(unnamed(cards)) - tables.always_wild


def depends_on_suit(card: Card, tables: MeldTables) -> bool:
    """Return whether the card's suit decides if it is wild, barred from melds, melded last or kept from wilds."""
    kinds = (tables.wild, tables.rules.barred_cards, tables.rules.last_cards, tables.no_wilds)
    return any(len({real in cards for real in card.could_be}) > 1 for cards in kinds)


def could_meld_by_suit(card: Card, cards: Sequence[Card], tables: MeldTables) -> bool:
    """Return whether a card's suit might decide if it melds, as when the hand could make a run through its rank."""
    if depends_on_suit(card, tables) or (tables.distinct and not tables.unnamed_suits_differ):
        return True
    if tables.distinct and sum(other.rank == card.rank for other in cards) > len(tables.pack.suits):
        return True
    if not tables.rules.run_min:
        return False
    wilds = sum(not tables.wild.isdisjoint(other.could_be) for other in cards)
    held = ({other.rank for other in cards if other.suit in (suit, "")} for suit in tables.lanes if suit)
    runs = [set(window.ranks) for window in windows(tables.rules, tables.rules.run_min) if card.rank in window.ranks]
    return any(len(run - ranks) <= wilds for ranks in held for run in runs)


def _cost(answer: Contract | Deadwood) -> object:
    return answer.points if isinstance(answer, Deadwood) else (answer.ok, len(answer.missing))


def _all_cost(cost: object, solve: Callable[[list[Card]], Contract | Deadwood], guesses: Iterator[list[Card]]) -> bool:
    return all(_cost(solve(guess)) == cost for guess in guesses)


def _guesses(bare: Sequence[Card], named: Sequence[Card], tables: MeldTables) -> Iterator[list[Card]]:
    """Yield every way to give the cards suits. Very different guesses come first, to find a changed answer early."""
    choices = []
    for card, count in sorted(Counter(bare).items()):
        free = [real for real in card.could_be if real not in named]
        if tables.unnamed_suits_differ and count <= len(free):
            choices.append(list(combinations(free, count)))
        else:
            choices.append(list(combinations_with_replacement(card.could_be, count)))
    spread_out = (
        [each[(shift + stride * index) % len(each)] for index, each in enumerate(choices)]
        for stride in (0, 1)
        for shift in (0, -1, 1, -2)
    )
    for guess in chain(spread_out, product(*choices)):
        yield list(chain.from_iterable(guess))


def _without_suits(answer: Answer, guess: Sequence[Card]) -> Answer:
    """Remove the guessed suits from the answer, so that its cards are as they were given."""
    guessed = Counter(guess)

    def as_given(card: Card) -> Card:
        guessed[card] -= 1
        return card.pack.card(card.rank) if guessed[card] >= 0 else card

    def meld_as_given(meld: Meld) -> Meld:
        cards = tuple(card if place in meld.missing else as_given(card) for place, card in enumerate(meld.cards))
        meanings = zip(meld.cards, cards, meld.stands_for, strict=True)
        return meld._replace(
            cards=cards, stands_for=tuple(now if was == meant else meant for was, now, meant in meanings)
        )

    answer = replace(answer, left=tuple(map(as_given, answer.left)), melds=tuple(map(meld_as_given, answer.melds)))
    if isinstance(answer, Deadwood):
        lay_offs = tuple(each._replace(cards=tuple(map(as_given, each.cards))) for each in answer.lay_offs)
        return replace(answer, lay_offs=lay_offs, discard=answer.discard and as_given(answer.discard))
    return answer
