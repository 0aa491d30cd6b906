"""The shapes that a meld may take, whatever its cards. The referee and the solver both build on these."""

from functools import cache
from typing import NamedTuple

from msgspec.structs import replace

from scorekeeper.rummy.cards import KING, PACKS

from .settings import Rules
from .settings.parts import Kind, Round, by_count

HIGH_ACE = KING + 1


def rank_at(place: int) -> int:
    """Give the rank at a place in a run. Places go on past the king: 14 is the ace, and 15 the 2 round the corner."""
    return (place - 1) % KING + 1


class Window(NamedTuple):
    """The places that a run covers: J Q K A is Window(11, 4)."""

    start: int
    length: int

    @property
    def end(self) -> int:
        return self.start + self.length - 1

    @property
    def places(self) -> range:
        return range(self.start, self.start + self.length)

    @property
    def ranks(self) -> tuple[int, ...]:
        return tuple(map(rank_at, self.places))


def windows(rules: Rules, length: int) -> tuple[Window, ...]:
    """List everywhere that a run of this length can lie, lowest first. The caller checks that it is long enough."""
    return _windows(rules.pack, rules.ace, rules.runs_from_3, length)


def wraps(rules: Rules) -> bool:
    """Whether a run may go round the corner."""
    return rules.ace == "wrap" and rules.cards.has_aces


@cache
def _windows(key: str, ace: str, from_3: bool, length: int) -> tuple[Window, ...]:
    if not (pack := PACKS[key]).has_aces:
        return tuple(Window(start, length) for start in range(pack.lowest, pack.highest - length + 2))
    if ace == "wrap":
        return tuple(Window(start, length) for start in range(1, KING + 1)) if length <= KING else ()
    bottom = (3 if from_3 else 2) if ace == "high" else 1
    top = KING if ace == "low" else HIGH_ACE
    return tuple(Window(start, length) for start in range(bottom, top - length + 2))


def longest_run(rules: Rules) -> int:
    return next(length for length in range(HIGH_ACE, 0, -1) if windows(rules, length))


def longest_set(rules: Rules) -> int | None:
    """Give the most cards in a set, or None if it may grow without end."""
    if rules.set_suits == "distinct":
        suits = len(rules.cards.suits)
        return min(rules.set_max or suits, suits)
    return rules.set_max


def lay_off_rules(rules: Rules) -> Rules:
    """Give the rules for a meld that is already on the table."""
    return rules if rules.suits_last else replace(rules, set_suits="any", run_suits="any")


def wild_limit(rules: Rules, length: int, *, laying_off: bool = False) -> int:
    """Give the wilds that `wild_limit` alone allows in a meld of this length. Under a table's first key it is none."""
    if laying_off and not rules.wild_limit_lasts:
        return length
    if isinstance(rules.wild_limit, str):
        return {"unlimited": length, "half": length // 2, "under_half": (length - 1) // 2}[rules.wild_limit]
    return by_count(rules.wild_limit, length, below=0)


def wilds_may_touch(rules: Rules, kind: Kind) -> bool:
    return rules.wilds_touch == "anywhere" or (rules.wilds_touch == "sets_only" and kind != "run")


def most_wilds(rules: Rules, kind: Kind, length: int, *, laying_off: bool = False) -> int:
    """Give the most wilds that a meld can hold by every setting, or less than 0 if it is too short for its naturals.

    Where wilds may not touch, a run must also keep them in places that are apart.
    """
    most = min(length - rules.min_naturals, wild_limit(rules, length, laying_off=laying_off))
    return most if wilds_may_touch(rules, kind) else min(most, (length + 1) // 2)


def exact_sizes(rules: Rules, round: Round) -> bool:
    """Whether this round's melds must go down at just the contract's size."""
    return rules.contract_sizes == "exact" and not round.all_cards


def runs_clash(rules: Rules, one: Window, other: Window) -> bool:
    """Whether two runs of the same suit may not be in one contract."""
    if rules.run_suits == "any" or rules.same_suit_runs == "any":
        return False
    if rules.same_suit_runs == "never":
        return True
    gaps = (other.start - one.end - 1, one.start - other.end - 1)
    if not wraps(rules):
        return 0 in gaps if rules.same_suit_runs == "not_touching" else max(gaps) < 2
    up, down = gaps[0] % KING, gaps[1] % KING
    if rules.same_suit_runs == "not_touching":
        return 0 in (up, down)
    overlap = up + down + one.length + other.length != KING
    return overlap or min(up, down) < 2
