"""The editor on other packs, openings, counted bonuses and knock-outs."""

from itertools import product

import pytest

from scorekeeper.rummy.cards import PACKS
from scorekeeper.rummy.playability import refusals, warnings
from scorekeeper.rummy.rules.differences import changes
from scorekeeper.rummy.rules.document import from_document, read_rules, to_document
from scorekeeper.rummy.rules.merging import merge
from scorekeeper.rummy.rules.presets import presets
from scorekeeper.rummy.rules.repacking import moved_to
from scorekeeper.web.rules.draft import RulesDraft
from scorekeeper.web.rules.pairs_field import pairs
from scorekeeper.web.rules.questions import QUESTIONS
from tests.web.rules.sitting import Sitting, kept, rules_url, worth


def editing(home, key):
    return Sitting(home.phone, rules_url(home, f"from/{key}"))


@pytest.mark.parametrize(("key", "pack"), [*product(presets(), PACKS)])
def test_any_game_moved_to_any_pack_can_be_played_if_its_runs_fit_and_has_one_change_at_most(key, pack):
    moved = from_document(moved_to(to_document(read_rules(key)), PACKS[pack]))
    too_long = [round for round in moved.rounds if any(size > len(moved.cards.ranks) for _, size in round.needs)]
    assert [problem.setting for problem in refusals(moved)] == ["rounds"] * len(too_long)
    assert list(changes(moved)) == ["pack"] * (pack != read_rules(key).pack)


def test_changing_the_pack_carries_over_what_was_typed(home):
    sitting = editing(home, "crummy").press("pack:numbers", {"name": "Ours"} | worth(12, "Q"))
    assert sitting.press("save").response.status_code == 303
    rules = kept(home)[0].rules
    assert (rules.pack, rules.values["12"], rules.values["skip"], rules.wild) == ("numbers", 12, 15, ("joker", "2"))


def test_trying_a_pack_and_going_back_loses_nothing(home):
    editing(home, "canasta").press("pack:tiles").press("pack:stars").press("back:pack").press("save", {"name": "Ours"})
    assert kept(home)[0].rules == read_rules({"preset": "canasta", "name": "Ours"})


def test_a_round_that_is_edited_under_another_pack_gets_its_wild_rank_back(home):
    sitting = editing(home, "three-thirteen").press("pack:numbers").press("pack:standard", {"rounds-10-deal": "12"})
    sitting.press("save", {"name": "Ours"})
    last = kept(home)[0].rules.rounds[-1]
    assert (last.deal, last.wild_rank) == (12, "K")


def test_a_slip_in_a_list_of_cards_is_mended_before_the_pack_changes(home):
    sitting = editing(home, "crummy").press("pack:tiles", {"values-points": "lots"})
    assert (sitting.fields["pack"], sitting.fields["values-points"]) == ("standard", "lots")
    assert "First correct" in sitting.text


def test_one_persons_new_pack_merges_with_anothers_card_values():
    base = read_rules("500")
    mine = from_document(moved_to(to_document(base), PACKS["tiles"]))
    document, clashes = merge(base, mine, read_rules({"preset": "500", "values": {"K": 20}}))
    assert (from_document(document).values["13"], document["pack"], clashes) == (20, "tiles", [])


def test_an_opening_grows_from_a_number_into_a_table(home):
    sitting = editing(home, "rummikub").press("add:opening-other")
    sitting.press("save", {"opening-other-1-count": "−100", "opening-other-1-amount": "20"})
    assert kept(home)[0].rules.opening == {"-101": 30, "-100": 20}


def test_what_a_side_needs_to_go_out_can_go_by_the_number_of_players(home):
    sitting = editing(home, "burraco").press("add:out_needs-0-count")
    sitting.press("save", {"out_needs-0-count-1-count": "4", "out_needs-0-count-1-amount": "2"})
    assert kept(home)[0].rules.out_needs[0].count == {"2": 1, "4": 2}


def test_a_knock_out_goes_with_the_way_of_scoring_that_it_needs(home):
    editing(home, "indian-pool").press("save", {"scoring": "winner_collects"})
    assert (kept(home)[0].rules.knock_out, kept(home)[0].rules.rejoin_below) == (None, None)


@pytest.mark.slow
@pytest.mark.parametrize("key", ["phase-10", "canasta", "hand-and-foot", "burraco", "rummikub", "indian-pool"])
def test_each_common_way_to_play_turns_on_and_off_again(home, key):
    sitting = editing(home, key)
    for number in range(len(presets()[key].variants)):
        assert "with no changes" not in sitting.press(f"variant:{number}").text
        assert "check this" not in sitting.text
        assert "with no changes" in sitting.press(f"variant:{number}").text


@pytest.mark.parametrize("key", presets())
def test_no_built_in_game_is_refused_or_thought_odd(key):
    assert (*refusals(read_rules(key)), *warnings(read_rules(key))) == ()


@pytest.mark.parametrize(
    ("key", "asked", "unasked"),
    [
        ("rummikub", {"opening_wilds", "rearranging"}, {"ace", "take_discards", "last_discard", "buying", "partners"}),
        ("canasta", {"pile_freezes", "partners", "out_needs"}, {"ace", "run_suits", "knock_out", "who_is_skipped"}),
        ("crummy", {"knock_out"}, {"rejoin_below", "pile_freezes", "second_hand_size", "opening_wilds", "out_needs"}),
        ("plain", {"scoring", "target"}, {"values", "deal", "wild", "pack", "rounds", "lay_off"}),
    ],
)
def test_a_setting_is_asked_only_where_it_bears(key, asked, unasked):
    draft = RulesDraft.of(to_document(read_rules(key)), read_rules(key))
    assert {setting for setting in asked | unasked if draft.shows(QUESTIONS[setting])} == asked


@pytest.mark.parametrize(
    ("text", "read"),
    [
        (" ", None),
        ("1,000", 1000),
        ("4: 800", {"4": 800}),
        ("0:50,1500:90", {"0": 50, "1500": 90}),
        ("0: 50,500: 90", {"0": 50, "500": 90}),
        ("−1 = 15; 1,500: 1,000.", {"-1": 15, "1500": 1000}),
    ],
)
def test_a_small_table_is_read_as_people_type_it(text, read):
    assert pairs(text) == read


@pytest.mark.parametrize("text", ["4:", "4: 1, 4: 2", "four: 800", "1: 2 3", "1:" * 500])
def test_a_table_that_could_mean_anything_is_refused(text):
    with pytest.raises(ValueError, match=text[:2]):
        pairs(text)


def test_the_answers_and_a_rounds_own_rules_are_in_the_games_own_words(home):
    page = editing(home, "carioca").text
    assert "We play no escalas" in page and "with every card the cards in an escala may be of any suits" in page
    assert "The cards in a trio must all be of different suits." in page and "{" not in page


def test_a_rounds_melds_and_the_buttons_that_add_them_are_in_the_familys_own_words(home):
    sitting = editing(home, "crummy").press("check", {"own_words-set": "book", "own_words-run": "escala"})
    assert all(words in sitting.text for words in ("+ Book", "+ Escala", "Book of 3", "Escala of 4"))
    assert 'aria-label="Add an escala"' in sitting.response.text
    assert "+ Set" not in sitting.text and "Run of 4" not in sitting.text
