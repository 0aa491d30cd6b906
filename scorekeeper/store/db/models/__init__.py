"""The tables."""

from .access import Grant, Invite, Try
from .base import Base
from .family import Family, Player
from .game import Game, LogEntry, Seat
from .imports import Import
from .rules import HouseRules, RulesVersion
from .settlement import Settlement

__all__ = [
    "Base",
    "Family",
    "Game",
    "Grant",
    "HouseRules",
    "Import",
    "Invite",
    "LogEntry",
    "Player",
    "RulesVersion",
    "Seat",
    "Settlement",
    "Try",
]
