"""Bringing a database up to date at start-up."""

from pathlib import Path

from sqlalchemy import Connection, Engine, inspect, text

from scorekeeper.store.errors import StoreError

from .copies import keep_copy

MIGRATIONS = Path(__file__).with_name("migrations")
LOCK = 0x72756D6D79  # "rummy" in ASCII: the PostgreSQL lock that lets only one server migrate at a time


def revisions() -> list[str]:
    """List the revisions, oldest first. They come from file names, since loading Alembic would slow every start."""
    return sorted(path.name.partition("_")[0] for path in (MIGRATIONS / "versions").glob("[0-9]*.py"))


def revision_of(connection: Connection) -> str | None:
    if not inspect(connection).has_table("alembic_version"):
        return None
    revision: str | None = connection.scalar(text("SELECT version_num FROM alembic_version"))
    return revision


def migrate(engine: Engine, *, called: str = "The database", keep_a_copy: bool = True) -> None:
    """Run the pending migrations in one transaction. A database from a newer version is refused and left untouched."""
    try:
        with engine.connect() as connection:
            if _is_behind(connection, called):
                connection.rollback()
                _lock(connection)
                if _is_behind(connection, called):
                    if keep_a_copy and engine.name == "sqlite" and revision_of(connection):
                        keep_copy(Path(str(engine.url.database)), "before-upgrade")
                    _upgrade(connection)
    finally:
        engine.dispose()  # the connection's settings were changed


def _is_behind(connection: Connection, called: str) -> bool:
    revision, known = revision_of(connection), revisions()
    if revision is not None and revision not in known:
        raise StoreError(f"{called} is from a newer version of the scorekeeper. Upgrade to open it. Nothing changed.")
    return revision != known[-1]


def _lock(connection: Connection) -> None:
    if connection.dialect.name == "sqlite":
        # With foreign keys on, rebuilding a parent table deletes its children.
        connection.exec_driver_sql("PRAGMA foreign_keys=OFF")
        connection.exec_driver_sql("PRAGMA busy_timeout=60000")
        connection.exec_driver_sql("BEGIN IMMEDIATE")
    else:
        connection.exec_driver_sql("SET LOCAL lock_timeout = 0")
        connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({LOCK})")


def _upgrade(connection: Connection) -> None:
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    command.upgrade(config, "head")
    if connection.dialect.name == "sqlite" and connection.exec_driver_sql("PRAGMA foreign_key_check").first():
        raise StoreError("Upgrading the database would have broken it, so nothing changed.")
    connection.commit()
