"""The book's words where the round's winner gains what the others lose."""

from collections.abc import Iterator

from scorekeeper.book.blocks import Sentence, say

from .base import ScoringWords


class ZeroSumWords(ScoringWords):
    aim = (
        "The cards that you are caught with are taken off your score, and given to whoever ran out first. The "
        "highest total is best."
    )
    how = (
        "When someone goes out, everyone else adds up the cards left in their hand, and loses that many points. "
        "Whoever went out gains them all, so the scores of a round add up to nothing."
    )
    card_line = "You lose what is left in your hand, and whoever goes out gains it."

    def nobody_out(self) -> Iterator[Sentence]:
        yield say(
            "If a round ends with nobody out, the lowest hand wins it. Each other player loses the difference between "
            "their hand and that one, and the winner gains all those points.",
            "scoring",
        )
        yield say("If several share the lowest hand, nobody scores.", "scoring.tie")
