"""The words of the card table, with the other names that players know them by."""

from typing import NamedTuple

from scorekeeper.rummy.rules.settings import Rules
from scorekeeper.rummy.sheet.scoring import scoring_of

from .blocks import Blocks, Sentence, paragraph
from .phrasing import first_wild_round, has_contracts, has_opening, in_sides
from .vocabulary import vocabulary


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
    Word("Long meld", "a meld that is long enough to earn a bonus", ()),
    Word("Meld", "a set or a run", ("spread", "combination")),
    Word("Natural", "a card that is not wild", ("real card",)),
    Word("Open", "to lay down your first melds of a round", ("initial meld",), ("first meld", "minimum meld")),
    Word("Pure run", "a run with no card acting as a wild card", ("pure sequence", "first life")),
    Word("Round", "the play from one deal to the next", ("hand",)),
    Word("Run", "cards in order", ("sequence", "straight"), ("ladder", "straight flush")),
    Word(
        "Set",
        "cards of one rank",
        ("book", "trio", "group", "three of a kind"),
        ("triple", "triplet", "trips", "four of a kind"),
    ),
    Word("Side", "partners who share one score", ("team",), ("partnership",)),
    Word("Stock", "the face-down cards that you draw from", ("draw pile",), ("stockpile", "talon")),
    Word("Undercut", "to beat the player who knocked, by having less deadwood", ()),
    Word("Upcard", "the card turned up to start the discard pile", (), ("up card",)),
    Word("Wild card", "a card that can stand for any other", (), ("wildcard",)),
)


def words(rules: Rules) -> Blocks:
    """Already in the game's own words, since the other names must stay as they are."""
    own = vocabulary(rules)
    for word in sorted(words_used(rules), key=lambda word: own(word.name)):
        names = other_names(word, rules)
        also = f" Also: {', '.join(names)}." if names else ""
        means = "a set" if word.name == "Meld" and not rules.run_min else word.means
        yield paragraph(Sentence(("", f"{own(word.name)}:", f" {own(means)}.{also}")))


def other_names(word: Word, rules: Rules) -> list[str]:
    """Without those that mean something else in this game, and with the usual name if the game has its own."""
    taken = {own.lower() for own in rules.own_words.values()} | ({"open"} if has_opening(rules) else set())
    usual = [word.name.lower()] if word.name.lower() in rules.own_words.keys() - {"long meld"} else []
    return [*usual, *(name for name in word.also if name not in taken and name not in rules.own_words)]


def words_used(rules: Rules) -> list[Word]:
    knocks, pack = scoring_of(rules).knocks, rules.cards
    unused = {
        "Buy": not rules.buying,
        "Contract": not has_contracts(rules),
        "Court card": pack.numbered,
        "Deck": rules.pack != "standard",
        "Deuce": not pack.has_aces,
        "Discard pile": not rules.discards,
        "Upcard": not rules.discards,
        "Long meld": not rules.long_meld,
        "Open": not has_opening(rules),
        "Pure run": not (rules.pure_runs_needed or rules.runs_needed),
        "Run": not rules.run_min,
        "Side": not in_sides(rules),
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
    return [word for word in WORDS if not unused.get(word.name)]
