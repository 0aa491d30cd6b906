"""Partners. A side has a number of its own, after those of the seats, and takes its players' place on the sheet."""

from collections.abc import Iterable, Sequence

from scorekeeper.rummy.errors import ScoreError
from scorekeeper.rummy.rules.settings import Rules

from .scoring import scoring_of

Sides = dict[int, tuple[int, ...]]


def sides_of(seats: Sequence[int], count: int | None) -> Sides:
    """Give each side's seats. Partners sit apart, so sides_of((1, 2, 3, 4), 2) is {5: (1, 3), 6: (2, 4)}."""
    return {len(seats) + 1 + place: tuple(seats[place::count]) for place in range(count or 0)}


def side_name(names: Iterable[str]) -> str:
    return " & ".join(names)


def why_no_sides(rules: Rules) -> str:
    """Say why partners can't play by these rules, or nothing if they can."""
    if rules.partners == "never":
        return f"{rules.name} is not played in partners."
    if not scoring_of(rules).takes_sides:
        return f"Partners can’t share a score in {rules.name}’s way of scoring."
    if rules.progress != "together":
        return "Partners can’t play where each moves on alone."
    return "Partners can’t play where players are knocked out." if rules.last_one_in_wins else ""


def ways_to_side(rules: Rules, players: int) -> list[int]:
    """List each number of equal sides that this table can make, pairs first."""
    return [] if why_no_sides(rules) else [count for count in range(players // 2, 1, -1) if players % count == 0]


def usual_sides(rules: Rules, players: int) -> int | None:
    return players // 2 if rules.partners == "usual" and players // 2 in ways_to_side(rules, players) else None


def check_sides(rules: Rules, players: int, count: int | None) -> None:
    if count and count not in ways_to_side(rules, players):
        raise ScoreError(why_no_sides(rules) or f"{players} players can’t make {count} equal sides.")
