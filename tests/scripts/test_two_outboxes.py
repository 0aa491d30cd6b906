"""Two phones score at random with no connection, and then send their outboxes one after the other."""

import json
import subprocess
from copy import copy
from pathlib import Path
from random import Random

import pytest
from flask import Flask

from scorekeeper.rummy.log.conflicts import Conflict
from tests.scripts.test_script_adds_up import an_evening, deliver, score_offline
from tests.servers import program

PRESETS = ["crummy", "gin", "canasta", "indian-pool", "twelve-step", "500"]
EVENINGS = 60


@pytest.fixture
def send():
    """send(evening, entries) sends a whole outbox, and gives the entries that are left in it."""
    script = [program("node", "nodejs"), Path(__file__).with_name("sending-phone.js")]

    def tell(**message):
        print(json.dumps(message), file=phone.stdin, flush=True)
        return json.loads(phone.stdout.readline())

    def send(evening, entries):
        outbox = tell(entries=entries)
        while outbox["next"]:
            outcome = deliver(evening, outbox["next"])
            if isinstance(outcome, Conflict):
                question = {"mine": outcome.mine._asdict(), "theirs": outcome.theirs._asdict()}
                outbox = tell(refused={"error": outcome.message, "question": question})
            else:
                outbox = tell(refused=None if isinstance(outcome, list) else {"error": outcome.message})
        return outbox["left"]

    with (
        subprocess.Popen(script, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as phone,
        Flask(__name__).test_request_context(),
    ):
        yield send


def evenings(preset):
    luck = Random(preset)
    return [an_evening(preset, luck) for _ in range(EVENINGS)]


def on_another_phone(entries):
    text = json.dumps(entries)
    for entry in entries:
        if "undoes" not in entry:  # an undo's id follows from what it undoes
            text = text.replace(entry["id"], f"other{entry['id']}")
    return json.loads(text)


def questions(left):
    return [entry for entry in left if "question" in entry["refused"]]


@pytest.mark.parametrize("preset", PRESETS)
def test_phones_that_entered_the_same_are_asked_nothing(preset, send):
    tables = evenings(preset)
    for evening, phone in zip(tables, score_offline(tables), strict=True):
        if not send(evening, phone["entries"]):
            totals = evening.sheet.totals
            assert send(evening, on_another_phone(phone["entries"])) == []
            assert evening.sheet.totals == totals


@pytest.mark.parametrize("preset", PRESETS)
def test_keeping_theirs_always_ends_a_question_and_changes_nothing_that_was_asked_about(preset, send):
    tables, asked = evenings(preset), 0
    phones = score_offline(tables * 2)
    for evening, first, second in zip(tables, phones, phones[EVENINGS:], strict=False):
        send(evening, first["entries"])
        for entry in questions(send(evening, second["entries"])):
            # The phone refreshes a question whenever the game changes.
            for fresh in questions(send(settled := copy(evening), [entry | {"refused": None}])):
                choice, asked = fresh["refused"]["question"]["theirs"]["choice"], asked + 1
                assert send(settled, [fresh | {"refused": None, "choice": choice}]) == []
                before = evening.log.facts
                hands = {slot: hand for slot, hand in before.items() if slot.kind == "hand" and hand}
                assert settled.log.facts.items() >= hands.items(), fresh
    assert asked > 10
