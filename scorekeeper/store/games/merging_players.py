"""Merging two players into one, and undoing that."""

from itertools import takewhile

from sqlalchemy import select
from sqlalchemy.orm import aliased

from scorekeeper.store.db.connection import db, writing
from scorekeeper.store.db.models import Game, Player, Seat
from scorekeeper.store.edits import with_edit
from scorekeeper.store.errors import StoreError
from scorekeeper.store.families.roster import Roster, follow_merges, load_roster, player_rows, save_roster, stand_in_ids

from .imports import known_games, lock_history
from .merging import update_game


def games_shared(one: Player, other: Player) -> list[Game]:
    """Return the games in which both players played, which show that they are different people."""
    first, second = aliased(Seat), aliased(Seat)
    both = select(Game).join(first).join(second, second.game_id == Game.id).where(~Game.deleted)
    seated = (first.player_id == one.id, second.player_id == other.id, first.place > 0, second.place > 0)
    return list(db.session.scalars(both.where(*seated).order_by(Game.id.desc())))


def merges_of(family_id: int) -> list[tuple[Player, Player]]:
    """Return the merges that can be undone: each merged player, with the one whom they were merged into."""
    rows = player_rows(family_id)
    return [(row, rows[row.merged_into]) for row in rows.values() if row.merged_into and row.name]


def merge_players(double: Player, keeper: Player) -> None:
    """Give all of `double`'s games and payments to `keeper`."""
    if double.id == keeper.id or double.family_id != keeper.family_id:
        raise StoreError("Choose another of the family’s players.")
    with writing():
        lock_history(double.family_id)
        roster = load_roster(double.family_id)
        if double.merged_into or keeper.merged_into:
            raise StoreError("One of these players has just been merged on another phone.")
        if games_shared(double, keeper):
            raise StoreError(f"{double.name} and {keeper.name} played in the same game, so they can’t be one person.")
        _set_merge(roster, double.lasting_id, keeper.lasting_id)
        roster.change(keeper.lasting_id, "retired", keeper.retired and double.retired)
        apply_roster(double.family_id, roster)


def unmerge_player(double: Player) -> None:
    """Give a merged player back the games and payments that were entered under their name."""
    with writing():
        lock_history(double.family_id)
        roster = load_roster(double.family_id)
        if keeper := double.merged_into:
            _set_merge(roster, double.lasting_id, None)
            # The merge left a retired stand-in wherever both had a seat, in a deleted game or by mistake.
            for player in (double.lasting_id, keeper):
                for id in takewhile(roster.__contains__, stand_in_ids(player)):
                    if roster[id].retired and not roster[id].merged_into:
                        _set_merge(roster, id, player)
                        roster.change(id, "name", "")
            roster[double.lasting_id] = roster.pop(double.lasting_id)  # Whoever has taken their name keeps it.
            apply_roster(double.family_id, roster)


def apply_roster(family_id: int, roster: Roster) -> None:
    """Store the roster and apply its merges, making sure that names are unique and no one has two seats in a game."""
    while circle := roster.circle():
        roster.change(circle[0], "merged_into", None)
    reseated = []
    for game in known_games(family_id):
        details = game.details
        while pair := roster.double_seats(details.seats, game.results):
            details = details.seating(pair[1], roster.stand_in(details.seats[pair[1]], details.seats, retired=True))
        if details != game.details:
            reseated.append((game.key, details))
    roster.number_namesakes()
    row_ids = save_roster(family_id, roster)
    for key, details in reseated:
        update_game(key, details, None, row_ids)
    follow_merges(roster, row_ids)


def _set_merge(roster: Roster, id: str, into: str | None) -> None:
    roster[id] = roster[id].but(merged_into=into, edits=with_edit(roster[id].edits, "merged_into"))
