"""A few words for each closed section, and what a changed setting was and is."""

from itertools import zip_longest
from typing import Any

from scorekeeper.book.opening import opening_short
from scorekeeper.book.phrasing import round_word
from scorekeeper.rummy.rules.differences import Difference, changes, differences
from scorekeeper.rummy.rules.presets import preset
from scorekeeper.rummy.rules.settings import Rules
from scorekeeper.rummy.rules.settings.parts import Round, by_count
from scorekeeper.rummy.rules.terms import contract_short, selector_words
from scorekeeper.rummy.rules.validation import table_sizes
from scorekeeper.rummy.sheet.scoring import scoring_of
from scorekeeper.rummy.words import capital, counted, listed

from .card_controls import card_name
from .question import Question
from .questions import QUESTIONS

_TELLING = ("A", "K", "skip", "joker")  # the values that a closed section shows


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
    control, about = question_of(difference).control, ""
    if key and setting != "gin":
        about = card_name(key, rules.cards) if setting == "values" else (after or before)["label"]
    return about, control.words_in(rules, before), control.words_in(rules, after)


def _rounds(rules: Rules, before: list[dict[str, Any]], after: list[dict[str, Any]]) -> tuple[str, str]:
    """The rounds that differ, a line each, as they were and as they are."""
    pairs = [(number, pair) for number, pair in enumerate(zip_longest(before, after), 1) if pair[0] != pair[1]]
    word = capital(round_word(rules))
    was, now = ("\n".join(f"{word} {number}: {_round(rules, pair[side])}" for number, pair in pairs) for side in (0, 1))
    return was, now


def _round(rules: Rules, settings: dict[str, Any] | None) -> str:
    if settings is None:
        return "not played"
    round = Round(**settings)
    notes = [
        *([f"deal {round.deal}"] if round.deal else []),
        *(["every card"] if round.all_cards else []),
        *([] if round.buys is None else [counted(round.buys, "buy")]),
        *([] if round.opening is None else [f"open with {opening_short(round.opening)}"]),
        *([f"{selector_words(round.wild_rank, rules.cards)} wild"] if round.wild_rank and round.contract else []),
    ]
    return (contract_short(rules, round) or "no contract") + (f" ({', '.join(notes)})" if notes else "")


def _span(numbers: list[int]) -> str:
    return str(numbers[0]) if min(numbers) == max(numbers) else f"{min(numbers)} to {max(numbers)}"


def _answer(rules: Rules, setting: str) -> str:
    return QUESTIONS[setting].control.words(getattr(rules, setting)).lower()


def summary(section: str, rules: Rules) -> str:
    sizes = table_sizes(rules) or rules.players
    match section:
        case "knocking":
            limit = rules.gin.knock_limit
            return f"knock on {'the upcard' if limit == 'upcard' else limit}, gin {rules.gin.gin_bonus}"
        case "rounds":
            deals = [rules.in_force(round).cards_dealt(players) for round in rules.all_rounds for players in sizes]
            dealing = f"dealing {_span(dealt)}" if (dealt := [deal for deal in deals if deal]) else ""
            return ", ".join(filter(None, [str(len(rules.rounds) or ""), dealing]))
        case "values":
            cards = [d.key for d in differences(rules) if d.setting == "values" and d.key and d.after is not None]
            shown = cards if 0 < len(cards) < 3 else [card for card in _TELLING if card in rules.values][:2]
            return ", ".join(f"{_in_a_line(card_name(card, rules.cards))} {rules.values[card]}" for card in shown)
        case "wilds":
            wild = [selector_words(card, rules.cards) for card in sorted(rules.wild, key="joker".__eq__)]
            wild += ["the one cut"] * rules.cut_wild
            wild += ["each round’s own"] * any(round.wild_rank for round in rules.rounds)
            limited = wild and rules.wild_limit in ("half", "under_half")
            return (listed(wild) or "none") + (f", {_answer(rules, 'wild_limit')}" if limited else "")
        case "opening":
            leasts = [rules.opening, *(round.opening for round in rules.rounds)]
            tables = [least if isinstance(least, dict) else {"0": least} for least in leasts if least is not None]
            return _span([points for table in tables for points in table.values()]) if tables else "any melds"
        case "melds" if rules.run_min is None:
            return "no runs"
        case "melds" if not rules.cards.has_aces:
            return f"runs of {rules.run_min} or more"
        case "melds":
            return f"ace {'high or low' if rules.ace == 'either' else _answer(rules, 'ace')}"
        case "buying":
            limited = any(rules.in_force(round).buys_allowed is not None for round in rules.all_rounds)
            extra = counted(rules.buy_penalty, "extra card")
            return f"{extra}, {'limited' if limited else 'no limit'}" if rules.buying else "none"
        case "laying-off":
            return _answer(rules, "lay_off")
        case "turns" if not rules.discards:
            return "no discards"
        case "turns":
            return {"optional": "last discard optional", "barred": "no last discard"}.get(
                rules.last_discard, "discard to go out"
            )
        case "bonuses":
            labels = [event.label for event in rules.events.values()]
            return str(len(labels)) if len(labels) > 2 else ", ".join(labels) or "none"
        case "winning" if rules.knock_out:
            return f"out at {rules.knock_out}"
        case "winning":
            best = "lowest total" if scoring_of(rules).lowest_wins else "highest total"
            to = "" if rules.target is None else f", target {_span([by_count(rules.target, count) for count in sizes])}"
            return "first to finish" if rules.winner == "first_to_finish" else best + to
        case "table":
            return _answer(rules, "players") + ", partners" * (rules.partners == "usual")
    notes = bool(rules.notes) + bool(rules.manners)
    return counted(notes, "note") if notes else "none"


def _in_a_line(name: str) -> str:
    return name.lower() if name[:2].isalpha() else name
