"""The rounds of a `sheet` question, read into the engine's actions."""

import re
from collections.abc import Iterator
from typing import Any

from scorekeeper.rummy.cards import MOST_CARDS, Card
from scorekeeper.rummy.cards.notation import read_cards
from scorekeeper.rummy.errors import RummyError
from scorekeeper.rummy.log.actions import Action, ComeBack, CountHand, Cut, MarkDown, SetEvents, TurnUp, WentOut
from scorekeeper.rummy.log.entries import Log
from scorekeeper.rummy.log.typed_cards import held_text, melded_text, rank_named
from scorekeeper.rummy.rules.settings.parts import MOST_POINTS, MOST_TIMES, Round
from scorekeeper.rummy.sheet import NO_ONE, Hand
from scorekeeper.rummy.sheet.events import stand_ins
from scorekeeper.rummy.sheet.facts import MOST_EVENTS_EARNED
from scorekeeper.rummy.sheet.melded import Melded
from scorekeeper.rummy.sheet.pad_keys import counts_by_value
from scorekeeper.rummy.sheet.rounds import held_between, melded_points, round_played

from .question import at, card_text, refuse_unknown

MOST_GROUPS = 2000  # each may need the referee
KEYS = ("out", "held", "melded", "events", "made", "upcard", "wild_rank", "rejoin", "scores")
Given = dict[int, str | int]  # cards or their total, by player or side


class RoundReader:
    """Reads a sheet's rounds into actions, given a log that holds only the game's opening."""

    def __init__(self, log: Log) -> None:
        self.rules, self.scoring, self.names, self.first = log.rules, log.scoring, log.names, log.sheet.rows[0]
        self.groups = 0
        self.shown: dict[int, list[Card]] = {}  # all the cards named in each round
        self.uncounted: dict[int, dict[int, list[str]]] = {}  # in each round and side, the partners with no hand given

    def seat(self, name: object) -> int:
        for seat, known in self.names.items():
            if known == name:
                return seat
        raise RummyError(f"“{str(name)[:60]}” is not one of the players.")

    def read(self, number: int, fields: object) -> Iterator[Action]:
        if not isinstance(fields, dict):
            raise RummyError('A round is an object, such as {"out": "Ann", "held": {"Bob": "K 5 A"}}.')
        refuse_unknown(fields, KEYS if self.scoring.has_cards else ("scores", "events"))
        self.shown[number] = []
        yield from (ComeBack(number, seat) for seat in self._named(fields, "rejoin"))
        events = self._events(fields)
        if self.scoring.has_cards:
            yield from self._hands(number, fields, events)
        for seat, place, score in self._each(fields, "scores"):
            if self.scoring.has_cards:
                raise RummyError(f"scores: {self.rules.name} is scored from the cards, so give “held”.")
            yield CountHand(number, seat, Hand(score=_whole(score, place, "a score", -MOST_POINTS)))
        yield from (SetEvents(number, column, tuple(keys)) for column, keys in events.items())
        yield from (MarkDown(number, self.first.column_of(seat), True) for seat in self._named(fields, "made"))

    def _hands(self, number: int, fields: dict[str, Any], events: dict[int, list[str]]) -> Iterator[Action]:
        out = NO_ONE if fields.get("out") is None else self.seat(fields["out"])
        with at("wild_rank"):
            cut = None if fields.get("wild_rank") is None else rank_named(str(fields["wild_rank"]), self.rules)
        round, shown = round_played(self.rules, number, cut), self.shown[number]
        held = {seat: self._held(cards, place, round, shown) for seat, place, cards in self._each(fields, "held")}
        melded = {seat: self._melded(laid, place, round, shown) for seat, place, laid in self._each(fields, "melded")}
        if melded and not self.scoring.counts_melds:
            raise RummyError(f"melded: Cards on the table score nothing in {self.rules.name}.")
        yield WentOut(number, self.first.column_of(out))
        if cut:
            yield Cut(number, cut)
        if fields.get("upcard") is not None:
            with at("upcard"):
                upcard = read_cards(card_text(fields["upcard"]), pack=self.rules.cards)
            yield TurnUp(number, upcard)
        if self.first.sides:
            dropped = [side for side, keys in events.items() if stand_ins(self.rules, keys)]
            self.uncounted[number] = {
                side: [self.names[seat] for seat in partners if seat not in (out, *held)]
                for side, partners in self.first.sides.items()
                if side not in (*held, *dropped)
            }
            held, melded = self._by_side(held, melded, out, round)
        for column in self.first.seats:
            if column in (*held, *melded, self.first.column_of(out)):
                laid = melded.get(column, 0 if self.scoring.counts_melds else None)
                yield CountHand(number, column, Hand(held.get(column), laid))

    def _by_side(self, held: Given, melded: Given, out: int, round: Round) -> tuple[Given, Given]:
        if out not in self.first.sides and held.get(out):
            raise RummyError(f"held: {self.names[out]} went out, and so holds no cards.")
        hands: Given = {}
        tables: Given = {}
        for side, partners in self.first.sides.items():
            apart = [held[seat] for seat in partners if seat in held]
            if side in held and any(apart):
                raise RummyError(f"held: {self.names[side]} have a hand together and hands apart. Give one.")
            if side in held or apart:
                with at(f"held, {self.names[side]}"):
                    hands[side] = held[side] if side in held else held_between(apart, self.rules, round)
            if laid := [melded[seat] for seat in (side, *partners) if seat in melded]:
                tables[side] = sum(
                    each if isinstance(each, int) else melded_points(each, self.rules, round) for each in laid
                )
        return hands, tables

    def _each(self, fields: dict[str, Any], key: str) -> Iterator[tuple[int, str, object]]:
        by_name = {} if fields.get(key) is None else fields[key]
        if not isinstance(by_name, dict):
            raise RummyError(f"{key}: Give an object with a key for each player.")
        for name, value in by_name.items():
            seat = self.seat(name)
            if value is not None:
                yield seat, f"{key}, {name}", value

    def _named(self, fields: dict[str, Any], key: str) -> list[int]:
        names = fields.get(key) or []
        if not isinstance(names, list):
            raise RummyError(f"{key}: Give a list of names.")
        return [self.seat(name) for name in names]

    def _events(self, fields: dict[str, Any]) -> dict[int, list[str]]:
        found: dict[int, list[str]] = {}
        for seat, place, keys in self._each(fields, "events"):
            if isinstance(keys, dict):
                counts = {key: _whole(n, f"{place}, {key[:40]}", "a count", 0, MOST_TIMES) for key, n in keys.items()}
                if unknown := [key for key in counts if key not in self.rules.events]:
                    raise RummyError(f"{place}: {self.rules.name} has no bonus or penalty “{unknown[0][:60]}”.")
                keys = [key for key, count in counts.items() for _ in range(count)]
            if not isinstance(keys, list) or len(keys) > MOST_EVENTS_EARNED or not all(type(k) is str for k in keys):
                raise RummyError(f"{place}: Give a list of up to {MOST_EVENTS_EARNED} event keys, or a count for each.")
            found.setdefault(self.first.column_of(seat), []).extend(keys)
        return found

    def _held(self, cards: object, place: str, round: Round, shown: list[Card]) -> str | int:
        if not isinstance(cards, str):
            return _whole(cards, place)
        with at(place):
            if re.fullmatch(r"0|1[1-9]|[2-9][0-9]|[0-9]{3,5}", cards) and cards not in self.rules.cards.ranks:
                raise RummyError(f"“{cards}” is not a card. Write a total with no quotation marks.")
            shown += Melded.read(cards, self.rules.cards).cards
            return held_text(cards, self.rules, round)

    def _melded(self, groups: object, place: str, round: Round, shown: list[Card]) -> str | int:
        groups = [groups] if isinstance(groups, str) else groups
        if not isinstance(groups, list):
            return _whole(groups, place)
        self.groups += len(groups)
        with at(place):
            if self.groups > MOST_GROUPS:
                raise RummyError(f"A sheet can hold {MOST_GROUPS} groups at most. Give totals instead.")
            if not all(isinstance(group, str) for group in groups):
                raise RummyError('Give one text for each group, such as ["Kh Kd Ks", "low ace"].')
            cards = [card for group in groups for card in Melded.read(group, self.rules.cards).cards]
            shown += cards
            if len(cards) > MOST_CARDS and counts_by_value(self.rules):  # more than one hand of the log can hold
                return sum(melded_points(melded_text([each], self.rules, round), self.rules, round) for each in groups)
            return melded_text(groups, self.rules, round)


def _whole(
    value: object, place: str, what: str = "cards, or their total", least: int = 0, most: int = MOST_POINTS
) -> int:
    if isinstance(value, bool) or not isinstance(value, int | float) or not least <= value <= most or value % 1:
        raise RummyError(f"{place}: Give {what} as a whole number from {least} to {most}.")
    return int(value)
