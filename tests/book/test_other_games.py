"""The books of games with other packs, partners, openings and knock-outs."""

import re

import pytest

from scorekeeper.book import write_book
from scorekeeper.book.blocks import CardExample
from scorekeeper.book.comparing import compare
from scorekeeper.book.search import search
from scorekeeper.rummy.rules.document import read_rules
from scorekeeper.rummy.rules.presets import presets
from tests.book.test_book import words


@pytest.mark.parametrize(
    ("game", "chapter", "says"),
    [
        ("five-crowns", "need", "116 cards: two each of 3 to king in five suits"),
        ("five-crowns", "sets", "A book is three or more"),
        ("phase-10", "need", "108 cards"),
        ("phase-10", "rounds", "Phase 8: 7 cards of one colour."),
        ("phase-10", "laying-off", "called hitting"),
        ("phase-10", "winning", "play-off"),
        ("canasta", "opening", "With a total of 1500 to 2999, you need 90."),
        ("canasta", "pile", "blocked by black 3s"),
        ("canasta", "going-out", "at least once (twice with two players)"),
        ("canasta", "bonuses", "800 points in all"),
        ("hand-and-foot", "turn", "Draw two cards"),
        ("hand-and-foot", "going-out", "“Clean book” at least twice and “Dirty book” at least twice"),
        ("burraco", "going-out", "may not go out by discarding a wild"),
        ("burraco", "second-hand", "only one pot"),
        ("rummikub", "scoring", "Ann scores 61, Bob scores −19 and Cy scores −42"),
        ("rummikub", "laying-off", "rearrange the table"),
        ("indian-pool", "idea", "stay hidden"),
        ("indian-pool", "scoring", "Ann scores 0, Bob scores 25 and Cy scores 12"),
        ("indian-pool", "winning", "101 or more puts you out"),
        ("500", "partners", "can also be played by partners"),
    ],
)
def test_a_book_teaches_what_is_particular_to_its_game(game, chapter, says):
    assert says in words(game, chapter)


@pytest.mark.parametrize(
    ("game", "foreign"),
    [
        ("five-crowns", "sets?|aces?"),
        ("phase-10", "contracts?|suits?|jokers?|aces?|queens?|hearts"),
        ("rummikub", "cards?|sets?|hands?|suits?|stock|discard pile|aces?"),
        ("canasta", "runs? (is|may|of)|in a run"),
    ],
)
def test_a_book_keeps_to_its_games_own_words(game, foreign):
    book = write_book(read_rules(game))
    chapters = [chapter for chapter in book.chapters if chapter.anchor != "words"]
    texts = [said.text for chapter in chapters for said in chapter.statements]
    texts += [block.text for chapter in chapters for block in chapter.blocks if isinstance(block, CardExample)]
    texts += [said.text for panel in book.card for said in panel.lines]
    assert [text for text in texts if re.search(rf"(?i)\b({foreign})\b", text)] == []


@pytest.mark.parametrize("key", presets())
def test_every_drawn_card_is_of_the_games_pack(key):
    rules = read_rules(key)
    blocks = [block for chapter in write_book(rules).chapters for block in chapter.blocks]
    cards = [card for block in blocks if isinstance(block, CardExample) for group in block.groups for card in group]
    assert [card for card in cards if card.pack is not rules.cards or card not in rules.cards.faces] == []


def test_a_familys_own_words_are_not_translated_and_their_articles_agree():
    ours = {"preset": "rummikub", "notes": "Set the cards out.", "own_words": {"set": "army"}}
    assert "Set the cards out." in words(ours, "notes")
    assert "An army is three or four tiles" in words(ours, "sets")


@pytest.mark.parametrize(
    ("game", "query", "says"),
    [
        ("five-crowns", "what is a book", "A book is"),
        ("five-crowns", "set", "A book is"),
        ("phase-10", "what does a skip do", "loses their next turn"),
        ("phase-10", "hitting", "called hitting"),
        ("phase-10", "phase 8", "one colour"),
        ("canasta", "when is the pile frozen", "natural pair"),
        ("canasta", "what is a canasta", "seven or more"),
        ("canasta", "how many points for the first meld", "to open"),
        ("hand-and-foot", "what is a book", "seven or more"),
        ("hand-and-foot", "when do I pick up my foot", "pick up your foot"),
        ("rummikub", "can I move tiles on the table", "rearrange"),
        ("rummikub", "initial meld", "30 points"),
        ("indian-pool", "pure sequence", "pure"),
        ("indian-pool", "can I rejoin", "come back"),
    ],
)
def test_search_knows_each_games_words(game, query, says):
    assert says in search(read_rules(game), query)[0].text


def test_comparing_finds_differences_of_rule_and_not_of_wording():
    found = {each.title: each for each in compare(read_rules("five-crowns"), read_rules("three-thirteen"))}
    assert "Jokers count 50." in found["Scoring"].here
    assert not [line for each in found.values() for line in each.here if line.startswith("Book:")]
