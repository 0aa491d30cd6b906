"""Games that seat two players who have been merged into one."""

from collections.abc import Callable, Collection

from scorekeeper.rummy.log.entries import Log
from scorekeeper.store.families.roster import Roster
from scorekeeper.store.games.imports import Details
from scorekeeper.transfer.questions import Clashes

from .wording import game_words


class WhoIsWho:
    """Sees that no one has two seats in a game. It asks once about each pair, and may change the roster."""

    def __init__(self, roster: Roster, before: Roster, clashes: Clashes) -> None:
        self.roster, self.before, self.clashes = roster, before, clashes
        self.answers: dict[tuple[str, str], str] = {}

    def seat_apart(self, game: Details, playing: Collection[int], log: Callable[[], Log]) -> Details:
        while pair := self.roster.double_seats(game.seats, playing):
            keeper, double = ids = game.seats[pair[0]], game.seats[pair[1]]
            # A deleted game, or a seat that was taken by mistake, is not worth a question.
            unseen = game.deleted or pair[1] not in playing or keeper == double
            if not unseen and ids not in self.answers:
                self.answers[ids] = self._ask(keeper, double, game, log())
            answer = None if unseen else self.answers[ids]
            if answer == "both":
                self.roster.change(double, "merged_into", None)
            else:
                seat = pair[0] if answer == "other" else pair[1]
                game = game.seating(seat, self.roster.stand_in(game.seats[seat], game.seats, retired=unseen))
        return game

    def _ask(self, keeper: str, double: str, game: Details, log: Log) -> str:
        def own_name(id: str) -> str:
            return self.roster[id].name or self.roster.name(id)

        one, other = own_name(keeper), own_name(double)
        merged_here = double in self.before and self.before[double].merged_into
        answers = {
            "both": "They are two people: undo the merge",
            "mine" if merged_here else "theirs": f"This game’s {other} is someone else",
            "other": f"This game’s {one} is someone else",
        }
        text = f"{one} and {other} were merged into one player, but both played in this game. Who is who?"
        as_entered = Log(
            log.entries, log.players | {seat: own_name(id) for seat, id in game.seats.items()}, log.rules_for
        )
        return self.clashes.ask((keeper, double), text, answers, game_words(as_entered, game.date))
