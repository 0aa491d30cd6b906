"""Scoring a round, and bonuses."""

from collections.abc import Iterator

from scorekeeper.rummy.game.scoring import scoring_of
from scorekeeper.rummy.rules.presets import preset
from scorekeeper.rummy.rules.settings import ROUND_WILD, Event, Rules
from scorekeeper.rummy.words import listed

from .blocks import Blocks, Sentence, paragraph, quote, say
from .card_values import values_table
from .phrasing import points_words
from .scoring_words import scoring_words


def scoring(rules: Rules) -> Blocks:
    own = scoring_words(rules)
    yield paragraph(say(own.how, "scoring"), own.what_counts(), say("This is what the cards are worth.", "values"))
    yield values_table(rules)
    if any(round.wild_rank for round in rules.rounds) and ROUND_WILD not in rules.values:
        yield paragraph(say("A card of the round’s wild rank counts just as it would in any other round."))
    yield from own.worked_round()
    counted = "If a round ends with nobody out, everyone is scored in the usual way."
    nobody = counted if scoring_of(rules).counts_void else own.nobody_scores
    yield paragraph(say(nobody, "void_scores_nothing"))


def listed_events(rules: Rules) -> dict[str, Event]:
    """Big gin is told with the rest of gin, unless a family has made more of it."""
    return {
        key: event
        for key, event in rules.events.items()
        if not (key == scoring_of(rules).own_event and not event.points and event.times == 1)
    }


def bonuses(rules: Rules) -> Blocks:
    events = listed_events(rules)
    for key, event in events.items():
        yield paragraph(event_sentence(key, event), *_earned(rules, key, event))
    for group in dict.fromkeys(event.group for event in events.values() if event.group):
        if len(rivals := {key: event for key, event in events.items() if event.group == group}) > 1:
            labels = listed(f"“{event.label}”" for event in rivals.values())
            yield paragraph(
                quote(f"In one round, a player gets only one of {labels}.", *(f"events.{key}" for key in rivals))
            )
    if any(event.points for event in events.values()) and any(event.times != 1 for event in events.values()):
        yield paragraph(say("Multiply the points for the cards first, and add or take off the rest afterwards."))


def _earned(rules: Rules, key: str, event: Event) -> Iterator[Sentence]:
    base = preset(rules.preset)
    if event.when == "out":
        yield quote(f"Whoever goes out gets “{event.label}”, every time.", f"events.{key}")
    elif key in base.earned and base.rules.events[key].label == event.label:
        yield say(base.earned[key])
    if event.only_out and not event.when and event != base.rules.events.get(key):
        yield quote(f"Only the player who goes out can get “{event.label}”.", f"events.{key}")


def event_sentence(key: str, event: Event) -> Sentence:
    return Sentence(("“", event.label, f"” {_effect(event)} for the round."), (f"events.{key}",))


def _effect(event: Event) -> str:
    """What follows its name: "doubles your score"."""
    score = {"player": "your", "others": "every other player’s", "everyone": "everyone’s"}[event.applies_to] + " score"
    effects = []
    if event.times != 1:
        verb = {0: "wipes out", 2: "doubles", 3: "triples"}.get(event.times)
        effects.append(f"{verb} {score}" if verb else f"multiplies by {event.times} {score}")
        score = "it"
    if event.points:
        points = points_words(abs(event.points))
        effects.append(f"adds {points} to {score}" if event.points > 0 else f"takes {points} off {score}")
    return ", then ".join(effects) or f"is noted, but does nothing to {score}"
