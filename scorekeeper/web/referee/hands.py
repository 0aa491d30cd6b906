"""Answers to My hand, and counting a whole hand for the score sheet."""

from collections.abc import Sequence

from scorekeeper.rummy.cards import Card
from scorekeeper.rummy.game.scoring import Knocks
from scorekeeper.rummy.game.scoring.knocks import knock_refusal
from scorekeeper.rummy.referee import short_hand_warning
from scorekeeper.rummy.referee.solver import Deadwood, Meld, best_discard, find_contract, least_deadwood
from scorekeeper.rummy.words import capital, counted, listed, number_word

from .answer import Answer, Drawing
from .forms import Melds
from .scene import Scene

HIGHEST_UPCARD = 10


def hand_answer(scene: Scene, cards: Sequence[Card], knockers: Melds) -> Answer:
    if scene.has_contract:
        return _contract(scene, cards)
    # A knocker whose melds take the whole hand went gin.
    was_gin = bool(scene.deal and sum(map(len, knockers)) >= scene.deal)
    found = least_deadwood(cards, scene.rules, scene.round, [] if was_gin else knockers)
    answer = (_count if scene.counting else _advise)(scene, cards, knockers, found)
    if was_gin:
        answer.lines.append("The knocker’s melds take a whole hand. That is gin, so nothing is laid off.")
    return answer


def _advise(scene: Scene, cards: Sequence[Card], knockers: Melds, found: Deadwood) -> Answer:
    has_drawn = len(cards) - 1 == scene.deal and not knockers
    big_gin = scene.is_gin and has_drawn and not found.left and Knocks.own_event in scene.rules.events
    melds_stay_in_hand = scene.rules.lay_off in ("after_knock", "never")
    if has_drawn and melds_stay_in_hand and not big_gin:
        found = best_discard(cards, scene.rules, scene.round)
    answer = _deadwood(scene, found, knockers)
    whole = has_drawn or len(cards) == scene.deal
    if melds_stay_in_hand and scene.deal and not whole:
        answer.warnings.append(_not_whole(cards, scene.deal))
    if big_gin:
        answer.tone, answer.title = "yes", "Big gin"
        answer.lines.append(f"All {len(cards)} cards are in melds.")
    elif scene.is_gin and whole and not knockers:
        _say_if_it_knocks(answer, scene, found)
    elif found.discard:
        answer.lines.append(f"Discard the {found.discard.pretty}{'' if found.left else ', and you are out'}.")
    if found.discard and not scene.rules.throw_back:
        answer.notes.append(f"If you have just taken the {found.discard.pretty} from the discards, it can’t go back.")
    return answer


def _contract(scene: Scene, cards: Sequence[Card]) -> Answer:
    found = find_contract(cards, scene.rules, scene.round)
    if found.ok:
        answer = Answer("yes", "Yes, you can go down")
    elif found.missing:
        example = listed(card.pretty for card in found.missing)
        title = f"{capital(number_word(len(found.missing)))} card{'s' * (len(found.missing) > 1)} short"
        answer = Answer("no", title, [f"For example, the {example} would do it."])
    elif scene.round.all_cards:
        answer = Answer("no", "Not yet", ["These cards can’t all go down as the contract."])
    else:
        answer = Answer("no", "It can’t be done", ["No cards can make this contract under these rules."])
    answer.drawings = list(map(_drawn, found.melds))
    if found.melds and found.left:
        answer.drawings.append(Drawing("Left in hand", sorted(found.left)))
    if warning := short_hand_warning([cards], scene.rules, scene.round, players=scene.players):
        answer.warnings.append(warning)
    return answer


def _deadwood(scene: Scene, found: Deadwood, knockers: Melds) -> Answer:
    left = "Deadwood" if scene.is_gin else "Left in hand"
    title = f"{left}: {counted(found.points, 'point')}" if found.left else "Every card melds"
    answer = Answer("open" if found.left else "yes", title, points=found.points)
    answer.drawings = [Drawing(left, sorted(found.left))] if found.left else []
    answer.drawings += [
        Drawing(f"Lay off on {' '.join(card.pretty for card in knockers[onto])}", cards)
        for onto, cards in found.lay_offs
    ]
    answer.drawings += map(_drawn, found.melds)
    return answer


def _say_if_it_knocks(answer: Answer, scene: Scene, found: Deadwood) -> None:
    limit, points = scene.knock_limit, found.points
    discard = f"Discard the {found.discard.pretty}, which leaves" if found.discard else "That is"
    answer.lines.append(f"{discard} {points or 'no'} deadwood.")
    if not points:
        answer.tone, answer.title = "yes", "Gin"
    elif points > (HIGHEST_UPCARD if limit is None else limit):
        answer.tone, answer.title = "no", "You can’t knock yet"
        answer.lines.append(f"That {'is too much, whatever the upcard.' if limit is None else knock_refusal(limit)}")
    elif limit is None:
        answer.title = "It depends on the upcard"
        answer.lines.append(f"You may knock if the first upcard was the {max(points, 2)} or higher.")
    else:
        answer.tone, answer.title = "yes", "You may knock"


def _count(scene: Scene, cards: Sequence[Card], knockers: Melds, found: Deadwood) -> Answer:
    answer = _deadwood(scene, found, knockers)
    answer.deadwood = found.left
    knocked = scene.is_gin and scene.row is not None and scene.row.out == scene.seat
    if knocked and len(cards) - 1 == scene.deal and not found.left and Knocks.own_event in scene.rules.events:
        answer.title, answer.big_gin = "Big gin", True
    elif scene.deal and len(cards) != scene.deal:
        answer.warnings.append(_not_whole(cards, scene.deal) + " Leave out the discard." * (len(cards) > scene.deal))
    elif knocked and not found.left:
        answer.title = "Gin"
    if knocked and scene.knock_limit is not None and found.points > scene.knock_limit:
        answer.tone, answer.deadwood = "no", None
        answer.lines.append(f"That {knock_refusal(scene.knock_limit)}")
    if scene.knocker and scene.takes_knockers_melds and found.left and not knockers:
        unless = ", unless it was gin" if scene.knocker.held is None else ""
        answer.warnings.append(f"No lay-offs are counted yet. Add the knocker’s melds{unless}.")
    return answer


def _not_whole(cards: Sequence[Card], deal: int) -> str:
    return f"That is {counted(len(cards), 'card')}, and a whole hand has {deal}."


def _drawn(meld: Meld) -> Drawing:
    # It has no kind, so that nothing from a hand is offered for laying off, or kept.
    return Drawing(f"A {meld.kind} of {len(meld.cards)}", meld.cards, meld.stands_for, meld.missing)
