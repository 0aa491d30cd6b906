"""How a round ends."""

from collections.abc import Iterator

from scorekeeper.rummy.rules.settings import Rules
from scorekeeper.rummy.words import listed

from .blocks import Blocks, Sentence, paragraph, quote, say
from .phrasing import by_players, times, you
from .scoring_words import scoring_words

EMPTY_STOCK = {
    "reshuffle": "If the stock runs out, shuffle the discards to make a new one, and play on.",
    "reshuffle_once": "If the stock runs out, shuffle the discards to make a new one. If it runs out a second time, or "
    "nobody can finish, the round is a *stalemate* and ends there.",
    "ends_round": "If the stock runs out, the round ends there, with nobody out.",
    "ends_at_two": "When the stock is down to its last two cards, the round ends with that turn, and nobody is out.",
    "play_on": "If the stock runs out, play on without drawing. When nobody can play, the round ends with nobody out.",
    "void_at_two": "If the stock is down to its last two cards and nobody has ended the round, it is *void*: "
    "throw the cards in.",
}


def going_out(rules: Rules) -> Blocks:
    own = scoring_words(rules)
    yield from own.ending()
    yield paragraph(*out_needs(rules))
    if rules.last_turn:
        then = "and then shows what melds they have" if own.scoring.melds_stay_in_hand else "to play what they can"
        after = f"When someone goes out, everyone else gets one more turn, {then}. So several may be left with nothing."
    else:
        after = own.ends_at_once
    yield paragraph(say(after, "last_turn"))
    next_deal = None
    if rules.void_redeals:
        next_deal = say("After a round that nobody ends, the same dealer deals again.", "void_redeals")
    elif rules.empty_stock != "reshuffle":
        next_deal = say("After a round that nobody ends, the deal moves on as usual.", "void_redeals")
    yield paragraph(say(EMPTY_STOCK[rules.empty_stock], "empty_stock"), next_deal)


def out_needs(rules: Rules) -> Iterator[Sentence]:
    def labels(keys: tuple[str, ...]) -> str:
        return listed((f"“{rules.events[key].label}”" for key in keys if key in rules.events), "or")

    needs = [
        f"{names} at least {by_players(rules, need.count, times)}"
        for need in rules.out_needs
        if (names := labels(need.any_of))
    ]
    if needs:
        yield quote(f"To go out, {you(rules)} must have earned {listed(needs)}.", "out_needs")
    if names := labels(rules.out_barred_by):
        yield quote(f"You may not go out while {names} applies to {you(rules)}.", "out_barred_by")
    if rules.discards and not rules.wild_last_discard:
        yield say("You may not go out by discarding a wild card.", "wild_last_discard")
