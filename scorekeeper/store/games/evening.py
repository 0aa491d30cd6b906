"""Changes to a game that depend on how it stands: undoing, and people coming and going."""

from collections.abc import Sequence

from scorekeeper.rummy.game import Slot
from scorekeeper.rummy.game.facts import MOST_SEATS
from scorekeeper.store.db.connection import db, writing
from scorekeeper.store.db.models import Game, Seat
from scorekeeper.store.errors import StoreError
from scorekeeper.store.families.players import players_named

from .log import Log
from .record import Action, Change, lock, record
from .tables import Table, open_table

TABLE_CHANGED = "The table has changed since this page was opened. Look again, and try once more."


def undoing(log: Log, undone: str) -> list[Change]:
    """The changes that take an action back: none, if that has been done."""
    lines = log.actions.get(undone, [])
    if not lines or lines[0].number == 1 or any(line.undoes == undone for line in log.lines):
        return []
    return [Change(slot := Slot.named(line.slot), slot.read(log.text_before(line)), undone) for line in lines]


def seating_slot(table: Table, round: int) -> Slot:
    """Until there is a score, a change of seats only mends how the game began."""
    return Slot("seats") if round == 1 and not table.paper else Slot("seats", round)


def reseat(game: Game, round: int, seats: Sequence[int], key: str, phone: str) -> Table:
    """Says who is at the table from this round on, and in what order."""
    with writing():
        lock(game)
        table = open_table(game)
        if key in table.log.actions:
            return table
        if not table.sheet.current or table.sheet.current.number != round:
            raise StoreError(TABLE_CHANGED)
        if scored := sorted(_scored_since(table, round) - set(seats)):
            raise StoreError(
                f"{table.names[scored[0]]} has a score in this round or a later one, which leaving now would wipe out. "
                "Finish counting first."
            )
        if len(set(seats)) < len(seats) or not set(seats) <= set(table.names):
            raise StoreError("Those are not this game’s players.")
        if len(seats) < 2:
            raise StoreError("A game needs two players. To end it, choose “Finish now” in the menu.")
        if len(seats) > table.rules.players[1]:
            raise StoreError(f"{table.rules.name} is for {table.rules.players[1]} players at most.")
        return record(game, Action(key, [Change(seating_slot(table, round), seats)], phone))


def _scored_since(table: Table, round: int) -> set[int]:
    """Those at the table who went out, or have a hand on the sheet, in this round or after it."""
    rows = table.sheet.rows[round - 1 :]
    return {
        seat
        for row in rows
        for seat in row.playing
        if seat in rows[0].seats and (seat == row.out or row.cells[seat].hand)
    }


def join_game(game: Game, round: int, name: str, after: int, key: str, phone: str) -> Table:
    """Seats a newcomer, or someone who had left, on the left of another player."""
    with writing():
        lock(game)
        table = open_table(game)
        if key in table.log.actions:
            return table
        row = table.sheet.current
        if not row or row.number != round or row.out is not None or after not in row.seats:
            raise StoreError(TABLE_CHANGED)
        [player] = players_named(game.family_id, [name])
        seat = next((seat for seat, id in table.player_ids.items() if id == player.id), max(table.names) + 1)
        if seat in row.seats:
            raise StoreError(f"{player.name} is already playing. For someone else of that name, add an initial.")
        if seat > MOST_SEATS:
            raise StoreError(f"A game can seat {MOST_SEATS} different people at most.")
        if seat not in table.names:
            db.session.add(Seat(game_id=game.id, number=seat, player_id=player.id))
        player.retired = False
        place = row.seats.index(after) + 1
        return reseat(game, round, [*row.seats[:place], seat, *row.seats[place:]], key, phone)
