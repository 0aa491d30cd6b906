"""Files going in and out of a server's pages, on a phone that behaves as an iPhone does."""

import json

from playwright.sync_api import expect

from tests.browser.pocket.test_flight_mode import SHARE_SHEET
from tests.browser.pocket.test_webkit import NOTE_FILE_SENT


def test_a_home_screen_app_shares_the_archive_and_a_file_is_sent_from_memory(new_page, home, tmp_path):
    home.start()
    page, family = new_page(home.phone), f"/families/{home.family.key}"
    page.add_init_script(f"navigator.standalone = true; self.outcomes = []; {SHARE_SHEET}")
    page.goto(f"{family}/delete")
    page.get_by_role("link", name="Download the archive").tap()
    shared = page.wait_for_function("() => self.shared").json_value()
    assert len(json.loads(shared["text"])["games"]) == 1

    file = tmp_path / shared["name"]
    file.write_text(shared["text"], "utf-8")
    page.goto("/import")
    page.locator('input[type="file"]').set_input_files(file)
    page.evaluate(f"() => {{ {NOTE_FILE_SENT} }}")
    page.get_by_role("button", name="Preview").tap()
    expect(page.get_by_role("button", name="Import 1 game")).to_be_visible()
    assert page.evaluate("sessionStorage.fileSent") == "from memory"
