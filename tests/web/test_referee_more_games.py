"""The referee's page for other packs, openings and a cut wild, as plain forms."""

import re

import pytest

from scorekeeper.rummy.sheet import Hand
from tests.cast import text_of
from tests.web.test_referee import ask, links, press


@pytest.mark.parametrize(
    ("key", "questions"),
    [
        ("five-crowns", ["Meld?", "My hand"]),
        ("phase-10", ["Meld?", "Phase?", "Lay off?", "My hand"]),
        ("canasta", ["Meld?", "Opening?", "Lay off?"]),
        ("rummikub", ["Meld?", "Opening?", "Lay off?", "My rack"]),
    ],
)
def test_a_game_has_only_the_questions_that_make_sense_in_it(stranger, key, questions):
    assert (
        re.findall(r'\?ask=\w+"[^>]*>([^<]+)</a>', stranger.get(f"/referee/{key}").text.partition("modes")[2])
        == questions
    )


def test_an_opening_is_judged_by_what_each_side_needs(home):
    game = home.start("canasta", sides=2)
    ours, theirs = home.table(game).sheet.seats
    assert "Yes, that opens That is 60 points. It takes 50." in text_of(
        ask(home, game, "ask=opening", melds="Ah As 2d")
    )
    home.enter(game, {"1.out": ours, f"1.hand.{ours}": Hand(0, 1600), f"1.hand.{theirs}": Hand(50, 300)})
    said = text_of(ask(home, game, "ask=opening", melds="Ah As 2d"))
    assert "Only for Bob & Dee" in said and "It takes 90 for Ann & Cy and 50 for Bob & Dee." in said
    assert "20 points short" in text_of(ask(home, game, "ask=opening", melds="Kh Ks Kd"))
    assert "The fault is in meld 2." in text_of(ask(home, game, "ask=opening", melds="Kh Ks Kd / 5h 6h 7h"))
    assert "Where does each meld end?" in text_of(ask(home, game, "ask=opening", melds="Kh Ks Kd 5h 5d 5s"))


def test_with_no_table_an_opening_says_for_which_totals(stranger):
    assert "Yes, with a total below 1,500" in text_of(stranger.send("/referee/canasta?ask=opening", {"melds": "A A 2"}))


def test_a_run_of_one_colour_may_be_a_colour_meld_so_the_referee_asks(home):
    page = ask(home, home.start("phase-10"), "ask=layoff", meld="green 1 to 7", cards="green 12")
    assert "Is it a run or a colour meld?" in text_of(page)
    assert "Yes, it fits" in text_of(press(home.phone, page, "A colour meld"))
    assert "It doesn’t fit" in text_of(press(home.phone, page, "A run"))


def test_the_sheets_cut_wins_and_one_told_to_the_referee_lapses_with_its_round(home):
    game = home.start("indian-pool")
    assert "Yes, a run" in text_of(ask(home, game, "wild=1-7", cards="9s 10s 7d"))
    home.enter(game, {"1.cut": "8"})
    assert "8s and jokers are wild" in text_of(ask(home, game, "wild=1-7", cards="9s 10s 7d"))
    home.play(game, ["out", 10, 10, 10])
    assert "Which rank is wild?" in text_of(ask(home, game, "wild=1-7", cards="9s 10s 7d"))


def test_a_hand_says_why_its_melds_do_not_count(stranger):
    said = text_of(
        stranger.send("/referee/indian-pool?ask=hand&wild=1-7", {"cards": "Kc Kd Kh Qc Qd Qh 10s 10s Js 9d"})
    )
    assert "80 points" in said and "1 pure run" in said and "more than 80" in said


@pytest.mark.parametrize(
    ("key", "query", "fields"),
    [
        ("hand-and-foot", "", {"cards": "3c 3s 3c"}),
        ("canasta", "", {"cards": "5h 6h 7h"}),
        ("rummikub", "ask=opening", {"melds": "3r 3b joker"}),
    ],
)
def test_a_family_may_allow_what_a_new_setting_refuses(home, key, query, fields):
    game = home.start(key)
    home.phone.send(links(ask(home, game, query, **fields))["We allow this"])
    assert "Yes, " in text_of(ask(home, game, query, **fields))


def test_a_game_with_no_cards_has_no_referee(home):
    assert "No referee for this game" in text_of(ask(home, home.start("plain"), cards="5h 5d 5s"))
    assert "Just keep score" not in text_of(home.phone.get("/referee/crummy?choose=1"))


@pytest.mark.parametrize(
    ("key", "cards", "chapter"),
    [
        ("rummikub", "7r 7r 7k", "groups"),
        ("rummikub", "12o 13o 1o", "runs"),
        ("phase-10", "5r 5b skip", "special cards"),
        ("canasta", "5h 6h 7h", "sets"),
    ],
)
def test_a_refusal_links_to_its_chapter_by_the_games_own_name_for_it(stranger, key, cards, chapter):
    book, _, anchor = links(stranger.send(f"/referee/{key}", {"cards": cards}))[f"The rule: {chapter}"].partition("#")
    assert f'id="{anchor}"' in stranger.get(book).text


@pytest.mark.parametrize(
    ("facts", "query", "cards", "points", "cut"),
    [
        ({}, "&wild=1-9", "2h 3h 4h 5s 6s 9c Kd Kh Ks Qc 9d 4c Ac", 4, "9"),
        ({}, "", "Kh Kd Ks Kc Qh Qd Qs 10c 10d 10h 8s 8c 8d", 80, None),
        ({"1.cut": "J", "1.events.2": ["drop"]}, "", "2h 3h 4h 5s 6s 7s Kd Kh Ks Qc 9d 4c Ac", 33, "J"),
    ],
)
def test_a_counted_hand_is_written_with_its_cut_and_in_place_of_a_drop(home, facts, query, cards, points, cut):
    game = home.start("indian-pool")
    home.enter(game, {"1.out": 1} | facts)
    press(home.phone, ask(home, game, f"round=1&count=2{query}", cards=cards), f"Write {points} for Bob")
    sheet = home.table(game).sheet
    assert (sheet.totals[2], sheet.current.cut) == (points, cut)


@pytest.mark.parametrize(
    ("asks", "why", "short", "enough"),
    [
        ({"opening": 50}, "points short", "3h 3d 3s / 4c 5c 6c 7c", "Kh Kd Ks / 9c 10c Jc Qc"),
        ({"opening_pure_runs": 1}, "That doesn’t open", "3h 3d 3s / 4c joker 6c 7c", "3h 3d joker / 4c 5c 6c 7c"),
    ],
)
def test_a_contract_must_also_open_where_the_house_has_an_opening(home, asks, why, short, enough):
    game = home.start({"preset": "contract", "rounds": [{"deal": 10, "contract": "S3 R4"}], **asks})
    said = text_of(ask(home, game, "ask=contract", melds=short))
    assert why in said and "Mark as down" not in said
    assert "must also open" in text_of(ask(home, game, "ask=hand", cards=short))
    assert "Yes, that is the contract" in text_of(ask(home, game, "ask=contract", melds=enough))
    assert "Yes, you can go down" in text_of(ask(home, game, "ask=hand", cards=enough))


def test_we_allow_this_offers_no_limit_on_wilds_that_refuses_what_is_now_allowed(home):
    # Up to half would allow these four wilds, but not the three in five that Canasta allows already.
    page = ask(home, home.start("canasta"), cards="Kh Ks Kd Kc 2h 2s 2d joker")
    assert "value=%22unlimited%22" in links(page)["We allow this"]


def test_two_sets_of_wilds_are_not_called_jokers(home):
    game = home.start({"preset": "canasta", "wild_melds": True})
    assert "Two of the sets are wilds" in text_of(ask(home, game, "ask=opening", melds="2h 2s 2d / 2c 2c 2h"))


def test_a_contract_of_sets_needs_no_pure_run(home):
    game = home.start({"preset": "contract", "opening_pure_runs": 1})
    assert "Yes, that is the contract" in text_of(ask(home, game, "ask=contract", melds="3h 3d 3s / 4c 4d 4h"))


def test_wild_twos_are_not_offered_where_a_round_could_then_never_be_made(home):
    assert "We allow this" in links(ask(home, home.start("contract"), cards="Kh Ks 2d"))
    assert "We allow this" not in links(ask(home, home.start("carioca"), cards="Kh Ks 2d"))


def test_an_opening_is_still_answered_once_its_only_condition_has_been_waived(home):
    game, melds = home.start({"preset": "basic", "opening_pure_runs": 1}), "Kh Ks Kd"
    home.phone.send(links(ask(home, game, "ask=opening", melds=melds))["We allow this"])
    assert "Yes, that opens" in text_of(ask(home, game, "ask=opening", melds=melds))


def test_an_opening_needs_no_more_pure_runs_than_the_contract_has(home):
    rules = {"preset": "contract", "rounds": [{"deal": 10, "contract": "S3 R4"}], "opening_pure_runs": 2}
    game = home.start(rules)
    said = text_of(ask(home, game, "ask=opening", melds="3h 3d joker / 4c 5c 6c 7c"))
    assert "Yes, that opens" in said
    assert "must include 1 run with no wild" in text_of(ask(home, game, "ask=opening", melds="4c joker 6c 7c"))
    assert "you need 1 run with no wild" in text_of(home.phone.get(f"/games/{game.key}/referee?ask=opening"))


def test_an_opening_is_judged_for_one_player_where_their_contracts_differ_in_runs(home):
    game = home.start({"preset": "phase-10", "opening_pure_runs": 1})
    home.enter(game, {"1.made.1": True})
    home.play(game, ["out", 5, 5, 5])
    assert "Whose phase?" in text_of(home.phone.get(f"/games/{game.key}/referee?ask=opening"))
