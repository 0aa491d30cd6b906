"""What the editor and rules files say of rules before a family plays by them. Slower and stricter than `validation`."""

from collections.abc import Iterator
from functools import lru_cache

from scorekeeper.rummy.cards import JOKER
from scorekeeper.rummy.referee.solver import can_be_made
from scorekeeper.rummy.referee.solver.budget import MOST_STEPS
from scorekeeper.rummy.rules.meld_shapes import lay_off_rules, longest_run, longest_set, most_wilds
from scorekeeper.rummy.rules.settings import Rules
from scorekeeper.rummy.rules.settings.parts import ROUND_WILD, Round, by_count
from scorekeeper.rummy.rules.terms import Terms
from scorekeeper.rummy.rules.validation import Problem, faults, has_jokers, pack_size, short_deal, table_sizes
from scorekeeper.rummy.sheet.scoring import scoring_of
from scorekeeper.rummy.words import counted, listed, number_word, plural


@lru_cache(maxsize=64)
def refusals(rules: Rules) -> tuple[Problem, ...]:
    """List the reasons why these rules can't be played at some size of table that they allow."""
    if faults(rules):
        return faults(rules)
    if not rules.has_cards:
        no_one_out = Problem("tie", "A play-off is won by going out, and in these rules no one does.")
        return (no_one_out,) if rules.tie == "play_off" else ()
    return (*_deals(rules), *_own_pace(rules), *_knock_outs(rules), *_melds(rules), *_contracts(rules))


def warnings(rules: Rules) -> list[Problem]:
    """List what is odd in rules that work, and so may be a slip."""
    if faults(rules) or not rules.has_cards:
        return []
    return [*_odd_wilds(rules), *_odd_rounds(rules), *_odd_opening(rules), *_odd_scores(rules), *_odd_turns(rules)]


def _deals(rules: Rules) -> Iterator[Problem]:
    if rules.deal is None:
        if not rules.rounds or rules.progress == "each_player":
            why = " Players on different contracts all get the same deal." if rules.rounds else ""
            yield Problem("deal", f"Say how many cards each player is dealt.{why}")
        elif bare := [number for number, round in enumerate(rules.rounds, 1) if round.deal is None]:
            yield Problem("rounds", f"Round {bare[0]} needs a number of cards to deal.")
    for players in table_sizes(rules):
        for problem in short_deal(rules, players):
            yield problem
            return


def _own_pace(rules: Rules) -> Iterator[Problem]:
    if rules.progress != "each_player":
        return
    if scoring_of(rules).knocks:
        yield Problem("progress", "With Gin’s way of scoring, both players move on together.")
    elif bare := [number for number, round in enumerate(rules.rounds, 1) if not (round.contract or round.says)]:
        yield Problem("progress", f"To stay on a contract, every round needs one, and round {bare[0]} has none.")
    elif any(round.wild_rank for round in rules.rounds):
        yield Problem("progress", "Players on different contracts share a table, so no round can have its own wild.")


def _knock_outs(rules: Rules) -> Iterator[Problem]:
    if rules.rejoin_below is not None and rules.knock_out is None:
        yield Problem("rejoin_below", "No one is knocked out in these rules, so no one can come back.")


def _melds(rules: Rules) -> Iterator[Problem]:
    pack = rules.cards
    if rules.run_min and rules.run_min > longest_run(rules):
        yield Problem("run_min", f"No run can have {rules.run_min} cards: the longest has {longest_run(rules)}.")
    if rules.wild_cards(Round()) >= set(pack.suited):
        yield Problem("wild", "Every card would be wild. Leave some ordinary ones.")
    elif pack.picked((*rules.wild, *rules.never_melded, *rules.melded_last)) >= set(pack.suited):
        yield Problem("never_melded", "No ordinary card could be melded. Leave some that can.")
    for setting, cards in (("never_melded", rules.never_melded), ("melded_last", rules.melded_last)):
        if both := pack.picked(rules.wild) & pack.picked(cards):
            yield Problem(setting, f"The {min(both).pretty} is wild, so it can’t be kept out of melds as well.")
    runs = max(rules.pure_runs_needed, rules.runs_needed)
    if runs and rules.deal is not None and rules.run_min:
        deal = min(by_count(rules.deal, players) for players in table_sizes(rules))
        if runs * rules.run_min > deal + 1 and not rules.buying:
            setting = "runs_needed" if runs == rules.runs_needed else "pure_runs_needed"
            yield Problem(setting, f"{runs} runs take {runs * rules.run_min} cards, and only {deal} are dealt.")


def _contracts(rules: Rules) -> Iterator[Problem]:
    packs = sorted({(by_count(rules.decks, count), by_count(rules.jokers, count)) for count in table_sizes(rules)})
    # What one pack can make, a bigger one can.
    packs = [pack for at, pack in enumerate(packs) if all(jokers > pack[1] for _, jokers in packs[:at])]
    steps = MOST_STEPS // 4 // max(5, len(packs) * len(set(rules.rounds)))  # so that a long list takes no longer
    for number, round in enumerate(rules.rounds, 1):
        if why := _why_not(rules.in_force(round), round, packs, steps):
            yield Problem("rounds", f"No one could make round {number}’s contract: {why}.")


def _why_not(rules: Rules, round: Round, packs: list[tuple[int, int]], steps: int) -> str | None:
    for kind, size in round.needs:
        longest = {"run": longest_run(rules), "set": longest_set(rules)}.get(kind)
        if longest is not None and size > longest:
            return f"it has a {kind} of {size}, and in these rules a {kind} has {longest} cards at most"
        if size < rules.min_naturals and not (kind == "set" and rules.wild_melds):
            return f"it has a {kind} of {size}, and in these rules a meld needs {rules.min_naturals} real cards"
    runs = sum(need.kind == "run" for need in round.needs)
    if runs > (suits := len(rules.cards.suits)) and rules.same_suit_runs == "never" and rules.run_suits == "same":
        suit = rules.cards.suit_noun
        return f"its {runs} runs must differ in {suit}, and there are only {number_word(suits)} {suit}s"
    for decks, jokers in packs if round.needs else ():
        if not can_be_made(rules, round, decks, jokers, steps):
            pack = "one deck" if decks == 1 else f"{decks} decks"
            return f"the cards for it aren’t there in {pack} with {counted(jokers, 'joker') if jokers else 'no jokers'}"
    return None


def _odd_wilds(rules: Rules) -> Iterator[Problem]:
    wild = rules.wild_cards(Round())
    if has_jokers(rules) and JOKER not in wild:
        yield Problem("wild", "There are jokers in the pack but they aren’t wild, so they can never be played.")
    if JOKER in wild and not has_jokers(rules):
        yield Problem("wild", "Jokers are wild, but there are none in the pack. Add some under “Players and decks”.")
    if len(wild) > len(rules.cards.suited) // 3:
        yield Problem("wild", "More than a third of the cards are wild.")
    if (
        wild
        and not rules.wild_melds
        and not any(most_wilds(rules, kind, size) for kind in ("set", "run") for size in range(3, 8))
    ):
        yield Problem("wild_limit", "You have wild cards, but no meld of ordinary size may hold one.")


def _odd_rounds(rules: Rules) -> Iterator[Problem]:
    own_deals = rules.progress == "together" and rules.rounds and all(round.deal for round in rules.rounds)
    if own_deals and rules.deal is not None:
        yield Problem("deal", "Every round has a number of its own, so the usual number is never dealt.")
    for number, round in enumerate(rules.rounds, 1):
        needed = sum(need.size for need in round.needs)
        deal = min(rules.in_force(round).cards_dealt(players) or 0 for players in table_sizes(rules))
        buys = rules.in_force(round).buys_allowed
        if deal and buys is not None and needed > (most := deal + 1 + buys * (1 + rules.buy_penalty)):
            yield Problem("rounds", f"Round {number}’s contract takes {needed} cards, but a hand holds {most} at most.")
        if round.all_cards and not (round.contract or round.says):
            yield Problem("rounds", f"Round {number} takes every card, but has no contract.")
    for players in table_sizes(rules):
        deal = max(rules.in_force(round).cards_dealt(players) or 0 for round in rules.all_rounds)
        if 2 <= (left := pack_size(rules, players) - deal * players) < 8:
            yield Problem("decks", f"With {players} players, only {left} cards are left after the deal.")
            return


def _odd_opening(rules: Rules) -> Iterator[Problem]:
    asked = rules.opening_pure_runs
    rounds = enumerate(rules.rounds, 1)
    if fewer := [str(number) for number, round in rounds if rules.in_force(round).opening_pure_runs < asked]:
        says = (
            "You ask for {amount} with no {wild} to open. In {rounds}, the {contract} has fewer {runs} than that, "
            "so only the {runs} that it has, if any, must have no {wild}."
        )
        terms, word = Terms(rules), rules.word("contract") if rules.progress == "each_player" else "round"
        named = f"{plural(word) if fewer[1:] else word} {listed(fewer)}"
        yield Problem("opening_pure_runs", terms.fill(says, amount=counted(asked, terms.run), rounds=named))


def _odd_scores(rules: Rules) -> Iterator[Problem]:
    if any(points < 0 for points in rules.values.values()):
        yield Problem("values", "Some cards count less than nothing.")
    elif not any(rules.values.get(name) for card in rules.cards.suited for name in card.selectors):
        yield Problem("values", "No ordinary card is worth anything.")
    if ROUND_WILD in rules.values and not (rules.cut_wild or any(round.wild_rank for round in rules.rounds)):
        yield Problem("values", "The round’s wild card has a value, but no round has a wild card of its own.")
    if rules.rounds and rules.target is not None:
        yield Problem("target", "The game will end before its last round if someone reaches this score.")
    if rules.knock_out and rules.target is not None:
        yield Problem("target", "The game will end when someone reaches this score, however many are still in.")
    scoring = scoring_of(rules)
    for key, event in rules.events.items():
        if not (event.points or event.points_for) and event.times == 1 and key != scoring.own_event:
            yield Problem("events", f"“{event.label}” changes no one’s score.")
        elif event.when == "out" and event.applies_to == "player" and event.points * (scoring.lowest_wins or -1) > 0:
            wins = "lowest" if scoring.lowest_wins else "highest"
            yield Problem("events", f"The {wins} total wins, so “{event.label}” punishes whoever goes out.")


def _odd_turns(rules: Rules) -> Iterator[Problem]:
    if rules.buying and not rules.discards:
        yield Problem("buying", "No one discards, so there is nothing to buy.")
    if rules.long_meld and rules.run_min is None and rules.long_meld > (longest_set(lay_off_rules(rules)) or 99):
        yield Problem("long_meld", f"No meld can grow to {rules.long_meld} cards in these rules.")


def editing_refusals(rules: Rules) -> tuple[Problem, ...]:
    """List the `refusals`, and the slips in bonuses that may not be saved. Stored rules with those must still open."""
    return (*refusals(rules), *_namesakes(rules), *_idle_events(rules))


def _namesakes(rules: Rules) -> Iterator[Problem]:
    labels = [event.label for event in rules.events.values()]
    for at, label in enumerate(labels):
        if label.casefold() in map(str.casefold, labels[:at]):
            yield Problem("events", f"Two are called “{label}”. Give each its own name.")
            return


def _idle_events(rules: Rules) -> Iterator[Problem]:
    """Find the bonuses that multiply a score which this way of scoring always makes 0."""
    scoring = scoring_of(rules)
    out_scores_nothing = scoring.lowest_wins and rules.has_cards and rules.partners != "usual"
    for event in rules.events.values():
        is_for_going_out = event.only_out or event.when
        if event.times < 2 or not is_for_going_out or scoring.knocks:
            continue
        if event.applies_to == "player" and out_scores_nothing:
            fault = "the score of whoever goes out, which is 0 in this way of scoring. Apply it to the other players"
        elif event.applies_to == "others" and not scoring.losers_score:
            fault = "the other players’ scores, which are 0 in this way of scoring. Apply it to whoever earns it"
        else:
            continue
        yield Problem("events", f"“{event.label}” multiplies {fault}, or remove it.")
