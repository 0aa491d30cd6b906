"""The referee's answer, as the page says and draws it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from scorekeeper.rummy.cards import Card
from scorekeeper.rummy.referee import Advice, Refusal
from scorekeeper.rummy.referee.rulings import Ruling, Tone
from scorekeeper.rummy.rules.settings.parts import Kind


class Drawing(NamedTuple):
    """A row of cards. One with a `kind` is a meld on the table, and so can be laid off on."""

    label: str
    cards: Sequence[Card]
    stands_for: Sequence[Card] = ()
    missing: Sequence[int] = ()
    kind: Kind | None = None


class Offer(NamedTuple):
    """An offer to write a counted hand on the sheet with one tap."""

    words: str
    deadwood: Sequence[Card]  # empty if only the total is to be written
    total: int
    events: Sequence[str] | None  # the player's new bonuses and penalties, or None if they don't change


@dataclass
class Answer:
    tone: Tone
    title: str
    lines: list[str] = field(default_factory=list)
    drawings: list[Drawing] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)  # said after the drawings
    warnings: list[str] = field(default_factory=list)
    refusal: Refusal | None = None
    advice: Advice | None = None
    which_kind: Sequence[Kind] = ()  # the player must say which of these the meld is
    which_cut: bool = False  # or which rank was cut to be wild
    goes_down: bool = False
    offer: Offer | None = None

    @property
    def taught_with(self) -> str:
        """The setting whose chapter of the book explains the refusal."""
        if self.refusal and self.refusal.setting == "pack":
            return "run_min" if self.refusal.reason in ("too_long", "not_in_sequence") else "never_melded"
        return self.refusal.setting if self.refusal else ""


def ruled(ruling: Ruling) -> Answer:
    return Answer(ruling.tone, ruling.title, [ruling.why] if ruling.why else [])


def refused(title: str, refusal: Refusal, advice: Advice) -> Answer:
    return Answer("no", title, [f"{refusal.message} {advice.correction}".strip()], refusal=refusal, advice=advice)
