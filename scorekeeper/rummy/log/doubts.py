"""Hands that can be scored, but are probably slips. The table may overrule each doubt."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from math import gcd

from scorekeeper.rummy.cards import ACE, Card
from scorekeeper.rummy.rules.decks import copies_warning
from scorekeeper.rummy.rules.settings import Rules
from scorekeeper.rummy.rules.settings.parts import Round
from scorekeeper.rummy.rules.values import card_values, low_ace_points
from scorekeeper.rummy.sheet.event_limits import event_limits
from scorekeeper.rummy.sheet.facts import Part
from scorekeeper.rummy.sheet.limits import Limit
from scorekeeper.rummy.sheet.melded import Melded
from scorekeeper.rummy.sheet.rows import Row
from scorekeeper.rummy.sheet.scoring import scoring_of
from scorekeeper.rummy.words import counted

from .entries import Log
from .slots import Slot

NOTHING_MELDED = "Nothing is entered for the cards on the table. Were there none?"


def doubts_about(log: Log, slots: Iterable[Slot]) -> str:
    """Give all the doubts about any hands in those slots, as one text."""
    hands = dict.fromkeys((slot.round, slot.seat) for slot in slots if slot.kind in ("hand", "made"))
    rows = ((log.sheet.row(number), seat) for number, seat in hands)
    return " ".join(doubt for row, seat in rows if row and seat in row.cells for doubt in doubts(log.rules, row, seat))


def doubts(rules: Rules, row: Row, seat: int) -> list[str]:
    """List the reasons why a seat's hand in this round looks like a slip."""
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
        if (number := numbers.get((limit.part, limit.of))) is not None and limit.down in (None, cell.made)
    )
    too_many = copies_warning([card for each in cards.values() for card in each], rules, len(row.table))
    counts = (each.objection(row, seat) for each in event_limits(rules, len(row.table)))
    return list(filter(None, [next(filter(None, objections), None), too_many, *counts]))


def hand_limits(rules: Rules, row: Row, seat: int) -> tuple[Limit, ...]:
    """Give the bounds that a likely hand keeps within."""
    if not scoring_of(rules).has_cards:
        return ()
    return _limits(rules, row.cells[seat].round, row.deal, row.decks, row.jokers, len(row.sides.get(seat, ())) or 1)


@lru_cache(maxsize=1024)
def _limits(rules: Rules, round: Round, deal: int | None, decks: int, jokers: int, holders: int) -> tuple[Limit, ...]:
    pack = _pack_values(rules, round, decks, jokers)
    limits = [_totals("held", pack, "No hand adds up to {n} in this game."), *_sizes(rules, round, deal, pack, holders)]
    if scoring_of(rules).counts_melds:
        low = [low_ace_points(rules, round)] if Card(ACE) in card_values(rules, round.wild_rank) else [1]
        limits.append(_totals("melded", pack, "No cards on the table add up to {n} in this game.", low))
    return tuple(limits)


def _pack_values(rules: Rules, round: Round, decks: int, jokers: int) -> list[int]:
    values = card_values(rules, round.wild_rank)
    return [values[card] for card in (*rules.cards.deck * decks, *[rules.cards.joker] * jokers) if card in values]


def _totals(part: Part, pack: list[int], says: str, other_values: Iterable[int] = ()) -> Limit:
    """Give the totals that cards can make: multiples of a step, but for a few small gaps, up to the whole pack."""
    sizes = sorted({abs(value) for value in (*pack, *other_values)} - {0}) or [1]
    step, most = gcd(*sizes), sum(value for value in pack if value > 0)
    made, small = {0}, range(step, min(most, 200) + 1, step) if min(pack) >= 0 else ()
    for total in small:
        if any(total - size in made for size in sizes):
            made.add(total)
    return Limit(part, "total", says, most=most, step=step, gaps=tuple(total for total in small if total not in made))


def _sizes(rules: Rules, round: Round, deal: int | None, pack: list[int], holders: int) -> Iterator[Limit]:
    """Give the bounds that follow from how many cards a hand can hold."""
    if not deal:
        return
    if round.all_cards:  # so no one else has put any down
        few = f"That is {{cards}}, but this round leaves everyone {deal} or more."
        little = f"{{n}} is too little for the {deal} cards that this round leaves."
        yield Limit("held", "cards", few, least=deal, down=False)
        yield Limit("held", "total", little, least=deal * min(pack), down=False)
    elif rules.progress == "each_player":
        missed = f"someone who missed the {rules.word('contract')} still holds {deal}"
        yield Limit("held", "cards", f"That is {{cards}}, but {missed}.", least=deal, down=False)
        yield Limit("held", "total", f"{{n}} is too little: {missed} cards.", least=deal * min(pack), down=False)
    if (buys := rules.in_force(round).buys_allowed) is None or rules.take_discards != "top":
        return
    most = (deal + buys * (1 + rules.buy_penalty)) * holders
    yield Limit("held", "cards", f"That is {{cards}}, but a hand has {most} at most.", most=most)
    yield Limit("held", "total", f"No hand of {most} cards adds up to {{n}}.", most=_dearest(pack, most))
    if rules.progress == "each_player" and round.needs:
        left = max(most - sum(need.size for need in round.needs), 1)
        made = f"making the {rules.word('contract')} leaves {counted(left, 'card')} at most"
        yield Limit("held", "cards", f"That is {{cards}}, but {made}.", most=left, down=True)
        yield Limit("held", "total", f"{{n}} is too much: {made}.", most=_dearest(pack, left), down=True)


def _dearest(pack: list[int], cards: int) -> int:
    return sum(value for value in sorted(pack)[-cards:] if value > 0)


def total_doubt(rules: Rules, row: Row, total: int, rounds: int | None) -> str:
    """Say why a total from a paper pad looks miscopied, after that many rounds if they are known.

    `row` is any round of the game, and gives the size of the pack.
    """
    scoring = scoring_of(rules)
    if not scoring.has_cards:
        return ""
    all_rounds = rules.all_rounds
    packs = [_pack_values(rules, round, row.decks, row.jokers) for round in all_rounds]
    bonuses = [points for event in rules.events.values() for points in (event.points, *event.points_for.values())]
    others = [*bonuses, *(low_ace_points(rules, round) for round in all_rounds if scoring.counts_melds)]
    step = gcd(*{value for pack in packs for value in pack}, *others, rules.hand_cap or 0)
    if not scoring.knocks and total % (step or 1):
        return f"No cards add up to {total} in this game."
    times = max([1, *(event.times for event in rules.events.values())])
    counted_bonuses = sum(abs(event.points) * (event.most or 1) for event in rules.events.values())
    most_a_round = max(sum(map(abs, pack)) for pack in packs) * times + counted_bonuses
    if rounds and abs(total) > rounds * most_a_round:
        return f"{total:,} is more than {counted(rounds, 'round')} can score."
    return ""
