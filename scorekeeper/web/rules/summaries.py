"""A few words for each closed section, and what a changed setting was and is."""

from collections import defaultdict
from itertools import zip_longest
from typing import Any

from msgspec import convert

from scorekeeper.book.tables import round_line, step_word, steps_named
from scorekeeper.rummy.rules.differences import Difference, changes
from scorekeeper.rummy.rules.presets import preset
from scorekeeper.rummy.rules.sentences import amount_words, cards_named, sentence
from scorekeeper.rummy.rules.settings import SETTINGS, Rules
from scorekeeper.rummy.rules.settings.parts import Round
from scorekeeper.rummy.rules.terms import Terms
from scorekeeper.rummy.words import capital, counted, listed, signed

from .card_fields import card_name
from .event_fields import OutNeeds, event_words
from .questions import QUESTIONS, Question, Section


def changes_summary(rules: Rules) -> str:
    """ "Crummy Rummy with 2 changes"."""
    count = len(changes(rules))
    game = preset(rules.preset).rules.name
    return f"{game} with {counted(count, 'change')}" if count else f"{game} with no changes"


def question_of(difference: Difference) -> Question:
    return QUESTIONS[f"gin.{difference.key}" if difference.setting == "gin" else difference.setting]


def place_of(difference: Difference) -> str:
    """How a button names it: "ace", or "values:joker". A space would end it in a list, so "red A" is "red+A"."""
    return ":".join(filter(None, difference[:2])).replace(" ", "+")


def described(difference: Difference, rules: Rules) -> tuple[str, str, str]:
    """Which card or bonus it is about (or ""), what it was, and what it is."""
    setting, key, before, after = difference
    if setting == "rounds":
        return "", *_rounds(rules, before, after)
    name, about = question_of(difference).setting, ""
    if key and setting != "gin":
        about = card_name(key, rules.cards) if setting == "values" else (after or before)["label"]
    return about, value_words(name, before, rules), value_words(name, after, rules)


def value_words(name: str, value: Any, rules: Rules) -> str:
    """Give a setting's value in a few words. For `values` and `events`, the value is one entry, or None if absent."""
    setting, terms = SETTINGS[name], Terms(rules)
    if setting.usual_cards:
        return cards_named(value, rules) or "none"
    if setting.amount and isinstance(value, int | dict):
        return amount_words(value, setting.amount, terms)
    match name:
        case "values":
            return "no value of its own" if value is None else signed(value)
        case "events":
            return "not played" if value is None else event_words(value, rules.cards)
        case "players":
            return f"{value[0]} players" if value[0] == value[1] else f"{value[0]} to {value[1]} players"
        case "own_words":
            return listed(f"“{word}” for “{term}”" for term, word in value.items()) or "the usual words"
        case "out_barred_by":
            return _any_of(value, rules)
        case "out_needs":
            needs = ((need["any_of"], amount_words(need["count"], OutNeeds.COUNT, terms)) for need in value)
            return "; ".join(f"{_any_of(keys, rules)}: {count}" for keys, count in needs) or "nothing"
    if answer := setting.answer_for(value):
        return terms.fill(answer.label)
    return f"“{value}”" if value else "nothing"


def _any_of(keys: list[str], rules: Rules) -> str:
    return listed((f"“{rules.events[key].label}”" for key in keys if key in rules.events), "or") or "nothing"


def _rounds(rules: Rules, before: list[dict[str, Any]], after: list[dict[str, Any]]) -> tuple[str, str]:
    """The rounds that differ, a line each, as they were and as they are."""
    pairs = [(number, pair) for number, pair in enumerate(zip_longest(before, after), 1) if pair[0] != pair[1]]
    word = capital(step_word(rules))
    was, now = ("\n".join(f"{word} {number}: {_round(rules, pair[side])}" for number, pair in pairs) for side in (0, 1))
    return was, now


def _round(rules: Rules, settings: dict[str, Any] | None) -> str:
    if settings is None:
        return "not played"
    contract, notes = round_line(rules, convert(settings, Round))
    return f"{contract} ({notes})" if notes else contract


def summary(section: Section, rules: Rules) -> str:
    """Give a closed section's line: the sentence of its first common question that bears on this game."""
    asked = (question for question in section.common if question.bears_on(rules))
    said = (sentence(question.setting, rules) for question in asked if not exceptions(question, rules))
    return next(filter(None, said), "") or (
        "It differs from round to round." if section.common[0].declared.in_round else ""
    )


def exceptions(question: Question, rules: Rules) -> str:
    """Name the rounds in which this question's answer is not in force, each with its own value."""
    name, by_value = question.setting, defaultdict(list)
    for number, round in enumerate(rules.rounds if question.declared.in_round else (), 1):
        if (value := getattr(rules.in_force(round), name)) != getattr(rules, name):
            by_value[value_words(name, value, rules)].append(number)
    return " ".join(f"In {steps_named(rules, numbers).lower()}, it is {value}." for value, numbers in by_value.items())
