"""The family's own page: its name and time zone, its players, and deleting it."""

from functools import cache
from typing import Any
from zoneinfo import available_timezones

from flask import Blueprint, abort, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from wtforms import BooleanField, SelectField, StringField, ValidationError

from scorekeeper.store.db.models import Family
from scorekeeper.store.errors import StoreError
from scorekeeper.store.families.family import change_family, delete_family, local_time, zone_named
from scorekeeper.store.families.players import (
    COLOURS,
    NameTaken,
    find_player,
    games_played,
    players_of,
    recolour_player,
    rename_player,
    retire_player,
)
from scorekeeper.store.games.merging_players import games_shared, merge_players, merges_of, unmerge_player
from scorekeeper.store.games.settlements import offers_stakes
from scorekeeper.store.keys import now
from scorekeeper.store.statistics.history import holdings
from scorekeeper.web.forms import PostedForm, is_a_name

from .history.people import player_in_address
from .history.wording import day

blueprint = Blueprint("family", __name__, url_prefix="/families/<family:family>")

COLOUR_NAMES = ("Blue", "Orange", "Green", "Purple", "Gold", "Grey", "Red", "Violet", "Teal", "Olive", "Brown", "Navy")
REGIONS = ("Africa", "America", "Antarctica", "Asia", "Atlantic", "Australia", "Europe", "Indian", "Pacific")


class SettingsForm(PostedForm):
    name = StringField("Family name", [is_a_name], description="Such as “Lake house”.")
    time_zone = SelectField(
        "Time zone", validate_choice=False, description="It dates new games. Choose a city that keeps your time."
    )
    hides_my_hand = BooleanField("Hide “My hand” in the referee")
    stakes = BooleanField("We play for stakes")

    def validate_time_zone(self, field: SelectField) -> None:
        if field.data and not zone_named(field.data):
            raise ValidationError("Choose a time zone from the list.")


class NameForm(PostedForm):
    name = StringField("Name", description="It changes in every game, old and new.")


class DeleteForm(PostedForm):
    word = StringField("Type the word “delete”")

    def validate_word(self, field: StringField) -> None:
        if (field.data or "").strip(' ."“”').lower() != "delete":
            raise ValidationError("Nothing was deleted. To go ahead, type the word “delete”.")


@blueprint.route("/settings", methods=["GET", "POST"])
def settings(family: Family) -> ResponseReturnValue:
    """Show and save the settings. One that was left alone keeps whatever another phone has saved since."""
    saved: dict[str, Any] = {name: getattr(family, name) for name in ("name", "time_zone", "hides_my_hand")}
    saved["stakes"] = offers_stakes(family)
    form = SettingsForm(**saved)
    zones = {"": "Not set"} | _zones()
    form.time_zone.choices = zones | {family.time_zone: zones.get(family.time_zone, family.time_zone)}
    if form.validate_on_submit():
        given = {name: form[name].data for name in saved if form[name].data is not None}
        changed = {name: value for name, value in given.items() if str(value) != request.form.get(f"saw_{name}")}
        change_family(family, **saved | changed)
        flash("Saved.")
        return redirect(url_for(".settings", family=family), 303)
    clock = local_time(family, now())
    page = render_template("family/settings.html", family=family, form=form, saved=saved, clock=clock)
    return page, 422 if form.errors else 200


@blueprint.get("/players")
def players(family: Family) -> ResponseReturnValue:
    players, games, merges = players_of(family.id), games_played(family.id), merges_of(family.id)
    return render_template("family/players.html", family=family, players=players, games=games, merges=merges)


@blueprint.route("/players/<int:player>/name", methods=["GET", "POST"])
def player(family: Family, player: int) -> ResponseReturnValue:
    found = player_in_address(family, player)
    form, namesake = NameForm(obj=found), None
    if form.validate_on_submit():
        try:
            rename_player(found, form.name.data or "")
        except StoreError as error:
            form.name.errors = [str(error)]
            namesake = error.other if isinstance(error, NameTaken) else None
        else:
            flash(f"This player is now {found.name} in every game.")
            return redirect(url_for(".players", family=family), 303)
    others = [other for other in players_of(family.id) if other.id != found.id]
    page = render_template(
        "family/player.html",
        family=family,
        player=found,
        form=form,
        others=others,
        namesake=namesake,
        colours=COLOUR_NAMES,
    )
    return page, 422 if form.errors else 200


@blueprint.post("/players/<int:player>/colour")
def recolour(family: Family, player: int) -> ResponseReturnValue:
    found, colour = player_in_address(family, player), request.form.get("colour", 0, int)
    if not 1 <= colour <= COLOURS:
        abort(422, "Choose one of the colours shown.")
    recolour_player(found, colour)
    return redirect(url_for(".player", family=family, player=player), 303)


@blueprint.post("/players/<int:player>/retire")
def retire(family: Family, player: int) -> ResponseReturnValue:
    found = player_in_address(family, player)
    retire_player(found, request.form.get("retired") != "no")
    flash(f"{found.name} is {'retired, and stays in the history' if found.retired else 'offered for new games again'}.")
    return redirect(url_for(".players", family=family), 303)


@blueprint.route("/players/<int:player>/merge", methods=["GET", "POST"])
def merge(family: Family, player: int) -> ResponseReturnValue:
    double = player_in_address(family, player)
    keeper = find_player(family.id, request.values.get("into", type=int))
    if not keeper or keeper is double:
        flash(f"Choose the player who is the same person as {double.name}.")
        return redirect(url_for(".player", family=family, player=player), 303)
    shared = games_shared(double, keeper)
    if request.method == "POST" and not shared:
        merge_players(double, keeper)
        flash(f"{double.name}’s games are now {keeper.name}’s.")
        return redirect(url_for(".players", family=family), 303)
    games = games_played(family.id)
    page = render_template(
        "family/merge.html", family=family, double=double, keeper=keeper, shared=shared, games=games, day=day
    )
    return page, 422 if request.method == "POST" else 200


@blueprint.post("/players/<int:player>/unmerge")
def unmerge(family: Family, player: int) -> ResponseReturnValue:
    if double := next((double for double, _ in merges_of(family.id) if double.id == player), None):
        unmerge_player(double)
    separate = double or find_player(family.id, player) or abort(404)  # A second tap finds them separate already.
    flash(f"{separate.name} is a separate player again.")
    return redirect(url_for(".players", family=family), 303)


@blueprint.route("/delete", methods=["GET", "POST"])
def delete(family: Family) -> ResponseReturnValue:
    form = DeleteForm()
    if form.validate_on_submit():
        delete_family(family)
        flash("The family and all its games have been deleted.")
        return redirect(url_for("home.index"), 303)
    page = render_template("family/delete.html", family=family, form=form, holdings=holdings(family.id))
    return page, 422 if form.errors else 200


@cache
def _zones() -> dict[str, str]:
    """Return the time zones labelled by city, so that typing its first letters finds it."""
    parts = (zone.split("/") for zone in available_timezones())
    labels = {"/".join(zone): f"{zone[-1].replace('_', ' ')} ({zone[0]})" for zone in parts if zone[0] in REGIONS}
    return dict(sorted((labels | {"UTC": "UTC"}).items(), key=lambda pair: pair[::-1]))
