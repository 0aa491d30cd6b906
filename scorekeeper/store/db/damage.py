"""Noticing that the SQLite file is damaged or emptied, at the start and while running."""

import sqlite3
from contextlib import closing
from pathlib import Path, PurePath

from scorekeeper.store.errors import StoreError

_suspects: set[Path] = set()  # a query failed on them, and they have not since been read from end to end


class Damaged(StoreError):
    """A file that SQLite can't read whole."""


def file_uri(path: PurePath) -> str:
    """SQLite refuses a host, as in file://nas/games, but takes a Windows share as file:////nas/games."""
    uri = path.as_uri()
    return uri if uri.startswith("file:///") else uri.replace("file://", "file:////", 1)


def open_existing(database: Path) -> sqlite3.Connection:
    # Not read-only: after a crash, the first reader has to roll back the unfinished write.
    return sqlite3.connect(f"{file_uri(database.resolve())}?mode=rw", uri=True)


def suspect(database: Path) -> None:
    """The next check reads every page."""
    _suspects.add(database)


def is_cut_short(database: Path, connection: sqlite3.Connection) -> bool:
    """SQLite itself takes an empty file for a new database, and fills a cut page with zeros."""
    connection.execute("SELECT count(*) FROM sqlite_master").fetchall()  # fails if whole pages are missing
    [(page,)] = connection.execute("PRAGMA page_size")
    size = database.stat().st_size if database.exists() else 0
    return not size or bool(size % page)


def is_damaged(database: Path, connection: sqlite3.Connection) -> bool:
    """Quick enough for every write, unless the file is suspect. One that is only locked is not damaged."""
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
    """For the start. An empty file is a first start, unless it has backups to show that it once held games."""
    kept = [*database.parent.glob("backups/daily-*.sqlite"), *database.parent.glob("backups/before-*.sqlite")]
    backups = sorted(kept, key=lambda path: path.stat().st_mtime)
    remedy = "`scorekeeper restore` puts a backup in its place." + (f" The newest is {backups[-1]}" if backups else "")
    damaged = False
    if database.exists() and database.stat().st_size:
        with closing(open_existing(database)) as connection:
            damaged = is_damaged(database, connection)
    if not database.exists() or not database.stat().st_size:  # reading may have rolled back a killed first start
        if backups:
            state = "has been emptied" if database.exists() else "is missing"
            raise Damaged(f"{database} {state}. To start with no games, move its backups folder away. Or {remedy}")
    elif damaged:
        raise Damaged(f"{database} is damaged. {remedy}")
