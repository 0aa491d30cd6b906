"""The `sheet` question: named players and whole rounds in, the engine's sheet out."""

from collections.abc import Iterator, Mapping
from typing import Any

from scorekeeper.rummy.cards import Card
from scorekeeper.rummy.errors import RummyError
from scorekeeper.rummy.log.actions import Action, Several
from scorekeeper.rummy.log.applying import Envelope, Refusal, apply
from scorekeeper.rummy.log.doubts import doubts
from scorekeeper.rummy.log.entries import Log, Write, opening
from scorekeeper.rummy.log.notices import hands_dropped, not_counted
from scorekeeper.rummy.log.slots import ENDING, Slot
from scorekeeper.rummy.rules.decks import copies_warning
from scorekeeper.rummy.rules.settings import Rules
from scorekeeper.rummy.sheet import Row
from scorekeeper.rummy.sheet.facts import HIGHEST_STAKE, MOST_ROUNDS_PLAYED
from scorekeeper.rummy.sheet.rounds import NO_CUT
from scorekeeper.rummy.sheet.seating import check_players
from scorekeeper.rummy.sheet.sides import check_sides, sides_of
from scorekeeper.rummy.sheet.stakes import balances, check_stake
from scorekeeper.rummy.words import listed

from .question import Question, at
from .rounds import RoundReader


def sheet(question: Question) -> dict[str, Any]:
    given, stopped = question.get("rounds", []), question.get("stopped", False)
    log = _opened(question)
    if not isinstance(given, list) or len(given) > MOST_ROUNDS_PLAYED:
        raise RummyError(f"rounds: Give a list of up to {MOST_ROUNDS_PLAYED} rounds.")
    if not isinstance(stopped, bool):
        raise RummyError("stopped: Give true or false.")

    reader = RoundReader(log)
    actions: list[Action] = []
    for number, fields in enumerate(given, 1):
        with at(f"round {number}"):
            actions += reader.read(number, fields)
    log = log.written(Write("stop", {ENDING: "stopped"} if stopped else {}))
    # All the rounds are one action, so that the sheet is made once, and not once for each of up to 2,000.
    outcome = apply(log, Several(tuple(actions)), Envelope("rounds", sure=True))
    if not isinstance(outcome, list):
        raise _error(log, outcome.slot if isinstance(outcome, Refusal) else None, outcome.message)
    log = log.plus(outcome)

    played = log.sheet.rows[: len(given)]
    if len(played) < len(given):
        raise RummyError(f"round {len(played) + 1}: scores: Give a score for each player.")
    for row in played:
        with at(f"round {row.number}"):
            _check_finished(log, row, reader.uncounted.get(row.number, {}))
    for slot, why in not_counted(log, "rounds"):
        raise _error(log, slot, why)
    answer = {"scores": [_by_name(log, {seat: cell.score for seat, cell in row.cells.items()}) for row in played]}
    question.warn(
        *(warning for row in played for warning in _warnings(log, row, reader.shown[row.number])),
        *(f"round {slot.round}: {why}" for slot, why in hands_dropped(log, "rounds")),
    )
    return answer | _standing(log, question.get("stake"))


def _opened(question: Question) -> Log:
    rules, players, stake = question.rules, question.need("players"), question.get("stake")
    with at("players"):
        if not isinstance(players, list) or not all(isinstance(name, str) and name.strip() for name in players):
            raise RummyError('Give a list of names, such as ["Ann", "Bob"].')
        check_players(rules, len(players))
        if twice := [name for name in players if players.count(name) > 1]:
            raise RummyError(f"Two players are called {twice[0][:60]}.")
    with at("sides"):
        sides = _sides(rules, players, question.get("sides"))
    with at("stake"):
        if stake is not None and (type(stake) is not int or not 0 <= stake <= HIGHEST_STAKE):
            raise RummyError(f"Give a whole number of hundredths, from 0 to {HIGHEST_STAKE}.")
        check_stake(rules, stake)
    if (dealer := question.get("first_dealer", players[0])) not in players:
        raise RummyError(f"first_dealer: “{str(dealer)[:60]}” is not one of the players.")
    start = opening(rules, len(players), players.index(dealer) + 1, sides, stake)
    log = Log((), dict(enumerate(players, 1)), lambda _: rules).written(Write("start", start))
    if len(set(log.names.values())) < len(log.names):
        raise RummyError("sides: A player has the name of a side.")
    return log


def _sides(rules: Rules, players: list[str], sides: Any) -> int | None:
    """Check the question's sides and count them, or give None if everyone plays alone."""
    if sides is None:
        return None
    if not isinstance(sides, list) or not all(isinstance(side, list) and side for side in sides):
        raise RummyError('Give a list of lists of players, such as [["Ann", "Cy"], ["Bob", "Dee"]].')
    named = [name for side in sides for name in side]
    if strangers := [name for name in named if name not in players]:
        raise RummyError(f"“{str(strangers[0])[:60]}” is not one of the players.")
    if wrong := [name for name in players if named.count(name) != 1]:
        raise RummyError(f"Each player is on one side, and {wrong[0]} is on {'more' if wrong[0] in named else 'none'}.")
    if len(sides) == len(players):
        return None
    check_sides(rules, len(players), len(sides))
    in_turn = sides_of(range(len(players)), len(sides)).values()
    if sorted(tuple(sorted(map(players.index, side))) for side in sides) != list(in_turn):
        partners = listed(players[place] for place in next(iter(in_turn)))
        raise RummyError(f"Partners sit apart, in turn. In this order of players, {partners} would be a side.")
    return len(sides)


def _by_name(log: Log, by_seat: Mapping[int, Any]) -> dict[str, Any]:
    return {name: by_seat[seat] for seat, name in log.names.items() if seat in by_seat}


def _error(log: Log, slot: Slot | None, message: str) -> RummyError:
    if not slot:
        return RummyError(message)
    place = log.names[slot.seat] if slot.seat else slot.kind
    if slot.kind == "cut" or message == NO_CUT:
        place = "wild_rank"
    return RummyError(f"round {slot.round}: {place}: {message}")


def _check_finished(log: Log, row: Row, uncounted: dict[int, list[str]]) -> None:
    counted = [side for side in row.playing if "held" in log.scoring.parts(row, side)]
    blank = [name for side in counted for name in uncounted.get(side, ())] or [log.names[seat] for seat in row.wanted]
    if blank and not log.scoring.has_cards:
        raise RummyError(f"scores: Nothing is given for {listed(blank)}.")
    if blank:
        raise RummyError(f'held: Nothing is given for {listed(blank)}. For no cards, write 0 or "".')
    if row.state == "done":
        return
    if log.scoring.needs_upcard and row.out and not row.upcard:
        raise RummyError("upcard: These rules need the card that was turned up.")
    raise RummyError("The game was already over.")


def _warnings(log: Log, row: Row, shown: list[Card]) -> Iterator[str]:
    said: list[str] = []
    for seat in row.seats:
        for doubt in doubts(log.rules, row, seat):
            said.append(doubt)
            yield f"round {row.number}, {log.names[seat]}: {doubt}"
    if (too_many := copies_warning(shown, log.rules, len(row.table))) and too_many not in said:
        yield f"round {row.number}: {too_many}"


def _standing(log: Log, stake: int | None) -> dict[str, Any]:
    rules, sheet, names = log.rules, log.sheet, log.names
    winners = [names[seat] for seat in sheet.winners]
    answer = {"totals": _by_name(log, sheet.totals), "over": sheet.over, "winners": winners}
    if sheet.games:
        answer["games"] = [_by_name(log, game.totals) for game in sheet.games]
    if stake is not None:
        owed = balances(rules, sheet, stake)
        answer["balance"] = owed and _by_name(log, owed)
    if not (row := sheet.current):
        return answer | {"final": _by_name(log, sheet.final)}
    dealer, starts = names[row.dealer], names[row.starts]
    coming = {"round": row.number, "dealer": dealer, "starts": starts, "deal": row.deal, "decks": row.decks}
    if rules.progress == "each_player":
        coming["steps"] = _by_name(log, {seat: min(cell.step, len(rules.rounds)) for seat, cell in row.cells.items()})
    if row.opening:
        coming["opening"] = _by_name(log, row.opening)
    if rules.last_one_in_wins or row.play_off:
        coming["playing"] = [names[seat] for seat in row.dealt]
    return answer | {"next": coming}
