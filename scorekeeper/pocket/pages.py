"""The page that says where the games are, and asking for a copy of them when one is due."""

import time
from typing import NamedTuple

from flask import Blueprint, Response, g, render_template, request, url_for
from sqlalchemy import func, select

from scorekeeper.store.db.connection import db
from scorekeeper.store.db.models import Family, Game
from scorekeeper.web.phones import csrf_token

DUE_AFTER_GAMES = 3
DUE_AFTER_MS = 14 * 24 * 3600 * 1000

blueprint = Blueprint("pocket", __name__, template_folder="templates")


class Copies(NamedTuple):
    games: int
    since: int  # games scored or added since the last copy
    ever_sent: bool
    is_due: bool


@blueprint.app_template_global()
def copies_of(family: Family) -> Copies:
    made, _, newest = request.cookies.get(_cookie(family), "0.0").partition(".")
    # A game from paper or a file has no time of scoring, but it has a later number.
    is_new = (Game.scored_at > int(made)) | (Game.id > int(newest))
    counts = select(func.count(), func.count().filter(is_new)).where(Game.family_id == family.id, ~Game.deleted)
    games, since = db.session.execute(counts).one()
    is_long_ago = _now() - (int(made) or family.created_at * 1000) >= DUE_AFTER_MS
    return Copies(games, since, made != "0", since >= DUE_AFTER_GAMES or (since > 0 and is_long_ago))


@blueprint.get("/families/<family:family>/phone")
def phone(family: Family) -> str:
    return render_template("pocket/phone.html", family=family, copies=copies_of(family))


@blueprint.after_app_request
def _ask_to_be_told(response: Response) -> Response:
    """An archive is a copy only once it has left the page, so the page's script says when it has."""
    if request.endpoint == "transfer.archive" and response.status_code == 200:
        newest = db.session.scalar(select(func.max(Game.id))) or 0
        response.headers["X-When-Sent"] = url_for("pocket.sent", family=g.family, made=_now(), newest=newest)
        response.headers["X-CSRFToken"] = csrf_token()
    return response


@blueprint.post("/families/<family:family>/sent/<int:made>/<int:newest>")
def sent(family: Family, made: int, newest: int) -> Response:
    # Not in the database: a phone whose storage is full is the one that most needs to send a copy.
    response = Response(status=204)
    response.set_cookie(_cookie(family), f"{made}.{newest}")
    return response


def _cookie(family: Family) -> str:
    return f"copied_{family.key}"


def _now() -> int:
    return time.time_ns() // 1_000_000
