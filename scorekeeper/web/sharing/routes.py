"""The blueprint that this package's modules add their routes to."""

from flask import Blueprint

blueprint = Blueprint("sharing", __name__)
