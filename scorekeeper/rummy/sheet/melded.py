"""The cards that a player has on the table, where melds score."""

from dataclasses import dataclass

from scorekeeper.rummy.cards import STANDARD, Card, MeldedCard, Pack
from scorekeeper.rummy.cards.notation import read_melded_cards
from scorekeeper.rummy.rules.settings import Rules
from scorekeeper.rummy.rules.settings.parts import Round
from scorekeeper.rummy.rules.values import low_ace_points, points


@dataclass(frozen=True)
class Melded:
    """The cards on the table, taken loose. `read` and `str` convert from and to the log's text: "low ace 2h 3h"."""

    laid: tuple[MeldedCard, ...]

    @classmethod
    def read(cls, text: str, pack: Pack = STANDARD) -> "Melded":
        return cls(read_melded_cards(text, pack=pack))

    def __str__(self) -> str:
        return " ".join(self.words)

    @property
    def cards(self) -> tuple[Card, ...]:
        return tuple(each.card for each in self.laid)

    @property
    def words(self) -> list[str]:
        """The text of each card: ["low ace", "2h", "3h"]."""
        return [str(each) for each in self.laid]

    def points(self, rules: Rules, round: Round) -> int:
        return sum(
            low_ace_points(rules, round) if ace == "low" else points([card], rules, round) for card, ace in self.laid
        )
