"""Laying off where the melds on the table may be taken apart, as in Rummikub."""

from collections import Counter
from collections.abc import Sequence

from scorekeeper.rummy.cards import Card
from scorekeeper.rummy.rules.settings import Rules
from scorekeeper.rummy.rules.settings.parts import Kind, Round

from . import layoffs
from .melds import judge_meld
from .solver import least_deadwood
from .verdict import Verdict


def judge_layoff(
    meld: Sequence[Card], cards: Sequence[Card], rules: Rules, round: Round, kind: Kind | None = None
) -> Verdict:
    """Judge whether the cards go on the meld as it lies or, if the rules allow it, once it is split.

    After a split, the verdict has a reading for each of the new melds.
    """
    verdict = layoffs.judge_layoff(meld, cards, rules, round, kind)
    return verdict if verdict.ok else _split(meld, cards, rules, round) or verdict


def fitting_cards(meld: Sequence[Card], rules: Rules, round: Round, kind: Kind | None = None) -> tuple[Card, ...]:
    """List each card of the deck that could be laid off by itself."""
    as_it_lies = layoffs.fitting_cards(meld, rules, round, kind)
    splitting = {card for card in rules.cards.suited if _split(meld, [card], rules, round)}
    return tuple(card for card in rules.cards.faces if card in as_it_lies or card in splitting)


def _split(meld: Sequence[Card], cards: Sequence[Card], rules: Rules, round: Round) -> Verdict | None:
    """Find melds that use all these cards, and share out those that were on the table."""
    if not rules.rearranging:
        return None
    found = least_deadwood([*meld, *cards], rules, round)
    if found.left or any(Counter(meld) <= Counter(each.cards) for each in found.melds):
        return None
    readings = (
        next(reading for reading in judge_meld(each.cards, rules, round).readings if reading.kind == each.kind)
        for each in found.melds
    )
    return Verdict(tuple(readings))
