"""The rule book, written from the settings so that it can't disagree with the referee or the score."""

from .contents import anchor
from .writing import Book, chapter_title, write_book

__all__ = ["Book", "anchor", "chapter_title", "write_book"]
