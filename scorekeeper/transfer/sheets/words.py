"""The words that head a column or start a row, and what each makes of it."""

import re
from functools import lru_cache
from typing import Literal

from .cells import has_figure, is_away, is_scored, number, plain
from .dates import find_date

Role = Literal["player", "date", "game", "round", "name", "score", "total", "result", "rules", "note", "other"]

# No word here is a common name: Max, Dag and Ronda must be able to play.
HEADINGS: dict[Role, str] = {
    "date": "dates?|day|when|played|played on|date played|(game|play|match) date|date time|timestamp|datum|fecha|data",
    "game": "games?|sessions?|match|sitting|evening|night|week|wk|spiel|partie|partida|partita|spel",
    "round": "rounds?|hands?|deals?|rd|rnd|runde|ronde|manche|rodada",
    "name": "players?|names?|player name|who|person|team|spieler|joueur|jugador|giocatore|speler|nom|nombre|naam",
    "score": "scores?|points?|pts|round score|hand score|punkte|puntos|punti|punten|pontos",
    "result": "result|outcome|won|(is |game )?winners?|won by|who won",
    "rules": "rules|variant|game type|kind of game",
    "note": "notes?|comments?|remarks?|occasion|event|where|location|venue|notiz|bemerkung",
    "other": "|id|no|nr|num|number|row|index|unnamed \\d+|year|month|weekday|time|start|end|duration|minutes"
    "|dealer|dealt|dealt by|cards|cards dealt|contract|goal|melds?|wilds?|wild cards?|jokers?|trump|shuffle|upcard"
    "|losers?|wins|losses|(who )?went out|out|knocker|leader|lead|place|rank|ranking|position|pos|seat"
    "|average|avg|mean|median|best|worst|high(est)?|low(est)?|diff|difference|margin|behind|target|buys|check|count"
    "|table|stakes?|pot|decks?|packs?|bonus(es)?|penalty|penalties|deadwood|(games|rounds|hands) (played|won)"
    "|((no|number) )?of .+|rating|elo|age|season|gin|undercuts?|knocks?|delta|spread|gap|combined|bids?|tricks"
    # The fields of a database: “durationMin”, “number_players”, “bggYear”.
    "|(duration|number|num|avg|average) .+|.+ (duration|difference|diff|margin|year|count|rating|time|players|rate)",
}
TOTAL = re.compile(
    r"\b((sub ?)?total[se]?|tot|sum|summe|suma|somme|gesamt|totaal|final|running|cumulative|so far|overall|tally"
    r"|all time|to date)\b|^σ$"
)
SO_FAR = re.compile(r"sub ?total|running|cumulative|so far|half|after")
EXTRA = re.compile(
    r"(\w+ )?(bonus(es)?|penalty|adjustments?)\b|handicap|shutout|boxes|carried|brought forward|starting"
)
SUMMARY = re.compile(
    r"(winners?|wins|place|rank(ing)?|position|average|avg|mean|median|best|worst|high(est)?|low(est)?|min(imum)?"
    r"|max(imum)?|diff(erence)?|margin|behind|buys|count|dealer|times out|(games|rounds|hands) (played|won)"
    r"|owe[sd]|pays|paid|winnings|money|to go|needs)( score)?"
)
# What may follow a name in a heading, as in “Ann’s buys”. The first are no points; the second may or may not be.
ASIDE = re.compile(r"(.+ )?(buys|bids?|tricks|wins|place|rank|phase|step|level|contract|out|dealt|cards)")
PART_OF_A_SCORE = re.compile(r"(.+ )?(bonus(es)?|penalty|penalties|adjustments?|melded|held|in hand|deadwood)")
# “score_books”, “meld points”: in a row of one player's, they add up.
NAMED_SCORE = re.compile(r"(scores?|points|pts) \D+|\D+ (scores?|points|pts)")
DEALT = ("cards", "cards dealt", "wild", "wilds", "contract")  # these may stand in for the numbers of rounds
SOMEONE = re.compile(r"\b(player|name|winner|loser|team|opponent|partner|(home|away|p\d)$)")
ROUND = re.compile(r"(?:r|rd|rnd|round|h|hand|deal|runde|ronde|manche)? ?(?:no )?(\d{1,4})(?:st|nd|rd|th)?(?: .*)?")
CONTRACT = re.compile(r"\b(sets?|runs?|books?|groups?|sequences?|trios?|[2-9jqk]s|10s|jacks|queens|kings|aces)\b")
GAME = re.compile(rf"(?:{HEADINGS['game']}) ?(?:no )?\d+\b")


@lru_cache(maxsize=4096)
def words(text: str) -> str:
    """Only the words: “Game #:” is “game”, and “Score (pts)” is “score”, and “playDate” is “play date”."""
    text = re.sub(r"(?<=[a-z]{2})(?=[A-Z])", " ", text[:200])
    return " ".join(re.findall(r"[^\W_]+", re.sub(r"(?<=.)[(\[].*", "", plain(text))))


@lru_cache(maxsize=4096)
def role_of(heading: str) -> Role | None:
    """What a heading says that its column is. None for any other word, which may be somebody's name."""
    said = re.sub(r" (id|no|nr|num|number)$", "", words(heading))
    if not said and heading not in ("", "#", "№"):
        return None
    for role, pattern in HEADINGS.items():
        if re.fullmatch(pattern, said):
            return role
    if TOTAL.search(said) or TOTAL.search(re.sub(r"[\W_]+", " ", plain(heading[:200]))):
        return "total"
    return "other" if said != words(heading) else None  # the id of something


def player_in(heading: str) -> str:
    """“Ann’s score” and “Ann (points)” are Ann."""
    return re.sub(r"(?i)(?<=\w)(['’]s)?[ _][(\[]?(scores?|points|pts)[)\]]?$|(?<=\w):$", "", heading)


@lru_cache(maxsize=4096)
def is_word(text: str) -> bool:
    """True of text that could be a name or a heading. A lone X could be either."""
    return bool(text) and (text == "X" or not is_scored(text)) and not is_away(text) and not find_date(text)


@lru_cache(maxsize=4096)
def round_number(label: str) -> int | None:
    """3 for “3”, “R3” or “Round 3”, but not for “3 sets”."""
    if has_figure(label):
        return number(label)
    found = ROUND.fullmatch(words(label))
    return int(found[1]) if found and not (label[0].isdigit() and CONTRACT.search(words(label))) else None


def comes_next(before: str, label: str) -> bool:
    """True of “Round 3” and “Round 4”."""
    last = round_number(before)
    return last is not None and round_number(label) == last + 1


@lru_cache(maxsize=4096)
def names_a_line(label: str) -> bool:
    """True of what stands beside a round or a game: a number, a contract or a date."""
    said = words(label)
    return round_number(label) is not None or bool(CONTRACT.search(said) or GAME.match(said) or find_date(label))


Kind = Literal["round", "total", "so far", "extra", "summary"]


@lru_cache(maxsize=4096)
def kind_of(label: str) -> Kind:
    """What a line of numbers is, going by its label."""
    said = words(label)
    if label.startswith("=") and not said:
        return "total"
    if EXTRA.match(said):
        return "extra"
    if TOTAL.search(said) and not re.search(r"final (round|hand|deal)", said):
        return "so far" if SO_FAR.search(said) else "total"
    if said in ("score", "scores", "result", "results"):
        return "total"
    return "summary" if SUMMARY.fullmatch(said) else "round"
