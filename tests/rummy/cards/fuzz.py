"""Random text for the card reader. `python -m tests.rummy.cards.fuzz SECONDS` runs it for that long."""

import sys
from contextlib import suppress
from functools import partial
from itertools import count
from random import Random
from time import monotonic, process_time

from scorekeeper.rummy.cards import MOST_CARDS, PACKS, write_cards
from scorekeeper.rummy.cards.notation import dash_doubt, part_melds, read_cards, read_melded_cards
from scorekeeper.rummy.cards.notation.tokens import vocabulary
from scorekeeper.rummy.errors import RummyError
from scorekeeper.rummy.log.typed_cards import typed_held, typed_table
from scorekeeper.rummy.rules.document import read_rules

NUMBERED = "1 12 13 one 7r 12g 13k b blue green orange wild wilds skip skips card cards in ● 7s"
WORDS = sorted(vocabulary(PACKS["stars"])) + NUMBERED.split() * 8
COMMON = ["a", "A", "of", "to", "..", "two", "3", "4s", "5h", "ace", "low", "high", "red", "hearts", "joker", "kings"]
ODD = [*"♥♤❤🂡🃏🔟’…–²½٣İıſK\u202e\u200b\ufe0f\0\t\r\ud800<*", "next", "for", "none", "I have", "99", "0", "..."]
BETWEEN = [" "] * 12 + ["", ", ", "-", " / ", "\n", "."]
GAMES = [read_rules(rules) for rules in ("crummy", "500", {"preset": "500", "values": {"red A": 20, "Qs": 40}})]
GAMES += map(read_rules, ("five-crowns", "phase-10", "rummikub"))


def some_text(chance):
    words = [chance.choice(chance.choice([COMMON] * 5 + [WORDS] * 4 + [ODD])) for _ in range(chance.randint(1, 7))]
    text = "".join(word + chance.choice(BETWEEN) for word in words)
    if chance.random() < 0.1:
        at = chance.randrange(len(text))
        text = text[:at] + chance.choice(["", chr(chance.randrange(0x20000))]) + text[at + 1 :]
    text = chance.choice([str, str, str, str.upper, str.title])(text)
    return text * (2000 // max(len(text), 1)) if chance.random() < 0.005 else text


def check(text):
    """Text is read or politely refused, and soon. What is read is real cards, and reads the same when written out."""
    start, readers = process_time(), (dash_doubt, part_melds, read_melded_cards, _as_written)
    for read in (*(partial(each, pack=pack) for each in readers for pack in PACKS.values()), *map(_as_typed, GAMES)):
        try:
            read(text)
        except RummyError as error:
            assert len(str(error).encode()) < 400 and str(error).isprintable()
    assert process_time() - start < 1


def _as_written(text, pack):
    cards = read_cards(text, pack=pack)
    assert len(cards) <= MOST_CARDS
    assert all(real in pack.faces for card in cards for real in card.could_be)
    assert read_cards(write_cards(cards), pack=pack) == cards


def _as_typed(rules):
    def read(text):
        for typed in (typed_held, typed_table):
            first = None
            with suppress(RummyError):
                first = typed(text, rules, rules.round(1))
            if first is not None:  # the page sends it back, and no card may be refused or lost
                again = typed(first, rules, rules.round(1))
                assert len({len(read_melded_cards(each, pack=rules.cards)) for each in (first, again)}) == 1

    return read


if __name__ == "__main__":
    end = monotonic() + float(sys.argv[1])
    for seed in count():
        text = some_text(Random(seed))
        try:
            check(text)
        except Exception as fault:
            print(seed, ascii(text[:80]), ascii(fault), flush=True)
        if monotonic() > end:
            print(seed + 1, "texts")
            break
