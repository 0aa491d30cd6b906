"""The tables."""

from .access import Grant, Invite, Try
from .base import Base
from .family import Family, Player
from .game import Entry, Game, Seat
from .imports import Import
from .rules import HouseRules, RulesVersion

__all__ = [
    "Base",
    "Entry",
    "Family",
    "Game",
    "Grant",
    "HouseRules",
    "Import",
    "Invite",
    "Player",
    "RulesVersion",
    "Seat",
    "Try",
]
