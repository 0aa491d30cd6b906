"""Two copies of a history settle the same debts, and swap archives."""

from scorekeeper.rummy.game import Hand
from scorekeeper.rummy.game import actions as do
from scorekeeper.store.families.players import names_of, players_named, rename_player
from scorekeeper.store.families.settlements import key_for, ledger_of, settle
from tests.cast import SIX
from tests.transfer.test_merging import Copy, swap


def owed(copy):
    names = names_of(copy.family.id)
    return [(names[payer], names[payee], amount) for payer, payee, amount in ledger_of(copy.family.id).owed]


def test_copies_ask_for_the_same_payments_whoever_joined_first_and_count_them_once(app, home, neighbours):
    with app.app_context():
        server, phone = Copy(home), Copy(neighbours)
        players_named(phone.family.id, ["Tom", "Margaret", "Sue", "Christopher"])
        server.start(names=SIX, stake=1)
        hands = (do.CountHand(1, seat, Hand(held)) for seat, held in enumerate((5, 15, 60, 75, 100), 2))
        server.act(do.WentOut(1, 1), *hands, do.Finish("stopped"))
        phone.take(server.archive())
        assert owed(phone) == owed(server) != []

        rename_player(phone.players["Grandma"], "Nana")
        for family in (server.family.id, phone.family.id):
            for payment in ledger_of(family).owed:
                settle(family, payment, key_for(family, payment))
        swap(server, phone)
        assert owed(server) == owed(phone) == []
