"""Explain what is wrong with a JSON file, in words for someone who has edited it by hand."""

import re

KINDS = {
    "int": "a whole number",
    "float": "a number with a decimal point",
    "str": "text in quotation marks",
    "bool": "true or false",
    "array": "a list",
    "object": "a part in { }",
    "date": "a date such as 2019-12-25",
}
KIND = r"`(\w+)(?: \| null)?`"
REWORDED = {
    r"JSON is malformed: trailing comma.*": "there is a comma too many before the closing bracket",
    r"JSON is malformed: expected ','.*": "a comma or a closing bracket is missing here, or just above",
    r"JSON is malformed: .*": "a quotation mark, a comma or a bracket is missing or out of place",
    r"Input data was truncated": "it stops before its last bracket",
    r"Object contains unknown field `(.*?)`": r"an archive has no key “\1”",
    r"Object missing required field `(.*?)`": r"the key “\1” is missing",
    r"Invalid RFC3339 encoded date": "a date must be written like 2019-12-25",
    r" - at `\$\.?(.*?)`": r", at “\1”",
}


def line_of(text: bytes, byte: int) -> int:
    return text.count(b"\n", 0, byte) + 1


def reason(fault: Exception, text: bytes = b"") -> str:
    """Say what is wrong in plain words. Given the `text` that was read, a fault in its punctuation names its line."""
    if isinstance(fault, RecursionError):
        return "it is nested too deeply"
    said = str(fault).rstrip(".")[:300]
    byte = re.search(r"\(byte (\d+)\)$", said)
    said = re.sub(
        f"Expected {KIND}, got {KIND}",
        lambda found: "it needs {}, but has {}".format(*map(_kind, found.groups())),
        said,
    )
    for technical, plain in REWORDED.items():
        said = re.sub(technical, plain, said)
    return f"on line {line_of(text, int(byte[1]))}, {said}" if byte and text else said


def _kind(name: str) -> str:
    return KINDS.get(name, name)
