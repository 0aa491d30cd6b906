"""All that a table can do to its game. `apply` decides what comes of each."""

from .base import Action, Several
from .deals import Deals, MoveOn, PutBack, Repeat, Replay, Skip, ThrowIn
from .hands import (
    Adjust,
    ComeBack,
    CountHand,
    Cut,
    MarkDown,
    MissRound,
    RemoveAdjustment,
    SetBuys,
    SetEvents,
    SitOut,
    TurnUp,
    WentOut,
)
from .seats import Join, Leave, MoveUp
from .undoing import Restore, Undo
from .whole_game import ChangeRules, Finish, FromPaper, PlayFor, PlayTo

__all__ = [
    "Action",
    "Adjust",
    "ChangeRules",
    "ComeBack",
    "CountHand",
    "Cut",
    "Deals",
    "Finish",
    "FromPaper",
    "Join",
    "Leave",
    "MarkDown",
    "MissRound",
    "MoveOn",
    "MoveUp",
    "PlayFor",
    "PlayTo",
    "PutBack",
    "RemoveAdjustment",
    "Repeat",
    "Replay",
    "Restore",
    "SetBuys",
    "SetEvents",
    "Several",
    "SitOut",
    "Skip",
    "ThrowIn",
    "TurnUp",
    "Undo",
    "WentOut",
]
