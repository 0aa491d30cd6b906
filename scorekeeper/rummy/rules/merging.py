"""Merge two sets of changes to the same rules."""

from itertools import count, product
from typing import Any

from scorekeeper.rummy.cards import Pack

from .differences import Difference, by_place
from .document import MERGED, draft_rules, to_document
from .normalising import SELECTOR_LISTS
from .repacking import moved_to, same_card
from .settings import Rules
from .settings.parts import LONGEST_PROSE, PROSE

Line = dict[str, Any]  # one round, as JSON


def merge(base: Rules, mine: Rules, theirs: Rules, pack: Pack | None = None) -> tuple[dict[str, Any], list[Difference]]:
    """Merge both people's changes to `base`, and list the clashes.

    In each clash, `after` is the value that was kept, and `before` is what to use if theirs is chosen.
    Cards take their names in `pack`, which by default is that of the merged rules.
    """
    pack = pack or (theirs if mine.pack == base.pack else mine).cards
    was, my, their = (by_place(rules, pack) for rules in (base, mine, theirs))
    document: dict[str, Any] = {setting: {} for setting in MERGED}
    clashes = []
    for place in my | their:
        setting, key = place
        value = _settled_in(setting, was.get(place), my.get(place), their.get(place))
        rival = _settled_in(setting, was.get(place), their.get(place), my.get(place))
        if value != rival:
            if setting in PROSE:
                value = _both(was[place], my[place], their[place])
            clashes.append(Difference(setting, key, rival, value))
        if key is None:
            document[setting] = value
        elif value is not None:
            document[setting][key] = value
    return document, clashes


def open_clashes(base: Rules, mine: Rules, theirs: Rules, now: Rules) -> list[Difference]:
    """List the clashes of a merge in which theirs has not been chosen. `now` is the merged rules, with later edits."""
    found, present = [], by_place(now, now.cards)
    for setting, key, rival, kept in merge(base, mine, theirs, now.cards)[1]:
        value = present.get((setting, key))
        if (offered := _settled_in(setting, kept, rival, value)) != value:
            found.append(Difference(setting, key, offered, value))
    return found


def repacked(rules: Rules, pack: Pack, first: Rules) -> dict[str, Any]:
    """Move rules to a pack. `first` is how they stood in their first pack, and gives back the cards left out since."""
    seen, wanted = (moved_to(to_document(first), each) for each in (rules.cards, pack))
    document, _ = merge(draft_rules(seen), rules, draft_rules(wanted))
    for card, points in wanted["values"].items():
        if not same_card(card, pack, rules.cards):
            document["values"][card] = points
    for setting in SELECTOR_LISTS:
        unseen = [card for card in wanted[setting] if not same_card(card, pack, rules.cards)]
        document[setting] = [*dict.fromkeys(document[setting] + unseen)]
    return document


def _settled_in(setting: str, was: Any, mine: Any, theirs: Any) -> Any:
    return _merged_rounds(was, mine, theirs) if setting == "rounds" else _settled(was, mine, theirs)


def _settled(was: Any, mine: Any, theirs: Any) -> Any:
    """Give whichever value was changed. If both were, give mine."""
    return theirs if mine == was else mine


def _both(was: str, mine: str, theirs: str) -> str:
    """Add my new lines to their text. If the result would be too long, return only my text."""
    known = {*was.splitlines(), *theirs.splitlines()}
    both = "\n".join([theirs, *(line for line in mine.splitlines() if line not in known)])
    return both if len(both) <= LONGEST_PROSE else mine


def _merged_rounds(was: list[Line], mine: list[Line], theirs: list[Line]) -> list[Line]:
    """Settle each round by itself, wherever either person has moved it, and then settle their order."""
    old, my, their = dict(enumerate(was)), _traced(was, mine), _traced(was, theirs)
    shared = [place for place in old if place in my and place in their]
    my_order, their_order = ([place for place in side if place in shared] for side in (my, their))
    order = list(map(_settled, shared, my_order, their_order))
    if sorted(order) != shared:  # both have moved the same round
        order = my_order
    for side in (my, their):
        at = len(order)
        for place in reversed(side):  # a round that only one side has goes before the round that follows it there
            if place not in order:
                order.insert(at, place)
            at = order.index(place)
    lines = (_merged_round(old.get(place), my.get(place), their.get(place)) for place in order)
    return [line for line in lines if line is not None]


def _merged_round(was: Line | None, mine: Line | None, theirs: Line | None) -> Any:
    """Settle each part of a round by itself, unless someone has added the round or removed it."""
    if was is None or mine is None or theirs is None:
        return _settled(was, mine, theirs)
    parts = {part: _settled(was.get(part), mine.get(part), theirs.get(part)) for part in mine | theirs}
    return {part: value for part, value in parts.items() if value is not None}


def _traced(was: list[Line], now: list[Line]) -> dict[int, Line]:
    """Key each round of `now` by the place that it had in `was`. New rounds are numbered on from the end of that."""
    places: dict[int, int] = {}
    pairs = sorted(product(range(len(now)), range(len(was))), key=lambda pair: abs(pair[0] - pair[1]))
    unchanged = [(at, place) for at, place in pairs if now[at] == was[place]]
    alike = [(at, place) for at, place in pairs if _known_by(now[at]) == _known_by(was[place])]
    # Rounds that differ only in their numbers may have been retyped where they stand, and so only seem to have moved.
    is_retyped = [*map(_known_by, now)] == [*map(_known_by, was)] and any(line not in now for line in was)
    for at, place in alike if is_retyped else unchanged + alike:
        if at not in places and place not in places.values():
            places[at] = place
    new = count(len(was))
    for at in range(len(now)):
        if at not in places:  # it was rewritten if it stands where a round has gone, and otherwise it is new
            following = places[at - 1] + 1 if at else 0
            places[at] = following if following < len(was) and following not in places.values() else next(new)
    return {places[at]: line for at, line in enumerate(now)}


def _known_by(line: Line) -> list[str | None]:
    return [line.get(part) for part in ("contract", "says", "wild_rank")]
