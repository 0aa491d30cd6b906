"""A bound on one part of a hand. It is data, so that the pad can test a hand with no connection."""

from typing import Literal

from msgspec import Struct

from scorekeeper.rummy.words import counted

from .facts import Part


class Limit(Struct, frozen=True, omit_defaults=True):
    part: Part
    of: Literal["points", "total", "cards"]  # its points however given; a typed total only; how many cards were given
    says: str  # "{n}" stands for the number, and "{cards}" for "1 card" or "2 cards"
    least: int | None = None
    most: int | None = None
    step: int = 1
    gaps: tuple[int, ...] = ()
    down: bool | None = None  # it binds only those who made their contract, or only those who didn't

    def objection(self, number: int) -> str:
        """Say what is wrong with the number, or nothing if it is within the limit."""
        too_few, too_many = self.least is not None and number < self.least, self.most is not None and number > self.most
        if not (too_few or too_many or number % self.step or number in self.gaps):
            return ""
        return self.says.replace("{n}", str(number)).replace("{cards}", counted(number, "card"))
