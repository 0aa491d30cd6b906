"""A phone that was out of touch while the table went on."""

import pytest
from playwright.sync_api import expect

from scorekeeper.rummy.log.actions import Repeat, ThrowIn, WentOut
from tests.browser.table_page import TablePage, scores

THREE = ["Ann", "Bob", "Cy"]


def out_of_touch(page, home, *rounds):
    game = home.start(names=THREE)
    home.play(game, *rounds)
    table = TablePage(page, game)
    page.context.set_offline(True)
    return game, table


def test_one_answer_moves_every_round_scored_since_a_misdeal_on_another_phone(page, home):
    game, table = out_of_touch(page, home, ["out", 5, 10])
    home.act(game, ThrowIn(2))
    table.round("Bob", "K", "A")
    table.round("Cy", "5", "K K")
    table.expect_totals(15, 25, 25)
    page.context.set_offline(False)
    table.tap("Round 2 (run, set), dealt again")
    table.saved()
    table.expect_totals(15, 25, 25)
    sheet = home.table(game).sheet
    assert [(row.step, row.out) for row in sheet.done] == [(1, 1), (2, 2), (3, 3)]
    expect(page.locator("#notices .bad")).to_have_count(0)


def test_a_hand_that_was_open_when_the_news_came_is_asked_about_too(page, home):
    game = home.start(names=THREE)
    home.play(game, ["out", 5, 10])
    table = TablePage(page, game)
    page.context.set_offline(True)
    table.round("Bob", "K")
    table.keys("A")
    home.act(game, Repeat(1))
    page.context.set_offline(False)
    table.tap("Round 2 (2 sets), the one played once more")
    table.next()
    table.tap("Round 2 (2 sets), the one played once more")
    table.saved()
    assert home.table(game).sheet.totals == {1: 10, 2: 5, 3: 25}


def test_choosing_my_out_keeps_the_hand_that_i_counted_and_drops_the_notice(page, home):
    game, table = out_of_touch(page, home)
    home.act(game, WentOut(1, 2))
    table.round("Ann", "K", "5")
    page.context.set_offline(False)
    expect(page.locator("#notices")).to_contain_text("holds no cards")
    table.tap("Use mine: Ann went out")
    table.saved()
    table.expect_totals(0, 10, 5)
    expect(page.locator("#notices")).not_to_contain_text("holds no cards")


def enter_a_round_with_an_unreadable_hand(page, table):
    table.round("Ann", "K")
    table.tap("More", "Type or say the cards")
    page.locator("#pad input").fill("K zz")
    table.next()


def test_a_refused_hand_leaves_the_table_on_its_round_and_the_next_pad_on_the_first_player(page, home):
    game, table = out_of_touch(page, home)
    enter_a_round_with_an_unreadable_hand(page, table)
    page.context.set_offline(False)
    expect(page.locator("#gap")).to_contain_text("Round 1")
    expect(page.locator("[data-round]").first).to_have_text("Round 2")
    table.tap("Change it", "Tap the cards")
    table.hands("5")
    table.tap("Ann")
    expect(table.heading).to_contain_text("Bob")
    assert home.table(game).sheet.current.number == 2


def test_corrections_made_with_no_connection_are_undone_one_at_a_time(page, home):
    game, table = out_of_touch(page, home, ["out", 5, 10])
    for card in "KA":
        table.open(1, 2)
        table.hands(card)
    page.context.set_offline(False)
    assert scores(table, home, game) == [0, 30, 10]
    table.undo()
    assert scores(table, home, game) == [0, 15, 10]


def test_who_went_out_is_not_sent_before_what_it_depends_on(page, home):
    game = home.start()
    home.enter(game, {"1.hand.2": {"sat_out": True}})
    table = TablePage(page, game)
    page.context.set_offline(True)
    table.tap("Ann")
    table.press(page.locator("#pad main button.row", has_text="Bob"))
    table.tap("More", "Leave it blank", "More", "Change who went out", "Bob")
    page.context.set_offline(False)
    table.saved()
    assert home.table(game).sheet.current.out == 2


@pytest.mark.slow
def test_two_phones_that_make_the_same_slip_and_the_same_correction_are_asked_nothing(new_page, home):
    game = home.start(names=THREE)
    tables = [TablePage(new_page(phone), game) for phone in (home.phone, home.guest(game))]
    for table in tables:
        table.page.context.set_offline(True)
        table.round("Ann", "K", "5")
        table.open(1, 2)
        table.hands("A")
    for table in tables:
        table.page.context.set_offline(False)
        assert scores(table, home, game) == [0, 25, 5]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("theirs", "mine", "answer", "due"),
    [
        ("Gin", "Big gin", "Keep theirs", 45),
        ("Big gin", "Gin", "Use mine", 45),
        ("5", "Big gin", "Keep theirs", 15),
    ],
)
def test_two_phones_that_differ_on_big_gin_are_asked(new_page, home, theirs, mine, answer, due):
    game = home.start("gin", THREE[:2])
    tables = [TablePage(new_page(phone), game) for phone in (home.phone, home.guest(game))]
    for table, said in zip(tables, (theirs, mine), strict=True):
        table.page.context.set_offline(True)
        table.tap("Ann")
        if said == "5":
            table.hands(said)
        else:
            table.tap(said)
        table.hands("K K")
    tables[0].page.context.set_offline(False)
    tables[0].saved()
    tables[1].page.context.set_offline(False)
    tables[1].press(tables[1].page.get_by_role("button", name=answer))
    assert scores(tables[1], home, game) == [due, 0]


@pytest.mark.slow
def test_a_merged_entry_that_release_2_left_waiting_goes_in(page, home):
    game = home.start(names=THREE)
    home.enter(game, {"1.out": 1, "1.hand.3": {"held": 5}})
    home.enter(game, {"1.hand.2": {"held": 25}}, key="first-try")
    change = {"slot": "1.hand.2", "value": {"held": 30}, "fields": {"total": 30}}
    about = {"game": game.key, "url": f"/games/{game.key}/entries", "label": "30 for Bob", "where": "Round 1"}
    entry = about | {"id": "second-try", "at": 1, "made": 2, "changes": [change], "seen": [], "earlier": []}
    table = TablePage(page, game)
    store = "(entry) => localStorage.setItem(`entry:${entry.id}`, JSON.stringify(entry))"
    page.evaluate(store, entry | {"insteadOf": ["first-try"]})
    page.reload()
    assert scores(table, home, game) == [0, 30, 5]


@pytest.mark.slow
def test_a_slip_that_knocks_a_player_out_until_it_is_corrected_costs_no_later_score(page, home):
    game = home.start({"preset": "crummy", "knock_out": 100}, THREE)
    table = TablePage(page, game, way="total")
    page.context.set_offline(True)
    table.round("Ann", "1 5 0", "5")
    table.round("Bob", "1 0", "2 0")
    table.round("Cy", "5", "3 0")
    table.open(1, 2)
    table.hands("1 5")
    page.context.set_offline(False)
    table.saved()
    assert home.table(game).sheet.totals == {1: 15, 2: 45, 3: 25}


@pytest.mark.slow
@pytest.mark.parametrize("preset", ["gin", "hollywood"])
@pytest.mark.parametrize("is_settled_here", [True, False])
def test_a_count_that_was_refused_goes_in_once_it_is_settled_who_knocked(page, home, preset, is_settled_here):
    game = home.start(preset, THREE[:2])
    table = TablePage(page, game, way="total")
    page.context.set_offline(True)
    home.act(game, WentOut(1, 1))
    table.round("Bob", "3", "2 5")
    page.context.set_offline(False)
    expect(page.locator("#notices")).to_contain_text("1 more to settle")
    if is_settled_here:
        table.tap("Use mine: Bob knocked")
    else:
        home.act(game, WentOut(1, 2))
    assert scores(table, home, game) == [0, 22]
    expect(page.locator("#notices .bad")).to_have_count(0)


@pytest.mark.slow
def test_a_refused_hand_that_is_changed_does_not_replace_another_phones_unasked(page, home):
    game, table = out_of_touch(page, home)
    enter_a_round_with_an_unreadable_hand(page, table)
    home.enter(game, {"1.out": 1, "1.hand.3": {"held": 40}})
    page.context.set_offline(False)
    table.tap("Change it", "Tap the cards")
    table.hands("5")
    table.tap("Keep theirs: Cy 40")
    assert scores(table, home, game) == [0, 10, 40]


@pytest.mark.slow
def test_a_hand_that_is_in_question_outlasts_a_swap(page, home):
    game, table = out_of_touch(page, home)
    table.round("Ann", "K", "5")
    home.enter(game, {"1.out": 1, "1.hand.2": {"held": 40}})
    page.context.set_offline(False)
    expect(table.cell(1, 3)).to_have_text("5")
    table.open(1, 2)
    table.tap("More", "Cy")
    expect(page.get_by_role("button", name="Keep theirs: Bob 5")).to_be_visible()
    table.tap("Use mine: Bob 10")
    assert scores(table, home, game) == [0, 10, 40]
