"""Cards with rules of their own, and the melds and piles that some games add."""

from scorekeeper.rummy.rules.settings import Rules
from scorekeeper.rummy.rules.settings.parts import Kind
from scorekeeper.rummy.words import a_or_an, capital, number_word

from .blocks import Blocks, Sentence, paragraph, quote, say
from .examples import ExampleFinder
from .phrasing import cards_named, in_sides, you

SKIPPED = {
    "chosen": "When you discard one, choose a player, who loses their next turn.",
    "next": "When you discard one, the next player loses their turn.",
}


def special_cards(rules: Rules) -> Blocks:
    if rules.cards.skips:
        yield paragraph(
            say("A *skip* is in no meld.", "pack"),
            say(SKIPPED[rules.who_is_skipped], "who_is_skipped"),
            say("Nobody may pick up a discarded skip. If one is turned up at the deal, the first player loses a turn."),
        )
    if rules.never_melded:
        cards = cards_named(rules, rules.never_melded)
        yield paragraph(say(f"You may never meld {cards}, even with the help of wild cards.", "never_melded"))
    for key, event in rules.events.items():
        if event.card:
            yield paragraph(
                say(f"Lay {cards_named(rules, [event.card])} aside, face up, as soon as you can.", f"events.{key}"),
                say("For each that you were dealt or drew from the stock, draw another card."),
                quote(f"Each one laid aside earns “{event.label}”.", f"events.{key}"),
            )
    if rules.melded_last:
        cards = cards_named(rules, rules.melded_last)
        text = f"You may meld {cards} only in the turn in which you go out, as a set with no wild card."
        yield paragraph(say(text, "melded_last"))


def long_melds(rules: Rules) -> Blocks:
    if not (size := rules.long_meld):
        return
    name = rules.word("long meld")
    article = a_or_an(name).removesuffix(name)
    yield paragraph(
        Sentence((f"A meld of {number_word(size)} or more cards is {article}", name, "."), ("long_meld", "own_words")),
        say("It may go down all at once, or grow a card at a time, and you may go on adding to it."),
        say("“Bonuses and penalties” says what it earns.") if rules.events else None,
    )
    show = ExampleFinder(rules)
    kind: Kind = "run" if rules.run_min else "set"
    melds = show.runs if rules.run_min else show.sets
    yield show.meld(capital(f"{a_or_an(name)} with no wild card."), melds(size), kind)
    yield show.meld(capital(f"{a_or_an(name)} with a wild card."), melds(size, [size // 2]), kind)


def second_hand(rules: Rules) -> Blocks:
    carry_on = (
        "If you melded your last card, carry straight on with the new ones. If you discarded it, you play them on "
        "your next turn."
    )
    if rules.second_hand == "foot":
        yield paragraph(
            say("When your hand is empty, you have not gone out: pick up your foot.", "second_hand"),
            say(f"Until then you may not look at it. {carry_on}"),
        )
        yield paragraph(
            say("You can go out only from your foot. One that you never picked up is counted as part of your hand.")
        )
    elif rules.second_hand == "pot":
        who = "you or your partner" if in_sides(rules) else "you"
        first = f"The first time that {who} run out of cards, the round goes on: pick up a pot, if one is left."
        yield paragraph(say(first, "second_hand"), say(carry_on))
        yield paragraph(say(capital(f"{you(rules)} may take only one pot, and cannot go out without it.")))
