import pytest
from hypothesis import given
from hypothesis import strategies as st

from scorekeeper.store.access.codes import CODE_ALPHABET, CODE_SLIPS, LINK_SLIPS, in_groups, read_secret
from scorekeeper.store.errors import StoreError
from scorekeeper.store.keys import ALPHABET

LINK = "0123456789abcdefghjkmnpqrv"


@pytest.mark.parametrize(
    "typed",
    [
        "k7m2q0",
        "K7M 2Q0",
        " k7m-2q0.\n",
        "K 7 M 2 Q 0",
        "K7M\u00a02QO",
        "\ufeffK7M–2Q0\u200b",
        "“k7n zqo”",
        "Ｋ７Ｍ２Ｑ０",
        "K seven M two Q zero",
    ],
)
def test_a_code_is_read_however_it_is_typed(typed):
    assert read_secret(typed) == "k7m2q0"


@pytest.mark.parametrize(
    "typed",
    [
        LINK,
        "0123 4567 89AB CDEF GHJKM NPQRV",
        "OI23-4567-89ab-cdef\r\nghjkm-npqru",
        "Ol23 4567 89AB CDEF GHJKM NPQRV",
        f"/join/{LINK}",
        f"http://192.168.1.5:8000/join/{LINK}",
        f"HTTPS://CARDS.EXAMPLE/RUMMY/JOIN/{LINK.upper()}/",
        f"Come and play! <https://cards.example/join/{LINK}?from=chat>, love from Ann",
        f"cards.example/join/{LINK[:10]}\n{LINK[10:]}",
        f"https://mail.example/?url=https%3A%2F%2Fcards.example%2Fjoin%2F{LINK}&data=5",
        f"[http://cards.example/join/{LINK}](http://cards.example/join/{LINK})",
    ],
)
def test_a_link_is_read_however_it_is_pasted_or_typed(typed):
    assert read_secret(typed) == LINK


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        (" ", "Type a game’s code"),
        ("K7M 2Q", "That has 5"),
        (LINK[:-1], "That has 25"),
        (f"http://cards.example/join/{LINK[:6]}", "isn’t whole"),
        (f"http://cards.example/join/{LINK}x", "isn’t whole"),
        (f"/join/{LINK} /join/{LINK[::-1]}", "more than one link"),
        ("http://cards.example/games/0123456789abcdef", "a page’s address"),
        ("К7М 2Q0", "letters A to Z"),
        ("x" * 2001, "2,000 characters"),
    ],
)
def test_what_is_no_code_or_link_is_refused_with_the_cause(typed, cause):
    with pytest.raises(StoreError, match=cause):
        read_secret(typed)


@given(st.text(CODE_ALPHABET, min_size=6, max_size=6) | st.text(ALPHABET, min_size=26, max_size=26))
def test_what_is_shown_reads_back_the_same(secret):
    assert read_secret(" ".join(in_groups(secret))) == secret


def test_forgiving_a_slip_never_turns_one_secret_into_another():
    assert CODE_ALPHABET.translate(CODE_SLIPS) == CODE_ALPHABET
    assert ALPHABET.translate(LINK_SLIPS) == ALPHABET
