"""Makes docs/screenshot.png from the real app: `.venv/bin/python docs/screenshot.py`, after `make test`."""

import tempfile
from base64 import b64encode
from pathlib import Path

from playwright.sync_api import sync_playwright

from scorekeeper.web import create_app
from scorekeeper.web.phones import COOKIE
from tests.browser.conftest import FLAGS, find_chromium
from tests.browser.table_page import TablePage
from tests.cast import SIX, Household, Phone
from tests.servers import serving

ROUNDS = (
    ["out", 30, 15, 40, 5, 60],
    [25, "out", 45, 10, 20, 25],
    [60, 55, 70, 20, "out", 20],
    [20, 35, 60, 15, 40, "out"],
)
STRIP = "<body style='margin:0;padding:20px;display:flex;gap:20px;background:#d8d4ca'>"

with tempfile.TemporaryDirectory() as data, serving("--data", data) as server, sync_playwright() as playwright:
    app = create_app(data)
    app.test_client_class = Phone
    home = Household(app)
    game = home.start(names=SIX)
    home.play(game, *ROUNDS)

    browser = playwright.chromium.launch(executable_path=find_chromium(), args=FLAGS)
    phone = browser.new_context(base_url=server.url, viewport={"width": 390, "height": 760}, has_touch=True)
    phone.add_cookies([{"name": COOKIE, "value": home.phone.cookie, "url": server.url}])
    phone.add_init_script("localStorage.setItem('awake-tip', 'true')")
    page = phone.new_page()
    table = TablePage(page, game)
    shots = [page.screenshot()]
    table.round("Grandma", "K 5 A")
    table.keys("Joker Q Q 7")
    shots.append(page.screenshot())
    table.hands("", "8 8", "K K", "A 4")
    table.saved()

    page.goto(f"/games/{game.key}/referee")
    page.locator('[name="cards"]').first.fill("5h 2c joker 2h 9h")
    page.keyboard.press("Enter")
    page.wait_for_selector(".verdict")
    page.wait_for_load_state()
    shots.append(page.screenshot())

    home.play(game, [15, 20, 10, 30, 25, "out"], ["out", 115, 90, 95, 100, 105])
    TablePage(page, game)
    shots.append(page.screenshot(animations="disabled"))

    strip = browser.new_page(viewport={"width": 1660, "height": 800})
    images = (f"<img style='border-radius:20px' src='data:image/png;base64,{b64encode(s).decode()}'>" for s in shots)
    strip.set_content(STRIP + "".join(images))
    strip.screenshot(path=Path(__file__).with_suffix(".png"))
