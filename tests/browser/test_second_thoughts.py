"""Corrections that are left half done, cross with another phone's, or are made with no connection."""

import pytest
from playwright.sync_api import expect

from tests.browser.table_page import TablePage, scores

pytestmark = pytest.mark.slow


@pytest.fixture
def game(home):
    game = home.start()
    home.play(game, ["out", 30, 10, 40])
    return game


def hear_news_under_a_finger(page, selector, change):
    page.locator(selector).first.hover()
    page.mouse.down()
    version = change().game.version
    page.evaluate("dispatchEvent(new Event('online'))")
    page.wait_for_function(
        "(version) => JSON.parse(localStorage.news ?? 'null')?.state.version === version", arg=version, polling=20
    )
    page.mouse.up()


def test_news_that_comes_under_a_finger_is_shown_when_it_lifts(page, home, game):
    table = TablePage(page, game)
    hear_news_under_a_finger(page, "h1", lambda: home.play(game, [5, "out", 5, 5]))
    table.expect_totals(5, 30, 15, 45)


def test_a_tap_never_overwrites_news_that_came_under_the_finger(page, home, game):
    TablePage(page, game)
    hear_news_under_a_finger(page, ".say-out", lambda: home.enter(game, {"2.out": 2}))
    expect(page.get_by_role("button", name="Keep theirs: Bob went out")).to_be_visible()
    assert home.table(game).sheet.current.out == 2


def test_undo_takes_back_the_entry_that_it_names(page, home, game):
    table = TablePage(page, game)
    hear_news_under_a_finger(page, "#undo button", lambda: home.enter(game, {"1.hand.2": {"held": 35}}))
    assert scores(table, home, game) == [0, 35, 10, None]


def test_a_correction_is_not_left_behind_by_going_on_to_another(page, home, game):
    table = TablePage(page, game)
    table.open(1, 2)
    table.keys("K")
    table.press(page.locator("#pad .row", has_text="Cy"))
    table.keys("A")
    table.tap("Next: Bob", "Save")
    assert scores(table, home, game) == [0, 40, 25, 40]


def test_a_correction_that_was_never_saved_says_so_and_can_be_forgotten(page, game):
    table = TablePage(page, game)
    table.open(1, 2)
    table.keys("K")
    table.tap("‹ Scores")
    table.open(1, 2)
    expect(page.locator("#pad .note")).to_have_text("This count is not saved yet. The sheet has 30 for Bob.")
    table.tap("More", "Forget my changes")
    expect(table.sum).to_have_text("30")
    expect(page.locator("#pad .note")).to_have_count(0)


def test_the_pad_says_what_another_phone_has_entered(page, home, game):
    table = TablePage(page, game)
    table.tap("Ann")
    table.keys("K")
    home.enter(game, {"2.hand.2": {"held": "A 5"}})
    expect(page.locator("#pad .note")).to_have_text("The sheet now has 20 for Bob.")
    expect(table.sum).to_have_text("10")


def test_rubbing_out_what_was_on_the_table_is_a_correction(page, home):
    game = home.start("500", ["Bob", "Dee"])
    home.enter(game, {"1.out": 1, "1.hand.1": {"melded": 52}, "1.hand.2": {"melded": 76, "held": 19}})
    table = TablePage(page, game)
    table.open(1, 2)
    table.tap("Delete", "Delete", "Next: in hand", "Yes, it’s right", "Save")
    assert scores(table, home, game) == [52, -19]


def test_looking_at_a_hand_leaves_no_draft(page, home):
    game = home.start("500", ["Bob", "Dee"])
    home.enter(game, {"1.out": 1, "1.hand.1": {"melded": 52}, "1.hand.2": {"melded": 76, "held": 19}})
    table = TablePage(page, game)
    table.open(1, 2)
    table.tap("Next: in hand", "‹ Scores")
    table.open(1, 1)
    expect(page.locator("#pad button.row")).to_have_text("Dee76 − 1957")


def test_a_hand_that_is_given_away_takes_its_contract_with_it(page, home):
    game = home.start("twelve-step", ["Ann", "Bob", "Cy"])
    home.play(game, ["out", 10, 90])
    home.enter(game, {"1.made.2": True})
    table = TablePage(page, game)
    table.open(1, 2)
    table.tap("More", "Cy")
    assert scores(table, home, game) == [0, 90, 10]
    assert home.table(game).sheet.steps == {1: 2, 2: 1, 3: 2}


def test_the_pad_moves_on_from_a_player_who_has_left(page, home, game):
    table = TablePage(page, game)
    table.tap("Ann")
    home.enter(game, {"2.seats": [1, 3, 4]})
    expect(table.heading).to_have_text("What is Cy holding?")


def test_a_round_reopened_with_no_connection_does_not_show_the_next_ones_contract(page, game):
    table = TablePage(page, game)
    page.context.set_offline(True)
    table.undo()
    expect(table.heading).to_have_text("Round 1 is open again")
    table.tap("Dee")
    table.hands("K")
    expect(table.heading).to_have_text("A run of 4 and a set")
    table.expect_totals(0, 30, 10, 10)


def test_the_cost_of_sitting_out_waits_for_the_connection(page, home, game):
    home.enter(game, {"2.hand.4": {"sat_out": True}})
    table = TablePage(page, game)
    page.context.set_offline(True)
    table.round("Ann", "K", "A")
    table.expect_totals(0, 40, 25, "…")
    page.context.set_offline(False)
    assert scores(table, home, game, 2) == [0, 10, 15, 15]


def test_running_totals_can_be_put_away(page, game):
    table = TablePage(page, game)
    table.tap("Sheet", "Running totals")
    expect(table.cell(1, 2)).to_contain_text("= 30")
    table.tap("Hide running totals")
    expect(table.cell(1, 2)).to_have_text("30")


def test_news_leaves_the_sheet_where_its_reader_put_it(page, home, game):
    home.play(game, *[["out", 5, 5, 5]] * 5)
    table, sheet = TablePage(page, game), page.locator(".sheet")
    table.tap("Sheet")
    assert sheet.evaluate("(sheet) => sheet.scrollTop") > 0
    sheet.evaluate("(sheet) => sheet.scrollTo(0, 0)")
    home.enter(game, {"7.hand.2": {"held": 100}})
    table.expect_totals(0, 155)
    assert sheet.evaluate("(sheet) => sheet.scrollTop") == 0


def test_changing_the_knocker_checks_the_limit_at_once(page, home):
    game = home.start("gin", ["Ann", "Bob"])
    home.enter(game, {"1.out": 1, "1.hand.1": {"held": 3}, "1.hand.2": {"held": 21}})
    table = TablePage(page, game)
    table.open(1, 1)
    table.tap("Hand 1 · Ann knocked ▾", "Bob")
    expect(page.locator("#pad .note")).to_have_text("21 is too much to knock: the limit is 10.")
    table.saved()
    table.tap("Hand 1 · Bob knocked ▾", "Ann")
    expect(page.locator("#pad")).to_be_hidden()
    table.expect_totals(18, 0)


def test_the_pad_and_the_result_say_when_a_correction_has_ended_the_game(page, home):
    game = home.start("basic", ["Ann", "Bob"])
    home.play(game, ["out", 30])
    table = TablePage(page, game)
    table.tap("Bob")
    table.keys("K")
    table.saved()
    home.enter(game, {"1.hand.2": {"held": 100}})
    expect(page.locator("#pad .note")).to_have_text("The game ended before this round did.")
    table.next()
    expect(page.locator(".result .note")).to_have_text("The game ended before hand 2 did, so that is not counted.")


def test_a_total_below_zero_is_turned_back_on_the_pad(page, home):
    game = home.start({"preset": "crummy", "values": {"Jd": -10}})
    table = TablePage(page, game)
    table.tap("Ann")
    table.keys("J♦")
    table.tap("Type a total")
    table.hands("+5")
    expect(page.locator("#pad .note")).to_contain_text("can’t be less than 0")


def test_a_drop_moves_with_its_hand_and_gives_way_to_one_that_is_counted(page, home):
    game = home.start("indian-pool", ["Ann", "Bob", "Cy"])
    table = TablePage(page, game, way="total")
    table.round("Ann", "3 3")
    table.tap("First drop")
    table.open(1, 2)
    table.tap("More", "Cy")
    assert scores(table, home, game) == [0, 20, 33]
    table.open(1, 2)
    table.hands("4 5")
    assert scores(table, home, game) == [0, 45, 33]


def test_the_pad_shows_what_a_drop_costs(page, home):
    table = TablePage(page, home.start("indian-pool", ["Ann", "Bob", "Cy"]), way="total")
    table.tap("Ann", "Wrong show")
    expect(page.locator("#pad main .row", has_text="Bob").locator(".big")).to_have_text("80")


def test_a_drop_is_saved_in_a_game_with_counters(page, home):
    game = home.start({"preset": "indian-pool", "events": {"slip": {"points": 5, "most": 3}}}, ["Ann", "Bob"])
    table = TablePage(page, game, way="total")
    table.tap("Ann", "One slip more", "First drop")
    table.next()
    assert scores(table, home, game) == [0, 25]


def test_big_gin_moves_with_its_hand(page, home):
    game = home.start("gin", ["Ann", "Bob"])
    table = TablePage(page, game, way="total")
    table.tap("Ann", "Big gin")
    table.hands("2 1")
    due = scores(table, home, game)
    table.open(1, 2)
    table.tap("More", "Change who knocked", "Bob", "More", "Ann")
    assert scores(table, home, game) == due[::-1]


@pytest.mark.parametrize("is_offline", [False, True])
def test_the_table_is_told_when_whoever_went_out_has_a_drop(page, home, is_offline):
    game = home.start("indian-pool", ["Ann", "Bob", "Cy"])
    table = TablePage(page, game, way="total")
    page.context.set_offline(is_offline)
    table.tap("Ann", "First drop")
    if not is_offline:
        table.saved()
    table.tap("More", "Change who went out", "Bob")
    table.hands("5", "7")
    page.context.set_offline(False)
    expect(page.locator("#notices")).to_contain_text("“First drop” counts for Bob, who also went out.")
    table.open(1, 2)
    table.tap("First drop")
    assert scores(table, home, game) == [5, 0, 7]
    expect(page.locator("#notices")).to_be_empty()


def hear_of(table, changed):
    table.hear()
    heard = "(version) => JSON.parse(localStorage.news ?? 'null')?.state.version === version"
    table.page.wait_for_function(heard, arg=changed.game.version, polling=20)


def test_a_hand_that_another_phone_has_just_given_away_is_shown_afresh(page, home, game):
    table = TablePage(page, game, way="total")
    table.open(1, 2)
    table.tap("More")
    hear_of(table, home.enter(game, {"1.hand.2": {"held": 10}, "1.hand.3": {"held": 30}}))
    table.tap("Cy")
    expect(page.locator("#pad")).to_contain_text("Another phone has just changed Bob’s hand. Look, and choose")
    assert scores(table, home, game) == [0, 10, 30, 40]


@pytest.mark.parametrize(
    ("news", "cy_has", "due"),
    [
        ({"1.hand.2": {"held": 10}, "1.hand.3": {"held": 30}}, "30", [0, 10, 35, 40]),
        ({"1.hand.2": {"held": 40}, "1.hand.4": {"held": 30}}, "10", [0, 40, 35, 30]),
        ({"1.hand.2": {"held": 20}, "1.hand.3": None}, "a blank", [0, 20, 35, 40]),
    ],
)
def test_a_new_count_that_is_given_away_leaves_what_another_phone_has_put_in_its_place(
    page, home, game, news, cy_has, due
):
    table = TablePage(page, game, way="total")
    table.open(1, 2)
    table.keys("3 5")
    hear_of(table, changed := home.enter(game, news))
    table.tap("More", "Cy")
    expect(page.locator("#pad .note")).to_contain_text(f"The sheet has {cy_has} for Cy.")
    assert home.table(game).game.version == changed.game.version
    table.next()
    assert scores(table, home, game) == due


def test_a_count_that_is_given_to_whoever_went_out_is_saved_as_the_pad_shows_it(page, home):
    game = home.start("500", ["Ann", "Bob"])
    home.enter(game, {"1.out": 1, "1.hand.1": {"melded": 50}, "1.hand.2": {"held": 20, "melded": 100}})
    table = TablePage(page, game, way="total")
    table.open(1, 2)
    table.next()
    table.keys("2 5")
    hear_of(table, home.enter(game, {"1.hand.2": {"held": 10, "melded": 70}}))
    table.tap("More", "Ann")
    expect(table.sum).to_have_text("100")
    table.next()
    assert scores(table, home, game) == [100, 60]


def test_two_new_counts_change_places_unsaved_when_another_phone_has_swapped_their_hands(page, home, game):
    table = TablePage(page, game, way="total")
    table.open(1, 3)
    table.keys("1 5")
    table.press(page.locator("#pad .row", has_text="Bob"))
    table.keys("3 5")
    hear_of(table, home.enter(game, {"1.hand.2": {"held": 10}, "1.hand.3": {"held": 30}}))
    table.tap("More", "Cy", "Next: Bob", "Save")
    assert scores(table, home, game) == [0, 15, 35, 40]


def test_an_unsaved_correction_changes_places_in_a_round_that_is_complete(page, home, game):
    table = TablePage(page, game, way="total")
    table.open(1, 3)
    table.keys("1 5")
    table.press(page.locator("#pad .row", has_text="Bob"))
    table.tap("More", "Cy")
    expect(page.locator("#pad .note")).to_have_text("This count is not saved yet. The sheet has 10 for Bob.")
    table.next()
    assert scores(table, home, game) == [0, 15, 30, 40]


def test_using_mine_stores_the_counters_that_the_pad_showed(page, home):
    game = home.start("canasta", ["Ann", "Bob"])
    home.enter(game, {"1.out": 1, "1.hand.1": {"melded": 300}, "1.events.1": ["mixed"]})
    home.enter(game, {"1.hand.2": {"melded": 200, "held": 20}})
    table = TablePage(page, game, way="total")
    table.open(1, 2)
    hear_of(table, home.enter(game, {"1.events.2": ["mixed"]}))
    table.hands("2 5 0")
    expect(page.locator("#pad h1 output")).to_have_text("530")
    table.next()
    page.get_by_role("button", name="Use mine").click()
    assert scores(table, home, game)[1] == 530
