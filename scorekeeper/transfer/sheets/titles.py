"""Proposes which game was played, and when, from a line's own cells, the titles above it and its tab's name."""

import datetime
import re
from collections import Counter
from functools import cache, lru_cache
from itertools import pairwise

from scorekeeper.rummy.rules.presets import presets
from scorekeeper.rummy.rules.settings import Rules
from scorekeeper.transfer.errors import TransferError, quoted

from .cells import number, plain
from .choices import Asker
from .dates import WrittenDate, date_in_column, date_words, find_date, is_part_date
from .games import GameLines
from .lines import Line
from .tabs import Row
from .words import GAME, role_of, words

ABOUT_THE_FILE = re.compile(r"(?i)\b(export|print|creat|generat|updat|modif|download|saved|report|source|version)")
FILLER = re.compile(r"\b(rummy|scores?|sheet|log|games?|name|night|family|our|the|(19|20)\d\d)\b")


def title_cells(titles: list[Row]) -> list[str]:
    return [cell for row in titles if not ABOUT_THE_FILE.search(" ".join(row.cells)) for cell in row.cells if cell]


def _core(text: str) -> str:
    date = find_date(text)
    return " ".join(FILLER.sub("", words(text.replace(date.text, "") if date else text)).split())


@cache
def _game_names() -> dict[str, str]:
    """Returns each built-in game's key, by every name that it alone goes by."""
    names = {
        (_core(name), key) for key, each in presets().items() for name in (key, each.rules.name, *each.also_called)
    }
    uses = Counter(name for name, _ in names)
    return {name: key for name, key in names if len(name) > 2 and uses[name] == 1}


@lru_cache(maxsize=1024)
def game_in(text: str) -> tuple[str, bool]:
    """Returns the key of a game that this text names, or "", and whether the text says nothing else."""
    core = "" if GAME.fullmatch(words(text)) else _core(text)
    name = max((name for name in _game_names() if f" {name} " in f" {core} "), key=len, default="")
    return _game_names().get(name, ""), bool(name) and core == name


def rules_named(text: str, ask: Asker, must_be_a_game: bool = False) -> Rules | None:
    """Returns the game that a cell, a title or a tab's name stands for. None is no game, or one to leave out."""
    known, given, (key, is_sure) = ask.choices.known_rules, ask.choices.rules, game_in(text)
    name, _, built_on = plain(text).rpartition(" (")  # our own export writes “Cabin rules (Crummy Rummy)”
    for each in (plain(text), name, built_on[:-1]) if must_be_a_game else (plain(text),):
        if each in known and (each != key or each != plain(text)):
            return known[each]
    if key and given and given.preset == key:
        return given
    if is_sure or not (key or must_be_a_game):
        return presets()[key].rules if key else None
    offered = ask.games_on_offer(presets()[key].rules if key else given) | ({} if key else {"none": "Leave those out"})
    answer = ask(f"game:{plain(text)}", "", f"Which game is {quoted(text)}?", "", offered)
    return known.get(answer)


def with_rules(lines: list[Line], ask: Asker) -> list[Line]:
    """Gives each line its game. Returns the lines, without those of a game that is to be left out."""
    known, tab = ask.choices.known_rules, lines[0].table.tab
    named = cache(lambda text, must_be_a_game=False: rules_named(text, ask, must_be_a_game))
    chosen, several = known.get(ask.answers.get(f"rules:{plain(tab)}", "")), len({line.variant for line in lines}) > 1
    found, rules, titles = [], None, None
    for line in lines:
        if line.variant and (several or game_in(line.variant)[0] or plain(line.variant) in known):
            rules = named(line.variant, True)
        elif line.titles is not titles or (line.game and number(line.game) is None):
            texts = [line.game if number(line.game) is None else "", *title_cells(line.titles[:-1])[::-1]]
            rules = chosen or next(filter(None, map(named, texts)), None) or rules or named(tab) or ask.given_rules()
        titles = line.titles
        if rules:
            line.rules = rules
            found.append(line)
    return found


def date_above(line: Line) -> WrittenDate | None:
    """Returns the date in a line's titles or heading. Beside the word “Date”, it may be a count of days."""
    cells = title_cells(line.titles[:-1] if "hand" in line.table.roles else line.titles)
    read = date_in_column if any(role_of(cell) == "date" for cell in cells) else find_date
    return next(filter(None, map(read, reversed(cells))), None)


def name_and_date(games: list[GameLines], orders: set[str], ask: Asker) -> None:
    """Gives each game its date, and as its title what heads it alone. Part of a date is kept in the title."""
    firsts = [game.lines[0] for game in games]
    under_titles, has_dates = Counter(id(line.titles) for line in firsts), any(line.date for line in firsts)
    pairs = pairwise(line for game in games for line in game.lines if not line.rows)
    blank_is_unknown = any(before.date == line.date != "" for before, line in pairs) or firsts[0].table.is_export
    numbered_by_day = sum(number(line.game) == 1 for line in firsts) > 1
    date, part, titles, parts = find_date(firsts[0].table.tab), "", None, []
    for game, line in zip(games, firsts, strict=True):
        if line.date:
            date = date_in_column(line.date)
            part = "" if date else line.date
            if re.fullmatch(r"\d+([-/.]\d+){2}", part):
                raise TransferError(f"{line.where()}: there is no such date as {quoted(part)}.")
            parts += [line] if part else []
        elif line.titles is not titles and (date_above(line) or any(map(is_part_date, title_cells(line.titles[:-1])))):
            date, part, has_dates = date_above(line), "", False
        elif has_dates and (date or part) and not (numbered_by_day and number(line.game) != 1):
            text, why = f"Was this game also played on {date.text if date else part}?", "It has no date of its own."
            answers = {"same": "Yes, the same day", "none": "No, it has no date"}
            if blank_is_unknown or ask("undated", line.where(), text, why, answers) == "none":
                date, part = None, ""
        titles = line.titles
        alone = map(_without_date, title_cells(titles[:-1]) if under_titles[id(titles)] == 1 else ())
        game.title = "; ".join(filter(None, [*alone, part]))
        game.date = day_of(date, line.where(), orders, ask) if date else None
    for line in parts[:1]:
        ask.warnings.append(f"{line.where()}: {quoted(line.date)} is not a whole date. Such dates are kept as notes.")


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
