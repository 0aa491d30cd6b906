"""Which rounds a phone can total by adding alone, while its entries wait to be sent."""

from collections import Counter

from scorekeeper.rummy.rules.settings import Rules
from scorekeeper.rummy.sheet.facts import MOST_ROUNDS_PLAYED
from scorekeeper.rummy.sheet.rows import Row
from scorekeeper.rummy.sheet.scoring import scoring_of

from .entries import Log
from .slots import Slot


def scores_add(rules: Rules) -> bool:
    """Whether each score is just the sum of its own hand and bonuses."""
    for_others = any(event.when and event.applies_to != "player" for event in rules.events.values())
    return scoring_of(rules).adds_own_hand and rules.hand_cap is None and not for_others


def rounds_that_add(log: Log) -> range:
    """Give the rounds in which a new score changes a total and nothing else, short of reaching the target.

    A score that could end the game, reopen it, knock someone out or change what a latecomer brought is left out.
    """
    rules, sheet = log.rules, log.sheet
    if not (sheet.current and scores_add(rules)) or rules.last_one_in_wins or sheet.played_off:
        return range(0)
    now, each_player = sheet.current.number, rules.progress == "each_player"
    is_past_the_list = 0 < len(rules.rounds) < sheet.current.step
    first = now if sheet.target or each_player or is_past_the_list else 1
    first = max([first, *(row.number for row in sheet.rows if row.brought)])
    if any(row.begun for row in sheet.rows[now:]):  # the end waits for a blank
        return range(0)
    if not rules.rounds:
        return range(first, MOST_ROUNDS_PLAYED + 1)
    furthest = max(sheet.steps.values()) if each_player else sheet.current.step
    return range(first, now + max(len(rules.rounds) - furthest, 0) + 1)


def is_plain(log: Log, row: Row) -> bool:
    """Whether this round counts, and holds nothing that the rules set aside or can't score."""
    cells = row.cells.values()
    has_bare_score = log.scoring.has_cards and any(cell.hand and cell.hand.score is not None for cell in cells)
    has_unearned_bonus = any(
        Counter[str](log.facts.get(Slot("events", row.number, seat))) - Counter(row.cells[seat].events)
        for seat in (row.playing if log.rules.events else ())
    )
    has_problem = any(cell.problem for cell in cells)
    return row.state in ("done", "open", "to_come") and not (has_bare_score or has_unearned_bonus or has_problem)
