"""Undo never brings back a score that was taken back, in a game that has been through an archive."""

from scorekeeper.rummy.log import actions as do
from scorekeeper.rummy.log.applying import Envelope
from scorekeeper.rummy.sheet import Hand
from scorekeeper.store.games.record import record
from scorekeeper.store.games.tables import open_table


def undo(copy):
    """Tap Undo, and give Bob's total."""
    copy.act(do.Undo(next(iter(open_table(copy.games[0]).log.undoable()))))
    return copy.totals()[1]


def test_a_total_that_another_phones_cards_agreed_with_stays_taken_back(copies):
    server, phone = copies
    game = server.start()
    server.play(1, 15)
    record(game, do.CountHand(1, 2, Hand("K 5")), Envelope("cards", seen=frozenset(), sure=True))
    assert undo(server) == 0
    phone.take(server)
    assert undo(phone) == 0


def test_a_slip_that_the_other_copy_took_back_stays_taken_back(begun):
    server, phone = begun
    phone.act(do.CountHand(1, 2, Hand(99)))
    server.act(do.CountHand(1, 2, Hand(25)))
    assert undo(phone) == 10
    server.take(phone)
    assert server.totals()[1] == 25
    assert [undo(server), undo(server)] == [10, 10]
