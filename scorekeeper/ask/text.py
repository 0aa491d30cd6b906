"""One question's JSON text, held to limits of size and depth, and one answer's."""

import codecs
import json
import re
from collections import Counter
from collections.abc import Mapping
from typing import Any

import msgspec

from scorekeeper.rummy.errors import RummyError

MOST_BYTES = 128 * 1024
MOST_DEPTH = 12
MOST_DIGITS = 20
TOO_BIG = f"A question can be {MOST_BYTES // 1024} KB at most."
TOO_DEEP = f"A question can be nested {MOST_DEPTH} deep at most."

_HALF_A_CHARACTER = re.compile("[\ud800-\udfff]")


def read_json(text: bytes) -> object:
    if len(text) > MOST_BYTES:
        raise RummyError(TOO_BIG)
    try:
        found = _DECODER.decode(decoded := text.decode().removeprefix("\ufeff"))
    except UnicodeDecodeError as error:
        raise RummyError(f"This is not UTF-8 text, at byte {error.start + 1}. Save it as UTF-8.") from None
    except json.JSONDecodeError as error:
        raise RummyError(f"This is not JSON: {error.msg.removesuffix(' at')} at character {error.pos + 1}.") from None
    except RecursionError:
        raise RummyError(TOO_DEEP) from None
    # Only an escape can make half a character, and each level of nesting takes a bracket.
    if "\\u" in decoded or decoded.count("{") + decoded.count("[") > MOST_DEPTH:
        _check(found, MOST_DEPTH)
    return found


def write_json(answer: Mapping[str, Any]) -> bytes:
    """Encode an answer as one line of ASCII, so that it reads the same in any program's encoding."""
    line = msgspec.json.format(msgspec.json.encode(answer), indent=0)
    return line.decode().encode("ascii", "json") + b"\n"


def _escape(error: Any) -> tuple[str, int]:
    """Give JSON's escapes for the characters that ASCII lacks."""
    return json.dumps(error.object[error.start : error.end])[1:-1], error.end


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(found := dict(pairs)) < len(pairs):
        twice = next(key for key, count in Counter(key for key, _ in pairs).items() if count > 1)
        _check(twice, 0)
        raise RummyError(f"“{twice[:60]}” is given twice.")
    return found


def _whole_number(digits: str) -> int:
    if len(digits) > MOST_DIGITS:
        raise RummyError(f"The number {digits[:MOST_DIGITS]}… is too long.")
    return int(digits)


_DECODER = json.JSONDecoder(object_pairs_hook=_object, parse_int=_whole_number)
codecs.register_error("json", _escape)


def _check(value: object, depth_left: int) -> None:
    if isinstance(value, str) and _HALF_A_CHARACTER.search(value):
        raise RummyError(f"The text {value[:60]!a} holds half of a character.")
    if isinstance(value, dict | list):
        if not depth_left:
            raise RummyError(TOO_DEEP)
        for item in (*value, *value.values()) if isinstance(value, dict) else value:
            _check(item, depth_left - 1)
