"""Entries of the log, in a player's words."""

from collections.abc import Sequence
from typing import Any

from scorekeeper.rummy.cards import STANDARD, Pack
from scorekeeper.rummy.cards.notation import read_cards
from scorekeeper.rummy.errors import RummyError
from scorekeeper.rummy.rules.differences import what_changed
from scorekeeper.rummy.sheet.events import event_words, stand_ins
from scorekeeper.rummy.sheet.facts import NO_ONE, Hand
from scorekeeper.rummy.sheet.rounds import capped, held_points, melded_points
from scorekeeper.rummy.sheet.rows import Row
from scorekeeper.rummy.words import listed, plural, signed

from .entries import Entry, Log, value_of
from .slots import OF_A_HAND, Changes, Slot

ENDINGS = {"stopped": "Finished early", "abandoned": "Abandoned", "paper": "Copied from paper", None: "Playing on"}
COURSES = {"skipped": "Skipped", "struck": "Thrown in", "repeated": "To be played again", None: "Played as usual"}


def no_one_words(log: Log) -> str:
    if log.scoring.counts_void:
        return "No one went out"
    return "No winner" if log.rules.void_redeals else "Stalemate"


def round_noun(log: Log) -> str:
    return "Round" if log.rules.rounds or not log.scoring.has_cards else "Hand"


def round_words(log: Log, number: int) -> str:
    """Name a round: "Round 3", or "Hand 3" in a game with no list of rounds."""
    row = log.sheet.row(number) or next(reversed(log.sheet.rows), None)
    return f"{round_noun(log)} {row.shown + number - row.number if row else number}"


def lacks(log: Log, row: Row) -> str:
    """Say what an unfinished round waits for."""
    what = f"who {log.scoring.words.went_out}" if row.out is None else "its upcard"
    if row.wanted:
        noun = "hand" if log.scoring.has_cards else "score"
        noun = plural(noun) if row.wanted[1:] else noun
        what = f"{listed(f'{log.names[seat]}’s' for seat in row.wanted)} {noun}"
    return f"{round_words(log, row.number)} lacks {what}"


def benched_words(log: Log, row: Row, seat: int) -> str:
    return f"{log.names[seat]} {'is not in the play-off' if row.play_off else 'is knocked out'}"


def amount_words(hundredths: int) -> str:
    """Write an amount of money, with no currency: 156 is "1.56"."""
    whole, cents = divmod(abs(hundredths), 100)
    return f"{'−' if hundredths < 0 else ''}{whole:,}.{cents:02}"


def meant(entries: Sequence[Entry]) -> list[Entry]:
    """Pick out the entries that the table meant by an action, from those that only followed from it."""
    kinds = [Slot.named(entry.slot).kind for entry in entries]
    if kinds[0] not in OF_A_HAND:
        return [entries[0]]
    return [entry for entry, kind in zip(entries, kinds, strict=True) if kind not in ("dealer", "dealt")]


def describe(log: Log, entries: Sequence[Entry]) -> str:
    """Say what one action did, in a few words: "Dee 15"."""
    if entries and entries[0].slot == "rules" and (old := log.value_before(entries[0])):
        rules = log.rules_for(value_of(entries[0]))
        if changed := what_changed(rules, log.rules_for(old)):
            return f"Rules: {rules.name}, changing {changed}"
    return (
        describe_changes(log, {Slot.named(entry.slot): value_of(entry) for entry in meant(entries)}) if entries else ""
    )


def saved_words(log: Log, entries: Sequence[Entry]) -> str:
    """Give the words that stand beside Undo: "Saved 15 for Dee"."""
    hands = [entry for entry in meant(entries) if Slot.named(entry.slot).kind == "hand"]
    if len(hands) == 1 and (hand := value_of(hands[0])) and not hand.sat_out:
        slot = Slot.named(hands[0].slot)
        said, name = hand_words(log, slot, hand), log.names.get(slot.seat, "someone")
        # Where high wins, the points in a hand are not its holder's score, unless its melds count.
        row, missed = log.sheet.row(slot.round), log.facts.get(slot._replace(kind="made")) is False
        cell = row.cells.get(slot.seat) if row else None
        if cell and cell.score is not None and (log.sheet.sides or stand_ins(log.rules, cell.events)):
            said = signed(cell.score)
        elif log.scoring.has_cards and not (log.scoring.lowest_wins or log.scoring.counts_melds):
            return f"Saved {name}’s hand: {said}"
        stays = missed and log.rules.progress == "each_player"
        return f"Saved {said} for {name}" + (f", who stays on {cell.step}" if cell and stays else "")
    return f"Saved: {describe(log, entries)}"


def describe_changes(log: Log, changes: Changes) -> str:
    """Say what some changes do. A hand is said together with its contract and its bonuses: "Cy 25, missed"."""
    parts = []
    for slot, value in changes.items():
        made = slot._replace(kind="made")
        if slot.kind == "hand" and changes.get(made) is not None:
            parts.append(f"{_describe(log, slot, value)}, {'made' if changes[made] else 'missed'}")
        elif slot.kind not in ("made", "events") or slot._replace(kind="hand") not in changes:
            parts.append(_describe(log, slot, value))
        elif slot.kind == "events":
            parts.append(_bonuses(log, value))
    return ", ".join(parts)


def _bonuses(log: Log, keys: Sequence[str] | None) -> str:
    return listed(event_words(log.rules, keys or ())) or "no bonus or penalty"


def _describe(log: Log, slot: Slot, value: Any) -> str:
    def named(seat: int) -> str:
        return log.names.get(seat, "Someone")

    name = named(slot.seat)
    match slot.kind, value:
        case "hand", _:
            return f"{name} {hand_words(log, slot, value)}"
        case "out", None:
            return "No one out yet"
        case "out", _:
            return no_one_words(log) if value == NO_ONE else f"{named(value)} {log.scoring.words.went_out}"
        case "events", _:
            return f"{name}: {_bonuses(log, value)}"
        case "rejoin", _:
            return f"{name} comes back" if value else f"{name} stays out"
        case "cut", _:
            return f"Wild rank: {value}" if value else "No wild rank yet"
        case "sides", _:
            return f"Sides: {', '.join(map(named, log.sheet.sides))}"
        case "stake", _:
            return f"Playing for {amount_words(value)} a point" if value else "No stakes"
        case "made", _:
            return f"{name} is down" if value else f"{name} is not down"
        case "buys", _:
            return f"{name}: buy {value}" if value else f"{name}: no buys"
        case "adjustments", _:
            parts = [f"{signed(each.points, plus=True)} {each.reason}" for each in value or ()]
            return f"{name}: {listed(parts) or 'no adjustment'}"
        case "dealer", _:
            return f"{named(value)} deals" if value else "The usual dealer"
        case "upcard", _:
            return f"Upcard {cards_words(value, log.rules.cards)}" if value else "No upcard"
        case "seats", _:
            return f"Seats: {', '.join(map(named, value))}" if value else "Seats as before"
        case "dealt", _:
            return f"On to {round_words(log, slot.round).lower()}"
        case "course", _:
            return COURSES[value]
        case "ending", "stopped" if log.sheet.target is None and not (log.rules.rounds or log.rules.last_one_in_wins):
            return "Finished"  # stopping is the only way that such a game ends
        case "ending", _:
            return ENDINGS[value]
        case "target", _:
            return "The usual target" if value is None else f"Playing to {value}" if value else "No target"
        case "paper", _:
            totals = [f"{named(seat)} {signed(total)}" for seat, total in value.totals.items()] if value else []
            return f"From paper: {', '.join(totals) or 'nothing'}"
        case "rules", _:
            return f"Rules: {log.rules_for(value).name}"
    return "No change"


def hand_words(log: Log, slot: Slot, hand: Hand | None) -> str:
    """Give a hand in a few words: "30", "76 − 19", "76 on the table", "sat out" or "blank"."""
    if hand is None:
        return "blank"
    if hand.sat_out:
        return "sat out"
    if hand.score is not None:
        return signed(hand.score)
    round = log.round_of(slot)
    try:
        held = held_points(hand.held, log.rules, round) if isinstance(hand.held, str) else hand.held
        melded = melded_points(hand.melded, log.rules, round) if isinstance(hand.melded, str) else hand.melded
    except RummyError:
        return cards_words(f"{hand.melded or ''} {hand.held or ''}", log.rules.cards)
    if held is not None and (row := log.sheet.row(slot.round)):
        held = capped(log.rules, held, row.holders(slot.seat))
    if not log.scoring.counts_melds:
        return "blank" if held is None else signed(held)
    return f"{signed(melded or 0)} on the table" if held is None else f"{signed(melded or 0)}\xa0−\xa0{signed(held)}"


def cards_words(text: str, pack: Pack = STANDARD) -> str:
    """Write stored cards as a player reads them: "K♥ 5 joker"."""
    try:
        return " ".join(card.pretty for card in read_cards(text, pack=pack))
    except RummyError:
        return text.strip()
