"""`scorekeeper ask`: the rules engine, a line at a time. It loads neither Flask nor the database."""

import sys
from collections.abc import Iterator
from typing import Any, BinaryIO

import click

from scorekeeper.ask import answer_json
from scorekeeper.ask.text import MOST_BYTES, write_json


@click.command()
def ask() -> None:
    """Answer JSON questions about cards and scores.

    Reads one question on each line of standard input, and writes one answer for each.

    \b
    {"ask": "points", "rules": "crummy", "cards": "K 5 A"}
    {"points": 30}
    """
    if sys.stdin is None or sys.stdout is None:
        raise click.ClickException("Standard input and output must be open.")
    for line in _lines(sys.stdin.buffer):
        if line.strip():
            sys.stdout.buffer.write(write_json(_answer(line)))
            sys.stdout.buffer.flush()


def _answer(line: bytes) -> dict[str, Any]:
    try:
        return answer_json(line)
    except Exception as fault:  # the caller still needs one line for this question, and answers to the later ones
        return {"error": f"A fault in the scorekeeper stopped this answer: {fault!r}"}


def _lines(stream: BinaryIO) -> Iterator[bytes]:
    """Yields each line. One that is too long is cut just past the limit, so it is refused without being held whole."""
    while line := stream.readline(MOST_BYTES + 1):
        rest = line
        while len(rest) > MOST_BYTES and not rest.endswith(b"\n"):
            rest = stream.readline(MOST_BYTES + 1)
        yield line
