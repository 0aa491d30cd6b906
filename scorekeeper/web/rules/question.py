"""A setting as a plain question, and the tests of whether one bears on a game."""

from collections.abc import Callable
from typing import NamedTuple

from scorekeeper.rummy.rules.settings import Rules
from scorekeeper.rummy.sheet.scoring import scoring_of

from .controls import Control

WITHOUT_CARDS = ("name", "players", "next_dealer", "scoring", "target", "tie", "late_joiner", "notes", "manners")


class Question(NamedTuple):
    setting: str  # "ace", or "gin.box_bonus" for one inside `gin`
    text: str
    control: Control
    when: Callable[[Rules], object] = lambda rules: True  # whether it bears on this game
    hint: str = ""

    @property
    def name(self) -> str:
        """Its field in the form."""
        return self.setting.replace(".", "_")

    def bears_on(self, rules: Rules) -> bool:
        return bool((scoring_of(rules).has_cards or self.setting in WITHOUT_CARDS) and self.when(rules))


class Section(NamedTuple):
    key: str
    title: str
    common: tuple[Question, ...]
    rare: tuple[Question, ...] = ()


def gin(rules: Rules) -> bool:
    return scoring_of(rules).knocks


def wilds(rules: Rules) -> bool:
    return bool(rules.wild) or rules.cut_wild or any(round.wild_rank for round in rules.rounds)


def wild_ranks(rules: Rules) -> bool:
    return bool(set(rules.wild) - {"joker"}) or rules.cut_wild or any(round.wild_rank for round in rules.rounds)


def wilds_move(rules: Rules) -> bool:
    return wilds(rules) and rules.lay_off != "never" and rules.wild_swap in ("any", "jokers")


def contracts(rules: Rules) -> bool:
    return any(round.contract for round in rules.rounds)


def runs(rules: Rules) -> bool:
    return rules.run_min is not None


def aces(rules: Rules) -> bool:
    return runs(rules) and rules.cards.has_aces


def buying(rules: Rules) -> bool:
    return rules.buying


def discards(rules: Rules) -> bool:
    return rules.discards


def melds_on_table(rules: Rules) -> bool:
    return not scoring_of(rules).melds_stay_in_hand


def laying_off(rules: Rules) -> bool:
    return rules.lay_off not in ("never", "after_knock")


def whole_pile(rules: Rules) -> bool:
    return rules.discards and rules.take_discards in ("pile", "pile_to_meld")
