"""The end of the game, latecomers, manners and the family's notes."""

from collections.abc import Iterator

from scorekeeper.rummy.game import Game, Paper, make_sheet
from scorekeeper.rummy.rules.settings import Rules, by_count
from scorekeeper.rummy.words import listed, number_word, signed

from .blocks import Blocks, BookRow, BookTable, Heading, Paragraph, Sentence, paragraph, quote, say
from .phrasing import by_table_size, for_two_only, how_many

LATECOMER = {
    "worst_total": "Someone who joins late starts level with whoever is doing worst.",
    "worst_hands": "Someone who joins late is given the worst score of each round they missed.",
    "average": "Someone who joins late starts on the average of everyone’s totals.",
    "zero": "Someone who joins late starts on zero.",
}


def winning(rules: Rules) -> Blocks:
    yield paragraph(say("Keep a running total for each player."), *the_end(rules), _tie(rules))
    if len(each := targets(rules)) > 1:
        rows = (
            BookRow((players, str(target)), f"With {players} players, the target is {target}.", (f"target.{fewest}",))
            for fewest, players, target in each
        )
        yield BookTable("target", ("Players", "Target"), tuple(rows))
    if has_final_bonuses(rules):
        yield from _final_bonuses(rules)
    if not for_two_only(rules):
        yield Heading("Coming and going")
        missed = "takes the worst score made in it" if rules.lowest_wins else "scores nothing for it"
        yield paragraph(
            say(LATECOMER[rules.late_joiner], "late_joiner"),
            say(f"A player who sits out a round {missed}, and one who leaves early cannot win."),
        )


def has_final_bonuses(rules: Rules) -> bool:
    """They come only when a game of gin is played to its end, and a game with no target has none."""
    return rules.scoring == "gin" and bool(rules.target or rules.rounds)


def targets(rules: Rules) -> list[tuple[int, str, int]]:
    target = rules.target
    return [] if target is None else list(by_table_size(rules, lambda players: by_count(target, players)))


def the_end(rules: Rules) -> Iterator[Sentence]:
    best = "lowest" if rules.lowest_wins else "highest"
    ends, each = [], targets(rules)
    own_pace = rules.progress == "each_player"
    if own_pace:
        ends.append("with the round in which someone makes the last contract")
    elif rules.rounds:
        ends.append(f"after round {len(rules.rounds)}")
    if each:
        reached = f"on {each[0][2]} or more" if len(each) == 1 else "at or past the target for your table"
        ends.append(f"when a round leaves someone {reached}")
    if ends:
        yield say(f"The game ends {', or sooner '.join(ends)}.", "target.all", "rounds", "progress")
    else:
        yield say("There is no target: play for as long as you like.", "target.all", "rounds")
    if own_pace and rules.winner == "first_to_finish":
        yield say(
            f"Whoever is furthest through the contracts wins. Points only decide between players who are level, "
            f"and then the {best} total wins.",
            "winner",
        )
    elif own_pace:
        yield say(f"The {best} total wins, whoever finished first.", "winner", "scoring")
    else:
        whoever = ", whoever went out last" if rules.scoring == "melded_minus_held" else ""
        yield say(f"The player with the {best} total wins{whoever}.", "scoring")


def _tie(rules: Rules) -> Sentence | None:
    if rules.tie == "shared":
        # In gin only one player scores at a time, so the first to the target is alone there.
        return None if rules.scoring == "gin" else say("Players who tie for first place share the win.", "tie")
    again = "play the last round again" if rules.rounds else "play another round"
    return say(f"If there is a tie for first place, {again}, until there is one winner.", "tie")


def _final_bonuses(rules: Rules) -> Blocks:
    gin = rules.gin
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


def manners(rules: Rules) -> Blocks:
    yield from _own_words(rules.manners, "manners")
    yield paragraph(
        say(
            "Wait until a player has discarded before you reach for a card. Lay your melds out so that everyone can "
            "read them, and count your cards face up. If two of you remember a rule differently, settle it before the "
            "next card is played."
        )
    )


def notes(rules: Rules) -> Blocks:
    yield from _own_words(rules.notes, "notes")


def _own_words(text: str, setting: str) -> Iterator[Paragraph | None]:
    return (paragraph(quote(line.strip(), setting)) for line in text.splitlines() if line.strip())
