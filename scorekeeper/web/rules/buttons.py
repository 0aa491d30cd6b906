"""Applies the editor's buttons, other than Save, to the form. Each leaves all other typing as it is."""

from collections.abc import Mapping
from typing import Any

from scorekeeper.rummy.cards import PACKS
from scorekeeper.rummy.rules.document import MERGED, to_document, with_changes
from scorekeeper.rummy.rules.merging import repacked
from scorekeeper.rummy.rules.normalising import SELECTOR_LISTS
from scorekeeper.rummy.rules.presets import preset
from scorekeeper.rummy.rules.settings import Rules
from scorekeeper.rummy.rules.validation import Problem

from .draft import RulesDraft, answer_in, lists_in
from .fields import Rows, fill
from .questions import QUESTIONS
from .summaries import place_of, question_of


def press(draft: RulesDraft, button: str) -> RulesDraft:
    """Return the draft after a button such as "up:rounds-2". A button that doesn't apply changes nothing."""
    verb, _, what = button.partition(":")
    form, focus = draft.form, what
    built_in = preset(draft.rules.preset).rules
    variants = {str(index): pair for index, pair in enumerate(draft.variants)} if verb == "variant" else {}
    changes = {place_of(change): change for change in (draft.rivals if verb == "theirs" else draft.changes)}
    lists = {rows.name: rows for rows in lists_in(form) if isinstance(rows, Rows)}
    rows = {row.name: (each, at) for each in lists.values() for at, row in enumerate(each)}
    if what in variants:
        variant, on = variants[what]
        _retype(draft, draft.with_our_own(_as_in(built_in, variant.changes) if on else variant.changes))
        focus = f"variant-{what}"
    elif verb == "pack" and what in PACKS:
        return _repacked(draft, what)
    elif verb in ("back", "theirs") and (change := changes.get(what)):
        if change.setting == "pack":
            return _repacked(draft, change.before)
        _retype(draft, {change.setting: {change.key: change.before} if change.key else change.before})
        focus = question_of(change).name
    elif verb == "tick" and what in ("values", *SELECTOR_LISTS):
        _retype(draft, {what: getattr(draft.rules, what)})
    elif verb == "by_number":
        if form["values"].points.data is None or not form["values"].points.errors:
            fill(form["values"], form["values"].by_number())
        focus = "values"
    elif verb == "no_value":
        form["values"].remove(what)
        focus = "values"
    elif verb == "every_round" and what in QUESTIONS and (own := QUESTIONS[what].declared.in_round):
        for round in form["rounds"]:
            round.clear(what, own)
    elif verb == "add" and what in lists:
        if len(lists[what]) < lists[what].max_entries:
            lists[what].add_row()
        focus = lists[what][-1].name
    elif verb in ("up", "down", "remove") and what in rows:
        focus = _move(*rows[what], verb)
    elif verb in ("set", "run", "own_rule") and what in rows and what.startswith("rounds-"):
        meld = f"S{draft.rules.set_min}" if verb == "set" else f"R{draft.rules.run_min or 3}"
        form["rounds"][rows[what][1]].add(*(("excepted", "") if verb == "own_rule" else ("melds", meld)))
    return RulesDraft(form, draft.base, focus)


def _repacked(draft: RulesDraft, key: str) -> RulesDraft:
    """Move the draft to another pack. This fills in a new form, so an answer that can't be read is corrected first."""
    if slips := [question for setting, question in QUESTIONS.items() if setting in draft.unread]:
        draft.problems["pack"].append(f"First correct your answer to “{slips[0].text(draft.rules)}”")
        draft.focus = "pack"
        return draft
    first = draft.form.first_pack.data or draft.rules
    moved = RulesDraft.of(
        repacked(draft.rules, PACKS[key], first),
        draft.base,
        page_key=draft.form.page_key.data,
        old_base=draft.form.old_base.data,
        unmerged=draft.form.unmerged.data,
        first_pack=None if key == first.pack else first,
    )
    moved.focus = "pack"
    moved.warnings += [Problem("pack", said) for said in moved.cards_left_out(first, draft.rules)]
    return moved


def _as_in(source: Rules, changes: Mapping[str, Any]) -> dict[str, Any]:
    """Return the changes that put these same settings back to their values in `source`."""
    document = to_document(source)
    return {
        setting: {key: document[setting].get(key) for key in value} if setting in MERGED else document[setting]
        for setting, value in changes.items()
    }


def _retype(draft: RulesDraft, changes: Mapping[str, Any]) -> None:
    """Write the changes into the form. A list with a mistake in it is left alone, to be corrected first."""
    document = with_changes(draft.rules, changes)
    for setting, question in QUESTIONS.items():
        outer, _, key = setting.partition(".")
        touched = outer in changes and (not key or key in changes[outer])
        if touched and not (setting in (*MERGED, "out_needs") and setting in draft.unread):
            fill(draft.form[question.name], answer_in(document, setting))


def _move(rows: Rows, at: int, verb: str) -> str:
    """Move a row up or down, or remove it. Return the name of the row to focus next."""
    to = max(at + (1 if verb == "down" else -1), 0)
    if verb != "remove":
        rows.entries.insert(to + (verb == "down"), rows[at])
    if len(rows) > rows.min_entries:
        rows.pop_entry(at + (verb == "up"))  # this also numbers the rows afresh
    return str(rows[min(to, len(rows) - 1)].name if rows.entries else rows.name.partition("-")[0])
