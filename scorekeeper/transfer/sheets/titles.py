"""Proposes which game was played, from a line's own cells, the titles above it and its tab's name."""

import re
from collections import Counter
from functools import cache, lru_cache

from scorekeeper.rummy.rules.presets import presets
from scorekeeper.rummy.rules.settings import Rules
from scorekeeper.rummy.sheet.scoring import scoring_of
from scorekeeper.transfer.errors import quoted

from .cells import number, plain
from .choices import Asker
from .dates import WEEKDAY, find_date
from .lines import Line
from .words import GAME, words

FILLER = re.compile(rf"\b(rummy|scores?|sheet|log|games?|name|night|family|our|the|{WEEKDAY}|(19|20)\d\d)\b")
OCCASION = re.compile(r"(?i) (at|on|with) .*")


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
    key = _game_names().get(name, "")
    if key and core != name and not scoring_of(presets()[key].rules).has_cards:
        return "", False  # a pad or a tally is mentioned on sheets of every game
    return key, bool(name) and core == name


def rules_named(text: str, ask: Asker, must_be_a_game: bool = False) -> Rules | None:
    """Returns the game that a cell, a title or a tab's name stands for. None is no game, or one to leave out."""
    known, given, (key, is_sure) = ask.choices.known_rules, ask.choices.rules, game_in(text)
    name, _, built_on = plain(text).rpartition(" (")  # our own export writes “Cabin rules (Crummy Rummy)”
    for each in (plain(text), name, built_on[:-1]) if must_be_a_game else (plain(text),):
        if each in known and (each != key or each != plain(text)):
            return known[each]
    if key and given and given.preset == key:
        return given
    is_sure = is_sure or (not given and game_in(OCCASION.sub("", text)) == (key, True))  # “Canasta at the lake”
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
            texts = [line.game if number(line.game) is None else "", *reversed(line.titles)]
            rules = chosen or next(filter(None, map(named, texts)), None) or rules or named(tab) or ask.given_rules()
        titles = line.titles
        if rules:
            line.rules = rules
            found.append(line)
    return found
