"""Which of the family's players each of an archive's is: by id, or else by name, or else by their seat in a game."""

from collections.abc import Iterable, Mapping
from itertools import count

from scorekeeper.store.db.models import Player
from scorekeeper.store.families.names import LONGEST_NAME, name_key

from .batch import Batch


class People:
    def __init__(self, family: list[Player], batch: Batch, same_seats: Iterable[tuple[str, str]]) -> None:
        """`same_seats` pairs a name in the file with the one that began the same game, in the same seat, here."""
        by_id = {id: player.name for player in family for id in player.lasting_ids.split()}
        by_name = {name_key(player.name): player.name for player in family}
        # Someone who is two players here, and has been merged there, may be either.
        self.may_be = {
            name: [*dict.fromkeys(by_id[id] for id in ids if id in by_id and name not in batch.matched)]
            for name, ids in batch.player_ids.items()
        }
        taken = {name for names in self.may_be.values() for name in names}
        named = ((name, by_name[name_key(name)]) for name in self.may_be if name_key(name) in by_name)
        for name, ours in (*named, *same_seats):
            if not self.may_be.get(name) and (ours not in taken or name in batch.matched):
                self.may_be[name] = [ours]
                taken.add(ours)
        self._used = set(by_name)
        self.called = {name: names[0] if names else self._free(name) for name, names in self.may_be.items()}

    def seated(self, names: Mapping[int, str]) -> dict[int, str]:
        """Two who are one player here can't both be that player in one game."""
        seated: dict[int, str] = {}
        for seat, name in names.items():
            if self.called[name] in seated.values():
                self.called[name] = self._free(name)
            seated[seat] = self.called[name]
        return seated

    def _free(self, name: str) -> str:
        tries = (name if number == 1 else f"{name[: LONGEST_NAME - 4]} {number}" for number in count(1))
        self._used.add(name_key(free := next(each for each in tries if name_key(each) not in self._used)))
        return free
