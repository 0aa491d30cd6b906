"""Scoring a round, and bonuses. Every worked figure is read off a real score sheet."""

from collections.abc import Iterator

from scorekeeper.rummy.cards import ACE, JOKER, Card, write_cards
from scorekeeper.rummy.game import Cell, Game, Hand, Played, Row, make_sheet
from scorekeeper.rummy.game.scoring import Knocks
from scorekeeper.rummy.rules.presets import preset
from scorekeeper.rummy.rules.settings import ROUND_WILD, Event, Rules
from scorekeeper.rummy.rules.validation import has_jokers
from scorekeeper.rummy.rules.values import points
from scorekeeper.rummy.words import listed, signed

from .blocks import Blocks, Cards, Heading, Sentence, paragraph, quote, say
from .card_values import values_table
from .examples import ExampleFinder
from .phrasing import for_two_only, melds_stay_in_hand, points_words

HOW = {
    "penalty": "When a round ends, everyone adds up the cards left in their hand, and that is their score. "
    "Whoever went out has nothing to count.",
    "winner_collects": "Whoever goes out scores the value of every card left in the other players’ hands. "
    "Nobody else scores.",
    "melded_minus_held": "When a round ends, everyone adds up the cards they put on the table, and takes away the "
    "cards left in their hand. A score can be less than nothing.",
    "gin": "When someone has knocked, both players add up their deadwood. Only one of them scores.",
}
ANN, BOB, CY = 1, 2, 3
NAMES = {ANN: "Ann", BOB: "Bob", CY: "Cy"}


def scoring(rules: Rules) -> Blocks:
    if rules.scoring == "gin":
        detail = None
    elif melds_stay_in_hand(rules):
        detail = say("Cards that you have laid down in melds are not in your hand, so only the leftovers count.")
    else:
        detail = say("Every card still in your hand counts, even those that would have made a meld.")
    yield paragraph(say(HOW[rules.scoring], "scoring"), detail, say("This is what the cards are worth.", "values"))
    yield values_table(rules)
    if any(round.wild_rank for round in rules.rounds) and ROUND_WILD not in rules.values:
        yield paragraph(say("A card of the round’s wild rank counts just as it would in any other round."))
    if rules.scoring == "gin":
        yield from _gin(rules)
    else:
        yield Heading("A round, scored")
        yield from _worked(rules)
    if rules.void_is_counted:
        nobody = "If a round ends with nobody out, everyone is scored in the usual way."
    elif rules.scoring == "gin":
        nobody = "If a round ends without a knock, nobody scores."
    else:
        nobody = "If a round ends with nobody out, nobody scores."
    yield paragraph(say(nobody, "void_scores_nothing"))


def _scored(rules: Rules, hands: dict[int, Hand], upcard: str | None = None) -> Row:
    """The first line of a sheet on which Ann went out."""
    played = Played(out=ANN, hand=hands, upcard=upcard)
    return make_sheet(rules, Game(seats=tuple(hands), rounds={1: played})).rows[0]


def _sum(rules: Rules, cards: Cards, total: int | None) -> str:
    each = " + ".join(signed(points([card], rules, rules.round(1))) for card in cards)
    return f"{each} = {signed(total or 0)}"


def _worked(rules: Rules) -> Blocks:
    show = ExampleFinder(rules)
    held: dict[int, Cards] = {BOB: (Card(13, "s"), Card(5, "d"), Card(ACE, "c"))}
    if not for_two_only(rules) and rules.scoring != "melded_minus_held":
        held[CY] = (Card(8, "h"), Card(4, "c"), JOKER if has_jokers(rules) else Card(11, "d"))
    melded: dict[int, Cards] = {}
    if rules.scoring == "melded_minus_held":
        held[BOB] = held[BOB][:2]
        melded = {ANN: next(show.runs(max(rules.run_min, 5)), ()), BOB: next(show.sets(rules.set_min), ())}
    hands = {
        seat: Hand(held=write_cards(held.get(seat, ())) or 0, melded=write_cards(melded.get(seat, ())) or None)
        for seat in (ANN, *held)
    }
    cells = _scored(rules, hands).cells
    yield paragraph(say("Suppose Ann goes out."))
    for seat in cells:
        if cards := melded.get(seat):
            yield show.hand(f"{NAMES[seat]} has melded {_sum(rules, cards, cells[seat].melded)}.", cards)
        if cards := held.get(seat):
            yield show.hand(f"{NAMES[seat]} is left holding {_sum(rules, cards, cells[seat].held)}.", cards)
    if bonuses := listed(f"“{rules.events[key].label}”" for key in cells[ANN].events):
        scores = listed(f"{NAMES[seat]} scores {signed(cell.score or 0)}" for seat, cell in cells.items())
        yield paragraph(quote(f"Counting {bonuses}, {scores}."))
    elif rules.scoring == "winner_collects":
        yield paragraph(say(f"Ann collects it all, and scores {signed(cells[ANN].score or 0)}."))
    else:
        scores = listed(f"{NAMES[seat]} scores {_working(cell)}" for seat, cell in cells.items())
        yield paragraph(say(f"So {scores}."))


def _working(cell: Cell) -> str:
    score = signed(cell.score or 0)
    return f"{signed(cell.melded)} − {signed(cell.held)} = {score}" if cell.melded and cell.held else score


def _gin(rules: Rules) -> Blocks:
    gin = rules.gin
    upcard = "10h" if gin.knock_limit == "upcard" or gin.spade_doubles else None
    limit = 10 if gin.knock_limit == "upcard" else gin.knock_limit

    def worked(ann: int, bob: int) -> Sentence | None:
        if ann > limit or bob < 0:
            return None
        row = _scored(rules, {ANN: Hand(held=ann), BOB: Hand(held=bob)}, upcard)
        does = f"knocks with {ann}" if ann else "goes gin"
        if not (won := row.reckoning):
            return None
        return say(f"Say Ann {does}, and Bob is left with {bob}: {NAMES[won.winner or ANN]} scores {won.working}.")

    cards = (Card(13, "s"), Card(7, "d"), Card(4, "c"))
    yield ExampleFinder(rules).hand(f"Deadwood of {_sum(rules, cards, points(cards, rules, rules.round(1)))}.", cards)
    if limit:
        yield paragraph(
            say("If the knocker has less deadwood, the knocker scores the difference."), worked(min(3, limit), 21)
        )
        yield paragraph(
            say(
                "If the other player has less, that is an *undercut*: they score the difference, "
                f"and {gin.undercut_bonus} more.",
                "gin.undercut_bonus",
            ),
            say(
                "Equal deadwood is an undercut too." if gin.tie_undercuts else "With equal deadwood, nobody scores.",
                "gin.tie_undercuts",
            ),
            worked(min(8, limit), min(8, limit) * 5 // 8),
        )
    yield paragraph(
        say(
            f"Gin scores {gin.gin_bonus} plus all the other player’s deadwood, and cannot be undercut.", "gin.gin_bonus"
        ),
        worked(0, 21),
        say(f"Big gin scores {gin.big_gin_bonus} plus that deadwood.", "gin.big_gin_bonus", "events.big_gin")
        if Knocks.own_event in rules.events
        else None,
    )
    if gin.spade_doubles:
        doubles = "If the card turned up at the deal is a spade, the round’s score is doubled, its bonus included."
        yield paragraph(say(doubles, "gin.spade_doubles"))


def listed_events(rules: Rules) -> dict[str, Event]:
    """Big gin is told with the rest of gin, unless a family has made more of it."""
    return {
        key: event
        for key, event in rules.events.items()
        if not (rules.scoring == "gin" and key == Knocks.own_event and not event.points and event.times == 1)
    }


def bonuses(rules: Rules) -> Blocks:
    events = listed_events(rules)
    for key, event in events.items():
        yield paragraph(event_sentence(key, event), *_earned(rules, key, event))
    for group in dict.fromkeys(event.group for event in events.values() if event.group):
        if len(rivals := {key: event for key, event in events.items() if event.group == group}) > 1:
            labels = listed(f"“{event.label}”" for event in rivals.values())
            yield paragraph(
                quote(f"In one round, a player gets only one of {labels}.", *(f"events.{key}" for key in rivals))
            )
    if any(event.points for event in events.values()) and any(event.times != 1 for event in events.values()):
        yield paragraph(say("Multiply the points for the cards first, and add or take off the rest afterwards."))


def _earned(rules: Rules, key: str, event: Event) -> Iterator[Sentence]:
    base = preset(rules.preset)
    if event.when == "out":
        yield quote(f"Whoever goes out gets “{event.label}”, every time.", f"events.{key}")
    elif key in base.earned and base.rules.events[key].label == event.label:
        yield say(base.earned[key])
    if event.only_out and not event.when and event != base.rules.events.get(key):
        yield quote(f"Only the player who goes out can get “{event.label}”.", f"events.{key}")


def event_sentence(key: str, event: Event) -> Sentence:
    return Sentence(("“", event.label, f"” {_effect(event)} for the round."), (f"events.{key}",))


def _effect(event: Event) -> str:
    """What follows its name: "doubles your score"."""
    score = {"player": "your", "others": "every other player’s", "everyone": "everyone’s"}[event.applies_to] + " score"
    effects = []
    if event.times != 1:
        verb = {0: "wipes out", 2: "doubles", 3: "triples"}.get(event.times)
        effects.append(f"{verb} {score}" if verb else f"multiplies by {event.times} {score}")
        score = "it"
    if event.points:
        points = points_words(abs(event.points))
        effects.append(f"adds {points} to {score}" if event.points > 0 else f"takes {points} off {score}")
    return ", then ".join(effects) or f"is noted, but does nothing to {score}"
