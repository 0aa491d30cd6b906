"""Reading typed cards into the text that a hand stores.

`ask` takes the plain form at its word, while a page asks what a person meant.
"""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import cast

from scorekeeper.rummy.cards import ACE, MOST_CARDS, STANDARD, Card, MeldedCard, Pack, write_cards
from scorekeeper.rummy.cards.notation import is_plain, part_melds, read_cards, read_melded_cards
from scorekeeper.rummy.errors import NotationError
from scorekeeper.rummy.referee.low_aces import mark_meld, mark_melds
from scorekeeper.rummy.rules.settings import Rules
from scorekeeper.rummy.rules.settings.parts import RankName, Round
from scorekeeper.rummy.rules.values import card_values, low_aces_differ
from scorekeeper.rummy.sheet.melded import Melded


def held_text(text: str, rules: Rules, round: Round) -> str:
    """Read the cards in a hand: "a king and a red ace" is "K A", or "K Ad" where red aces have their own value."""
    return write_cards(read_cards(text, card_values(rules, round.wild_rank), pack=rules.cards))


def melded_text(groups: Iterable[str], rules: Rules, round: Round) -> str:
    """Read the melds on the table: ["Ah 2h 3h", "Ks"] is "low ace 2h 3h Ks"."""
    values = card_values(rules, round.wild_rank)
    read = (read_melded_cards(group, values, pack=rules.cards) for group in groups)
    if low_aces_differ(rules, round):
        return str(_together((mark_meld(group, rules, round) for group in read), keep_low=True))
    return str(_together(read, keep_low=False))


def typed_held(text: str, rules: Rules, round: Round) -> str:
    """Read a hand as a person typed it. Unlike in `held_text`, "3 10s" may be three tens."""
    values = card_values(rules, round.wild_rank)
    return _round_trip(
        text,
        lambda text: Melded(tuple(map(MeldedCard, read_cards(text, values, counts=True, pack=rules.cards)))),
        rules,
    )


def typed_table(text: str, rules: Rules, round: Round) -> str:
    """Read melds as a person typed them, parted or not: "Ah 2h 3h Ks Kd Kc" is "low ace 2h 3h Ks Kd Kc"."""
    values, differ = card_values(rules, round.wild_rank), low_aces_differ(rules, round)

    def group(part: str) -> Iterable[MeldedCard]:
        cards = read_melded_cards(part, values, counts=True, pack=rules.cards)
        return mark_melds(cards, rules, round, plain=is_plain(part, rules.cards)) if differ else cards

    return _round_trip(text, lambda text: _together(map(group, part_melds(text, rules.cards)), keep_low=differ), rules)


def tapped_table(text: str, pack: Pack = STANDARD) -> str:
    """Read cards from the pad's keys, each as it was tapped: "A low ace 2" is "low ace A 2"."""
    return str(_together((read_melded_cards(tap, pack=pack) for tap in each_card(text)), keep_low=True))


def each_card(text: str) -> list[str]:
    """Split stored text into cards: "A low ace 2" is ["A", "low ace", "2"]."""
    return re.findall(r"(?:low )?\S+", text)


def rank_named(text: str, rules: Rules) -> RankName:
    """Read the rank that was cut: "the queen of hearts" is "Q". A joker makes the lowest rank wild."""
    pack = rules.cards
    cards = read_cards(text, pack=pack)
    if len(cards) != 1 or cards[0].is_skip:
        raise NotationError("Give one rank, such as 7.")
    return cast(RankName, pack.rank_names[cards[0].rank or pack.lowest])


def _together(groups: Iterable[Iterable[MeldedCard]], *, keep_low: bool) -> Melded:
    laid: list[MeldedCard] = []
    for group in groups:
        laid += (MeldedCard(card, "low" if ace == "low" and keep_low else None) for card, ace in group)
        if len(laid) > MOST_CARDS:
            raise NotationError(f"That is more than {MOST_CARDS} cards.")
    # Low aces go first, because "A low ace" would be read back as one card.
    return Melded(tuple(sorted(laid, key=lambda each: not each.ace)))


def _round_trip(text: str, read: Callable[[str], Melded], rules: Rules) -> str:
    """Read cards, and write them so that they read back the same, since a page sends back what it is given.

    For example, "3, 10s" must not become "3 10s", nor "K A / 2 3" become "K A 2 3".
    """
    found = read(text)
    with suppress(NotationError):
        if str(read(str(found))) == str(found):
            return str(found)
    # No figure comes before a suit, and no high ace lies next to a 2, or shares its suit without need.
    bare = rules.cards.has_aces and Card(ACE) in card_values(rules, None)
    laid = [each._replace(card=Card(ACE)) if each.card.rank == ACE and bare else each for each in found.laid]
    laid.sort(key=lambda each: (not each.ace, each.card.rank != ACE, not each.card.suit, -each.card.rank))
    return str(Melded(tuple(laid)))
