"""What can be made of this hand: the round's contract, or the least deadwood?"""

from typing import Any

from scorekeeper.rummy.cards import write_cards
from scorekeeper.rummy.errors import RummyError
from scorekeeper.rummy.referee import going_out_warning, readings_as_laid, short_hand_warning
from scorekeeper.rummy.referee.rulings import what_is_lacking
from scorekeeper.rummy.referee.solver import Meld, find_contract, least_deadwood
from scorekeeper.rummy.rules.terms import Terms

from .question import Question, at


def hand(question: Question) -> dict[str, Any]:
    return _contract(question) if question.round.contract or question.round.says else _deadwood(question)


def _contract(question: Question) -> dict[str, Any]:
    rules, round, cards = question.rules, question.round, question.cards("cards")
    if question.melds("lay_off_on", optional=True):
        raise RummyError("lay_off_on: This is only for a round with no contract. Ask “layoff” instead.")
    found = find_contract(cards, rules, round)
    warning = short_hand_warning([cards], rules, round)
    answer: dict[str, Any] = {"ok": found.ok, "warnings": [warning] if warning else []}
    if found.ok:
        return answer | {"melds": _texts(found.melds), "left": write_cards(found.left)}
    answer |= {
        "reason": "cards_left" if round.all_cards else "wrong_contract",
        "message": what_is_lacking(found, rules, round),
    }
    if found.missing:
        terms = Terms(rules)
        example = {"cards": write_cards(found.missing), "melds": _texts(found.melds)}
        example |= {"swapped_out": write_cards(found.left)} if round.all_cards else {}
        answer |= {"missing": len(found.missing), "example": example}
        answer["message"] = f"The {terms.hand} is {terms.cards(len(found.missing))} short. {answer['message']}"
    return answer


def _deadwood(question: Question) -> dict[str, Any]:
    rules, round = question.rules, question.round
    cards, table = question.cards("cards"), question.melds("lay_off_on", optional=True)
    for number, meld in enumerate(table, 1):
        with at(f"lay_off_on, number {number}"):
            readings_as_laid(meld, rules, round)
    found = least_deadwood(cards, rules, round, table)
    answer = {"deadwood": found.points, "melds": _texts(found.melds), "left": write_cards(found.left)}
    if rules.melded_last and (warning := going_out_warning([c for meld in found.melds for c in meld.cards], rules)):
        answer["warnings"] = [warning]
    if table:
        laid = dict(found.lay_offs)
        answer["lay_offs"] = [write_cards(laid.get(onto, ())) for onto in range(len(table))]
    return answer


def _texts(melds: tuple[Meld, ...]) -> list[str]:
    return [write_cards(meld.cards) for meld in melds]
