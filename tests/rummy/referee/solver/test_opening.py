from itertools import combinations
from random import Random

from scorekeeper.rummy.referee import judge_opening
from scorekeeper.rummy.referee.round_view import without
from scorekeeper.rummy.referee.solver import find_opening
from scorekeeper.rummy.rules.document import read_rules
from scorekeeper.rummy.rules.settings.parts import Round

RULES = read_rules("rummikub")


def most_points(cards):
    """By trying every meld, and then every meld of what is left."""
    melds = (meld for size in range(3, len(cards) + 1) for meld in combinations(cards, size))
    worth = ((meld, judge_opening([meld], RULES, Round(), 0)) for meld in melds)
    return max((verdict.points + most_points(without(cards, meld)) for meld, verdict in worth if verdict.ok), default=0)


def test_the_best_opening_in_a_rack_is_what_brute_force_finds():
    luck, found = Random(1), set()
    tiles = [tile for tile in RULES.cards.deck if 5 <= tile.rank <= 8] + [RULES.cards.joker] * 2
    for _ in range(25):
        rack = luck.sample(tiles, 7)
        found.add(points := find_opening(rack, RULES, Round(), 999).points)
        assert points == most_points(rack), rack
    assert len(found) > 5
