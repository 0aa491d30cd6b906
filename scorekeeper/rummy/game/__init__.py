"""One game: its log, the actions that `apply` turns into entries, and `make_sheet`, the one path to a score."""

from .facts import NO_ONE, Adjustment, Game, Hand, Paper, Played
from .sheet import Bonus, Cell, Row, Sheet
from .slots import Slot, read_game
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
    "Slot",
    "make_sheet",
    "read_game",
]
