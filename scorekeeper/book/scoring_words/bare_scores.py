"""The few words for a game that we don't know."""

from .base import ScoringWords


class BareScoreWords(ScoringWords):
    how = card_line = "Each round, give every player a whole number. It may be below 0, and nobody need go out."
