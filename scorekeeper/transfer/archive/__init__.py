"""The family archive: one JSON document that holds a whole history. docs/developing/archive.md describes it."""

from .format import FORMAT
from .reading import read_archive
from .writing import write_archive

__all__ = ["FORMAT", "read_archive", "write_archive"]
