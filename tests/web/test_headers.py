import logging

import pytest

from scorekeeper.store.access import joining
from scorekeeper.web.phones import COOKIE


def cookies_of(response):
    return {line.partition("=")[0]: line for line in response.headers.getlist("Set-Cookie")}


def test_a_phones_cookie_lasts_and_is_closed_to_scripts_and_other_sites(app):
    cookie = cookies_of(app.test_client().get("/join"))[COOKIE]
    for part in ("HttpOnly", "SameSite=Lax", "Max-Age=34560000", "Path=/"):
        assert part in cookie.split("; ")
    assert "Secure" not in cookie


def test_under_https_every_cookie_is_secure_and_keeps_to_the_prefix(home):
    site = "https://localhost/rummy"
    page = f"/families/{home.family.key}/link"
    cookies = cookies_of(home.phone.get(page, base_url=site)) | cookies_of(home.phone.send(page, base_url=site))
    assert len(cookies) == 2
    for cookie in cookies.values():
        assert {"Secure", "HttpOnly", "SameSite=Lax", "Path=/rummy"} <= set(cookie.split("; "))


@pytest.mark.parametrize("chosen", ["", "1", "x" * 33])
def test_a_cookie_that_is_not_one_of_ours_is_replaced(stranger, chosen):
    stranger.set_cookie(COOKIE, chosen)
    stranger.get("/join")
    assert len(stranger.get_cookie(COOKIE).value) == 32


def test_another_sites_form_cannot_change_a_phones_cookie(stranger):
    stranger.delete_cookie(COOKIE)
    refused = stranger.send("/join")
    assert refused.status_code == 400
    assert cookies_of(refused) == {}


def test_one_phones_token_is_no_use_to_another(home, stranger):
    assert home.phone.post(f"/families/{home.family.key}/link", data={"csrf_token": stranger.token}).status_code == 400


def test_a_link_is_never_a_referrer(home, stranger):
    for link in (home.family.link, home.family.link[:-1]):
        assert stranger.get(f"/join/{link}").headers["Referrer-Policy"] == "no-referrer"


def test_a_fault_at_a_link_is_logged_without_the_link(app, home, stranger, caplog, monkeypatch):
    def fail(secret):
        raise RuntimeError(f"No luck with {secret}")

    app.config["PROPAGATE_EXCEPTIONS"] = False
    monkeypatch.setattr(joining, "door_of", fail)
    assert stranger.get(f"/join/{home.family.link}").status_code == 500
    logging.getLogger("waitress").error("Exception while serving %s", f"/join/{home.family.link[:-1]}")
    assert "No luck with [link]" in caplog.text
    assert "serving /join/[link]" in caplog.text
    assert home.family.link[:-1] not in caplog.text
