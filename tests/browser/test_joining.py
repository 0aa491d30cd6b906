import re
import struct

import pytest
from playwright.sync_api import expect

from tests.browser.looks import assert_sound


def test_opening_a_link_needs_no_tap_and_leaves_it_out_of_the_back_button(home, new_page):
    game, page = home.start(), new_page()
    referrers = []
    page.on("request", lambda request: referrers.append(request.headers.get("referer", "")))
    page.goto("/join")
    page.goto(f"/join/{home.family.link}", wait_until="commit")
    page.wait_for_url(f"**/games/{game.key}")
    page.go_back()
    assert page.url.endswith("/join")
    assert home.family.link not in "".join(referrers)


def test_with_scripts_off_a_link_needs_one_tap(home, new_page):
    game, page = home.start(), new_page(java_script_enabled=False)
    page.goto(f"/join/{home.family.link}")
    page.get_by_role("button", name="Join").tap()
    page.wait_for_url(f"**/games/{game.key}")


@pytest.mark.slow
def test_a_guest_types_the_code_that_the_table_reads_out(home, page, new_page):
    game, guest = home.start(), new_page()
    page.goto(f"/games/{game.key}")
    page.get_by_role("link", name="Invite").tap()
    code = page.locator(".code").inner_text()
    guest.goto("/")
    guest.get_by_role("link", name="Join a game").tap()
    guest.get_by_label("Code or link").fill(code[:-1])
    guest.keyboard.press("Enter")
    expect(guest.get_by_role("alert")).to_contain_text("That has 5")
    assert_sound(guest)
    guest.get_by_label("Code or link").fill(code.lower().replace("0", "o"))
    guest.keyboard.press("Enter")
    guest.wait_for_url(f"**/games/{game.key}")


def test_copy_works_on_plain_http(home, page, site):
    page.goto(f"/families/{home.family.key}/link")
    page.get_by_role("button", name="Copy").tap()
    expect(page.get_by_role("status")).to_contain_text("Copied")
    page.goto("/join")
    page.get_by_label("Code or link").press("ControlOrMeta+v")
    expect(page.get_by_label("Code or link")).to_have_value(f"{site}/join/{home.family.link}")


def test_the_card_prints_on_one_page_at_the_size_of_a_playing_card(home, page):
    page.goto(f"/families/{home.family.key}/card")
    page.emulate_media(media="print")
    box = page.locator(".keepsake").bounding_box()
    assert [round(box[side] * 25.4 / 96) for side in ("width", "height")] == [63, 88]
    assert len(re.findall(rb"/Type /Page\b", page.pdf())) == 1


@pytest.mark.slow
@pytest.mark.parametrize(
    "path",
    [
        "/games/{game}/invite",
        "/games/{game}/log",
        "/families",
        "/families/{family}/link",
        "/families/{family}/card",
        "/families/{family}/leave",
        "/join/0",
    ],
)
def test_each_page_is_sound(home, page, path):
    game = home.start(names=["Wilhelmina-Alexandra Featherstonehaugh", "Bob", "Cy"])
    home.play(game, ["K 5 A", "out", 10])
    home.enter(game, {"1.hand.1": {"held": 35}})
    page.goto(path.format(game=game.key, family=home.family.key))
    page.evaluate("document.querySelectorAll('details').forEach((part) => { part.open = true; })")
    assert_sound(page)


def test_chromium_accepts_the_manifest_and_each_icon_is_the_size_that_it_says(page, stranger):
    page.goto("/")
    assert page.context.new_cdp_session(page).send("Page.getAppManifest")["errors"] == []
    icons = {icon["sizes"]: icon["src"] for icon in stranger.get("/manifest.webmanifest").json["icons"]}
    icons["180x180"] = page.locator("link[rel=apple-touch-icon]").get_attribute("href")
    assert sorted(icons) == ["180x180", "192x192", "512x512"]
    for size, source in icons.items():
        assert "{}x{}".format(*struct.unpack(">II", stranger.get(source).data[16:24])) == size
