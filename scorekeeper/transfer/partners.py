"""Recognise columns such as “Ann & Cy” as sides of partners."""

import re
from collections.abc import Callable, Collection, Iterator

from scorekeeper.rummy.rules.settings.parts import MOST_PLAYERS
from scorekeeper.rummy.sheet.sides import why_no_sides
from scorekeeper.store.names import name_key

from .paper import PaperGame

ANY_JOINT = re.compile(r"(\s*[&+/\uff06]\s*|\s+and\s+)", re.IGNORECASE)
# Our own spreadsheet joins partners only with " & ". It writes an ampersand inside a name as a full-width one.
OUR_JOINT, WIDE_AMPERSAND = re.compile("( & )"), "\uff06"


def _split(column: str, joint: re.Pattern[str], family: Collection[str]) -> list[str]:
    """Returns the names in a heading. A name that the family has stays whole, even if it is “Mum & Dad”."""
    parts, names = joint.split(column), []
    while parts:
        end = next(
            (end for end in range(min(len(parts), 9), 1, -1) if end % 2 and name_key("".join(parts[:end])) in family), 1
        )
        names.append("".join(parts[:end]))
        parts = parts[end + 1 :]
    return names


def find_partners(game: PaperGame, family: Collection[str], named: Callable[[str], str] = str) -> Iterator[str]:
    """Fills in the game's `partners`, or yields a warning. `family` has the `name_key` of each existing player."""
    split = {column: _split(column, OUR_JOINT if game.exported else ANY_JOINT, family) for column in game.players}
    joined = [column for column, names in split.items() if len(names) > 1 and all(map(str.strip, names))]
    if not joined:
        return
    everyone = [name_key(name) for column in joined for name in split[column]]
    why = why_no_sides(game.rules)
    if len(joined) < len(game.players) or len({len(split[column]) for column in joined}) > 1:
        why = "The sides are not all the same size."
    elif len(set(everyone)) < len(everyone):
        why = "Someone is on two sides."
    elif len(everyone) > MOST_PLAYERS:
        why = f"A game in partners has {MOST_PLAYERS} players at most."
    if why:
        yield f"“{joined[0]}” is read as one player. {why}"
    else:
        game.partners = {column: [named(name) for name in split[column]] for column in joined}
