"""The manual, in the repository and in the app."""

import re
from pathlib import Path

import pytest

from scorekeeper.rummy.rules.presets import presets
from scorekeeper.web.help import TOPICS
from tests.cast import text_of

ROOT = Path(__file__).parents[2]
PLAYING = ROOT / "docs/playing"
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def links_in(page):
    return [link for link in re.findall(r"\]\(([^)]+)\)", page.read_text("utf-8")) if "://" not in link]


def leads_somewhere(page, link):
    name, _, anchor = link.partition("#")
    target = (page.parent / name).resolve() if name else page
    if not (anchor and target.is_file()):
        return target.is_file()
    headings = re.findall(r"(?m)^#+ (.*)", target.read_text("utf-8"))
    return anchor in [re.sub(r"[^\w-]", "", heading.lower().replace(" ", "-")) for heading in headings]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_every_link_leads_somewhere(page):
    assert [link for link in links_in(page) if not leads_somewhere(page, link)] == []


def test_the_app_serves_all_that_the_players_pages_link_to(stranger):
    links = {link for page in PLAYING.glob("*.md") for link in links_in(page)} | {*TOPICS.values()}
    for name, _, anchor in (link.partition("#") for link in links):
        response = stranger.get(f"/help/{name}", follow_redirects=True)
        assert response.status_code == 200, name
        assert not anchor or f'id="{anchor}"' in response.text
    assert stranger.get("/help/../hosting/server.md").status_code == 404


def test_each_topic_is_for_a_page_that_exists(app):
    assert TOPICS.keys() - app.view_functions.keys() - app.blueprints.keys() == {"pocket"}


def test_a_page_links_to_its_help_and_the_scores_screen_stays_plain(home):
    game = home.start()
    assert 'href="/help/mistakes.md#people-who-come-and-go"' in home.phone.get(f"/games/{game.key}/seats").text
    assert "/help/" not in home.phone.get(f"/games/{game.key}").text


def test_the_players_are_told_of_every_game(stranger):
    said = text_of(stranger.get("/help/starting.md"))
    assert [game.rules.name for game in presets().values() if game.rules.name.removesuffix(" Rummy") not in said] == []
