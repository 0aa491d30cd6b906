"""Sets up the functions and filters that every template may use."""

from flask import Flask, current_app, g, url_for

from scorekeeper.rummy import words
from scorekeeper.rummy.cards import Card
from scorekeeper.rummy.rules import terms
from scorekeeper.rummy.rules.presets import DEFAULT
from scorekeeper.store.games.starting import last_game
from scorekeeper.store.keys import new_key

from .assets import HTMX, HTMX_INTEGRITY
from .badges import badge_named, badge_of

SPOKEN_RANKS = {"A": "ace", "J": "jack", "Q": "queen", "K": "king"}


def set_up(app: Flask) -> None:
    app.jinja_env.trim_blocks = app.jinja_env.lstrip_blocks = True
    app.jinja_env.policies["json.dumps_kwargs"] = {"separators": (",", ":"), "sort_keys": False}
    app.jinja_env.globals.update(
        asset=asset,
        badge_named=badge_named,
        badge_of=badge_of,
        face=face,
        has_page=has_page,
        new_key=new_key,
        tab_links=tab_links,
        words=words,
        game_words=terms,
        HTMX=HTMX,
        HTMX_INTEGRITY=HTMX_INTEGRITY,
    )
    app.jinja_env.filters.update(signed=words.signed, listed=words.listed, capital=words.capital, counted=words.counted)


def asset(filename: str) -> str:
    return url_for("static", filename=filename)


def has_page(endpoint: str) -> bool:
    """Says whether this edition has the page. The pocket edition lacks some, and has one of its own."""
    return endpoint in current_app.view_functions


def face(card: Card) -> dict[str, str]:
    """Returns how a card is drawn, and how it is said aloud."""
    pack = card.pack
    if card.is_skip:
        return {"rank": "Ø", "suit": "", "colour": "black", "spoken": "skip"}
    if card.is_joker:  # where stars are a suit, a star can't mean a joker
        sign = "W" if pack.joker_noun == "Wild" else "Jk" if "★" in pack.symbols.values() else "★"
        return {"rank": sign, "suit": "", "colour": "black", "spoken": pack.joker_noun}
    rank = pack.rank_names[card.rank]
    spoken = SPOKEN_RANKS.get(rank, rank) + (f" of {pack.suit_names[card.suit]}" if card.suit else "")
    # The selector asks for the plain symbol: some phones would draw an emoji.
    suit = pack.symbols[card.suit] + "\ufe0e" if card.suit else ""
    colour = pack.colours.get(card.suit, "black")
    return {"rank": rank, "suit": suit, "colour": colour, "spoken": card.pretty if pack.numbered else spoken}


def tab_links(preset: str | None = None) -> dict[str, str]:
    """Returns the tabs' links, for the game in view or else for the one that the family scored last."""
    family, game = g.get("family"), g.get("game")
    if family and (not game or game.deleted):
        game = last_game(family.id)
    if game:
        ends = {"Scores": "table.show", "Referee": "referee.game", "Rules": "book.game"}
        links = {label: url_for(endpoint, game=game) for label, endpoint in ends.items()}
    else:
        links = {
            "Scores": url_for("home.new_game", family=family) if family else url_for("home.index"),
            "Referee": url_for("referee.preset", key=preset or DEFAULT),
            "Rules": url_for("book.preset", key=preset) if preset else url_for("book.index"),
        }
    if family and not g.guest:
        links["History"] = url_for("history.games", family=family)
    return links
