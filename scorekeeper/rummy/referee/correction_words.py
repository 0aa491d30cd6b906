"""A change of cards, in a player's words."""

from collections import Counter
from collections.abc import Sequence

from scorekeeper.rummy.cards import Card
from scorekeeper.rummy.rules.settings.parts import Kind
from scorekeeper.rummy.words import capital, listed, number_word

from .corrections import Correction
from .round_view import RoundView, without

MOST_NAMED = 6


def correction_words(changes: Sequence[Correction], cards: Sequence[Card], view: RoundView, meant: Kind | None) -> str:
    """Say the plainest corrections, such as: Swap one wild for the 6♥, 7♥ or 8♥. Or add the 4♥ or 10♥."""

    def plainest(change: Correction) -> tuple[bool, bool, bool, bool]:
        swaps_a_wild = bool(change.remove) and all(map(view.is_wild, change.remove))
        return change.kind != meant, bool(change.add), not swaps_a_wild, bool(change.remove)

    if not changes or not changes[0].steps:
        return ""
    best = min(changes, key=plainest)
    if len(best.remove) == len(cards) > 1:  # to start again is no mend
        return ""
    if best.steps > 1:
        words = _step(_held(best.remove, cards, view), wanted_words(best.add, view, "and"))
        return f"For example, {words}." if best.add else f"{capital(words)}."

    choices: dict[tuple[str, bool], set[Card]] = {}
    for change in sorted((change for change in changes if change.kind == best.kind), key=plainest):
        choices.setdefault((_held(change.remove, cards, view), bool(change.add)), set()).update(change.add)
    ways: dict[str, str] = {}
    named: set[Card] = set()
    for (out, swaps), new in choices.items():
        if out not in ways and (not swaps or new - named):
            ways[out] = _step(out, wanted_words(sorted(new - named), view, "or"))
            named |= new
    return f"{capital('. Or '.join(list(ways.values())[:2]))}."


def wanted_words(cards: Sequence[Card], view: RoundView, last: str) -> str:
    """Names cards that the player lacks: "the 4♥ or 8♥", "an 8", "two queens"."""
    naturals, wilds = (cards, []) if view.rules.wild_as_itself else view.split(cards)
    if last == "or" and naturals:
        wilds = []
        if len({card.rank for card in naturals if not card.suit}) > MOST_NAMED:
            return f"any natural {view.terms.card}"
        if len(naturals) > MOST_NAMED and len(suits := {card.suit for card in naturals}) == 1 and "" not in suits:
            return f"any {view.terms.card} in {view.rules.cards.suit_names[suits.pop()]}"
    parts, after_suited = [], False
    for card, count in Counter(naturals).items():
        if count > 1:
            parts.append(_copies(card, count, view))
        elif card.suit:
            parts.append(card.pretty if after_suited else f"the {card.pretty}")
        else:
            name = view.terms.rank_name(card.rank)
            parts.append(f"{'an' if name in ('ace', '8', '11') else 'a'} {name}")
        after_suited = bool(card.suit) and count == 1
    return listed([*parts, *_wilds(len(wilds))], last)


def _step(remove: str, add: str) -> str:
    return f"swap {remove} for {add}" if remove and add else f"add {add}" if add else f"take out {remove}"


def _held(gone: Sequence[Card], cards: Sequence[Card], view: RoundView) -> str:
    """Names cards that the player holds. One wild is as good as another, unless it might stand as itself."""
    naturals, wilds = view.split(gone)
    if view.rules.wild_as_itself or len(view.split(cards)[1]) == 1:
        naturals, wilds = [*naturals, *wilds], []
    if len(naturals) > MOST_NAMED and (kept := without(cards, gone)):
        return f"all but the {listed(card.pretty for card in kept)}"
    copies = Counter(naturals)
    alone = [card.pretty for card in copies if cards.count(card) == 1]
    parts = [f"the {alone[0]}", *alone[1:]] if alone else []
    parts += [_copies(card, count, view) for card, count in copies.items() if cards.count(card) > 1]
    return listed([*parts, *_wilds(len(wilds))])


def _copies(card: Card, count: int, view: RoundView) -> str:
    plural = f"{card.pretty}s" if card.suit else f"{view.terms.rank_name(card.rank)}s"
    return f"{number_word(count)} {plural if count > 1 else card.pretty}"


def _wilds(count: int) -> list[str]:
    return [f"{number_word(count)} wild{'s' if count > 1 else ''}"] if count else []
