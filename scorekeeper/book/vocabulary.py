"""The chapters speak of cards, sets and hands. This puts them into a game's own words: tiles, groups and racks."""

import re
from dataclasses import replace
from functools import lru_cache
from typing import TypeVar

from scorekeeper.rummy.rules.settings import Rules
from scorekeeper.rummy.words import a_or_an, capital

from .blocks import Block, BookRow, BookTable, Paragraph, Sentence, Steps
from .phrasing import only_jokers

B = TypeVar("B", bound=Block)


class Vocabulary:
    def __init__(self, rules: Rules) -> None:
        pack = rules.cards
        words: dict[str, str] = {"card": pack.card_noun, "suit": pack.suit_noun, "rank": pack.rank_noun}
        words["joker"] = pack.joker_noun
        if only_jokers(rules):
            words["wild card"] = pack.joker_noun
        words |= dict(rules.own_words.items())
        if words.get("hand") == "rack":
            words |= {f"in {whose} hand": f"on {whose} rack" for whose in ("your", "their")}
        self._words = {term: word for term, word in words.items() if term != word}
        # What a family wrote is left as they wrote it, and so is a verb.
        written = {"sets the limit", rules.name, *rules.notes.splitlines(), *rules.manners.splitlines()}
        written |= {event.label for event in rules.events.values()} | {round.says or "" for round in rules.rounds}
        kept = sorted(filter(None, map(str.strip, written)), key=len, reverse=True)
        terms = "|".join(sorted(self._words, key=len, reverse=True))
        self._pattern = re.compile(
            rf"(?<!\w)(?:{'|'.join(f'(?i:{re.escape(text[0])}){re.escape(text[1:])}' for text in kept)}"
            rf"|(?i:(?P<a>an? )?(?P<star>\0?)(?P<term>{terms})(?P<s>s?)))(?!\w)"
        )

    def __call__(self, text: str) -> str:
        return self._pattern.sub(self._swapped, text) if self._words else text

    def _swapped(self, found: re.Match[str]) -> str:
        if not (term := found["term"]) or not (word := self._words.get(term.lower())):
            return found[0]
        article = found["a"] and found["a"][0] + a_or_an(word)[1 : -len(word)]
        return f"{article or ''}{found['star']}{capital(word) if term[0].isupper() else word}{found['s']}"

    def sentence(self, said: Sentence) -> Sentence:
        return Sentence(tuple(self("\0".join(said.parts)).split("\0")), said.settings)

    def block(self, block: B) -> B:
        if not self._words:
            return block
        if isinstance(block, Paragraph):
            return replace(block, sentences=tuple(map(self.sentence, block.sentences)))
        if isinstance(block, Steps):
            return replace(block, steps=tuple(map(self.block, block.steps)))
        if isinstance(block, BookTable):
            rows = (BookRow(tuple(map(self, row.cells)), self(row.text), row.settings) for row in block.rows)
            return replace(block, head=tuple(map(self, block.head)), rows=tuple(rows))
        return replace(block, text=self(block.text))


@lru_cache(maxsize=128)
def vocabulary(rules: Rules) -> Vocabulary:
    return Vocabulary(rules)
