"""Every game that release 1 could have stored keeps its scores and its winners."""

import json
from pathlib import Path

from scorekeeper.rummy.game import Slot, make_sheet, read_game
from scorekeeper.rummy.rules.document import read_rules
from tests.released.evenings import digest, evening

RECORDED = Path(__file__).with_name("sheets-1.txt").read_text("ascii").split()


def sheet_of(seed):
    rules, named = evening(seed)
    facts = {(slot := Slot.named(name)): slot.read(json.dumps(value)) for name, value in named.items()}
    return make_sheet(read_rules(rules), read_game(facts))


def test_three_thousand_evenings_are_scored_as_they_were():
    assert len(RECORDED) == 3000
    assert [seed for seed, recorded in enumerate(RECORDED) if digest(sheet_of(seed)) != recorded] == []
