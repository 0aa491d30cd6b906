"""The words of the card table, with the other names that players know them by."""

from typing import NamedTuple

from scorekeeper.rummy.rules.settings import Rules
from scorekeeper.rummy.rules.settings.declaring import Condition, has_discards, has_laying_off, has_runs, has_wilds
from scorekeeper.rummy.rules.settings.melds import needs_runs
from scorekeeper.rummy.rules.terms import Terms
from scorekeeper.rummy.sheet.scoring import scoring_of


class Word(NamedTuple):
    name: str
    means: str
    also: tuple[str, ...] = ()
    used: Condition = lambda game: True


WORDS = (
    Word("Buy", "to take a discard out of turn", ("may I", "call"), lambda game: game.rules.buying),
    Word("{Contract}", "the melds that you need to go down", ("requirement",), lambda game: game.rules.has_contracts),
    Word(
        "Court card", "a jack, queen or king", ("face card", "picture card"), lambda game: "K" in game.rules.cards.ranks
    ),
    Word("Deadwood", "your {cards} that are in no meld", ("unmatched cards",), lambda game: game.knocks),
    Word("Deck", "52 cards, in four suits of thirteen", ("pack",), lambda game: game.rules.pack == "standard"),
    Word("Deuce", "a 2", used=lambda game: game.rules.cards.has_aces),
    Word("Discard pile", "the face-up {cards} that players have thrown away", ("throwaway pile",), has_discards),
    Word("Gin", "{a_hand} with no deadwood", used=lambda game: game.knocks),
    Word("Go down", "to lay your {contract} on the table", ("lay down",), lambda game: game.rules.has_contracts),
    Word("Go out", "to end the round by playing your last {card}", ("finish",), lambda game: not game.knocks),
    Word("Knock", "to end the round with little enough deadwood", ("go down",), lambda game: game.knocks),
    Word("Lay off", "to add {a_card} to a meld on the table", ("play on", "hit", "tack on"), has_laying_off),
    Word("{Long_meld}", "a meld that is long enough to earn a bonus", used=lambda game: game.rules.long_meld),
    Word("Meld", "{a_meld}", ("spread", "combination")),
    Word("Natural", "{a_card} that is not wild", ("real card",), has_wilds),
    Word("Open", "to lay down your first melds of a round", ("initial meld",), lambda game: game.rules.has_opening),
    Word("Pure {run}", "{a_run} with no {wild}", ("pure sequence", "first life"), needs_runs),
    Word("Round", "the play from one deal to the next", ("hand",)),
    Word("{Run}", "{cards} in order", ("sequence", "straight"), has_runs),
    Word("{Set}", "{cards} of one {rank}", ("book", "trio", "group", "three of a kind")),
    Word("Side", "partners who share one score", ("team",), lambda game: game.rules.partners == "usual"),
    Word("{Stock}", "the face-down {cards} that you draw from", ("draw pile",)),
    Word("Undercut", "to beat the player who knocked, by having less deadwood", used=lambda game: game.knocks),
    Word("Upcard", "the {card} turned up to start the discard pile", used=has_discards),
    Word("{Wild}", "{a_card} that can stand for any other", used=has_wilds),
)


def glossary(rules: Rules) -> list[tuple[str, str, list[str]]]:
    """List the words that a game uses, with their meanings, and the other names that it doesn't use for anything."""
    terms, scoring = Terms(rules), scoring_of(rules)
    taken = {word.lower() for pair in rules.own_words.items() for word in pair}
    return sorted(
        (terms.fill(word.name), terms.fill(word.means), [name for name in word.also if name not in taken])
        for word in WORDS
        if word.used(scoring)
    )
