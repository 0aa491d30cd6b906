"""Two copies of a game go their own ways, and swap archives."""

import json
from datetime import date
from pathlib import Path

import pytest

from scorekeeper.rummy.log import actions as do
from scorekeeper.rummy.sheet import Adjustment, Hand
from scorekeeper.store.families.family import change_family
from scorekeeper.store.families.players import rename_player
from scorekeeper.store.games.imports import imports_of
from scorekeeper.store.games.starting import last_game
from scorekeeper.store.games.tables import open_table
from scorekeeper.store.games.undoing_imports import undo_import
from scorekeeper.store.statistics.history import delete_game, describe_game
from scorekeeper.transfer.questions import OpenQuestions
from tests.transfer.copies import YEAR, Copy, bring_together, paper

RELEASED = Path(__file__).parents[1] / "released"
ROUNDS = [{"Ann": 0, "Bob": 30, "Cy": 15}, {"Ann": 25, "Bob": 0, "Cy": 40}]
MENDED = [ROUNDS[0], ROUNDS[1] | {"Cy": 45}]


@pytest.fixture
def blank(copies):
    """Play again was tapped before the archive was taken."""
    server, phone = copies
    server.start(names=["Ann", "Bob"])
    phone.take(server)
    return copies


def undo_last(copy):
    copy.act(do.Undo(next(iter(open_table(copy.games[-1]).log.undoable()))))


def test_a_game_begun_on_a_server_is_finished_on_a_phone_and_brought_home(begun):
    server, phone = begun
    phone.join("Eli", 2)
    phone.act(do.WentOut(2, 5), *(do.CountHand(2, seat, Hand(10)) for seat in range(1, 5)), do.Finish("stopped"))
    before = server.archive()
    [update] = server.plan(phone).updates.values()
    assert update.words == "Ann 0 → 10, Bob 10 → 20, Cy 15 → 25, Dee 20 → 30, Eli 0 → 20. It is now finished."
    assert server.archive() == before

    server.take(phone)
    assert server.archive() == phone.archive()
    assert (server.take(phone).updates, len(imports_of(server.id))) == ({}, 1)
    assert (server.undo().put_back, server.archive()) == (1, before)


@pytest.mark.parametrize("ahead", [-3 * YEAR, 3 * YEAR])
@pytest.mark.parametrize(
    ("answer", "totals"),
    [("mine", [[0, 25, 45, 20]]), ("theirs", [[0, 40, 45, 20]]), ("both", [[0, 25, 15, 20], [0, 40, 45, 20]])],
)
def test_two_corrections_of_one_hand_are_asked_about_once_whatever_the_clocks_say(begun, ahead, answer, totals):
    server, phone = begun
    phone.offset = ahead
    phone.act(do.CountHand(1, 2, Hand(40)), do.CountHand(1, 3, Hand(45)))
    server.act(do.CountHand(1, 2, Hand(25)))
    before = server.archive()
    with pytest.raises(OpenQuestions) as refusal:
        server.take(phone)
    [question] = refusal.value.questions
    assert list(question.answers.values())[:2] == ["Mine: Bob 25 in round 1", "Theirs: Bob 40 in round 1"]
    assert server.archive() == before
    assert server.plan(phone, **{question.key: answer}).questions == []
    bring_together(server, phone, answer)
    assert [list(game.values()) for game in phone.results()] == totals


def test_an_answer_does_not_stand_for_values_that_have_changed_since_it_was_given(begun):
    server, phone = begun
    phone.act(do.CountHand(1, 2, Hand(40)))
    server.act(do.CountHand(1, 2, Hand(25)))
    [question] = server.plan(phone).questions
    server.act(do.CountHand(1, 2, Hand(30)))
    assert len(server.plan(phone, **{question.key: "theirs"}).questions) == 1


@pytest.mark.parametrize(("answer", "asked_again"), [("mine", 1), ("theirs", 0)])
def test_two_copies_that_answer_at_once_are_asked_again_only_if_they_disagree(begun, answer, asked_again):
    server, phone = begun
    phone.act(do.CountHand(1, 2, Hand(40)))
    server.act(do.CountHand(1, 2, Hand(25)))
    archive = server.archive()
    server.take(phone, "mine")
    phone.take(archive, answer)
    assert len(server.plan(phone).questions) == asked_again


def test_a_hand_given_as_cards_in_one_copy_and_as_their_total_in_the_other_is_no_clash(begun):
    server, phone = begun
    server.act(do.CountHand(1, 2, Hand(25)))
    phone.act(do.CountHand(1, 2, Hand("A K")))
    bring_together(server, phone)
    assert server.totals()[1] == 25


def test_a_slip_that_was_undone_gives_way_to_the_other_copys_correction(begun):
    server, phone = begun
    phone.act(do.CountHand(1, 2, Hand(40)))
    server.act(do.CountHand(1, 2, Hand(25)))
    undo_last(server)
    bring_together(server, phone)
    assert server.totals()[1] == 40


def test_a_round_that_each_copy_gave_to_another_player_is_taken_whole_from_one(begun):
    server, phone = begun
    server.play(2, 5, 5, 5)
    phone.act(do.WentOut(2, 2), *(do.CountHand(2, seat, Hand(50)) for seat in (1, 3, 4)))
    bring_together(server, phone, "theirs")
    assert server.totals() == [50, 10, 65, 70]


@pytest.mark.parametrize(("answer", "winners"), [("mine", ()), ("theirs", (1,))])
def test_a_game_abandoned_at_home_and_played_out_elsewhere_is_a_question(begun, answer, winners):
    server, phone = begun
    server.act(do.Finish("abandoned"))
    for round in range(2, 8):
        phone.play(round, 5, 5, 5)
    bring_together(server, phone, answer)
    assert open_table(phone.games[0]).sheet.winners == winners


def test_the_preview_tells_of_a_new_stake_and_a_new_winner(begun):
    server, phone = begun
    server.act(do.Finish("stopped"))
    phone.take(server)
    phone.act(do.PlayFor(5), do.WentOut(1, 2), do.CountHand(1, 1, Hand(10)))
    assert (
        server.take(phone).updates[0].words == "Ann 0 → 10, Bob 10 → 0. Playing for 0.05 a point. It is now won by Bob."
    )


def test_a_correction_stands_over_what_it_corrects_though_the_other_clock_is_fast(begun):
    server, phone = begun
    phone.offset = YEAR
    phone.act(do.CountHand(1, 2, Hand(40)))
    server.take(phone)
    server.act(do.CountHand(1, 2, Hand(25)))
    phone.play(2, 5, 5, 5)
    bring_together(phone, server)
    assert phone.totals()[1] == 30


def test_a_game_from_a_fast_clock_does_not_take_over_the_first_page(begun, clock):
    server, phone = begun
    phone.offset = 9 * YEAR
    phone.finished(["Ann", "Bob"], 5)
    server.take(phone)
    assert last_game(server.id) is server.games[0]


def test_different_adjustments_both_count_and_the_same_one_counts_once(begun):
    server, phone = begun
    server.act(do.Adjust(1, 2, Adjustment(25, "misdeal")), do.Adjust(1, 3, Adjustment(5, "late")))
    phone.act(do.Adjust(1, 2, Adjustment(-10, "kindness")), do.Adjust(1, 3, Adjustment(5, "late")))
    bring_together(server, phone)
    assert server.totals() == [0, 25, 20, 20]


def test_two_notes_are_both_kept_and_a_later_note_replaces_them(begun):
    server, phone = begun
    describe_game(server.games[0], "At the lake", date(2020, 1, 1))
    describe_game(phone.games[0], "At the cabin", phone.games[0].played_on)
    bring_together(server, phone)
    assert (phone.games[0].note, phone.games[0].played_on) == ("At the cabin · At the lake", date(2020, 1, 1))
    describe_game(phone.games[0], "", None)
    bring_together(server, phone)
    assert (server.games[0].note, server.games[0].played_on) == ("", None)


def test_two_dates_are_a_question(begun):
    server, phone = begun
    describe_game(server.games[0], "", date(2020, 1, 1))
    describe_game(phone.games[0], "", date(2020, 1, 2))
    assert server.plan(phone).questions[0].answers == {"mine": "Mine: 1 Jan 2020", "theirs": "Theirs: 2 Jan 2020"}
    bring_together(server, phone, "theirs")
    assert server.games[0].played_on == date(2020, 1, 2)


def test_deleting_a_game_travels_and_so_does_bringing_it_back(begun):
    server, phone = begun
    for deleted in (True, False):
        delete_game(server.games[0], deleted)
        bring_together(phone, server)
        assert phone.games[0].deleted == deleted


@pytest.mark.parametrize(("answer", "deleted"), [("mine", True), ("theirs", False), ("both", False)])
def test_a_game_deleted_in_one_copy_and_played_on_in_the_other_is_a_question(begun, answer, deleted):
    server, phone = begun
    delete_game(server.games[0])
    phone.play(2, 5, 5, 5)
    assert len(server.plan(phone).questions) == len(phone.plan(server).questions) == 1
    bring_together(server, phone, answer)
    assert [game.deleted for game in phone.games] == [deleted]


def test_a_blank_game_played_in_both_copies_is_two_games(blank):
    server, phone = blank
    server.play(1, 10)
    phone.play(1, 70)
    bring_together(server, phone)
    phone.play(2, 5, game=0)
    bring_together(server, phone)
    assert server.results() == [{"Ann": 0, "Bob": 10}, {"Ann": 0, "Bob": 75}]


@pytest.mark.parametrize(("answer", "games"), [("mine", 1), ("both", 2)])
def test_a_blank_game_given_the_same_first_round_on_the_same_day_is_a_question(blank, answer, games):
    for copy in blank:
        copy.play(1, 10)
    bring_together(*blank, answer)
    assert blank[0].results() == [{"Ann": 0, "Bob": 10}] * games


@pytest.mark.parametrize("first", [0, 1])
@pytest.mark.parametrize("how", ["deleted", "abandoned"])
def test_getting_rid_of_a_blank_game_does_nothing_to_the_copy_that_played_it(blank, first, how):
    server, phone = blank
    delete_game(server.games[0]) if how == "deleted" else server.act(do.Finish("abandoned"))
    phone.offset = 7 * 86_400
    phone.play(1, 70)
    played_on = phone.games[0].played_on
    bring_together(blank[first], blank[1 - first])
    assert [(game.deleted, game.ending, game.played_on) for game in server.games] == [(False, None, played_on)]


@pytest.mark.parametrize("answer", ["mine", "theirs", "both"])
@pytest.mark.parametrize("parting", ["latecomers", "a round thrown in"])
def test_copies_whose_rounds_dont_fit_together_are_taken_whole_or_both_kept(begun, parting, answer):
    server, phone = begun
    if parting == "latecomers":
        server.join("Eli", 2)
        phone.join("Fay", 2)
    else:
        server.act(do.ThrowIn(2), do.WentOut(3, 1))
        phone.play(2, 5, 5, 5)
        phone.act(do.WentOut(3, 2))
    expected = {"mine": server.results(), "theirs": phone.results(), "both": server.results() + phone.results()}
    assert server.plan(phone).questions[0].proposed == "both"
    bring_together(server, phone, answer)
    assert server.results() == expected[answer]


@pytest.mark.parametrize("corrector", [0, 1])
@pytest.mark.parametrize("swapped", ["one way", "both ways"])
def test_a_paper_game_typed_in_both_copies_stays_one_game_when_it_is_corrected(copies, corrector, swapped):
    one, other = copies
    one.type_in(*ROUNDS)
    other.type_in(*(dict(reversed(round.items())) for round in ROUNDS))
    one.take(other) if swapped == "one way" else bring_together(one, other)
    names = open_table(copies[corrector].games[0]).names
    copies[corrector].act(do.CountHand(1, next(seat for seat in names if names[seat] == "Bob"), Hand(score=35)))
    bring_together(one, other)
    assert one.results() == [{"Ann": 25, "Bob": 35, "Cy": 55}]


@pytest.mark.parametrize(("answer", "cy"), [("mine", [55]), ("theirs", [60]), ("both", [55, 60])])
@pytest.mark.parametrize("file", ["an archive", "a sheet", "an undated sheet"])
def test_a_paper_game_that_comes_again_with_one_score_mended_is_a_question(copies, file, answer, cy):
    one, other = copies
    day = None if file == "an undated sheet" else date(2020, 5, 1)
    one.take(paper(ROUNDS, day=day))
    other.take(mended := paper(MENDED, day=day))
    before = one.archive()
    [question] = one.plan(mended := other if file == "an archive" else mended).questions
    assert question.answers["theirs"] == "Theirs: Ann 25, Bob 30, Cy 60 after 2 rounds, won by Ann"
    one.take(mended, answer)
    one.undo()
    assert one.archive() == before

    one.take(mended, answer)
    after = one.archive()
    for again in (mended, paper(ROUNDS, day=day)):
        one.take(again)
        assert one.archive() == after
    bring_together(other, one)
    assert [game["Cy"] for game in other.results()] == cy


def test_a_stake_on_one_of_two_typings_of_a_paper_game_is_not_dropped_unasked(copies):
    one, other = copies
    one.type_in(*ROUNDS)
    other.type_in({"Ann": 25, "Bob": 30, "Cy": 55}, {"Ann": 0, "Bob": 0, "Cy": 0}, {"Ann": 0, "Bob": 0, "Cy": 0})
    one.act(do.PlayFor(1))
    assert "at 0.01 a point" in one.plan(other).questions[0].answers["mine"]


def test_an_archive_that_was_laid_out_afresh_changes_nothing(begun):
    server, phone = begun
    plan = server.take(json.dumps(json.loads(phone.archive()), indent=2).encode())
    assert (plan.added, plan.changes, imports_of(server.id)) == (0, {}, [])


def test_another_game_of_the_same_night_is_no_question(copies):
    copies[0].take(paper(ROUNDS))
    assert copies[0].take(paper([{"Ann": 80, "Bob": 5, "Cy": 0}])).added == 1


def test_undoing_an_import_leaves_a_game_that_has_been_scored_on_since(begun):
    server, phone = begun
    phone.act(do.CountHand(1, 2, Hand(40)))
    server.take(phone)
    server.act(do.WentOut(2, 2))
    assert (server.undo().kept, server.totals()[1]) == (1, 40)


def test_undoing_an_import_says_why_a_game_that_a_later_one_updated_stays(begun):
    server, phone = begun
    server.act(do.CountHand(1, 2, Hand(40)))
    phone.take(server)
    undone = undo_import(imports_of(phone.id)[1][0])
    assert (undone.removed, undone.besides) == (0, " Kept 1 game that a later import brought up to date.")
    assert phone.totals()[1] == 40


def test_a_family_takes_an_archives_time_zone_unless_it_has_games_and_a_zone_of_its_own(begun, clock):
    server, phone = begun
    change_family(server.family, name="", time_zone="Europe/Dublin", hides_my_hand=False)
    new = Copy(clock)
    for copy in (new, phone):
        copy.take(server)
    assert (new.family.time_zone, phone.family.time_zone) == ("Europe/Dublin", "UTC")
    change_family(phone.family, name="", time_zone="", hides_my_hand=False)
    phone.take(server)
    assert phone.family.time_zone == "Europe/Dublin"


@pytest.mark.parametrize("release", ["1", "2"])
def test_copies_made_from_an_old_archive_agree_and_it_changes_neither(copies, release):
    one, other = copies
    old = (RELEASED / release / "archive.json").read_bytes()
    for copy in copies:
        copy.take(old)
    rename_player(other.players["Ann"], "Annie")
    other.act(do.Adjust(1, 2, Adjustment(55, "misdeal")), game=1)
    changed = other.archive()
    other.take(old)
    one.take(other)
    assert one.archive() == other.archive() == changed


@pytest.mark.parametrize("release", ["1", "2"])
def test_todays_archive_keeps_the_keys_of_older_ones(copies, release):
    def within(old, new):
        if isinstance(old, dict):
            return all(within(value, new.get(key)) for key, value in old.items() if key != "changed")
        return all(map(within, old, new)) and len(old) == len(new) if isinstance(old, list) else old == new

    old = json.loads((RELEASED / release / "archive.json").read_bytes())
    copies[0].take(json.dumps(old).encode())
    for payment in old.get("settlements", ()):
        del payment["id"]
    old["settlements"] = sorted(old.get("settlements", ()), key=lambda payment: payment["amount"])
    new = json.loads(copies[0].archive())
    new["settlements"].sort(key=lambda payment: payment["amount"])
    assert within(old | {"version": 3}, new)
