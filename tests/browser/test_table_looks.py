"""The table stays usable, whoever sits at it and however the phone is held."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.looks import assert_sound
from tests.browser.table_page import TablePage
from tests.cast import SIX

pytestmark = pytest.mark.slow

OUT_OF_VIEW = """() => [...document.querySelectorAll(".name bdi, .total, .player .b, footer a, footer button, h1")]
  .filter((each) => each.checkVisibility())
  .filter((each) => {
    const { left, top, right, bottom } = each.getBoundingClientRect();
    const shows = (y) => each.contains(document.elementFromPoint((left + right) / 2, y));
    const isBroken = each.matches("bdi") && !/ /.test(each.textContent) && each.getClientRects().length > 1;
    return isBroken || !shows(top + 2) || !shows(bottom - 2);
  })
  .map((each) => each.outerHTML)"""
IS_CUT = "(all) => all.some((it) => it.scrollWidth > it.clientWidth || it.scrollHeight > it.clientHeight + 4)"

SHORT = ["Cy", "Dee", "Eli", "Fay", "Gus", "Hal", "Ida", "Jo", "Kit", "Lou"]
TWELVE = ["Great-aunt Wilhelmina Constance", "Grandma Josephine", *SHORT]


def test_every_screen_of_an_evening_is_sound(page, home):
    game = home.start("shanghai")
    home.play(game, ["out", "K 5 A", 10, 40])
    table = TablePage(page, game)
    assert_sound(page)
    table.tap("Ann")
    table.keys("K Joker")
    assert_sound(page)
    for key in ("Type a total", "More"):
        table.tap(key)
        assert_sound(page)
    for path in ("menu", "seats", "round", "adjust", "paper", "finish", "target"):
        page.goto(f"/games/{game.key}/{path}")
        assert_sound(page)
    table.tap("‹ Scores")
    home.enter(game, {"ending": "stopped"})
    expect(table.heading).to_contain_text("wins")
    assert_sound(page)


def test_the_first_page_is_sound(new_page):
    page = new_page()
    page.goto("/")
    assert_sound(page)


@pytest.mark.parametrize("size", [(360, 640), (640, 360), (1920, 1080)])
@pytest.mark.parametrize("players", [2, 12])
def test_names_totals_and_who_went_out_stay_in_view(new_page, home, players, size):
    game = home.start(names=TWELVE[:players])
    home.play(game, *[["out", *[45] * (players - 1)]] * 5)
    page = new_page(home.phone, viewport={"width": size[0], "height": size[1]})
    page.add_init_script("localStorage.setItem('awake-tip', 'true')")
    TablePage(page, game)
    for shown in ("h1", ".player .total >> nth=0", ".say-out >> nth=0", "#undo", ".tabs"):
        expect(page.locator(f"#table {shown}")).to_be_in_viewport(ratio=0.9)
    page.get_by_role("link", name="Sheet").tap()
    for shown in ("thead th:nth-child(2)", "tfoot td >> nth=0", "tr.now th", ".say-out >> nth=0"):
        expect(page.locator(f"#table {shown}")).to_be_in_viewport(ratio=0.9)


def test_five_hands_of_13_cards_keep_the_keys_and_the_cards_in_view(page, home):
    game = home.start(names=TWELVE[:5])
    home.play(game, *[["out", 5, 5, 5, 5]] * 6)
    home.enter(game, {"7.out": 1} | {f"7.hand.{seat}": {"held": "3 4 5 6 7 8 9 10 J Q K A 2"} for seat in (2, 3, 4)})
    table = TablePage(page, game)
    table.tap("Eli")
    table.keys("3 4 5 6 7 8 9 10 J Q K A 2")
    for shown in (table.sum, page.locator("#pad .card").last, page.get_by_role("button", name="Done")):
        expect(shown).to_be_in_viewport(ratio=1)


SCREENS = [((360, 640), 100, 6), ((390, 760), 150, 6), ((844, 390), 100, 6), ((390, 760), 100, 8)]


@pytest.mark.parametrize(("size", "text", "players"), SCREENS)
def test_every_name_and_total_is_in_view_with_no_scrolling(new_page, home, size, text, players):
    page = new_page(home.phone, viewport={"width": size[0], "height": size[1]})
    page.add_init_script(
        f"addEventListener('DOMContentLoaded', () => document.documentElement.style.fontSize = '{text}%')"
    )
    for rules, rounds in (("crummy", 6), ("shanghai", 4), ("twelve-step", 2), ("crummy", 7)):
        game = home.start(rules, [*SIX, "Zoë", "Great-uncle Al"][:players])
        home.play(game, *[["out", *[145] * (players - 1)]] * rounds)
        table = TablePage(page, game)
        if rounds == 6:  # the first hand, after which comes the tip
            table.tap("Sue", "‹ Scores")
            page.wait_for_selector(".tip")
        assert page.evaluate(OUT_OF_VIEW) == [], (rules, rounds)


def test_partners_names_are_not_broken_to_make_room_for_what_they_scored(page, home):
    game = home.start("canasta", SIX[:4], sides=2)
    home.enter(game, {"1.out": 5} | {f"1.hand.{side}": {"melded": 1690, "held": 0} for side in (5, 6)})
    TablePage(page, game)
    expect(page.locator(".gain").first).to_be_visible()
    assert (
        max(page.locator(".name bdi").evaluate_all("(names) => names.map((name) => name.getClientRects().length)")) < 3
    )


def test_long_names_and_the_result_are_shown_whole(page, home):
    game = home.start(names=SIX[:4])
    home.play(game, *[["out", 45, 50, 145]] * 7)
    page.goto(f"/games/{game.key}?view=sheet")
    names = page.locator(".sheet thead span[dir]")
    expect(names.last).to_be_in_viewport(ratio=1)
    assert names.last.bounding_box()["height"] == names.first.bounding_box()["height"]
    page.evaluate("document.documentElement.style.fontSize = '175%'")
    assert page.locator("#guide h1").bounding_box()["y"] + 20 < page.locator("#guide p").bounding_box()["y"]

    game = home.start(names=["Grandma Josephine", "Grandpa Christopher"])
    home.play(game, ["out", 145], [150, "out"])
    page.goto(f"/games/{game.key}/board")
    assert not page.locator(".name bdi").evaluate_all(IS_CUT)


def test_share_is_one_tap_and_on_plain_http_gives_a_picture_and_a_line(page, home):
    game = home.start("basic", SIX[4:])
    home.play(game, ["out", 100])
    table = TablePage(page, game)
    page.evaluate("addEventListener('copy', () => (window.copied = document.activeElement.value))")
    with page.expect_download() as download:
        table.tap("Share")
    assert download.value.path().read_bytes().startswith(b"\x89PNG")
    assert page.evaluate("copied") == "Basic Rummy: Sue wins by 100. Sue 100, Tom 0."
    page.evaluate(
        "Object.assign(navigator, { canShare: () => true, share: async (given) => (window.given = given) }), 0"
    )
    table.tap("Share")
    assert page.evaluate("[given.files[0].type, given.text === copied]") == ["image/png", True]


def test_the_scoreboard_is_large_and_follows_the_table_into_its_next_game(new_page, home):
    game = home.start("basic", SIX, target=50)
    page = new_page(home.guest(game), viewport={"width": 1280, "height": 720}, is_mobile=False)
    page.add_init_script("navigator.wakeLock = { request: async (kind) => (window.awake = kind) }")
    TablePage(page, game).tap("Menu")
    page.get_by_role("link", name="Scoreboard").tap()
    page.wait_for_function("() => window.awake === 'screen'")
    home.play(game, [10, 10, 10, 10, "out", 10])
    expect(page.locator(".player").first).to_have_text(re.compile(r"Sue.*50", re.S))
    assert page.locator(".total").first.bounding_box()["height"] >= 72
    assert_sound(page)
    following = home.phone.send(f"/games/{game.key}/again").location
    page.wait_for_url(f"**{following}/board")


def test_the_phone_remembers_its_view_and_hears_of_another_phones_change(page, home):
    game = home.start(names=SIX)
    table = TablePage(page, game)
    table.tap("Sheet")
    page.reload()
    expect(page.locator(".sheet")).to_be_visible()
    assert_sound(page)
    home.enter(game, {"1.out": 5}, phone="another")
    table.hear()
    expect(page.get_by_role("status")).to_have_text("From another phone: Sue went out.")


def test_a_round_can_be_scored_by_keyboard(page, home):
    game = home.start(names=SIX[4:])
    table = TablePage(page, game, way="total")
    while page.evaluate("document.activeElement.ariaLabel") != "Sue went out":
        page.keyboard.press("Tab")
    for key in ("Enter", "2", "5", "Enter"):
        page.keyboard.press(key)
    table.expect_totals(0, 25)
    assert page.evaluate("document.activeElement.closest('#table') !== null")


def test_with_no_connection_a_way_out_of_the_table_says_so_and_stays(page, home):
    table = TablePage(page, home.start())
    page.context.set_offline(True)
    for name in ("Menu", "Referee", "Rules", "History"):
        table.tap(name)
        expect(page.locator("#notices")).to_contain_text(f"“{name}” needs a connection.")
    table.round("Ann", "K")
    expect(table.heading).to_have_text("What is Cy holding?")


def test_a_result_is_neither_shown_nor_shared_while_a_correction_waits(page, home):
    game = home.start("basic", SIX[4:])
    home.play(game, ["out", 100])
    table = TablePage(page, game)
    page.route("**/entries*", lambda route: route.abort())
    table.open(1, 2)
    table.tap("Type a total")
    table.hands("2 0")
    expect(table.heading).to_have_text("The result is on its way")
    expect(page.get_by_role("link", name="Share")).to_have_count(0)


def test_back_leaves_a_players_hands_and_a_correction_leaves_no_step_behind(page, home):
    game = home.start(names=SIX[4:])
    home.play(game, ["out", 30])
    page.goto("/join")
    table = TablePage(page, game)
    table.press(page.locator('[data-seat="2"] .who'))
    page.go_back()
    expect(page.locator("#table")).to_have_attribute("data-view", "totals")
    table.open(1, 2)
    table.hands("K")
    table.expect_totals(0, 40)
    page.wait_for_function("() => !location.hash")
    page.go_back()
    expect(page).to_have_url("/join")


def test_the_keyboard_keeps_to_its_row_through_news(page, home):
    game = home.start(names=SIX)
    table = TablePage(page, game)
    page.get_by_role("button", name="Margaret went out").focus()
    home.enter(game, {"1.out": 5})
    table.hear()
    expect(page.locator('[data-seat="2"] .who')).to_be_focused()


def test_at_large_text_with_no_connection_the_pads_keys_are_all_in_view(new_page, home):
    page = new_page(home.phone, viewport={"width": 390, "height": 760})
    page.route("**/entries*", lambda route: route.abort())
    table = TablePage(page, home.start(names=SIX))
    page.evaluate("document.documentElement.style.fontSize = '150%'")
    table.tap("Sue")
    expect(page.locator("#notices")).to_contain_text("not saved yet")
    for shown in (table.sum, page.locator('[data-do="next"]').last):
        expect(shown).to_be_in_viewport(ratio=1)


FULL = ["Christopher Montgomery", "Christopher Wellington", "Margaret Hill", "Michael Fitzgerald", "Sue Abernathy"]


def test_full_names_are_told_apart_and_leave_room_for_the_dealer_and_every_column(new_page, home):
    game = home.start(names=[*FULL, "Thomas Richardson"])
    home.play(game, *[["out", 30, 15, 40, 5, 60]] * 4)
    page = new_page(home.phone, viewport={"width": 375, "height": 553})
    table = TablePage(page, game)
    expect(page.locator("[data-dealer]")).to_be_in_viewport(ratio=1)
    table.tap("Sheet")
    for total in page.locator(".sheet tfoot td").all():
        expect(total).to_be_in_viewport(ratio=0.99)
    page.set_viewport_size({"width": 960, "height": 540})
    page.goto(f"/games/{game.key}/board")
    assert {"Christopher\xa0M.", "Christopher\xa0W."} < {*page.locator(".name bdi").all_inner_texts()}
    assert not page.locator(".name bdi").evaluate_all(IS_CUT)


@pytest.mark.slow
def test_a_refusal_far_down_a_form_is_brought_into_view(page, home):
    page.goto(f"/games/{home.start(names=TWELVE[:11]).key}/seats")
    page.get_by_role("button", name="Deal them in").tap()
    expect(page.locator(".error")).to_be_in_viewport()


LINES_OF_THE_SUM = """(label) => {
  const [range, found] = [new Range(), /\\d+\\s−\\s\\d+/.exec(label.textContent)];
  range.setStart(label.firstChild, found.index);
  range.setEnd(label.firstChild, found.index + found[0].length);
  return [...range.getClientRects()].map(({ top }) => top + 8 < label.getBoundingClientRect().bottom ? "shown" : "cut");
}"""


@pytest.mark.parametrize("name", ["Bob", "Dorothy", "Christopher", *TWELVE[:2]])
def test_a_sum_beside_undo_shows_whole_on_one_line(page, home, name):
    game = home.start("500", ["Ann", name, "Cy"])
    home.enter(game, {"1.out": 1})
    table = TablePage(page, game, way="total")
    page.context.set_offline(True)
    table.open(1, 2)
    table.hands("1 8 5", "1 2 0")
    table.tap("‹ Scores")
    label = page.locator("#undo span")
    for is_offline in (True, False):
        page.context.set_offline(is_offline)
        expect(label).to_contain_text("185 − 120" if is_offline else "Saved")
        for size in (100, 115, 130, 150, 200):
            page.evaluate(f"document.documentElement.style.fontSize = '{size}%'")
            assert label.evaluate(LINES_OF_THE_SUM) == ["shown"], (size, label.inner_text())
