"""The values that a game's slots hold. A seat is a number from 1 that never changes, wherever its player sits."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from scorekeeper.rummy.rules.settings.parts import MOST_POINTS, RankName

NO_ONE = 0
MOST_SEATS = 40  # all who ever sat down in one game
MOST_ROUNDS_PLAYED = 2000
MOST_EVENTS_EARNED = 200  # by one player or side in a round
HIGHEST_STAKE = 100_000  # in hundredths a point

Seat = Annotated[int, Meta(ge=1, le=MOST_SEATS)]
Seating = Annotated[tuple[Seat, ...], Meta(min_length=1, max_length=MOST_SEATS)]
Score = Annotated[int, Meta(ge=-MOST_POINTS, le=MOST_POINTS)]
Total = Annotated[int, Meta(ge=0, le=MOST_POINTS)]
CardText = Annotated[str, Meta(max_length=600)]
# "paper" is a game copied from an old sheet: every round counts, and nothing is added.
# Only if its `Paper` lists Hollywood's games are its hands written in each of them, with their bonuses.
Ending = Literal["stopped", "abandoned", "paper"]
# A skipped round was never dealt. A struck one is thrown in and dealt again. A repeated one counts, and recurs.
Course = Literal["skipped", "struck", "repeated"]
# Cards on the table, and cards still in hand; or a bare number, in a game with no cards.
Part = Literal["melded", "held", "score"]


class Hand(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """One player's entry for a round: cards or their total, a bare score, or a round sat out. Partners share one."""

    held: CardText | Total | None = None
    melded: CardText | Total | None = None  # loose cards, with "low ace" spelt out
    score: Score | None = None
    sat_out: bool = False


class Adjustment(Struct, frozen=True, forbid_unknown_fields=True):
    points: Score
    reason: Annotated[str, Meta(max_length=80)]


class Paper(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """Where the game stood on a paper pad when the app took over."""

    totals: dict[Seat, Score]
    rounds: Annotated[int, Meta(ge=0, le=MOST_ROUNDS_PLAYED)] = 0
    steps: dict[Seat, Annotated[int, Meta(ge=1, le=MOST_ROUNDS_PLAYED)]] = {}
    hands_won: dict[Seat, Annotated[int, Meta(ge=0, le=MOST_ROUNDS_PLAYED)]] = {}
    winners: tuple[Seat, ...] = ()  # for a copied game whose totals alone don't tell
    games: Annotated[tuple["Paper", ...], Meta(max_length=3)] = ()  # in Hollywood, each game; `totals` is their sum


class Played(Struct):
    """All that has been entered for one round."""

    out: int | None = None  # None until someone says; NO_ONE if no one ended it
    dealer: int | None = None
    upcard: str | None = None
    cut: RankName | None = None  # the rank that was cut to be wild
    seats: tuple[int, ...] | None = None  # who is at the table from this round on, in order
    course: Course | None = None
    dealt: bool = False  # the table has got this far, whatever is blank before it
    hand: dict[int, Hand] = {}
    events: dict[int, tuple[str, ...]] = {}
    made: dict[int, bool] = {}
    buys: dict[int, int] = {}
    rejoin: dict[int, bool] = {}
    adjustments: dict[int, tuple[Adjustment, ...]] = {}

    @property
    def begun(self) -> bool:
        """Whether anything was scored."""
        return self.out is not None or self.course is not None or any(not hand.sat_out for hand in self.hand.values())


class Game(Struct):
    seats: tuple[int, ...] = ()
    sides: int | None = None  # how many; see sides.py
    stake: int | None = None
    rounds: dict[int, Played] = {}
    ending: Ending | None = None
    target: int | None = None  # for this evening; 0 is no target, None leaves it to the rules
    paper: Paper | None = None
