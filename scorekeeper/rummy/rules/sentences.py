"""A setting's value, as the whole sentence that its declaration gives for it."""

from collections.abc import Iterable
from typing import Any

from scorekeeper.rummy.rules.terms import Terms, selector_words
from scorekeeper.rummy.words import by_count_words, counted, listed, signed

from .settings import SETTINGS, Rules
from .settings.declaring import Amount


def sentence(name: str, rules: Rules) -> str:
    """Say one setting of these rules. For a single round, pass the rules `in_force` in it.

    sentence("ace", rules) may be "In a run, an ace goes above the king, and never below the 2."
    It is empty for a setting that is a list or free text, such as the rounds.
    """
    setting = SETTINGS[name]
    value = setting.value_in(rules)
    if not (answer := setting.answer_for(value)):
        return ""
    terms = Terms(rules)
    if answer is not setting.other:
        return terms.fill(answer.says)
    if setting.amount:
        return terms.fill(answer.says, amount=amount_words(value, setting.amount, terms))
    return terms.fill(answer.says, these=cards_named(value, rules))


def sentences_by_round(name: str, rules: Rules) -> dict[str, list[int]]:
    """Give each different thing that is in force for a setting, with the numbers of the rounds in which it is."""
    found: dict[str, list[int]] = {}
    for number, round in enumerate(rules.all_rounds, 1):
        found.setdefault(sentence(name, rules.in_force(round)), []).append(number)
    return found


def amount_words(value: Any, amount: Amount, terms: Terms) -> str:
    """Give a number with its unit, or each number of a table: "1 deck with 2 players or 2 decks with 3 or more"."""
    unit = terms.fill(amount.unit)
    if not isinstance(value, dict):
        return counted(value, unit)
    if amount.by == "total":
        first, *starts = sorted(map(int, value))
        lowest = f" if your total is below {signed(starts[0])}" if starts else ""
        higher = (f"{value[str(start)]} from {signed(start)}" for start in starts)
        return listed([counted(value[str(first)], unit) + lowest, *higher], "or")
    lines = by_count_words(value)
    if amount.by == "cards":
        return listed(
            (f"{counted(each, unit)} if it has {sizes} {terms.words['cards']}" for sizes, each in lines), "or"
        )
    if len(lines) == 1:
        return counted(lines[0][1], unit)
    return listed((f"{counted(each, unit)} with {players} players" for players, each in lines), "or")


def cards_named(selectors: Iterable[str], rules: Rules) -> str:
    """Name some kinds of card: "red 3s and the Q♠"."""
    names = (selector_words(selector, rules.cards) for selector in selectors)
    return listed(name if name.endswith("s") else f"the {name}" for name in names)
