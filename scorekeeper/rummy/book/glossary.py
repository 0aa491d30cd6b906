"""The words of the card table, with the other names that players know them by."""

from typing import NamedTuple

from scorekeeper.rummy.game.scoring import scoring_of
from scorekeeper.rummy.rules.settings import Rules

from .blocks import Blocks, paragraph, say
from .phrasing import first_wild_round, has_contracts


class Word(NamedTuple):
    name: str
    means: str
    also: tuple[str, ...]  # printed in the book
    anchor: str
    heard: tuple[str, ...] = ()  # only for the search


WORDS = (
    Word("Buy", "to take a discard out of turn", ("may I", "call"), "buying", ("steal", "out of turn")),
    Word("Contract", "the melds you need before you can go down", ("requirement",), "rounds", ("phase", "step")),
    Word("Court card", "a jack, queen or king", ("face card", "picture card"), "scoring", ("face", "picture", "royal")),
    Word("Deadwood", "the cards in your hand that are in no meld", ("unmatched cards",), "scoring", ("dead wood",)),
    Word("Deck", "52 cards, in four suits of thirteen", ("pack",), "need", ("how many players",)),
    Word("Deuce", "a 2", (), "wilds", ("two",)),
    Word(
        "Discard pile",
        "the face-up cards that players have thrown away",
        ("throwaway pile",),
        "turn",
        ("pick up", "discard"),
    ),
    Word("Gin", "a hand with no deadwood", (), "going-out"),
    Word(
        "Go down",
        "to lay your contract on the table",
        ("lay down", "open"),
        "going-down",
        ("come down", "put down", "get down"),
    ),
    Word("Go out", "to end the round by playing your last card", ("finish",), "going-out", ("get out",)),
    Word("Knock", "to end the round with little enough deadwood", ("go down",), "going-out"),
    Word(
        "Lay off",
        "to add a card to a meld on the table",
        ("play on", "hit", "tack on"),
        "laying-off",
        ("layoff", "add on", "build on"),
    ),
    Word("Meld", "a set or a run", ("spread", "combination"), "sets"),
    Word("Natural", "a card that is not wild", ("real card",), "wilds"),
    Word(
        "Round", "the play from one deal to the next", ("hand",), "deal", ("how many cards", "who starts", "goes first")
    ),
    Word("Run", "cards in order", ("sequence", "straight"), "runs", ("ladder", "straight flush")),
    Word(
        "Set",
        "cards of one rank",
        ("book", "trio", "group", "three of a kind"),
        "sets",
        ("triple", "triplet", "trips", "four of a kind"),
    ),
    Word("Stock", "the face-down cards that you draw from", ("draw pile",), "turn", ("stockpile", "talon")),
    Word("Undercut", "to beat the player who knocked, by having less deadwood", (), "scoring"),
    Word("Upcard", "the card turned up to start the discard pile", (), "deal", ("up card", "first card")),
    Word("Wild card", "a card that can stand for any other", (), "wilds", ("wildcard", "joker")),
)


def words(rules: Rules) -> Blocks:
    knocks = scoring_of(rules).knocks
    unused = {
        "Buy": not rules.buying,
        "Contract": not has_contracts(rules),
        "Deadwood": not knocks,
        "Gin": not knocks,
        "Go down": not has_contracts(rules),
        "Go out": knocks,
        "Knock": not knocks,
        "Lay off": rules.lay_off == "never",
        "Natural": not first_wild_round(rules),
        "Undercut": not knocks,
        "Wild card": not first_wild_round(rules),
    }
    for word in WORDS:
        if not unused.get(word.name):
            also = f" Also: {', '.join(word.also)}." if word.also else ""
            yield paragraph(say(f"*{word.name}:* {word.means}.{also}"))
