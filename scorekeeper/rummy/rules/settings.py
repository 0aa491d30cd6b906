"""The one document of settings that drives every game. docs/developing/settings.md describes each setting."""

from functools import cached_property
from hashlib import sha256
from typing import Annotated, Literal, NamedTuple

from msgspec import Meta, Struct, field

from scorekeeper.rummy.cards import PACKS, Card, Pack
from scorekeeper.rummy.errors import SuitNeeded

from .canonical import canonical_text

MOST_PLAYERS = 12
MOST_ROUNDS = 40
MOST_MELDS = 6  # in one contract
MOST_EVENTS = 12
MOST_TIMES = 99  # that one event is counted in a round
MOST_POINTS = 99_999
LONGEST_LABEL, LONGEST_LINE, LONGEST_PROSE = 60, 200, 4000
PROSE = ("manners", "notes")
ROUND_WILD, LOW_ACE = "round wild", "low A"

Points = Annotated[int, Meta(ge=-1000, le=1000)]
Bonus = Annotated[int, Meta(ge=0, le=1000)]
Count = Annotated[int, Meta(ge=0, le=MOST_POINTS)]
Few = Annotated[int, Meta(ge=0, le=20)]
MeldSize = Annotated[int, Meta(ge=2, le=14)]
Seats = Annotated[int, Meta(ge=2, le=MOST_PLAYERS)]
Label = Annotated[str, Meta(min_length=1, max_length=LONGEST_LABEL)]
Line = Annotated[str, Meta(max_length=LONGEST_LINE)]
Prose = Annotated[str, Meta(max_length=LONGEST_PROSE)]
CountTable = Annotated[dict[Annotated[str, Meta(pattern=r"^[1-9][0-9]?\Z")], Count], Meta(min_length=1)]
ByCount = Count | CountTable
EventKey = Annotated[str, Meta(pattern=r"^[\w-]{1,40}\Z")]
Contract = Annotated[str, Meta(pattern=rf"^[SRC]([2-9]|1[0-4])( [SRC]([2-9]|1[0-4])){{0,{MOST_MELDS - 1}}}\Z")]
RankName = Literal["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "1", "11", "12", "13"]
Selectors = Annotated[tuple[str, ...], Meta(max_length=20)]
EventPoints = Annotated[int, Meta(ge=-10_000, le=10_000)]
EventKeys = Annotated[tuple[EventKey, ...], Meta(max_length=MOST_EVENTS)]
ByTotal = Annotated[
    dict[Annotated[str, Meta(pattern=r"^(0|-?[1-9][0-9]{0,4})\Z")], Count], Meta(min_length=1, max_length=20)
]
Kind = Literal["set", "run", "colour"]
KINDS: dict[str, Kind] = {"S": "set", "R": "run", "C": "colour"}
Term = Literal["set", "contract", "hand", "stock", "long meld", "laying off", "going out"]


def by_count(value: int | dict[str, int], count: int, *, below: int | None = None) -> int:
    """The entry with the largest key not above the count. Under every key it is `below`, or else the first entry."""
    if isinstance(value, int):
        return value
    for reached in range(min(count, 99), 0, -1):
        if (entry := value.get(str(reached))) is not None:
            return entry
    return value[min(value, key=int)] if below is None else below


class Need(NamedTuple):
    """One meld of a contract: R4 is Need("run", 4)."""

    kind: Kind
    size: int


class Round(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """One line of the list of rounds. A game played to a target has only the empty Round()."""

    deal: Annotated[int, Meta(ge=1, le=40)] | None = None
    contract: Contract | None = None
    says: Line | None = None
    wild_rank: RankName | None = None
    all_cards: bool = False
    buys: Few | None = None
    opening: Count | ByTotal | None = None

    def __hash__(self) -> int:
        """Without `opening`, which may be a table."""
        return hash((self.deal, self.contract, self.says, self.wild_rank, self.all_cards, self.buys))

    @property
    def needs(self) -> tuple[Need, ...]:
        return tuple(Need(KINDS[part[0]], int(part[1:])) for part in (self.contract or "").split())


class Event(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """A bonus or penalty."""

    label: Label
    points: EventPoints = 0
    times: Annotated[int, Meta(ge=0, le=10)] = 1
    applies_to: Literal["player", "others", "everyone"] = "player"
    when: Literal["out"] | None = None
    only_out: bool = False  # a key offered only to whoever went out
    group: Label | None = None  # a player gets one event of a group at most
    most: Annotated[int, Meta(ge=1, le=MOST_TIMES)] | None = None  # for a side, in one round
    points_for: dict[Annotated[str, Meta(pattern=r"^[1-9][0-9]?\Z")], EventPoints] = {}  # for exactly that many
    unmelded: Literal["minus"] | None = None
    card: Label | None = None  # a selector: it counts these cards, so the table has no more of it than the pack does


class OutNeed(Struct, frozen=True, forbid_unknown_fields=True):
    """What a side must have before it goes out: so many of these events, all told."""

    any_of: EventKeys
    count: ByCount = 1


class Gin(Struct, frozen=True, forbid_unknown_fields=True):
    knock_limit: Annotated[int, Meta(ge=0, le=100)] | Literal["upcard"] = 10
    spade_doubles: bool = False
    gin_bonus: Bonus = 25
    big_gin_bonus: Bonus = 31
    undercut_bonus: Bonus = 25
    tie_undercuts: bool = True
    game_bonus: Bonus = 100
    box_bonus: Bonus = 25
    shutout: Bonus | Literal["double"] = 200


class Rules(Struct, frozen=True, forbid_unknown_fields=True, kw_only=True, dict=True, eq=False):
    """A whole game. Equal documents are equal and hash alike, so engine functions may cache on them."""

    preset: Label  # the built-in game that these rules began as
    name: Label

    # The table
    players: tuple[Seats, Seats]
    partners: Literal["optional", "usual", "never"] = "optional"
    pack: Literal["standard", "stars", "numbers", "tiles"] = "standard"
    decks: ByCount = 1
    jokers: ByCount = 0
    deal: ByCount | None = None
    rounds: Annotated[tuple[Round, ...], Meta(max_length=MOST_ROUNDS)] = ()
    progress: Literal["together", "each_player"] = "together"
    next_dealer: Literal["left", "winner", "loser"] = "left"
    void_redeals: bool = False
    void_scores_nothing: bool = False  # always so where the winner collects and in gin; never under zero_sum

    # Scoring and winning
    scoring: Literal[
        "penalty", "winner_collects", "melded_minus_held", "gin", "zero_sum", "highest_score", "lowest_score"
    ] = "penalty"
    values: dict[str, Points]
    hand_cap: Count | None = None
    events: Annotated[dict[EventKey, Event], Meta(max_length=MOST_EVENTS)] = {}
    out_needs: Annotated[tuple[OutNeed, ...], Meta(max_length=MOST_EVENTS)] = ()
    out_barred_by: EventKeys = ()
    gin: Gin = field(default_factory=Gin)
    target: ByCount | None = None
    winner: Literal["points", "first_to_finish"] = "points"
    tie: Literal["shared", "play_on", "play_off"] = "shared"
    knock_out: Count | None = None
    rejoin_below: Count | None = None
    late_joiner: Literal["worst_total", "worst_hands", "average", "zero"] = "worst_total"

    # Wild cards
    wild: Selectors = ()
    cut_wild: bool = False
    wild_limit: Literal["unlimited", "half", "under_half"] | ByCount = "unlimited"
    min_naturals: Annotated[int, Meta(ge=0, le=14)] = 1
    wild_limit_lasts: bool = True
    wilds_touch: Literal["anywhere", "sets_only", "nowhere"] = "anywhere"
    wild_as_itself: bool | Literal["runs", "sets"] = False
    wild_swap: Literal["any", "jokers", "none", "fixed"] = "any"
    wild_swap_in_sets: bool = True

    # Melds and contracts
    ace: Literal["high", "low", "either", "wrap"] = "low"
    runs_from_3: bool = False
    set_min: MeldSize = 3
    set_max: Annotated[int, Meta(ge=2, le=60)] | None = None
    run_min: MeldSize | None = 3
    set_suits: Literal["any", "distinct"] = "any"
    run_suits: Literal["same", "any"] = "same"
    suits_last: bool = True
    never_melded: Selectors = ()
    melded_last: Selectors = ()
    pure_runs_needed: Annotated[int, Meta(ge=0, le=MOST_MELDS)] = 0
    runs_needed: Annotated[int, Meta(ge=0, le=MOST_MELDS)] = 0
    opening: Count | ByTotal | None = None
    opening_wilds: Literal["own_value", "stands_for"] = "own_value"
    contract_sizes: Literal["at_least", "exact"] = "at_least"
    same_suit_runs: Literal["never", "any", "not_touching", "gap_2"] = "any"
    same_rank_sets: bool = True

    # Table procedure: for the guide and the rule book, never the score
    buying: bool = False
    buy_penalty: Annotated[int, Meta(ge=0, le=5)] = 1
    buy_limit: Few | None = None  # a round's own `buys` overrides it
    buy_priority: Literal["nearest", "first_to_ask"] = "nearest"
    buy_when_down: bool = True
    buy_timing: Literal["after_draw", "before_draw"] = "after_draw"
    lay_off: Literal["any_time", "once_down", "next_turn", "after_knock", "never"] = "once_down"
    last_discard: Literal["optional", "required", "barred", "floating"] = "optional"
    last_turn: bool = False  # everyone else plays once more after someone goes out
    melds_per_turn: Literal["any", "one"] = "any"
    lay_off_on: Literal["any_meld", "own_side"] = "any_meld"
    rearranging: bool = False  # the melds on the table may be taken apart
    long_meld: MeldSize | None = None  # the size of a canasta
    down_on_first_turn: bool = True
    extra_for_dealer: bool = False
    second_hand: Literal["none", "foot", "pot"] = "none"
    second_hand_size: Annotated[int, Meta(ge=1, le=40)] = 11
    draw: ByCount = 1  # from the stock, in a turn
    discards: bool = True
    take_discards: Literal["top", "several", "pile_to_meld", "pile"] = "top"
    pile_freezes: bool = False
    pile_blocked_by: Selectors = ()
    take_wild_discard: bool = True
    take_discard_when_down: bool = True
    wild_last_discard: bool = True
    who_is_skipped: Literal["chosen", "next"] = "chosen"
    throw_back: bool = True
    empty_stock: Literal["reshuffle", "reshuffle_once", "ends_round", "ends_at_two", "void_at_two", "play_on"] = (
        "reshuffle"
    )
    wild_upcard: Literal["stays", "buried"] = "stays"
    when_wild_freed: Literal["laying_off", "going_down", "any_time"] = "laying_off"
    who_frees_wild: Literal["anyone", "not_own_meld"] = "anyone"
    freed_wild: Literal["stays_on_table", "play_at_once", "to_hand"] = "stays_on_table"
    own_words: dict[Term, Label] = {}  # a set is a "book" in Five Crowns
    manners: Prose = ""
    notes: Prose = ""
    end_wilds_move: bool = False  # one at the end of a run may change ends, and so fill a gap

    def __eq__(self, other: object) -> bool:
        return self is other or (isinstance(other, Rules) and self.text == other.text)

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return hash(self.text)

    @cached_property
    def text(self) -> str:
        """The document as JSON, the same for equal rules, and in every release."""
        return canonical_text(self)

    @cached_property
    def digest(self) -> str:
        """What a log calls these rules."""
        return sha256(self.text.encode()).hexdigest()[:32]

    @property
    def is_race(self) -> bool:
        """Whether the first through every contract wins, whatever the totals."""
        return self.progress == "each_player" and self.winner == "first_to_finish"

    def round(self, number: int) -> Round:
        """The round of that number, from 1. Past the end of the list the last is repeated."""
        return self.rounds[min(number, len(self.rounds)) - 1] if self.rounds else Round()

    def cards_dealt(self, round: Round, players: int) -> int | None:
        if round.deal is not None and self.progress == "together":
            return round.deal
        return round.deal if self.deal is None else by_count(self.deal, players)

    def opening_needed(self, round: Round, total: int) -> int | None:
        """The least value of the first melds of a side with that total."""
        opening = self.opening if round.opening is None else round.opening
        if not isinstance(opening, dict):
            return opening
        starts = sorted(map(int, opening))
        return opening[str(max((start for start in starts if start <= total), default=starts[0]))]

    def word(self, term: Term) -> str:
        """What this game's players call it."""
        return self.own_words.get(term, term)

    def buys_allowed(self, round: Round) -> int | None:
        """The limit on each player's buys: 0 with no buying, None with no limit."""
        if not self.buying:
            return 0
        return self.buy_limit if round.buys is None else round.buys

    @property
    def cards(self) -> Pack:
        return PACKS[self.pack]

    def wild_cards(self, round: Round) -> frozenset[Card]:
        """Every real card that is wild in this round."""
        rank = self.cards.ranks.get(round.wild_rank or "")
        if not rank:
            return self._always_wild
        return self._always_wild.union(self.cards.card(rank).could_be) - self.barred_cards - self.last_cards

    def as_itself(self, kind: Kind) -> bool:
        """Whether a wild card in its own place in such a meld is natural."""
        return self.wild_as_itself in (True, f"{kind}s")

    @cached_property
    def barred_cards(self) -> frozenset[Card]:
        """Those that are in no meld. They are never wild, and nor are the `last_cards`."""
        return self.cards.picked((*self.never_melded, "skip"))

    @cached_property
    def last_cards(self) -> frozenset[Card]:
        """Those that are melded only in going out, in a set with no wild."""
        return self.cards.picked(self.melded_last) - self.barred_cards

    def is_wild(self, card: Card, round: Round) -> bool:
        wild = self.wild_cards(round)
        answers = {real in wild for real in card.could_be}
        if len(answers) > 1:
            raise SuitNeeded(f"Which {self.cards.suit_noun} is the {card}? In these rules only some are wild.")
        return answers.pop()

    @cached_property
    def _always_wild(self) -> frozenset[Card]:
        return self.cards.picked(self.wild) - self.barred_cards - self.last_cards
