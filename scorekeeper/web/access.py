"""Loads the game or family that a route names with <game:game> or <family:family>, if this phone is that family's.

Its view gets the row itself, with `g.family` and `g.guest` set. Everyone else gets a 404.
"""

from collections.abc import Callable
from typing import Any, TypeVar

from flask import Flask, abort, current_app, g
from werkzeug.routing import BaseConverter

from scorekeeper.store.access.grants import granted_family, granted_game

from .phones import this_phone

View = TypeVar("View", bound=Callable[..., Any])


def guests_too(view: View) -> View:
    """Opens a game's route to its guests."""
    view.__dict__["guests_too"] = True
    return view


def even_deleted(view: View) -> View:
    """Lets the family reach a deleted game, to bring it back."""
    view.__dict__["even_deleted"] = True
    return view


class KeyConverter(BaseConverter):
    regex = "[0-9a-z]{16}"

    def to_url(self, value: Any) -> str:
        return str(getattr(value, "key", value))


def set_up(app: Flask) -> None:
    app.url_map.converters.update(game=KeyConverter, family=KeyConverter, key=KeyConverter)
    app.url_value_preprocessor(_load)


def _load(endpoint: str | None, values: dict[str, Any] | None) -> None:
    if not endpoint or not values:
        return
    if "game" in values:
        marks = current_app.view_functions[endpoint].__dict__
        game, family, guest = granted_game(this_phone(), values["game"]) or abort(404)
        if (guest and "guests_too" not in marks) or (game.deleted and "even_deleted" not in marks):
            abort(404)
        values["game"], g.game, g.family, g.guest = game, game, family, guest
    elif "family" in values:
        values["family"] = g.family = granted_family(this_phone(), values["family"]) or abort(404)
        g.guest = False
