from concurrent.futures import ThreadPoolExecutor

import pytest
from sqlalchemy import func, select

from scorekeeper.store.access import rate_limits
from scorekeeper.store.access.rate_limits import NEW_FAMILIES, WRONG_CODES, Rate, TooMany, count_new_family
from scorekeeper.store.db.connection import db
from scorekeeper.store.db.models import Try
from scorekeeper.web import create_app


@pytest.fixture
def few(monkeypatch):
    monkeypatch.setattr(
        rate_limits, "NEW_FAMILIES", NEW_FAMILIES._replace(per_address=Rate(3, 600), in_all=Rate(5, 3600))
    )


def allowed(address):
    try:
        count_new_family(address)
    except TooMany:
        return False
    return True


def test_a_club_behind_one_address_can_start_a_family_for_each_of_200_phones(store):
    assert all(allowed("192.0.2.1") for _ in range(200))


def test_one_address_is_stopped_first_and_then_everyone(store, few):
    assert [allowed("192.0.2.1") for _ in range(5)] == [True, True, True, False, False]
    assert [allowed(f"192.0.2.{host}") for host in (2, 3, 4)] == [True, True, False]


@pytest.mark.parametrize("limit", [WRONG_CODES, NEW_FAMILIES])
def test_one_address_cannot_use_up_what_is_allowed_in_all(limit):
    assert limit.per_address.most * limit.in_all.seconds / limit.per_address.seconds < limit.in_all.most


def test_a_refusal_says_how_long_to_wait_and_old_counts_are_forgotten(store, few, monkeypatch):
    monkeypatch.setattr(rate_limits, "now", lambda: 10_000)
    assert all(allowed("192.0.2.1") for _ in range(3))
    monkeypatch.setattr(rate_limits, "now", lambda: 10_490)
    with pytest.raises(TooMany, match="in 2 minutes") as refusal:
        count_new_family("192.0.2.1")
    assert refusal.value.seconds == 110
    monkeypatch.setattr(rate_limits, "now", lambda: 10_600)
    assert allowed("192.0.2.1")
    monkeypatch.setattr(rate_limits, "now", lambda: 20_000)
    assert allowed("192.0.2.1")
    assert db.session.scalar(select(func.count(Try.id))) == 1


@pytest.mark.parametrize(
    "addresses",
    [
        ["2001:db8::1", "2001:db8::2", "2001:db8::ffff:3", "2001:db8::4"],
        ["192.0.2.1", "::ffff:192.0.2.1"] * 2,
        [None, "", "unknown", "\x00"],
    ],
)
def test_one_connection_is_one_address_however_it_is_written(store, few, addresses):
    assert [allowed(address) for address in addresses] == [True, True, True, False]
    assert allowed("2001:db8:0:1::1")


def test_copies_of_the_server_share_a_limit_even_when_asked_at_once(app, data, few):
    copy = create_app(data)

    def ask(server):
        with server.app_context():
            return allowed("192.0.2.1")

    with ThreadPoolExecutor(8) as pool:
        assert sum(pool.map(ask, [app, copy] * 8)) == 3
    with copy.app_context():
        db.engine.dispose()
