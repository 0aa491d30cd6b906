"""The table page and the scoreboard, and the poll that keeps them fresh."""

from functools import lru_cache
from typing import Any

from flask import Response, abort, current_app, g, jsonify, make_response, render_template, request, url_for
from flask.typing import ResponseReturnValue
from markupsafe import Markup

from scorekeeper.rummy.log import wording
from scorekeeper.rummy.log.odd_rounds import odd_rounds
from scorekeeper.rummy.log.slots import Slot
from scorekeeper.rummy.rules.settings import Rules
from scorekeeper.rummy.rules.settings.parts import Round
from scorekeeper.rummy.sheet import Row
from scorekeeper.rummy.sheet.events import is_counter
from scorekeeper.rummy.sheet.facts import MOST_ROUNDS_PLAYED
from scorekeeper.rummy.sheet.guide import exceptions_in, opening_words, pack_advice, round_guide, who_is_in
from scorekeeper.rummy.sheet.scoring import scoring_of
from scorekeeper.store.access.grants import granted_game, granted_version
from scorekeeper.store.db.models import Game
from scorekeeper.store.families.house_rules import newer_rules
from scorekeeper.store.games.starting import next_game, others_open
from scorekeeper.store.games.tables import Table, open_table
from scorekeeper.web.access import guests_too
from scorekeeper.web.phones import csrf_token, this_phone

from . import result, standing
from .grid import goal_words, grid_lines, rounds_shown, total_boxes
from .round_news import round_news
from .routes import blueprint
from .state import game_state

MOST_EVENT_LINES = 2


@lru_cache(maxsize=256)
def contract_picture(rules: Rules, round: Round) -> Markup:
    """Draw a contract's example melds. It is cached, since a page holds one for every round to come."""
    examples = round_guide(rules, round).examples
    return Markup(render_template("table/contract_picture.html", examples=examples, wild=rules.wild_cards(round)))


@blueprint.record_once
def _share_with_templates(setup: Any) -> None:
    of_the_guide = (contract_picture, exceptions_in, opening_words, pack_advice, round_guide, who_is_in)
    helpers = (*of_the_guide, Slot, goal_words, grid_lines, odd_rounds, round_news, scoring_of, total_boxes)
    setup.app.jinja_env.globals.update({helper.__name__: helper for helper in helpers})
    setup.app.jinja_env.globals.update(result=result, standing=standing, wording=wording)


@blueprint.get("/games/<game:game>")
@guests_too
def show(game: Game) -> ResponseReturnValue:
    response = make_response(render_template("table/page.html", **_context(open_table(game))))
    # The browser may keep it, so that Back returns to it from a page that failed to load.
    response.headers["Cache-Control"] = "private, no-cache"
    return response


@blueprint.get("/games/<game:game>/board")
@guests_too
def board(game: Game) -> ResponseReturnValue:
    return render_template("table/board_page.html", table=open_table(game), next_url=_next_url(game, ".board"))


@blueprint.get("/games/<key:key>/news")
def news(key: str) -> ResponseReturnValue:
    """Answer a poll. It is the commonest request, so one query both authorises it and finds the game's version."""
    version = granted_version(this_phone(), key)
    if version is None:
        abort(404)
    if request.args.get("version") == str(version):
        # Not a 204, after which waitress would close the connection.
        return Response(b"{}", content_type="application/json")
    game, g.family, g.guest = granted_game(this_phone(), key) or abort(404)
    g.game, table = game, open_table(game)
    if "board" in request.args:
        html = render_template("table/board.html", table=table)
        return jsonify(html=html, version=game.version, next=_next_url(game, ".board"))
    return jsonify(news_of(table))


@blueprint.get("/worker.js")
def worker() -> Response:
    """Serve the service worker, which must come from the app's root in order to cover it."""
    response: Response = current_app.view_functions["static"]("", "table/worker.js")  # type: ignore[assignment]
    response.headers["Cache-Control"] = "max-age=86400"
    return response


def news_of(table: Table) -> dict[str, Any]:
    """Give the part of the page that changes, and the script's state."""
    context = _context(table)
    return {"html": render_template("table/table.html", **context), "state": context["state"]}


def _next_url(game: Game, endpoint: str) -> str | None:
    following = next_game(game, this_phone()) if game.ending else None
    return url_for(endpoint, game=following) if following else None


def _context(table: Table) -> dict[str, Any]:
    game, sheet, log = table.game, table.sheet, table.log
    shown = rounds_shown(sheet, request.args.get("from", type=int))
    counts_whole_hands = (
        table.scoring.melds_stay_in_hand and not table.rules.has_contracts and not g.family.hides_my_hand
    )
    newest = log.entries[-1]
    state = game_state(log, shown, guest=g.guest) | {
        "version": game.version,
        "assets": current_app.config["ASSETS_VERSION"],
        "token": csrf_token(),
        "rules": game.rules_digest,
        "next": _next_url(game, "table.show"),
        "wholeHand": url_for("referee.game", game=game) if counts_whole_hands else None,
        "fromElsewhere": ""
        if newest.phone == this_phone()
        else wording.describe(log, [*log.actions[newest.key].values()]),
    }
    only = request.args.get("seat", type=int)
    context = {
        "table": table,
        "state": state,
        "shown": shown,
        "others_open": 0 if g.guest else others_open(game),
        "view": view if (view := request.args.get("view")) in ("sheet", "running", "fix") else "",
        "only": only if only in sheet.seats else None,
    }
    return context | (_under_way(table, sheet.current) if sheet.current else {})


def _under_way(table: Table, row: Row) -> dict[str, Any]:
    rules = table.rules
    anyones = {key: event for key, event in rules.events.items() if not event.only_out and not event.when}
    in_rows = len(anyones) <= MOST_EVENT_LINES and not any(map(is_counter, anyones.values()))
    return {
        "row": row,
        "is_full": row.number > MOST_ROUNDS_PLAYED,
        "counts_buys": any(rules.in_force(round).buys_allowed for round in rules.all_rounds),
        "event_lines": anyones if in_rows else {},
        "newer_rules": not g.guest and newer_rules(table.game),
    }
