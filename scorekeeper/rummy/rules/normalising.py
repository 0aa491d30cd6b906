"""Convert settings as people write them ("Red aces", "q♠", "s3, r4") to the one spelling that Rules holds."""

import re
from collections.abc import Mapping
from functools import cache
from typing import Any

from scorekeeper.rummy.cards import JOKER_RANK, PACKS, SKIP_RANK, STANDARD, Pack
from scorekeeper.rummy.cards.notation.tokens import NUMBER_WORDS, RANK_WORDS
from scorekeeper.rummy.errors import SettingsError
from scorekeeper.rummy.words import plural

from .settings import SETTINGS
from .settings.parts import LOW_ACE, PROSE, ROUND_WILD
from .type_errors import shown

SELECTOR_LISTS = [name for name, setting in SETTINGS.items() if setting.usual_cards]
_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f]")


@cache
def _rank_spellings(pack: Pack) -> dict[str, str]:
    words = [*enumerate(NUMBER_WORDS, 1)] if pack.numbered else [*enumerate(RANK_WORDS), (2, "deuce")]
    if pack.numbered:
        words += [(JOKER_RANK, "joker"), (JOKER_RANK, "wild"), (SKIP_RANK, "skip")]
    spellings = {spelt: pack.rank_names[rank] for rank, word in words for spelt in (word, plural(word))}
    others = {f"{name}s": name for name in pack.ranks} if pack.numbered else {"t": "10"}
    return spellings | others | {"jk": "joker", "*": "joker"} | {name.lower(): name for name in pack.rank_names}


@cache
def _spellings(pack: Pack) -> dict[str, str]:
    ranks, spellings = _rank_spellings(pack), {"roundwild": ROUND_WILD}
    for word, rank in ranks.items():
        for suit, name in pack.suit_names.items():
            spellings |= {word + mark: rank + suit for mark in (suit, pack.symbols[suit], name, name[:-1], "of" + name)}
        spellings |= {kind + word: f"{kind} {rank}" for kind in ("red", "black", "low")}
        if pack.numbered:
            spellings |= {name + word: rank + suit for suit, name in pack.suit_names.items()}
    return spellings | ranks  # last, so that "twos" is a rank, while "2s" stays the two of spades


@cache
def _order(pack: Pack) -> list[str]:
    return [
        selector
        for rank in pack.rank_names
        for selector in (rank, f"red {rank}", f"black {rank}", *(rank + suit for suit in pack.suits))
    ]


def pack_of(settings: Mapping[str, Any], otherwise: Pack = STANDARD) -> Pack:
    return PACKS.get(str(settings.get("pack")), otherwise)


def rank_name(given: object, pack: Pack) -> str | None:
    """Return the standard name of a rank, such as "Q" for "Queens", or None if the pack has no such rank."""
    name = _rank_spellings(pack).get(str(given).strip().lower()) if isinstance(given, str | int) else None
    return name if name in pack.ranks else None


def respelt(settings: Mapping[str, Any], pack: Pack = STANDARD) -> dict[str, Any]:
    """Return the settings in their standard spelling. A value of the wrong type is left for the type check to report.

    `pack` is used if the settings don't name a pack.
    """
    document, pack = dict(settings), pack_of(settings, pack)
    for setting in SELECTOR_LISTS:
        if isinstance(cards := document.get(setting), list | tuple):
            document[setting] = sorted({_selector(card, setting, pack) for card in cards}, key=_order(pack).index)
    if isinstance(values := document.get("values"), dict):
        document["values"] = _values(values, pack)
    if isinstance(rounds := document.get("rounds"), list | tuple):
        document["rounds"] = [_round(round, pack) if isinstance(round, dict) else round for round in rounds]
    if isinstance(events := document.get("events"), dict):
        document["events"] = {key: _event(event, pack) for key, event in events.items()}
    if isinstance(words := document.get("own_words"), dict):
        document["own_words"] = _lines(words, *words)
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


def valued(pack: Pack) -> frozenset[str]:
    """Give the selectors that `values` may have."""
    return pack.selectors | ({LOW_ACE, ROUND_WILD} if pack.has_aces else {ROUND_WILD})


def _selector(given: object, setting: str, pack: Pack) -> str:
    if isinstance(given, str) and given in pack.selectors:
        return given
    if isinstance(given, str | int) and str(given)[:1] != "-":
        found = _spellings(pack).get(re.sub(r"[\s_\ufe0e\ufe0f-]", "", str(given).lower()))
        if found in (valued(pack) if setting == "values" else pack.selectors):
            return found
    forms = (
        f"a number (“7”), “joker”{', “skip”' if pack.skips else ''} or one {pack.card_noun} (“7r”)"
        if pack.numbered
        else f"a rank (“{'2' if pack.has_aces else '3'}”, “Q”), “joker”, a colour and rank "
        f"(“red {'A' if pack.has_aces else 'K'}”) or one card (“Qs”)"
    )
    where = "" if pack is STANDARD else " in this pack"
    raise SettingsError(f"“{setting}” has {shown(given)}, which is not a card{where}. Write {forms}.", setting)


def _event(event: Any, pack: Pack) -> Any:
    if isinstance(event, dict) and event.get("card") is not None:
        event = event | {"card": _selector(event["card"], "events", pack)}
    return _lines(event, "label", "group")


def _values(values: dict[Any, Any], pack: Pack) -> dict[str, Any]:
    spelt: dict[str, Any] = {}
    for card, points in values.items():
        selector = _selector(card, "values", pack)
        if selector in spelt and spelt[selector] != points:
            raise SettingsError(f"“values” gives “{selector}” two different values.", "values")
        spelt[selector] = points
    return spelt


def _round(round: dict[str, Any], pack: Pack) -> dict[str, Any]:
    round = dict(_lines(round, "says"))
    if isinstance(contract := round.get("contract"), str):
        round["contract"] = " ".join(re.sub(r"[,+]", " ", contract).upper().split()) or None
    if isinstance(rank := round.get("wild_rank"), str | int):
        round["wild_rank"] = rank_name(rank, pack) or rank
        if round["wild_rank"] not in pack.ranks and any(rank_name(rank, other) for other in PACKS.values()):
            raise SettingsError(f"“rounds” has {shown(rank)} as a “wild_rank”, which this pack lacks.", "rounds")
    if round.get("says") == "":
        round["says"] = None
    if isinstance(own := round.get("except") or {}, dict):
        round["except"] = {name: value for name, value in own.items() if value is not None}
    return round
