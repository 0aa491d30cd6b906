"""Is it a meld? If not, the reason that a person at the table would give."""

from collections import Counter
from collections.abc import Sequence

from scorekeeper.rummy.cards import ACE, KING, RANK_NAMES, SUIT_NAMES, Card
from scorekeeper.rummy.rules.meld_shapes import HIGH_ACE, Window, longest_run, longest_set, wild_limit, windows
from scorekeeper.rummy.rules.settings import Round, Rules
from scorekeeper.rummy.words import counted, listed, selector_words

from .readings import Shortest, broken_setting, layouts, readings, run_suits, usual_sizes
from .round_view import RoundView, whatever_the_suits
from .verdict import Reading, Refusal, Verdict

# Of several layouts, the one that gets furthest down this list is the one to explain.
_PROGRESS = ("set_max", "set_suits", "size", "wild_limit", "min_naturals", "wilds_touch")
MOST_GAPS = 5  # more than that, and nobody meant a run


def judge_meld(cards: Sequence[Card], rules: Rules, round: Round) -> Verdict:
    """The cards may be in any order. The round fixes only their wild rank."""

    def judge(view: RoundView) -> Verdict:
        found = readings(cards, view, usual_sizes(rules))
        return Verdict(tuple(found)) if found else Verdict(refusal=why_not(cards, view, usual_sizes(rules)))

    return whatever_the_suits(judge, cards, rules, round)


def why_not(cards: Sequence[Card], view: RoundView, shortest: Shortest, *, laying_off: bool = False) -> Refusal:
    """The refusal for cards that have no reading."""

    def fault(layout: Reading) -> str:
        short = len(cards) < shortest[layout.kind]
        return "size" if short else broken_setting(layout, view, laying_off=laying_off) or "size"

    if possible := layouts(cards, view):
        best = max(possible, key=lambda layout: (_PROGRESS.index(fault(layout)), -sum(layout.wild)))
        if fault(best) != "size":
            return over_a_limit(best, fault(best), view)
        kind = min((layout.kind for layout in possible), key=shortest.__getitem__)
        message = f"A {kind} needs at least {shortest[kind]} cards, and this has only {len(cards)}."
        return Refusal("too_short", message, f"{kind}_min", kind)
    if len(cards) < (fewest := min(shortest.values())):
        return Refusal("too_short", f"A meld needs at least {fewest} cards.", "set_min")
    return _no_layout(cards, view)


def over_a_limit(layout: Reading, setting: str, view: RoundView, *, laying_off: bool = False) -> Refusal:
    """The refusal for a layout that breaks that setting."""
    rules, kind, size, wilds = view.rules, layout.kind, len(layout.cards), sum(layout.wild)
    verb = "would be" if laying_off else "is"
    if setting in ("set_max", "set_suits") and size > (most := longest_set(rules) or size):
        return Refusal("too_long", f"That {verb} {size} cards, and a set stops at {most}.", setting, kind)
    if setting == "set_suits":
        twice = Counter(layout.naturals).most_common(1)[0][0]
        message = f"The {twice.pretty} {verb} there twice, and a set’s suits must all differ."
        return Refusal("repeated_suit", message, setting, kind)
    if setting == "wilds_touch":
        return Refusal("wilds_touch", "Two wilds would have to lie side by side.", setting, kind)
    are = verb if laying_off or wilds == 1 else "are"
    some = "All" if wilds == size else f"{wilds} of {'the' if laying_off else 'these'}"
    these = f"{some} {size} cards {are} wild"
    if setting == "min_naturals":
        message = f"{these}, and a meld needs at least {counted(rules.min_naturals, 'natural card')}."
    elif rules.wild_limit == "half":
        message = f"{these}, and at most half may be."
    elif rules.wild_limit == "under_half":
        message = f"{these}, and fewer than half must be."
    else:
        limit = wild_limit(rules, size)
        message = f"{these}, and {f'only {limit}' if limit else 'none'} may be."
    return Refusal("too_many_wilds", message, setting, kind)


def rank_word(rank: int) -> str:
    return selector_words(RANK_NAMES[rank]).removesuffix("s")


def ace_refusal(rules: Rules) -> Refusal:
    message = {
        "high": "The ace is high only: it goes above the king, never below the 2.",
        "low": "The ace is low only: it goes below the 2, never above the king.",
    }.get(rules.ace, "A run can’t go round the corner: the ace must be at one end.")
    return Refusal("ace_position", message, "ace", "run")


def _no_layout(cards: Sequence[Card], view: RoundView) -> Refusal:
    """The natural cards are of several ranks, so only a run could be meant."""
    rules = view.rules
    naturals, wilds = view.split(cards)
    if any(card.is_joker for card in naturals):
        return Refusal("not_a_meld", "Jokers are not wild in these rules, so they go in no meld.", "wild")
    ranks = Counter(card.rank for card in naturals)
    repeated = [rank for rank, count in ranks.items() if count > 1]
    # The shortest stretch of ranks that holds them all, if a run could go anywhere.
    if ranks[ACE] == 2 and len(repeated) == 1 and len(cards) == HIGH_ACE:
        stretch, repeated = Window(ACE, HIGH_ACE), []
    else:
        stretches = (Window(low, max((rank - low) % KING for rank in ranks) + 1) for low in ranks)
        stretch = min(stretches, key=lambda window: (window.length, window.end))
    in_sequence = not repeated and stretch.length <= len(cards)

    if not run_suits(naturals, view) or (repeated and rules.run_suits == "any"):
        if in_sequence:
            return Refusal("mixed_suits", _odd_suits(naturals), "run_suits", "run")
        return _neither(naturals, ranks)
    # With no suit to show that a run was meant, 5 5 6 is a spoilt set, and 5 9 K is nothing.
    far_apart = stretch.length - len(cards) > MOST_GAPS
    if not any(card.suit for card in naturals) and (far_apart or max(ranks.values()) * 2 > len(naturals)):
        return _neither(naturals, ranks)
    both_aces = in_sequence and stretch.length == HIGH_ACE and rules.ace != "wrap"
    if len(cards) > longest_run(rules) and not both_aces:
        message = f"That is {len(cards)} cards, and the longest run has {longest_run(rules)}."
        return Refusal("too_long", message, "runs_from_3" if rules.runs_from_3 else "ace", "run")
    if in_sequence and rules.runs_from_3 and 2 in ranks and ACE not in ranks and stretch.end <= KING:
        return Refusal("not_in_sequence", "No run goes below the 3.", "runs_from_3", "run")
    if in_sequence:
        return ace_refusal(rules)
    if repeated:
        message = f"There is more than one {rank_word(repeated[0])}, and a run has one card of each rank."
    else:
        message = _gaps(naturals, len(wilds), view)
    return Refusal("not_in_sequence", message, "run_min", "run")


def _odd_suits(naturals: Sequence[Card]) -> str:
    (suit, most), *others = Counter(card.suit for card in naturals if card.suit).most_common() or [("", 0)]
    if not others or others[0][1] == most:
        return "These cards are in sequence, but of mixed suits."
    odd = [card.pretty for card in naturals if card.suit not in (suit, "")]
    verb = "is not a " + SUIT_NAMES[suit][:-1] if len(odd) == 1 else "are not " + SUIT_NAMES[suit]
    return f"The {listed(odd)} {verb}."


def _neither(naturals: Sequence[Card], ranks: Counter[int]) -> Refusal:
    rank, count = ranks.most_common(1)[0]
    if count * 2 > len(naturals):
        odd = [card.pretty for card in naturals if card.rank != rank]
        verb = "does" if len(odd) == 1 else "do"
        message = f"The {listed(odd)} {verb} not match the {rank_word(rank)}s."
        return Refusal("not_a_meld", message, "set_min", "set")
    return Refusal("not_a_meld", "These cards are neither of one rank nor in sequence.", "set_min")


def _gaps(naturals: Sequence[Card], wilds: int, view: RoundView) -> str:
    """Names the cards missing from the shortest run that could hold these."""
    ranks = {card.rank for card in naturals}
    suit = next((card.suit for card in naturals if card.suit), "") if view.rules.run_suits == "same" else ""
    around = (window for length in range(2, HIGH_ACE + 1) for window in windows(view.rules, length))
    window = next((window for window in around if ranks.issubset(window.ranks)), None)
    if window is None or window.length - len(ranks) > MOST_GAPS:
        return "These cards are not in sequence."
    gaps = [Card(rank, suit).pretty for rank in window.ranks if rank not in ranks]
    missing = f"The {listed(gaps)} {'is' if len(gaps) == 1 else 'are'}"
    return f"{missing} missing, with only {counted(wilds, 'wild')} to fill in." if wilds else f"{missing} missing."
