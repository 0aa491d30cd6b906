"""The list of rounds, and going down with a contract."""

from collections.abc import Callable, Iterator

from scorekeeper.rummy.cards import Card
from scorekeeper.rummy.rules.meld_shapes import Window, exact_sizes, windows
from scorekeeper.rummy.rules.settings import Rules
from scorekeeper.rummy.rules.settings.parts import Kind, Need, Round
from scorekeeper.rummy.rules.terms import contract_words, example_melds, selector_words
from scorekeeper.rummy.rules.validation import table_sizes
from scorekeeper.rummy.words import capital, listed, number_word

from .blocks import Blocks, BookRow, BookTable, CardExample, Sentence, paragraph, say
from .examples import ExampleFinder, Groups
from .opening import opening_short
from .phrasing import all_rounds, has_contracts, how_many, round_word, sentence

SAME_SUIT = {
    "never": "The runs of a contract must be in different suits.",
    "any": "Two runs of a contract may be in the same suit, even if one carries straight on from the other.",
    "not_touching": "Two runs of a contract may be in the same suit, and may even overlap. But one may not carry "
    "straight on from the other, for that is only one long run.",
    "gap_2": "Two runs of a contract may be in the same suit only if at least two ranks are missing between them.",
}


def rounds(rules: Rules) -> Blocks:
    if not rules.rounds:
        return
    count = len(rules.rounds)
    if rules.progress == "each_player":
        yield paragraph(
            say(
                f"There {'is' if count == 1 else 'are'} {how_many(count, 'contract')} to make, one after another.",
                "rounds",
            ),
            say(
                "Everyone moves at their own pace. If you go down in a round, you move on to your next contract; "
                "if not, you try the same one again.",
                "progress",
            ),
            say("So players at one table will often be collecting different things."),
        )
    else:
        same = "Everyone plays for the same contract, and moves on to the next whether they made it or not."
        yield paragraph(
            say(f"A game has {how_many(count, 'round')}.", "rounds"),
            say(same, "progress") if has_contracts(rules) else None,
        )
    yield rounds_table(rules)
    yield paragraph(*_about_the_list(rules))


def rounds_table(rules: Rules) -> BookTable:
    """The list, with only the columns that say something."""
    buys_vary = len({rules.in_force(round).buys_allowed for round in rules.rounds}) > 1
    own_deals = any(round.deal for round in rules.rounds) and (rules.progress == "together" or rules.deal is None)
    columns: dict[str, Callable[[Round], str]] = {}
    if own_deals:
        usual = {rules.in_force(Round()).cards_dealt(players) for players in table_sizes(rules)}
        columns["Deal"] = lambda round: str(round.deal or (len(usual) == 1 and next(iter(usual))) or "usual")
    if has_contracts(rules) or any(round.all_cards for round in rules.rounds):
        columns["Contract"] = lambda round: capital(contract_line(rules, round))
    if any(round.wild_rank for round in rules.rounds):
        columns["Wild"] = lambda round: (
            capital(selector_words(round.wild_rank, rules.cards)) if round.wild_rank else "none"
        )
    if any(round.opening is not None for round in rules.rounds):
        columns["To open"] = lambda round: opening_short(rules.opening if round.opening is None else round.opening)
    if buys_vary:
        columns["Buys"] = lambda round: "any" if (most := rules.in_force(round).buys_allowed) is None else str(most)
    word = capital(round_word(rules))
    rows = []
    for number, round in all_rounds(rules):
        cells = {title: cell(round) for title, cell in columns.items()}
        words = "; ".join(
            contract_line(rules, round) if title == "Contract" else f"{title} {text}".lower()
            for title, text in cells.items()
        )
        rows.append(
            BookRow((str(number), *cells.values()), sentence(f"{word} {number}: {words}"), (f"rounds.{number}",))
        )
    head = (word, *columns)
    wide = head.index("Contract", 1) if "Contract" in columns else None
    if rules.progress == "each_player" and "contract" in rules.own_words:  # or two columns would have one title
        head = tuple("You need" if at == wide else title for at, title in enumerate(head))
    return BookTable("rounds", head, tuple(rows), wide)


def contract_line(rules: Rules, round: Round) -> str:
    return (contract_words(rules, round) or "any melds") + (", with every card" if round.all_cards else "")


def _about_the_list(rules: Rules) -> Iterator[Sentence]:
    word = round_word(rules)
    if rules.set_min > 2 and any(Need("set", 3) in round.needs for round in rules.rounds):
        yield say("Where the list says just “set”, it means a set of three.")
    if has_contracts(rules) and not all(round.contract or round.says for round in rules.rounds):
        yield say("Where it says “any melds”, there is no contract: lay down whatever sets and runs you can.")
    if whole := [str(number) for number, round in all_rounds(rules) if round.all_cards]:
        yield say(
            f"In {word}{'s' * (len(whole) > 1)} {listed(whole)} your melds must take *every card* in your hand, "
            "the one you have just drawn included, so make them as long as you need.",
            "rounds",
        )
        if len(whole) == 1 and (deal := rules.round(int(whole[0])).deal) and rules.progress == "together":
            bought = f", and {number_word(1 + rules.buy_penalty)} more for each buy" if rules.buying else ""
            yield say(f"That is {deal + 1} cards{bought}.")
        yield say(
            "Laying them down ends the round: there is no discard and no laying off, and the others are caught with "
            "everything."
        )
    if rules.buying and any(_needs_buys(rules, round) for round in rules.rounds):
        yield say("Some contracts take more cards than you are dealt, so you will have to buy to make them.")
    if any(round.says for round in rules.rounds):
        yield say("A contract written in your own words is for the table to judge: the referee cannot.")


def _needs_buys(rules: Rules, round: Round) -> bool:
    dealt = rules.in_force(round).cards_dealt(rules.players[0])
    return dealt is not None and sum(need.size for need in round.needs) > dealt + 1


def going_down(rules: Rules) -> Blocks:
    if not has_contracts(rules):
        return
    if rules.contract_sizes == "exact":
        sizes = "You go down with exactly the cards that the contract asks for: no meld may be longer."
        if any(round.all_cards for round in rules.rounds):
            sizes += " Only a round that takes every card allows more."
    else:
        sizes = "When you go down, a meld may be longer than the contract asks, but never shorter."
    yield paragraph(
        say(
            "When your hand holds the whole contract, you may lay it face up in front of you, on your turn and after "
            "drawing. This is *going down*. It all goes down at once, never a meld at a time, and until then you put "
            "nothing on the table."
        ),
        say(sizes, "contract_sizes"),
        say("After going down you start no new melds."),
    )
    if number := _first_with(rules, lambda round: bool(round.needs) and not round.all_cards):
        show = ExampleFinder(rules, number)
        caption = f"{capital(round_word(rules))} {number}: {contract_words(rules, show.round)}."
        yield show.contract(caption, [tuple(example_melds(rules, show.round))])
        yield _longer(show)
    yield from _two_sets(rules)
    yield from _two_runs(rules)


def _first_with(rules: Rules, wanted: Callable[[Round], bool]) -> int | None:
    return next((number for number, round in all_rounds(rules) if wanted(round)), None)


def _pair(rules: Rules, kind: Kind) -> tuple[ExampleFinder, list[int]] | None:
    """The first round that asks for two melds of a kind, and where they come in its contract."""
    for number, round in sorted(all_rounds(rules), key=lambda pair: pair[1].all_cards):
        if len(places := [at for at, need in enumerate(round.needs) if need.kind == kind]) > 1:
            return ExampleFinder(rules, number), places[:2]
    return None


def _swap(show: ExampleFinder, melds: dict[int, tuple[Card, ...]]) -> Groups:
    """The round's usual example with some of its melds changed."""
    return tuple(melds.get(at, meld) for at, meld in enumerate(example_melds(show.rules, show.round)))


def _longer(show: ExampleFinder) -> CardExample | None:
    kind, size = show.round.needs[0]
    if kind == "colour":
        return None
    tries = (_swap(show, {0: cards}) for cards in (show.sets if kind == "set" else show.runs)(size + 1))
    if exact_sizes(show.rules, show.round):
        return show.contract(f"The first {kind} has a card too many.", tries, refused=["too_long", "wrong_contract"])
    return show.contract(f"The first {kind} has {number_word(size + 1)} cards, which is fine.", tries)


def _two_sets(rules: Rules) -> Blocks:
    if not (pair := _pair(rules, "set")):
        return
    show, (one, other) = pair
    needs = show.round.needs
    tries = (
        _swap(show, {one: first, other: second})
        for first, second in zip(show.sets(needs[one].size), show.sets(needs[other].size, suits="dchs"), strict=False)
        if first[0].rank == second[0].rank
    )
    if rules.same_rank_sets:
        yield paragraph(say("Two sets of a contract may be of the same rank.", "same_rank_sets"))
        yield show.contract("Two sets of one rank.", tries)
    else:
        yield paragraph(say("The sets of a contract must be of different ranks.", "same_rank_sets"))
        yield show.contract("One rank cannot make two sets.", tries, refused=["same_rank_sets"])


def _two_runs(rules: Rules) -> Blocks:
    if rules.run_suits == "any" or not (pair := _pair(rules, "run")):
        return
    show, (one, other) = pair
    first, second = show.round.needs[one].size, show.round.needs[other].size

    def apart(gap: int) -> Iterator[Groups]:
        for low in windows(rules, first):
            high = Window(low.end + 1 + gap, second)
            runs = {one: show.run(low, "c"), other: show.run(high, "c")}
            if high in windows(rules, second) and low.start > 2 and show.natural(runs[one] + runs[other]):
                yield _swap(show, runs)

    rule, clash = rules.same_suit_runs, ["same_suit_runs"]
    yield paragraph(say(SAME_SUIT[rule], "same_suit_runs"))
    if rule == "never":
        yield show.contract(f"Two runs in {show.pack.suit_names[show.suit('c')]}.", apart(1), refused=clash)
    elif rule == "any":
        yield show.contract("One run carries on from the other, and that is fine.", apart(0))
    elif rule == "not_touching":
        yield show.contract("There is a gap between the two runs.", apart(1))
        yield show.contract("One run carries straight on from the other.", apart(0), refused=clash)
    else:
        yield show.contract("Two ranks are missing between the runs.", apart(2))
        yield show.contract("Only one rank is missing between the runs.", apart(1), refused=clash)
