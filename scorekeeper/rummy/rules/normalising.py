"""Settings as people write them ("Red aces", "q♠", "s3, r4"), put into the one spelling that Rules holds."""

import re
from collections.abc import Mapping
from typing import Any

from scorekeeper.rummy.cards import RANK_NAMES, SELECTORS, SUIT_NAMES, SUIT_SYMBOLS
from scorekeeper.rummy.errors import SettingsError

from .settings import LOW_ACE, PROSE, ROUND_WILD
from .type_errors import shown

_RANK_WORDS = ("joker", "ace", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_RANKS = {
    word + plural: name
    for word, name in (
        *zip((*_RANK_WORDS, "jack", "queen", "king"), RANK_NAMES, strict=True),
        ("deuce", "2"),
    )
    for plural in ("", "es" if word == "six" else "s")
} | {"t": "10", "jk": "joker", "*": "joker", **{name.lower(): name for name in RANK_NAMES}}
_SUITS = {
    word: suit for suit, name in SUIT_NAMES.items() for word in (suit, SUIT_SYMBOLS[suit], name, name[:-1], "of" + name)
}
_SPELLINGS = {
    **{word + mark: rank + suit for word, rank in _RANKS.items() for mark, suit in _SUITS.items()},
    **{kind + word: f"{kind} {rank}" for word, rank in _RANKS.items() for kind in ("red", "black", "low")},
    **_RANKS,  # last, so that "twos" is a rank, while "2s" stays the two of spades
    "roundwild": ROUND_WILD,
}
_VALUED = SELECTORS | {LOW_ACE, ROUND_WILD}
_ORDER = {
    selector: place
    for place, selector in enumerate(
        selector
        for rank in RANK_NAMES
        for selector in (rank, f"red {rank}", f"black {rank}", *(rank + suit for suit in SUIT_NAMES))
    )
}
_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f]")


def respelt(settings: Mapping[str, Any]) -> dict[str, Any]:
    """The same settings, spelt the one way. What is of the wrong shape is left for the type check to name."""
    document = dict(settings)
    if isinstance(wild := document.get("wild"), list | tuple):
        document["wild"] = sorted({_selector(card, "wild", SELECTORS) for card in wild}, key=_ORDER.__getitem__)
    if isinstance(values := document.get("values"), dict):
        document["values"] = _values(values)
    if isinstance(rounds := document.get("rounds"), list | tuple):
        document["rounds"] = [_round(round) if isinstance(round, dict) else round for round in rounds]
    if isinstance(events := document.get("events"), dict):
        document["events"] = {key: _lines(event, "label", "group") for key, event in events.items()}
    for setting in PROSE:
        if isinstance(text := document.get(setting), str):
            document[setting] = _CONTROLS.sub("", re.sub(r"\r\n?", "\n", text)).strip()
    return dict(_lines(document, "name"))


def one_line(text: str) -> str:
    return " ".join(_CONTROLS.sub(" ", text).split())


def _lines(item: Any, *keys: str) -> Any:
    if not isinstance(item, dict):
        return item
    return item | {key: one_line(item[key]) for key in keys if isinstance(item.get(key), str)}


def _selector(given: object, setting: str, known: frozenset[str]) -> str:
    if isinstance(given, str) and given in known:
        return given
    if isinstance(given, str | int):
        found = _SPELLINGS.get(re.sub(r"[\s_\ufe0e\ufe0f-]", "", str(given).lower()) if str(given)[:1] != "-" else "")
        if found in known:
            return found
    raise SettingsError(
        f"“{setting}” has {shown(given)}, which is not a card. "
        "Write a rank (“2”, “Q”), “joker”, a colour and rank (“red A”) or one card (“Qs”).",
        setting,
    )


def _values(values: dict[Any, Any]) -> dict[str, Any]:
    spelt: dict[str, Any] = {}
    for card, points in values.items():
        selector = _selector(card, "values", _VALUED)
        if selector in spelt and spelt[selector] != points:
            raise SettingsError(f"“values” gives “{selector}” two different values.", "values")
        spelt[selector] = points
    return spelt


def _round(round: dict[str, Any]) -> dict[str, Any]:
    round = dict(_lines(round, "says"))
    if isinstance(contract := round.get("contract"), str):
        round["contract"] = " ".join(re.sub(r"[,+]", " ", contract).upper().split()) or None
    if isinstance(rank := round.get("wild_rank"), str | int):
        round["wild_rank"] = _RANKS.get(str(rank).strip().lower(), rank)
    if round.get("says") == "":
        round["says"] = None
    return round
