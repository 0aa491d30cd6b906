"""Error pages, each with a way back to the game."""

from flask import Flask, g, jsonify, render_template, request
from flask.typing import ResponseReturnValue
from flask_wtf.csrf import CSRFError
from sqlalchemy.exc import OperationalError
from werkzeug.exceptions import HTTPException, default_exceptions

from scorekeeper.rummy.errors import RummyError
from scorekeeper.rummy.game.applying import Doubt, Refusal
from scorekeeper.store.errors import StoreError, Unavailable
from scorekeeper.store.games.record import NotRecorded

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


def set_up(app: Flask) -> None:
    app.register_error_handler(HTTPException, _http_error)
    app.register_error_handler(CSRFError, _no_token)
    app.register_error_handler(Unavailable, lambda error: error_response(503, str(error)))
    app.register_error_handler(OperationalError, _unreadable)
    app.register_error_handler(StoreError, lambda error: error_response(422, str(error)))
    app.register_error_handler(RummyError, lambda error: error_response(422, str(error)))


def status_of(error: NotRecorded) -> int:
    if isinstance(error.outcome, Refusal):
        return {"invalid": 422, "stale": 409, "forbidden": 403}[error.outcome.reason]
    return 422 if isinstance(error.outcome, Doubt) else 409


def wants_json() -> bool:
    return request.headers.get("Accept") == "application/json"


def error_response(status: int, message: str) -> ResponseReturnValue:
    if wants_json():
        return jsonify(error=message), status
    game = g.get("game")
    title = TITLES.get(status, "That didn’t work")
    # What was typed goes back in the page, ready to be sent again.
    again = status in (429, 503) and request.method == "POST" and not any(request.files.values())
    back = game if game and not game.deleted else None
    return render_template("error.html", title=title, message=message, back=back, again=again), status


def _http_error(error: HTTPException) -> ResponseReturnValue:
    status = error.code or 500
    own_words = status in default_exceptions and error.description != default_exceptions[status].description
    return error_response(status, str(error.description) if own_words else USUAL.get(status, str(error.description)))


def _no_token(_error: CSRFError) -> ResponseReturnValue:
    return error_response(400, "That form is out of date, or cookies are off. Go back, reload the page, and try again.")


def _unreadable(_error: OperationalError) -> ResponseReturnValue:
    return error_response(503, "The server’s database is busy or out of reach. Try again in a moment.")
