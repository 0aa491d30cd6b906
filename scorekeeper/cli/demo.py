"""`scorekeeper demo`."""

from pathlib import Path

import click
from flask import url_for

from scorekeeper.rummy.words import counted
from scorekeeper.store.demo import make_demo

from .common import WholeNumber, data_option, open_store


@click.command()
@data_option
@click.option(
    "--games", type=WholeNumber(0, 100_000), metavar="N", default=40, show_default=True, help="Finished games to make."
)
def demo(data: Path | None, games: int) -> None:
    """Make a family named Demo, to try the app with."""
    with open_store(data) as app, app.test_request_context():
        family = make_demo(games)
        click.echo(f"Made the family Demo, with {counted(games, 'finished game')} and one under way.")
        click.echo("Start the server on the same data folder, and open this path on it:")
        click.echo(url_for("sharing.join", link=family.link))
