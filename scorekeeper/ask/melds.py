"""Is it a meld, a contract, a lay-off?"""

from typing import Any

from scorekeeper.rummy import referee
from scorekeeper.rummy.cards import write_cards
from scorekeeper.rummy.errors import RummyError
from scorekeeper.rummy.referee import Advice, Reading, Refusal

from .question import Question, at


def meld(question: Question) -> dict[str, Any]:
    cards, rules, round = question.cards("cards"), question.rules, question.round
    with at("cards"):
        verdict = referee.judge_meld(cards, rules, round)
    if verdict.refusal:
        return _refused(verdict.refusal, referee.advise_meld(verdict.refusal, cards, rules, round))
    return {"ok": True, "readings": list(map(_reading, verdict.readings))}


def contract(question: Question) -> dict[str, Any]:
    melds, rules, round = question.melds("melds"), question.rules, question.round
    left = question.cards("left", optional=True) if round.all_cards else ()
    with at("melds"):
        verdict = referee.judge_contract(melds, rules, round, left)
    warnings = {"warnings": list(filter(None, [referee.short_hand_warning(melds, rules, round, left)]))}
    if refusal := verdict.refusal:
        at_fault = {} if refusal.meld is None else {"at_fault": refusal.meld + 1}
        return _refused(refusal, referee.advise_contract(refusal, melds, rules, round, left)) | at_fault | warnings
    return {"ok": True, "readings": list(map(_reading, verdict.readings))} | warnings


def layoff(question: Question) -> dict[str, Any]:
    meld, cards, rules, round = question.cards("meld"), question.cards("cards"), question.rules, question.round
    kind = question.get("kind")
    if kind not in (None, "set", "run"):
        raise RummyError('kind: Give "set" or "run", or leave it out.')
    verdict = referee.judge_layoff(meld, cards, rules, round, kind)
    if verdict.refusal:
        return _refused(verdict.refusal, referee.advise_layoff(verdict.refusal, meld, cards, rules, round, kind))
    return {
        "ok": True,
        "frees": list(map(str, verdict.frees)),
        "readings": list(map(_reading, verdict.readings)),
        "ways": list(map(_reading, verdict.ways)),
    }


def _reading(reading: Reading) -> dict[str, str]:
    return {"kind": reading.kind, "cards": write_cards(reading.cards), "stands_for": write_cards(reading.stands_for)}


def _refused(refusal: Refusal, advice: Advice) -> dict[str, Any]:
    return {
        "ok": False,
        "reason": refusal.reason,
        "message": f"{refusal.message} {advice.mend}".strip(),
        "rule": advice.rule,
        "allowed_by": [alternative._asdict() for alternative in advice.alternatives],
    }
