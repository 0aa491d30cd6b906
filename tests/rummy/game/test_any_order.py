"""A sheet depends on what the slots hold, and not on how they came to hold it."""

from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scorekeeper.rummy.cards import write_cards
from scorekeeper.rummy.log.entries import Log, Write, opening
from scorekeeper.rummy.log.slots import Slot
from scorekeeper.rummy.rules.presets import presets
from scorekeeper.rummy.rules.values import points
from scorekeeper.rummy.sheet import Hand
from scorekeeper.rummy.sheet.rounds import round_played

WITH_CARDS = [key for key, game in presets().items() if game.rules.values]


def evening(rules, luck):
    """The final facts of some rounds, once with cards and once with their totals."""
    seats = range(1, rules.players[0] + 1)
    with_cards, with_totals, deck = {}, {}, rules.cards.deck
    for number in range(1, luck.randint(2, 8)):
        facts = {Slot("out", number): luck.choice([*seats, 0]), Slot("upcard", number): "9s"}
        cut = facts[Slot("cut", number)] = luck.choice(list(rules.cards.ranks)) if rules.cut_wild else None
        for seat in seats:
            facts[Slot("made", number, seat)] = luck.random() < 0.5
            facts[Slot("events", number, seat)] = luck.sample(
                list(rules.events), min(len(rules.events), luck.randint(0, 1))
            )
            held, melded = luck.sample(deck, luck.randint(0, 3)), luck.sample(deck, luck.randint(0, 9))
            with_cards[Slot("hand", number, seat)] = Hand(write_cards(held), write_cards(melded))
            totals = (points(cards, rules, round_played(rules, number, cut)) for cards in (held, melded))
            with_totals[Slot("hand", number, seat)] = Hand(*totals)
        with_cards, with_totals = with_cards | facts, with_totals | facts
    return with_cards, with_totals


def sheet_after(rules, changes):
    writes = [Write(str(number), dict([change])) for number, change in enumerate(changes)]
    return Log((), {}, lambda _: rules).written(Write("first", opening(rules, rules.players[0])), *writes).sheet


@pytest.mark.parametrize("key", WITH_CARDS)
@settings(max_examples=15)
@given(luck=st.integers().map(Random))
def test_any_order_of_entering_and_correcting_gives_the_same_sheet(key, luck):
    rules = presets()[key].rules
    final, slips = evening(rules, luck)[0], evening(rules, luck)[1]
    slipped = [change for change in slips.items() if luck.random() < 0.5]
    # Each slip comes before its correction, and a slip with no correction is rubbed out.
    timed = [(luck.random(), change) for change in slipped]
    slipped_at = {change[0]: at for at, change in timed}
    timed += [(luck.uniform(slipped_at.get(slot, 0), 1.01), (slot, final.get(slot))) for slot in final | slipped_at]
    muddled = [change for _, change in sorted(timed, key=lambda each: each[0])]
    assert sheet_after(rules, muddled) == sheet_after(rules, final.items())


@pytest.mark.parametrize("key", WITH_CARDS)
@settings(max_examples=15)
@given(luck=st.integers().map(Random))
def test_cards_give_the_same_sheet_as_their_totals(key, luck):
    rules = presets()[key].rules
    by_cards, by_totals = (sheet_after(rules, facts.items()) for facts in evening(rules, luck))
    for cell in (cell for sheet in (by_cards, by_totals) for row in sheet.rows for cell in row.cells.values()):
        cell.hand = None
    assert by_cards == by_totals
