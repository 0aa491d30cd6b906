"""House rules: the family's list, the editor, rules files, and changing the rules in the middle of a game."""

from flask import Blueprint

from . import at_the_table, editor, listing

blueprint = Blueprint("rules", __name__)

_FAMILY = "/families/<family:family>/rules"
_HOUSE = f"{_FAMILY}/<int:house>"
_FORM = ("GET", "POST")

blueprint.add_url_rule(f"{_FAMILY}/", view_func=listing.index, methods=_FORM)
blueprint.add_url_rule(f"{_HOUSE}/retire", view_func=listing.retire, methods=["POST"])
blueprint.add_url_rule(f"{_HOUSE}/file", view_func=listing.download)
blueprint.add_url_rule(f"{_HOUSE}/change", view_func=editor.edit, methods=_FORM)
blueprint.add_url_rule(f"{_HOUSE}/copy", view_func=editor.copy, methods=_FORM)
blueprint.add_url_rule(f"{_FAMILY}/from/<key>", view_func=editor.new, methods=_FORM)
blueprint.add_url_rule("/rules/load", view_func=listing.load, methods=_FORM)
blueprint.add_url_rule("/rules/<key>/change", view_func=editor.start, methods=_FORM)
blueprint.add_url_rule("/games/<game:game>/rules/change", view_func=editor.for_game, methods=_FORM)
blueprint.add_url_rule("/games/<game:game>/rules/adopt", view_func=at_the_table.adopt, methods=_FORM)
blueprint.add_url_rule("/games/<game:game>/rules/allow", view_func=at_the_table.allow, methods=_FORM)
