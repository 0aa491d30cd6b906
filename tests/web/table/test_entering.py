import re

import pytest
from sqlalchemy import event

from scorekeeper.rummy.log.slots import Slot
from scorekeeper.rummy.sheet import Hand
from scorekeeper.store.db.connection import db
from scorekeeper.store.keys import new_key
from tests.cast import text_of

JSON = {"Accept": "application/json"}


def enter(phone, game, slot, headers=None, **fields):
    url = f"/games/{game.key}/entries?assets=any"
    return phone.send(url, {"id": new_key(), "slot": slot, **fields}, headers=headers)


@pytest.mark.parametrize(
    ("fields", "hand"),
    [
        ({"total": "35+60"}, Hand(95)),
        ({"total": " 35 + 60 + "}, Hand(95)),
        ({"total": "３０"}, Hand(30)),
        ({"total": "0"}, Hand(0)),
        ({"cards": "7"}, Hand("7")),
        ({"cards": "King of hearts, two fives and a joker."}, Hand("Kh 5 5 joker")),
        ({"value": "sat out"}, Hand(sat_out=True)),
    ],
)
def test_a_hand_is_stored_in_its_plain_form(home, fields, hand):
    game = home.start()
    assert enter(home.phone, game, "1.hand.2", **fields).status_code == 303
    assert home.table(game).log.facts[Slot("hand", 1, 2)] == hand


@pytest.mark.parametrize(
    ("fields", "said"),
    [
        ({"total": "3o"}, "“3o” is not a whole number"),
        ({"total": "35 60"}, "not a whole number"),
        ({"total": "-5"}, "less than 0"),
        ({"total": "100000"}, "99,999 at most"),
        ({"cards": "K zz"}, "zz"),
        ({"cards": "K", "total": "10"}, "not both"),
        ({"total": ""}, "type 0"),
        ({"total": "37"}, "No hand adds up to 37"),
    ],
)
def test_a_bad_hand_is_explained_and_still_in_its_field(home, fields, said):
    game = home.start()
    refused = enter(home.phone, game, "1.hand.2", **fields)
    assert (refused.status_code, said in text_of(refused)) == (422, True)
    assert all(f'value="{typed}"' in refused.text for typed in fields.values())
    assert home.table(game).game.version == 1


def test_one_more_tap_overrules_a_doubt(home):
    game = home.start()
    enter(home.phone, game, "1.hand.2", total="37", sure="1")
    assert home.table(game).sheet.totals[2] == 37


@pytest.mark.parametrize(
    ("slot", "value"),
    [
        ("rules", "x"),
        ("seats", "1"),
        ("1.out", "9"),
        ("1.hand.9", "blank"),
        ("900.out", "1"),
        ("1.course", "x"),
        ("", ""),
    ],
)
def test_what_is_not_on_the_sheet_is_refused(home, slot, value):
    assert enter(home.phone, home.start(), slot, JSON, value=value).status_code == 422


def test_a_knock_over_the_limit_is_refused(home):
    game = home.start("gin", ["Ann", "Bob"])
    enter(home.phone, game, "1.out", value="1")
    refused = enter(home.phone, game, "1.hand.1", JSON, total="11", sure="1")
    assert refused.json == {"error": "11 is too much to knock: the limit is 10."}


@pytest.mark.parametrize(
    "melds", ["Ah 2h 3h / K K K", "A 2 3, K K K", "low ace 2 3 K K K", "ace two three; three kings"]
)
def test_typed_melds_find_the_low_ace(home, melds):
    game = home.start("500", ["Ann", "Bob"])
    enter(home.phone, game, "1.hand.2", melded_cards=melds, total="4")
    assert home.table(game).sheet.totals[2] == 32


def test_the_later_of_two_phones_sees_both_scores_and_chooses(home):
    game = home.start()
    enter(home.guest(game), game, "1.hand.2", cards="K 5 A")
    form = {"id": new_key(), "total": "35"}
    page = enter(home.phone, game, "1.hand.2", **form)
    assert (page.status_code, "Keep theirs: Bob 30 Use mine: Bob 35" in text_of(page)) == (409, True)
    enter(home.phone, game, "1.hand.2", choice=re.search(r'"(mine \w+)"', page.text)[1], **form)
    assert home.table(game).sheet.totals[2] == 35


def test_a_page_that_names_no_version_is_told_to_reload_and_keeps_its_entries(home):
    game = home.start()
    reply = home.phone.send(f"/games/{game.key}/entries", {"id": new_key(), "slot": "1.out", "value": 1}, headers=JSON)
    assert (reply.status_code, "Reload" in reply.json["error"], home.table(game).sheet.begun) == (503, True, False)


@pytest.mark.parametrize(("tapped", "points"), [("A 2 3", 20), ("A low ace 8", 24), ("3 10s", 13)])
def test_tapped_cards_count_as_their_keys_said(home, tapped, points):
    game = home.start("500", ["Ann", "Bob"])
    enter(home.phone, game, "1.hand.2", melded_exact=tapped, total=0)
    assert home.table(game).sheet.totals[2] == points


def test_a_hand_that_was_set_aside_is_offered_in_the_plain_form(home):
    game = home.start()
    home.play(game, ["out", 10, 20, 30])
    enter(home.phone, game, "1.out", value=4, replaces=" ".join(home.table(game).log.actions))
    assert "<s>30</s>" in home.phone.get(f"/games/{game.key}").text
    enter(home.phone, game, "1.out", value=2, replaces=" ".join(home.table(game).log.actions))
    assert "Round 1 lacks Ann’s and Dee’s hands" in text_of(home.phone.get(f"/games/{game.key}"))
    page = home.phone.get(f"/games/{game.key}/hand?round=1&seat=4")
    assert ('value="30"' in page.text, "This is what Dee had before" in page.text) == (True, True)


def test_a_poll_is_tiny_until_there_is_news(home):
    game = home.start()
    assert home.phone.get(f"/games/{game.key}/news?version=1").text == "{}"
    home.play(game, ["out", 5, 10, 15])
    news = home.phone.get(f"/games/{game.key}/news?version=1&assets=any").json
    assert ("Saved 15 for Dee" in news["html"], news["state"]["totals"]["4"]) == (True, 15)


def test_a_name_stays_text(home):
    game = home.start(names=["</script><b>x", "Bob"])
    assert "<b>x" not in home.phone.get(f"/games/{game.key}").text


@pytest.mark.parametrize(("path", "most"), [("", 5), ("/news?version=29", 1)])
def test_the_table_takes_a_fixed_number_of_queries(app, home, path, most):
    game = home.start()
    home.play(game, *[["out", 5, 10, 15]] * 6)
    for _ in range(4):
        home.enter(game, {"7.buys.1": 1})
    queries = []
    with app.app_context():
        event.listen(db.engine, "before_cursor_execute", lambda *args: queries.append(args[2]))
    assert home.phone.get(f"/games/{game.key}{path}").status_code == 200
    assert len(queries) == most


def test_a_plain_hand_of_500_says_which_half_is_missing(home):
    game = home.start("500", ["Ann", "Bob"])
    home.enter(game, {"1.out": 1, "1.hand.2": {"melded": 76}})
    assert "What was still in Bob’s hand?" in text_of(home.phone.get(f"/games/{game.key}/hand?round=1&seat=2"))


def test_a_plain_hand_of_gin_asks_for_the_deadwood(home):
    game = home.start("gin", ["Ann", "Bob"])
    assert "What is Bob’s deadwood?" in text_of(home.phone.get(f"/games/{game.key}/hand?round=1&seat=2"))


def test_a_colour_is_enough_where_it_settles_the_value(home):
    game = home.start("kalooki")
    hand = {"id": new_key(), "slot": "1.hand.2", "cards": "a red ace and a black ace"}
    cards = home.phone.send(f"/games/{game.key}/cards", hand).json["cards"]
    home.phone.send(f"/games/{game.key}/entries", hand)
    cell = home.table(game).sheet.current.cells[2]
    assert (cell.held, cell.hand.held.split()) == (16, cards)


@pytest.mark.parametrize("order", [1, -1])
def test_the_table_is_asked_when_one_phones_drop_meets_anothers_hand(home, order):
    game = home.start("indian-pool")
    entries = [("1.events.2", {"value": "drop"}), ("1.hand.2", {"total": "35"})][::order]
    _, second = (enter(home.guest(game), game, slot, JSON, **fields).json for slot, fields in entries)
    buttons = [second["question"][side]["words"] for side in ("theirs", "mine")]
    assert buttons[::order] == ["Bob blank, First drop", "Bob 35, no bonus or penalty"]


def test_the_table_is_told_when_a_drop_takes_the_place_of_a_hand(home):
    game = home.start("indian-pool")
    seen = home.enter(game, {"1.hand.2": {"held": 35}}).log.key_in(Slot("events", 1, 2))
    notice = enter(home.phone, game, "1.events.2", JSON, value="drop", replaces=seen).json["notice"]
    assert notice == "“First drop” counts for Bob, in place of the hand of 35 that was also entered."
    assert home.table(game).sheet.totals[2] == 20
