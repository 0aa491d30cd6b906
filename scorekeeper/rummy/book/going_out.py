"""How a round ends: by going out, or by knocking."""

from scorekeeper.rummy.cards import Card
from scorekeeper.rummy.errors import RummyError
from scorekeeper.rummy.referee.solver import least_deadwood
from scorekeeper.rummy.rules.settings import Rules
from scorekeeper.rummy.words import listed, signed

from .blocks import Blocks, CardExample, paragraph, say
from .examples import ExampleFinder
from .phrasing import melds_stay_in_hand

LAST_DISCARD = {
    "optional": "Your last card may go on the table or be discarded: you do not need a discard to go out.",
    "required": "You must go out with a discard, so always keep one card back for it.",
    "barred": "You may not go out with a discard: your last card has to be played on the table.",
    "floating": "You must go out with a discard. If you play your last card to the table instead, you are *floating*: "
    "on each turn you draw from the stock, and play that card if you can. When you cannot, you discard it and are out.",
}
LAST_DISCARD_FROM_HAND = {
    "optional": "If the card you drew fits as well, you may go out without a discard.",
    "required": "You must go out with a discard, even if every card would fit.",
    "barred": "You may not go out with a discard: the card you drew has to fit as well.",
    "floating": "You must go out with a discard. If you show every card and have none to throw, you are *floating*: "
    "on each turn you draw from the stock, and add that card if it fits. When it does not, you discard it and are out.",
}
EMPTY_STOCK = {
    "reshuffle": "If the stock runs out, shuffle the discards to make a new one, and play on.",
    "reshuffle_once": "If the stock runs out, shuffle the discards to make a new one. If it runs out a second time, or "
    "nobody can finish, the round is a *stalemate* and ends there.",
    "ends_round": "If the stock runs out, the round ends there, with nobody out.",
    "void_at_two": "If the stock is down to its last two cards and nobody has ended the round, it is *void*: "
    "throw the cards in.",
}
# A run, a set, and three cards that fit neither.
TO_KNOCK_WITH = (
    *(Card(rank, "h") for rank in (5, 6, 7, 8)),
    *(Card(12, suit) for suit in "sdc"),
    *(Card(1, "c"), Card(2, "d"), Card(4, "s")),
)


def going_out(rules: Rules) -> Blocks:
    if rules.scoring == "gin":
        yield from _knocking(rules)
    elif melds_stay_in_hand(rules):
        yield paragraph(
            say("When every card you are keeping is in a meld, lay them face up on your turn. You have *gone out*."),
            say(LAST_DISCARD_FROM_HAND[rules.last_discard], "last_discard"),
        )
    else:
        face_down = rules.last_discard != "barred" and not rules.last_turn
        yield paragraph(
            say("Get rid of the last card in your hand and you have *gone out*."),
            say(LAST_DISCARD[rules.last_discard], "last_discard"),
            say("By custom, a last discard goes face down.") if face_down else None,
            say("A round that takes every card is the exception: it ends with no discard.")
            if rules.last_discard != "barred" and any(round.all_cards for round in rules.rounds)
            else None,
        )
    if rules.last_turn:
        then = "and then shows what melds they have" if melds_stay_in_hand(rules) else "to play what they can"
        after = f"When someone goes out, everyone else gets one more turn, {then}. So several may be left with nothing."
    elif rules.scoring == "gin":
        after = "A knock ends the play at once: your opponent does not get another turn."
    else:
        after = "The round ends the moment someone goes out: nobody else gets another turn."
    yield paragraph(say(after, "last_turn"))
    next_deal = None
    if rules.void_redeals:
        next_deal = say("After a round that nobody ends, the same dealer deals again.", "void_redeals")
    elif rules.empty_stock != "reshuffle":
        next_deal = say("After a round that nobody ends, the deal moves on as usual.", "void_redeals")
    yield paragraph(say(EMPTY_STOCK[rules.empty_stock], "empty_stock"), next_deal)


def _knocking(rules: Rules) -> Blocks:
    limit = rules.gin.knock_limit
    if limit == "upcard":
        may = (
            "The card turned up at the deal sets the limit: you may *knock* when your deadwood is worth no more than "
            "that card. If it is an ace, you may knock only with no deadwood at all."
        )
    elif limit:
        may = f"You may *knock* when your deadwood adds up to {limit} or less."
    else:
        may = "You may *knock* only when you have no deadwood at all."
    yield paragraph(
        say(
            "You end a round by knocking. After you draw, add up the cards that fit no meld, less the one you will "
            "discard: that is your deadwood. “Scoring” gives each card’s value."
        ),
        say(may, "gin.knock_limit"),
        say(
            "To knock, put your discard face down and spread your hand, with the melds apart from the deadwood. Your "
            "opponent then does the same."
        ),
    )
    yield _hand_to_knock_with(rules)
    yield paragraph(
        say("A hand with no deadwood is *gin*."),
        say("You never have to knock: waiting for gin scores more, but gives your opponent time.") if limit else None,
        say("If the card you drew fits as well, so that you need no discard, you have *big gin*.", "events")
        if "big_gin" in rules.events
        else None,
        say(LAST_DISCARD_FROM_HAND[rules.last_discard], "last_discard") if rules.last_discard != "required" else None,
    )


def _hand_to_knock_with(rules: Rules) -> CardExample | None:
    """A whole hand, sorted by the solver into its melds and its deadwood."""
    round, limit = rules.round(1), rules.gin.knock_limit
    if rules.cards_dealt(round, 2) != len(TO_KNOCK_WITH):
        return None
    try:
        found = least_deadwood(TO_KNOCK_WITH, rules, round)
    except RummyError:
        return None
    if not found.melds or len(found.left) < 2:
        return None
    if isinstance(limit, str):
        verdict = "You may knock if the card turned up was worth at least that."
    else:
        verdict = "You may knock." if found.points <= limit else "That is too much to knock with."
    left = tuple(sorted(found.left))
    caption = f"After the discard, only the {listed(card.pretty for card in left)} fit no meld"
    caption += f": deadwood of {signed(found.points)}. {verdict}"
    return ExampleFinder(rules).hand(caption, *(tuple(meld.cards) for meld in found.melds), left)
