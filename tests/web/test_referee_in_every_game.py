"""The referee, asked inside a real game of each kind, in every round."""

import re

import pytest

from scorekeeper.rummy.cards import write_cards
from scorekeeper.rummy.rules.presets import presets
from scorekeeper.rummy.rules.settings.parts import Round
from scorekeeper.rummy.rules.terms import example_melds
from scorekeeper.rummy.sheet import Hand
from scorekeeper.rummy.sheet.guide import round_guide
from scorekeeper.rummy.sheet.scoring import scoring_of
from tests.cast import NAMES, text_of
from tests.web.test_referee import ask

WITH_CARDS = [key for key, game in presets().items() if scoring_of(game.rules).has_cards]
APART = [key for key in WITH_CARDS if presets()[key].rules.progress == "each_player"]


def tone(page):
    return re.search(r'class="box verdict (\w+)', page.text)[1]


def spoiled(meld, rules, round):
    """The meld with a stranger in place of its first card: natural, and of another suit and a far rank."""
    others = [card for card in rules.cards.suited if not rules.is_wild(card, round) and card.suit != meld[1].suit]
    if len(meld) > 7:  # a run that long leaves no rank far from it
        return (
            (meld[2], *meld[1:])
            if rules.run_suits == "any" and meld[1].suit != meld[2].suit
            else (others[0], *meld[1:])
        )
    return (max(others, key=lambda card: min(abs(card.rank - each.rank) for each in meld)), *meld[1:])


def check_round(home, game, rules, round, whose=""):
    drawn = round_guide(rules, round).examples
    melds = drawn or example_melds(rules, Round(contract="S3", wild_rank=round.wild_rank))
    for meld in melds:
        assert tone(ask(home, game, f"ask=meld{whose}", cards=write_cards(meld))) == "yes", (round, meld)
    wrong = [spoiled(melds[0], rules, round), *melds[1:]]
    assert tone(ask(home, game, f"ask=meld{whose}", cards=write_cards(wrong[0]))) == "no", (round, wrong)
    if drawn:
        # The guide draws the least that such a round takes, and the hand that makes it has more cards.
        made = "open" if round.all_cards and sum(map(len, drawn)) <= (round.deal or 0) else "yes"
        for each, said in ((melds, made), (wrong, "no")):
            text = " / ".join(map(write_cards, each))
            assert tone(ask(home, game, f"ask=contract{whose}", melds=text)) == said, (round, text)
        assert tone(ask(home, game, f"ask=hand{whose}", cards=" ".join(map(write_cards, melds)))) == made, round


def play_round(home, game, number, seats, made):
    facts = {f"{number}.out": 1} | {f"{number}.hand.{seat}": Hand(0, None) for seat in seats}
    return home.enter(game, facts | {f"{number}.made.{seat}": True for seat in made})


@pytest.mark.parametrize("key", WITH_CARDS)
def test_with_the_players_level_it_accepts_the_guides_example_and_refuses_a_spoiled_one(home, key):
    rules = presets()[key].rules
    names = NAMES[: min(3, rules.players[1])]
    game, seats = home.start(key, names), range(1, len(names) + 1)
    for number, round in enumerate(rules.rounds or [Round()], 1):
        assert home.table(game).sheet.current.step == number
        if rules.cut_wild:
            home.enter(game, {f"{number}.cut": "2"})
        check_round(home, game, rules, round)
        play_round(home, game, number, seats, made=seats)


@pytest.mark.parametrize("key", APART)
def test_with_the_players_apart_it_judges_each_by_their_own_contract(home, key):
    rules, game = presets()[key].rules, home.start(key, NAMES[:2])
    for number, round in enumerate(rules.rounds[1:], 1):
        play_round(home, game, number, (1, 2), made=())
        check_round(home, game, rules, round, "&seat=1")
    check_round(home, game, rules, rules.rounds[0], "&seat=2")


@pytest.mark.parametrize(
    ("key", "mode", "cards", "said"),
    [
        ("rummikub", "layoff", {"meld": "4r 5r 6r 7r 8r", "cards": "6r"}, "Yes, it fits if you split the meld"),
        ("rummikub", "layoff", {"meld": "3r 4r 5r 6r", "cards": "6b yellow 6"}, "Yes, they fit if you split the meld"),
        ("rummikub", "layoff", {"meld": "4r 5r 6r 7r", "cards": "6r"}, "has not looked at the rest of the table"),
        ("rummikub", "layoff", {"meld": "4r 5r 6r", "cards": "9b 9k 9y"}, "They don’t fit"),
        ("rummikub", "hand", {"cards": "1r 2r 3r 4r 5r 10b 10k joker"}, "You can open, with melds worth"),
        ("rummikub", "hand", {"cards": "1r 2r 3r 4r 13b 9k joker"}, "the best first melds are worth 15 points"),
        ("burraco", "layoff", {"meld": "joker 5h 6h", "cards": "8h"}, "Yes, it fits"),
        ("burraco", "layoff", {"meld": "2h 3h 4h", "cards": "6h"}, "Yes, it fits"),
        ("burraco", "layoff", {"meld": "4h joker 6h", "cards": "8h"}, "It doesn’t fit"),
        ("500", "layoff", {"meld": "joker 5h 6h", "cards": "8h"}, "It doesn’t fit"),
        ("burraco", "meld", {"cards": "2h 3h 4h 5h 6h 7h 8h"}, "“Clean burraco”"),
        ("burraco", "meld", {"cards": "3h 4h 5h 6h 7h 8h 9h joker"}, "“Semi-clean burraco”"),
        ("burraco", "meld", {"cards": "3h 4h 5h 6h joker 8h 9h 10h"}, "“Dirty burraco”"),
        ("canasta", "meld", {"cards": "K K K K K 2 2"}, "it is a canasta. It counts as “Mixed canasta”"),
        ("canasta", "layoff", {"meld": "K K K K K K", "cards": "K"}, "“Natural canasta”"),
        ("canasta", "opening", {"melds": "K K K / 3s 3c 3s 3c"}, "That doesn’t open"),
        ("indian-pool", "meld", {"cards": "4h 5h 6h"}, "It is a pure run"),
        ("indian-pool", "meld", {"cards": "4h joker 6h"}, "It is not a pure run"),
        ("indian-pool", "hand", {"cards": "Ah 2h 3h 4s 5s 6s 9d 9c 9s Kd Kc Ks joker"}, "That is a winning hand"),
    ],
)
def test_the_ruling_agrees_with_the_book(home, key, mode, cards, said):
    game = home.start(key, NAMES[:2])
    if presets()[key].rules.cut_wild:
        home.enter(game, {"1.cut": "7"})
    assert said in text_of(ask(home, game, f"ask={mode}", **cards))
