"""What a book must say of every way of scoring, and what it says of most. Worked figures come off a real sheet."""

from collections.abc import Iterator, Mapping
from typing import ClassVar

from scorekeeper.book.blocks import (
    Blocks,
    Cards,
    Heading,
    Sentence,
    paragraph,
    quote,
    say,
)
from scorekeeper.book.examples import CUT_RANK, ExampleFinder
from scorekeeper.book.phrasing import also_called, for_two_only
from scorekeeper.rummy.cards import ACE, write_cards
from scorekeeper.rummy.rules.settings import Rules
from scorekeeper.rummy.rules.validation import has_jokers
from scorekeeper.rummy.rules.values import points
from scorekeeper.rummy.sheet import Cell, Game, Hand, Played, Row, make_sheet
from scorekeeper.rummy.sheet.scoring import scoring_of
from scorekeeper.rummy.words import listed, signed

ANN, BOB, CY = 1, 2, 3
NAMES = {ANN: "Ann", BOB: "Bob", CY: "Cy"}
LAST_DISCARD = {
    "optional": "Your last card may go on the table or be discarded: you do not need a discard to go out.",
    "required": "You must go out with a discard, so always keep one card back for it.",
    "barred": "You may not go out with a discard: your last card has to be played on the table.",
    "floating": "You must go out with a discard. If you play your last card to the table instead, you are *floating*: "
    "on each turn you draw from the stock, and play that card if you can. When you cannot, you discard it and are out.",
}
LAST_DISCARD_FROM_HAND = {
    "optional": "If the card you drew fits as well, you may go out without a discard.",
    "required": "You must go out with a discard, even if every card would fit.",
    "barred": "You may not go out with a discard: the card you drew has to fit as well.",
    "floating": "You must go out with a discard. If you show every card and have none to throw, you are *floating*: "
    "on each turn you draw from the stock, and add that card if it fits. When it does not, you discard it and are out.",
}


class ScoringWords:
    aim: ClassVar[str]  # in "The idea"
    how: ClassVar[str]  # opens "Scoring"
    card_line: ClassVar[str]  # on the table card
    ending_title = ""  # for "Going out", if that goes by another name
    ends_at_once = "The round ends the moment someone goes out: nobody else gets another turn."
    nobody_scores = "If a round ends with nobody out, nobody scores."
    lay_off_at_end = "You may lay off only when someone has gone out, and only on that player’s melds."
    why_lay_off_at_end = "A card laid off no longer counts against you, and it may open the way for the next."
    whose_melds = "The meld may be yours or anyone else’s, and you may lay off as many cards as will fit."
    best_total_wins = "The player with the {best} total wins."
    shared_tie = "Players who tie for first place share the win."

    def __init__(self, rules: Rules) -> None:
        self.rules, self.scoring = rules, scoring_of(rules)

    def ending(self) -> Blocks:
        rules = self.rules
        called = also_called(rules, "going out")
        if not rules.discards:
            yield paragraph(say("Play the last card in your hand and you have *gone out*."), called)
        elif self.scoring.melds_stay_in_hand:
            yield paragraph(
                say(
                    "When every card you are keeping is in a meld, lay them face up on your turn. You have *gone out*."
                ),
                called,
                say(LAST_DISCARD_FROM_HAND[rules.last_discard], "last_discard"),
            )
        else:
            last = {"foot": "foot", "pot": "hand, after taking a pot,"}.get(rules.second_hand, "hand")
            face_down = rules.last_discard != "barred" and not rules.last_turn
            yield paragraph(
                say(f"Get rid of the last card in your {last} and you have *gone out*."),
                called,
                say(LAST_DISCARD[rules.last_discard], "last_discard"),
                say("By custom, a last discard goes face down.") if face_down else None,
                say("A round that takes every card is the exception: it ends with no discard.")
                if rules.last_discard != "barred" and any(round.all_cards for round in rules.rounds)
                else None,
            )

    def what_counts(self) -> Sentence | None:
        if self.rules.pure_runs_needed or self.rules.runs_needed:
            return say("Show your melds: only the leftovers count, provided that you have the runs that you need.")
        if self.scoring.melds_stay_in_hand:
            return say("Cards that you have laid down in melds are not in your hand, so only the leftovers count.")
        return say("Every card still in your hand counts, even those that would have made a meld.")

    def nobody_out(self) -> Iterator[Sentence]:
        """Where the cards are counted all the same."""
        yield say("If a round ends with nobody out, everyone is scored in the usual way.", "void_scores_nothing")

    def worked_round(self) -> Blocks:
        rules, show = self.rules, ExampleFinder(self.rules)
        held, melded = self.example_cards()
        hands = {
            seat: Hand(held=write_cards(held.get(seat, ())) or 0, melded=write_cards(melded.get(seat, ())) or None)
            for seat in (ANN, *held)
        }
        cells = scored(rules, hands).cells
        yield Heading("A round, scored")
        bob_alone = rules.out_needs and self.scoring.counts_melds  # going out takes more than a picture has room for
        if bob_alone:
            yield paragraph(say("Suppose that someone else goes out, and that Bob is playing alone."))
            cells = {BOB: cells[BOB]}
        else:
            yield paragraph(say("Suppose Ann goes out."))
        for seat in cells:
            if cards := melded.get(seat):
                yield show.hand(f"{NAMES[seat]} has melded {added_up(rules, cards, cells[seat].melded)}.", cards)
            if cards := held.get(seat):
                yield show.hand(f"{NAMES[seat]} is left holding {added_up(rules, cards, cells[seat].held)}.", cards)
        if bob_alone:
            yield paragraph(say(self.example_scores(cells)), say("His bonuses and penalties come on top of that."))
        elif bonuses := listed(f"“{rules.events[key].label}”" for key in cells[ANN].events):
            scores = listed(f"{NAMES[seat]} scores {signed(cell.score or 0)}" for seat, cell in cells.items())
            yield paragraph(quote(f"Counting {bonuses}, {scores}."))
        else:
            yield paragraph(say(self.example_scores(cells)))

    def example_cards(self) -> tuple[dict[int, Cards], dict[int, Cards]]:
        """What each player holds in the worked round, and what each has melded."""
        card, joker = ExampleFinder(self.rules).card, self.rules.cards.joker
        held: dict[int, Cards] = {BOB: (card(13, "s"), card(5, "d"), card(ACE, "c"))}
        if not for_two_only(self.rules):
            held[CY] = (card(8, "h"), card(4, "c"), joker if has_jokers(self.rules) else card(11, "d"))
        return held, {}

    def example_scores(self, cells: Mapping[int, Cell]) -> str:
        return f"So {listed(f'{NAMES[seat]} scores {_working(cell)}' for seat, cell in cells.items())}."

    def end_bonuses(self) -> Blocks:
        yield from ()

    def card_ending(self) -> Iterator[Sentence]:
        """On the table card, in place of its line about the last discard."""
        yield from ()

    def card_scoring(self) -> Iterator[Sentence]:
        yield say(self.card_line, "scoring")

    def card_end_bonuses(self) -> Iterator[Sentence]:
        yield from ()


def scored(rules: Rules, hands: dict[int, Hand], upcard: str | None = None) -> Row:
    """The first line of a sheet on which Ann went out."""
    played = Played(out=ANN, hand=hands, upcard=upcard, cut=CUT_RANK if rules.cut_wild else None)
    return make_sheet(rules, Game(seats=tuple(hands), rounds={1: played})).rows[0]


def added_up(rules: Rules, cards: Cards, total: int | None) -> str:
    each = [points([card], rules, rules.round(1)) for card in cards]
    capped = f", which counts as {total}" if rules.hand_cap and total is not None and total < sum(each) else ""
    return f"{' + '.join(map(signed, each))} = {signed(sum(each) if capped else total or 0)}{capped}"


def _working(cell: Cell) -> str:
    score = signed(cell.score or 0)
    return f"{signed(cell.melded)} − {signed(cell.held)} = {score}" if cell.melded and cell.held else score
