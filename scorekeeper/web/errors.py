"""Error pages, each with a way back to the game."""

from typing import NamedTuple

from flask import Flask, g, jsonify, make_response, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_wtf.csrf import CSRFError
from sqlalchemy.exc import DBAPIError, OperationalError
from werkzeug.exceptions import HTTPException, InternalServerError, default_exceptions

from scorekeeper.rummy.errors import RummyError
from scorekeeper.rummy.log.applying import Doubt, Refusal
from scorekeeper.store.access.grants import granted_game
from scorekeeper.store.access.rate_limits import TooMany
from scorekeeper.store.db.connection import DAMAGED, db, found_damage
from scorekeeper.store.db.damage import means_damage
from scorekeeper.store.errors import StoreError, Unavailable
from scorekeeper.store.games.record import NotRecorded

from .guard import Busy
from .phones import this_phone
from .templating import has_page

TITLES = {
    404: "There is nothing here",
    413: "That is too much at once",
    429: "Too many tries",
    500: "That went wrong",
    503: "Not just now",
}
USUAL = {
    404: "This page doesn’t exist, or it belongs to a family that this phone hasn’t joined.",
    405: "That page can’t be opened in that way.",
    413: "That is more than this page can take, so nothing was saved.",
    500: "The fault is ours. Every score that was saved is safe.",
}
NOT_HERE = "There is no such page or game on this phone."


class Way(NamedTuple):
    """A button that leads on from an error."""

    label: str
    url: str


def set_up(app: Flask) -> None:
    app.register_error_handler(HTTPException, _http_error)
    app.register_error_handler(404, _not_found)
    app.register_error_handler(Busy, lambda error: _try_later(503, str(error), error.retry_after))
    app.register_error_handler(TooMany, lambda error: _try_later(429, str(error), error.seconds))
    app.register_error_handler(CSRFError, _no_token)
    app.register_error_handler(Unavailable, lambda error: error_response(503, str(error)))
    app.register_error_handler(DBAPIError, _database_error)
    app.register_error_handler(InternalServerError, _fault)
    app.register_error_handler(StoreError, lambda error: error_response(422, str(error)))
    app.register_error_handler(RummyError, lambda error: error_response(422, str(error)))


def status_of(error: NotRecorded) -> int:
    if isinstance(error.outcome, Refusal):
        return {"invalid": 422, "stale": 409, "forbidden": 403}[error.outcome.reason]
    return 422 if isinstance(error.outcome, Doubt) else 409


def wants_json() -> bool:
    return request.headers.get("Accept") == "application/json"


def error_response(status: int, message: str, title: str = "", way: Way | None = None) -> ResponseReturnValue:
    if wants_json():
        return jsonify(error=message, **({"way": way._asdict()} if way else {})), status
    game = g.get("game")
    title = title or TITLES.get(status, "That didn’t work")
    # What was typed goes back in the page, ready to be sent again.
    again = status in (429, 503) and request.method == "POST" and not any(request.files.values())
    back = game if game and not game.deleted else None
    reload = status == 503 and request.method == "GET"
    page = render_template("error.html", title=title, message=message, back=back, again=again, reload=reload, way=way)
    return page, status


def _not_found(error: HTTPException) -> ResponseReturnValue:
    """Answer a 404. To a stranger, a game that exists looks like one that doesn't."""
    values = request.view_args or {}
    join = Way("Join", url_for("sharing.enter")) if has_page("sharing.enter") else None
    if found_damage():  # the damage may have lost this phone's access
        return _damaged()
    if "family" in g:
        return _http_error(error)
    if not request.path.startswith("/games/") or not (key := values.get("game") or values.get("key")):
        return error_response(404, USUAL[404] if join else NOT_HERE, way=join)
    if not (found := granted_game(this_phone(), key)):
        if not join:
            return error_response(404, NOT_HERE)
        said = "This phone can’t open this game. Ask at the table for a new code or link."
        return error_response(404, said, "Join to see this game", join)
    g.game, _, guest = found
    if not g.game.deleted:
        return error_response(404, "Only the family’s own phones can open that page.")
    if guest:
        said, way = "This game was deleted. If the table has begun another, ask for its code.", join
    else:
        said, way = (
            "This game was deleted, but it can be brought back.",
            Way("See it", url_for("history.game", game=key)),
        )
    return error_response(404, said, "This game was deleted", way)


def _http_error(error: HTTPException) -> ResponseReturnValue:
    status = error.code or 500
    own_words = status in default_exceptions and error.description != default_exceptions[status].description
    return error_response(status, str(error.description) if own_words else USUAL.get(status, str(error.description)))


def _try_later(status: int, message: str, seconds: int) -> ResponseReturnValue:
    response = make_response(error_response(status, message))
    response.retry_after = seconds
    return response


def _no_token(_error: CSRFError) -> ResponseReturnValue:
    return error_response(400, "That form is out of date, or cookies are off. Go back, reload the page, and try again.")


def _database_error(error: DBAPIError) -> ResponseReturnValue:
    db.session.rollback()
    if "locked" not in str(error.orig) and (found_damage(after=error) or means_damage(error.orig)):
        return _damaged()
    if not isinstance(error, OperationalError):
        raise error
    return error_response(503, "The server’s database is busy or out of reach. Try again in a moment.")


def _fault(error: InternalServerError) -> ResponseReturnValue:
    db.session.rollback()
    return _damaged() if found_damage(after=error) else _http_error(error)


def _damaged() -> ResponseReturnValue:
    """Say that the database is damaged. The status is 503, so that a phone keeps its entries and goes on trying."""
    return error_response(503, DAMAGED, "The database is damaged")
