import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scorekeeper.rummy.cards import DECK, JOKER, RANKS, STANDARD, Card, write_cards
from scorekeeper.rummy.cards.notation import read_cards, read_melded_cards
from scorekeeper.rummy.errors import NotationError

WORDS = "joker ace two three four five six seven eight nine ten jack queen king"
seeded = settings(derandomize=True, deadline=None, max_examples=150, database=None)
hands = st.lists(st.sampled_from([*DECK, *[JOKER] * 6, *map(Card, RANKS.values()), *[Card(1)] * 6]), max_size=14)


def table(text):
    return [tuple(part.strip() for part in line.split("=>")) for line in text.strip().splitlines()]


@pytest.mark.parametrize(
    ("typed", "plain"),
    table("""
    kH 5D aS JOKER => Kh 5d As joker
    Th t => 10h 10
    K♥ 10♠\ufe0f 5♦\ufe0e A♣ => Kh 10s 5d Ac
    K❤\ufe0f 7♤ 🔟♢ 🃏 🂽 🃑 => Kh 7s 10d joker Qh Ac
    K♥10♠A♣ => Kh 10s Ac
    ♥K ♠10 5 => Kh 10s 5
    AhKs10d => Ah Ks 10d
    K h, 10-S, Q of ♦ => Kh 10s Qd
    K,5, A => K 5 A
    9-10–J—Q => 9 10 J Q
    K; 5 / A + 7 & 8. => K 5 A 7 8
    "K 5" (A) '7' => K 5 A 7
    jk * J ** => joker joker J joker joker
    \ufeffK\u00a05\u200bA\u200e => K 5 A
    Ｋｈ １０ => Kh 10
    the king of hearts, two fives and a joker => Kh 5 5 joker
    Ace of spades and three queens. => As Q Q Q
    two of clubs, two twos => 2c 2 2
    two three fives => 2 5 5 5
    a deuce, a trey and a knave => 2 3 J
    2 King's, 3 6’s and two sixes => K K 6 6 6 6 6
    11 jokers => joker joker joker joker joker joker joker joker joker joker joker
    one king one five two aces => K 5 A A
    1 joker => joker
    a pair of eights and a couple of 9s => 8 8 9 9
    two 5s and three 10s => 5 5 10 10 10
    2 5s => 2 5s
    two, 5s => 2 5s
    I have an eight and another eight => 8 8
    to of clubs, for kings, ate of spades => 2c K K K K 8s
    five hearts queen spade => 5h Qs
    two fives of hearts => 5h 5h
    five of hearts, clubs and spades => 5h 5c 5s
    two kings of hearts and clubs, ace => Kh Kc A
    two red aces and the black queen of spades => A A Qs
    No cards. =>
    """),
)
def test_what_people_type_or_dictate_reads_as_the_plain_form(typed, plain):
    assert write_cards(read_cards(typed)) == plain


@pytest.mark.parametrize(
    ("typed", "plain"),
    table("""
    A joker => A joker
    a joker 2 q => A joker 2 Q
    a 2 3 => A 2 3
    a 5 => A 5
    a 2 3, 5 5 5 => A 2 3 5 5 5
    a, joker => A joker
    A K and Q => A K Q
    king A queen => K A Q
    A two fives => A 5 5
    a of spades => As
    five and an A => 5 A
    a joker => joker
    K, 5, a joker => K 5 joker
    A king. A five. => K 5
    A joker and two fives => joker 5 5
    A 7 of hearts => 7h
    A 5 and a 7 => 5 7
    A 5, a 7 => 5 7
    A 5, K => A 5 K
    a K and a Q => K Q
    A KING AND A JOKER => K joker
    """),
)
def test_the_words_around_it_say_whether_a_is_an_ace(typed, plain):
    assert write_cards(read_cards(typed)) == plain


@pytest.mark.parametrize(
    ("typed", "plain"),
    table("""
    five, six and seven of hearts => 5h 6h 7h
    two 9 10 joker queen of clubs => 2 9c 10c joker Qc
    ace king queen of spades => As Ks Qs
    queen, five of hearts => Q 5h
    queen, king of hearts => Q Kh
    5 6 7h => 5 6 7h
    """),
)
def test_a_spoken_suit_covers_a_run_and_nothing_else(typed, plain):
    assert write_cards(read_cards(typed)) == plain


@pytest.mark.parametrize(
    ("typed", "named"),
    table("""
    K zz 5 => “zz” is not a card
    K 11h => “11h”
    K 11 => “11”
    55 => “55” is not a card. Put a space
    QJK => Put a space
    task => “task”
    1 2 3 => Write A for an ace
    one two three => “one”
    5h to 8s => “to”
    5 to 5 => “to”
    joker to 5 => “to”
    5 through => “through”
    5*2 => “5*2”
    **9h** => Put a space
    fives => How many “fives”
    0 kings => “0”
    two hearts clubs => “clubs” needs a card
    hearts => “hearts” needs a card
    ♥K 5♠ => “♥” needs a card
    king of => needs a suit
    joker of hearts => no suit
    three fives of hearts and clubs => 2 suits
    red ace of spades => Spades are not “red”
    king and the => “the”
    two 5s 6s 7s => reads two ways
    A 5 and 7 => one card or two
    A joker. => one card or two
    k, a 5 => one card or two
    a 2 3 of hearts => one card or two
    low ace => only for an ace melded
    low five => Only an ace
    """),
)
def test_what_is_unknown_or_reads_two_ways_is_named(typed, named):
    with pytest.raises(NotationError, match=named.replace("*", r"\*")):
        read_cards(typed)


@pytest.mark.parametrize(
    ("typed", "others", "low_aces"),
    [
        ("low ace", "", 1),
        ("Low A 2 3", "2 3", 1),
        ("a low ace of hearts and a king", "K", 1),
        ("two low aces, high ace", "A", 2),
        ("A (low) 5", "5", 1),
        ("ace low ace", "A", 1),
        ("Ah 2h 3h", "Ah 2h 3h", 0),
    ],
)
def test_a_melded_ace_may_be_called_low(typed, others, low_aces):
    found = read_melded_cards(typed)
    assert write_cards(card for card, ace in found if ace != "low") == others
    assert [ace for _, ace in found].count("low") == low_aces


def test_sixty_cards_is_the_most():
    assert len(read_cards("the queen of diamonds, and " * 60)) == 60
    for text in ("K " * 61, "61 kings", "K" * 100_000):
        with pytest.raises(NotationError, match="60"):
            read_cards(text)


@seeded
@given(hands, st.sampled_from([" ", ", ", "-", "\t"]), st.sampled_from([str, str.upper, str.lower]))
def test_case_and_separators_never_change_a_hand(cards, separator, case):
    text = case(separator.join(map(str, cards)))
    if text.split() != ["a", "joker"] and text != "a-joker":
        assert read_cards(text) == tuple(cards)


@seeded
@given(st.lists(st.sampled_from(DECK), min_size=1, max_size=14), st.sampled_from(["", "the ", "a "]))
def test_any_hand_can_be_dictated(cards, article):
    said = [f"{article}{WORDS.split()[card.rank]} of {STANDARD.suit_names[card.suit]}" for card in cards]
    assert read_cards(" ".join(said).capitalize() + ".") == tuple(cards)


@seeded
@given(
    st.lists(
        st.sampled_from(["a", "A", "of", "two", "5s", "low", "red", "pair", "♥", ",", "1", "*"]) | st.text(max_size=3)
    )
)
def test_any_text_is_read_or_refused(words):
    try:
        cards = read_cards(" ".join(words))
    except NotationError as refusal:
        assert str(refusal).isprintable()
    else:
        assert read_cards(write_cards(cards)) == cards


@pytest.mark.parametrize(
    ("text", "cards"),
    [
        ("5h..8h", "5h 6h 7h 8h"),
        ("8h to 5h K", "8h 7h 6h 5h K"),
        ("5 through 8 of hearts", "5h 6h 7h 8h"),
        ("the jack to the ace of clubs", "Jc Qc Kc Ac"),
        ("a to 4", "A 2 3 4"),
        ("5h. 8h", "5h 8h"),
    ],
)
def test_a_range_is_every_card_between_its_ends(text, cards):
    assert write_cards(read_cards(text)) == cards


def test_a_dash_is_two_cards_unless_someone_can_be_asked():
    for text in ("5h-8h", "K 5♥ – 8♥", "5h...8h"):
        assert write_cards(read_cards(text)).endswith("5h 8h")
        with pytest.raises(NotationError, match="or a run of 4"):
            read_cards(text, counts=True)
    for text in ("5h-6h", "5h-8s", "5h-7h-9h", "5-8"):
        assert len(read_cards(text, counts=True)) == text.count("-") + 1
