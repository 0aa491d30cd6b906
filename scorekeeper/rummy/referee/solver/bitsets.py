"""Sets of small numbers held as bits: 0b0110 says that a meld can take one wild or two."""

from collections.abc import Iterable, Sequence
from functools import lru_cache


def bitset(numbers: Iterable[int]) -> int:
    return sum(1 << number for number in set(numbers))


def up_to(most: int) -> int:
    return (2 << most) - 1


def bits(numbers: int) -> tuple[int, ...]:
    """bits(0b101) gives (0, 2)."""
    return tuple(number for number in range(numbers.bit_length()) if numbers >> number & 1)


@lru_cache(maxsize=1 << 12)
def sums(one: int, other: int) -> int:
    """Every sum of a number from each."""
    total = 0
    while other:
        lowest = other & -other
        total |= one * lowest
        other ^= lowest
    return total


def pick(choices: Sequence[int], total: int) -> list[int]:
    """A number from each, adding up to `total`. The later ones are as small as can be."""
    reached = [1]
    for numbers in choices:
        reached.append(sums(reached[-1], numbers))
    picked = []
    for numbers, before in zip(choices[::-1], reached[-2::-1], strict=True):
        picked.append(next(number for number in bits(numbers) if number <= total and before >> total - number & 1))
        total -= picked[-1]
    return picked[::-1]
