"""Finding a rule by the words that a player would use."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from scorekeeper.rummy.cards import Card
from scorekeeper.rummy.game.scoring import scoring_of
from scorekeeper.rummy.rules.settings import Rules

from .blocks import Block, BookTable, Paragraph, Steps
from .glossary import WORDS, Word
from .phrasing import rank_word
from .writing import write_book

MOST_FOUND = 5
FILLER = frozenset(
    re.findall(
        r"\w+",
        """a about after allowed am an and are at be can could do does for get happens have how i if in is it many may
        me my of on or our rule rules should the there to we what when where which who with you your""",
    )
)
# Words that the search takes as one, in the question and in the book alike.
SAME = {
    word: words[0]
    for words in (
        ("2", "deuce", "deuces", "twos"),
        ("count", "worth", "value", "values", "points", "cost", "much"),
        ("go", "going", "goes", "gone", "went"),
        ("lay", "laid"),
        ("buy", "bought"),
        ("deal", "dealt", "dealer"),
        ("win", "won", "winner"),
        ("late", "latecomer"),
        ("corner", "wrap", "wraparound"),
        ("jack", "knave"),
        ("tie", "tied"),
    )
    for word in words
}
# What players ask about a setting, in words that its sentence may not use.
ASKED = {
    "ace": "ace high low round around corner",
    "empty_stock": "empty stock deck draw pile runs out cards",
    "wild_swap": "swap exchange trade replace steal take move joker wild",
    "wild_limit": "limit joker wild",
    "next_dealer": "dealer next",
    "last_discard": "last final discard",
    "late_joiner": "late join new player",
}
# These mean something else in "May I lay off?" and "the cards in my hand", so they count only when asked alone.
ONLY_ALONE = ("may I", "hand", "open", "call", "Round", "joker", "Deuce", "two")


class Found(NamedTuple):
    anchor: str
    title: str
    text: str
    means: str = ""  # what the book calls it, where the player used another word


class Passage(NamedTuple):
    anchor: str
    title: str
    text: str
    words: frozenset[str]
    terms: frozenset[str]  # the words that it introduces


def search(rules: Rules, query: str) -> list[Found]:
    """The best passage of each chapter that answers, best first."""
    passages, asked = _passages(rules), _stems(query)
    seen_in = Counter(word for passage in passages for word in passage.words)
    home = {other: chapter.anchor for chapter in write_book(rules).chapters for other in chapter.stands_in_for}
    wanted = set(asked) - FILLER
    meant: dict[str, str] = {}
    for word, name in _glossary_words(asked, rules):
        if name in word.also or not all(seen_in[stem] for stem in _stems(name)):
            wanted = (wanted - set(_stems(name))) | set(_stems(word.name))
        anchor = "scoring" if word.name == "Deuce" and not _twos_are_wild(rules) else word.anchor
        means = f"This book’s word for “{name}” is “{word.name.lower()}”." if name in word.also else ""
        meant.setdefault(home.get(anchor, anchor), means)

    # A word that is everywhere, such as "card", says little about which passage is wanted.
    weights = {word: (1 + seen_in[word]) ** -0.5 for word in wanted if seen_in[word]}

    def share(words: frozenset[str]) -> float:
        return sum(weights[word] for word in weights.keys() & words) / sum(weights.values()) if weights else 0

    def score(passage: Passage) -> float:
        titled = share(frozenset(_stems(passage.title)))
        if max(share(passage.words), titled) < 0.45 and passage.anchor not in meant:
            return 0
        summary = passage.anchor in ("idea", "words")
        bonus = -0.2 if summary else 0.2 * share(passage.terms) + 0.3 * titled + 0.35 * (passage.anchor in meant)
        return share(passage.words) + bonus

    best: dict[str, Found] = {}
    for passage in sorted(filter(score, passages), key=score, reverse=True):
        best.setdefault(passage.anchor, Found(*passage[:3], meant.get(passage.anchor, "")))
    return list(best.values())[:MOST_FOUND]


def _twos_are_wild(rules: Rules) -> bool:
    return not rules.wild_cards(rules.round(1)).isdisjoint(Card(2).could_be)


def _glossary_words(asked: list[str], rules: Rules) -> Iterator[tuple[Word, str]]:
    """Each word of the glossary that the question uses, and the name that it went by."""
    for word in WORDS:
        # In gin, to go down is to knock.
        if "down" in asked and word.name == ("Go down" if scoring_of(rules).knocks else "Knock"):
            continue
        for name in (word.name, *word.also, *word.heard):
            stems = _stems(name)
            used = any(asked[at : at + len(stems)] == stems for at in range(len(asked)))
            if used and (name not in ONLY_ALONE or set(asked) - FILLER <= set(stems)):
                yield word, name
                break


@lru_cache(maxsize=32)
def _passages(rules: Rules) -> tuple[Passage, ...]:
    return tuple(
        Passage(chapter.anchor, chapter.title, text, frozenset(_stems(f"{text} {more}")), frozenset(_stems(terms)))
        for chapter in write_book(rules).chapters
        for block in chapter.blocks
        for text, more, terms in _texts(block)
    )


def _texts(block: Block) -> Iterator[tuple[str, str, str]]:
    """What to show, more words to find it by, and the terms that it introduces."""
    if isinstance(block, Steps):
        for step in block.steps:
            yield from _texts(step)
    elif isinstance(block, Paragraph):
        asked = " ".join(ASKED.get(setting, "") for said in block.sentences for setting in said.settings)
        terms = [term for said in block.sentences for term in said.parts[1::2]]
        yield block.text, asked, " ".join([asked, *terms])
    elif isinstance(block, BookTable):
        for row in block.rows:
            # "9 to king" must be found by "queen".
            ranks = [rank for rank in range(1, 14) if f"values.{Card(rank, 'h')}" in row.settings]
            yield row.text, " ".join(map(rank_word, ranks)), "count" * (block.name == "values")


def _stems(text: str) -> list[str]:
    return [_stem(word) for word in re.findall(r"\w+", re.sub(r"['’]s?\b", "", text.casefold()))]


def _stem(word: str) -> str:
    """Rough, but the same for the question and the book: buys and buying are both "buy"."""
    if word in FILLER:
        return word
    stem = re.sub(r"(?<=\d)s$|(?<=\w{3})(ing|ed|(?<!s)s)$", "", SAME.get(word, word))
    return re.sub(r"(?<=\w{3})e$", "", re.sub(r"([npt])\1$", r"\1", stem))
