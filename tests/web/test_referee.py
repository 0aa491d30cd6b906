"""The referee's page, as plain forms."""

import logging
import re
from html import unescape

import pytest

from scorekeeper.rummy.log.slots import Slot
from scorekeeper.rummy.rules.presets import presets
from scorekeeper.rummy.sheet import Hand
from scorekeeper.store.access.rate_limits import count
from scorekeeper.store.db.connection import db
from scorekeeper.store.db.models import Family
from scorekeeper.store.families.family import change_family
from scorekeeper.web.guard import HARD_QUESTIONS
from tests.cast import text_of

TWO = ("Ann", "Bob")
DEFENDER = "8h 9h Ks Kd Kc 2c 3d As 4s Jd"


def ask(home, game, query="", **cards):
    return home.phone.send(f"/games/{game.key}/referee?{query}", cards)


def press(phone, page, label):
    """Sends the form that holds this button."""
    for action, body in re.findall(r'<form [^>]*?action="([^"]+)"(.*?)</form>', page.text, re.S):
        if button := re.search(rf"<button([^>]*)>{label}<", body):
            fields = re.findall(r'name="([^"]+)" value="([^"]*)"', body.partition("<div><button")[0] + button[1])
            return phone.post(unescape(action), data={name: unescape(value) for name, value in fields})
    raise AssertionError(f"No button says {label}: {text_of(page)}")


def links(page):
    return {text: unescape(href) for href, text in re.findall(r'<a [^>]*href="([^"]+)"[^>]*>([^<]+)<', page.text)}


def hide_my_hand(home):
    with home.app.app_context():
        family = db.session.get_one(Family, home.family.id)
        change_family(family, name=family.name, time_zone="UTC", hides_my_hand=True)


@pytest.mark.parametrize("key", [key for key in presets() if key != "plain"])
def test_every_question_works_for_every_preset_with_no_game(stranger, key):
    nines, tens = (" ".join(rank + suit for suit in presets()[key].rules.cards.suits[:3]) for rank in ("9", "10"))
    for mode in ("meld", "contract", "opening", "layoff", "hand"):
        assert stranger.get(f"/referee/{key}?ask={mode}").status_code == 200
        cards = {"cards": nines, "meld": tens, "melds": tens}
        page = stranger.send(f"/referee/{key}?ask={mode}", cards)
        assert 'class="box verdict' in page.text and "can’t be judged" not in page.text
    assert presets()[key].rules.name in text_of(stranger.get(f"/referee/{key}?choose=1"))


def test_a_game_or_round_that_does_not_exist_is_not_found(stranger, home):
    game = home.start()
    assert stranger.get("/referee/poker").status_code == 404
    assert stranger.get("/referee/crummy?round=8").status_code == 404
    assert stranger.get(f"/games/{game.key}/referee").status_code == 404
    for query in ("round=99", "count=9&round=1", "count=0&round=1", "count=1"):
        assert home.phone.get(f"/games/{game.key}/referee?{query}").status_code == 404


def test_the_referee_knows_the_round_and_the_familys_rules(home):
    game = home.start("three-thirteen")
    assert "Not a meld" in text_of(ask(home, game, cards="9h 4c Jh"))
    home.play(game, ["out", 5, 5, 5])
    assert "Yes, a run" in text_of(ask(home, game, cards="9h 4c Jh"))
    assert "A run, but" in text_of(ask(home, home.start({"preset": "crummy", "ace": "either"}), cards="Ah 2c 3h 4h"))


def test_a_finished_game_is_judged_by_its_last_round(home):
    game = home.start()
    home.play(game, *[["out", 5, 5, 5]] * 7)
    assert "Round 7" in text_of(ask(home, game, cards="5h 5d 5s"))


def test_each_reading_is_drawn_with_what_its_wilds_stand_for(home):
    page = ask(home, home.start(), cards="nine of hearts, ten of hearts, jack of hearts and a joker")
    assert "joker as queen of hearts" in page.text and "joker as 8 of hearts" in page.text
    assert "A run, but no use in this round The contract is two sets." in text_of(page)


def test_more_copies_than_this_tables_decks_hold_is_a_warning(home):
    assert "hold only 2" in text_of(ask(home, home.start(), cards="5h 5h 5h"))
    assert "hold only" not in text_of(ask(home, home.start(names=list("ABCDE")), cards="5h 5h 5h"))


@pytest.mark.parametrize(
    ("typed", "said"), [("5h <b>banana", "banana"), ("5h " * 61, "60"), ("5h " * 40 + "/" + " 6h" * 21, "60")]
)
def test_what_is_not_cards_is_named_and_kept(home, typed, said):
    page = ask(home, home.start(), cards=typed)
    assert page.status_code == 422 and said in text_of(page)
    assert "<b>banana" not in page.text and typed in unescape(page.text)


def test_a_refusal_links_to_the_rule_and_the_family_may_allow_it(home):
    game = home.start()
    found = links(ask(home, game, cards="Ah 2c 3h 4h"))
    book, _, anchor = found["Our rule: runs"].partition("#")
    assert f'id="{anchor}"' in home.phone.get(book).text
    assert "/referee" in home.phone.send(found["We allow this"]).location
    assert "A run, but" in text_of(ask(home, game, cards="Ah 2c 3h 4h"))


def test_a_guest_may_ask_but_not_change_the_rules(home):
    game = home.start()
    said = text_of(home.guest(game).send(f"/games/{game.key}/referee", {"cards": "Ah 2c 3h 4h"}))
    assert "Other tables say" in said and "We allow this" not in said


@pytest.mark.parametrize(
    "typed",
    ["5h 5d 5s / Kh Kc joker", "5 5 5; K K *", "5h 5d 5s, Kh Kc jk", "three fives next two kings and a joker"],
)
def test_melds_are_parted_as_people_type_and_dictate_them(home, typed):
    assert "Yes, that is the contract" in text_of(ask(home, home.start(), "ask=contract", melds=typed))


def test_melds_run_together_are_not_guessed_at(home):
    assert "Where does each meld end?" in text_of(ask(home, home.start(), "ask=contract", melds="5 5 5 K K K"))


def test_a_contract_can_mark_a_player_as_down(home):
    game = home.start()
    assert "Mark as down" not in text_of(ask(home, game, "ask=contract", melds="5 5 5 / 5 5 5"))
    assert press(home.phone, ask(home, game, "ask=contract", melds="5 5 5 / K K K"), "Cy").status_code == 303
    assert [seat for seat, cell in home.table(game).sheet.current.cells.items() if cell.made] == [3]


def test_where_contracts_differ_the_referee_asks_whose(home):
    game = home.start("twelve-step")
    home.play(game, ["out", 5, 5, 5])
    melds = "5 5 5 / K K K"
    assert "Whose contract?" in text_of(ask(home, game, "ask=contract", melds=melds))
    assert "Not the contract" in text_of(ask(home, game, "ask=contract&seat=1", melds=melds))
    assert text_of(ask(home, game, "ask=contract&seat=2", melds=melds)).count("Mark as down Bob A set") == 1
    assert "Only for Ann" in text_of(ask(home, game, cards="5h 6h 7h 8h"))


def test_a_meld_just_checked_is_one_tap_from_laying_off(home):
    said = text_of(press(home.phone, ask(home, home.start(), cards="5h joker 7h 8h"), "Lay off"))
    assert "What would fit 4 ♥︎ 6 ♥︎ 9 ♥︎ So would any wild." in said


@pytest.mark.parametrize(
    ("rules", "said"),
    [
        ("crummy", "The joker is freed, and may stay with this meld or move to another."),
        ("kalooki", "The joker is replaced, but must stay with this meld."),
        ("twelve-step", "must be played at once. But no one may free a wild from their own meld."),
    ],
)
def test_a_lay_off_says_what_becomes_of_the_wild(home, rules, said):
    assert said in text_of(ask(home, home.start(rules), "ask=layoff", meld="5h joker 7h 8h", cards="6h"))


def test_a_meld_that_reads_both_ways_is_asked_about(home):
    page = ask(home, home.start("contract"), "ask=layoff", meld="9h joker joker joker", cards="9s")
    assert "Yes, it fits" in text_of(press(home.phone, page, "A set"))
    assert "It doesn’t fit" in text_of(press(home.phone, page, "A run"))


RUNS = "3h 4h 5h 6h / 8s 9s 10s Js / 3d 4d 5d 6d"


@pytest.mark.parametrize(
    ("place", "cards", "tone", "ruling"),
    [
        ("crummy?round=7&ask=layoff", {"meld": "5h 6h 7h 8h", "cards": "9h"}, "no", "No laying off in this round"),
        ("three-thirteen?ask=layoff", {"meld": "5h 6h 7h", "cards": "8h"}, "no", "No laying off in this game"),
        ("gin?ask=layoff", {"meld": "5h 6h 7h", "cards": "8h"}, "yes", "Yes, it fits after a knock"),
        ("crummy?round=2", {"cards": "5h to 8h"}, "yes", "Yes, a run"),
        ("crummy?round=5", {"cards": "5h to 8h"}, "no", "A run, but no use in this round"),
        ("crummy?round=7&ask=contract", {"melds": RUNS}, "open", "That is not a whole hand"),
        ("crummy?round=7&ask=hand", {"cards": RUNS}, "open", "That is not a whole hand"),
        ("crummy?round=7&ask=hand", {"cards": f"{RUNS} 7d 8d"}, "yes", "Yes, you can go down"),
        ("crummy?round=7&ask=hand", {"cards": f"{RUNS} 7d Kc"}, "no", "One card short"),
    ],
)
def test_the_first_line_is_the_answer_for_this_game_and_round(stranger, place, cards, tone, ruling):
    assert first_line(stranger.send(f"/referee/{place}", cards)) == (tone, ruling)


def first_line(page):
    return re.search(r'verdict (\w+)">.*?<h2>(.*?)</h2>', page.text, re.S).groups()


def test_a_run_that_the_contract_asks_for_is_a_run_in_that_round(home):
    game = home.start({"preset": "crummy", "rounds": [{"deal": 7, "contract": "R3 S3"}]})
    assert first_line(ask(home, game, cards="4h 5h 6h")) == ("yes", "Yes, a run in this round")
    assert "needs at least 3 cards" in text_of(ask(home, game, cards="4h 5h"))


def test_a_joker_is_drawn_at_either_end_of_a_run(home):
    page = ask(home, home.start(), "ask=layoff", meld="6s 7s 8s 9s", cards="joker")
    assert "joker as 5 of spades" in page.text and "joker as 10 of spades" in page.text


def test_a_dash_between_two_cards_is_asked_about(stranger):
    assert "two cards, or a run of 4?" in text_of(stranger.send("/referee/gin", {"cards": "5h-8h"}))


def test_hiding_my_hand_covers_the_referee_with_no_game(home, stranger):
    guest = home.guest(home.start())
    hide_my_hand(home)
    for phone, offered in ((home.phone, False), (guest, False), (stranger, True)):
        assert ("My hand" in phone.get("/referee/crummy?ask=hand").text) == offered


@pytest.mark.parametrize(
    ("place", "cards", "said"),
    [
        ("crummy?", "7d 7s joker 9s 9c 2h Kd 4c", "Yes, you can go down"),
        ("crummy?", "7d 7s 7c 9s 9c 3h Kd", "One card short For example, the 9"),
        ("gin?", "Ah 2h 3h 7s 7d 7c 9c 10c Jc Kd 4s", "You may knock Discard the K♦, which leaves 4 deadwood."),
        ("gin?", "Ah 2h 3h 7s 7d 7c 9c 10c Kc Kd 4s", "You can’t knock yet"),
        ("gin?", "Ah 2h 3h 7s 7d 7c 9c 10c Jc Qc Kd", "Gin Discard the K♦"),
        ("gin?", "Ah 2h 3h 7s 7d 7c 9c 10c Jc Qc Kc", "Big gin"),
        ("gin?", "Ah 2h 3h 4d", "That is 4 cards, and a whole hand has 10."),
        ("oklahoma?", "Ah 2h 3h 7s 7d 7c 9c 10c Jc Ad", "if the first upcard was the 2 or higher"),
        ("three-thirteen?", "9h 9d 3c Kd", "Discard the K♦, and you are out."),
        ("basic?", "9h 9d 9c Kd 2s", "Left in hand: 12 points"),
    ],
)
def test_my_hand_says_what_can_be_made_of_it(stranger, place, cards, said):
    assert said in text_of(stranger.send(f"/referee/{place}ask=hand", {"cards": cards}))


def test_a_hand_is_not_stored_logged_or_put_in_a_link(home, caplog):
    game = home.start()
    before = home.table(game).log.entries
    with caplog.at_level(logging.DEBUG):
        page = ask(home, game, "ask=hand", cards="7d 7s joker 9s 9c 2h Kd 4c")
    assert "Yes, you can go down" in text_of(page)
    assert home.table(game).log.entries == before
    assert "joker" not in caplog.text + str(page.headers) + str(
        re.findall(r'(?:href|action|hx-post)="[^"]*"', page.text)
    )
    assert page.headers["Cache-Control"] == "no-store" and "data-checked" not in page.text
    assert "verdict" not in home.phone.get(f"/games/{game.key}/referee?ask=hand&cards=7d+7s+7c").text


def test_a_family_can_hide_my_hand(home):
    game = home.start("gin", TWO)
    hide_my_hand(home)
    said = text_of(ask(home, game, "ask=hand", cards=DEFENDER))
    assert "My hand" not in said and "Deadwood" not in said
    assert ask(home, game, "count=1&round=1", cards=DEFENDER).status_code == 404


def test_counting_the_defender_lays_off_and_records_only_the_deadwood(home):
    game = home.start("gin", TWO)
    home.enter(game, {"1.out": 1, "1.hand.1": Hand("3")})
    assert "No lay-offs are counted yet" in text_of(ask(home, game, "count=2&round=1", cards=DEFENDER))
    page = ask(home, game, "count=2&round=1", cards=DEFENDER, melds="5h 6h 7h / Qs Qd Qc")
    assert press(home.phone, page, "Write 20 for Bob").status_code == 303
    table = home.table(game)
    assert sorted(table.log.facts[Slot("hand", 1, 2)].held.split()) == ["2c", "3d", "4s", "As", "Jd"]
    assert table.sheet.totals == {1: 17, 2: 0}


def test_nothing_is_laid_off_on_gin(home):
    game = home.start("gin", TWO)
    home.enter(game, {"1.out": 1, "1.hand.1": Hand(0)})
    page = ask(home, game, "count=2&round=1", cards=DEFENDER, melds="5h 6h 7h")
    assert "Write 37 for Bob" in text_of(page) and "Knocker’s melds" not in text_of(page)


def test_melds_that_take_the_knockers_whole_hand_are_gin(home):
    game = home.start("gin", TWO)
    home.enter(game, {"1.out": 1})
    page = ask(home, game, "count=2&round=1", cards=DEFENDER, melds="5h 6h 7h / Qs Qd Qc / 5c 6c 7c 8c")
    assert "nothing is laid off. Write 37 for Bob" in text_of(page)


def test_a_knockers_whole_hand_is_not_taken_for_gin(home):
    game = home.start("gin", TWO)
    home.enter(game, {"1.out": 1})
    cards, melds = "4h 5h 7h Qc Kc 2s 3s 4s 8d 8s", "Ah 2h 3h / 7s 7d 7c / 9c 10c Jc / 4d"
    said = text_of(ask(home, game, "count=2&round=1", cards=cards, melds=melds))
    assert "Write 16 for Bob" in said and "The knocker’s deadwood" in said
    said = text_of(ask(home, game, "count=2&round=1", cards=cards, melds=melds.replace("/ 4d", "4d")))
    assert "Where does each meld end?" in said and "Write" not in said


def test_a_hand_that_is_not_whole_is_offered_no_score(home):
    game = home.start("gin", TWO)
    home.enter(game, {"1.out": 1})
    said = text_of(ask(home, game, "count=1&round=1", cards="Ah 2h 3h 7s 7d 7c 9c 10c Jc"))
    assert "That is 9 cards, and a whole hand has 10." in said and "Write" not in said


def test_counting_the_knocker_finds_big_gin_and_refuses_too_much_deadwood(home):
    game = home.start("gin", TWO)
    home.enter(game, {"1.out": 1, "1.hand.2": Hand(10)})
    said = text_of(ask(home, game, "count=1&round=1", cards=DEFENDER))
    assert "too much to knock" in said and "Write" not in said
    page = ask(home, game, "count=1&round=1", cards="Ah 2h 3h 7s 7d 7c 9c 10c Jc Qc Kc")
    press(home.phone, page, "Write big gin for Ann")
    assert home.table(game).sheet.totals[1] == 41
    press(home.phone, ask(home, game, "count=1&round=1", cards="Ah 2h 3h 7s 7d 7c 9c 10c Jc Qc"), "Write 0 for Ann")
    assert home.table(game).sheet.totals[1] == 35


def test_a_counted_hand_uses_its_own_rounds_wild(home):
    game = home.start("three-thirteen", TWO)
    home.play(game, ["out", 5], ["out", 5])
    press(home.phone, ask(home, game, "count=2&round=2", cards="4h 4d Ks 2c"), "Write 2 for Bob")
    assert home.table(game).sheet.totals[2] == 7


def test_strangers_questions_are_limited_and_cost_a_table_nothing(home, stranger, app):
    with app.app_context():
        count(HARD_QUESTIONS, "127.0.0.1", HARD_QUESTIONS.per_address.most)
    assert "The referee is busy" in text_of(stranger.send("/referee/crummy", {"cards": "5 5 5"}))
    assert "Yes, a set" in text_of(ask(home, home.start(), cards="5 5 5"))


def test_the_meld_at_fault_is_named_and_marked_without_a_script(home):
    page = ask(home, home.start(), "ask=contract", melds="5h 5d 5s / Kc Qc Kd")
    assert "The fault is in meld 2." in text_of(page)
    assert "queen of clubs" in re.search(r'class="fault">(.*?)</div>', page.text, re.S)[1]


def test_deadwood_is_drawn_in_order(stranger):
    page = stranger.send("/referee/gin?ask=hand", {"cards": "Jd 4s Ks Kd Kc 2c"})
    assert 'aria-label="2 of clubs, 4 of spades, jack of diamonds"' in page.text
