"""What each wins or owes, at so much a point. Amounts are whole hundredths, of no currency."""

from collections.abc import Mapping

from scorekeeper.rummy.errors import ScoreError
from scorekeeper.rummy.rules.settings import Rules

from .rows import Sheet
from .scoring import scoring_of


def takes_stakes(rules: Rules) -> bool:
    """Whether this game can be played for stakes. Only a game that is won on points can."""
    return not rules.last_one_in_wins and not rules.is_race


def check_stake(rules: Rules, stake: int | None) -> None:
    if stake and not takes_stakes(rules):
        raise ScoreError(f"{rules.name} is not won on points, so it takes no stakes.")


def balances(rules: Rules, sheet: Sheet, stake: int) -> dict[int, int] | None:
    """Give what each player or side wins or owes, which adds up to 0. None until the game has a result."""
    if not sheet.winners or not takes_stakes(rules):
        return None
    scoring = scoring_of(rules)
    final = {seat: sheet.final[seat] for seat in sheet.places if seat not in sheet.left}
    rate, whole = -stake if scoring.lowest_wins else stake, sum(final.values())
    against_each = {seat: rate * (total * len(final) - whole) for seat, total in final.items()}
    owed = _divided(against_each, len(final)) if scoring.sums_to_zero else against_each
    return {seat: owed.get(seat, 0) for seat in sheet.seats}


def shares(sheet: Sheet, owed: Mapping[int, int]) -> dict[int, int]:
    """Divide each side's balance equally among its partners."""
    found: dict[int, int] = {}
    for column, amount in owed.items():
        partners = sheet.players_in(column)
        found |= _divided(dict.fromkeys(partners, amount), len(partners))
    return found


def _divided(amounts: Mapping[int, int], by: int) -> dict[int, int]:
    """Divide an amount into whole parts. The odd hundredths go to the largest remainders, and then to the first."""
    odd = sum(amount % by for amount in amounts.values()) // by
    rounded_up = sorted(amounts, key=lambda seat: -(amounts[seat] % by))[:odd]
    return {seat: amount // by + (seat in rounded_up) for seat, amount in amounts.items()}
