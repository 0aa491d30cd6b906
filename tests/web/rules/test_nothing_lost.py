"""What has been typed or saved survives the editor's other buttons."""

import pytest

from scorekeeper.rummy.sheet.event_limits import event_limits
from tests.cast import text_of
from tests.web.rules.sitting import Sitting, keep, kept, rules_url, worth
from tests.web.rules.test_at_the_table import allow

CANASTA, CRUMMY = "/rules/canasta/change", "/rules/crummy/change"


def two_phones(home):
    url = rules_url(home, f"{keep(home).id}/change")
    return Sitting(home.phone, url), Sitting(home.phone, url)


def last_bonus(sitting):
    return [name for name in sitting.fields if name.endswith("-title")][-1].removesuffix("title")


def conditions(home):
    return " ".join(limit.says for limit in event_limits(kept(home)[0].rules, 4))


def test_a_condition_follows_a_new_bonus_whose_name_is_corrected(home):
    sitting = Sitting(home.phone, CANASTA).press("add:events")
    row = last_bonus(sitting)
    sitting.press("add:out_needs", {f"{row}title": "Wlid canasta", f"{row}points": "1000"})
    sitting.press("save", {"out_needs-1-any_of": ["wlid_canasta"], f"{row}title": "Wild canasta"})
    assert "Wild canasta" in conditions(home)


def test_a_new_bonus_does_not_inherit_the_condition_of_a_removed_one(home):
    sitting = Sitting(home.phone, "/rules/hand-and-foot/change").press("remove:events-0").press("add:events")
    sitting.press("save", {"events-2-title": "Clean", "events-2-points": "50"})
    assert "Dirty" in conditions(home) and "Clean" not in conditions(home)


def test_a_condition_with_nothing_ticked_is_asked_about(home):
    sitting = Sitting(home.phone, CANASTA).press("add:out_needs").press("save", {"out_needs-1-count-0-amount": "3"})
    assert "Tick what this condition counts" in text_of(sitting.response)
    assert not kept(home)


def test_a_switch_keeps_a_condition_that_the_family_added(home):
    sitting = Sitting(home.phone, CANASTA).press("add:out_needs")
    sitting.press("variant:2", {"out_needs-1-any_of": ["red_three"]})
    assert sitting.fields["out_needs-0-count-0-amount"] == "2" and "out_needs-0-count-1-amount" not in sitting.fields
    sitting.press("variant:2").press("save")
    usual, ours = kept(home)[0].rules.out_needs
    assert (usual.count, ours.any_of) == ({"2": 2, "3": 1}, ("red_three",))


def test_counting_each_by_its_number_keeps_points_that_were_typed(home):
    Sitting(home.phone, CRUMMY).press("by_number:values", worth(20, "J", "Q", "K")).press("save")
    values = kept(home)[0].rules.values
    assert (values["K"], values["9"], values["3"]) == (20, 9, 3)


def test_two_phones_may_each_change_a_different_round(home):
    one, other = two_phones(home)
    one.press("save", {"rounds-0-deal": "10"})
    other.press("save", {"rounds-4-deal": "12"})
    assert [round.deal for round in kept(home)[0].rules.rounds][:5] == [10, 8, 9, 10, 12]


def test_a_round_with_both_melds_and_words_is_asked_about(home):
    house = keep(home, rounds=[{"contract": "S3 S3", "says": "Two trios", "deal": 9}])
    sitting = Sitting(home.phone, rules_url(home, f"{house.id}/change")).press("save")
    assert "Your words take the place of sets and runs" in text_of(sitting.response)
    assert kept(home)[0].rules == house.rules


def test_a_pack_that_lacks_a_named_card_says_so(home):
    assert "lacks some cards" not in text_of(Sitting(home.phone, CRUMMY).press("pack:tiles").response)
    sitting = Sitting(home.phone, CRUMMY).press("tick:values", worth(40, "Q", suit="s")).press("pack:tiles")
    assert "lacks some cards that you named" in text_of(sitting.response)


def test_a_round_that_one_phone_moves_and_another_changes_is_not_lost(home):
    one, other = two_phones(home)
    before = sorted(round.contract for round in kept(home)[0].rules.rounds)
    one.press("down:rounds-1").press("save")
    assert other.press("save", {"rounds-1-deal": "11"}).response.status_code == 409
    other.press("save")
    assert sorted(round.contract for round in kept(home)[0].rules.rounds) == before


def test_two_phones_cannot_save_two_bonuses_of_one_name(home):
    for sitting, first_try in zip(two_phones(home), ("Worng call", "Wrong call"), strict=True):
        row = last_bonus(sitting.press("add:events"))
        sitting.press("check", {f"{row}title": first_try, f"{row}points": "25"})
        sitting.press("save", {f"{row}title": "Wrong call"})
    assert "Two are called “Wrong call”" in text_of(sitting.response)
    assert [event.label for event in kept(home)[0].rules.events.values()].count("Wrong call") == 1


def test_a_bonus_that_is_removed_and_typed_again_is_the_same_bonus(home):
    sitting = Sitting(home.phone, "/rules/hand-and-foot/change").press("remove:events-0").press("add:events")
    sitting.press("save", {"events-2-title": "clean book", "events-2-points": "700"})
    assert kept(home)[0].rules.events["clean"].points == 700
    assert "clean book" in conditions(home)


def test_points_that_are_out_of_range_never_get_into_the_table(home):
    sitting = Sitting(home.phone, CRUMMY).press("by_number:values", worth(5000, "J", "Q"))
    sitting.press("tick:values", worth(50, "J")).press("tick:values", worth(40, "Q")).press("save")
    values = kept(home)[0].rules.values
    assert (values["J"], values["Q"]) == (50, 40)


@pytest.mark.parametrize(
    ("game", "ours", "setting", "allowed"),
    [("crummy", "either", "ace", '"wrap"'), ("500", ["joker", "red 3"], "wild", '["joker","2"]')],
)
def test_undoing_we_allow_this_gives_the_family_back_its_own_rule(home, game, ours, setting, allowed):
    house, played = keep(home, game, **{setting: ours}), home.start(game)
    home.phone.send(allow(played, setting, allowed))
    assert kept(home)[0].rules != house.rules
    key = home.table(played).log.entries[-1].key
    home.phone.send(f"/games/{played.key}/entries", {"id": f"undoing-{key}", "undoes": key})
    assert kept(home)[0].rules == house.rules
