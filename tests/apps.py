"""One app for all of a process's tests, since compiling its routes, templates and queries takes longer than most."""

import os
import shutil
from contextlib import contextmanager
from functools import cache

from scorekeeper.store.db.connection import db, on_postgres
from scorekeeper.store.db.migrate import migrate
from scorekeeper.web import create_app
from tests.cast import Phone


@contextmanager
def app_as_new(data, first_start):
    """The app on `data`, which gets the files of a first start, but for any that the test has put there."""
    data.mkdir(mode=0o700, exist_ok=True)
    for file in first_start.glob("secret" if on_postgres() else "*"):
        if not (data / file.name).exists():
            shutil.copy(file, data)
    app = _app(data, os.environ.get("DATABASE_URL"))
    config = app.config.copy()
    with app.app_context():
        engine = db.engine
    migrate(engine)
    yield app
    engine.dispose()
    if query_counters := engine.dispatch.before_cursor_execute:
        query_counters.clear()
    app.config.clear()
    app.config.update(config)


@cache
def _app(data, _database_url):
    app = create_app(data, {"TESTING": True})
    app.test_client_class = Phone
    return app
