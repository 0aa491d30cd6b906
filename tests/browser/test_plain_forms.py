"""With scripts off, each kind of game still asks for all that it needs."""

import pytest
from playwright.sync_api import expect


@pytest.fixture
def plain(new_page, home):
    def begin(rules, names, out):
        game, page = home.start(rules, names), new_page(home.phone, java_script_enabled=False)
        page.goto(f"/games/{game.key}")
        press(page, f"{out} {'knocked' if rules == 'oklahoma' else 'went out'}")
        return game, page

    return begin


def press(page, name):
    with page.expect_navigation():
        page.get_by_role("button", name=name, exact=True).click()


def save(page, **fields):
    for name, text in fields.items():
        page.locator(f'input[name="{name}"]:visible').fill(text)
    press(page, "Save")


def test_500_takes_the_table_and_the_hand(plain, home):
    game, page = plain("500", ["Ann", "Bob"], "Ann")
    save(page, melded_total="52")
    save(page, melded_cards="Ah 2h 3h / K K K", total="19")
    assert home.table(game).sheet.totals == {1: 52, 2: 17}


def test_oklahoma_takes_the_upcard_and_both_deadwoods(plain, home):
    game, page = plain("oklahoma", ["Ann", "Bob"], "Ann")
    page.get_by_label("Which card was turned up?").fill("9 of spades")
    press(page, "Save the upcard")
    save(page, total="3")
    save(page, cards="K K A")
    assert home.table(game).sheet.totals == {1: 36, 2: 0}


def test_12_step_takes_who_made_it_and_gives_it_away_with_the_hand(plain, home):
    game, page = plain("twelve-step", ["Ann", "Bob", "Cy"], "Ann")
    page.get_by_label("Bob made their contract").check()
    save(page, total="10")
    save(page, total="90")
    assert home.table(game).sheet.steps == {1: 2, 2: 2, 3: 1}
    page.get_by_role("link", name="Sheet").click()
    page.locator('tr[data-round="1"] td a').nth(1).click()
    press(page, "Cy’s")
    sheet = home.table(game).sheet
    assert (sheet.totals, sheet.steps) == ({1: 0, 2: 90, 3: 10}, {1: 2, 2: 1, 3: 2})


def test_going_rummy_is_on_the_winners_cell(plain, home):
    game, page = plain("basic", ["Ann", "Bob"], "Ann")
    save(page, total="14")
    page.locator(".who").first.click()
    page.locator('tr[data-round="1"] td a:visible').click()
    press(page, "Went rummy")
    assert home.table(game).sheet.totals == {1: 28, 2: 0}


def test_a_family_is_asked_to_type_its_names(new_page, home):
    home.start()
    page = new_page(home.phone, java_script_enabled=False)
    page.goto(f"/families/{home.family.key}/new")
    expect(page.get_by_label("Player 1", exact=True).first).to_be_visible()


def test_counters_go_with_a_hand_that_was_really_the_other_players(plain, home):
    game, page = plain("canasta", ["Ann", "Bob", "Cy"], "Ann")
    page.get_by_label("Natural canasta").select_option("1")
    save(page, melded_total="200")
    page.get_by_label("Mixed canasta").select_option("2")
    save(page, melded_total="150", total="20")
    save(page, melded_total="50", total="10")
    page.goto(f"/games/{game.key}/hand?round=1&seat=2")
    press(page, "Cy’s")
    assert home.table(game).sheet.totals == {1: 800, 2: 40, 3: 730}


def test_a_hand_takes_the_place_of_a_drop(plain, home):
    game, page = plain("indian-pool", ["Ann", "Bob"], "Ann")
    press(page, "First drop")
    page.goto(f"/games/{game.key}/hand?round=1&seat=2")
    save(page, total="33")
    assert home.table(game).sheet.totals == {1: 0, 2: 33}


def test_a_drop_and_sitting_out_replace_each_other_with_no_question(plain, home):
    game, page = plain("indian-pool", ["Ann", "Bob", "Cy"], "Ann")
    for button, total in ("First drop", 20), ("Bob sat out", 0), ("First drop", 20):
        page.goto(f"/games/{game.key}/hand?round=1&seat=2")
        press(page, button)
        assert home.table(game).sheet.totals[2] == total


def test_a_hand_is_given_away_with_no_question_about_a_bonus_that_stays(plain, home):
    game, page = plain("liverpool", ["Ann", "Bob", "Cy"], "Ann")
    save(page, total="30")
    save(page, total="60")
    for button in "Exact cut", "Cy’s":
        page.goto(f"/games/{game.key}/hand?round=1&seat=2")
        press(page, button)
    cells = home.table(game).sheet.row(1).cells
    assert (cells[2].hand.held, cells[3].hand.held) == (60, 30)


@pytest.mark.parametrize(
    ("rules", "theirs"),
    [
        ("phase-10", {"1.hand.2": {"held": 25}, "1.made.2": False}),
        ("canasta", {"1.hand.2": {"held": 25, "melded": 300}}),
        ("indian-pool", {"1.events.2": ["drop"]}),
    ],
)
def test_a_form_shown_again_after_a_typo_still_asks_about_another_phones_hand(plain, home, rules, theirs):
    game, page = plain(rules, ["Ann", "Bob", "Cy"], "Ann")
    page.goto(f"/games/{game.key}/hand?round=1&seat=2")
    home.enter(game, theirs)
    save(page, total="6o", **({"melded_total": "200"} if rules == "canasta" else {}))
    save(page, total="60")
    expect(page.get_by_role("heading", name="Which is right?")).to_be_visible()
