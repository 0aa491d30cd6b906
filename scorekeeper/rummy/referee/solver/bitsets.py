"""A bitset holds a set of small numbers in an integer. For example, 0b0110 says that a meld can take 1 or 2 wilds."""

from collections.abc import Iterable, Sequence
from functools import lru_cache


def bitset(numbers: Iterable[int]) -> int:
    return sum(1 << number for number in set(numbers))


def up_to(most: int) -> int:
    return (2 << most) - 1


def bits(numbers: int) -> tuple[int, ...]:
    """Return the numbers in a bitset: bits(0b101) gives (0, 2)."""
    return tuple(number for number in range(numbers.bit_length()) if numbers >> number & 1)


@lru_cache(maxsize=1 << 12)
def sums(one: int, other: int) -> int:
    """Return the bitset of every sum of a number from `one` and a number from `other`."""
    total = 0
    while other:
        lowest = other & -other
        total |= one * lowest
        other ^= lowest
    return total


def pick(choices: Sequence[int], total: int) -> list[int]:
    """Pick one number from each bitset so that they add up to `total`, keeping the later ones as small as possible."""
    reached = [1]
    for numbers in choices:
        reached.append(sums(reached[-1], numbers))
    picked = []
    for numbers, before in zip(choices[::-1], reached[-2::-1], strict=True):
        picked.append(next(number for number in bits(numbers) if number <= total and before >> total - number & 1))
        total -= picked[-1]
    return picked[::-1]
