"""What the decks on the table can hold."""

from collections import Counter
from collections.abc import Iterable

from scorekeeper.rummy.cards import JOKER, SUITS, Card
from scorekeeper.rummy.cards.notation.tokens import plural_word

from .settings import Rules, by_count


def copies_warning(cards: Iterable[Card], rules: Rules, players: int | None = None) -> str | None:
    """A sentence if there are more of some card than the decks hold. With no count of players, the most decks."""
    tables = [players] if players else range(rules.players[0], rules.players[1] + 1)
    decks = max(by_count(rules.decks, count) for count in tables)
    jokers = max(by_count(rules.jokers, count) for count in tables)
    holds = "the deck holds" if decks == 1 else f"{decks} decks hold"
    copies = Counter(cards)
    if (count := copies.pop(JOKER, 0)) > jokers:
        return f"That is {count} jokers, but the game has only {jokers}." if jokers else "This game has no jokers."
    for card, count in copies.items():
        if card.suit and count > decks:
            return f"That is {count} of the {card.pretty}, but {holds} only {decks}."
    for rank, count in Counter(card.rank for card in copies.elements()).items():
        if count > decks * len(SUITS):
            return f"That is {count} {plural_word(rank)}, but {holds} only {decks * len(SUITS)}."
    return None
