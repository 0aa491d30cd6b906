"""Reading, searching and printing the rule book in Chromium."""

import re

import pytest
from playwright.sync_api import expect

from scorekeeper.rummy.rules.presets import presets
from tests.browser.looks import assert_sound

CABIN = {"preset": "crummy", "name": "Cabin", "values": {"joker": 50}, "ace": "either", "notes": "Loser makes tea."}
LONGEST = {
    "preset": "shanghai",
    "name": "The very long game that we play at the lake when it rains",
    "rounds": [{"deal": 12, "contract": "S3 S4 R4 R5", "buys": 1 + number % 3} for number in range(40)],
    "events": {f"e{number}": {"label": f"Our bonus number {number}", "points": 5} for number in range(10)},
}


def printed_pages(page, paper="Letter"):
    return len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper)))


def test_a_search_leads_to_the_rule_with_scripts_off(new_page):
    page = new_page(java_script_enabled=False)
    page.goto("/rules/")
    page.get_by_role("link", name="Crummy Rummy").click()
    page.get_by_role("searchbox").fill("may I")
    page.keyboard.press("Enter")
    page.locator(".found a").first.click()
    expect(page.get_by_role("heading", name="Buying")).to_be_in_viewport()


@pytest.mark.slow
def test_the_book_opens_at_this_round_and_is_sound(home, page):
    game = home.start(CABIN)
    home.play(game, ["out", 5, 10, 15])
    page.goto(f"/games/{game.key}/rules")
    expect(page.get_by_role("region", name="This round: 2 of 7")).to_be_in_viewport(ratio=1)
    expect(page.get_by_role("heading", name="Quick rules")).to_be_in_viewport()
    expect(page.locator("#runs mark")).to_contain_text("below the 2 or above the king")
    for path in ("", "?q=trio", "?know=gin", "/card", "/sheet"):
        page.goto(f"/games/{game.key}/rules{path}")
        assert_sound(page)


@pytest.mark.slow
def test_every_card_and_score_sheet_prints_on_one_page(home, page):
    places = [f"/rules/{key}" for key in presets()] + [f"/games/{home.start(LONGEST).key}/rules"]
    lengths = {}
    for url in (f"{place}/{printed}" for place in places for printed in ("card", "sheet")):
        page.goto(url)
        # Letter is the shorter paper, and A4 the narrower, which only a card's text minds.
        papers = ("Letter", "A4") if url.endswith("card") else ("Letter",)
        lengths[url] = max(printed_pages(page, paper) for paper in papers)
    assert lengths == dict.fromkeys(lengths, 1)


def test_the_printed_book_leaves_out_what_is_only_for_tapping(page):
    page.goto("/rules/crummy")
    page.evaluate("() => { window.print = () => { window.printed = true; }; }")
    page.get_by_role("button", name="Print this book").click()
    assert page.evaluate("window.printed")
    page.emulate_media(media="print")
    assert page.locator("a:visible, button:visible, input:visible").count() == 0
    assert 4 <= printed_pages(page) <= 7
