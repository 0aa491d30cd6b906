"""What has been typed or saved survives the editor's other buttons."""

import re

import pytest

from scorekeeper.rummy.rules.document import read_rules, to_document
from scorekeeper.rummy.rules.presets import preset
from scorekeeper.rummy.rules.settings.parts import MOST_EVENTS
from scorekeeper.rummy.sheet.event_limits import event_limits
from scorekeeper.transfer.rules_file import read_rules_file, write_rules_file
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
    assert "left out: Q♠" in text_of(sitting.response)


def test_a_round_that_one_phone_moves_and_another_changes_is_not_lost(home):
    one, other = two_phones(home)
    first, second, third, *_ = (round.contract for round in kept(home)[0].rules.rounds)
    one.press("down:rounds-1").press("save")
    other.press("save", {"rounds-1-deal": "11"})
    rounds = [(round.contract, round.deal) for round in kept(home)[0].rules.rounds]
    assert (rounds[:3], len(rounds)) == ([(first, 7), (third, 9), (second, 11)], 7)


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


def deals(home):
    return [round.deal for round in kept(home)[0].rules.rounds]


@pytest.mark.parametrize(("button", "second"), [("check", 12), ("theirs:rounds", 11)])
def test_a_clash_on_one_round_leaves_both_phones_other_rounds_alone(home, button, second):
    one, other = two_phones(home)
    one.press("save", {"rounds-0-deal": "9", "rounds-1-deal": "11"})
    other.press("save", {"rounds-1-deal": "12", "rounds-2-deal": "13"})
    assert re.search(r"Someone else saved: Round 2: [^:]* Use theirs", other.text)
    other.press(button, {"rounds-3-deal": "14"}).press("save")
    assert deals(home)[:4] == [9, second, 13, 14]


@pytest.mark.parametrize(("button", "first"), [("check", [12, 9]), ("theirs:rounds", [12, 11, 9])])
def test_a_round_that_one_phone_removes_and_another_changes_is_asked_about(home, button, first):
    one, other = two_phones(home)
    one.press("save", {"rounds-1-deal": "11"})
    assert other.press("remove:rounds-1").press("save", {"rounds-0-deal": "12"}).response.status_code == 409
    other.press(button).press("save")
    assert deals(home)[: len(first)] == first


@pytest.mark.parametrize("packs", [["tiles"], ["numbers", "stars"], ["stars", "tiles"]])
def test_what_a_pack_lacks_comes_back_with_the_first_pack(home, packs):
    sitting = Sitting(home.phone, CANASTA).press("tick:values", worth(40, "Q", suit="s"))
    for pack in packs:
        sitting.press(f"pack:{pack}")
    sitting.press("tick:values", worth(7, "3", "4")).press("pack:standard").press("save", {"name": "Ours"})
    values = {"Qs": 40, "3": 7, "4": 7}
    assert kept(home)[0].rules == read_rules({"preset": "canasta", "name": "Ours", "values": values})


def test_a_pack_names_the_saved_values_that_it_leaves_out(home):
    url = rules_url(home, f"{keep(home, values={'Qs': 40}).id}/change")
    assert "left out: Q♠" in Sitting(home.phone, url).press("pack:tiles").text


@pytest.mark.parametrize("order", [1, -1])
def test_one_phones_new_pack_does_not_drop_anothers_value_unasked(home, order):
    one, other = two_phones(home)
    sittings = [one.press("pack:tiles"), other.press("tick:values", worth(40, "Q", suit="s"))]
    _, later = (sitting.press("save") for sitting in sittings[::order])
    assert later.response.status_code == 409 and "left out: Q♠" in later.text
    later.press("pack:standard").press("save")
    assert kept(home)[0].rules.values["Qs"] == 40


def test_two_phones_cannot_together_save_a_bonus_that_does_nothing(home):
    url = rules_url(home, f"{keep(home, 'basic', events={'rummy': None}).id}/change")
    one, other = Sitting(home.phone, url), Sitting(home.phone, url)
    one.press("save", {"scoring": "penalty"})
    row = last_bonus(other.press("add:events"))
    other.press("save", {f"{row}title": "Blitz", f"{row}times": "2", f"{row}when": "only_out"})
    assert other.response.status_code == 409 and "“Blitz” multiplies" in other.text


def test_stored_rules_with_two_bonuses_of_one_name_still_work(home):
    twins = {key: {"label": "Slow", "points": 5} for key in ("one", "other")}
    house = keep(home, events=twins)
    home.phone.send(allow(home.start(to_document(house.rules), house_rules_id=house.id)))
    assert read_rules_file(write_rules_file(kept(home)[0].rules)).ace == "either"
    assert "Two are called “Slow”" in Sitting(home.phone, rules_url(home, f"{house.id}/change")).text


def test_a_clash_can_still_be_settled_after_a_change_of_pack(home):
    one, other = two_phones(home)
    one.press("save", worth(20, "Q"))
    other.press("save", worth(30, "Q")).press("pack:tiles").press("theirs:values:12").press("save")
    assert kept(home)[0].rules.values["12"] == 20


def test_two_phones_bonuses_that_are_too_many_together_can_be_cut_down(home):
    house = keep(home, events={f"old{n}": {"label": f"Old {n}", "points": 5} for n in range(MOST_EVENTS - 1)})
    phones = [Sitting(home.phone, rules_url(home, f"{house.id}/change")) for _ in range(2)]
    for sitting, name in zip(phones, ("Early", "Late"), strict=True):
        row = last_bonus(sitting.press("add:events"))
        sitting.press("save", {f"{row}title": name, f"{row}points": "25"})
    assert "Remove some" in sitting.text
    sitting.press("remove:events-5").press("save")
    assert {"Early", "Late"} <= {event.label for event in kept(home)[0].rules.events.values()}


def test_undoing_we_allow_this_keeps_what_another_phone_has_saved_since(home):
    house = keep(home)
    played = home.start(to_document(house.rules), house_rules_id=house.id)
    home.phone.send(allow(played, step=2, only=1))
    Sitting(home.phone, rules_url(home, f"{house.id}/change")).press("down:rounds-1").press("save")
    key = home.table(played).log.entries[-1].key
    home.phone.send(f"/games/{played.key}/entries", {"id": f"undoing-{key}", "undoes": key})
    first, second, third, *others = house.rules.rounds
    assert kept(home)[0].rules.rounds == (first, third, second, *others)


def test_a_switch_keeps_a_wild_card_that_the_family_added(home):
    switch = next(at for at, variant in enumerate(preset("500").variants) if variant.label == "No jokers")
    sitting = Sitting(home.phone, "/rules/500/change")
    sitting.press(f"variant:{switch}", {"wild-ticked": ["joker", "2"]}).press("save")
    assert kept(home)[0].rules.wild == ("2",)
    sitting.press(f"variant:{switch}").press("save")
    assert kept(home)[0].rules.wild == ("joker", "2")
