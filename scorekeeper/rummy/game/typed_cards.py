"""Typed cards as a hand keeps them. On the table, an ace's value depends on the meld that it lies in."""

from collections.abc import Iterable, Sequence

from scorekeeper.rummy.cards import ACE, MOST_CARDS, Card, write_cards
from scorekeeper.rummy.cards.notation import read_cards, read_with_low_aces
from scorekeeper.rummy.errors import NotationError
from scorekeeper.rummy.referee import judge_meld
from scorekeeper.rummy.rules.settings import Round, Rules
from scorekeeper.rummy.rules.values import card_values, low_aces_differ


def held_text(text: str, rules: Rules, round: Round) -> str:
    """held_text("a king and a red ace", …) is "K A", or "K Ad" where red aces have a value of their own."""
    return write_cards(read_cards(text, card_values(rules, round.wild_rank)))


def melded_text(groups: Iterable[str], rules: Rules, round: Round) -> str:
    """melded_text(["Ah 2h 3h", "Ks"], …) is "low ace 2h 3h Ks": loose cards that need no groups to be scored."""
    words: list[str] = []
    for group in groups:
        cards, low_aces = read_with_low_aces(group, card_values(rules, round.wild_rank))
        others = list(cards)
        if not low_aces_differ(rules, round):
            others, low_aces = [*low_aces, *cards], ()
        elif not low_aces and _is_low_run(cards, rules, round):
            low_aces = (next(card for card in cards if card.rank == ACE),)
            others.remove(low_aces[0])
        words += ["low ace"] * len(low_aces) + [str(card) for card in others]
        if len(words) > MOST_CARDS:
            raise NotationError(f"That is more than {MOST_CARDS} cards.")
    return " ".join(words)


def _is_low_run(cards: Sequence[Card], rules: Rules, round: Round) -> bool:
    ranks = {card.rank for card in cards if not card.is_joker}
    if ACE not in ranks or ranks == {ACE}:
        return False
    # It is already on the table, so cards given with no suit have the run's.
    suit = next((card.suit for card in cards if card.suit), "s")
    suited = [card if card.suit or card.is_joker else Card(card.rank, suit) for card in cards]
    readings = judge_meld(suited, rules, round).readings
    return all(reading.kind == "run" for reading in readings) and any(
        reading.stands_for[0].rank == ACE == reading.cards[0].rank for reading in readings
    )
