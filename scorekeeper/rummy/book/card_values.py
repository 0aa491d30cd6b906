"""What the cards are worth, in as few rows as a player would use."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import groupby

from scorekeeper.rummy.cards import ACE, COLOURS, JOKER, KING, RANK_NAMES, Card
from scorekeeper.rummy.game.scoring import scoring_of
from scorekeeper.rummy.rules.settings import LOW_ACE, ROUND_WILD, Rules
from scorekeeper.rummy.rules.validation import has_jokers
from scorekeeper.rummy.rules.values import card_values
from scorekeeper.rummy.words import capital, listed, selector_words, signed

from .blocks import BookRow, BookTable
from .phrasing import rank_word

OWN_NUMBER = "their number"


def values_table(rules: Rules) -> BookTable:
    values = card_values(rules, None)
    usual = {rank: _usual_value(values, rank) for rank in (*range(2, KING + 1), ACE)}
    pips = [rank for rank in range(2, 11) if usual[rank] == rank]
    ranks: dict[str, list[int]] = defaultdict(list)
    for rank, points in usual.items():
        if points is not None:
            ranks[OWN_NUMBER if rank in pips and len(pips) > 3 else signed(points)].append(rank)
    names = {points: list(_ranges(group)) for points, group in ranks.items()}
    cards = {
        points: [card for rank in group for card in Card(rank).could_be if values[card] == usual[rank]]
        for points, group in ranks.items()
    }
    for name, group in _exceptions(rules, values, usual):
        names.setdefault(signed(values[group[0]]), []).append(name)
        cards.setdefault(signed(values[group[0]]), []).extend(group)
    order = sorted(names, key=lambda points: min(values[card] for card in cards[points]))
    rows = [_row(listed(names[points]), points, *map(str, cards[points])) for points in order]
    if ROUND_WILD in rules.values and any(round.wild_rank for round in rules.rounds):
        rows.append(_row("cards of the round’s wild rank", signed(rules.values[ROUND_WILD]), ROUND_WILD))
    if LOW_ACE in rules.values and scoring_of(rules).counts_melds:
        rows.append(_row("aces melded low (A 2 3)", signed(rules.values[LOW_ACE]), LOW_ACE))
    return BookTable("values", ("Cards", "Points each"), tuple(rows))


def _row(cards: str, points: str, *keys: str) -> BookRow:
    counts = "counts" if cards.startswith("the ") and " and " not in cards else "count"
    return BookRow(
        (capital(cards), points), f"{capital(cards)} {counts} {points}.", tuple(f"values.{key}" for key in keys)
    )


def _usual_value(values: dict[Card, int], rank: int) -> int | None:
    """What three or four of a rank's cards are worth."""
    points, suits = Counter(values[card] for card in Card(rank).could_be).most_common(1)[0]
    return points if suits > 2 else None


def _ranges(ranks: list[int]) -> Iterator[str]:
    for _, pairs in groupby(enumerate(ranks), lambda pair: pair[1] - pair[0]):
        group = [rank for _, rank in pairs]
        if len(group) > 3:
            yield f"{rank_word(group[0])} to {rank_word(group[-1])}"
        else:
            yield from (selector_words(RANK_NAMES[rank]) for rank in group)


def _exceptions(
    rules: Rules, values: dict[Card, int], usual: dict[int, int | None]
) -> Iterator[tuple[str, list[Card]]]:
    for rank, points in usual.items():
        for colour in ("black", "red"):
            odd = [card for card in Card(rank).could_be if COLOURS[card.suit] == colour and values[card] != points]
            if len(odd) == 2 and values[odd[0]] == values[odd[1]]:
                yield selector_words(f"{colour} {RANK_NAMES[rank]}"), odd
            else:
                yield from ((f"the {card.pretty}", [card]) for card in odd)
    if has_jokers(rules):
        yield "jokers", [JOKER]
