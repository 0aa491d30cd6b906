"""Every game that release 1 could have stored keeps its scores and its winners."""

import json
from pathlib import Path

import pytest

from scorekeeper.rummy.log.slots import Slot, read_game
from scorekeeper.rummy.rules.document import read_rules
from scorekeeper.rummy.sheet import make_sheet
from tests.released.evenings import digest, evening

RECORDED = Path(__file__).with_name("sheets-1.txt").read_text("ascii").split()


def sheet_of(seed):
    rules, named = evening(seed)
    facts = {(slot := Slot.named(name)): slot.read(json.dumps(value)) for name, value in named.items()}
    return make_sheet(read_rules(rules), read_game(facts))


@pytest.mark.parametrize("seeds", [range(500), pytest.param(range(500, 3000), marks=pytest.mark.slow)], ids=str)
def test_three_thousand_evenings_are_scored_as_they_were(seeds):
    assert [seed for seed in seeds if digest(sheet_of(seed)) != RECORDED[seed]] == []
