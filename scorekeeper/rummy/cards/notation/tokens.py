"""Splitting typed or dictated text into words, each with what it may mean."""

import re
import unicodedata
from typing import Literal, NamedTuple

from scorekeeper.rummy.cards import ACE, JOKER_RANK, RANK_NAMES, RANKS, SUIT_NAMES, SUIT_SYMBOLS, SUITS
from scorekeeper.rummy.errors import NotationError

Kind = Literal["rank", "plural", "count", "suit", "colour", "of", "the", "low", "high", "to", "break"]


class Token(NamedTuple):
    kind: Kind
    rank: int = 0
    suit: str = ""  # for a colour, both of its suits
    number: int = 0  # what it counts, if it comes before a plural
    spoken: bool = False  # a word that dictation writes, as against shorthand
    text: str = ""  # as typed


END = Token("break")
RANK_WORDS = tuple("joker ace two three four five six seven eight nine ten jack queen king".split())  # noqa: SIM905
SOUND_ALIKES = {"to": "two", "too": "two", "for": "four", "fore": "four", "ate": "eight"}


def plural_word(rank: int) -> str:
    return _plural(RANK_WORDS[rank])


def _plural(word: str) -> str:
    return word + ("es" if word == "six" else "s")


def _vocabulary() -> dict[str, Token]:
    known = {}
    for rank, word in (*enumerate(RANK_WORDS), (2, "deuce"), (3, "trey"), (11, "knave")):
        counts = rank if 2 <= rank <= 10 and word in RANK_WORDS else 0
        known[word] = Token("rank", rank, number=counts, spoken=rank != JOKER_RANK)
        known[_plural(word)] = known[f"{word}'s"] = Token("plural", rank, spoken=True)
    for name, rank in {**RANKS, "T": 10}.items():
        known[name.lower()] = Token("rank", rank, number=rank if name.isdigit() else 0)
        known[f"{name.lower()}'s"] = Token("plural", rank, spoken=True)
        known |= {name.lower() + suit: Token("rank", rank, suit) for suit in SUITS}
    for suit, name in SUIT_NAMES.items():
        known[suit] = known[SUIT_SYMBOLS[suit]] = Token("suit", suit=suit)
        known[name] = known[name[:-1]] = known[f"{name[:-1]}'s"] = Token("suit", suit=suit, spoken=True)
    for word, number in {"one": 1, "pair": 2, "couple": 2, "eleven": 11, "twelve": 12, "thirteen": 13}.items():
        known[word] = Token("count", number=number, spoken=True)
    known |= {str(number): Token("count", number=number) for number in (1, *range(11, 100))}
    known |= dict.fromkeys(("jk", "jkr", "*"), Token("rank", JOKER_RANK))
    known |= dict.fromkeys(("the", "an", "another"), Token("the", spoken=True))
    known |= dict.fromkeys(("and", "plus", "then", "also", "um", "uh", *",;.!?/|+&\n"), END)
    known |= dict.fromkeys(("to", "through", "thru", ".."), Token("to"))
    return known | {
        "of": Token("of", spoken=True),
        "low": Token("low", ACE),
        "high": Token("high", ACE),
        "red": Token("colour", suit="dh", spoken=True),
        "black": Token("colour", suit="cs", spoken=True),
    }


def _keyboard_symbols() -> dict[int, str]:
    """Other ways in which a keyboard writes a suit, an apostrophe or a whole card, and marks that can't be seen."""
    symbols = str.maketrans("♧♢♡❤♤’‘ʼ`", "♣♦♥♥♠''''")
    table = {code: chr(plain) for code, plain in symbols.items()} | {ord("🔟"): " 10"}
    table |= dict.fromkeys(map(ord, "\ufe0e\ufe0f\u20e3\u200c\u200d\u200e\u200f\u2060\ufeff\u00ad"), "")
    table |= dict.fromkeys(map(ord, "\U0001f0bf\U0001f0cf\U0001f0df"), " jk ")
    for row, suit in enumerate("shdc"):  # Unicode's playing cards have a knight between the jack and the queen
        table |= {0x1F0A0 + 16 * row + rank + (rank > 11): f" {RANK_NAMES[rank]}{suit} " for rank in RANKS.values()}
    return table


_KNOWN = _vocabulary()
_SYMBOLS = _keyboard_symbols()
_RANK = "(?:10|[2-9ajqkt])"
_SKIPPED = r"""\s"“”„«»()\[\]_\-‐‑‒–—―−•·\u200b"""
_ALONE = r"♣♦♥♠,;.!?/|+&\n"
_WORD = re.compile(rf"(?<!\.)\.\.(?!\.)|[{_ALONE}]|[^{_SKIPPED}{_ALONE}]+")
_SUITED = re.compile(rf"{_RANK}[cdhs]", re.IGNORECASE)
_SUIT_FIRST = re.compile(rf"([♣♦♥♠])({_RANK})(?![\w'])", re.IGNORECASE)
_OPENING = re.compile(r"\A\s*(?:i have got|i have|i've got|i got|i had)\b", re.IGNORECASE)
_NOTHING = re.compile(r"\s*(?:none|nothing|no cards)[.!\s]*", re.IGNORECASE)


def tokens(text: str) -> list[Token]:
    text = unicodedata.normalize("NFKC", text.translate(_SYMBOLS)).strip()
    if _NOTHING.fullmatch(text):
        return []
    if _SUIT_FIRST.match(text):
        text = _suits_last(text)
    words = [word for found in _WORD.findall(_OPENING.sub("", text)) if (word := found.strip("'"))]
    return [token for word, following in zip(words, [*words[1:], ""], strict=False) for token in _read(word, following)]


def _suits_last(text: str) -> str:
    """♥K ♠10 becomes K♥ 10♠, but only if every suit is written that way."""
    swapped, count = _SUIT_FIRST.subn(r" \2\1 ", text)
    return swapped if count == sum(map(text.count, SUIT_SYMBOLS.values())) else text


def _read(word: str, following: str) -> list[Token]:
    key, next_kind = word.lower(), _KNOWN.get(following.lower(), END).kind
    if key in SOUND_ALIKES and next_kind in ("of", "plural"):  # elsewhere, "5 to 8" is a range
        key = SOUND_ALIKES[key]
    if key in _KNOWN:
        return [_KNOWN[key]._replace(text=word)]
    if not key.strip("*"):
        return [_KNOWN["*"]._replace(text="*")] * len(key)
    # Cards run together are safe to part only if each has a suit: 55 may be a total, and QJK may hold a joker.
    if key.isascii() and "".join(parts := _SUITED.findall(word)) == word:
        return [_KNOWN[part.lower()]._replace(text=part) for part in parts]
    raise not_a_card(word)


def not_a_card(word: str) -> NotationError:
    shown = "".join(letter if letter.isprintable() else "?" for letter in word[:30])
    if re.fullmatch(r"(1|one)[cdhs]?", word, re.IGNORECASE):
        return NotationError(f"“{shown}” is not a card. Write A for an ace.")
    if re.fullmatch(rf"(?:{_RANK}[cdhs]?|\*)+", word, re.IGNORECASE):
        return NotationError(f"“{shown}” is not a card. Put a space between cards.")
    return NotationError(f"“{shown}” is not a card.")
