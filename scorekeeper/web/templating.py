"""What every template may use."""

from collections.abc import MutableMapping
from functools import lru_cache
from typing import Any

from flask import Flask, g, request, url_for
from flask.templating import Environment

from scorekeeper.rummy import words
from scorekeeper.rummy.cards import COLOURS, RANK_NAMES, SUIT_NAMES, SUIT_SYMBOLS, Card
from scorekeeper.rummy.rules.presets import DEFAULT
from scorekeeper.store.games.starting import last_game
from scorekeeper.store.keys import new_key

from .assets import HTMX, HTMX_INTEGRITY

SPOKEN_RANKS = {"A": "ace", "J": "jack", "Q": "queen", "K": "king"}


class Templates(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Jinja's own chain of dicts is walked again at every include and import, which a plain dict is spared."""
        return {**self.globals, **d} if d else self.globals


def set_up(app: Flask) -> None:
    """Before anything else has touched `app.jinja_env`."""
    app.jinja_environment = Templates
    app.jinja_env.trim_blocks = app.jinja_env.lstrip_blocks = True
    app.jinja_env.globals.update(
        asset=asset,
        face=face,
        new_key=new_key,
        tab_links=tab_links,
        url_for=remembered_url,
        words=words,
        HTMX=HTMX,
        HTMX_INTEGRITY=HTMX_INTEGRITY,
    )
    app.jinja_env.filters.update(signed=words.signed, listed=words.listed, capital=words.capital, counted=words.counted)


def remembered_url(endpoint: str, **values: Any) -> str:
    """`url_for`, which need not build again an address that names only a game or a family."""
    if endpoint[0] == "." or not values.keys() <= {"game", "family", "key"}:
        return url_for(endpoint, **values)
    keys = [(name, getattr(row, "key", row)) for name, row in values.items()]
    return _url(request.script_root, endpoint, *keys)


@lru_cache(maxsize=4096)
def _url(_prefix: str, endpoint: str, *keys: tuple[str, Any]) -> str:
    return url_for(endpoint, **dict(keys))


def asset(filename: str) -> str:
    if "assets" not in g:
        g.assets = url_for("static", filename="-").removesuffix("-")
    return str(g.assets + filename)


@lru_cache(maxsize=128)
def face(card: Card) -> dict[str, str]:
    """How a card is drawn, and how it is said aloud."""
    if card.is_joker:
        return {"rank": "★", "suit": "", "colour": "black", "spoken": "joker"}
    rank = RANK_NAMES[card.rank]
    spoken = SPOKEN_RANKS.get(rank, rank) + (f" of {SUIT_NAMES[card.suit]}" if card.suit else "")
    # The selector asks for the plain symbol: some phones would draw an emoji.
    suit = SUIT_SYMBOLS[card.suit] + "\ufe0e" if card.suit else ""
    return {"rank": rank, "suit": suit, "colour": COLOURS.get(card.suit, "black"), "spoken": spoken}


def tab_links(preset: str | None = None) -> dict[str, str]:
    """The tabs along the bottom: for the game in view, or else for the game that the family scored last."""
    family, game = g.get("family"), g.get("game")
    if family and (not game or game.deleted):
        game = last_game(family.id)
    if game:
        ends = {"Table": "table.show", "Referee": "referee.game", "Rules": "book.game"}
        links = {label: remembered_url(endpoint, game=game) for label, endpoint in ends.items()}
    else:
        links = {
            "Table": url_for("home.new_game", family=family) if family else url_for("home.index"),
            "Referee": url_for("referee.preset", key=preset or DEFAULT),
            "Rules": url_for("book.preset", key=preset) if preset else url_for("book.index"),
        }
    if family and not g.guest:
        links["History"] = remembered_url("history.games", family=family)
    return links
