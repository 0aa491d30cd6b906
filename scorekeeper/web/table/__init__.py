"""The table: the guide, the sheet, the pad, and the menu of what an evening may bring."""

from . import entering, menu, page, seats
from .routes import blueprint

__all__ = ["blueprint", "entering", "menu", "page", "seats"]
