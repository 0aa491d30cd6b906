"""Phones that lack something: new syntax, storage, a wake lock without a tap, or leave to see the game."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import HOST
from tests.browser.table_page import TablePage
from tests.servers import wait_until

pytestmark = pytest.mark.slow
AS_SAFARI_GRANTS_IT = """navigator.wakeLock.request = async () => {
  window.asked = true;
  if (window.event?.type !== "click") throw new Error("not in a tap");
  return (window.awake = {});
}"""


@pytest.mark.parametrize("lacks", ["modules", "?. and ??"])
def test_a_browser_too_old_for_the_scripts_scores_by_plain_forms(new_page, home, site, lacks):
    def as_it_reads(route):
        path = route.request.url.removeprefix(site)
        script = "" if lacks == "modules" else re.sub(r"\?\.|\?\?", "@", home.phone.get(path, buffered=True).text)
        route.fulfill(body=script, content_type="text/javascript")

    # A page of its own, since script errors are expected here.
    game, page = home.start(names=["Ann", "Bob"]), new_page(home.phone).context.new_page()
    page.route("**/*.js", as_it_reads)
    page.goto(f"/games/{game.key}")
    page.get_by_role("button", name=re.compile("^Ann( went out)?$")).click()
    for total in ("35", "40"):
        page.wait_for_url("**/hand?*")
        page.locator('input[name="total"]').fill(total)
        with page.expect_navigation():
            page.get_by_role("button", name="Save", exact=True).click()
        assert home.table(game).sheet.totals[2] == int(total)
        page.goto(f"/games/{game.key}/hand?round=1&seat=2")


def test_the_wake_lock_is_asked_for_again_in_a_tap(new_page, home, site):
    page = new_page(home.phone, base_url=site.replace(HOST, "localhost"))
    page.add_init_script(AS_SAFARI_GRANTS_IT)
    TablePage(page, home.start())
    wait_until(lambda: page.evaluate("window.asked"))
    expect(page.locator(".tip")).to_have_count(0)
    page.locator("h1:visible").click()
    assert page.evaluate("window.awake") == {}


def test_with_no_storage_a_link_asks_before_it_loses_an_entry(page, home):
    page.add_init_script("Storage.prototype.setItem = () => { throw new Error('full') }")
    page.route("**/entries*", lambda route: route.abort())
    table = TablePage(page, home.start())
    table.tap("Ann")
    page.go_back()
    table.tap("Rules")
    expect(page.locator("#notices")).to_contain_text("leaving would lose them")


def test_a_phone_that_is_shut_out_joins_again_and_hears_of_a_deletion(new_page, home):
    game = home.start()
    page = new_page(home.guest(game))
    table = TablePage(page, game)
    home.phone.send(f"/games/{game.key}/invite")
    table.tap("Join")
    page.get_by_label("Code or link").fill(re.search(r"/join/\w+", home.phone.get(f"/games/{game.key}/invite").text)[0])
    table.tap("Join")
    page.wait_for_url(f"**/games/{game.key}")
    home.phone.send(f"/games/{game.key}/delete")
    expect(page.locator("#notices")).to_contain_text("This game was deleted")
