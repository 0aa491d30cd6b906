"""The referee: judges melds, declared contracts, openings and lay-offs, and says why in a player's words."""

from .advice import Advice, advise_contract, advise_layoff, advise_meld, advise_opening, short_hand_warning
from .contracts import judge_contract
from .layoffs import kinds_as_laid, readings_as_laid
from .melds import going_out_warning, judge_meld
from .openings import judge_opening
from .rearranging import fitting_cards, judge_layoff
from .verdict import Reading, Refusal, Verdict

__all__ = [
    "Advice",
    "Reading",
    "Refusal",
    "Verdict",
    "advise_contract",
    "advise_layoff",
    "advise_meld",
    "advise_opening",
    "fitting_cards",
    "going_out_warning",
    "judge_contract",
    "judge_layoff",
    "judge_meld",
    "judge_opening",
    "kinds_as_laid",
    "readings_as_laid",
    "short_hand_warning",
]
