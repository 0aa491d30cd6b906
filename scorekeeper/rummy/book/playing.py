"""A turn, and buying."""

from scorekeeper.rummy.game.scoring import scoring_of
from scorekeeper.rummy.rules.settings import Rules
from scorekeeper.rummy.words import number_word

from .blocks import Blocks, Paragraph, Sentence, Steps, paragraph, say
from .phrasing import all_rounds, has_contracts, how_many


def turn(rules: Rules) -> Blocks:
    steps = (_draw(rules), _play(rules), _discard(rules))
    yield paragraph(say("Every turn has the same three parts, in this order."))
    yield Steps(tuple(Paragraph(step) for step in steps))
    if not rules.buying:
        yield paragraph(say("Nobody may take a card out of turn: unlike some games, this has no buying.", "buying"))
    yield paragraph(
        say(
            "If you are new to the game, keep cards that are nearly a meld, such as a pair, or neighbours in one suit. "
            "Throw away those that go with nothing, the costly ones first."
        )
    )


def _draw(rules: Rules) -> tuple[Sentence, ...]:
    first = say("*Draw* a card: either the top of the stock, unseen, or the top of the discard pile.")
    if rules.take_discards == "top":
        return first, say("Only the top discard may be taken, never one beneath it.", "take_discards")
    return (
        first,
        say(
            "You may reach deeper into the discard pile, if you take every card above the one you want and use that "
            "deepest card in a meld at once.",
            "take_discards",
        ),
        say("So keep the discards spread out, where all can be seen."),
    )


def _play(rules: Rules) -> tuple[Sentence, ...]:
    one = rules.melds_per_turn == "one"
    if scoring_of(rules).melds_stay_in_hand:
        return (say("*Sort* your hand. See which melds you have and which card you can best spare, but show nothing."),)
    adding = rules.lay_off not in ("never", "after_knock")
    if has_contracts(rules):
        then = ", and after that adding cards to the melds on the table" if adding else ""
        first = say(f"*Play* to the table, if you can and want to. That means laying down your contract{then}.")
        if one:
            return first, say("Apart from your contract, you may add to only one meld in a turn.", "melds_per_turn")
        return (first,)
    then = ", or add cards to the melds already there" if adding else ""
    return (
        say(f"*Play* to the table, if you can and want to: lay a meld face up in front of you{then}."),
        say(f"You may lay down {'only one meld' if one else 'as many melds as you like'} in a turn.", "melds_per_turn"),
    )


def _discard(rules: Rules) -> tuple[Sentence, ...]:
    if rules.throw_back:
        back = "You may discard any card, even one you have just taken from the discard pile."
    else:
        back = "A card you took from the discard pile may not be thrown back in the same turn."
    return say("*Discard* one card, face up on the discard pile. That ends your turn."), say(back, "throw_back")


def buying(rules: Rules) -> Blocks:
    if not rules.buying:
        return
    if rules.buy_timing == "after_draw":
        when = "You can buy only after the player whose turn it is has passed the card up, by drawing from the stock."
    else:
        when = "A buy is settled before the player whose turn it is draws. They have first claim on the card."
    if rules.buy_penalty:
        cards = "penalty card" if rules.buy_penalty == 1 else "penalty cards"
        price = f"With the card you buy, you must take {number_word(rules.buy_penalty)} *{cards}* from the stock."
    else:
        price = "A buy is free: you take the discard, and no penalty card with it."
    yield paragraph(
        say("Sometimes the very card you need is thrown away, and your turn is a long way off."),
        say("You may *buy* a discard out of turn, by calling “May I?”", "buying"),
        say(when, "buy_timing"),
        say(price, "buy_penalty"),
        say("Buying is not a turn: you neither play nor discard, and the game carries on from where it was."),
    )
    if rules.buy_priority == "nearest":
        who = "If several players want the card, it goes to the one whose turn would come soonest."
    else:
        who = "If several players want the card, it goes to whoever asked first."
    if rules.buy_when_down:
        down = "You may still buy after you have put melds on the table."
    else:
        down = "Once you have put melds on the table, you may not buy."
    yield paragraph(
        say(who, "buy_priority"),
        say("Only the newest discard is for sale. A card that has once been covered can never be bought."),
        say(buy_limit(rules), "buy_limit", "rounds"),
        say(down, "buy_when_down"),
        say("Think before you buy: every card you take is one more to get rid of."),
    )


def buy_limit(rules: Rules) -> str:
    limits = {rules.buys_allowed(round) for _, round in all_rounds(rules)}
    if len(limits) > 1:
        usual = f"{how_many(rules.buy_limit, 'buy')} a round" if rules.buy_limit is not None else ""
        if usual and any(round.buys is None for round in rules.rounds):
            return f"Each player has {usual}, unless the list of rounds gives another number."
        return "The list of rounds says how often each player may buy."
    if (limit := limits.pop()) is None:
        return "There is no limit on buys."
    return f"Each player has {how_many(limit, 'buy')} a round."
