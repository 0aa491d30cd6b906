"""The referee: judges melds, declared contracts and lay-offs, and says why in a player's words."""

from .advice import Advice, advise_contract, advise_layoff, advise_meld, short_hand_warning
from .contracts import judge_contract
from .layoffs import fitting_cards, judge_layoff, readings_as_laid
from .melds import judge_meld
from .verdict import Reading, Refusal, Verdict

__all__ = [
    "Advice",
    "Reading",
    "Refusal",
    "Verdict",
    "advise_contract",
    "advise_layoff",
    "advise_meld",
    "fitting_cards",
    "judge_contract",
    "judge_layoff",
    "judge_meld",
    "readings_as_laid",
    "short_hand_warning",
]
