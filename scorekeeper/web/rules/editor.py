"""The rules editor's views. Every button posts the whole form, which is shown again until it is saved.

If the address has `table`, that is a new-game form which is waiting for these rules, and saving deals.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from flask import abort, flash, g, make_response, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.book import write_book
from scorekeeper.book.tables import step_word
from scorekeeper.rummy.rules.document import changed, to_document
from scorekeeper.rummy.rules.presets import presets
from scorekeeper.rummy.rules.settings import Rules
from scorekeeper.rummy.sheet.scoring import scoring_of
from scorekeeper.store.db.connection import writing
from scorekeeper.store.db.models import Family, Game
from scorekeeper.store.families.house_rules import (
    EditedMeanwhile,
    House,
    NameTaken,
    add_house,
    find_house,
    free_name,
    house_games,
    save_house,
)
from scorekeeper.store.families.rule_versions import kept_rules
from scorekeeper.store.games.rule_changes import follow, homes_for_a_rule, our_name
from scorekeeper.web.home.dealing import deal_by_house_rules, family_made_by
from scorekeeper.web.home.forms import NewGameForm
from scorekeeper.web.home.offers import offers

from . import summaries
from .buttons import press
from .draft import RulesDraft, read_form
from .event_fields import extra_words, worth_words
from .fields import slips_in
from .listing import house_or_404
from .questions import NAME, layout
from .whose import named_families, new_family, usual_family


class EditTarget(NamedTuple):
    """The rules being edited, and whose they are. Saving creates the `house` and the `family` if they are None."""

    family: Family | None
    rules: Rules
    back: str
    house: House | None = None
    game: Game | None = None
    already: Sequence[House] = ()  # the family's existing house rules for the same built-in game


def start(key: str) -> ResponseReturnValue:
    """Edit a built-in game's rules, from its rule book. The phone need not have a family yet."""
    if table := request.args.get("table"):
        family = family_made_by(NewGameForm.from_query(offers(None), table))
        return _afresh(family, key, url_for("home.start", table=table))
    return _afresh(usual_family(), key, url_for("book.preset", key=key))


def new(family: Family, key: str) -> ResponseReturnValue:
    table = request.args.get("table")
    return _afresh(family, key, url_for("home.new_game" if table else ".index", family=family, table=table))


def copy(family: Family, house: int) -> ResponseReturnValue:
    rules = house_or_404(family, house).rules
    rules = changed(rules, {"name": free_name(family.id, rules.name)})
    return _editor(EditTarget(family, rules, url_for(".index", family=family)))


def edit(family: Family, house: int) -> ResponseReturnValue:
    found = house_or_404(family, house)
    return _editor(EditTarget(family, found.rules, url_for(".index", family=family), found))


def for_game(game: Game) -> ResponseReturnValue:
    house = find_house(game.family_id, game.house_rules_id)
    rules = house.rules if house else _ours(g.family, kept_rules(game.family_id, game.rules_digest))
    already = () if house else homes_for_a_rule(game, rules)
    return _editor(EditTarget(g.family, rules, url_for("book.game", game=game), house, game, already))


def _afresh(family: Family | None, key: str, back: str) -> ResponseReturnValue:
    already = [house for house in house_games(family.id) if house.rules.preset == key] if family else []
    return _editor(EditTarget(family, _ours(family, _built_in(key)), back, already=already))


def _built_in(key: str) -> Rules:
    return presets()[key].rules if key in presets() else abort(404)


def _ours(family: Family | None, rules: Rules) -> Rules:
    return changed(rules, {"name": free_name(family.id if family else None, our_name(rules))})


def _editor(subject: EditTarget) -> ResponseReturnValue:
    if request.method != "POST":
        return _page(subject, RulesDraft.of(to_document(subject.rules), subject.rules))
    action = request.form.get("do", "")
    draft = RulesDraft(read_form(request.form), _base(subject), request.form.get("clashes", "").split())
    if action != "save":
        return _page(subject, press(draft, action), action)
    if not draft.sound:
        return _page(subject, draft, action), 422
    try:
        response = redirect(_save(subject, draft), 303)
    except NameTaken as error:
        draft.problems["name"].append(str(error))
        return _page(subject, draft, action), 422
    except EditedMeanwhile as news:
        return _page(subject, RulesDraft.of(news.document, news.theirs, news.clashes), "merged"), 409
    if "HX-Request" in request.headers:
        return make_response("", {"HX-Redirect": response.location})
    return response


def _base(subject: EditTarget) -> Rules:
    """Return the rules that this form began from. Someone else may have saved a newer version since."""
    seen = request.form.get("base", "")
    if not (subject.family and subject.house):
        return subject.rules
    if re.fullmatch("[0-9a-f]{32}", seen):
        return kept_rules(subject.family.id, seen)
    # Another phone gave this game house rules while the form was open.
    return changed(_built_in(subject.rules.preset), {"name": subject.rules.name})


def _save(subject: EditTarget, draft: RulesDraft) -> str:
    """Save the draft, and return the address to go to next."""
    with writing():
        family = subject.family or new_family()
        if subject.house:
            house = save_house(family.id, subject.house.id, draft.base, draft.rules)
        else:
            house = add_house(family.id, draft.rules)
        if subject.game:
            follow(subject.game, house.id)
    if house.rules != draft.rules:
        flash("Someone else changed these rules while you were editing. Their changes and yours are both saved.")
    if table := request.args.get("table"):
        return deal_by_house_rules(table, family, house.id)
    if subject.game and not subject.game.ending:
        return url_for(".adopt", game=subject.game, saved=house.id)
    return url_for(".index", family=family, saved=house.id)


def _page(subject: EditTarget, draft: RulesDraft, action: str = "") -> str:
    return render_template(
        "rules/editor.html",
        subject=subject,
        draft=draft,
        families=named_families(),
        action=action,
        base=draft.base.digest if subject.house else "",
        book=write_book(draft.rules) if action == "book" and draft.sound else None,
        INSISTING=("save", "merged", "book"),  # the actions that show incomplete answers as errors
        counts_melds=scoring_of(draft.rules).counts_melds,
        NAME=NAME,
        questions_for=layout,
        summaries=summaries,
        slips_in=slips_in,
        worth_words=worth_words,
        extra_words=extra_words,
        round_word=step_word(draft.rules),
        built_in=presets()[draft.rules.preset].rules.name,
    )
