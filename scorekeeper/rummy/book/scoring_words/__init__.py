"""What the book says of each way of scoring, one file for each."""

from scorekeeper.rummy.game.scoring.knocks import Knocks
from scorekeeper.rummy.game.scoring.melded_minus_held import MeldedMinusHeld
from scorekeeper.rummy.game.scoring.penalty import Penalty
from scorekeeper.rummy.game.scoring.winner_collects import WinnerCollects
from scorekeeper.rummy.rules.settings import Rules

from .base import ScoringWords
from .knocks import KnocksWords
from .melded_minus_held import MeldedMinusHeldWords
from .penalty import PenaltyWords
from .winner_collects import WinnerCollectsWords

_WORDS: dict[str, type[ScoringWords]] = {
    Penalty.key: PenaltyWords,
    WinnerCollects.key: WinnerCollectsWords,
    MeldedMinusHeld.key: MeldedMinusHeldWords,
    Knocks.key: KnocksWords,
}


def scoring_words(rules: Rules) -> ScoringWords:
    return _WORDS[rules.scoring](rules)
