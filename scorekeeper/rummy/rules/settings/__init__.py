"""`Rules`, the one document of settings that drives every game. Each setting is declared in its topic's module."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property, lru_cache
from hashlib import sha256
from typing import TYPE_CHECKING, Any, cast

from msgspec import NODEFAULT, Raw, Struct, defstruct, json, structs

from scorekeeper.rummy.cards import PACKS, Card, Pack
from scorekeeper.rummy.errors import SuitNeeded

from .buying import Buying
from .declaring import EXCEPT, Setting, Topic, setting
from .going_out import GoingOut
from .knocking import Knocking
from .laying_off import LayingOff
from .melds import Melds
from .opening import Opening
from .parts import Kind, Label, Round, Term, by_count
from .rounds import Rounds
from .scoring import WITHOUT_CARDS, Scoring
from .table import Table
from .turn import Turn
from .wilds import Wilds
from .winning import Winning
from .words import Words


class _Document(Rounds, Scoring, Wilds, Melds, Opening, Buying, LayingOff, Turn, GoingOut, Winning, Table, Words):
    """The topics, in the order in which players look for them, and the fields that are not settings themselves."""

    preset: Label = setting(None, required=True, called="", question="", stored=(1, 0))  # the game it began as
    gin: Knocking = setting(None, called="", question="", stored=(1, 19))


def _declared_in(topic: type[Topic]) -> Iterator[Setting]:
    for name, holds in topic.__annotations__.items():
        yield replace(getattr(topic, name), name=topic.prefix + name, topic=topic.key, holds=holds)


def _fields(*topics: type[Topic]) -> list[Setting]:
    """List the fields of one JSON object: the released ones in their places, and any new ones after them by name."""
    fields = []
    for each in (each for topic in topics for each in _declared_in(topic)):
        if isinstance(each.holds, type) and issubclass(each.holds, Topic):
            inner = _struct(each.holds.__name__, _fields(each.holds))
            each = replace(each, holds=inner, default=inner())
        fields.append(replace(each, name=each.name.rpartition(".")[2]))
    return sorted(fields, key=lambda each: (each.stored[1] if each.stored else 1000, each.name))


def _struct(name: str, settings: list[Setting], **options: Any) -> Any:
    fields = [(each.name, each.holds, NODEFAULT if each.required else each.default) for each in settings]
    namespace = {"settings": settings}
    return defstruct(
        name, fields, namespace=namespace, frozen=True, forbid_unknown_fields=True, kw_only=True, **options
    )


def stored_form(value: Any) -> Raw:
    """Write settings as JSON. Release 1 wrote out all its own, and later ones are left out at their default."""
    if not hasattr(value, "settings"):
        return Raw(json.encode(value, order="deterministic"))
    written = {
        each.name: stored_form(getattr(value, each.name))
        for each in value.settings
        if getattr(value, each.name) != each.default or (each.stored and each.stored[0] == 1)
    }
    return Raw(json.encode(written))


TOPICS: dict[str, type[Topic]] = {topic.key: topic for topic in (Knocking, *cast(Any, _Document.__bases__))}
SETTINGS: dict[str, Setting] = {each.name: each for topic in TOPICS.values() for each in _declared_in(topic)}
EXCEPTABLE = {name: each for name, each in SETTINGS.items() if each.in_round == EXCEPT}

# A struct can't inherit fields from several classes, so it is made from the topics' declarations.
if TYPE_CHECKING:

    class _Settings(Struct, _Document, frozen=True): ...
else:
    _Settings = _struct("_Settings", _fields(_Document, *_Document.__bases__), dict=True, eq=False)


class Rules(_Settings, frozen=True):
    """A whole game. Equal documents are equal and hash alike, so engine functions may cache on them."""

    def __eq__(self, other: object) -> bool:
        return self is other or (isinstance(other, Rules) and self.text == other.text)

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return hash(self.text)

    @cached_property
    def text(self) -> str:
        """The document as JSON. Logs name rules by its digest, so it is the same in every release."""
        return bytes(stored_form(self)).decode()

    @cached_property
    def digest(self) -> str:
        """What a log calls these rules."""
        return sha256(self.text.encode()).hexdigest()[:32]

    @property
    def is_race(self) -> bool:
        """Whether the first through every contract wins, whatever the totals."""
        return self.progress == "each_player" and self.winner == "first_to_finish"

    @property
    def last_one_in_wins(self) -> bool:
        """Whether a high total puts a player out of the game."""
        return self.knock_out is not None

    def round(self, number: int) -> Round:
        """The round of that number, from 1. Past the end of the list the last is repeated."""
        return self.all_rounds[number - 1 if number <= len(self.rounds) else -1]

    @cached_property
    def all_rounds(self) -> tuple[Round, ...]:
        """The list of rounds, or the one plain round that is repeated if there is no list."""
        return self.rounds or (Round(),)

    def in_force(self, round: Round) -> "Rules":
        """Give the rules as they stand in a round, with whatever that round has of its own put in their place.

        Where each player has their own contract, pass that player's round. This is the only place that decides
        between a setting and a round's exception to it.
        """
        return _in_force(self, round)

    def own_to(self, round: Round) -> dict[str, Any]:
        """Give the settings for which this round has a value of its own, and those values."""
        own = {
            each.name: getattr(round, each.in_round) for each in SETTINGS.values() if each.in_round not in ("", EXCEPT)
        }
        if self.progress == "each_player" and self.deal is not None:
            del own["deal"]  # players on different contracts share one deal
        return {name: value for name, value in own.items() if value is not None} | round.excepted

    def cards_dealt(self, players: int) -> int | None:
        """Say how many cards each of that many players is dealt. Ask it of the rules `in_force`."""
        return None if self.deal is None else by_count(self.deal, players)

    def opening_needed(self, total: int) -> int | None:
        """Say what the first melds of a side with that total must be worth. Ask it of the rules `in_force`."""
        if not isinstance(self.opening, dict):
            return self.opening
        starts = sorted(map(int, self.opening))
        return self.opening[str(max((start for start in starts if start <= total), default=starts[0]))]

    @property
    def buys_allowed(self) -> int | None:
        """The limit on each player's buys: 0 with no buying, None with no limit. Ask it of the rules `in_force`."""
        return self.buy_limit if self.buying else 0

    @cached_property
    def has_cards(self) -> bool:
        """Whether hands are counted. If not, each player is given a bare score, and no one goes out."""
        return self.scoring not in WITHOUT_CARDS

    @cached_property
    def has_contracts(self) -> bool:
        return any(round.contract or round.says for round in self.rounds)

    @cached_property
    def has_opening(self) -> bool:
        """Whether something is asked of a side's first melds."""
        return self.has_opening_points or self.opening_pure_runs > 0

    @cached_property
    def has_opening_points(self) -> bool:
        return any(self.in_force(round).opening is not None for round in self.all_rounds)

    @property
    def has_low_aces(self) -> bool:
        """Whether an ace may go below the 2 in some round."""
        return any(self.in_force(round).ace != "high" for round in self.all_rounds)

    @property
    def has_round_wilds(self) -> bool:
        """Whether some round has a wild rank of its own."""
        return self.cut_wild or any(round.wild_rank for round in self.rounds)

    @property
    def has_wilds(self) -> bool:
        return bool(self.wild) or self.has_round_wilds

    def word(self, term: Term) -> str:
        """What this game's players call it."""
        return self.own_words.get(term, term)

    @cached_property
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
        """The cards that are in no meld. They are never wild, and nor are the `last_cards`."""
        return self.cards.picked((*self.never_melded, "skip"))

    @cached_property
    def last_cards(self) -> frozenset[Card]:
        """The cards that are melded only in going out, in a set with no wild."""
        return self.cards.picked(self.melded_last) - self.barred_cards

    def without_wilds(self, round: Round) -> frozenset[Card]:
        """The cards of `no_wilds_with`, whose sets take no wild. A card that is wild itself is never one."""
        return self.cards.picked(self.no_wilds_with) - self.wild_cards(round)

    def is_wild(self, card: Card, round: Round) -> bool:
        wild = self.wild_cards(round)
        answers = {real in wild for real in card.could_be}
        if len(answers) > 1:
            raise SuitNeeded(f"Which {self.cards.suit_noun} is the {card}? In these rules only some are wild.")
        return answers.pop()

    @cached_property
    def _always_wild(self) -> frozenset[Card]:
        return self.cards.picked(self.wild) - self.barred_cards - self.last_cards


@lru_cache(maxsize=2048)
def _in_force(rules: Rules, round: Round) -> Rules:
    own = {name: value for name, value in rules.own_to(round).items() if value != getattr(rules, name)}
    if "ace" in own:  # runs are kept from the 2 only where the ace is high
        own["runs_from_3"] = False
    if round.needs and (runs := sum(need.kind == "run" for need in round.needs)) < rules.opening_pure_runs:
        own["opening_pure_runs"] = runs  # the first melds are the contract, so they can have no more runs than it has
    return structs.replace(rules, **own) if own else rules
