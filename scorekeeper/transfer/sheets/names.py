"""Who is who in a file."""

from collections.abc import Mapping

from .cells import plain


class Names:
    """One spelling for each player: the first in the file, unless the user has matched it to another."""

    def __init__(self, matched: Mapping[str, str]) -> None:
        self.matched = matched
        self.written: dict[str, str] = {}  # each name in the file, and whom it is taken for
        self._first: dict[str, str] = {}
        self._used: dict[str, str] = {}

    def __call__(self, text: str) -> str:
        name = self.exactly(self._first.setdefault(plain(text).rstrip(".").replace("’", "'"), text))
        return self._used.setdefault(plain(name), name)

    def knows(self, text: str) -> bool:
        return plain(text) in self._first

    def exactly(self, text: str) -> str:
        """For an archive, whose spelling needs no mending."""
        return self.written.setdefault(text, self.matched.get(plain(text)) or text)

    def as_written(self) -> dict[str, str]:
        return {self._used.get(plain(name), name): text for text, name in reversed(self.written.items())}
