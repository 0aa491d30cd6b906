"""Answering where a rank is cut to be wild, and nobody has said which."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from msgspec.structs import replace

from scorekeeper.rummy.cards import Card
from scorekeeper.rummy.errors import CutNeeded, RummyError, TooHard
from scorekeeper.rummy.rules.settings import Rules
from scorekeeper.rummy.rules.settings.parts import Round

Answer = TypeVar("Answer")
MOST_TRIED = 14  # among more cards than this, the cut is simply asked for


def cut_is_unknown(rules: Rules, round: Round) -> bool:
    return rules.cut_wild and not round.wild_rank


def whatever_is_cut(
    judge: Callable[[Round], Answer],
    gist: Callable[[Answer], object],
    cards: Sequence[Card],
    rules: Rules,
    round: Round,
) -> Answer:
    """Give the answer if its gist is the same for every rank that could have been cut, or else raise CutNeeded."""
    if not cut_is_unknown(rules, round):
        return judge(round)

    def outcome(round: Round) -> object:
        try:
            return gist(judge(round))
        except TooHard:
            raise
        except RummyError as error:
            return type(error)

    held = {card.rank for card in cards}
    likeliest_first = sorted(rules.cards.ranks, key=lambda name: rules.cards.ranks[name] not in held)
    if len(cards) <= MOST_TRIED:
        uncut = outcome(round)
        if all(outcome(with_cut(round, name)) == uncut for name in likeliest_first):
            return judge(round)
    raise CutNeeded(f"Which {rules.cards.rank_noun} was cut to be wild? It could change the answer.")


def with_cut(round: Round, rank: str) -> Round:
    return replace(round, wild_rank=rank)
