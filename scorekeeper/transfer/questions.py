"""Questions that an import asks when it isn't sure. Nothing is saved while one is open."""

from collections.abc import Mapping
from typing import NamedTuple

from .errors import TransferError

# The user's answers: a value of `Question.answers`, by `Question.key`.
Answers = Mapping[str, str]
NO_ANSWERS: Answers = {}
# Under this key, "mine", "theirs" or "both" answers every question about two copies.
CLASH = "clash"


class Question(NamedTuple):
    key: str  # the same each time that the same file is read, and safe as the name of a form's field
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
