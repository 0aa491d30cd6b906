"""Wild cards: which they are, and how many a meld may hold."""

from collections.abc import Iterator
from itertools import cycle, islice

from scorekeeper.rummy.cards import JOKER
from scorekeeper.rummy.rules.meld_shapes import longest_run, most_wilds, windows
from scorekeeper.rummy.rules.settings import Rules
from scorekeeper.rummy.rules.settings.parts import Round
from scorekeeper.rummy.rules.terms import selector_words, wild_table_words
from scorekeeper.rummy.rules.validation import has_jokers
from scorekeeper.rummy.words import capital, listed, number_word

from .blocks import Blocks, CardExample, Sentence, paragraph, say
from .examples import CUT_RANK, ExampleFinder, spread
from .phrasing import first_wild_round, how_many, only_jokers, rank_word, the

TOUCHING = {
    "anywhere": "Where a meld has room for two wild cards, they may lie side by side.",
    "sets_only": "Two wild cards may never lie side by side in a run, though they may in a set.",
    "nowhere": "Two wild cards may never lie side by side. Even a set needs a natural card between each two.",
}


def wilds(rules: Rules) -> Blocks:
    if not (round_number := first_wild_round(rules)):
        return
    show = ExampleFinder(rules, round_number)
    yield paragraph(
        say(f"A *wild card* can stand for any card you are missing{', in a set or a run' if rules.run_min else ''}."),
        say(
            "Any other card is *natural*." if only_jokers(rules) else "A card that is not wild is *natural*.",
            *["wild"] * only_jokers(rules),
        ),
        *_what_is_wild(rules, round_number),
    )
    length = next((size for size in _run_lengths(rules) if most_wilds(rules, "run", size) > 0), 0)
    if length:
        yield show.meld(
            lambda cards: capital(f"{the(cards[1])} stands for {the(show.after(cards[0]))}."),
            show.runs(length, [1]),
            "run",
        )
    else:
        yield show.meld(
            lambda cards: capital(f"{the(cards[1])} stands for another {rank_word(cards[0].rank, show.pack)}."),
            show.sets(rules.set_min, [1]),
            "set",
        )
    yield paragraph(*_limits(rules))
    yield from _limit_examples(show)
    if rules.wilds_touch == "nowhere" or (rules.run_min and rules.wild_limit != 1):
        yield paragraph(say(TOUCHING[rules.wilds_touch], "wilds_touch"))
    yield _touching_example(show)
    yield from _as_itself(show)


def always_wild(rules: Rules) -> list[str]:
    return [selector_words(selector, rules.cards) for selector in sorted(rules.wild, key="joker".__eq__)]


def _what_is_wild(rules: Rules, round_number: int) -> Iterator[Sentence]:
    pack = rules.cards
    if always := always_wild(rules):
        one_card = len(always) == 1 and not always[0].endswith("s")
        if not only_jokers(rules):
            yield say(f"The {always[0]} is wild." if one_card else f"{capital(listed(always))} are wild.", "wild")
        if JOKER in rules.wild_cards(Round()) and has_jokers(rules):
            yield say("In these pictures, wild cards are tinted.")
    if rules.cut_wild:
        yield say(f"The rank that is cut after the deal is wild{' as well' if always else ''}.", "cut_wild")
        if not rules.round(round_number).wild_rank:
            yield say(f"The examples suppose that a {CUT_RANK} was cut.")
    if ranks := [round.wild_rank for round in rules.rounds if round.wild_rank]:
        which = "Each round has its" if len(ranks) == len(rules.rounds) else "Some rounds have their"
        yield say(f"{which} own wild rank{' as well' if always else ''}, given in the list of rounds.", "rounds")
        if rank := rules.round(round_number).wild_rank:
            yield say(
                f"These examples are from round {round_number}, when {rank_word(pack.ranks[rank], pack)}s are wild."
            )


def limit_words(rules: Rules) -> str:
    limit = rules.wild_limit
    if isinstance(limit, int):
        return f"A meld may hold {'at most ' if limit else ''}{how_many(limit, 'wild card')}, however long it is."
    if isinstance(limit, dict):
        shorter = min(map(int, limit)) > min(rules.set_min, rules.run_min or rules.set_min)
        return wild_table_words(limit) + " A shorter one may hold none." * shorter
    return {
        "unlimited": "A meld may hold any number of wild cards.",
        "half": "At most half the cards in a meld may be wild.",
        "under_half": "A meld must have more natural cards than wild ones.",
    }[limit]


def _limits(rules: Rules) -> Iterator[Sentence]:
    yield say(capital(limit_words(rules)), "wild_limit")
    if rules.min_naturals:
        yield say(f"Every meld needs at least {how_many(rules.min_naturals, 'natural card')}.", "min_naturals")
    elif most_wilds(rules, "set", rules.set_min) >= rules.set_min:
        yield say("A meld may even be made of nothing but wild cards.", "min_naturals")


def _run_lengths(rules: Rules) -> range:
    return range(rules.run_min, longest_run(rules) + 1) if rules.run_min else range(0)


def _limit_examples(show: ExampleFinder) -> Iterator[CardExample | None]:
    rules = show.rules
    length = next((size for size in _run_lengths(rules) if most_wilds(rules, "run", size) > 1), 0)
    if length:
        most = most_wilds(rules, "run", length)
        caption = f"{capital(how_many(most, 'wild card'))} in {number_word(length)}: as many as it can hold."
        yield show.meld(caption, show.runs(length, spread(length, most)), "run")
    elif not rules.run_min and (size := rules.long_meld) and (most := most_wilds(rules, "set", size)) > 0:
        caption = f"{capital(how_many(most, 'wild card'))} in {number_word(size)}: as many as it can hold."
        yield show.meld(caption, show.sets(size, range(size - most, size)), "set")
    size = rules.set_min
    too_many = max(most_wilds(rules, "set", size) + 1, 1)
    if too_many <= size:
        caption = f"{capital(how_many(too_many, 'wild card'))} in {number_word(size)} is too many."
        if (naturals := size - too_many) < rules.min_naturals:
            caption = f"Only {how_many(naturals, 'natural card')}." if naturals else "There is no natural card."
        yield show.meld(caption, show.sets(size, range(size - too_many, size)), refused=["too_many_wilds"])


def _touching_example(show: ExampleFinder) -> CardExample | None:
    rules = show.rules
    length = next((size for size in _run_lengths(rules) if size > 3 and most_wilds(rules, "run", size) > 1), 0)
    if not length:
        return None
    tries = show.runs(length, [1, 2])
    if rules.wilds_touch == "anywhere":
        return show.meld("Two wild cards side by side.", tries, "run")
    return show.meld("The two wild cards would have to touch.", tries, refused=["wilds_touch"])


def _as_itself(show: ExampleFinder) -> Blocks:
    rules = show.rules
    if not (ranked := [card for card in show.wilds if card != JOKER]):
        return
    rank = rank_word(ranked[0].rank, show.pack)
    text = {
        True: f"A wild {rank} in its own place is simply that card, and counts as natural.",
        False: f"A wild {rank} always counts as wild, even in its own place.",
        "runs": f"A wild {rank} in its own place in a run, and of that suit, counts as natural. In a set it is wild.",
        "sets": f"Wild {rank}s may make a set of their own, as natural cards. In a run they always count as wild.",
    }[rules.wild_as_itself]
    yield paragraph(say(text, "wild_as_itself"))
    if rules.wild_as_itself == "runs" and rules.run_min:
        own, size = ranked[0], max(rules.run_min, 4)
        places = (window for window in reversed(windows(rules, size)) if own.rank in window.ranks[:-2])
        runs = (show.run(window, own.suit) for window in places)
        helped = ((*cards[:-2], show.wilds[0], cards[-1]) for cards in runs)
        yield show.meld(f"The {own.pretty} is itself, so this run has only one wild card.", helped, "run")
    tries = [tuple(islice(cycle(card for card in ranked if card.rank == ranked[0].rank), rules.set_min))]
    if rules.wild_as_itself in (True, "sets"):
        yield show.meld(f"A set of {rank}s, each standing for itself.", tries, "set")
    else:
        yield show.meld(f"These are all wild, so they are no set of {rank}s.", tries, refused=["too_many_wilds"])
