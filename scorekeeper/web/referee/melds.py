"""Answers the referee's questions "Meld?", "Contract?", "Opening?" and "Lay off?"."""

from collections.abc import Sequence
from dataclasses import replace

from scorekeeper.rummy import referee
from scorekeeper.rummy.cards import Card
from scorekeeper.rummy.referee import Reading, Verdict, rulings
from scorekeeper.rummy.referee.openings import meld_points
from scorekeeper.rummy.referee.round_view import RoundView, by_rank_where_all
from scorekeeper.rummy.rules.settings import Rules
from scorekeeper.rummy.rules.settings.parts import Kind
from scorekeeper.rummy.rules.terms import Terms
from scorekeeper.rummy.words import capital, counted, listed

from .answer import Answer, Drawing, refused, ruled
from .forms import Melds
from .scene import Scene

MOST_DRAWN = 6
UNRELATED = ("not_a_meld", "not_in_sequence", "mixed_suits")
FREED = {
    "stays_on_table": "may stay with this meld or move to another",
    "play_at_once": "must be played at once",
    "to_hand": "may be taken into the hand",
}


def meld_answer(scene: Scene, cards: Sequence[Card]) -> Answer:
    rules = rulings.with_contract_sizes(scene.rules, scene.rounds.values())
    round = rulings.with_colours(scene.round, scene.rounds.values())
    verdict = referee.judge_meld(cards, rules, round)
    ruling = rulings.meld_ruling(verdict, scene.rules, scene.rounds)
    if refusal := verdict.refusal:
        return refused(ruling.title, refusal, referee.advise_meld(refusal, cards, rules, round))
    answer = ruled(ruling)
    answer.lines += rulings.meld_qualities(verdict.readings, rules)
    _draw_ways(answer, scene, verdict.readings)
    _warn(answer, scene, verdict)
    return answer


def contract_answer(scene: Scene, melds: Melds) -> Answer:
    rules, round = scene.rules, scene.round
    verdict = referee.judge_contract(melds, rules, round)
    if refusal := verdict.refusal:
        title = f"Not the {'whole ' if refusal.meld is None else ''}{scene.terms.contract}"
        answer = refused(title, refusal, referee.advise_contract(refusal, melds, rules, round))
        if refusal.meld is not None and len(melds) > 1:
            answer.lines.insert(0, f"The fault is in meld {refusal.meld + 1}.")
        if len(melds) == 1 < len(round.needs) and len(melds[0]) >= sum(need.size for need in round.needs):
            return _where_does_each_end()
        return answer
    if short := short_of_opening(scene, melds):
        short.lines.insert(0, f"These make the {scene.terms.contract}, but they must also open.")
        return short
    answer = ruled(
        rulings.contract_ruling(rules, round, referee.short_hand_warning(melds, rules, round, players=scene.players))
    )
    answer.drawings, answer.goes_down = [_drawn(each, scene.terms) for each in verdict.readings], answer.tone == "yes"
    _warn(answer, scene, verdict)
    return answer


def opening_answer(scene: Scene, melds: Melds) -> Answer:
    rules, round, needs = scene.rules, scene.round, scene.openings
    least = min((needs or rulings.openings_by_total(rules, round)).values())
    verdict = referee.judge_opening(melds, rules, round, least)
    refusal, points = verdict.refusal, verdict.points or 0
    advice = refusal and referee.advise_opening(refusal, melds, rules, round, least)
    if refusal and advice and refusal.meld is not None:
        if refusal.reason in UNRELATED and _runs_together(melds[refusal.meld], scene):
            return _where_does_each_end()
        answer = refused("That doesn’t open", refusal, advice)
        if len(melds) > 1:
            answer.lines.insert(0, f"The fault is in meld {refusal.meld + 1}.")
        return answer
    if refusal and advice and refusal.reason == "no_pure_run":
        return refused("That doesn’t open", refusal, advice)
    answer = ruled(
        rulings.opening_ruling(points, needs) if needs else rulings.opening_ruling_by_total(points, rules, round)
    )
    answer.refusal, answer.advice = refusal, advice
    for reading in verdict.readings:
        worth = counted(meld_points(reading, RoundView(rules.in_force(round), round)), "point")
        answer.drawings.append(_drawn(reading, scene.terms, f"{capital(scene.terms.a(reading.kind))}: {worth}"))
    _warn(answer, scene, verdict)
    return answer


def short_of_opening(scene: Scene, melds: Melds) -> Answer | None:
    """Give the answer to "Opening?" if a contract's melds may lack the points or the pure runs that it takes."""
    if not scene.rules.has_opening:
        return None
    rules = rulings.with_contract_sizes(scene.rules, [scene.round])
    answer = opening_answer(replace(scene, rules=rules), melds)
    return None if answer.tone == "yes" else answer


def _runs_together(cards: Sequence[Card], scene: Scene) -> bool:
    """Say whether the cards look like two melds run together: the first three meld, and so do the last three."""
    ends = (cards[:3], cards[-3:])
    return len(cards) >= 6 and all(referee.judge_meld(end, scene.rules, scene.round).ok for end in ends)


def _where_does_each_end() -> Answer:
    return Answer("open", "Where does each meld end?", ["Part the melds: tap Next, or type / between them."])


def _warn(answer: Answer, scene: Scene, verdict: Verdict) -> None:
    melded = [card for reading in verdict.readings for card in reading.naturals]
    answer.warnings += filter(None, [referee.going_out_warning(melded, scene.rules)])


def layoff_answer(scene: Scene, meld: Sequence[Card], cards: Sequence[Card], said: str) -> Answer:
    """Answer Lay off?, or with no cards, say which would fit. `said` is the meld's kind, once the player has chosen."""
    rules, round = scene.rules, scene.round
    if ban := scene.lay_off_ban:
        return ruled(ban)
    kinds, terms = referee.kinds_as_laid(meld, rules, round), scene.terms
    kind = next((kind for kind in kinds if kind == said or len(kinds) == 1), None)
    if kind is None:
        title = f"Is it {listed(map(terms.a, kinds), 'or')}?"
        either = "either" if len(kinds) == 2 else "any of them"
        return Answer("open", title, [f"These {terms.card}s can be {either}."], which_kind=kinds)
    answer = Answer("open", f"That is {terms.a(kind)}")
    if cards:
        verdict = referee.judge_layoff(meld, cards, rules, round, kind)
        ruling = rulings.lay_off_ruling(verdict, cards, rules, scene.rounds)
        if not (refusal := verdict.refusal):
            answer = ruled(ruling)
            if verdict.readings[1:]:
                answer.drawings = [_drawn(each, terms) for each in verdict.readings]
                return answer
            answer.lines += [*_freed(verdict, rules), *rulings.meld_qualities(verdict.readings, rules)]
            # Ways that keep a wild which could be freed are not drawn. The text above covers them.
            ways = [way for way in verdict.ways if len(way.cards) == len(verdict.readings[0].cards)]
            _draw_ways(answer, scene, ways or verdict.readings, f"The {terms.kind(kind)} becomes")
            return answer
        answer = refused(ruling.title, refusal, referee.advise_layoff(refusal, meld, cards, rules, round, kind))
        answer.lines += filter(None, [ruling.why])
    _add_what_fits(answer, scene, meld, kind)
    return answer


def _draw_ways(answer: Answer, scene: Scene, ways: Sequence[Reading], label: str = "") -> None:
    answer.drawings = [
        _drawn(way, scene.terms, label and ("Or" if at else label)) for at, way in enumerate(ways[:MOST_DRAWN])
    ]
    if len(ways) > 1:
        answer.lines.append(f"It can lie in {len(ways)} ways.")
    if len(ways) > MOST_DRAWN:
        answer.lines.append(f"Here are {MOST_DRAWN}.")


def _drawn(reading: Reading, terms: Terms, label: str = "") -> Drawing:
    label = label or f"{capital(terms.a(reading.kind))} of {len(reading.cards)}"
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
    cards = by_rank_where_all(shown)
    if cards:
        low = referee.readings_as_laid(meld, scene.rules, scene.round, kind)[0].rank - 1
        low = low if kind == "run" else 0
        in_order = sorted(cards, key=lambda card: (card.is_joker, (card.rank - low) % 13, card.suit))
        answer.drawings.append(Drawing("What would fit", in_order))
    if any_wild:
        answer.notes.append("So would any wild." if cards else "Only a wild would fit.")
    elif not cards:
        answer.notes.append(f"No single {scene.terms.card} would fit.")
