"""Builds the editor's form and reads rules from it. The form is the whole draft: nothing is kept between posts."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property, reduce
from typing import Any

from flask import abort
from werkzeug.datastructures import MultiDict
from wtforms import FieldList, Form, FormField

from scorekeeper.rummy.errors import SettingsError
from scorekeeper.rummy.playability import editing_refusals, warnings
from scorekeeper.rummy.rules.differences import Difference, differences
from scorekeeper.rummy.rules.document import draft_rules, to_document, with_changes
from scorekeeper.rummy.rules.merging import open_clashes
from scorekeeper.rummy.rules.normalising import pack_of
from scorekeeper.rummy.rules.presets import Variant, preset
from scorekeeper.rummy.rules.repacking import left_out, moved_to
from scorekeeper.rummy.rules.settings import Rules
from scorekeeper.rummy.rules.settings.scoring import WITH_KNOCK_OUTS
from scorekeeper.rummy.rules.terms import Terms
from scorekeeper.rummy.rules.validation import faults
from scorekeeper.rummy.words import listed

from .card_fields import card_name
from .examples import Example, examples
from .questions import QUESTIONS, Question, form_for
from .summaries import question_of

MOST_FIELDS = 1500  # the fullest page has fewer


def read_form(posted: MultiDict[str, str]) -> Form:
    """Read a posted form. A list with too many rows is refused, since WTForms would silently cut it short."""
    if len(posted) > MOST_FIELDS:
        abort(422, "Nothing was saved. That is more than a set of rules can hold.")
    form = form_for(pack_of(posted))(posted)
    for rows in lists_in(form):
        numbers = {
            name.removeprefix(f"{rows.name}-").partition("-")[0] for name in posted if name.startswith(f"{rows.name}-")
        }
        if len(numbers) > len(rows):
            what = "rounds" if rows.name == "rounds" else "lines in that list"
            abort(422, f"Nothing was saved. There is room for {rows.max_entries} {what}, and that is {len(numbers)}.")
    return form


def lists_in(fields: Any) -> Iterator[Any]:
    """Yield every list in a form, however deep."""
    for field in fields:
        if isinstance(field, FieldList):
            yield field
        if isinstance(field, FieldList | FormField):
            yield from lists_in(field)


def answer_in(document: Mapping[str, Any], setting: str) -> Any:
    return reduce(lambda part, key: part[key], setting.split("."), document)


def _keep_the_order_of_ticks(document: dict[str, Any], before: Mapping[str, Any]) -> None:
    """Put ticked bonuses in the order that they had before, so that the same ticks don't count as a change."""
    lists = [before["out_barred_by"], *(need["any_of"] for need in before["out_needs"])]
    known = {frozenset(keys): keys for keys in lists}
    for keys in (document["out_barred_by"], *(need["any_of"] for need in document["out_needs"])):
        keys[:] = known.get(frozenset(keys), keys)


class RulesDraft:
    """The rules read from the form, with `base`'s value for any unreadable answer. Save them only if `sound`."""

    def __init__(self, form: Any, base: Rules, focus: str = "") -> None:
        self.form, self.base = form, base
        self.focus = focus  # the field or row that the last button was about
        self.problems: dict[str, list[str]] = defaultdict(list)  # by setting; a field's own errors stay on the field
        self.unread: set[str] = set()
        ticks = [form["out_barred_by"], *(need["any_of"] for need in form["out_needs"])]
        known = {key: event.label for rules in (preset(base.preset).rules, base) for key, event in rules.events.items()}
        form["events"].give_keys({key for each in ticks for key in each.data}, known)
        form.validate()
        self.rules = self._read()
        self.terms = Terms(self.rules)
        for problem in editing_refusals(self.rules):
            self.problems[problem.setting].append(problem.message)
        self.warnings = warnings(self.rules)
        self.changes = differences(self.rules)

    @classmethod
    def of(cls, document: Mapping[str, Any], base: Rules, **remembered: Any) -> "RulesDraft":
        """Fill a new form with a document. `remembered` has values for its other hidden fields."""
        answers = {question.name: answer_in(document, setting) for setting, question in QUESTIONS.items()}
        return cls(form_for(pack_of(document))(data=answers, base=base, **remembered), base)

    def _read(self) -> Rules:
        pack = pack_of({"pack": self.form["pack"].data})
        before, document = (moved_to(to_document(self.base), pack) for _ in range(2))
        for setting, question in QUESTIONS.items():
            outer, _, key = setting.rpartition(".")
            if self.form[question.name].errors:
                self.unread.add(setting)
            else:
                (document[outer] if outer else document)[key] = self.form[question.name].data
        _keep_the_order_of_ticks(document, before)
        # These questions are hidden when they can't apply, so the player couldn't correct their answers.
        document["runs_from_3"] &= document["ace"] == "high"
        if document["progress"] == "together":
            document["winner"] = "points"
        if document["scoring"] not in WITH_KNOCK_OUTS:
            document["knock_out"] = None
        if document["knock_out"] is None:
            document["rejoin_below"] = None
        while True:
            try:
                return draft_rules(document)
            except SettingsError as error:
                if error.setting is None or error.setting in self.unread:
                    raise
                self.unread.add(error.setting)
                self.problems[error.setting].append(str(error))
                document[error.setting] = before[error.setting]

    @property
    def sound(self) -> bool:
        return not any(map(self.is_wrong, QUESTIONS.values()))

    def is_wrong(self, question: Question) -> bool:
        return question.setting in self.unread or bool(self.problems.get(question.setting))

    def needs_a_look(self, question: Question) -> bool:
        return self.is_wrong(question) or bool(self.clashes_in(question))

    @property
    def to_look_at(self) -> list[Question]:
        return list(filter(self.needs_a_look, QUESTIONS.values()))

    @staticmethod
    def any(test: Callable[[Question], object], questions: Sequence[Question]) -> bool:
        return any(map(test, questions))

    def in_view(self, question: Question) -> bool:
        return self.focus.partition("-")[0] == question.name

    def shows(self, question: Question) -> bool:
        return question.bears_on(self.rules) or self.is_wrong(question)

    def changes_in(self, question: Question) -> list[Difference]:
        return [change for change in self.changes if question_of(change) is question]

    @cached_property
    def rivals(self) -> list[Difference]:
        """The clashes that are not yet settled. In each, `before` is what the other person saved."""
        old_base, unmerged = self.form.old_base.data, self.form.unmerged.data
        return open_clashes(old_base, unmerged, self.base, self.rules) if old_base and unmerged else []

    def cards_left_out(self, *earlier: Rules) -> list[str]:
        """Give a message that names the cards of these earlier rules that the draft's pack lacks, if there are any."""
        pack = self.rules.cards
        names = sorted({card_name(card, rules.cards) for rules in earlier for card, _ in left_out(rules, pack)})
        advice = "To have them back, choose the earlier pack again before you save."
        return [f"This pack lacks some cards, so these are left out: {listed(names)}. {advice}"] if names else []

    def clashes_in(self, question: Question) -> list[Difference]:
        return [rival for rival in self.rivals if question_of(rival) is question]

    def warnings_on(self, question: Question) -> list[str]:
        return [warning.message for warning in self.warnings if warning.setting == question.setting]

    def examples_for(self, question: Question) -> Sequence[Example]:
        judged = self.shows(question) and not self.is_wrong(question) and not faults(self.rules)
        return examples(question.setting, self.rules) if judged else []

    @property
    def variants(self) -> list[tuple[Variant, bool]]:
        """The base game's known variants, and whether each is on."""
        built_in = preset(self.rules.preset)
        return [
            (variant, draft_rules(with_changes(self.rules, self.with_our_own(variant.changes))) == self.rules)
            for variant in built_in.variants
            if self.rules.pack == built_in.rules.pack  # a variant may name its cards
        ]

    def with_our_own(self, changes: Mapping[str, Any]) -> Mapping[str, Any]:
        """Add the family's own wilds and conditions for going out to changes that would replace the whole list."""
        changes = dict(changes)
        if "wild" in changes:
            usual = preset(self.rules.preset).rules.wild
            changes["wild"] = [*changes["wild"], *(card for card in self.rules.wild if card not in usual)]
        if "out_needs" in changes:
            theirs = [{*need["any_of"]} for need in changes["out_needs"]]
            ours = [need for need in to_document(self.rules)["out_needs"] if {*need["any_of"]} not in theirs]
            changes["out_needs"] = [*changes["out_needs"], *ours]
        return changes
