"""One question's fields, read with errors that say where."""

from collections.abc import Collection, Mapping
from typing import Any

from scorekeeper.rummy.cards import MOST_CARDS, STANDARD, Card, Pack
from scorekeeper.rummy.cards.notation import dash_doubt, read_cards
from scorekeeper.rummy.errors import RummyError
from scorekeeper.rummy.referee.cuts import with_cut
from scorekeeper.rummy.rules.decks import copies_warning
from scorekeeper.rummy.rules.document import read_rules
from scorekeeper.rummy.rules.normalising import rank_name
from scorekeeper.rummy.rules.settings.parts import Round

LAST_ROUND = 9999


class at:
    """Puts a place in front of any error's message: `with at("round 2, Bob"): ...`."""

    def __init__(self, place: str) -> None:
        self.place = place

    def __enter__(self) -> None:
        pass

    def __exit__(self, _kind: object, error: BaseException | None, _trace: object) -> None:
        if isinstance(error, RummyError):
            raise RummyError(f"{self.place}: {error}") from error


def refuse_unknown(fields: Mapping[str, Any], known: Collection[str]) -> None:
    """Raise an error that names any unknown key, since ignoring one would answer some other question."""
    for key in fields:
        if key not in known:
            raise RummyError(f"“{str(key)[:60]}” is not known here. The keys are {', '.join(known)}.")


def cards_from(
    text: object, place: str, values: Mapping[Card, int] | None = None, pack: Pack = STANDARD
) -> tuple[Card, ...]:
    with at(place):
        if not isinstance(text, str):
            raise RummyError('Write the cards as one text, such as "Ah 10s joker".')
        return read_cards(text, values, pack=pack)


class Question:
    """One question's fields. A null is the same as a key left out, and all its cards count towards MOST_CARDS."""

    def __init__(self, fields: Mapping[str, Any]) -> None:
        self._fields = fields
        self._cards: dict[str, tuple[Card, ...]] = {}
        self._doubts: list[str] = []
        given = self.need("rules")
        with at("rules"):
            self.rules = read_rules(given)
        self.round_number = self._read_round_number()
        self.round: Round = self.rules.round(self.round_number)

    def check_has_cards(self) -> None:
        if not self.rules.has_cards:
            raise RummyError(f"rules: {self.rules.name} has no cards, so the only question for it is “sheet”.")

    def cut(self) -> None:
        """Makes `wild_rank`, if it is given, the round's wild rank."""
        if (given := self.get("wild_rank")) is None:
            return
        pack = self.rules.cards
        if not self.rules.cut_wild:
            raise RummyError(f"wild_rank: No {pack.rank_noun} is cut to be wild in these rules.")
        if not (rank := rank_name(given, pack)):
            raise RummyError(f"wild_rank: “{str(given)[:30]}” is not one of {', '.join(pack.ranks)}.")
        self.round = with_cut(self.round, rank)

    @property
    def cards_read(self) -> list[Card]:
        return [card for cards in self._cards.values() for card in cards]

    def get(self, key: str, default: Any = None) -> Any:
        value = self._fields.get(key)
        return default if value is None else value

    def need(self, key: str) -> Any:
        if (value := self.get(key)) is None:
            raise RummyError(f"The question needs “{key}”.")
        return value

    def cards(self, key: str, *, optional: bool = False, values: Mapping[Card, int] | None = None) -> tuple[Card, ...]:
        """Read the cards under that key. `values` is as for `read_cards`."""
        return self._read(self.get(key, "") if optional else self.need(key), key, values)

    def melds(self, key: str, *, optional: bool = False) -> tuple[tuple[Card, ...], ...]:
        """Read the list of groups of cards under that key."""
        if optional and self.get(key) is None:
            return ()
        if not isinstance(texts := self.need(key), list):
            raise RummyError(f'{key}: Give a list with one text for each meld, such as ["5h 5d 5s", "9c 10c Jc Qc"].')
        if len(texts) > MOST_CARDS:
            raise RummyError(f"{key}: A question can hold {MOST_CARDS} cards at most.")
        return tuple(self._read(text, f"{key}, number {number}") for number, text in enumerate(texts, 1))

    def warnings(self) -> list[str]:
        """List what is odd about all the cards that have been read so far."""
        warning = copies_warning(self.cards_read, self.rules)
        return [*self._doubts, warning] if warning else self._doubts

    def _read(self, text: object, place: str, values: Mapping[Card, int] | None = None) -> tuple[Card, ...]:
        self._cards[place] = cards_from(text, place, values, self.rules.cards)
        if doubt := dash_doubt(str(text), self.rules.cards):
            self._doubts.append(doubt)
        if sum(map(len, self._cards.values())) > MOST_CARDS:
            raise RummyError(f"{place}: A question can hold {MOST_CARDS} cards at most.")
        return self._cards[place]

    def _read_round_number(self) -> int:
        number = self.get("round", 1)
        listed = len(self.rules.rounds)
        last = listed if listed and self.rules.tie != "play_on" else LAST_ROUND
        if type(number) is not int or not 1 <= number <= last:
            raise RummyError(f"round: Give a whole number from 1 to {last}.")
        return number
