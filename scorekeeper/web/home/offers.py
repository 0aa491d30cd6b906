"""The games that a family may start."""

from typing import NamedTuple

from scorekeeper.rummy.rules.presets import presets
from scorekeeper.rummy.rules.settings import Rules, by_count
from scorekeeper.store.db.models import Family
from scorekeeper.store.families.house_rules import house_games
from scorekeeper.store.games.starting import last_game


class Offer(NamedTuple):
    rules: Rules
    about: str
    house_id: int | None = None

    @property
    def players(self) -> str:
        fewest, most = self.rules.players
        return f"{most} players" if fewest == most else f"{fewest} to {most} players"

    @property
    def takes_target(self) -> bool:
        return self.rules.target is not None or not self.rules.rounds

    @property
    def targets(self) -> list[int]:
        """The usual target, or 0, for each number of players from none up."""
        target = self.rules.target or 0
        return [by_count(target, players) for players in range(self.rules.players[1] + 1)]


def offers(family: Family | None) -> dict[str, Offer]:
    """The game played last, then the family's own, then the built-in ones."""
    built_in = presets()
    games = {key: Offer(game.rules, game.about) for key, game in built_in.items()}
    if family is None:
        return games
    own = {
        f"house-{house.id}": Offer(rules, f"Our own {built_in[rules.preset].rules.name}.", house.id)
        for house, rules in house_games(family.id)
    }
    games = own | games
    if last := last_game(family.id):
        key = f"house-{last.house_rules_id}" if f"house-{last.house_rules_id}" in own else last.preset
        games = {key: games[key]} | games if key in games else games
    return games
