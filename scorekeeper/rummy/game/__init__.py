"""The score sheet: `make_sheet(rules, read_game(facts))` is the one path to a score."""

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
