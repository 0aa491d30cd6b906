"""An import raises these errors. Every message is written for the person who brought the file."""


class TransferError(ValueError):
    """A file that can't be imported. Nothing has been saved."""


def quoted(text: str) -> str:
    """Quotes a cell's text for a message, and shortens it if it is long."""
    return f"“{text[:40]}…”" if len(text) > 40 else f"“{text}”"
