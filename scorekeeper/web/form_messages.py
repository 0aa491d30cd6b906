"""WTForms' own messages, in a player's words, for every form."""

from flask import Flask
from wtforms.meta import DefaultMeta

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


def set_up(app: Flask) -> None:
    # Every form's Meta derives from this one, so no form can be left out.
    app.config["WTF_I18N_ENABLED"] = False
    DefaultMeta.get_translations = lambda self, form: PlainWords()  # type: ignore[method-assign]
