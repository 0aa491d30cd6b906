"""The menu, and what it leads to: ending early, the target, adjustments, odd rounds, and totals from paper."""

from flask import abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from wtforms import Form, HiddenField, RadioField, StringField
from wtforms.validators import DataRequired, InputRequired, Length, NumberRange, Optional

from scorekeeper.rummy.game import Adjustment, Paper, Slot, make_sheet, read_game
from scorekeeper.store.db.models import Game
from scorekeeper.store.games.record import Action, Change, record
from scorekeeper.store.games.starting import play_again
from scorekeeper.store.games.tables import Table, open_table
from scorekeeper.web.access import guests_too
from scorekeeper.web.phones import this_phone

from .forms import ActionForm
from .numbers import SumField
from .routes import blueprint

ENDING, TARGET, PAPER = Slot("ending"), Slot("target"), Slot("paper")
MOST_ON_PAPER = 500


class EndingForm(ActionForm):
    ending = RadioField(choices={"stopped": "Finish now", "abandoned": "Abandon", "play on": "Keep playing"})


class TargetForm(ActionForm):
    target = SumField("Play to", description="Leave it empty to play until you stop.")


class AdjustmentForm(ActionForm):
    round = HiddenField()
    seat = RadioField("Whose score?", coerce=int, validators=[InputRequired("Choose a player.")])
    way = RadioField("Add or take off?", choices={"add": "Add", "take": "Take off"}, default="add")
    points = SumField("How many points?", validators=[NumberRange(min=1, message="Type the number of points.")])
    reason = StringField("Why?", [DataRequired("Give a reason, such as misdeal."), Length(max=80)])


def save(game: Game, form: ActionForm, *changes: Change) -> ResponseReturnValue:
    record(game, Action(form.answers_key, changes, this_phone()))
    return to_table(game)


def to_table(game: Game) -> ResponseReturnValue:
    return redirect(url_for("table.show", game=game), 303)


def form_page(template: str, table: Table, form: Form, **more: object) -> ResponseReturnValue:
    return render_template(f"table/{template}.html", table=table, form=form, **more), 422 if form.errors else 200


@blueprint.get("/games/<game:game>/menu")
@guests_too
def menu(game: Game) -> ResponseReturnValue:
    return render_template("table/menu.html", table=open_table(game))


@blueprint.get("/games/<game:game>/round")
@guests_too
def odd_round(game: Game) -> ResponseReturnValue:
    table = open_table(game)
    return render_template("table/round.html", table=table) if table.sheet.current else to_table(game)


@blueprint.post("/games/<game:game>/again")
def again(game: Game) -> ResponseReturnValue:
    return to_table(play_again(game, this_phone()))


@blueprint.route("/games/<game:game>/finish", methods=["GET", "POST"])
@guests_too
def finish(game: Game) -> ResponseReturnValue:
    form, table = EndingForm(), open_table(game)
    if table.sheet.ending == "paper":
        return to_table(game)
    if form.validate_on_submit():
        return save(game, form, Change(ENDING, None if form.ending.data == "play on" else form.ending.data))
    stopped = make_sheet(table.rules, read_game(table.log.facts | {ENDING: "stopped"}))
    return form_page("finish", table, form, stopped=stopped, winners=[table.names[seat] for seat in stopped.winners])


@blueprint.route("/games/<game:game>/target", methods=["GET", "POST"])
def target(game: Game) -> ResponseReturnValue:
    table = open_table(game)
    sheet = table.sheet
    top = max(total for seat, total in sheet.totals.items() if seat not in sheet.left)
    stride = 50 if top < 300 else 250
    form = TargetForm(target=(top // stride + 1) * stride if sheet.target and top >= sheet.target else sheet.target)
    if sheet.ending == "paper":
        return to_table(game)
    if form.validate_on_submit():
        if not sheet.over or not form.target.data or form.target.data > top:
            reopen = [Change(ENDING, None)] if table.log.facts.get(ENDING) else []
            return save(game, form, Change(TARGET, form.target.data or 0), *reopen)
        form.target.errors = [f"Someone already has {top}. Choose a higher target, or leave it empty."]
    return form_page("target", table, form)


@blueprint.route("/games/<game:game>/adjust", methods=["GET", "POST"])
@guests_too
def adjust(game: Game) -> ResponseReturnValue:
    table = open_table(game)
    sheet = table.sheet
    latest = sheet.current or next(reversed(sheet.done), None)
    row = sheet.row(request.form.get("round", latest.number if latest else 0, int))
    if not row:
        abort(422, "This game has no round to adjust.")
    form = AdjustmentForm(round=row.number)
    form.seat.choices = {str(seat): table.names[seat] for seat in row.seats}
    if not form.validate_on_submit():
        return form_page("adjust", table, form)
    slot = Slot("adjustments", row.number, form.seat.data)
    points = form.points.data if form.way.data == "add" else -form.points.data
    added = Adjustment(points, " ".join((form.reason.data or "").replace("\0", "").split()))
    return save(game, form, Change(slot, [*(table.log.facts.get(slot) or ()), added], table.log.key_in(slot)))


@blueprint.post("/games/<game:game>/adjust/remove")
@guests_too
def remove_adjustment(game: Game) -> ResponseReturnValue:
    form, table = ActionForm(), open_table(game)
    slot, place = Slot.named(request.form.get("slot", "")), request.form.get("place", -1, int)
    if slot.kind != "adjustments" or not form.validate():
        abort(422, "That is not an adjustment.")
    kept = [each for index, each in enumerate(table.log.facts.get(slot) or ()) if index != place]
    return save(game, form, Change(slot, kept or None, request.form.get("replaces", "")))


@blueprint.route("/games/<game:game>/paper", methods=["GET", "POST"])
@guests_too
def paper(game: Game) -> ResponseReturnValue:
    table = open_table(game)
    form = _paper_form(table)
    if not form.validate_on_submit():
        return form_page("paper", table, form)

    def by_seat(kind: str) -> dict[int, int]:
        fields = {seat: form._fields.get(f"{kind}_{seat}") for seat in table.names}
        return {seat: field.data for seat, field in fields.items() if field and field.data is not None}

    known = table.paper or Paper({})
    rounds = (form.rounds.data or 0) if "rounds" in form else known.rounds
    copied = Paper(by_seat("total"), rounds, by_seat("step"), by_seat("won"), known.winners)
    return save(game, form, Change(PAPER, copied))


def _paper_form(table: Table) -> ActionForm:
    """It asks only what this game needs in order to go on."""
    rules, known, copied = table.rules, table.paper or Paper({}), table.sheet.ending == "paper"
    each_player = rules.progress == "each_player"
    most = len(rules.rounds) if rules.rounds and not each_player else MOST_ON_PAPER

    def whole(label: str, least: int, most: int, default: int | None, *, needed: bool = True) -> SumField:
        bounds = NumberRange(least, most, f"Type a number from {least} to {most}.")
        return SumField(label, default=default, validators=[bounds] if needed else [Optional(), bounds])

    fields = {}
    if not copied:
        label = f"{'Rounds' if rules.rounds else 'Hands'} played so far"
        fields["rounds"] = whole(label, 0, most, known.rounds or None, needed=bool(rules.rounds))
    for seat in table.log.facts[Slot("seats")]:
        name, needed = table.names[seat], InputRequired("Type the total, even if it is 0.")
        signed = rules.scoring == "melded_minus_held" or any(event.points < 0 for event in rules.events.values())
        fields[f"total_{seat}"] = SumField(
            f"{name}’s total", signed=signed, default=known.totals.get(seat), validators=[needed]
        )
        if each_player and not copied:
            fields[f"step_{seat}"] = whole(f"The contract {name} is on", 1, len(rules.rounds), known.steps.get(seat))
        if rules.scoring == "gin" and not copied:
            won = known.hands_won.get(seat)
            fields[f"won_{seat}"] = whole(f"Hands {name} has won", 0, MOST_ON_PAPER, won, needed=False)
    form: ActionForm = type("PaperForm", (ActionForm,), fields)()
    return form
