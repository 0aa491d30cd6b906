"""`scorekeeper backup` and `scorekeeper restore`."""

from pathlib import Path

import click

from scorekeeper.store.db import backups
from scorekeeper.store.db.connection import on_postgres
from scorekeeper.store.db.folder import data_folder, data_path, database_file

from .common import data_option


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@data_option
def backup(file: Path, data: Path | None) -> None:
    """Copy every family's games to FILE.

    It is safe while games are on. The file holds each family's secret link, so keep it private.
    """
    _refuse_postgres("pg_dump")
    backups.back_up(database_file(data_path(data)), file)
    click.echo(f"Backed up to {file}")


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@data_option
def restore(file: Path, data: Path | None) -> None:
    """Replace every family's games with the backup in FILE.

    The file is checked first, and what it replaces is kept in the data folder.
    """
    _refuse_postgres("pg_restore")
    kept = backups.restore(database_file(data_folder(data)), file)
    click.echo(f"Restored from {file}")
    if kept:
        click.echo(f"What it replaced is kept in {kept}")
    if kept and kept.name.startswith("damaged"):
        click.echo("That was damaged. If the server is running, stop it and start it again.")


def _refuse_postgres(instead: str) -> None:
    if on_postgres():
        raise click.ClickException(f"DATABASE_URL is set, and this command is for SQLite. Use PostgreSQL's {instead}.")
