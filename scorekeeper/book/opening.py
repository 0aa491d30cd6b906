"""The least that the first melds must be worth."""

from collections.abc import Iterator, Mapping
from itertools import pairwise

from scorekeeper.rummy.rules.settings import Rules
from scorekeeper.rummy.rules.values import points
from scorekeeper.rummy.words import capital, signed

from .blocks import Blocks, BookRow, BookTable, CardExample, paragraph, say
from .examples import ExampleFinder
from .phrasing import first_wild_round, has_opening, in_sides, points_words, you_have

WILDS = {
    "own_value": "A wild card counts its own value.",
    "stands_for": "A wild card counts as the card that it stands for.",
}


def opening(rules: Rules) -> Blocks:
    if not has_opening(rules):
        return
    whose = "Your side’s" if in_sides(rules) else "Your"
    yield paragraph(
        say(f"{whose} first melds of a round must be worth enough. Laying them down is called *opening*."),
        say(least_words(rules), "opening", "rounds"),
        say("Lay down one meld or several, all in one turn, and add up their cards by the values under “Scoring”."),
        say("Bonuses do not count towards it.") if rules.events else None,
        say(WILDS[rules.opening_wilds], "opening_wilds") if first_wild_round(rules) else None,
    )
    yield opening_table(rules)
    yield from _examples(ExampleFinder(rules))
    yield paragraph(
        say(f"Until {you_have(rules)} opened, you may put nothing else on the table."),
        say("You must open with cards from your own hand, and borrow none.") if rules.rearranging else None,
        say("After that, a meld may be worth any amount."),
    )


def opening_table(rules: Rules) -> BookTable | None:
    if not isinstance(rules.opening, dict):
        return None
    rows = (
        BookRow((capital(totals), str(least)), f"With a total of {totals}, you need {least}.", ("opening",))
        for totals, least in by_total(rules.opening)
    )
    return BookTable("opening", ("Total so far", "To open"), tuple(rows), wide=0)


def least_words(rules: Rules) -> str:
    own = any(round.opening is not None for round in rules.rounds)
    if rules.opening is None or (own and all(round.opening is not None for round in rules.rounds)):
        return "The list of rounds says how much you need to open."
    unless = ", unless the list of rounds says otherwise" if own else ""
    if isinstance(rules.opening, dict):
        return f"How much you need to open depends on your total so far{unless}."
    return f"You need {points_words(rules.opening)} or more to open{unless}."


def by_total(table: Mapping[str, int]) -> list[tuple[str, int]]:
    """{"-1": 15, "0": 50, "1500": 90} is [("less than 0", 15), ("0 to 1499", 50), ("1500 or more", 90)]."""
    starts = sorted(map(int, table))
    spans = [f"{signed(start)} to {signed(end - 1)}" for start, end in pairwise(starts)]
    spans = [f"less than {signed(starts[1])}", *spans[1:], f"{signed(starts[-1])} or more"] if spans else ["any size"]
    return [(span, table[str(start)]) for span, start in zip(spans, starts, strict=True)]


def opening_short(least: int | dict[str, int] | None) -> str:
    if isinstance(least, dict):
        return ", ".join(f"{needed} on {totals}" for totals, needed in by_total(least))
    return "any" if least is None else str(least)


def _examples(show: ExampleFinder) -> Iterator[CardExample]:
    """The cheapest set, and the cheapest two that will do."""
    rules = show.rules
    if not (needed := rules.in_force(show.round).opening_needed(0)):
        return
    sets = sorted(show.sets(rules.set_min), key=lambda cards: points(cards, rules, show.round))
    worth = [points(cards, rules, show.round) for cards in sets]
    if sets and worth[0] < needed:
        yield show.hand(f"These are worth {worth[0]}: too little, when you need {needed}.", sets[0])
    pairs = ((low, high) for high in range(len(sets)) for low in range(high) if worth[low] + worth[high] >= needed)
    if pair := next(pairs, None):
        one, other = (worth[at] for at in pair)
        yield show.hand(f"These are worth {one} + {other} = {one + other}: enough.", *(sets[at] for at in pair))
