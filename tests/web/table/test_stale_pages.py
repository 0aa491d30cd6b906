"""Pages that were left open while the game went on, or reached again with Back."""

import re

import pytest

from scorekeeper.store.keys import new_key
from tests.cast import text_of


@pytest.fixture
def game(home):
    game = home.start()
    home.play(game, ["out", 30, 10, 40])
    return game


def post(home, game, path, **fields):
    return home.phone.send(f"/games/{game.key}/{path}", {"id": new_key(), **fields}, follow_redirects=True)


def totals(home, game):
    return list(home.table(game).sheet.totals.values())


def test_a_form_sent_again_with_other_answers_is_a_new_entry(home, game):
    form = {"id": new_key(), "round": 2, "way": "add", "reason": "misdeal"}
    for seat, points in ((2, 25), (2, 25), (3, 5), (3, 5)):
        post(home, game, "adjust", seat=seat, points=points, **form)
    assert totals(home, game) == [0, 55, 15, 40]


def test_going_back_to_a_plain_hand_and_changing_it_corrects_it(home, game):
    form = {"id": new_key(), "slot": "2.hand.2", "replaces": ""}
    for total in (35, 25, 25, 35, 35):
        assert post(home, game, "entries", total=total, **form).status_code == 200
    assert totals(home, game) == [0, 65, 10, 40]
    assert [line.slot for line in home.table(game).log.entries].count("2.hand.2") == 3


def test_two_people_can_join_from_the_same_page(home, game):
    form = {"id": new_key(), "round": 2, "after": 1}
    for name in ("Eli", "Fay"):
        post(home, game, "seats", name=name, **form)
    assert len(home.table(game).sheet.seats) == 6


def test_joining_from_an_old_page_does_not_reopen_a_finished_round(home, game):
    page = post(home, game, "seats", round=1, name="Eli", after=1)
    assert "The table has changed" in text_of(page)
    assert 'name="round" type="hidden" value="2"' in page.text
    assert home.table(game).sheet.current.number == 2


@pytest.mark.parametrize(
    ("facts", "round", "said"),
    [
        ({}, 1, "The table has changed"),
        ({"2.out": 1, "2.hand.4": {"held": 5}}, 2, "Dee has a score in round 2"),
        ({"2.out": 4}, 2, "Dee has a score in round 2"),
        ({"1.hand.4": None, "2.out": 1, "2.hand.4": {"held": 5}}, 1, "The table has changed"),
    ],
)
def test_leaving_never_wipes_out_a_score(home, game, facts, round, said):
    home.enter(game, facts)
    assert said in text_of(post(home, game, "seats/order", round=round, seat=4, to="leave"))
    assert 4 in home.table(game).sheet.current.seats


@pytest.mark.parametrize("course", ["skipped", "struck"])
def test_a_round_that_has_since_been_scored_is_not_skipped_or_thrown_in(home, game, course):
    assert "Round 1 has ended" in text_of(post(home, game, "entries", slot="1.course", value=course))
    assert totals(home, game) == [0, 30, 10, 40]


def test_the_same_adjustment_from_another_page_is_asked_about(home, game):
    form = {"round": 2, "seat": 2, "way": "add", "points": 25, "reason": "misdeal"}
    post(home, game, "adjust", **form)
    assert "Bob has just had +25 for “misdeal”. Is this another?" in text_of(post(home, game, "adjust", **form))
    assert totals(home, game)[1] == 55
    post(home, game, "adjust", sure=1, **form)
    assert totals(home, game)[1] == 80


def test_finishing_from_a_page_that_named_an_earlier_leader_is_refused(home, game):
    assert "The table has changed" in text_of(post(home, game, "finish", ending="stopped", round=1))
    assert not home.table(game).sheet.over


def test_two_phones_that_set_different_targets_are_asked(home):
    game = home.start("basic", ["Ann", "Bob"])
    post(home, game, "target", target=300, replaces="")
    assert "Keep theirs: Playing to 300 Use mine: Playing to 200" in text_of(
        post(home, game, "target", target=200, replaces="")
    )


def test_hands_for_a_round_that_was_skipped_meanwhile_are_struck_out_with_a_notice(home, game):
    post(home, game, "entries", slot="2.course", value="skipped")
    page = post(home, game, "entries", slot="2.hand.2", total=45)
    assert "Round 2 was skipped, so what was entered for it is struck out." in text_of(page)
    assert re.search(r'<tr class="skipped".*>45<', page.text)


def test_a_plain_form_is_asked_which_deal_it_was_for_and_moved_there(home, game):
    home.enter(game, {"2.course": "struck"})
    page = post(home, game, "entries", slot="2.hand.2", total=35, replaces="", odd_rounds="")
    redealt = re.findall(r"<form.*?</form>", page.text, re.S)[-1]
    assert (page.status_code, "dealt again" in redealt, totals(home, game)) == (409, True, [0, 30, 10, 40])
    post(home, game, "entries", **dict(re.findall(r'name="(\w+)" value="(.*?)"', redealt)))
    assert home.table(game).sheet.row(3).cells[2].score == 35


def details(home, game):
    page = home.phone.get(f"/games/{game.key}/details").text
    return dict(re.findall(r'name="(saw_\w+|played_on)"[^>]*value="(.*?)"', page)) | {"note": ""}


def test_a_stale_page_leaves_a_newer_note_alone_or_shows_it_first(home, game):
    stale = details(home, game)
    post(home, game, "details", **stale | {"note": "At the lake"})
    post(home, game, "details", **stale | {"played_on": "2020-01-02"})
    stored = home.table(game).game
    assert (stored.note, str(stored.played_on)) == ("At the lake", "2020-01-02")
    warned = post(home, game, "details", **stale | {"note": "Rain"})
    assert ("At the lake" in text_of(warned), home.table(game).game.note) == (True, "At the lake")
    post(home, game, "details", **stale | {"note": "Rain", "saw_note": "At the lake"})
    stored = home.table(game).game
    assert (stored.note, str(stored.played_on)) == ("Rain", "2020-01-02")


def test_a_form_sent_again_with_another_count_in_a_repeated_field_corrects_it(home):
    game = home.start("canasta", ["Ann", "Bob"])
    home.enter(game, {"1.out": 1})
    form = {"id": new_key(), "slot": "1.hand.2", "replaces": "", "melded_total": 300, "total": 20, "sure": 1}
    for mixed in (1, 2):
        post(home, game, "entries", **form, **{"2-slot": "1.events.2", "2-value": ["natural*0", f"mixed*{mixed}"]})
    assert totals(home, game)[1] == 880
