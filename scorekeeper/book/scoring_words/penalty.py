"""The book's words where cards left in hand count against their holder."""

from .base import ScoringWords


class PenaltyWords(ScoringWords):
    aim = (
        "Points are bad here. When a round ends, the cards you are caught with count against you, and the lowest "
        "total is best."
    )
    how = (
        "When a round ends, everyone adds up the cards left in their hand, and that is their score. Whoever went out "
        "has nothing to count."
    )
    card_line = "Cards left in your hand count against you."
