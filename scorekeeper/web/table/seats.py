"""Handles players who arrive, leave or change places."""

from flask import abort, g, redirect, request, url_for
from flask.typing import ResponseReturnValue
from wtforms import HiddenField, SelectField, StringField
from wtforms.validators import DataRequired, Length

from scorekeeper.rummy.log.actions import Leave, MoveUp
from scorekeeper.rummy.log.actions.base import TABLE_CHANGED
from scorekeeper.store.db.models import Game
from scorekeeper.store.errors import StoreError, Unavailable
from scorekeeper.store.families.players import players_of
from scorekeeper.store.games.record import join_game, record
from scorekeeper.store.games.tables import open_table
from scorekeeper.web.access import guests_too

from .forms import ActionForm
from .menu import form_page, to_table
from .routes import blueprint


class JoinForm(ActionForm):
    round = HiddenField()
    name = StringField(
        "Their name", [DataRequired("Type a name."), Length(max=200, message="That is too long for a name.")]
    )
    after = SelectField("Sits on the left of", coerce=int)


@blueprint.route("/games/<game:game>/seats", methods=["GET", "POST"])
@guests_too
def seats(game: Game) -> ResponseReturnValue:
    table = open_table(game)
    if not (row := table.sheet.current):
        return to_table(game)
    form = JoinForm(round=row.number, after=row.seats[-1])
    form.after.choices = {str(seat): table.names[seat] for seat in row.seats}
    if form.validate_on_submit():
        round = request.form.get("round", 0, int)
        try:
            join_game(game, round, form.name.data or "", form.after.data, form.envelope(table.log))
            return to_table(game)
        except StoreError as error:
            if isinstance(error, Unavailable):
                raise
            form.name.errors = [str(error)]
    form.round.data = str(row.number)
    seated = {table.player_ids[seat] for seat in row.table}
    others = [] if g.guest else players_of(game.family_id)
    known = [player.name for player in others if not player.retired and player.id not in seated]
    return form_page("seats", table, form, row=row, known=known)


@blueprint.post("/games/<game:game>/seats/order")
@guests_too
def seat_order(game: Game) -> ResponseReturnValue:
    form, table = ActionForm(), open_table(game)
    round, seat, to = request.form.get("round", 0, int), request.form.get("seat", 0, int), request.form.get("to")
    if not form.validate():
        abort(422, TABLE_CHANGED)
    record(game, (Leave if to == "leave" else MoveUp)(round, seat), form.envelope(table.log))
    return to_table(game) if to == "leave" else redirect(url_for(".seats", game=game), 303)
