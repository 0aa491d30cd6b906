"""Changes the rules during a game: adopting the family's newest version, or "We allow this" from the referee."""

import json
import re
from contextlib import suppress
from typing import Any

from flask import flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import BadRequest

from scorekeeper.book.tables import steps_named
from scorekeeper.rummy.log.actions import ChangeRules
from scorekeeper.rummy.log.applying import Refusal, preview
from scorekeeper.rummy.log.slots import TARGET
from scorekeeper.rummy.playability import refusals
from scorekeeper.rummy.referee.alternatives import allowing, also_allowing, has_the_round
from scorekeeper.rummy.rules.differences import differences
from scorekeeper.rummy.rules.document import MERGED, to_document
from scorekeeper.rummy.rules.sentences import sentence
from scorekeeper.rummy.rules.settings import EXCEPTABLE, Rules
from scorekeeper.rummy.sheet import Sheet
from scorekeeper.store.db.models import Game
from scorekeeper.store.families.house_rules import find_house, free_name
from scorekeeper.store.games import rule_changes
from scorekeeper.store.games.tables import Table, open_table
from scorekeeper.web.phones import this_phone

from . import summaries
from .examples import examples
from .questions import QUESTIONS

LONGEST_VALUE = 300


def adopt(game: Game) -> ResponseReturnValue:
    table, house = open_table(game), find_house(game.family_id, game.house_rules_id)
    back = url_for("table.show", game=game)
    if not house or house.rules == table.rules or table.sheet.over:
        return redirect(back, 303)
    if request.method != "POST":
        return _preview("rules/adopt.html", table, house.rules, back=back)
    if request.form.get("seen") != house.rules.digest:
        return _preview("rules/adopt.html", table, house.rules, back=back, stale=True), 409
    rule_changes.adopt(game, house.rules, this_phone())
    flash(f"This game now follows “{house.rules.name}”.")
    return redirect(back, 303)


def allow(game: Game) -> ResponseReturnValue:
    setting, value = _asked()
    table = open_table(game)
    line = request.args.get("step", 0, int)
    line = line if setting in EXCEPTABLE and 1 <= line <= len(table.rules.rounds) else 0
    is_own = bool(line) and setting in table.rules.round(line).excepted  # a rule for every round would not reach it
    step = line if is_own or (line and request.args.get("only")) else None
    rules = allowing(table.rules, setting, value, step)
    back = request.args.get("back", "")
    if not re.fullmatch(r"/(?![/\\])[!-~]*", back):
        back = url_for("table.show", game=game)
    if also_allowing(table.rules, table.rules, setting, value, step) == table.rules:  # perhaps from another phone
        return redirect(back, 303)
    if request.method == "POST":
        saved = rule_changes.allow(game, setting, value, this_phone(), request.form.get("house", ""), step)
        flash(f"Saved in “{saved.name}”.")
        return redirect(back, 303)
    homes = {
        str(house.id): (house.rules.name, _effect_on(house.rules, table.rules, setting, value, step))
        for house in rule_changes.homes_for_a_rule(game, table.rules)
    }
    if not game.house_rules_id:
        homes["new"] = (
            free_name(game.family_id, rule_changes.our_name(rules)),
            "New house rules, with only this change.",
        )
    asked: dict[str, Any] = {name: request.args[name] for name in ("setting", "value")} | {"step": line, "back": back}
    switch = url_for("rules.allow", game=game, only=None if step else 1, **asked) if line and not is_own else None
    which = steps_named(rules, [line]).lower()
    says = sentence(setting, rules.in_force(rules.round(step)) if step else rules)
    return _preview(
        "rules/allow.html", table, rules, step, back=back, homes=homes, switch=switch, which=which, says=says
    )


def _effect_on(ours: Rules, played: Rules, setting: str, value: Any, step: int | None) -> str:
    if step and not has_the_round(ours, played, step):
        return "Those rules no longer have this round, and stay as they are."
    if also_allowing(ours, played, setting, value, step) == ours:
        return "Those rules allow it already, and stay as they are."
    if setting != "wild" and not step and (have := to_document(ours)[setting]) != to_document(played)[setting]:
        return f"It replaces this answer there: {summaries.value_words(setting, have, ours)}."
    return "Your other rules there stay as they are."


def _asked() -> tuple[str, Any]:
    setting, text = request.args.get("setting", ""), request.args.get("value", "")
    if setting in QUESTIONS and setting.partition(".")[0] not in (*MERGED, "name") and len(text) <= LONGEST_VALUE:
        with suppress(ValueError):
            return setting, json.loads(text)
    raise BadRequest("That link doesn’t name a rule to change. Go back to the referee, and try again.")


def _preview(template: str, table: Table, rules: Rules, step: int | None = None, **more: Any) -> str:
    """Show what these rules would change. With `step`, show the change as it stands in that line of the rounds."""
    shown, before = (each.in_force(each.round(step)) if step else each for each in (rules, table.rules))
    after, refusal = None, next((problem.message for problem in refusals(rules)), None)
    if not refusal and not table.sheet.over:
        tried = preview(table.log, ChangeRules(rules))
        after, refusal = (None, tried.message) if isinstance(tried, Refusal) else (tried.sheet, None)
    return render_template(
        template,
        table=table,
        rules=rules,
        seen=rules.digest,
        step=step,
        shown=shown,
        changes=[change for change in differences(shown, before) if not (step and change.setting == "rounds")],
        has_own_target=table.log.facts.get(TARGET) is not None,
        after=after,
        to_redo=_to_redo(table, after) if after else [],
        winners=[table.names[seat] for seat in after.winners] if after else [],
        refusal=refusal,
        summaries=summaries,
        examples=examples,
        **more,
    )


def _to_redo(table: Table, after: Sheet) -> list[str]:
    """List the hands that are scored now, but would have to be entered again under the new rules."""
    return [
        f"Round {row.shown}, {table.names[seat]}. "
        + ("They were not dealt in, and now would be." if before.cells[seat].benched else cell.problem)
        for before, row in zip(table.sheet.rows, after.rows, strict=False)
        if before.state == "done" and row.state == "open"
        for seat, cell in row.cells.items()
        if cell.wanted or cell.problem
    ]
