"""What a game adds up to. `make_sheet` is the one path to a score."""

from .facts import NO_ONE, Adjustment, Game, Hand, Paper, Played
from .rows import Bonus, Cell, Row, Sheet
from .totalling import make_sheet

__all__ = [
    "NO_ONE",
    "Adjustment",
    "Bonus",
    "Cell",
    "Game",
    "Hand",
    "Paper",
    "Played",
    "Row",
    "Sheet",
    "make_sheet",
]
