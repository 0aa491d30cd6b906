"""The ways of scoring. Each is a class that says what it asks of a hand, how it scores, who wins, and its words."""

from functools import lru_cache

from scorekeeper.rummy.rules.settings import Rules

from .bare_scores import HighestScore, LowestScore
from .base import Scoring
from .card_points import MeldedMinusHeld, Penalty, WinnerCollects, ZeroSum
from .knocks import Knocks

# By the value of the `scoring` setting.
WAYS: dict[str, type[Scoring]] = {
    way.key: way for way in (Penalty, WinnerCollects, MeldedMinusHeld, Knocks, ZeroSum, HighestScore, LowestScore)
}

__all__ = ["WAYS", "Knocks", "Scoring", "scoring_of"]


@lru_cache(maxsize=512)
def scoring_of(rules: Rules) -> Scoring:
    return WAYS[rules.scoring](rules)
