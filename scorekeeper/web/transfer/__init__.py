"""Scores in and out: downloads, imports with their preview, and old paper games."""

from flask import Blueprint

from . import limits, pages, paper, upload

blueprint = Blueprint("transfer", __name__)
blueprint.url_value_preprocessor(limits.allow_upload)

FAMILY, BOTH = "/families/<family:family>", ["GET", "POST"]
blueprint.add_url_rule(f"{FAMILY}/transfer", view_func=pages.index)
blueprint.add_url_rule(f"{FAMILY}/archive.json", view_func=pages.archive)
blueprint.add_url_rule(f"{FAMILY}/scores.csv", view_func=pages.spreadsheet)
blueprint.add_url_rule(f"{FAMILY}/imports/<key:key>/undo", view_func=pages.undo, methods=BOTH)
blueprint.add_url_rule(f"{FAMILY}/paper", view_func=paper.paper, methods=BOTH)
blueprint.add_url_rule(f"{FAMILY}/import", "upload", upload.choose_file, methods=BOTH)
blueprint.add_url_rule(f"{FAMILY}/import/preview", "preview", upload.preview, methods=BOTH)
# For a visitor with no family yet, or one who wants another.
blueprint.add_url_rule("/import", "bring", upload.choose_file, methods=BOTH)
blueprint.add_url_rule("/import/preview", "first_preview", upload.preview, methods=BOTH)
