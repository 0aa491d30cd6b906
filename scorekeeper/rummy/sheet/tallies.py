"""What players count besides their points: gins, undercuts, canastas."""

from collections import Counter

from scorekeeper.rummy.rules.settings import Rules

from .rows import Sheet
from .scoring import scoring_of


def tally_names(rules: Rules) -> list[str]:
    """List what a game keeps count of, the most prized first. An event that comes with every going out is left out."""
    events = sorted(rules.events.values(), key=lambda event: -event.points)
    return [*scoring_of(rules).feats, *(event.label for event in events if not event.when)]


def tallies(rules: Rules, sheet: Sheet) -> dict[int, Counter[str]]:
    """Count each player's or side's feats and bonuses in the finished rounds."""
    found: dict[int, Counter[str]] = {seat: Counter() for seat in sheet.seats}
    for row in sheet.done:
        if row.reckoning and (feat := scoring_of(rules).feat_in(row)):
            found[feat[0]][feat[1]] += 1
        for seat in row.playing:
            for key in row.cells[seat].events:
                if not rules.events[key].when:
                    found[seat][rules.events[key].label] += 1
    return found
