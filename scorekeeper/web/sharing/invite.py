"""Inviting guests to one game."""

from flask import flash, redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.store.access import joining
from scorekeeper.store.access.codes import in_groups
from scorekeeper.store.access.grants import count_phones
from scorekeeper.store.access.invites import invite_to
from scorekeeper.store.db.models import Game
from scorekeeper.store.games.starting import game_to_invite_to

from .links import link_to
from .routes import blueprint


@blueprint.get("/games/<game:game>/invite")
def invite(game: Game) -> str:
    game = game_to_invite_to(game)
    invite = invite_to(game)
    guests = count_phones(game.family_id, game.id)
    return render_template(
        "sharing/invite.html", game=game, link=link_to(invite.link), code=in_groups(invite.code), guests=guests
    )


@blueprint.post("/games/<game:game>/invite")
def replace_invite(game: Game) -> ResponseReturnValue:
    game = game_to_invite_to(game)
    joining.replace_invite(game)
    flash("Here is the new code. The old one no longer works.")
    return redirect(url_for(".invite", game=game), 303)
