"""Settling an action against what other phones have entered since its sender last looked.

An action makes one claim or more, each about some slots that only make sense together. Every claim is settled by the
same rule. If its slots hold what the sender saw, it is written. If they hold what the sender means, the phones agree.
If they hold anything else, the table is asked. A blank counts as an opinion only in a hand, so who went out or the
cut may be filled in again after it was taken back.

To agree with a value is not to have seen it. So what only agrees is written under a key of its own, and a sender who
then changes their mind is asked, as they would have been at first.
"""

from collections.abc import Collection
from hashlib import sha256
from typing import Any, NamedTuple

from msgspec.structs import replace

from scorekeeper.rummy.errors import RummyError
from scorekeeper.rummy.sheet.events import go_with_the_hand
from scorekeeper.rummy.sheet.facts import Hand

from .actions.base import Stale
from .drops import displaced
from .entries import AGREED, Log, Write
from .slots import NOTHING, OF_A_HAND, Changes, Slot, write_value
from .validation import check_entries
from .wording import describe_changes, hand_words, round_words

SHOWN = "shown."  # goes before the key of an action that reached the sender's pad while the hand was open


class Option(NamedTuple):
    words: str
    choice: str  # sent with the same action, it stores just what the words say, or brings the question up to date


class Conflict(NamedTuple):
    where: str
    mine: Option
    theirs: Option
    message: str = "Something else was entered here meanwhile."


class Settled(NamedTuple):
    changes: Changes
    agreed: Changes  # what another phone had already entered


def reconcile(log: Log, changes: Changes, seen: Collection[str], choice: str, *, may_ask: bool) -> Settled | Conflict:
    """Give the values to write, or one question about all the claims that clash."""
    seen_or_agreed = {*seen, *(AGREED + key for key in seen)}
    saw = {each: log.value_seen(each, seen_or_agreed) for slot in changes for each in slot.whole_hand}
    heard = {slot: log.value_seen(slot, seen) for slot in saw}  # the same, but for what it agreed with unawares
    seen_or_shown = {*seen_or_agreed, *(key.removeprefix(SHOWN) for key in seen)}
    shown = {slot: log.value_seen(slot, seen_or_shown) for slot in saw}
    now = {slot: log.facts.get(slot) for slot in saw}
    changes = changes | displaced(log.rules, saw, changes)
    meant = saw | changes
    agreed: Changes = {}
    disputed: list[Slot] = []
    for claim in _claims(log, changes, (saw, shown, now, meant)):
        if all(now[slot] is None and slot.kind not in OF_A_HAND for slot in claim):
            continue
        if all(_agree(log, claim, now, version) for version in (saw, heard, shown)):
            continue
        if _agree(log, claim, now, meant):
            agreed |= {slot: now[slot] for slot in claim if slot in changes}
        else:
            disputed += [slot for slot in claim if slot in changes or now[slot] != meant[slot]]
    with_cards = {slot: _with_cards(log, slot, meant[slot]) for slot in agreed}
    changes |= agreed
    if not disputed and choice.startswith("theirs"):
        # What was to be kept has gone since, which doesn't make the sender's value the choice.
        disputed = [slot for slot in changes if now[slot] != changes[slot]]
    if not disputed:
        return Settled(_without(changes, agreed), with_cards)

    there = {slot: now[slot] for slot in disputed}
    if not may_ask:
        raise Stale(f"That has just been changed to “{describe_changes(log, there)}”. Look, and choose again.")
    mine = {slot: changes.get(slot, saw[slot]) for slot in saw if slot in changes or slot in disputed}
    theirs = mine | there
    question = sha256(write_value([*mine.values(), *theirs.values()]).encode()).hexdigest()[:12]
    if choice == f"mine {question}":
        return Settled(_without(mine, agreed), with_cards)
    if choice == f"theirs {question}":
        return Settled(_without(mine, agreed | there), agreed)
    return Conflict(
        round_words(log, disputed[0].round) if disputed[0].round else "",
        Option(describe_changes(log, mine), f"mine {question}"),
        Option(describe_changes(log, theirs), f"theirs {question}"),
    )


def _without(changes: Changes, slots: Collection[Slot]) -> Changes:
    """Leave these slots out. An action with nothing left to write still leaves its key."""
    return {slot: value for slot, value in changes.items() if slot not in slots} or {NOTHING: None}


def _with_cards(log: Log, slot: Slot, sent: Any) -> Any:
    """Give a slot's value with the sender's cards in place of bare totals, since only cards follow a new cut."""
    stored = log.facts.get(slot)
    if not (isinstance(stored, Hand) and isinstance(sent, Hand)):
        return stored
    totals = [part for part in ("held", "melded") if isinstance(getattr(stored, part), int)]
    cards = {part: text for part in totals if (text := getattr(sent, part)) and isinstance(text, str)}
    if not cards:
        return stored
    fuller = {slot: replace(stored, **cards)}
    try:
        check_entries(log, log.written(Write("", fuller)), fuller)
    except RummyError:
        return stored
    return fuller[slot]


def _claims(log: Log, changes: Changes, versions: Collection[Changes]) -> list[list[Slot]]:
    """Group the slots that an action speaks for. `versions` are their values as seen, as stored and as meant."""
    hands = dict.fromkeys(slot.whole_hand for slot in changes if slot.whole_hand[1:])
    together: list[Slot] = []
    for hand, made, events in hands:
        keys = [key for values in versions for key in values[events] or ()]
        if (hand in changes or events in changes) and go_with_the_hand(log.rules, keys):
            together += [hand, events]
        if len(hands) > 1:  # half of a swap would lose a hand
            together += [hand, made, *changes]
        elif Slot("out", hand.round) in changes and (changes.get(hand) or Hand()).held is None:
            together += changes  # taking cards away, as sitting out does, depends on who went out
    return [list(dict.fromkeys(together)), *([slot] for slot in changes if slot not in together)]


def _agree(log: Log, slots: list[Slot], one: Changes, other: Changes) -> bool:
    return all(_meaning(log, slot, one[slot]) == _meaning(log, slot, other[slot]) for slot in slots)


def _meaning(log: Log, slot: Slot, value: Any) -> Any:
    """Reduce a value to what matters when two are compared. For a hand that is its points, so "K 5" agrees with 15."""
    if isinstance(value, Hand):
        return hand_words(log, slot, value)
    return sorted(value or ()) if slot.kind == "events" else value
