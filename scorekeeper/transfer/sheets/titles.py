"""A game's date and note, from its own cells or from the titles above it."""

import datetime
import re

from .dates import DateReader, WrittenDate, date_in_column, find_date
from .drafts import GameLines
from .tabs import SourceRow, place
from .words import GAME, role_of, words

ABOUT_THE_FILE = re.compile(r"(?i)\b(export|print|creat|generat|updat|modif|download|saved|report|source|version)")


def written_date(draft: GameLines) -> tuple[WrittenDate, str] | None:
    """The date as it was written, and where. A table with a column of dates takes none from its title."""
    if draft.key.date or any(role_of(heading) == "date" for heading in draft.table.heading.cells):
        date = date_in_column(draft.key.date)
        return (date, draft.where()) if date else None
    for row in (*_titles(draft), draft.table.heading):
        labelled = any(role_of(cell) == "date" for cell in row.cells)
        for cell in row.cells:
            if date := date_in_column(cell) if labelled else find_date(cell):
                return date, place(draft.table.tab, row.number)
    date = find_date(draft.table.tab)
    return (date, f"Tab “{draft.table.tab}”") if date else None


def date_of(draft: GameLines, calendar: DateReader, warnings: list[str]) -> datetime.date | None:
    if written := written_date(draft):
        date = calendar.read(*written)
        if date > datetime.date.today() + datetime.timedelta(1):  # it may be tomorrow where the sheet was written
            warnings.append(f"{written[1]}: {date.day} {date:%B %Y} hasn’t come yet. Check the date.")
        return date
    if draft.key.date:
        warnings.append(f"{draft.where()}: “{draft.key.date[:40]}” is not a whole date, so it is kept as the note.")
    return None


def note_of(draft: GameLines, *, alone: bool) -> str:
    """A title is a game's note only if it heads that game `alone`."""
    notes = [line.note for line in draft.lines]
    if draft.key.date and not date_in_column(draft.key.date):
        notes.insert(0, draft.key.date)
    if alone:
        notes[:0] = (_without_date(cell) for row in _titles(draft) for cell in row.cells if not role_of(cell))
    return "; ".join(dict.fromkeys(filter(None, notes)))


def _titles(draft: GameLines) -> list[SourceRow]:
    return [row for row in draft.titles if not ABOUT_THE_FILE.search(" ".join(row.cells))]


def _without_date(title: str) -> str:
    date = find_date(title)
    rest = (title.replace(date.text, "") if date else title).replace("()", "")
    rest = " ".join(re.sub(r"(?i)\b\d\d?:\d\d(:\d\d)?( ?[ap]m)?$", "", rest).split()).strip(" ,;:-–—#")
    return "" if role_of(rest) or GAME.fullmatch(words(rest)) or rest.isdigit() else rest
