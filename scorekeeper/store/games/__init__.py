"""Games: starting them, adding to their logs, and finding them again."""
