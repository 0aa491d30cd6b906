import ifaddr
import pytest
from flask import request

from scorekeeper.web import create_app

FORWARDED = {
    "X-Forwarded-For": "192.0.2.1, 192.0.2.2, 192.0.2.3",
    "X-Forwarded-Proto": "https",
    "X-Forwarded-Host": "cards.example.org",
    "X-Forwarded-Prefix": "/rummy",
}


@pytest.mark.parametrize(
    ("proxies", "seen"),
    [
        ("", "127.0.0.1 https://localhost/"),
        ("0", "127.0.0.1 https://localhost/"),
        ("1", "192.0.2.3 https://cards.example.org/rummy/"),
        ("2", "192.0.2.2 https://cards.example.org/rummy/"),
    ],
)
def test_forwarded_headers_count_only_for_as_many_proxies_as_there_are_said_to_be(data, monkeypatch, proxies, seen):
    monkeypatch.setenv("SCOREKEEPER_PROXIES", proxies)
    app = create_app(data)
    app.add_url_rule(
        "/seen", "seen", lambda: (f"{request.remote_addr} {request.url_root}", {"Content-Type": "text/plain"})
    )
    assert app.test_client().get("/seen", headers=FORWARDED).text == seen


# These addresses are only written into the WSGI environ. Nothing is sent to them.
AT_HOME = """
    127.0.0.1 ::1 192.168.1.20 10.0.0.7 172.17.0.1 169.254.3.4 100.101.102.103 ::ffff:192.168.1.20 ::ffff:100.64.0.9
    fe80::1%wlan0 fd7a:115c:a1e0::1 2a02:1234:5678:1::77 localhost
"""
ON_THE_INTERNET = "44.1.2.3 172.32.0.1 100.128.0.1 ::ffff:44.1.2.3 2a02:1234:5678:2::77 2002:2c01:203::1 2001:0:1::1"


def visit(app, address, path="/", **options):
    return app.test_client().get(path, environ_base={"REMOTE_ADDR": address}, **options)


def test_plain_http_is_answered_only_at_home(app, monkeypatch):
    own = [ifaddr.IP("44.1.2.9", 24, "eth0"), ifaddr.IP(("2a02:1234:5678:1::5", 0, 0), 128, "eth0")]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: [ifaddr.Adapter("eth0", "eth0", own)])
    assert [address for address in AT_HOME.split() if visit(app, address).status_code != 200] == []
    for address in ON_THE_INTERNET.split():
        refused = visit(app, address, headers={"X-Forwarded-For": "192.168.1.20", "X-Forwarded-Proto": "https"})
        assert (refused.status_code, refused.headers.get("Set-Cookie")) == (403, None), address
        assert "SCOREKEEPER_PROXIES" in refused.text


def test_the_internet_is_answered_over_https_behind_a_proxy_and_where_nothing_is_secret(app, data, monkeypatch):
    assert visit(app, "44.1.2.3", base_url="https://cards.example.org").status_code == 200
    assert visit(app, "44.1.2.3", "/healthz").status_code == 200
    assert visit(app, "44.1.2.3", "/api/ask").status_code == 405
    monkeypatch.setenv("SCOREKEEPER_PROXIES", "1")
    assert visit(create_app(data), "44.1.2.3", headers=FORWARDED).status_code == 200


@pytest.mark.parametrize(
    ("headers", "is_secure"),
    [
        ({"X-Forwarded-Proto": "https"}, True),
        ({"X-Forwarded-Proto": "https, http"}, True),
        ({"Forwarded": "for=192.0.2.1;proto=https"}, True),
        ({"Sec-Fetch-Site": "same-origin", "Referer": "https://cards.example.org/"}, True),
        ({}, False),
        ({"X-Forwarded-Proto": "http"}, False),
        ({"Sec-Fetch-Site": "same-origin", "Referer": "http://localhost/"}, False),
        ({"Referer": "https://mail.example.org/"}, False),
    ],
)
def test_behind_an_https_proxy_that_was_not_declared_the_cookie_is_secure(app, headers, is_secure):
    assert ("; Secure" in visit(app, "127.0.0.1", headers=headers).headers["Set-Cookie"]) == is_secure
