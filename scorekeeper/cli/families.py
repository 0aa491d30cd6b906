"""`scorekeeper families`: for whoever runs the server, when a family has lost its link."""

from pathlib import Path

import click
from flask import url_for

from scorekeeper.rummy.words import listed
from scorekeeper.store.access.codes import in_groups
from scorekeeper.store.db.models import Family
from scorekeeper.store.families.family import all_families, local_time
from scorekeeper.store.families.players import players_of
from scorekeeper.store.games.starting import last_game

from .common import data_option, open_store


@click.command()
@data_option
def families(data: Path | None) -> None:
    """List the families, each with its secret link.

    Put the server's address in front of a link, or type the card's letters into "We've played before".
    """
    with open_store(data, only_reads=True) as app, app.test_request_context():
        click.echo("\n\n".join(map(_describe, all_families())) or "There are no families yet.")


def _describe(family: Family) -> str:
    game = last_game(family.id)
    facts = {
        "id": family.key,
        "players": listed(player.name for player in players_of(family.id)) or "none",
        "last played": local_time(family, game.scored_at // 1000).date() if game else "never",
        "link": url_for("sharing.join", link=family.link),
        "card": " ".join(in_groups(family.link)),
    }
    return "\n".join([family.name or "(no name)", *(f"  {label:<12} {fact}" for label, fact in facts.items())])
