"""Reading, writing and naming the cards of the other packs."""

import pytest

from scorekeeper.rummy.cards import PACKS, write_cards
from scorekeeper.rummy.cards.notation import part_melds, read_cards
from scorekeeper.rummy.errors import NotationError, SettingsError
from scorekeeper.rummy.referee import judge_contract
from scorekeeper.rummy.rules.decks import copies_warning
from scorekeeper.rummy.rules.document import read_rules
from scorekeeper.rummy.rules.terms import contract_words, example_melds


@pytest.mark.parametrize("pack", PACKS.values(), ids=PACKS)
def test_every_card_is_read_back_from_both_of_its_names(pack):
    for card in (*pack.faces, *map(pack.card, pack.ranks.values())):
        for name in (str(card), card.pretty):
            assert [str(each) for each in read_cards(name, pack=pack)] == [str(card)]


@pytest.mark.parametrize(
    ("pack", "typed", "plain"),
    [
        ("numbers", "1 11 12 skip joker", "1 11 12 skip joker"),
        ("numbers", "7R, 12G; Wild\u00a0SKIP.", "7r 12g joker skip"),
        ("numbers", "red 7 8 9", "7r 8r 9r"),
        ("numbers", "7 red 8 blue", "7r 8b"),
        ("numbers", "7 red, blue 8", "7r 8b"),
        ("numbers", "one red, two blue", "1r 2b"),
        ("numbers", "one red seven", "7r"),
        ("numbers", "one two three", "1 2 3"),
        ("numbers", "I have two red 7s and a wild card", "7r 7r joker"),
        ("numbers", "three red 7s two blue 8s", "7r 7r 7r 8b 8b"),
        ("numbers", "red, blue and green sevens", "7r 7b 7g"),
        ("numbers", "one wild two skips", "joker skip skip"),
        ("numbers", "2 wild cards", "joker joker"),
        ("numbers", "2 wild", "2 joker"),
        ("numbers", "3 7s, a pair of 10’s", "7 7 7 10 10"),
        ("numbers", "7r8r9r r10", "7r 8r 9r 10r"),
        ("tiles", "13k..10k", "13k 12k 11k 10k"),
        ("tiles", "orange 5 to 8", "5o 6o 7o 8o"),
        ("tiles", "1 through 3 in black", "1k 2k 3k"),
        ("tiles", "thirteen of blue and a joker", "13b joker"),
        ("stars", "seven of stars", "7t"),
        ("stars", "7★ 8⭐ Tt", "7t 8t 10t"),
        ("stars", "a king and a 5", "K 5"),
        ("stars", "9t to Qt", "9t 10t Jt Qt"),
    ],
)
def test_cards_are_read_as_people_type_and_say_them(pack, typed, plain):
    assert write_cards(read_cards(typed, pack=PACKS[pack], counts=True)) == plain


@pytest.mark.parametrize(
    ("pack", "typed", "says"),
    [
        ("numbers", "13r", "no red 13 in this game"),
        ("numbers", "5h", "“5h” is not a card"),
        ("numbers", "5 red 7", "Which number is “red”?"),
        ("numbers", "one wild 3 4", "one card or two?"),
        ("numbers", "5r-8r", "two cards, or a run of 4?"),
        ("numbers", "5r to 8b", "in one colour"),
        ("numbers", "sevens", "How many"),
        ("tiles", "skip", "no skip in this game"),
        ("tiles", "green 7", "“green” is not a tile"),
        ("stars", "2h", "no 2♥ in this game"),
        ("stars", "9 T J", "a ten, or stars?"),
        ("standard", "7t", "“7t” is not a card"),
    ],
)
def test_what_the_pack_lacks_or_reads_two_ways_is_named(pack, typed, says):
    with pytest.raises(NotationError) as refusal:
        read_cards(typed, pack=PACKS[pack], counts=True)
    assert says in str(refusal.value)


def test_commas_part_melds_in_any_pack():
    assert part_melds("1r 1b 1k, red 4 5 6", PACKS["tiles"]) == ["1r 1b 1k", " red 4 5 6"]


def test_selectors_are_spelt_by_the_pack():
    rules = read_rules({"preset": "phase-10", "never_melded": ["Red 7", "12s"], "values": {"Wilds": 50, "Skip": 20}})
    assert (rules.never_melded, rules.values["joker"], rules.values["skip"]) == (("7r", "12"), 50, 20)
    for changes in ({"wild": ["2"]}, {"rounds": [{"deal": 3, "wild_rank": "2"}]}):
        with pytest.raises(SettingsError, match="2"):
            read_rules({"preset": "five-crowns", **changes})


def test_a_change_of_pack_keeps_the_values_of_the_ranks_that_remain():
    tiles, stars = (read_rules({"preset": "three-thirteen", "pack": pack}) for pack in ("tiles", "stars"))
    assert (tiles.values["1"], tiles.values["13"], tiles.rounds[-1].wild_rank) == (1, 10, "13")
    assert stars.values["K"] == 10 and "A" not in stars.values


def test_too_many_copies_goes_by_the_pack():
    def warning(cards, key):
        return copies_warning(read_cards(cards, pack=(rules := read_rules(key)).cards), rules)

    assert warning("skip " * 4, "phase-10") is None and warning("5 " * 10, "five-crowns") is None
    assert warning("skip " * 5, "phase-10") == "That is 5 skips, but 2 decks hold only 4."
    assert warning("7k 7k 7k", "rummikub") == "That is 3 of the black 7, but 2 sets hold only 2."


def test_each_phase_has_words_and_an_example_that_makes_it():
    rules = read_rules("phase-10")
    assert all(judge_contract(example_melds(rules, round), rules, round).ok for round in rules.rounds)
    assert [contract_words(rules, round) for round in rules.rounds[7:9]] == [
        "7 cards of one colour",
        "a set of 5 and a set of 2",
    ]
