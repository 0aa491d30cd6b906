"""Logs name rules by their digest, so settings added since must leave release 1's digests as they were."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

from scorekeeper.rummy.rules.document import from_document, stored_rules, to_document

DATABASE = Path(__file__).with_name("1") / "scorekeeper.sqlite"


def test_each_stored_version_of_the_rules_keeps_its_text_and_its_digest():
    with closing(sqlite3.connect(f"{DATABASE.as_uri()}?immutable=1", uri=True)) as database:
        versions = database.execute("SELECT digest, document FROM rules").fetchall()
    assert len({json.loads(text)["preset"] for _, text in versions}) > 2
    for digest, text in versions:
        rules = stored_rules(text)
        assert (rules.digest, rules.text) == (digest, text)
        assert from_document(to_document(rules)).digest == digest
