"""The rule behind a refusal, in one sentence."""

from scorekeeper.rummy.rules.meld_shapes import longest_set
from scorekeeper.rummy.rules.settings import Round, Rules
from scorekeeper.rummy.words import capital, contract_words, counted, listed, wild_table_words, wild_words


def rule_sentence(setting: str, rules: Rules, round: Round) -> str:
    if setting in ("wild", "wild_limit", "min_naturals"):
        return _wilds(setting, rules, round)
    if setting in ("set_min", "set_max", "set_suits"):
        return _sets(rules)
    if setting in ("run_min", "run_suits"):
        suits = "all of one suit" if rules.run_suits == "same" else "in any suits"
        return f"A run is {rules.run_min} or more cards in sequence, {suits}."
    if setting == "rounds":
        every = ", using every card" if round.all_cards else ", all at once"
        return f"To go down in this round, lay {contract_words(rules, round)}{every}."
    return _SENTENCES[setting][getattr(rules, setting)]


_SENTENCES: dict[str, dict[object, str]] = {
    "ace": {
        "high": "A run goes from the 2 up to the ace.",
        "low": "A run goes from the ace up to the king.",
        "either": "An ace may begin a run or end it, but not lie in the middle.",
        "wrap": "A run may go round the corner, and has each rank once at most.",
    },
    "runs_from_3": {True: "A run goes from the 3 up to the ace, and not even a wild goes lower."},
    "wilds_touch": {
        "sets_only": "Wilds may not lie side by side in a run.",
        "nowhere": "Wilds may never lie side by side: each two need a natural card between them.",
    },
    "wild_swap": {
        "fixed": "A wild keeps the place that it was given, and is never replaced.",
        "none": "A replaced wild stays with its meld, and moves to one end.",
        "jokers": "A replaced joker may leave its meld; any other wild stays, and moves to one end.",
    },
    "contract_sizes": {"exact": "Melds go down at exactly the contract’s size."},
    "same_suit_runs": {
        "never": "The runs of a contract must all differ in suit.",
        "not_touching": "Two runs in one suit may overlap or leave a gap, but may not meet end to end.",
        "gap_2": "Two runs in one suit need two ranks or more between them.",
    },
    "same_rank_sets": {False: "The sets of a contract must all differ in rank."},
}


def _sets(rules: Rules) -> str:
    most = longest_set(rules)
    size = f"{rules.set_min} or more"
    if most is not None:
        size = {0: f"{most}", 1: f"{rules.set_min} or {most}"}.get(most - rules.set_min, f"{rules.set_min} to {most}")
    return f"A set is {size} cards of one rank{', all of different suits' if rules.set_suits == 'distinct' else ''}."


def _wilds(setting: str, rules: Rules, round: Round) -> str:
    wild = f"{capital(listed(wild_words(rules, round)))} are wild" if wild_words(rules, round) else "Nothing is wild"
    limit = rules.wild_limit
    if setting == "wild":
        return f"{wild}."
    if setting == "min_naturals":
        return f"{wild}, and every meld needs at least {counted(rules.min_naturals, 'natural card')}."
    if limit == "half":
        return f"{wild}, and at most half of a meld may be wild."
    if isinstance(limit, str):
        return f"{wild}, and a meld needs more natural cards than wild ones."
    if isinstance(limit, int):
        return f"{wild}, and a meld may hold {limit} at most."
    return f"{wild}. {wild_table_words(limit)}"
