"""Serves the web manifest, which lets a phone put the app on its home screen."""

from flask import Response, jsonify, url_for

from .routes import blueprint

FELT = "#14463a"


@blueprint.get("/manifest.webmanifest")
def manifest() -> Response:
    icons = [
        {"src": url_for("static", filename=f"icon-{size}.png"), "sizes": f"{size}x{size}", "purpose": purpose}
        for size in (192, 512)
        for purpose in ("any", "maskable")
    ]
    response = jsonify(
        name="Rummy scorekeeper",
        short_name="Rummy",
        id=url_for("home.index"),
        start_url=url_for("home.index", icon=1),
        scope=url_for("home.index"),
        # An iPhone gives a standalone app storage of its own. It ignores the override, and from iOS 26 this line too.
        display="browser",
        display_override=["standalone"],
        background_color=FELT,
        theme_color=FELT,
        icons=icons,
    )
    response.mimetype = "application/manifest+json"
    response.headers["Cache-Control"] = "max-age=604800"
    return response
