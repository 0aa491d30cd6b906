"""The book's words where cards on the table score."""

from itertools import chain, islice

from scorekeeper.book.blocks import Cards
from scorekeeper.book.examples import ExampleFinder

from .base import ANN, BOB, ScoringWords


class MeldedMinusHeldWords(ScoringWords):
    aim = (
        "You score for the cards you put on the table, and lose points for those still in your hand when the round "
        "ends. The highest total is best."
    )
    how = (
        "When a round ends, everyone adds up the cards they put on the table, and takes away the cards left in their "
        "hand. A score can be less than nothing."
    )
    card_line = "Your cards on the table, less those in your hand."
    whose_melds = (
        "The meld may be anyone’s, but the card scores for you: keep it in front of you, and say where it belongs."
    )
    best_total_wins = "The player with the {best} total wins, whoever went out last."

    def example_cards(self) -> tuple[dict[int, Cards], dict[int, Cards]]:
        rules, show = self.rules, ExampleFinder(self.rules)
        anns = chain(show.runs(max(rules.run_min or 0, 5)), islice(show.sets(rules.set_min), 1, None))
        melded = {ANN: next(anns, ()), BOB: next(show.sets(rules.set_min), ())}
        return {BOB: (show.card(13, "s"), show.card(5, "d"))}, melded
