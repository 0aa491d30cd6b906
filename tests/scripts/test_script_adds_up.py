"""Random entries wait on a phone. Every figure that its script shows must be the engine's, once they have gone in."""

import json
import subprocess
from collections import Counter
from pathlib import Path
from random import Random

import msgspec
import pytest
from flask import Flask
from werkzeug.datastructures import MultiDict

from scorekeeper.rummy.log.actions import Several, Undo
from scorekeeper.rummy.log.adding import scores_add
from scorekeeper.rummy.log.doubts import doubts
from scorekeeper.rummy.log.slots import Slot
from scorekeeper.rummy.rules.presets import presets
from scorekeeper.web.table.forms import PREFIXES, SlotForm
from scorekeeper.web.table.grid import rounds_shown
from scorekeeper.web.table.state import game_state
from tests.rummy.game.random_actions import any_table, anything
from tests.servers import program

HOUSE_RULES = [
    {},
    {},
    {"next_dealer": "loser"},
    {"target": 120, "tie": "play_on"},
    {"events": {"out_bonus": {"label": "Out", "points": -10, "when": "out"}}},
]


def adds_up(preset):
    """In other games the script shows only the dealer, and what the server sent."""
    return scores_add(presets()[preset].rules)


def an_evening(preset, luck):
    evening = any_table(luck, preset, HOUSE_RULES, most_players=4)
    for _ in range(luck.randint(0, 35)):
        evening.send(anything(luck, evening.log), sure=True)
    return evening


def deliver(evening, form):
    parts = [SlotForm(MultiDict(form), prefix=prefix) for prefix in PREFIXES if f"{prefix}slot" in form]
    action = Undo(form["undoes"]) if form["undoes"] else Several(tuple(part.action(evening.log) for part in parts))
    seen, instead_of = (frozenset(form[name].split()) for name in ("replaces", "instead_of"))
    return evening.send(action, form["id"], seen=seen, instead_of=instead_of, sure=True, choice=form["choice"])


def score_offline(evenings):
    states = msgspec.json.encode([game_state(evening.log, rounds_shown(evening.sheet)) for evening in evenings])
    script = [program("node", "nodejs"), Path(__file__).with_name("offline-phone.js")]
    return json.loads(subprocess.run(script, input=states, stdout=subprocess.PIPE, check=True).stdout)


def compare(preset, count):
    luck, checked = Random(preset), Counter()
    evenings = [an_evening(preset, luck) for _ in range(count)]
    for number, (evening, phone) in enumerate(zip(evenings, score_offline(evenings), strict=True)):
        with Flask(__name__).test_request_context():
            outcomes = [deliver(evening, form) for form in phone["forms"]]
        if refused := [outcome for outcome in outcomes if not isinstance(outcome, list)]:
            assert not any(hasattr(outcome, "theirs") for outcome in refused), ("a phone disagreed with itself", phone)
            continue
        sheet, log = evening.sheet, evening.log
        figures = [(total, sheet.totals.get(int(seat))) for seat, total in phone["totals"].items()]
        for round, scores in phone["scores"].items():
            row = sheet.row(int(round))
            counts = row and row.state != "uncounted"
            figures += [(score, row.cells[int(seat)].score or 0) for seat, score in scores.items() if counts]
        if phone["deal"] and sheet.current and sheet.current.number == phone["current"]:
            figures += [
                (phone["deal"]["dealer"], sheet.current.dealer),
                (phone["deal"]["starts"], sheet.current.starts),
            ]
        shown = [(mine, engines) for mine, engines in figures if mine is not None]
        assert [mine for mine, _ in shown] == [engines for _, engines in shown], (number, phone)
        checked.update(figures=len(shown), rounds=bool(sheet.current) and sheet.current.number == phone["current"])
        for name, entered in phone["doubts"].items():
            slot = Slot.named(name)
            row, hand = sheet.row(slot.round), log.facts.get(slot)
            if not (hand and msgspec.to_builtins(hand) == entered["hand"] and isinstance(hand.held, int)):
                continue
            # Sitting out can change the deal, and so the size of a hand, which the script then has yet to hear.
            same_deal = all(each.deal == row.deal for each in sheet.rows) or log.rules.rounds
            holds = slot.seat in row.playing and row.out and row.out != slot.seat and not row.cells[slot.seat].made
            if same_deal and holds and not hand.melded and not row.cells[slot.seat].events:
                assert entered["doubt"] == "".join(doubts(log.rules, row, slot.seat)), (number, name)
    return checked


@pytest.mark.parametrize("preset", ["crummy", "gin", "canasta"])
def test_every_figure_shown_is_the_engines(preset):
    checked = compare(preset, 40)
    assert checked["figures"] > (20 if adds_up(preset) else 0)
    assert checked["rounds"] > 5


@pytest.mark.slow
@pytest.mark.parametrize("preset", presets())
def test_every_figure_shown_is_the_engines_over_many_evenings(preset):
    assert compare(preset, 400)["figures"] > (200 if adds_up(preset) else 0)
