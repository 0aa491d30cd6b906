"""Families, with their players and house rules."""
