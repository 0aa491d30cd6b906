"""The ways of scoring. Each is a class that says what it asks of a hand, how it scores, who wins, and its words."""

from functools import lru_cache

from scorekeeper.rummy.rules.settings import Rules

from .bare_scores import HighestScore, LowestScore
from .base import Scoring
from .knocks import Knocks
from .melded_minus_held import MeldedMinusHeld
from .penalty import Penalty
from .winner_collects import WinnerCollects
from .zero_sum import ZeroSum

# By the value of the `scoring` setting.
WAYS: dict[str, type[Scoring]] = {
    way.key: way for way in (Penalty, WinnerCollects, MeldedMinusHeld, Knocks, ZeroSum, HighestScore, LowestScore)
}

__all__ = ["WAYS", "Knocks", "Scoring", "scoring_of"]


@lru_cache(maxsize=512)
def scoring_of(rules: Rules) -> Scoring:
    return WAYS[rules.scoring](rules)
