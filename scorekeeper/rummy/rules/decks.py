"""Check cards against what the decks on the table can hold."""

from collections import Counter
from collections.abc import Iterable

from scorekeeper.rummy.cards import JOKER, SKIP_RANK, Card
from scorekeeper.rummy.cards.notation.tokens import plural_word

from .settings import Rules
from .settings.parts import by_count


def copies_warning(cards: Iterable[Card], rules: Rules, players: int | None = None) -> str | None:
    """Return a warning if a card appears more often than the decks allow. Without `players`, assume the most decks."""
    cards = tuple(cards)
    if len(rules.cards.one_of_each.intersection(cards)) == len(cards):
        return None
    tables = [players] if players else range(rules.players[0], rules.players[1] + 1)
    decks = max(by_count(rules.decks, count) for count in tables)
    jokers = max(by_count(rules.jokers, count) for count in tables)
    pack, copies = rules.cards, Counter(cards)
    holds = f"the {pack.deck_noun} holds" if decks == 1 else f"{decks} {pack.deck_noun}s hold"
    if (count := copies.pop(JOKER, 0)) > jokers:
        noun = pack.joker_noun
        return f"That is {count} {noun}s, but the game has only {jokers}." if jokers else f"This game has no {noun}s."
    for card, count in copies.items():
        if card.suit and count > decks:
            return f"That is {count} of the {card.pretty}, but {holds} only {decks}."
    for rank, count in Counter(card.rank for card in copies.elements()).items():
        if count > (most := decks * (pack.skips if rank == SKIP_RANK else len(pack.suits))):
            several = "skips" if rank == SKIP_RANK else f"of the {rank}s" if pack.numbered else plural_word(rank)
            return f"That is {count} {several}, but {holds} only {most}."
    return None
