"""The family link and its card, and the families that this phone belongs to."""

from flask import flash, redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.store.access import joining
from scorekeeper.store.access.grants import count_phones, families_of, guest_games
from scorekeeper.store.db.models import Family
from scorekeeper.store.families.players import players_of
from scorekeeper.store.games.tables import open_table
from scorekeeper.web.phones import this_phone

from .links import link_to
from .routes import blueprint

GUEST_GAMES_SHOWN = 5


@blueprint.get("/families")
def families() -> str:
    mine = families_of(this_phone())
    visited = [game for game in guest_games(this_phone()) if game.family_id not in {family.id for family in mine}]
    return render_template(
        "sharing/families.html",
        families=[(family, _players(family)) for family in mine],
        tables=[open_table(game) for game in visited[:GUEST_GAMES_SHOWN]],
    )


@blueprint.get("/families/<family:family>/link")
def family_link(family: Family) -> str:
    others = count_phones(family.id) - 1
    return render_template("sharing/family_link.html", family=family, link=link_to(family.link), others=others)


@blueprint.post("/families/<family:family>/link")
def replace_link(family: Family) -> ResponseReturnValue:
    joining.replace_link(family, this_phone())
    flash("Here is the new link. The old link and the old card no longer work.")
    return redirect(url_for(".family_link", family=family), 303)


@blueprint.get("/families/<family:family>/card")
def card(family: Family) -> str:
    return render_template("sharing/card.html", family=family, link=link_to(family.link))


@blueprint.get("/families/<family:family>/leave")
def leaving(family: Family) -> str:
    alone = count_phones(family.id) == 1
    return render_template("sharing/leave.html", family=family, link=link_to(family.link), alone=alone)


@blueprint.post("/families/<family:family>/leave")
def leave(family: Family) -> ResponseReturnValue:
    joining.leave(this_phone(), family)
    flash("This phone has left. The family’s link or card will bring it back.")
    return redirect(url_for(".families"), 303)


def _players(family: Family) -> list[str]:
    return [player.name for player in players_of(family.id) if not player.retired]
