"""The `sheet` question: named players and whole rounds in, the engine's sheet out."""

import re
from collections.abc import Iterator
from typing import Any

from scorekeeper.rummy.cards import Card
from scorekeeper.rummy.errors import RummyError
from scorekeeper.rummy.game import NO_ONE, Hand, Row, Sheet, Slot
from scorekeeper.rummy.game.actions import Action, CountHand, MarkDown, SetEvents, Several, TurnUp, WentOut
from scorekeeper.rummy.game.applying import Envelope, Refusal, apply
from scorekeeper.rummy.game.doubts import doubts
from scorekeeper.rummy.game.facts import MOST_ROUNDS_PLAYED
from scorekeeper.rummy.game.log import Log, Write, opening
from scorekeeper.rummy.game.melded import Melded
from scorekeeper.rummy.game.notices import not_counted
from scorekeeper.rummy.game.scoring import scoring_of
from scorekeeper.rummy.game.seating import check_players
from scorekeeper.rummy.game.slots import ENDING
from scorekeeper.rummy.game.typed_cards import held_text, melded_text
from scorekeeper.rummy.rules.decks import copies_warning
from scorekeeper.rummy.rules.settings import MOST_POINTS, Round, Rules
from scorekeeper.rummy.words import listed

from .question import Question, at, cards_from, refuse_unknown

MOST_EVENTS = 40
MOST_GROUPS = 2000  # each may need the referee


def sheet(question: Question) -> dict[str, Any]:
    rules = question.rules
    players = _Players(rules, question.need("players"))
    given, stopped = question.get("rounds", []), question.get("stopped", False)
    if not isinstance(given, list) or len(given) > MOST_ROUNDS_PLAYED:
        raise RummyError(f"rounds: Give a list of up to {MOST_ROUNDS_PLAYED} rounds.")
    if not isinstance(stopped, bool):
        raise RummyError("stopped: Give true or false.")

    actions: list[Action] = []
    for number, fields in enumerate(given, 1):
        with at(f"round {number}"):
            actions += players.read_round(number, fields)
    with at("first_dealer"):
        dealer = players.seat(question.get("first_dealer", players.names[1]))
    start = opening(rules, len(players.names), dealer) | ({ENDING: "stopped"} if stopped else {})
    log = Log((), players.names, lambda _: rules).written(Write("start", start))
    # All the rounds are one action, so that the sheet is made once, and not once for each of up to 2,000.
    outcome = apply(log, Several(tuple(actions)), Envelope("rounds", sure=True))
    if not isinstance(outcome, list):
        raise players.error(outcome.slot if isinstance(outcome, Refusal) else None, outcome.message)
    log = log.plus(outcome)
    result = log.sheet

    played = result.rows[: len(given)]
    for row in played:
        with at(f"round {row.number}"):
            players.check_finished(row)
    for slot, why in not_counted(log, "rounds"):
        raise players.error(slot, why)
    warnings = [warning for row in played for warning in players.warnings(row)]
    scores = [players.by_name({seat: cell.score for seat, cell in row.cells.items()}) for row in played]
    return {"scores": scores, **players.standing(result), "warnings": warnings}


class _Players:
    """Translates between the question's names and the engine's seats."""

    def __init__(self, rules: Rules, players: object) -> None:
        with at("players"):
            if not isinstance(players, list) or not all(isinstance(name, str) and name.strip() for name in players):
                raise RummyError('Give a list of names, such as ["Ann", "Bob"].')
            check_players(rules, len(players))
            if twice := [name for name in players if players.count(name) > 1]:
                raise RummyError(f"Two players are called {twice[0][:60]}.")
        self.rules, self.groups = rules, 0
        self.names: dict[int, str] = dict(enumerate(players, 1))
        self.shown: dict[int, list[Card]] = {}  # all the cards named in each round

    def seat(self, name: object) -> int:
        for seat, known in self.names.items():
            if known == name:
                return seat
        raise RummyError(f"“{str(name)[:60]}” is not one of the players.")

    def by_name(self, by_seat: dict[int, Any]) -> dict[str, Any]:
        return {name: by_seat[seat] for seat, name in self.names.items()}

    def error(self, slot: Slot | None, message: str) -> RummyError:
        if not slot:
            return RummyError(message)
        return RummyError(f"round {slot.round}: {self.names[slot.seat] if slot.seat else slot.kind}: {message}")

    def read_round(self, number: int, fields: object) -> Iterator[Action]:
        if not isinstance(fields, dict):
            raise RummyError('A round is an object, such as {"out": "Ann", "held": {"Bob": "K 5 A"}}.')
        refuse_unknown(fields, ("out", "held", "melded", "events", "made", "upcard"))
        out = NO_ONE if fields.get("out") is None else self.seat(fields["out"])
        round, shown = self.rules.round(number), self.shown.setdefault(number, [])
        held = {seat: self._held(cards, place, round, shown) for seat, place, cards in self._each(fields, "held")}
        melded = {seat: self._melded(laid, place, round, shown) for seat, place, laid in self._each(fields, "melded")}
        counts_melds = scoring_of(self.rules).counts_melds
        if melded and not counts_melds:
            raise RummyError(f"melded: Cards on the table score nothing in {self.rules.name}.")
        made = fields.get("made") or []
        if not isinstance(made, list):
            raise RummyError("made: Give a list of names.")
        yield WentOut(number, out)
        if fields.get("upcard") is not None:
            yield TurnUp(number, cards_from(fields["upcard"], "upcard", pack=self.rules.cards))
        for seat in self.names:
            yield CountHand(number, seat, Hand(held.get(seat), melded.get(seat, 0 if counts_melds else None)))
        for seat, place, keys in self._each(fields, "events"):
            if not isinstance(keys, list) or len(keys) > MOST_EVENTS or not all(isinstance(key, str) for key in keys):
                raise RummyError(f"{place}: Give a list of up to {MOST_EVENTS} event keys.")
            yield SetEvents(number, seat, tuple(keys))
        yield from (MarkDown(number, self.seat(name), True) for name in made)

    def check_finished(self, row: Row) -> None:
        if row.state == "done":
            return
        if blank := [self.names[seat] for seat in row.wanted]:
            raise RummyError(f'held: Nothing is given for {listed(blank)}. For no cards, write 0 or "".')
        if scoring_of(self.rules).needs_upcard and row.out and not row.upcard:
            raise RummyError("upcard: These rules need the card that was turned up.")
        raise RummyError("The game was already over.")

    def warnings(self, row: Row) -> list[str]:
        by_seat = {seat: doubts(self.rules, row, seat) for seat in row.seats}
        found = [f"round {row.number}, {self.names[seat]}: {doubt}" for seat in by_seat for doubt in by_seat[seat]]
        too_many = copies_warning(self.shown[row.number], self.rules, len(row.seats))
        if too_many and not any(too_many in each for each in by_seat.values()):
            found.append(f"round {row.number}: {too_many}")
        return found

    def standing(self, sheet: Sheet) -> dict[str, Any]:
        winners = [self.names[seat] for seat in sheet.winners]
        answer = {"totals": self.by_name(sheet.totals), "over": sheet.over, "winners": winners}
        if not (row := sheet.current):
            return answer | {"final": self.by_name(sheet.final)}
        dealer, starts = self.names[row.dealer], self.names[row.starts]
        coming = {"round": row.number, "dealer": dealer, "starts": starts, "deal": row.deal, "decks": row.decks}
        if self.rules.progress == "each_player":
            last = len(self.rules.rounds)
            steps = self.by_name({seat: min(step, last) for seat, step in sheet.steps.items()})
            return answer | {"next": {**coming, "steps": steps}}
        return answer | {"next": coming}

    def _each(self, fields: dict[str, Any], key: str) -> Iterator[tuple[int, str, object]]:
        by_name = {} if fields.get(key) is None else fields[key]
        if not isinstance(by_name, dict):
            raise RummyError(f"{key}: Give an object with a key for each player.")
        for name, value in by_name.items():
            seat = self.seat(name)
            if value is not None:
                yield seat, f"{key}, {name}", value

    def _held(self, cards: object, place: str, round: Round, shown: list[Card]) -> str | int:
        if not isinstance(cards, str):
            return _total(cards, place)
        with at(place):
            if re.fullmatch(r"0|1[1-9]|[2-9][0-9]|[0-9]{3,5}", cards) and cards not in self.rules.cards.ranks:
                raise RummyError(f"“{cards}” is not a card. Write a total with no quotation marks.")
            shown += Melded.read(cards, self.rules.cards).cards
            return held_text(cards, self.rules, round)

    def _melded(self, groups: object, place: str, round: Round, shown: list[Card]) -> str | int:
        groups = [groups] if isinstance(groups, str) else groups
        if not isinstance(groups, list):
            return _total(groups, place)
        self.groups += len(groups)
        with at(place):
            if self.groups > MOST_GROUPS:
                raise RummyError(f"A sheet can hold {MOST_GROUPS} groups at most. Give totals instead.")
            if not all(isinstance(group, str) for group in groups):
                raise RummyError('Give one text for each group, such as ["Kh Kd Ks", "low ace"].')
            text = melded_text(groups, self.rules, round)
            shown += (card for group in groups for card in Melded.read(group, self.rules.cards).cards)
            return text


def _total(value: object, place: str) -> int:
    if isinstance(value, bool) or not isinstance(value, int | float) or not 0 <= value <= MOST_POINTS or value % 1:
        raise RummyError(f"{place}: Give cards, or their total as a whole number from 0 to {MOST_POINTS}.")
    return int(value)
