"""Hands that can be scored, but are probably slips. The table may overrule each doubt."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from math import gcd

from scorekeeper.rummy.cards import ACE, Card
from scorekeeper.rummy.rules.decks import copies_warning
from scorekeeper.rummy.rules.settings import Round, Rules
from scorekeeper.rummy.rules.values import card_values, low_ace_points

from .event_limits import event_limits
from .facts import Part
from .limits import Limit
from .log import Log
from .melded import Melded
from .scoring import scoring_of
from .sheet import Row
from .slots import Slot

NOTHING_MELDED = "Nothing is entered for the cards on the table. Were there none?"


def doubts_about(log: Log, slots: Iterable[Slot]) -> str:
    """All the doubts about any hands in those slots."""
    rows = ((log.sheet.row(slot.round), slot.seat) for slot in slots if slot.kind == "hand")
    return " ".join(doubt for row, seat in rows if row and seat in row.cells for doubt in doubts(log.rules, row, seat))


def doubts(rules: Rules, row: Row, seat: int) -> list[str]:
    cell, parts = row.cells[seat], scoring_of(rules).parts(row, seat)
    if not cell.hand or cell.held is None:
        return []
    given = {part: getattr(cell.hand, part) for part in parts}
    if "melded" in given and given["melded"] is None:
        return [NOTHING_MELDED]
    cards = {part: Melded.read(text, rules.cards).cards for part, text in given.items() if isinstance(text, str)}
    numbers = {(part, "total"): total for part, total in given.items() if isinstance(total, int)}
    numbers |= {(part, "cards"): len(each) for part, each in cards.items()}
    objections = (
        limit.objection(number)
        for limit in hand_limits(rules, row, seat)
        if (number := numbers.get((limit.part, limit.of))) is not None and not (limit.unless_down and cell.made)
    )
    too_many = copies_warning([card for each in cards.values() for card in each], rules, len(row.table))
    counts = (each.objection(row, seat) for each in event_limits(rules, len(row.table)))
    return list(filter(None, [next(filter(None, objections), None), too_many, *counts]))


def hand_limits(rules: Rules, row: Row, seat: int) -> tuple[Limit, ...]:
    """What a likely hand keeps within."""
    if not scoring_of(rules).has_cards:
        return ()
    return _limits(rules, row.cells[seat].round, row.deal, row.decks, row.jokers, len(row.sides.get(seat, ())) or 1)


@lru_cache(maxsize=1024)
def _limits(rules: Rules, round: Round, deal: int | None, decks: int, jokers: int, holders: int) -> tuple[Limit, ...]:
    values = card_values(rules, round.wild_rank)
    pack = [values[card] for card in (*rules.cards.deck * decks, *[rules.cards.joker] * jokers) if card in values]
    limits = [_totals("held", pack, "No hand adds up to {n} in this game."), *_sizes(rules, round, deal, pack, holders)]
    if scoring_of(rules).counts_melds:
        low = [low_ace_points(rules, round)] if Card(ACE) in values else [1]
        limits.append(_totals("melded", pack, "No cards on the table add up to {n} in this game.", low))
    return tuple(limits)


def _totals(part: Part, pack: list[int], says: str, other_values: Iterable[int] = ()) -> Limit:
    """Cards make multiples of a step, but for a few small gaps, and no more than the whole pack."""
    sizes = sorted({abs(value) for value in (*pack, *other_values)} - {0}) or [1]
    step, most = gcd(*sizes), sum(value for value in pack if value > 0)
    made, small = {0}, range(step, min(most, 200) + 1, step) if min(pack) >= 0 else ()
    for total in small:
        if any(total - size in made for size in sizes):
            made.add(total)
    return Limit(part, "total", says, most=most, step=step, gaps=tuple(total for total in small if total not in made))


def _sizes(rules: Rules, round: Round, deal: int | None, pack: list[int], holders: int) -> Iterator[Limit]:
    if not deal:
        return
    if round.all_cards:  # so no one else has put any down
        few = f"That is {{cards}}, but this round leaves everyone {deal} or more."
        little = f"{{n}} is too little for the {deal} cards that this round leaves."
        yield Limit("held", "cards", few, least=deal, unless_down=True)
        yield Limit("held", "total", little, least=deal * min(pack), unless_down=True)
    if (buys := rules.buys_allowed(round)) is not None and rules.take_discards == "top":
        most = (deal + buys * (1 + rules.buy_penalty)) * holders
        dearest = sum(value for value in sorted(pack)[-most:] if value > 0)
        yield Limit("held", "cards", f"That is {{cards}}, but a hand has {most} at most.", most=most)
        yield Limit("held", "total", f"No hand of {most} cards adds up to {{n}}.", most=dearest)
