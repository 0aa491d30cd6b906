"""A phone's entries, sent over a real connection to a real server."""

import json
from http.client import HTTPConnection
from urllib.parse import urlencode

from scorekeeper.store.keys import new_key
from scorekeeper.web.phones import COOKIE


def hand(round, seat, total, replaces=""):
    return {"id": new_key(), "slot": f"{round}.hand.{seat}", "total": total, "replaces": replaces, "sure": 1}


def send(port, phone, game, entry, *, as_outbox=True):
    """The status and the reply: JSON for the outbox, and otherwise a page."""
    headers = {
        "Cookie": f"{COOKIE}={phone.cookie}",
        "Content-Type": "application/x-www-form-urlencoded",
        "Accept": "application/json" if as_outbox else "text/html",
    }
    connection = HTTPConnection("127.0.0.1", port, timeout=60)
    try:
        connection.request(
            "POST", f"/games/{game.key}/entries?assets=any", urlencode(entry | {"csrf_token": phone.token}), headers
        )
        reply = connection.getresponse()
        text = reply.read().decode()
        return reply.status, json.loads(text) if as_outbox else text
    finally:
        connection.close()


def deliver(port, phone, game, entry, **how):
    """Tries again while the database is busy, as the outbox does."""
    for _ in range(20):
        status, reply = send(port, phone, game, entry, **how)
        if status != 503:
            break
    return status, reply
