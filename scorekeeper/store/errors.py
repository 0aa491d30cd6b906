"""The store raises these errors. Every message is written for a player."""


class StoreError(Exception):
    """The store can't do what was asked."""


class Unavailable(StoreError):
    """The database can't be written just now. Nothing was saved, and trying again may work."""
