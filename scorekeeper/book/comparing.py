"""For someone who knows another game: how its table card differs from this one's."""

from collections.abc import Iterator
from typing import NamedTuple

from scorekeeper.rummy.rules.settings import Rules

from .blocks import Paragraph, statements
from .table_card import table_card
from .vocabulary import vocabulary


class Contrast(NamedTuple):
    title: str
    here: list[str]
    there: list[str]


def compare(rules: Rules, known: Rules) -> Iterator[Contrast]:
    ours, theirs = _lines(rules), _lines(known)
    our_words, their_words = vocabulary(rules), vocabulary(known)
    for title in ours | theirs:
        here, there = ours.get(title, []), theirs.get(title, [])
        if here != there:
            yield Contrast(
                our_words(title),
                [our_words(line) for line in here if line not in there],
                [their_words(line) for line in there if line not in here],
            )


def _lines(rules: Rules) -> dict[str, list[str]]:
    return {
        panel.title: [said.text for said in statements(filter(None, (panel.table, Paragraph(panel.lines))))]
        for panel in table_card(rules)
    }
