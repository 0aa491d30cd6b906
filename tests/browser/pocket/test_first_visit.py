"""Getting the pocket edition onto a phone, and all that can stop it."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import HOST
from tests.browser.looks import assert_sound

pytestmark = pytest.mark.slow

AN_IPHONE = "Object.defineProperty(navigator, 'standalone', { value: %s })"
OFFER_AN_ICON = """dispatchEvent(Object.assign(new Event("beforeinstallprompt"), {
  prompt: () => dispatchEvent(new Event("appinstalled")),
}))"""
NOTE_PROGRESS = """addEventListener("DOMContentLoaded", () => {
  const bar = document.querySelector("#working progress");
  if (bar) new MutationObserver(() => noteProgress(bar.value)).observe(bar, { attributes: true });
})"""


def pieces(names):
    return [name for name in names if name.startswith("files/")]


def test_a_download_that_breaks_or_is_garbled_goes_on_from_where_it_stopped(new_phone, host, built):
    phone, shown, asked = new_phone(), [], []
    phone.context.expose_function("noteProgress", lambda share: shown.append(share))
    phone.context.add_init_script(NOTE_PROGRESS)
    phone.context.on("request", lambda request: asked.append(request.url))

    host.spoil = lambda name, content: content[:1000] if len(pieces(host.sent)) == 6 else content
    phone.page.goto(host.url)
    phone.sees("The download stopped")
    assert_sound(phone.page)
    *sound, broken = pieces(host.sent)

    host.spoil = lambda name, content: content[::-1] if name == broken else content
    phone.table.tap("Try again")
    phone.sees("The download stopped")
    assert pieces(host.sent) == [*sound, broken, broken]

    host.reset(built)
    shown.clear()
    phone.table.tap("Try again")
    phone.reach_the_app()
    phone.sees("From now on it needs no signal")
    assert not set(sound) & set(host.sent)
    assert shown == sorted(shown) and len(set(shown)) > 10 and shown[-1] > 0.9
    assert [url for url in asked if not f"{url}/".startswith(host.url)] == []


def test_an_iphone_is_asked_for_its_home_screen_before_anything_is_stored(new_phone, host):
    phone = new_phone()
    phone.context.add_init_script(AN_IPHONE % "false")
    phone.page.goto(f"{host.url}games/0123456789abcdef")  # a link that someone copied from their own phone
    phone.sees("Add to Home Screen")
    assert phone.page.url == host.url
    assert_sound(phone.page)
    assert phone.page.evaluate("navigator.serviceWorker.getRegistrations()") == [] == pieces(host.sent)
    manifest = json.loads((host.folder / "manifest.webmanifest").read_text())
    assert manifest["display"] == "standalone"
    assert all((host.folder / icon["src"]).exists() for icon in manifest["icons"])

    host.spoil = lambda name, content: b"" if pieces([name]) else content
    phone.table.tap("Use it in the browser anyway")
    phone.sees("The download stopped")


def test_any_other_phone_is_led_to_its_home_screen_before_the_first_game(new_phone, host):
    phone = new_phone()
    phone.page.goto(host.url)
    phone.sees("Open the browser’s menu")
    assert_sound(phone.page)
    phone.page.evaluate(OFFER_AN_ICON)
    expect(phone.page.locator("#add-by-menu")).to_be_hidden()
    phone.promise_storage()
    phone.table.tap("Add to Home screen")
    phone.sees("Start the game")
    assert phone.page.evaluate("navigator.storage.persisted()")

    host.is_on = False
    phone.page.goto(host.url.removesuffix("/"))  # the host's redirect was remembered
    phone.sees("Start the game")


def test_opened_from_the_home_screen_it_begins_at_once(new_phone, host):
    phone = new_phone()
    phone.context.add_init_script(AN_IPHONE % "true")
    phone.page.goto(host.url)
    expect(phone.page.locator("#working")).to_be_visible()


@pytest.mark.parametrize(
    "lack",
    [
        "delete Navigator.prototype.serviceWorker",
        "delete self.WebAssembly",
        "delete self.DecompressionStream",
        # It takes the worker for a classic script.
        "const { register } = navigator.serviceWorker; navigator.serviceWorker.register = function (url) {"
        " return register.call(this, url); }",
    ],
    ids=["workers", "wasm", "gzip", "modules"],
)
def test_a_browser_that_cannot_run_it_is_told_so(new_phone, host, lack):
    phone = new_phone()
    phone.context.add_init_script(lack)
    phone.page.goto(host.url)
    phone.sees("This browser can’t run it")
    assert pieces(host.sent) == []


def test_scripts_that_are_off_and_plain_http_are_each_explained(new_phone, host):
    phone = new_phone(java_script_enabled=False)
    phone.page.goto(host.url)
    expect(phone.page.get_by_text("with scripts on")).to_be_visible()
    phone = new_phone()
    phone.page.goto(host.url.replace("localhost", HOST))
    phone.sees("must begin with https")


def test_a_browser_that_blocks_site_data_is_told_so(new_phone, host):
    phone = new_phone()
    phone.context.add_init_script(
        "navigator.serviceWorker.register = async (_, { type }) => { throw new DOMException('', 'SecurityError'); }"
    )
    phone.page.goto(host.url)
    phone.sees("won’t keep your games")


def test_a_phone_with_no_room_is_told_so_and_one_with_a_little_runs_without_its_snapshot(new_phone, host):
    phone = new_phone()
    phone.limit_storage(5_000_000)
    phone.page.goto(host.url)
    phone.sees("out of room")
    phone.limit_storage(45_000_000)
    phone.table.tap("Try again")
    phone.reach_the_app()
    phone.start_game("Sue", "Tom")
    phone.stop_worker()
    phone.table.round("Sue", "K")
    phone.table.saved()
    phone.table.expect_totals(0, 10)
    assert not phone.has_snapshot()
