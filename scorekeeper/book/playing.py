"""A turn, the discard pile, and buying."""

from collections.abc import Iterator

from scorekeeper.rummy.rules.settings import Rules
from scorekeeper.rummy.sheet.scoring import scoring_of
from scorekeeper.rummy.words import number_word

from .blocks import Blocks, Paragraph, Sentence, Steps, paragraph, say
from .phrasing import all_rounds, by_players, cards_named, has_contracts, has_opening, how_many, you_have


def turn(rules: Rules) -> Blocks:
    stock = by_players(rules, rules.draw, lambda count: how_many(count, "card"))
    if rules.discards:
        steps = [(*_draw(rules, stock), *_kept_from_you(rules)), _play(rules), _discard(rules)]
        yield paragraph(say("Every turn has the same three parts, in this order."))
    else:
        steps = [_play(rules), (say(f"Or *draw* {stock} from the stock, unseen. That ends your turn.", "draw"),)]
        yield paragraph(say("Nobody ever discards. On your turn you do one of two things.", "discards"))
    yield Steps(tuple(Paragraph(step) for step in steps))
    if not rules.down_on_first_turn:
        yield paragraph(say("Nobody may lay down a meld on their first turn of a round.", "down_on_first_turn"))
    if not rules.discards:
        return
    if not rules.buying:
        yield paragraph(say("Nobody may take a card out of turn: unlike some games, this has no buying.", "buying"))
    neighbours = "" if not rules.run_min else ", or neighbours" + " in one suit" * (rules.run_suits == "same")
    yield paragraph(
        say(
            f"If you are new to the game, keep cards that are nearly a meld, such as a pair{neighbours}. "
            "Throw away those that go with nothing, the costly ones first."
        )
    )


def _draw(rules: Rules, stock: str) -> Iterator[Sentence]:
    if rules.draw == 1 and not takes_the_pile(rules):
        yield say("*Draw* a card: either the top of the stock, unseen, or the top of the discard pile.")
    else:
        other = "the whole discard pile" if takes_the_pile(rules) else "the top of the discard pile"
        when = ", when the next chapter allows it" if takes_the_pile(rules) else ""
        yield say(f"*Draw* {stock} from the stock, unseen. Or take {other} instead{when}.", "draw", "take_discards")
    if rules.take_discards == "top":
        yield say("Only the top discard may be taken, never one beneath it.", "take_discards")
    elif rules.take_discards == "several":
        yield say(
            "You may reach deeper into the discard pile, if you take every card above the one you want and use that "
            "deepest card in a meld at once.",
            "take_discards",
        )
        yield say("So keep the discards spread out, where all can be seen.")


def takes_the_pile(rules: Rules) -> bool:
    return rules.take_discards in ("pile", "pile_to_meld")


def _kept_from_you(rules: Rules) -> Iterator[Sentence]:
    if not rules.take_wild_discard:
        yield say("You may not take a discard while a wild card is on top.", "take_wild_discard")
    if not rules.take_discard_when_down:
        yield say("Once you have melds on the table, you draw only from the stock.", "take_discard_when_down")


def pile(rules: Rules) -> Blocks:
    if not rules.discards:
        return
    if rules.take_discards == "pile":
        yield paragraph(
            say("You may take the whole discard pile on any turn, and need not meld any of it.", "take_discards"),
            say("You cannot take only a part. Keep the discards spread out, where all can be seen."),
        )
    elif rules.take_discards == "pile_to_meld":
        yield paragraph(
            say("You may take the whole discard pile only if you meld its top card at once.", "take_discards"),
            say("It may make a new meld with cards from your hand, or join a meld that you could lay off on."),
            say("Play it first, then pick up the rest, and meld what you like of that."),
            say("Of the pile, only that top card counts towards opening.") if has_opening(rules) else None,
        )
    if rules.pile_freezes:
        yield paragraph(
            say(
                f"The pile is *frozen* while there is a wild card anywhere in it, and also until {you_have(rules)} "
                "melded. To take a frozen pile, you must meld its top card with a natural pair from your hand.",
                "pile_freezes",
            ),
            say("Lay a wild card crosswise when you discard it, so that it still shows when it is covered."),
        )
    if rules.pile_blocked_by:
        cards = cards_named(rules, rules.pile_blocked_by)
        yield paragraph(
            say(f"The pile is *blocked* by {cards}: while one is on top, nobody may take it.", "pile_blocked_by")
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
    if adding and rules.lay_off_on == "own_side":
        then = f", or add cards to the melds that {you_have(rules)} there"
    return (
        say(f"*Play* to the table, if you can and want to: lay a meld face up in front of you{then}."),
        say(f"You may lay down {'only one meld' if one else 'as many melds as you like'} in a turn.", "melds_per_turn"),
    )


def _discard(rules: Rules) -> tuple[Sentence, ...]:
    if rules.throw_back and takes_the_pile(rules):
        back = "You may discard any card, even one that came from the pile."
    elif rules.throw_back:
        back = "You may discard any card, even one you have just taken from the discard pile."
    elif takes_the_pile(rules):
        back = "If the pile that you took was a single card, you may not discard that card in the same turn."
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
    limits = {rules.in_force(round).buys_allowed for _, round in all_rounds(rules)}
    if len(limits) > 1:
        usual = f"{how_many(rules.buy_limit, 'buy')} a round" if rules.buy_limit is not None else ""
        if usual and any(round.buys is None for round in rules.rounds):
            return f"Each player has {usual}, unless the list of rounds gives another number."
        return "The list of rounds says how often each player may buy."
    if (limit := limits.pop()) is None:
        return "There is no limit on buys."
    return f"Each player has {how_many(limit, 'buy')} a round."
