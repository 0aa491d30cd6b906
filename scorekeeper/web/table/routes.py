"""The blueprint that this package's views share."""

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from scorekeeper.web.errors import error_response, wants_json

blueprint = Blueprint("table", __name__)


@blueprint.before_request
def _require_scripts_version() -> ResponseReturnValue | None:
    """Tell a page that doesn't name its scripts' version to reload. On a 503 it keeps its waiting entries."""
    if wants_json() and request.args.keys().isdisjoint({"assets", "board"}):
        return error_response(503, "The app has been updated. Reload this page to save your scores.")
    return None
