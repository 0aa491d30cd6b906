"""The rules editor's views. Every button posts the whole form, which is shown again until it is saved.

If the address has `table`, that is a new-game form which is waiting for these rules, and saving deals.
"""

from collections.abc import Sequence
from typing import NamedTuple

from flask import abort, flash, g, make_response, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.book import write_book
from scorekeeper.book.tables import step_word
from scorekeeper.rummy.rules.document import changed, to_document
from scorekeeper.rummy.rules.merging import merge
from scorekeeper.rummy.rules.presets import presets
from scorekeeper.rummy.rules.settings import Rules
from scorekeeper.rummy.sheet.scoring import scoring_of
from scorekeeper.store.db.connection import writing
from scorekeeper.store.db.models import Family, Game
from scorekeeper.store.families.family import lock_family
from scorekeeper.store.families.house_rules import (
    EditedMeanwhile,
    House,
    NameTaken,
    Save,
    add_house,
    find_house,
    find_save,
    free_name,
    house_games,
    note_save,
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
    built_in = presets().get(key) or abort(404)
    already = [house for house in house_games(family.id) if house.rules.preset == key] if family else []
    return _editor(EditTarget(family, _ours(family, built_in.rules), back, already=already))


def _ours(family: Family | None, rules: Rules) -> Rules:
    return changed(rules, {"name": free_name(family.id if family else None, our_name(rules))})


def _editor(subject: EditTarget) -> ResponseReturnValue:
    if request.method != "POST":
        return _page(subject, RulesDraft.of(to_document(subject.rules), subject.rules))
    action, form = request.form.get("do", ""), read_form(request.form)
    draft = RulesDraft(form, form["base"].data or subject.rules)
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
        return _page(subject, _merged(subject, draft, news), "merged"), 409
    if "HX-Request" in request.headers:
        return make_response("", {"HX-Redirect": response.location})
    return response


def _merged(subject: EditTarget, draft: RulesDraft, news: EditedMeanwhile) -> RulesDraft:
    """Make a new page that holds both people's changes. Its next save changes the rules that the other person saved."""
    assert subject.family
    theirs = news.theirs.rules
    document, _ = merge(news.base, draft.rules, theirs)
    in_other_pack = [rules for rules in (draft.rules, theirs) if rules.pack != document["pack"]]
    first_pack = next(iter(in_other_pack), None)
    merged = RulesDraft.of(document, theirs, old_base=news.base, unmerged=draft.rules, first_pack=first_pack)
    merged.problems["pack"] += merged.cards_left_out(*in_other_pack)
    note_save(subject.family.id, merged.form.page_key.data, Save(news.theirs.id, theirs, theirs))
    return merged


def _save(subject: EditTarget, draft: RulesDraft) -> str:
    """Save the draft, and return the address to go to next.

    A page may save twice, if a reply is lost. It then saves what has changed on it since its last save.
    New rules that it saves under a second name are a second set, and leave the first as it is.
    """
    with writing():
        family, key = subject.family or new_family(), draft.form.page_key.data
        lock_family(family.id)
        last = find_save(family.id, key)
        if last and (subject.house or last.after.name == draft.rules.name):
            house = save_house(family.id, last.house_id, last.after, draft.rules)
        elif subject.house:
            house = save_house(family.id, subject.house.id, draft.base, draft.rules)
        else:
            house = add_house(family.id, draft.rules)
        note_save(family.id, key, Save(house.id, draft.base, draft.rules))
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
