"""The two words that read both ways: "a" (an ace, or "a king") and "5s" (a spade, or "two 5s").

The words around them settle it. Where they don't, the text is refused.
"""

from collections.abc import Mapping

from scorekeeper.rummy.cards import ACE, Card
from scorekeeper.rummy.errors import NotationError

from .tokens import END, RANK_WORDS, Token, plural_word


class _Style:
    """How the whole text is written."""

    def __init__(self, tokens: list[Token]) -> None:
        self.in_capitals = all(token.text == token.text.upper() for token in tokens)
        self.spoken = any(token.spoken for token in tokens)
        self.has_and = any(map(_is_and, tokens))
        self.typed = any(map(_is_shorthand, tokens)) and not any(token.text == "a" for token in tokens)
        self.items = {place for place, token in enumerate(tokens) if _is_a(token) and _opens_item(tokens, place)}


def settle(tokens: list[Token]) -> list[Token]:
    tokens = _settle_plurals(tokens)
    if not any(map(_is_a, tokens)):
        return tokens
    style = _Style(tokens)
    return [
        Token("the", text=token.text) if _is_a(token) and _is_article(tokens, place, style) else token
        for place, token in enumerate(tokens)
    ]


def settle_figures(tokens: list[Token], values: Mapping[Card, int], *, plain: bool) -> list[Token]:
    """Decide which figures are counts. In "2 kings, 3 4s" the 3 is one, but "3 4s" alone can be read in two ways."""
    lettered = [place for place, token in enumerate(tokens) if token.kind == "rank" and token.suit]
    if plain:  # the pad gives a suit wherever it changes the value
        lettered = [place for place in lettered if Card(tokens[place].rank) in values]
    counted = [place for place in lettered if tokens[place].suit == "s" and _at(tokens, place - 1).number > 1]
    figures = [place for place in counted if not tokens[place - 1].spoken]
    gives_suits = counted != lettered
    if plain and gives_suits:
        return tokens
    counts_others = counted != figures or any(token.kind == "plural" for token in tokens)
    settled = list(tokens)
    for place in figures:
        figure, token = tokens[place - 1 : place + 1]
        opens_phrase = _at(settled, place - 2).kind in ("break", "plural") or place - 2 in counted
        if figure.kind == "rank" and (gives_suits or not counts_others or not opens_phrase):
            several = f"{RANK_WORDS[figure.number]} {plural_word(token.rank)}"
            raise NotationError(
                f"Is “{figure.text} {token.text}” {several}, or the {figure.text} and the "
                f"{Card(token.rank, 's').pretty}? Write “{several}” or “{figure.text}, {token.text}”."
            )
        settled[place] = Token("plural", token.rank, spoken=True, text=token.text)
    return settled


def _settle_plurals(tokens: list[Token]) -> list[Token]:
    """Decide whether "5s" is a plural. A spelt-out number makes it one, unless other cards have letters for suits."""
    lettered = [place for place, token in enumerate(tokens) if token.kind == "rank" and token.suit]
    settled = list(tokens)
    plurals = {place: count for place in lettered if tokens[place].suit == "s" and (count := _count(tokens, place))}
    for place, count in plurals.items():
        token = tokens[place]
        if count.kind == "rank" and len(plurals) < len(lettered):
            raise NotationError(
                f"“{count.text} {token.text}” reads two ways. For {count.number} of that card, write “{count.text} "
                f"{token.text[:-1]}’s”. For the {Card(token.rank, 's').pretty}, put a comma before it."
            )
        settled[place] = Token("plural", token.rank, spoken=True, text=token.text)
    return settled


def _count(tokens: list[Token], place: int) -> Token | None:
    """Read a count, such as the "two" of "two 5s", or the "pair" of "a pair of 5s"."""
    before = _at(tokens, place - 1)
    if before.kind == "of" and _at(tokens, place - 2).kind == "count":
        before = tokens[place - 2]
    return before if before.spoken and before.number > 1 else None


def _is_article(tokens: list[Token], place: int, style: _Style) -> bool:
    word, before = tokens[place].text, _at(tokens, place - 1)
    following, after = _at(tokens, place + 1), _at(tokens, place + 2)
    if following.kind in ("break", "of", "suit", "the", "to") or before.kind in ("low", "high", "the", "colour"):
        return False
    if _is_a(following) or (following.number and after.kind == "plural"):
        return False

    # Dictation gives a capital only to the start of a sentence, so a capital anywhere else is an ace.
    starts_sentence = before.text in ("", ".", "!", "?", "\n")
    if word == "A" and not starts_sentence and not style.in_capitals:
        return False
    if following.spoken:
        return True
    if following.kind in ("low", "high"):
        return after.kind == "rank" and after.rank == ACE

    # What follows is a figure, a letter or "joker", as in both "a 5 and a 7" and "a 5 7".
    if word == "A" and style.typed:
        return False
    if not style.spoken and not style.has_and:
        if before.kind != "break" or after.kind != "break":
            return False
        if word == "a" and following.text.lower() == "joker":
            return True
        if len(tokens) == 2:
            return False
    ends_phrase = after.kind in ("break", "suit", "the") or after.text == "a" or after.spoken
    like_a_list = _is_and(before) or any(item != place for item in style.items)
    if ends_phrase and (style.spoken or like_a_list):
        return True
    raise NotationError(
        f"Is “{word} {following.text}” one card or two? Write “ace {following.text}” or just “{following.text}”."
    )


def _opens_item(tokens: list[Token], place: int) -> bool:
    """Whether one card follows this word, with a pause before and after: "…, a 7, …"."""
    return [_at(tokens, place + step).kind for step in (-1, 1, 2)] == ["break", "rank", "break"]


def _is_and(token: Token) -> bool:
    return token.kind == "break" and token.text.isalpha()


def _is_a(token: Token) -> bool:
    return token.kind == "rank" and token.text in ("a", "A")


def _is_shorthand(token: Token) -> bool:
    """Whether this is something that dictation never writes, such as K, 5h, jk or ♥."""
    if token.kind not in ("rank", "suit") or token.spoken or _is_a(token):
        return False
    return not token.text.isdigit() and token.text.lower() != "joker"


def _at(tokens: list[Token], place: int) -> Token:
    return tokens[place] if 0 <= place < len(tokens) else END
