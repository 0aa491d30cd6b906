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
    heard: tuple[str, ...] = ()  # only for the search


WORDS = (
    Word("Buy", "to take a discard out of turn", ("may I", "call"), ("steal", "out of turn")),
    Word("Contract", "the melds you need before you can go down", ("requirement",), ("phase",)),
    Word("Court card", "a jack, queen or king", ("face card", "picture card"), ("picture", "royal")),
    Word("Deadwood", "the cards in your hand that are in no meld", ("unmatched cards",), ("dead wood",)),
    Word("Deck", "52 cards, in four suits of thirteen", ("pack",)),
    Word("Deuce", "a 2", ()),
    Word(
        "Discard pile",
        "the face-up cards that players have thrown away",
        ("throwaway pile",),
    ),
    Word("Gin", "a hand with no deadwood", ()),
    Word(
        "Go down",
        "to lay your contract on the table",
        ("lay down", "open"),
        ("come down", "get down"),
    ),
    Word("Go out", "to end the round by playing your last card", ("finish",), ("get out",)),
    Word("Knock", "to end the round with little enough deadwood", ("go down",)),
    Word(
        "Lay off",
        "to add a card to a meld on the table",
        ("play on", "hit", "tack on"),
        ("layoff", "add on", "build on"),
    ),
    Word("Meld", "a set or a run", ("spread", "combination")),
    Word("Natural", "a card that is not wild", ("real card",)),
    Word("Round", "the play from one deal to the next", ("hand",)),
    Word("Run", "cards in order", ("sequence", "straight"), ("ladder", "straight flush")),
    Word(
        "Set",
        "cards of one rank",
        ("book", "trio", "group", "three of a kind"),
        ("triple", "triplet", "trips", "four of a kind"),
    ),
    Word("Stock", "the face-down cards that you draw from", ("draw pile",), ("stockpile", "talon")),
    Word("Undercut", "to beat the player who knocked, by having less deadwood", ()),
    Word("Upcard", "the card turned up to start the discard pile", (), ("up card",)),
    Word("Wild card", "a card that can stand for any other", (), ("wildcard",)),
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
