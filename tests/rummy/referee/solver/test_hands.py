import pytest

from scorekeeper.rummy.cards import DECK, JOKER, write_cards
from scorekeeper.rummy.cards.notation import read_cards
from scorekeeper.rummy.errors import RummyError, SuitNeeded, TooHard
from scorekeeper.rummy.referee.solver import best_discard, can_be_made, find_contract, least_deadwood
from scorekeeper.rummy.rules.document import read_rules
from scorekeeper.rummy.rules.presets import presets
from scorekeeper.rummy.rules.settings.parts import Round

GIN, CRUMMY = read_rules("gin"), read_rules("crummy")


def contract(cards, needs, preset="contract", all_cards=False, **settings):
    rules = read_rules({"preset": preset, **settings})
    return find_contract(read_cards(cards), rules, Round(contract=needs, all_cards=all_cards))


def deadwood(cards, *table, preset="gin", **settings):
    rules = read_rules({"preset": preset, **settings})
    return least_deadwood(read_cards(cards), rules, rules.round(1), [read_cards(meld) for meld in table])


def texts(melds):
    return sorted(write_cards(meld.cards) for meld in melds)


def test_a_contract_shows_what_each_wild_stands_for_and_what_is_left():
    found = contract("7h Kc 9s 4h 9d joker 5h 9c", "R4 S3", "crummy")
    assert found.ok
    assert texts(found.melds) == ["4h 5h joker 7h", "9s 9d 9c"]
    assert write_cards(found.melds[0].stands_for) == "4h 5h 6h 7h"
    assert write_cards(found.left) == "Kc"


def test_a_missing_card_is_marked_in_the_meld_that_it_would_complete():
    found = contract("4h 5h 7h 9s 9d 9c", "R4 S3", "crummy")
    assert (found.ok, write_cards(found.missing)) == (False, "6h")
    assert [meld.missing for meld in found.melds] == [(2,), ()]


def test_the_example_is_a_natural_card_where_one_would_do():
    assert write_cards(contract("3h 4h 5h", "R4", "crummy").missing) == "6h"


def test_a_place_whose_card_is_always_wild_is_missing_a_wild():
    assert contract("Ah 3h 4h", "R4", "crummy", ace="either", wild=["joker", "2", "5"]).missing == (JOKER,)


def test_runs_that_touch_may_be_mended_by_making_them_overlap():
    assert contract("Ah 2h 3h 4h 5h 6h 7h 8h 9h 10h Jh Qh Kh Ah joker", "R7 R7").ok
    assert not contract("Ah 2h 3h 4h 5h 6h 7h 8h 9h 10h Jh Qh Kh Ah", "R7 R7").ok


def test_a_run_of_fourteen_needs_two_aces():
    assert write_cards(contract("Ah 2h 3h 4h 5h 6h 7h 8h 9h 10h Jh Qh Kh", "R14").missing) == "Ah"
    assert contract("Ah 2h 3h 4h 5h 6h 7h 8h 9h 10h Jh Qh Kh Ah", "R4", all_cards=True).ok
    assert deadwood("Ah 2h 3h 4h 5h 6h 7h 8h 9h 10h Jh Qh Kh Ah", preset="500", run_min=14).points == 0
    assert deadwood("Ah 2h 3h 4h 5h 6h 7h 8h 9h 10h Jh Qh Kh 5c", preset="500", run_min=14).melds == ()


@pytest.mark.parametrize(
    ("needs", "settings"), [("S5", {"set_suits": "distinct"}), ("R7 R7 R7 R7 R7", {"same_suit_runs": "gap_2"})]
)
def test_a_contract_that_no_cards_make_has_no_example(needs, settings):
    found = contract("5h 5d 6h", needs, **settings)
    assert (found.ok, found.melds, found.missing) == (False, (), ())


def test_a_contract_in_words_cannot_be_judged():
    with pytest.raises(RummyError, match=r"can’t judge.*Seven red cards"):
        find_contract(read_cards("5h"), CRUMMY, Round(says="Seven red cards"))


def test_a_long_run_is_shown_whole():
    assert texts(deadwood("3h 4h 5h 6h 7h 8h 9h Kc").melds) == ["3h 4h 5h 6h 7h 8h 9h"]


def test_the_best_discard_may_come_out_of_a_meld():
    hand = read_cards("Ah 2h 3h 4h 7s 7d 7c 9c 10c Jc Qc")
    assert least_deadwood(hand, GIN, Round()).points == 0
    found = best_discard(hand, GIN, Round())
    assert (found.points, str(found.discard)) in {(0, "Ah"), (0, "4h"), (0, "9c"), (0, "Qc")}


def test_the_best_discard_may_change_which_melds_are_best():
    rules, hand = read_rules({"preset": "gin", "values": {"9": 20, "8": 1}}), read_cards("7d 7h 7s 8s 9s")
    assert texts(least_deadwood(hand, rules, Round()).melds) == ["7s 8s 9s"]
    found = best_discard(hand, rules, Round())
    assert (texts(found.melds), str(found.discard), found.points) == (["7d 7h 7s"], "9s", 1)


def test_lay_offs_name_their_meld():
    found = deadwood("8h 9h Qh 2c", "Qs Qd Qc", "As 2s 3s", "5h 6h 7h")
    assert [(onto, write_cards(cards)) for onto, cards in found.lay_offs] == [(0, "Qh"), (2, "8h 9h")]
    assert write_cards(found.left) == "2c"


def test_a_replaced_wild_can_bridge_to_another_lay_off():
    assert deadwood("6h 9h", "5h joker 7h", preset="500", wild_swap="none").points == 0
    assert deadwood("6h 9h", "5h joker 7h", preset="500").points == 15


def test_a_replaced_wild_that_moves_to_its_own_place_makes_room_for_another():
    wilds = {"wild": ["joker", "2"], "wild_limit": 1, "wild_swap": "none"}
    assert deadwood("4h joker", "3h 2h 5h", preset="500", wild_as_itself=True, **wilds).points == 0
    assert deadwood("4h joker", "3h 2h 5h", preset="500", **wilds).points == 15


def test_ranks_alone_do_where_no_suit_could_matter():
    assert contract("7 7 joker 9 9 2 K", "S3 S3", "crummy").ok
    assert contract("5h 6h 7h 8h K K K 3 9", "R4 S3", "crummy").ok
    assert texts(contract("9 9 9 K", "R4 S3", "crummy").melds)[0].endswith(" K")
    assert deadwood("K K K Q Q Q 5 5 2 9").points == 21


@pytest.mark.parametrize(
    ("cards", "table", "settings"),
    [
        ("5 6 7", [], {}),
        ("K K K", [], {"preset": "500"}),
        ("Q", [], {"values": {"Qs": 40}}),
        ("8", ["5h 6h 7h"], {}),
        ("8h", ["7 joker joker"], {"preset": "500"}),
    ],
)
def test_a_suit_that_matters_is_asked_for(cards, table, settings):
    with pytest.raises(SuitNeeded):
        deadwood(cards, *table, **settings)


def test_a_card_that_the_game_does_not_have_is_named():
    with pytest.raises(RummyError, match="no joker"):
        deadwood("5h joker")


def test_more_than_sixty_cards_are_refused():
    with pytest.raises(RummyError, match="60 at most"):
        find_contract(DECK + DECK[:9], CRUMMY, CRUMMY.round(1))
    with pytest.raises(RummyError, match="60 at most"):
        least_deadwood(DECK + DECK[:6], GIN, Round(), [DECK[:3]])


def test_past_the_limit_of_work_there_is_no_guess():
    with pytest.raises(TooHard, match="can’t be judged"):
        least_deadwood(DECK + (JOKER,) * 8, read_rules({"preset": "500", "run_suits": "any"}), Round())


def test_every_built_in_contract_can_be_made():
    assert all(can_be_made(game.rules, round, 2, 4) for game in presets().values() for round in game.rules.rounds)


@pytest.mark.parametrize(
    ("needs", "decks", "possible"),
    [("S8", 1, True), ("S9", 1, False), ("S9", 2, True), ("R13", 1, True), ("R14", 9, False), ("R4 " * 5, 9, False)],
)
def test_a_contract_is_possible_only_if_the_decks_and_the_settings_allow_it(needs, decks, possible):
    assert can_be_made(CRUMMY, Round(contract=needs.strip()), decks, 2) == possible


def test_only_the_cards_whose_suit_might_matter_are_asked_about():
    assert deadwood("As 3c 4d 4h 5 5 8 10 10d Q K").points == 70
    with pytest.raises(SuitNeeded, match=r"Which suit is the 5\?"):
        deadwood("3d 4d 5 9 K")
