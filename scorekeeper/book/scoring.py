"""Scoring a round, and bonuses."""

from collections.abc import Iterator

from scorekeeper.rummy.rules.presets import preset
from scorekeeper.rummy.rules.settings import Rules
from scorekeeper.rummy.rules.settings.parts import ROUND_WILD, Event
from scorekeeper.rummy.sheet.scoring import scoring_of
from scorekeeper.rummy.words import listed

from .blocks import Blocks, Sentence, paragraph, quote, say
from .card_values import values_table
from .phrasing import has_own_wilds, in_sides, points_words, times
from .scoring_words import scoring_words


def scoring(rules: Rules) -> Blocks:
    own = scoring_words(rules)
    yield paragraph(say(own.how, "scoring"), own.what_counts(), say("This is what the cards are worth.", "values"))
    yield values_table(rules)
    if has_own_wilds(rules) and ROUND_WILD not in rules.values:
        yield paragraph(say("A card of the round’s wild rank counts just as it would in any other round."))
    yield paragraph(*hand_cap(rules))
    yield from own.worked_round()
    counted = scoring_of(rules).counts_void
    yield paragraph(*own.nobody_out() if counted else [say(own.nobody_scores, "void_scores_nothing")])


def hand_cap(rules: Rules) -> Iterator[Sentence]:
    if rules.hand_cap is not None:
        yield say(f"One hand never counts more than {points_words(rules.hand_cap)}.", "hand_cap")


def listed_events(rules: Rules) -> dict[str, Event]:
    """Big gin is told with the rest of gin, unless a family has made more of it."""
    usual = [*preset(rules.preset).rules.events, *rules.events]  # stored rules have theirs in alphabetical order
    return {
        key: event
        for key, event in sorted(rules.events.items(), key=lambda item: usual.index(item[0]))
        if not (key == scoring_of(rules).own_event and not event.points and event.times == 1)
    }


def bonuses(rules: Rules) -> Blocks:
    events = listed_events(rules)
    for key, event in events.items():
        yield paragraph(
            event_sentence(rules, key), *_earned(rules, key, event), *counting(rules, key), *_most(rules, key)
        )
    for group in dict.fromkeys(event.group for event in events.values() if event.group):
        if len(rivals := {key: event for key, event in events.items() if event.group == group}) > 1:
            labels = listed(f"“{event.label}”" for event in rivals.values())
            yield paragraph(
                quote(f"In one round, a player gets only one of {labels}.", *(f"events.{key}" for key in rivals))
            )
    if any(event.points for event in events.values()) and any(event.times > 1 for event in events.values()):
        yield paragraph(say("Multiply the points for the cards first, and add or take off the rest afterwards."))


def _earned(rules: Rules, key: str, event: Event) -> Iterator[Sentence]:
    base = preset(rules.preset)
    if event.when == "out":
        yield quote(f"Whoever goes out gets “{event.label}”, every time.", f"events.{key}")
    elif key in base.earned and base.rules.events[key].label == event.label:
        yield say(base.earned[key])
    if event.only_out and not event.when and event != base.rules.events.get(key):
        yield quote(f"Only the player who goes out can get “{event.label}”.", f"events.{key}")


def counting(rules: Rules, key: str) -> Iterator[Sentence]:
    event, who = rules.events[key], "a side" if in_sides(rules) else "a player"
    for count in sorted(event.points_for, key=int):
        worth = points_words(event.points_for[count])
        yield quote(f"Earned exactly {times(int(count))}, “{event.label}” is worth {worth} in all.", f"events.{key}")
    if event.unmelded:
        yield quote(f"“{event.label}” counts against {who} that has melded nothing.", f"events.{key}")


def _most(rules: Rules, key: str) -> Iterator[Sentence]:
    """A limit far beyond what anyone reaches is only there to catch slips on the pad."""
    if 1 < (most := rules.events[key].most or 0) < 10:
        yield say(f"It can be earned {times(most)} in a round, at most.", f"events.{key}")


def event_sentence(rules: Rules, key: str) -> Sentence:
    event = rules.events[key]
    when = "each time" if (event.most or 1) > 1 else "for the round"
    if event.times == 0 and event.points and event.applies_to == "player":
        effect = f"scores you {points_words(event.points)} in place of your cards"
    else:
        effect = f"{_effect(event, 'side' if in_sides(rules) else 'player')} {when}"
    return Sentence(("“", event.label, f"” {effect}."), (f"events.{key}",))


def _effect(event: Event, scorer: str) -> str:
    """What follows its name: "doubles your score"."""
    yours = "your side’s" if scorer == "side" else "your"
    score = {"player": yours, "others": f"every other {scorer}’s", "everyone": "everyone’s"}[
        event.applies_to
    ] + " score"
    effects = []
    if event.times != 1:
        verb = {0: "wipes out", 2: "doubles", 3: "triples"}.get(event.times)
        effects.append(f"{verb} {score}" if verb else f"multiplies by {event.times} {score}")
        score = "it"
    if event.points:
        points = points_words(abs(event.points))
        effects.append(f"adds {points} to {score}" if event.points > 0 else f"takes {points} off {score}")
    return ", then ".join(effects) or f"is noted, but does nothing to {score}"
