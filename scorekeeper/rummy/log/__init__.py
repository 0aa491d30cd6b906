"""How a game changes: its slots and entries, and the actions that `apply` turns into entries."""
