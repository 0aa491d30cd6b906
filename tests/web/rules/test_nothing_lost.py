"""What has been typed or saved survives the editor's other buttons."""

from scorekeeper.rummy.sheet.event_limits import event_limits
from tests.cast import text_of
from tests.web.rules.sitting import Sitting, keep, kept, rules_url, worth

CANASTA, CRUMMY = "/rules/canasta/change", "/rules/crummy/change"


def conditions(home):
    return " ".join(limit.says for limit in event_limits(kept(home)[0].rules, 4))


def test_a_condition_follows_a_new_bonus_whose_name_is_corrected(home):
    sitting = Sitting(home.phone, CANASTA).press("add:events")
    row = [name for name in sitting.fields if name.endswith("-title")][-1].removesuffix("title")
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
    url = rules_url(home, f"{keep(home).id}/change")
    one, other = Sitting(home.phone, url), Sitting(home.phone, url)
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
