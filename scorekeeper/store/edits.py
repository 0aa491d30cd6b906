"""Track edits, so that a merge can tell which of two copies has the newer value without trusting a clock.

Each change to a field adds an id to that field's list. A copy that has all the other's ids, and more, is the newer.
"""

from typing import Any, Self

import msgspec

from .keys import new_key
from .lasting_ids import digest

Edits = dict[str, list[str]]  # sorted ids, by the name of the field


def with_edit(edits: Edits, field: str, id: str = "") -> Edits:
    """Return these edits with one more for the field. Its id is random unless one is given."""
    return edits | {field: sorted({*edits.get(field, ()), id or new_key(8)})}


def with_choice(edits: Edits, field: str, value: object) -> Edits:
    """Like `with_edit`, for a choice made in a merge. Copies that make the same choice give it the same id."""
    return with_edit(edits, field, digest(repr((edits.get(field), value)))[:8])


class Record(msgspec.Struct, frozen=True, kw_only=True):
    """A record has the same id in every copy of a history, and fields that each copy can change."""

    id: str
    edits: Edits = {}

    def but(self, **values: Any) -> Self:
        return msgspec.structs.replace(self, **values)

    def choosing(self, field: str, value: object) -> Self:
        """Return the record with a field changed, so that other copies take the change."""
        return self.but(**{field: value}, edits=with_choice(self.edits, field, value))
