import pytest

from scorekeeper.rummy.cards.notation import read_cards
from scorekeeper.rummy.rules.decks import copies_warning
from scorekeeper.rummy.rules.document import read_rules


@pytest.mark.parametrize(
    ("game", "players", "cards", "warning"),
    [
        ("crummy", 4, "5h 5h joker joker joker joker", None),
        ("crummy", 4, "5h 5h 5h", "That is 3 of the 5♥, but 2 decks hold only 2."),
        ("crummy", None, "5h 5h 5h 5h 5h 5h", None),
        ("crummy", 2, "K K K Kh Ks", "That is 5 kings, but the deck holds only 4."),
        ("crummy", 2, "joker joker joker", "That is 3 jokers, but the game has only 2."),
        ("gin", 2, "joker", "This game has no jokers."),
    ],
)
def test_only_more_copies_than_the_decks_hold_is_odd(game, players, cards, warning):
    assert copies_warning(read_cards(cards), read_rules(game), players) == warning


def test_a_count_is_never_written_beside_a_figure():
    assert copies_warning(read_cards("6 6 6 6 6"), read_rules("gin")) == "That is 5 sixes, but the deck holds only 4."
