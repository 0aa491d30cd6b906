"""Each built-in game, played to its end on the pad."""

import pytest
from playwright.sync_api import expect

from tests.browser.table_page import TablePage

TWO, THREE = ["Ann", "Bob"], ["Ann", "Bob", "Cy"]


def basic(table):
    table.tap("Stalemate")
    table.tap("Ann", "Went rummy")
    table.hands("K K 5")
    expect(table.page.locator("tfoot")).to_contain_text("50 to go")
    table.round("Ann", "K Q J 10 9 A")
    return "Ann wins by 100"


def five_hundred(table):
    table.tap("Ann", "Type a total")
    table.hands("5 2")
    table.keys("7 6")
    table.tap("− in hand")
    table.hands("1 9")
    assert table.taps <= 11
    table.tap("No one went out", "Tap the cards")
    table.press(table.page.get_by_role("button", name="low A"))
    table.hands("2 3", "K")
    table.tap("Nothing on the table")
    table.hands("Joker")
    table.expect_totals(48, 42)
    table.tap("Ann", "Type a total")
    for hand in (["4 6 0"], ["4 7 6", "+10"]):  # more than one deck could make
        table.hands(*hand)
        table.tap("Yes, it’s right")
    expect(table.heading).to_have_text("Playing to 500")  # level at 508
    table.round("Bob", "3 0", "2 0", "+5")
    return "Bob wins by 15"


def gin(table):
    table.tap("Ann", "Type a total")
    table.hands("3", "2 1")
    assert table.taps <= 7
    expect(table.page.locator("#guide")).to_contain_text("21 − 3 = 18")
    table.tap("Void hand")
    table.round("Bob", "1 1")
    expect(table.page.locator("#pad .note")).to_have_text("11 is too much to knock: the limit is 10.")
    table.tap("Rub out")
    table.hands("0", "7")
    table.tap("Ann", "Big gin")
    table.hands("3 0")
    table.tap("Sheet")
    expect(table.page.locator(".sheet")).to_contain_text("Shutout bonus")
    return "Ann wins by 382"


def oklahoma(table):
    table.tap("Which card was turned up?")
    table.keys("hearts A")
    expect(table.page.locator("#upcard")).to_contain_text("gin only")
    table.tap("Bob", "Gin")
    table.hands("K")
    table.tap("Ann")
    table.keys("9 spades")
    table.hands("2", "K K K K Q Q Q Q")
    return "Ann wins by 221"


def three_thirteen(table):
    table.tap("Ann")
    expect(table.page.locator("#pad")).to_contain_text("one more turn")
    expect(table.page.locator(".face.wild")).to_have_attribute("aria-label", "3")
    table.tap("No cards to count")
    for _ in range(10):
        table.round("Ann", "2")
    return "Ann wins by 20"


def contract(table):
    for _ in range(6):
        table.round("Ann", "2", "A")
    table.tap("Bob", "Type a total")
    table.hands("9 0", "8 0")
    return "Bob wins by 78"


def liverpool(table):
    table.tap("Cy: Exact cut")
    for _ in range(6):
        table.round("Ann", "2", "3")
    table.tap("Ann", "Type a total")
    table.hands("9 0", "3 0")
    return "Cy wins by 2"


def shanghai(table):
    for buys in range(4):
        table.tap(f"Bob buys {buys}/3")
    expect(table.page.locator("#notices")).to_contain_text("Bob has no buys left")
    table.tap("Ann", "Shanghai", "Shanghai with no joker")
    table.hands("2", "K")
    expect(table.page.get_by_role("button", name="Bob buys 0/3")).to_be_visible()
    for _ in range(9):
        table.round("Ann", "2", "K")
    return "Ann wins by 100"


def kalooki(table):
    table.tap("Ann", "Down and out", "red A")
    table.hands("", "Joker")
    for _ in range(8):
        table.round("Ann", "2", "2")
    return "Ann wins by 18"


def twelve_step(table):
    table.tap("Ann")
    table.keys("K")
    table.tap("Missed the contract")
    expect(table.page.locator(".contract")).to_contain_text(["2: a set and a run of 4", "1: two sets"])
    for _ in range(11):
        table.round("Bob", "K")
    return "Ann wins"


EVENINGS = {
    "basic": (basic, TWO),
    "500": (five_hundred, TWO),
    "gin": (gin, TWO),
    "oklahoma": (oklahoma, TWO),
    "three-thirteen": (three_thirteen, TWO),
    "contract": (contract, THREE),
    "liverpool": (liverpool, THREE),
    "shanghai": (shanghai, THREE),
    "kalooki": (kalooki, THREE),
    "twelve-step": (twelve_step, TWO),
}


@pytest.mark.parametrize("key", EVENINGS)
def test_a_game_is_played_to_its_end(page, home, key):
    play, names = EVENINGS[key]
    table = TablePage(page, home.start(key, names))
    expect(table.heading).to_have_text(play(table))


def test_a_correction_moves_the_end_both_ways(page, home):
    game = home.start("basic", TWO)
    home.play(game, ["out", 60], [70, "out"], ["out", 10])
    table = TablePage(page, game)
    table.open(1, 2)
    table.tap("Type a total")
    table.hands("1 0 6")
    table.tap("Yes, it’s right")
    expect(table.heading).to_have_text("Ann wins by 106")
    table.tap("Sheet")
    expect(page.locator(".uncounted")).to_have_count(2)
    page.wait_for_load_state()
    table.open(1, 2)
    table.hands("1 6")
    table.expect_totals(26, 70)
    expect(page.locator("#ask")).to_have_text("Who went out?")
