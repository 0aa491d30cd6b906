"""Options and helpers for the commands that use the database."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import click
from flask import Flask
from sqlalchemy.exc import DBAPIError

from scorekeeper.rummy.errors import RummyError
from scorekeeper.store.db.connection import on_postgres
from scorekeeper.store.db.folder import check_has_games, check_writable, data_path, database_file
from scorekeeper.store.db.models import Family
from scorekeeper.store.errors import StoreError
from scorekeeper.store.families.family import all_families
from scorekeeper.store.names import clean_name, name_key
from scorekeeper.web import create_app

data_option = click.option(
    "--data",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="The data folder. SCOREKEEPER_DATA does the same.",
)


class WholeNumber(click.IntRange):
    """Reads a number in a range, with a plainer error than Click's "not a valid integer range"."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        try:
            return super().convert(value, param, ctx)
        except click.BadParameter:
            self.fail(f"“{value}” is not a whole number from {self.min} to {self.max}.", param, ctx)


def check_data(data: Path | None, *, only_reads: bool = False) -> None:
    if not on_postgres():
        (check_has_games if only_reads else check_writable)(database_file(data_path(data)))


@contextmanager
def open_store(data: Path | None, *, only_reads: bool = False) -> Iterator[Flask]:
    """Opens the store for a command, and turns its errors into one-line messages."""
    try:
        check_data(data, only_reads=only_reads)
        app = create_app(data)
        with app.app_context():
            yield app
    except (StoreError, RummyError) as error:
        raise click.ClickException(str(error)) from error
    except DBAPIError as error:
        raise click.ClickException(f"The database can’t be used: {str(error.orig).splitlines()[0]}") from error


def family_called(name_or_id: str) -> Family | None:
    families = all_families()
    found = [family for family in families if family.key == name_or_id]
    found = found or [family for family in families if name_key(family.name) == name_key(clean_name(name_or_id))]
    if len(found) > 1:
        ids = ", ".join(family.key for family in found)
        raise click.ClickException(f"{len(found)} families are called “{name_or_id}”. Give --family an id: {ids}.")
    return found[0] if found else None


def find_family(name_or_id: str) -> Family:
    if not (family := family_called(name_or_id)):
        raise click.ClickException(f"No family is called “{name_or_id}”. `scorekeeper families` lists them.")
    return family
