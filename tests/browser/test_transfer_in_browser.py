"""Bringing scores in and taking them out, on a phone."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.looks import assert_sound

pytestmark = pytest.mark.slow

SHEETS = Path(__file__).parents[1] / "transfer/sheets"


def tap(page, name, role="button"):
    """Taps something that leads to another page, and waits for that page."""
    with page.expect_event("load"):
        page.get_by_role(role, name=name).first.click()


@pytest.mark.parametrize("scripts", [True, False])
def test_a_workbook_is_matched_imported_and_undone(new_page, home, scripts):
    page = new_page(home.phone, java_script_enabled=scripts)
    look = assert_sound if scripts else lambda _: None
    home.start(names=["Annie", "Bob"])
    page.goto(f"/families/{home.family.key}/transfer")
    tap(page, "Import a file", "link")
    look(page)
    page.get_by_label("Choose a file").set_input_files(SHEETS / "tab-per-game.xlsx")
    tap(page, "Preview")
    look(page)
    tap(page, "Crummy Rummy")
    page.get_by_label("Ann new").fill("Annie")
    tap(page, "Look again")
    expect(page.get_by_text("Annie 195").first).to_be_visible()
    look(page)
    tap(page, "Import 2 games")
    expect(page.get_by_role("status")).to_have_text("Imported 2 games.")
    look(page)
    tap(page, "Undo tab-per-game.xlsx", "link")
    look(page)
    tap(page, "Undo the import")
    expect(page.get_by_role("status")).to_have_text("Took out 2 games.")


def test_a_pasted_sheet_is_asked_about_and_mended_on_the_page(page, home):
    page.goto(f"/families/{home.family.key}/import")
    page.get_by_label("Or paste").fill("Date\tAnn\tBob\n3/4/2021\t19?\t140\n")
    tap(page, "Preview")
    expect(page.get_by_role("alert")).to_contain_text("Ann’s “19?” is not a score")
    assert_sound(page)
    page.get_by_label("The sheet", exact=True).fill("Date\tAnn\tBob\n3/4/2021\t195\t140\n")
    with page.expect_event("load"):
        page.get_by_label("Which game was it?").last.select_option(label="Gin Rummy")
    tap(page, "3 April 2021")
    expect(page.get_by_text("3 Apr 2021")).to_be_visible()
    tap(page, "Import 1 game")
    expect(page.get_by_role("status")).to_have_text("Imported 1 game.")


def test_a_column_and_a_row_are_changed_with_a_tap(page, home):
    page.goto(f"/families/{home.family.key}/import")
    page.get_by_label("Or paste").fill("Crummy Rummy\nGame,Ann,Bob,Turns\n1,180,185,14\n2,110,95,11\n")
    tap(page, "Preview")
    page.get_by_role("button", name="Look again").scroll_into_view_if_needed()
    page.get_by_role("link", name="Answer 1 question to save").click()
    expect(page.get_by_text("Is “Turns” a player?")).to_be_in_viewport()
    assert_sound(page)
    page.get_by_label("What Turns is").select_option(label="Leave out")
    expect(page.get_by_role("button", name="Import 2 games")).to_be_visible()
    page.wait_for_load_state()
    with page.expect_event("load"):
        page.get_by_label("Leave out row 3").click()
    tap(page, "Import 1 game")
    expect(page.get_by_role("status")).to_have_text("Imported 1 game.")


def test_a_change_far_down_a_sheet_stays_in_view_unless_it_raises_a_question(page, home):
    rows = "".join(f"{round},{round % 2 * 60},{(round + 1) % 2 * 45}\n" for round in range(1, 21))
    page.goto(f"/families/{home.family.key}/import")
    page.get_by_label("Or paste").fill(f"Three Thirteen\nRound,Ann,Bob\n{rows}")
    tap(page, "Preview")
    for row, in_view in ((22, page.get_by_label("Leave out row 22")), (18, page.get_by_text("What is row 19?"))):
        with page.expect_event("load"):
            page.get_by_label(f"Leave out row {row}").click()
        expect(in_view).to_be_in_viewport()


@pytest.mark.parametrize("slip", ["", "5?"])
def test_back_after_saving_a_paper_game_sends_nothing_again(page, home, slip):
    page.goto(f"/families/{home.family.key}/paper")
    page.get_by_label("Who played?").fill("Ann, Bob")
    tap(page, "Enter just the final totals")
    for typed in filter(None, [slip, "55"]):
        page.get_by_label("Ann").fill(typed)
        page.get_by_label("Bob").fill("140")
        tap(page, "Save this game")
    expect(page.get_by_role("status")).to_contain_text("Ann won with 55")
    for _ in range(1 + bool(slip)):
        page.go_back()
        expect(page.get_by_role("heading", level=1)).to_have_text(re.compile("Enter a paper game|Final totals"))


def test_a_downloaded_archive_starts_a_family_on_another_phone(page, new_page, home):
    home.play(home.start(), ["out", "K 5", 10, 40])
    page.goto(f"/families/{home.family.key}/transfer")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the archive").click()
    visitor = new_page()
    visitor.goto("/import")
    visitor.get_by_label("Choose a file").set_input_files(download.value.path())
    tap(visitor, "Preview")
    expect(visitor.get_by_label("Your family’s name")).to_have_value("Lake house")
    tap(visitor, "Import 1 game")
    expect(visitor.get_by_role("status")).to_have_text("Imported 1 game.")


def test_a_paper_game_adds_itself_up_as_it_is_typed(page, home):
    page.goto(f"/families/{home.family.key}/paper")
    page.get_by_label("Who played?").fill("Ann, Bob, Cy")
    tap(page, "Enter every round")
    page.get_by_label("Ann, round 1").click()
    page.keyboard.type("0\n30\n15\n25\n\n45\n")
    expect(page.locator("tfoot td")).to_have_text(["25", "30", "60"])
    assert_sound(page)
    tap(page, "More rounds")
    expect(page.get_by_label("Ann, round 8")).to_be_focused()
    tap(page, "Save this game")
    expect(page.get_by_role("status")).to_contain_text("Ann won with 25")
    assert_sound(page)
    tap(page, "Enter just the final totals")
    page.get_by_label("Ann").click()
    page.keyboard.type("195\n140\n245")
    assert_sound(page)
    tap(page, "Save this game")
    expect(page.get_by_role("status")).to_contain_text("Bob won with 140")


def test_six_players_fit_across_the_paper_grid(page, home):
    page.goto(f"/families/{home.family.key}/paper")
    page.get_by_label("Who played?").fill("Ann, Bob, Cy, Dee, Eli, Rosalind")
    tap(page, "Enter every round")
    assert page.locator(".paper").evaluate("(grid) => grid.scrollWidth - grid.clientWidth") == 0
    assert_sound(page)


def test_a_paper_game_that_is_saved_with_no_connection_stays_on_the_page(home, page):
    page.goto(f"/families/{home.family.key}/paper")
    page.get_by_label("Who played?").fill("Ann, Bob")
    page.get_by_role("button", name="Enter just the final totals").click()
    page.get_by_label("Ann").fill("195")
    page.get_by_label("Bob").fill("140")
    page.wait_for_load_state()
    page.context.set_offline(True)
    page.get_by_role("button", name="Save this game").click()
    expect(page.get_by_text("There is no connection.")).to_be_visible()
    page.context.set_offline(False)
    page.get_by_role("button", name="Save this game").click()
    expect(page.get_by_text("Bob won with 140")).to_be_visible()


def test_the_preview_of_a_pasted_note_begins_with_its_names_and_scores(page, home):
    page.goto(f"/families/{home.family.key}/import")
    page.get_by_label("Or paste").fill("Ann 210\nBob 185\nCy 95\n")
    tap(page, "Preview")
    tap(page, "Crummy Rummy")
    expect(page.get_by_role("columnheader")).to_have_text(["Leave out", "Player", "Score"])
    expect(page.get_by_text("Cy won")).to_be_visible()
