"""The editor's fields for the list of rounds."""

from contextlib import suppress
from functools import lru_cache
from typing import Any

import msgspec
from wtforms import BooleanField, FieldList, StringField, ValidationError

from scorekeeper.book.tables import round_line
from scorekeeper.rummy.cards import Pack
from scorekeeper.rummy.rules.normalising import one_line, respelt
from scorekeeper.rummy.rules.presets import preset
from scorekeeper.rummy.rules.sentences import sentence
from scorekeeper.rummy.rules.settings import EXCEPTABLE, Rules
from scorekeeper.rummy.rules.settings.parts import LONGEST_LINE, MOST_MELDS, MOST_POINTS, MOST_ROUNDS, Round
from scorekeeper.rummy.rules.terms import Terms
from scorekeeper.rummy.words import capital

from .card_fields import plurals
from .fields import AtMost, DropDown, NumberField, Part, Rows, fill
from .pairs_field import PairsField

NUMBERS_OFFERED = range(4)


class _Worded(DropDown):
    """A list whose choices are the same in every game, and are put into a game's own words when it is drawn."""

    def process(self, *args: Any, **options: Any) -> None:
        super().process(*args, **options)
        self.word_for(preset("basic").rules)

    def word_for(self, rules: Rules) -> "_Worded":
        self.choices = self._choices_in(rules)
        return self

    def _choices_in(self, rules: Rules) -> Any:
        raise NotImplementedError


class MeldField(_Worded):
    def _choices_in(self, rules: Rules) -> Any:
        return _melds(rules)


@lru_cache(maxsize=16)
def _melds(rules: Rules) -> dict[str, Any]:
    terms = Terms(rules)
    groups: dict[str, Any] = {"": "Take it out"}
    for letter, group, label in (
        ("S", "{Sets}", "{Set} of {size}"),
        ("R", "{Runs}", "{Run} of {size}"),
        ("C", "All of one {suit}", "{size} of one {suit}"),
    ):
        groups[terms.fill(group)] = {f"{letter}{size}": terms.fill(label, size=str(size)) for size in range(2, 15)}
    return groups


class OwnRuleField(_Worded):
    """A choice among the sentences of the rules of melds. A value from a rules file that is not among them is kept."""

    def _choices_in(self, rules: Rules) -> Any:
        choices = dict(_own_rules(rules))
        with suppress(msgspec.DecodeError, KeyError, RecursionError):  # it is then refused, as none of the choices
            name, value = self.rule
            group = capital(EXCEPTABLE[name].called)
            choices[group] = choices[group] | {self.data: _says(name, value, rules)}
        return choices

    @property
    def rule(self) -> tuple[str, Any]:
        """The setting that is chosen, and its value."""
        name, value = msgspec.json.decode(self.data or "", type=tuple[str, msgspec.Raw])
        return name, msgspec.json.decode(value, type=EXCEPTABLE[name].holds)


def _rule_text(name: str, value: object) -> str:
    return msgspec.json.encode([name, value], order="sorted").decode()


def _says(name: str, value: object, rules: Rules) -> str:
    return sentence(name, msgspec.structs.replace(rules, **{name: value}))


@lru_cache(maxsize=16)
def _own_rules(rules: Rules) -> dict[str, Any]:
    groups: dict[str, Any] = {"": "Nothing different"}
    for name, setting in EXCEPTABLE.items():
        values = [*setting.answers, *(NUMBERS_OFFERED if setting.amount else ())]
        groups[capital(setting.called)] = {_rule_text(name, value): _says(name, value, rules) for value in values}
    return groups


class RoundRow(Part):
    deal = NumberField("Cards each", 1, 40, optional=True)
    melds = FieldList(MeldField("Meld"), max_entries=MOST_MELDS)
    all_cards = BooleanField("The contract must use every card in the hand")
    opening = PairsField(
        "Least points in the first melds, this round",
        range(-MOST_POINTS, MOST_POINTS + 1),
        range(MOST_POINTS + 1),
        advice="Type a number such as 50, or totals and what each needs, such as “0: 50, 1500: 90”.",
        bare=True,
    )
    buys = NumberField("Most buys this round", 0, 20, optional=True)
    says = StringField("A contract that isn’t sets and runs, in your own words", [AtMost(LONGEST_LINE)])
    excepted = FieldList(OwnRuleField("A rule for this round only"), max_entries=len(EXCEPTABLE))

    @staticmethod
    def inputs_for(value: dict[str, Any]) -> dict[str, Any]:
        melds = (value.get("contract") or "").split()
        return value | {"melds": melds, "excepted": [_rule_text(*each) for each in value.get("except", {}).items()]}

    @property
    def data(self) -> Any:
        round = super().data
        del round["melds"], round["excepted"]
        contract = " ".join(self.melds.data)
        return round | {
            "contract": contract,
            "wild_rank": round["wild_rank"] or None,
            "except": dict(self._own_rules()),
        }

    def _own_rules(self) -> list[tuple[str, Any]]:
        return [each.rule for each in self.excepted if each.data and not each.errors]

    def validate_says(self, field: StringField) -> None:
        if one_line(field.data or "") and any(self.melds.data):
            raise ValidationError("Your words take the place of sets and runs. Take those out, or clear this.")

    def validate_excepted(self, field: Any) -> None:
        names = [name for name, _ in self._own_rules()]
        if twice := next((name for name in names if names.count(name) > 1), None):
            raise ValidationError(f"This round has two rules about {EXCEPTABLE[twice].called}. Take one out.")

    def line(self, rules: Rules) -> tuple[str, str]:
        """Summarise a row that has no mistake in it, as `round_line` does."""
        return round_line(rules, msgspec.convert(respelt({"rounds": [self.data]}, rules.cards)["rounds"][0], Round))

    def add(self, name: str, choice: str) -> None:
        """Add a choice to `melds` or `excepted`, and drop those that were left blank."""
        choices = getattr(self, name)
        fill(choices, [*filter(None, choices.data), choice][: choices.max_entries])

    def clear(self, setting: str, field: str) -> None:
        """Take out the round's own value for a setting. `field` is where a round keeps that."""
        if setting in EXCEPTABLE:
            fill(self.excepted, [text for text in self.excepted.data if not (text or "").startswith(f'["{setting}",')])
        else:
            fill(self[field], None)


class Rounds(Rows):
    macro = "rounds"

    @classmethod
    def of(cls, pack: Pack) -> Any:
        ranks = DropDown("Also wild this round", choices={"": "Nothing", **plurals(pack, *pack.ranks)}, default="")
        return cls(RoundRow.field(wild_rank=ranks), max_entries=MOST_ROUNDS)

    def add_row(self) -> None:
        self.append_entry({key: self[-1][key].data for key in ("deal", "buys")} if self.entries else {})
