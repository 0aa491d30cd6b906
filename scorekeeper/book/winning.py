"""The end of the game, latecomers, manners and the family's notes."""

from collections.abc import Iterator

from scorekeeper.rummy.rules.presets import preset
from scorekeeper.rummy.rules.settings import Rules
from scorekeeper.rummy.sheet.scoring import scoring_of

from .blocks import Blocks, BookRow, BookTable, Heading, Paragraph, Sentence, paragraph, quote, say
from .phrasing import for_two_only, in_sides, round_word, targets
from .scoring_words import scoring_words

LATECOMER = {
    "worst_total": "Someone who joins late starts level with whoever is doing worst.",
    "worst_hands": "Someone who joins late is given the worst score of each round they missed.",
    "average": "Someone who joins late starts on the average of everyone’s totals.",
    "zero": "Someone who joins late starts on zero.",
}


def winning(rules: Rules) -> Blocks:
    scorer = "side" if in_sides(rules) else "player"
    yield paragraph(say(f"Keep a running total for each {scorer}."), *the_end(rules), _tie(rules))
    if rules.knock_out:
        yield paragraph(
            say("A player who is out is dealt no more cards, and does not deal."),
            say("If all who were left go out in the same round, the lowest of them wins."),
            rejoining(rules),
        )
    if len(each := targets(rules)) > 1:
        rows = (
            BookRow((players, str(target)), f"With {players} players, the target is {target}.", (f"target.{fewest}",))
            for fewest, players, target in each
        )
        yield BookTable("target", ("Players", "Target"), tuple(rows))
    yield from scoring_words(rules).end_bonuses()
    if not for_two_only(rules):
        yield Heading("Coming and going")
        missed = "takes the worst score made in it" if scoring_of(rules).lowest_wins else "scores nothing for it"
        yield paragraph(
            say("This is for a game without partners.") if in_sides(rules) else None,
            say(LATECOMER[rules.late_joiner], "late_joiner"),
            say(f"A player who sits out a round {missed}, and one who leaves early cannot win."),
        )


def rejoining(rules: Rules) -> Sentence:
    if rules.rejoin_below is None:
        return say("Nobody who is out may come back.", "rejoin_below")
    return say(
        f"Someone who is out may come back for the very next round, if two or more are still in and none of them has "
        f"{rules.rejoin_below} or more. They start one point above the highest of them.",
        "rejoin_below",
    )


def the_end(rules: Rules) -> Iterator[Sentence]:
    if rules.knock_out:
        yield say(f"A total of {rules.knock_out} or more puts you *out* of the game.", "knock_out")
        yield say("The last player left wins.", "knock_out")
        if not (rules.rounds or rules.target):
            return
    best = "lowest" if scoring_of(rules).lowest_wins else "highest"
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
    if rules.is_race:
        yield say(
            f"Whoever is furthest through the contracts wins. Points only decide between players who are level, "
            f"and then the {best} total wins.",
            "winner",
        )
    elif own_pace:
        yield say(f"The {best} total wins, whoever finished first.", "winner", "scoring")
    else:
        wins = scoring_words(rules).best_total_wins.format(best=best)
        yield say(wins.replace("player", "side") if in_sides(rules) else wins, "scoring")


def _tie(rules: Rules) -> Sentence | None:
    if rules.tie == "shared":
        shared = scoring_words(rules).shared_tie
        return say(shared, "tie") if shared else None
    if rules.tie == "play_off":
        return say(
            f"If there is a tie for first place, the tied players alone play the last {round_word(rules)} again. "
            "That is a *play-off*, and whichever of them goes out wins.",
            "tie",
        )
    again = "play the last round again" if rules.rounds else "play another round"
    return say(f"If there is a tie for first place, {again}, until there is one winner.", "tie")


def manners(rules: Rules) -> Blocks:
    # A built-in game's manners speak of its own wild cards, and of laying off.
    usual = preset(rules.preset).rules
    if rules.manners != usual.manners or (set(rules.wild) >= set(usual.wild) and rules.lay_off != "never"):
        yield from _own_words(rules.manners, "manners")
    if not scoring_of(rules).has_cards:
        return
    done = "discarded" if rules.discards else "finished"
    yield paragraph(
        say(
            f"Wait until a player has {done} before you reach for a card. Lay your melds out so that everyone can "
            "read them, and count your cards face up. If two of you remember a rule differently, settle it before the "
            "next card is played."
        )
    )


def notes(rules: Rules) -> Blocks:
    yield from _own_words(rules.notes, "notes")


def _own_words(text: str, setting: str) -> Iterator[Paragraph | None]:
    return (paragraph(quote(line.strip(), setting)) for line in text.splitlines() if line.strip())
