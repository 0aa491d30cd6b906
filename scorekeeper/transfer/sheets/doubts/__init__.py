"""Asks about whatever in a sheet is unlikely: its players, games, scores, remarks and winners."""
