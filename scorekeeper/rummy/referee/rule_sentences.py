"""The rule behind a refusal, in one sentence."""

from collections.abc import Sequence

from scorekeeper.rummy.rules.meld_shapes import longest_set
from scorekeeper.rummy.rules.settings import Rules
from scorekeeper.rummy.rules.settings.parts import Round
from scorekeeper.rummy.rules.terms import Terms, contract_words, selector_words, wild_table_words, wild_words
from scorekeeper.rummy.words import capital, counted, listed, number_word


def rule_sentence(setting: str, rules: Rules, round: Round) -> str:
    terms = Terms(rules)
    match setting:
        case "wild" | "wild_limit" | "min_naturals":
            return _wilds(setting, rules, round)
        case "set_min" | "set_max" | "set_suits":
            return _sets(rules)
        case "run_min" | "run_suits" if rules.run_min:
            suits = f"all of one {terms.suit}" if rules.run_suits == "same" else f"in any {terms.suit}s"
            return f"A run is {rules.run_min} or more {terms.card}s in sequence, {suits}."
        case "run_min" | "run_suits":
            return _sets(rules)
        case "rounds" if round.needs:
            every = f", using every {terms.card}" if round.all_cards else ", all at once"
            return f"To go down in this round, lay {contract_words(rules, round)}{every}."
        case "rounds":
            return f"{capital(terms.a('colour'))} is all of one {terms.suit}."
        case "pack":
            lowest, highest = map(terms.rank_name, (rules.cards.lowest, rules.cards.highest))
            skips = " A skip is never melded." * bool(rules.cards.skips)
            return f"A run stays between the {lowest} and the {highest}, even with a wild.{skips}"
        case "never_melded":
            return f"{_named(rules.never_melded, rules)} go in no meld."
        case "melded_last":
            return f"{_named(rules.melded_last, rules)} are melded only in going out, as {terms.a('set')} with no wild."
        case "opening":
            wilds = (
                f"as the {terms.card} that it stands for" if rules.opening_wilds == "stands_for" else "its own value"
            )
            return (
                f"The first melds are added together{f', and a wild counts {wilds}' * bool(wild_words(rules, round))}."
            )
        case "same_rank_sets" if not round.needs:
            return f"No one lays two {terms.set}s of one {terms.rank}."
    return _SENTENCES[setting][getattr(rules, setting)].format(t=terms)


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
        "nowhere": "Wilds may never lie side by side: each two need a natural {t.card} between them.",
    },
    "wild_swap": {
        "fixed": "A wild keeps the place that it was given, and is never replaced.",
        "none": "A replaced wild stays with its meld, and moves to one end.",
        "jokers": "A replaced {t.joker} may leave its meld; any other wild stays, and moves to one end.",
    },
    "contract_sizes": {"exact": "Melds go down at exactly the {t.contract}’s size."},
    "same_suit_runs": {
        "never": "The runs of a {t.contract} must all differ in {t.suit}.",
        "not_touching": "Two runs in one {t.suit} may overlap or leave a gap, but may not meet end to end.",
        "gap_2": "Two runs in one {t.suit} need two {t.rank}s or more between them.",
    },
    "same_rank_sets": {False: "The {t.set}s of a {t.contract} must all differ in {t.rank}."},
}


def runs_needed_sentence(rules: Rules) -> str:
    """ "" where every meld counts."""
    pure, runs = rules.pure_runs_needed, rules.runs_needed
    wanted = "a pure run" if pure == 1 else f"{number_word(pure)} pure runs"
    parts = [f"No meld counts without {wanted}, which means with no wild."] if pure else []
    if runs > pure:
        parts.append(f"Without {'a run' if runs == 1 else f'{number_word(runs)} runs'}, only pure runs count.")
    return " ".join(parts)


def _named(selectors: Sequence[str], rules: Rules) -> str:
    return capital(listed(selector_words(selector, rules.cards) for selector in selectors))


def _sets(rules: Rules) -> str:
    most, terms = longest_set(rules), Terms(rules)
    size = f"{rules.set_min} or more"
    if most is not None:
        size = {0: f"{most}", 1: f"{rules.set_min} or {most}"}.get(most - rules.set_min, f"{rules.set_min} to {most}")
    suits = f", all of different {terms.suit}s" if rules.set_suits == "distinct" else ""
    return f"{capital(terms.a('set'))} is {size} {terms.card}s of one {terms.rank}{suits}."


def _wilds(setting: str, rules: Rules, round: Round) -> str:
    names, limit, card = wild_words(rules, round), rules.wild_limit, rules.cards.card_noun
    wild = f"{capital(listed(names))} are wild" if names else "Nothing is wild"
    if names == ["Wilds"]:
        wild = "A Wild stands for any card"
    if setting == "wild":
        return f"{wild}."
    if setting == "min_naturals":
        return f"{wild}, and every meld needs at least {counted(rules.min_naturals, f'natural {card}')}."
    if limit == "half":
        return f"{wild}, and at most half of a meld may be wild."
    if isinstance(limit, str):
        return f"{wild}, and a meld needs more natural {card}s than wild ones."
    if isinstance(limit, int):
        return f"{wild}, and a meld may hold {limit} at most."
    return f"{wild}. {wild_table_words(limit)}"
