"""What the cards are worth, in as few rows as a player would use."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import groupby

from scorekeeper.rummy.cards import ACE, SKIP_RANK, Card, Pack
from scorekeeper.rummy.rules.settings import Rules
from scorekeeper.rummy.rules.settings.parts import LOW_ACE, ROUND_WILD
from scorekeeper.rummy.rules.terms import selector_words
from scorekeeper.rummy.rules.validation import has_jokers
from scorekeeper.rummy.rules.values import card_values
from scorekeeper.rummy.sheet.scoring import scoring_of
from scorekeeper.rummy.words import capital, listed, signed

from .blocks import BookRow, BookTable
from .phrasing import has_own_wilds, rank_word

OWN_NUMBER = "their number"


def values_table(rules: Rules) -> BookTable:
    values, pack = card_values(rules, None), rules.cards
    upwards = sorted(pack.ranks.values(), key=lambda rank: pack.has_aces and rank == ACE)
    usual = {rank: _usual_value(values, pack.card(rank)) for rank in upwards}
    pips = [rank for rank in upwards if usual[rank] == rank and pack.rank_names[rank].isdigit()]
    ranks: dict[str, list[int]] = defaultdict(list)
    for rank, points in usual.items():
        if points is not None:
            ranks[OWN_NUMBER if rank in pips and len(pips) > 3 else signed(points)].append(rank)
    names = {points: list(_ranges(group, pack)) for points, group in ranks.items()}
    cards = {
        points: [card for rank in group for card in pack.card(rank).could_be if values[card] == usual[rank]]
        for points, group in ranks.items()
    }
    for name, group in _exceptions(rules, values, usual):
        names.setdefault(signed(values[group[0]]), []).append(name)
        cards.setdefault(signed(values[group[0]]), []).extend(group)
    order = sorted(names, key=lambda points: min(values[card] for card in cards[points]))
    rows = [_row(listed(names[points]), points, *map(str, cards[points])) for points in order]
    if ROUND_WILD in rules.values and has_own_wilds(rules):
        rows.append(_row("cards of the round’s wild rank", signed(rules.values[ROUND_WILD]), ROUND_WILD))
    if LOW_ACE in rules.values and scoring_of(rules).counts_melds:
        rows.append(_row("aces melded low (A 2 3)", signed(rules.values[LOW_ACE]), LOW_ACE))
    return BookTable("values", ("Cards", "Points each"), tuple(rows), wide=0)


def _row(cards: str, points: str, *keys: str) -> BookRow:
    counts = "counts" if cards.startswith("the ") and " and " not in cards else "count"
    return BookRow(
        (capital(cards), points), f"{capital(cards)} {counts} {points}.", tuple(f"values.{key}" for key in keys)
    )


def _usual_value(values: dict[Card, int], rank: Card) -> int | None:
    """What most of a rank's cards are worth."""
    points, suits = Counter(values[card] for card in rank.could_be).most_common(1)[0]
    return points if suits > 2 else None


def _ranges(ranks: list[int], pack: Pack) -> Iterator[str]:
    for _, pairs in groupby(enumerate(ranks), lambda pair: pair[1] - pair[0]):
        group = [rank for _, rank in pairs]
        if len(group) > 3:
            yield f"{rank_word(group[0], pack)} to {rank_word(group[-1], pack)}"
        else:
            yield from (selector_words(pack.rank_names[rank], pack) for rank in group)


def _exceptions(
    rules: Rules, values: dict[Card, int], usual: dict[int, int | None]
) -> Iterator[tuple[str, list[Card]]]:
    pack = rules.cards
    for rank, points in usual.items():
        for colour in sorted(set(pack.colours.values())):
            suited = pack.card(rank).could_be
            odd = [card for card in suited if pack.colours[card.suit] == colour and values[card] != points]
            if len(odd) == 2 and values[odd[0]] == values[odd[1]]:
                yield selector_words(f"{colour} {pack.rank_names[rank]}", pack), odd
            else:
                yield from ((f"the {card.pretty}", [card]) for card in odd)
    if pack.skips:
        yield "skips", [pack.card(SKIP_RANK)]
    if has_jokers(rules):
        yield "jokers", [pack.joker]
