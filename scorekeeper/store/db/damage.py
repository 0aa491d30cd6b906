"""Noticing that the SQLite file is damaged or emptied, at the start and while running."""

import sqlite3
from contextlib import closing
from pathlib import Path, PurePath

from scorekeeper.store.errors import StoreError

from .folder import secret_file

_suspects: set[Path] = set()  # files on which a query has failed since their last full check


class Damaged(StoreError):
    """A file that SQLite can't read whole."""


def file_uri(path: PurePath) -> str:
    """Returns the path as a URI for SQLite, which takes a Windows share only as file:////nas/games."""
    uri = path.as_uri()
    return uri if uri.startswith("file:///") else uri.replace("file://", "file:////", 1)


def open_existing(database: Path) -> sqlite3.Connection:
    # Not read-only: after a crash, the first reader has to roll back the unfinished write.
    return sqlite3.connect(f"{file_uri(database.resolve())}?mode=rw", uri=True)


def suspect(database: Path) -> None:
    """Makes the next check of this database read every page."""
    _suspects.add(database)


def is_cut_short(database: Path, connection: sqlite3.Connection) -> bool:
    """Says whether the file has lost its end. SQLite takes an empty file as new, and fills a cut page with zeros."""
    connection.execute("SELECT count(*) FROM sqlite_master").fetchall()  # fails if whole pages are missing
    [(page,)] = connection.execute("PRAGMA page_size")
    size = database.stat().st_size if database.exists() else 0
    return not size or bool(size % page)


def is_damaged(database: Path, connection: sqlite3.Connection) -> bool:
    """Checks the file, quickly enough for every write unless it is suspect. One that is only locked is not damaged."""
    try:
        if is_cut_short(database, connection):
            return True
        if database in _suspects:
            with closing(open_existing(database)) as fresh:  # with no pages remembered from before the damage
                if fresh.execute("PRAGMA quick_check(1)").fetchall() != [("ok",)]:
                    return True
            _suspects.discard(database)
    except sqlite3.DatabaseError as error:
        return means_damage(error)
    return False


def means_damage(error: BaseException | None) -> bool:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def refuse_damaged(database: Path) -> None:
    """Refuses to start on a file that is damaged, is empty in a used folder, or is missing beside its backups."""
    # Check this before the file's size, since another copy of the server may be finishing the first start.
    was_used = secret_file(database.parent).exists()
    found = [*database.parent.glob("backups/daily-*.sqlite"), *database.parent.glob("backups/before-*.sqlite")]
    backups = sorted(found, key=lambda path: path.stat().st_mtime)
    remedy = "`scorekeeper restore` puts a backup in its place." + (f" The newest is {backups[-1]}" if backups else "")
    damaged = False
    if database.exists() and database.stat().st_size:
        with closing(open_existing(database)) as connection:
            damaged = is_damaged(database, connection)
    if not database.exists() or not database.stat().st_size:  # reading may have rolled back a killed first start
        if backups:
            state = "has been emptied" if database.exists() else "is missing"
            raise Damaged(f"{database} {state}. To start with no games, move its backups folder away. Or {remedy}")
        if was_used and database.exists():
            raise Damaged(f"{database} is damaged: it has been emptied. To start with no games, delete it. Or {remedy}")
    elif damaged:
        raise Damaged(f"{database} is damaged. {remedy}")
