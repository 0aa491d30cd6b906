"""Serve the page about this phone's storage, and track when each family last sent a copy of its games."""

import time
from hashlib import sha256
from typing import NamedTuple

from flask import Blueprint, Response, g, render_template, request, url_for
from sqlalchemy import func, select
from werkzeug.urls import iri_to_uri

from scorekeeper.store.access.grants import families_of
from scorekeeper.store.db.connection import db
from scorekeeper.store.db.models import Family, Game, Import
from scorekeeper.store.families.family import local_time
from scorekeeper.transfer.archive import write_archive
from scorekeeper.web.phones import csrf_token, this_phone
from scorekeeper.web.sharing.links import qr_code

DUE_AFTER_GAMES = 3
DUE_AFTER_MS = 14 * 24 * 3600 * 1000

blueprint = Blueprint("pocket", __name__, template_folder="templates")


class Copy(NamedTuple):
    """A family's last copy. It is kept in a cookie, so that a phone with full storage can still send one."""

    made: int = 0  # in milliseconds, or 0 if there has been none
    newest_game: int = 0
    digest: str = ""  # of the archive. Release 2 kept none.

    def __str__(self) -> str:
        return f"{self.made}.{self.newest_game}.{self.digest}"


@blueprint.app_template_global()
def last_copy(family: Family) -> Copy:
    made, newest_game, *digest = request.cookies.get(_cookie(family), "0.0").split(".")
    return Copy(int(made), int(newest_game), *digest)


@blueprint.app_template_global()
def copy_is_due(family: Family) -> bool:
    """Says whether to remind the family to send a copy. It counts only new games, so it misses other changes."""
    copy = last_copy(family)
    later_imports = select(Import.id).where(Import.at > copy.made // 1000)
    # A game from paper or a file has no time of scoring.
    is_new = (Game.scored_at > copy.made) | (Game.id > copy.newest_game) | Game.import_id.in_(later_imports)
    new_games = db.session.scalar(select(func.count()).where(Game.family_id == family.id, ~Game.deleted, is_new)) or 0
    is_long_ago = _now() - (copy.made or family.created_at * 1000) >= DUE_AFTER_MS
    return new_games >= (1 if is_long_ago else DUE_AFTER_GAMES)


@blueprint.get("/families/<family:family>/phone")
def phone(family: Family) -> str:
    copy = last_copy(family)
    return render_template(
        "pocket/phone.html",
        family=family,
        games=db.session.scalar(select(func.count()).where(Game.family_id == family.id, ~Game.deleted)),
        copied_at=local_time(family, copy.made // 1000) if copy.made else None,
        is_whole=bool(copy.digest) and copy.digest == _digest(b"".join(write_archive(family))),
        has_other_families=len(families_of(this_phone())) > 1,
    )


@blueprint.get("/give")
def give() -> str:
    # Cameras disagree about how a QR code spells letters outside ASCII.
    return render_template("pocket/give.html", qr=qr_code(iri_to_uri(request.url_root)))


@blueprint.after_app_request
def _offer_a_receipt(response: Response) -> Response:
    """Tells the page's script where to report that an archive was sent. Only then does it count as a copy."""
    if request.endpoint == "transfer.archive" and response.status_code == 200:
        copy = _copy_of(response.get_data())
        response.headers["X-When-Sent"] = url_for("pocket.sent", family=g.family, **copy._asdict())
        response.headers["X-CSRFToken"] = csrf_token()
    return response


@blueprint.post("/families/<family:family>/sent/<int:made>/<int:newest_game>/<digest>")
def sent(family: Family, made: int, newest_game: int, digest: str) -> Response:
    response = Response(status=204)
    response.set_cookie(_cookie(family), str(Copy(made, newest_game, digest)))
    return response


@blueprint.after_app_request
def _record_a_restored_copy(response: Response) -> Response:
    """Records a copy for a family that was just made from an archive, since that file holds all that it has."""
    if (family := g.get("restored_family")) and response.status_code == 303:
        response.set_cookie(_cookie(family), str(_copy_of(b"".join(write_archive(family)))))
    return response


def _copy_of(archive: bytes) -> Copy:
    return Copy(_now(), db.session.scalar(select(func.max(Game.id))) or 0, _digest(archive))


def _digest(content: bytes) -> str:
    return sha256(content).hexdigest()[:32]


def _cookie(family: Family) -> str:
    return f"copied_{family.key}"


def _now() -> int:
    return time.time_ns() // 1_000_000
