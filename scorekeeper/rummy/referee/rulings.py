"""The referee's first line, which people point at: the answer for this game and this round.

A verdict judges only the cards. A ruling also knows what the round's contract can use, and when laying off is allowed.
"""

from collections.abc import Collection, Mapping, Sequence
from typing import Literal, NamedTuple

from msgspec.structs import replace

from scorekeeper.rummy.cards import Card
from scorekeeper.rummy.game.scoring import scoring_of
from scorekeeper.rummy.rules.meld_shapes import exact_sizes
from scorekeeper.rummy.rules.settings import Kind, Round, Rules
from scorekeeper.rummy.words import capital, contract_words, listed, number_word

from .contracts import contract_sizes, right_size
from .solver import Contract
from .verdict import Verdict

Tone = Literal["yes", "no", "open"]
Rounds = Mapping[str, Round]  # each player's own, by name. They differ only where a missed contract is repeated.


class Ruling(NamedTuple):
    tone: Tone
    title: str
    why: str = ""


def with_contract_sizes(rules: Rules, rounds: Collection[Round]) -> Rules:
    """The rules by which to judge a meld now: where a contract asks for a shorter one than usual, that will do."""
    sizes = [contract_sizes(rules, round) for round in rounds]
    set_min, run_min = min(size["set"] for size in sizes), min(size["run"] for size in sizes)
    return replace(rules, set_min=min(rules.set_min, set_min), run_min=min(rules.run_min, run_min))


def meld_ruling(verdict: Verdict, rules: Rules, rounds: Rounds) -> Ruling:
    """For a verdict reached under `with_contract_sizes`."""
    if verdict.refusal:
        return Ruling("no", f"Not a {verdict.refusal.kind or 'meld'}")
    size, kinds = len(verdict.readings[0].cards), [*dict.fromkeys(reading.kind for reading in verdict.readings)]
    usual: dict[Kind, int] = {"set": rules.set_min, "run": rules.run_min}

    def serves(kind: Kind, round: Round) -> bool:
        if not round.needs:
            return size >= usual[kind]
        return any(need.kind == kind and right_size(size, need, rules, round) for need in round.needs)

    served = [name for name, round in rounds.items() if any(serves(kind, round) for kind in kinds)]
    useful = [kind for kind in kinds if any(serves(kind, round) for round in rounds.values())]
    what = listed((f"a {kind}" for kind in useful or kinds), "or")
    if len(served) == len(rounds):
        if all(size >= usual[kind] for kind in useful):
            return Ruling("yes", f"Yes, {what}")
        return Ruling("yes", f"Yes, {what} in this round", "The contract asks for a shorter one than usual.")
    if served:
        return Ruling("open", f"Only for {listed(served)}", f"It is {what}, but no one else’s contract can use it.")
    round, *others = set(rounds.values())
    asked = f"the contract is {'exactly ' * exact_sizes(rules, round)}{contract_words(rules, round)}"
    why = "no one’s contract can use it" if others else asked
    return Ruling("no", f"{capital(what)}, but no use in this round", f"{capital(why)}.")


def contract_ruling(round: Round, too_few: str | None) -> Ruling:
    """For melds that make the contract. `too_few` is the `short_hand_warning`."""
    if too_few:
        return Ruling("open", "That is not a whole hand", f"The melds are right, but must take every card. {too_few}")
    return Ruling("yes", "Yes, if that is every card in the hand" if round.all_cards else "Yes, that is the contract")


def hand_ruling(found: Contract, round: Round, too_few: str | None) -> Ruling:
    if found.ok:
        return contract_ruling(round, too_few) if too_few else Ruling("yes", "Yes, you can go down")
    title = "Not yet" if round.all_cards else "It can’t be done"
    if count := len(found.missing):
        title = f"{capital(number_word(count))} card{'s' * (count > 1)} short"
    return Ruling("no", title, what_is_lacking(found, round))


def what_is_lacking(found: Contract, round: Round) -> str:
    if not found.missing:
        if round.all_cards:
            return "These cards can’t all go down as the contract."
        return "No cards can make this contract under these rules."
    swap = f", in place of the {listed(card.pretty for card in found.left)}," if round.all_cards and found.left else ""
    return f"For example, the {listed(card.pretty for card in found.missing)}{swap} would do it."


def lay_off_ban(rules: Rules, rounds: Rounds) -> Ruling | None:
    """The ruling where no cards at all may be laid off."""
    if rules.lay_off == "never":
        return Ruling("no", "No laying off in this game", "Every card has to find its place in your own melds.")
    if all(round.all_cards for round in rounds.values()):
        return Ruling(
            "no", "No laying off in this round", "The contract takes every card, so going down ends the round."
        )
    return None


def lay_off_ruling(verdict: Verdict, cards: Sequence[Card], rules: Rules, rounds: Rounds) -> Ruling:
    """Where there is no `lay_off_ban`."""
    one = len(cards) == 1
    if verdict.refusal:
        return Ruling("no", "It doesn’t fit" if one else "They don’t fit")
    yes = "Yes, it fits" if one else "Yes, they fit"
    if barred := [name for name, round in rounds.items() if round.all_cards]:
        return Ruling("open", f"{yes}, but not for {listed(barred, 'or')}", "That contract takes every card at once.")
    if rules.lay_off != "after_knock":
        return Ruling("yes", yes)
    if scoring_of(rules).knocks:
        return Ruling("yes", f"{yes} after a knock", "Nothing is laid off before a knock, or after gin.")
    return Ruling("yes", f"{yes} once the round has ended", "Nothing is laid off before then.")
