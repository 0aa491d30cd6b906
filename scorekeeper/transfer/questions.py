"""Questions that an import asks when it isn't sure. Nothing is saved while one is open."""

from collections.abc import Mapping
from typing import NamedTuple

from scorekeeper.store.lasting_ids import digest

from .errors import TransferError

# The user's answers: a value of `Question.answers`, by `Question.key`.
Answers = Mapping[str, str]
NO_ANSWERS: Answers = {}
# Under this key, one of the `SIDES` answers every question about two copies.
CLASH = "clash"
SIDES = {"mine", "theirs", "both"}


class Question(NamedTuple):
    key: str  # stable when the same file is read again, and safe as the name of a form's field
    text: str
    detail: str  # a second, quieter line, or ""
    answers: Mapping[str, str]  # each value's label
    proposed: str  # the value that `--yes` takes
    option: str  # on the command line, this and then a value answers it, as in "--clash mine"


class OpenQuestions(TransferError):
    """Raised by an attempt to save an import whose questions have not all been answered."""

    def __init__(self, questions: list[Question]) -> None:
        super().__init__(f"Nothing was saved, because a question is still open. {questions[0].text}")
        self.questions = questions


class Clashes:
    """Asks the questions that come up in merging two copies, and collects those that have no answer yet."""

    def __init__(self, answers: Answers) -> None:
        self.answers, self.open = answers, list[Question]()

    def ask(self, about: object, text: str, answers: Mapping[str, str], detail: str = "") -> str:
        """Return the user's answer, or else the proposed one, which is the first of `answers`.

        `about` tells this question from others. If the user gave one answer for every clash, and this question doesn't
        offer it, the proposed answer is used.
        """
        key, proposed = f"{CLASH}-{digest(repr((about, text, answers)))}", next(iter(answers))
        if self.answers.get(key) in answers:
            return self.answers[key]
        if (blanket := self.answers.get(CLASH, "")) in SIDES:
            return blanket if blanket in answers else proposed
        option = f"--{CLASH}" if answers.keys() <= SIDES else f"--answer {key}"
        self.open.append(Question(key, text, detail, answers, proposed, option))
        return proposed
