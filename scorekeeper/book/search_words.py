"""How the search reads a question and the book alike, and the words in which players ask about each rule."""

import re

from scorekeeper.rummy.words import NUMBERS

FILLER = frozenset(
    re.findall(
        r"\w+",
        """a about allow allowed am an and are at be can could did do does for from get gets got had happen happens has
        have how i if im in into is it its ive just may me mean means must my of ok okay on or our please rule rules
        should so some that the their them then there they this to us was we were what when where which who will with
        would you your""",
    )
)
ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")
# Words and phrases that are taken as one word. Each sees what those above it have left.
SAME = {
    "anyone": r"(someone|somebody|anybody|everyone) else's|other (people|player)s?'s?|opponent's",
    "player": r"people|persons?|of us",
    "nobody": r"no[ -]one",
    "someone": r"somebody",
    "opponent": r"other player",
    "empty": r"(run|runs|ran|running) out|used up|exhausted|no (more )?cards left|no more cards|nothing left",
    "gofirst": r"(go|goes|going|plays?) first|first turn|who (starts|begins|leads)",
    "go": r"going|goes|gone|went",
    "goout": r"(go|get) out",
    "godown": r"(go|come|get|i'm|am|are|is) down",
    "layoff": r"(lay|lays|laying|laid) off|lay-off",
    "take": r"pick(s|ed|ing)? up|picks?|picked|took|taken|grab",
    "discard": r"thr[oe]wn? ((a|the|one|my) card |it )?(away|out)",
    "throw": r"thrown|threw",
    "turnup": r"turn(ed|s)? (up|over)|flipped|upcard",
    "touch": r"side by side|next to each other|adjacent",
    "lay": r"laid|put",
    "sit": r"skip(ped)?(?= (a|one|the) (round|hand))|sat",
    "frozen": r"freez\w+",
    "many": r"how many(?! points)|how often|number of",
    "count": r"how many points|worth|values?|points?|costs?|how much|scor(e|es|ed|ing)",
    "2": r"deuces?|twos|two(?= player)",
    "buy": r"bought",
    "deal": r"dealt|dealer",
    "win": r"won|winner",
    "late": r"latecomer",
    "corner": r"wrap|wraparound",
    "jack": r"knaves?",
    "tie": r"tied|level|equal",
    "shuffle": r"reshuffl\w+",
    "last": r"final",
    "end": r"over|finish(es|ed)?",
    "other": r"others|else",
    "swap": r"exchange|trade|replac\w+|substitute",
    "limit": r"maximum|max|at most",
    "least": r"minimum|fewest|smallest|shortest",
    "match": r"same",
    "differ": r"different",
    "clockwise": r"direction|which way|anti-?clockwise|counter-?clockwise",
    "nothing": r"zero|negative|minus",
    "aim": r"object(ive)?|goal|purpose",
    **{str(number): word for number, word in enumerate(NUMBERS) if number > 2},
}
# What players ask about a setting, in words that its sentence may not use.
ASKED = {
    "name": "aim of the game, how to play",
    "players": "how many players can play, 2 players, 3 players",
    "players.starts": "who goes first, who starts, clockwise, order",
    "decks": "how many decks need use, how many jokers",
    "jokers": "use jokers",
    "deal": "how many cards deal each player, hand size",
    "next_dealer": "deals next, turn to deal",
    "wild_upcard": "first card turned up joker",
    "take_discards": "take the pile, whole pile, take more than one discard, several",
    "throw_back": "discard the same card just took",
    "melds_per_turn": "how many melds at once",
    "set_min": "how many cards in a set, big, minimum, pair",
    "set_suits": "same suit, identical duplicate cards",
    "run_min": "how many cards in a run, long, minimum",
    "run_suits": "same suit, mix suits, colour",
    "ace": "ace high or low, round the corner, queen king ace 2 3 run",
    "wild": "which cards wild, jokers wild",
    "wild_limit": "how many jokers in a run, how many wilds in a set, limit",
    "min_naturals": "all jokers, only wilds, real card",
    "wilds_touch": "jokers together in a row",
    "progress": "don't make contract, miss fail repeat",
    "contract_sizes": "extra more cards than contract, bigger",
    "same_rank_sets": "both two sets same number",
    "same_suit_runs": "both two runs same suit",
    "buying": "take a card not my turn",
    "buy_penalty": "how many extra cards, cost",
    "buy_limit": "how many buys, many times buy, limit",
    "buy_priority": "two players both want same card, priority",
    "buy_when_down": "buy after going down",
    "lay_off": "lay off, add to anyone run set, play on anyone cards, extend",
    "wild_swap": "swap steal take move a joker wild off the table",
    "freed_wild": "keep joker after swap",
    "last_discard": "last discard to go out",
    "last_turn": "others another turn, last turn",
    "empty_stock": "empty stock deck draw pile cards finished, reshuffle",
    "void_scores_nothing": "nobody goes out",
    "target": "score play to, how many points to win, game over, reach pass target, long",
    "tie": "tie same score, draw",
    "late_joiner": "late join new player arrive, middle of game",
    "events": "bonus",
    "partners": "teams, pairs, play with partners",
    "draw": "how many cards draw, take 2",
    "discards": "discard",
    "cut_wild": "which cards wild, cut joker",
    "opening": "first meld, how many points to open, need to go down, least",
    "opening_wilds": "joker count in first meld, open with joker",
    "pile_freezes": "freeze, frozen pile, pack",
    "pile_blocked_by": "block stop the pile, discard",
    "rearranging": "move split break up melds on the table, manipulate",
    "who_is_skipped": "skip card, miss a turn",
    "out_needs": "when go out, need to go out, how many to go out",
    "hand_cap": "limit count, most lose, full count",
    "knock_out": "knocked out, eliminated, game over",
    "rejoin_below": "rejoin, re-enter, buy back in",
    "pure_runs_needed": "no pure run, need run",
}

_SAME = [(re.compile(rf"\b(?:{phrases})(?![\w'])"), word) for word, phrases in SAME.items()]
_NTH_ROUND = re.compile(rf"\b({'|'.join(ORDINALS)}|\d+)(?:st|nd|rd|th)? (?:round|step|contract|hand)\b")
_ROUND_N = re.compile(r"\b(?:round|step|contract|hand|phase) (\d+)\b")


def stems(text: str) -> list[str]:
    """Its words, without those that say nothing. "Round 4" and "the fourth round" are the one word "round4"."""
    text = text.casefold().replace("’", "'")
    text = _NTH_ROUND.sub(lambda nth: f"round {nth[1] if nth[1].isdigit() else ORDINALS.index(nth[1]) + 1}", text)
    for phrases, word in _SAME:
        text = phrases.sub(word, text)
    text = re.sub(r"\b(\d+) +players?\b", r"player\1 player", _ROUND_N.sub(r"round\1", text))
    return [_stem(word) for word in re.findall(r"\w+", re.sub(r"'s\b|'", "", text)) if word not in FILLER]


def _stem(word: str) -> str:
    """Rough, but the same for the question and the book: buys and buying are both "buy"."""
    stem = re.sub(r"(?<=\d)s$|(?<=\w{3})(ing|ed|(?<!s)s)$", "", word)
    return re.sub(r"(?<=\w{3})e$", "", re.sub(r"([npt])\1$", r"\1", stem))
