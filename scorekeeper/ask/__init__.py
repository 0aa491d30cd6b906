"""JSON questions to the engine, and their answers. docs/ask.md describes the format."""

from typing import Any

from scorekeeper.rummy.errors import RummyError

from .hand import hand
from .melds import contract, layoff, meld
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
    "sheet": (sheet, ("players", "first_dealer", "rounds", "stopped", "sides", "stake")),
}


def answer(question: object) -> dict[str, Any]:
    """answer({"ask": "points", "rules": "crummy", "cards": "K 5 A"}) gives {"points": 30}, or else an "error"."""
    try:
        return _answer(question)
    except RummyError as error:
        return {"error": str(error)}


def answer_json(text: bytes) -> dict[str, Any]:
    """The answer to one question that is still JSON text."""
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
    refuse_unknown(fields, ("ask", "rules", "round", *keys))
    question = Question(fields)
    reply = reply_to(question)
    if warnings := list(dict.fromkeys([*reply.pop("warnings", ()), *question.warnings()])):
        reply["warnings"] = warnings
    return reply
