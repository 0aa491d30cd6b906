"""The one way to change a game: `apply(log, action, envelope)`. The pages and `ask` both go through it."""

from typing import Literal, NamedTuple

from scorekeeper.rummy.errors import RummyError

from .actions import Action, ChangeRules, Undo
from .actions.base import Stale
from .conflicts import Conflict, reconcile
from .consequences import consequences
from .doubts import doubts_about
from .drops import displaced
from .entries import AGREED, Entry, Log, Write
from .odd_rounds import WhichDeal, which_deal
from .slots import FAMILY_ONLY, NOTHING, Changes, Slot, SlotError
from .validation import check_entries, check_nothing_lost, check_slots


class Envelope(NamedTuple):
    """Who sends an action, when, and on which state of the game."""

    key: str  # made before sending, so that a second sending changes nothing
    phone: str = ""
    at: int = 0
    guest: bool = False
    seen: frozenset[str] | None = None  # the keys of the actions that the sender knew of; None is all of them
    odd_rounds: frozenset[str] | None = None  # those that the sender knew of, which say what deal it means
    instead_of: frozenset[str] = frozenset()  # the sender's own earlier tries, which may or may not have arrived
    sure: bool = False  # overrules a Doubt
    choice: str = ""  # answers a Conflict


class Refusal(NamedTuple):
    message: str
    reason: Literal["invalid", "stale", "forbidden"] = "invalid"
    slot: Slot | None = None


class Doubt(NamedTuple):
    """The answer to an action that can be scored, but is probably a slip."""

    message: str


Outcome = list[Entry] | Refusal | Doubt | Conflict | WhichDeal


def apply(log: Log, action: Action, envelope: Envelope) -> Outcome:
    """Work out the entries that an action adds to the log, or the reason why it adds none yet.

    apply(log, WentOut(round=1, seat=2), Envelope("k1")) gives one entry, which puts 2 in the slot "1.out".
    """
    if envelope.key in log.actions:
        return []
    try:
        return _apply(log, action, envelope)
    except RummyError as error:
        slot = error.slot if isinstance(error, SlotError) else None
        return Refusal(str(error), "stale" if isinstance(error, Stale) else "invalid", slot)


def preview(log: Log, action: Action) -> Log | Refusal:
    """Give the log as that action would leave it. The rules of a ChangeRules need not be stored yet."""
    if isinstance(action, ChangeRules):
        rules, stored = action.rules, log.rules_for
        log = Log(log.entries, log.players, lambda digest: rules if digest == rules.digest else stored(digest))
    outcome = apply(log, action, Envelope("preview", sure=True))
    return log.plus(outcome) if isinstance(outcome, list) else Refusal(outcome.message)


def _apply(log: Log, action: Action, envelope: Envelope) -> Outcome:
    key, phone, at = envelope.key, envelope.phone, envelope.at
    undoes = action.key if isinstance(action, Undo) else ""
    changes = action.changes(log)
    if envelope.guest and any(slot.kind in FAMILY_ONLY for slot in changes):
        return Refusal("Only the family can change the rules.", "forbidden")
    if not undoes:
        check_slots(log, changes)
    if not undoes and envelope.odd_rounds is not None and (question := which_deal(log, changes, envelope.odd_rounds)):
        return question
    agreed: Changes = {}
    if envelope.seen is not None and action.when_overtaken != "go on":
        seen, may_ask = envelope.seen | envelope.instead_of, action.when_overtaken == "ask"
        reconciled = reconcile(log, changes, seen, envelope.choice, may_ask=may_ask)
        if isinstance(reconciled, Conflict):
            return reconciled
        changes, agreed = reconciled
    elif not undoes:
        changes = changes | displaced(log.rules, log.facts, changes)

    # What was withdrawn before it arrived leaves its key, so that it does nothing if it turns up late.
    withdrawn = sorted({*envelope.instead_of, undoes} - {"", key} - log.actions.keys())
    beside = [Write(each, {NOTHING: None}, phone, at) for each in withdrawn]
    beside.append(Write(AGREED + key, agreed, phone, at))
    after = log.written(*beside, Write(key, changes, phone, at, undoes))
    if not undoes:
        if following := consequences(log, after, changes):
            after = log.written(*beside, Write(key, changes | following, phone, at))
        if not agreed or after.changed_by(key):  # an action that only agrees leaves nothing to refuse
            check_entries(log, after, changes)
    check_nothing_lost(log, after, changes)
    if not (undoes or envelope.sure) and (doubt := action.doubt(log) or doubts_about(after, after.changed_by(key))):
        return Doubt(doubt)
    return after.entries[len(log.entries) :]
