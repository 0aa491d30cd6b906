"""The rule book. It is written from the settings, so that it can't disagree with the referee or the score."""

from .house_rules import Book, write_book
from .writing import anchor, chapter_title

__all__ = ["Book", "anchor", "chapter_title", "write_book"]
