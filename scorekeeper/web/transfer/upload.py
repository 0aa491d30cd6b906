"""Upload or paste, preview, import."""

from hashlib import sha256
from typing import Any

from flask import abort, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from sqlalchemy.exc import IntegrityError
from wtforms import SelectChoice

from scorekeeper.rummy.words import counted
from scorekeeper.store.access.grants import grant, granted_family
from scorekeeper.store.access.rate_limits import count_new_family
from scorekeeper.store.db.connection import writing
from scorekeeper.store.db.models import Family
from scorekeeper.store.errors import StoreError
from scorekeeper.store.families.family import make_family
from scorekeeper.store.families.names import name_key
from scorekeeper.store.families.players import players_of
from scorekeeper.store.games.imports import key_is_taken
from scorekeeper.store.keys import new_key
from scorekeeper.transfer.batch import Batch
from scorekeeper.transfer.errors import AmbiguousFile, TransferError
from scorekeeper.transfer.merging import Plan, plan_import
from scorekeeper.transfer.reading import ImportFile, player_keys, rules_by_name
from scorekeeper.transfer.saving import pasted_name, save
from scorekeeper.transfer.sheets import Choices
from scorekeeper.transfer.sheets.cells import plain, tidy
from scorekeeper.transfer.sheets.words import Role
from scorekeeper.web.phones import this_phone

from .forms import PreviewForm, UploadForm
from .hidden_file import MOST_BYTES, TOO_BIG, editable_text, pack, unpack
from .limits import import_slot

ROLES: dict[Role, str] = {
    "player": "Scores",
    "date": "The date",
    "game": "The game’s number",
    "round": "The round",
    "name": "Players’ names",
    "score": "The named player’s score",
    "total": "A total",
    "result": "Who won",
    "rules": "The kind of rummy",
    "note": "A note",
    "other": "Leave it out",
}


def choose_file(family: Family | None = None) -> ResponseReturnValue:
    form = UploadForm()
    if request.method != "POST":
        return render_template("transfer/upload.html", family=family, form=form, key=new_key())
    file, pasted = request.files.get("file"), form.text.data or ""
    data = file.read() if file else pasted.encode()
    if len(data) > MOST_BYTES:
        abort(413, TOO_BIG)
    if file and pasted.strip():
        form.file.errors = ["Choose a file or paste the scores, not both."]
    elif not data.strip():
        form.file.errors = ["That file is empty." if file else "Choose a file, or paste some scores below."]
    else:
        with import_slot():
            source = (file.filename if file else None) or ""
            return _preview(family, PreviewForm(family, formdata=None), data, source)
    return render_template("transfer/upload.html", family=family, form=form, key=new_key()), 422


def preview(family: Family | None = None) -> ResponseReturnValue:
    if request.method != "POST":
        return redirect(url_for(".upload", family=family) if family else url_for(".bring"))
    form = PreviewForm(family)
    packed = request.form.get("packed")
    data = unpack(packed) if packed else (form.text.data or "").encode()
    if len(data) > MOST_BYTES:
        abort(413, TOO_BIG)
    for field in (form.scores, form.dates):  # a question's own button answers it
        field.data = request.form.get(f"say-{field.name}", field.data)
    form.validate()
    for field in (form.scores, form.dates):
        field.data = "" if field.errors else field.data
    with import_slot():
        return _preview(family, form, data, request.form.get("source", ""))


def _preview(family: Family | None, form: PreviewForm, data: bytes, source: str) -> ResponseReturnValue:
    family_id = family.id if family else None
    columns = {label: role for label, role in _answers("column-").items() if role in ROLES}
    scores, dates = form.scores.data or None, form.dates.data or None
    choices = Choices(
        form.chosen,
        scores,
        dates,
        columns,
        _answers("name-"),
        rules_by_name(family_id),
        player_keys(family_id),
        form.played.data,
    )
    reading = ImportFile(data, choices)
    shown: dict[str, Any] = {"batch": None, "question": None, "refusal": None, "renamed": {}}
    try:
        batch = reading.batch(uploaded=True)
        seen = _digest(batch)
        # What is saved is what was shown: after a change, the first tap only shows it.
        if request.form.get("import") == seen and not form.family_name.errors:
            return _import(family, form, batch, source)
        plan = plan_import(family_id, batch)
        shown.update(
            batch=batch, plan=plan, renamed=plan.renamed, seen=seen, warnings=[*batch.warnings, *plan.warnings]
        )
        if form.family_name.data is None and batch.family:
            form.family_name.data = batch.family.name
    except AmbiguousFile as question:
        shown.update(question=question, outcomes=reading.outcomes(question))
    except (TransferError, StoreError) as refusal:
        shown["refusal"] = refusal
    if reading.bgstats:
        form.played.choices = [SelectChoice(title, label) for title, label in reading.bgstats.played.items()]
    form.text.data = editable_text(reading)
    page = render_template(
        "transfer/preview.html",
        family=family,
        form=form,
        reading=reading,
        source=source,
        key=request.form.get("key") or new_key(),
        packed=pack(data) if form.text.data is None else None,
        players={name_key(player.name): player.name for player in players_of(family.id)} if family else {},
        roles=ROLES,
        plain=plain,
        name_key=name_key,
        **shown,
    )
    return page, 422 if shown["refusal"] else 200


def _answers(prefix: str) -> dict[str, str]:
    return {
        field.removeprefix(prefix): tidy(value) for field, value in request.form.items() if field.startswith(prefix)
    }


def _digest(batch: Batch) -> str:
    games = [(game.fingerprint, game.scored.rules.name, game.totals, game.note) for game in batch.games]
    return sha256(repr((games, batch.players)).encode()).hexdigest()[:16]


def _import(family: Family | None, form: PreviewForm, batch: Batch, source: str) -> ResponseReturnValue:
    try:
        family, plan = _save(family, form, batch, source)
    except IntegrityError:  # on PostgreSQL, the other of two taps has just made the family
        family, plan = _save(family, form, batch, source)
    added = f"Imported {counted(plan.added, 'game')}. " if plan.added or not plan.updates else ""
    flash(f"{added}{plan.besides(done=True)}".strip())
    return redirect(url_for(".index", family=family), 303)


def _save(family: Family | None, form: PreviewForm, batch: Batch, source: str) -> tuple[Family, Plan]:
    """A first import names its family after the phone and the form, so that a second tap finds the same one."""
    key = sha256(f"{this_phone()} {request.form.get('key')} {_digest(batch)}".encode()).hexdigest()[:16]
    with writing():
        family = family or granted_family(this_phone(), key)
        if family is None:
            count_new_family(request.remote_addr)
            family = make_family(form.family_name.data or "")
            if not key_is_taken(key):  # by a family that this phone has since left
                family.key = key
            grant(this_phone(), family.id)
        return family, save(family, batch, source or pasted_name(batch)).plan
