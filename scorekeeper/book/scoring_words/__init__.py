"""What the book says of each way of scoring, one file for each."""

from scorekeeper.rummy.rules.settings import Rules
from scorekeeper.rummy.sheet.scoring.bare_scores import HighestScore, LowestScore
from scorekeeper.rummy.sheet.scoring.knocks import Knocks
from scorekeeper.rummy.sheet.scoring.melded_minus_held import MeldedMinusHeld
from scorekeeper.rummy.sheet.scoring.penalty import Penalty
from scorekeeper.rummy.sheet.scoring.winner_collects import WinnerCollects
from scorekeeper.rummy.sheet.scoring.zero_sum import ZeroSum

from .bare_scores import BareScoreWords
from .base import ScoringWords
from .knocks import KnocksWords
from .melded_minus_held import MeldedMinusHeldWords
from .penalty import PenaltyWords
from .winner_collects import WinnerCollectsWords
from .zero_sum import ZeroSumWords

_WORDS: dict[str, type[ScoringWords]] = {
    Penalty.key: PenaltyWords,
    WinnerCollects.key: WinnerCollectsWords,
    MeldedMinusHeld.key: MeldedMinusHeldWords,
    Knocks.key: KnocksWords,
    ZeroSum.key: ZeroSumWords,
    HighestScore.key: BareScoreWords,
    LowestScore.key: BareScoreWords,
}


def scoring_words(rules: Rules) -> ScoringWords:
    return _WORDS[rules.scoring](rules)
