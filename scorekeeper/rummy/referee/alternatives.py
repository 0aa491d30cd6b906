"""Other common settings, under which a refused play would stand."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from scorekeeper.rummy.errors import RummyError
from scorekeeper.rummy.rules.document import changed
from scorekeeper.rummy.rules.settings import Rules
from scorekeeper.rummy.rules.terms import Terms

from .verdict import Reason, Verdict


class Alternative(NamedTuple):
    """A change to one setting. `label` completes "Some tables allow it: …"."""

    setting: str
    value: Any
    label: str


# For each setting, from the least change to the most.
CHOICES: dict[str, tuple[tuple[Any, str], ...]] = {
    "runs_from_3": ((False, "a run may go below the 3"),),
    "ace": (("either", "the ace may be high or low"), ("wrap", "runs go round the corner")),
    "wild_as_itself": ((True, "a wild in its own place counts as natural"),),
    "never_melded": (([], "any {t.card} may be melded"),),
    "melded_last": (([], "no {t.card} is kept for going out"),),
    "suits_last": ((False, "any {t.suit} may be laid off once a meld is down"),),
    "opening_wilds": (
        ("own_value", "a wild counts its own value"),
        ("stands_for", "a wild counts as the {t.card} that it stands for"),
    ),
    "wild_limit_lasts": ((False, "the limit on wilds ends once a meld is down"),),
    "wild_limit": (("half", "half of a meld may be wild"), ("unlimited", "there is no limit on wilds")),
    "min_naturals": ((1, "one natural {t.card} is enough"), (0, "a meld may be all wild")),
    "wilds_touch": (("sets_only", "wilds may touch in a {t.set}"), ("anywhere", "wilds may lie side by side")),
    "wild_swap": (("any", "a wild may be replaced and moved"),),
    "wild_swap_in_sets": ((True, "a {t.set} gives up its wilds"),),
    "end_wilds_move": ((True, "a wild at the end of a run may move"),),
    "run_min": ((3, "three {t.card}s make a run"),),
    "run_suits": (("any", "a run may mix {t.suit}s"),),
    "set_min": ((3, "three {t.card}s make a {t.set}"),),
    "set_max": ((None, "a {t.set} may be any size"),),
    "set_suits": (("any", "a {t.set} may repeat a {t.suit}"),),
    "contract_sizes": (("at_least", "melds may be longer than the {t.contract} asks"),),
    "same_suit_runs": (
        ("not_touching", "two runs may share a {t.suit} if they don’t meet end to end"),
        ("any", "any two runs may share a {t.suit}"),
    ),
    "same_rank_sets": ((True, "two {t.set}s may be of the same {t.rank}"),),
}
_WILDS = ("wild_as_itself", "wild_limit_lasts", "wild_limit", "min_naturals")
_SHORTEST = ("run_min", "set_min")
_PLACES = ("runs_from_3", "ace")
WORTH_TRYING: dict[Reason, tuple[str, ...]] = {
    "too_short": ("run_min", "set_min"),
    "too_long": ("set_max", "set_suits", "suits_last", "contract_sizes", "wild_swap", "wild_swap_in_sets", *_PLACES),
    "too_many_wilds": (*_WILDS, "wild_swap", "melded_last"),
    "wilds_touch": ("wilds_touch", "wild_as_itself", "wild_swap"),
    "mixed_suits": ("run_suits", "wild"),
    "repeated_suit": ("set_suits", "suits_last"),
    "not_in_sequence": ("runs_from_3", "wild"),
    "ace_position": _PLACES,
    "not_a_meld": ("wild", "run_min", "never_melded", "melded_last"),
    "same_suit_runs": ("same_suit_runs",),
    "same_rank_sets": ("same_rank_sets",),
    "does_not_fit": ("wild_swap", "run_suits", "runs_from_3", "wild", "never_melded", "end_wilds_move"),
    "too_few_points": ("opening_wilds",),
}


def alternatives(reason: Reason, rules: Rules, judge: Callable[[Rules], Verdict]) -> Iterator[Alternative]:
    """For each setting that could do it alone, the least change under which `judge` says yes."""
    for setting in WORTH_TRYING.get(reason, ()):
        for value, label in _wild_choices(rules) if setting == "wild" else CHOICES[setting]:
            if value != getattr(rules, setting) and _allows(setting, value, rules, judge):
                yield Alternative(setting, value, label.format(t=Terms(rules)))
                break


def allowing(rules: Rules, setting: str, value: Any) -> Rules:
    """These rules with one setting changed. An ace that may go low takes runs below the 3 with it."""
    return changed(rules, {setting: value} | ({"runs_from_3": False} if setting == "ace" and value != "high" else {}))


def also_allowing(ours: Rules, played: Rules, setting: str, value: Any) -> Rules:
    """A family's rules, once a table that plays by `played` has allowed something. What they allow already stays."""
    have, steps = getattr(ours, setting), [choice for choice, _ in CHOICES.get(setting, ())]
    if setting == "wild":
        value = [*have, *(card for card in allowing(played, setting, value).wild if card not in played.wild)]
    elif (setting in _SHORTEST and value in steps and have and have <= value) or (
        setting != "opening_wilds" and value in steps and have in steps[steps.index(value) :]
    ):
        return ours
    return allowing(ours, setting, value)


def _wild_choices(rules: Rules) -> list[tuple[Any, str]]:
    # Where nothing is ever wild, as in Gin, a wild card would make it another game.
    may_be = rules.wild and "2" not in rules.wild and rules.cards.has_aces
    return [([*rules.wild, "2"], "2s are wild")] if may_be else []


def _allows(setting: str, value: Any, rules: Rules, judge: Callable[[Rules], Verdict]) -> bool:
    with suppress(RummyError):
        return judge(allowing(rules, setting, value)).ok
    return False
