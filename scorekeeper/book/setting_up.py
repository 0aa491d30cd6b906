"""The idea of the game, what you need, partners, and the deal."""

from collections.abc import Iterator

from scorekeeper.rummy.cards import STANDARD
from scorekeeper.rummy.rules.settings import Rules
from scorekeeper.rummy.rules.settings.parts import by_count
from scorekeeper.rummy.rules.validation import has_jokers
from scorekeeper.rummy.sheet.scoring import scoring_of
from scorekeeper.rummy.words import counted, listed, number_word

from .blocks import Blocks, BookRow, BookTable, Sentence, paragraph, quote, say
from .phrasing import (
    by_table_size,
    cards_named,
    could_have_sides,
    first_wild_round,
    for_two_only,
    has_contracts,
    how_many,
    in_sides,
    rank_word,
    spell_numbers,
)
from .scoring_words import scoring_words


def idea(rules: Rules) -> Blocks:
    if not scoring_of(rules).has_cards:
        yield paragraph(quote(f"{rules.name} has no rules of play: it keeps the score of any game.", "name"))
        yield paragraph(say(scoring_words(rules).how, "scoring"))
        return
    if rules.discards:
        turns = "you take a card and throw one away, turn after turn, to build a better hand"
    else:
        turns = "you try to get rid of your cards, and must take more whenever you cannot play"
    sets = f"a *set* of cards that match, such as {'9s' if rules.cards.numbered else 'queens'}"
    kinds = f"either {sets}, or a *run* of cards in order, such as 5, 6, 7, 8" if rules.run_min else sets
    yield paragraph(
        quote(f"In {rules.name} {turns}.", "name"),
        say(f"You are collecting combinations called *melds*. A meld is {kinds}. No card can be in two melds at once."),
    )
    play = "The game is played in rounds, each with a fresh deal. "
    if has_contracts(rules):
        who = "Each round asks for" if rules.progress == "together" else "In each you need"
        play += (
            f"{who} certain melds: that is your *contract*. Once you have it you lay it on the table, then race to "
            "get rid of your other cards."
        )
    elif scoring_of(rules).melds_stay_in_hand:
        play += "Your melds stay hidden in your hand until the round ends, so nobody knows how close you are."
    elif rules.long_meld:
        play += "You lay melds on the table and keep adding to them, for the long ones earn the most."
    else:
        play += "You lay your melds on the table as you make them, and try to empty your hand before anyone else."
    aim = scoring_words(rules).aim
    if rules.is_race:
        aim = "The first player to get through every contract wins. Points are kept, but only to settle a tie."
    yield paragraph(say(play), say(aim))
    if rules.knock_out:
        yield paragraph(say("Whoever collects too many points is out of the game, and the last player left wins."))


def partners(rules: Rules) -> Blocks:
    if rules.partners == "never" or not could_have_sides(rules):
        return
    how = "is usually played" if in_sides(rules) else "can also be played"
    yield paragraph(
        say(f"At an even table of four or more, this game {how} by *partners*, who make up a *side*.", "partners"),
        say("Partners sit apart, so that the sides take turns. They may not show or tell each other their cards."),
        say("Anyone who plays alone is a side by themselves.") if in_sides(rules) else None,
    )
    yield paragraph(
        say("A side has one score: add up what its partners made. Bonuses are counted over the whole side."),
        say("When one partner goes out, the other’s hand is still counted."),
        say("With partners, nobody joins late or sits out."),
    )


def need(rules: Rules) -> Blocks:
    fewest, most = rules.players
    if fewest == most:
        yield paragraph(say(f"This is a game for {number_word(fewest)} players.", "players"))
    else:
        yield paragraph(
            say(f"You need at least {number_word(fewest)} players.", "players"),
            say(f"Up to {number_word(most)} can play.", "players.most"),
        )
    if rules.partners == "never" and could_have_sides(rules):
        yield paragraph(say("Everyone plays for themselves: there are no partners.", "partners"))
    pack = rules.cards
    packs = list(
        by_table_size(rules, lambda players: (by_count(rules.decks, players), by_count(rules.jokers, players)))
    )
    no_wilds = None if first_wild_round(rules) else say("There are no wild cards.", "wild")
    if first_wild_round(rules) and has_jokers(rules) and "joker" not in rules.wild:
        no_wilds = say("The jokers are not wild, so they fit in no meld.", "wild")
    if pack is not STANDARD:
        if len(packs) == 1:
            yield paragraph(say(f"Take {pack_words(rules, *packs[0][2])}.", "decks", "jokers", "pack"), no_wilds)
            return
        yield paragraph(say(f"One deck has {pack_words(rules, 1, 0)}.", "pack"))
    elif len(packs) == 1:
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
    yield BookTable("decks", ("Players", f"Decks of {len(pack.deck)}", "Jokers in all")[:columns], tuple(rows))


def pack_words(rules: Rules, decks: int, jokers: int) -> str:
    """ "106 cards: two each of 1 to 13 in four suits (red, blue, black and orange), and two jokers"."""
    pack = rules.cards
    ranks = f"{rank_word(pack.lowest, pack)} to {rank_word(pack.highest, pack)}"
    suits = f"{how_many(len(pack.suits), 'suit')} ({listed(pack.suit_names.values())})"
    others = listed(how_many(count, noun) for count, noun in ((jokers, "joker"), (decks * pack.skips, "skip")) if count)
    total = decks * len(pack.deck) + jokers
    return f"{total} cards: {number_word(decks)} each of {ranks} in {suits}{f', with {others}' if others else ''}"


def deal(rules: Rules) -> Blocks:
    if rules.cards.card_noun == "tile":
        gives, look = "mixes the cards face down, and shares them out", "Stand them where only you can see them."
    else:
        gives = "shuffles, and gives out the cards one at a time, face down"
        look = "Look at them, but let nobody else see."
    yield paragraph(
        say(f"Choose anyone to deal first. The dealer {gives}."),
        _hand_size(rules),
        say(f"These cards are your *hand*. {look}"),
        second_hand_dealt(rules),
    )
    yield paragraph(say("The rest of the cards go face down in the middle, as the *stock*."), *_upcard(rules))
    if rules.cut_wild:
        lowest = rank_word(rules.cards.lowest, rules.cards)
        yield paragraph(
            say("Then *cut* a card from the stock, and leave it where all can see it.", "cut_wild"),
            say(f"Every card of its rank is wild for this round. If it is a joker, {lowest}s are wild.", "cut_wild"),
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


def second_hand_dealt(rules: Rules) -> Sentence | None:
    cards = counted(rules.second_hand_size, "card")
    text = {
        "foot": f"Deal each player a second pile of {cards}, to stay face down: the *foot*.",
        "pot": f"Deal two more piles of {cards}, and put them aside face down: the *pots*.",
    }.get(rules.second_hand)
    return say(text, "second_hand", "second_hand_size") if text else None


def _upcard(rules: Rules) -> Iterator[Sentence | None]:
    if not rules.discards:
        yield (
            say("The dealer takes one card more than the others.", "extra_for_dealer")
            if rules.extra_for_dealer
            else None
        )
    elif rules.extra_for_dealer:
        yield say(
            "No card is turned up. The dealer takes one card more than the others, and throws one away face up to "
            "start the *discard pile*.",
            "extra_for_dealer",
        )
    else:
        yield say("Turn its top card face up beside it to start the *discard pile*.")
        yield _wild_upcard(rules)


def _wild_upcard(rules: Rules) -> Sentence | None:
    if not first_wild_round(rules):
        return None
    if rules.wild_upcard == "stays" and rules.pile_freezes:
        aside = [event.card for event in rules.events.values() if event.card]
        too = f" Do the same with {cards_named(rules, aside)}." if aside else ""
        return say(f"If the card turned up is wild, it stays, and you turn another to cover it.{too}", "wild_upcard")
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
