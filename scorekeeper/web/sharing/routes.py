"""The blueprint that this package's modules add their routes to."""

from flask import Blueprint, Response, make_response

from scorekeeper.store.access.rate_limits import TooMany
from scorekeeper.web.errors import error_response

blueprint = Blueprint("sharing", __name__)


@blueprint.app_errorhandler(TooMany)
def too_many(error: TooMany) -> Response:
    response = make_response(error_response(429, str(error)))
    response.retry_after = error.seconds
    return response
