"""The slots of a game's log, and what each may hold. A value of None leaves its slot blank."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Annotated, Any, NamedTuple

import msgspec
from msgspec import Meta

from scorekeeper.rummy.errors import ScoreError
from scorekeeper.rummy.rules.settings.parts import MOST_PLAYERS, RankName
from scorekeeper.rummy.sheet.facts import (
    HIGHEST_STAKE,
    MOST_EVENTS_EARNED,
    MOST_ROUNDS_PLAYED,
    MOST_SEATS,
    Adjustment,
    Course,
    Ending,
    Game,
    Hand,
    Paper,
    Played,
    Seat,
    Seating,
    Total,
)

GAME_SLOTS: dict[str, Any] = {
    "rules": str,
    "seats": Seating,
    "ending": Ending,
    "target": Total,
    "paper": Paper,
    "nothing": None,  # holds the key of an action that was withdrawn before it arrived
    "sides": Annotated[int, Meta(ge=2, le=MOST_PLAYERS // 2)],
    "stake": Annotated[int, Meta(ge=1, le=HIGHEST_STAKE)],
}
ROUND_SLOTS: dict[str, Any] = {
    "out": Annotated[int, Meta(ge=0, le=MOST_SEATS)],
    "dealer": Seat,
    "upcard": Annotated[str, Meta(pattern=r"^([2-9AJQK]|10)[cdhs]?\Z")],
    "cut": RankName,
    "seats": Seating,
    "course": Course,
    "dealt": bool,
}
SEAT_SLOTS: dict[str, Any] = {
    "hand": Hand,
    "events": Annotated[tuple[Annotated[str, Meta(max_length=40)], ...], Meta(max_length=MOST_EVENTS_EARNED)],
    "made": bool,
    "rejoin": bool,
    "buys": Annotated[int, Meta(ge=0, le=99)],
    "adjustments": Annotated[tuple[Adjustment, ...], Meta(max_length=20)],
}
OF_A_HAND = ("hand", "made", "events")  # the kinds of slot that go together as one player's hand
# Decoders are built once: working out an Annotated type costs more than reading a value.
_DECODERS = {
    kind: msgspec.json.Decoder(holds and holds | None)
    for kind, holds in (GAME_SLOTS | ROUND_SLOTS | SEAT_SLOTS).items()
}
_NAME = re.compile(r"(?:([1-9][0-9]{0,3})\.)?([a-z]+)(?:\.([1-9][0-9]?))?")


class Slot(NamedTuple):
    """A place on the sheet. Slot("ending") is written "ending", Slot("out", 3) "3.out", and Slot("hand", 3, 2)
    "3.hand.2".
    """

    kind: str
    round: int = 0
    seat: int = 0

    def __str__(self) -> str:
        return f"{f'{self.round}.' if self.round else ''}{self.kind}{f'.{self.seat}' if self.seat else ''}"

    @property
    def whole_hand(self) -> tuple["Slot", ...]:
        """The slots of the hand that this one is part of: its cards, contract and bonuses. Any other stands alone."""
        return tuple(self._replace(kind=kind) for kind in OF_A_HAND) if self.kind in OF_A_HAND else (self,)

    @staticmethod
    @lru_cache(maxsize=4096)
    def named(name: str) -> "Slot":
        if match := _NAME.fullmatch(name):
            slot = Slot(match[2], int(match[1] or 0), int(match[3] or 0))
            kinds = SEAT_SLOTS if slot.seat and slot.round else ROUND_SLOTS if slot.round else GAME_SLOTS
            if slot.kind in kinds and (slot.round or not slot.seat) and slot.seat <= MOST_SEATS:
                if slot.round > MOST_ROUNDS_PLAYED:
                    raise ScoreError(f"A game can have {MOST_ROUNDS_PLAYED} rounds at most.")
                return slot
        raise ScoreError(f"A score sheet has no place called “{name[:40]}”.")

    def read(self, text: str) -> Any:
        """Decode a value from JSON, and check that this slot may hold it."""
        try:
            return _DECODERS[self.kind].decode(text)
        except msgspec.DecodeError as error:
            raise ScoreError(f"That can’t be written in “{self}”: {error}.") from None


class SlotError(ScoreError):
    """A value that can't go in this slot."""

    def __init__(self, message: str, slot: Slot) -> None:
        super().__init__(message)
        self.slot = slot


Changes = dict[Slot, Any]
RULES, SEATS, ENDING, TARGET, PAPER, NOTHING, SIDES, STAKE = map(Slot, GAME_SLOTS)
FAMILY_ONLY = frozenset({"rules", "target", "stake"})  # the kinds of slot that a guest may not change


def write_value(value: object) -> str:
    """Encode a slot's value as JSON, the same for equal values."""
    return msgspec.json.encode(msgspec.to_builtins(value, str_keys=True), order="deterministic").decode()


def read_game(facts: Mapping[Slot, Any]) -> Game:
    """Build a game from the value that counts in each slot."""
    game = Game()
    for (kind, round, seat), value in facts.items():
        if value is None or kind == "rules":
            continue
        if not round:
            setattr(game, kind, value)
            continue
        played = game.rounds.get(round) or game.rounds.setdefault(round, Played())
        if seat:
            getattr(played, kind)[seat] = value
        else:
            setattr(played, kind, value)
    return game
