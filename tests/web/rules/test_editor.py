import re

import pytest

from scorekeeper.rummy.rules.differences import differences
from scorekeeper.rummy.rules.document import changed, read_rules
from scorekeeper.rummy.rules.presets import presets
from scorekeeper.store.access.grants import grant
from scorekeeper.store.families.family import all_families
from scorekeeper.web.rules.fields import number
from tests.cast import text_of
from tests.web.rules.sitting import Sitting, keep, kept, rules_url, worth


@pytest.fixture
def crummy(home):
    return Sitting(home.phone, rules_url(home, "from/crummy"))


@pytest.fixture
def two(home):
    url = rules_url(home, f"{keep(home).id}/change")
    return Sitting(home.phone, url), Sitting(home.phone, url)


@pytest.mark.parametrize(
    ("text", "value"),
    [(" 50 ", 50), ("+5", 5), ("−10", -10), ("- 10", -10), ("1,000", 1000), ("1 000", 1000), ("７", 7), ("7.", 7)],
)
def test_numbers_are_read_as_people_type_them(text, value):
    assert number(text) == value


@pytest.mark.parametrize("text", ["1.000", "2,5", "7.5", "1O", "5-7", "1e3", "9" * 5000])
def test_a_number_that_could_mean_two_things_is_not_guessed(text):
    with pytest.raises(ValueError):
        number(text)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("typed", "says"),
    [
        ({"name": " "}, "Give your rules a name"),
        ({"name": "gin rummy"}, "already a game called"),
        ({"values-cards": "joker"}, "Type the points for the cards"),
        ({"values-points": "20"}, "Tap the cards that count 20"),
        ({"values-cards": "joker", "values-points": "fifty"}, "Type a whole number"),
        ({"values-table": "{"}, "there is none for"),
        ({"rounds-0-deal": "30"}, "too few cards for round 1"),
        ({"rounds-0-melds-0": "S14"}, "No one could make round 1’s contract"),
        ({"rounds-0-says": "All red"}, "take the place of sets and runs"),
        ({"decks-1-count": "2"}, "a different number of players"),
        ({"target-pick": "other"}, "from 1 to 99,999"),
        ({"manners": "x" * 4001}, "room for 4,000"),
    ],
    ids=str,
)
def test_a_refusal_gives_its_reason_and_loses_no_typing(home, crummy, typed, says):
    typed = typed | {"notes": "Loser washes up."}
    assert crummy.press("save", typed).response.status_code == 422
    assert says in crummy.text
    assert {name: crummy.fields[name] for name in typed} == typed
    assert kept(home) == []


def test_odd_rules_are_saved_with_a_warning(home, crummy):
    location = crummy.press("save", worth(-15, "A")).response.location
    assert "less than nothing" in text_of(home.phone.get(location))


@pytest.mark.slow
def test_rounds_are_added_built_moved_and_removed(home, crummy):
    for button in ("add:rounds", "set:rounds-7", "run:rounds-7", "up:rounds-7", "remove:rounds-0", "down:rounds-0"):
        crummy.press(button)
    crummy.press("save", {"rounds-5-melds-1": "R5", "rounds-2-melds-0": ""})
    assert [(round.deal, round.contract) for round in kept(home)[0].rules.rounds] == [
        (9, "R4 R4"),
        (8, "R4 S3"),
        (10, "S3 S3"),
        (11, "R7 S3"),
        (12, "R4 R4 S3"),
        (13, "S3 R5"),
        (13, "R4 R4 R4"),
    ]


def test_a_button_keeps_a_half_typed_answer_elsewhere(crummy):
    for button in ("add:events", "variant:1", "back:ace", "up:rounds-3"):
        assert crummy.press(button, {"set_min": "fo"}).fields["set_min"] == "fo"


def test_a_target_can_change_with_the_number_of_players(home, crummy):
    crummy.press("add:target-other", {"target-pick": "other", "target-other-0-amount": "200"})
    crummy.press("save", {"target-other-1-count": "5", "target-other-1-amount": "1,000"})
    assert kept(home)[0].rules.target == {"2": 200, "5": 1000}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("key", "index"), [(key, index) for key, game in presets().items() for index in range(len(game.variants))]
)
def test_a_known_variant_is_one_switch_that_goes_both_ways(home, key, index):
    sitting = Sitting(home.phone, rules_url(home, f"from/{key}"))
    sitting.press(f"variant:{index}").press("save", {"name": "On"})
    assert kept(home)[0].rules == changed(read_rules(key), presets()[key].variants[index].changes | {"name": "On"})
    assert "with no changes" in sitting.press(f"variant:{index}").text


def test_each_change_is_marked_and_can_be_put_back_alone(home):
    house = keep(home, "kalooki", values={"joker": 25, "red A": None}, ace="wrap", events={"down_and_out": None})
    sitting = Sitting(home.phone, rules_url(home, f"{house.id}/change"))
    assert "Jamaican Kalooki with 3 changes" in sitting.text
    for button in ("back:values:red+A", "back:ace", "back:events:down_and_out"):
        assert f'value="{button}"' in sitting.response.text
        sitting.press(button)
    sitting.press("save")
    assert differences(kept(home)[0].rules) == [("values", "joker", 50, 25)]


def test_a_renamed_bonus_keeps_its_key_for_the_scores_that_name_it(home):
    sitting = Sitting(home.phone, rules_url(home, "from/liverpool"))
    sitting.press("add:events", {"events-0-title": "Perfect cut"})
    sitting.press("save", {"events-1-title": "Cut", "events-1-points": "5"})
    assert {key: event.label for key, event in kept(home)[0].rules.events.items()} == {
        "cut": "Perfect cut",
        "cut_2": "Cut",
    }


@pytest.mark.slow
@pytest.mark.parametrize(
    "button",
    ["", "add:ace", "add:", "remove:rounds-99", "up:name-0", "set:values-0", "variant:9", "back:values", "back:x", "x"],
)
def test_a_button_that_the_page_never_had_changes_nothing(crummy, button):
    assert "with no changes" in crummy.press(button).text


def test_the_book_can_be_read_before_saving(home, crummy):
    assert (
        "Loser washes up." in crummy.press("book", {"notes": "Loser washes up."}).text.partition("What do you call")[0]
    )
    assert kept(home) == []
    assert crummy.press("save").response.status_code == 303


def test_two_peoples_bonuses_that_are_too_many_together_are_all_shown(home):
    house = keep(home, events={f"e{n}": {"label": f"Bonus {n}", "points": 5} for n in range(11)})
    first, later = (Sitting(home.phone, rules_url(home, f"{house.id}/change")).press("add:events") for _ in range(2))
    first.press("save", {"events-11-title": "Slow", "events-11-points": "5"})
    assert later.press("save", {"events-11-title": "Quick", "events-11-points": "5"}).response.status_code == 409
    assert "room for 12" in later.text
    assert {"Slow", "Quick"} <= set(later.fields.values())


def test_a_double_tap_on_save_makes_one_game(home, crummy):
    assert crummy.press("save").response.location == crummy.press("save").response.location
    assert len(kept(home)) == 1


def test_two_people_changing_different_things_both_get_their_way(home, two):
    two[0].press("save", {"ace": "wrap"} | worth(20, "A"))
    response = two[1].press("save", worth(50, "joker")).response
    assert "both saved" in text_of(home.phone.get(response.location))
    rules = kept(home)[0].rules
    assert (rules.ace, rules.values["A"], rules.values["joker"]) == ("wrap", 20, 50)


@pytest.mark.slow
@pytest.mark.parametrize(("button", "ace"), [("check", "low"), ("theirs:ace", "wrap")])
def test_the_later_of_two_rival_changes_sees_both_and_chooses(home, two, button, ace):
    first, later = two
    first.press("save", {"ace": "wrap", "tie": "play_on", "notes": "Nana cuts."})
    assert later.press("save", {"ace": "low", "notes": "Loser washes up."}).response.status_code == 409
    assert "Someone else saved: Round the corner" in later.text
    assert kept(home)[0].rules.ace == "wrap"
    later.press(button).press("save")
    rules = kept(home)[0].rules
    assert (rules.ace, rules.tie, rules.notes) == (ace, "play_on", "Nana cuts.\nLoser washes up.")


def test_two_changes_that_cannot_work_together_are_not_saved(home, two):
    two[0].press("save", {"set_suits": "distinct"})
    assert two[1].press("save", {"set_min": "5"}).response.status_code == 409
    assert "there are only four" in two[1].text
    assert kept(home)[0].rules.set_min == 3


def test_a_visitor_gets_a_family_by_saving_and_not_before(app, stranger):
    sitting = Sitting(stranger, "/rules/gin/change").press("check")
    with app.app_context():
        assert all_families() == []
    assert "“Our Gin Rummy” is saved" in text_of(stranger.get(sitting.press("save").response.location))
    sitting.press("save")
    with app.app_context():
        assert len(all_families()) == 1


def test_starting_afresh_points_to_the_version_that_the_family_already_has(home):
    house = keep(home, ace="either")
    assert rules_url(home, f"{house.id}/change") in home.phone.get("/rules/crummy/change").text
    assert "Cabin rules" not in home.phone.get("/rules/gin/change").text


def test_only_the_rounds_that_changed_are_quoted_from_the_built_in_game(home):
    sitting = Sitting(home.phone, "/rules/crummy/change").press("add:rounds", {"rounds-1-deal": "9"})
    assert "In Crummy Rummy: Round 2: A run of 4 and a set (8 cards) Round 8: not played Put back" in sitting.text


def test_values_are_set_for_several_cards_one_suit_or_by_number_and_an_exception_can_be_removed(home, crummy):
    crummy.press("tick:values", worth(20, "J", "Q", "K")).press("tick:values", worth(40, "Q", suit="s"))
    crummy.press("tick:values", worth(25, "A", "low A", suit="red")).press("no_value:red A")
    crummy.press("by_number:values", {"values-cards": ["3", "4"]}).press("save", worth(5, "9"))
    [house] = kept(home)
    changed = {"J": 20, "Q": 20, "K": 20, "Qs": 40, "low A": 25, "3": 3, "4": 4, "9": 5}
    assert house.rules.values == read_rules("crummy").values | changed


def test_too_many_rounds_are_refused_and_not_cut_short(home):
    sitting = Sitting(home.phone, rules_url(home, "from/crummy"))
    for row in range(7, 45):
        sitting.fields.update({f"rounds-{row}-deal": "7", f"rounds-{row}-wild_rank": ""})
    assert "room for 40 rounds, and that is 45" in sitting.press("save").text
    assert kept(home) == []


def test_a_card_value_can_be_typed_with_a_minus(home):
    assert re.search(
        r'<input [^>]*inputmode="text" name="values-points"', home.phone.get(rules_url(home, "from/gin")).text
    )


def test_a_phone_in_two_families_saves_for_the_one_that_scored_last_and_says_so(app, home, neighbours):
    with app.app_context():
        grant(home.phone.id, neighbours.family.id)
    home.start()
    sitting = Sitting(home.phone, "/rules/crummy/change")
    assert re.search(r"will be saved for \S", sitting.text)
    neighbours.start()
    assert "is saved for" in text_of(home.phone.get(sitting.press("save").response.location))
    assert (len(kept(home)), len(kept(neighbours))) == (1, 0)


def test_a_phase_is_not_called_a_round(home):
    sitting = Sitting(home.phone, "/rules/phase-10/change").press("add:rounds")
    assert "Phase 11: not played" in sitting.text
    assert 'aria-label="Phase 3"' in sitting.response.text and "Add a phase" in sitting.text
    assert "Round 3" not in sitting.response.text


def test_the_page_has_no_class_by_accident(crummy):
    assert '<body class="">' in crummy.response.text
