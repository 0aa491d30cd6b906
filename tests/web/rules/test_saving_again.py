"""A page whose reply was lost can be changed and saved again, and what it then shows is in force."""

import random

import pytest

from scorekeeper.rummy.rules.document import changed
from scorekeeper.store.families.house_rules import save_house
from tests.web.rules.sitting import Sitting, keep, kept, rules_url
from tests.web.rules.test_at_the_table import allow

CRUMMY = "/rules/crummy/change"


def opened(home, page):
    if page == "game":
        return Sitting(home.phone, f"/games/{home.start().key}/rules/change")
    return Sitting(home.phone, CRUMMY if page == "new" else rules_url(home, f"{keep(home).id}/change"))


def another_phone_saves(home, **changes):
    [house] = kept(home)
    with home.app.app_context():
        save_house(home.family.id, house.id, house.rules, changed(house.rules, changes))


@pytest.mark.parametrize("page", ["new", "house", "game"])
@pytest.mark.parametrize("ace", ["high", "wrap"])
def test_a_second_save_replaces_the_first_and_keeps_what_others_saved_between(home, page, ace):
    sitting = opened(home, page).press("save", {"ace": "low"})
    another_phone_saves(home, tie="play_on")
    assert sitting.press("check", {"ace": ace}).press("save").response.status_code == 303
    assert [(house.rules.ace, house.rules.tie) for house in kept(home)] == [(ace, "play_on")]


@pytest.mark.parametrize("page", ["new", "house", "game"])
def test_a_second_save_that_clashes_is_asked_about_once(home, page):
    sitting = opened(home, page).press("save", {"ace": "low"})
    another_phone_saves(home, ace="high")
    assert "Someone else saved: High" in sitting.press("save", {"ace": "wrap"}).text
    assert sitting.press("save").response.status_code == 303
    assert [house.rules.ace for house in kept(home)] == ["wrap"]


def test_new_rules_that_are_saved_again_under_another_name_make_a_second_set(home):
    sitting = opened(home, "new").press("save", {"name": "Cabin", "ace": "low"})
    sitting.press("save", {"name": "Lake", "ace": "high"}).press("save", {"name": "Lake", "ace": "wrap"})
    assert {house.rules.name: house.rules.ace for house in kept(home)} == {"Cabin": "low", "Lake": "wrap"}


def test_rules_that_a_game_was_given_meanwhile_keep_their_name(home):
    keep(home, run_min=3)
    game = home.start()
    sitting = Sitting(home.phone, f"/games/{game.key}/rules/change")
    home.phone.send(allow(game))
    sitting.press("save", {"tie": "play_on"})
    [rules] = [house.rules for house in kept(home)]
    assert (rules.name, rules.run_min, rules.ace, rules.tie) == ("Cabin rules", 3, "either", "play_on")


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(4))
def test_each_phones_last_answers_are_in_force_however_often_it_saves(home, seed):
    luck, url = random.Random(seed), rules_url(home, f"{keep(home).id}/change")
    answers = [
        {"ace": ["high", "low", "wrap"], "rounds-0-deal": ["7", "9", "10"]},
        {"direction": ["left", "right"], "rounds-1-deal": ["8", "9", "11"]},
    ]
    phones = [(Sitting(home.phone, url), own) for own in answers]
    for sitting, own in luck.choices(phones, k=10):
        typed = {name: luck.choice(values) for name, values in own.items()}
        assert sitting.press("save", typed).response.status_code == 303
        saved = Sitting(home.phone, url).fields
        assert all(saved[name] == each.fields[name] for each, names in phones for name in names)


@pytest.mark.parametrize("text", ["", "0123456789abcdef" * 2, "[]", '{"preset": "nope"}', "[" * 5000])
def test_a_page_that_has_forgotten_where_it_began_still_saves(home, text):
    damaged = dict.fromkeys(("page_key", "base", "old_base", "unmerged", "first_pack"), text)
    opened(home, "house").press("pack:stars", damaged).press("save", {"ace": "low", **damaged})
    assert [(house.rules.pack, house.rules.ace) for house in kept(home)] == [("stars", "low")]


def test_a_merged_page_with_no_question_to_point_at_promises_no_list(home):
    sitting = opened(home, "house")
    another_phone_saves(home, ace="either")
    assert "Look them over, then save again." in sitting.press("save", {"runs_from_3": "True"}).text
    assert sitting.press("save").response.status_code == 303
