"""Adding to melds on the table, and freeing their wild cards."""

from collections.abc import Iterator

from scorekeeper.rummy.cards import JOKER
from scorekeeper.rummy.referee import judge_meld
from scorekeeper.rummy.rules.meld_shapes import longest_run, most_wilds
from scorekeeper.rummy.rules.settings import Rules
from scorekeeper.rummy.words import capital

from .blocks import Blocks, CardExample, Heading, Sentence, paragraph, say
from .examples import ExampleFinder, Groups, spread
from .phrasing import also_called, first_wild_round, has_contracts, has_opening, in_sides, the
from .scoring_words import scoring_words

SWAPS = {
    "any": "A wild card that has been replaced is *freed*, and may leave its meld.",
    "jokers": "A joker that has been replaced is *freed*, and may leave its meld. Any other wild card stays with it.",
    "none": "A wild card that has been replaced never leaves its meld.",
    "fixed": "A wild card keeps the place it was given. Nobody may replace it or move it, so say what it stands for "
    "as you play it.",
}
WHEN_FREED = {
    "going_down": "You may free a wild card in the turn in which you first lay down melds, and use it in them.",
    "any_time": "You may free a wild card on any of your turns, even before you have melds on the table.",
}
FREED = {
    "stays_on_table": "A freed wild card never comes to your hand: leave it with its meld, or move it to another on "
    "the table.",
    "play_at_once": "A wild card that you free must be played again in the same turn.",
    "to_hand": "A wild card that you free goes into your hand, to use when you like.",
}


def _when(rules: Rules) -> str:
    down = "gone down" if has_contracts(rules) else "opened" if has_opening(rules) else "laid down a meld of your own"
    has = "your side has" if in_sides(rules) and has_opening(rules) else "you have"
    if in_sides(rules) and not (has_contracts(rules) or has_opening(rules)):
        has, down = "your side has", "laid down a meld"
    return {
        "any_time": f"You may lay off on any of your turns, even before {has} {down}.",
        "once_down": f"You may lay off once {has} {down}, starting in that very turn.",
        "next_turn": f"You may lay off from the turn after {has} {down}, but not in that same turn.",
        "after_knock": scoring_words(rules).lay_off_at_end,
        "never": "There is no laying off: you may never add a card to a meld on the table.",
    }[rules.lay_off]


def laying_off(rules: Rules) -> Blocks:
    if rules.lay_off == "never":
        yield paragraph(say(_when(rules), "lay_off"), say("Every card has to find its place in your own melds."))
        return
    own = scoring_words(rules)
    why = own.why_lay_off_at_end if rules.lay_off == "after_knock" else own.whose_melds
    if rules.lay_off_on == "own_side":
        why = "You may add only to your own melds or your partner’s, never to an opponent’s."
    yield paragraph(
        say("To *lay off* is to add a card from your hand to a meld that is already on the table."),
        also_called(rules, "laying off"),
        say(_when(rules), "lay_off"),
        say(why, "lay_off_on"),
        None
        if rules.suits_last
        else say("Suits matter only in a new meld: a card laid off may be of any.", "suits_last"),
    )
    show, length = ExampleFinder(rules), rules.run_min or 0
    yield show.layoff(
        lambda _, added: capital(f"{the(added[0])} makes the run longer."),
        ((cards[:-1], cards[-1:]) for cards in show.runs(length + 1)),
    )
    yield show.layoff(
        lambda _, added: capital(f"{the(added[0])} joins the set."),
        ((cards[:-1], cards[-1:]) for cards in show.sets(rules.set_min + 1)),
    )
    yield show.layoff(
        lambda _, added: capital(f"{the(added[0])} would leave a gap."),
        ((cards[:-2], cards[-1:]) for cards in show.runs(length + 2)),
        refused=["does_not_fit", "not_in_sequence"],
    )
    if rules.rearranging:
        yield from _rearranging(show)
    if number := first_wild_round(rules):
        yield Heading("Wild cards on the table")
        yield from _adding_wilds(ExampleFinder(rules, number))
        yield from _freeing(ExampleFinder(rules, number))


def _rearranging(show: ExampleFinder) -> Blocks:
    rules = show.rules
    yield Heading("Rearranging the table")
    yield paragraph(
        say(
            "Whenever you may lay off, you may also *rearrange* the table: split its melds, join them, and move "
            "cards from one to another, to make room for your own.",
            "rearranging",
        ),
        say("You must play at least one card from your hand, and may take none back into it."),
        say("When your turn ends, every card on the table must be in a proper meld. If not, put it all back."),
    )
    for run in show.runs((rules.run_min or 0) + 1, suits="h"):
        held = tuple(show.card(run[-1].rank, suit) for suit in "sdc"[: rules.set_min - 1])
        if all(judge_meld(meld, rules, show.round).ok for meld in (run[:-1], (run[-1], *held))):
            yield show.hand("The run is on the table, and the others are in your hand.", run, held)
            yield show.hand(f"Borrow {the(run[-1])}, and both are melds.", run[:-1], (run[-1], *held))
            return


def _adding_wilds(show: ExampleFinder) -> Blocks:
    rules = show.rules
    if rules.wild_limit == "unlimited":
        yield paragraph(say("A wild card can be laid off like any other."))
        return
    if rules.wild_limit_lasts:
        text = "The limit on wild cards still holds when you lay off, so you can be left with one that fits nowhere."
    else:
        text = "The limit on wild cards holds only as a meld is first laid down. After that, you may lay off more."
    yield paragraph(say(text, "wild_limit_lasts"))
    full = [
        (size, most)
        for size in range(rules.run_min or longest_run(rules), longest_run(rules))
        if 0 < (most := most_wilds(rules, "run", size)) >= most_wilds(rules, "run", size + 1)
    ]
    if not full:
        return
    size, most = full[0]
    tries = ((cards[1:], cards[:1]) for cards in show.runs(size + 1, [0, *(at + 1 for at in spread(size, most))]))
    if rules.wild_limit_lasts:
        yield show.layoff("This run has all the wild cards it can hold.", tries, refused=["too_many_wilds"])
    else:
        yield show.layoff("Too many wild cards to go down with, but fine as a lay-off.", tries)


def _freeing(show: ExampleFinder) -> Blocks:
    rules = show.rules
    swap = say("If you hold the card that a wild card stands for, you may put it in that place.", "wild_swap")
    if rules.wild_swap == "fixed" and not rules.run_min:
        yield paragraph(say("A wild card stays in its meld. Nobody may replace it or move it.", "wild_swap"))
        return
    yield paragraph(None if rules.wild_swap == "fixed" else swap, say(SWAPS[rules.wild_swap], "wild_swap"))
    yield _swap_example(show)
    yield paragraph(*_swapping(rules))


def _swapping(rules: Rules) -> Iterator[Sentence]:
    if rules.end_wilds_move:
        moves = "A wild card at the end of a run may move to the other end, to fill the gap before a card that you add."
        yield say(moves, "end_wilds_move")
    if rules.wild_swap == "fixed":
        return
    if rules.wild_swap != "none":
        if rules.wild_swap_in_sets:
            yield say("A set gives up a wild card too, one for each natural card you add.", "wild_swap_in_sets")
        else:
            yield say("Only a run gives up its wild cards: one in a set stays there.", "wild_swap_in_sets")
        if rules.who_frees_wild == "anyone":
            yield say("You may free a wild card from anyone’s meld, your own included.", "who_frees_wild")
        else:
            yield say("You may not free a wild card from a meld of your own.", "who_frees_wild")
        if when := WHEN_FREED.get(rules.when_wild_freed):
            yield say(when, "when_wild_freed")
        yield say(FREED[rules.freed_wild], "freed_wild")
    if rules.run_min and (rules.wild_swap != "any" or rules.freed_wild == "stays_on_table"):
        yield say("A wild card that stays with its run slides to one end, and you may build on it straight away.")


def _swap_example(show: ExampleFinder) -> CardExample | None:
    rules = show.rules
    if not rules.run_min:
        return None
    sizes = range(max(rules.run_min, 3), longest_run(rules) + 1)
    size = next((size for size in sizes if most_wilds(rules, "run", size) > 0), rules.run_min)
    tries: list[Groups] = [
        (cards, (real,)) for cards in show.runs(size, [1]) if show.natural([real := show.after(cards[0])])
    ]
    if rules.wild_swap == "fixed":
        caption = "That place is taken, and the wild card will not move."
        return show.layoff(caption, tries, refused=["does_not_fit"])
    leaves = rules.wild_swap == "any" or (rules.wild_swap == "jokers" and show.wilds[0] == JOKER)
    then = "which is now free" if leaves else "which slides to an end of the run"
    return show.layoff(
        lambda meld, added: capital(f"{the(added[0])} takes the place of {the(meld[1])}, {then}."), tries, frees=leaves
    )
