"""What may become of a meld on the table. The referee judges one lay-off by these, and the solver seeks the best."""

from collections.abc import Iterable, Iterator, Sequence

from scorekeeper.rummy.cards import Card
from scorekeeper.rummy.rules.meld_shapes import Window, longest_run, rank_at, windows, wraps
from scorekeeper.rummy.rules.settings import Rules
from scorekeeper.rummy.rules.settings.parts import Kind

from .readings import placings
from .round_view import RoundView
from .verdict import Reading


def grown_windows(window: Window, fewest: int, most: int, rules: Rules) -> Iterator[tuple[Window, int]]:
    """Go through each window that holds this one and so many more cards, with how many of those are below it."""
    for more in range(fewest, min(most, longest_run(rules) - window.length) + 1):
        for below in range(more + 1):
            start = window.start - below
            grown = Window(rank_at(start) if wraps(rules) else start, window.length + more)
            if grown in windows(rules, grown.length):
                yield grown, below


def replaceable_places(run: Reading, rules: Rules) -> list[int]:
    """List the places in a run where the real card may replace a wild, which is then freed or moves to an end."""
    return [place for place, wild in enumerate(run.wild) if wild and rules.wild_swap != "fixed"]


def freeable(wilds: Iterable[Card], kind: Kind, rules: Rules) -> list[Card]:
    """List the wilds that may leave such a meld once they are replaced, jokers first."""
    swap = rules.wild_swap if kind == "run" or rules.wild_swap_in_sets else "none"
    allowed = (card for card in wilds if swap == "any" or (swap == "jokers" and card.is_joker))
    return sorted(allowed, key=lambda card: not card.is_joker)


def moves_home(
    replaced: Iterable[Card], window: Window, suit: str, ends: Sequence[int], view: RoundView
) -> Iterator[tuple[dict[int, Card], list[Card]]]:
    """Go through the ways in which replaced wilds can stand as themselves at a run's empty ends.

    Each way gives those that do, by place, and then the others.
    """
    wilds = list(replaced)
    if wilds and view.rules.as_itself("run"):
        yield from (way for way in placings(wilds, window, suit, ends, view) if way[0])
    yield {}, wilds
