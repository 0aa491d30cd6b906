from random import Random

from tests.rummy.cards.fuzz import check, some_text


def test_any_text_is_read_or_politely_refused():
    for seed in range(1000):
        check(some_text(Random(seed)))
