"""The base class of the ways of scoring."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import ClassVar, Literal, NamedTuple, Self

from scorekeeper.rummy.cards import Card
from scorekeeper.rummy.rules.settings import Rules
from scorekeeper.rummy.sheet.facts import NO_ONE, Part
from scorekeeper.rummy.sheet.limits import Limit
from scorekeeper.rummy.sheet.rows import Bonus, Cell, Row

Role = Literal["out", "other", "void"]  # a hand's part in a round; in a void one, no one is out


class Words(NamedTuple):
    """The words that differ from one way of scoring to another. "{name}" stands for a player."""

    went_out: str = "went out"
    out: str = "out"  # on the sheet, and in "out twice"
    ask_cards: str = "What is {name} holding?"
    ask_total: str = "What is {name}’s total?"
    ask_out: str = "What is {name} holding?"  # of whoever is out, if they are asked anything
    count_key: str = "Count"
    to_count: str = "Still to count"
    no_cards: str = "No cards to count"
    out_with_none: str = ""  # a name for going out with no cards, where that is not the only way


class Scoring(ABC):
    key: ClassVar[str]
    words: ClassVar[Words] = Words()
    lowest_wins: ClassVar[bool] = False
    losers_score: ClassVar[bool] = False  # everyone's hand moves their own total
    counts_melds: ClassVar[bool] = False  # cards on the table score
    knocks: ClassVar[bool] = False  # whoever is out may still hold cards
    takes_sides: ClassVar[bool] = False  # partners can share a score
    takes_drops: ClassVar[bool] = False  # an event can stand in for a hand
    sums_to_zero: ClassVar[bool] = False  # a score is already what its player gains or loses
    has_end_bonuses: ClassVar[bool] = False
    feats: ClassVar[tuple[str, ...]] = ()  # what its players keep count of; stored games are tallied by these names
    own_event: ClassVar[str | None] = None  # an event that it prices itself, earned by going out with no cards
    adds_own_hand: ClassVar[bool] = False  # a score comes from its player's own cards alone

    def __init__(self, rules: Rules) -> None:
        self.rules, self.has_cards = rules, rules.has_cards

    @cached_property
    def with_exceptions(self) -> list[Self]:
        """This way of scoring, under the rules of each round that has rules of melds of its own."""
        return [type(self)(self.rules.in_force(round)) for round in self.rules.rounds if round.excepted]

    @property
    def counts_void(self) -> bool:
        """Whether hands are counted after a round that no one ends."""
        return self.losers_score and not self.rules.void_scores_nothing

    @property
    def goes_below_zero(self) -> bool:
        """Whether an ordinary round can score less than 0."""
        return self.counts_melds or self.sums_to_zero or not self.has_cards

    @property
    def melds_stay_in_hand(self) -> bool:
        """Whether nothing is shown until the round ends, as in Gin."""
        rules = self.rules
        if self.knocks:
            return True
        if self.counts_melds or rules.has_contracts:
            return False
        shown_whole = rules.last_turn or rules.pure_runs_needed > 0 or rules.runs_needed > 0
        return rules.lay_off == "after_knock" or (rules.lay_off == "never" and shown_whole)

    @property
    def ask_to_show(self) -> str:
        """Ask for the cards that count against a player. The camera counts all that it sees, melded or not."""
        if self.melds_stay_in_hand:
            return "Show {name}’s deadwood" if self.knocks else "Show {name}’s unmelded cards"
        return "Show {name}’s hand" if self.counts_melds else "Show {name}’s cards"

    @property
    def games(self) -> int:
        """How many games are scored from the same hands."""
        return 1

    @property
    def needs_upcard(self) -> bool:
        return False

    @property
    def needs_upcard_suit(self) -> bool:
        return False

    def parts(self, row: Row, seat: int) -> tuple[Part, ...]:
        """Say which parts of this seat's hand are counted. Anything else that was entered for it is set aside."""
        if seat in row.cells and row.cells[seat].benched:
            return ()
        role: Role = "void" if row.out == NO_ONE else "out" if seat == row.out else "other"
        return self.parts_of(role, partnered=bool(row.sides))

    def parts_of(self, role: Role, *, partnered: bool) -> tuple[Part, ...]:
        if role == "void" and not self.counts_void:
            return ()
        melded: tuple[Part, ...] = ("melded",) if self.counts_melds else ()
        return (*melded, "held") if role != "out" or self.knocks or partnered else melded

    def out_limit(self, upcard: str | None) -> Limit | None:
        """Give a bound that the hand of whoever is out must keep, and that no one can overrule."""
        return None

    def check_out(self, row: Row, cell: Cell) -> None:  # noqa: B027
        """Raises a RummyError if this hand can't have ended the round."""

    def check_upcard(self, upcard: Card) -> None:  # noqa: B027
        """Raise a RummyError if the upcard lacks something that this way of scoring needs, such as its suit."""

    def upcard_words(self, upcard: str | None) -> str:
        """Say what the upcard, or the rules alone, mean for this round."""
        return ""

    @abstractmethod
    def card_points(self, row: Row, counted: Mapping[int, Cell], finished: bool) -> dict[int, int]:
        """Give the points from the cards alone, for each seat whose points are known.

        `counted` are the hands that are in.
        """

    def end_bonuses(self, totals: Mapping[int, int], won: Counter[int], winners: Sequence[int]) -> tuple[Bonus, ...]:
        """Give the bonuses at the end of a game. `won` counts the hands that each seat won."""
        return ()

    def feat_in(self, row: Row) -> tuple[int, str] | None:
        """Say who did one of the `feats` in a round that has a reckoning, and which."""
        return None

    def who_went_out(self, row: Row) -> int | None:
        """Say who went out, or NO_ONE. For a round copied from paper it goes by the scores, and may not know."""
        if row.out is not None:
            return row.out
        likely = [seat for seat in row.playing if self.shows_going_out(row.cells[seat].score)]
        return likely[0] if len(likely) == 1 else None

    def shows_going_out(self, score: int | None) -> bool:
        return False

    def worst(self, scores: Sequence[int]) -> int:
        return (max if self.lowest_wins else min)(scores, default=0)

    def goal(self, target: int | None) -> str:
        if self.rules.last_one_in_wins:
            return "Last one in wins"
        return "Lowest wins" if self.lowest_wins else "Highest wins"
