"""The book's words where whoever goes out scores the other hands."""

from collections.abc import Mapping

from scorekeeper.rummy.sheet import Cell
from scorekeeper.rummy.words import signed

from .base import ANN, ScoringWords


class WinnerCollectsWords(ScoringWords):
    aim = (
        "Whoever is first to run out of cards scores for all the cards that the others still hold, and the highest "
        "total is best."
    )
    how = "Whoever goes out scores the value of every card left in the other players’ hands. Nobody else scores."
    card_line = "Whoever goes out scores the other hands."

    def example_scores(self, cells: Mapping[int, Cell]) -> str:
        return f"Ann collects it all, and scores {signed(cells[ANN].score or 0)}."
