"""The books of games with other packs, partners, openings and knock-outs."""

import re

import pytest

from scorekeeper.book import write_book
from scorekeeper.book.blocks import Example
from scorekeeper.book.table_card import compare
from scorekeeper.rummy.rules.document import read_rules
from scorekeeper.rummy.rules.presets import presets
from tests.book.test_book import words


@pytest.mark.parametrize(
    ("game", "chapter", "says"),
    [
        ("five-crowns", "need", "116 cards"),
        ("phase-10", "need", "108 cards"),
        ("phase-10", "rounds", "7 cards of one colour"),
        ("phase-10", "laying-off", "called hitting"),
        ("canasta", "going-out", "twice with 2 players, and once with 3 or more players"),
        ("canasta", "bonuses", "800 in all"),
        ("hand-and-foot", "going-out", "“Dirty book” at least twice"),
        ("burraco", "second-hand", "only one pot"),
        ("rummikub", "scoring", "Ann scores 61. Bob scores −19. Cy scores −42."),
        ("indian-pool", "scoring", "Ann scores 0. Bob scores 25. Cy scores 12."),
    ],
)
def test_a_book_teaches_what_is_particular_to_its_game(game, chapter, says):
    assert says in words(game, chapter)


@pytest.mark.parametrize(
    ("game", "foreign"),
    [
        ("five-crowns", "sets?|aces?"),
        ("phase-10", "contracts?|suits?|jokers?|aces?|queens?|hearts"),
        ("rummikub", "cards?|(?<!2 )(?<!A )sets?|hands?|suits?|stock|discard pile|aces?"),
        ("canasta", "runs? (is|may|of)|in a run"),
    ],
)
def test_a_book_keeps_to_its_games_own_words(game, foreign):
    book = write_book(read_rules(game))
    chapters = [chapter for chapter in book.chapters if chapter.anchor != "words"]
    texts = [said.text for chapter in chapters for said in chapter.statements]
    texts += [block.caption for chapter in chapters for block in chapter.blocks if isinstance(block, Example)]
    texts += [said.text for panel in book.card for said in panel.lines]
    assert [text for text in texts if re.search(rf"(?i)\b({foreign})\b", text)] == []


@pytest.mark.parametrize("key", presets())
def test_every_drawn_card_is_of_the_games_pack(key):
    rules = read_rules(key)
    blocks = [block for chapter in write_book(rules).chapters for block in chapter.blocks]
    cards = [card for block in blocks if isinstance(block, Example) for group in block.groups for card in group]
    assert [card for card in cards if card.pack is not rules.cards or card not in rules.cards.faces] == []


def test_a_familys_own_words_are_not_translated_and_their_articles_agree():
    ours = {"preset": "rummikub", "notes": "Set the cards out.", "own_words": {"set": "army"}}
    assert "Set the cards out." in words(ours, "notes")
    assert "An army is 3 tiles" in words(ours, "sets")


def test_comparing_finds_differences_of_rule_and_not_of_wording():
    found = {each.title: each for each in compare(read_rules("five-crowns"), read_rules("three-thirteen"))}
    assert "Jokers count 50." in found["Scoring"].here
    assert not [line for each in found.values() for line in each.here if line.startswith("A book is")]
