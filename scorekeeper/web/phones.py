"""Identifies each phone by a random id in a lasting cookie. Its access and its CSRF token both derive from that."""

import re
import secrets
from hashlib import sha256

from flask import Flask, Request, Response, g, request
from flask.sessions import SecureCookieSession, SecureCookieSessionInterface, SessionMixin
from flask_wtf.csrf import CSRFProtect, generate_csrf

COOKIE = "scorekeeper_phone"
COOKIE_SECONDS = 400 * 24 * 3600  # the most that browsers keep; each visit renews it
_WELL_FORMED = re.compile(r"[\w-]{32}", re.ASCII)

csrf = CSRFProtect()


def this_phone() -> str:
    """Returns this phone's id. It is a digest of the cookie, so that no one can pose as a phone from a backup."""
    return _digest("phone", request)


def csrf_token() -> str:
    return str(generate_csrf())


def _digest(purpose: str, request: Request) -> str:
    if "cookie" not in g:
        sent = request.cookies.get(COOKIE, "")
        g.cookie = sent if _WELL_FORMED.fullmatch(sent) else secrets.token_urlsafe(24)
    return sha256(f"{purpose} {g.cookie}".encode()).hexdigest()[:32]


class PhoneSessions(SecureCookieSessionInterface):
    """Sessions that store only flashed messages. A CSRF token stored there would be lost when the browser closed."""

    def open_session(self, app: Flask, request: Request) -> SecureCookieSession:
        session = super().open_session(app, request) or self.session_class()
        # Set without marking the session as modified, which would send it.
        dict.__setitem__(session, "csrf_token", _digest("csrf", request))
        return session

    def save_session(self, app: Flask, session: SessionMixin, response: Response) -> None:
        if session.modified:
            session.pop("csrf_token", None)
            super().save_session(app, session, response)

    def get_cookie_secure(self, app: Flask) -> bool:
        return request.is_secure

    def get_cookie_path(self, app: Flask) -> str:
        return request.script_root or "/"


def set_up(app: Flask) -> None:
    app.config.update(
        SESSION_COOKIE_NAME="scorekeeper_notice",
        SESSION_COOKIE_SAMESITE="Lax",
        WTF_CSRF_TIME_LIMIT=None,
        WTF_CSRF_SSL_STRICT=False,  # some phones send no referrer, and the token is enough
    )
    app.session_interface = PhoneSessions()
    csrf.init_app(app)
    app.after_request(_renew_cookie)


def _renew_cookie(response: Response) -> Response:
    # Another site's form posts with no cookie. Answering with a new one would shut the phone out of its family.
    if response.mimetype == "text/html" and request.method == "GET":
        path, secure = request.script_root or "/", request.is_secure
        response.set_cookie(COOKIE, g.cookie, COOKIE_SECONDS, path=path, secure=secure, httponly=True, samesite="Lax")
    return response
