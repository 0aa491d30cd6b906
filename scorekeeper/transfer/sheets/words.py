"""Recognises the words that head a column or label a row."""

import re
from functools import lru_cache
from typing import Literal, get_args

from .cells import has_figure, is_away, is_scored, number, plain
from .dates import find_date

# A "player" column has one player's scores. Beside a column of names, a "hand" has everyone's for one round or game.
# A "minus" is a part of a score that is taken off, such as the cards left in a hand.
Role = Literal[
    "player", "hand", "name", "score", "minus", "total", "date", "game", "round", "winner", "rules", "note", "other"
]
Kind = Literal["round", "total", "extra", "skip"]
ROLES: tuple[Role, ...] = get_args(Role)

HEADINGS: dict[Role, str] = {
    "date": "dates?|day|month|year|when|played( on)?|date (played|time)|(game|play|match) date|timestamp|datum|fecha",
    "game": "games?|sessions?|table|group|match|sitting|evening|night|week|wk|spiel|partie|partida|partita|spel",
    "round": "rounds?|hands?|deals?|rd|rnd|runde|ronde|manche|rodada",
    "name": r"(players?|names?|(player|your) name|partner)( ?\d| [ab])?|p\d|who|person|opponent|home|away"
    "|spieler|joueur|jugador|giocatore|speler|nom|nombre|naam",
    "score": r"(scores?|points?|pts)( ?\d| [ab])?|s\d|(round|hand|your) score|punkte|puntos|punti|punten|pontos"
    "|(winning|losing|their|winner|loser|opponent|home|away|p\\d)( s)? (score|points|pts|total)",
    "winner": "result|outcome|won|(is |game )?winners?|won by|who won|champ(ion)?",
    "rules": "rules|variant|game (type|name|played)|kind of game",
    "note": "notes?|comments?|remarks?|occasion|event|where|location|venue|notiz|bemerkung",
    "other": r"|id|no|nr|num|number|row|index|unnamed \d+|weekday|time|start|end|duration|minutes|mins|dealer"
    "|dealt( by)?|cards( dealt)?|contract|goal|wilds?|wild cards?|jokers?|trump|upcard|wins|losses|(who )?went out|out"
    "|knocker|leader|lead|place|rank(ing)?|position|pos|seat|average|avg|mean|best|worst|high(est)?|low(est)?"
    "|diff(erence)?|team|losers?|margin|target|needs?|buys|stakes?|pot|decks?|phase|step|level"
    "|(games|rounds|hands) (played|won)|e ?mail( address)?|((no|number) )?of .+|(duration|number|num|avg|average) .+"
    "|.+ (buys|wins|place|rank|phase|step|level|dealt|duration|difference|diff|margin|year|rating|time|players"
    "|needed)",
}
# These words usually head something else, but somebody may be called by one.
ALSO_NAMES = ("low", "high", "best", "wild", "day", "tally", "tot", "lead", "home", "champ")
PLACES, FIRST = ("place", "rank", "ranking"), {"1", "1.", "1st"}
TOTAL = re.compile(
    r"\b((sub ?)?total[se]?|tot|sum|summ[ae]|suma|somme|gesamt|totaal|final(?! (round|hand|deal))|running|cumulative"
    r"|so far|overall|tally|all time|to date|ytd)\b|^σ$"
)
EXTRA = re.compile(
    r"(\w+ )?(bonus(es)?|penalty|penalties|adjustments?)\b|handicap|shutout|boxes|carried|brought|starting"
)
SUMMARY = re.compile(
    r"(winners?|wins|place|rank(ing)?|position|average|avg|mean|median|best|worst|high(est)?|low(est)?|diff(erence)?"
    r"|margin|behind|buys|dealer|(games|rounds|hands) (played|won)|owe[sd]|pays|paid|winnings|to go|needs)( score)?"
)
SCORE_WORD = re.compile(r"(\w+ )?(drop|gin|knock|undercut|rummy|game|won|win|lost|full|count|show|pack|nil|zero|none)")
ROUND = re.compile(r"(?:r|rd|rnd|round|h|hand|deal|phase|runde|ronde|manche)? ?(?:no )?(\d{1,4})(?:st|nd|rd|th)?( .*)?")
CONTRACT = re.compile(r"\b(sets?|runs?|books?|groups?|sequences?|trios?|[2-9jqk]s|10s|jacks|queens)\b")
PART_TIME = re.compile(
    r"(?i)\b(left|leave|early|late|quit|joined|missed|skipped|partial|went (home|to bed)|(sat|dropped) out"
    r"|only played|played only)\b"
)
WINNER = re.compile(r"(?i)winner\W+(\D+)|(\D+) (?:won|wins)\W*")
GAME = re.compile(rf"(?:{HEADINGS['game']}|g) ?(?:no )?\d+\b|(?:(?:new|next|second|third) game|rematch)$")


@lru_cache(maxsize=4096)
def words(text: str) -> str:
    """Keeps only the words: “Game #:” is “game”, “Score (pts)” is “score”, and “playDate” is “play date”."""
    text = re.sub(r"(?<=[a-z]{2})(?=[A-Z])", " ", text[:200])
    return " ".join(re.findall(r"[^\W_]+", re.sub(r"(?<=.)[(\[].*", "", plain(text))))


@lru_cache(maxsize=4096)
def role_of(heading: str) -> Role | None:
    """Returns what a heading says that its column is, or None for any other word, which may be somebody's name."""
    said = re.sub(r" (id|no|nr|num|number)$", "", words(heading))
    if not said and heading not in ("", "#", "№"):
        return None
    for role, pattern in HEADINGS.items():
        if re.fullmatch(pattern, said):
            return role
    if TOTAL.search(re.sub(r"[\W_]+", " ", plain(heading[:200]))) or TOTAL.search(said):
        return "total"
    return "other" if said != words(heading) else None  # the id of something


def player_in(heading: str) -> str:
    """Returns the name in a heading: “Ann’s score” and “Ann (points)” are Ann."""
    return re.sub(r"(?i)(?<=\w)(['’]s)?[ _][(\[]?(scores?|points|pts|total)[)\]]?$|(?<=\w):$", "", heading)


@lru_cache(maxsize=4096)
def is_word(text: str) -> bool:
    """Tells whether text could be a name or a heading. A lone X could be either."""
    return bool(text) and (text == "X" or not is_scored(text)) and not is_away(text) and not find_date(text)


@lru_cache(maxsize=4096)
def is_name(text: str) -> bool:
    """Tells whether text is a word that means nothing else on a sheet."""
    return is_word(text) and not role_of(text) and not labels_a_line(text) and kind_of(text) == "round"


def winner_in(cells: list[str]) -> str:
    """Returns the name in a row such as “Winner, Ann” or “Ann won!”, or ""."""
    filled = [cell for cell in cells if cell]
    said = WINNER.fullmatch(" ".join(filled)) if len(filled) < 3 else None
    return said[1] or said[2] if said and not role_of(said[1] or said[2]) else ""


def is_score_word(text: str) -> bool:
    return SCORE_WORD.fullmatch(words(text)) is not None


def is_game_label(text: str) -> bool:
    return GAME.match(words(text)) is not None


@lru_cache(maxsize=4096)
def round_number(label: str) -> int | None:
    """Returns 3 for “3”, “R3” or “Round 3”, but not for “3 sets”."""
    if number(label) is not None or has_figure(label.strip(".#:)")):
        return number(label.strip(".#:)"))
    found = ROUND.fullmatch(words(label))
    return int(found[1]) if found and not (label[0].isdigit() and CONTRACT.search(words(label))) else None


@lru_cache(maxsize=4096)
def labels_a_line(label: str) -> bool:
    """Tells whether this is what stands beside a round or a game: a number, a contract or a date."""
    said = words(label)
    return round_number(label) is not None or bool(CONTRACT.search(said) or GAME.match(said) or find_date(label))


@lru_cache(maxsize=4096)
def kind_of(label: str) -> Kind:
    """Returns what a line of numbers is, going by its label."""
    said = words(label)
    if EXTRA.match(said):
        return "extra"
    if TOTAL.search(said) or said in ("score", "scores", "result", "results") or label == "=":
        return "total"
    return "skip" if SUMMARY.fullmatch(said) else "round"
