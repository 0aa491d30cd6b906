"""Running behind a proxy. Anyone can send X-Forwarded headers, so they count only with SCOREKEEPER_PROXIES."""

import os

from flask import Flask
from werkzeug.middleware.proxy_fix import ProxyFix

from scorekeeper.store.errors import StoreError


def set_up(app: Flask) -> None:
    given = os.environ.get("SCOREKEEPER_PROXIES", "").strip() or "0"
    if len(given) > 1 or given not in "0123456789":
        raise StoreError(f"SCOREKEEPER_PROXIES is the number of proxies in front of the server, not “{given[:30]}”.")
    if proxies := int(given):
        # Each proxy adds to the list of addresses. The nearest has the last word on the rest.
        fixed = ProxyFix(app.wsgi_app, x_for=proxies, x_proto=1, x_host=1, x_prefix=1)
        app.wsgi_app = fixed  # type: ignore[method-assign]
