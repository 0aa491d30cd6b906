"""Each figure of a made-up history, against a count made from the games' logs and not from the result columns."""

import shutil
import sqlite3
from collections import Counter, defaultdict
from contextlib import closing
from datetime import date
from fractions import Fraction
from itertools import accumulate, permutations
from math import floor
from random import Random

import pytest
from alembic.command import upgrade
from sqlalchemy import select

from scorekeeper.rummy.rules.document import read_rules
from scorekeeper.store.db.connection import db
from scorekeeper.store.db.folder import database_file
from scorekeeper.store.db.models import Game, Seat
from scorekeeper.store.demo import Evening
from scorekeeper.store.families.players import players_named
from scorekeeper.store.games.settlements import ledger_of
from scorekeeper.store.games.tables import open_table
from scorekeeper.store.games.whole_games import NewGame, record_games
from scorekeeper.store.statistics.rivalries import Rivals, leads, rivalry
from scorekeeper.store.statistics.scope import ALL, Scope
from scorekeeper.store.statistics.standings import standings
from scorekeeper.web import create_app
from tests.cast import SIX
from tests.past import OUT, add, small_history

TABLES = (("gin", 2), ("oklahoma", 2), ("canasta", 4), ("canasta", 6), ("shanghai", 3), ("basic", 6))


@pytest.fixture
def tables(home):
    """The games that count, oldest first."""
    small_history(home)
    add(home, "Sue Tom Ann Bob", [OUT, 5, 5, 9], on="2023-01-01", facts={"ending": "stopped"})
    add(home, "Sue Tom Ann", [OUT, 5, 5], on=None, facts={"ending": "stopped"})
    with home.app.app_context():
        luck, ids, games = Random(3), [player.id for player in players_named(home.family.id, SIX)], []
        for number, (preset, players) in enumerate(TABLES * 4):
            seats = dict(enumerate(luck.sample(ids[:players], players), 1))
            played = Evening(read_rules(preset), players, number, luck, stake=number % 5 or None).play()
            games.append(NewGame(played, seats, {"played_on": date(2024, 6, number + 1), "deleted": number == 7}))
        record_games(home.family.id, games)
        every = [open_table(game) for game in db.session.scalars(select(Game).filter_by(deleted=False))]
        counted = [table for table in every if table.sheet.winners]
        yield sorted(counted, key=lambda table: table.game.played_on or date.min)


@pytest.mark.parametrize("season", [(None, None), (date(2024, 6, 3), date(2024, 12, 25)), (None, date(2024, 6, 9))])
def test_wins_chance_and_points_for_places(home, tables, season):
    since, until = season
    counted = defaultdict(Counter)
    for table in tables:
        day, places = table.game.played_on, table.sheet.places
        if any(season) and not (day and (since or day) <= day <= until):
            continue
        prizes = dict(zip(places, range(len(places), 0, -1), strict=True))
        for column, place in places.items():
            tied = [prizes[other] for other in places if places[other] == place]
            for player in table.players_in(column):
                counted[player].update(games=1, wins=int(place == 1), points=Fraction(sum(tied), len(tied)))
                counted[player].update(chance=Fraction([*places.values()].count(1), len(places)))
    lines = standings(Scope(home.family.id, ALL, None, *season))
    assert {line.player_id: (line.games, line.wins, line.chance, line.place_points) for line in lines} == {
        player: (own["games"], own["wins"], floor(10 * own["chance"] + Fraction(1, 2)), 10 * own["points"])
        for player, own in counted.items()
    }


def feats(table, column):
    found = Counter()
    for row in (row for row in table.sheet.done if column in row.cells):
        cell = row.cells[column]
        found.update(table.rules.events[key].label for key in cell.events if key != "out")
        if table.rules.scoring == "gin":
            found["Gins"] += row.out == column and cell.hand.held == 0
            found["Undercuts"] += row.out != column and cell.score > 0
    return +found


def test_every_rivalry_of_players_and_of_sides(home, tables):
    met = defaultdict(list)
    for table in tables:
        for ours, theirs in permutations(table.sheet.seats, 2):
            one, other = (tuple(sorted(table.players_in(column))) for column in (ours, theirs))
            for rivals in {(one, other), *(((a,), (b,)) for a in one for b in other)}:
                for kind in (ALL, table.rules.preset):
                    met[kind, Rivals(*rivals)].append((table, ours, theirs))
    seen = Counter()
    for (kind, rivals), games in met.items():
        steps = [(t.sheet.places[a] < t.sheet.places[b]) - (t.sheet.places[a] > t.sheet.places[b]) for t, a, b in games]
        found = rivalry(home.family, kind, rivals)
        assert found.ever == (steps.count(1), steps.count(-1), steps.count(0))
        assert [lead for _, lead in leads(home.family, kind, rivals)] == list(accumulate(steps))
        assert found.outs[0] == sum(row.out == ours for table, ours, _ in games for row in table.sheet.done)
        assert found.tallies[1] == sum((feats(table, theirs) for table, _, theirs in games), Counter())
        seen += found.tallies[1]
    assert {"Gins", "Undercuts", "Natural canasta", "Mixed canasta"} <= set(seen)
    assert {len(rivals.one) for _, rivals in met} >= {1, 2}


def test_the_running_balance(home, tables):
    won, odd = Counter(), Counter()
    for table in tables:
        final, way = table.sheet.final, -1 if table.rules.scoring == "penalty" else 1
        for ours, theirs in permutations(final, 2) if table.game.stake else ():
            for player in (partners := table.players_in(ours)):
                won[player] += Fraction(way * table.game.stake * (final[ours] - final[theirs]), len(partners))
                odd[player] += len(partners) > 1
    balances = ledger_of(home.family.id).balances
    assert sum(balances.values()) == 0
    assert set(balances) == set(won) != set()
    # A hundredth can't be split between partners.
    assert all(abs(balances[player] - won[player]) <= odd[player] for player in won)


@pytest.mark.sqlite
def test_an_upgrade_gives_old_games_the_figures_of_new_ones(tables, data, tmp_path, monkeypatch):
    columns = select(Seat.chance, Seat.place_points, Seat.tallies).order_by(Seat.game_id, Seat.number)
    fresh = db.session.execute(columns).all()
    shutil.copytree(data, older := tmp_path / "older")
    with closing(sqlite3.connect(database_file(older))) as copy:
        drops = "".join(f"ALTER TABLE seats DROP {name};" for name in ("chance", "place_points", "tallies"))
        copy.executescript(
            f"{drops} DROP INDEX ix_games_family_id_stake; UPDATE alembic_version SET version_num='0004'"
        )
    # The copy still has what later migrations add, so only the one is run.
    monkeypatch.setattr("alembic.command.upgrade", lambda config, _: upgrade(config, "0005"))
    with create_app(older).app_context():
        assert db.session.execute(columns).all() == fresh
        db.engine.dispose()
