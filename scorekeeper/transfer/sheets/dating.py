"""Proposes when each game was played, from its own cells, the titles above it and its tab's name."""

import datetime
import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby, pairwise

from scorekeeper.transfer.errors import TransferError, quoted

from .choices import Asker
from .dates import WrittenDate, date_in_column, date_words, find_date
from .games import Reading, Stretch
from .lines import ABOUT_THE_FILE, Line
from .tables import Table
from .tabs import Row, place
from .words import GAME, is_game_label, role_of, words

SHORT_DATE = re.compile(r"\d\d([-/.])\d\d\1\d\d")


def date_games(readings: list[Reading], ask: Asker) -> None:
    """Gives each game its date, and as its title what heads it alone. Part of a date is kept in the title."""
    games = [game for reading in readings for game in reading.games]
    written = list[str]()
    for _, tab in groupby(readings, lambda reading: reading.tables[0].tab):
        parts = [reading.games for reading in tab]
        if above := [text for part in parts for text in _written_dates(part, ask)]:
            written += _with_date_below([game for part in parts for game in part], above, ask)
    written = _with_whole_years(_with_dates_beside(games, written, ask), ask)
    orders = {min(date.days) for date in map(date_in_column, written) if date and len(date.days) == 1}
    under_titles, first_part = Counter(id(game.lines[0].titles) for game in games), True
    for game, text in zip(games, written, strict=True):
        line, date = game.lines[0], date_in_column(text)
        part = "" if date else text
        if re.fullmatch(r"\d+([-/.]\d+){2}", part):
            raise TransferError(f"{line.where()}: there is no such date as {quoted(part)}.")
        if part and first_part:
            ask.warnings.append(f"{line.where()}: {quoted(part)} is not a whole date. Such dates are kept as notes.")
            first_part = False
        alone = map(_without_date, line.titles if under_titles[id(line.titles)] == 1 else ())
        game.title = "; ".join(filter(None, [*alone, part]))
        game.date = day_of(date, line.where(), orders, ask) if date else None


def _with_whole_years(written: list[str], ask: Asker) -> list[str]:
    """Asks whether dates such as “24-03-14” begin with the year, if they are then closer together or more recent."""
    dates = {text: date for text in written if (date := find_date(text)) and SHORT_DATE.fullmatch(date.text)}
    turned = {text: text.replace(date.text, f"20{date.text}") for text, date in dates.items()}
    firsts = [date.days["dmy"] for date in map(find_date, turned.values()) if date and date.days]
    if not firsts or len(firsts) < len(dates) or max(firsts) > datetime.date.today():
        return written
    lasts = [min(date.days.values(), default=datetime.date.min) for date in dates.values()]
    example, is_closer = next(iter(dates.values())).text, 2 * (max(firsts) - min(firsts)) < max(lasts) - min(lasts)
    has_dashes = "-" in example  # with other marks, the year is seldom first
    if not (is_closer or (has_dashes and min(firsts) > min(lasts))):
        return written
    question, why = f"Does {quoted(example)} begin with the year?", "The other dates are then read in the same way."
    answers = {"yes": f"Yes, it is {date_words(firsts[0])}", "no": "No, the year is last"}
    if ask("year-first", "", question, why, answers, "yes" if is_closer and has_dashes else "no") == "no":
        return written
    return [turned.get(text, text) for text in written]


def _with_dates_beside(games: list[Stretch], written: list[str], ask: Asker) -> list[str]:
    """Asks whether a date in a note, or in another cell that isn't read, belongs to a game that has none."""
    tables = {
        id(game.lines[0].table): game.lines[0].table for game, text in zip(games, written, strict=True) if not text
    }
    dates = {key: dict(_stray_dates(table, ask)) for key, table in tables.items() if not table.is_export}
    found = []
    for game, text in zip(games, written, strict=True):
        first, strays = game.lines[0], {} if text else dates.get(id(game.lines[0].table), {})
        rows = [*(row for line in game.lines for row in (line.row, *line.rows.values())), first.table.heading.number]
        if date := next(filter(None, map(strays.get, rows)), ""):
            question, why = f"Was this game played on {date}?", "That date is written beside it."
            text = date if ask("date-beside", first.where(), question, why, {"yes": "Yes", "no": "No"}) == "yes" else ""
        found.append(text)
    return found


def _stray_dates(table: Table, ask: Asker) -> Iterator[tuple[int, str]]:
    """Gives each date that is neither in a column of dates nor a title, with the number of its row."""
    columns = [at for at in table.columns("note", "other", "player") if not ask.ignores(table.label(at))]
    for row in (table.heading, *table.rows):
        for cell in map(row.at, columns):
            if (date := find_date(cell)) and date.days and not ABOUT_THE_FILE.search(cell):
                yield row.number, date.text


def _with_date_below(games: list[Stretch], written: list[str], ask: Asker) -> list[str]:
    """Asks about a date under a tab's game. With several games it can only refuse, as each date may be one too low."""
    table = games[0].lines[0].table
    for row in _rows_below(games, is_dated=bool(written[0])):
        if table.row_key(row.number) in ask.answers or ABOUT_THE_FILE.search(" ".join(row.cells)):
            continue
        date = next(filter(None, map(find_date, row.cells)), None)
        if date and not (written[0] and date == find_date(written[-1])):
            where, text = place(table.tab, row.number), f"Is {quoted(date.text)} the date of the game above it?"
            why, proposed = "It stands under the scores.", "no" if written[0] else "yes"
            if ask("date-below", where, text, why, {"yes": "Yes", "no": "No"}, proposed) == "no":
                break
            if written[1:]:
                raise ask.refusal("date-below", f"{where}: write each date above its game, and not under it.")
            return [date.text]
    return written


def _rows_below(games: list[Stretch], *, is_dated: bool) -> Iterator[Row]:
    """Gives the rows under the last game. If the first has no date, it also gives a row between that one and a gap."""
    first, last = games[0].lines[-1], games[-1].lines[-1]
    if not games[-1].lines[0].date:
        yield from (row for row in last.table.rows if row.number > last.last_row)
    if games[1:] and not is_dated and not (second := games[1].lines[0]).date:
        rows = {row.number: row for row in (*first.table.rows, *second.table.titles, second.table.heading)}
        if first.last_row + 1 in rows and first.last_row + 2 not in rows:
            yield rows[first.last_row + 1]


def _title_or_tab(title: str, line: Line, ask: Asker) -> str:
    """Returns the title that dates a tab's first game, or the tab's name. It asks if they give different days."""
    above, on_tab = find_date(title), find_date(line.table.tab)
    if not (above and on_tab) or {*above.days.values()} & {*on_tab.days.values()}:
        return title or (line.table.tab if on_tab else "")
    why, answers = "The title and the tab’s name have different dates.", {"title": above.text, "tab": on_tab.text}
    return title if ask("tab-date", line.where(), "When was this played?", why, answers) == "title" else line.table.tab


def _written_dates(games: list[Stretch], ask: Asker) -> Iterator[str]:
    """Gives each game's date as it is written: beside it, above it, on its tab, or for the game before."""
    firsts, rows = [game.lines[0] for game in games], (line for game in games for line in game.lines if not line.rows)
    has_dates, numbered_by_day = any(line.date for line in firsts), sum(line.game == "1" for line in firsts) > 1
    blank_is_unknown = any(before.date == line.date != "" for before, line in pairwise(rows))
    date, titles = "", None
    for line in firsts:
        above = [] if line.titles is titles else line.titles
        title = next(filter(find_date, reversed(above)), "")
        own = line.date or (title if date else _title_or_tab(title, line, ask))
        follows = not has_dates and (not above or is_game_label(" ".join(above)))
        if own or blank_is_unknown or line.table.is_export:
            date = own
        elif date and not follows and not (numbered_by_day and line.game != "1"):
            text, why = f"Was this game also played on {date}?", "It has no date of its own."
            answers = {"same": "Yes, the same day", "none": "No, it has no date"}
            date = date if ask("undated", line.where(), text, why, answers) == "same" else ""
        titles = line.titles
        yield date


def _without_date(title: str) -> str:
    rest = (title.replace(date.text, "") if (date := date_in_column(title)) else title).replace("()", "")
    rest = " ".join(re.sub(r"(?i)\b\d\d?:\d\d(:\d\d)?( ?[ap]m)?$", "", rest).split()).strip(" ,;:-–—#")
    return "" if role_of(rest) or GAME.fullmatch(words(rest)) or (rest.isdigit() and len(rest) != 4) else rest


def day_of(date: WrittenDate, where: str, orders: set[str], ask: Asker) -> datetime.date | None:
    """Reads a date. `orders` are those of day and month that the file's other dates prove."""
    if not date.days:
        raise TransferError(f"{where}: there is no such date as {quoted(date.text)}.")
    order, given = min(date.days.keys() & orders or date.days), ask.answers.get("dates")
    if len(orders) == len(date.days) == 1 and given in ("dmy", "mdy") and given != order:
        raise TransferError(
            f"{where}: {quoted(date.text)} can only have the {'day' if order == 'dmy' else 'month'} first."
        )
    if len(orders) != 1 and len({*date.days.values()}) > 1:
        text, detail = f"Which day is {quoted(date.text)}?", "The other dates are then read in the same way."
        answers = {order: date_words(day) for order, day in date.days.items()}
        order = ask("dates", "", text, detail, answers, "mdy" if "/" in date.text else "dmy", "--dates")
    day = date.days[order]
    if day > datetime.date.today() + datetime.timedelta(1):  # it may be tomorrow where the sheet was written
        answers = {"keep": "Yes, keep the date", "drop": "No, give it no date"}
        if ask("future", where, f"Is {date_words(day)} right?", "That day hasn’t come yet.", answers) == "drop":
            return None
    return day
