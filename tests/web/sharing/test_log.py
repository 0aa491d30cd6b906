import re

from scorekeeper.rummy.log.actions import Undo
from scorekeeper.rummy.rules.document import changed, read_rules
from scorekeeper.rummy.sheet import Hand
from scorekeeper.store.db.connection import db
from scorekeeper.store.db.models import Game
from scorekeeper.store.games.rule_changes import adopt
from tests.cast import text_of


def log_of(phone, game, **query):
    return phone.get(f"/games/{game.key}/log", query_string=query)


def restoring(page, what):
    """The form as the Restore button beside `what` would send it."""
    step = re.search(rf'<p id="entry-(\d+)">\s*<s>{what}', page.text)[1]
    return {"step": step, **dict(re.findall(r'name="(id|seen)" value="(\w+)"', page.text))}


def test_the_log_tells_each_entry_and_correction_with_who_and_when(home, stranger):
    game, evening = home.start(), 1_700_000_000
    guest = home.guest(game)
    home.enter(game, {"1.out": 1}, phone=home.phone.id, at=evening)
    home.enter(game, {"1.hand.2": Hand("K 5 A")}, phone=guest.id, at=evening + 60)
    home.enter(game, {"1.hand.2": Hand(35)}, phone=stranger.id, at=evening + 7200)
    assert (
        "Wednesday 15 November 2023 Bob 35 Was Bob 30 Round 1 · phone 3 · 12:13 am "
        "Tuesday 14 November 2023 Bob 30 (changed since) cards: K 5 A Round 1 · phone 2 · 10:14 pm Restore "
        "Ann went out Round 1 · phone 1 (this one) · 10:13 pm"
    ) in text_of(log_of(home.phone, game))


def test_a_phone_has_one_number_for_everyone_even_once_it_is_shut_out(home):
    game = home.start(phone=home.phone.id)
    first, second = home.guest(game), home.guest(game)
    for seat, guest in enumerate((first, second, first), 2):
        home.enter(game, {f"1.hand.{seat}": Hand(5)}, phone=guest.id)

    def numbers(phone):
        return re.findall(r"Round 1 · phone (\d)", text_of(log_of(phone, game)))

    assert numbers(second) == ["2", "3", "2", "1"]
    home.phone.send(f"/games/{game.key}/invite")
    assert numbers(home.phone) == ["2", "3", "2", "1"]


def test_an_entry_with_no_time_is_not_dated_1970(home):
    game = home.start()
    home.enter(game, {"1.out": 1}, at=0)
    assert "At a time not known Ann went out Round 1 " in text_of(log_of(home.phone, game))


def test_an_undone_entry_can_be_restored(home):
    game = home.start()
    log = home.play(game, ["out", 10, 20, 30]).log
    home.act(game, Undo(log.entries[-1].key))
    page = log_of(home.phone, game)
    assert "Undid Dee 30" in text_of(page)
    home.phone.send(page.request.path, restoring(page, "Dee 30"))
    assert home.table(game).sheet.current.number == 2


def test_restoring_appends_once_however_often_it_is_tapped(home):
    game = home.start()
    home.play(game, ["out", "K 5 A", 10, 40])
    lines = home.enter(game, {"1.hand.2": Hand(300)}).log.entries
    guest = home.guest(game)
    page = log_of(guest, game)
    for _ in range(2):
        after = guest.send(page.request.path, restoring(page, "Bob 30<"), follow_redirects=True)
    table = home.table(game)
    assert "Restored: Bob 30." in text_of(after)
    assert table.sheet.rows[0].cells[2].hand == Hand("K 5 A")
    assert table.log.entries[:-1] == lines


def test_restoring_never_overwrites_what_the_page_did_not_show(home):
    game = home.start()
    home.play(game, ["out", 30, 10, 40])
    home.enter(game, {"1.hand.2": Hand(35)})
    page = log_of(home.phone, game)
    home.enter(game, {"1.hand.2": Hand(45)})

    refused = home.phone.send(page.request.path, restoring(page, "Bob 30"))

    assert refused.status_code == 409
    assert "just been changed to “Bob 45”" in text_of(refused)
    assert home.table(game).sheet.totals[2] == 45
    home.phone.send(page.request.path, restoring(refused, "Bob 30"))
    assert home.table(game).sheet.totals[2] == 30


def test_an_unlikely_hand_that_the_table_accepted_can_be_restored(home):
    game = home.start()
    home.play(game, ["out", 3, 10, 40])
    home.enter(game, {"1.hand.2": Hand(35)})
    page = log_of(home.phone, game)
    home.phone.send(page.request.path, restoring(page, "Bob 3<"))
    assert home.table(game).sheet.totals[2] == 3


def test_only_the_family_can_restore_the_rules(app, home):
    game, crummy = home.start(), read_rules("crummy")
    with app.app_context():
        adopt(db.session.get_one(Game, game.id), changed(crummy, {"name": "Cabin rules"}))
    guest, page = home.guest(game), log_of(home.phone, game)
    assert "<button" not in log_of(guest, game).text
    assert guest.send(page.request.path, restoring(page, "Rules: Crummy")).status_code == 403
    assert home.table(game).rules.name == "Cabin rules"
    home.phone.send(page.request.path, restoring(page, "Rules: Crummy"))
    assert home.table(game).rules == crummy


def test_a_long_log_comes_a_page_at_a_time_with_nothing_left_out(home):
    game = home.start()
    for total in range(120):
        home.enter(game, {"1.hand.2": Hand(total)})
    first = log_of(home.phone, game)
    second = log_of(home.phone, game, before=re.search(r"before=(\d+)", first.text)[1])
    assert re.findall(r'id="entry-(\d+)"', first.text + second.text) == [str(n) for n in range(123, 0, -1)]
    assert "Earlier entries" not in second.text
