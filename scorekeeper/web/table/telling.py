"""Entries of the log, in a player's words."""

from collections.abc import Sequence
from typing import Any

from scorekeeper.rummy.cards.notation import read_cards
from scorekeeper.rummy.errors import RummyError
from scorekeeper.rummy.game import NO_ONE, Hand, Slot
from scorekeeper.rummy.game.rounds import held_points, melded_points
from scorekeeper.rummy.words import listed, signed
from scorekeeper.store.families.rule_versions import kept_rules
from scorekeeper.store.games.log import Line
from scorekeeper.store.games.tables import Table

ENDINGS = {"stopped": "Finished early", "abandoned": "Abandoned", "paper": "Copied from paper", None: "Playing on"}
COURSES = {"skipped": "Skipped", "struck": "Thrown in", "repeated": "To be played again", None: "Played as usual"}


def out_words(table: Table) -> str:
    return "knocked" if table.rules.scoring == "gin" else "went out"


def no_one_words(table: Table) -> str:
    if table.rules.void_is_counted:
        return "No one went out"
    return "Void hand" if table.rules.void_redeals else "Stalemate"


def round_words(table: Table, number: int) -> str:
    """ "Round 3", or "Hand 3" in a game with no list of rounds."""
    row = table.sheet.row(number)
    return f"{'Round' if table.rules.rounds else 'Hand'} {row.shown if row else number}"


def tell(table: Table, lines: Sequence[Line]) -> str:
    """What one action did, in a few words: "Dee 15"."""
    return ", ".join(tell_value(table, slot := Slot.named(line.slot), slot.read(line.value)) for line in lines)


def tell_value(table: Table, slot: Slot, value: Any) -> str:
    def named(seat: int) -> str:
        return table.names.get(seat, "Someone")

    name = named(slot.seat)
    match slot.kind, value:
        case "hand", _:
            return f"{name} {hand_words(table, slot, value)}"
        case "out", None:
            return "No one out yet"
        case "out", _:
            return no_one_words(table) if value == NO_ONE else f"{named(value)} {out_words(table)}"
        case "events", _:
            labels = [event.label for key in value or () if (event := table.rules.events.get(key))]
            return f"{name}: {listed(labels) or 'no bonus or penalty'}"
        case "made", _:
            return f"{name} is down" if value else f"{name} is not down"
        case "buys", _:
            return f"{name}: buy {value}" if value else f"{name}: no buys"
        case "adjustments", _:
            told = [f"{signed(each.points, plus=True)} {each.reason}" for each in value or ()]
            return f"{name}: {listed(told) or 'no adjustment'}"
        case "dealer", _:
            return f"{named(value)} deals" if value else "The usual dealer"
        case "upcard", _:
            return f"Upcard {cards_words(value)}" if value else "No upcard"
        case "seats", _:
            return f"Seats: {', '.join(map(named, value))}" if value else "Seats as before"
        case "course", _:
            return COURSES[value]
        case "ending", _:
            return ENDINGS[value]
        case "target", _:
            return "The usual target" if value is None else f"Playing to {value}" if value else "No target"
        case "paper", _:
            totals = [f"{named(seat)} {signed(total)}" for seat, total in value.totals.items()] if value else []
            return f"From paper: {', '.join(totals) or 'nothing'}"
        case _:
            return f"Rules: {kept_rules(table.game.family_id, value).name}"


def hand_words(table: Table, slot: Slot, hand: Hand | None) -> str:
    """ "30", "76 − 19", "sat out" or "blank"."""
    if hand is None:
        return "blank"
    if hand.sat_out:
        return "sat out"
    if hand.score is not None:
        return signed(hand.score)
    row = table.sheet.row(slot.round)
    round = table.rules.round(row.cells[slot.seat].step if row and slot.seat in row.cells else slot.round)
    try:
        held = held_points(hand.held, table.rules, round) if isinstance(hand.held, str) else hand.held
        melded = melded_points(hand.melded, table.rules, round) if isinstance(hand.melded, str) else hand.melded
    except RummyError:
        return cards_words(f"{hand.melded or ''} {hand.held or ''}")
    return " − ".join(signed(points) for points in (melded, held) if points is not None)


def cards_words(text: str) -> str:
    """ "K♥ 5 joker", from the plain form."""
    try:
        return " ".join(card.pretty for card in read_cards(text))
    except RummyError:
        return text.strip()
