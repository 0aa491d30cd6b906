"""Backing up the SQLite database to a file, and putting one back."""

import os
import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from sqlalchemy import URL, create_engine, func, inspect, update
from sqlalchemy.exc import DBAPIError

from scorekeeper.store.errors import StoreError
from scorekeeper.store.keys import now

from .copies import checked_copy, copy_to, keep_copy, kept_path, pour
from .damage import Damaged, file_uri
from .folder import check_has_games, check_writable, make_private
from .migrate import migrate, revision_of
from .models import Base, Family, Game, LogEntry

SQLITE_HEADER = b"SQLite format 3\0"


def back_up(database: Path, target: Path) -> None:
    """Copies the database to the target. It replaces an earlier backup there, but no other kind of file."""
    check_has_games(database)
    if not target.parent.is_dir():
        raise StoreError(f"There is no folder {target.parent}.")
    if target.exists():
        _refuse_the_database_itself(database, target)
        if not target.is_file() or (target.stat().st_size and not _is_backup(target)):
            raise StoreError(f"{target} is there already, and is not a backup. Choose another name.")
    if not os.access(target.resolve().parent, os.W_OK):
        raise StoreError(f"This user can't write to {target.resolve().parent}. Choose another folder.")
    copy_to(database, target.resolve())


def restore(database: Path, backup: Path) -> Path | None:
    """Restores a backup, even while a server runs. Returns the path of a copy of the database that it replaced."""
    if not _is_sqlite(backup):
        raise StoreError(
            f"{backup} is not a backup. For a family's archive or a spreadsheet, use `scorekeeper import`."
        )
    _refuse_the_database_itself(database, backup)
    check_writable(database)
    with checked_copy(backup, database.parent) as copy:
        _bring_up_to_date(copy, backup)
        kept = _keep_what_is_there(database)
        make_private(database)
        try:
            with closing(sqlite3.connect(database)) as live:
                pour(copy, live)
        except sqlite3.Error as error:
            raise StoreError(f"Can't write {database}: {error}.") from error
    return kept


def _bring_up_to_date(copy: Path, backup: Path) -> None:
    engine = create_engine(URL.create("sqlite", database=str(copy)), connect_args={"isolation_level": None})
    not_ours = StoreError(f"{backup} is a database, but not a whole backup of a scorekeeper.")
    try:
        with engine.connect() as connection:
            if revision_of(connection) is None:
                raise not_ours
        migrate(engine, called=str(backup), keep_a_copy=False)
        if not set(Base.metadata.tables) <= set(inspect(engine).get_table_names()):
            raise not_ours
        # Phones may hold later versions than the backup's. If one were used again, they would miss the news.
        with engine.begin() as connection:
            connection.execute(update(Game).values(version=func.max(Game.version + 1, now())))
    except DBAPIError as error:
        raise not_ours from error
    finally:
        engine.dispose()


def _keep_what_is_there(database: Path) -> Path | None:
    if not database.exists():
        return None
    try:
        return keep_copy(database, "before-restore")
    except Damaged:  # damage is the usual reason to restore, so keep the file in case it can be repaired
        kept = database.replace(kept_path(database, "damaged"))
        with suppress(FileNotFoundError):
            Path(f"{database}-journal").replace(f"{kept}-journal")
        return kept


def _refuse_the_database_itself(database: Path, other: Path) -> None:
    if database.exists() and other.samefile(database):
        raise StoreError(f"{other} is the database itself.")


def _is_backup(path: Path) -> bool:
    """Says whether the file has our tables, since other programs keep their data in SQLite too."""
    try:
        with closing(sqlite3.connect(f"{file_uri(path.resolve())}?immutable=1", uri=True)) as other:
            tables = {name for (name,) in other.execute("SELECT name FROM sqlite_master")}
    except sqlite3.Error:
        return False
    return {LogEntry.__tablename__, Family.__tablename__, Game.__tablename__} <= tables


def _is_sqlite(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(len(SQLITE_HEADER)) == SQLITE_HEADER
