"""Export games as CSV. Each score has its own row, which suits any number of players with any names."""

import csv
import io
from collections.abc import Iterator

from scorekeeper.rummy.log.entries import Log
from scorekeeper.rummy.rules.presets import presets
from scorekeeper.rummy.rules.settings import Rules
from scorekeeper.rummy.sheet import Sheet
from scorekeeper.rummy.sheet.sides import side_name
from scorekeeper.store.db.models import Family
from scorekeeper.store.games.imports import stored_games

from .paper import ADJUSTED
from .partners import WIDE_AMPERSAND
from .sheets.cells import as_text
from .sheets.tables import EXPORT


def write_spreadsheet(family: Family) -> Iterator[bytes]:
    """Gives the file in parts. Its byte-order mark tells Excel that it is UTF-8."""
    yield f"{','.join(EXPORT)}\r\n".encode("utf-8-sig")
    tables = (stored.opened() for stored in stored_games(family.id) if not stored.game.deleted)
    for number, (game, log, _) in enumerate(tables, 1):
        text, note = io.StringIO(), as_text(game.note)
        writer, start = csv.writer(text), (game.played_on, number, as_text(_called(log.rules)))
        called = _columns(log)
        for label, seat, score, result in _rows(log.sheet):
            writer.writerow((*start, label, as_text(called[seat]), score, result, note))
            note = ""
        yield text.getvalue().encode()


def _columns(log: Log) -> dict[int, str]:
    """Returns each player's or side's name. An ampersand that might seem to join partners is made full-width."""
    sheet, names = log.sheet, log.players
    if sheet.sides or all(" & " in names[seat] for seat in sheet.seats):
        names = {seat: name.replace("&", WIDE_AMPERSAND) for seat, name in names.items()}
    return {column: side_name(names[seat] for seat in sheet.players_in(column)) for column in sheet.seats}


def _called(rules: Rules) -> str:
    """Returns the rules' name. House rules add their preset's name, so that a family without them can import."""
    built_on = presets()[rules.preset].rules.name if rules.preset in presets() else rules.name
    return rules.name if rules.name == built_on else f"{rules.name} ({built_on})"


def _rows(sheet: Sheet) -> Iterator[tuple[int | str, int, int | str, str]]:
    """Gives the rounds, then whatever else is in the totals, then the totals."""
    rest, repeats = dict(sheet.totals), dict.fromkeys(sheet.seats, 0)
    for number, row in enumerate(sheet.done, 1):
        for seat in sheet.seats:
            score = row.cells[seat].score if seat in row.cells else None
            again = score * len(row.cells[seat].games[1:]) if score else 0  # in Hollywood's other games
            rest[seat] -= (score or 0) + again
            repeats[seat] += again
            yield number, seat, "away" if score is None else score, ""
    if sheet.done:
        bonuses = {seat: sheet.final[seat] - sheet.totals[seat] for seat in sheet.seats}
        for label, points in (("Carried to other games", repeats), (ADJUSTED, rest), ("Bonus", bonuses)):
            if any(points.values()):
                yield from ((label, seat, points[seat], "") for seat in sheet.seats)
    winners = sheet.winners
    for seat in sheet.seats:
        yield "Total", seat, sheet.final[seat], "won" if seat in winners else "lost" if winners else "unfinished"
