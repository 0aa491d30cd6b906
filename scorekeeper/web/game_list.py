"""Groups the built-in games under headings, with those that the family plays first."""

from scorekeeper.rummy.rules.presets import Preset, presets
from scorekeeper.store.db.models import Family
from scorekeeper.store.games.starting import presets_played


def game_groups(family: Family | None, *, with_cards: bool = False) -> dict[str, list[Preset]]:
    games = {key: game for key, game in presets().items() if game.rules.has_cards or not with_cards}
    played = [games.pop(key) for key in presets_played(family.id) if key in games] if family else []
    groups = {"Games we play": played} if played else {}
    groups |= {game.group: [] for game in presets().values()}
    for game in games.values():
        groups[game.group].append(game)
    return {heading: group for heading, group in groups.items() if group}
