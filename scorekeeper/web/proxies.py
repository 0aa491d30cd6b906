"""Works out how a request arrived, and refuses one that crossed the internet as plain http.

Anyone can send X-Forwarded headers, so a visitor's address and host are taken from them only with SCOREKEEPER_PROXIES.
"""

import os
import re
from collections.abc import Callable, Iterable
from functools import partial
from ipaddress import IPv6Address, IPv6Network, ip_address
from typing import Any

from flask import Flask, Request, Response
from werkzeug.middleware.proxy_fix import ProxyFix

from scorekeeper.store.errors import StoreError

HOLD_NO_SECRETS = ("/healthz", "/api/ask")
ONLY_AT_HOME = """\
This scorekeeper answers only its own home network. Its address begins with http and not https, so over the internet \
other people could read your family's link and change its games.

To play, join the same Wi-Fi as the computer that runs it.

If you run it and want it on the internet, put it behind an https proxy and set SCOREKEEPER_PROXIES=1. The steps are \
in docs/hosting/server.md.
"""


def set_up(app: Flask) -> None:
    given = os.environ.get("SCOREKEEPER_PROXIES", "").strip() or "0"
    if len(given) > 1 or given not in "0123456789":
        raise StoreError(f"SCOREKEEPER_PROXIES is the number of proxies in front of the server, not “{given[:30]}”.")
    if proxies := int(given):
        # Each proxy adds to the list of addresses. The nearest has the last word on the rest.
        fixed = ProxyFix(app.wsgi_app, x_for=proxies, x_proto=1, x_host=1, x_prefix=1)
        app.wsgi_app = fixed  # type: ignore[method-assign]
    else:
        app.wsgi_app = partial(_with_no_proxy_declared, app.wsgi_app)  # type: ignore[method-assign]


def _with_no_proxy_declared(
    app: Callable[..., Iterable[bytes]], environ: dict[str, Any], start: Any
) -> Iterable[bytes]:
    request = Request(environ, populate_request=False)
    if not request.is_secure and request.path not in HOLD_NO_SECRETS and is_on_the_internet(request.remote_addr):
        return Response(ONLY_AT_HOME, 403, {"Cache-Control": "no-store"}, mimetype="text/plain")(environ, start)
    if _began_as_https(request):
        environ["wsgi.url_scheme"] = "https"  # so cookies are Secure, and links begin with https
    return app(environ, start)


def is_on_the_internet(address: str | None) -> bool:
    """Says whether an address is public. Private, link-local and Tailscale addresses are not, nor is a Unix socket."""
    try:
        found = ip_address(address or "")
    except ValueError:
        return False
    if not isinstance(found, IPv6Address):
        return found.is_global
    if found.ipv4_mapped:
        return found.ipv4_mapped.is_global
    # A home's IPv6 addresses are public ones, but its phones share their first 64 bits with this computer.
    is_public = found.is_global or bool(found.sixtofour or found.teredo)
    return is_public and not any(found in network for network in _own_ipv6_networks())


def _own_ipv6_networks() -> list[IPv6Network]:
    """List this computer's IPv6 networks. They aren't cached, since a provider may change them at any time."""
    import ifaddr  # the pocket edition has no network, and ships without it

    addresses = (ip.ip[0] for adapter in ifaddr.get_adapters() for ip in adapter.ips if ip.is_IPv6)
    return [IPv6Network((address, 64), strict=False) for address in addresses]


def _began_as_https(request: Request) -> bool:
    """Says whether a proxy or the browser reports https. A false report only makes its sender's own cookie stricter."""
    header = request.headers.get
    return (
        header("X-Forwarded-Proto", "").lower().startswith("https")
        or bool(re.match(r'[^,]*\bproto="?https', header("Forwarded", ""), re.IGNORECASE))
        or (header("Sec-Fetch-Site") == "same-origin" and header("Referer", "").startswith("https:"))
    )
