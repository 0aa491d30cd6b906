"""Finding the deal that an entry was made for, when its phone had not heard of an odd round.

A round that is thrown in, skipped or played twice takes a row of the sheet, so it changes which deal each later row
is. An entry therefore names the odd rounds that its phone knew of. "2.struck" says that the deal in row 2 was thrown
in, and "3.repeated" that row 3 plays the round before it once more.
"""

from typing import NamedTuple

from scorekeeper.rummy.rules.terms import contract_short

from .actions.base import TABLE_CHANGED, Stale
from .entries import Log
from .slots import Changes, Slot
from .wording import round_words

_SCORES = frozenset({"out", "hand", "events", "made", "buys", "upcard", "cut", "rejoin", "dealt"})
_HAPPENED = {"struck": "thrown in", "skipped": "skipped", "repeated": "played once more"}


class Deal(NamedTuple):
    """One answer. The phone moves its entries as this says, and sends them again."""

    words: str
    rows_on: int  # how many rows further down the sheet they belong
    and_later: bool  # whether the entries for later rounds move with them
    odd_rounds: list[str]  # what the entries then know of


class WhichDeal(NamedTuple):
    """The entry could be for any of these deals, and only the table knows which."""

    message: str
    deals: list[Deal]


def odd_rounds(log: Log) -> list[str]:
    """List the game's odd rounds, in the form that an entry sends back."""
    return [f"{row.number + (row.course == 'repeated')}.{row.course}" for row in log.sheet.rows if row.course]


def which_deal(log: Log, changes: Changes, known: frozenset[str]) -> WhichDeal | None:
    """Ask which deal these scores are for, if an odd round that is not `known` puts it in doubt.

    Anything but a score, such as a choice of dealer, is refused instead, since it is quickly done again.
    """
    number, now = max((slot.round for slot in changes), default=0), frozenset(odd_rounds(log))
    unheard = sorted(now ^ known, key=_row_of)
    if not unheard or _row_of(unheard[0]) > number:
        return None
    if any(slot.kind not in _SCORES for slot in changes):
        if any(log.facts.get(slot) != value for slot, value in changes.items()):
            raise Stale(TABLE_CHANGED)
        return None  # another phone has just done the same thing
    first = last = number
    for each in unheard:
        if each in now and _row_of(each) <= last:
            last += 1
        elif each in known and _row_of(each) <= number:
            first -= 1
    deals = []
    for row in range(max(first, 1), last + 1):
        counts = now.isdisjoint({f"{row}.struck", f"{row}.skipped"})
        if counts or row == number:
            settled = max(row, number)
            learnt = [each for each in now if _row_of(each) <= settled] + [e for e in known if _row_of(e) > settled]
            deals.append(Deal(_deal_words(log, row, now), row - number, counts, sorted(learnt, key=_row_of)))
    return WhichDeal(f"{_news(log, unheard[0], now)} Which deal are these scores from?", deals) if deals[1:] else None


def _row_of(odd_round: str) -> int:
    return int(odd_round.partition(".")[0])


def _news(log: Log, odd_round: str, now: frozenset[str]) -> str:
    course = odd_round.partition(".")[2]
    which = round_words(log, _row_of(odd_round) - (course == "repeated"))
    if odd_round in now:
        return f"{which} was {_HAPPENED[course]} meanwhile."
    return f"{which} was not {_HAPPENED[course]} after all."


def _deal_words(log: Log, number: int, now: frozenset[str]) -> str:
    """Name a row so that it can't be taken for its neighbours: "Round 2 (2 runs), dealt again"."""
    words, rules = round_words(log, number), log.rules
    if rules.progress == "together" and (contract := contract_short(rules, log.round_of(Slot("out", number)))):
        words += f" ({contract})"
    if f"{number}.struck" in now:
        return f"{words}, the deal that was thrown in"
    if f"{number}.skipped" in now:
        return f"{words}, which was skipped"
    if f"{number - 1}.struck" in now:
        return f"{words}, dealt again"
    return f"{words}, the one played once more" if f"{number}.repeated" in now else words
