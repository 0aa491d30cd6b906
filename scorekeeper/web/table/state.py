"""Builds the state that the table's script is sent. static/table/state.js describes each field.

The script knows no rules: each key comes with its points, each doubt with its bounds, and each round says whether
adding up will do.
"""

from collections.abc import Collection, Hashable, Iterator
from itertools import islice
from typing import Any

from msgspec import to_builtins

from scorekeeper.rummy.log.adding import is_plain, rounds_that_add
from scorekeeper.rummy.log.consequences import offered_hand
from scorekeeper.rummy.log.doubts import NOTHING_MELDED, hand_limits
from scorekeeper.rummy.log.entries import Log
from scorekeeper.rummy.log.odd_rounds import odd_rounds
from scorekeeper.rummy.log.slots import FAMILY_ONLY, Slot
from scorekeeper.rummy.log.wording import no_one_words, round_noun, saved_words
from scorekeeper.rummy.rules.sentences import sentence
from scorekeeper.rummy.rules.settings import Rules
from scorekeeper.rummy.rules.settings.parts import Round
from scorekeeper.rummy.sheet import Row
from scorekeeper.rummy.sheet.seating import deals_ahead

from .pad_state import Json, asks, keyboard

SENT_SLOTS = frozenset({"hand", "out", "events", "made", "buys", "upcard", "cut", "rejoin", "dealt"})
KNOCKED_OUT = "If someone has just been put out of the game, open their hand, tap More, and sit them out."
MOST_UNDOS = 20  # how far back a phone with no connection can go


def game_state(log: Log, shown: Collection[int], *, guest: bool = False) -> Json:
    """Build the script's state. `shown` are the numbers of the rounds on the page."""
    rules, sheet = log.rules, log.sheet
    plans: dict[Hashable, int] = {}
    adding = rounds_that_add(log)
    rounds = {
        row.number: _round(log, row, plans, adds=row.number in adding) for row in sheet.rows if row.number in shown
    }
    keyboards: dict[Any, int] = {}
    each_player = rules.progress == "each_player"
    return {
        "names": log.names,
        "seats": sheet.seats,
        "partnered": bool(sheet.sides),
        "totals": sheet.totals,
        "target": sheet.target,
        "current": sheet.current and sheet.current.number,
        "awaitsEnd": bool(sheet.current and any(row.begun for row in sheet.rows[sheet.current.number :])),
        "copied": sheet.copied,
        "oddRounds": odd_rounds(log),
        "facts": {
            entry.slot: {"value": to_builtins(log.facts[slot]), "key": entry.key}
            for slot, entry in log.newest.items()
            if slot.kind in SENT_SLOTS and slot.round in shown
        },
        "undo": list(islice(_undoable(log, shown, guest), MOST_UNDOS)),
        "rounds": rounds,
        "lastRound": len(sheet.rows),
        "endless": each_player or not rules.rounds,
        "dealsAhead": [{"dealer": dealer, "starts": starts} for dealer, starts in deals_ahead(rules, sheet)],
        "addsThrough": adding.stop - 1,
        "plans": [_plan(rules, keyboards, *plan) for plan in plans],  # type: ignore[misc]
        "keyboards": [keyboard(rules, *each) for each in keyboards],
        "asks": asks(rules, len(sheet.table), len(sheet.players_in(sheet.seats[0]))),
        "words": {
            "round": round_noun(log),
            "contract": rules.word("contract"),
            "noOne": no_one_words(log),
            "nothingMelded": NOTHING_MELDED,
            "reminder": "Everyone else gets one more turn first." if rules.last_turn else "",
            "cap": "" if rules.hand_cap is None else sentence("hand_cap", rules),
            "whoIsIn": KNOCKED_OUT if rules.last_one_in_wins else "",
            "show_melded": "Show what {name} put down",
            "show_held": log.scoring.ask_to_show,
            **log.scoring.words._asdict(),
        },
    }


def _undoable(log: Log, shown: Collection[int], guest: bool) -> Iterator[Json]:
    for key in log.undoable():
        changed = log.changed_by(key)
        kinds = {slot.kind for slot in changed}
        if guest and kinds & FAMILY_ONLY:
            return
        label = saved_words(log, list(log.actions[key].values()))
        first = next(iter(changed))
        if first.kind not in SENT_SLOTS or first.round not in shown:
            # Only the engine can work out this undo, so it and all earlier ones need the server.
            yield {"key": key, "label": label, "restores": None}
            return
        restores = {entry.slot: to_builtins(log.value_on_undo(entry)) for entry in changed.values()}
        yield {"key": key, "label": label, "restores": restores}


def _round(log: Log, row: Row, plans: dict[Hashable, int], *, adds: bool) -> Json:
    rules, cells = log.rules, row.cells.items()
    return {
        "shown": row.shown,
        "state": row.state,
        "seats": row.seats,
        "benched": [seat for seat, cell in cells if cell.benched],
        "mayReturn": row.may_return,
        "deal": {"dealer": row.dealer, "starts": row.starts} if row.dealer_known else None,
        "plans": {
            seat: plans.setdefault((cell.step, row.decks, row.jokers, hand_limits(rules, row, seat)), len(plans))
            for seat, cell in cells
        },
        "scores": {seat: cell.score for seat, cell in cells if cell.score is not None},
        "adds": adds and is_plain(log, row),
        "problems": {seat: cell.problem for seat, cell in cells if cell.problem},
        "offers": {
            seat: to_builtins(hand)
            for seat in row.wanted
            if (hand := offered_hand(log, Slot("hand", row.number, seat)))
        },
    }


def _plan(rules: Rules, keyboards: dict[Any, int], step: int, decks: int, jokers: int, limits: object) -> Json:
    round = rules.round(step)
    place = keyboards.setdefault((Round(wild_rank=round.wild_rank), decks, jokers), len(keyboards))
    return {"step": step, "keyboard": place, "limits": to_builtins(limits), "buys": rules.in_force(round).buys_allowed}
