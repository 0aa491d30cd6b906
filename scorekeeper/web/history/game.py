"""One game: its story, its note and date, deleting it and bringing it back."""

from flask import abort, flash, g, redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.rummy.log.slots import RULES
from scorekeeper.rummy.rules.differences import differences
from scorekeeper.rummy.rules.presets import presets
from scorekeeper.store.db.models import Game
from scorekeeper.store.families.family import today
from scorekeeper.store.families.rule_versions import kept_rules
from scorekeeper.store.games.tables import open_table
from scorekeeper.store.statistics.history import delete_game, describe_game, playing_time
from scorekeeper.store.statistics.records import records_set
from scorekeeper.web.access import even_deleted, guests_too

from . import story
from .forms import DetailsForm
from .routes import blueprint


@blueprint.get("/games/<game:game>/story")
@guests_too
@even_deleted
def game(game: Game) -> ResponseReturnValue:
    if game.deleted and g.guest:
        abort(404)
    table = open_table(game)
    rules, sheet = table.rules, table.sheet
    return render_template(
        "history/game.html",
        game=game,
        table=table,
        story=story,
        winners=[table.names[seat] for seat in sheet.winners],
        records=[] if g.guest else records_set(game),
        seconds=0 if sheet.copied else playing_time(table.log),
        paper=table.paper,
        changes=len(differences(rules)) if rules.preset in presets() else 0,
        adopted=table.log.value_at_start(RULES) != table.log.facts[RULES],
    )


@blueprint.route("/games/<game:game>/details", methods=["GET", "POST"])
def details(game: Game) -> ResponseReturnValue:
    form = DetailsForm(game, today(g.family))
    if form.validate_on_submit():
        describe_game(game, form.new_note, form.new_date)
        return redirect(url_for(".game", game=game), 303)
    rules = kept_rules(game.family_id, game.rules_digest)
    return render_template("history/details.html", game=game, rules=rules, form=form), 422 if form.errors else 200


@blueprint.post("/games/<game:game>/delete")
@even_deleted
def delete(game: Game) -> ResponseReturnValue:
    delete_game(game)
    return redirect(url_for(".game", game=game), 303)


@blueprint.post("/games/<game:game>/bring-back")
@even_deleted
def bring_back(game: Game) -> ResponseReturnValue:
    delete_game(game, False)
    flash("This game is back in the history.")
    return redirect(url_for(".game", game=game), 303)
