"""Two copies of a history change their players and house rules, and swap archives."""

import json

import pytest

from scorekeeper.rummy.rules.document import changed, read_rules
from scorekeeper.store.families.house_rules import add_house, retire_house, save_house
from scorekeeper.store.families.players import rename_player, retire_player
from scorekeeper.transfer.archive import read_archive
from scorekeeper.transfer.batch import no_progress
from tests.transfer.copies import Copy, bring_together

CABIN = read_rules({"preset": "crummy", "name": "Cabin rules"})


@pytest.fixture
def two_anns(copies):
    server, phone = copies
    server.finished(["Ann", "Bob"], 10, stake=1)
    server.finished(["Annie", "Bob"], 20, stake=1)
    phone.take(server)
    return copies


@pytest.fixture
def cabin(copies):
    server, phone = copies
    add_house(server.id, CABIN)
    phone.take(server)
    return copies


def edit(copy, **settings):
    house = copy.houses["Cabin rules"]
    save_house(copy.id, house.id, house.rules, changed(house.rules, settings))


def test_renaming_and_retiring_travel_and_go_back_with_their_import(begun):
    server, phone = begun
    rename_player(phone.players["Ann"], "Grandma")
    retire_player(phone.players["Dee"])
    phone.start(names=["Grandma", "Ann"])
    before = server.archive()
    assert server.take(phone).news == ["Ann is now called Grandma.", "Dee is retired."]
    assert server.archive() == phone.archive()
    server.undo()
    assert server.archive() == before


def test_a_retired_player_who_plays_again_comes_back_in_the_other_copy(begun):
    server, phone = begun
    retire_player(phone.players["Dee"])
    server.take(phone)
    edits = server.players["Dee"].edits
    server.start(names=["Dee", "Ann"])
    phone.take(server)
    assert not phone.players["Dee"].retired
    assert phone.players["Dee"].edits == server.players["Dee"].edits != edits


@pytest.mark.parametrize(("answer", "name"), [("mine", "Annie"), ("theirs", "Grandma"), ("both", "Annie")])
def test_two_new_names_for_one_player_are_a_question(begun, answer, name):
    server, phone = begun
    rename_player(server.players["Ann"], "Annie")
    rename_player(phone.players["Ann"], "Grandma")
    assert len(server.plan(phone).questions) == 1
    bring_together(server, phone, answer)
    assert set(phone.players) == {name, "Bob", "Cy", "Dee"}


@pytest.mark.parametrize(("answer", "name"), [("mine", "Robert"), ("both", "Robert 2")])
def test_a_new_player_with_the_name_of_a_renamed_one_is_a_question(begun, answer, name):
    server, phone = begun
    rename_player(server.players["Bob"], "Robert")
    phone.finished(["Ann", "Robert"], 5)
    bring_together(server, phone, answer)
    assert {"Ann": 0, name: 5} in phone.results()


def test_a_merge_travels_with_later_games_and_is_undone_from_either_copy(two_anns):
    server, phone = two_anns
    server.settle_up()
    server.merge("Annie", "Ann")
    phone.finished(["Annie", "Bob"], 30, stake=1)
    assert bring_together(phone, server).news == ["Annie is merged into Ann."]
    assert (list(phone.players), phone.owed()) == (["Ann", "Bob"], [("Bob", "Ann", 30)])
    phone.unmerge()
    bring_together(server, phone)
    assert server.results() == [{"Ann": 0, "Bob": 10}, {"Annie": 0, "Bob": 20}, {"Annie": 0, "Bob": 30}]
    assert server.owed() == [("Bob", "Annie", 30)]


def test_merges_in_opposite_directions_ask_which_name_stays(two_anns):
    server, phone = two_anns
    server.merge("Annie", "Ann")
    phone.merge("Ann", "Annie")
    assert server.plan(phone).questions[0].answers == {"mine": "Mine: Ann", "theirs": "Theirs: Annie"}
    bring_together(server, phone, "theirs")
    assert list(server.players) == ["Annie", "Bob"]


@pytest.mark.parametrize("first", [0, 1])
@pytest.mark.parametrize(
    ("label", "results"),
    [
        ("two people", [{"Ann": 0, "Annie": 5}, {"Ann": 0, "Bob": 10}, {"Annie": 0, "Bob": 20}]),
        ("Annie is someone else", [{"Ann": 0, "Annie": 5}, {"Ann": 0, "Bob": 10}, {"Ann": 0, "Bob": 20}]),
        ("Ann is someone else", [{"Ann": 0, "Bob": 10}, {"Ann": 0, "Bob": 20}, {"Ann 2": 0, "Ann": 5}]),
    ],
)
def test_a_game_that_seats_two_merged_players_asks_who_is_who(two_anns, first, label, results):
    server, phone = two_anns
    server.merge("Annie", "Ann")
    phone.finished(["Ann", "Annie"], 5)
    one, other = two_anns[first], two_anns[1 - first]
    [question] = one.plan(other).questions
    [answer] = (value for value, words in question.answers.items() if label in words)
    one.take(other, **{question.key: answer})
    bring_together(one, other)
    assert server.results() == results


def test_a_name_given_in_the_preview_makes_the_files_player_one_of_the_familys(copies):
    server, phone = copies
    server.finished(["Ann", "Bob"], 10)
    phone.finished(["Annie", "Bob"], 20)
    server.take(read_archive(phone.archive(), lambda name: name.replace("Annie", "Ann"), no_progress, None))
    bring_together(server, phone)
    assert list(phone.players) == ["Ann", "Bob"]


@pytest.mark.parametrize("first", [0, 1])
def test_a_merge_that_version_2_shows_as_two_ids_arrives_and_can_be_undone(two_anns, clock, first):
    server, _ = two_anns
    server.settle_up()
    before, merged = (json.loads(server.archive()) | {"version": 2} for _ in range(2))
    merged["games"][1]["seats"]["1"] = "Ann"
    merged["settlements"] = [payment | {"payee": "Ann"} for payment in merged["settlements"]]
    merged["players"][0]["ids"] += merged["players"].pop(1)["ids"]
    phone = Copy(clock)
    for archive in ((before, merged), (merged, before))[first]:
        phone.take(json.dumps(archive).encode())
    assert phone.results() == [{"Ann": 0, "Bob": 10}, {"Ann": 0, "Bob": 20}]
    phone.unmerge()
    assert (phone.results(), phone.owed()) == (server.results(), [])


def test_one_seat_under_two_ids_asks_whether_it_is_one_person(begun):
    """Copies that parted in release 1 gave their players ids later, from the names that each then had."""
    server, phone = begun
    archive = server.archive().replace(b"Ann", b"Nana").replace(server.players["Ann"].lasting_id.encode(), b"nana")
    [question] = phone.plan(archive).questions
    assert question.text == "Is Nana in the file the same person as your Ann?"
    assert (phone.take(archive, "mine").added, list(phone.players)) == (0, ["Ann", "Bob", "Cy", "Dee"])


def test_house_rules_changed_in_one_copy_arrive_and_go_back_with_their_import(cabin):
    server, phone = cabin
    edit(phone, ace="either")
    retire_house(phone.houses["Cabin rules"].id)
    before = server.archive()
    assert server.take(phone).news == ["“Cabin rules” changes the ace."]
    assert server.archive() == phone.archive()
    server.undo()
    assert server.archive() == before


@pytest.mark.parametrize(("answer", "jokers"), [("mine", [40]), ("theirs", [50]), ("both", [40, 50])])
def test_house_rules_changed_in_both_copies_are_a_question(cabin, answer, jokers):
    server, phone = cabin
    edit(server, values={"joker": 40})
    edit(phone, values={"joker": 50})
    assert list(server.plan(phone).questions[0].answers.values())[:2] == ["Mine: joker is 40", "Theirs: joker is 50"]
    bring_together(server, phone, answer)
    assert [house.rules.values["joker"] for house in phone.houses.values()] == jokers


def test_house_rules_of_one_name_that_each_copy_made_for_itself_are_a_question(copies):
    server, phone = copies
    add_house(server.id, CABIN)
    edit(server, ace="either")
    add_house(phone.id, changed(CABIN, {"values": {"joker": 50}}))
    assert len(phone.plan(server).questions) == 1
