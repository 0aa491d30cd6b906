"""What an import refuses. Every message is written for the person who brought the file."""

from typing import Literal


class TransferError(ValueError):
    """A file that can't be imported. Nothing has been saved."""


class AmbiguousFile(TransferError):
    """The file can be read in several ways. `answers` word the values of the `option` that says which."""

    def __init__(self, message: str, option: Literal["dates", "scores", "played"], answers: dict[str, str]) -> None:
        super().__init__(message)
        self.option, self.answers = option, answers


def quoted(text: str) -> str:
    """A cell as a message shows it."""
    return f"“{text[:40]}…”" if len(text) > 40 else f"“{text}”"
