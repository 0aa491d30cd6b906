import threading
from itertools import count

import pytest
from sqlalchemy import event

from scorekeeper.store.db.connection import db, writing
from scorekeeper.web import api, guard
from scorekeeper.web.guard import AT_ONCE

QUESTION = '{"ask": "points", "rules": "crummy", "cards": "K♥ 5 A"}'


@pytest.mark.parametrize("content_type", ["application/json", "application/x-www-form-urlencoded", None])
def test_a_question_needs_no_token_and_leaves_no_trace(app, content_type):
    queries = []
    with app.app_context():
        event.listen(db.engine, "before_cursor_execute", lambda *query: queries.append(query))
    reply = app.test_client().post("/api/ask", data=QUESTION, content_type=content_type)
    assert (reply.status_code, reply.json) == (200, {"points": 30})
    assert "Set-Cookie" not in reply.headers
    assert [query[2].split()[0] for query in queries] == ["SELECT"] * 2


@pytest.mark.parametrize(
    ("body", "error"),
    [("", "not JSON"), (QUESTION.replace("5", "zz"), "zz"), ("[" * 9000, "deep"), (" " * 300_000, "128 KB")],
    ids=["empty", "no card", "deep", "big"],
)
def test_a_question_that_cannot_be_answered_gets_400_and_the_reason(stranger, body, error):
    reply = stranger.post("/api/ask", data=body)
    assert reply.status_code == 400
    assert error in reply.json["error"]


@pytest.fixture
def slow_engine(monkeypatch):
    """Each question seems to take a minute."""
    monkeypatch.setattr(guard, "monotonic", count(step=60).__next__)


def test_an_address_that_has_used_up_its_time_waits_and_others_do_not(stranger, slow_engine):
    assert {stranger.post("/api/ask", data=QUESTION).status_code for _ in range(3)} == {200}
    refused = stranger.post("/api/ask", data=QUESTION, headers={"X-Forwarded-For": "192.0.2.1"})
    assert (refused.status_code, 590 <= int(refused.headers["Retry-After"]) <= 600) == (429, True)
    assert stranger.post("/api/ask", data=QUESTION, environ_base={"REMOTE_ADDR": "192.0.2.1"}).status_code == 200


def test_the_addresses_of_one_ipv6_connection_are_one_caller(stranger, slow_engine):
    callers = [{"REMOTE_ADDR": f"2001:db8::{number}"} for number in range(1, 5)] + [{"REMOTE_ADDR": "2001:db8:1::1"}]
    statuses = [stranger.post("/api/ask", data=QUESTION, environ_base=one).status_code for one in callers]
    assert statuses == [200, 200, 200, 429, 200]


def test_only_a_few_questions_are_answered_at_once(app, monkeypatch):
    entered, finish = threading.Semaphore(0), threading.Event()

    def slow_answer(_text):
        entered.release()
        assert finish.wait(30)
        return {}

    def ask():
        statuses.append(app.test_client().post("/api/ask", data=QUESTION).status_code)
        replied.release()

    monkeypatch.setattr(api, "answer_json", slow_answer)
    statuses, replied = [], threading.Semaphore(0)
    askers = [threading.Thread(target=ask) for _ in range(AT_ONCE + 1)]
    for asker in askers:
        asker.start()
    assert all(entered.acquire(timeout=30) for _ in range(AT_ONCE))
    assert replied.acquire(timeout=30)
    assert not entered.acquire(blocking=False)
    finish.set()
    for asker in askers:
        asker.join()
    assert statuses == [429] + [200] * AT_ONCE


def test_the_server_is_healthy_only_while_it_can_read_its_database(app, stranger):
    assert stranger.get("/healthz").text == "ok\n"
    with app.app_context(), writing():
        db.session.connection().exec_driver_sql("DROP TABLE alembic_version")
    assert stranger.get("/healthz").status_code == 503
