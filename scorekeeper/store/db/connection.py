"""Connect to the database. Every write goes through `writing`."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path
from typing import Any, cast

from flask import Flask
from flask_sqlalchemy import SQLAlchemy
from sqlalchemy import URL, event, make_url
from sqlalchemy.exc import ArgumentError, DBAPIError, OperationalError

from scorekeeper.store.errors import StoreError, Unavailable

from .damage import is_damaged, means_damage, refuse_damaged, suspect
from .folder import database_file, make_private, secret_file
from .migrate import migrate
from .models import Base

BUSY_SECONDS = 5
THREADS = 16  # the number of server threads, each of which gets a connection
DAMAGED = "The server’s database is damaged, so nothing can be saved until whoever runs it restores a backup."

db = SQLAlchemy(model_class=Base, session_options={"expire_on_commit": False})


def connect(app: Flask, folder: Path) -> None:
    """Opens the database, and brings it up to date: PostgreSQL at DATABASE_URL, or else SQLite in the folder."""
    url = _postgres_url() or URL.create("sqlite", database=str(database_file(folder)))
    on_sqlite = url.drivername == "sqlite"
    if on_sqlite:
        refuse_damaged(database_file(folder))
        make_private(database_file(folder))
    # An error's text goes to the log, and a query's parameters may be a family's secret link.
    options = {"hide_parameters": True, "pool_size": THREADS, "pool_pre_ping": not on_sqlite}
    app.config.update(SQLALCHEMY_DATABASE_URI=url, SQLALCHEMY_ENGINE_OPTIONS=options)
    db.init_app(app)
    with app.app_context():
        event.listen(db.engine, "connect", _set_up_sqlite if on_sqlite else _set_up_postgres)
        try:
            migrate(db.engine)
        except DBAPIError as error:
            raise StoreError(_why_it_wont_open(url, error)) from error
    if on_sqlite:
        make_private(secret_file(folder))  # even with SCOREKEEPER_SECRET, to mark the folder as used


def on_postgres() -> bool:
    return bool(os.environ.get("DATABASE_URL"))


def sqlite_file() -> Path | None:
    return Path(str(db.engine.url.database)) if db.engine.name == "sqlite" else None


def is_readable() -> bool:
    try:
        with db.engine.connect() as connection:
            return connection.exec_driver_sql("SELECT version_num FROM alembic_version").first() is not None
    except DBAPIError:
        return False


def found_damage(after: BaseException | None = None) -> bool:
    """Return whether the SQLite file is damaged. Given `after`, an error that damage might explain, read every page."""
    if not (database := sqlite_file()):
        return False
    if after:
        suspect(database)
    try:
        return is_damaged(database, cast(sqlite3.Connection, db.session.connection().connection.driver_connection))
    except DBAPIError as error:
        return means_damage(error.orig)


def _postgres_url() -> URL | None:
    if not (given := os.environ.get("DATABASE_URL")):
        return None
    wrong = StoreError("DATABASE_URL should read postgresql://USER:PASSWORD@HOST/NAME. Unset it to use SQLite.")
    try:
        url = make_url(given)
    except (ArgumentError, ValueError):
        raise wrong from None
    if url.drivername.partition("+")[0] not in ("postgres", "postgresql"):
        raise wrong
    if not find_spec("psycopg"):
        raise StoreError('PostgreSQL needs its driver. In the scorekeeper\'s folder, run: pip install ".[postgres]"')
    return url.set(drivername="postgresql+psycopg", query={"connect_timeout": "10", **url.query})


def _why_it_wont_open(url: URL, error: DBAPIError) -> str:
    said = str(error.orig).partition("\n")[0]
    if url.drivername != "sqlite":
        return f"Can't open the database at DATABASE_URL: {said}"
    remedy = "" if isinstance(error, OperationalError) else " `scorekeeper restore` puts a backup in its place."
    return f"Can't open {url.database}: {said}.{remedy}"


def _set_up_postgres(connection: Any, _record: object) -> None:
    connection.execute(f"SET lock_timeout = {BUSY_SECONDS * 1000}")
    connection.commit()


def _set_up_sqlite(connection: sqlite3.Connection, _record: object) -> None:
    # The driver's own transactions begin too late to guard a read-then-write, so `writing` begins them.
    connection.isolation_level = None
    for pragma in (f"busy_timeout={BUSY_SECONDS * 1000}", "foreign_keys=ON", "synchronous=FULL"):
        connection.execute(f"PRAGMA {pragma}")


@contextmanager
def writing() -> Iterator[None]:
    """Runs a block as one transaction, so that all of it is saved or none. Inside another, it is part of that one."""
    session = db.session()
    if session.info.get("writing"):
        yield
        return
    session.info["writing"] = True
    try:
        if db.engine.name == "sqlite":
            session.connection().exec_driver_sql("BEGIN IMMEDIATE")
            if found_damage():
                raise Unavailable(DAMAGED)
        yield
        session.commit()
    except OperationalError as error:
        session.rollback()
        raise Unavailable(_why(error)) from error
    except BaseException:
        session.rollback()
        raise
    finally:
        session.info["writing"] = False


def _why(error: OperationalError) -> str:
    said = str(error.orig).lower()
    if "full" in said or "space" in said:
        return "The server’s disk is full, so nothing can be saved until someone makes room."
    if "lock" in said:
        return "The server’s database is busy, so this is not saved yet."
    return "The server can’t write to its database, so this is not saved yet."
