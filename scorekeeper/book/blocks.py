"""What a book is made of. Each piece names the settings that it was written from."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Literal

from scorekeeper.rummy.cards import Card

Cards = tuple[Card, ...]
ExampleKind = Literal["meld", "contract", "layoff", "hand"]


@dataclass(frozen=True)
class Sentence:
    """A sentence or two about one rule. The odd-numbered `parts` are terms being introduced."""

    parts: tuple[str, ...]
    settings: tuple[str, ...] = ()

    @property
    def text(self) -> str:
        return "".join(self.parts)


def say(text: str, *settings: str) -> Sentence:
    """Our own words, with each new term between stars: say("The rest is the *stock*.")."""
    return Sentence(tuple(text.split("*")), settings)


def quote(text: str, *settings: str) -> Sentence:
    """A sentence that holds a family's words, in which a star is only a star."""
    return Sentence((text,), settings)


@dataclass(frozen=True)
class Paragraph:
    sentences: tuple[Sentence, ...]

    @property
    def text(self) -> str:
        return " ".join(sentence.text for sentence in self.sentences)


def paragraph(*sentences: Sentence | None) -> Paragraph | None:
    """The sentences that apply, or None if none does."""
    kept = tuple(filter(None, sentences))
    return Paragraph(kept) if kept else None


@dataclass(frozen=True)
class Steps:
    steps: tuple[Paragraph, ...]


@dataclass(frozen=True)
class Heading:
    text: str


@dataclass(frozen=True)
class BookRow:
    cells: tuple[str, ...]
    text: str  # the row as a sentence, for use away from its table
    settings: tuple[str, ...] = ()


@dataclass(frozen=True)
class BookTable:
    name: Literal["decks", "rounds", "values", "target", "opening", "final"]
    head: tuple[str, ...]
    rows: tuple[BookRow, ...]
    wide: int | None = None  # the column that holds words, not figures


@dataclass(frozen=True)
class CardExample:
    """Drawn cards with the referee's verdict. A "hand" has no verdict: it shows the cards behind a worked score."""

    question: ExampleKind
    groups: tuple[Cards, ...]  # for a lay-off, the meld and then the cards to go on it
    ok: bool | None
    text: str
    round_number: int
    wild: frozenset[Card]


Block = Paragraph | Steps | Heading | BookTable | CardExample
Blocks = Iterator[Block | None]
Statement = Sentence | BookRow


@dataclass(frozen=True)
class Chapter:
    anchor: str
    title: str
    blocks: tuple[Block, ...]
    stands_in_for: tuple[str, ...] = ()  # anchors of chapters left out, so that a link to one still lands

    @property
    def statements(self) -> tuple[Statement, ...]:
        return tuple(statements(self.blocks))


def statements(blocks: Iterable[Block]) -> Iterator[Statement]:
    for block in blocks:
        if isinstance(block, Paragraph):
            yield from block.sentences
        elif isinstance(block, Steps):
            yield from statements(block.steps)
        elif isinstance(block, BookTable):
            yield from block.rows
