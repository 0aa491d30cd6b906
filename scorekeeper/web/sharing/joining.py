"""Lets a phone join by a link or a typed code. Only a POST joins, so a chat app's link preview gets nothing."""

from flask import redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from wtforms import StringField

from scorekeeper.store.access import joining
from scorekeeper.store.access.codes import CODE_LENGTH, LONGEST_TEXT, read_secret
from scorekeeper.store.access.rate_limits import TooMany
from scorekeeper.store.errors import StoreError, Unavailable
from scorekeeper.web.forms import PostedForm
from scorekeeper.web.phones import this_phone

from .routes import blueprint

WRONG_CODE = "No game has that code. Check it with the table: a code ends after a day with no play."
WRONG_LINK = (
    "That opens nothing. Check each letter, or ask for a new link: a link can be replaced, "
    "and one to a single game ends after a day with no play."
)


class EnterForm(PostedForm):
    secret = StringField(
        "Code or link",
        description="A game’s code, the letters on your family’s card, or a link that you were sent.",
        render_kw={"maxlength": LONGEST_TEXT},
    )


@blueprint.route("/join", methods=["GET", "POST"], strict_slashes=False)
def enter() -> ResponseReturnValue:
    form = EnterForm()
    if not form.is_submitted():
        return render_template("sharing/enter.html", form=form)
    try:
        secret = read_secret(form.secret.data or "")
        if door := joining.join(this_phone(), secret, request.remote_addr):
            return _go_in(door)
    except TooMany as error:
        return _refuse(form, str(error)), 429, {"Retry-After": str(error.seconds)}
    except StoreError as error:
        return _refuse(form, str(error)), 503 if isinstance(error, Unavailable) else 422
    return _refuse(form, WRONG_CODE if len(secret) == CODE_LENGTH else WRONG_LINK), 422


@blueprint.route("/join/<link>", methods=["GET", "POST"])
def join(link: str) -> ResponseReturnValue:
    try:
        secret = read_secret(f"/join/{link}")
    except StoreError as error:
        return render_template("sharing/dead_link.html", why=str(error)), 404
    posted = request.method == "POST"
    door = joining.join(this_phone(), secret, request.remote_addr) if posted else joining.door_of(secret)
    if not door:
        return render_template("sharing/dead_link.html"), 404
    if posted or door.is_open_to(this_phone()):
        return _go_in(door)
    return render_template("sharing/join.html", secret=secret)


def _go_in(door: joining.Door) -> ResponseReturnValue:
    if not door.game:
        return redirect(url_for("home.family", family=door.family), 303)
    return redirect(url_for("table.board" if "board" in request.form else "table.show", game=door.game), 303)


def _refuse(form: EnterForm, message: str) -> str:
    form.secret.errors = [message]
    return render_template("sharing/enter.html", form=form)
