"""Another phone changes the round while a hand is open on the pad."""

import pytest
from playwright.sync_api import expect

from tests.browser.table_page import TablePage

pytestmark = pytest.mark.slow
NAMES = ["Ann", "Bob", "Cy", "Dee"]


@pytest.fixture
def hears_only_the_slip(new_page, home):
    """Open Bob's hand on a phone that hears of the slip, and then has no signal while it is undone."""

    def hears_only_the_slip(game, slip):
        table = TablePage(new_page(home.guest(game)), way="total")
        table.page.goto(f"/games/{game.key}#1.2")
        expect(table.page.locator("#pad")).to_be_visible()
        home.enter(game, slip)
        table.hear()
        expect(table.page.locator("#heard")).to_contain_text("From another phone")
        table.page.context.set_offline(True)
        other = TablePage(new_page(home.phone), game)
        other.undo()
        other.saved()
        return table

    return hears_only_the_slip


def expect_question(table, theirs):
    table.page.context.set_offline(False)
    table.hear()
    expect(table.page.get_by_role("button", name=f"Keep theirs: {theirs}")).to_be_visible()


def test_a_hand_that_is_given_away(home, hears_only_the_slip):
    game = home.start("crummy", NAMES)
    home.play(game, ["out", 30, 10, 5])
    table = hears_only_the_slip(game, {"1.hand.3": {"held": 55}})
    table.tap("More", "Cy")
    expect_question(table, "Cy 10, Bob 30")


def test_a_canasta(home, hears_only_the_slip):
    game = home.start("canasta", NAMES)
    home.enter(game, {"1.out": 1})
    table = hears_only_the_slip(game, {"1.hand.2": {"held": 5, "melded": 400}, "1.events.2": ["mixed"]})
    table.hands("2 0 0", "2 0")
    expect_question(table, "Bob blank")


def test_a_contract(home, hears_only_the_slip):
    game = home.start("phase-10", NAMES)
    home.enter(game, {"1.out": 1})
    home.enter(game, {"1.hand.2": {"held": 60}, "1.made.2": False})
    table = hears_only_the_slip(game, {"1.made.2": True})
    table.tap("Clear")
    table.hands("3 5")
    expect_question(table, "Bob 35, missed")


def test_a_draft_that_no_longer_counts_does_not_stop_a_hand_being_given_away(new_page, home):
    game = home.start("500", NAMES)
    home.enter(game, {"1.out": 1})
    home.enter(game, {"1.hand.2": {"held": 20, "melded": 100}})
    table = TablePage(new_page(home.phone), game, way="total")
    table.open(1, 2)
    table.next()
    table.tap("Clear")
    table.keys("2 5")
    home.enter(game, {"1.out": 2, "1.hand.2": {"melded": 110}})
    table.hear()
    expect(table.page.locator("#pad")).to_contain_text("Bob went out")
    table.tap("More", "Cy")
    expect(table.sum).to_contain_text("110")
    table.tap("More", "Cy")
    table.saved()
    assert home.table(game).sheet.rows[0].cells[3].hand.melded == 110
