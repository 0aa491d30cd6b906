"""What are these cards worth, if left in hand?"""

from typing import Any

from scorekeeper.rummy.rules import values

from .question import Question, at


def points(question: Question) -> dict[str, Any]:
    cards = question.cards("cards", values=values.card_values(question.rules, question.round.wild_rank))
    with at("cards"):
        return {"points": values.points(cards, question.rules, question.round)}
