"""Takes an uploaded or pasted file, shows it with its questions, and imports it."""

from hashlib import sha256
from typing import Any

from flask import abort, flash, g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from sqlalchemy.exc import IntegrityError

from scorekeeper.rummy.words import counted
from scorekeeper.store.access.grants import grant, granted_family
from scorekeeper.store.access.rate_limits import count_new_family
from scorekeeper.store.db.connection import writing
from scorekeeper.store.db.models import Family
from scorekeeper.store.errors import StoreError
from scorekeeper.store.families.family import make_family
from scorekeeper.store.families.players import players_of
from scorekeeper.store.games.imports import key_is_taken
from scorekeeper.store.keys import new_key
from scorekeeper.store.names import name_key
from scorekeeper.transfer.batch import Batch
from scorekeeper.transfer.errors import TransferError
from scorekeeper.transfer.merging import Plan, plan_import
from scorekeeper.transfer.questions import Answers
from scorekeeper.transfer.reading import ImportFile, player_keys, rules_by_name
from scorekeeper.transfer.saving import pasted_name, save
from scorekeeper.transfer.sheets import Choices
from scorekeeper.transfer.sheets.cells import plain, tidy
from scorekeeper.transfer.sheets.games import ROWS_ARE
from scorekeeper.transfer.sheets.words import Role
from scorekeeper.web.phones import this_phone

from .forms import PreviewForm, UploadForm
from .hidden_file import MOST_BYTES, TOO_BIG, editable_text, pack, unpack
from .limits import import_slot

ROLES: dict[Role, str] = {
    "player": "Player",
    "other": "Leave out",
    "date": "Date",
    "round": "Round",
    "game": "Game no.",
    "name": "Names",
    "score": "Score",
    "minus": "Taken off",
    "hand": "One round",
    "total": "Total",
    "winner": "Winner",
    "rules": "Which game",
    "note": "Note",
}
ANSWER = "say-"  # begins the name of each field that holds an answer
BY_ROW = ("row:", "line:", "border:", "remark:", "race:")  # begin the keys of answers that go by a row's number


def choose_file(family: Family | None = None) -> ResponseReturnValue:
    form = UploadForm()
    if request.method != "POST":
        return render_template("transfer/upload.html", family=family, form=form, key=new_key())
    file, pasted = request.files.get("file"), form.text.data or ""
    data = file.read() if file else pasted.encode()
    if file and pasted.strip():
        form.file.errors = ["Choose a file or paste the scores, not both."]
    elif not data.strip():
        form.file.errors = ["That file is empty." if file else "Choose a file, or paste some scores below."]
    else:
        return _preview(family, PreviewForm(formdata=None), data, (file.filename if file else None) or "")
    return render_template("transfer/upload.html", family=family, form=form, key=new_key()), 422


def preview(family: Family | None = None) -> ResponseReturnValue:
    if request.method != "POST":
        return redirect(url_for(".upload", family=family) if family else url_for(".bring"))
    form = PreviewForm()
    packed = request.form.get("packed")
    data = unpack(packed) if packed else (form.text.data or "").encode()
    form.validate()
    return _preview(family, form, data, request.form.get("source", ""))


@import_slot()
def _preview(family: Family | None, form: PreviewForm, data: bytes, source: str) -> ResponseReturnValue:
    if len(data) > MOST_BYTES:
        abort(413, TOO_BIG)
    family_id, answers = family.id if family else None, _answers()
    moved = _answers_about_moved_rows(answers)
    answers = {key: answer for key, answer in answers.items() if key not in moved}
    known = rules_by_name(family_id)
    reading = ImportFile(data, Choices(known.get(answers.get("rules", "")), answers, known, player_keys(family_id)))
    shown: dict[str, Any] = {"plan": None, "refusal": None, "questions": []}
    try:
        batch = reading.batch(uploaded=True)
        plan, seen = plan_import(family_id, batch, answers=answers), _digest(batch)
        questions, warnings = reading.ask.questions or plan.questions, [*batch.warnings, *plan.warnings]
        # What is saved is what was shown: after a change, the first tap only shows it.
        if request.form.get("import") == seen and not form.family_name.errors and not questions:
            return _import(family, form, batch, source, answers)
        shown.update(plan=plan, updates=plan.updates, seen=seen, questions=questions, warnings=warnings)
        if form.family_name.data is None and batch.family:
            form.family_name.data = batch.family.name
    except (TransferError, StoreError) as refusal:
        shown.update(refusal=refusal, questions=reading.ask.questions)
    form.text.data = editable_text(reading)
    page = render_template(
        "transfer/preview.html",
        family=family,
        form=form,
        reading=reading,
        ask=reading.ask,
        answers=answers,
        refusing=reading.ask.refusing & answers.keys(),
        rows_are_back=any(key.startswith("row:") for key in moved),
        text_digest=_text_digest(form.text.data or ""),
        source=source,
        key=request.form.get("key") or new_key(),
        packed=pack(data) if form.text.data is None else None,
        players={name_key(player.name): player.name for player in players_of(family.id)} if family else {},
        ROLES=ROLES,
        ROWS_ARE=ROWS_ARE,
        plain=plain,
        name_key=name_key,
        **shown,
    )
    return page, 422 if shown["refusal"] else 200


def _answers() -> dict[str, str]:
    """Returns the answers in the form. Earlier ones come first, hidden, and a field left as it was is empty."""
    fields = () if request.form.get("afresh") else request.form.lists()
    given = ((field, [*filter(None, map(tidy, values))]) for field, values in fields if field.startswith(ANSWER))
    return {field.removeprefix(ANSWER): values[-1] for field, values in given if values}


def _answers_about_moved_rows(answers: Answers) -> set[str]:
    """Returns the keys that may now point at the wrong row, because the text has been changed."""
    digest = _text_digest(request.form.get("text", ""))
    if request.form.get("text-digest", digest) == digest:
        return set()
    return {key for key in answers if key.startswith(BY_ROW)}


def _text_digest(text: str) -> str:
    return sha256("\n".join(text.rstrip().splitlines()).encode()).hexdigest()[:16]


def _digest(batch: Batch) -> str:
    games = [(game.fingerprint, game.log_digest, game.names, game.note) for game in batch.games]
    return sha256(repr((games, batch.players)).encode()).hexdigest()[:16]


def _import(
    family: Family | None, form: PreviewForm, batch: Batch, source: str, answers: Answers
) -> ResponseReturnValue:
    try:
        family, plan = _save(family, form, batch, source, answers)
    except IntegrityError:  # on PostgreSQL, the other of two taps has just made the family
        family, plan = _save(family, form, batch, source, answers)
    added = f"Imported {counted(plan.added, 'game')}. " if plan.added or not plan.updates else ""
    flash(f"{added}{plan.besides(done=True)}".strip())
    return redirect(url_for(".index", family=family), 303)


def _save(family: Family | None, form: PreviewForm, batch: Batch, source: str, answers: Answers) -> tuple[Family, Plan]:
    """Saves the import. A new family's key comes from the phone and the form, so a second tap finds it again."""
    key = sha256(f"{this_phone()} {request.form.get('key')} {_digest(batch)}".encode()).hexdigest()[:16]
    with writing():
        family = family or granted_family(this_phone(), key)
        if family is None:
            count_new_family(request.remote_addr)
            family = make_family(form.family_name.data or "")
            if not key_is_taken(key):  # by a family that this phone has since left
                family.key = key
            grant(this_phone(), family.id)
            g.restored_family = family if batch.family else None  # the pocket edition counts the archive as its copy
        return family, save(family, batch, source or pasted_name(batch), answers=answers).plan
