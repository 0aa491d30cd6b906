"""Brings other phones to the table by links and codes. Also serves a game's log and the home-screen icon."""

from . import families, home_screen, invite, joining, log
from .routes import blueprint

__all__ = ["blueprint", "families", "home_screen", "invite", "joining", "log"]
