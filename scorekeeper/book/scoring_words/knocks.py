"""The book's words for Gin's way of scoring: knocks, undercuts, and bonuses at the end of the game."""

from collections.abc import Iterator

from scorekeeper.book.blocks import Blocks, BookRow, BookTable, CardExample, Heading, Sentence, paragraph, say
from scorekeeper.book.examples import ExampleFinder
from scorekeeper.book.phrasing import how_many, targets
from scorekeeper.rummy.cards import Card
from scorekeeper.rummy.errors import RummyError
from scorekeeper.rummy.referee.solver import least_deadwood
from scorekeeper.rummy.rules.settings import Rules
from scorekeeper.rummy.rules.values import points
from scorekeeper.rummy.sheet import Game, Hand, Paper, make_sheet
from scorekeeper.rummy.sheet.scoring import Knocks
from scorekeeper.rummy.words import listed, number_word, signed

from .base import ANN, BOB, LAST_DISCARD_FROM_HAND, NAMES, ScoringWords, added_up, scored

# A run, a set, and three cards that fit neither.
TO_KNOCK_WITH = (
    *(Card(rank, "h") for rank in (5, 6, 7, 8)),
    *(Card(12, suit) for suit in "sdc"),
    *(Card(1, "c"), Card(2, "d"), Card(4, "s")),
)


class KnocksWords(ScoringWords):
    aim = (
        "Cards that fit no meld are your *deadwood*. You win a round by ending it with less deadwood than your "
        "opponent, and the highest total is best."
    )
    how = "When someone has knocked, both players add up their deadwood. Only one of them scores."
    ending_title = "Knocking"
    ends_at_once = "A knock ends the play at once: your opponent does not get another turn."
    nobody_scores = "If a round ends without a knock, nobody scores."
    lay_off_at_end = "After a knock, the other player may lay off on the knocker’s melds, unless the knocker has gin."
    why_lay_off_at_end = f"{ScoringWords.why_lay_off_at_end} The knocker lays off nothing."
    shared_tie = ""  # only one player scores at a time, so the first to the target is alone there

    @property
    def _can_end(self) -> bool:
        """End bonuses come only when a game is played to its end, and a game with no target has none."""
        return bool(self.rules.target or self.rules.rounds)

    def ending(self) -> Blocks:
        rules = self.rules
        limit = rules.gin.knock_limit
        if limit == "upcard":
            may = (
                "The card turned up at the deal sets the limit: you may *knock* when your deadwood is worth no more "
                "than that card. If it is an ace, you may knock only with no deadwood at all."
            )
        elif limit:
            may = f"You may *knock* when your deadwood adds up to {limit} or less."
        else:
            may = "You may *knock* only when you have no deadwood at all."
        yield paragraph(
            say(
                "You end a round by knocking. After you draw, add up the cards that fit no meld, less the one you "
                "will discard: that is your deadwood. “Scoring” gives each card’s value."
            ),
            say(may, "gin.knock_limit"),
            say(
                "To knock, put your discard face down and spread your hand, with the melds apart from the deadwood. "
                "Your opponent then does the same."
            ),
        )
        yield _hand_to_knock_with(rules)
        yield paragraph(
            say("A hand with no deadwood is *gin*."),
            say("You never have to knock: waiting for gin scores more, but gives your opponent time.")
            if limit
            else None,
            say("If the card you drew fits as well, so that you need no discard, you have *big gin*.", "events")
            if Knocks.own_event in rules.events
            else None,
            say(LAST_DISCARD_FROM_HAND[rules.last_discard], "last_discard")
            if rules.last_discard != "required"
            else None,
        )

    def what_counts(self) -> None:
        return None

    def worked_round(self) -> Blocks:
        rules, gin = self.rules, self.rules.gin
        show = ExampleFinder(rules)
        upcard = str(show.card(10, "h")) if gin.knock_limit == "upcard" or gin.spade_doubles else None
        limit = 10 if gin.knock_limit == "upcard" else gin.knock_limit

        def worked(ann: int, bob: int) -> Sentence | None:
            if ann > limit or bob < 0:
                return None
            row = scored(rules, {ANN: Hand(held=ann), BOB: Hand(held=bob)}, upcard)
            does = f"knocks with {ann}" if ann else "goes gin"
            if not (won := row.reckoning):
                return None
            return say(f"Say Ann {does}, and Bob is left with {bob}: {NAMES[won.winner or ANN]} scores {won.working}.")

        cards = (show.card(13, "s"), show.card(7, "d"), show.card(4, "c"))
        yield show.hand(f"Deadwood of {added_up(rules, cards, points(cards, rules, rules.round(1)))}.", cards)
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
                    "Equal deadwood is an undercut too."
                    if gin.tie_undercuts
                    else "With equal deadwood, nobody scores.",
                    "gin.tie_undercuts",
                ),
                worked(min(8, limit), min(8, limit) * 5 // 8),
            )
        yield paragraph(
            say(
                f"Gin scores {gin.gin_bonus} plus all the other player’s deadwood, and cannot be undercut.",
                "gin.gin_bonus",
            ),
            worked(0, 21),
            say(f"Big gin scores {gin.big_gin_bonus} plus that deadwood.", "gin.big_gin_bonus", "events.big_gin")
            if Knocks.own_event in rules.events
            else None,
        )
        if gin.spade_doubles:
            doubles = "If the card turned up at the deal is a spade, the round’s score is doubled, its bonus included."
            yield paragraph(say(doubles, "gin.spade_doubles"))

    def end_bonuses(self) -> Blocks:
        rules, gin = self.rules, self.rules.gin
        if not self._can_end:
            return
        if gin.shutout == "double":
            shutout = (
                "If the loser never scored, that is a *shutout*: the winner’s final score is doubled, bonuses and all."
            )
        else:
            shutout = f"If the loser never scored, that is a *shutout*, and the game bonus is {gin.shutout} instead."
        yield Heading("The final score")
        yield paragraph(
            say("Bonuses are added at the end. They decide how big the win is, but never who won."),
            say(f"The winner adds a *game bonus* of {gin.game_bonus}.", "gin.game_bonus"),
            say(shutout, "gin.shutout"),
            say(
                f"Each player also adds {gin.box_bonus} for every round (or “hand”) they won, which is called a *box*.",
                "gin.box_bonus",
            ),
            say("A game that you stop early has none of these bonuses."),
        )
        if each := targets(rules):
            totals, won = {1: each[0][2] + 12, 2: each[0][2] // 2}, {1: 4, 2: 2}
            sheet = make_sheet(rules, Game(seats=(1, 2), paper=Paper(totals, hands_won=won)))
            lines = [
                ("Points", totals),
                *((bonus.label, bonus.points) for bonus in sheet.bonuses),
                ("Final score", sheet.final),
            ]
            yield paragraph(say(f"Here Ann has won {how_many(won[1], 'round')}, and Bob {number_word(won[2])}."))
            rows = []
            for label, scores in lines:
                cells = [signed(scores.get(seat, 0)) for seat in totals]
                rows.append(BookRow((label, *cells), f"{label}: {listed(cells)}."))
            yield BookTable("final", ("Score", "Ann", "Bob"), tuple(rows))

    def card_ending(self) -> Iterator[Sentence]:
        rules = self.rules
        if rules.gin.knock_limit == "upcard":
            yield say("Knock with deadwood up to the first upcard’s value. An ace means gin only.", "gin.knock_limit")
        else:
            limit = f"deadwood of {rules.gin.knock_limit} or less" if rules.gin.knock_limit else "gin only"
            yield say(f"Knock with {limit}.", "gin.knock_limit")

    def card_scoring(self) -> Iterator[Sentence]:
        rules, gin = self.rules, self.rules.gin
        has = "the same or less" if gin.tie_undercuts else "less"
        yield say("*Knock:* the difference in deadwood.")
        yield say(
            f"*Undercut* (the other has {has}): they score {gin.undercut_bonus} plus the difference.",
            "gin.undercut_bonus",
            "gin.tie_undercuts",
        )
        yield say(f"*Gin:* {gin.gin_bonus} plus the other’s deadwood, with no lay-offs.", "gin.gin_bonus")
        if Knocks.own_event in rules.events:
            yield say(f"*Big gin:* {gin.big_gin_bonus} plus the other’s deadwood.", "gin.big_gin_bonus")
        if gin.spade_doubles:
            yield say("A spade as the first upcard doubles the round.", "gin.spade_doubles")

    def card_end_bonuses(self) -> Iterator[Sentence]:
        if self._can_end:
            gin = self.rules.gin
            shutout = "a shutout doubles the final score" if gin.shutout == "double" else f"{gin.shutout} for a shutout"
            yield say(f"The winner adds {gin.game_bonus} ({shutout}).", "gin.game_bonus", "gin.shutout")
            yield say(f"Each adds {gin.box_bonus} for every round won.", "gin.box_bonus")


def _hand_to_knock_with(rules: Rules) -> CardExample | None:
    """A whole hand, sorted by the solver into its melds and its deadwood."""
    show, limit = ExampleFinder(rules), rules.gin.knock_limit
    round = show.round
    if rules.in_force(round).cards_dealt(2) != len(TO_KNOCK_WITH):
        return None
    try:
        found = least_deadwood([show.card(*card) for card in TO_KNOCK_WITH], rules, round)
    except RummyError:
        return None
    if not found.melds or len(found.left) < 2:
        return None
    if isinstance(limit, str):
        verdict = "You may knock if the card turned up was worth at least that."
    else:
        verdict = "You may knock." if found.points <= limit else "That is too much to knock with."
    left = tuple(sorted(found.left))
    caption = f"After the discard, only the {listed(card.pretty for card in left)} fit no meld"
    caption += f": deadwood of {signed(found.points)}. {verdict}"
    return show.hand(caption, *(tuple(meld.cards) for meld in found.melds), left)
