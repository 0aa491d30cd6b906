"""The manual's recipe for the internet: a real nginx with https and a path prefix."""

import os
import subprocess
from contextlib import ExitStack, contextmanager
from urllib.parse import urlsplit

import pytest

from scorekeeper.web.assets import HTMX
from tests.browser.conftest import HOST
from tests.browser.first_game import play_first_game
from tests.servers import free_port, from_the_manual, is_listening, program, running, serving, wsgi_copy

pytestmark = pytest.mark.slow

BEHIND_ONE = {"SCOREKEEPER_PROXIES": "1"}
AROUND_IT = """
daemon off; master_process off; pid nginx.pid; events {{}}
http {{
    client_body_temp_path tmp; proxy_temp_path tmp; fastcgi_temp_path tmp; uwsgi_temp_path tmp; scgi_temp_path tmp;
    access_log off;
    upstream copies {{ {copies} }}
    {recipe}
}}
"""


@contextmanager
def nginx(folder, *servers):
    """The app's address through it. With several servers, it takes them in turn."""
    certificate = f"req -x509 -newkey rsa:2048 -nodes -subj /CN={HOST} -keyout privkey.pem -out fullchain.pem"
    subprocess.run([program("openssl", "openssl"), *certificate.split()], cwd=folder, check=True, capture_output=True)
    port, recipe = free_port(), from_the_manual(r"```nginx(.*?)```")
    for theirs, ours in {
        "listen [::]:80;": "",
        "listen [::]:443 ssl;": "",
        "listen 80": f"listen 127.0.0.1:{free_port()}",
        "listen 443": f"listen 127.0.0.1:{port}",
        "/etc/letsencrypt/live/cards.example.org/": "",
        "/var/log/nginx/": "",
        "cards.example.org": HOST,
        "http://127.0.0.1:8000": "http://copies",
    }.items():
        assert theirs in recipe
        recipe = recipe.replace(theirs, ours)
    copies = " ".join(f"server 127.0.0.1:{server.port};" for server in servers)
    (folder / "nginx.conf").write_text(AROUND_IT.format(copies=copies, recipe=recipe))
    words = [program("nginx", "nginx", ["/usr/sbin"]), "-p", folder, "-c", "nginx.conf", "-e", "stderr"]
    with running(words, lambda: is_listening(port)):
        yield f"https://{HOST}:{port}/rummy/"


def test_every_link_cookie_and_invitation_keeps_to_https_and_the_prefix(data, tmp_path, new_page):
    with serving("--data", data, env=os.environ | BEHIND_ONE) as server, nginx(tmp_path, server) as address:
        page, guest, asked = new_page(ignore_https_errors=True), new_page(ignore_https_errors=True), set()
        page.on("request", lambda request: asked.add(request.url))
        play_first_game(page, address)
        assert {url for url in asked if not url.startswith(address)} <= {HTMX}
        assert {(cookie["secure"], cookie["path"]) for cookie in page.context.cookies()} == {(True, "/rummy")}

        page.goto(address)
        page.goto(f"{page.url}/invite")
        link = page.locator("input[readonly]").input_value()
        assert link.startswith(f"{address}join/")
        guest.goto(link, wait_until="commit")
        guest.wait_for_url(f"{address}games/*")
        assert urlsplit(guest.url).path in page.url


@pytest.mark.postgres
def test_one_game_is_played_through_two_copies(data, tmp_path, new_page):
    settings = BEHIND_ONE | {"SCOREKEEPER_SECRET": "one secret for both copies"}
    with ExitStack() as stack:
        copies = [stack.enter_context(wsgi_copy(data / name, **settings)) for name in "ab"]
        address = stack.enter_context(nginx(tmp_path, *copies))
        play_first_game(new_page(ignore_https_errors=True), address)
    assert list(data.glob("*/*")) == []
