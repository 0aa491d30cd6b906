"""Who plays, and with what."""

from typing import Literal

from .declaring import Amount, Answer, Game, Topic, number, setting
from .parts import ByCount, Seats


def _can_have_sides(game: Game) -> bool:
    rules = game.rules
    return game.takes_sides and rules.players[1] >= 4 and rules.progress == "together" and not rules.last_one_in_wins


class Table(Topic, title="Players and decks"):
    players: tuple[Seats, Seats] = setting(
        None,
        required=True,
        called="the number of players",
        question="How many can play?",
        asked="how many players can play, 2 players, 3 players",
        common=True,
        without_cards=True,
        stored=(1, 2),
    )
    partners: Literal["optional", "usual", "never"] = setting(
        "optional",
        called="partners",
        question="Do you play as partners?",
        default_unsaid=True,
        asked="teams, pairs, play with partners",
        answers={
            "usual": Answer("Usually", "With four players, you usually play as partners, who share one score."),
            "optional": Answer("Sometimes", "Everyone plays alone, unless you agree to be partners with one score."),
            "never": Answer("Never", "Everyone plays alone, with no partner."),
        },
        applies=(_can_have_sides,),
        common=True,
        stored=(2, 3),
    )
    pack: Literal["standard", "stars", "numbers", "tiles"] = setting(
        "standard",
        called="the pack",
        question="What do you play with?",
        asked="what cards are used",
        default_unsaid=True,
        answers={
            "standard": Answer("Ordinary cards", "You play with ordinary playing cards."),
            "stars": Answer("Five suits, 3 to king", "The cards go from 3 to king, in five suits. The fifth is stars."),
            "numbers": Answer(
                "Cards from 1 to 12, and skips", "The cards go from 1 to 12 in four colours, with skips."
            ),
            "tiles": Answer("Tiles from 1 to 13", "You play with tiles that go from 1 to 13, in four colours."),
        },
        hint="Card values and wilds are carried over. Look at them afterwards.",
        common=True,
        stored=(2, 4),
    )
    decks: ByCount = number(
        1,
        Amount("{deck}", 1, 12, by="players"),
        called="decks",
        question="How many {decks} of {cards} do you use?",
        asked="how many decks need use, how many jokers",
        says="You need {amount}.",
        hint="One of each {card} makes {a_deck}, so two of each make two {decks}.",
        common=True,
        stored=(1, 5),
    )
    jokers: ByCount = number(
        0,
        Amount("{joker}", 0, 48, by="players", each_deck=True),
        called="the number of jokers",
        question="How many jokers, in all?",
        asked="use jokers",
        answers={0: Answer("None", "Play with no {jokers}.")},
        label="This many",
        says="Mix in {amount}.",
        common=True,
        stored=(1, 6),
    )
