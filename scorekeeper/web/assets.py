"""Serves styles, scripts and icons. Their addresses hold a hash of them all, so a phone can cache them for good."""

from hashlib import sha256
from mimetypes import guess_type
from pathlib import Path
from typing import Any

from flask import Flask, Response, abort

HTMX = "https://cdn.jsdelivr.net/npm/htmx.org@2.0.11/dist/htmx.min.js"
HTMX_INTEGRITY = "sha384-2OatzQy1H+Zd/IIrjr1TcuDGqLXeHhbooAyJY1KdQMKnr4LZ22k31GBLdYKHmVjg"
# Windows takes these from its registry, where they are often wrong.
TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


def folder(name: str) -> Path:
    """Find templates/, static/ or docs/playing/. A wheel holds them inside the package, and a checkout beside it."""
    package = Path(__file__).resolve().parents[1]
    return package / name if (package / name).is_dir() else package.parent / name


def set_up(app: Flask) -> None:
    root = folder("static")
    paths = sorted(path for path in root.rglob("*") if path.is_file())
    files = {path.relative_to(root).as_posix(): path.read_bytes() for path in paths}
    current = app.config["ASSETS_VERSION"] = sha256(b"".join(files.values())).hexdigest()[:10]

    @app.get("/static/<version>/<path:filename>")
    def static(version: str, filename: str) -> Response:
        if filename not in files:
            abort(404)
        response = Response(files[filename], mimetype=TYPES.get(Path(filename).suffix) or guess_type(filename)[0])
        # A page from before an upgrade still gets its files, but must not keep them under the old name.
        response.headers["Cache-Control"] = "max-age=31536000, immutable" if version == current else "no-cache"
        return response

    @app.url_defaults
    def add_version(endpoint: str, values: dict[str, Any]) -> None:
        if endpoint == "static":
            values.setdefault("version", current)
