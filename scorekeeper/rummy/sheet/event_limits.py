"""Bounds on a round's bonuses, past which one is probably a slip. They are data, so the pad can test them offline."""

from functools import lru_cache
from typing import Literal

from msgspec import Struct

from scorekeeper.rummy.rules.settings import Rules
from scorekeeper.rummy.rules.settings.parts import by_count
from scorekeeper.rummy.rules.values import card_values
from scorekeeper.rummy.words import listed, number_word

from .events import LONG_MELDS
from .rows import Row
from .scoring import scoring_of


class EventLimit(Struct, frozen=True, omit_defaults=True):
    keys: tuple[str, ...]  # counted together
    # Those of whoever is out; everyone's; or a side's own, each of which puts `least` points on the table.
    of: Literal["out", "table", "melded"]
    says: str  # "{n}" stands for the count
    least: int | None = None
    most: int | None = None

    def objection(self, row: Row, seat: int) -> str:
        """Say what is wrong, or nothing if the count is within the limit or the limit is not about this hand."""
        own = sum(key in self.keys for key in row.cells[seat].events)
        if self.of == "melded":
            melded = row.cells[seat].melded
            is_short = melded is not None and melded < own * (self.least or 0)
            return self.says.replace("{n}", str(own * (self.least or 0))) if is_short else ""
        if not (own if self.of == "table" else seat == row.out):
            return ""
        count = own if self.of == "out" else sum(key in self.keys for cell in row.cells.values() for key in cell.events)
        is_kept = (self.least or 0) <= count and (self.most is None or count <= self.most)
        return "" if is_kept else self.says.replace("{n}", str(count))


@lru_cache(maxsize=512)
def event_limits(rules: Rules, players: int) -> tuple[EventLimit, ...]:
    limits, events = [], rules.events
    for need in rules.out_needs:
        keys, count = tuple(key for key in need.any_of if key in events), by_count(need.count, players)
        if keys and count:
            labels = listed((f"“{events[key].label}”" for key in keys), "or")
            says = f"Going out takes {number_word(count)} of {labels}, and this hand has {{n}}."
            limits.append(EventLimit(keys, "out", says, least=count))
    for key, event in events.items():
        if key in rules.out_barred_by:
            limits.append(EventLimit((key,), "out", f"No one can go out with “{event.label}”.", most=0))
        if event.card:
            most = _in_the_pack(rules, event.card, players)
            says = f"That makes {{n}} × “{event.label}” at the table, but the decks hold only {most}."
            limits.append(EventLimit((key,), "table", says, most=most))
    long_melds = tuple(key for keys in LONG_MELDS.values() for key in keys if key in events)
    if long_melds and rules.long_meld and scoring_of(rules).counts_melds:
        cheapest = min(points for card, points in card_values(rules, None).items() if card not in rules.barred_cards)
        says = f"The cards in each {rules.word('long meld')} count on the table too, so it has {{n}} or more."
        limits.append(EventLimit(long_melds, "melded", says, least=rules.long_meld * cheapest))
    return tuple(limits)


def _in_the_pack(rules: Rules, selector: str, players: int) -> int:
    if selector == "joker":
        return by_count(rules.jokers, players)
    return by_count(rules.decks, players) * sum(selector in card.selectors for card in rules.cards.deck)
