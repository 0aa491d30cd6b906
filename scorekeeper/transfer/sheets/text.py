"""Turns a file of text into a grid: CSV with any separator, a table copied from a page, or scores typed in a note."""

import csv
import io
import re
from collections.abc import Iterator

from scorekeeper.rummy.decoding import decode
from scorekeeper.transfer.errors import TransferError, quoted

from .cells import UNSEEN, has_figure, tidy
from .choices import Asker
from .dates import find_date
from .notes import LABEL, NoteLine, is_a_list, read_list
from .spaced import read_spaced
from .tabs import MOST_CELLS, CellLimit, Tab
from .words import role_of

WORKBOOK = b"PK\x03\x04"
NOT_SHEETS: dict[bytes | tuple[bytes, ...], str] = {
    b"\xd0\xcf\x11\xe0": "This is an old Excel file, or one with a password. Save it as plain xlsx or CSV.",
    (b"%PDF", b"{\\rtf"): "This is a PDF or a document. Copy the scores out of it and paste them, or type them in.",
    (b"\xff\xd8\xff", b"\x89PNG"): "This is a picture. Its scores have to be typed in.",
}
CODE_PAGES = ("cp1252", "mac_roman", "cp1250", "cp1254", "cp1257", "cp850", "cp1251", "cp1253", "cp932", "cp949", "gbk")
# What another alphabet looks like when it is read as Western: “Pawe³”, “RenŽ”, “Ondøej”, “Ñåðãåé”.
MISSPELT = re.compile(r"(?=[^\0-\x7f])[^A-Za-zÀ-ÿœŒŠšž’‘“”–—…€£°½·•\xa0]|\w[ŠŸŽ]|[þðýì]|ø[aeiouí]|[À-ÿ]{3}|\w‘")
MOST_ROWS = MOST_CELLS // 6
LONGEST_NOTE, LONGEST_LINE = 1_000_000, 5000
# A message that is copied out of a chat: its date, its sender and its words.
CHAT = re.compile(r"(?m)^\u200e?\[?([\d/.-]{6,10}),? [\d:]{4,8}(?:\s?[AaPp]\.?[Mm]\.?)?(?:\]| -) ([^:\n]{1,40}): (.*)")
STAMP = re.compile(r"\[[^\[\]\n]{0,30}\d:\d\d[^\[\]\n]{0,30}\]")  # other chats put a message’s time in brackets
OWN_SCORE = re.compile(r"-?\d+(?: *$|[,;].*\d| [-\d/+]| ?p(oin)?ts| \w+: )")  # a message that is its sender's score
DECORATION = re.compile(
    r'(?m)^(```.*|"?sep=.*|(?=[-=_─|+:;, \t]*$).*?(?:---|===|___|──).*)$|^ {0,8}[-*•] (?=[^\W\d]{2})'
)


def text_of(data: bytes, ask: Asker) -> str:
    """Returns a file's text. If its words look misspelt in the usual encodings, it asks how they should look."""
    for start, message in NOT_SHEETS.items():
        if data.startswith(start):
            raise TransferError(message)
    text = decode(data)
    if text is None or (b"\0" not in data and not data.endswith(text.encode()) and MISSPELT.search(text)):
        sample = b" ".join(re.findall(rb"[A-Za-z]*[\x80-\xff][A-Za-z\x80-\xff]*", data)[:2])[:40]
        pages = {sample.decode(page, "replace"): page for page in reversed(CODE_PAGES)}
        answers = {page: sample.decode(page, "replace") for page in CODE_PAGES if page in pages.values()}
        why = "The file doesn’t say which alphabet it uses."
        text = data.decode(ask("alphabet", "", "Which is spelt right?", why, answers), "replace")
    if len(re.findall(r"[\x01-\x08\x0e-\x19]", text[:2000])) > 12:
        raise TransferError("This is not a score sheet. Choose a CSV, TSV or xlsx file, or paste the scores.")
    return text.lstrip("\ufeff")


def read_text(text: str, ask: Asker) -> Tab:
    text = UNSEEN.sub("", text).replace("\r\n", "\n").replace("\r", "\n")
    if text.count("\n") > 2 * MOST_ROWS or len(re.findall(r"[^\n]\n", text)) > MOST_ROWS:
        raise TransferError(f"This sheet has more than {MOST_ROWS:,} rows. Split it, and import each part.")
    text = DECORATION.sub("", _without_senders(text, ask))
    sample = [line[:2000] for line in text.lstrip().split("\n", 200)[:200]]
    # csv.Sniffer gives up on a title or a short row, so the separator is whichever sets most numbers apart.
    apart = {mark: sum(_cells_apart(line, mark) for line in sample) for mark in "\t;,|"}
    separator = max(apart, key=apart.__getitem__)
    is_table = any(apart.values()) and not is_a_list(sample, separator)
    limit, lines = CellLimit(), _separated(text, separator) if is_table else _read_note(text, ask)
    rows = (limit.row(at, [tidy(cell) for cell in cells]) for at, cells in lines)
    return Tab("", [row for row in rows if row.cells])


def _read_note(text: str, ask: Asker) -> Iterator[tuple[int, list[str]]]:
    """Gives each row's number and cells."""
    lines = [(at, line) for at, line in enumerate(text.expandtabs().split("\n"), 1) if line.strip()]
    if len(text) > LONGEST_NOTE or any(len(line) > LONGEST_LINE for _, line in lines):
        raise TransferError("This note, or one of its lines, is too long. Split it, or save it as CSV.")
    return read_list(lines, ask) if lines and is_a_list([line for _, line in lines[:200]]) else read_spaced(lines)


def _without_senders(text: str, ask: Asker) -> str:
    """Keeps only the date and the words of each message. Mere talk loses a repeated date, which would begin a game."""
    sent = [(sender, message) for _, sender, message in CHAT.findall(text)]
    if sent or STAMP.search(text):
        _confirm_chat(ask)
    own = [f"{sender}: {message}" for sender, message in sent if OWN_SCORE.match(message)]
    if own and any(NoteLine(message).scores[1:] for _, message in sent[:200] if not OWN_SCORE.match(message)):
        advice = "Take it out, or write each name and then its score, like “Ann 25, Bob 0”."
        raise TransferError(f"The message {quoted(own[0])} may be a score or only a reply. {advice}")
    if own or any(LABEL.match(sender) for sender, _ in sent):
        return text  # its senders are the players, or the rounds
    dates = set[str]()

    def shortened(found: re.Match[str]) -> str:
        date, _, message = found.groups()
        is_talk = date in dates and not re.search(r"\d", message)
        dates.add(date)
        return message if is_talk else f"{date} {message}"

    return CHAT.sub(shortened, text)


def _confirm_chat(ask: Asker) -> None:
    """Asks the user to check a chat, since what its messages mean may depend on who sent them, and when."""
    why = "These are messages, so the day that each was sent is taken for the day of play. Please check the games."
    if ask("chat", "", "Are the players, dates and scores right?", why, {"yes": "Yes", "no": "No"}) == "no":
        raise ask.refusal("chat", "Keep only each game’s date, and under it a line for each round: “Ann 25, Bob 0”.")


def _cells_apart(line: str, separator: str) -> int:
    """Counts the numbers and headings that a separator sets apart. The comma of “May 4, 2021” sets none apart."""
    line = re.sub(r"(?<=  )(-?\d\d?),(?=\d{3}(?: |$))", r"\1", line)  # nor does that of “1,250”, among spaced columns
    cells = [tidy(cell) for cell in next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])[1:]]
    if len(cells) < 2 and find_date(line):
        return 0
    return sum(bool(has_figure(cell) or re.fullmatch(r"[-\d/]+", cell) or (cell and role_of(cell))) for cell in cells)


def _separated(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    mark = re.escape(separator)
    if '"' in text and not re.search(rf'[^{mark}\n ] ?"|" ?[^{mark}\n ]', text):  # ditto marks, which quote nothing
        text = text.replace('"', "〃")
    if text.count('"') % 2:  # a stray quotation mark must not swallow the rows below it
        text = re.sub(r'(?m)^([^"\n]*)"([^"\n]*)$', r"\1\2", text)
    try:
        yield from enumerate(csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True), 1)
    except csv.Error:
        raise TransferError("This is not a score sheet: one of its cells is far too long.") from None
