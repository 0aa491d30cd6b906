"""Taking an entry, from the pad's outbox or from a plain form."""

from typing import Any

from flask import abort, g, jsonify, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.rummy.errors import RummyError, ScoreError
from scorekeeper.rummy.game import Row, Slot
from scorekeeper.rummy.game.doubts import doubts
from scorekeeper.rummy.game.melded import Melded
from scorekeeper.rummy.game.scoring import scoring_of
from scorekeeper.rummy.game.slots import write_value
from scorekeeper.rummy.game.typed_cards import typed_held, typed_table
from scorekeeper.store.db.models import Game
from scorekeeper.store.families.rule_versions import kept_rules
from scorekeeper.store.games.evening import undoing
from scorekeeper.store.games.log import FAMILY_ONLY, Line
from scorekeeper.store.games.record import Action, Change, Conflict, record
from scorekeeper.store.games.tables import Table, open_table
from scorekeeper.web.access import guests_too
from scorekeeper.web.errors import error_response, wants_json
from scorekeeper.web.phones import this_phone

from . import telling
from .forms import LONGEST_CARDS, PREFIXES, ChangeForm, EntryForm, hand_fields
from .page import table_html
from .routes import blueprint


class Doubt(Exception):
    """A hand that needs a second tap."""


@blueprint.post("/games/<game:game>/entries")
@guests_too
def enter(game: Game) -> ResponseReturnValue:
    form, table = EntryForm(), open_table(game)
    parts = [ChangeForm(request.form, prefix=prefix) for prefix in PREFIXES if f"{prefix}slot" in request.form]
    if not form.validate() or not (parts or form.undoes.data):
        return error_response(422, "That entry is incomplete.")
    sent_before = table.log.actions.get(form.key)
    if sent_before and (wants_json() or form.undoes.data):
        return _saved(table, [])
    changes = undoing(table.log, form.undoes.data) if form.undoes.data else [part.change(table) for part in parts]
    if None in changes:
        return _refused(table, parts)
    read = [change for change in changes if change]
    key = form.key
    if sent_before:
        if all(table.log.text_written(key, str(slot)) == write_value(value) for slot, value, _ in read):
            return _saved(table, [])
        key, read = form.answers_key, _correcting(sent_before, read)
    if g.guest and any(change.slot.kind in FAMILY_ONLY for change in read):
        return error_response(403, "Only the family can change the rules.")

    def check(after: Table) -> None:
        if not form.undoes.data:
            _check_skips(table, read)
            _check_hands(after, read, sure=form.sure.data)

    try:
        return _saved(record(game, Action(key, read, this_phone(), undoes=form.undoes.data or ""), check), read)
    except Conflict as conflict:
        return _conflict(open_table(game), conflict, undoing=bool(form.undoes.data))
    except Doubt as doubt:
        return _refused(table, parts, str(doubt), doubt=True)
    except RummyError as error:
        return _refused(table, parts, str(error))


def _correcting(first: list[Line], changes: list[Change]) -> list[Change]:
    """A plain form that is reached again with Back, and sent with other answers, corrects its first sending."""
    seen = {(line.slot, line.replaces) for line in first}
    return [
        change._replace(replaces=first[0].key) if (str(change.slot), change.replaces) in seen else change
        for change in changes
    ]


def _check_skips(before: Table, changes: list[Change]) -> None:
    for slot, value, _ in changes:
        row = before.sheet.row(slot.round)
        if value == "skipped" and row and row.state == "done":
            raise ScoreError(f"{telling.round_words(before, row.number)} has been scored, so it was not skipped.")


def _check_hands(table: Table, changes: list[Change], *, sure: bool) -> None:
    for slot, value, _ in changes:
        row = table.sheet.row(slot.round)
        if slot.kind != "hand" or not value or not row:
            continue
        if slot.seat not in row.cells:
            raise ScoreError(f"{table.names[slot.seat]} was not at the table in that round.")
        if problem := row.cells[slot.seat].problem:
            raise ScoreError(problem)
        if value.sat_out and len(row.playing) < 2:
            raise ScoreError("A round needs two players.")
        if not sure and (found := doubts(table.rules, row, slot.seat)):
            raise Doubt(" ".join(found))


def _saved(table: Table, changes: list[Change]) -> ResponseReturnValue:
    if wants_json():
        return jsonify(html=table_html(table))
    row = table.sheet.row(changes[0].slot.round) if changes and request.form.get("onward") else None
    wanted = [seat for seat, cell in row.cells.items() if cell.wanted] if row and row.out is not None else []
    if row and row.out and (wanted or (scoring_of(table.rules).needs_upcard and not row.upcard)):
        first = row.out if row.out in wanted or not wanted else wanted[0]
        return redirect(url_for(".hand", game=table.game, round=row.number, seat=first), 303)
    return redirect(url_for(".show", game=table.game), 303)


def _refused(table: Table, parts: list[ChangeForm], message: str = "", *, doubt: bool = False) -> ResponseReturnValue:
    errors = [str(error) for part in parts for field in part for error in field.errors]
    slot = Slot.named(parts[0].slot.data or "") if parts else Slot("")
    row = table.sheet.row(slot.round)
    if wants_json() or not row or slot.kind != "hand" or slot.seat not in row.cells:
        return error_response(422, message or " ".join(errors))
    return _hand_page(table, row, slot.seat, parts[0], message=message, doubt=doubt), 422


def _conflict(table: Table, conflict: Conflict, *, undoing: bool) -> ResponseReturnValue:
    slot = conflict.mine.slot
    theirs = telling.tell(table, [conflict.theirs])
    if undoing:
        return error_response(409, f"That can’t be undone, because it has been changed since: {theirs}.")
    both = {
        "where": telling.round_words(table, slot.round),
        "mine": telling.tell_value(table, slot, conflict.mine.value),
        "theirs": theirs,
        "field": next(f"{prefix}replaces" for prefix in PREFIXES if request.form.get(f"{prefix}slot") == str(slot)),
        "key": conflict.theirs.key,
    }
    if wants_json():
        return jsonify(error=str(conflict), conflict=both, html=table_html(table)), 409
    return render_template("table/conflict.html", table=table, message=str(conflict), conflict=both), 409


@blueprint.get("/games/<game:game>/hand")
@guests_too
def hand(game: Game) -> ResponseReturnValue:
    """One hand as a plain form, for a phone with no scripts."""
    table, seat = open_table(game), request.args.get("seat", 0, int)
    row = table.sheet.row(request.args.get("round", 0, int))
    if not row or seat not in (table.names if table.sheet.ending == "paper" else row.cells):
        abort(404)
    slot = Slot("hand", row.number, seat)
    fields = hand_fields(table.log.facts.get(slot))
    fields.pop("value", None)
    return _hand_page(table, row, seat, ChangeForm(slot=str(slot), replaces=table.log.key_in(slot), **fields))


def _hand_page(table: Table, row: Row, seat: int, form: ChangeForm, **said: Any) -> str:
    return render_template(
        "table/hand.html",
        table=table,
        row=row,
        seat=seat,
        form=form,
        holds="held" in scoring_of(table.rules).parts(row.out, seat),
        needs_upcard=scoring_of(table.rules).needs_upcard,
        hand_fields=hand_fields,
        **said,
    )


@blueprint.post("/games/<game:game>/cards")
@guests_too
def read_typed(game: Game) -> ResponseReturnValue:
    """Typed or dictated cards in their plain form, for the pad to show before they are saved."""
    text = request.form.get("cards", "")
    if len(text) > LONGEST_CARDS:
        return error_response(422, f"That is more than {LONGEST_CARDS:,} letters.")
    rules = kept_rules(game.family_id, game.rules_digest)
    round = rules.round(max(request.form.get("step", 1, int), 1))
    read = typed_table if request.form.get("part") == "melded" else typed_held
    return jsonify(cards=Melded.read(read(text, rules, round)).words)
