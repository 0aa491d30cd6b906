import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory

from scorekeeper.store.db import migrate
from scorekeeper.store.db.connection import db, writing
from scorekeeper.store.db.folder import database_file, secret_key
from scorekeeper.store.db.models import Base
from scorekeeper.store.errors import StoreError
from scorekeeper.web import create_app

REBUILD_GAMES = """
    recreate = "always" if op.get_bind().dialect.name == "sqlite" else "auto"
    with op.batch_alter_table("games", recreate=recreate) as games:
        games.add_column(sa.Column("weather", sa.String()))
"""


@pytest.fixture
def game(home):
    game = home.start()
    home.play(game, ["out", "K 5 A", 10, 40])
    return game


@pytest.fixture
def upgrade(app, tmp_path, monkeypatch):
    """upgrade(body) starts as a later version would, one that has this migration."""

    def start(body):
        head, later = migrate.revisions()[-1], tmp_path / "migrations"
        shutil.copytree(migrate.MIGRATIONS, later)
        names = f"import sqlalchemy as sa\nfrom alembic import op\nrevision, down_revision = '9000', '{head}'\n"
        (later / "versions/9000_later.py").write_text(f"{names}def upgrade():{body}")
        monkeypatch.setattr(migrate, "MIGRATIONS", later)
        with app.app_context():
            migrate.migrate(db.engine)

    return start


def revision(app):
    with app.app_context():
        return migrate.revision_of(db.session.connection())


def test_the_migrations_make_the_tables_that_the_models_describe(store):
    assert compare_metadata(MigrationContext.configure(db.session.connection()), Base.metadata) == []


def test_each_migration_is_named_for_its_revision():
    scripts = ScriptDirectory(str(migrate.MIGRATIONS)).walk_revisions()
    assert [script.revision for script in scripts][::-1] == migrate.revisions()


def test_rebuilding_a_parent_table_keeps_its_children(app, home, game, upgrade):
    before = home.table(game).log.entries
    upgrade(REBUILD_GAMES)
    assert revision(app) == "9000"
    assert home.table(game).log.entries == before != []


def test_a_migration_that_fails_changes_nothing(app, home, game, upgrade):
    before = revision(app), home.table(game).log.entries
    with pytest.raises(ZeroDivisionError):
        upgrade('\n    op.drop_table("entries")\n    1 / 0')
    assert (revision(app), home.table(game).log.entries) == before


@pytest.mark.sqlite
def test_a_migration_that_leaves_orphans_is_taken_back(home, game, upgrade):
    with pytest.raises(StoreError, match="nothing changed"):
        upgrade('\n    op.execute("DELETE FROM games")')
    assert home.table(game).log.entries


@pytest.mark.sqlite
def test_a_copy_is_kept_before_an_upgrade_and_not_at_other_starts(app, data, game, upgrade):
    before = revision(app)
    with app.app_context():
        migrate.migrate(db.engine)
    assert not (data / "backups").exists()
    upgrade(REBUILD_GAMES)
    (kept,) = (data / "backups").glob("before-upgrade-*.sqlite")
    with closing(sqlite3.connect(kept)) as copy:
        assert copy.execute("SELECT version_num, key FROM alembic_version, games").fetchall() == [(before, game.key)]


def test_a_database_from_a_newer_version_is_refused_untouched(app, data, game):
    with app.app_context(), writing():
        db.session.connection().exec_driver_sql("UPDATE alembic_version SET version_num = '9999'")
    before = {path: path.read_bytes() for path in data.iterdir()}
    with app.app_context(), pytest.raises(StoreError, match="newer version"):
        migrate.migrate(db.engine)
    assert revision(app) == "9999"
    assert {path: path.read_bytes() for path in data.iterdir()} == before


@pytest.mark.slow
def test_copies_that_start_together_share_one_database_and_one_secret(data):
    start = "import sys; from scorekeeper.web import create_app; input('ready\\n')"
    words = [sys.executable, "-c", f"{start}; print(create_app(sys.argv[1]).secret_key)", data]
    copies = [subprocess.Popen(words, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) for _ in range(3)]
    for copy in copies:
        assert copy.stdout.readline() == "ready\n"
    for copy in copies:
        print(file=copy.stdin, flush=True)
    assert [copy.communicate()[0].strip() for copy in copies] == [secret_key(data)] * 3


@pytest.mark.sqlite
def test_a_damaged_database_says_how_to_get_a_backup_back(data):
    data.mkdir()
    database_file(data).write_text("Not a database, though it has the name of one." * 50)
    with pytest.raises(StoreError, match="scorekeeper restore"):
        create_app(data)
