"""Two copies of a history settle debts, and swap archives."""

import json

import pytest

from scorekeeper.store.families.players import players_named, rename_player
from scorekeeper.store.games.settlements import settlements_of, undo_settlement
from scorekeeper.store.statistics.history import describe_game
from tests.cast import SIX
from tests.transfer.copies import bring_together

PAIR = ["Ann", "Bob"]


@pytest.fixture
def owing(copies):
    """Both copies know that Bob owes Ann 0.85."""
    server, phone = copies
    server.finished(PAIR, 85, stake=1)
    phone.take(server)
    return copies


def test_copies_ask_for_the_same_payments_whoever_joined_first(copies):
    server, phone = copies
    players_named(phone.id, ["Tom", "Margaret", "Sue", "Christopher"])
    server.finished(SIX, 5, 15, 60, 75, 100, stake=1)
    phone.take(server)
    assert phone.owed() == server.owed() != []
    rename_player(phone.players["Grandma"], "Nana")
    for copy in copies:
        copy.settle_up()
    bring_together(server, phone, "mine")
    assert server.owed() == []


def test_two_real_payments_of_one_amount_both_count_with_no_question(copies):
    for copy in copies:
        copy.finished(PAIR, 50, stake=1)
        copy.settle_up()
    bring_together(*copies)
    assert (copies[0].paid(), copies[0].owed()) == ([50, 50], [])


def test_a_slip_undone_in_one_copy_leaves_the_real_payment_of_the_other(owing):
    server, phone = owing
    for copy in owing:
        copy.settle_up()
    undo_settlement(server.id, settlements_of(server.id)[0].key)
    bring_together(server, phone)
    assert (server.paid(), server.owed()) == ([85], [])


def test_undoing_a_payment_travels(owing):
    server, phone = owing
    server.settle_up()
    phone.take(server)
    undo_settlement(phone.id, settlements_of(phone.id)[0].key)
    server.take(phone)
    assert server.paid() == []
    server.undo()
    assert server.paid() == [85]


@pytest.mark.parametrize("first", [0, 1])
@pytest.mark.parametrize(("answer", "paid"), [("mine", [310]), ("theirs", [310]), ("both", [85, 310])])
def test_two_payments_that_would_overpay_the_debt_are_a_question(owing, first, answer, paid):
    server, phone = owing
    phone.finished(PAIR, 225, stake=1)
    for copy in owing:
        copy.settle_up()
    [question] = owing[first].plan(owing[1 - first]).questions
    assert question.answers == {"mine": "Once: 3.10 in all", "both": "Twice: 3.95 in all"}
    bring_together(owing[first], owing[1 - first], answer)
    assert server.paid() == paid


def test_a_payment_is_not_lost_when_both_copies_say_at_once_that_it_is_one(owing):
    server, phone = owing
    for copy in owing:
        copy.settle_up()
    archive = server.archive()
    server.take(phone, "mine")
    phone.take(archive, "mine")
    bring_together(server, phone)
    assert (server.paid(), server.owed()) == ([85], [])


def test_version_2_payments_with_one_id_are_one_only_if_they_have_one_time(copies):
    server, phone = copies
    server.finished(PAIR, 100, stake=1)
    payment = {"id": "made-from-the-amount", "payer": "Bob", "payee": "Ann", "amount": 50}
    for at in (1000, 2000, 1000):
        old = json.loads(server.archive()) | {"version": 2, "settlements": [payment | {"at": at}]}
        phone.take(json.dumps(old).encode())
    assert (phone.paid(), phone.owed()) == ([50, 50], [])


@pytest.mark.parametrize(("game_stays", "paid"), [(True, [85]), (False, [])])
def test_undoing_an_import_keeps_the_payments_of_a_game_that_it_keeps(copies, game_stays, paid):
    server, phone = copies
    server.finished(PAIR, 85, stake=1)
    server.settle_up()
    server.finished(["Cy", "Dee"], 5, stake=1)
    server.settle_up()
    phone.take(server)
    if game_stays:
        describe_game(phone.games[0], "At the lake", None)
    phone.undo()
    assert (phone.paid(), phone.owed()) == (paid, [])
