"""Write and read a rules file. It is versioned JSON with every setting, so a change to a preset doesn't alter it."""

import json
import re
import unicodedata
from typing import Any

from scorekeeper.rummy.decoding import decode
from scorekeeper.rummy.errors import SettingsError
from scorekeeper.rummy.playability import refusals
from scorekeeper.rummy.rules.document import MERGED, from_document, to_document, with_changes
from scorekeeper.rummy.rules.presets import preset
from scorekeeper.rummy.rules.settings import Rules
from scorekeeper.rummy.rules.type_errors import shown

FORMAT, VERSION = "rummy-scorekeeper-rules", 1
MOST_BYTES = 200_000
MOST_DEPTH = 8
_NOT_OURS = "This is not a rules file. Use one that came from “Download” on a family’s rules."


def write_rules_file(rules: Rules) -> bytes:
    document = to_document(rules)
    settings = {setting: document[setting] for setting in Rules.__struct_fields__}
    text = json.dumps({"format": FORMAT, "version": VERSION, "rules": settings}, indent=2, ensure_ascii=False)
    return f"{text}\n".encode()


def read_rules_file(data: bytes) -> Rules:
    """Read the rules in a file. A missing setting comes from the preset, and a given one is not merged with it."""
    file = _parsed(data)
    if not isinstance(file, dict) or file.get("format") != FORMAT:
        raise SettingsError(_NOT_OURS)
    version = file.get("version")
    if type(version) is not int or version < 1:
        raise SettingsError(f"The file’s “version” must be {VERSION}, not {shown(version)}.")
    if version > VERSION:
        raise SettingsError("This file comes from a newer Scorekeeper. Update this one, and try again.")
    if stray := file.keys() - {"format", "version", "rules"}:
        raise SettingsError(f"The file has {shown(min(stray))} outside its “rules”.")
    settings = file.get("rules")
    if not isinstance(settings, dict) or not isinstance(settings.get("preset"), str):
        raise SettingsError("The file’s “rules” must name the game that they began as, in “preset”.", "preset")
    whole = {setting: settings[setting] for setting in MERGED if setting in settings}
    rules = from_document(with_changes(preset(settings["preset"]).rules, settings) | whole)
    for problem in refusals(rules):
        raise SettingsError(f"“{problem.setting}”: {problem.message}", problem.setting)
    return rules


def _parsed(data: bytes) -> Any:
    if len(data) > MOST_BYTES:
        raise SettingsError(f"This file is too big to be rules: the limit is {MOST_BYTES // 1000} KB.")
    if (text := decode(data)) is None:
        raise SettingsError(_NOT_OURS)
    text = unicodedata.normalize("NFC", text).strip("\ufeff\x1a \t\r\n")  # a Mac may split off accents
    text = re.sub(r"\A```\w*|```\Z", "", text).strip()  # as copied from a chat
    if not text.startswith("{"):
        raise SettingsError(_NOT_OURS if text else "This file is empty.")
    try:
        parsed = json.loads(text, object_pairs_hook=_without_repeats, parse_float=_number)
        too_deep = _depth(parsed) > MOST_DEPTH
    except RecursionError:
        too_deep = True
    except json.JSONDecodeError as error:
        damage = f"on line {error.lineno}, a quotation mark, a comma or a bracket is missing or out of place"
        raise SettingsError(f"This file is damaged, or was cut short: {damage}. Ask for a fresh copy.") from None
    except SettingsError:
        raise
    except ValueError:
        raise SettingsError("This file has a number too long to read.") from None
    if too_deep:
        raise SettingsError(f"This file is nested more than {MOST_DEPTH} deep, which rules never are.")
    return parsed


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        if found.setdefault(key, value) != value:
            raise SettingsError(f"The file gives {shown(key)} twice, differently. Keep one.")
    return found


def _number(text: str) -> int | float:
    """Read a decimal as an integer if it is whole, since some programs write 50 back as 50.0."""
    number = float(text)
    return int(number) if number.is_integer() else number


def _depth(value: Any) -> int:
    if not isinstance(value, dict | list):
        return 0
    return 1 + max(map(_depth, value.values() if isinstance(value, dict) else value), default=0)
