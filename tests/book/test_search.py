"""A newcomer's questions. They are model-labelled: the first passage found must hold one of a question's `answers`."""

import json
from pathlib import Path

import pytest

from scorekeeper.book import write_book
from scorekeeper.book.search import search
from scorekeeper.rummy.rules.document import read_rules


def missed(name):
    cases = [json.loads(line) for line in Path(__file__).with_name(name).read_text("utf-8").splitlines()]
    wrong = []
    for case in cases:
        rules = read_rules(case["game"])
        book = " ".join(said.text for chapter in write_book(rules).chapters for said in chapter.statements)
        assert any(answer in book for answer in case["answers"]), case
        first = "".join(found.text for found in search(rules, case["question"])[:1])
        if not any(answer in first for answer in case["answers"]):
            wrong.append((case["game"], case["question"], first[:70]))
    return wrong


@pytest.mark.parametrize(("name", "most"), [("questions.jsonl", 10), ("more_questions.jsonl", 3)])
def test_the_first_passage_found_answers_a_newcomer(name, most):
    wrong = missed(name)
    assert len(wrong) <= most, wrong
