"""Other common settings, under which a refused play would stand."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from scorekeeper.rummy.errors import RummyError
from scorekeeper.rummy.rules.document import changed
from scorekeeper.rummy.rules.sentences import sentence
from scorekeeper.rummy.rules.settings import Rules

from .verdict import Reason, Verdict


class Alternative(NamedTuple):
    """A change to one setting. `label` is the sentence that the rules would then have."""

    setting: str
    value: Any
    label: str


# The values of each setting that allow more, from the least change to the most.
LOOSER: dict[str, tuple[Any, ...]] = {
    "runs_from_3": (False,),
    "ace": ("either", "wrap"),
    "wild_as_itself": (True,),
    "never_melded": ([],),
    "melded_last": ([],),
    "suits_last": (False,),
    "opening_wilds": ("own_value", "stands_for"),
    "wild_limit_lasts": (False,),
    "wild_limit": ("half", "unlimited"),
    "min_naturals": (1, 0),
    "wilds_touch": ("sets_only", "anywhere"),
    "wild_swap": ("any",),
    "wild_swap_in_sets": (True,),
    "end_wilds_move": (True,),
    "run_min": (3,),
    "run_suits": ("any",),
    "set_min": (3,),
    "set_max": (None,),
    "set_suits": ("any",),
    "contract_sizes": ("at_least",),
    "same_suit_runs": ("not_touching", "any"),
    "same_rank_sets": (True,),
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
    """Find each setting that could allow the play by itself, with the least change under which `judge` says yes."""
    for setting in WORTH_TRYING.get(reason, ()):
        for value in _more_wilds(rules) if setting == "wild" else LOOSER[setting]:
            if value != getattr(rules, setting) and _allows(setting, value, rules, judge):
                yield Alternative(setting, value, sentence(setting, allowing(rules, setting, value)))
                break


def allowing(rules: Rules, setting: str, value: Any) -> Rules:
    """Give these rules with one setting changed. If the ace may then go low, runs may go below the 3 too."""
    return changed(rules, {setting: value} | ({"runs_from_3": False} if setting == "ace" and value != "high" else {}))


def also_allowing(ours: Rules, played: Rules, setting: str, value: Any) -> Rules:
    """Carry something that a table has allowed into the family's rules, unless those allow as much already.

    `played` are the rules that the table plays by.
    """
    have, steps = getattr(ours, setting), LOOSER.get(setting, ())
    if setting == "wild":
        value = [*have, *(card for card in allowing(played, setting, value).wild if card not in played.wild)]
    elif (setting in _SHORTEST and value in steps and have and have <= value) or (
        setting != "opening_wilds" and value in steps and have in steps[steps.index(value) :]
    ):
        return ours
    return allowing(ours, setting, value)


def _more_wilds(rules: Rules) -> list[list[str]]:
    # Where nothing is ever wild, as in Gin, a wild card would make it another game.
    may_be = rules.wild and "2" not in rules.wild and rules.cards.has_aces
    return [[*rules.wild, "2"]] if may_be else []


def _allows(setting: str, value: Any, rules: Rules, judge: Callable[[Rules], Verdict]) -> bool:
    with suppress(RummyError):
        return judge(allowing(rules, setting, value)).ok
    return False
