"""What a hand keeps while it is corrected, given away, or typed on a poor connection."""

import pytest
from msgspec.structs import replace
from playwright.sync_api import expect

from scorekeeper.store.db.connection import db
from scorekeeper.store.db.models import Game
from scorekeeper.store.games.rule_changes import adopt
from tests.browser.table_page import TablePage, scores

pytestmark = pytest.mark.slow


def type_cards(table, words):
    table.page.locator(".field input").fill(words)


@pytest.mark.parametrize(("keys", "due"), [("Delete 0", -30), ("× 2", -70), ("4 0", 40), ("+ 5", -30)])
def test_a_saved_score_keeps_its_minus_unless_it_is_typed_afresh(page, home, keys, due):
    game = home.start("plain", ["Ann", "Bob"])
    home.enter(game, {"1.hand.1": {"score": -35}, "1.hand.2": {"score": 10}})
    table = TablePage(page, game)
    table.open(1, 1)
    table.hands(keys)
    assert scores(table, home, game) == [due, 10]


def test_digits_after_a_change_of_sign_replace_a_saved_score(page, home):
    game = home.start("plain", ["Ann", "Bob"])
    home.enter(game, {"1.hand.1": {"score": 25}, "1.hand.2": {"score": 10}})
    table = TablePage(page, game)
    table.open(1, 1)
    table.tap("Plus or minus")
    table.hands("3 0")
    assert scores(table, home, game) == [-30, 10]


def test_a_contract_that_was_just_marked_is_swapped_with_its_hand(page, home):
    game = home.start("twelve-step", ["Ann", "Bob", "Cy"])
    home.play(game, ["out", 10, 20])
    home.enter(game, {"1.made.2": False, "1.made.3": True})
    table = TablePage(page, game)
    table.open(1, 2)
    table.press(page.locator("[data-do=toggleMade]"))
    table.tap("More", "Cy")
    assert scores(table, home, game) == [0, 20, 10]
    assert home.table(game).sheet.steps == {1: 2, 2: 2, 3: 2}


def test_a_hand_that_was_counted_over_a_drop_is_given_away_without_it(page, home):
    game = home.start("indian-pool", ["Ann", "Bob", "Cy"])
    table = TablePage(page, game, way="total")
    table.tap("Ann", "First drop")
    table.press(page.locator("#pad main button.row", has_text="Bob"))
    table.keys("3 5")
    table.tap("More", "Cy")
    expect(table.heading).to_contain_text("Bob")
    table.tap("First drop")
    assert scores(table, home, game) == [0, 20, 35]


@pytest.mark.parametrize("is_offline", [False, True])
def test_a_drop_replaces_sitting_out_until_it_is_undone(page, home, is_offline):
    game = home.start("indian-pool", ["Ann", "Bob", "Cy"])
    table = TablePage(page, game, way="total")
    page.context.set_offline(is_offline)
    table.tap("Ann", "More", "Sat this round out")
    table.hands("3 0")
    table.open(1, 2)
    table.tap("First drop")
    page.context.set_offline(False)
    assert scores(table, home, game) == [0, 20, 30]
    table.undo()
    assert scores(table, home, game) == [0, 30, 30]


@pytest.mark.parametrize(
    ("corrections", "due"),
    [
        (["sat out", "First drop"], 20),
        (["35", "sat out", "First drop"], 20),
        (["35", "First drop", "sat out"], 10),
    ],
)
def test_the_later_of_a_drop_and_sitting_out_stands_with_no_connection(page, home, corrections, due):
    game = home.start("indian-pool", ["Ann", "Bob", "Cy"])
    table = TablePage(page, game, way="total")
    table.tap("Ann", "First drop")
    table.hands("1 0")
    table.saved()
    page.context.set_offline(True)
    for correction in corrections:
        table.open(1, 2)
        if correction == "35":
            table.hands("3 5")
        elif correction == "sat out":
            table.tap("More", "Sat this round out")
        else:
            # A drop that is still shown has to be taken off before it can be put on.
            if page.get_by_role("button", name=correction, pressed=True).count():
                table.tap(correction)
            table.tap(correction)
    page.context.set_offline(False)
    assert scores(table, home, game) == [0, due, 10]
    cell = home.table(game).sheet.rows[0].cells[2]
    assert cell.sat_out != bool(cell.events)


def test_words_that_may_be_a_count_are_not_guessed_at_with_no_connection(page, home):
    game = home.start()
    table = TablePage(page, game)
    table.tap("Ann", "More", "Type or say the cards")
    table.saved()
    page.context.set_offline(True)
    type_cards(table, "3 Ks")
    table.next()
    expect(table.heading).to_have_text("What is Cy holding?")
    page.context.set_offline(False)
    expect(page.get_by_role("button", name="Change it")).to_be_visible()
    assert home.table(game).sheet.rows[0].cells[2].hand is None


def test_a_second_tap_during_a_slow_reading_does_not_answer_a_doubt(page, home):
    table, readings = TablePage(page, home.start()), []
    table.tap("Ann", "More", "Type or say the cards")
    page.route("**/cards?*", lambda route: readings.append(route))
    type_cards(table, "nine kings and nine queens")
    table.next()
    table.next()
    expect(page.locator("[data-do=next]")).to_have_text("Reading the cards…")
    while len(readings) < 3:
        page.wait_for_timeout(20)
    for reading in readings:
        with page.expect_event("requestfinished", lambda request: "/cards?" in request.url):
            reading.continue_()
    expect(page.get_by_role("button", name="Yes, it’s right")).to_be_visible()
    expect(table.heading).to_have_text("What is Bob holding?")


def test_the_good_half_of_a_refused_hand_is_added_to(page, home):
    game = home.start("500", ["Ann", "Bob"])
    table = TablePage(page, game)
    table.round("Ann", "Q Q Q")
    table.tap("More", "Type or say the cards")
    table.saved()
    page.context.set_offline(True)
    type_cards(table, "three blorps")
    table.next()
    expect(page.locator("#pad .mine")).to_contain_text("Still in hand")
    type_cards(table, "two fives")
    table.next()
    expect(page.locator("#pad")).to_be_hidden()
    page.context.set_offline(False)
    table.tap("Change it")
    expect(page.locator("#pad button.box")).to_contain_text("2 cards")
    table.tap("Tap the cards")
    table.hands("K K K", "9")
    assert scores(table, home, game) == [30, 11]


def test_a_hand_whose_bonus_has_left_the_rules_is_saved_without_it(page, home):
    game = home.start("burraco", ["Ann", "Bob"])
    table, rules = TablePage(page, game, way="total"), home.table(game).rules
    home.enter(game, {"1.out": 1, "1.hand.1": {"melded": 100}})
    page.reload()
    table.open(1, 2)
    page.context.set_offline(True)
    table.tap("One Clean burraco more", "Pot not taken")
    table.hands("9 0", "2 0")
    others = {key: event for key, event in rules.events.items() if key != "no_pot"}
    with home.app.app_context():
        adopt(db.session.get_one(Game, game.id), replace(rules, events=others, out_barred_by=()))
    page.context.set_offline(False)
    expect(page.locator("#notices .bad")).to_contain_text("has no bonus or penalty “Pot not taken”")
    table.tap("Change it")
    table.hands("", "")
    assert scores(table, home, game) == [200, 270]


def test_a_slow_reading_does_not_save_a_hand_that_is_still_being_tapped(page, home):
    game = home.start("500", ["Ann", "Bob"])
    table, readings = TablePage(page, game), []
    table.round("Ann", "Q Q Q")
    table.tap("More", "Type or say the cards")
    page.route("**/cards?*", lambda route: readings.append(route))
    type_cards(table, "three kings")
    table.next()
    table.press(page.locator("#pad button.box"))
    table.tap("Tap the cards")
    table.keys("9")
    for reading in readings:
        with page.expect_event("requestfinished", lambda request: "/cards?" in request.url):
            reading.continue_()
    expect(page.locator("#pad button.box")).to_contain_text("3 cards")
    table.hands("5")
    assert scores(table, home, game) == [30, 16]


def test_a_contract_can_be_changed_while_its_hand_is_being_read(page, home):
    game = home.start("twelve-step", ["Ann", "Bob"])
    table, readings = TablePage(page, game), []
    table.tap("Ann", "More", "Type or say the cards")
    page.route("**/cards?*", lambda route: readings.append(route))
    type_cards(table, "two fives")
    table.press(page.locator("[data-do=next][value=no]"))
    table.press(page.locator("[data-do=toggleMade]"))
    page.unroute("**/cards?*")
    table.next()
    expect(page.locator("#pad")).to_be_hidden()
    table.saved()
    assert home.table(game).sheet.steps == {1: 2, 2: 2}


def test_who_went_out_is_kept_when_the_player_named_before_sat_out(page, home):
    game = home.start()
    home.play(game, [30, "out", 10, 40])
    home.enter(game, {"1.out": 1})
    table = TablePage(page, game)
    page.context.set_offline(True)
    table.open(1, 3)
    table.tap("More", "Change who went out", "Bob", "More", "Sat this round out")
    page.context.set_offline(False)
    assert scores(table, home, game)[1:] == [0, 10, 40]
    row = home.table(game).sheet.rows[0]
    assert (row.out, row.cells[1].sat_out) == (2, True)


def test_changing_a_refused_hand_leaves_the_way_of_counting_as_it_was(page, home):
    game = home.start("gin", ["Ann", "Bob"])
    table = TablePage(page, game)
    page.context.set_offline(True)
    table.round("Ann", "3")
    table.keys("K K")
    table.tap("More", "Ann")
    page.context.set_offline(False)
    table.tap("Change it")
    expect(page.locator(".field input")).to_be_visible()
    table.press(page.locator("#pad main button.row"))
    expect(page.get_by_role("button", name="Tap the cards")).to_have_attribute("aria-pressed", "true")
    assert page.evaluate("localStorage['pad-mode']") == '"cards"'


def test_a_hand_that_is_given_to_a_side_with_a_draft_changes_places_with_the_draft(page, home):
    game = home.start("canasta", sides=2)
    table = TablePage(page, game, way="total")
    table.tap("No one went out")
    table.keys("5 0")
    table.press(page.locator("#pad main button.row"))
    table.hands("2 0 0")
    table.keys("2 0")
    table.tap("More", "Ann & Cy")
    expect(table.heading).to_contain_text("Bob & Dee")
    table.hands("", "1 0")
    assert scores(table, home, game) == [180, 40]
    expect(page.locator("#notices .bad")).to_have_count(0)


def test_a_draft_is_not_asked_about_what_its_own_phone_has_undone(page, home):
    game = home.start()
    home.play(game, ["out", 30, 10, 40])
    table = TablePage(page, game, way="total")
    table.open(1, 4)
    table.keys("4 5")
    table.tap("‹ Scores")
    table.undo()
    table.saved()
    table.open(1, 4)
    table.next()
    assert scores(table, home, game) == [0, 30, 10, 45]


def test_the_notice_of_a_drop_goes_when_the_drop_is_undone(page, home):
    game = home.start("indian-pool", ["Ann", "Bob", "Cy"])
    home.play(game, ["out", 35, 10])
    table = TablePage(page, game, way="total")
    table.open(1, 2)
    table.tap("First drop")
    expect(page.locator("#notices")).to_contain_text("in place of the hand of 35")
    table.undo()
    expect(page.locator("#notices")).not_to_contain_text("in place of")
