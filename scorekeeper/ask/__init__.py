"""JSON questions to the engine, and their answers. docs/developing/ask.md describes the format."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from scorekeeper.rummy.errors import CutNeeded, RummyError
from scorekeeper.rummy.referee.cuts import cut_is_unknown, whatever_is_cut
from scorekeeper.rummy.rules.settings.parts import Round

from .hand import hand
from .melds import contract, layoff, meld, opening
from .points import points
from .question import Question, refuse_unknown
from .sheet import sheet
from .text import read_json

# What answers each question, and the keys that it takes besides `ask`, `rules` and `round`.
QUESTIONS = {
    "points": (points, ("cards",)),
    "meld": (meld, ("cards",)),
    "contract": (contract, ("melds", "left")),
    "layoff": (layoff, ("meld", "cards", "kind")),
    "hand": (hand, ("cards", "lay_off_on")),
    "opening": (opening, ("melds", "total")),
    "sheet": (sheet, ("players", "first_dealer", "rounds", "stopped", "sides", "stake")),
}


GIST = ("ok", "points", "deadwood", "missing", "frees")


def answer(question: object) -> dict[str, Any]:
    """Answer one question, or give an "error".

    answer({"ask": "points", "rules": "crummy", "cards": "K 5 A"}) gives {"points": 30}.
    """
    try:
        return _answer(question)
    except RummyError as error:
        return {"error": str(error)}


def answer_json(text: bytes) -> dict[str, Any]:
    """Answer one question that is still JSON text."""
    try:
        return _answer(read_json(text))
    except RummyError as error:
        return {"error": str(error)}


def _answer(fields: object) -> dict[str, Any]:
    if not isinstance(fields, dict):
        raise RummyError('A question is an object, such as {"ask": "points", "rules": "crummy", "cards": "K 5 A"}.')
    name = fields.get("ask")
    if not isinstance(name, str) or name not in QUESTIONS:
        problem = f"There is no question “{name[:60]}”." if isinstance(name, str) else "Say which question this is."
        raise RummyError(f"ask: {problem} Choose from {', '.join(QUESTIONS)}.")
    reply_to, keys = QUESTIONS[name]
    refuse_unknown(fields, ("ask", "rules", "round", *keys, *(() if reply_to is sheet else ("wild_rank",))))
    question = Question(fields)
    reply = sheet(question) if reply_to is sheet else _about_cards(reply_to, question)
    if warnings := list(dict.fromkeys([*reply.pop("warnings", ()), *question.warnings()])):
        reply["warnings"] = warnings
    return reply


def _about_cards(reply_to: Callable[[Question], dict[str, Any]], question: Question) -> dict[str, Any]:
    question.check_has_cards()
    question.cut()
    if not cut_is_unknown(question.rules, question.round):
        return reply_to(question)

    def in_round(round: Round) -> dict[str, Any]:
        question.round = round
        return reply_to(question)

    with suppress(RummyError):  # only to read the cards
        reply_to(question)
    try:
        return whatever_is_cut(
            in_round, lambda reply: [*map(reply.get, GIST)], question.cards_read, question.rules, question.round
        )
    except CutNeeded as error:
        raise RummyError(f"wild_rank: {error}") from None
