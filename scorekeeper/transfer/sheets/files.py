"""Opens a file of scores as tabs of text, or says why it can't be."""

import re

from scorekeeper.rummy.decoding import decode
from scorekeeper.transfer.errors import TransferError

from .choices import Asker
from .tabs import Tab
from .text import read_text

WORKBOOK = b"PK\x03\x04"
NOT_SHEETS = {
    b"\xd0\xcf\x11\xe0": "This is an old Excel file, or one with a password. Save it as plain xlsx or CSV.",
    b"%PDF": "This is a PDF. Copy the scores out of it and paste them, or type them in.",
    b"\xff\xd8\xff": "This is a photo. Its scores have to be typed in.",
    b"\x89PNG": "This is a picture. Its scores have to be typed in.",
    b"{\\rtf": "This is a word processor’s file. Copy the scores out of it and paste them.",
}
CODE_PAGES = ("cp1252", "mac_roman", "cp1250", "cp1254", "cp1257", "cp850", "cp1251", "cp1253", "cp932", "cp949", "gbk")
# What another alphabet looks like when it is read as Western: “Pawe³”, “RenŽ”, “Ondøej”, “Ñåðãåé”.
MISSPELT = re.compile(r"(?=[^\0-\x7f])[^A-Za-zÀ-ÿœŒŠšž’‘“”–—…€£°½·•\xa0]|\w[ŠŸŽ]|[þðýì]|ø[aeiouí]|[À-ÿ]{3}|\w‘")


def read_tabs(data: bytes, ask: Asker) -> list[Tab]:
    if data.startswith(WORKBOOK):
        from .workbooks import read_workbook  # openpyxl is slow to load, and seldom needed

        tabs = read_workbook(data)
    else:
        tabs = [read_text(text_of(data, ask))]
    if not any(tab.rows for tab in tabs):
        raise TransferError("This file is empty.")
    return tabs


def text_of(data: bytes, ask: Asker) -> str:
    """Returns a file's text. If its words look misspelt in the usual encodings, it asks how they should look."""
    for start, message in NOT_SHEETS.items():
        if data.startswith(start):
            raise TransferError(message)
    text = decode(data)
    if text is None or (b"\0" not in data and not data.endswith(text.encode()) and MISSPELT.search(text)):
        accented = dict.fromkeys(re.findall(rb"[A-Za-z]*[\x80-\xff][A-Za-z\x80-\xff]*", data[:5000]))
        spellings = {page: b" ".join([*accented][:2]).decode(page, "replace")[:40] for page in CODE_PAGES}
        first_pages = {spelt: page for page, spelt in reversed(spellings.items())}
        answers = {page: spelt for page, spelt in spellings.items() if first_pages[spelt] == page}
        likeliest = next((page for page, spelt in answers.items() if spelt.replace(" ", "").isalpha()), "")
        detail = "The file doesn’t say which alphabet it uses."
        text = data.decode(
            ask("alphabet", "", "Which is spelt right?", detail, answers, likeliest) if accented else "utf-8", "replace"
        )
    if len(re.findall(r"[\x01-\x08\x0e-\x19]", text[:2000])) > 12:
        raise TransferError("This is not a score sheet. Choose a CSV, TSV or xlsx file, or paste the scores.")
    return text.lstrip("\ufeff")
