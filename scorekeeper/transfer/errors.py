"""What an import refuses. Every message is written for the person who brought the file."""


class TransferError(ValueError):
    """A file that can't be imported. Nothing has been saved."""


def quoted(text: str) -> str:
    """Returns a cell as a message shows it."""
    return f"“{text[:40]}…”" if len(text) > 40 else f"“{text}”"
