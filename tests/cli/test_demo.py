import re

import pytest

from scorekeeper.store.db.connection import db
from scorekeeper.store.db.models import Game
from tests.cast import text_of
from tests.servers import command


@pytest.mark.slow
def test_the_demos_link_leads_to_round_7_after_a_mixed_history(app, data, stranger):
    link = command("demo", "--data", data, "--games", "12").stdout.splitlines()[-1]
    assert "Tom" not in stranger.get(link, follow_redirects=True).text
    table = stranger.send(link, follow_redirects=True)
    assert "Crummy Rummy · Round 7 of 7" in text_of(table)
    assert re.findall(r'dir="auto">(\w+)', table.text.split("<thead>")[1].split("</thead>")[0])[5:] == ["Tom"]
    with app.app_context():
        finished = db.session.scalars(db.select(Game).filter_by(counts=True)).all()
    assert len(finished) == 12
    assert len({game.preset for game in finished}) > 2
