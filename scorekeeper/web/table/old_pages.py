"""A table page that was opened under release 1 may still be sending its outbox, and polling."""

from typing import Any

from flask import render_template, request, url_for

from scorekeeper.rummy.cards.notation import is_plain
from scorekeeper.rummy.errors import RummyError
from scorekeeper.rummy.game import Slot
from scorekeeper.rummy.game.conflicts import Conflict
from scorekeeper.rummy.game.typed_cards import tapped_table, typed_table
from scorekeeper.rummy.rules.settings import Round, Rules
from scorekeeper.store.games.tables import Table
from scorekeeper.web.errors import wants_json
from scorekeeper.web.phones import csrf_token


def is_from_old_page() -> bool:
    return wants_json() and "assets" not in request.args


def old_pages_table(text: str, rules: Rules, round: Round) -> str:
    """It sends tapped cards as if they were typed. Where those would raise a question, they count as tapped."""
    try:
        return typed_table(text, rules, round)
    except RummyError:
        if not is_plain(text):
            raise
        return tapped_table(text)


def conflict_for_old_page(table: Table, conflict: Conflict) -> dict[str, str]:
    """It answers "Use mine" by sending the entry again, with `key` in `field`."""
    slots = (Slot.named(text) for name, text in request.form.items() if name.endswith("slot"))
    key = " ".join(map(table.log.key_in, slots))
    return {"mine": conflict.mine.words, "theirs": conflict.theirs.words, "field": "replaces", "key": key}


def news_for_old_page(table: Table) -> dict[str, Any]:
    """The least that its script takes for an answer. It then opens the table afresh, which sends whatever is left."""
    url = url_for("table.show", game=table.game)
    state = {
        "version": 0,
        "token": csrf_token(),
        "over": True,
        "next": url,
        "rounds": [{"seats": [], "shown": 1, "state": "done"}],
        "seats": [],
        "facts": {},
        "asks": {},
    }
    return {"html": render_template("table/updated.html", url=url, state=state)}
