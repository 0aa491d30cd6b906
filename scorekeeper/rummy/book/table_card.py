"""The table card: what a player who knows the game needs reminding of, short enough for one page."""

from collections.abc import Iterator, Sequence
from textwrap import wrap
from typing import NamedTuple

from scorekeeper.rummy.game.scoring import scoring_of
from scorekeeper.rummy.rules.settings import Round, Rules, by_count
from scorekeeper.rummy.words import capital, counted, listed, number_word, wild_words

from .blocks import BookTable, Sentence, quote, say
from .card_values import values_table
from .contracts import rounds_table
from .melds import set_size
from .phrasing import by_table_size, first_wild_round, has_contracts, how_many, targets
from .playing import buy_limit
from .scoring import event_sentence, listed_events
from .scoring_words import scoring_words
from .setting_up import usual_deal
from .wilds import limit_words
from .winning import the_end

# One short line for each choice. A choice that is left out goes without saying.
LINES: dict[str, dict[object, str]] = {
    "next_dealer": {"winner": "The round’s winner deals next.", "loser": "The round’s loser deals next."},
    "wild_upcard": {"buried": "A wild upcard goes back in the stock."},
    "take_discards": {"several": "Take several discards if you meld the deepest at once."},
    "throw_back": {False: "Don’t throw back the discard you just took."},
    "melds_per_turn": {"one": "One meld a turn."},
    "ace": {
        "high": "Ace high only.",
        "low": "Ace low only.",
        "either": "Ace high or low, but not round the corner.",
        "wrap": "Ace high or low, and round the corner.",
    },
    "runs_from_3": {True: "No run goes below the 3."},
    "wilds_touch": {"sets_only": "Never side by side in a run.", "nowhere": "Never side by side."},
    "wild_as_itself": {True: "In its own place, a wild card is natural."},
    "contract_sizes": {"at_least": "Melds may be longer than asked.", "exact": "Melds go down at just the size asked."},
    "same_rank_sets": {False: "Sets must differ in rank.", True: "Sets may share a rank."},
    "same_suit_runs": {
        "never": "Runs must differ in suit.",
        "any": "Runs may share a suit.",
        "not_touching": "Runs in one suit may not carry straight on.",
        "gap_2": "Runs in one suit need a gap of two.",
    },
    "buy_timing": {"after_draw": "Only after a draw from the stock.", "before_draw": "Settled before the draw."},
    "buy_priority": {"nearest": "The next in turn has first claim.", "first_to_ask": "The first to ask gets it."},
    "buy_when_down": {False: "Not once you are down."},
    "lay_off": {
        "any_time": "On any meld, on any of your turns.",
        "once_down": "On any meld, as soon as you are down.",
        "next_turn": "On any meld, from the turn after you go down.",
        "after_knock": "Only on the melds of whoever ends the round.",
        "never": "There is no laying off.",
    },
    "wild_limit_lasts": {True: "The limit on wilds still holds.", False: "The limit on wilds no longer holds."},
    "wild_swap": {
        "any": "The real card frees a wild.",
        "jokers": "The real card frees a joker; other wilds stay with their meld.",
        "none": "A replaced wild stays with its meld.",
        "fixed": "A wild is never replaced or moved.",
    },
    "wild_swap_in_sets": {False: "Only runs give up their wilds."},
    "who_frees_wild": {"not_own_meld": "Not from your own meld."},
    "freed_wild": {
        "stays_on_table": "A freed wild stays on the table.",
        "play_at_once": "Play a freed wild at once.",
        "to_hand": "A freed wild goes to your hand.",
    },
    "last_discard": {
        "optional": "A last discard is optional.",
        "required": "You need a last discard.",
        "barred": "No last discard: play every card.",
        "floating": "You need a last discard; without one, you float.",
    },
    "last_turn": {True: "Everyone else then gets one more turn."},
    "empty_stock": {
        "reshuffle": "Empty stock: shuffle the discards.",
        "reshuffle_once": "Empty stock: shuffle the discards, once only.",
        "ends_round": "An empty stock ends the round.",
        "void_at_two": "With two cards left in the stock, the round is void.",
    },
    "progress": {"each_player": "Miss your contract and you play it again."},
    "tie": {"play_on": "A tie plays on."},
}
# In points, as book.css prints them on the smaller of A4 and Letter.
COLUMN_WIDTH, COLUMN_HEIGHT = 246, 655
TYPE_SIZES = {"large": 14, "medium": 12, "small": 10.5, "smaller": 8.5}


class Panel(NamedTuple):
    title: str
    lines: tuple[Sentence, ...]
    table: BookTable | None = None


def table_card(rules: Rules) -> list[Panel]:
    def lines(*settings: str) -> Iterator[Sentence]:
        return (say(line, name) for name in settings if (line := LINES[name].get(getattr(rules, name))))

    wilds = bool(first_wild_round(rules))
    panels = []
    if rules.rounds:
        panels.append(Panel("The rounds", (*lines("progress"),), rounds_table(rules)))
    panels += [
        Panel("Setting up", (*_setting_up(rules), *lines("next_dealer", *["wild_upcard"] * wilds))),
        Panel("Your turn", (_turn(rules), *lines("take_discards", "throw_back", "melds_per_turn"))),
        Panel("Melds", (*_melds(rules), *lines("ace", "runs_from_3"))),
    ]
    if wilds:
        panels.append(Panel("Wild cards", (*_wilds(rules), *lines("wilds_touch", "wild_as_itself"))))
    if has_contracts(rules):
        suits = ["same_suit_runs"] * (rules.run_suits == "same")
        panels.append(Panel("Going down", (*lines("contract_sizes", "same_rank_sets", *suits),)))
    if rules.buying:
        price = say(f"Take {how_many(rules.buy_penalty, 'penalty card')} with it.", "buy_penalty")
        limit = say(buy_limit(rules), "buy_limit")
        panels.append(Panel("Buying", (price, limit, *lines("buy_timing", "buy_priority", "buy_when_down"))))
    events = [event_sentence(key, event) for key, event in listed_events(rules).items()]
    own = scoring_words(rules)
    ending = (*own.card_ending(),) or lines("last_discard")
    return [
        *panels,
        Panel("Laying off", (*lines("lay_off", *_freeing(rules)),)),
        Panel("Going out", (*ending, *lines("last_turn", "empty_stock"))),
        Panel("Scoring", (*own.card_scoring(), *events), values_table(rules)),
        Panel("Winning", (*the_end(rules), *_targets(rules), *own.card_end_bonuses(), *lines("tie"))),
    ]


def type_size(card: Sequence[Panel]) -> str:
    """The largest type in which this card fits the two columns of its page."""
    for name, size in TYPE_SIZES.items():
        columns = [0.0]
        for panel in card:
            height = _height(panel, size)
            if columns[-1] + height > COLUMN_HEIGHT:
                columns.append(0)
            columns[-1] += height
        if len(columns) <= 2 and max(columns) <= COLUMN_HEIGHT:
            return name
    return "tiny"


def _height(panel: Panel, size: float) -> float:
    """A panel's height in points, allowing for a wide typeface."""

    def lines(text: str, spare: int) -> int:
        return len(wrap(text, int(COLUMN_WIDTH / (0.54 * size)) - spare)) or 1

    ems = 2.8 + sum(1.25 * lines(said.text, 2) for said in panel.lines)
    if table := panel.table:
        others = 7 * (len(table.head) - 1) if table.name == "rounds" else 12
        ems += 1.8 + sum(0.35 + 1.25 * lines(max(row.cells, key=len), others) for row in table.rows)
    return ems * size


def _setting_up(rules: Rules) -> Iterator[Sentence]:
    packs = list(
        by_table_size(rules, lambda players: (by_count(rules.decks, players), by_count(rules.jokers, players)))
    )
    for _, players, (decks, jokers) in packs:
        pack = counted(decks, "deck") + (f", {counted(jokers, 'joker')}" if jokers else "")
        yield say(f"{players} players: {pack}.", "decks", "jokers", "players")
    own = [rules.progress == "together" and round.deal for round in rules.rounds or (Round(),)]
    if (deal := usual_deal(rules)) and not all(own):
        yield say(f"The usual deal is {deal}." if any(own) else f"Deal {deal}.", "deal")


def _turn(rules: Rules) -> Sentence:
    hidden = scoring_of(rules).melds_stay_in_hand
    return say("Draw, then discard." if hidden else "Draw, play if you wish, then discard.")


def _melds(rules: Rules) -> Iterator[Sentence]:
    suits = "all different suits" if rules.set_suits == "distinct" else "any suits"
    yield say(f"*Set:* {set_size(rules)} of one rank, {suits}.", "set_min", "set_max", "set_suits")
    suits = "one suit" if rules.run_suits == "same" else "any suits"
    yield say(f"*Run:* {number_word(rules.run_min)} or more in order, {suits}.", "run_min", "run_suits")


def _wilds(rules: Rules) -> Iterator[Sentence]:
    own = ["the round’s own rank"] * any(round.wild_rank for round in rules.rounds)
    yield quote(f"{capital(listed([*own, *wild_words(rules, Round())]))}.", "wild")
    yield say(limit_words(rules), "wild_limit")
    if rules.min_naturals > (rules.wild_limit != "unlimited"):
        yield say(f"A meld needs {how_many(rules.min_naturals, 'natural card')}.", "min_naturals")


def _freeing(rules: Rules) -> Iterator[str]:
    if rules.lay_off == "never" or not first_wild_round(rules):
        return
    if rules.wild_limit != "unlimited":
        yield "wild_limit_lasts"
    yield "wild_swap"
    if rules.wild_swap in ("any", "jokers"):
        yield from ("wild_swap_in_sets", "who_frees_wild", "freed_wild")


def _targets(rules: Rules) -> Iterator[Sentence]:
    if len(each := targets(rules)) > 1:
        yield say(f"Target: {'; '.join(f'{target} for {players}' for _, players, target in each)} players.", "target")
