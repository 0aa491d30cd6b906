"""Who pays whom, to bring every balance to nothing."""

from collections.abc import Iterator, Mapping
from itertools import combinations
from math import comb
from typing import NamedTuple

MOST_TRIED = 4000  # groups of one size; in a big club, only the small ones are looked for


class Payment(NamedTuple):
    payer: int
    payee: int
    amount: int


def payments(balances: Mapping[int, int]) -> list[Payment]:
    """List payments that settle every balance. A balance below 0 is a debt.

    There are fewer payments than people, and no one both pays and is paid.
    """
    left = {who: balance for who, balance in balances.items() if balance}
    return [payment for circle in _circles(left) for payment in _in_turn(circle)]


def _circles(left: dict[int, int]) -> Iterator[dict[int, int]]:
    """Find groups that can settle among themselves, the smallest first. Each saves a payment."""
    size = 2
    while 2 * size <= len(left) and comb(len(left), size) <= MOST_TRIED:
        if group := next((group for group in combinations(left, size) if not sum(map(left.__getitem__, group))), None):
            yield {who: left.pop(who) for who in group}
        else:
            size += 1
    yield left


def _in_turn(circle: dict[int, int]) -> Iterator[Payment]:
    """Pair debtors with creditors in a fixed order, so that making one payment does not shuffle the others."""
    owed = {who: amount for who, amount in circle.items() if amount > 0}
    for payer, balance in circle.items():
        for payee in owed:
            if (amount := min(-balance, owed[payee])) > 0:
                balance, owed[payee] = balance + amount, owed[payee] - amount
                yield Payment(payer, payee, amount)
