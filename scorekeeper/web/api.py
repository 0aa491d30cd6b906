"""Serves the rules engine and a health check to other programs. Neither needs a cookie or a CSRF token."""

from flask import Blueprint, Response, request
from werkzeug.exceptions import RequestEntityTooLarge

from scorekeeper.ask import answer_json
from scorekeeper.ask.text import MOST_BYTES, TOO_BIG, write_json
from scorekeeper.store.db.connection import found_damage, is_readable

from .guard import Busy, question_turn
from .phones import csrf

blueprint = Blueprint("api", __name__)
csrf.exempt(blueprint)


@blueprint.post("/api/ask")
def ask() -> Response:
    request.max_content_length = MOST_BYTES + 1  # a body of no stated length is cut here, and then refused as too big
    try:
        question = request.get_data()  # read first, so that a slow sender can't hold a turn
        with question_turn():
            answer = answer_json(question)
    except RequestEntityTooLarge:
        answer = {"error": TOO_BIG}
    except Busy as busy:
        wait = {"Retry-After": str(busy.retry_after)}
        return Response(write_json({"error": str(busy)}), 429, wait, mimetype="application/json")
    return Response(write_json(answer), 400 if "error" in answer else 200, mimetype="application/json")


@blueprint.get("/healthz")
def health() -> Response:
    if found_damage():
        return Response("The database is damaged.\n", 503, mimetype="text/plain")
    if is_readable():
        return Response("ok\n", mimetype="text/plain")
    return Response("The database can't be read.\n", 503, mimetype="text/plain")
