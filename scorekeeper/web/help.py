"""The players' pages of the manual, and the link to them from each page that they explain."""

import re
from functools import cache
from itertools import pairwise

from flask import Blueprint, Response, abort, render_template, request, url_for
from flask.typing import ResponseReturnValue
from markupsafe import Markup

from .assets import folder
from .templating import has_page

blueprint = Blueprint("help", __name__)
CONTENTS = "README.md"
# The pocket edition leaves out what is between these two comments.
SERVER_ONLY = re.compile(r"<!-- server -->(.*?)<!-- /server -->", re.DOTALL)
# By endpoint, or else by blueprint. The scores screen has no room for a link, and its menu has one.
TOPICS = {
    "home.new_game": "starting.md",
    "table.menu": CONTENTS,
    "table.hand": "scoring.md",
    "table.seats": "mistakes.md#people-who-come-and-go",
    "table.odd_round": "mistakes.md#odd-rounds",
    "table.finish": "mistakes.md#stopping-early",
    "sharing.log": "mistakes.md",
    "sharing.invite": "phones.md",
    "sharing.enter": "phones.md",
    "sharing.family_link": "phones.md#the-family-link",
    "book.index": "rule-book.md",
    "history.games": "history.md",
    "history.standings": "history.md#standings",
    "history.records": "history.md#averages-and-records",
    "history.stakes": "stakes.md",
    "family": "history.md#players-and-the-family",
    "pocket": "pocket.md",
    "referee": "referee.md",
    "rules": "house-rules.md",
    "transfer": "old-scores.md",
}


@blueprint.app_template_global()
def help_link() -> str | None:
    topic = TOPICS.get(request.endpoint or "") or TOPICS.get(request.blueprint or "", "")
    name, _, anchor = topic.partition("#")
    return url_for("help.page", topic=name, _anchor=anchor or None) if name else None


@blueprint.get("/help/", defaults={"topic": CONTENTS})
@blueprint.get("/help/<path:topic>")
def page(topic: str) -> ResponseReturnValue:
    """Shows a page or picture under its file's name, so that its links work here as they do in the repository."""
    if topic not in _files():
        abort(404)
    if topic.endswith(".png"):
        return Response(_files()[topic], mimetype="image/png", headers={"Cache-Control": "max-age=86400"})
    title, text = _files()[topic].decode().removeprefix("# ").split("\n", 1)
    text = SERVER_ONLY.sub("" if has_page("pocket.phone") else r"\1", text)
    return render_template("help.html", title=title, text=_html(text), is_contents=topic == CONTENTS)


@cache
def _files() -> dict[str, bytes]:
    root = folder("docs/playing")
    return {path.relative_to(root).as_posix(): path.read_bytes() for path in root.rglob("*") if path.is_file()}


def _html(text: str) -> Markup:
    from markdown_it import MarkdownIt  # slow to load, and seldom needed

    markdown = MarkdownIt("commonmark", {"html": False}).enable("table")
    tokens = markdown.parse(text)
    for token, words in pairwise(tokens):
        if token.type == "heading_open":
            token.attrSet("id", re.sub(r"[^\w-]", "", words.content.lower().replace(" ", "-")))
    return Markup(markdown.renderer.render(tokens, markdown.options, {}))
