"""What cards count, and the bonuses and penalties."""

from typing import Annotated, Literal

from msgspec import Meta

from .declaring import Amount, Answer, Topic, number, setting
from .parts import MOST_EVENTS, MOST_POINTS, Count, Event, EventKey, Points

Way = Literal["penalty", "winner_collects", "melded_minus_held", "gin", "zero_sum", "highest_score", "lowest_score"]

# The ways of scoring that other settings must agree with. How each way scores is in rummy/sheet/scoring/.
WITHOUT_CARDS, FOR_TWO_ONLY, WITH_KNOCK_OUTS = {"highest_score", "lowest_score"}, {"gin"}, {"penalty"}


class Scoring(Topic, title="Card values and bonuses"):
    values: dict[str, Points] = setting(
        None, required=True, called="card values", question="What is each {card} worth?", common=True, stored=(1, 14)
    )
    events: Annotated[dict[EventKey, Event], Meta(max_length=MOST_EVENTS)] = setting(
        {},
        called="bonuses and penalties",
        question="What bonuses and penalties do you play?",
        hint="Each becomes a key to tap when you score.",
        common=True,
        stored=(1, 16),
    )
    scoring: Way = setting(
        "penalty",
        called="the way of scoring",
        question="How is a round scored?",
        asked="how to score, who wins, highest or lowest score wins",
        answers={
            "penalty": Answer(
                "The cards left count against you",
                "When a round ends, the {cards} left {in_hand} count against you, so a low score is good.",
            ),
            "winner_collects": Answer(
                "Whoever goes out scores the others’ cards",
                "The first player with no {cards} left scores the value of all that the others still hold.",
            ),
            "melded_minus_held": Answer(
                "Cards on the table, less cards in hand",
                "When a round ends, you score the {cards} that you have laid down, less those left {in_hand}.",
            ),
            "gin": Answer(
                "Knocks and undercuts, as in Gin",
                "Each player adds up their {cards} that are in no {meld}, and the one with less scores the difference.",
            ),
            "zero_sum": Answer(
                "The others lose their hands, and whoever goes out gains them",
                "When a round ends, you lose the value of the {cards} left {in_hand}, and its winner gains it all.",
            ),
            "highest_score": Answer(
                "Just a number for each player; highest wins",
                "Each player gets a score for each round, and the highest total wins.",
            ),
            "lowest_score": Answer(
                "Just a number for each player; lowest wins",
                "Each player gets a score for each round, and the lowest total wins.",
            ),
        },
        common=True,
        without_cards=True,
        stored=(1, 13),
    )
    hand_cap: Count | None = number(
        None,
        Amount("point", 1, MOST_POINTS),
        called="the most that a hand counts",
        question="Is there a most that one {hand} can count?",
        asked="limit count, most lose, full count",
        answers={None: Answer("No", "The {cards} left {in_hand} count in full, however many there are.")},
        label="Yes",
        says="The {cards} left {in_hand} never count more than {amount}.",
        stored=(2, 15),
    )
    void_scores_nothing: bool = setting(
        False,
        called="scoring a round that no one wins",
        question="If no one goes out, are the {cards} counted?",
        asked="nobody goes out",
        answers={
            False: Answer("Yes", "If a round ends with no winner, everyone’s {cards} are still counted."),
            True: Answer("No, everyone scores 0", "If a round ends with no winner, everyone scores 0."),
        },
        applies=(lambda game: game.losers_score and not game.sums_to_zero,),
        stored=(1, 12),
    )
