"""Sets and runs."""

from collections.abc import Iterator

from scorekeeper.rummy.cards import ACE, KING, Card
from scorekeeper.rummy.rules.meld_shapes import HIGH_ACE, Window, longest_set
from scorekeeper.rummy.rules.settings import Kind, Rules
from scorekeeper.rummy.words import capital, number_word

from .blocks import Blocks, CardExample, Cards, Sentence, paragraph, say
from .examples import SUITS, ExampleFinder, run
from .phrasing import how_many, rank_word

ACES = {
    "high": "The ace is high only: it comes after the king, and never before the 2.",
    "low": "The ace is low only: it comes before the 2, and never after the king.",
    "either": "The ace may be low, before the 2, or high, after the king. But a run cannot turn the corner from "
    "king through ace to 2.",
    "wrap": "The ace may be low or high, and a run may go *round the corner*, from king through ace to 2, up to 13 "
    "cards in all.",
}
BAD_ORDER = ("ace_position", "not_in_sequence")


def set_size(rules: Rules) -> str:
    fewest, most = rules.set_min, longest_set(rules)
    if most is None:
        return f"{number_word(fewest)} or more"
    if most <= fewest:
        return number_word(most)
    return f"{number_word(fewest)} {'or' if most == fewest + 1 else 'to'} {number_word(most)}"


def sets(rules: Rules) -> Blocks:
    fewest = rules.set_min
    if rules.set_suits == "distinct":
        suits = "Every card in a set must be of a different suit."
    else:
        suits = "Suits do not matter in a set, and the same suit may come twice."
    yield paragraph(
        say(f"A *set* is {set_size(rules)} cards of the same rank.", "set_min", "set_max"),
        say("A card’s *rank* is its number or its picture. Its *suit* is hearts, diamonds, clubs or spades."),
        say(suits, "set_suits"),
        _shorter_in_contracts(rules, "set", fewest),
    )
    show = ExampleFinder(rules)
    yield show.meld(lambda cards: capital(f"{how_many(fewest, rank_word(cards[0].rank))}."), show.sets(fewest), "set")
    twice = (cards for cards in show.sets(fewest, suits="hhscd") if fewest <= 4)
    if rules.set_suits == "distinct":
        yield show.meld("Two of them are hearts.", twice, refused=["repeated_suit"])
    else:
        yield show.meld("Two of them are hearts, and that is fine.", twice, "set")
    if fewest > 2:
        yield show.meld(
            f"{capital(number_word(fewest - 1))} are not enough.", show.sets(fewest - 1), refused=["too_short"]
        )


def runs(rules: Rules) -> Blocks:
    length = rules.run_min
    if rules.run_suits == "same":
        suits = "The cards of a run must all be of one suit."
    else:
        suits = "The cards of a run may be of any suits, mixed as you please."
    yield paragraph(
        say(f"A *run* is {number_word(length)} or more cards in order, with none missing.", "run_min"),
        say(suits, "run_suits"),
        say("After the 10 come the jack, queen and king."),
        _shorter_in_contracts(rules, "run", length),
    )
    show = ExampleFinder(rules)
    yield show.meld(f"{capital(number_word(length))} in a row, in one suit.", show.runs(length), "run")
    with_a_spade = ((*cards[:-1], Card(cards[-1].rank, "s")) for cards in show.runs(length, suits="h"))
    mixed = filter(show.natural, with_a_spade)
    if rules.run_suits == "same":
        yield show.meld("A spade among the hearts.", mixed, refused=["mixed_suits"])
    else:
        yield show.meld("A spade among the hearts is fine.", mixed, "run")
    yield show.meld(
        lambda cards: f"The {rank_word(cards[-2].rank % KING + 1)} is missing.",
        ((*cards[:-2], cards[-1]) for cards in show.runs(length + 1)),
        refused=["not_in_sequence"],
    )
    yield paragraph(say(ACES[rules.ace], "ace"), _lowest_place(rules))
    yield from _aces(show, length)


def _shorter_in_contracts(rules: Rules, kind: Kind, fewest: int) -> Sentence | None:
    if any(need.kind == kind and need.size < fewest for round in rules.rounds for need in round.needs):
        return say(f"A shorter {kind} will do where the contract asks for one.")
    return None


def _lowest_place(rules: Rules) -> Sentence | None:
    if rules.ace != "high":
        return None
    if rules.runs_from_3:
        return say("No run goes below the 3, not even with a wild card.", "runs_from_3")
    if all(card in rules.wild_cards(rules.round(1)) for card in Card(2).could_be):
        return say("The lowest place in a run is the 2’s, so a wild card may stand below a 3.", "runs_from_3")
    return None


def _aces(show: ExampleFinder, length: int) -> Iterator[CardExample | None]:
    def from_place(start: int) -> list[Cards]:
        return [run(Window(start, length), suit) for suit in SUITS if Card(ACE, suit) not in show.wild]

    ace = show.rules.ace
    high, low = from_place(HIGH_ACE - length + 1), from_place(ACE)
    corner = from_place(min(KING, HIGH_ACE - length + 3))
    if ace != "low":
        yield show.meld("The ace is high.", high, "run")
    if ace != "high":
        yield show.meld("The ace is low.", low, "run")
    if ace == "low":
        yield show.meld("The ace cannot be high.", high, refused=BAD_ORDER)
    elif ace == "high":
        yield show.meld("The ace cannot be low.", low, refused=BAD_ORDER)
    elif length > 2 and ace == "either":
        yield show.meld("A run cannot turn the corner.", corner, refused=BAD_ORDER)
    elif length > 2:
        yield show.meld("Round the corner.", corner, "run")
