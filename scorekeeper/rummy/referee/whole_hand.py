"""A whole hand, where there is no contract: whether it may knock or go out, and what it counts at the end."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from scorekeeper.rummy.cards import Card
from scorekeeper.rummy.errors import RummyError
from scorekeeper.rummy.rules.settings import Rules
from scorekeeper.rummy.rules.settings.parts import Round
from scorekeeper.rummy.rules.values import points
from scorekeeper.rummy.sheet import Cell, Row
from scorekeeper.rummy.sheet.events import stand_ins
from scorekeeper.rummy.sheet.scoring import Knocks, scoring_of
from scorekeeper.rummy.sheet.scoring.knocks import HIGHEST_UPCARD, knock_refusal

from .melds import judge_meld
from .solver import Deadwood, best_discard, least_deadwood

Groups = Sequence[Sequence[Card]]
Call = Literal["big_gin", "gin", "knock", "depends_on_upcard", "too_much"]


class KnockersCards(NamedTuple):
    melds: Groups = ()
    deadwood: Sequence[Card] = ()
    is_gin: bool = False


class HandRuling(NamedTuple):
    found: Deadwood  # its lay-offs are on `knockers.melds`
    knockers: KnockersCards
    whole: bool  # False only if it is known to have too few cards, or too many
    call: Call | None  # None unless this hand is the one to knock

    @property
    def can_be_scored(self) -> bool:
        return self.whole and self.call != "too_much"


@dataclass(frozen=True)
class HandJudge:
    rules: Rules
    round: Round
    deal: int | None  # how many cards a hand has, if that is known
    row: Row | None = None
    seat: int | None = None  # whose hand is being counted, once play has ended

    @property
    def knocks(self) -> bool:
        return scoring_of(self.rules).knocks

    @property
    def knock_limit(self) -> int | None:
        return Knocks(self.rules).knock_limit(self.row.upcard if self.row else None)

    @property
    def why_too_much(self) -> str:
        """The rest of a sentence that begins with the deadwood, and says that it is too much for a knock."""
        return "is too much, whatever the upcard." if self.knock_limit is None else knock_refusal(self.knock_limit)

    @property
    def knocker(self) -> Cell | None:
        """The cell of whoever knocked, when it is the other player's hand that is being counted."""
        if self.knocks and self.seat and self.row and self.row.out and self.row.out != self.seat:
            return self.row.cells.get(self.row.out)
        return None

    @property
    def takes_knockers_melds(self) -> bool:
        if not self.knocks or self.rules.lay_off == "never":
            return False
        # The knock may still be on its way from the phone's outbox.
        return self.knocker.held != 0 if self.knocker else not (self.seat and self.row and self.row.out is not None)

    def advise(self, cards: Sequence[Card], shown: Groups = ()) -> HandRuling:
        """Judge a hand during play, when it may hold the card just drawn. `shown` is what a knocker has spread."""
        knockers, found = self._least(cards, shown)
        has_drawn = self._has_drawn(cards) and not shown
        if has_drawn and self._is_big_gin(found):
            return HandRuling(found, knockers, True, "big_gin")
        if has_drawn:
            found = best_discard(cards, self.rules, self.round)
        whole = has_drawn or self._is_whole(cards)
        return HandRuling(found, knockers, whole, self._call(found) if self.knocks and whole and not shown else None)

    def count(self, cards: Sequence[Card], shown: Groups = ()) -> HandRuling:
        """Count a hand after play, when it has a card over only if it needed no discard."""
        knockers, found = self._least(cards, shown)
        if self._has_drawn(cards) and not found.left:
            if self._is_big_gin(found) and not (self.knocker or shown):
                return HandRuling(found, knockers, True, "big_gin")
            if not self.knocks and self.rules.last_discard in ("optional", "barred"):
                return HandRuling(found, knockers, True, None)
        whole, knocked = self._is_whole(cards), self.knocks and self.row and self.row.out == self.seat
        return HandRuling(found, knockers, whole, self._call(found) if knocked and whole else None)

    def events_after(self, ruling: HandRuling) -> list[str] | None:
        """Give the counted player's new events, if this hand earns big gin, loses it, or replaces a drop."""
        events = self.row.cells[self.seat].events if self.row and self.seat else ()
        if drops := stand_ins(self.rules, events):
            return [key for key in events if key not in drops]
        own, earned = scoring_of(self.rules).own_event, ruling.call == "big_gin"
        if not own or earned == (own in events):
            return None
        return [*events, own] if earned else [key for key in events if key != own]

    def _is_whole(self, cards: Sequence[Card]) -> bool:
        return self.deal in (None, len(cards)) or not scoring_of(self.rules).melds_stay_in_hand

    def _has_drawn(self, cards: Sequence[Card]) -> bool:
        return len(cards) - 1 == self.deal and scoring_of(self.rules).melds_stay_in_hand

    def _is_big_gin(self, found: Deadwood) -> bool:
        return not found.left and scoring_of(self.rules).own_event in self.rules.events

    def _call(self, found: Deadwood) -> Call:
        if not found.points:
            return "gin"
        if self._is_too_much(found.points):
            return "too_much"
        return "depends_on_upcard" if self.knock_limit is None else "knock"

    def _is_too_much(self, deadwood: int) -> bool:
        return deadwood > (HIGHEST_UPCARD if self.knock_limit is None else self.knock_limit)

    def _least(self, cards: Sequence[Card], shown: Groups) -> tuple[KnockersCards, Deadwood]:
        knockers = self._knockers_cards(shown)
        return knockers, least_deadwood(cards, self.rules, self.round, () if knockers.is_gin else knockers.melds)

    def _knockers_cards(self, shown: Groups) -> KnockersCards:
        """Sort the groups that a knocker has spread into melds and deadwood."""
        melds, deadwood = [], list[Card]()
        for group in shown:
            if judge_meld(group, self.rules, self.round).ok:
                melds.append(group)
            elif least_deadwood(group, self.rules, self.round).melds:
                raise RummyError(f"{_pretty(group)} is not one meld. Where does each meld end? Tap Next, or type /.")
            else:
                deadwood += group
        if deadwood and self._is_too_much(total := points(deadwood, self.rules, self.round)):
            raise RummyError(f"The knocker’s {_pretty(deadwood)} is no meld, and {total} {self.why_too_much}")
        size = sum(map(len, shown))
        if self.deal and size > self.deal + (not deadwood):
            raise RummyError(f"That gives the knocker {size} cards, and a whole hand has {self.deal}.")
        is_gin = bool(self.deal and not deadwood and size >= self.deal)
        if is_gin and self.knocker and self.knocker.held:
            raise RummyError(f"Those melds are gin, but the sheet gives the knocker {self.knocker.held} deadwood.")
        return KnockersCards(melds, deadwood, is_gin)


def _pretty(cards: Sequence[Card]) -> str:
    return " ".join(card.pretty for card in cards)
