"""The table card: what a player who knows the game needs reminding of, short enough for one page."""

from collections.abc import Iterator, Sequence
from textwrap import wrap
from typing import NamedTuple

from scorekeeper.rummy.rules.settings import Rules
from scorekeeper.rummy.rules.settings.parts import by_count
from scorekeeper.rummy.rules.validation import table_sizes
from scorekeeper.rummy.sheet.scoring import scoring_of
from scorekeeper.rummy.words import capital, counted, listed, number_word, signed

from .blocks import BookTable, Sentence, quote, say
from .card_lines import LINES
from .card_values import values_table
from .contracts import rounds_table
from .going_out import out_needs
from .melds import set_size
from .opening import least_words, opening_table
from .phrasing import (
    by_players,
    by_table_size,
    cards_named,
    first_wild_round,
    has_contracts,
    has_opening,
    how_many,
    in_sides,
    only_jokers,
    targets,
)
from .playing import buy_limit
from .scoring import counting, event_sentence, hand_cap, listed_events
from .scoring_words import scoring_words
from .setting_up import second_hand_dealt, usual_deal
from .wilds import always_wild, limit_words
from .winning import rejoining, the_end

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

    own = scoring_words(rules)
    events = [said for key in listed_events(rules) for said in _event(rules, key)]
    back_in = [rejoining(rules)] if rules.knock_out else []
    winning = Panel("Winning", (*the_end(rules), *back_in, *_targets(rules), *own.card_end_bonuses(), *lines("tie")))
    if not own.scoring.has_cards:
        return [Panel("Scoring", (*own.card_scoring(), *events)), winning]
    wilds, pack = bool(first_wild_round(rules)), rules.cards
    discarding = ("take_discards", "pile_freezes", "take_wild_discard", "take_discard_when_down", "throw_back")
    turn = lines(*discarding * rules.discards, "melds_per_turn", "down_on_first_turn", "second_hand")
    panels = []
    if rules.rounds:
        panels.append(Panel("The rounds", (*lines("progress"),), rounds_table(rules)))
    panels += [
        Panel("Setting up", (*_setting_up(rules), *lines("extra_for_dealer", "next_dealer", *["wild_upcard"] * wilds))),
        Panel("Your turn", (_turn(rules), *turn)),
        Panel("Melds", (*_melds(rules), *lines(*("ace", "runs_from_3") * bool(pack.has_aces and rules.run_min)))),
    ]
    if special := (*lines(*["who_is_skipped"] * bool(pack.skips)), *_special(rules)):
        panels.append(Panel("Special cards", special))
    if wilds:
        panels.append(Panel("Wild cards", (*_wilds(rules), *lines("wilds_touch", "wild_as_itself"))))
    if has_opening(rules):
        least = say(least_words(rules), "opening")
        panels.append(Panel("Opening", (least, *lines(*["opening_wilds"] * wilds)), opening_table(rules)))
    if has_contracts(rules):
        suits = ["same_suit_runs"] * (rules.run_suits == "same")
        panels.append(Panel("Going down", (*lines("contract_sizes", "same_rank_sets", *suits),)))
    if rules.buying:
        price = say(f"Take {how_many(rules.buy_penalty, 'penalty card')} with it.", "buy_penalty")
        limit = say(buy_limit(rules), "buy_limit")
        panels.append(Panel("Buying", (price, limit, *lines("buy_timing", "buy_priority", "buy_when_down"))))
    ending = (*own.card_ending(),) or lines("last_discard") if rules.discards else ()
    adding = lines(*("suits_last", "rearranging") * (rules.lay_off != "never"), *_freeing(rules))
    return [
        *panels,
        Panel("Laying off", (_laying_off(rules), *adding)),
        Panel("Going out", (*out_needs(rules), *ending, *lines("last_turn", "empty_stock"))),
        Panel("Scoring", (*own.card_scoring(), *hand_cap(rules), *events), values_table(rules)),
        winning,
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
    if 4 < len(packs) == len(table_sizes(rules)) and all(
        pack == (players + 1, 2 * players + 2) for players, _, pack in packs
    ):
        packs = []
        yield say("One deck more than there are players, with two jokers for each deck.", "decks", "jokers", "players")
    for _, players, (decks, jokers) in packs:
        pack = counted(decks, "deck") + (f", {counted(jokers, 'joker')}" if jokers else "")
        if rules.pack != "standard":
            pack = f"{decks * len(rules.cards.deck) + jokers} cards" + (f", {jokers} of them jokers" if jokers else "")
        yield say(f"{players} players: {pack}.", "decks", "jokers", "players")
    own = [rules.progress == "together" and round.deal for round in rules.all_rounds]
    if (deal := usual_deal(rules)) and not all(own):
        yield say(f"The usual deal is {deal}." if any(own) else f"Deal {deal}.", "deal")
    yield from filter(None, [second_hand_dealt(rules)])
    if in_sides(rules):
        yield say("Partners sit apart, and share one score.", "partners")


def _turn(rules: Rules) -> Sentence:
    draw = "" if rules.draw == 1 else f" {by_players(rules, rules.draw, number_word)}"
    if not rules.discards:
        return say(f"Play, or else draw{draw}. There are no discards.", "discards", "draw")
    play = "" if scoring_of(rules).melds_stay_in_hand else " play if you wish,"
    return say(f"Draw{draw},{play} then discard.", "draw")


def _special(rules: Rules) -> Iterator[Sentence]:
    for key, event in rules.events.items():
        if event.card:
            yield say(f"Lay {cards_named(rules, [event.card])} aside, and draw again.", f"events.{key}")
    for setting, line in (
        ("never_melded", "Never meld {}."),
        ("melded_last", "Meld {} only as you go out."),
        ("pile_blocked_by", "The pile is blocked by {}."),
    ):
        if cards := getattr(rules, setting):
            yield say(line.format(cards_named(rules, cards)), setting)


def _event(rules: Rules, key: str) -> Iterator[Sentence]:
    """A game with counted bonuses has many, so each gets only a few words."""
    event = rules.events[key]
    if event.times != 1 or event.applies_to != "player" or not any(each.most for each in rules.events.values()):
        yield from (event_sentence(rules, key), *counting(rules, key))
        return
    worth = signed(event.points, plus=True) + " each" * ((event.most or 1) > 1)
    others = "".join(f", or {signed(points)} for {count}" for count, points in event.points_for.items())
    against = " Against you if you melded nothing." if event.unmelded else ""
    yield Sentence(("", f"{event.label}:", f" {worth}{others}.{against}"), (f"events.{key}",))


def _laying_off(rules: Rules) -> Sentence:
    line = LINES["lay_off"][rules.lay_off]
    if has_opening(rules) and not has_contracts(rules):
        line = line.replace("go down", "open").replace("are down", "have opened")
    own = "your side’s melds" if in_sides(rules) else "your own melds"
    return say(line.replace("any meld", own) if rules.lay_off_on == "own_side" else line, "lay_off", "lay_off_on")


def _melds(rules: Rules) -> Iterator[Sentence]:
    suits = "all different suits" if rules.set_suits == "distinct" else "any suits"
    yield say(f"*Set:* {set_size(rules)} of one rank, {suits}.", "set_min", "set_max", "set_suits")
    if not (rules.same_rank_sets or has_contracts(rules)):
        yield say("Only one set of each rank.", "same_rank_sets")
    if rules.run_min:
        suits = "one suit" if rules.run_suits == "same" else "any suits"
        yield say(f"*Run:* {number_word(rules.run_min)} or more in order, {suits}.", "run_min", "run_suits")
    else:
        yield say("There are no runs.", "run_min")
    if rules.long_meld:
        name = capital(rules.word("long meld"))
        yield Sentence(("", f"{name}:", f" a meld of {number_word(rules.long_meld)} or more."), ("long_meld",))
    if pure := rules.pure_runs_needed:
        yield say(f"No meld counts without {how_many(pure, 'pure run')}, with no wild.", "pure_runs_needed")
    if rules.runs_needed:
        yield say(f"Without {how_many(rules.runs_needed, 'run')}, only pure runs count.", "runs_needed")


def _wilds(rules: Rules) -> Iterator[Sentence]:
    own = ["the round’s own rank"] * any(round.wild_rank for round in rules.rounds)
    cut = ["the rank that is cut"] * rules.cut_wild
    if not only_jokers(rules):
        yield quote(f"{capital(listed([*own, *always_wild(rules), *cut]))}.", "wild", "cut_wild")
    yield say(limit_words(rules), "wild_limit")
    if rules.min_naturals > (rules.wild_limit != "unlimited"):
        yield say(f"A meld needs {how_many(rules.min_naturals, 'natural card')}.", "min_naturals")


def _freeing(rules: Rules) -> Iterator[str]:
    if rules.lay_off == "never" or not first_wild_round(rules):
        return
    if rules.wild_limit != "unlimited":
        yield "wild_limit_lasts"
    yield from ("wild_swap", "end_wilds_move")
    if rules.wild_swap in ("any", "jokers"):
        yield from ("wild_swap_in_sets", "when_wild_freed", "who_frees_wild", "freed_wild")


def _targets(rules: Rules) -> Iterator[Sentence]:
    if len(each := targets(rules)) > 1:
        yield say(f"Target: {'; '.join(f'{target} for {players}' for _, players, target in each)} players.", "target")
