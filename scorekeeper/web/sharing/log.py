"""A game's log: every entry and correction, newest first, and a way to put an earlier value back."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from flask import abort, flash, g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.rummy.game import Hand, Slot
from scorekeeper.store.access.grants import guests_at
from scorekeeper.store.db.models import Game
from scorekeeper.store.families.family import local_time
from scorekeeper.store.games import restoring
from scorekeeper.store.games.log import BLANK, Line
from scorekeeper.store.games.record import Conflict
from scorekeeper.store.games.tables import Table, open_table
from scorekeeper.web.access import guests_too
from scorekeeper.web.phones import this_phone
from scorekeeper.web.table import telling
from scorekeeper.web.table.forms import ActionForm

from .routes import blueprint

PAGE = 100


class Told(NamedTuple):
    """One step of the log, in words. What is not known is ""."""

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
    step = next((step for step in restoring.steps(table.log) if step[0].number == number), None)
    if not form.validate() or not step or seen < number or not restoring.can_restore(table, step, guest=g.guest):
        abort(422, "That entry can’t be restored.")
    try:
        # All of a page's buttons share its id, and one page may restore two things after Back.
        restoring.restore(table, step, seen, f"{form.id.data!s:.30}-{number}", this_phone())
    except Conflict as conflict:
        table = open_table(game)
        newer = telling.tell(table, [conflict.theirs])
        return _page(
            table, f"Not restored, because it has just been changed to “{newer}”. Look, and choose again."
        ), 409
    flash(f"Restored: {telling.tell(table, step)}.")
    return redirect(url_for(".log", game=game), 303)


def _page(table: Table, trouble: str = "") -> str:
    before = request.args.get("before", len(table.log.lines) + 1, int)
    steps = [step for step in reversed(restoring.steps(table.log)) if step[0].number < before]
    phones = dict.fromkeys(guests_at(table.game), "a guest") | {this_phone(): "this phone", "": ""}
    told = [_tell(table, step, phones.get(step[0].phone, "another phone")) for step in steps[:PAGE]]
    return render_template("sharing/log.html", table=table, told=told, more=len(steps) > PAGE, trouble=trouble)


def _tell(table: Table, step: Sequence[Line], who: str) -> Told:
    first, slot = step[0], Slot.named(step[0].slot)
    at = local_time(g.family, first.at) if first.at else None  # a sheet copied from paper has no times
    stands = restoring.stands(table.log, step)
    return Told(
        number=first.number,
        what=telling.tell(table, step),
        cards=" · ".join(filter(None, map(_cards, step))),
        change=_change(table, step),
        where=telling.round_words(table, slot.round) if slot.round else "",
        who=who,
        day=f"{at:%A} {at.day} {at:%B %Y}" if at else "",
        time=_clock(at) if at else "",
        stands=stands,
        can_restore=not stands and restoring.can_restore(table, step, guest=g.guest),
    )


def _change(table: Table, step: Sequence[Line]) -> str:
    before = [line._replace(value=table.log.text_before(line)) for line in step]
    if list(step) == before:
        return "The same again"
    was = telling.tell(table, [line for line in before if line.value != BLANK and line not in step])
    if step[0].undoes:
        return f"Undid {was}" if was else "By Undo"
    return f"Was {was}" if was else ""


def _cards(line: Line) -> str:
    hand = Slot.named(line.slot).read(line.value)
    parts = (hand.melded, hand.held) if isinstance(hand, Hand) else ()
    return " − ".join(telling.cards_words(part) for part in parts if part and isinstance(part, str))


def _clock(at: datetime) -> str:
    return f"{at.hour % 12 or 12}:{at:%M}\u00a0{'am' if at.hour < 12 else 'pm'}"
