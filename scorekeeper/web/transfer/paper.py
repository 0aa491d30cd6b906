"""Typing in an old paper game: who played what, then a grid of rounds or just the final totals."""

from hashlib import sha256

from flask import flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.rummy.rules.settings import Rules
from scorekeeper.rummy.rules.settings.parts import MOST_POINTS
from scorekeeper.rummy.sheet.scoring import scoring_of
from scorekeeper.store.db.models import Family
from scorekeeper.store.errors import StoreError
from scorekeeper.store.games.starting import game_with_key, last_game
from scorekeeper.store.games.tables import open_table
from scorekeeper.store.keys import new_key
from scorekeeper.store.names import name_key
from scorekeeper.transfer.errors import TransferError
from scorekeeper.transfer.grid import is_readable, read_grid
from scorekeeper.transfer.paper import doubts_about_sums
from scorekeeper.transfer.partners import find_partners
from scorekeeper.transfer.reading import paper_batch, player_keys
from scorekeeper.transfer.saving import save
from scorekeeper.transfer.sheets.cells import tidy
from scorekeeper.transfer.sheets.games import RowsAre

from .forms import PaperForm, split_names

USUAL_ROWS, MORE_ROWS, MOST_ROWS = 8, 5, 200


def paper(family: Family) -> ResponseReturnValue:
    if request.method != "POST":
        return _begin(family)
    form, sent = PaperForm(family), request.form
    form.validate()
    step, final = sent.get("step"), sent.get("kind") == "final"
    is_wrong = form.rules.errors or form.players.errors
    if is_wrong or step == "back":
        page = render_template("transfer/players.html", family=family, form=form, saved=None)
        return page, 422 if is_wrong else 200

    games = scoring_of(form.chosen).games  # where several are scored at once, each has a row
    rows = sent.get("rows", 0, type=int) or (games if games > 1 else len(form.chosen.rounds) or USUAL_ROWS)
    rows = 1 if final else max(1, min(rows + MORE_ROWS * (step == "more"), MOST_ROWS))
    columns = _columns(form.names, sent.get("was", "").splitlines())
    bonus = ["bonus"] if scoring_of(form.chosen).has_end_bonuses else []
    labels = ["total"] if final else [*map(str, range(rows)), *bonus]
    grid = {row: [sent.get(f"cell-{row}-{column}", "") for column in columns] for row in labels}
    faults = {
        (row, seat): f"{name}’s “{text[:20]}”{f' in round {int(row) + 1}' if row.isdigit() else ''} is not a score."
        f" Write a whole number up to {MOST_POINTS:,}."
        for row, cells in grid.items()
        for seat, (name, text) in enumerate(zip(form.names, cells, strict=True))
        if not is_readable(text)
    }
    key, refusal = sent.get("key") or new_key(), None
    if step == "save" and not faults and not form.errors:
        try:
            return _save(family, form, grid, key, final=final)
        except (TransferError, StoreError) as error:
            refusal = str(error)
    page = render_template(
        "transfer/grid.html",
        family=family,
        form=form,
        final=final,
        grid=grid,
        rows=rows,
        faults=faults,
        refusal=refusal,
        key=key,
        minus=_needs_minus(form.chosen),
        first_new=str(rows - MORE_ROWS) if step == "more" else None,
        room=rows < MOST_ROWS,
    )
    return page, 422 if faults or refusal or form.errors else 200


def _columns(names: list[str], before: list[str]) -> list[int | None]:
    """Returns each player's column in the grid as it was. A new name in the place of a missing one is its spelling."""
    now, was = [name_key(name) for name in names], [name_key(name) for name in before or names]
    respelt = [seat for seat, key in enumerate(was) if key not in now]
    return [was.index(key) if key in was else seat if seat in respelt else None for seat, key in enumerate(now)]


def _begin(family: Family) -> str:
    """Shows the first step, with the last game and its players, since the next sheet is likely the same."""
    after = request.args.get("after", "")
    saved = game_with_key(family.id, after) if after.isalnum() else None
    like = saved or last_game(family.id)
    table = open_table(like) if like else None
    form = PaperForm(
        family, rules=saved and (f"house-{saved.house_rules_id}" if saved.house_rules_id else saved.preset)
    )
    if table:
        names = [table.names[seat] for seat in table.sheet.seats]
        listed = ", ".join(names)
        form.players.data = listed if [name.strip() for name in split_names(listed)] == names else "\n".join(names)
    return render_template("transfer/players.html", family=family, form=form, saved=saved and table)


def _save(
    family: Family, form: PaperForm, grid: dict[str, list[str]], form_key: str, *, final: bool
) -> ResponseReturnValue:
    rows = [cells for row, cells in grid.items() if row != "bonus"]
    rows_are: RowsAre = "final" if final else "running" if form.running.data else "rounds"
    game = read_grid(form.chosen, form.names, rows, grid.get("bonus", []), rows_are)
    if missing := [name for name in form.names if name not in game.players]:
        raise TransferError(f"{missing[0]} has no score yet. Write 0 for none, or change the players.")
    game.date, game.note = form.date.data, tidy(form.note.data or "")
    game.winners = [name for name in form.names if name == form.first.data and game.rules.is_race]
    for why in (*find_partners(game, player_keys(family.id)), *doubts_about_sums(game)):
        flash(why)
    batch = paper_batch([game])
    # Sent twice, a form saves one game; typed twice, a game was played twice.
    mark = sha256(f"{form_key} {batch.games[0].fingerprint}".encode()).hexdigest()[:32]
    batch.games[0] = batch.games[0]._replace(fingerprint=mark)
    [key] = save(family, batch, None).keys
    return redirect(url_for(".paper", family=family, after=key), 303)


def _needs_minus(rules: Rules) -> bool:
    """Tells whether a score may need a minus sign, which an iPhone's number pad lacks."""
    points = [*rules.values.values(), *(event.points for event in rules.events.values())]
    return scoring_of(rules).goes_below_zero or min(points, default=0) < 0
