"""Reading a pack of numbers and colours: "7r", "red 7 8 9", "two blue 12s", "5 to 8 in green", "a wild".

Words become cards a clause at a time. A colour covers the numbers after it, or in a clause that ends with a
colour, those before it.
"""

import re
from collections.abc import Iterator
from functools import cache

from scorekeeper.rummy.cards import JOKER_RANK, SKIP_RANK, Card, Pack
from scorekeeper.rummy.errors import NotationError
from scorekeeper.rummy.words import plural

from .tokens import END, NUMBER_WORDS, SMALL_WORDS, Token, shown, words_in

_RUN_TOGETHER = re.compile(r"\d\d?[a-z●■▲◆]", re.IGNORECASE)


def read_numbered(text: str, pack: Pack) -> list[Card]:
    words = words_in(text)
    found = [token for pair in zip(words, [*words[1:], ""], strict=False) for token in _read(*pair, pack)]
    return [pack.card(rank, suit) for clause in _clauses(found) for rank, suit in _cards(clause, pack)]


@cache
def _vocabulary(pack: Pack) -> dict[str, Token]:
    """Give the words for a numbered pack. Numbers that it lacks are included, so that a refusal can name the card."""
    known = SMALL_WORDS | {"a": Token("the"), "in": Token("of")}
    known |= {str(number): Token("count", number=number) for number in range(14, 100)}
    for rank, word in enumerate(NUMBER_WORDS, 1):
        known[word], known[str(rank)] = Token("rank", rank, number=rank, spoken=True), Token("rank", rank, number=rank)
        known |= dict.fromkeys((plural(word), f"{word}'s", f"{rank}s", f"{rank}'s"), Token("plural", rank))
        for suit in pack.suits:
            for mark in (suit, pack.symbols[suit], pack.suit_names[suit]):
                known[f"{rank}{mark}"] = known[f"{mark}{rank}"] = Token("rank", rank, suit)
    for suit, name in pack.suit_names.items():
        known |= dict.fromkeys((suit, pack.symbols[suit], name, name + "s"), Token("colour", suit=suit))
    if "yellow" not in known:  # orange tiles look yellow in many sets
        known |= {word.replace("orange", "yellow"): token for word, token in known.items() if "orange" in word}
        known |= {f"{rank}y": known[f"{rank}o"] for rank in pack.ranks.values()} | {"y": known["o"]}
    for rank, word in ((JOKER_RANK, "joker"), (JOKER_RANK, "wild"), (JOKER_RANK, "wildcard"), (SKIP_RANK, "skip")):
        known[word], known[word + "s"] = Token("rank", rank), Token("plural", rank)
    return known | {"w": known["wild"]}


def _read(word: str, following: str, pack: Pack) -> list[Token]:
    known, key = _vocabulary(pack), word.lower()
    if key in ("card", "tile", "cards", "tiles"):  # as in "a wild card"
        return []
    if following.lower() in ("cards", "tiles") and key + "s" in known:
        key += "s"
    if key in ("to", "too", "for") and known.get(following.lower(), END).kind == "plural":
        key = "four" if key == "for" else "two"
    if key in known:
        return [known[key]._replace(text=word)]
    parts = _RUN_TOGETHER.findall(key) if key.strip("*") else list(key)
    if "".join(parts) == key and all(known.get(part, END).kind == "rank" for part in parts):
        return [known[part]._replace(text=part) for part in parts]
    raise _not_of_pack(word, pack)


def _not_of_pack(word: str, pack: Pack) -> NotationError:
    colours = ", ".join(f"{suit} for {name}" for suit, name in pack.suit_names.items())
    return NotationError(f"“{shown(word)}” is not a {pack.card_noun} in this game. Write 7r or “red 7”: {colours}.")


def _is_number(token: Token) -> bool:
    """Whether it is a card that a colour may go with."""
    return token.kind in ("rank", "plural") and JOKER_RANK < token.rank < SKIP_RANK and not token.suit


def _clauses(tokens: list[Token]) -> Iterator[list[Token]]:
    """Split words into clauses, at a pause, an "a" or a count, but not in a list such as "red, blue and black 7s"."""
    clause: list[Token] = []
    for place, token in enumerate(tokens):
        if token.kind == "the" and clause and clause[-1].kind == "to":
            continue
        if token.kind not in ("break", "the"):
            clause.append(token)
        elif not _lists_colours(clause, tokens, place):
            yield from _parted_at_counts(clause)
            clause = []
    yield from _parted_at_counts(clause)


def _lists_colours(clause: list[Token], tokens: list[Token], pause: int) -> bool:
    if not clause or clause[-1].kind != "colour":
        return False
    after = [*(token for token in tokens[pause : pause + 5] if token.kind not in ("break", "the")), END]
    if after[0].kind != "colour":
        return False
    stands_alone = not _is_number(tokens[min(tokens.index(after[0], pause) + 1, len(tokens) - 1)])
    return stands_alone or not any(map(_is_number, clause))


def _parted_at_counts(clause: list[Token]) -> Iterator[list[Token]]:
    """Start a new clause at each count, such as the "two" of "two red 7s"."""
    start = place = 0
    while place < len(clause):
        token, end = clause[place], place + 1
        while end < len(clause) and clause[end].kind in ("of", "colour"):
            end += 1
        named = clause[end] if end < len(clause) else END
        if token.number and (named.kind == "plural" or _counts_one(clause, place, end)):
            stop = len(clause) if all(each.kind in ("of", "colour") for each in clause[end + 1 :]) else end + 1
            yield clause[start:place]
            yield [token._replace(kind="count"), *clause[place + 1 : stop]]
            start = place = stop
        else:
            place += 1
    yield clause[start:]


def _counts_one(clause: list[Token], place: int, end: int) -> bool:
    """Whether a 1 is a count, as in "one wild", and not a card, as in "1 wild" or "one two three"."""
    token = clause[place]
    if token.number != 1 or not token.spoken or end >= len(clause) or clause[end].kind != "rank":
        return False
    if end > place + 1:
        return clause[-1].kind != "colour"
    rest = clause[end + 1 :]
    goes_on = bool(rest) and _is_number(rest[0]) and rest[0].text.lower() != "one"
    if goes_on and not any(each.kind == "plural" for each in rest[:3]):
        if _is_number(clause[end]):
            return False
    elif not (_is_number(clause[end]) and clause[end].rank == 2):
        return True
    said = f"{token.text} {clause[end].text}"
    raise NotationError(f"Is “{said}” one card or two? Write “a {clause[end].text}” or “1, {clause[end].text}”.")


def _cards(clause: list[Token], pack: Pack) -> Iterator[tuple[int, str]]:
    count = clause[0] if clause and clause[0].kind == "count" else None
    items = _coloured([token for token in clause[bool(count) :] if token.kind != "of"], pack)
    if count and not items:
        raise _not_of_pack(count.text, pack)
    place = 0
    while place < len(items):
        token, suits = items[place]
        if token.kind == "to" or (place + 1 < len(items) and items[place + 1][0].kind == "to"):
            yield from _range(items[place : place + 3])
            place += 3
            continue
        if token.kind == "count":
            raise _not_of_pack(token.text, pack)
        if token.kind == "plural" and not count and len(suits) < 2:
            raise NotationError(f"How many “{token.text}”? Put a number first, as in “two {token.text.lower()}”.")
        if count and len(suits) > 1 and count.number != len(suits):
            raise NotationError(f"That is {count.number} “{token.text}”, but {len(suits)} colours.")
        copies = count.number if count and len(suits) < 2 else 1
        yield from [(token.rank, suit) for suit in suits or [""]] * copies
        place += 1


def _coloured(clause: list[Token], pack: Pack) -> list[tuple[Token, list[str]]]:
    """Pair each word that is not a colour with the colours that go with it."""
    marks = [token for token in clause if token.kind == "colour" or _is_number(token)]
    colours = [token for token in marks if token.kind == "colour"]
    if colours and len(colours) == len(marks):
        raise NotationError(
            f"“{colours[0].text}” needs a number with it, as in “{pack.suit_names[colours[0].suit]} 7”."
        )
    trailing = bool(colours) and marks[-1].kind == "colour"
    if colours and trailing == (marks[0].kind == "colour"):
        raise NotationError(f"Which number is “{colours[-1].text}”? Put commas between the {pack.card_noun}s.")
    items, suits, fresh = [], list[str](), True
    for token in reversed(clause) if trailing else clause:
        if token.kind == "colour":
            suits = [token.suit] if fresh else [token.suit, *suits] if trailing else [*suits, token.suit]
        else:
            items.append((token, suits if _is_number(token) else [token.suit]))
        fresh = token.kind != "colour"
    return items[::-1] if trailing else items


def _range(items: list[tuple[Token, list[str]]]) -> list[tuple[int, str]]:
    ends = [token.rank for token, _ in items[::2] if token.kind == "rank" and JOKER_RANK < token.rank < SKIP_RANK]
    suits = {suit for _, each in items for suit in each} - {""}
    if len(set(ends)) != 2 or len(suits) > 1:
        link = next(token for token, _ in items if token.kind == "to")
        raise NotationError(f"“{link.text}” goes between the two ends of a run in one colour, as in “5r to 8r”.")
    step = 1 if ends[0] < ends[1] else -1
    return [(rank, "".join(suits)) for rank in range(ends[0], ends[1] + step, step)]
