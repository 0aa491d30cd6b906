"""Two people change one list of rounds at random. Each change is kept, or else it is part of a clash."""

import random

import pytest

from scorekeeper.rummy.rules.document import changed, draft_rules, read_rules, to_document
from scorekeeper.rummy.rules.merging import merge, open_clashes

BASE = read_rules("crummy")
ROUNDS = to_document(BASE)["rounds"]


def edited(luck, deal):
    rounds = to_document(BASE)["rounds"]
    for _ in range(luck.randint(1, 3)):
        at, verb = luck.randrange(len(rounds) - 1), luck.choice(["change", "change", "remove", "move", "add"])
        if verb == "change":
            rounds[at]["deal"] = deal
        elif verb == "remove":
            del rounds[at]
        elif verb == "move":
            rounds.insert(at + 1, rounds.pop(at))
        else:
            rounds.append({"says": f"Number {luck.randrange(10**6)}", "deal": deal})
    return rounds


def by_contract(rounds):
    found = {round.get("contract") or round["says"]: round for round in rounds}
    assert len(found) == len(rounds)
    return found


def assert_changes_kept(side, merged):
    was, now, kept = map(by_contract, (ROUNDS, side, merged))
    assert all(kept.get(name) == now.get(name) for name in was | now if was.get(name) != now.get(name))


@pytest.mark.parametrize("seed", range(5))
def test_each_persons_changes_are_in_the_list_that_favours_them(seed):
    luck = random.Random(seed)
    for _ in range(60):
        mine, theirs = edited(luck, 5), edited(luck, 6)
        sides = [changed(BASE, {"rounds": rounds}) for rounds in (mine, theirs)]
        document, clashes = merge(BASE, *sides)
        assert_changes_kept(mine, document["rounds"])
        assert_changes_kept(theirs, clashes[0].before if clashes else document["rounds"])
        assert open_clashes(BASE, *sides, draft_rules(document)) == clashes
        for clash in clashes:
            assert open_clashes(BASE, *sides, changed(BASE, {"rounds": clash.before})) == []


def test_two_people_may_each_move_different_rounds():
    mine, theirs, both = ([ROUNDS[int(at)] for at in order] for order in ("1023456", "0123465", "1023465"))
    document, clashes = merge(BASE, *(changed(BASE, {"rounds": rounds}) for rounds in (mine, theirs)))
    assert (document["rounds"], clashes) == (both, [])


def test_a_round_that_both_rewrite_is_one_round_even_if_an_earlier_one_has_gone():
    mine, theirs = ([*ROUNDS[:2], {"deal": 9, "contract": contract}, *ROUNDS[3:]] for contract in ("S4", "R5"))
    document, [clash] = merge(BASE, *(changed(BASE, {"rounds": rounds}) for rounds in (mine[1:], theirs)))
    assert (document["rounds"], clash.before) == (mine[1:], theirs[1:])


def test_two_people_may_each_change_a_different_part_of_one_round():
    sides = ([ROUNDS[0] | part, *ROUNDS[1:]] for part in ({"deal": 9}, {"contract": "R5"}))
    document, clashes = merge(BASE, *(changed(BASE, {"rounds": rounds}) for rounds in sides))
    assert (document["rounds"][0], clashes) == (ROUNDS[0] | {"deal": 9, "contract": "R5"}, [])


def test_numbers_that_are_retyped_down_the_rounds_do_not_move_the_rounds():
    base = read_rules("hand-and-foot")
    mine, theirs = [{"opening": points} for points in (90, 120, 150, 150)], to_document(base)["rounds"]
    theirs[1]["deal"] = 13
    document, clashes = merge(base, *(changed(base, {"rounds": rounds}) for rounds in (mine, theirs)))
    assert (document["rounds"], clashes) == ([mine[0], mine[1] | {"deal": 13}, *mine[2:]], [])
