"""The forms for bringing scores in."""

import re
from typing import Any

from wtforms import BooleanField, DateField, FileField, SelectChoice, SelectField, StringField, TextAreaField
from wtforms.validators import Length, ValidationError

from scorekeeper.rummy.rules.document import won_by
from scorekeeper.rummy.rules.presets import presets
from scorekeeper.rummy.rules.settings import Rules
from scorekeeper.rummy.rules.settings.parts import MOST_PLAYERS
from scorekeeper.rummy.sheet.scoring.bare_scores import BARE_WAYS
from scorekeeper.store.db.models import Family
from scorekeeper.store.families.family import today
from scorekeeper.store.names import name_key
from scorekeeper.store.statistics.history import LONGEST_NOTE
from scorekeeper.web.forms import PostedForm, is_a_name, typed_name
from scorekeeper.web.history.forms import DayField, check_day
from scorekeeper.web.home.offers import offers


class UploadForm(PostedForm):
    file = FileField("Choose a file", description="A spreadsheet (xlsx, CSV or TSV), or an archive from this app.")
    text = TextAreaField("Or paste the scores")


class PreviewForm(PostedForm):
    family_name = StringField(
        "Your family’s name", [is_a_name], description="You can leave this empty, or change it later."
    )
    text = TextAreaField("The sheet", description="A change here doesn’t touch your file.")


class PaperForm(PostedForm):
    """Asks about a paper game. It offers the family's own games first, and starts on the one played last."""

    rules = SelectField("Which game was it?", validate_choice=False)
    players = TextAreaField("Who played?", description="Left to right as on the paper, with commas or one to a line.")
    date = DayField("Date, if you know it")
    note = StringField(
        "Note",
        [Length(max=LONGEST_NOTE, message="A note can have %(max)d letters at most.")],
        description="Such as “Christmas at the lake”.",
    )
    running = BooleanField("Each number is the total so far")
    first = SelectField("Who finished first?", choices=[], validate_choice=False)

    names: list[str]

    def __init__(self, family: Family, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.today = today(family)
        self.offered = {key: offer.rules for key, offer in offers(family).items()}
        for key, game in presets().items():
            for way in () if game.rules.has_cards else BARE_WAYS:
                turned, choice = won_by(game.rules, way.key), f"{key}-{way.key}"
                # Once saved it is among the family's own, but a form that is sent again still names it so.
                if turned not in self.offered.values() or choice == self.rules.data:
                    self.offered[choice] = turned
        self.rules.choices = [SelectChoice(key, rules.name) for key, rules in self.offered.items()]

    @property
    def chosen(self) -> Rules:
        return self.offered[self.rules.data]

    def validate_rules(self, field: SelectField) -> None:
        if field.data not in self.offered:
            raise ValidationError("That game is no longer offered. Choose another.")

    def validate_players(self, field: TextAreaField) -> None:
        self.names = [name for name in map(typed_name, split_names(field.data or "")) if name]
        self.first.choices = [SelectChoice("", "Go by the totals"), *(SelectChoice(name, name) for name in self.names)]
        if not 2 <= len(self.names) <= MOST_PLAYERS:
            raise ValidationError(f"Give 2 to {MOST_PLAYERS} names, like “Ann, Bob”.")
        if len({name_key(name) for name in self.names}) < len(self.names):
            raise ValidationError("Two players have the same name. Add an initial to one.")

    def validate_date(self, field: DateField) -> None:
        if field.data:
            check_day(field.data, self.today)


def split_names(text: str) -> list[str]:
    """Splits names that are one to a line, or listed as they are spoken. “Ann and Bob, Cy and Dee” is two teams."""
    if "\n" in (text := text.strip()):
        return text.split("\n")
    *firsts, last = re.split(r"[,;]|\s(?:vs?\.?|versus|against)\s", text)
    sides = re.split(r"\sand\s", last)
    if len(sides) > 1 and all("&" in side for side in sides):
        return [*firsts, *sides]
    joint = re.compile(r"\s(?:and|&)\s")
    return [*firsts, last] if any(map(joint.search, firsts)) else [*firsts, *joint.split(last)]
