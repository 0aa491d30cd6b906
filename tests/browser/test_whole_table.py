"""Several phones at one table, against a real server process, on good Wi-Fi and bad."""

import random
import sqlite3
from contextlib import closing

import pytest
from playwright.sync_api import expect

from scorekeeper.store.db.folder import database_file
from tests.browser.bad_wifi import MISHAPS, bad_wifi
from tests.browser.conftest import HOST
from tests.browser.table_page import TablePage
from tests.cast import NAMES
from tests.servers import serving

POINTS = {"5": 5, "8": 5, "10": 10, "K": 10, "A": 15, "Joker": 15}
PATIENCE = {"timeout": 60_000}


@pytest.fixture
def server(app, data):
    with serving("--data", data) as server:
        yield server


def deal(seed):
    """Seven rounds of Crummy Rummy: who went out, and each other seat's keys with what they come to."""
    chance = random.Random(seed)
    for number in range(1, 8):
        out, hands = chance.randint(1, 4), {}
        for seat in sorted({1, 2, 3, 4} - {out}):
            cards = chance.choices(list(POINTS), k=chance.randint(1, 2))
            hands[seat] = (" ".join(cards), sum(map(POINTS.get, cards)))
        yield number, out, hands


def finish_hand(phone, number):
    phone.next()
    if number == 7:  # every card is held then, and ours are few
        phone.tap("Yes, it’s right")


def show_table(phone):
    # The pad shuts by itself when another phone closes the round, so it may go from under a tap.
    phone.page.keyboard.press("Escape")
    expect(phone.page.locator("#table")).to_be_visible()


def count_together(phones, rounds):
    """Each player says that they went out, or counts their own hand, on their own phone."""
    for number, out, hands in rounds:
        expect(phones[out].page.locator(f'tr.now[data-round="{number}"]')).to_be_attached(**PATIENCE)
        phones[out].tap(NAMES[out - 1])
        show_table(phones[out])
        for seat, (keys, _) in hands.items():
            expect(phones[seat].cell(number, out)).to_have_text("out", **PATIENCE)
            phones[seat].tap(NAMES[seat - 1])
            phones[seat].keys(keys)
        # By now everyone has a hand half entered, which the others' news must not disturb.
        for seat, (_, points) in hands.items():
            expect(phones[seat].sum).to_have_text(str(points))
            finish_hand(phones[seat], number)
            show_table(phones[seat])


def assert_all_agree(home, game, phones, rounds):
    scores = [[hands[seat][1] if seat in hands else 0 for seat in (1, 2, 3, 4)] for _, _, hands in rounds]
    totals = [sum(column) for column in zip(*scores, strict=True)]
    for phone in phones:
        expect(phone.page.locator(".result .total")).to_have_text(list(map(str, sorted(totals))), **PATIENCE)
        phone.saved()
        assert phone.page.evaluate("Object.keys(localStorage).filter((key) => /^(entry|draft):/.test(key))") == []
    sheet = home.table(game).sheet
    assert [[row.cells[seat].score for seat in (1, 2, 3, 4)] for row in sheet.done] == scores
    assert sheet.ending == "played"


@pytest.mark.slow
def test_four_browsers_play_one_game_and_all_go_on_to_the_next(home, server, new_page):
    game, rounds, site = home.start(), list(deal(seed=4)), f"http://{HOST}:{server.port}"
    ann, bob, cy, dee = pages = [new_page(phone, base_url=site) for phone in (home.phone, None, None, None)]
    phones = {seat: TablePage(page) for seat, page in enumerate(pages, 1)}
    ann.goto(f"/games/{game.key}/invite")
    bob.goto(f"/join/{home.family.link}", wait_until="commit")
    cy.goto(ann.locator("#link").input_value(), wait_until="commit")
    dee.goto("/join")
    dee.get_by_label("Code or link").fill(ann.locator(".code").inner_text())
    dee.keyboard.press("Enter")
    ann.get_by_role("link", name="Scores").tap()
    for page in pages:
        page.wait_for_url(f"**/games/{game.key}")

    count_together(phones, rounds)

    assert_all_agree(home, game, phones.values(), rounds)
    _, *actions = home.table(game).log.actions.values()
    assert (len(actions), len({entry.phone for [entry] in map(dict.values, actions)})) == (7 * 4, 4)
    phones[2].tap("Play again")
    for page in pages:
        expect(page.locator('tr.now[data-round="1"]')).to_be_attached(**PATIENCE)
    assert {page.url for page in pages} == {f"{site}/games/{home.table(game).game.next_key}"}


@pytest.mark.slow
def test_a_proxy_that_drops_delays_and_repeats_still_leaves_the_right_sheet(home, server, new_page):
    game, rounds = home.start(), list(deal(seed=7))
    with bad_wifi(server.port, seed=7) as wifi:
        site = f"http://{HOST}:{wifi.server_port}"
        cookies = (home.phone, home.guest(game))
        scorer, other = (TablePage(new_page(phone, base_url=site), game) for phone in cookies)
        # The scorer doesn't wait for the server, and corrects a slip in each round.
        for number, out, hands in rounds:
            scorer.tap(NAMES[out - 1])
            for seat, (keys, _) in hands.items():
                scorer.keys(f"{keys} 3" if number < 7 and seat == min(hands) else keys)
                finish_hand(scorer, number)
            if number < 7:
                scorer.open(number, min(hands))
                scorer.tap("Take off 3")
                scorer.next()
            if number == 3:  # undone, reloaded while waiting, and corrected again by the other phone
                scorer.undo()
                scorer.page.reload()
                scorer.saved()
                other.page.reload()
                other.open(3, min(hands))
                other.tap("Take off 3")
                other.next()
        assert_all_agree(home, game, (scorer, other), rounds)
        wifi.repeat_old_requests()
        assert_all_agree(home, game, (scorer, other), rounds)
        for phone in (scorer, other):
            phone.page.close()
    assert 7 * 4 <= len([*home.table(game).log.undoable()]) <= 7 * 4 + 6  # a slip may be mended before it is sent
    assert all(wifi.happened[mishap] >= 3 for mishap in MISHAPS), wifi.happened


@pytest.mark.slow
@pytest.mark.sqlite
def test_a_locked_database_is_named_on_the_phone_which_keeps_the_entry(data, home, server, new_page):
    game = home.start()
    phone = TablePage(new_page(home.phone, base_url=f"http://{HOST}:{server.port}"), game)
    with closing(sqlite3.connect(database_file(data), isolation_level=None)) as other_program:
        other_program.execute("BEGIN IMMEDIATE")
        phone.round("Ann", "K 5 A", "7 7", "Q")
        expect(phone.page.locator("#notices")).to_contain_text("database is busy", **PATIENCE)
        phone.page.reload()
        expect(phone.cell(1, 2)).to_have_text("30waiting")
    expect(phone.cell(1, 4)).to_have_text("10", **PATIENCE)
    assert home.table(game).sheet.totals == {1: 0, 2: 30, 3: 10, 4: 10}
