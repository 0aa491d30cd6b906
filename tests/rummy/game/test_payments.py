from collections import Counter

from hypothesis import given
from hypothesis import strategies as st

from scorekeeper.rummy.sheet.payments import payments

BALANCES = st.lists(st.integers(-500, 500), max_size=16).map(lambda some: dict(enumerate([*some, -sum(some)])))


@given(BALANCES)
def test_the_payments_square_everyone_and_are_fewer_than_the_people(balances):
    plan, left = payments(balances), Counter(balances)
    for payer, payee, amount in plan:
        assert balances[payer] < 0 < balances[payee]
        assert amount > 0
        left[payer] += amount
        left[payee] -= amount
    assert not any(left.values())
    assert len(plan) <= max(sum(map(bool, balances.values())) - 1, 0)


def test_groups_that_can_settle_among_themselves_do():
    assert payments({1: -5, 2: -7, 3: 7, 4: 5}) == [(1, 4, 5), (2, 3, 7)]
    assert payments({1: -10, 2: -100, 3: 60, 4: 40, 5: 3, 6: 7}) == [(1, 5, 3), (1, 6, 7), (2, 3, 60), (2, 4, 40)]


def test_making_one_payment_leaves_the_others_as_they_were():
    balances = {1: -131, 2: 47, 3: -59, 4: 211, 5: -97, 6: 29}
    for paid in (plan := payments(balances)):
        after = Counter(balances)
        after.update({paid.payer: paid.amount, paid.payee: -paid.amount})
        assert set(payments(after)) == set(plan) - {paid}
