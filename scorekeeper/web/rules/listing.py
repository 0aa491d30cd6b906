"""Lists a family's house rules, retires them, and loads and downloads rules files."""

import re
from io import BytesIO

from flask import abort, flash, redirect, render_template, request, send_file, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.rummy.errors import SettingsError
from scorekeeper.rummy.playability import warnings
from scorekeeper.store.db.connection import writing
from scorekeeper.store.db.models import Family
from scorekeeper.store.families.house_rules import House, add_house, find_house, houses, retire_house
from scorekeeper.transfer.rules_file import MOST_BYTES, read_rules_file, write_rules_file
from scorekeeper.web.game_list import game_groups

from .summaries import changes_summary
from .whose import named_families, new_family, usual_family


def house_or_404(family: Family, house: int) -> House:
    return find_house(family.id, house) or abort(404)


def index(family: Family) -> ResponseReturnValue:
    """Show the family's house rules. A POST loads a rules file."""
    refusal = None
    if request.method == "POST":
        try:
            return _load(family)
        except SettingsError as error:
            refusal = str(error)
    own = houses(family.id)
    saved = next((house for house in own if house.id == request.args.get("saved", type=int)), None)
    page = render_template(
        "rules/index.html",
        family=family,
        families=named_families(),
        houses=own,
        saved=saved,
        warnings=warnings(saved.rules) if saved else (),
        groups=game_groups(family),
        changes_summary=changes_summary,
        refusal=refusal,
    )
    return page, 422 if refusal else 200


def load() -> ResponseReturnValue:
    """Load a rules file from outside a family's pages. If the phone has no family yet, this makes one."""
    family, refusal = usual_family(), None
    if request.method == "POST":
        try:
            return _load(family)
        except SettingsError as error:
            refusal = str(error)
    elif family:
        return redirect(url_for(".index", family=family, _anchor="file"))
    return render_template("rules/load.html", refusal=refusal), 422 if refusal else 200


def _load(family: Family | None) -> ResponseReturnValue:
    if not (upload := request.files.get("file")):
        raise SettingsError("Choose a file first.")
    rules = read_rules_file(upload.read(MOST_BYTES + 1))
    with writing():
        family = family or new_family()
        loaded = add_house(family.id, rules, rename=True)
    return redirect(url_for(".index", family=family, saved=loaded.id), 303)


def retire(family: Family, house: int) -> ResponseReturnValue:
    name, retired = house_or_404(family, house).rules.name, "back" not in request.form
    retire_house(house, retired)
    flash(f"“{name}” is retired. Its games stay in your history." if retired else f"“{name}” is back.")
    return redirect(url_for(".index", family=family), 303)


def download(family: Family, house: int) -> ResponseReturnValue:
    rules = house_or_404(family, house).rules
    name = "-".join(re.findall(r"\w+", re.sub("['’]", "", rules.name.lower()))) or "rules"
    return send_file(BytesIO(write_rules_file(rules)), as_attachment=True, download_name=f"{name}.json")
