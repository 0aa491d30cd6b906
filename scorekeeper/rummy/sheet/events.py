"""Bonuses and penalties: which a player has earned, and what they do to a score."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from math import prod

from scorekeeper.rummy.rules.settings import Rules
from scorekeeper.rummy.rules.settings.parts import Event

from .rows import Row
from .scoring import scoring_of

# The keys of the events that count long melds, such as canastas, by what such a meld holds.
LONG_MELDS = {"no wild": ("natural", "clean"), "wild beside it": ("semi_clean",), "wild": ("mixed", "dirty")}


def is_counter(event: Event) -> bool:
    """Whether the pad counts this event up and down, as it does canastas."""
    return (event.most or 0) > 1 and not event.when


def stands_in(rules: Rules, event: Event) -> bool:
    """Whether this event takes the place of a hand, as dropping out does."""
    return scoring_of(rules).takes_drops and event.times == 0 and event.applies_to == "player"


def stand_ins(rules: Rules, keys: Iterable[str]) -> list[str]:
    return [key for key in keys if key in rules.events and stands_in(rules, rules.events[key])]


def go_with_the_hand(rules: Rules, keys: Sequence[str]) -> bool:
    """Whether these events are part of a hand's count, as a drop, big gin and the bonuses of Canasta are."""
    has_counters = any(map(is_counter, rules.events.values()))
    return has_counters or scoring_of(rules).own_event in keys or bool(stand_ins(rules, keys))


def events_earned(rules: Rules, tapped: tuple[str, ...], is_out: bool) -> tuple[str, ...]:
    """Give the events that count for a player: those tapped that the rules allow, and those that need no tap."""
    keys = [
        key for key in tapped if (event := rules.events.get(key)) and not event.when and (is_out or not event.only_out)
    ]
    last_of_group = {rules.events[key].group: key for key in keys}
    earned: list[str] = []
    for key in keys:
        event = rules.events[key]
        most = event.most or (1 if event.group else len(keys))
        if (not event.group or last_of_group[event.group] == key) and earned.count(key) < most:
            earned.append(key)
    return (*earned, *(key for key, event in rules.events.items() if event.when == "out" and is_out))


def worth(event: Event, count: int, *, melded: int | None) -> int:
    """Give the points of an event that was earned `count` times, by someone with `melded` points on the table."""
    points = event.points_for.get(str(count), count * event.points)
    return -abs(points) if event.unmelded and melded == 0 else points


def with_events(rules: Rules, row: Row, seat: int, card_points: int) -> int:
    """Apply everyone's bonuses and penalties to the points of one seat's cards."""
    counted = [
        (event, count)
        for earner in row.playing
        for key, count in Counter(row.cells[earner].events).items()
        if (event := rules.events[key]).applies_to in ("everyone", "player" if earner == seat else "others")
    ]
    added = sum(worth(event, count, melded=row.cells[seat].melded) for event, count in counted)
    return card_points * int(prod(event.times**count for event, count in counted)) + added


def event_words(rules: Rules, keys: Iterable[str]) -> Iterator[str]:
    """Name some events, as "Misdeal" or "2 × Natural canasta". Those that need no tap are left out."""
    for key, count in Counter(keys).items():
        if (event := rules.events.get(key)) and not event.when:
            yield event.label if count == 1 else f"{count} × {event.label}"
