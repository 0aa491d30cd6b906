"""The editor's questions and sections, which are made from the settings' declarations."""

from functools import cache
from typing import Any, NamedTuple, get_args

from wtforms import Form, HiddenField, StringField

from scorekeeper.rummy.cards import Pack
from scorekeeper.rummy.rules.normalising import one_line
from scorekeeper.rummy.rules.presets import preset
from scorekeeper.rummy.rules.settings import SETTINGS, TOPICS, Rules
from scorekeeper.rummy.rules.settings.declaring import Setting
from scorekeeper.rummy.rules.settings.parts import LONGEST_LABEL, LONGEST_PROSE, PROSE, Term
from scorekeeper.rummy.rules.settings.scoring import WITHOUT_CARDS
from scorekeeper.rummy.rules.terms import Terms
from scorekeeper.rummy.sheet.scoring import WAYS, scoring_of
from scorekeeper.rummy.words import capital
from scorekeeper.store.keys import new_key
from scorekeeper.web.forms import PlainForm

from .card_fields import Cards, Values
from .event_fields import Events, EventTicks, OutNeeds
from .fields import OTHER, AtMost, Choice, ChoiceOr, HiddenRules, Name, Part, Players, Prose, amount_field
from .round_fields import Rounds


class Question(NamedTuple):
    declared: Setting

    @property
    def setting(self) -> str:
        return self.declared.name

    @property
    def name(self) -> str:
        """The name of this question's field in the form."""
        return self.setting.replace(".", "_")

    def text(self, rules: Rules) -> str:
        """Put the question into that game's own words."""
        return Terms(rules).fill(self.declared.question)

    def bears_on(self, rules: Rules) -> bool:
        return self.declared.bears_on(scoring_of(rules))

    def unoffered(self, rules: Rules) -> list[str]:
        """List the answers that make no sense in that game."""
        if self.setting == "scoring":
            return [way for way in WAYS if (way in WITHOUT_CARDS) == rules.has_cards]
        return ["play_off"] if self.setting == "tie" and not rules.has_cards else []


class Section(NamedTuple):
    key: str
    title: str
    common: tuple[Question, ...]
    rare: tuple[Question, ...]


class OwnWords(Part):
    macro = "own_words"

    @staticmethod
    def inputs_for(value: dict[str, str]) -> dict[str, str]:
        return {term.replace(" ", "_"): word for term, word in value.items()}

    @property
    def data(self) -> Any:
        typed = super().data.items()
        return {name.replace("_", " "): word for name, word in typed if one_line(word or "")}


class _Remembering(PlainForm):
    """What the page remembers besides its answers."""

    page_key = HiddenField(filters=[lambda key: key if key and len(key) <= LONGEST_LABEL else new_key()])
    base = HiddenRules()  # the rules that the page began from, or those that it was last merged with
    old_base = HiddenRules()  # after a merge, the rules that both people changed
    unmerged = HiddenRules()  # after a merge, the draft as it was before it
    first_pack = HiddenRules()  # the draft as it was before another pack was chosen


@cache
def form_for(pack: Pack) -> type[Form]:
    """Make the editor's form, whose lists of cards are those of that pack."""
    words = {term.replace(" ", "_"): StringField(capital(term), [AtMost(LONGEST_LABEL)]) for term in get_args(Term)}
    own_fields = {
        **{name: Prose(validators=[AtMost(LONGEST_PROSE)], default="") for name in PROSE},
        "name": Name(validators=[AtMost(LONGEST_LABEL)]),
        "own_words": OwnWords.field(**words),
        "players": Players.field(),
        "rounds": Rounds.of(pack),
        "values": Values.of(pack),
        "events": Events.of(pack),
        "out_needs": OutNeeds.of(),
        "out_barred_by": EventTicks(),
    }
    fields = {each.name: own_fields.get(each.setting) or _field(each.declared, pack) for each in QUESTIONS.values()}
    return type("RulesForm", (_Remembering,), fields)


def _field(setting: Setting, pack: Pack) -> Any:
    labels = {value: answer.label for value, answer in setting.answers.items()}
    if setting.usual_cards:
        return Cards.of(pack, setting.usual_cards)
    if not (setting.amount and setting.other):
        return Choice(labels)
    named = {value: label for value, label in labels.items() if not isinstance(value, int)}
    number = amount_field(setting.amount)
    return ChoiceOr.field(pick=Choice(named | {OTHER: setting.other.label}), other=number) if named else number


def layout(rules: Rules) -> tuple[list[Question], list[Section]]:
    """Give the questions that are always in view, as on a family's card, and the sections that hold the rest."""
    first = [QUESTIONS["rounds"], QUESTIONS["values"]] if preset(rules.preset).rules.rounds else [QUESTIONS["values"]]
    return first, [_section(key, [*first, NAME]) for key in TOPICS]


def _section(key: str, elsewhere: list[Question]) -> Section:
    questions = [each for each in QUESTIONS.values() if each.declared.topic == key and each not in elsewhere]
    common = tuple(each for each in questions if each.declared.common)
    return Section(key, TOPICS[key].title, common, tuple(each for each in questions if each not in common))


QUESTIONS = {name: Question(setting) for name, setting in SETTINGS.items()}
NAME = QUESTIONS["name"]
