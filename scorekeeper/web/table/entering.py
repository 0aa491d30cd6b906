"""Taking an entry, from the pad's outbox or from a plain form."""

from typing import Any

from flask import abort, flash, g, jsonify, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.rummy.log.actions import Several
from scorekeeper.rummy.log.applying import Doubt
from scorekeeper.rummy.log.conflicts import Conflict
from scorekeeper.rummy.log.consequences import offered_hand
from scorekeeper.rummy.log.notices import hands_dropped, not_counted, set_aside
from scorekeeper.rummy.log.odd_rounds import Deal, WhichDeal
from scorekeeper.rummy.log.slots import Slot
from scorekeeper.rummy.log.typed_cards import typed_held, typed_table
from scorekeeper.rummy.sheet.events import go_with_the_hand, stand_ins
from scorekeeper.rummy.sheet.melded import Melded
from scorekeeper.store.db.models import Game
from scorekeeper.store.families.family import learn_time_zone
from scorekeeper.store.families.rule_versions import kept_rules
from scorekeeper.store.games.record import NotRecorded, record
from scorekeeper.store.games.rule_changes import undo
from scorekeeper.store.games.tables import Table, open_table
from scorekeeper.web.access import guests_too
from scorekeeper.web.errors import error_response, status_of, wants_json

from .forms import LONGEST_CARDS, PREFIXES, EntryForm, SlotForm, hand_fields
from .page import news_of
from .routes import blueprint


@blueprint.post("/games/<game:game>/entries")
@guests_too
def enter(game: Game) -> ResponseReturnValue:
    form, table = EntryForm(), open_table(game)
    parts = [SlotForm(request.form, prefix=prefix) for prefix in PREFIXES if f"{prefix}slot" in request.form]
    if not form.validate() or not (parts or form.undoes.data):
        return error_response(422, "That entry is incomplete.")
    if not g.guest:  # "Play again" starts a game with no form to say so
        learn_time_zone(g.family, request.args.get("zone", "")[:64])
    envelope = form.envelope(table.log)
    if envelope.key in table.log.actions:  # it may not read as it did, if the rules have changed since
        return _saved(table, envelope.key)
    read = [action for part in parts if (action := part.action(table.log))]
    if len(read) < len(parts):
        return _turned_back(table, parts)
    envelope = envelope._replace(seen=envelope.seen or frozenset())
    try:
        if form.undoes.data:
            return _saved(undo(game, form.undoes.data, envelope), envelope.key)
        return _saved(record(game, read[0] if len(read) == 1 else Several(tuple(read)), envelope), envelope.key)
    except NotRecorded as error:
        if isinstance(error.outcome, Conflict | WhichDeal) or not parts:
            raise
        return _turned_back(table, parts, str(error), doubt=isinstance(error.outcome, Doubt))


@blueprint.app_errorhandler(NotRecorded)
def _not_recorded(error: NotRecorded) -> ResponseReturnValue:
    outcome = error.outcome
    question: dict[str, Any]
    if isinstance(outcome, Conflict):
        question = {"mine": outcome.mine._asdict(), "theirs": outcome.theirs._asdict()}
        answers = {
            f"Keep theirs: {outcome.theirs.words}": {"choice": outcome.theirs.choice},
            f"Use mine: {outcome.mine.words}": {"choice": outcome.mine.choice},
        }
    elif isinstance(outcome, WhichDeal):
        question = {"deals": [deal._asdict() for deal in outcome.deals]}
        answers = {deal.words: _fields_for(deal) for deal in outcome.deals}
    else:
        return error_response(status_of(error), str(error))
    table = open_table(g.game)
    if wants_json():
        return jsonify(error=str(error), question=question, **news_of(table)), 409
    return render_template("table/conflict.html", table=table, question=outcome, answers=answers), 409


def _fields_for(deal: Deal) -> dict[str, str]:
    """Give the fields that move a plain form's entry to this deal."""
    slots = {name: Slot.named(text) for name, text in request.form.items() if name.endswith("slot")}
    moved = {name: str(slot._replace(round=slot.round + deal.rows_on)) for name, slot in slots.items()}
    return moved | {"odd_rounds": " ".join(deal.odd_rounds)}


def _saved(table: Table, key: str) -> ResponseReturnValue:
    left_out = (*not_counted(table.log, key), *hands_dropped(table.log, key))
    first_slot = next(iter(table.log.actions.get(key, ())), "")
    about, notice = next(iter(left_out), (first_slot, set_aside(table.log, key) or None))
    if wants_json():
        return jsonify(notice=notice, about=str(about), **news_of(table))
    if notice:
        flash(notice)
    elif request.form.get("onward"):
        row = table.sheet.row(Slot.named(request.form.get("slot", "")).round)
        if row and row.state == "open" and (row.out is not None or not table.scoring.has_cards):
            first = row.out if row.out in row.wanted or not row.wanted else row.wanted[0]
            return redirect(url_for(".hand", game=table.game, round=row.number, seat=first), 303)
    return redirect(url_for(".show", game=table.game), 303)


def _turned_back(table: Table, parts: list[SlotForm], message: str = "", *, doubt: bool = False) -> ResponseReturnValue:
    """Answer an entry that was not saved. A hand from a plain form is shown again, as it was typed."""
    slot = Slot.named(parts[0].slot.data or "")
    if wants_json() or slot.kind != "hand" or not _has_hand(table, slot):
        errors = [str(error) for part in parts for field in part for error in field.errors]
        return error_response(422, message or " ".join(errors))
    return _hand_page(table, slot, parts[0], message=message, doubt=doubt), 422


@blueprint.get("/games/<game:game>/hand")
@guests_too
def hand(game: Game) -> ResponseReturnValue:
    """Show one hand as a plain form, for a phone with no scripts."""
    table, slot = open_table(game), Slot("hand", request.args.get("round", 0, int), request.args.get("seat", 0, int))
    if not _has_hand(table, slot):
        abort(404)
    offered = offered_hand(table.log, slot)
    fields = hand_fields(offered or table.log.facts.get(slot))
    fields.pop("value", None)
    return _hand_page(table, slot, SlotForm(slot=str(slot), replaces=table.log.key_in(slot), **fields), offered=offered)


def _has_hand(table: Table, slot: Slot) -> bool:
    row = table.sheet.row(slot.round)
    return row is not None and slot.seat in (table.sheet.seats if table.sheet.copied else row.cells)


def _hand_page(table: Table, slot: Slot, form: SlotForm, **said: Any) -> str:
    said |= {"row": table.sheet.row(slot.round), "drops": stand_ins(table.rules, table.rules.events)}
    said |= {"fields_of": hand_fields, "go_with_the_hand": go_with_the_hand}
    return render_template("table/hand.html", table=table, slot=slot, form=form, **said)


@blueprint.post("/games/<game:game>/cards")
@guests_too
def read_typed(game: Game) -> ResponseReturnValue:
    """Read typed or dictated cards, for the pad to show before they are saved."""
    text = request.form.get("cards", "")
    if len(text) > LONGEST_CARDS:
        return error_response(422, f"That is more than {LONGEST_CARDS:,} letters.")
    rules = kept_rules(game.family_id, game.rules_digest)
    round = rules.round(max(request.form.get("step", 1, int), 1))
    read = typed_table if request.form.get("part") == "melded" else typed_held
    return jsonify(cards=Melded.read(read(text, rules, round), rules.cards).words)
