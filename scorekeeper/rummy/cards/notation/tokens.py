"""Splitting typed or dictated text into words, each with what it may mean."""

import re
import unicodedata
from functools import cache
from typing import Literal, NamedTuple

from scorekeeper.rummy.cards import ACE, JOKER_RANK, RANK_NAMES, RANKS, STANDARD, Pack
from scorekeeper.rummy.errors import NotationError
from scorekeeper.rummy.words import plural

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
NUMBER_WORDS = ("one", *RANK_WORDS[2:11], "eleven", "twelve", "thirteen")
SOUND_ALIKES = {"to": "two", "too": "two", "for": "four", "fore": "four", "ate": "eight"}
SMALL_WORDS = {  # what every pack reads alike
    **dict.fromkeys(("pair", "couple"), Token("count", number=2, spoken=True)),
    **dict.fromkeys(("jk", "jkr", "*"), Token("rank", JOKER_RANK)),
    **dict.fromkeys(("the", "an", "another"), Token("the", spoken=True)),
    **dict.fromkeys(("and", "plus", "then", "also", "um", "uh", *",;.!?/|+&\n"), END),
    **dict.fromkeys(("to", "through", "thru", ".."), Token("to")),
    "of": Token("of", spoken=True),
}


def plural_word(rank: int) -> str:
    return plural(RANK_WORDS[rank])


@cache
def vocabulary(pack: Pack) -> dict[str, Token]:
    """Give the words for a pack with suits. Ranks that it lacks are included, so that a refusal can name the card."""
    known = dict(SMALL_WORDS)
    for rank, word in (*enumerate(RANK_WORDS), (2, "deuce"), (3, "trey"), (11, "knave")):
        counts = rank if 2 <= rank <= 10 and word in RANK_WORDS else 0
        known[word] = Token("rank", rank, number=counts, spoken=rank != JOKER_RANK)
        known[plural(word)] = known[f"{word}'s"] = Token("plural", rank, spoken=True)
    for name, rank in {**RANKS, "T": 10}.items():
        known[name.lower()] = Token("rank", rank, number=rank if name.isdigit() else 0)
        known[f"{name.lower()}'s"] = Token("plural", rank, spoken=True)
        known |= {name.lower() + suit: Token("rank", rank, suit) for suit in pack.suits}
    for suit, name in pack.suit_names.items():
        known[suit] = known[pack.symbols[suit]] = Token("suit", suit=suit)
        known[name] = known[name[:-1]] = known[f"{name[:-1]}'s"] = Token("suit", suit=suit, spoken=True)
    for word, number in {"one": 1, "eleven": 11, "twelve": 12, "thirteen": 13}.items():
        known[word] = Token("count", number=number, spoken=True)
    known |= {str(number): Token("count", number=number) for number in (1, *range(11, 100))}
    return known | {
        "low": Token("low", ACE),
        "high": Token("high", ACE),
        "red": Token("colour", suit="dh", spoken=True),
        "black": Token("colour", suit="cs", spoken=True),
    }


def _keyboard_symbols() -> dict[int, str]:
    """Map a keyboard's other ways to write a suit, an apostrophe or a card to ours, and drop invisible marks."""
    symbols = str.maketrans("☆⭐♧♢♡❤♤’‘ʼ`", "★★♣♦♥♥♠''''")
    table = {code: chr(plain) for code, plain in symbols.items()} | {ord("🔟"): " 10"}
    table |= dict.fromkeys(map(ord, "\ufe0e\ufe0f\u20e3\u200c\u200d\u200e\u200f\u2060\ufeff\u00ad"), "")
    table |= dict.fromkeys(map(ord, "\U0001f0bf\U0001f0cf\U0001f0df"), " jk ")
    for row, suit in enumerate("shdc"):  # Unicode's playing cards have a knight between the jack and the queen
        table |= {0x1F0A0 + 16 * row + rank + (rank > 11): f" {RANK_NAMES[rank]}{suit} " for rank in RANKS.values()}
    return table


_SYMBOLS = _keyboard_symbols()
_RANK = "(?:10|[2-9ajqkt])"
_SKIPPED = r"""\s"“”„«»()\[\]_\-‐‑‒–—―−•·\u200b"""
_ALONE = r"♣♦♥♠★,;.!?/|+&\n"
_WORD = re.compile(rf"(?<!\.)\.\.(?!\.)|[{_ALONE}]|[^{_SKIPPED}{_ALONE}]+")
_SUITED = re.compile(rf"{_RANK}[cdhst]", re.IGNORECASE)
_SUIT_FIRST = re.compile(rf"([♣♦♥♠★])({_RANK})(?![\w'])", re.IGNORECASE)
_OPENING = re.compile(r"\A\s*(?:i have got|i have|i've got|i got|i had)\b", re.IGNORECASE)
_NOTHING = re.compile(r"\s*(?:none|nothing|no cards)[.!\s]*", re.IGNORECASE)


def tokens(text: str, pack: Pack = STANDARD) -> list[Token]:
    words = words_in(text)
    return [token for pair in zip(words, [*words[1:], ""], strict=False) for token in _read(*pair, pack)]


def words_in(text: str) -> list[str]:
    text = unicodedata.normalize("NFKC", text.translate(_SYMBOLS)).strip()
    if _NOTHING.fullmatch(text):
        return []
    if _SUIT_FIRST.match(text):
        text = _suits_last(text)
    return [word for found in _WORD.findall(_OPENING.sub("", text)) if (word := found.strip("'"))]


def _suits_last(text: str) -> str:
    """Turn ♥K ♠10 into K♥ 10♠, but only if every suit is written first."""
    swapped, count = _SUIT_FIRST.subn(r" \2\1 ", text)
    return swapped if count == sum(map(text.count, "♣♦♥♠★")) else text


def _read(word: str, following: str, pack: Pack) -> list[Token]:
    known = vocabulary(pack)
    key, next_kind = word.lower(), known.get(following.lower(), END).kind
    if key in SOUND_ALIKES and next_kind in ("of", "plural"):  # elsewhere, "5 to 8" is a range
        key = SOUND_ALIKES[key]
    if key == "t" and key in pack.suits:
        raise NotationError(f"Is “{word}” a ten, or stars? Write “10”, or join it to its card, as in “7t”.")
    if word == "a" and not pack.has_aces and next_kind in ("rank", "count", "colour"):
        key = "an"
    if key in known:
        return [known[key]._replace(text=word)]
    if not key.strip("*"):
        return [known["*"]._replace(text="*")] * len(key)
    # Cards run together are safe to part only if each has a suit: 55 may be a total, and QJK may hold a joker.
    parts = _SUITED.findall(word)
    if key.isascii() and "".join(parts) == word and all(part.lower() in known for part in parts):
        return [known[part.lower()]._replace(text=part) for part in parts]
    raise not_a_card(word)


def shown(word: str) -> str:
    return "".join(letter if letter.isprintable() else "?" for letter in word[:30])


def not_a_card(word: str) -> NotationError:
    if re.fullmatch(r"(1|one)[cdhs]?", word, re.IGNORECASE):
        return NotationError(f"“{shown(word)}” is not a card. Write A for an ace.")
    if re.fullmatch(rf"(?:{_RANK}[cdhs]?|\*)+", word, re.IGNORECASE):
        return NotationError(f"“{shown(word)}” is not a card. Put a space between cards.")
    return NotationError(f"“{shown(word)}” is not a card.")
