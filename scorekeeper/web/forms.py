"""The base classes of every form, which put WTForms' own messages into a player's words."""

from flask_wtf import FlaskForm
from wtforms import Form, StringField, ValidationError

from scorekeeper.store.errors import StoreError
from scorekeeper.store.names import clean_name

CHOOSE = "Choose one of those shown."
WORDS = {
    "Field cannot be longer than %(max)d characters.": "That is too long. Keep it to %(max)d letters.",
    "This field is required.": "Fill this in.",
    "Invalid input.": "That can’t be read.",
    "Not a valid choice.": CHOOSE,
    "Invalid Choice: could not coerce.": CHOOSE,
    "Not a valid integer value.": "Type a whole number.",
    "Not a valid date value.": "That is not a date.",
}


class PlainWords:
    def gettext(self, message: str) -> str:
        return WORDS.get(message, message)

    def ngettext(self, singular: str, plural: str, _count: int) -> str:
        return self.gettext(plural)


class PlainForm(Form):
    """A form that is read from an address, or that is part of another."""

    class Meta:
        def get_translations(self, _form: Form) -> PlainWords:
            return PlainWords()


class PostedForm(PlainForm, FlaskForm):  # type: ignore[misc]
    """A form that is posted, with the phone's CSRF token."""


def typed_name(text: str) -> str:
    """Clean up a name for a validator. One that is too long becomes its field's error."""
    try:
        return clean_name(text)
    except StoreError as refusal:
        raise ValidationError(str(refusal)) from None


def is_a_name(_form: Form, field: StringField) -> None:
    typed_name(field.data or "")
