"""The way in to import and export, the downloads, and undoing an import."""

import re
from collections.abc import Iterable
from io import BytesIO

from flask import Response, flash, redirect, render_template, request, send_file, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.rummy.words import counted
from scorekeeper.store.db.models import Family
from scorekeeper.store.families.family import local_time, today
from scorekeeper.store.games.imports import imports_of
from scorekeeper.store.games.undoing_imports import undo_import, updated_since
from scorekeeper.transfer.archive import write_archive
from scorekeeper.transfer.spreadsheet import write_spreadsheet


def index(family: Family) -> str:
    imports = [(noted, games, local_time(family, noted.at)) for noted, games in imports_of(family.id)]
    return render_template("transfer/index.html", family=family, imports=imports)


def archive(family: Family) -> Response:
    return _download(family, write_archive(family), "json", "application/json")


def spreadsheet(family: Family) -> Response:
    return _download(family, write_spreadsheet(family), "csv", "text/csv")


def _download(family: Family, parts: Iterable[bytes], extension: str, mimetype: str) -> Response:
    """Made whole before it is sent, so that a fault can't leave half a file that looks like a copy."""
    name = "-".join([*re.findall(r"\w+", family.name), "rummy", str(today(family))])
    file = BytesIO(b"".join(parts))
    response = send_file(file, mimetype, as_attachment=True, download_name=f"{name}.{extension}", conditional=False)
    response.direct_passthrough = False
    response.make_sequence()  # a stream would not be compressed
    response.headers["Cache-Control"] = "no-store"
    return response


def undo(family: Family, key: str) -> ResponseReturnValue:
    found = [(noted, games) for noted, games in imports_of(family.id) if noted.key == key]
    if found and request.method != "POST":
        noted, games = found[0]
        return render_template("transfer/undo.html", family=family, noted=noted, games=games, kept=updated_since(noted))
    if found:
        undone = undo_import(found[0][0])
        removed = f"Took out {counted(undone.removed, 'game')}." if undone.removed or not undone.put_back else ""
        flash(f"{removed}{undone.besides}".strip())
    return redirect(url_for(".index", family=family), 303)
