"""Finds or makes the family that house rules belong to, on pages whose address names no family."""

from flask import abort, request

from scorekeeper.rummy.words import listed
from scorekeeper.store.access.grants import families_of, grant, granted_family
from scorekeeper.store.access.rate_limits import count_new_family
from scorekeeper.store.db.models import Family
from scorekeeper.store.families.family import make_family
from scorekeeper.store.families.players import players_of
from scorekeeper.store.games.starting import last_game
from scorekeeper.web.phones import this_phone


def usual_family() -> Family | None:
    """Return the family that the form names, or else whichever of this phone's families scored last."""
    if key := request.form.get("family"):
        return granted_family(this_phone(), key) or abort(404)
    return max(families_of(this_phone()), key=_scored_at, default=None)


def _scored_at(family: Family) -> float:
    game = last_game(family.id)
    return game.scored_at if game else 0


def named_families() -> dict[Family, str]:
    """Label each of this phone's families with its name, or else with its players' names."""
    return {family: family.name or _players(family) for family in families_of(this_phone())}


def _players(family: Family) -> str:
    names = [player.name for player in players_of(family.id) if not player.retired]
    return listed([*names[:3], "others"] if len(names) > 3 else names) or "a family with no players yet"


def new_family() -> Family:
    count_new_family(request.remote_addr)
    family = make_family()
    grant(this_phone(), family.id)
    return family
