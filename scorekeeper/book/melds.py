"""Sets, runs, and melds of one suit."""

from collections.abc import Iterator
from itertools import cycle, islice

from scorekeeper.rummy.cards import ACE, KING
from scorekeeper.rummy.rules.meld_shapes import HIGH_ACE, Window, longest_set
from scorekeeper.rummy.rules.settings import Rules
from scorekeeper.rummy.rules.settings.parts import Kind
from scorekeeper.rummy.words import capital, listed, number_word

from .blocks import Blocks, CardExample, Cards, Heading, Sentence, paragraph, say
from .examples import SUITS, ExampleFinder
from .phrasing import has_contracts, how_many, in_sides, rank_word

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
    fewest, pack = rules.set_min, rules.cards
    names = listed(pack.suit_names.values(), "or")
    if rules.set_suits == "distinct":
        suits = "Every card in a set must be of a different suit."
    else:
        suits = "Suits do not matter in a set, and the same suit may come twice."
    yield paragraph(
        say(f"A *set* is {set_size(rules)} cards of the same rank.", "set_min", "set_max"),
        None if pack.numbered else say(f"A card’s *rank* is its number or its picture. Its *suit* is {names}."),
        say(suits, "set_suits"),
        _shorter_in_contracts(rules, "set", fewest),
        _one_of_a_rank(rules),
        None if rules.run_min else say("There are no runs in this game.", "run_min"),
    )
    show = ExampleFinder(rules)
    hearts = pack.suit_names[show.suit("h")]
    yield show.meld(
        lambda cards: capital(f"{how_many(fewest, rank_word(cards[0].rank, pack))}."), show.sets(fewest), "set"
    )
    twice = (cards for cards in show.sets(fewest, suits="hhscd") if fewest <= 4)
    if rules.set_suits == "distinct":
        yield show.meld(f"Two of them are {hearts}.", twice, refused=["repeated_suit"])
    else:
        yield show.meld(f"Two of them are {hearts}, and that is fine.", twice, "set")
    if fewest > 2:
        yield show.meld(
            f"{capital(number_word(fewest - 1))} are not enough.", show.sets(fewest - 1), refused=["too_short"]
        )


def _one_of_a_rank(rules: Rules) -> Sentence | None:
    if rules.same_rank_sets or has_contracts(rules):
        return None
    who = "A side" if in_sides(rules) else "A player"
    return say(f"{who} has only one set of each rank: further cards of that rank join it.", "same_rank_sets")


def runs(rules: Rules) -> Blocks:
    if not (length := rules.run_min):
        return
    pack = rules.cards
    if rules.run_suits == "same":
        suits = "The cards of a run must all be of one suit."
    else:
        suits = "The cards of a run may be of any suits, mixed as you please."
    yield paragraph(
        say(f"A *run* is {number_word(length)} or more cards in order, with none missing.", "run_min"),
        say(suits, "run_suits"),
        None if pack.numbered else say("After the 10 come the jack, queen and king."),
        _shorter_in_contracts(rules, "run", length),
    )
    show = ExampleFinder(rules)
    yield show.meld(f"{capital(number_word(length))} in a row, in one suit.", show.runs(length), "run")
    one_odd = ((*cards[:-1], show.card(cards[-1].rank, "s")) for cards in show.runs(length, suits="h"))
    mixed = filter(show.natural, one_odd)
    odd, usual = (pack.suit_names[show.suit(suit)] for suit in "sh")
    among = f"A {odd} card among the {usual} ones" if pack.numbered else "A spade among the hearts"
    if rules.run_suits == "same":
        yield show.meld(f"{among}.", mixed, refused=["mixed_suits"])
    else:
        yield show.meld(f"{among} is fine.", mixed, "run")
    yield show.meld(
        lambda cards: f"The {rank_word(show.after(cards[-2]).rank, pack)} is missing.",
        ((*cards[:-2], cards[-1]) for cards in show.runs(length + 1)),
        refused=["not_in_sequence"],
    )
    if pack.has_aces:
        yield paragraph(say(ACES[rules.ace], "ace"), _lowest_place(rules))
        yield from _aces(show, length)
    else:
        lowest, highest = rank_word(pack.lowest, pack), rank_word(pack.highest, pack)
        ends = f"Nothing comes before the {lowest} or after the {highest}, not even a wild card."
        yield paragraph(say(f"{ends} A run cannot go round from one end to the other.", "pack"))
    yield from _runs_needed(show, length)


def _runs_needed(show: ExampleFinder, length: int) -> Blocks:
    pure, in_all = show.rules.pure_runs_needed, show.rules.runs_needed
    if not (pure or in_all):
        return
    yield Heading("The runs that you need")
    yield paragraph(say("A run is *pure* if no card in it acts as a wild card."))
    if (plain := next(show.runs(length), None)) and (helped := next(show.runs(length, [1], "sdc"), None)):
        yield show.hand("A pure run.", plain)
        yield show.hand("A run, but not a pure one.", helped)
    first = f"Until your hand has {how_many(pure, 'pure run')}, none of your melds counts: every card is left over."
    then = f"Until it has {how_many(in_all, 'run')} in all, no set counts, and no run with a wild card."
    yield paragraph(
        say(first, "pure_runs_needed") if pure else None,
        say(then if pure else then.replace(" it ", " your hand ", 1), "runs_needed") if in_all else None,
        say("So a pure run on its own still spares you its cards.", "runs_needed.alone") if in_all > pure else None,
        say("You cannot go out without the runs that you need."),
    )


def colours(rules: Rules) -> Blocks:
    asked = ((number, need) for number, round in enumerate(rules.rounds, 1) for need in round.needs)
    if not (first := next(((number, need.size) for number, need in asked if need.kind == "colour"), None)):
        return
    number, size = first
    yield paragraph(
        say("A *suit meld* is cards that are all of one suit. Their ranks do not matter, and need not be in order."),
        say("It is a meld only where your contract asks for one, and must be as long as the contract says."),
        say("Any card of that suit can be laid off on it.") if rules.lay_off != "never" else None,
    )
    show = ExampleFinder(rules, number)
    ranks = sorted(islice(cycle((4, 5, 7, 8, 11, 12, 9, 3, 6)), size))
    cards = tuple(show.card(rank, "h") for rank in ranks)
    if show.natural(cards):
        yield show.meld(f"{capital(how_many(size, 'card'))} of one suit.", [cards], "colour")
        odd = (*cards[:-1], show.card(ranks[-1], "s"))
        yield show.meld("One is of another suit.", [odd], refused=["mixed_suits"])


def _shorter_in_contracts(rules: Rules, kind: Kind, fewest: int) -> Sentence | None:
    if any(need.kind == kind and need.size < fewest for round in rules.rounds for need in round.needs):
        return say(f"A shorter {kind} will do where the contract asks for one.")
    return None


def _lowest_place(rules: Rules) -> Sentence | None:
    if rules.ace != "high":
        return None
    if rules.runs_from_3:
        return say("No run goes below the 3, not even with a wild card.", "runs_from_3")
    if all(card in rules.wild_cards(rules.round(1)) for card in rules.cards.card(2).could_be):
        return say("The lowest place in a run is the 2’s, so a wild card may stand below a 3.", "runs_from_3")
    return None


def _aces(show: ExampleFinder, length: int) -> Iterator[CardExample | None]:
    def from_place(start: int) -> list[Cards]:
        return [show.run(Window(start, length), suit) for suit in SUITS if show.card(ACE, suit) not in show.wild]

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
