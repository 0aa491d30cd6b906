"""Answers to Meld?, Contract? and Lay off?"""

from collections.abc import Sequence

from scorekeeper.rummy import referee
from scorekeeper.rummy.cards import Card
from scorekeeper.rummy.referee import Reading, Verdict
from scorekeeper.rummy.rules.settings import Kind, Rules
from scorekeeper.rummy.words import listed

from .answer import Answer, Drawing, refused
from .forms import Melds
from .scene import Scene

MOST_DRAWN = 6
FREED = {
    "stays_on_table": "may stay with this meld or move to another",
    "play_at_once": "must be played at once",
    "to_hand": "may be taken into the hand",
}


def meld_answer(scene: Scene, cards: Sequence[Card]) -> Answer:
    rules, round = scene.rules, scene.round
    verdict = referee.judge_meld(cards, rules, round)
    if refusal := verdict.refusal:
        answer = refused(f"Not a {refusal.kind or 'meld'}", refusal, referee.advise_meld(refusal, cards, rules, round))
    else:
        kinds = dict.fromkeys(reading.kind for reading in verdict.readings)
        answer = Answer("yes", f"Yes, {listed((f'a {kind}' for kind in kinds), 'or')}")
        answer.drawings = [_drawn(reading) for reading in verdict.readings[:MOST_DRAWN]]
        if (ways := len(verdict.readings)) > 1:
            answer.lines.append(f"It can lie in {ways} ways{f'. Here are {MOST_DRAWN}' * (ways > MOST_DRAWN)}.")
    if note := _contract_note(scene, cards, is_meld=verdict.ok):
        answer.lines.insert(0 if verdict.ok else 1, note)
    return answer


def contract_answer(scene: Scene, melds: Melds) -> Answer:
    rules, round = scene.rules, scene.round
    verdict = referee.judge_contract(melds, rules, round)
    if refusal := verdict.refusal:
        title = "Not the whole contract" if refusal.meld is None else "Not the contract"
        answer = refused(title, refusal, referee.advise_contract(refusal, melds, rules, round))
        if refusal.meld is not None and len(melds) > 1:
            answer.lines.insert(0, f"The fault is in meld {refusal.meld + 1}.")
        if len(melds) == 1 < len(round.needs) and len(melds[0]) >= sum(need.size for need in round.needs):
            answer.lines, answer.advice = ["Part the melds: tap Next, or type / between them."], None
            answer.title, answer.tone, answer.refusal = "Where does each meld end?", "open", None
        return answer
    answer = Answer("yes", "Yes, that is the contract", drawings=list(map(_drawn, verdict.readings)), goes_down=True)
    if round.all_cards:
        answer.lines.append("It goes down only if that is every card in the hand.")
    if warning := referee.short_hand_warning(melds, rules, round, players=scene.players):
        answer.warnings.append(warning)
    return answer


def layoff_answer(scene: Scene, meld: Sequence[Card], cards: Sequence[Card], said: str) -> Answer:
    """With no cards to lay off, says which would fit. `said` is "set" or "run" once the player has chosen."""
    rules, round = scene.rules, scene.round
    kinds = {reading.kind for reading in referee.readings_as_laid(meld, rules, round)}
    kind = next((kind for kind in kinds if kind == said or len(kinds) == 1), None)
    if kind is None:
        answer = Answer("open", "Is it a set or a run?", ["These cards can be either."], which_kind=True)
    elif not cards:
        answer = Answer("open", f"That is a {kind}")
    elif refusal := (verdict := referee.judge_layoff(meld, cards, rules, round, kind)).refusal:
        title = "It doesn’t fit" if len(cards) == 1 else "They don’t fit"
        answer = refused(title, refusal, referee.advise_layoff(refusal, meld, cards, rules, round, kind))
    else:
        title = "Yes, it fits" if len(cards) == 1 else "Yes, they fit"
        answer = Answer("yes", title, _freed(verdict, rules), [_drawn(verdict.readings[0], f"The {kind} becomes")])
    if kind and answer.tone != "yes":
        _add_what_fits(answer, scene, meld, kind)
    if note := _no_laying_off(scene):
        answer.warnings.append(note)
    return answer


def _contract_note(scene: Scene, cards: Sequence[Card], *, is_meld: bool) -> str:
    if scene.contract_known or not scene.table:
        return referee.contract_note(cards, scene.rules, scene.round)
    seats = (seat for seat, round in scene.contracts.items() if referee.contract_note(cards, scene.rules, round))
    whose = listed((f"{scene.table.names[seat]}’s" for seat in seats), "or")
    return whose and f"But it {'is no use' if is_meld else 'can go down'} for {whose} contract."


def _drawn(reading: Reading, label: str = "") -> Drawing:
    label = label or f"A {reading.kind} of {len(reading.cards)}"
    return Drawing(label, reading.cards, reading.stands_for, kind=reading.kind)


def _freed(verdict: Verdict, rules: Rules) -> list[str]:
    def the(cards: Sequence[Card], one: str, several: str) -> str:
        return f"The {listed(card.pretty for card in cards)} {one if len(cards) == 1 else several}"

    lines, staying = [], list(verdict.replaced)
    for card in verdict.frees:
        staying.remove(card)
    if verdict.frees:
        lines.append(f"{the(verdict.frees, 'is', 'are')} freed, and {FREED[rules.freed_wild]}.")
        if rules.who_frees_wild == "not_own_meld":
            lines.append("But no one may free a wild from their own meld.")
    if staying:
        lines.append(f"{the(staying, 'is', 'are')} replaced, but must stay with this meld.")
    elif not verdict.frees and any(verdict.readings[0].wild):
        lines.append("No wild is freed.")
    return lines


def _add_what_fits(answer: Answer, scene: Scene, meld: Sequence[Card], kind: Kind) -> None:
    fitting = set(referee.fitting_cards(meld, scene.rules, scene.round, kind))
    wild = scene.rules.wild_cards(scene.round)
    any_wild = bool(wild) and wild <= fitting
    shown = fitting - wild if any_wild else fitting
    cards = {Card(card.rank) if shown.issuperset(Card(card.rank).could_be) else card for card in shown}
    if cards:
        low = referee.readings_as_laid(meld, scene.rules, scene.round, kind)[0].rank - 1
        in_order = sorted(cards, key=lambda card: (card.is_joker, (card.rank - low) % 13, card.suit))
        answer.drawings.append(Drawing("What would fit", in_order))
    if any_wild:
        answer.notes.append("So would any wild." if cards else "Only a wild would fit.")
    elif not cards:
        answer.notes.append("No single card would fit.")


def _no_laying_off(scene: Scene) -> str:
    if scene.rules.lay_off == "never":
        return "There is no laying off in this game."
    if scene.round.all_cards and scene.contract_known:
        return "There is no laying off in this round: its contract takes every card."
    return "Cards are laid off only after a knock, and never after gin." if scene.rules.lay_off == "after_knock" else ""
