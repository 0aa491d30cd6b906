"""A family's players."""

from collections.abc import Iterable

from sqlalchemy import bindparam, func, select, update
from sqlalchemy.orm import aliased

from scorekeeper.store.db.connection import db, writing
from scorekeeper.store.db.models import Game, Player, Seat, Settlement
from scorekeeper.store.errors import StoreError
from scorekeeper.store.keys import new_key
from scorekeeper.store.lasting_ids import lasting_player_id

from .family import lock_family
from .names import clean_name, name_key


class NameTaken(StoreError):
    def __init__(self, other: Player) -> None:
        super().__init__(f"There is already a player called {other.name}.")
        self.other = other


def players_of(family_id: int) -> list[Player]:
    """Retired ones too, by name."""
    players = db.session.scalars(select(Player).filter_by(family_id=family_id))
    return sorted(players, key=lambda player: name_key(player.name))


def find_player(family_id: int, player_id: int | None) -> Player | None:
    return next((player for player in players_of(family_id) if player.id == player_id), None)


def players_named(family_id: int, names: Iterable[str]) -> list[Player]:
    """The player of each name, in any letter case. One who is new is added."""
    with writing():
        lock_family(family_id)
        known = {name_key(player.name): player for player in players_of(family_id)}
        found, ids = [], {id for player in known.values() for id in player.lasting_ids.split()}
        for name in map(clean_name, names):
            if not name:
                raise StoreError("Every player needs a name.")
            if name_key(name) not in known:
                # Whoever had this name before has its id.
                id = new_key() if lasting_player_id(name) in ids else lasting_player_id(name)
                known[name_key(name)] = Player(family_id=family_id, name=name, lasting_ids=id)
            found.append(known[name_key(name)])
        db.session.add_all(found)
        db.session.flush()
    return found


def games_played(family_id: int) -> dict[int, int]:
    """By player, unfinished games too."""
    seats = select(Seat.player_id, func.count()).join(Game).group_by(Seat.player_id)
    found = db.session.execute(seats.where(Game.family_id == family_id, ~Game.deleted, Seat.place.is_not(None)))
    return {row[0]: row[1] for row in found}


def rename_player(player: Player, name: str) -> None:
    if not (name := clean_name(name)):
        raise StoreError("Every player needs a name.")
    with writing():
        lock_family(player.family_id)
        for other in players_of(player.family_id):
            if other.id != player.id and name_key(other.name) == name_key(name):
                raise NameTaken(other)
        player.name = name
        _show_at_tables(player)


def retire_player(player: Player, retired: bool = True) -> None:
    """A retired player is not offered for a new game, and stays in the history."""
    with writing():
        player.retired = retired


def games_shared(one: Player, other: Player) -> list[Game]:
    """The games that show these two to be different people."""
    first, second = aliased(Seat), aliased(Seat)
    both = select(Game).join(first).join(second, second.game_id == Game.id).where(~Game.deleted)
    seated = (first.player_id == one.id, second.player_id == other.id, first.place > 0, second.place > 0)
    return list(db.session.scalars(both.where(*seated).order_by(Game.id.desc())))


def merge_players(double: Player, keeper: Player) -> None:
    """Gives all of `double`'s games to `keeper`."""
    if double.id == keeper.id or double.family_id != keeper.family_id:
        raise StoreError("Choose another of the family’s players.")
    with writing():
        lock_family(double.family_id)
        if not {double, keeper} <= set(players_of(double.family_id)):
            raise StoreError("One of these players has just been merged on another phone.")
        if games_shared(double, keeper):
            raise StoreError(f"{double.name} and {keeper.name} played in the same game, so they can’t be one person.")
        _show_at_tables(double)
        keeper.retired = keeper.retired and double.retired
        keeper.lasting_ids = f"{keeper.lasting_ids} {double.lasting_ids}".strip()
        for party in (Settlement.payer_id, Settlement.payee_id):
            db.session.execute(update(Settlement).where(party == double.id).values({party: keeper.id}))
        # Both may still have seats in a deleted game, or one that was taken by mistake. No one may end up with two.
        theirs = select(Seat.game_id).where(Seat.player_id == keeper.id)
        clashes = db.session.scalars(theirs.intersect(select(Seat.game_id).where(Seat.player_id == double.id))).all()
        undone = select(Seat).where(Seat.game_id.in_(clashes), Seat.player_id == keeper.id, Seat.place.is_(None))
        swapped = db.session.scalars(undone).all()
        staying = set(clashes) - {seat.game_id for seat in swapped}
        moving = update(Seat).where(Seat.player_id == double.id, Seat.game_id.not_in(staying))
        db.session.execute(moving.values(player_id=keeper.id))
        for seat in swapped:
            seat.player_id = double.id
        if clashes:
            double.retired, double.lasting_ids = True, new_key()
        else:
            db.session.delete(double)


def _show_at_tables(player: Player) -> None:
    theirs = select(Seat.game_id).where(Seat.player_id == player.id)
    db.session.execute(update(Game).where(Game.id.in_(theirs)).values(version=Game.version + 1))


_NAMES = select(Player.id, Player.name).where(Player.family_id == bindparam("family")).order_by(Player.id)


def names_of(family_id: int) -> dict[int, str]:
    """By id, in the order that they joined."""
    return dict(db.session.connection().execute(_NAMES, {"family": family_id}).all())
