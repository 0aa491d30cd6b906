"""Opens the app's pages before a player does, to test a version and leave its templates and queries compiled."""

import re
from collections.abc import Iterator

from flask import Flask
from flask.ctx import RequestContext
from werkzeug.test import Client, create_environ

from scorekeeper.rummy.rules.presets import DEFAULT, preset
from scorekeeper.store.access.grants import families_of, grant
from scorekeeper.store.demo import make_demo
from scorekeeper.store.games.starting import last_game
from scorekeeper.store.keys import new_key
from scorekeeper.web.phones import COOKIE, this_phone

GAMES = 1


class BrokenPage(Exception):
    pass


def rehearse(app: Flask) -> Iterator[float]:
    """Opens every page of a made-up family, in a database that is thrown away. Each step gives the share done."""
    cookie = new_key(32)
    with _as_phone(app, cookie):
        family = make_demo(GAMES)
        grant(this_phone(), family.id)
        game = last_game(family.id)
    assert game
    last_round = len(preset(DEFAULT).rules.rounds)
    client, names = _client(app, cookie), {"family": family.key, "game": game.key, "key": DEFAULT}
    pages = [
        app.url_map.bind("").build(rule.endpoint, {name: names[name] for name in rule.arguments})
        for rule in app.url_map.iter_rules()
        if "GET" in (rule.methods or ()) and rule.arguments <= set(names) and "<key:" not in rule.rule
    ]
    templates = app.jinja_env.list_templates()
    steps = len(pages) + len(templates)
    for done, name in enumerate(templates):
        app.jinja_env.get_template(name)
        yield done / steps
    for done, page in enumerate(pages, len(templates)):
        _open(client, page)
        yield done / steps
    query = f"assets={app.config['ASSETS_VERSION']}"  # as the table's script sends it
    _open(client, f"/games/{game.key}/news?{query}")
    token = re.findall(r'name="csrf_token" value="([^"]+)', _open(client, "/"))[0]
    entry = {"csrf_token": token, "id": new_key(), "slot": f"{last_round}.out", "value": "1"}
    reply = client.post(f"/games/{game.key}/entries?{query}", data=entry, headers={"Accept": "application/json"})
    if reply.status_code != 200:
        raise BrokenPage(f"An entry was answered with {reply.text}")


def check_games(app: Flask, cookie: str) -> None:
    """Opens the last table and each family's history, as the phone with this cookie."""
    client = _client(app, cookie)
    _open(client, "/")
    with _as_phone(app, cookie):
        families = families_of(this_phone())
    for family in families:
        _open(client, app.url_map.bind("").build("history.games", {"family": family}))


def _as_phone(app: Flask, cookie: str) -> RequestContext:
    return app.request_context(create_environ(headers={"Cookie": f"{COOKIE}={cookie}"}))


def _client(app: Flask, cookie: str) -> Client:
    client = Client(app)
    client.set_cookie(COOKIE, cookie)
    return client


def _open(client: Client, page: str) -> str:
    reply = client.get(page, follow_redirects=True)
    if reply.status_code >= 500:
        raise BrokenPage(f"{page} answered {reply.status}")
    return reply.text
