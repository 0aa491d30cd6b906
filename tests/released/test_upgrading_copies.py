"""What earlier releases kept about copies, merges and imports keeps its meaning, on either kind of database."""

import json
from pathlib import Path

import pytest
import sqlalchemy as sql
from alembic import command
from alembic.config import Config

from scorekeeper.store.db import migrate
from scorekeeper.store.db.connection import db
from scorekeeper.store.db.models import Base, Game
from scorekeeper.store.families.family import all_families
from scorekeeper.store.families.players import players_of
from scorekeeper.store.games.imports import imports_of
from scorekeeper.store.games.merging_players import merges_of
from scorekeeper.store.games.record import refresh_stale_results
from scorekeeper.store.games.settlements import settlements_of
from scorekeeper.store.games.undoing_imports import undo_import
from scorekeeper.store.keys import now
from scorekeeper.transfer.merging import plan_import
from tests.released import test_format_1, test_format_2
from tests.released.test_format_1 import results
from tests.transfer.copies import batch_of

FILES = Path(__file__).parent


def upgrade_from(release, *statements):
    """Fill the test's database as that release left it, run these statements on it, and upgrade it."""
    old, tables = (
        sql.create_engine(f"sqlite:///file:{FILES}/{release}/scorekeeper.sqlite?mode=ro&uri=true"),
        sql.MetaData(),
    )
    tables.reflect(old)
    with old.connect() as source, db.engine.begin() as connection:
        Base.metadata.drop_all(connection)
        connection.exec_driver_sql("DROP TABLE alembic_version")
        config = Config(attributes={"connection": connection})
        config.set_main_option("script_location", str(migrate.MIGRATIONS))
        command.upgrade(config, migrate.revision_of(source))
        for table in (table for table in tables.sorted_tables if table.name != "alembic_version"):
            if rows := source.execute(table.select()).mappings().all():
                connection.execute(table.insert(), rows)
        if db.engine.name == "postgresql":
            connection.exec_driver_sql("SELECT setval('players_id_seq', 100)")
        for statement in statements:
            connection.exec_driver_sql(statement)
    old.dispose()
    migrate.migrate(db.engine)
    refresh_stale_results()
    return all_families()[0]


@pytest.mark.parametrize(("release", "tests"), [(1, test_format_1), (2, test_format_2)])
def test_an_upgraded_database_is_whole_and_has_all_of_its_own_archive(store, release, tests):
    family = upgrade_from(release)
    tests.assert_whole()
    plan = plan_import(family.id, batch_of((FILES / f"{release}/archive.json").read_bytes()))
    assert (plan.added, plan.changes, plan.payments, plan.news, plan.warnings, plan.questions) == (
        0,
        {},
        [],
        [],
        [],
        [],
    )


def test_a_rename_and_a_merge_from_release_2_are_newer_than_an_archive_from_before_them(store):
    family = upgrade_from(
        2, "UPDATE players SET name = 'Nana', lasting_ids = lasting_ids || ' annie' WHERE name = 'Ann'"
    )
    archive = json.loads((FILES / "2/archive.json").read_bytes())
    archive["players"].append({"name": "Annie", "ids": ["annie"]})
    archive["games"][1]["seats"]["1"] = "Annie"
    plan = plan_import(family.id, batch_of(json.dumps(archive).encode()))
    assert (plan.added, plan.questions, plan.renamed) == (0, [], {"Ann": "Nana", "Annie": "Nana"})
    assert ([player.name for player in players_of(family.id)], merges_of(family.id)) == (
        ["Bob", "Cyril", "Nana", "Zoë"],
        [],
    )


def test_an_import_made_in_release_2_can_still_be_undone(store):
    """It had added the ending of one game and changed its note, and struck out a payment."""
    source = sql.create_engine(f"sqlite:///file:{FILES}/2/scorekeeper.sqlite?mode=ro&uri=true")
    with source.connect() as old:
        key, changed_at, ending, entries = old.exec_driver_sql(
            "SELECT g.key, changed_at, e.key, number FROM games g JOIN entries e ON game_id = id"
            " WHERE note = 'Just numbers' AND slot = 'ending'"
        ).one()
        payment = old.exec_driver_sql("SELECT key FROM settlements WHERE undone").scalar()
    source.dispose()
    before = {"details": ["2026-12-05", "Before", False, {}], "import_id": None, "scored_at": 1, "seats": []}
    before |= {"added": [ending], "entries": entries, "changed_at": json.loads(changed_at)}
    merged = json.dumps({"ids": [], "games": {key: before}, "undone": [payment]})
    family = upgrade_from(
        2,
        "INSERT INTO imports (id, key, family_id, source, at, players, house_rules, merged)"
        f" SELECT 99, 'key', id, 'phone.json', 1, '[]', '[]', '{merged}' FROM families",
    )
    assert undo_import(imports_of(family.id)[0][0]).put_back == 1
    assert results()["Before"] == ({"Ann": -5, "Zoë": 12}, [])
    assert [payment.undone for payment in settlements_of(family.id)] == [False, False]


def test_a_game_from_a_fast_clock_leaves_the_future(store):
    upgrade_from(2, "UPDATE games SET scored_at = 8000000000000")
    assert db.session.scalar(sql.select(sql.func.max(Game.scored_at))) <= now() * 1000
