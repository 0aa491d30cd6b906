"""What a family calls its rules and the things in them, and what it wants a guest to know."""

from .declaring import Topic, setting
from .parts import Label, Prose, Term


class Words(Topic, title="In our own words"):
    name: Label = setting(
        None,
        required=True,
        called="the name",
        question="What do you call your rules?",
        without_cards=True,
        stored=(1, 1),
    )
    notes: Prose = setting(
        "",
        called="our notes",
        question="Anything else that a guest should know?",
        hint="It goes in your rule book.",
        common=True,
        without_cards=True,
        stored=(1, 86),
    )
    manners: Prose = setting(
        "",
        called="manners",
        question="What are good manners at your table?",
        common=True,
        without_cards=True,
        stored=(1, 85),
    )
    own_words: dict[Term, Label] = setting(
        {},
        called="our words for things",
        question="Do you have your own word for any of these?",
        hint="Your rule book and the referee will use it.",
        stored=(2, 84),
    )
