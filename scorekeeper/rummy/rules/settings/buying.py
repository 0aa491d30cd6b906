"""Taking a discard out of turn."""

from typing import Annotated, Literal

from msgspec import Meta

from .declaring import Amount, Answer, Game, Topic, number, setting, switch
from .parts import Few


def _has_buying(game: Game) -> bool:
    return bool(game.rules.buying)


class Buying(Topic, title="Buying"):
    buying: bool = switch(
        False,
        called="buying",
        question="May you take a discard out of turn?",
        default_unsaid=True,
        asked="take a card not my turn",
        yes="You may take the top discard out of turn, if the player whose turn it is doesn’t want it. "
        "That is called buying.",
        no="There is no buying: only the player whose turn it is may take a discard.",
        hint="Some call it buying, and some say “May\u00a0I?”",
        applies=(lambda game: game.rules.buying or (game.rules.discards and not game.knocks),),
        common=True,
        stored=(1, 52),
    )
    buy_penalty: Annotated[int, Meta(ge=0, le=5)] = number(
        1,
        Amount("extra {card}", 0, 5),
        called="the price of a buy",
        question="How many extra {cards} come with a buy?",
        asked="how many extra cards, cost, penalty for buying",
        answers={0: Answer("None", "Taking a discard out of turn costs you nothing.")},
        label="This many",
        says="When you take a discard out of turn, you must also draw {amount} from the face-down {stock}.",
        applies=(_has_buying,),
        common=True,
        stored=(1, 53),
    )
    buy_limit: Few | None = number(
        None,
        Amount("discard", 0, 20),
        called="the limit on buys",
        question="How many buys does each player get in a round?",
        asked="how many buys, many times buy, limit",
        answers={None: Answer("No limit", "You may take discards out of turn as often as you like.")},
        label="A limit",
        says="Each player may take at most {amount} out of turn in a round.",
        applies=(_has_buying,),
        in_round="buys",
        common=True,
        stored=(1, 54),
    )
    buy_priority: Literal["nearest", "first_to_ask"] = setting(
        "nearest",
        called="who gets a buy",
        question="If several want the discard, who gets it?",
        asked="two players both want same card, priority",
        answers={
            "nearest": Answer(
                "Whoever plays soonest", "If several want a discard out of turn, the one who plays soonest gets it."
            ),
            "first_to_ask": Answer(
                "Whoever asked first", "If several want a discard out of turn, the one who asked first gets it."
            ),
        },
        applies=(_has_buying,),
        common=True,
        stored=(1, 55),
    )
    buy_when_down: bool = switch(
        True,
        called="buying once down",
        question="May you buy once you are down?",
        asked="buy after going down, buy once cards are on the table",
        yes="You may take a discard out of turn even after you have laid down {melds}.",
        no="Once you have laid down {melds}, you may no longer take a discard out of turn.",
        applies=(_has_buying,),
        common=True,
        stored=(1, 56),
    )
    buy_timing: Literal["after_draw", "before_draw"] = setting(
        "after_draw",
        called="when a buy is settled",
        question="When is a buy settled?",
        asked="when to ask for a buy, too late",
        answers={
            "after_draw": Answer(
                "After the player in turn draws",
                "You may take a discard out of turn only after the player whose turn it is has drawn.",
            ),
            "before_draw": Answer(
                "Before they draw", "To take a discard out of turn, ask before the player whose turn it is draws."
            ),
        },
        applies=(_has_buying,),
        common=True,
        stored=(1, 57),
    )
