"""A game's log: every entry and correction, newest first, and a way to put an earlier value back."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from flask import abort, flash, g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.rummy.log import wording
from scorekeeper.rummy.log.actions import Restore
from scorekeeper.rummy.log.actions.undoing import can_restore, stands, steps
from scorekeeper.rummy.log.entries import Entry, value_of
from scorekeeper.rummy.log.slots import Slot
from scorekeeper.rummy.sheet import Hand
from scorekeeper.store.db.models import Game
from scorekeeper.store.families.family import local_time
from scorekeeper.store.games.record import NotRecorded, record
from scorekeeper.store.games.tables import Table, open_table
from scorekeeper.web.access import guests_too
from scorekeeper.web.errors import status_of
from scorekeeper.web.phones import this_phone
from scorekeeper.web.table.forms import ActionForm

from .routes import blueprint

PAGE = 100


class Step(NamedTuple):
    """One step of the log, in words. A field is "" if its value is not known."""

    number: int
    what: str
    cards: str
    change: str  # what it did to the value before it
    where: str
    who: str
    day: str
    time: str
    stands: bool
    can_restore: bool


@blueprint.get("/games/<game:game>/log")
@guests_too
def log(game: Game) -> str:
    return _page(open_table(game))


@blueprint.post("/games/<game:game>/log")
@guests_too
def restore(game: Game) -> ResponseReturnValue:
    form, table = ActionForm(), open_table(game)
    number, seen = request.form.get("step", 0, int), request.form.get("seen", 0, int)
    if not form.validate():
        abort(422, "That entry can’t be restored.")
    shown = frozenset(entry.key for entry in table.log.entries[:seen])
    envelope = form.envelope(table.log)._replace(seen=shown, sure=True)  # the table has accepted this entry before
    try:
        log = record(game, Restore(number), envelope).log
    except NotRecorded as error:
        return _page(open_table(game), f"Not restored. {error}"), status_of(error)
    flash(f"Restored: {wording.describe(log, list(log.actions[envelope.key].values()))}.")
    return redirect(url_for(".log", game=game), 303)


def _page(table: Table, trouble: str = "") -> str:
    before = request.args.get("before", len(table.log.entries) + 1, int)
    earlier = [step for step in reversed(steps(table.log)) if step[0].number < before]
    phones = _phone_names(table)
    told = [_describe(table, step, phones.get(step[0].phone, "")) for step in earlier[:PAGE]]
    return render_template("sharing/log.html", table=table, told=told, more=len(earlier) > PAGE, trouble=trouble)


def _phone_names(table: Table) -> dict[str, str]:
    """Number the phones by their first entries, so that each keeps its number and all phones agree on it."""
    phones = dict.fromkeys(entry.phone for entry in table.log.entries if entry.phone)
    return {
        phone: f"phone\u00a0{number}" + (" (this one)" if phone == this_phone() else "")
        for number, phone in enumerate(phones, 1)
    }


def _describe(table: Table, step: Sequence[Entry], who: str) -> Step:
    first, slot = step[0], Slot.named(step[0].slot)
    at = local_time(g.family, first.at) if first.at else None  # a sheet copied from paper has no times
    still = stands(table.log, step)
    return Step(
        number=first.number,
        what=wording.describe(table.log, step),
        cards=" · ".join(filter(None, (_cards(entry, table) for entry in step))),
        change=_change(table, step),
        where=wording.round_words(table.log, slot.round) if slot.round else "",
        who=who,
        day=f"{at:%A} {at.day} {at:%B %Y}" if at else "",
        time=_clock(at) if at else "",
        stands=still,
        can_restore=not still and can_restore(table.log, step, guest=g.guest),
    )


def _change(table: Table, step: Sequence[Entry]) -> str:
    changed = [entry for entry in step if entry in table.log.changed_by(entry.key).values()]
    if not changed:
        return "The same again"
    was = wording.describe(
        table.log, [old for entry in changed if (old := table.log.before(entry)) and value_of(old) is not None]
    )
    if step[0].undoes:
        return f"Undid {was}" if was else "By Undo"
    return f"Was {was}" if was else ""


def _cards(entry: Entry, table: Table) -> str:
    hand = value_of(entry)
    parts = (hand.melded, hand.held) if isinstance(hand, Hand) else ()
    return " − ".join(wording.cards_words(part, table.rules.cards) for part in parts if part and isinstance(part, str))


def _clock(at: datetime) -> str:
    return f"{at.hour % 12 or 12}:{at:%M}\u00a0{'am' if at.hour < 12 else 'pm'}"
