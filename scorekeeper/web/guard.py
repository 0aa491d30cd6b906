"""All heavy work takes turns, so that however much of it comes, the server has threads and time left for scoring."""

from contextlib import AbstractContextManager, ExitStack

from flask import Flask, current_app, g, request

from scorekeeper.store.access.rate_limits import network_of

from .phones import this_phone
from .rate_limit import RateLimiter

HEAVY_POSTS = {"rules", "transfer"}
HEAVY_PAGES = {
    *("rules.start", "rules.new", "rules.edit", "rules.copy", "rules.for_game"),
    *("book.house", "book.game", "transfer.archive", "transfer.spreadsheet"),
}


def set_up(app: Flask) -> None:
    # Tables have turns of their own, so that strangers can't use them up.
    app.extensions["guard"] = {"tables": RateLimiter(), "anyone": RateLimiter()}
    app.before_request(_wait_if_heavy)
    app.teardown_request(lambda _error: g.pop("turn", ExitStack()).close())


def question_turn() -> AbstractContextManager[None]:
    """Waits for a turn to ask the engine one question, and charges it to the caller. Raises RateLimited."""
    at_table = "game" in g
    return _limiter(at_table).turn(this_phone() if at_table else network_of(request.remote_addr))


def _wait_if_heavy() -> None:
    searches = request.blueprint == "book" and "q" in request.args
    if searches or request.endpoint in HEAVY_PAGES or (request.method == "POST" and request.blueprint in HEAVY_POSTS):
        # No allowance is charged: the preview of one big file would use it up, and bar the import itself.
        g.turn = ExitStack()
        g.turn.enter_context(_limiter(request.endpoint == "book.game").place())


def _limiter(at_table: bool) -> RateLimiter:
    limiter: RateLimiter = current_app.extensions["guard"]["tables" if at_table else "anyone"]
    return limiter
