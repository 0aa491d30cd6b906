"""Merging two copies of a record, field by field."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

from scorekeeper.store.edits import Record

R = TypeVar("R", bound=Record)
MOST_SAID = 6  # differences in one label


class Fields(Generic[R]):
    """`merged` begins with this copy's values and the edits of both. Each method then settles one field."""

    def __init__(self, mine: R, theirs: R) -> None:
        self.mine, self.theirs = mine, theirs
        fields = mine.edits | theirs.edits
        edits = {field: sorted({*mine.edits.get(field, ()), *theirs.edits.get(field, ())}) for field in fields}
        self.merged = mine.but(edits=edits)

    def newer(self, field: str) -> R | None:
        """Return the copy that has all the other's edits of this field, and more, if either has."""
        mine, theirs = (set(copy.edits.get(field, ())) for copy in (self.mine, self.theirs))
        return self.mine if mine > theirs else self.theirs if theirs > mine else None

    def take_newer(self, field: str) -> bool:
        """Take the newer value. Return False if both copies changed the field, in different ways."""
        if newer := self.newer(field):
            self.merged = self.merged.but(**{field: getattr(newer, field)})
        return bool(newer) or getattr(self.mine, field) == getattr(self.theirs, field)

    def combine(self, field: str, both: Callable[[Any, Any], Any]) -> None:
        """Take the newer value, or else what `both` makes of the two, which must not depend on their order."""
        if not self.take_newer(field):
            self.merged = self.merged.but(**{field: both(getattr(self.mine, field), getattr(self.theirs, field))})

    def choose(self, field: str, answer: str) -> None:
        """Take the value that the user chose, as an edit that is newer than both copies'."""
        self.merged = self.merged.choosing(field, getattr(self.theirs if answer == "theirs" else self.mine, field))


def either(mine: str, theirs: str) -> dict[str, str]:
    """Label the two usual answers."""
    return {"mine": f"Mine: {mine}", "theirs": f"Theirs: {theirs}"}


def first_few(phrases: list[str]) -> str:
    return "; ".join(phrases[:MOST_SAID]) + (f"; and {len(phrases) - MOST_SAID} more" if phrases[MOST_SAID:] else "")
