"""The table page, and the poll that keeps it fresh."""

from collections import Counter
from typing import Any

from flask import Response, abort, current_app, g, jsonify, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.rummy.game import Row, Slot, wording
from scorekeeper.rummy.game.guide import pack_advice, round_guide
from scorekeeper.rummy.game.scoring import scoring_of
from scorekeeper.rummy.words import listed
from scorekeeper.store.access.grants import granted_game, granted_version
from scorekeeper.store.db.models import Game
from scorekeeper.store.families.house_rules import newer_rules
from scorekeeper.store.games.starting import next_game, others_open
from scorekeeper.store.games.tables import Table, open_table
from scorekeeper.store.statistics.records import records_set
from scorekeeper.web.access import guests_too
from scorekeeper.web.phones import csrf_token, this_phone

from .grid import goal_words, grid_lines, total_boxes
from .old_pages import is_from_old_page, news_for_old_page
from .routes import blueprint
from .state import game_state

MOST_EVENT_LINES = 2


@blueprint.record_once
def _share_with_templates(setup: Any) -> None:
    setup.app.jinja_env.globals.update(
        Slot=Slot,
        goal_words=goal_words,
        grid_lines=grid_lines,
        round_guide=round_guide,
        scoring_of=scoring_of,
        total_boxes=total_boxes,
        wording=wording,
    )


@blueprint.get("/games/<game:game>")
@guests_too
def show(game: Game) -> ResponseReturnValue:
    return render_template("table/page.html", **_context(open_table(game)))


@blueprint.get("/games/<key:key>/news")
def news(key: str) -> ResponseReturnValue:
    """The commonest request by far, so it does its own authorising, in the one query that finds the version."""
    version = granted_version(this_phone(), key)
    if version is None:
        abort(404)
    if request.args.get("version") == str(version):
        # Not a 204, after which waitress would close the connection.
        return Response(b"{}", content_type="application/json")
    game, g.family, g.guest = granted_game(this_phone(), key) or abort(404)
    g.game = game
    return jsonify(news_of(open_table(game)))


def news_of(table: Table) -> dict[str, Any]:
    """The part of the page that changes, and the script's state."""
    if is_from_old_page():
        return news_for_old_page(table)
    context = _context(table)
    return {"html": render_template("table/table.html", **context), "state": context["state"]}


def _context(table: Table) -> dict[str, Any]:
    game, sheet = table.game, table.sheet
    following = next_game(game, this_phone()) if sheet.over else None
    has_contracts = any(round.contract or round.says for round in table.rules.rounds)
    counts_whole_hands = table.scoring.melds_stay_in_hand and not has_contracts and not g.family.hides_my_hand
    state = game_state(table.log, guest=g.guest) | {
        "version": game.version,
        "assets": current_app.config["ASSETS_VERSION"],
        "token": csrf_token(),
        "rules": game.rules_digest,
        "next": url_for("table.show", game=following) if following else None,
        "wholeHand": url_for("referee.game", game=game) if counts_whole_hands else None,
    }
    context = {
        "table": table,
        "state": state,
        "others_open": 0 if g.guest else others_open(game),
        "view": request.args.get("view"),
    }
    return context | (_under_way(table, sheet.current) if sheet.current else _the_end(table))


def _under_way(table: Table, row: Row) -> dict[str, Any]:
    rules = table.rules
    steps: dict[int, list[str]] = {}
    for seat in sorted(row.seats, key=lambda seat: -row.cells[seat].step):
        steps.setdefault(min(row.cells[seat].step, len(rules.rounds)), []).append(table.names[seat])
    anyones = {key: event for key, event in rules.events.items() if not event.only_out and not event.when}
    return {
        "row": row,
        "steps": steps,
        "pack_advice": pack_advice,
        "counts_buys": any(map(rules.buys_allowed, rules.rounds or [row.round])),
        "event_lines": anyones if len(anyones) <= MOST_EVENT_LINES else {},
        "unscored": not table.sheet.done and row.out is None,
        "newer_rules": not g.guest and newer_rules(table.game),
    }


def _the_end(table: Table) -> dict[str, Any]:
    sheet, names = table.sheet, table.names
    winners = [names[seat] for seat in sheet.winners]
    beaten = [seat for seat, place in sheet.places.items() if place > 1 and seat not in sheet.left]
    if len(winners) != 1:
        headline = f"{listed(winners)} share the win" if winners else "Game abandoned"
    else:
        gaps = [sheet.final[seat] - sheet.final[sheet.winners[0]] for seat in beaten]
        margin = min((gap if table.scoring.lowest_wins else -gap for gap in gaps), default=0)
        by_points = margin > 0 and table.rules.winner == "points"
        headline = f"{winners[0]} wins by {margin}" if by_points else f"{winners[0]} wins"
    return {
        "headline": headline,
        "left_out": [row for row in sheet.rows if row.state == "uncounted" and row.begun],
        "rounds_played": len(sheet.done) + (table.paper.rounds if table.paper else 0),
        "times_out": Counter(row.out for row in sheet.done),
        "records": [] if g.guest else records_set(table.game),
    }
