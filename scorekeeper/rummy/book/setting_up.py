"""The idea of the game, what you need, and the deal."""

from scorekeeper.rummy.game.scoring import scoring_of
from scorekeeper.rummy.rules.settings import Rules, by_count
from scorekeeper.rummy.rules.validation import has_jokers
from scorekeeper.rummy.words import counted, listed, number_word

from .blocks import Blocks, BookRow, BookTable, Sentence, paragraph, quote, say
from .phrasing import (
    by_table_size,
    first_wild_round,
    for_two_only,
    has_contracts,
    how_many,
    spell_numbers,
)
from .scoring_words import scoring_words


def idea(rules: Rules) -> Blocks:
    yield paragraph(
        quote(f"In {rules.name} you take a card and throw one away, turn after turn, to build a better hand.", "name"),
        say(
            "You are collecting groups called *melds*. A meld is either a *set* of cards that match, such as queens, "
            "or a *run* of cards in order, such as 5, 6, 7, 8. No card can be in two melds at once."
        ),
    )
    if has_contracts(rules):
        play = (
            "The game is played in rounds, each with a fresh deal. Each round asks for certain melds: that is your "
            "*contract*. Once you have it you lay it on the table, then race to get rid of your other cards."
        )
    elif scoring_of(rules).melds_stay_in_hand:
        play = (
            "The game is played in rounds, each with a fresh deal. Your melds stay hidden in your hand until the "
            "round ends, so nobody knows how close you are."
        )
    else:
        play = (
            "The game is played in rounds, each with a fresh deal. You lay your melds on the table as you make them, "
            "and try to empty your hand before anyone else."
        )
    yield paragraph(say(play), say(scoring_words(rules).aim))


def need(rules: Rules) -> Blocks:
    fewest, most = rules.players
    if fewest == most:
        yield paragraph(say(f"This is a game for {number_word(fewest)} players.", "players"))
    else:
        yield paragraph(
            say(f"You need at least {number_word(fewest)} players.", "players"),
            say(f"Up to {number_word(most)} can play.", "players.most"),
        )
    packs = list(
        by_table_size(rules, lambda players: (by_count(rules.decks, players), by_count(rules.jokers, players)))
    )
    no_wilds = None if first_wild_round(rules) else say("There are no wild cards.", "wild")
    if first_wild_round(rules) and has_jokers(rules) and "joker" not in rules.wild:
        no_wilds = say("The jokers are not wild, so they fit in no meld.", "wild")
    if len(packs) == 1:
        decks, jokers = packs[0][2]
        added = f"and add {how_many(jokers, 'joker')}" if jokers else "and leave the jokers in the box"
        shuffle = say("Shuffle them all together.") if decks > 1 else None
        yield paragraph(
            say(f"Take {how_many(decks, 'deck')} of 52 cards, {added}.", "decks", "jokers"), shuffle, no_wilds
        )
        return
    jokers_too = has_jokers(rules)
    yield paragraph(
        say("How many cards you need depends on how many are playing. Shuffle them all together."),
        None if jokers_too else say("Leave the jokers in the box.", "jokers"),
        no_wilds,
    )
    columns = 3 if jokers_too else 2
    rows = (
        BookRow(
            (players, str(decks), str(jokers))[:columns],
            f"For {players} players, take "
            f"{listed([how_many(decks, 'deck'), how_many(jokers, 'joker')][: columns - 1])}.",
            ("decks", "jokers")[: columns - 1],
        )
        for _, players, (decks, jokers) in packs
    )
    yield BookTable("decks", ("Players", "Decks of 52", "Jokers in all")[:columns], tuple(rows))


def deal(rules: Rules) -> Blocks:
    yield paragraph(
        say("Choose anyone to deal first. The dealer shuffles, and gives out the cards one at a time, face down."),
        _hand_size(rules),
        say("These cards are your *hand*. Look at them, but let nobody else see."),
    )
    yield paragraph(
        say(
            "The rest of the cards go face down in the middle, as the *stock*. Turn its top card face up beside it "
            "to start the *discard pile*."
        ),
        _wild_upcard(rules),
    )
    if for_two_only(rules):
        starts = "The player who did not deal starts, and from then on you take turns."
    else:
        starts = "The player on the dealer’s left starts, and play goes clockwise."
    yield paragraph(say(starts, "players.starts"), *_dealer(rules))


def usual_deal(rules: Rules) -> str | None:
    """The game's own deal: "10 cards each", or "10 cards each for two players; 7 for three or four"."""
    if (deal := rules.deal) is None:
        return None
    (_, players, cards), *others = by_table_size(rules, lambda count: by_count(deal, count))
    if not others:
        return f"{counted(cards, 'card')} each"
    rest = "".join(f"; {size} for {spell_numbers(count)}" for _, count, size in others)
    return f"{cards} cards each for {spell_numbers(players)} players{rest}"


def _hand_size(rules: Rules) -> Sentence:
    usual = usual_deal(rules)
    own = [round.deal is not None for round in rules.rounds]
    if usual and (rules.progress == "each_player" or not any(own)):
        return say(f"The deal is {usual}.", "deal")
    if usual and not all(own):
        return say(f"Where the list of rounds gives no other number, the deal is {usual}.", "deal")
    return say("The list of rounds says how many cards each player gets.", "deal")


def _wild_upcard(rules: Rules) -> Sentence | None:
    if not first_wild_round(rules):
        return None
    if rules.wild_upcard == "buried":
        return say(
            "If the card turned up is wild, slip it back anywhere in the stock and turn the next.", "wild_upcard"
        )
    return say("If the card turned up is wild, it stays, and the first player is in luck.", "wild_upcard")


def _dealer(rules: Rules) -> tuple[Sentence, ...]:
    if rules.next_dealer == "left":
        passes = "to the other player" if for_two_only(rules) else "one seat clockwise"
        return (say(f"After each round, the deal passes {passes}.", "next_dealer"),)
    score = "best" if rules.next_dealer == "winner" else "worst"
    return (
        say(f"Whoever has the {score} score in a round deals the next.", "next_dealer"),
        say("If that is a tie, go clockwise from the last dealer to the first of them."),
    )
