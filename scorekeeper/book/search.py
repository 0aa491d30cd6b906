"""Finding a rule by the words that a player would use. Each sentence is weighed, and its paragraph is shown."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from math import log
from typing import NamedTuple

from scorekeeper.rummy.rules.settings import Rules
from scorekeeper.rummy.sheet.scoring import scoring_of

from .blocks import Block, BookRow, BookTable, Paragraph, Statement, Steps
from .glossary import WORDS, other_names
from .phrasing import rank_word
from .search_words import ASKED, stems
from .vocabulary import vocabulary
from .writing import write_book

MOST_FOUND = 5
LEAST_SHARE = 0.4  # of the question's weight
# These mean something else in "May I lay off?" and "the cards in my hand", so they count only when asked alone.
ONLY_ALONE = ("may I", "hand", "open", "call", "steal", "finish")
_WANTS_MEANING = re.compile(r"\bmeans?\b|^what(['’]?s| is| are) (an? )?\w+( \w+)?\W*$", re.IGNORECASE)


class Found(NamedTuple):
    anchor: str
    title: str
    text: str
    means: str = ""  # what the book calls it, where the player used another word


class Passage(NamedTuple):
    """One sentence or row."""

    found: Found
    words: frozenset[str]
    pairs: frozenset[tuple[str, str]]  # words that are neighbours
    around: frozenset[str]  # the words of its paragraph, and of its chapter's title
    topic: frozenset[str]  # that title, and its own first word
    terms: frozenset[tuple[str, ...]]  # those that it introduces
    is_rule: bool  # as against advice, an example or a summary


def search(rules: Rules, query: str) -> list[Found]:
    """The best passage of each chapter that answers, best first."""
    passages = _passages(rules)
    if rules.rounds:
        query = re.sub(r"(?i)\b(last|final) (round|step|contract|hand)\b", f"round {len(rules.rounds)}", query)
    query, means = _in_the_books_words(query, rules)
    asked = stems(vocabulary(rules)(query))
    seen_in = Counter(word for passage in passages for word in passage.words)
    # A word that is everywhere, such as "card", says little about which passage is wanted.
    weights = {word: log(1 + len(passages) / seen_in[word]) for word in asked if seen_in[word]}
    pairs, wants_meaning = set(pairwise(asked)), _WANTS_MEANING.search(query)

    def score(passage: Passage) -> float:
        own, near = passage.words, passage.around
        share = sum(weight * (1 if word in own else 0.5 * (word in near)) for word, weight in weights.items())
        share /= sum(weights.values()) or 1
        if share < LEAST_SHARE:
            return 0
        in_order = len(pairs & passage.pairs) / (len(pairs) or 1)
        summary = passage.found.anchor in ("idea", "words")
        defines = (wants_meaning or not summary) and tuple(asked) in passage.terms
        on_topic = not passage.topic.isdisjoint(asked)
        return share + 0.25 * in_order + 0.5 * bool(defines) + 0.1 * (passage.is_rule - summary) + 0.05 * on_topic

    best: dict[str, Found] = {}
    for passage in sorted(filter(score, passages), key=score, reverse=True):
        best.setdefault(passage.found.anchor, passage.found._replace(means="" if best else means))
    return list(best.values())[:MOST_FOUND]


def _in_the_books_words(query: str, rules: Rules) -> tuple[str, str]:
    """The question with the glossary's names for things, and a sentence that says so."""
    means = ""
    for word in WORDS:
        if word.name == ("Go down" if scoring_of(rules).knocks else "Knock"):  # in gin, to go down is to knock
            continue
        also, own = other_names(word, rules), vocabulary(rules)(word.name.lower())
        for name in (*also, *word.heard):
            said = re.escape(name).replace("go", "go(?:ing)?") + "s?"
            alone = rf"^\W*(?:what(?:['’]?s| is| does) )?(?:an? )?{said}(?: mean)?\W*$"
            query, used = re.subn(
                alone if name in ONLY_ALONE else rf"\b{said}\b", word.name, query, flags=re.IGNORECASE
            )
            if used and name in also:
                means = f"This book’s word for “{name}” is “{own}”."
    return query, means


@lru_cache(maxsize=32)
def _passages(rules: Rules) -> tuple[Passage, ...]:
    passages = []
    for chapter in write_book(rules).chapters:
        for shown in (shown for block in chapter.blocks for shown in _shown_together(block)):
            found = Found(chapter.anchor, chapter.title, " ".join(said.text for said in shown))
            title = frozenset(stems(chapter.title))
            around = title.union(stems(found.text))
            for said in shown:
                phrases = [stems(said.text), *_asked_by(said, rules)]
                words = frozenset(word for phrase in phrases for word in phrase)
                pairs = frozenset(pair for phrase in phrases for pair in pairwise(phrase))
                terms = frozenset(tuple(stems(term)) for term in getattr(said, "parts", ())[1::2])
                passages.append(
                    Passage(found, words, pairs, around, title.union(phrases[0][:1]), terms, bool(said.settings))
                )
    return tuple(passages)


def _shown_together(block: Block) -> Iterator[tuple[Statement, ...]]:
    if isinstance(block, Steps):
        yield from (step.sentences for step in block.steps)
    elif isinstance(block, Paragraph):
        yield block.sentences
    elif isinstance(block, BookTable) and block.name != "final":  # that is only an example
        yield from ((row,) for row in block.rows)


def _asked_by(said: Statement, rules: Rules) -> Iterator[list[str]]:
    """More phrases by which to find it."""
    for setting in said.settings[:1]:
        phrases = ASKED.get(setting) or ASKED.get(setting.partition(".")[0], "")
        yield from map(stems, vocabulary(rules)(phrases).split(","))
    if said.settings == ("wild",):
        yield from ([card, "wild"] for card in stems(said.text))  # "2s and jokers are wild" says that 2s are
    if isinstance(said, BookRow):
        # "9 to king" must be found by "queen", and "For 5 to 8 players" by "6 players".
        ranks = {card.rank for card in rules.cards.suited if f"values.{card}" in said.settings}
        yield from (stems(f"{rank_word(rank, rules.cards)} count") for rank in ranks)
        if "values.Kh" in said.settings:
            yield stems("court card count")
        if sizes := re.search(r"(\d+) (?:to|or) (\d+) players", said.text):
            yield [f"player{size}" for size in range(int(sizes[1]), int(sizes[2]) + 1)]
    elif "rounds" in said.settings[:1] and re.search(r"game has|to make", said.text):
        yield stems("how many rounds")
